// Finds the bonds that a strike reaches, and weakens them.
#include "physics/checks.h"
#include "structure/structure.h"

// A section of up to this many pieces is searched by its own bonds, rather than by all that are near it.
enum { FEW_PIECES = 64 };

// Runs lie all over memory, and so are fetched ahead, a cache line at a time.
enum { RUNS_AHEAD = 4, SPOTS_IN_LINE = 2 };

typedef struct striking {
    brunt_structure *structure;
    const br_strike *strike;
} striking;

static uint32_t at_most(uint32_t count, uint32_t limit) {
    return count < limit ? count : limit;
}

static bool is_aimed_at(const brunt_structure *s, uint32_t wanted, uint32_t piece) {
    if (wanted == BRUNT_NONE)
        return true;
    uint32_t section = s->members[piece].section;
    return wanted == BR_ANCHORED_SECTIONS ? s->sections.at[section].shown.anchor_count > 0 : section == wanted;
}

static inline void plan_wound(brunt_structure *s, const br_strike *strike, uint32_t index) {
    const br_spot *spot = &s->blueprint->spots[index];
    double loss =
        strike->stress * spot->frailty * br_region_weight(&strike->region, br_widen(spot->center), 0) * BR_SOUND;
    if (loss < 1)
        return;
    uint32_t health = s->health[spot->bond];
    if (health && (strike->adds_up || loss >= health) && is_aimed_at(s, strike->section, spot->pieces[0]))
        BR_PUSH(&s->arena, s->wounds, (br_wound){index, (uint32_t)br_min(loss, BR_SOUND)});
}

static void plan_by_pieces(brunt_structure *s, const br_strike *strike) {
    BR_EACH_PIECE (piece, s, strike->section)
        BR_EACH_EDGE (edge, s->blueprint, piece) {
            if (piece < edge->piece && s->health[edge->bond])
                plan_wound(s, strike, s->blueprint->faces[edge->bond].spot);
        }
}

static void plan_by_place(brunt_structure *s, const br_strike *strike) {
    const brunt_blueprint *b = s->blueprint;
    s->runs.count = 0;
    br_bvh_query(&b->runs, br_box_of(br_region_bounds(&strike->region)), &s->arena, &s->runs);
    BR_RESERVE(&s->arena, s->wounds, (size_t)s->runs.count * BR_SPOTS_IN_RUN);
    for (uint32_t i = 0; i < s->runs.count; i++) {
        br_range later =
            br_chunk(b->bond_count, BR_SPOTS_IN_RUN, s->runs.at[at_most(i + RUNS_AHEAD, s->runs.count - 1)]);
        for (uint32_t spot = later.begin; spot < later.end; spot += SPOTS_IN_LINE)
            br_prefetch(&b->spots[spot]);
        br_range run = br_chunk(b->bond_count, BR_SPOTS_IN_RUN, s->runs.at[i]);
        for (uint32_t spot = run.begin; spot < run.end; spot++)
            plan_wound(s, strike, spot);
    }
}

// Searches start before any bond breaks, as this is the part that allocates.
static void prepare_split(void *context) {
    brunt_structure *s = context;
    uint32_t fatal = 0;
    for (const br_wound *wound = s->wounds.at; wound && wound < s->wounds.at + s->wounds.count; wound++) {
        const br_spot *spot = &s->blueprint->spots[wound->spot];
        if (wound->loss >= s->health[spot->bond]) {
            br_start_searches(s, spot->pieces);
            fatal++;
        }
    }
    s->broken.count = 0;
    BR_RESERVE(&s->arena, s->broken, fatal);
    BR_RESIZE(&s->arena, s->running, s->searches.count);
    BR_RESERVE(&s->arena, s->sections, s->searches.count);
}

void br_deal_wounds(brunt_structure *s) {
    brunt_error error;
    s->searches.count = 0;
    if (!br_try(&s->arena, prepare_split, s, &error)) {
        br_cancel_searches(s);
        br_fail(&s->arena, error.code, "%s", error.message);
    }
    double energy = 0;
    for (uint32_t i = 0; i < s->wounds.count; i++) {
        const br_spot *spot = &s->blueprint->spots[s->wounds.at[i].spot];
        uint32_t loss = at_most(s->wounds.at[i].loss, s->health[spot->bond]);
        s->health[spot->bond] -= (uint16_t)loss;
        energy += (double)spot->energy * loss;
        if (loss && !s->health[spot->bond])
            s->broken.at[s->broken.count++] = spot->bond;
    }
    s->is_damaged |= s->wounds.count > 0;
    uint32_t first = s->sections.count;
    br_run_searches(s);
    s->damage =
        (brunt_damage){s->broken.at, s->broken.count, first, s->sections.count - first, (float)(energy / BR_SOUND)};
}

static void strike_now(void *context) {
    const striking *call = context;
    brunt_structure *s = call->structure;
    const brunt_section *section = brunt_structure_section(s, call->strike->section);
    s->wounds.count = 0;
    if (section && section->piece_count <= FEW_PIECES)
        plan_by_pieces(s, call->strike);
    else
        plan_by_place(s, call->strike);
    br_deal_wounds(s);
}

const brunt_damage *br_structure_strike(brunt_structure *s, const br_strike *strike, brunt_error *error) {
    return br_try(&s->arena, strike_now, &(striking){s, strike}, error) ? &s->damage : NULL;
}

const brunt_damage *brunt_structure_hit(brunt_structure *structure, uint32_t section, const brunt_hit *hit,
                                        brunt_error *error) {
    brunt_hit full;
    if (!br_check_given(structure, "structure", error) || !br_read_hit(&full, hit, error) ||
        (section != BRUNT_NONE && !br_check_section(structure, section, error)))
        return NULL;
    return br_structure_strike(structure, &(br_strike){br_region_of(&full), full.stress, true, section}, error);
}
