// Fractured shapes with a made-up motion whose every pose is known, for the playback and export tests.
#ifndef TEST_SCENE_H
#define TEST_SCENE_H

#include "brunt/masked_vat.h"
#include "support/shapes.h"

#define SCENE_RATE 30.0f

typedef struct scene {
    brunt_fractured *fractured;
    brunt_motion motion;
    brunt_pose *poses;
    brunt_vat *vat;
} scene;

// Piece i waits scene_wait(i) frames, then spins and flies `travel` metres, and rests for the last two frames.
scene scene_make(const brunt_mesh *mesh, uint32_t pieces, uint32_t frames, br_vec travel);
// Frees the shape.
scene scene_of_shape(shape *s, uint32_t pieces, uint32_t frames, br_vec travel);
// 4 x 3 x 0.3 m, standing on y = 0 and centred in x and z.
scene scene_wall(uint32_t pieces, uint32_t frames);
void scene_free(scene *s);

static inline uint32_t scene_wait(uint32_t piece) {
    return piece % 4;
}

static inline brunt_pose scene_pose(const scene *s, uint32_t piece, uint32_t frame) {
    return s->poses[frame * s->motion.piece_count + piece];
}

// The piece that a vertex of a VAT's mesh belongs to, found as a shader would.
uint32_t piece_of_vertex(const brunt_vat *vat, uint32_t vertex);

// The furthest that a VAT puts any of its vertices from where the scene's motion has it, in any frame.
double worst_vertex_error(const scene *s, const brunt_vat *vat);

// The plain arrays of a VAT, with its mesh.
brunt_vat_def arrays_of(const brunt_vat *vat);

// Fails unless the two have the same bits in every array but the mesh's materials.
void assert_same_vat(const brunt_vat *a, const brunt_vat *b);

#endif
