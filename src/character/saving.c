// A crowd's characters in an archive.
#include "physics/saving.h"
#include "base/random.h"
#include "brunt/state.h"
#include "character/crowd.h"
#include "surface/wound.h"

void br_keep_crowd_def(br_archive *a, brunt_crowd_def *def) {
    BR_KEEP(a, def->layers, def->mask);
}

static uint64_t print_ragdoll(const void *asset) {
    const br_ragdoll *r = asset;
    uint64_t hash = br_print_figure(r->shown.figure);
    for (uint32_t i = 0; i < r->def.body_count; i++)
        hash = BR_MIX_FIELDS(hash, &r->def.bodies[i], role, parent);
    return hash;
}

static uint64_t print_tuning(const void *asset) {
    const br_ragdoll *r = asset;
    uint64_t hash = BR_MIX_FIELDS(0, &r->def, forward, friction);
    for (uint32_t i = 0; i < r->def.body_count; i++)
        hash = BR_MIX_FIELDS(hash, &r->def.bodies[i], from, upper);
    return hash;
}

static const br_ragdoll *kept_ragdoll(br_archive *a, const br_ragdoll *r) {
    return br_kept_asset(
        a, r, (br_asset_list){a->def->ragdolls, a->def->ragdoll_count, print_ragdoll, print_tuning, "ragdoll"});
}

static void keep_settings(br_archive *a, brunt_body_settings *settings) {
    brunt_modifier *m = &settings->modifier;
    br_keep_drive(a, &settings->drives[BRUNT_SPACE_WORLD]);
    br_keep_drive(a, &settings->drives[BRUNT_SPACE_PARENT]);
    BR_KEEP_BELOW(a, m->movement, BRUNT_MOVE_STATIC + 1);
    BR_KEEP(a, m->gravity, m->physics_weight, m->collides, m->uses_animation, m->follows_simulation, m->has_target);
    if (m->has_target)
        BR_KEEP(a, m->target);
    else if (a->is_loading)
        m->target = brunt_modifier_default().target;
    br_expect(a, m->physics_weight >= 0 && m->physics_weight <= 1, "modifier");
}

static void keep_member(br_archive *a, br_doll_body *m) {
    keep_settings(a, &m->now);
    BR_KEEP(a, m->state, m->target, m->last_target, m->animated, m->bend, m->fallen_bend);
    BR_KEEP(a, m->motion.linear, m->motion.spin, m->last_motion.linear, m->last_motion.spin);
    BR_KEEP(a, m->anchor, m->slip, m->impulse, m->twist, m->opened_for, m->arriving);
}

static void keep_simulated(br_archive *a, brunt_crowd *crowd, br_character *c, uint32_t index) {
    br_doll_body *m = &c->members[index];
    br_expect(a, br_keep_own_body(a, &c->bodies[index]), "character");
    while (crowd->owners.count <= c->bodies[index].index)
        BR_PUSH(&crowd->arena, crowd->owners, (br_crowd_slot){0});
    crowd->owners.at[c->bodies[index].index] = (br_crowd_slot){c, index};
    br_keep_body_def(a, &m->body);
    BR_KEEP(a, m->body.shape);
    BR_KEEP_BELOW(a, m->meets, 1u << index);
    if (!index)
        return;
    br_expect(a, br_keep_own_joint(a, &m->joint), "character");
    br_keep_joint_def(a, &m->joint_def);
    const br_joint_record *joint = &a->physics->joint_records.at[m->joint.index];
    const brunt_body_id ends[2] = {c->bodies[c->r->def.bodies[index].parent], c->bodies[index]};
    for (int i = 0; i < 2; i++) {
        br_expect(a, !joint->is_control && a->physics->joints.list.at[m->joint.index].joined[i] == ends[i].index,
                  "character");
        m->joint_def.bodies[i] = ends[i];
    }
}

