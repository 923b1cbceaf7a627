// A car's one body. Its shape is nine hulls, which the sensors push in as it crumples.
#include "vehicle/traffic/traffic.h"

#define RESTITUTION 0.07f
#define ROUNDING 0.03f // m

// m. A hull is rebuilt once one of its sensors has moved this far.
#define NOTICEABLE 0.005

// Of the way to its cell's middle: a corner looks this far in for the sensor that is over it.
#define INSET 0.1

brunt_shape_id br_add_hull(brunt_traffic *t, const br_points_hull *hull) {
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = BRUNT_SHAPE_HULL;
    def.rounding = ROUNDING;
    def.points = hull->points;
    def.count = hull->count;
    brunt_shape_id shape = hull->count ? brunt_physics_add_shape(t->physics, &def, &t->error) : (brunt_shape_id){0};
    br_insist(t, BR_IS_ID(shape) || !hull->count || t->error.code != BRUNT_ERROR_MEMORY);
    return shape;
}

static void drop_shape(brunt_traffic *t, brunt_shape_id *shape) {
    if (BR_IS_ID(*shape))
        brunt_physics_remove_shape(t->physics, *shape, NULL);
    *shape = (brunt_shape_id){0};
}

// `own` may be NULL.
static brunt_shape_id add_compound(brunt_traffic *t, const br_car_kit *kit, const brunt_shape_id *own) {
    brunt_shape_child children[BR_CELLS];
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = BRUNT_SHAPE_COMPOUND;
    def.children = children;
    for (int i = 0; i < BR_CELLS; i++) {
        children[def.count] = (brunt_shape_child){own && BR_IS_ID(own[i]) ? own[i] : kit->cells[i], {.rotation.w = 1}};
        def.count += BR_IS_ID(children[def.count].shape);
    }
    brunt_shape_id shape = brunt_physics_add_shape(t->physics, &def, &t->error);
    br_insist(t, BR_IS_ID(shape));
    return shape;
}

// One that was left half made by a failure is finished now.
static const br_car_kit *kit_for(brunt_traffic *t, const br_vehicle *v) {
    uint32_t index = 0;
    while (index < t->kits.count && t->kits.at[index].vehicle != v)
        index++;
    if (index == t->kits.count)
        BR_PUSH(&t->arena, t->kits, (br_car_kit){v});
    br_car_kit *kit = &t->kits.at[index];
    for (int i = 0; i < BR_CELLS && !BR_IS_ID(kit->whole); i++)
        kit->cells[i] = BR_IS_ID(kit->cells[i]) ? kit->cells[i] : br_add_hull(t, &v->cells[i].hull);
    kit->whole = BR_IS_ID(kit->whole) ? kit->whole : add_compound(t, kit, NULL);
    return kit;
}

void br_release_kits(brunt_traffic *t) {
    for (uint32_t k = 0; k < t->kits.count; k++) {
        drop_shape(t, &t->kits.at[k].whole);
        for (int i = 0; i < BR_CELLS; i++)
            drop_shape(t, &t->kits.at[k].cells[i]);
    }
}

static brunt_body_def body_def(const brunt_traffic *t, const br_car *car, brunt_shape_id shape) {
    brunt_body_def def = brunt_body_def_default();
    def.kind = car->def.puppet ? BRUNT_BODY_KINEMATIC : BRUNT_BODY_DYNAMIC;
    def.shape = shape;
    def.mass = car->v->def.mass;
    def.center = br_narrow(br_center_of(car));
    def.inertia[0] = (float)car->v->inertia.x;
    def.inertia[4] = (float)car->v->inertia.y;
    def.inertia[8] = (float)car->v->inertia.z;
    def.layers = t->def.layers;
    def.mask = t->def.mask;
    def.friction = car->v->def.friction;
    def.restitution = RESTITUTION;
    def.continuous = true;
    return def;
}

