// Bowyer and Watson's insertion (1981), in rounds of growing density.
#include "geometry/delaunay.h"

#include "geometry/exact.h"

// Bounds the squared rounding error of the sphere test, as a share of the fifth power of the largest squared distance.
static const double SPHERE_ERROR = 1e-27;
enum { SPARSEST_ROUND = 1 << 15, ROUND_GROWTH = 8 };

// A facet of a new tetrahedron that waits for its twin. It holds the new site and two others.
typedef struct loose_facet {
    uint32_t higher_site, facet, next;
} loose_facet;

typedef struct triangulator {
    br_arena *arena, *scratch;
    const br_vec *sites;
    br_tetrahedra tetrahedra;
    br_indices verdicts; // For each tetrahedron: 2 * site + whether that site, the last tested, is in its sphere.
    br_indices unused, cavity, rim;
    BR_ARRAY(loose_facet) loose;
    uint32_t *first_loose; // By lower site
    uint32_t latest;
} triangulator;

// Positive when `site` is on the inner side of facet k.
static double facet_side(const br_vec *sites, const br_tetrahedron *t, int k, uint32_t site) {
    uint32_t s[4] = {t->sites[0], t->sites[1], t->sites[2], t->sites[3]};
    s[k] = site;
    return br_side(sites[s[0]], sites[s[1]], sites[s[2]], sites[s[3]]);
}

// On the sphere, the latest of the five sites decides, unless the other four lie in a plane.
static bool break_sphere_tie(const br_vec *sites, const br_tetrahedron *t, uint32_t site) {
    uint32_t latest = site;
    bool inside = false;
    for (int k = 0; k < 4; k++) {
        double side = t->sites[k] > latest ? facet_side(sites, t, k, site) : 0;
        if (side != 0) {
            latest = t->sites[k];
            inside = side > 0;
        }
    }
    return inside;
}

// Each corner's squared distance from the site, weighted by the volume across from that corner.
static bool is_in_sphere(const br_vec *sites, const br_tetrahedron *t, uint32_t site) {
    br_vec a = br_sub(sites[t->sites[0]], sites[site]), b = br_sub(sites[t->sites[1]], sites[site]);
    br_vec c = br_sub(sites[t->sites[2]], sites[site]), d = br_sub(sites[t->sites[3]], sites[site]);
    double lifts[4] = {br_dot(a, a), br_dot(b, b), br_dot(c, c), br_dot(d, d)};
    br_vec ab = br_cross(a, b), cd = br_cross(c, d);
    double sum =
        lifts[0] * br_dot(b, cd) - lifts[1] * br_dot(a, cd) + lifts[2] * br_dot(d, ab) - lifts[3] * br_dot(c, ab);
    double most = br_max(br_max(lifts[0], lifts[1]), br_max(lifts[2], lifts[3]));
    if (sum * sum <= SPHERE_ERROR * most * most * most * most * most) {
        br_vec rows[4][3] = {{b, c, d}, {a, d, c}, {a, b, d}, {a, c, b}};
        sum = br_exact_weighted_sum(lifts, rows, 4);
    }
    return sum != 0 ? sum > 0 : break_sphere_tie(sites, t, site);
}

static uint32_t locate(const triangulator *d, uint32_t site) {
    uint32_t at = d->latest;
    for (int k = 0, entered = -1; k < 4; k++) {
        const br_tetrahedron *t = &d->tetrahedra.at[at];
        if (k != entered && facet_side(d->sites, t, k, site) < 0) {
            at = t->twins[k] / 4;
            entered = (int)(t->twins[k] % 4);
            k = -1;
        }
    }
    return at;
}

// Lists the tetrahedra whose spheres hold the site, and the facets around them.
static void find_cavity(triangulator *d, uint32_t site) {
    d->cavity.count = d->rim.count = 0;
    uint32_t first = locate(d, site);
    d->verdicts.at[first] = 2 * site + 1;
    BR_PUSH(d->scratch, d->cavity, first);
    for (uint32_t i = 0; i < d->cavity.count; i++) {
        for (uint32_t k = 0; k < 4; k++) {
            uint32_t twin = d->tetrahedra.at[d->cavity.at[i]].twins[k], next = twin / 4;
            if (twin != BRUNT_NONE && d->verdicts.at[next] / 2 != site) {
                d->verdicts.at[next] = 2 * site + is_in_sphere(d->sites, &d->tetrahedra.at[next], site);
                if (d->verdicts.at[next] % 2)
                    BR_PUSH(d->scratch, d->cavity, next);
            }
            if (twin == BRUNT_NONE || d->verdicts.at[next] % 2 == 0)
                BR_PUSH(d->scratch, d->rim, 4 * d->cavity.at[i] + k);
        }
    }
}

static void join_facets(triangulator *d, uint32_t a, uint32_t b) {
    d->tetrahedra.at[a / 4].twins[a % 4] = b;
    d->tetrahedra.at[b / 4].twins[b % 4] = a;
}

