// The built-in mannequin, and a crowd of one on a ground at y = 0.
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "base/angle.h"
#include "base/pose.h"
#include "brunt/crowd.h"
#include "brunt/import.h"
#include "support/engine.h"
#include "support/test.h"

enum { IDLE, WALK, RUN, AIM, CLIPS, MOST_BONES = 40 };

#define DEGREE (BR_PI / 180)

extern brunt_error stage_error;

// Fails the test with `stage_error` unless it is true.
#define assert_went_well(outcome)                                                                                      \
    do {                                                                                                               \
        if (!(outcome)) {                                                                                              \
            print_error("%s\n", stage_error.message);                                                                  \
            fail();                                                                                                    \
        }                                                                                                              \
    } while (0)

// For a whole test program.
extern brunt_model *mannequin_model;
extern brunt_figure *mannequin;
extern brunt_ragdoll *mannequin_doll;

// For cmocka's group set-up and tear-down.
int mannequin_open(void **state);
int mannequin_close(void **state);

uint32_t bone_named(const char *name);
uint32_t body_named(const char *name);

typedef struct posed {
    brunt_pose bones[MOST_BONES];
} posed;

// A world pose at the origin. BRUNT_NONE is the rest pose.
posed pose_in(const brunt_figure *figure, uint32_t clip, double time);

// Where a ray that runs along -Z meets the mannequin at rest.
brunt_spot spot_at(float x, float y);

double distance_between(brunt_vec3 a, brunt_vec3 b);

// Its one character walks along +Z, at the speed that the clip means.
typedef struct stage {
    brunt_physics *physics;
    brunt_crowd *crowd;
    const brunt_ragdoll *doll;
    brunt_actor_id id;
    const brunt_character_status *status;
    uint32_t clip;
    float step, speed;
    double clock;
    posed animation;

    // The worst, and the counts, since the test last zeroed them.
    double peak, gap;
    uint32_t events[BRUNT_EVENT_KINDS];
} stage;

stage stage_for(const brunt_ragdoll *doll, uint32_t clip, float rate, brunt_tasks tasks);
void stage_free(stage *s);
// Returns the root mean square of its tracking error.
double stage_run(stage *s, double seconds);

void stage_play(stage *s, brunt_character_preset preset, const char *set);
// A bullet's, at the middle of a body.
brunt_hit hit_on(const stage *s, const char *body, brunt_vec3 impulse);
void stage_hit(stage *s, const char *body, brunt_vec3 impulse);
brunt_body_id stage_box(stage *s, brunt_body_kind kind, float mass, brunt_vec3 center, brunt_vec3 half_size);

brunt_vec3 body_place(const stage *s, const char *body);
// rad, between a body as it shows and as it is animated.
double turn_off_clip(const stage *s, const char *body);

static inline stage stage_make(uint32_t clip) {
    return stage_for(mannequin_doll, clip, 60, (brunt_tasks){0});
}

#endif
