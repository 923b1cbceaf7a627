/// Decals: bullet marks and blood on structures, Masked VATs, bodies and the ground. Events go in, and a small texture
/// for each mesh comes out. They are cosmetic: they need no world, and no saved state holds them.
///
/// A decal lies in its mesh's rest space, so it moves with the piece that it is on, and parts where the pieces do.
/// Only creation allocates. They belong to one thread at a time, except that any number may make the calls that take
/// them as const.
#ifndef BRUNT_DECALS_H
#define BRUNT_DECALS_H

#include "hit.h"

/// How many of the latest one mesh shows, and the RGBA texels that hold them.
#define BRUNT_MAX_SHOWN_DECALS 96u
#define BRUNT_DECAL_TEXELS 482u

typedef struct brunt_decals brunt_decals;

/// A place on something rigid, which is either an actor or a body.
typedef struct brunt_decal_site {
    brunt_actor_id actor; ///< A structure, a puppet or a Masked VAT.
    brunt_body_id body;   ///< With no actor, a body of the host's, such as the ground.
    uint32_t material;    ///< A brunt_matter chooses the look of a bullet's mark. Any other number looks like concrete.
    brunt_pose frame;     ///< Takes the mesh's rest space to the world's, for the piece that is there.
    brunt_vec3 position;  ///< m, in the world
    brunt_vec3 normal;    ///< Out of the surface, in the world.
    float reserved[4];
} brunt_decal_site;

typedef struct brunt_decals_def {
    uint32_t size;
    uint32_t capacity;   ///< Past this, each new one replaces the oldest.
    float bullet_radius; ///< m, to the edge of a mark's dust. 0 for no marks.
    float blood_radius;  ///< m, to the furthest drop from a usual wound. 0 for no blood.
    float blood_speed;   ///< m/s, at which it leaves an exit wound
    float drying;        ///< s, until blood is dry
    brunt_vec3 gravity;  ///< m/s²

    /// Finds the first thing on a ray, for blood to land on, as brunt_world_find_site does. With NULL there is no
    /// blood.
    bool (*find_site)(void *user, brunt_vec3 from, brunt_vec3 travel, brunt_decal_site *site);
    void *user;

    uint64_t seed;
    brunt_allocator allocator;
} brunt_decals_def;

static inline brunt_decals_def brunt_decals_def_default(void) {
    brunt_decals_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.capacity = 1024;
    def.bullet_radius = 0.1f;
    def.blood_radius = 0.5f;
    def.blood_speed = 7.0f;
    def.drying = 60.0f;
    def.gravity.y = -9.81f;
    def.seed = 1;
    return def;
}

/// `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_decals *brunt_decals_create(const brunt_decals_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_decals_destroy(brunt_decals *decals);

/// Wipes them all away. NULL is allowed.
BRUNT_API void brunt_decals_clear(brunt_decals *decals);

/// Later versions may add more.
typedef enum brunt_decal_kind { BRUNT_DECAL_BULLET = 0, BRUNT_DECAL_BLOOD = 1 } brunt_decal_kind;

typedef struct brunt_decal_def {
    uint32_t size;
    brunt_decal_kind kind;
    brunt_decal_site site;
    float radius;      ///< m. Nothing of it lies further out.
    brunt_vec3 travel; ///< The way that blood came, in the world. The more it slants, the longer the stain.
} brunt_decal_def;

static inline brunt_decal_def brunt_decal_def_default(void) {
    brunt_decal_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.site.frame.rotation.w = def.site.normal.y = 1.0f;
    def.radius = 0.1f;
    return def;
}

/// One of your own. `time` is in seconds, on any clock.
BRUNT_API bool brunt_decals_add(brunt_decals *decals, const brunt_decal_def *def, double time, brunt_error *error);

/// Give it each of a step's events in order, with one `time`. A shot that has a `frame` leaves a mark. A wound that
/// bleeds drips, and one that a hit came out of sprays what is behind it. Other events do nothing.
BRUNT_API bool brunt_decals_answer(brunt_decals *decals, const brunt_event *event, double time, brunt_error *error);

/// Of those that it holds, of one kind. 0 for NULL.
BRUNT_API uint32_t brunt_decals_count(const brunt_decals *decals, brunt_decal_kind kind);

/// Fills BRUNT_DECAL_TEXELS × 4 floats for shaders/decals.glsl, with the decals of an actor or else of a body as they
/// are at a time, which may be in the past. Returns how many it shows. At 0 it writes nothing: draw with no decal code.
BRUNT_API uint32_t brunt_decals_gather(const brunt_decals *decals, brunt_actor_id actor, brunt_body_id body,
                                       double time, float *texels);

/// What covers one point. The first six are from 0 to 1.
typedef struct brunt_decal_cover {
    float pit;       ///< A bullet's hole, and the shade about it.
    float chip;      ///< The surface has come away.
    float dust;      ///< It is dirty.
    float blood;     ///< There is blood...
    float pool;      ///< ...this thick...
    float dry;       ///< ...and this dry.
    uint32_t matter; ///< Of the chip.
    brunt_vec3 tilt; ///< To add to the normal, in the rest space.
} brunt_decal_cover;

/// The twin of shaders/decals.glsl, for gathered texels. `normal` is of unit length, and `pixel` is the metres that a
/// pixel covers.
BRUNT_API brunt_decal_cover brunt_decals_cover(const float *texels, brunt_vec3 rest, brunt_vec3 normal, float pixel);

#endif
