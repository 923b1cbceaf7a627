// A set of effects that has one effect, "own", and no ground.
#ifndef TEST_SPRAY_H
#define TEST_SPRAY_H

#include "base/vec.h"
#include "brunt/effects.h"
#include "support/test.h"

#define FRAME (1.0f / 60)

extern brunt_error spray_error;

brunt_effects_def bare_def(void);

// Particles that last for 10 s, and stay where they are born.
brunt_emitter still_emitter(float burst);

// They fly every way, through drag and curl noise, and bounce.
brunt_emitter lively_emitter(float burst);

// `def` may be NULL.
brunt_effects *make_spray(const brunt_emitter *emitter, const brunt_effects_def *def);
brunt_source_id start_spray(brunt_effects *effects, brunt_cue cue);
void run_spray(brunt_effects *effects, float step, int steps);

static inline brunt_cue cue_at(float x, float y, float z) {
    return brunt_cue_make("own", (brunt_vec3){x, y, z});
}

static inline brunt_particle particle_of(const brunt_effects *effects, uint32_t index) {
    return brunt_batch_particle(brunt_effects_batch(effects, 0), index);
}

static inline uint32_t live_in(const brunt_effects *effects) {
    return brunt_effects_get_stats(effects)->particles;
}

#endif
