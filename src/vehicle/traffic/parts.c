// Parts that have become bodies: on a hinge, on two pins, or loose. Each body's own space is the car's frame.
#include "vehicle/traffic/traffic.h"

#define SMALL_PART 3.0f  // kg. What is lighter passes through cars.
#define SHRINK 0.93      // Of its hull, so that it starts clear of what the car has hit.
#define STIFF_HINGE 1.25 // Times the torque of its weight, that a lid's hinge holds.
#define EDGE_SAMPLES 16  // Across a lid.
#define DOOR_FRICTION 0.03
#define PIN_PLAY 0.12f // rad, that a bumper turns but for drooping
#define PIN_SPREAD 0.3 // By which one pin may be stronger than another.

// What is thrown out keeps this share of the blow's speed, and has this much more at random.
#define CARRIED_ON 0.12
#define SCATTER 1.8  // m/s
#define TUMBLE 9.0   // rad/s
#define WHIRLED 0.25 // Of the speed of a rotor.

#define CREEP 0.3         // m/s, and rad/s
#define LONGEST_CREEP 1.5 // s
#define JOLTED 3.0        // Times as fast, that a moment of real movement counts against it.

static br_vec crumpled(const br_car *car, uint32_t part, br_vec point) {
    return br_is_rigid(&car->v->def.parts[part]) ? point : br_add(point, br_crumple_at(car->v, car->dents, point));
}

uint32_t br_holder_of(const br_car *car, uint32_t part) {
    do
        part = car->v->def.parts[part].parent;
    while (part && !BR_IS_ID(car->parts[part].body));
    return part;
}

static brunt_body_id body_of(const br_car *car, uint32_t part) {
    return part ? car->parts[part].body : car->status.body;
}

static bool hangs_on_car(const br_car *car, uint32_t part) {
    while (part && car->pose.parts[part].phase == BRUNT_PHASE_HINGED)
        part = br_holder_of(car, part);
    return part == 0;
}

static bool is_lid(const brunt_car_part *part) {
    return part->kind == BRUNT_PART_BONNET || part->kind == BRUNT_PART_BOOT;
}

// A hull would bridge the notch that a pole leaves in a lid, and the pole would then shove the lid into the car. So it
// ends where the lid's outer edge is most crushed.
static void end_at_deepest_dent(const br_car *car, uint32_t part, br_points_hull *hull) {
    br_bounds box = br_bounds_of(car->v->part_bounds[part]);
    bool is_ahead = br_bounds_center(box).z > 0;
    double out = is_ahead ? 1 : -1, edge = is_ahead ? box.max.z : box.min.z, reach = INFINITY;
    for (int i = 0; i <= EDGE_SAMPLES; i++) {
        br_vec at = br_lerp(box.min, box.max, (double)i / EDGE_SAMPLES);
        reach = br_min(reach, out * crumpled(car, part, (br_vec){at.x, br_bounds_center(box).y, edge}).z);
    }
    for (uint32_t i = 0; i < hull->count; i++)
        hull->points[i].z = (float)(out * br_min(out * hull->points[i].z, reach));
}

// Its shape is no id if the part has no volume to speak of.
static brunt_body_def body_def(brunt_traffic *t, const br_car *car, uint32_t part) {
    br_points_hull hull = car->v->part_hulls[part];
    br_vec middle = crumpled(car, part, br_part_center(car->v, part)), sum = {0};
    for (uint32_t i = 0; i < hull.count; i++)
        hull.points[i] = br_narrow(crumpled(car, part, br_widen(hull.points[i])));
    br_vec size = br_bounds_size(br_bounds_of(car->v->part_bounds[part]));
    if (is_lid(&car->v->def.parts[part]) && size.z > size.y) // An upright one would have no depth left.
        end_at_deepest_dent(car, part, &hull);
    for (uint32_t i = 0; i < hull.count; i++) {
        hull.points[i] = br_narrow(br_lerp(middle, br_widen(hull.points[i]), SHRINK));
        sum = br_add_scaled(sum, br_widen(hull.points[i]), 1.0 / hull.count);
    }
    brunt_body_def def = brunt_body_def_default();
    def.shape = br_add_hull(t, &hull);
    def.mass = car->v->def.parts[part].mass;
    def.center = br_narrow(sum);
    def.layers = t->def.part_layers;
    def.mask = t->def.mask & ~t->def.part_layers & ~(def.mass < SMALL_PART ? t->def.layers : 0);
    def.restitution = 0.15f;
    def.linear_damping = 0.2f;
    def.angular_damping = 0.8f;
    return def;
}

