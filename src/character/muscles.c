// Drives each body towards its target.
//
// In parent space that is the joint's own motor, sized for the whole limb. In world space every body has a spring to a
// target that agrees with its neighbours', so none needs the solver: its velocity is changed before the step.
#include "character/crowd.h"

#define HANGING_PASSES 30 // A light hand must hold up a heavy trunk.
#define ROOM 0.2          // rad, that limits open past the animation
#define MOST_TURN 3.0
#define FIRM 4             // Hz
#define LEAST_ARC 3e-4     // Of its size. Moving a body costs more than its velocity does.
#define JOINT_FRICTION 5.0 // rad/s², that it slows a slack limb by
#define FASTEST_SPIN 200.0 // rad/s

typedef struct memo {
    double strength, damping_ratio;
    brunt_drive_kind kind;
    br_gains gains;
} memo;

static br_gains gains_for(memo *last, brunt_drive_kind kind, double strength, double damping_ratio, double seconds) {
    if (last->strength != strength || last->damping_ratio != damping_ratio || last->kind != kind)
        *last = (memo){strength, damping_ratio, kind, br_gains_of(kind, strength, damping_ratio, seconds)};
    return last->gains;
}

typedef struct chase {
    br_vec gap, velocity, last_wanted, wanted, weight; // The last is the velocity that gravity will add.
    double mass;
} chase;

// The change of velocity.
static br_vec pursue(memo *last, const brunt_drive *drive, const brunt_spring *spring, const chase *c, double seconds) {
    double support = drive->kind == BRUNT_DRIVE_VELOCITY ? 1 : drive->support, most = spring->limit * seconds / c->mass,
           change[3];
    for (int k = 0; k < 3; k++) {
        double strength = spring->strength * br_component(br_widen(spring->multiplier), k);
        br_gains gains = gains_for(last, drive->kind, strength, spring->damping_ratio, seconds);
        double before = spring->velocity_multiplier * br_component(c->last_wanted, k),
               now = spring->velocity_multiplier * br_component(c->wanted, k);
        double ahead = strength > 0 ? support * (now - before - br_component(c->weight, k)) : 0;
        change[k] = br_clamp(ahead + gains.gap * br_component(c->gap, k) / seconds +
                                 gains.speed * (before - br_component(c->velocity, k)),
                             -most, most);
    }
    return (br_vec){change[0], change[1], change[2]};
}

// The change of spin, in the axes of its joint.
static br_vec turn_in_world(const brunt_crowd *crowd, const br_character *c, uint32_t body, brunt_quat frame,
                            br_vec spin, memo *last) {
    const br_doll_body *m = &c->members[body];
    const brunt_drive *drive = &m->now.drives[BRUNT_SPACE_WORLD];
    if (drive->angular.strength == 0)
        return br_splat(0);
    brunt_quat axes = br_quat_mul(m->state.pose.rotation, frame);
    chase about = {br_turn_error(axes, br_quat_mul(m->last_target.rotation, frame), drive->turn_mode), spin,
                   br_unrotate(axes, m->last_motion.spin), br_unrotate(axes, m->motion.spin),
                   .mass = c->r->segments[body].inertia.x};
    return pursue(last, drive, &drive->angular, &about, crowd->seconds);
}

static void drive_in_world(const brunt_crowd *crowd, br_character *c, uint32_t body, memo *last) {
    br_doll_body *m = &c->members[body];
    const br_segment *s = &c->r->segments[body];
    const brunt_drive *drive = &m->now.drives[BRUNT_SPACE_WORLD];
    brunt_quat frame = body ? s->frames[1] : BR_NO_TURN, axes = br_quat_mul(m->state.pose.rotation, frame);
    chase along = {br_sub(br_widen(m->last_target.position), br_add(br_widen(m->state.pose.position), m->slip)),
                   br_widen(m->state.velocity),
                   m->last_motion.linear,
                   m->motion.linear,
                   br_scale(crowd->gravity, m->now.modifier.gravity * crowd->seconds),
                   m->body.mass};
    br_vec change =
        drive->linear.strength == 0 ? br_splat(0) : pursue(last, drive, &drive->linear, &along, crowd->seconds);
    if (br_is_slack(m) && m->now.drives[BRUNT_SPACE_PARENT].angular.strength > 0)
        change = br_scale(along.weight, -m->now.drives[BRUNT_SPACE_PARENT].support);
    m->state.velocity = br_narrow(br_add(along.velocity, change));
    br_vec spin = br_unrotate(axes, br_widen(m->state.spin));
    m->state.spin = br_narrow(br_rotate(axes, br_add(spin, turn_in_world(crowd, c, body, frame, spin, last))));
}

