/// Rigid-body vertex animation textures in the VAT 3.0 layout: a recorded collapse that a vertex shader plays back.
///
/// A VAT is immutable, so any number of threads may use it until it is destroyed.
#ifndef BRUNT_VAT_H
#define BRUNT_VAT_H

#include "fracture.h"
#include "motion.h"

#define BRUNT_VAT_MAX_WIDTH 1024u
#define BRUNT_VAT_MAX_HEIGHT 16384u

/// A baked animation. It is immutable, so any number of threads and instances may share it. The library may append
/// fields to this struct: reach it through the pointer that it returns.
typedef struct brunt_vat {
    uint32_t piece_count;
    uint32_t frame_count;
    float frame_rate; ///< frames per second

    /// Two RGBA32F textures, ready for upload, with the row at v = 0 first. Piece i at frame f is texel
    /// f * rows_per_frame * width + i. Sample them with no filtering, mipmaps or sRGB.
    uint32_t width, height, rows_per_frame;
    const float *positions; ///< Where the pivot is (m), and in alpha which quaternion component is left out.
    const float *rotations; ///< The other three components, and in alpha the turns to the next frame.
    brunt_box bounds;       ///< Holds every piece in every frame.

    /// One entry for each piece.
    const brunt_vec3 *pivots; ///< m, at rest
    const brunt_box *boxes;   ///< At rest.
    const uint8_t *anchors;   ///< 1 for a piece that stands with no help from its neighbours, otherwise 0.
    const uint32_t *lead_ins; ///< The last frame before the piece visibly moves; the last of all if it never does.

    /// Piece i holds on to neighbors[neighbor_starts[i]] up to, but not including, neighbors[neighbor_starts[i + 1]].
    /// Those nearest to an anchor come first.
    const uint32_t *neighbor_starts;
    const uint32_t *neighbors;
    uint32_t link_count; ///< How many pairs of neighbours were added, to tie groups that had no path to an anchor.

    /// Every piece at rest. It is indexed, its triangles are sorted by material, and its streams are interleaved in
    /// one buffer that starts at `positions.data`. UV set 1 is the centre of the piece's texel in frame 0, set 2 is
    /// (pivot x, 0) and set 3 is (pivot y, pivot z). It is empty for a VAT that was created with no mesh.
    brunt_mesh mesh;

    /// m, where to put the ground: at the model's lowest point, unless its pieces come to rest far below that.
    float ground;
} brunt_vat;

/// Where a UV set of the source model is in the VAT's mesh. Sets that would land past the last one are dropped.
static inline uint32_t brunt_vat_uv_set(uint32_t source_set) {
    return source_set ? source_set + 3 : 0;
}

typedef struct brunt_vat_bake_def {
    uint32_t size;

    /// m. A piece's lead-in lasts while no point of it is further than this from rest, so this is also the largest
    /// jump when it is ejected. BRUNT_AUTO scales it to the piece and the model.
    float still_distance;

    /// One for each piece, not 0 for an anchor. NULL takes the model's anchored pieces, and those that touch its lowest
    /// plane. With no anchor at all, no piece ever falls for lack of support.
    const uint8_t *anchors;
    brunt_allocator allocator;
} brunt_vat_bake_def;

static inline brunt_vat_bake_def brunt_vat_bake_def_default(void) {
    brunt_vat_bake_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.still_distance = BRUNT_AUTO;
    return def;
}

/// Bakes a motion of two frames or more. Nothing of the arguments is kept except the allocator. `def` may be NULL.
/// Returns NULL on failure.
BRUNT_API brunt_vat *brunt_vat_bake(const brunt_fractured *fractured, const brunt_motion *motion,
                                    const brunt_vat_bake_def *def, brunt_error *error);

/// A VAT as plain arrays, for an engine that loads the files by itself. The fields mean what brunt_vat's do.
typedef struct brunt_vat_def {
    uint32_t size;
    uint32_t piece_count;
    uint32_t frame_count;
    float frame_rate;

    /// The textures, min(piece_count, BRUNT_VAT_MAX_WIDTH) wide with no padding, in HDR mode.
    const float *positions, *rotations;
    const brunt_box *boxes;
    const brunt_vec3 *pivots; ///< NULL takes them from frame 0.
    const uint8_t *anchors;   ///< NULL anchors the pieces on the lowest plane.
    const uint32_t *lead_ins; ///< NULL measures them.

    /// In any order, and a pair need be listed only once. NULL for none, which links pieces by distance alone.
    const uint32_t *neighbor_starts, *neighbors;

    /// With UV sets 0 to 3; marker triangles are dropped. NULL is allowed: rays then meet boxes instead of triangles.
    const brunt_mesh *mesh;
    brunt_allocator allocator;
} brunt_vat_def;

static inline brunt_vat_def brunt_vat_def_default(void) {
    brunt_vat_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.frame_rate = 30.0f;
    return def;
}

/// Checks and copies the arrays. Returns NULL on failure.
BRUNT_API brunt_vat *brunt_vat_create(const brunt_vat_def *def, brunt_error *error);

/// Destroy its instances first. NULL is allowed.
BRUNT_API void brunt_vat_destroy(brunt_vat *vat);

/// A piece's pose at a frame, blended between whole frames and held at both ends: the C twin of brunt_vat_sample in
/// shaders/masked_vat.glsl. A vertex goes to rotate(rotation, vertex - pivot) + position. A piece that is out of range
/// gives the identity.
BRUNT_API brunt_pose brunt_vat_sample(const brunt_vat *vat, uint32_t piece, float frame);

#endif