static br_vec pin_of(const br_car *car, uint32_t part, int pin) {
    const brunt_car_part *own = &car->v->def.parts[part];
    br_vec axis = br_unit(br_widen(own->axis)), size = br_bounds_size(br_bounds_of(car->v->part_bounds[part]));
    double reach = own->kind == BRUNT_PART_BUMPER ? 0.4 * br_dot(br_abs(axis), size) : 0;
    return br_add_scaled(br_widen(own->hinge), axis, pin ? reach : -reach);
}

static brunt_joint_def joint_def(const br_car *car, uint32_t part, int pin) {
    const brunt_car_part *own = &car->v->def.parts[part];
    br_frame axes = br_frame_about(br_unit(br_widen(own->axis)));
    brunt_joint_def def = brunt_joint_def_default();
    def.bodies[0] = body_of(car, br_holder_of(car, part));
    def.bodies[1] = car->parts[part].body;
    def.frames[0] = def.frames[1] = (brunt_pose){br_narrow(crumpled(car, part, pin_of(car, part, pin))),
                                                 br_quat_of_axes(axes.axes[2], axes.axes[0], axes.axes[1])};
    def.turn[0] = (brunt_joint_axis){0, own->swing};
    if (own->kind == BRUNT_PART_BUMPER) {
        def.turn[0] = def.turn[2] = (brunt_joint_axis){-PIN_PLAY, PIN_PLAY};
        def.turn[1] = (brunt_joint_axis){-own->swing, own->swing};
    }
    return def;
}

// N m. A door's hinge is nearly free, and a lid's stays where it is flung.
static double hinge_friction(const br_car *car, uint32_t part) {
    const double standard_gravity = 9.81;
    const brunt_car_part *own = &car->v->def.parts[part];
    double arm =
        br_length(br_cross(br_sub(br_part_center(car->v, part), br_widen(own->hinge)), br_unit(br_widen(own->axis))));
    return own->mass * standard_gravity * arm * (is_lid(own) ? STIFF_HINGE : DOOR_FRICTION);
}

static brunt_yield_def yield_def(const br_car *car, uint32_t part, int pin) {
    const brunt_car_part *own = &car->v->def.parts[part];
    br_random random = br_random_for(car->def.material + (uint64_t)(car->grip * UINT32_MAX), BR_PINS * part + pin);
    double crush = br_length(br_crumple_at(car->v, car->dents, pin_of(car, part, pin)));
    crush *= 1 + PIN_SPREAD * br_random_between(&random, -1, 1);
    double left =
        br_max(1 - car->parts[part].wear, 0) * (own->weakening > 0 ? br_max(1 - crush / own->weakening, 0) : 1);
    brunt_yield_def def = brunt_yield_def_default();
    def.break_force = (float)(own->strength * left * left);
    if (own->kind != BRUNT_PART_BUMPER)
        def.turn[0] = (brunt_plasticity){BRUNT_PLASTIC_FREE, (float)hinge_friction(car, part), 0, own->swing};
    return def;
}

void br_unpin(brunt_traffic *t, brunt_joint_id *joint) {
    if (BR_IS_ID(*joint))
        br_insist(t, brunt_physics_remove_joint(t->physics, *joint, &t->error));
    *joint = (brunt_joint_id){0};
}

// With `anew` it gets all its pins; otherwise those that it still has are made again.
static void pin(brunt_traffic *t, br_car *car, uint32_t part, bool anew) {
    for (int k = 0; k < (car->v->def.parts[part].kind == BRUNT_PART_BUMPER ? BR_PINS : 1); k++) {
        brunt_joint_id *joint = &car->joints[BR_PINS * part + k];
        if (!anew && !BR_IS_ID(*joint))
            continue;
        brunt_joint_def def = joint_def(car, part, k);
        brunt_yield_def yield = yield_def(car, part, k);
        br_unpin(t, joint);
        *joint = brunt_physics_add_joint(t->physics, &def, &t->error);
        br_insist(t, BR_IS_ID(*joint) && brunt_physics_set_yield(t->physics, *joint, &yield, &t->error));
    }
}

// m/s, at which a rotor or its shard was going round.
static br_vec whirl_of(const br_car *car, uint32_t part, br_vec center) {
    const brunt_car_part *own = &car->v->def.parts[part];
    const brunt_car_part *rotor = own->kind == BRUNT_PART_SHARD ? &car->v->def.parts[own->parent] : own;
    return br_scale(br_cross(br_unit(br_widen(rotor->axis)), br_sub(center, br_widen(rotor->hinge))),
                    rotor->spin * (1 - car->rotor_loss));
}