// The engine moves a body in a straight line, and then turns it to close the joint that this has opened. So one that
// keeps to its target starts the step from where a straight line will end on the arc.
static void allow_for_arc(const brunt_crowd *crowd, const br_character *c, br_doll_body *m) {
    const brunt_drive *drive = &m->now.drives[BRUNT_SPACE_WORLD];
    br_vec chord = br_sub(br_widen(m->target.position), br_widen(m->last_target.position));
    br_vec shortfall = br_add_scaled(chord, m->motion.linear, -crowd->seconds);
    double least = LEAST_ARC * c->r->size;
    if (drive->linear.strength >= FIRM && drive->angular.strength >= FIRM &&
        br_dot(shortfall, shortfall) > least * least)
        m->state.pose.position = br_narrow(br_add_scaled(br_widen(m->state.pose.position), shortfall, drive->support));
}

static brunt_quat joint_turn(const br_segment *s, brunt_quat parent, brunt_quat own) {
    return br_quat_mul(br_quat_inverse(br_quat_mul(parent, s->frames[0])), br_quat_mul(own, s->frames[1]));
}

// The limits that the def has, opened to hold what the animation asks for. They close again only as the limb returns.
static void open_limits(const br_character *c, uint32_t body, brunt_joint_def *def, brunt_quat target) {
    const double notch = 0.1; // rad. Moving in notches, the limits seldom change.
    const br_doll_body *m = &c->members[body], *parent = &c->members[c->r->def.bodies[body].parent];
    const brunt_ragdoll_body *b = &c->r->def.bodies[body];
    bool is_limp = m->body.angular_damping > 0;
    br_vec asked = br_angles_of(
        is_limp ? joint_turn(&c->r->segments[body], parent->state.pose.rotation, m->state.pose.rotation) : target);
    for (int k = 0; k < 3; k++) {
        double lower = br_component(br_widen(b->lower), k), upper = br_component(br_widen(b->upper), k),
               room = is_limp ? 0 : ROOM;
        lower -= notch * ceil(br_max(lower - br_component(asked, k) + room, 0) / notch);
        upper += notch * ceil(br_max(br_component(asked, k) + room - upper, 0) / notch);
        bool is_new = def->turn[k].lower == def->turn[k].upper;
        def->turn[k].lower = (float)br_max(lower, is_limp && !is_new ? def->turn[k].lower : -MOST_TURN);
        def->turn[k].upper = (float)br_min(upper, is_limp && !is_new ? def->turn[k].upper : MOST_TURN);
    }
}

