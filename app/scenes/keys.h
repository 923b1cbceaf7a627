// Everything that a scene can say, and the one table that describes it to the reader and to the schema.
#ifndef APP_SCENE_KEYS_H
#define APP_SCENE_KEYS_H

#include "json_tree.h"
#include "scenes/units.h"

#include "brunt/crowd.h"
#include "brunt/fields.h"
#include "brunt/paintwork.h"
#include "brunt/take.h"
#include "brunt/wear.h"

// The kinds of object in a scene, a bit each.
enum {
    IN_SCENE = 1 << 0,
    IN_PHYSICS = 1 << 1,
    IN_BUDGET = 1 << 2,
    IN_GROUND = 1 << 3,
    IN_OUTPUTS = 1 << 4,
    IN_INCLUDE = 1 << 5,
    IN_STRUCTURE = 1 << 6,
    IN_BODY = 1 << 7,
    IN_PLAY = 1 << 8,
    IN_HAIRLINES = 1 << 9,
    IN_CUE = 1 << 10,
    IN_HIT = 1 << 11,
    IN_FIELD = 1 << 12,
    IN_KEY = 1 << 13,
    IN_CAMERA = 1 << 14,
    IN_TAKE = 1 << 15,
    IN_CAR = 1 << 16,
    IN_LAYER = 1 << 17,
    IN_ACT = 1 << 18,
    IN_JOINT = 1 << 19,
    IN_SLIDE = 1 << 20,
    IN_TURN = 1 << 21,
    IN_CHARACTER = 1 << 22,
    IN_DIRECTION = 1 << 23,
    IN_WOUND = 1 << 24,
    IN_DRIVE = 1 << 25,
    IN_SPRING = 1 << 26,
    IN_CONTROL = 1 << 27,
    IN_WEAR = 1 << 28,
    IN_ACTOR = IN_STRUCTURE | IN_BODY | IN_CAR | IN_CHARACTER
};

#define FACE_WORDS "front|rear|left|right|roof"
#define SUBSTANCE_WORDS "auto|metal|plain|tempered|laminated|plate"
#define ACTION_WORDS "enable|spawn|shatter|disable|hazards"

enum { SHAPE_SPHERE, SHAPE_BOX, SHAPE_CYLINDER };
enum { EASE_SMOOTH, EASE_LINEAR, EASE_IN, EASE_OUT };
enum { MOST_KEYS = 256 };

// What a key on the timeline can change. All floats.
typedef struct keyable {
    brunt_vec3 position, rotation, size, direction, look_at, center;
    float radius, fov, stress, acceleration, spin_up, speed, throttle, brake, handbrake, steer, strength;
} keyable;

// Any object of a scene. KEYS explains each field, and says which kinds of object have it.
typedef struct entry {
    unsigned kind;
    const node *source;
    bool given[MOST_KEYS]; // By place in KEYS
    struct entry *next;
    struct entry *about; // What it is aimed at or follows, or a joint's second body.
    struct entry *other; // A joint's or a control's first, or NULL for the world; or what a character holds.
    uint32_t index;      // Among its kind.

    // From the includes that it is within.
    brunt_pose frame;
    float delay;
    const char *prefix;

    const char *name, *target, *cut, *path, *nodes, *track, *video, *rig, *held, *stamps;
    uint32_t type, variety, shape, motion, falloff, ease, up, vat_encoding, forward, weapon, gear, turn_mode, stain;
    keyable values;
    float at, duration, scale, mass, friction, restitution, fragility, safety, cluster_strength, tolerance, push_out;
    float step_rate, frame_rate, height, exposure, fine, coarse, crack_width, depth, swing, break_force, break_torque,
        phase, support;
    brunt_vec3 velocity, spin, aim, end, impulse, color, gravity, sun;
    uint32_t seed, iterations, stress_nodes, width, gif_rate, glass, droplets;
    brunt_budget budget;
    brunt_playback playback;
    brunt_car_def car;
    brunt_joint_axis axis;
    brunt_plasticity plasticity;
    brunt_spring spring;
    brunt_modifier modifier;
    brunt_wound_def wound;
    brunt_wear_def wear;
    brunt_damage_look look;
    bool has_marks, reacts, bleeds, has_exit, is_painted;
    bool has_stress, is_visible, is_solid, takes, assets, animation, vat, gif, has_driver, rides, is_alone;
} entry;

typedef enum key_kind {
    KEY_NUMBER, // float
    KEY_VECTOR, // brunt_vec3
    KEY_COUNT,  // uint32_t
    KEY_FLAG,   // bool
    KEY_CHOICE, // uint32_t, the place of a word in `words`
    KEY_COLOR,  // brunt_vec3
    KEY_NAME,   // const char *, which is fit for a file's name.
    KEY_NAMES,  // const char *, with commas between them.
    KEY_PATH,   // const char *
    // These have no field. Whoever needs one looks it up in `source`.
    KEY_OBJECT, // Of the kind `inner`, or with 0 of its own rules.
    KEY_LIST,   // Of such objects.
    KEY_OTHER
} key_kind;

typedef struct key {
    const char *name;
    unsigned kinds;
    key_kind kind;
    size_t offset;
    quantity quantity;
    unsigned inner;
    double least, most; // In SI units.
    const char *words;  // With "|" between them.
    const char *help;
} key;

// Ends with one that has no name.
extern const key KEYS[];

// Such as "a hit".
const char *kind_name(unsigned kind);

// NULL if that kind has none.
const key *find_key(unsigned kind, const char *name);

entry default_entry(unsigned kind);

bool read_key_value(const node *n, const key *k, void *field, pool *p, brunt_error *error);

// Lays an object's keys over `e`, whose `kind` says which it may have.
bool read_entry(const node *object, entry *e, pool *p, brunt_error *error);

bool has_key(const entry *e, const char *name);

// Where a key's value is, or else the object.
const node *source_of(const entry *e, const char *name);

#endif