// A hinged part is flung just hard enough to open some of the way.
static void fling(br_car *car, uint32_t part, brunt_part_phase phase, br_vec center, brunt_body_state *state) {
    const brunt_car_part *own = &car->v->def.parts[part];
    br_vec linear = {0}, spin = {0};
    if (phase == BRUNT_PHASE_LOOSE) {
        linear = br_add_scaled(br_scale(car->jolt, CARRIED_ON), br_random_in_cube(&car->random), SCATTER);
        linear = br_add(linear, br_rotate(state->pose.rotation, br_scale(br_unit((br_vec){center.x, 1, 0}), SCATTER)));
        spin = br_scale(br_random_in_cube(&car->random), TUMBLE);
        linear = br_add_scaled(linear, br_rotate(state->pose.rotation, whirl_of(car, part, center)), WHIRLED);
    } else if (own->kind != BRUNT_PART_BUMPER) {
        br_vec axis = br_unit(br_widen(own->axis)), arm = br_sub(center, crumpled(car, part, br_widen(own->hinge)));
        double inertia = own->mass * br_max(br_dot(br_cross(axis, arm), br_cross(axis, arm)), 1e-3) * 4 / 3;
        double angle = own->swing * br_random_between(&car->random, 0.15, 0.6);
        spin = br_rotate(state->pose.rotation,
                         br_scale(axis, sqrt(2 * 1.8 * hinge_friction(car, part) * angle / inertia)));
        linear = br_cross(spin, br_rotate(state->pose.rotation, arm));
    }
    state->velocity = br_narrow(br_add(br_point_velocity(car, br_transform(state->pose, center)), linear));
    state->spin = br_narrow(br_add(br_widen(car->state.spin), spin));
}

// Where the engine is full, the part stays as it is.
static bool embody(brunt_traffic *t, br_car *car, uint32_t part, brunt_part_phase phase) {
    while (t->owners.count <= t->physics->bodies.list.count)
        BR_PUSH(&t->arena, t->owners, NULL);
    brunt_body_state state;
    br_insist(t, brunt_physics_get_state(t->physics, body_of(car, br_holder_of(car, part)), &state, &t->error));
    brunt_body_def def = body_def(t, car, part);
    if (!BR_IS_ID(def.shape))
        return false;
    def.continuous = true;
    fling(car, part, phase, br_widen(def.center), &state);
    brunt_body_id body = car->parts[part].body = brunt_physics_add_body(t->physics, &def, &state, &t->error);
    brunt_physics_remove_shape(t->physics, def.shape, NULL);
    br_insist(t, BR_IS_ID(body) || t->error.code == BRUNT_ERROR_PHYSICS);
    if (!BR_IS_ID(body))
        return false;
    t->owners.at[body.index] = car;
    car->part_bodies++;
    car->status.deformed = true;
    car->pose.parts[part] = (brunt_part_pose){phase, state.pose};
    br_insist(t, brunt_physics_ignore_pair(t->physics, body, car->status.body, true, &t->error));
    return true;
}

static void tell_of(brunt_traffic *t, const br_car *car, brunt_event_kind kind, uint32_t part) {
    brunt_pose pose = car->pose.parts[part].phase ? car->pose.parts[part].pose : car->state.pose;
    br_tell(t, car, kind, part, br_transform(pose, crumpled(car, part, br_part_center(car->v, part))), 0);
}

static void enable(brunt_traffic *t, br_car *car, uint32_t part) {
    const brunt_vehicle_def *def = &car->v->def;
    if (car->pose.parts[part].phase != BRUNT_PHASE_FIXED || !embody(t, car, part, BRUNT_PHASE_HINGED))
        return;
    pin(t, car, part, true);
    tell_of(t, car, BRUNT_EVENT_LOOSEN, part);
    for (uint32_t child = part + 1; child < def->part_count; child++) {
        if (br_holder_of(car, child) != part || !br_can_move(&def->parts[child]) || def->parts[child].swing == 0)
            continue;
        pin(t, car, child, false);
        enable(t, car, child);
    }
}

static void throw_out(brunt_traffic *t, br_car *car, uint32_t part) {
    brunt_part_phase phase = car->pose.parts[part].phase;
    if (phase == BRUNT_PHASE_GONE || (phase == BRUNT_PHASE_FIXED && !embody(t, car, part, BRUNT_PHASE_LOOSE)))
        return;
    for (int k = 0; k < BR_PINS; k++)
        br_unpin(t, &car->joints[BR_PINS * part + k]);
    car->pose.parts[part].phase = BRUNT_PHASE_LOOSE;
    for (uint32_t child = part + 1; child < car->v->def.part_count; child++)
        if (br_holder_of(car, child) == part)
            pin(t, car, child, false);
}