static void drive_joint(brunt_crowd *crowd, br_character *c, uint32_t body) {
    br_doll_body *m = &c->members[body];
    const br_doll_body *parent = &c->members[c->r->def.bodies[body].parent];
    const br_segment *s = &c->r->segments[body];
    const brunt_drive *drive = &m->now.drives[BRUNT_SPACE_PARENT];
    brunt_joint_def *def = &m->joint_def;
    brunt_joint_axis before[3] = {def->turn[0], def->turn[1], def->turn[2]};
    brunt_quat target = joint_turn(s, parent->target.rotation, m->target.rotation);
    // The limits leave room for the target to move a little before they are looked at again.
    if (c->has_news || m->body.angular_damping > 0 || fabs(br_quat_dot(target, m->opened_for)) < 1 - ROOM * ROOM / 16) {
        open_limits(c, body, def, target);
        m->opened_for = target;
    }
    def->iterations = c->holders && c->hold.preset == BRUNT_PLAY_HANG ? HANGING_PASSES : 0;
    bool is_driven = drive->angular.strength > 0;
    for (int k = 0; k < 3; k++)
        def->turn[k] = (brunt_joint_axis){def->turn[k].lower, def->turn[k].upper,
                                          br_is_slack(m) ? (float)(JOINT_FRICTION * s->limb_inertia) : 0};
    if (is_driven) {
        brunt_quat now = joint_turn(s, parent->state.pose.rotation, m->state.pose.rotation);
        br_vec spin =
            br_unrotate(br_quat_mul(m->target.rotation, s->frames[1]), br_sub(m->motion.spin, parent->motion.spin));
        br_drive_axes(def->turn, drive->kind, &drive->angular, br_splat(s->limb_inertia),
                      br_add_scaled(br_turn_error(now, target, drive->turn_mode), spin, -crowd->seconds), spin,
                      crowd->seconds);
        def->target.rotation = br_quat_unit(br_spring_target(now, target, drive->turn_mode));
    }
    bool has_changed = is_driven || c->has_news;
    for (int k = 0; k < 3; k++)
        has_changed |= before[k].lower != def->turn[k].lower || before[k].upper != def->turn[k].upper ||
                       before[k].max_force != def->turn[k].max_force || before[k].stiffness != def->turn[k].stiffness;
    if (has_changed)
        br_demand(crowd, br_send_joint(crowd->physics, m->joint, def, &crowd->error));
}

static void steer(brunt_crowd *crowd, br_character *c, uint32_t body) {
    br_doll_body *m = &c->members[body];
    brunt_pose goal = m->now.modifier.movement == BRUNT_MOVE_STATIC ? m->state.pose : m->target;
    if (m->arriving > crowd->seconds && m->now.modifier.movement != BRUNT_MOVE_STATIC) {
        brunt_pose lag = br_pose_mul(br_pose_inverse(m->last_target), m->state.pose);
        goal = br_pose_mul(goal, br_pose_blend(lag, (brunt_pose){.rotation.w = 1}, crowd->seconds / m->arriving));
    }
    m->arriving = br_max(m->arriving - crowd->seconds, 0);
    br_demand(crowd, brunt_physics_steer(crowd->physics, c->bodies[body], goal, crowd->seconds, &crowd->error));
}

static void take_impulse(br_doll_body *m, const br_segment *s) {
    br_vec twist = br_unrotate(m->state.pose.rotation, m->twist);
    br_vec spin = br_rotate(m->state.pose.rotation,
                            (br_vec){twist.x / s->inertia.x, twist.y / s->inertia.y, twist.z / s->inertia.z});
    m->state.velocity = br_narrow(br_add_scaled(br_widen(m->state.velocity), m->impulse, 1 / m->body.mass));
    m->state.spin =
        br_narrow(br_add_scaled(br_widen(m->state.spin), spin, FASTEST_SPIN / br_max(br_length(spin), FASTEST_SPIN)));
}

void br_drive_members(brunt_crowd *crowd, br_character *c) {
    memo last = {0};
    if (c->status.asleep && !c->has_news && c->reaction == BR_CALM)
        return;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        if (m->body.kind == BRUNT_BODY_KINEMATIC) {
            steer(crowd, c, i);
        } else {
            // The host may have pushed it since the last step.
            br_demand(crowd,
                      crowd->physics->backend.get_state(crowd->physics->world, c->bodies[i], &m->state, &crowd->error));
            drive_in_world(crowd, c, i, &last);
            allow_for_arc(crowd, c, m);
            if (c->has_news)
                take_impulse(m, &c->r->segments[i]);
            m->state.awake = true;
            br_demand(crowd,
                      crowd->physics->backend.set_state(crowd->physics->world, c->bodies[i], &m->state, &crowd->error));
        }
        m->impulse = m->twist = br_splat(0);
        if (i)
            drive_joint(crowd, c, i);
    }
}
