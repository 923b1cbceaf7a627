#include "survey.h"

#include "common.h"

// Of the model's size: about a pixel.
#define STILL_SHARE 0.003f

static versors rotation_of(brunt_pose pose) {
    return (versors){{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}};
}

float br_movement(const br_flight *flight, brunt_pose from, brunt_pose to) {
    // The vector part of the turn between them is the sine of half its angle.
    versors turn = glms_quat_mul(rotation_of(to), glms_quat_conjugate(rotation_of(from)));
    float chord = 2 * glms_vec3_norm((vec3s){{turn.x, turn.y, turn.z}});
    return glms_vec3_distance(br_glm(from.position), br_glm(to.position)) + chord * flight->radius;
}

static uint32_t piece_of(const brunt_vat *vat, uint32_t vertex) {
    const float *uv = brunt_stream_at(vat->mesh.uvs[1], 2, vertex);
    return (uint32_t)(uv[1] * (float)vat->height) * vat->width + (uint32_t)(uv[0] * (float)vat->width);
}

static void measure_shapes(br_survey *survey) {
    const brunt_vat *vat = survey->vat;
    for (uint32_t vertex = 0; vertex < vat->mesh.vertex_count; vertex++) {
        uint32_t piece = piece_of(vat, vertex);
        if (piece >= vat->piece_count)
            continue;
        br_flight *flight = &survey->flights[piece];
        vec3s arm = glms_vec3_sub(br_vat_vertex(vat, vertex), br_glm(vat->pivots[piece]));
        brunt_pose last = brunt_vat_sample(vat, piece, (float)vat->frame_count);
        float height = last.position.y - survey->low.y + glms_quat_rotatev(rotation_of(last), arm).y;
        flight->radius = fmaxf(flight->radius, glms_vec3_norm(arm));
        flight->clearance = fminf(flight->clearance, fmaxf(height, 0));
    }
}

static void measure_path(const br_survey *survey, uint32_t piece) {
    const brunt_vat *vat = survey->vat;
    br_flight *flight = &survey->flights[piece];
    brunt_pose last = brunt_vat_sample(vat, piece, (float)vat->frame_count);
    flight->rest = flight->peak = br_glm(last.position);
    for (uint32_t frame = vat->lead_ins[piece]; frame < vat->frame_count; frame++) {
        brunt_pose pose = brunt_vat_sample(vat, piece, (float)frame);
        if (pose.position.y > flight->peak.y)
            flight->peak = br_glm(pose.position);
        if (br_movement(flight, pose, last) > STILL_SHARE * survey->size)
            flight->duration = (float)(frame + 1 - vat->lead_ins[piece]) / vat->frame_rate;
    }
}

bool br_survey_make(br_survey *survey, const brunt_vat *vat, brunt_error *error) {
    *survey = (br_survey){vat, calloc(vat->piece_count, sizeof(br_flight)), br_glm(vat->boxes[0].min),
                          br_glm(vat->boxes[0].max)};
    if (!survey->flights)
        return br_preview_no_memory(error);
    for (uint32_t piece = 0; piece < vat->piece_count; piece++) {
        survey->low = glms_vec3_minv(survey->low, br_glm(vat->boxes[piece].min));
        survey->high = glms_vec3_maxv(survey->high, br_glm(vat->boxes[piece].max));
    }
    survey->low.y = vat->ground;
    survey->size = glms_vec3_distance(survey->low, survey->high);
    for (uint32_t piece = 0; piece < vat->piece_count; piece++)
        survey->flights[piece].clearance = survey->size;
    measure_shapes(survey);
    for (uint32_t piece = 0; piece < vat->piece_count; piece++)
        measure_path(survey, piece);
    return true;
}