static void find_twin(triangulator *d, uint32_t facet, uint32_t a, uint32_t b) {
    uint32_t lower = a < b ? a : b, higher = a < b ? b : a;
    for (uint32_t *link = &d->first_loose[lower]; *link != BRUNT_NONE; link = &d->loose.at[*link].next) {
        if (d->loose.at[*link].higher_site == higher) {
            join_facets(d, facet, d->loose.at[*link].facet);
            *link = d->loose.at[*link].next;
            return;
        }
    }
    BR_PUSH(d->scratch, d->loose, (loose_facet){higher, facet, d->first_loose[lower]});
    d->first_loose[lower] = d->loose.count - 1;
}

static void add_tetrahedron(triangulator *d, uint32_t rim_facet, uint32_t site) {
    br_tetrahedron t = d->tetrahedra.at[rim_facet / 4];
    uint32_t k = rim_facet % 4, index = d->unused.count ? d->unused.at[--d->unused.count] : d->tetrahedra.count;
    t.sites[k] = site;
    if (index == d->tetrahedra.count) {
        BR_PUSH(d->arena, d->tetrahedra, t);
        BR_PUSH(d->scratch, d->verdicts, BRUNT_NONE);
    }
    d->tetrahedra.at[index] = t;
    d->latest = index;
    if (t.twins[k] != BRUNT_NONE)
        join_facets(d, 4 * index + k, t.twins[k]);
    uint32_t a = (k + 1) % 4, b = (k + 2) % 4, c = (k + 3) % 4;
    find_twin(d, 4 * index + a, t.sites[b], t.sites[c]);
    find_twin(d, 4 * index + b, t.sites[c], t.sites[a]);
    find_twin(d, 4 * index + c, t.sites[a], t.sites[b]);
}

static void insert(triangulator *d, uint32_t site) {
    find_cavity(d, site);
    d->loose.count = 0;
    for (uint32_t i = 0; i < d->rim.count; i++)
        add_tetrahedron(d, d->rim.at[i], site);
    for (uint32_t i = 0; i < d->cavity.count; i++) {
        d->tetrahedra.at[d->cavity.at[i]].sites[0] = BRUNT_NONE;
        BR_PUSH(d->scratch, d->unused, d->cavity.at[i]);
    }
}

static void start_with_far_sites(triangulator *d, br_vec *sites, uint32_t count) {
    const br_vec corners[BR_FAR_SITES] = {{1, 1, 1}, {1, -1, -1}, {-1, -1, 1}, {-1, 1, -1}};
    for (uint32_t k = 0; k < BR_FAR_SITES; k++)
        sites[count + k] = br_scale(corners[k], 4 * BR_GRID_REACH);
    // A site makes about 6.8 tetrahedra.
    BR_RESERVE(d->arena, d->tetrahedra, 7 * (size_t)count + 64);
    BR_PUSH(
        d->arena, d->tetrahedra,
        (br_tetrahedron){{count, count + 1, count + 2, count + 3}, {BRUNT_NONE, BRUNT_NONE, BRUNT_NONE, BRUNT_NONE}});
    BR_PUSH(d->scratch, d->verdicts, BRUNT_NONE);
}

br_tetrahedra br_delaunay(br_arena *arena, br_vec *sites, uint32_t count) {
    triangulator d = {.arena = arena, .scratch = br_arena_open(arena), .sites = sites};
    d.first_loose = BR_NONES(d.scratch, count + BR_FAR_SITES);
    start_with_far_sites(&d, sites, count);
    for (uint32_t stride = SPARSEST_ROUND; stride > 0; stride /= ROUND_GROWTH)
        for (uint32_t i = 0; i < count; i += stride)
            if (stride == SPARSEST_ROUND || i % (stride * ROUND_GROWTH))
                insert(&d, i);
    br_arena_close(d.scratch);
    return d.tetrahedra;
}

br_vec br_circumcenter(const br_vec *sites, const br_tetrahedron *t) {
    br_vec origin = sites[t->sites[0]];
    br_vec a = br_sub(sites[t->sites[1]], origin), b = br_sub(sites[t->sites[2]], origin),
           c = br_sub(sites[t->sites[3]], origin);
    br_vec lifts = {br_dot(a, a), br_dot(b, b), br_dot(c, c)}, bc = br_cross(b, c);
    double volume = br_dot(a, bc), most = br_largest(lifts);
    br_vec sum = br_add_scaled(br_add_scaled(br_scale(bc, lifts.x), br_cross(c, a), lifts.y), br_cross(a, b), lifts.z);
    // Sites that are nearly on one circle, as in a grid, cancel to nothing in plain doubles.
    if (volume * volume < 1e-12 * most * most * most) {
        br_vec x = {a.x, b.x, c.x}, y = {a.y, b.y, c.y}, z = {a.z, b.z, c.z};
        volume = br_exact_determinant(x, y, z);
        sum = (br_vec){br_exact_determinant(lifts, y, z), br_exact_determinant(x, lifts, z),
                       br_exact_determinant(x, y, lifts)};
    }
    return br_add_scaled(origin, sum, 0.5 / volume);
}
