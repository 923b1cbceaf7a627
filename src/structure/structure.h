// One instance's state. A change is planned first, which may allocate and fail, and then made, which cannot.
#ifndef BR_STRUCTURE_H
#define BR_STRUCTURE_H

#include "base/archive.h"
#include "physics/region.h"
#include "structure/blueprint.h"

enum { BR_SOUND = UINT16_MAX };

// In place of a section's number: every one that has an anchor.
#define BR_ANCHORED_SECTIONS (BRUNT_NONE - 1)

typedef struct br_section {
    brunt_section shown;
    uint32_t open_searches; // During a split.
} br_section;

typedef struct br_member {
    uint32_t section;
    uint32_t next, previous; // Within the section.
    uint32_t search;         // During a split, the one that reached it. Otherwise BRUNT_NONE.
    uint32_t scratch;
} br_member;

// A list of pieces through `scratch`.
typedef struct br_chain {
    uint32_t first, last;
} br_chain;

typedef struct br_search {
    uint32_t merged_into; // Itself while it runs.
    br_chain done, waiting;
} br_search;

typedef struct br_wound {
    uint32_t spot;
    uint32_t loss; // Of health.
} br_wound;

struct brunt_structure {
    br_arena arena;
    const brunt_blueprint *blueprint;
    uint16_t *health;
    br_member *members;
    bool *anchored;
    BR_ARRAY(br_section) sections;
    bool is_damaged;

    brunt_damage damage;
    br_indices runs, broken, running;
    BR_ARRAY(br_wound) wounds; // The plan.
    BR_ARRAY(br_search) searches;
    uint32_t stress_nodes_used; // By the last solve.
};

// Fills all but the structure's arena. An allocation fails through `arena`.
void br_structure_start(br_arena *arena, brunt_structure *s, const brunt_blueprint *blueprint);

// The weaker part of a strike either adds up, or is forgotten.
typedef struct br_strike {
    br_region region;
    double stress;
    bool adds_up;
    uint32_t section;
} br_strike;

// damage.c
const brunt_damage *br_structure_strike(brunt_structure *s, const br_strike *strike, brunt_error *error);

// damage.c: deals the planned wounds, under a trap on the structure's arena. A bond may be planned twice only to
// break it.
void br_deal_wounds(brunt_structure *s);

// split.c. Searches start at each bond that is to break, and may fail then. They run once it has, and need room in
// `running` and in `sections` for each.
void br_start_searches(brunt_structure *s, const uint32_t pieces[2]);
void br_cancel_searches(brunt_structure *s);
void br_run_searches(brunt_structure *s);

// stress.c: each bond's stress over its limit under the structure's own weight, which is 0 in what has no anchor. It
// breaks nothing.
const float *br_survey_stress(br_arena *arena, brunt_structure *s, br_vec gravity);

// saving.c
uint64_t br_print_blueprint(const void *asset);
const brunt_blueprint *br_kept_blueprint(br_archive *a, const brunt_blueprint *blueprint);
void br_keep_structure(br_archive *a, brunt_structure *s);

bool br_check_section(const brunt_structure *s, uint32_t section, brunt_error *error);

#define BR_EACH_PIECE(piece, s, section)                                                                               \
    for (uint32_t piece = (s)->sections.at[section].shown.first_piece; (piece) != BRUNT_NONE;                          \
         (piece) = (s)->members[piece].next)

#define BR_EACH_EDGE(edge, blueprint, of)                                                                              \
    for (const br_neighbour *edge = (blueprint)->edges + (blueprint)->first_edge[of];                                  \
         (edge) < (blueprint)->edges + (blueprint)->first_edge[(of) + 1]; (edge)++)

#endif
