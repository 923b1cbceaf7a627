// The public calls on one character.
#include "character/crowd.h"

#include <string.h>

typedef struct adding {
    brunt_crowd *crowd;
    brunt_character_def def;
    br_arena *arena;
    br_character *made;
} adding;

static void add_now(void *context) {
    adding *a = context;
    brunt_crowd *crowd = a->crowd;
    const brunt_figure *figure = a->def.ragdoll->figure;
    uint32_t index = 0;
    while (index < crowd->characters.count && crowd->characters.at[index].character)
        index++;
    if (index == crowd->characters.count)
        BR_PUSH(&crowd->arena, crowd->characters, (br_crowd_slot){0});
    a->arena = br_arena_open(&crowd->arena);
    br_character *c = a->made = BR_ZEROED(a->arena, br_character, 1);
    c->def = a->def;
    c->r = br_ragdoll_of(a->def.ragdoll);
    c->arena = a->arena;
    c->animation = br_clone(a->arena, a->def.pose, figure->bone_count, sizeof(brunt_pose));
    c->shown = br_clone(a->arena, a->def.pose, figure->bone_count, sizeof(brunt_pose));
    c->riding = BR_ZEROED(a->arena, brunt_pose, figure->bone_count);
    c->status = (brunt_character_status){c->shown,    brunt_wounds_create(figure, &crowd->def.allocator, &crowd->error),
                                         crowd->time, c->settings,
                                         c->bodies,   1};
    br_demand(crowd, c->status.wounds);
    c->calm = INFINITY;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        c->members[i].now = c->settings[i] = br_first_settings(c->r, i);
    br_follow_animation(c);
    br_aim_targets(crowd, c);
    c->id = (brunt_actor_id){index | BR_CHARACTER_ID, ++crowd->characters.at[index].number};
    crowd->characters.at[index].character = c;
}

brunt_actor_id brunt_crowd_add_character(brunt_crowd *crowd, const brunt_character_def *def, brunt_error *error) {
    adding a = {crowd, brunt_character_def_default()};
    if (!br_crowd_enter(crowd, error) || !br_read_def(&a.def, def, "brunt_character_def", error) ||
        !br_check_given(a.def.ragdoll, "character's ragdoll", error) ||
        !br_check_world_pose(br_figure_of(a.def.ragdoll->figure), a.def.pose, error))
        return (brunt_actor_id){0};
    if (br_try(&crowd->arena, add_now, &a, error))
        return a.made->id;
    if (a.arena)
        br_arena_close(a.arena);
    return (brunt_actor_id){0};
}

static br_character *enter_character(brunt_crowd *crowd, brunt_actor_id id, brunt_error *error) {
    return br_crowd_enter(crowd, error) ? br_find_character(crowd, id, error) : NULL;
}

bool brunt_crowd_remove_character(brunt_crowd *crowd, brunt_actor_id character, brunt_error *error) {
    br_character *c = enter_character(crowd, character, error);
    if (!c)
        return false;
    br_remove_members(crowd, c);
    brunt_wounds_destroy(c->status.wounds);
    crowd->characters.at[character.index ^ BR_CHARACTER_ID].character = NULL;
    br_arena_close(c->arena);
    return true;
}

bool brunt_character_animate(brunt_crowd *crowd, brunt_actor_id character, const brunt_pose *pose, bool jump,
                             brunt_error *error) {
    br_character *c = enter_character(crowd, character, error);
    if (!c || !br_check_world_pose(br_figure_of(c->r->shown.figure), pose, error))
        return false;
    memcpy(c->animation, pose, c->r->shown.figure->bone_count * sizeof *pose);
    c->has_jumped |= jump;
    c->status.drift = jump ? (brunt_vec3){0} : c->status.drift;
    return true;
}

bool brunt_character_set_drive(brunt_crowd *crowd, brunt_actor_id character, const char *set, brunt_space space,
                               const brunt_drive *drive, brunt_error *error) {
    br_character *c = enter_character(crowd, character, error);
    uint32_t bodies = c ? brunt_ragdoll_find(&c->r->shown, set, error) : 0;
    if (!bodies || !br_check_range(space, BRUNT_SPACE_WORLD, BRUNT_SPACE_PARENT, "space", error) ||
        !br_check_drive(drive, error))
        return false;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        if (bodies >> i & 1)
            c->settings[i].drives[space] = *drive;
    return c->has_news = true;
}

bool brunt_character_set_modifier(brunt_crowd *crowd, brunt_actor_id character, const char *set,
                                  const brunt_modifier *modifier, brunt_error *error) {
    const double most_gravity = 100;
    br_character *c = enter_character(crowd, character, error);
    uint32_t bodies = c ? brunt_ragdoll_find(&c->r->shown, set, error) : 0;
    if (!bodies || !br_check_given(modifier, "modifier", error))
        return false;
    brunt_modifier own = *modifier;
    if (!br_check_range(own.movement, BRUNT_MOVE_ON_DEMAND, BRUNT_MOVE_STATIC, "modifier's movement", error) ||
        !br_check_range(own.gravity, -most_gravity, most_gravity, "modifier's gravity", error) ||
        !br_check_range(own.physics_weight, 0, 1, "modifier's physics_weight", error) ||
        (own.has_target && !br_check_pose(&own.target, "modifier's target", error)))
        return false;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        if (bodies >> i & 1)
            c->settings[i].modifier = own;
    return c->has_news = true;
}

bool brunt_character_play(brunt_crowd *crowd, brunt_actor_id character, const brunt_play_def *def, brunt_error *error) {
    br_character *c = enter_character(crowd, character, error);
    brunt_play_def full = brunt_play_def_make(BRUNT_PLAY_ANIMATE);
    uint32_t bodies =
        c && br_read_def(&full, def, "brunt_play_def", error) ? brunt_ragdoll_find(&c->r->shown, full.set, error) : 0;
    if (!bodies || !br_check_range(full.preset, BRUNT_PLAY_ANIMATE, BRUNT_PLAY_KNOCK_DOWN, "preset", error) ||
        !br_check_vector(full.impulse, "preset's impulse", error) ||
        !br_check_vector(full.point, "preset's point", error) ||
        ((BR_IS_ID(full.body) || full.preset == BRUNT_PLAY_CARRY) && !br_find_body(crowd->physics, full.body, error)))
        return false;
    if (BR_IS_ID(full.body) && br_is_in_crowd(crowd, full.body.index) &&
        crowd->owners.at[full.body.index].character == c)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A character cannot hold its own body. Name another.");
    br_apply_preset(crowd, c, &full, bodies);
    return true;
}

const brunt_character_status *brunt_character_get_status(const brunt_crowd *crowd, brunt_actor_id character) {
    const br_character *c = br_find_character(crowd, character, NULL);
    return c ? &c->status : NULL;
}