static void keep_reaction(br_archive *a, br_character *c) {
    BR_KEEP_BELOW(a, c->reaction, BR_RISING + 1);
    BR_KEEP(a, c->age, c->struck, c->crouch, c->level, c->nudges, c->creeping);
    br_keep_endless_double(a, &c->floor);
    br_keep_endless_double(a, &c->calm);
    BR_KEEP_BELOW(a, c->hold.preset, BRUNT_PLAY_KNOCK_DOWN + 1);
    BR_KEEP(a, c->hold.impulse, c->hold.point, c->hold.body, c->holders, c->hold_age);
    for (int i = 0; i < BR_MOST_HOLDS; i++)
        BR_KEEP(a, c->holds[i].index, c->holds[i].generation);
    int hands = 0;
    for (uint32_t i = 0; i < c->r->def.body_count; i++)
        hands += (c->holders >> i & 1) != 0;
    br_expect(a, !(c->holders & ~c->r->all) && hands < BR_MOST_HOLDS, "hold");
    br_expect(a, c->hold.preset != BRUNT_PLAY_CARRY || BR_IS_ID(c->hold.body), "hold");
}

static br_character *make_character(br_archive *a, brunt_crowd *crowd, const br_ragdoll *r) {
    const brunt_figure *figure = r->shown.figure;
    br_arena *arena = br_arena_open(&crowd->arena);
    br_character *c = BR_ZEROED(arena, br_character, 1);
    brunt_error error;
    c->def.ragdoll = &r->shown;
    c->r = r;
    c->arena = arena;
    c->animation = BR_NEW(arena, brunt_pose, figure->bone_count);
    c->shown = BR_NEW(arena, brunt_pose, figure->bone_count);
    c->riding = BR_NEW(arena, brunt_pose, figure->bone_count);
    c->status = (brunt_character_status){c->shown, brunt_wounds_create(figure, &crowd->def.allocator, &error),
                                         .settings = c->settings, c->bodies};
    br_expect_success(a, c->status.wounds, &error);
    br_archive_own(a, &((br_wound_list *)c->status.wounds)->arena);
    return c;
}

static void keep_character(br_archive *a, brunt_crowd *crowd, br_character *c) {
    brunt_character_status *s = &c->status;
    BR_KEEP(a, c->def.material, c->def.reacts, c->def.bleeds, c->root, c->fallen_root, c->history);
    BR_KEEP(a, c->has_jumped, c->has_news, c->has_riders, s->is_simulated, s->is_down, s->asleep);
    BR_KEEP(a, s->time, s->pace, s->drift, s->tracking_error, s->joint_gap);
    for (uint32_t i = 0; i < c->r->shown.figure->bone_count; i++)
        BR_KEEP(a, c->animation[i], c->shown[i], c->riding[i]);
    for (uint32_t i = 0; i < c->r->def.body_count; i++) {
        keep_settings(a, &c->settings[i]);
        keep_member(a, &c->members[i]);
        if (s->is_simulated)
            keep_simulated(a, crowd, c, i);
    }
    keep_reaction(a, c);
    br_keep_wounds(a, (br_wound_list *)s->wounds);
}

void br_keep_crowd(br_archive *a, brunt_crowd *crowd) {
    BR_KEEP(a, crowd->time);
    BR_KEEP_COUNT(a, &crowd->arena, crowd->kits, 2);
    for (uint32_t k = 0; k < crowd->kits.count; k++) {
        br_crowd_kit *kit = &crowd->kits.at[k];
        kit->ragdoll = kept_ragdoll(a, kit->ragdoll);
        for (uint32_t i = 0; i < kit->ragdoll->def.body_count; i++)
            BR_KEEP(a, kit->shapes[i]);
    }
    BR_KEEP_COUNT(a, &crowd->arena, crowd->characters, 2);
    for (uint32_t i = 0; i < crowd->characters.count; i++) {
        br_crowd_slot *slot = &crowd->characters.at[i];
        BR_KEEP(a, slot->number);
        if (!br_kept_flag(a, slot->character))
            continue;
        const br_ragdoll *r = kept_ragdoll(a, slot->character ? slot->character->r : NULL);
        slot->character = slot->character ? slot->character : make_character(a, crowd, r);
        slot->character->id = (brunt_actor_id){i | BR_CHARACTER_ID, slot->number};
        keep_character(a, crowd, slot->character);
    }
    BR_KEEP_EACH(a, &crowd->arena, crowd->hits, br_keep_hit);
}
