// A character's bodies and joints, which exist only while it needs them.
#include "character/crowd.h"

#define SLACK_DRAG 0.1f // 1/s
#define SLACK_SPIN_DRAG 1.2f
#define ARRIVING 0.25    // s, that a body takes to reach its target once it is kinematic
#define SWEPT_SPEED 10.0 // m/s

// Of its size. A joint that the engine leaves wider is closed to this.
#define WIDEST_GAP 0.008

#define MOST_NUDGES 2
#define CREEP 0.12        // Of its size, each second.
#define LONGEST_CREEP 0.8 // s

static const brunt_shape_id *shapes_for(brunt_crowd *crowd, const br_ragdoll *r) {
    uint32_t index = 0;
    while (index < crowd->kits.count && crowd->kits.at[index].ragdoll != r)
        index++;
    if (index == crowd->kits.count)
        BR_PUSH(&crowd->arena, crowd->kits, (br_crowd_kit){r});
    brunt_shape_id *shapes = crowd->kits.at[index].shapes;
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        brunt_shape_def def = brunt_shape_def_default();
        def.radius = r->def.bodies[i].radius;
        def.kind = r->segments[i].half_length > def.radius / 100 ? BRUNT_SHAPE_CAPSULE : BRUNT_SHAPE_SPHERE;
        def.half_size.y = (float)br_max(r->segments[i].half_length, def.radius / 100);
        shapes[i] = BR_IS_ID(shapes[i]) ? shapes[i] : brunt_physics_add_shape(crowd->physics, &def, &crowd->error);
        br_demand(crowd, BR_IS_ID(shapes[i]));
    }
    return shapes;
}

void br_release_crowd_kits(brunt_crowd *crowd) {
    for (uint32_t k = 0; k < crowd->kits.count; k++)
        for (uint32_t i = 0; i < BRUNT_MAX_RAGDOLL_BODIES && BR_IS_ID(crowd->kits.at[k].shapes[i]); i++)
            brunt_physics_remove_shape(crowd->physics, crowd->kits.at[k].shapes[i], NULL);
}

// It starts where it showed, moving as it did, so that nothing twitches.
static void add_member(brunt_crowd *crowd, br_character *c, uint32_t index, brunt_shape_id shape) {
    const br_segment *s = &c->r->segments[index];
    br_doll_body *m = &c->members[index];
    while (crowd->owners.count <= crowd->physics->bodies.list.count)
        BR_PUSH(&crowd->arena, crowd->owners, (br_crowd_slot){0});
    m->body = brunt_body_def_default();
    m->body.shape = shape;
    m->body.mass = c->r->def.bodies[index].mass;
    for (int k = 0; k < 3; k++)
        m->body.inertia[4 * k] = (float)br_component(s->inertia, k);
    m->body.layers = crowd->def.layers;
    m->body.mask = crowd->def.mask;
    m->body.friction = c->r->def.friction;
    m->state = (brunt_body_state){m->now.modifier.has_target ? br_member_pose(c, index) : m->last_target,
                                  br_narrow(m->motion.linear), br_narrow(m->motion.spin), true};
    m->meets = 0;
    m->slip = br_splat(0);
    m->arriving = 0;
    c->bodies[index] = brunt_physics_add_body(crowd->physics, &m->body, &m->state, &crowd->error);
    br_demand(crowd, BR_IS_ID(c->bodies[index]));
    crowd->owners.at[c->bodies[index].index] = (br_crowd_slot){c, index};
    for (uint32_t k = 0; k < index; k++)
        br_demand(crowd,
                  brunt_physics_ignore_pair(crowd->physics, c->bodies[k], c->bodies[index], true, &crowd->error));
    if (!index)
        return;
    m->joint_def = brunt_joint_def_default();
    m->joint_def.bodies[0] = c->bodies[c->r->def.bodies[index].parent];
    m->joint_def.bodies[1] = c->bodies[index];
    m->joint_def.frames[0] = (brunt_pose){br_narrow(m->anchor), s->frames[0]};
    m->joint_def.frames[1] = (brunt_pose){br_narrow(s->anchor), s->frames[1]};
    m->joint = brunt_physics_add_joint(crowd->physics, &m->joint_def, &crowd->error);
    br_demand(crowd, BR_IS_ID(m->joint));
}

