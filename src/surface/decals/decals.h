// The ring of decals, and their texels as shaders/decals.glsl reads them.
#ifndef BR_DECALS_H
#define BR_DECALS_H

#include "base/arena.h"
#include "base/random.h"
#include "brunt/decals.h"

enum { BR_DECAL_SLABS = 32, BR_DECALS_IN_FLOAT = 24 };

// In place of a brunt_matter.
#define BR_BLOOD_LOOK (-1.0f)

typedef struct br_decal_texels {
    brunt_vec3 position;
    float radius;
    brunt_vec3 normal;
    float look;
    brunt_vec3 along; // Across the surface: the way that blood slid, or that wood's grain runs.
    float stretch;
    float run[2]; // Radii that blood has run, along that and across it.
    float seed, dry;
} br_decal_texels;

// The box about the decals is cut into slabs along each axis, and each slab has a bit for every decal that reaches it.
// So a pixel tests only those that are in all three of its own.
typedef struct br_decal_sheet {
    float low[4], slabs_per_metre[4];
    float slabs[3][BR_DECAL_SLABS][4];
    br_decal_texels decals[BRUNT_MAX_SHOWN_DECALS];
} br_decal_sheet;

_Static_assert(sizeof(br_decal_sheet) == BRUNT_DECAL_TEXELS * sizeof(float[4]), "The header states its size.");

typedef struct br_decal {
    brunt_actor_id actor;
    brunt_body_id body;
    double time;
    br_decal_texels texels; // Once it has spread and run.
} br_decal;

struct brunt_decals {
    br_arena arena;
    brunt_decals_def def;
    br_decal *ring;
    uint64_t made;
    br_random random;
    brunt_event entry; // The last wound, unless that was a way out.
    double entry_time;
};

// m, each way from its plane. A hull may stand this far off the surface that it is for.
static inline double br_decal_depth(double radius) {
    return br_max(0.4 * radius, 0.1);
}

static inline uint32_t br_decals_held(const brunt_decals *d) {
    return d->made < d->def.capacity ? (uint32_t)d->made : d->def.capacity;
}

#endif
