// A model's bonds as a graph, laid out so that a hit touches little memory.
#ifndef BR_BLUEPRINT_H
#define BR_BLUEPRINT_H

#include "base/pose.h"
#include "base/sort.h"
#include "brunt/structure.h"
#include "fracture/fractured.h"
#include "geometry/bvh.h"

// m that a crack opens before it stops pulling. With the strength in tension, it gives the energy of a square metre.
#define BR_CRACK_OPENING 1e-3

enum { BR_SPOTS_IN_RUN = 8 };

// All that a hit needs of a bond.
typedef struct br_spot {
    brunt_vec3 center;
    float frailty; // Health lost for each pascal.
    uint32_t pieces[2];
    uint32_t bond;
    float energy; // J to break it.
} br_spot;

// All that stress needs of one.
typedef struct br_face {
    brunt_vec3 normal;
    float area;
    float spread[6]; // The mean of r rᵀ over the face, as in br_tensor.
    uint32_t spot;
    uint32_t round; // Of merging, in which its pieces first share a group.
} br_face;

typedef struct br_neighbour {
    uint32_t piece, bond;
} br_neighbour;

struct brunt_blueprint {
    br_arena arena;
    brunt_blueprint_def def;
    const brunt_piece *pieces;
    const brunt_fractured *model;
    uint32_t piece_count, bond_count, anchor_count, round_count;
    br_bounds bounds;
    double piece_size;   // The side of a cube of the mean volume of the pieces that can move.
    double crack_energy; // J to break all the bonds in a cubic metre of those.

    br_spot *spots; // Along a Morton curve.
    br_bvh runs;    // Over runs of spots.
    br_face *faces; // By bond.
    uint32_t *first_edge;
    br_neighbour *edges;
    float *reinforcement; // For each piece, from 1. It multiplies the limits of stress.
};

typedef BR_ARRAY(brunt_bond) br_bonds;

// glue.c: adds bonds until all the pieces hang together.
void br_glue(br_arena *arena, const brunt_blueprint *blueprint, br_bonds *bonds);

// stress.c: fills `reinforcement`.
void br_reinforce(br_arena *scratch, brunt_blueprint *blueprint);

static inline const br_spot *br_spot_of(const brunt_blueprint *blueprint, uint32_t bond) {
    return &blueprint->spots[blueprint->faces[bond].spot];
}

#endif
