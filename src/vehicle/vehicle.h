// What brunt_vehicle_create works out, for the rig and for the traffic.
#ifndef BR_VEHICLE_H
#define BR_VEHICLE_H

#include "brunt/rig.h"
#include "geometry/node_grid.h"
#include "vehicle/bodywork.h"

enum { BR_LONGEST_LATTICE = 80, BR_PROBES = 5, BR_CELLS = 9, BR_HULL_POINTS = 24 };

// Where a face crumples. A column is the lattice's nodes at one x and z.
typedef struct br_zone {
    double floor;                      // m outwards, at which the crumpling ends
    float outline[BR_LONGEST_LATTICE]; // m outwards of the surface, at each node across the face
    float heights[BR_LONGEST_LATTICE]; // How much of a dent is felt at each node's height.
    uint32_t first[3], size[3];        // Of its nodes.
    float *folds;                      // Four for each of them: the shape that it buckles into, and 1.
} br_zone;

typedef struct br_points_hull {
    brunt_vec3 points[BR_HULL_POINTS];
    uint32_t count;
} br_points_hull;

// One ninth of the car in plan. Together they are what it collides as.
typedef struct br_cell {
    br_points_hull hull;
    br_vec middle;
    uint32_t sensors; // A bit for each that can move it.
} br_cell;

typedef struct br_vehicle {
    brunt_vehicle shown;
    brunt_vehicle_def def;
    br_arena arena;

    br_surface s;
    uint8_t *parts; // For each of its triangles.
    brunt_box part_bounds[BRUNT_MAX_CAR_PARTS];
    br_points_hull part_hulls[BRUNT_MAX_CAR_PARTS];

    br_zone zones[BRUNT_FACES];
    uint8_t *column_heights; // How many of each column's nodes the bodywork reaches.
    br_cell cells[BR_CELLS];
    brunt_vec3 probes[BRUNT_MAX_SENSORS][BR_PROBES]; // Points of the surface, evenly across each sensor.

    br_vec inertia;                      // kg m², about its own axes
    double loads[BRUNT_MAX_WHEELS];      // The share of its weight on each wheel.
    uint32_t partners[BRUNT_MAX_WHEELS]; // On the same axle.
    double wheelbase, lock, pivot;       // m; rad; and the z of the axle that it turns about.
    bool has_rotors;
} br_vehicle;

static inline const br_vehicle *br_vehicle_of(const brunt_vehicle *shown) {
    return (const br_vehicle *)shown;
}

static inline br_node_grid br_grid_of(const brunt_vehicle *v) {
    return (br_node_grid){
        v->lattice_origin, v->lattice_spacing, {v->lattice_size[0], v->lattice_size[1], v->lattice_size[2]}};
}

// m, along an axis.
static inline double br_node_at(const br_vehicle *v, int axis, double index) {
    return br_component(br_widen(v->shown.lattice_origin), axis) + index * v->shown.lattice_spacing;
}

static inline br_vec br_part_center(const br_vehicle *v, uint32_t part) {
    return br_bounds_center(br_bounds_of(v->part_bounds[part]));
}

// Whether the lattice leaves it alone. A rotor's shards are known by its spin.
static inline bool br_is_rigid(const brunt_car_part *part) {
    return part->kind == BRUNT_PART_WHEEL || part->kind == BRUNT_PART_PROP || part->kind == BRUNT_PART_ROTOR ||
           part->spin != 0;
}

static inline bool br_has_own_pose(const brunt_part_pose *part) {
    return part->phase == BRUNT_PHASE_HINGED || part->phase == BRUNT_PHASE_LOOSE;
}

// Whether it can ever be a body of its own.
static inline bool br_can_move(const brunt_car_part *part) {
    return part->mass > 0 && part->kind > BRUNT_PART_WHEEL;
}

// vehicle_def.c
bool br_check_vehicle_def(const brunt_vehicle_def *def, brunt_error *error);
bool br_check_slider(const brunt_plasticity *slider, brunt_error *error);
bool br_check_action(const brunt_vehicle_def *def, brunt_action action, uint32_t part, brunt_error *error);

// zones.c
void br_lay_out_zones(br_vehicle *v, const br_bvh *bvh);
// folds.c
void br_fold_zone(br_vehicle *v, const br_bvh *bvh, brunt_face face);

// hulls.c
void br_make_hulls(br_vehicle *v, br_arena *scratch);

// car_take.c
bool br_check_car_pose(const br_vehicle *v, const brunt_car_pose *pose, brunt_error *error);

#endif
