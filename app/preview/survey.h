// What a baked collapse looks like: the facts from which the camera and the hits are chosen.
#ifndef BR_SURVEY_H
#define BR_SURVEY_H

#include "brunt/masked_vat.h"

#include <cglm/struct.h>

typedef struct br_flight {
    float radius;     // m, from the pivot to the piece's furthest point
    float clearance;  // m, between the ground and the piece where it comes to rest
    float duration;   // s, from its ejection until it seems still
    vec3s peak, rest; // The pivot's highest and last positions.
} br_flight;

typedef struct br_survey {
    const brunt_vat *vat;
    br_flight *flights; // One for each piece; free it afterwards.
    vec3s low, high;    // The whole model's box. Its bottom is the ground.
    float size;         // m, that box's diagonal
} br_survey;

bool br_survey_make(br_survey *survey, const brunt_vat *vat, brunt_error *error);

// The furthest that any point of a piece can have moved between two poses, in metres.
float br_movement(const br_flight *flight, brunt_pose from, brunt_pose to);

static inline vec3s br_glm(brunt_vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static inline brunt_vec3 br_plain(vec3s v) {
    return (brunt_vec3){v.x, v.y, v.z};
}

static inline vec3s br_vat_vertex(const brunt_vat *vat, uint32_t vertex) {
    const float *at = brunt_stream_at(vat->mesh.positions, 3, vertex);
    return (vec3s){{at[0], at[1], at[2]}};
}

#endif
