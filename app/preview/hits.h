// Chooses where to hit a model so that a viewer sees each hit, and most of the model still stands after them.
#ifndef BR_HITS_H
#define BR_HITS_H

#include "shot.h"

enum { BR_MOST_HITS = 3 };

// For brunt_masked_vat_eject_sphere.
typedef struct br_hit {
    brunt_vec3 center;
    float radius;
} br_hit;

// There are fewer than BR_MOST_HITS only for a model of so few pieces that nothing would be left to fall.
bool br_choose_hits(const br_survey *survey, const br_shot *shot, br_hit hits[BR_MOST_HITS], uint32_t *count,
                    brunt_error *error);

#endif
