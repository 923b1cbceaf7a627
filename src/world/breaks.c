// From broken bonds to things that fall.
#include "world/world.h"

static br_place first_piece_of(const brunt_world *world, const br_mover *mover) {
    return (br_place){mover->actor, br_section_of(world, mover)->first_piece};
}

void br_let_fall(brunt_world *world, br_place section) {
    const br_actor *actor = &world->actors.at[section.actor];
    if (actor->sections.at[section.index].mover != BRUNT_NONE ||
        actor->structure->sections.at[section.index].shown.anchor_count)
        return;
    uint32_t index = br_add_mover(world, section, &(br_mover){.pose = actor->def.pose});
    BR_EACH_PIECE (piece, actor->structure, section.index) {
        br_dirty_tile(world, section.actor, piece);
        br_disturb(world, br_bounds_posed(actor->def.pose, br_bounds_of(actor->def.blueprint->pieces[piece].bounds)),
                   true);
    }
    const br_mover *mover = &world->movers.at[index];
    br_emit(world, BRUNT_EVENT_BREAK, first_piece_of(world, mover), br_widen(mover->pose.position), 0, mover->mass);
}

static void split_mover(brunt_world *world, br_place section, uint32_t parent) {
    br_mover *whole = &world->movers.at[parent];
    br_vacate(world, whole);
    whole->is_held = false;
    br_enqueue(world, whole);
    br_mover from = *whole;
    uint32_t index = br_add_mover(world, section, &from);
    const br_mover *mover = &world->movers.at[index];
    br_emit(world, BRUNT_EVENT_BREAK, first_piece_of(world, mover), br_widen(mover->pose.position), 0, mover->mass);
}

static void follow_splits(brunt_world *world, uint32_t index, const brunt_damage *damage) {
    br_actor *actor = &world->actors.at[index];
    const br_section *sections = actor->structure->sections.at;
    while (actor->sections.count < actor->structure->sections.count)
        BR_PUSH(actor->arena, actor->sections, (br_section_record){BRUNT_NONE});
    world->found.count = 0;
    for (uint32_t i = damage->first_section; i < actor->sections.count; i++) {
        uint32_t parent = sections[i].shown.parent, mover = actor->sections.at[parent].mover;
        if (mover == BRUNT_NONE)
            br_let_fall(world, (br_place){index, i});
        else
            split_mover(world, (br_place){index, i}, mover);
        uint32_t known = 0;
        while (known < world->found.count && world->found.at[known] != parent)
            known++;
        if (known == world->found.count)
            BR_PUSH(&world->arena, world->found, parent);
    }
    for (uint32_t i = 0; i < world->found.count; i++) {
        uint32_t mover = actor->sections.at[world->found.at[i]].mover;
        if (mover == BRUNT_NONE)
            br_let_fall(world, (br_place){index, world->found.at[i]});
        else
            br_measure_mover(world, &world->movers.at[mover]);
    }
}

// The cracks' energy is shared between what came away. If nothing did, one event tells of the crack.
static void tell_energy(brunt_world *world, uint32_t index, const brunt_damage *damage, uint32_t first_event) {
    const br_actor *actor = &world->actors.at[index];
    if (first_event == world->events.count && damage->bond_count) {
        const br_spot *spot = br_spot_of(actor->def.blueprint, damage->bonds[damage->bond_count / 2]);
        const br_mover *mover = br_mover_of(world, index, spot->pieces[0]);
        br_vec at = mover ? br_carry(mover, spot->center) : br_transform(actor->def.pose, br_widen(spot->center));
        br_emit(world, BRUNT_EVENT_BREAK, (br_place){index, spot->pieces[0]}, at, 0, 0);
    }
    for (uint32_t i = first_event; i < world->events.count; i++)
        world->events.at[i].energy = damage->energy / (float)(world->events.count - first_event);
}

void br_follow_damage(brunt_world *world, uint32_t index, const brunt_damage *damage) {
    br_require(world, damage);
    uint32_t first_event = world->events.count;
    follow_splits(world, index, damage);
    tell_energy(world, index, damage, first_event);
    const brunt_structure *s = world->actors.at[index].structure;
    for (uint32_t i = 0; i < 2 * s->wounds.count; i++)
        br_make_due(world,
                    (br_place){index, s->members[s->blueprint->spots[s->wounds.at[i / 2].spot].pieces[i % 2]].section});
}

static void strike_in(brunt_world *world, uint32_t actor, br_strike strike, brunt_pose frame, uint32_t section) {
    strike.region = br_region_within(strike.region, frame);
    strike.section = section;
    br_follow_damage(world, actor, br_structure_strike(world->actors.at[actor].structure, &strike, &world->error));
}

// The loose go first, and only those that were loose before, so that no bond is struck twice.
void br_strike_all(brunt_world *world, br_strike strike, brunt_actor_id target) {
    BR_ARRAY(uint32_t) struck = {0};
    for (uint32_t i = 0; i < world->movers.count; i++) {
        const br_mover *mover = &world->movers.at[i];
        if (br_is_live(mover) && br_is_target(target, mover->actor) &&
            br_region_weight(&strike.region, br_widen(mover->pose.position), 2 * mover->radius) > 0 &&
            br_section_of(world, mover)->piece_count > 1)
            BR_PUSH(&world->arena, struck, i);
    }
    for (uint32_t i = 0; i < struck.count; i++) {
        const br_mover *mover = &world->movers.at[struck.at[i]];
        strike_in(world, mover->actor, strike, br_model_pose(mover), mover->section);
    }
    br_free(&world->arena, struck.at);
    br_bounds reach = br_region_bounds(&strike.region);
    for (uint32_t i = 0; i < world->actors.count; i++) {
        const br_actor *actor = &world->actors.at[i];
        if (actor->structure && br_is_target(target, i) && br_bounds_gap(reach, br_bounds_of(actor->bounds)) == 0)
            strike_in(world, i, strike, actor->def.pose, BR_ANCHORED_SECTIONS);
    }
}
