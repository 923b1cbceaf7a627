// Plastic and breakable joints. The back end sees only a drive with a force limit, whose target and limits move.
#include "base/angle.h"
#include "physics/world.h"

enum { AXES = 6 };

// rad. A joint's limits cannot reach half a turn.
#define MOST_TURN 3.0

// m or rad. An iterative solver lets a rigid axis creep, so less than this is not taken for yielding.
#define CREEP 1e-4
#define ARRIVED 2e-3

static const brunt_plasticity *plasticity_of(const brunt_yield_def *def, int axis) {
    return axis < 3 ? &def->slide[axis] : &def->turn[axis - 3];
}

static float *part_of(brunt_vec3 *slide, brunt_vec3 *turn, int axis) {
    brunt_vec3 *v = axis < 3 ? slide : turn;
    return axis % 3 == 0 ? &v->x : axis % 3 == 1 ? &v->y : &v->z;
}

static double within_travel(const brunt_plasticity *p, int axis, double rest) {
    double travel = p->mode == BRUNT_PLASTIC_NONE ? 0 : br_min(p->travel, axis < 3 ? BRUNT_PHYSICS_RANGE : MOST_TURN);
    return br_clamp(rest, p->mode == BRUNT_PLASTIC_GROW ? 0 : -travel, p->mode == BRUNT_PLASTIC_SHRINK ? 0 : travel);
}

// Where the rest position would go if the axis were forced to `at`.
static double follow(const brunt_plasticity *p, int axis, double rest, double at) {
    bool forbidden = p->mode == (at > rest ? BRUNT_PLASTIC_SHRINK : BRUNT_PLASTIC_GROW);
    return forbidden ? rest : within_travel(p, axis, at);
}

static double yield_at(const brunt_plasticity *p, double rest) {
    return br_min(p->yield + p->hardening * fabs(rest), BRUNT_UNLIMITED);
}

// How far an axis's spring stretches before it yields.
static double give_of(const br_joint_record *joint, int axis, double rest) {
    double stiffness = (axis < 3 ? joint->def.slide[axis] : joint->def.turn[axis - 3]).stiffness;
    return stiffness > 0 ? yield_at(plasticity_of(&joint->yield, axis), rest) / stiffness : 0;
}

// `base` is where the def's target lies on this axis.
static void make_plastic(brunt_joint_axis *own, const brunt_plasticity *p, int axis, double base, double rest,
                         double at) {
    bool is_locked = own->lower == own->upper;
    double lower = is_locked ? -BRUNT_UNLIMITED : own->lower, upper = is_locked ? BRUNT_UNLIMITED : own->upper;
    double low = follow(p, axis, rest, -BRUNT_UNLIMITED), high = follow(p, axis, rest, BRUNT_UNLIMITED);
    // A drive is as strong one way as the other. Where it may not yield, a rigid axis has a limit instead.
    if (own->stiffness == 0) {
        lower = br_clamp(base + low, lower, upper);
        upper = br_clamp(base + high, lower, upper);
        upper += axis >= 3 && lower == upper ? CREEP : 0;
    }
    bool is_spent = own->stiffness > 0 && rest == (at > rest ? high : low) && fabs(at - rest) > CREEP;
    *own = (brunt_joint_axis){(float)lower,   (float)upper, is_spent ? BRUNT_UNLIMITED : (float)yield_at(p, rest),
                              own->stiffness, own->damping, own->velocity};
}

// A rigid axis has no spring to bring it back, so its limits close in on the place.
static void hold_at(brunt_joint_axis *own, int axis, double place) {
    own->lower = (float)br_clamp(place, own->lower, own->upper);
    own->upper = own->lower + (axis >= 3 ? (float)CREEP : 0);
}