void br_add_chassis(brunt_traffic *t, br_car *car) {
    while (t->owners.count <= t->physics->bodies.list.count)
        BR_PUSH(&t->arena, t->owners, NULL);
    brunt_body_def def = body_def(t, car, kit_for(t, car->v)->whole);
    car->status.body = brunt_physics_add_body(t->physics, &def, &car->state, &t->error);
    br_insist(t, BR_IS_ID(car->status.body));
    t->owners.at[car->status.body.index] = car;
}

void br_remove_chassis(brunt_traffic *t, br_car *car) {
    br_remove_parts(t, car);
    brunt_physics_remove_body(t->physics, car->status.body, NULL);
    t->owners.at[car->status.body.index] = NULL;
    for (int i = 0; i < BR_CELLS; i++)
        drop_shape(t, &car->cells[i]);
}

void br_shift_center(brunt_traffic *t, br_car *car, brunt_vec3 shift) {
    if (br_distance_squared(br_widen(shift), br_widen(car->shift)) == 0)
        return;
    car->shift = shift;
    brunt_body_def def = body_def(t, car, (brunt_shape_id){0});
    br_insist(t, brunt_physics_change_body(t->physics, car->status.body, &def, &t->error) &&
                     brunt_physics_get_state(t->physics, car->status.body, &car->state, &t->error));
}

static bool is_over(const brunt_sensor *sensor, br_vec point) {
    double across = br_component(point, br_across_axis(sensor->face));
    return sensor->face == BRUNT_FACE_ROOF ? point.z >= sensor->patch.min.z && point.z <= sensor->patch.max.z
                                           : across >= br_across_patch(sensor->patch, sensor->face, -1) &&
                                                 across <= br_across_patch(sensor->patch, sensor->face, 1);
}

// A hull has no hollows, so a sensor takes all of its patch in, even for a notch.
static br_points_hull crushed_cell(const br_car *car, const br_cell *cell) {
    br_points_hull hull = cell->hull;
    for (uint32_t p = 0; p < hull.count; p++) {
        br_vec rest = br_widen(hull.points[p]), moved = rest;
        double depths[BRUNT_FACES] = {0};
        for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
            const brunt_sensor *sensor = &car->v->def.sensors[i];
            if (cell->sensors >> i & 1 && is_over(sensor, br_lerp(rest, cell->middle, INSET)))
                depths[sensor->face] = br_max(depths[sensor->face], car->shaped[i]);
        }
        for (brunt_face face = 0; face < BRUNT_FACES; face++)
            moved = depths[face] > 0 ? br_add(moved, br_push_in(car->v, face, depths[face], rest)) : moved;
        hull.points[p] = br_narrow(moved);
    }
    return hull;
}

void br_reshape(brunt_traffic *t, br_car *car, const brunt_dent *dents) {
    uint32_t moved = 0;
    for (uint32_t i = 0; i < car->v->def.sensor_count; i++) {
        if (fabsf(dents[i].depth - car->shaped[i]) > NOTICEABLE) {
            car->shaped[i] = dents[i].depth;
            moved |= 1u << i;
        }
    }
    if (!moved)
        return;
    for (int i = 0; i < BR_CELLS; i++) {
        br_points_hull hull =
            car->v->cells[i].sensors & moved ? crushed_cell(car, &car->v->cells[i]) : (br_points_hull){0};
        brunt_shape_id shape = br_add_hull(t, &hull);
        if (BR_IS_ID(shape)) {
            drop_shape(t, &car->cells[i]);
            car->cells[i] = shape;
        }
    }
    brunt_body_def def = body_def(t, car, add_compound(t, kit_for(t, car->v), car->cells));
    bool changed = brunt_physics_change_body(t->physics, car->status.body, &def, &t->error);
    drop_shape(t, &def.shape);
    br_insist(t, changed);
    br_wheel_fit fits[BRUNT_MAX_WHEELS];
    br_fit_wheels(car->v, dents, fits);
    for (uint32_t i = 0; i < car->v->def.wheel_count; i++)
        car->tyres[i].fit = fits[i];
    car->needs_refitting = true;
}
