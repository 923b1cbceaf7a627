// From the animation to where each body should be, and from the bodies back to a pose.
//
// Targets are built from the pelvis outwards through the ragdoll's own joints, so that they never pull a joint apart.
// The pose that shows takes only angles from the bodies, and lengths from the animation, so it has no gaps either.
#include "character/crowd.h"

// s. It shows its animation again over this time, before it gives its bodies up.
#define FADE_FROM 0.1
#define FADE_TO 0.35

static brunt_quat bend_between(brunt_quat parent, brunt_quat child) {
    return br_quat_unit(br_quat_mul(br_quat_inverse(parent), child));
}

static bool is_animated(const br_character *c, uint32_t body) {
    return c->members[body].now.modifier.uses_animation || !c->history;
}

// The bones between bodies matter only while there are bodies, and so are worked out in br_show_pose.
void br_follow_animation(br_character *c) {
    const br_ragdoll *r = c->r;
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        const brunt_ragdoll_body *b = &r->def.bodies[i];
        br_doll_body *m = &c->members[i];
        brunt_pose pose = br_pose_mul(c->animation[b->bone], r->segments[i].offset);
        m->animated = pose.rotation;
        if (m->now.modifier.follows_simulation && c->status.is_simulated) {
            m->bend = i ? bend_between(c->members[b->parent].state.pose.rotation, m->state.pose.rotation) : m->bend;
            c->root = i ? c->root : m->state.pose;
        } else if (is_animated(c, i)) {
            m->bend = i ? bend_between(c->members[b->parent].animated, pose.rotation) : m->bend;
            c->root =
                i ? c->root
                  : (brunt_pose){br_narrow(br_add(br_widen(pose.position), br_widen(c->status.drift))), pose.rotation};
        }
        if (i && !c->status.is_simulated)
            m->anchor = br_transform(
                r->segments[b->parent].unoffset,
                br_untransform(c->animation[r->def.bodies[b->parent].bone], br_widen(c->animation[b->bone].position)));
    }
}

br_vec br_facing_of(const brunt_crowd *crowd, const br_character *c) {
    brunt_quat bone = br_quat_mul(c->members->target.rotation, c->r->segments->unoffset.rotation);
    brunt_quat turn = br_quat_mul(bone, br_figure_of(c->r->shown.figure)->unbinds[c->r->def.bodies->bone].rotation);
    return br_across(br_rotate(turn, br_widen(c->r->def.forward)), crowd->up);
}

static void chain_targets(br_character *c, brunt_pose root, const brunt_quat *bends) {
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        brunt_pose parent = c->members[i ? c->r->def.bodies[i].parent : 0].target;
        brunt_quat turn = i ? br_quat_mul(parent.rotation, bends[i]) : root.rotation;
        m->target = i ? (brunt_pose){br_narrow(br_sub(br_transform(parent, m->anchor),
                                                      br_rotate(turn, c->r->segments[i].anchor))),
                                     turn}
                      : root;
        if (m->now.modifier.has_target)
            m->target = br_pose_mul(m->now.modifier.target, c->r->segments[i].offset);
    }
}

static br_vec mean_of_feet(const br_character *c) {
    br_vec sum = {0};
    double count = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        bool is_foot = (c->r->standing & c->r->ends) >> i & 1;
        sum = br_add_scaled(sum, br_widen(c->members[i].target.position), is_foot);
        count += is_foot;
    }
    return br_scale(sum, 1 / br_max(count, 1));
}

