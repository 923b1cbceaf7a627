#include "bridge.h"

#include "brunt/masked_vat.h"

EXPORT(brunt_vat *, create_vat, uint32_t piece_count, uint32_t frame_count, float frame_rate, const float *positions,
       const float *rotations, const brunt_box *boxes, const uint8_t *anchors, const uint32_t *lead_ins,
       const uint32_t *starts, const uint32_t *neighbors, uint32_t vertex_count, uint32_t triangle_count,
       const float *vertices, const float *texels, const uint32_t *indices) {
    brunt_mesh mesh = {vertex_count, triangle_count, {vertices}, .uvs[1] = {texels}, .indices = indices};
    brunt_vat_def def = {sizeof def, piece_count, frame_count, frame_rate, positions, rotations, boxes,
                         NULL,       anchors,     lead_ins,    starts,     neighbors, &mesh};
    return brunt_vat_create(&def, &web_error);
}

EXPORT(void, destroy_vat, brunt_vat *vat) {
    brunt_vat_destroy(vat);
}

EXPORT(brunt_masked_vat *, create_instance, const brunt_vat *vat) {
    return brunt_masked_vat_create(vat, NULL, &web_error);
}

EXPORT(void, destroy_instance, brunt_masked_vat *instance) {
    brunt_masked_vat_destroy(instance);
}

// How many pieces it ejected, or NULL.
EXPORT(const double *, eject, brunt_masked_vat *instance, float x, float y, float z, float radius, double time) {
    bool done = brunt_masked_vat_eject_sphere(instance, (brunt_vec3){x, y, z}, radius, time, &web_error);
    return done ? ANSWER(brunt_masked_vat_ejected(instance).count) : NULL;
}

EXPORT(bool, eject_all, brunt_masked_vat *instance, double time) {
    return brunt_masked_vat_eject_all(instance, time, &web_error);
}

EXPORT(void, reset, brunt_masked_vat *instance) {
    brunt_masked_vat_reset(instance);
}

EXPORT(const double *, state, brunt_masked_vat *instance, double time) {
    return ANSWER(ADDRESS(brunt_masked_vat_mask(instance)), brunt_masked_vat_take_changes(instance).count,
                  brunt_masked_vat_clock(instance, time));
}

EXPORT(uint32_t, standing, const brunt_masked_vat *instance) {
    return brunt_masked_vat_standing_count(instance);
}

// NULL for a miss.
EXPORT(const double *, cast, const brunt_masked_vat *instance, float x, float y, float z, float dx, float dy,
       float dz) {
    const float far = 1e30f;
    brunt_piece_hit hit = brunt_masked_vat_cast_ray(instance, (brunt_vec3){x, y, z}, (brunt_vec3){dx, dy, dz}, far);
    return hit.piece == BRUNT_NONE
               ? NULL
               : ANSWER(hit.piece, hit.point.x, hit.point.y, hit.point.z, hit.normal.x, hit.normal.y, hit.normal.z);
}
