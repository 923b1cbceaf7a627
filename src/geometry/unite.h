// The union of everything that a surface encloses.
#ifndef BR_UNITE_H
#define BR_UNITE_H

#include "base/job.h"
#include "geometry/bvh.h"
#include "geometry/links.h"

// Keeps what has a winding number of 1 or more behind it and none in front. The surface must be closed and manifold;
// it stays closed, though it may no longer be manifold. Returns whether it changed, which outdates the three aids.
bool br_unite(br_job *job, br_surface *s, const br_links *links, const br_bvh *bvh, const br_vec *moves,
              brunt_mesh_report *report);

#endif
