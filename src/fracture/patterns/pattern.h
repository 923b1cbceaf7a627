// The patterns. Each lays cells through a solid, either as Voronoi sites or as a flat blade.
#ifndef BR_PATTERN_H
#define BR_PATTERN_H

#include "brunt/fracture.h"
#include "geometry/blade.h"
#include "geometry/frame.h"
#include "geometry/solid.h"

typedef struct br_pattern {
    br_job *job;
    const br_solid
        *solid; // With its BVH, unless it is a star and only needs sites. Only its shape, area and volume are read.
    const brunt_fracture_def *def;
    br_bounds bounds;
    double margin; // m. A blade's outer faces must stand at least this far from the solid.
} br_pattern;

// m. The width of one among `count` like cells, whether the solid is bulky, a sheet or a rod.
static inline double br_cell_width(double volume, double area, double length, double count) {
    return br_max(br_max(br_cube_root(volume / count), sqrt(area / (2 * count))), length / (2 * count));
}

static inline double br_pattern_width(const br_pattern *p, double count) {
    return br_cell_width(p->solid->report.volume, p->solid->report.area, br_largest(br_bounds_size(p->bounds)), count);
}

static inline double br_variability(const br_pattern *p, double usual) {
    return p->def->variability == BRUNT_AUTO ? usual : p->def->variability;
}

// Evenly through the solid, however thin or hollow it is.
br_points br_scatter_sites(const br_pattern *p, uint32_t count);
br_points br_clustered_sites(const br_pattern *p);
br_points br_radial_sites(const br_pattern *p);

void br_slice_blade(const br_pattern *p, br_blade *blade);
void br_brick_blade(const br_pattern *p, br_blade *blade);
void br_glass_blade(const br_pattern *p, br_blade *blade);

// Cell 0 is the inside of def->cutter, and cell 1 the outside. Returns the cutter's volume.
double br_cutter_blade(const br_pattern *p, br_blade *blade);

// Where a hit lands and the line that it comes along, from the def or else from the shape.
typedef struct br_aim {
    br_vec point;
    br_frame frame;   // Its last axis is the line.
    br_bounds bounds; // Of the solid, in the frame, measured from the point.
} br_aim;

br_aim br_take_aim(const br_pattern *p);

// A web of rings and spokes. `draw` lays one out, and returns how many of its cells hold some of the solid.
typedef struct br_web {
    uint32_t rings, spokes;
} br_web;

typedef uint32_t br_web_fn(void *context, br_web web);

// Chooses the counts that the def leaves open. The last call of `draw` is the chosen one.
void br_fit_web(const br_pattern *p, double rings_per_spoke, br_web_fn *draw, void *context);

// Lays a pattern out for about `cells`, and returns how many it has that hold some of the solid.
typedef uint32_t br_layout_fn(void *context, double cells);

// Searches from `guess` for a layout with def->pieces cells or a few more. The last call of `lay` is the chosen one.
void br_fit_count(const br_pattern *p, double guess, br_layout_fn *lay, void *context);

// Fails the job if a pattern has grown past the limit on pieces.
void br_limit_cells(const br_pattern *p, double count);

#endif
