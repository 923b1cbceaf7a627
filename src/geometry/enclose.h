// Decides what each shell encloses.
#ifndef BR_ENCLOSE_H
#define BR_ENCLOSE_H

#include "geometry/links.h"

// Gives every open or flat shell either lids or a thickness. Returns whether anything changed, in which case the links
// and the shells are out of date.
bool br_close_shells(br_surface *s, const br_links *links, const br_shells *shells, const brunt_repair_def *def,
                     brunt_mesh_report *report);

// Turns closed shells that are inside out, and keeps those that line a cavity. Returns whether any was turned.
bool br_orient_shells(br_surface *s, const br_shells *shells, brunt_mesh_report *report);

#endif
