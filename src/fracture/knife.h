// A def's pattern, made ready to cut with, and the cut itself.
#ifndef BR_KNIFE_H
#define BR_KNIFE_H

#include "fracture/fractured.h"
#include "fracture/patterns/pattern.h"
#include "geometry/voronoi.h"

// It does not change once made, so any number of solids within the one that it was made for can share it.
typedef struct br_knife {
    br_voronoi voronoi; // Flat Voronoi cells have a faster cut of their own. With no sites, the blade cuts.
    br_blade blade;
    br_points sites;   // Of the cells, if they have any.
    br_vec fibre;      // The grain of a splinter pattern, or zero.
    uint32_t fewest;   // Crumbs stay pieces if that is needed to have this many.
    bool graded, bite; // Some of its cells are meant to be small; it is a cutter.
} br_knife;

// Takes def->cutter if there is one, and otherwise the sites or the pattern. Builds the solid's BVH if it has none.
br_knife br_make_knife(br_job *job, br_solid *solid, const brunt_fracture_def *def);

// Uses up the solid. Sets the model's pieces and bonds, with no hulls, and adds to its count of crumbs. A bite anchors
// all that it leaves. There may be no pieces at all. Returns br_hull_job's `convex_cells`.
const uint32_t *br_cut_solid(br_job *job, br_arena *keep, br_solid *solid, const br_knife *knife, double crumb_size,
                             br_fractured *model);

// Records the knife's sites and gap in the model.
void br_note_knife(br_arena *keep, const br_knife *knife, br_fractured *model);

#endif
