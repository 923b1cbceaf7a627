/// Deforming surfaces in a physics world: they scratch one another, take bullets, and shed their glass.
///
/// It is cosmetic, and moves no body. Use it alone, or through brunt_world_wear. It belongs to one thread at a time.
#ifndef BRUNT_WEAR_H
#define BRUNT_WEAR_H

#include "damage.h"
#include "physics.h"

typedef struct brunt_wear brunt_wear;

typedef struct brunt_wear_def {
    uint32_t size;

    /// The layers that shards and bullets meet as the world. By default, all but those of cars, their parts and
    /// characters.
    uint32_t mask;

    float grain;         ///< m, the size of the crumbs of tempered glass. A very large pane makes larger ones.
    float bore;          ///< m, the radius of a bullet's hole
    uint32_t max_shards; ///< Past this, the oldest pane's go.
    uint32_t sensors;    ///< Whose tension one surface maps in a step. The others wait their turn.
    uint32_t piled;      ///< Shards that may slide about in surfaces at once. Past this they stay where they land.
    uint32_t casts;      ///< Rays that shards may cast at the world in one step.
    float cull_distance; ///< m from the viewer, past which a damaged surface dissolves. BRUNT_UNLIMITED for never.
    float dissolve_time; ///< s
    uint64_t seed;
    brunt_allocator allocator;
} brunt_wear_def;

static inline brunt_wear_def brunt_wear_def_default(void) {
    brunt_wear_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.mask = ~(1u << 29 | 1u << 28 | 1u << 27);
    def.grain = 0.025f;
    def.bore = 0.007f;
    def.max_shards = 40000;
    def.sensors = 6000;
    def.piled = 2500;
    def.casts = 256;
    def.cull_distance = BRUNT_UNLIMITED;
    def.dissolve_time = 0.8f;
    def.seed = 1;
    return def;
}

/// `physics` must outlive it. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_wear *brunt_wear_create(brunt_physics *physics, const brunt_wear_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_wear_destroy(brunt_wear *wear);

typedef struct brunt_worn_def {
    uint32_t size;
    const brunt_proxy *proxy; ///< It must outlive the wear.
    brunt_pose pose;
    brunt_vec3 paint;  ///< As in brunt_surface_def.
    uint32_t material; ///< Any number. Events repeat it.

    /// Its contacts scratch the surface, and bullets pass through it to the surface itself. It may be no id.
    brunt_body_id body;

    /// What it is the surface of. Events then name this, and a hit may have it as its target.
    brunt_actor_id owner;

    bool has_open_panes; ///< No shape covers its glass, so any body that runs into that breaks it.
    bool is_frameless;   ///< Nothing holds its panes, so no shard stays behind.
} brunt_worn_def;

static inline brunt_worn_def brunt_worn_def_default(void) {
    brunt_worn_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pose.rotation.w = 1.0f;
    def.paint.x = def.paint.y = def.paint.z = BRUNT_AUTO;
    return def;
}

/// Returns no id on failure.
BRUNT_API brunt_actor_id brunt_wear_add_surface(brunt_wear *wear, const brunt_worn_def *def, brunt_error *error);

/// Shards that it held or carried fall.
BRUNT_API bool brunt_wear_remove_surface(brunt_wear *wear, brunt_actor_id surface, brunt_error *error);

/// By the surface's id or its owner's. Place and deform this before each step in which it moves, and draw its marks.
/// The wear destroys it. NULL for a stale id.
BRUNT_API brunt_surface *brunt_wear_surface(const brunt_wear *wear, brunt_actor_id surface);

/// In world space. It lands at once, and its events are among the next step's.
BRUNT_API bool brunt_wear_hit(brunt_wear *wear, const brunt_hit *hit, brunt_error *error);

/// Where culling is measured from, in metres.
BRUNT_API bool brunt_wear_set_viewer(brunt_wear *wear, brunt_vec3 position, brunt_error *error);

/// Call it after each step of the physics. If memory and its `reserve` both run out, the wear can only be destroyed.
BRUNT_API bool brunt_wear_step(brunt_wear *wear, float seconds, brunt_error *error);

/// The last step's events, sorted by kind and then by actor. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_wear_event_count(const brunt_wear *wear);
BRUNT_API const brunt_event *brunt_wear_event(const brunt_wear *wear, uint32_t index);

/// Two RGBA32F texels, as shaders/pieces.glsl reads them.
typedef struct brunt_shard_pose {
    brunt_quat rotation;
    brunt_vec3 position; ///< m, of its pivot in the world
    float reserved;
} brunt_shard_pose;

/// All the shards of one pane, which are one draw call. The library may append fields.
typedef struct brunt_shards {
    uint32_t serial; ///< It counts up from 0, so a number that is new to you has a mesh to upload.
    brunt_actor_id surface;
    uint32_t pane;

    brunt_mesh mesh;      ///< Each vertex is measured from its shard's pivot. Its materials are the model's.
    brunt_stream numbers; ///< 1 float, the vertex's shard.
    brunt_stream edges;   ///< 1 float, which is 1 on a broken edge and 0 on a face.

    uint32_t count;
    float radius; ///< m, of the largest
    const brunt_shard_pose *poses;
    uint32_t version; ///< It changes with the poses.
} brunt_shards;

/// The oldest first. They last until the next hit or step. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_wear_shards_count(const brunt_wear *wear);
BRUNT_API const brunt_shards *brunt_wear_shards(const brunt_wear *wear, uint32_t index);

/// Each shard is counted once. The library may append fields.
typedef struct brunt_wear_stats {
    uint32_t held;    ///< Still in a frame.
    uint32_t flying;  ///< On the cheap path, which meets only the world.
    uint32_t piled;   ///< Moving in or on a surface.
    uint32_t riding;  ///< Settled there.
    uint32_t resting; ///< Settled on the world.
    uint32_t casts;   ///< At the world, in the last step.
} brunt_wear_stats;

/// As of the last step. NULL for no wear.
BRUNT_API const brunt_wear_stats *brunt_wear_get_stats(const brunt_wear *wear);

/// Of every mark and shard. It visits them all, so it is not for each step.
BRUNT_API uint64_t brunt_wear_hash(const brunt_wear *wear);

#endif
