// A crowd's life, and the order of its step.
#include "character/crowd.h"

#include "base/random.h"

brunt_crowd *brunt_crowd_create(brunt_physics *physics, const brunt_crowd_def *def, brunt_error *error) {
    brunt_crowd_def full = brunt_crowd_def_default();
    if (!br_check_given(physics, "physics world", error) || !br_read_def(&full, def, "brunt_crowd_def", error))
        return NULL;
    brunt_crowd *crowd = BR_NEW_OWNER(brunt_crowd, &full.allocator, error);
    if (!crowd)
        return NULL;
    *crowd = (brunt_crowd){crowd->arena, full, physics, br_widen(physics->def.gravity), br_up_of(physics)};
    crowd->arena.reserve = &physics->reserve;
    return crowd;
}

void brunt_crowd_destroy(brunt_crowd *crowd) {
    if (!crowd)
        return;
    BR_EACH_CHARACTER (c, crowd) {
        br_remove_members(crowd, c);
        brunt_wounds_destroy(c->status.wounds);
    }
    br_release_crowd_kits(crowd);
    br_close_owner(&crowd->arena);
}

bool br_crowd_enter(const brunt_crowd *crowd, brunt_error *error) {
    if (!crowd)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no crowd. Pass what brunt_crowd_create returned.");
    if (crowd->failure.code)
        return br_error(error, crowd->failure.code, "The crowd failed earlier, and must be destroyed. %.400s",
                        crowd->failure.message);
    if (crowd->seconds > 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The crowd is in a step. End that first.");
    return br_succeed(error);
}

br_character *br_find_character(const brunt_crowd *crowd, brunt_actor_id id, brunt_error *error) {
    uint32_t index = id.index ^ BR_CHARACTER_ID;
    if (crowd && index < crowd->characters.count && crowd->characters.at[index].character &&
        crowd->characters.at[index].number == id.generation)
        return crowd->characters.at[index].character;
    br_error(error, BRUNT_ERROR_ARGUMENT,
             "The character's id is stale, or was never given out. Use one from this crowd.");
    return NULL;
}

void br_demand(brunt_crowd *crowd, bool succeeded) {
    if (!succeeded)
        br_fail(&crowd->arena, crowd->error.code, "%s", crowd->error.message);
}

// Lists are short, so each event is put in its place as it comes.
void br_report(brunt_crowd *crowd, const br_character *c, brunt_event_kind kind, uint32_t piece, br_vec position,
               double energy) {
    br_report_event(crowd, c,
                    (brunt_event){kind, .piece = piece, .position = br_narrow(position), .energy = (float)energy});
}

void br_report_event(brunt_crowd *crowd, const br_character *c, brunt_event event) {
    event.actor = c->id;
    event.material = c->def.material;
    event.mass = c->r->shown.mass;
    BR_PUSH(&crowd->arena, crowd->events, event);
    brunt_event *e = crowd->events.at;
    for (uint32_t k = crowd->events.count - 1;
         k > 0 && (e[k].kind != e[k - 1].kind ? e[k].kind < e[k - 1].kind : e[k].actor.index < e[k - 1].actor.index);
         k--)
        BR_SWAP(brunt_event, e[k], e[k - 1]);
}

bool br_is_in_crowd(const brunt_crowd *crowd, uint32_t body) {
    return crowd && body < crowd->owners.count && crowd->owners.at[body].character;
}

static void begin_character(brunt_crowd *crowd, br_character *c) {
    if (c->has_jumped) {
        br_remove_members(crowd, c);
        c->history = 0;
    }
    bool needs_bodies =
        br_run_reaction(crowd, c) && (c->status.is_simulated || br_has_room_for(crowd->physics, c->r->def.body_count));
    if (!needs_bodies)
        br_remove_members(crowd, c);
    br_follow_animation(c);
    br_aim_targets(crowd, c);
    if (needs_bodies && !c->status.is_simulated)
        br_add_members(crowd, c);
    if (needs_bodies) {
        br_modify_members(crowd, c);
        br_run_holds(crowd, c);
        br_drive_members(crowd, c);
    }
    c->has_jumped = c->has_news = false;
}

static void begin_step(void *context) {
    brunt_crowd *crowd = context;
    crowd->events.count = 0;
    br_land_character_hits(crowd);
    br_watch_passers(crowd);
    BR_EACH_CHARACTER (c, crowd) {
        begin_character(crowd, c);
    }
}

static void end_step(void *context) {
    brunt_crowd *crowd = context;
    crowd->time += crowd->seconds;
    BR_EACH_CHARACTER (c, crowd) {
        if (c->status.is_simulated)
            br_read_members(crowd, c);
        br_show_pose(c);
        brunt_wounds_update(c->status.wounds, c->status.time = crowd->time);
    }
    br_feel_blows(crowd);
}

static bool try_step(brunt_crowd *crowd, void (*work)(void *context), brunt_error *error) {
    return br_try_to_finish(&crowd->arena, work, crowd, &crowd->failure, error);
}

bool brunt_crowd_begin_step(brunt_crowd *crowd, float seconds, brunt_error *error) {
    if (!br_crowd_enter(crowd, error) || !br_check_range(seconds, BR_MIN_STEP, 1, "step's length", error))
        return false;
    crowd->seconds = seconds;
    return try_step(crowd, begin_step, error);
}

bool brunt_crowd_end_step(brunt_crowd *crowd, brunt_error *error) {
    if (!crowd || crowd->failure.code)
        return br_crowd_enter(crowd, error);
    if (crowd->seconds == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "No step has begun. Call brunt_crowd_begin_step first.");
    bool ended = try_step(crowd, end_step, error);
    crowd->seconds = 0;
    return ended;
}

bool brunt_crowd_step(brunt_crowd *crowd, float seconds, brunt_error *error) {
    if (!brunt_crowd_begin_step(crowd, seconds, error))
        return false;
    bool stepped = brunt_physics_step(crowd->physics, seconds, error);
    return brunt_crowd_end_step(crowd, stepped ? error : NULL) && stepped;
}

uint32_t brunt_crowd_event_count(const brunt_crowd *crowd) {
    return crowd ? crowd->events.count : 0;
}

const brunt_event *brunt_crowd_event(const brunt_crowd *crowd, uint32_t index) {
    return index < brunt_crowd_event_count(crowd) ? &crowd->events.at[index] : NULL;
}

uint64_t brunt_crowd_hash(const brunt_crowd *crowd) {
    uint64_t hash = 0;
    if (!crowd)
        return hash;
    BR_EACH_CHARACTER (c, crowd) {
        hash = br_mix_words(hash, c->shown, c->r->shown.figure->bone_count * sizeof *c->shown);
    }
    return hash;
}
