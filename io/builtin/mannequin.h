// The built-in character. It stands in an A-pose, with every bone along the model's own axes.
#ifndef BR_BUILTIN_MANNEQUIN_H
#define BR_BUILTIN_MANNEQUIN_H

#include "base/angle.h"
#include "import/importer.h"

// The bones of its left side come first, and those of its right BR_SIDE_BONES later.
enum {
    BR_PELVIS,
    BR_SPINE,
    BR_CHEST,
    BR_NECK,
    BR_HEAD,
    BR_CLAVICLE,
    BR_UPPER_ARM,
    BR_FOREARM,
    BR_HAND,
    BR_THIGH,
    BR_SHIN,
    BR_FOOT,
    BR_TOES,
    BR_SIDE_BONES = BR_TOES + 1 - BR_CLAVICLE,
    BR_MANNEQUIN_BONES = BR_TOES + 1 + BR_SIDE_BONES
};

#define BR_ARM_SPREAD 0.7 // rad, from hanging

void br_make_mannequin(br_importer *importer);

// gaits.c
void br_add_gaits(br_importer *importer);

#endif
