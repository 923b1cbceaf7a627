#include "collapse.h"

#include "support/shapes.h"
#include "support/test.h"

#include <stdlib.h>

static brunt_pose pose_at(const brunt_piece *piece, uint32_t index, uint32_t frame, brunt_vec3 size, bool hovers) {
    // Some wait, so that they have lead-ins.
    uint32_t wait = index % 3;
    float t = frame > wait ? (float)(frame - wait) / (float)(COLLAPSE_FRAMES - 1 - wait) : 0;
    brunt_vec3 c = piece->center;
    float outward = 0.4f * size.y * t / fmaxf(hypotf(c.x, c.z), 1e-6f), drop = hovers ? 0 : piece->bounds.min.y;
    float sine = sinf((float)M_PI * t), tilt = (float)index;
    return (brunt_pose){{c.x + c.x * outward, c.y - drop * t * t, c.z + c.z * outward},
                        {0.8f * sine * cosf(tilt), 0.8f * sine * sinf(tilt), 0.6f * sine, cosf((float)M_PI * t)}};
}

collapse collapse_make(brunt_vec3 size, uint32_t pieces, float hover_below) {
    shape box = {0};
    shape_box(&box, (br_vec){-size.x / 2, 0, -size.z / 2}, (br_vec){size.x / 2, size.y, size.z / 2});
    float second_uvs[12 * 3 * 2];
    for (size_t i = 0; i < sizeof second_uvs / sizeof *second_uvs; i++)
        second_uvs[i] = 0.25f;
    brunt_mesh mesh = shape_mesh(&box);
    mesh.uvs[1].data = second_uvs;
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.hull_points = 0;
    collapse c = {brunt_fracture(&mesh, &def, NULL)};
    shape_free(&box);
    assert_non_null(c.fractured);

    uint32_t count = c.fractured->piece_count;
    brunt_pose *poses = calloc((size_t)count * COLLAPSE_FRAMES, sizeof *poses);
    assert_non_null(poses);
    for (uint32_t i = 0; i < count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(c.fractured, i);
        for (uint32_t frame = 0; frame < COLLAPSE_FRAMES; frame++)
            poses[frame * count + i] = pose_at(piece, i, frame, size, piece->center.x < hover_below);
    }
    brunt_error error;
    c.vat =
        brunt_vat_bake(c.fractured, &(brunt_motion){count, COLLAPSE_FRAMES, COLLAPSE_FRAME_RATE, poses}, NULL, &error);
    free(poses);
    if (!c.vat)
        fail_msg("%s", error.message);
    return c;
}

void collapse_free(collapse *c) {
    brunt_vat_destroy(c->vat);
    brunt_fractured_destroy(c->fractured);
}
