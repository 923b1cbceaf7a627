// A world with a ground at y = 0 and one structure in it.
#ifndef TEST_YARD_H
#define TEST_YARD_H

#include "base/pose.h"
#include "brunt/fields.h"
#include "structure/models.h"
#include "support/engine.h"

#define STEP (1.0f / 60)

typedef struct yard {
    brunt_physics *physics;
    brunt_world *world;
    brunt_fractured *model;
    brunt_blueprint *blueprint;
    brunt_actor_id actor;
    brunt_pose *poses; // As of the last step.
    const brunt_world_stats *stats;
} yard;

// Start from all zero for the defaults.
typedef struct yard_def {
    const brunt_world_def *world;
    const brunt_structure_def *structure;
    brunt_tasks tasks;
    double height; // Lifts the structure.
} yard_def;

// It takes the model over.
yard yard_make(brunt_fractured *model, yard_def def);
void yard_free(yard *y);

void yard_step(yard *y);
void yard_run(yard *y, double seconds);
// Fails unless all has frozen by then.
void yard_settle(yard *y, double seconds);
void yard_hit(yard *y, brunt_hit hit);
brunt_field_id yard_field(yard *y, brunt_field_def def);

// With no y or z in `half_size`, a ball.
brunt_body_id yard_body(yard *y, brunt_body_kind kind, brunt_vec3 half_size, float mass, brunt_body_state state);
brunt_body_state state_of(const yard *y, brunt_body_id body);

uint32_t sections_in(const yard *y);
// Of a piece's centre, from where the model has it.
br_vec travel_of(const yard *y, uint32_t piece);
// m, the height of the lowest vertex.
double lowest_of(const yard *y, uint32_t index);

// Breaks every bond, and pushes nothing.
brunt_hit shattering(void);

static inline brunt_body_state state_at(float x, float y, float z) {
    return (brunt_body_state){{{x, y, z}, BR_NO_TURN}, .awake = true};
}

#endif
