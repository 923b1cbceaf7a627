/// Which pieces come away together, and which never move.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_CLUSTERS_H
#define BRUNT_CLUSTERS_H

#include "model.h"
#include "pieces.h"

#define BRUNT_MAX_ELONGATION 20.0f

typedef struct brunt_cluster_def {
    uint32_t size;

    /// How many clusters the top level gets. Parts with no bond between them are never joined, so there may be more.
    /// 0 follows `width`.
    uint32_t count;
    float width; ///< m across one cluster. BRUNT_AUTO gives each level as many members to a cluster as the next.

    uint32_t levels;  ///< How many to add, from 1.
    float elongation; ///< A cluster's length over its width, 1 to BRUNT_MAX_ELONGATION.
    brunt_vec3 axis;  ///< Any length. All zero runs from end to end of the structure, round any bends.

    /// Drops the clusters that the model has. Otherwise the new ones hold them, though those at the top are opened
    /// while there are too few to give each new cluster two.
    bool replace;

    uint64_t seed;
    brunt_allocator allocator;
} brunt_cluster_def;

static inline brunt_cluster_def brunt_cluster_def_default(void) {
    brunt_cluster_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.width = BRUNT_AUTO;
    def.levels = 1;
    def.elongation = 1.0f;
    def.seed = 1;
    return def;
}

/// Returns a new model with more levels of clusters on top. Each new cluster is connected by bonds, and anchored
/// pieces are left out of them. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_make_clusters(const brunt_fractured *model, const brunt_cluster_def *def,
                                               brunt_error *error);

/// Every rule that is given adds its pieces.
typedef struct brunt_anchor_def {
    uint32_t size;
    bool release; ///< First free the pieces that are anchored already.

    bool ground;                ///< Pieces that reach down to the ground.
    const float *ground_height; ///< m, or NULL for the model's lowest point. Giving it sets `ground`.

    const brunt_box *boxes; ///< Pieces that have any solid in one of these.
    uint32_t box_count;

    /// Pieces that hold some of a part of `source`, which is the model that was cut. `*` stands for any text.
    const char *const *part_names;
    uint32_t part_name_count;
    const brunt_model *source;

    const uint32_t *pieces;
    uint32_t piece_count;

    brunt_allocator allocator;
} brunt_anchor_def;

static inline brunt_anchor_def brunt_anchor_def_default(void) {
    brunt_anchor_def def = BRUNT_ZERO;
    def.size = sizeof def;
    return def;
}

/// Returns a new model with more pieces anchored. A box or a name that picks nothing is an error. NULL on failure.
BRUNT_API brunt_fractured *brunt_anchor(const brunt_fractured *model, const brunt_anchor_def *def, brunt_error *error);

#endif
