// Skinned models that a test describes bone by bone. Each bone carries a closed box, from its origin to its tip.
#ifndef TEST_PUPPET_H
#define TEST_PUPPET_H

#include "base/angle.h"
#include "base/pose.h"
#include "brunt/figure.h"

enum { MOST_PUPPET_BONES = 40, BOX_CORNERS = 8, BOX_TRIANGLES = 12 };

// It points into itself, so it must not be copied. Start from all zero.
typedef struct puppet {
    brunt_model model;
    brunt_skin skin;
    brunt_bone bones[MOST_PUPPET_BONES];
    float positions[MOST_PUPPET_BONES * BOX_CORNERS][3];
    brunt_influence influences[MOST_PUPPET_BONES * BOX_CORNERS];
    uint32_t indices[MOST_PUPPET_BONES * BOX_TRIANGLES * 3];
} puppet;

// With a `radius` of 0 it carries no skin. The bones have no names, unless the test gives them some.
uint32_t puppet_bone(puppet *p, uint32_t parent, br_vec origin, br_vec tip, double radius);

// Turns and scales it about the origin.
void puppet_place(puppet *p, brunt_quat turn, double scale);

brunt_figure *puppet_figure(puppet *p);

#endif
