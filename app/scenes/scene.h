// A scene as it was read, with its includes unfolded and its names resolved. docs/scenes.md has the format.
#ifndef APP_SCENE_H
#define APP_SCENE_H

#include "preview/reel.h"
#include "scenes/keys.h"

#include <cglm/struct.h>

typedef struct entries {
    entry *first, *last;
    uint32_t count;
} entries;

// One actor's part in a look.
typedef struct wearer {
    const entry *look, *actor;
    bool arrives;
    struct wearer *next;
} wearer;

typedef struct scene {
    entry top, physics, budget, ground, wear, effects, outputs;
    float stills[BR_STILLS];
    entries files; // Each one's `path` is a scene that was read.
    entries actors, cameras, takes, joints, controls, weapons, markers, rules, shots;
    entries hits, fields, keys, cuts, acts; // In order of time. Acts include directions, wounds, throws and drags.
    entries shows, looks;                   // Likewise. Shows are effects and orders to fire.
    size_t bytes_read;                      // Of its bases and includes, each as often as it is named.
    wearer *wearers;                        // In the order of their looks.
} scene;

#define EACH(e, list)                                                                                                  \
    for (entry *e = (list).first; (e); (e) = (e)->next) // NOLINT(bugprone-macro-parentheses): it is a name.

// read.c
bool read_scene(const node *file, scene *out, pool *p, brunt_error *error);
// An object within an entry, with the defaults if it is not there.
bool read_inner(const entry *outer, const char *name, entry *inner, pool *p, brunt_error *error);

bool check_scene_format(const node *file, brunt_error *error);
// A further entry of the timeline, which may be in the middle of being performed.
bool add_cue(scene *sc, const node *object, pool *p, brunt_error *error);

// base.c
// Another scene, which `name` gives the path of. NULL on failure.
const node *read_other_scene(const node *name, const char *path, scene *sc, pool *p, brunt_error *error);
// The file itself if it has no base, and NULL on failure.
const node *unfold_base(const node *file, scene *sc, pool *p, brunt_error *error);

// fleet.c
bool make_fleet_car(const entry *line, uint32_t index, entry *car, pool *p, brunt_error *error);

// resolve.c: ties each name to what it names.
bool resolve_scene(scene *sc, pool *p, brunt_error *error);
bool resolve_cue(scene *sc, entry *e, pool *p, brunt_error *error);
// NULL if there is none.
entry *named(entries list, const char *name);
void append_entry(entries *list, entry *e);
// Gives it the prefix of the includes that `e` is within.
bool add_prefix(const entry *e, const char **name, pool *p, brunt_error *error);

// timeline.c

// Puts a key among those of what it is about.
void link_key(entry *change);
// With the keys that are about it.
keyable values_at(const entry *e, double time);
// From 0 to 1: how much of what is left of a change that goes "over" a time falls between two times.
float share_of_rest(const entry *change, double from, double to);
// These are in the world's space.
brunt_pose pose_of(const entry *e, const keyable *values);
brunt_vec3 point_of(const entry *e, brunt_vec3 point);
brunt_vec3 direction_of(const entry *e, brunt_vec3 direction);
// `b`, and then `a`.
brunt_pose combine(brunt_pose a, brunt_pose b);
brunt_pose inverse_of(brunt_pose pose);

static inline vec3s to_glm(brunt_vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static inline brunt_vec3 from_glm(vec3s v) {
    return (brunt_vec3){v.x, v.y, v.z};
}

#endif
