/// The bonds of a fractured model as they weaken and break, with no physics engine: damage, stress, and what falls
/// apart.
///
/// Everything here is in the model's own space. world.h puts structures into a simulation.
///
/// Any number of threads may share a blueprint. A structure belongs to one at a time.
#ifndef BRUNT_STRUCTURE_H
#define BRUNT_STRUCTURE_H

#include "hit.h"
#include "pieces.h"

#define BRUNT_MAX_STRESS_NODES 2000u

/// What all structures of one model share. It is immutable, so any number of threads may use it.
typedef struct brunt_blueprint brunt_blueprint;

typedef struct brunt_blueprint_def {
    uint32_t size;
    brunt_strength strength; ///< Pa. All zero takes the model's.

    /// Hits find the bonds inside a cluster this many times stronger than those around it, at each level. From 1.
    float cluster_strength;

    /// Wherever the whole model could not bear this many times its own weight, it is reinforced until it can. 0 leaves
    /// `strength` as it is.
    float safety;
    brunt_vec3 gravity; ///< m/s², for `safety`

    /// The most rigid groups of pieces that stress is solved between, 2 to BRUNT_MAX_STRESS_NODES. More find smaller
    /// weak spots, and cost more.
    uint32_t stress_nodes;

    brunt_allocator allocator;
} brunt_blueprint_def;

static inline brunt_blueprint_def brunt_blueprint_def_default(void) {
    brunt_blueprint_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.cluster_strength = 3.0f;
    def.safety = 1.5f;
    def.gravity.y = -9.81f;
    def.stress_nodes = 96;
    return def;
}

/// `model` must outlive the blueprint. Pieces with no bond to the rest are glued to their nearest neighbour. `def` may
/// be NULL. Returns NULL on failure.
BRUNT_API brunt_blueprint *brunt_blueprint_create(const brunt_fractured *model, const brunt_blueprint_def *def,
                                                  brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_blueprint_destroy(brunt_blueprint *blueprint);

/// One instance's damage. It belongs to one thread at a time.
typedef struct brunt_structure brunt_structure;

/// A section is a set of pieces that still hold together. A structure starts as section 0. The library may append
/// fields.
typedef struct brunt_section {
    uint32_t first_piece; ///< brunt_structure_next_piece gives the rest.
    uint32_t piece_count;
    uint32_t anchor_count; ///< With none, it is free to fall.
    uint32_t parent;       ///< The section that it broke from, which lives on as the rest. BRUNT_NONE for section 0.
} brunt_section;

/// What one call did. It lasts until the next. The library may append fields.
typedef struct brunt_damage {
    const uint32_t *bonds; ///< Those that broke. Glue has numbers from the model's `bond_count` up.
    uint32_t bond_count;
    uint32_t first_section, section_count; ///< The sections that are new.
    float energy;                          ///< J that the cracks took
    float overload;                        ///< After brunt_structure_stress: the worst stress over its limit.
} brunt_damage;

/// A force on a structure, besides its weight.
typedef struct brunt_load {
    uint32_t piece;
    brunt_vec3 position; ///< m
    brunt_vec3 force;    ///< N
} brunt_load;

/// `blueprint` must outlive it. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_structure *brunt_structure_create(const brunt_blueprint *blueprint, const brunt_allocator *allocator,
                                                  brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_structure_destroy(brunt_structure *structure);

/// Weakens the bonds of a section, or of all with BRUNT_NONE, and splits off what no longer holds. The cost follows
/// the hit's size and not the structure's. Returns NULL on failure, and has then changed nothing.
BRUNT_API const brunt_damage *brunt_structure_hit(brunt_structure *structure, uint32_t section, const brunt_hit *hit,
                                                  brunt_error *error);

/// Finds how a section bears its weight and the loads, and breaks it where it is most overloaded. Call it again until
/// no bond breaks. A section with no anchor is in free fall, so only the loads strain it. Returns NULL on failure.
BRUNT_API const brunt_damage *brunt_structure_stress(brunt_structure *structure, uint32_t section, brunt_vec3 gravity,
                                                     const brunt_load *loads, uint32_t load_count, brunt_error *error);

/// Anchors a piece, or frees it again. Those that the model anchors stay so.
BRUNT_API bool brunt_structure_anchor(brunt_structure *structure, uint32_t piece, bool anchored, brunt_error *error);

/// Sections are numbered in the order that they were made, and none ever goes.
BRUNT_API uint32_t brunt_structure_section_count(const brunt_structure *structure);

/// For an index that is out of range, these give NULL, BRUNT_NONE or 0.
BRUNT_API const brunt_section *brunt_structure_section(const brunt_structure *structure, uint32_t section);
BRUNT_API uint32_t brunt_structure_section_of(const brunt_structure *structure, uint32_t piece);
/// BRUNT_NONE after a section's last.
BRUNT_API uint32_t brunt_structure_next_piece(const brunt_structure *structure, uint32_t piece);
/// From 1 for a sound bond to 0 for a broken one.
BRUNT_API float brunt_structure_health(const brunt_structure *structure, uint32_t bond);

#endif
