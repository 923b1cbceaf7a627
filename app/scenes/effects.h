// A scene's particles, weapons, looks and markers. What starts particles is written down as the scene is simulated, and
// the film plays that again on each take's own clock.
#ifndef APP_EFFECTS_H
#define APP_EFFECTS_H

#include "armoury/armoury.h"

typedef enum note_kind { NOTE_EVENT, NOTE_CUE, NOTE_MOVE, NOTE_EDITION } note_kind;

typedef struct note {
    note_kind kind;
    uint32_t step; // That it comes before.
    struct note *next;
    union {
        brunt_event event;
        struct {
            brunt_cue cue;
            brunt_source_id id; // While it plays.
        } start;
        struct {
            const struct note *start;
            brunt_vec3 position;
        } move;
        struct {
            const edition *edition;
            uint32_t tag; // Of the weapon that it is for, or 0.
        } change;
    };
} note;

// The particles of one take.
typedef struct theatre {
    note *first, *last;
    bool has_action; // Something more than editions.

    // While it plays.
    brunt_effects *effects;
    note *played; // The last that has been.
    uint32_t steps;
    float ahead; // s past the last of them
    struct gpu_batch *gpu;
} theatre;

typedef struct gpu_batch {
    uint32_t index;
    brunt_gpu_particles *particles;
    struct gpu_batch *next;
} gpu_batch;

// A weapon as it was at the end of one step.
typedef struct stance {
    brunt_pose pose;
    const artwork *model;
    const brunt_projectile *projectiles;
    uint32_t projectile_count;
    float swing; // rad, of a blade
} stance;

typedef struct gunner {
    const entry *entry;
    const asset *asset;
    const edition *edition; // That the weapon has.
    brunt_weapon *weapon;
    const entry *order, *aiming; // The last cue to fire, and the last that said where to.
    double last_round;           // s
    brunt_vec3 last_place;       // m, as the step before began
    stance *stances;             // One for the start, and one for each step.
} gunner;

// An effect that follows an actor.
typedef struct follower {
    const entry *entry;
    const note *start;
    struct follower *next;
} follower;

typedef struct effects_crew {
    armoury armoury;
    theatre *theatres;      // By a take's index.
    brunt_physics *scenery; // What their particles meet. NULL until one plays, and if there is nothing.
    gunner *gunners;
    follower *followers;
    uint32_t steps; // That have been taken.
} effects_crew;

#endif