void br_add_members(brunt_crowd *crowd, br_character *c) {
    const brunt_shape_id *shapes = shapes_for(crowd, c->r);
    c->status.is_simulated = c->has_news = true;
    c->status.asleep = false;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        add_member(crowd, c, i, shapes[i]);
}

void br_remove_members(brunt_crowd *crowd, br_character *c) {
    if (!c->status.is_simulated)
        return;
    br_let_go(crowd, c);
    for (uint32_t i = 0; i < c->r->def.body_count && BR_IS_ID(c->bodies[i]); i++) {
        crowd->owners.at[c->bodies[i].index].character = NULL;
        brunt_physics_remove_body(crowd->physics, c->bodies[i], NULL);
        c->bodies[i] = (brunt_body_id){0};
    }
    c->status.is_simulated = c->status.asleep = false;
}

static bool are_apart(const br_character *c, uint32_t a, uint32_t b) {
    br_vec on_a = br_widen(c->members[a].state.pose.position), on_b = on_a;
    for (int i = 0; i < 3; i++)
        on_a = br_nearest_in(c->r, a, c->members[a].state.pose,
                             on_b = br_nearest_in(c->r, b, c->members[b].state.pose, on_a));
    return br_length(br_sub(on_a, on_b)) > c->r->def.bodies[a].radius + c->r->def.bodies[b].radius;
}

// An animation may put a hand through a hip, and neighbours overlap anyway. So two bodies collide only while one is
// slack, and only once they have been seen apart.
static void choose_pairs(brunt_crowd *crowd, br_character *c, uint32_t slack) {
    for (uint32_t i = 1; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        uint32_t parent = c->r->def.bodies[i].parent,
                 wanted = (slack >> i & 1 ? (1u << i) - 1 : slack & ((1u << i) - 1)) & ~(1u << parent);
        wanted &= parent ? ~(1u << c->r->def.bodies[parent].parent) : UINT32_MAX;
        for (uint32_t k = 0; (wanted ^ m->meets) >> k; k++) {
            if (!((wanted ^ m->meets) >> k & 1) || (wanted >> k & 1 && !are_apart(c, i, k)))
                continue;
            m->meets ^= 1u << k;
            br_demand(crowd, brunt_physics_ignore_pair(crowd->physics, c->bodies[k], c->bodies[i], !(wanted >> k & 1),
                                                       &crowd->error));
        }
    }
}

// The hands and tails that the clip itself takes as low as the feet, which must not catch on the ground either.
static uint32_t trailing_ends(const brunt_crowd *crowd, const br_character *c) {
    const double clearance = 0.04; // Of its size.
    double lows[BRUNT_MAX_RAGDOLL_BODIES], floor = INFINITY;
    uint32_t trailing = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        lows[i] = c->r->ends >> i & 1 ? br_lowest_of(c->r, i, c->members[i].target, crowd->up) : INFINITY;
        floor = c->r->standing >> i & 1 ? br_min(floor, lows[i]) : floor;
    }
    for (uint32_t i = 0; floor < INFINITY && i < c->r->def.body_count; i++)
        trailing |= (uint32_t)(lows[i] < floor + clearance * c->r->size) << i;
    return trailing & ~c->r->standing;
}

void br_modify_members(brunt_crowd *crowd, br_character *c) {
    uint32_t slack = 0, trailing = trailing_ends(crowd, c);
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        const brunt_modifier *mod = &m->now.modifier;
        bool is_limp = br_is_slack(m) && m->now.drives[BRUNT_SPACE_PARENT].angular.strength < 2;
        brunt_body_def def = m->body;
        def.kind = mod->movement >= BRUNT_MOVE_KINEMATIC ? BRUNT_BODY_KINEMATIC : BRUNT_BODY_DYNAMIC;
        def.mask = mod->collides && (is_limp || !(trailing >> i & 1)) ? crowd->def.mask : 0;
        def.gravity_scale = mod->gravity;
        def.linear_damping = is_limp ? SLACK_DRAG : 0;
        def.angular_damping = is_limp ? SLACK_SPIN_DRAG : 0;
        def.continuous = is_limp && br_length(br_widen(m->state.velocity)) > SWEPT_SPEED;
        def.can_sleep = c->status.is_down;
        slack |= (uint32_t)is_limp << i;
        if (def.kind == m->body.kind && def.mask == m->body.mask && def.gravity_scale == m->body.gravity_scale &&
            def.angular_damping == m->body.angular_damping && def.continuous == m->body.continuous &&
            def.can_sleep == m->body.can_sleep)
            continue;
        m->arriving = def.kind != m->body.kind ? ARRIVING : m->arriving;
        m->body = def;
        br_demand(crowd, brunt_physics_change_body(crowd->physics, c->bodies[i], &def, &crowd->error));
    }
    if (!c->status.asleep)
        choose_pairs(crowd, c, slack);
}

