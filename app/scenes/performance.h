// A scene while it is simulated.
#ifndef APP_PERFORMANCE_H
#define APP_PERFORMANCE_H

#include "scenes/show.h"

typedef struct fastening {
    brunt_joint_id id;
    brunt_yield_def yield; // At full strength.
    double broke_at;       // s, or 0
    bool is_made;
} fastening;

typedef struct tether {
    brunt_control_id id;
    bool has_roused; // It has made a character's body simulated, which was on demand.
} tether;

// A hand that drags a body.
typedef struct grip {
    brunt_vec3 from, target;
    uint32_t grabs; // Steps left in which to find something to hold.
    brunt_body_id body;
    brunt_vec3 point; // In that body's space.
} grip;

typedef struct performance {
    show *show;
    brunt_error *error;
    brunt_physics *physics;
    brunt_world *world;
    brunt_traffic *traffic; // NULL with no cars.
    brunt_crowd *crowd;     // Likewise.
    brunt_wear *wear;
    brunt_field_id *fields;
    tether *controls;
    fastening *joints;
    grip grip;
    brunt_field_id stirring;
    const entry *last_hit, *last_act, *last_show; // That have landed. The sandbox adds more as it goes.
    uint32_t step_count;                          // Of the whole scene.
    uint32_t step;                                // That is being taken.
    uint32_t first_step;                          // That a restore has brought it to.
    double watched_at;                            // ms, when the assets' files were last looked at
    float seconds;                                // Of a step.
    double total_ms, longest_ms, last_ms;
    double system_ms[BRUNT_SYSTEMS]; // In all.
    uint32_t most_bodies, most_debris;
    uint64_t hash;
} performance;

// A cue belongs to the step that starts nearest to it.
static inline bool is_due(const performance *run, const entry *e, double end) {
    return e->at < end - run->seconds / 2;
}

// The next of a list, if it is due.
static inline const entry *next_due(const performance *run, entries list, const entry *last, double end) {
    const entry *e = last ? last->next : list.first;
    return e && is_due(run, e, end) ? e : NULL;
}

// What takes no longer than a step happens at once.
static inline bool is_gradual(const performance *run, const entry *e) {
    return e->duration > run->seconds;
}

// perform.c. Close it even after a failure.
bool open_performance(performance *run, show *sh);
bool take_step(performance *run);
uint64_t hash_performance(const performance *run);
void close_performance(performance *run);

// set_up.c
bool set_stage(performance *run);
void reserve_heap(const show *sh);
// An empty one, to suit the scene. NULL on failure.
brunt_physics *create_physics(const performance *run);

// prompter.c
bool direct(performance *run, double end);
bool pose_puppet(performance *run, player *p, double time);
brunt_field_def field_at(const performance *run, const entry *e, double time);
void warn_of_a_miss(const performance *run, const entry *e);

// states.c. Each does nothing unless the command line asks for it.
bool save_if_due(performance *run);
// Swaps the world that the scene has set up for the saved one, and moves the performance on to there.
bool restore_state(performance *run);

// memory.c: what the performance itself remembers, which goes with a state.
blob write_memory(performance *run);
bool read_memory(performance *run, const void *bytes, size_t size);

// damage_files.c
bool load_damage(performance *run, player *p);
bool save_damage(performance *run);

// handling.c
bool land_throw(performance *run, const entry *e);
bool land_drag(performance *run, const entry *e);
bool direct_grip(performance *run);

// bodies.c
bool add_body(performance *run, player *p, brunt_body_state state);
bool add_ground(performance *run);
brunt_vec3 first_velocity(const entry *e);
bool direct_body(performance *run, player *p, double end);

// driving.c
bool add_car(performance *run, player *p);
bool direct_car(performance *run, player *p, double end);
bool land_act(performance *run, const entry *e);
bool read_car(performance *run, player *p);

// acting.c
bool add_character(performance *run, player *p);
bool direct_character(performance *run, player *p, double end);
bool land_direction(performance *run, const entry *e);
bool read_character(performance *run, player *p);
bool read_drive(performance *run, const entry *e, brunt_drive *drive);

// directing.c. The first is for when a direction lands, and the second for every step.
bool change_settings(performance *run, const player *p, const entry *e);
bool fade_directions(performance *run, double end);

// wounding.c
bool add_scar(performance *run, player *p, const brunt_wound_def *def, double time, bool is_painted);
// The skin that an entry's "on" names. `way` is the one to try first, or zero, and becomes the one that was taken.
bool find_place(performance *run, const entry *e, brunt_vec3 *way, brunt_trace *trace);
bool land_wound(performance *run, const entry *e);

// weathering.c
bool open_wear(performance *run);
// Once it has its body, if it is worn.
bool add_surface(performance *run, player *p, brunt_pose pose);
bool place_viewer(performance *run, double time);
// Those of bodies, once the physics has stepped.
bool place_surfaces(performance *run);
bool read_wear(performance *run);
void report_shards(const performance *run);

// decals.c
bool open_decals(performance *run);
bool read_decals(performance *run);

// sketches.c
bool sketch_step(performance *run);

// baked.c
bool add_baked(performance *run, player *p);
void read_baked(const performance *run, player *p);

// cueing.c
// With no theatre it is dropped.
bool add_note(performance *run, theatre *t, note made);
// For every theatre.
bool note_edition(performance *run, const edition *e, uint32_t tag);
bool open_effects(performance *run);
// Reads those again whose files have changed.
bool watch_assets(performance *run);
bool direct_effects(performance *run, double end);
bool read_effects(performance *run);

// gunners.c
bool arm_gunners(performance *run);
// The second pulls the trigger too.
void note_order(performance *run, const entry *e);
bool give_order(performance *run, const entry *e);
bool fire_weapons(performance *run, double end);
bool read_weapons(performance *run);
void report_weapons(const performance *run);

// rain.c
bool start_rain(performance *run, player *p);
bool let_it_rain(performance *run, player *p, brunt_surface *surface, uint32_t frame);

// controls.c
bool direct_controls(performance *run, double end);

// joints.c
bool direct_joints(performance *run, double end);
// By a share of its bend. One that has broken stays so.
bool straighten(performance *run, const entry *act, float share);
void report_joints(const performance *run);

#endif
