/// Particles: cues and events go in, and sprites for your renderer come out. It needs no physics and no world.
///
/// Budgets are fixed when an effect is defined, and nothing else allocates. The same calls give the same bits on any
/// number of threads. It belongs to one thread at a time.
#ifndef BRUNT_EFFECTS_H
#define BRUNT_EFFECTS_H

#include "emitter.h"
#include "hit.h"
#include "lens.h"
#include "physics.h"

typedef struct brunt_effects brunt_effects;

/// What particles move in.
typedef struct brunt_air {
    brunt_vec3 gravity; ///< m/s²
    brunt_vec3 wind;    ///< m/s
    float ground;       ///< m, the height of an endless floor. -BRUNT_UNLIMITED for none.
} brunt_air;

typedef struct brunt_effects_def {
    uint32_t size;
    brunt_air air;
    uint32_t max_sources; ///< Cues that may be running at once. Past this, new ones are dropped.

    /// Colliding particles take turns to cast at this, within `casts` rays in a step. It may be NULL, and must
    /// otherwise outlive them.
    brunt_physics *physics;
    uint32_t casts, mask;

    bool has_standard; ///< It starts with the standard effects, and with rules that answer every kind of damage.
    bool uses_gpu;     ///< Cosmetic emitters are not simulated. Their births are listed for a shader instead.
    uint64_t seed;
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_effects_def;

static inline brunt_effects_def brunt_effects_def_default(void) {
    brunt_effects_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.air.gravity.y = -9.81f;
    def.max_sources = 2048;
    def.casts = 128;
    def.mask = UINT32_MAX;
    def.has_standard = true;
    def.seed = 1;
    return def;
}

/// `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_effects *brunt_effects_create(const brunt_effects_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_effects_destroy(brunt_effects *effects);

/// It is copied, and holds from the next step on.
BRUNT_API bool brunt_effects_set_air(brunt_effects *effects, const brunt_air *air, brunt_error *error);

/// Colliding particles meet this too. It is read by each step, so keep its ranges until you pass another, or NULL.
BRUNT_API bool brunt_effects_set_depths(brunt_effects *effects, const brunt_depth_map *depths, brunt_error *error);

/// Adds an effect, or changes the one of that name. Its particles and cues then carry on under the new emitters, taken
/// in order. After a failure the old ones stay.
BRUNT_API bool brunt_effects_define(brunt_effects *effects, const char *name, const brunt_emitter *emitters,
                                    uint32_t count, brunt_error *error);

/// One playing of an effect.
typedef struct brunt_cue {
    uint32_t size;
    char effect[BRUNT_NAME_SIZE];
    brunt_vec3 position;  ///< m
    brunt_vec3 direction; ///< Any length. Zero is up.
    brunt_vec3 velocity;  ///< m/s, for the emitters that inherit some
    brunt_vec3 tint;      ///< Linear, from 0 to 1.
    float scale;
    float amount;    ///< Multiplies bursts and rates.
    float delay;     ///< s from now
    float duration;  ///< s, of its rates. BRUNT_AUTO takes each emitter's own.
    float reach;     ///< m along `direction`, past which nothing goes, as for a tracer. 0 for no limit.
    uint32_t strand; ///< Cues that share one make one ribbon. 0 for one of its own.
} brunt_cue;

/// With an empty name for NULL, or for one that is too long.
BRUNT_API brunt_cue brunt_cue_make(const char *effect, brunt_vec3 position);

/// All zero is no id. A cue that has ended leaves its id stale, and using that does nothing.
typedef struct brunt_source_id {
    uint32_t index, generation;
} brunt_source_id;

/// `id` may be NULL. A cue that is dropped is no failure, and gets no id.
BRUNT_API bool brunt_effects_start(brunt_effects *effects, const brunt_cue *cue, brunt_source_id *id,
                                   brunt_error *error);

/// Where it is to be at the end of the next step. Births are spread along the way. Returns whether it still runs.
BRUNT_API bool brunt_effects_move(brunt_effects *effects, brunt_source_id id, brunt_vec3 position);

/// Its particles live on.
BRUNT_API void brunt_effects_stop(brunt_effects *effects, brunt_source_id id);

/// Which effect answers an event. A rule for its tag comes first, then one for its material, and then one for any.
typedef struct brunt_rule {
    uint32_t size;
    brunt_event_kind kind;
    uint32_t material;            ///< A brunt_matter or a number of your own, or BRUNT_NONE for any.
    uint32_t tag;                 ///< As a hit gave it, or 0 for any.
    char effect[BRUNT_NAME_SIZE]; ///< Empty for nothing.
    float least_energy;           ///< J, below which nothing happens
    float full_energy;            ///< J, below which there are fewer particles. It may be 0.
    float scale;
    float usual_size; ///< m. The scale also goes with the event's size over this, unless it is 0.
} brunt_rule;

/// For any material and any tag.
BRUNT_API brunt_rule brunt_rule_make(brunt_event_kind kind, const char *effect);

/// It replaces any rule of the same kind, material and tag.
BRUNT_API bool brunt_effects_set_rule(brunt_effects *effects, const brunt_rule *rule, brunt_error *error);

/// The tint that cues have for a material below 32, which is the colour of its dust.
BRUNT_API bool brunt_effects_set_tint(brunt_effects *effects, uint32_t material, brunt_vec3 tint, brunt_error *error);

/// Starts what the rules have for an event. As an effect's budget fills, it is answered with fewer particles, so that
/// the last breaks of a collapse still get some.
BRUNT_API bool brunt_effects_answer(brunt_effects *effects, const brunt_event *event, brunt_error *error);

/// Advances by up to one second.
BRUNT_API bool brunt_effects_step(brunt_effects *effects, float seconds, brunt_error *error);

/// Three RGBA32F texels, as shaders/particles.glsl has them.
typedef struct brunt_particle {
    brunt_vec3 position; ///< m
    float left;          ///< s. It is dead unless this is above 0.
    brunt_vec3 velocity; ///< m/s
    float life;          ///< s
    float radius;        ///< m
    float seed;          ///< A whole number.
    float tint;          ///< A whole number, with 8 bits for each of red, green and blue, lowest first.
    float rested;        ///< s, its age when it came to rest, or below 0
} brunt_particle;

/// Particles that were born in the last step, for shaders/particles.glsl to make.
typedef struct brunt_birth {
    uint32_t count;
    uint32_t seed;        ///< The first one's.
    brunt_vec3 from, to;  ///< m, where the first and the last were born
    float oldest, newest; ///< s, their ages
    brunt_vec3 direction; ///< Of unit length.
    brunt_vec3 velocity;  ///< m/s
    float scale, reach, tint;
} brunt_birth;

/// The particles of one emitter. The library may append fields.
typedef struct brunt_batch {
    const char *effect;
    const brunt_emitter *emitter;
    uint32_t count; ///< 0 on the GPU.
    bool is_on_gpu;
    const brunt_birth *births; ///< Only on the GPU.
    uint32_t birth_count;
} brunt_batch;

/// A batch keeps its index for good, and its pointer until the next definition. An index that is out of range gives
/// NULL.
BRUNT_API uint32_t brunt_effects_batch_count(const brunt_effects *effects);
BRUNT_API const brunt_batch *brunt_effects_batch(const brunt_effects *effects, uint32_t index);

/// All zero for a particle that is out of range.
BRUNT_API brunt_particle brunt_batch_particle(const brunt_batch *batch, uint32_t index);

/// A particle as it is drawn: five RGBA32F texels, as shaders/sprites.glsl has them.
typedef struct brunt_sprite {
    brunt_vec3 position; ///< m
    float radius;        ///< m
    brunt_vec3 tail;     ///< m, to the other end of a streak or a ribbon, or along a wake's axis to its face
    float tail_radius;   ///< m
    brunt_vec3 color;    ///< Linear.
    float opacity;
    float frame; ///< Of its flipbook: a share of them all, or a number if the emitter has a frame rate.
    float angle; ///< rad
    float glow;
    float variant; ///< From 0 to 1, and the same all its life.

    /// A mesh's. For a ribbon, the `tail` and the `opacity` of the sprite at its other end.
    brunt_quat rotation;
} brunt_sprite;

/// Fills one for each particle, as it will be so many seconds after the last step.
BRUNT_API void brunt_batch_sprites(const brunt_batch *batch, float ahead, brunt_sprite *sprites);

/// Fills the first `count` of `order` with the sprites' indices, farthest first. It needs room for 4 × `count`.
BRUNT_API void brunt_sort_sprites(const brunt_sprite *sprites, uint32_t count, const brunt_lens *lens, uint32_t *order);

/// The library may append fields.
typedef struct brunt_effects_stats {
    double time; ///< s
    float step;  ///< s, of the last
    float phase; ///< Of the curl noise in that step, from 0 to 1.
    brunt_air air;
    uint32_t particles, sources;
    uint64_t born, dropped; ///< Particles so far. The second found no room.
} brunt_effects_stats;

/// NULL for no effects.
BRUNT_API const brunt_effects_stats *brunt_effects_get_stats(const brunt_effects *effects);

/// Of every particle. It visits them all, so it is not for each step.
BRUNT_API uint64_t brunt_effects_hash(const brunt_effects *effects);

#endif