// The engine's few passes cannot hold a chain together when one end is stopped at speed.
static double close_joint(brunt_crowd *crowd, br_character *c, uint32_t body) {
    br_doll_body *m = &c->members[body];
    br_vec gap = br_sub(br_transform(c->members[c->r->def.bodies[body].parent].state.pose, m->anchor),
                        br_transform(m->state.pose, c->r->segments[body].anchor));
    double width = br_length(gap), most = WIDEST_GAP * c->r->size;
    bool is_closed = width > most && m->body.kind == BRUNT_BODY_DYNAMIC;
    bool is_chained = m->body.kind == BRUNT_BODY_DYNAMIC && !m->now.modifier.has_target;
    m->slip = br_scale(br_add_scaled(c->members[c->r->def.bodies[body].parent].slip, gap, is_closed ? most / width : 1),
                       is_chained);
    if (!is_closed)
        return width;
    m->state.pose.position = br_narrow(br_add_scaled(br_widen(m->state.pose.position), gap, 1 - most / width));
    br_demand(crowd, brunt_physics_set_state(crowd->physics, c->bodies[body], &m->state, &crowd->error));
    return most;
}

// It may come to rest sitting or kneeling, propped on its own joint limits.
static bool topples(const brunt_crowd *crowd, br_character *c) {
    const double upright = 0.55; // A cosine.
    br_vec hips = br_widen(c->members->state.pose.position);
    br_vec trunk = br_unit(br_sub(br_widen(c->members[br_top_of_trunk(c->r)].state.pose.position), hips)), legs = {0};
    if (br_dot(trunk, crowd->up) < upright || c->nudges == MOST_NUDGES || !c->r->standing)
        return false;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        legs = br_add_scaled(legs, br_sub(br_widen(c->members[i].state.pose.position), hips), c->r->standing >> i & 1);
    br_keel_over(crowd, c, br_across(br_scale(legs, -1), crowd->up));
    c->nudges++;
    return true;
}

// A heap of capsules and joints can tremble for ever.
static void settle(brunt_crowd *crowd, br_character *c, double fastest) {
    bool creeps = c->status.is_down && c->reaction == BR_CALM && !c->holders && fastest < CREEP * c->r->size;
    c->creeping = creeps && !c->status.asleep ? c->creeping + crowd->seconds : 0;
    if (c->creeping > LONGEST_CREEP / 4 && topples(crowd, c))
        c->creeping = 0;
    bool stops = c->creeping > LONGEST_CREEP || br_is_lost(c->members->state.pose.position);
    for (uint32_t i = 0; stops && i < c->r->def.body_count; i++) {
        c->members[i].state = (brunt_body_state){c->members[i].state.pose};
        br_demand(crowd, brunt_physics_set_state(crowd->physics, c->bodies[i], &c->members[i].state, &crowd->error));
        c->status.asleep = true;
    }
}

void br_read_members(brunt_crowd *crowd, br_character *c) {
    bool was_asleep = c->status.asleep;
    double gap = 0, fastest = 0;
    c->status.asleep = true;
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        br_doll_body *m = &c->members[i];
        br_demand(crowd,
                  crowd->physics->backend.get_state(crowd->physics->world, c->bodies[i], &m->state, &crowd->error));
        gap = i ? br_max(gap, close_joint(crowd, c, i)) : 0;
        fastest = br_max(fastest, br_dot(br_widen(m->state.velocity), br_widen(m->state.velocity)));
        c->status.asleep &= !m->state.awake;
    }
    c->status.joint_gap = (float)gap;
    settle(crowd, c, sqrt(fastest));
    if (c->status.asleep && !was_asleep)
        br_report(crowd, c, BRUNT_EVENT_REST, 0, br_widen(c->members->state.pose.position), 0);
}
