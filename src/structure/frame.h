// A section as a frame of rigid nodes, each a group of pieces, with an elastic joint wherever two meet.
//
// This is Kawai's rigid body-spring model (1978). A joint's faces stay plane, as beam theory has it.
#ifndef BR_STRESS_FRAME_H
#define BR_STRESS_FRAME_H

#include "structure/structure.h"

typedef struct br_node {
    br_vec center;
    double mass;
    br_tensor moments;    // About the centre.
    br_vec force, torque; // On it, about the centre.
    br_vec shift, turn;   // What the solver finds, times the modulus.
} br_node;

// All the bonds between two nodes, as one face.
typedef struct br_joint {
    uint32_t nodes[2]; // The second is BRUNT_NONE for the anchors.
    br_vec center, normal;
    double area;
    br_tensor moments; // Of the area, about the centre.
    double length;     // That strain is spread over.
    double reinforcement;
    double overload;
    bool is_crushed; // Compression is its worst load.
} br_joint;

typedef struct br_joint_bond {
    uint32_t joint, bond;
} br_joint_bond;

// While it lasts, a member's `scratch` is its node, or BRUNT_NONE for an anchor.
typedef struct br_stress_frame {
    br_node *nodes;
    uint32_t node_count;
    BR_ARRAY(br_joint) joints;
    BR_ARRAY(br_joint_bond) bonds;
    bool is_anchored;
} br_stress_frame;

// frame.c. There are more nodes than `most_nodes` only where anchors keep them apart.
br_stress_frame br_frame_section(br_arena *arena, brunt_structure *s, uint32_t section, uint32_t most_nodes);

// elastic.c: fills each node's shift and turn. The loads on a frame that is not anchored must balance.
void br_solve_frame(br_arena *arena, br_stress_frame *frame);

#endif
