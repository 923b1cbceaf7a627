// The twin of shaders/decals.glsl, which explains it. Its numbers are those of a look, and were set by eye.
#include "surface/decals/decals.h"
#include "surface/flat_noise.h"

// One point within one decal. Lengths are in radii.
typedef struct sample {
    br_vec at, plain, way;
    double reach, pixel, weight, seed;
} sample;

static double edge(double depth, double pixel) {
    return br_smooth_step(-0.6 * pixel, 0.6 * pixel, depth);
}

static br_vec noise(br_vec at, double scale, double seed) {
    return br_flat_noise(scale * at.x, scale * at.y, seed);
}

static void raise_to(float *value, double least) {
    *value = (float)br_max(*value, least);
}

static br_vec add_pock(brunt_decal_cover *cover, const sample *s, uint32_t matter) {
    br_vec ragged = noise(s->way, 1.7, s->seed), rays = noise(s->way, 5, s->seed + 1);
    br_vec grit = noise(s->at, 9, s->seed + 2);
    double rim = (matter == BRUNT_MATTER_METAL ? 0.6 : 1) * (0.2 + 0.28 * ragged.x + 0.08 * rays.y + 0.1 * grit.x);
    double chip = s->weight * edge(rim - s->reach, s->pixel);
    double hole = edge(0.09 + 0.07 * ragged.y + 0.04 * grit.y - s->reach, s->pixel);
    raise_to(&cover->pit, br_max(s->weight * hole, chip * 0.8 * (1 - br_smooth_step(0.2, 0.9, s->reach / rim))));
    raise_to(&cover->dust,
             s->weight * (1 - br_smooth_step(0.25, 0.6 + 0.4 * rays.x, s->reach)) * (0.55 + 0.45 * grit.z));
    raise_to(&cover->chip, chip);
    cover->blood *= (float)(1 - chip);
    cover->matter = chip > 0 ? matter : cover->matter;
    return br_scale(br_add_scaled(br_scale(br_sub(grit, br_splat(0.5)), 1.1), s->way, -0.6), chip);
}

static double drops_at(const sample *s, double cells, double clump, double seed) {
    br_vec cell = br_floor_vec(br_scale(s->at, cells)), draw = br_lattice_draw((br_vec){cell.x, cell.y, seed});
    double out = br_length((br_vec){cell.x + 0.5, cell.y + 0.5}) / cells;
    double size = 0.3 * br_clamp(draw.z * (0.5 + 0.8 * clump) - 1.1 * out, 0, 1) / cells;
    br_vec middle = {(cell.x + 0.3 + 0.4 * draw.x) / cells, (cell.y + 0.3 + 0.4 * draw.y) / cells};
    return edge(size - br_length(br_sub(s->at, middle)), s->pixel) * br_min(2 * size / s->pixel, 1);
}

static double runs_at(const sample *s, br_vec run, double seed) {
    const double columns = 15, widest = 0.2;
    double longest = br_max(br_length(run), 1e-6), down = br_dot(s->plain, run) / longest;
    double aside = br_cross(s->plain, run).z / longest, column = floor(aside * columns);
    double middle = (column + 0.5) / (columns * widest);
    br_vec draw = br_lattice_draw((br_vec){column, 0, seed});
    double end = (0.12 + longest * (0.25 + 0.8 * draw.x)) * (1 - middle * middle);
    double width = (0.006 + 0.009 * draw.y) * (1 + 0.5 * br_smooth_step(-0.06, -0.02, down - end));
    double depth = br_min(width - fabs(aside - (column + 0.35 + 0.3 * draw.z) / columns), br_min(end - down, down));
    return edge(depth, s->pixel) * br_min(2 * width / s->pixel, 1) * br_smooth_step(0.02, 0.1, longest);
}

static void add_splat(brunt_decal_cover *cover, const sample *s, const br_decal_texels *t) {
    br_vec ragged = noise(s->way, 1.9, s->seed), grain = noise(s->at, 15, s->seed + 1);
    double spine = noise(s->way, 8, s->seed + 2).x;
    double depth = 0.07 + 0.14 * ragged.x + 0.3 * spine * spine * spine * spine * ragged.z + 0.12 * grain.x - s->reach;
    double drops = br_max(drops_at(s, 8, ragged.y, s->seed + 3), drops_at(s, 21, ragged.y, s->seed + 4));
    double runs = runs_at(s, (br_vec){t->run[0], t->run[1]}, s->seed + 5);
    double amount = s->weight * br_max(edge(depth, s->pixel), br_max(drops, runs));
    cover->dry += (float)((t->dry - cover->dry) * amount / br_max(br_max(cover->blood, amount), 1e-6));
    raise_to(&cover->pool, amount * br_max(br_smooth_step(0, 0.14, depth) * (0.6 + 0.4 * grain.y), 0.5 * runs));
    raise_to(&cover->blood, amount);
}

static void add_decal(brunt_decal_cover *cover, const br_decal_texels *t, br_vec rest, br_vec normal, double pixel) {
    br_vec offset = br_sub(rest, br_widen(t->position)), facing = br_widen(t->normal), along = br_widen(t->along);
    br_vec across = br_cross(facing, along);
    sample s = {.plain = {br_dot(offset, along) / t->radius, br_dot(offset, across) / t->radius},
                .pixel = pixel / t->radius,
                .seed = t->seed};
    s.weight = (1 - br_smooth_step(0.9, 1, br_length(s.plain))) * br_smooth_step(0.25, 0.5, br_dot(normal, facing)) *
               (1 - br_smooth_step(0.7, 1, fabs(br_dot(offset, facing)) / br_decal_depth(t->radius)));
    if (!(s.weight > 0))
        return;
    s.at = (br_vec){s.plain.x, s.plain.y * t->stretch};
    s.reach = br_length(s.at);
    s.way = br_scale(s.at, 1 / br_max(s.reach, 1e-6));
    if (t->look == BR_BLOOD_LOOK) {
        add_splat(cover, &s, t);
        return;
    }
    br_vec slope = add_pock(cover, &s, (uint32_t)t->look);
    cover->tilt = br_narrow(br_add_scaled(br_add_scaled(br_widen(cover->tilt), along, slope.x), across, slope.y));
}

// It tries every decal, and so it also shows that the shader's slabs leave none out.
brunt_decal_cover brunt_decals_cover(const float *texels, brunt_vec3 rest, brunt_vec3 normal, float pixel) {
    brunt_decal_cover cover = {0};
    const br_decal_sheet *sheet = (const void *)texels;
    if (!sheet || !(pixel > 0) || !br_is_finite(br_widen(rest)) || !br_is_finite(br_widen(normal)))
        return cover;
    for (uint32_t i = 0; i < BRUNT_MAX_SHOWN_DECALS && sheet->decals[i].radius > 0; i++)
        add_decal(&cover, &sheet->decals[i], br_widen(rest), br_widen(normal), pixel);
    return cover;
}
