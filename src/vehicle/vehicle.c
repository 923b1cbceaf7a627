// From a model and a def to a vehicle.
#include "vehicle/vehicle.h"

#include "base/sort.h"

#include <stdio.h>

#define LARGEST 60.0 // m
#define SMALLEST 0.05

// A car's mass lies nearer its middle than a solid box's does.
#define COMPACTNESS 0.85

typedef struct making {
    br_arena arena;
    const brunt_model *model;
    const brunt_vehicle_def *def;
    br_vehicle *made;
} making;

static void take_parts(br_vehicle *v, const brunt_vehicle_def *def) {
    v->parts = BR_ZEROED(v->s.arena, uint8_t, v->s.triangles.count);
    for (uint32_t t = 0; def->triangle_parts && t < v->s.triangles.count; t++) {
        br_triangle *own = &v->s.triangles.at[t];
        if ((v->parts[t] = def->triangle_parts[own->reverse]) >= def->part_count)
            br_fail(v->s.arena, BRUNT_ERROR_ARGUMENT, "Triangle %u is in part %u, and there are only %u.", own->reverse,
                    v->parts[t], def->part_count);
        brunt_part_kind kind = def->parts[v->parts[t]].kind;
        own->flags = kind == BRUNT_PART_IGNORED || kind == BRUNT_PART_PROP                               ? BR_UNSEEN
                     : kind == BRUNT_PART_WHEEL || kind == BRUNT_PART_MIRROR || kind == BRUNT_PART_ROTOR ? BR_APPENDAGE
                     : kind == BRUNT_PART_INTERIOR                                                       ? BR_INSIDE
                                                                                                         : 0;
    }
}

static void measure_parts(br_vehicle *v) {
    br_bounds bounds[BRUNT_MAX_CAR_PARTS];
    for (uint32_t i = 0; i < BRUNT_MAX_CAR_PARTS; i++)
        bounds[i] = br_bounds_empty();
    for (uint32_t half = 0; half < 3 * v->s.triangles.count; half++)
        bounds[v->parts[half / 3]] = br_bounds_add(bounds[v->parts[half / 3]], v->s.points.at[br_from(&v->s, half)]);
    for (uint32_t i = 0; i < BRUNT_MAX_CAR_PARTS; i++)
        v->part_bounds[i] = bounds[i].min.x <= bounds[i].max.x ? br_box_of(bounds[i]) : (brunt_box){{0}};
}

// Each triangle goes to the nearest of some points along the part, which gives breaks as ragged as its triangles.
static void add_shards(br_vehicle *v, uint32_t index) {
    brunt_vehicle_def *def = &v->def;
    const brunt_car_part *part = &def->parts[index];
    br_bounds box = br_bounds_of(v->part_bounds[index]);
    uint32_t first = def->part_count;
    if (part->shards > BRUNT_MAX_CAR_PARTS - first)
        br_fail(v->s.arena, BRUNT_ERROR_LIMIT, "With its shards the vehicle has over %u parts. Use fewer shards.",
                BRUNT_MAX_CAR_PARTS);
    br_vec sites[BRUNT_MAX_CAR_PARTS], size = br_bounds_size(box);
    int axis = br_dominant_axis(size);
    br_random random = br_random_for(def->seed, index);
    for (uint32_t i = 0; i < part->shards; i++) {
        br_vec jitter = br_scale(br_random_in_cube(&random), br_largest(size) / part->shards / 3);
        sites[i] = br_add(br_add(br_bounds_center(box), jitter),
                          br_axis(axis, br_largest(size) * ((i + 0.5) / part->shards - 0.5)));
        brunt_car_part shard = {
            .kind = BRUNT_PART_SHARD, .parent = index, .mass = part->mass / (float)part->shards, .spin = part->spin};
        (void)snprintf(shard.name, sizeof shard.name, "%.38s shard %u", part->name, i % BRUNT_MAX_CAR_PARTS);
        def->parts[def->part_count++] = shard;
    }
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        if (v->parts[t] != index)
            continue;
        br_vec at = br_middle_of(&v->s, &v->s.triangles.at[t]);
        uint32_t nearest = 0;
        for (uint32_t i = 1; i < part->shards; i++)
            nearest = br_distance_squared(at, sites[i]) < br_distance_squared(at, sites[nearest]) ? i : nearest;
        v->parts[t] = (uint8_t)(first + nearest);
    }
}

// Shell by shell, so that the two layers can have different levels of detail and leave no crack.
static void find_interior(br_vehicle *v, const br_bvh *bvh, br_arena *scratch) {
    enum { SAMPLES = 48, LEAST_ESCAPES = 2 };
    const double lift = 1e-3; // m
    br_surface *s = &v->s;
    uint32_t count = s->triangles.count, *shell_of = BR_NEW(scratch, uint32_t, count);
    uint32_t shell_count = br_number_shells(scratch, s, BR_ZEROED(scratch, uint32_t, count), shell_of);
    br_groups shells = br_group(scratch, shell_of, count, shell_count);
    for (uint32_t shell = 0; shell < shell_count; shell++) {
        const uint32_t *triangles = br_group_items(shells, shell), size = br_group_size(shells, shell);
        br_random random = br_random_for(0, shell);
        br_sample samples[SAMPLES];
        uint32_t sampled = br_scatter(s, triangles, size, &random, samples, SAMPLES), escapes = 0;
        for (uint32_t i = 0; i < sampled && escapes < LEAST_ESCAPES; i++) {
            br_vec way = br_random_facing(&random, samples[i].normal);
            escapes +=
                br_first_hit(s, bvh, br_add_scaled(samples[i].point, way, lift), way, BR_UNSEEN).triangle == BRUNT_NONE;
        }
        for (uint32_t i = 0; i < size && escapes < LEAST_ESCAPES; i++)
            s->triangles.at[triangles[i]].flags |= br_is_rigid(&v->def.parts[v->parts[triangles[i]]]) ? 0 : BR_INSIDE;
    }
}

