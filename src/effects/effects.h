// What stands behind brunt_effects.
#ifndef BR_EFFECTS_H
#define BR_EFFECTS_H

#include "base/array.h"
#include "base/lattice_noise.h"
#include "base/random.h"
#include "brunt/effects.h"
#include "physics/checks.h"

enum {
    BR_SEEDS = 1 << 24, // A float holds them all.
    BR_CHUNK = 4096,    // Particles that one task moves.
    BR_TINTS = 32,
    BR_GPU_BIRTHS = 256 // Of one emitter in a step.
};

#define BR_USUAL_BLAST 7.0f // m across, at which an explosion has a scale of 1

// Which of a particle's random draws is for what. shaders/particles.glsl has the same.
enum { BR_DRAW_SIZES, BR_DRAW_WAY, BR_DRAW_PLACE, BR_DRAW_TURN, BR_DRAW_AXIS };

// What a plain step never reads.
typedef struct br_trait {
    float life, radius, rested;
    uint32_t seed, tint;
    uint32_t strand; // The same along one ribbon.
} br_trait;

typedef struct br_plane {
    brunt_vec3 normal; // Zero for none.
    float offset;
} br_plane;

typedef struct br_pool {
    brunt_batch shown;
    brunt_emitter emitter;
    br_arena *arena;

    // Each has room for a whole number of fours.
    float *positions[3], *velocities[3], *left;
    br_trait *traits;
    br_plane *planes; // What each found on its path. NULL unless it casts.
    bool *has_dead;   // For each chunk.
    uint32_t next_caster;
    brunt_birth *births;
} br_pool;

typedef struct br_effect {
    char name[BRUNT_NAME_SIZE];
    uint32_t count, made; // Pools past the count are kept empty, so that batches keep their indices.
    br_pool *pools[BRUNT_MAX_EMITTERS];
} br_effect;

typedef struct br_source {
    uint32_t generation; // Odd while it runs.
    uint32_t serial;
    const br_effect *effect;
    brunt_cue cue;
    brunt_vec3 last_position;
    double age; // s, which is below 0 while it waits.
} br_source;

struct brunt_effects {
    br_arena arena;
    brunt_effects_def def;
    brunt_effects_stats stats;
    brunt_depth_map depths;
    BR_ARRAY(void *) effects, pools;
    BR_ARRAY(brunt_rule) rules;
    brunt_vec3 tints[BR_TINTS];

    br_source *sources;
    uint32_t *slots; // Those that run come first, oldest first, and the free ones after them.
    uint32_t serial;
};

static inline br_vec br_draw_of(uint32_t seed, int purpose) {
    return br_lattice_draw((br_vec){seed, purpose, 0});
}

static inline br_vec br_lane_vec(float *const streams[3], uint32_t index) {
    return (br_vec){streams[0][index], streams[1][index], streams[2][index]};
}

static inline void br_set_lanes(float *const streams[3], uint32_t index, br_vec v) {
    streams[0][index] = (float)v.x;
    streams[1][index] = (float)v.y;
    streams[2][index] = (float)v.z;
}

// emitters.c
bool br_check_name(const char *name, const char *what, brunt_error *error);
// Empty if it does not fit.
void br_copy_name(char name[BRUNT_NAME_SIZE], const char *given);

// effects.c
// NULL, with an error, if there is none.
br_effect *br_find_effect(const brunt_effects *effects, const char *name, brunt_error *error);

// sources.c
void br_run_sources(brunt_effects *effects, float seconds);

// births.c
void br_give_birth(brunt_effects *effects, br_pool *pool, brunt_birth birth, uint32_t strand);

// motion.c
void br_move_pool(const brunt_effects *effects, br_pool *pool);
void br_bury_dead(br_pool *pool);

// collide.c
void br_collide(const brunt_effects *effects, br_pool *pool, uint32_t begin, uint32_t end);
bool br_cast_ahead(brunt_effects *effects, brunt_error *error);

// rules.c
// Any of the same kind, material and tag.
void br_forget_rule(brunt_effects *effects, const brunt_rule *rule);
bool br_add_standard(brunt_effects *effects, brunt_error *error);

#endif