void br_free_part(brunt_traffic *t, br_car *car, uint32_t part, brunt_action action) {
    const brunt_vehicle_def *def = &car->v->def;
    uint32_t before = car->part_bodies;
    bool was_loose = car->pose.parts[part].phase >= BRUNT_PHASE_LOOSE;
    if (action == BRUNT_ACTION_ENABLE)
        enable(t, car, part);
    if (action == BRUNT_ACTION_SPAWN && !was_loose) {
        throw_out(t, car, part);
        tell_of(t, car, BRUNT_EVENT_SPAWN, part);
    }
    for (uint32_t i = part + 1; action == BRUNT_ACTION_SHATTER && i < def->part_count; i++)
        if (def->parts[i].kind == BRUNT_PART_SHARD && def->parts[i].parent == part)
            throw_out(t, car, i);
    if (action == BRUNT_ACTION_SHATTER && car->part_bodies > before)
        tell_of(t, car, BRUNT_EVENT_BREAK, part);
}

void br_refit_parts(brunt_traffic *t, br_car *car) {
    for (uint32_t part = 1; part < car->v->def.part_count; part++) {
        if (car->pose.parts[part].phase != BRUNT_PHASE_HINGED || !hangs_on_car(car, part))
            continue;
        brunt_body_def def = body_def(t, car, part);
        def.continuous = true;
        bool changed =
            !BR_IS_ID(def.shape) || brunt_physics_change_body(t->physics, car->parts[part].body, &def, &t->error);
        if (BR_IS_ID(def.shape))
            brunt_physics_remove_shape(t->physics, def.shape, NULL);
        br_insist(t, changed);
        pin(t, car, part, false);
    }
}

static void check_pins(brunt_traffic *t, br_car *car, uint32_t part) {
    bool is_held = false;
    for (int k = 0; k < BR_PINS; k++) {
        brunt_joint_id *joint = &car->joints[BR_PINS * part + k];
        if (BR_IS_ID(*joint) && t->physics->joint_records.at[joint->index].state.broken)
            br_unpin(t, joint);
        is_held |= BR_IS_ID(*joint);
    }
    if (is_held)
        return;
    car->pose.parts[part].phase = BRUNT_PHASE_LOOSE;
    tell_of(t, car, BRUNT_EVENT_BREAK, part);
}

void br_stop_body(brunt_traffic *t, brunt_body_id body, brunt_body_state *state) {
    *state = (brunt_body_state){state->pose};
    br_insist(t, brunt_physics_set_state(t->physics, body, state, &t->error));
}

void br_read_parts(brunt_traffic *t, br_car *car) {
    for (uint32_t part = 1; car->part_bodies && part < car->v->def.part_count; part++) {
        brunt_body_state state;
        if (!BR_IS_ID(car->parts[part].body))
            continue;
        br_insist(t, brunt_physics_get_state(t->physics, car->parts[part].body, &state, &t->error));
        if (br_is_lost(state.pose.position))
            br_stop_body(t, car->parts[part].body, &state);
        car->pose.parts[part].pose = state.pose;
        if (car->pose.parts[part].phase == BRUNT_PHASE_HINGED)
            check_pins(t, car, part);
    }
}

void br_carry_parts(brunt_traffic *t, br_car *car, brunt_pose move) {
    for (uint32_t part = 1; car->part_bodies && part < car->v->def.part_count; part++) {
        brunt_body_state state;
        if (car->pose.parts[part].phase != BRUNT_PHASE_HINGED || !hangs_on_car(car, part))
            continue;
        br_insist(t, brunt_physics_get_state(t->physics, car->parts[part].body, &state, &t->error));
        state.pose = br_pose_mul(move, state.pose);
        br_insist(t, brunt_physics_set_state(t->physics, car->parts[part].body, &state, &t->error));
    }
}

// A door that is wedged under a wreck fights its hinge for ever, and would walk the wreck along.
void br_settle_wreck(brunt_traffic *t, br_car *car) {
    bool creeps = car->part_bodies && car->state.awake && (car->status.disabled || !car->status.wheels_down) &&
                  br_length(br_widen(car->state.velocity)) < CREEP && br_length(br_widen(car->state.spin)) < CREEP;
    car->creeping = br_max(car->creeping + (creeps ? t->seconds : -JOLTED * t->seconds), 0);
    if (!creeps || car->creeping < LONGEST_CREEP)
        return;
    car->creeping = 0;
    br_stop_body(t, car->status.body, &(brunt_body_state){car->state.pose});
    for (uint32_t part = 1; part < car->v->def.part_count; part++)
        if (car->pose.parts[part].phase == BRUNT_PHASE_HINGED && hangs_on_car(car, part))
            br_stop_body(t, car->parts[part].body, &(brunt_body_state){car->pose.parts[part].pose});
}

void br_remove_parts(brunt_traffic *t, br_car *car) {
    for (uint32_t part = 1; part < car->v->def.part_count; part++) {
        if (!BR_IS_ID(car->parts[part].body))
            continue;
        brunt_physics_remove_body(t->physics, car->parts[part].body, NULL);
        t->owners.at[car->parts[part].body.index] = NULL;
    }
}