// The loads that balance the centre of mass, and are otherwise as even as can be.
static void weigh(br_vehicle *v) {
    const double least_share = 0.2;
    const brunt_vehicle_def *def = &v->def;
    br_vec size = br_bounds_size(br_bounds_of(v->shown.bounds)),
           square = {size.x * size.x, size.y * size.y, size.z * size.z};
    v->inertia =
        br_scale((br_vec){square.y + square.z, square.x + square.z, square.x + square.y}, COMPACTNESS * def->mass / 12);
    double mean = 0, spread = 1e-9, steered = -INFINITY, fixed = 0;
    for (uint32_t i = 0; i < def->wheel_count; i++)
        mean += def->wheels[i].center.z / (double)def->wheel_count;
    for (uint32_t i = 0; i < def->wheel_count; i++)
        spread += (def->wheels[i].center.z - mean) * (def->wheels[i].center.z - mean);
    for (uint32_t i = 0; i < def->wheel_count; i++) {
        const brunt_wheel *w = &def->wheels[i];
        v->loads[i] = br_max(1.0 / def->wheel_count + (def->center.z - mean) * (w->center.z - mean) / spread,
                             least_share / def->wheel_count);
        v->partners[i] = i;
        for (uint32_t k = 0; k < def->wheel_count; k++)
            if (def->wheels[k].center.x * w->center.x < 0 && fabsf(def->wheels[k].center.z - w->center.z) < w->radius)
                v->partners[i] = k;
        v->lock = br_max(v->lock, w->steer);
        steered = w->steer > 0 ? br_max(steered, w->center.z) : steered;
        v->pivot += w->steer == 0 ? w->center.z : 0;
        fixed += w->steer == 0;
    }
    v->pivot = fixed > 0 ? v->pivot / fixed : mean;
    v->wheelbase = br_max(steered - v->pivot, size.z / 4);
}

static void check_size(br_vehicle *v) {
    br_bounds bounds = br_bodywork_bounds(&v->s, BR_OFF_OUTLINE);
    br_vec size = br_bounds_size(bounds);
    if (!(size.x >= 0))
        br_fail(v->s.arena, BRUNT_ERROR_MESH, "The vehicle has no bodywork. Leave some triangles in its body.");
    if (br_min(size.x, br_min(size.y, size.z)) < SMALLEST || br_largest(br_abs(bounds.min)) > LARGEST ||
        br_largest(br_abs(bounds.max)) > LARGEST || bounds.max.y < SMALLEST)
        br_fail(v->s.arena, BRUNT_ERROR_LIMIT,
                "The vehicle is %.3g x %.3g x %.3g m, and must be from %g to %g m and above its origin. Correct its "
                "scale and origin.",
                size.x, size.y, size.z, SMALLEST, LARGEST);
    v->shown.bounds = br_box_of(bounds);
}

static void make(void *context) {
    making *m = context;
    br_vehicle *v = m->made = BR_ZEROED(&m->arena, br_vehicle, 1);
    br_arena *scratch = br_arena_open(&m->arena);
    v->def = *m->def;
    v->def.triangle_parts = NULL;
    v->shown = (brunt_vehicle){&v->def, .part_bounds = v->part_bounds};
    v->s = br_load_bodywork(&m->arena, m->model);
    br_frame axes = br_car_axes(br_widen(v->def.forward), br_widen(v->def.up));
    br_move_bodywork(&v->s, &axes, br_widen(v->def.origin), v->def.scale);
    take_parts(v, m->def);
    check_size(v);
    measure_parts(v);
    for (uint32_t i = 0; i < m->def->part_count; i++) {
        v->has_rotors |= v->def.parts[i].kind == BRUNT_PART_ROTOR;
        if (v->def.parts[i].shards)
            add_shards(v, i);
    }
    measure_parts(v);
    br_bvh bvh = br_triangle_bvh(scratch, &v->s);
    find_interior(v, &bvh, scratch);
    br_lay_out_zones(v, &bvh);
    br_make_hulls(v, scratch);
    weigh(v);
    v->shown.paint = br_commonest_paint(m->model, &v->s, v->def.paint);
    br_arena_close(scratch);
    v->s.arena = NULL;
}

static brunt_vehicle *create(const brunt_model *model, const brunt_vehicle_def *def, brunt_error *error) {
    if (def->size != sizeof *def) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "The brunt_vehicle_def has a size of %u. Start from a guess's.",
                 def->size);
        return NULL;
    }
    making m = {br_arena_make(&def->allocator), model, def};
    if (!br_check_vehicle_def(def, error) || !br_try(&m.arena, make, &m, error)) {
        br_arena_close(&m.arena);
        return NULL;
    }
    m.made->arena = m.arena;
    return &m.made->shown;
}

brunt_vehicle *brunt_vehicle_create(const brunt_model *model, const brunt_vehicle_def *def, brunt_error *error) {
    brunt_vehicle_guess *guess = def ? NULL : brunt_guess_vehicle(model, NULL, error);
    brunt_vehicle *vehicle = def || guess ? create(model, def ? def : guess->def, error) : NULL;
    brunt_vehicle_guess_destroy(guess);
    return vehicle;
}

void brunt_vehicle_destroy(brunt_vehicle *vehicle) {
    if (!vehicle)
        return;
    br_close_owner(&br_vehicle_of(vehicle)->arena);
}
