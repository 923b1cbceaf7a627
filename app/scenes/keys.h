// Everything that a scene can say, and the one table that describes it to the reader and to the schema.
#ifndef APP_SCENE_KEYS_H
#define APP_SCENE_KEYS_H

#include "json_tree.h"
#include "scenes/units.h"

#include "brunt/crowd.h"
#include "brunt/effects.h"
#include "brunt/fields.h"
#include "brunt/paintwork.h"
#include "brunt/take.h"
#include "brunt/wear.h"

// The kinds of object in a scene, a bit each.
typedef uint64_t kind_set;
#define KIND(bit) ((kind_set)1 << (bit))
#define IN_SCENE KIND(0)
#define IN_PHYSICS KIND(1)
#define IN_BUDGET KIND(2)
#define IN_GROUND KIND(3)
#define IN_OUTPUTS KIND(4)
#define IN_INCLUDE KIND(5)
#define IN_STRUCTURE KIND(6)
#define IN_BODY KIND(7)
#define IN_PLAY KIND(8)
#define IN_HAIRLINES KIND(9)
#define IN_CUE KIND(10)
#define IN_HIT KIND(11)
#define IN_FIELD KIND(12)
#define IN_KEY KIND(13)
#define IN_CAMERA KIND(14)
#define IN_TAKE KIND(15)
#define IN_CAR KIND(16)
#define IN_LAYER KIND(17)
#define IN_ACT KIND(18)
#define IN_JOINT KIND(19)
#define IN_SLIDE KIND(20)
#define IN_TURN KIND(21)
#define IN_CHARACTER KIND(22)
#define IN_DIRECTION KIND(23)
#define IN_WOUND KIND(24)
#define IN_DRIVE KIND(25)
#define IN_SPRING KIND(26)
#define IN_CONTROL KIND(27)
#define IN_WEAR KIND(28)
#define IN_EFFECTS KIND(29)
#define IN_RULE KIND(30)
#define IN_WEAPON KIND(31)
#define IN_FIRE KIND(32)
#define IN_EFFECT KIND(33)
#define IN_LOOK KIND(34)
#define IN_MARKER KIND(35)
#define IN_THROW KIND(36)
#define IN_DRAG KIND(37)
#define IN_SHOT KIND(38)
#define IN_ACTOR (IN_STRUCTURE | IN_BODY | IN_CAR | IN_CHARACTER)

#define FACE_WORDS "front|rear|left|right|roof"
#define SUBSTANCE_WORDS "auto|metal|plain|tempered|laminated|plate"
#define ACTION_WORDS "enable|spawn|shatter|disable|hazards"

enum { SHAPE_SPHERE, SHAPE_BOX, SHAPE_CYLINDER };
enum { EASE_SMOOTH, EASE_LINEAR, EASE_IN, EASE_OUT };
enum { ACT_PUNCTURE = BRUNT_ACTION_HAZARDS + 1, ACT_DISMISS, ACT_WEAKEN, ACT_STRAIGHTEN };
enum { MOST_KEYS = 352 };
enum { LOOK_RAIN, LOOK_DISSOLVE, LOOK_DODGE };

// What a key on the timeline can change. All floats.
typedef struct keyable {
    brunt_vec3 position, rotation, size, direction, look_at, center;
    float radius, fov, stress, acceleration, spin_up, speed, throttle, brake, handbrake, steer, strength;
} keyable;

// Any object of a scene. KEYS explains each field, and says which kinds of object have it.
typedef struct entry {
    kind_set kind;
    const node *source;
    bool given[MOST_KEYS]; // By place in KEYS
    struct entry *next;
    struct entry *about;       // What it is aimed at or follows, or a joint's second body.
    struct entry *other;       // A joint's or a control's first, or NULL for the world; or what a character holds.
    const struct asset *asset; // A weapon's, an effect's or a marker's, once it is loaded.
    uint32_t index;            // Among its kind.
    struct entry *next_key, *last_key; // The keys that are about it, in order of time. A key has the next of those.
    uint32_t keyed;                    // Of a key: a bit for each float of `values` that it gives.

    // From the includes that it is within.
    brunt_pose frame;
    float delay;
    const char *prefix;

    const char *name, *target, *cut, *path, *nodes, *track, *video, *rig, *held, *stamps, *into, *damage_folder;
    uint32_t type, variety, shape, motion, falloff, ease, up, engine, vat_encoding, vat_layout, forward, weapon, gear,
        turn_mode, stain;
    keyable values;
    float at, duration, scale, mass, friction, restitution, fragility, safety, cluster_strength, tolerance, push_out;
    float step_rate, frame_rate, height, exposure, fine, coarse, crack_width, depth, swing, break_force, break_torque,
        phase, support, amount, bloom, bloom_streak, shutter, haze, along, spacing, headway;
    brunt_vec3 velocity, spin, aim, end, impulse, color, gravity, sun;
    uint32_t seed, iterations, stress_nodes, width, gif_rate, glass, droplets, rounds, count;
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
    brunt_rule rule;
    bool is_automatic, uses_gpu, is_staged, holds, is_baked, is_padded;
    bool has_marks, has_decals, reacts, bleeds, has_exit, is_painted;
    bool has_stress, is_visible, is_solid, takes, saves_damage, saves_wounds, assets, animation, vat, gif, has_driver,
        rides, is_alone;
} entry;

typedef enum key_kind {
    KEY_NUMBER,   // float
    KEY_VECTOR,   // brunt_vec3
    KEY_COUNT,    // uint32_t
    KEY_FLAG,     // bool
    KEY_CHOICE,   // uint32_t, the place of a word in `words`
    KEY_COLOR,    // brunt_vec3
    KEY_NAME,     // const char *, which is fit for a file's name.
    KEY_NAMES,    // const char *, with commas between them.
    KEY_PATH,     // const char *
    KEY_SPAN,     // brunt_span
    KEY_CURVE,    // brunt_curve
    KEY_GRADIENT, // brunt_gradient
    // These have no field. Whoever needs one looks it up in `source`.
    KEY_OBJECT, // Of the kind `inner`, or with 0 of its own rules.
    KEY_LIST,   // Of such objects.
    KEY_OTHER
} key_kind;

typedef struct key {
    const char *name;
    kind_set kinds;
    key_kind kind;
    uint32_t offset;
    quantity quantity;
    kind_set inner;
    double least, most; // In SI units.
    const char *words;  // With "|" between them.
    const char *help;
} key;

// Ends with one that has no name.
extern const key KEYS[];

// Such as "a hit".
const char *kind_name(kind_set kind);

// NULL if that kind has none.
const key *find_key(kind_set kind, const char *name);

entry default_entry(kind_set kind);

bool read_key_value(const node *n, const key *k, void *field, pool *p, brunt_error *error);

// Lays an object's keys over `e`, whose `kind` says which it may have.
bool read_entry(const node *object, entry *e, pool *p, brunt_error *error);

bool has_key(const entry *e, const char *name);

// Where a key's value is, or else the object.
const node *source_of(const entry *e, const char *name);

#endif