// Each leg folds about its knee's own axis, and the trunk leans over them. The feet stay where they were.
static void crouch(br_character *c, double angle, brunt_pose *root, brunt_quat *bends) {
    const br_ragdoll *r = c->r;
    bool is_upright = !(r->standing & br_with_roles(r, BRUNT_ROLE_UPPER_ARM, BRUNT_ROLE_HAND));
    br_vec feet = mean_of_feet(c);
    for (uint32_t i = 1; i < r->def.body_count; i++) {
        const brunt_ragdoll_body *b = &r->def.bodies[i];
        if (is_upright && (b->role == BRUNT_ROLE_SPINE || b->role == BRUNT_ROLE_CHEST))
            bends[i] = br_quat_mul(bends[i],
                                   br_quat_of_turn(br_rotate(r->segments[i].frames[1], (br_vec){0, 0.35 * angle, 0})));
        if (!(r->standing >> i & 1) || (b->role != BRUNT_ROLE_SHANK && b->role != BRUNT_ROLE_FOREARM))
            continue;
        br_vec own = br_rotate(r->segments[i].frames[1], (br_vec){1, 0, 0}),
               parents = br_rotate(r->segments[i].frames[0], (br_vec){1, 0, 0});
        double bent = br_angles_of(br_quat_mul(br_quat_inverse(r->segments[i].frames[0]),
                                               br_quat_mul(bends[i], r->segments[i].frames[1])))
                          .x;
        double more = br_clamp((b->upper.x - bent) / 2, 0, angle * (is_upright ? 1 : 0.6));
        bends[b->parent] = br_quat_mul(bends[b->parent], br_quat_of_turn(br_scale(parents, -more)));
        bends[i] = br_quat_mul(br_quat_of_turn(br_scale(parents, 2 * more)), bends[i]);
        if (i + 1 < r->def.body_count && r->def.bodies[i + 1].parent == i)
            bends[i + 1] = br_quat_mul(br_quat_of_turn(br_scale(own, -br_min(more, 0.6))), bends[i + 1]);
    }
    chain_targets(c, *root, bends);
    root->position = br_narrow(br_add(br_widen(root->position), br_sub(feet, mean_of_feet(c))));
    chain_targets(c, *root, bends);
}

static double lowest_target(const br_character *c, br_vec up) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        lowest = br_min(lowest, br_lowest_of(c->r, i, c->members[i].target, up));
    return lowest;
}

// From how it lay to its crouch, with some part of it always on the floor.
static void rise(const brunt_crowd *crowd, br_character *c, double share, brunt_pose root, brunt_quat *bends) {
    double standing = lowest_target(c, crowd->up);
    root = br_pose_blend(c->fallen_root, root, share);
    for (uint32_t i = 1; i < c->r->def.body_count; i++)
        bends[i] =
            br_quat_blend(c->members[i].fallen_bend, bends[i], br_min(share * (c->r->standing >> i & 1 ? 1.4 : 1), 1));
    chain_targets(c, root, bends);
    root.position = br_narrow(br_add_scaled(br_widen(root.position), crowd->up,
                                            c->floor + (standing - c->floor) * share - lowest_target(c, crowd->up)));
    chain_targets(c, root, bends);
}

void br_begin_rising(brunt_crowd *crowd, br_character *c) {
    const double same_floor = 0.15; // Of its size.
    brunt_quat bends[BRUNT_MAX_RAGDOLL_BODIES];
    c->floor = INFINITY;
    c->fallen_root = c->members->state.pose;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        c->members[i].now = c->settings[i];
    br_follow_animation(c);
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        m->fallen_bend =
            i ? bend_between(c->members[c->r->def.bodies[i].parent].state.pose.rotation, m->state.pose.rotation)
              : BR_NO_TURN;
        c->floor = br_min(c->floor, br_lowest_of(c->r, i, m->state.pose, crowd->up));
        bends[i] = m->bend;
    }
    chain_targets(c, c->root, bends);
    br_vec way = br_sub(br_widen(c->fallen_root.position), br_widen(c->root.position));
    double drop = c->floor - lowest_target(c, crowd->up);
    way = br_add_scaled(way, crowd->up, (fabs(drop) > same_floor * c->r->size ? drop : 0) - br_dot(way, crowd->up));
    c->status.drift = br_narrow(br_add(br_widen(c->status.drift), way));
    c->history = 0;
}

// A target's velocity is that which its joints allow now. The chord between two frames would strain them.
static void find_motion(br_character *c, uint32_t body, double seconds) {
    br_doll_body *m = &c->members[body];
    const br_doll_body *parent = &c->members[body ? c->r->def.bodies[body].parent : 0];
    m->last_motion = m->motion;
    m->motion.spin =
        br_scale(br_turn_of(br_quat_mul(m->target.rotation, br_quat_inverse(m->last_target.rotation))), 1 / seconds);
    if (!body || m->now.modifier.has_target) {
        m->motion.linear =
            br_scale(br_sub(br_widen(m->target.position), br_widen(m->last_target.position)), 1 / seconds);
    } else {
        br_vec at_joint = br_add(parent->motion.linear,
                                 br_cross(parent->motion.spin, br_rotate(parent->last_target.rotation, m->anchor)));
        m->motion.linear =
            br_sub(at_joint, br_cross(m->motion.spin, br_rotate(m->last_target.rotation, c->r->segments[body].anchor)));
    }
    m->last_motion = c->history > 1 ? m->last_motion : m->motion;
}