brunt_joint_def br_effective_def(const br_joint_record *joint) {
    brunt_joint_def def = joint->def;
    brunt_joint_state s = joint->state;
    if (!joint->is_plastic)
        return def;
    brunt_vec3 base_slide = def.target.position, base_turn = br_narrow(br_angles_of(def.target.rotation));
    for (int i = 0; i < AXES; i++) {
        brunt_joint_axis *own = i < 3 ? &def.slide[i] : &def.turn[i - 3];
        double base = *part_of(&base_slide, &base_turn, i), rest = *part_of(&s.rest_slide, &s.rest_turn, i);
        if (plasticity_of(&joint->yield, i)->mode == BRUNT_PLASTIC_NONE)
            continue;
        make_plastic(own, plasticity_of(&joint->yield, i), i, base, rest, *part_of(&s.slide, &s.turn, i));
        if (joint->is_returning && own->stiffness == 0)
            hold_at(own, i, base + rest);
    }
    def.target.position = br_narrow(br_add(br_widen(base_slide), br_widen(s.rest_slide)));
    def.target.rotation = br_quat_mul(br_quat_of_angles(br_widen(s.rest_turn)), def.target.rotation);
    return def;
}

static bool measure(brunt_physics *physics, br_joint_record *joint, bool *awake, brunt_error *error) {
    brunt_body_state states[2] = {{.pose.rotation.w = 1}};
    for (int i = 0; i < 2; i++)
        if (BR_IS_ID(joint->def.bodies[i]) &&
            !brunt_physics_get_state(physics, joint->def.bodies[i], &states[i], error))
            return false;
    brunt_pose offset = br_pose_mul(br_pose_inverse(br_pose_mul(states[0].pose, joint->def.frames[0])),
                                    br_pose_mul(states[1].pose, joint->def.frames[1]));
    joint->state.slide = br_narrow(br_sub(br_widen(offset.position), br_widen(joint->def.target.position)));
    joint->state.turn =
        br_narrow(br_angles_of(br_quat_mul(offset.rotation, br_quat_inverse(joint->def.target.rotation))));
    *awake = states[0].awake || states[1].awake;
    return true;
}

static bool apply(brunt_physics *physics, brunt_joint_id id, brunt_error *error) {
    const br_joint_record *joint = &physics->joint_records.at[id.index];
    brunt_joint_def def = br_effective_def(joint);
    return br_send_joint(physics, id, &def, error);
}

// m or rad, that the furthest of its plastic axes is beyond the reach of its spring.
static double overstretch(br_joint_record *joint) {
    brunt_joint_state *s = &joint->state;
    double most = 0;
    for (int i = 0; i < AXES; i++) {
        const brunt_plasticity *p = plasticity_of(&joint->yield, i);
        double rest = *part_of(&s->rest_slide, &s->rest_turn, i), off = *part_of(&s->slide, &s->turn, i) - rest;
        most = p->mode == BRUNT_PLASTIC_NONE ? most : br_max(most, fabs(off) - give_of(joint, i, rest));
    }
    return most;
}

// Returns whether the back end must hear of it. Telling it wakes the bodies, so it hears of nothing less.
static bool give_way(br_joint_record *joint, const brunt_joint_def *before) {
    brunt_joint_state *s = &joint->state;
    if (joint->is_returning) {
        joint->is_returning = overstretch(joint) > ARRIVED;
        return !joint->is_returning;
    }
    bool changed = false;
    for (int i = 0; i < AXES; i++) {
        const brunt_plasticity *p = plasticity_of(&joint->yield, i);
        float *rest = part_of(&s->rest_slide, &s->rest_turn, i);
        double at = *part_of(&s->slide, &s->turn, i), give = give_of(joint, i, *rest);
        double moved = follow(p, i, *rest, br_clamp(*rest, at - give, at + give));
        if (fabs(moved - *rest) > CREEP) {
            *rest = (float)moved;
            changed = true;
        }
    }
    brunt_joint_def after = br_effective_def(joint);
    for (int i = 0; i < 3; i++)
        changed |= after.slide[i].max_force != before->slide[i].max_force ||
                   after.turn[i].max_force != before->turn[i].max_force;
    return changed;
}

static bool judge_joint(brunt_physics *physics, brunt_joint_id id, brunt_error *error) {
    br_joint_record *joint = &physics->joint_records.at[id.index];
    brunt_joint_load *load = &joint->state.load;
    if (!brunt_physics_get_load(physics, id, load, error))
        return false;
    if (br_length(br_widen(load->force)) > joint->yield.break_force ||
        br_length(br_widen(load->torque)) > joint->yield.break_torque) {
        joint->state.broken = true;
        physics->breaks.at[physics->breaks.count++] = id;
        return physics->backend.remove_joint(physics->world, id, error);
    }
    if (!joint->is_plastic)
        return true;
    brunt_joint_def before = br_effective_def(joint);
    bool awake;
    return measure(physics, joint, &awake, error) && (!awake || !give_way(joint, &before) || apply(physics, id, error));
}

