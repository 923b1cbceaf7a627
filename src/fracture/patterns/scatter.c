// Rays that enter the surface in cosine-weighted directions are uniformly random lines. So a point on such a chord,
// chosen in proportion to the chord's length, is uniform in the volume. Unlike rejection, it costs no more for a leaf.
#include "fracture/patterns/pattern.h"

#include "geometry/rays.h"

enum { CHORDS_PER_SITE = 3, FEWEST_CHORDS = 32, CHORDS_PER_TASK = 512 };
// Thin parts count as being at least this share of the mean chord, so that they break up too.
static const double THINNEST_CHORD = 0.15;

typedef struct chord_job {
    const br_solid *solid;
    uint64_t seed;
    uint32_t count;
    br_sample *chords; // Each normal is replaced by the chord from its point.
} chord_job;

static void cast_chords(void *context, uint32_t index, br_worker *worker) {
    (void)worker;
    const chord_job *c = context;
    const br_surface *s = &c->solid->surface;
    br_random random = br_random_for(c->seed, index + 1);
    br_range range = br_chunk(c->count, CHORDS_PER_TASK, index);
    for (br_sample *chord = c->chords + range.begin; chord < c->chords + range.end; chord++) {
        br_vec inward = br_scale(chord->normal, -1), direction = br_random_facing(&random, inward);
        chord->point = br_add_scaled(chord->point, inward, s->grain);
        br_hit hit = br_first_hit(s, &c->solid->bvh, chord->point, direction, 0);
        chord->normal = br_scale(direction, hit.triangle != BRUNT_NONE && hit.crossing > 0 ? hit.distance : 0);
    }
}

static double cone_to(const br_solid *solid, const br_triangle *t) {
    const br_surface *s = &solid->surface;
    return br_max(0, br_cone_volume(solid->hub, br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2)));
}

// A star is a set of cones from its hub, so it needs no rays.
static br_points scatter_in_star(const br_pattern *p, uint32_t count) {
    const br_surface *s = &p->solid->surface;
    br_random random = br_random_for(p->def->seed, 0);
    double *passed = BR_NEW(s->arena, double, s->triangles.count), total = 0;
    for (uint32_t t = 0; t < s->triangles.count; t++)
        passed[t] = total += cone_to(p->solid, &s->triangles.at[t]);
    br_vec *sites = BR_NEW(s->arena, br_vec, count);
    for (uint32_t made = 0, t = 0; made < count; made++) {
        for (double at = (made + br_random_unit(&random)) / count * total;
             t + 1 < s->triangles.count && passed[t] < at;)
            t++;
        // The largest of three draws is spread as the cube root of one is.
        double out = br_largest(br_abs(br_random_in_cube(&random)));
        sites[made] = br_lerp(p->solid->hub, br_sample_triangle(s, &s->triangles.at[t], &random).point, out);
    }
    br_free(s->arena, passed);
    return (br_points){sites, count, count};
}

br_points br_scatter_sites(const br_pattern *p, uint32_t count) {
    if (p->solid->is_star)
        return scatter_in_star(p, count);
    const br_solid *solid = p->solid;
    const br_surface *s = &solid->surface;
    br_random random = br_random_for(p->def->seed, 0);
    uint32_t wanted = CHORDS_PER_SITE * count + FEWEST_CHORDS;
    chord_job c = {solid, p->def->seed, 0, BR_NEW(s->arena, br_sample, wanted)};
    c.count = br_scatter(s, NULL, s->triangles.count, &random, c.chords, wanted);
    br_parallel(p->job, br_chunk_count(c.count, CHORDS_PER_TASK), cast_chords, &c);

    // Cauchy's formula gives the mean chord of any solid.
    double thinnest = THINNEST_CHORD * 4 * solid->report.volume / solid->report.area, total = 0, passed = 0;
    for (uint32_t i = 0; i < c.count; i++)
        total += br_max(br_length(c.chords[i].normal), thinnest);
    br_vec *sites = BR_ZEROED(s->arena, br_vec, count);
    for (uint32_t i = 0, made = 0; i < c.count; i++) {
        passed += br_max(br_length(c.chords[i].normal), thinnest);
        while (made < count && (made + 0.5) * total < passed * count)
            sites[made++] = br_add_scaled(c.chords[i].point, c.chords[i].normal, br_random_unit(&random));
    }
    br_free(s->arena, c.chords);
    return (br_points){sites, count, count};
}
