// One run of a scene: its actors as they are loaded, simulated, recorded and drawn.
#ifndef APP_SHOW_H
#define APP_SHOW_H

#include "scenes/run.h"
#include "scenes/scene.h"
#include "staging.h"

#include "brunt/render.h"

// Pieces and their looks, which actors of the same model and recipe share. A body is one piece.
typedef struct costume {
    session workshop;
    uint64_t key;
    uint32_t wearers;
    const brunt_drawable *drawable; // While the film is open.
} costume;

typedef struct player {
    const entry *entry;
    costume *costume;
    bool owns_costume, owns_blueprint;
    brunt_blueprint *blueprint;
    brunt_pose placement;
    brunt_pose *poses; // For each piece.
    uint32_t track;    // In its take.
    entry hairlines;
    brunt_hairlines cracks;

    brunt_take *played; // For a puppet.
    uint32_t played_track;
    entry play;

    brunt_actor_id actor;
    brunt_body_id body;
} player;

typedef struct recorded {
    brunt_recorder *recorder;
    const brunt_pose **poses; // For each track.
    brunt_take *take;
} recorded;

typedef struct show {
    session *session;
    scene scene;
    player *players;      // By an actor's index.
    recorded *recordings; // By a take's.
    staging stage;
    float ground_height;
    bool has_begun; // The players and recordings are there.
} show;

static inline const brunt_fractured *pieces_of(const player *p) {
    return p->costume->workshop.fractured;
}

static inline uint64_t mix_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3u; // FNV-1a
    return hash;
}

#define NO_BOX ((brunt_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// cast.c
// Reads each actor's options and recipe, which is quick, so that a mistake shows before the long work.
bool plan_cast(show *sh);
bool load_cast(show *sh);
void free_cast(show *sh);
// Holds a player's pieces at their `poses`.
void grow_to_hold(brunt_box *box, const player *p);

// cache.c
// Of the options of every step.
uint64_t hash_recipe(const session *workshop);
// Runs the steps, unless the cache has their result.
bool fracture_or_recall(session *workshop, const settings *command, bool *was_cached);

// perform.c
bool perform(show *sh);

// takes.c
bool start_takes(show *sh);
bool record_frame(show *sh);
bool finish_takes(show *sh);
// Where the film shows a player's take, at a time on its own clock.
double time_in_take(const show *sh, const player *p, double time);

// outputs.c
bool check_outputs(show *sh);
bool write_outputs(show *sh);

// footage.c. Any path may be NULL.
bool film_show(show *sh, const char *gif, const char *sheet, const char *video);

#endif