bool br_judge_joints(brunt_physics *physics, brunt_error *error) {
    physics->breaks.count = 0;
    for (uint32_t i = 0; i < physics->joints.list.count; i++) {
        const br_slot *slot = &physics->joints.list.at[i];
        if (br_slot_in_use(slot) && physics->joint_records.at[i].can_yield &&
            !physics->joint_records.at[i].state.broken &&
            !judge_joint(physics, (brunt_joint_id){i, slot->generation}, error))
            return false;
    }
    return true;
}

bool br_check_plasticity(const brunt_plasticity *p, brunt_error *error) {
    return br_check_range(p->mode, BRUNT_PLASTIC_NONE, BRUNT_PLASTIC_GROW, "plasticity's mode", error) &&
           br_check_range(p->yield, 0, BRUNT_UNLIMITED, "plasticity's yield", error) &&
           br_check_range(p->hardening, 0, BRUNT_UNLIMITED, "plasticity's hardening", error) &&
           br_check_range(p->travel, 0, BRUNT_UNLIMITED, "plasticity's travel", error);
}

static br_joint_record *find_record(brunt_physics *physics, brunt_joint_id id, brunt_error **error) {
    return br_physics_enter(physics, error) && br_slots_find(&physics->joints, id.index, id.generation, *error)
               ? &physics->joint_records.at[id.index]
               : NULL;
}

bool brunt_physics_set_rest(brunt_physics *physics, brunt_joint_id id, brunt_vec3 slide, brunt_vec3 turn,
                            brunt_error *error) {
    br_joint_record *joint = find_record(physics, id, &error);
    if (!joint || !br_check_vector(slide, "rest slide", error) || !br_check_vector(turn, "rest turn", error))
        return false;
    for (int i = 0; i < AXES; i++) {
        float *rest = part_of(&joint->state.rest_slide, &joint->state.rest_turn, i), before = *rest;
        *rest = (float)within_travel(plasticity_of(&joint->yield, i), i, *part_of(&slide, &turn, i));
        joint->is_returning |= *rest != before;
    }
    return apply(physics, id, error);
}

bool brunt_physics_set_yield(brunt_physics *physics, brunt_joint_id id, const brunt_yield_def *def,
                             brunt_error *error) {
    br_joint_record *joint = find_record(physics, id, &error);
    brunt_yield_def full = brunt_yield_def_default();
    bool well = joint && br_read_def(&full, def, "brunt_yield_def", error) &&
                br_check_range(full.break_force, 0, BRUNT_UNLIMITED, "joint's break_force", error) &&
                br_check_range(full.break_torque, 0, BRUNT_UNLIMITED, "joint's break_torque", error);
    bool is_plastic = false;
    for (int i = 0; well && i < AXES; i++) {
        well = br_check_plasticity(plasticity_of(&full, i), error);
        is_plastic |= plasticity_of(&full, i)->mode != BRUNT_PLASTIC_NONE;
    }
    if (!well)
        return false;
    full.size = sizeof full;
    joint->yield = full;
    joint->is_plastic = is_plastic;
    joint->can_yield = is_plastic || full.break_force < BRUNT_UNLIMITED || full.break_torque < BRUNT_UNLIMITED;
    return brunt_physics_set_rest(physics, id, joint->state.rest_slide, joint->state.rest_turn, error);
}

const brunt_joint_state *brunt_physics_get_joint_state(brunt_physics *physics, brunt_joint_id id, brunt_error *error) {
    br_joint_record *joint = find_record(physics, id, &error);
    bool awake;
    if (!joint || !measure(physics, joint, &awake, error) ||
        (!joint->state.broken && !brunt_physics_get_load(physics, id, &joint->state.load, error)))
        return NULL;
    joint->state.def = &joint->def;
    joint->state.yield = &joint->yield;
    return &joint->state;
}

uint32_t brunt_physics_broken_joint_count(const brunt_physics *physics) {
    return physics ? physics->breaks.count : 0;
}

brunt_joint_id brunt_physics_broken_joint(const brunt_physics *physics, uint32_t index) {
    return index < brunt_physics_broken_joint_count(physics) ? physics->breaks.at[index] : (brunt_joint_id){0};
}
