// Hanging and carrying, as controls between a character's hands and something else.
#include "character/crowd.h"

#define GRIP 3.0f         // Hz
#define GRIP_STRENGTH 6.0 // Of its own weight, that all its hands can hold.
#define STANDARD_GRAVITY 9.81
#define HAND_SPACING 0.11 // Of its size, from the middle.
#define REACHING 0.6      // s, over which a grip tightens

static bool is_there(const brunt_crowd *crowd, brunt_body_id body) {
    return br_find_body(crowd->physics, body, NULL);
}

static void pass_through(brunt_crowd *crowd, const br_character *c, bool passes) {
    for (uint32_t i = 0; is_there(crowd, c->hold.body) && i < c->r->def.body_count; i++)
        if (c->hold.preset == BRUNT_PLAY_CARRY || c->holders >> i & 1)
            brunt_physics_ignore_pair(crowd->physics, c->bodies[i], c->hold.body, passes, NULL);
}

void br_let_go(brunt_crowd *crowd, br_character *c) {
    if (BR_IS_ID(c->holds[0]) || BR_IS_ID(c->holds[BR_MOST_HOLDS - 1]))
        pass_through(crowd, c, false);
    for (int i = 0; i < BR_MOST_HOLDS; i++) {
        if (BR_IS_ID(c->holds[i]))
            brunt_physics_remove_control(crowd->physics, c->holds[i], NULL);
        c->holds[i] = (brunt_control_id){0};
    }
}

static void keep_control(brunt_crowd *crowd, brunt_control_id *id, const brunt_control_def *def) {
    br_demand(crowd, BR_IS_ID(*id) ? brunt_physics_change_control(crowd->physics, *id, def, &crowd->error)
                                   : (*id = brunt_physics_add_control(crowd->physics, def, &crowd->error)).generation);
}

// 1 for a body on its left, -1 on its right, and 0 for one that holds alone.
static double side_of(const br_character *c, uint32_t body) {
    br_vec left = br_cross((br_vec){0, 1, 0}, br_widen(c->r->def.forward));
    double aside = br_dot(br_sub(br_widen(c->r->def.bodies[body].from),
                                 br_lerp(br_widen(c->r->def.bodies->from), br_widen(c->r->def.bodies->to), 0.5)),
                          left);
    return c->holders == 1u << body ? 0 : aside > 0 ? 1 : -1;
}

// The load goes in front of the chest, or at the mouth, and is moved by the world so that it cannot topple its bearer.
static void carry_load(brunt_crowd *crowd, br_character *c, double radius, double firmness) {
    uint32_t bearer = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        bearer = c->r->def.bodies[i].role == BRUNT_ROLE_CHEST ||
                         (c->holders >> i & 1 && c->r->def.bodies[i].role == BRUNT_ROLE_HEAD)
                     ? i
                     : bearer;
    const br_doll_body *m = &c->members[bearer];
    br_vec ahead = br_facing_of(crowd, c);
    double reach = c->r->def.bodies[bearer].radius + radius +
                   (c->holders >> bearer & 1 ? c->r->segments[bearer].half_length : 0.04 * c->r->size);
    brunt_control_def def = brunt_control_def_default();
    def.body = c->hold.body;
    def.point.position = crowd->physics->bodies.list.at[def.body.index].body.center;
    def.target = (brunt_pose){br_narrow(br_add_scaled(br_add_scaled(br_widen(m->state.pose.position), ahead, reach),
                                                      crowd->up, -0.08 * c->r->size)),
                              br_quat_of_axes(br_cross(crowd->up, ahead), crowd->up, ahead)};
    def.velocity = br_narrow(m->motion.linear);
    def.drive = brunt_drive_make((float)(GRIP * firmness), (float)(GRIP * firmness));
    def.drive.support = (float)firmness;
    def.drive.linear.limit = (float)(c->r->shown.mass * STANDARD_GRAVITY);
    keep_control(crowd, &c->holds[BR_MOST_HOLDS - 1], &def);
}

static brunt_control_def grip_of(const br_character *c, uint32_t body, br_vec left, double spacing, double firmness) {
    bool hangs = c->hold.preset == BRUNT_PLAY_HANG;
    brunt_control_def def = brunt_control_def_default();
    def.body = c->bodies[body];
    def.parent = c->hold.body;
    def.target.position = br_narrow(br_add_scaled(br_widen(c->hold.point), left, side_of(c, body) * spacing));
    def.drive = brunt_drive_make((float)(GRIP * (hangs ? 0.3 + 0.7 * firmness : 2 * firmness)), 0);
    def.drive.kind = hangs ? BRUNT_DRIVE_VELOCITY : BRUNT_DRIVE_SPRING;
    def.drive.linear.limit = (float)((hangs ? GRIP_STRENGTH : 0.2) * c->r->shown.mass * STANDARD_GRAVITY);
    def.mass = hangs ? 0 : c->r->shown.mass / 20;
    return def;
}

void br_run_holds(brunt_crowd *crowd, br_character *c) {
    bool carries = c->hold.preset == BRUNT_PLAY_CARRY;
    if (!c->holders)
        return;
    // What it held has gone, or it has been knocked down.
    if ((BR_IS_ID(c->hold.body) && !is_there(crowd, c->hold.body)) || (carries && c->status.is_down)) {
        br_apply_preset(crowd, c, &(brunt_play_def){.preset = BRUNT_PLAY_ANIMATE}, c->r->all);
        return;
    }
    brunt_body_state held = {.pose.rotation.w = 1};
    br_demand(crowd,
              !BR_IS_ID(c->hold.body) || brunt_physics_get_state(crowd->physics, c->hold.body, &held, &crowd->error));
    if (!BR_IS_ID(c->holds[0]) && !BR_IS_ID(c->holds[BR_MOST_HOLDS - 1]))
        pass_through(crowd, c, true);
    c->hold_age += crowd->seconds;
    br_vec left = br_unrotate(held.pose.rotation, br_cross(crowd->up, br_facing_of(crowd, c)));
    br_vec size =
        carries ? br_bounds_size(br_bounds_of(crowd->physics->bodies.list.at[c->hold.body.index].bounds)) : br_splat(0);
    double firmness = br_ease(0, REACHING, c->hold_age);
    for (uint32_t i = 0, count = 0; i < c->r->def.body_count; i++) {
        if (!(c->holders >> i & 1) || (carries && c->r->def.bodies[i].role == BRUNT_ROLE_HEAD))
            continue;
        brunt_control_def def = grip_of(
            c, i, left, carries ? size.x / 2 + c->r->def.bodies[i].radius : HAND_SPACING * c->r->size, firmness);
        keep_control(crowd, &c->holds[count++], &def);
    }
    if (carries)
        carry_load(crowd, c, size.z / 2, br_ease(REACHING / 3, 2 * REACHING, c->hold_age));
}