void br_aim_targets(brunt_crowd *crowd, br_character *c) {
    const double fastest = 60; // m/s. A target that leaps further, as when a setting changes, is given no velocity.
    brunt_quat bends[BRUNT_MAX_RAGDOLL_BODIES];
    brunt_pose root = c->root;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        bends[i] = c->members[i].bend;
        c->members[i].last_target = c->members[i].target;
    }
    chain_targets(c, root, bends);
    if (c->crouch > 0)
        crouch(c, c->crouch, &root, bends);
    if (br_risen(c) < 1)
        rise(crowd, c, br_risen(c), root, bends);
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        if (br_length(br_sub(br_widen(c->members[i].target.position), br_widen(c->members[i].last_target.position))) >
            fastest * crowd->seconds)
            c->history = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        c->members[i].last_target = c->history ? c->members[i].last_target : c->members[i].target;
        if (c->calm < FADE_TO + FADE_FROM || c->status.is_simulated)
            find_motion(c, i, crowd->seconds);
    }
    c->history = c->status.is_simulated && c->history ? 2 : 1;
}

static void show_animation(br_character *c) {
    for (uint32_t i = 0; i < c->r->shown.figure->bone_count; i++)
        c->shown[i] = (brunt_pose){br_narrow(br_add(br_widen(c->animation[i].position), br_widen(c->status.drift))),
                                   c->animation[i].rotation};
    c->status.tracking_error = c->status.joint_gap = 0;
    c->has_riders = false;
}

static void mount_riders(br_character *c) {
    const br_ragdoll *r = c->r;
    for (uint32_t i = 0; i < r->shown.figure->bone_count; i++) {
        uint32_t owner = r->shown.owners[i];
        uint32_t mount = r->def.bodies[owner].bone == i && owner ? r->def.bodies[owner].parent : owner;
        if (c->members[owner].now.modifier.uses_animation || !c->has_riders)
            c->riding[i] = br_pose_mul(br_pose_inverse(c->animation[r->def.bodies[mount].bone]), c->animation[i]);
    }
    c->has_riders = true;
}

void br_show_pose(br_character *c) {
    const br_ragdoll *r = c->r;
    if (!c->status.is_simulated) {
        show_animation(c);
        return;
    }
    mount_riders(c);
    double presence = br_ease(FADE_TO, FADE_FROM, c->calm), squares = 0;
    brunt_quat turns[BRUNT_MAX_RAGDOLL_BODIES];
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        const brunt_ragdoll_body *b = &r->def.bodies[i];
        const br_doll_body *m = &c->members[i];
        double weight = presence * m->now.modifier.physics_weight;
        turns[i] = i ? br_quat_unit(br_quat_mul(turns[b->parent],
                                                br_quat_blend(m->bend,
                                                              bend_between(c->members[b->parent].state.pose.rotation,
                                                                           m->state.pose.rotation),
                                                              weight)))
                     : br_quat_blend(c->root.rotation, m->state.pose.rotation, weight);
        brunt_vec3 place =
            i ? br_narrow(br_transform(c->shown[r->def.bodies[b->parent].bone], br_widen(c->riding[b->bone].position)))
              : br_pose_mul(br_pose_blend(c->root, m->state.pose, weight), r->segments[i].unoffset).position;
        c->shown[b->bone] = (brunt_pose){place, br_quat_mul(turns[i], r->segments[i].unoffset.rotation)};
        br_vec off = br_turn_of(br_quat_mul(m->state.pose.rotation, br_quat_inverse(m->animated)));
        squares += br_dot(off, off);
    }
    for (uint32_t i = 0; i < r->shown.figure->bone_count; i++)
        if (r->def.bodies[r->shown.owners[i]].bone != i)
            c->shown[i] = br_pose_mul(c->shown[r->def.bodies[r->shown.owners[i]].bone], c->riding[i]);
    c->status.tracking_error = (float)sqrt(squares / r->def.body_count);
}
