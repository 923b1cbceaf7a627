// The inside of a brunt_fractured, and how a step makes a new one from an old one.
#ifndef BR_FRACTURED_H
#define BR_FRACTURED_H

#include "base/job.h"
#include "brunt/pieces.h"
#include "geometry/surface.h"

enum { BR_MOST_PADDING = 16 }; // In an atlas.

typedef struct br_fractured {
    brunt_fractured shown; // First, so that the caller's pointer is this struct's too.
    brunt_piece *pieces;
    brunt_bond *bonds;
    brunt_cluster *clusters;
    brunt_mesh *exemplars; // Laid out as the pieces' meshes are.
    brunt_embedded *embedded;
    br_arena arena;
} br_fractured;

static inline const br_fractured *br_inside(const brunt_fractured *model) {
    return (const br_fractured *)model;
}

static inline bool br_check_model(const brunt_fractured *model, brunt_error *error) {
    if (!model)
        br_error(error, BRUNT_ERROR_ARGUMENT, "There is no fractured model. Pass what brunt_fracture returned.");
    return model != NULL;
}

// Fills or changes `model`. Whatever the model keeps comes from `keep`, and temporaries from the job.
typedef void br_step_fn(br_job *job, br_arena *keep, br_fractured *model, void *context);

// Runs `step` on a deep copy of `source`, or on an empty model if that is NULL. Returns NULL on failure.
brunt_fractured *br_make_fractured(const brunt_fractured *source, const brunt_allocator *allocator,
                                   const brunt_tasks *tasks, br_step_fn *step, void *context, brunt_error *error);

// A mesh over vertices that are each a position and a row, and over indices that have the materials after them.
brunt_mesh br_interleaved_mesh(const br_layout *layout, const float *vertices, uint32_t vertex_count,
                               const uint32_t *indices, uint32_t triangle_count);

// Both copy all that the original points to, except a piece's list of bonds. The vertices are one allocation, at
// `positions.data`; the indices and the materials are another, at `indices`.
brunt_mesh br_copy_interleaved(br_arena *arena, const brunt_mesh *mesh);
brunt_piece br_copy_piece(br_arena *arena, const brunt_piece *piece);

// Gives each piece its list of bonds.
void br_list_bonds(br_arena *keep, br_fractured *model);

// Makes the clusters from each piece's `cluster` and from `parents`, in which a cluster comes after its parent.
// Clusters with only one child are left out, so the rest are numbered afresh.
void br_build_tree(br_arena *keep, br_fractured *model, const uint32_t *parents, uint32_t count);

#endif
