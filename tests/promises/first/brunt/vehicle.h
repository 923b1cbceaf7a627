/// What a car is: its wheels, parts, sensors and handling, guessed from any model and then yours to edit.
///
/// traffic.h drives and crashes one, and rig.h crumples its mesh. All places here are in the car's own frame: in
/// metres, +Z forward, +X to its left, and the ground at y = 0.
///
/// A vehicle is immutable, so any number of threads may use it until it is destroyed.
#ifndef BRUNT_VEHICLE_H
#define BRUNT_VEHICLE_H

#include "hit.h"
#include "joints.h"
#include "model.h"

#define BRUNT_MAX_WHEELS 12u
#define BRUNT_MAX_GEARS 10u
#define BRUNT_MAX_SENSORS 32u
#define BRUNT_MAX_LINKS 64u
#define BRUNT_MAX_CAR_PARTS 96u ///< With the shards of those that shatter.
#define BRUNT_MAX_TRIGGERS 96u
#define BRUNT_MAX_TRIGGER_PARTS 8u

/// Later versions may add more.
typedef enum brunt_part_kind {
    BRUNT_PART_BODY = 0,
    BRUNT_PART_INTERIOR = 1, ///< Counts as the interior, even where it shows from outside.
    BRUNT_PART_IGNORED = 2,  ///< Left out, as a collision proxy or a display stand is.
    BRUNT_PART_WHEEL = 3,
    BRUNT_PART_DOOR = 4,
    BRUNT_PART_BONNET = 5,
    BRUNT_PART_BOOT = 6,
    BRUNT_PART_BUMPER = 7, ///< It hangs on a pin at each end, and not on a hinge.
    BRUNT_PART_MIRROR = 8,
    BRUNT_PART_LAMP = 9,
    BRUNT_PART_GLASS = 10,
    BRUNT_PART_GRILLE = 11,
    BRUNT_PART_PROP = 12,  ///< Unseen until it is spawned, and never crumpled.
    BRUNT_PART_SHARD = 13, ///< Brunt makes these, of a part that shatters.
    BRUNT_PART_ROTOR =
        14 ///< It spins about its hinge until the vehicle is disabled. It meets nothing, and is never crumpled.
} brunt_part_kind;

/// Until a trigger frees it, a part is out of the simulation and goes with its parent.
typedef struct brunt_car_part {
    char name[BRUNT_NAME_SIZE];
    brunt_part_kind kind;
    uint32_t parent;  ///< An earlier part. Part 0 is the body.
    brunt_vec3 hinge; ///< m
    brunt_vec3 axis;  ///< It opens anticlockwise about this.
    float swing;      ///< rad, the furthest that it opens
    float mass;       ///< kg
    float strength;   ///< N, that tears it off
    float weakening;  ///< m of crush at its joint, over which that strength falls to nothing
    uint32_t shards;  ///< That it shatters into.
    brunt_substance substance;
    float spin; ///< rad/s, of a rotor. Otherwise 0.
    float reserved[3];
} brunt_car_part;

typedef struct brunt_wheel {
    uint32_t part;       ///< BRUNT_NONE for one that does not show.
    brunt_vec3 center;   ///< m, with the car at rest
    float radius;        ///< m
    float width;         ///< m
    float modelled_turn; ///< rad to the left, by which the model has it steered already
    float steer;         ///< rad at full lock. Below 0 it steers the other way.
    float drive;         ///< Its share of the engine's torque, in relation to the other wheels'.
    float brake;         ///< Its share of the brakes, likewise.
    float handbrake;     ///< 1 locks it.
    float reserved[4];
} brunt_wheel;

typedef struct brunt_handling {
    float torque;  ///< N m, the engine's most
    float idle;    ///< rad/s
    float redline; ///< rad/s
    uint32_t gear_count;
    float gears[BRUNT_MAX_GEARS]; ///< Turns of the engine for one of the wheels, lowest gear first. Reverse is as that.
    float shift_time;             ///< s
    float braking;                ///< m/s², that the brakes could give on a perfect road
    float grip;                   ///< The tyres' coefficient of friction.
    float cornering;              ///< Force for each radian of slip, over the load.
    float load_sensitivity;       ///< The share of its grip that a tyre loses at twice its load.
    float travel;                 ///< m, of the suspension, each way from rest
    float frequency;              ///< Hz, of the springs
    float damping;                ///< 1 is critical.
    float anti_roll;              ///< The bars' stiffness, over the springs'.
    float drag;                   ///< m², the drag coefficient times the frontal area
    float drift_spin;             ///< rad/s, above which the wheels seem to drift, as on film
    bool assists;                 ///< Anti-lock brakes and traction control.
    float reserved[8];
} brunt_handling;

/// The faces of a car. Each is a section of the rig, with a pose cache of its own.
typedef enum brunt_face {
    BRUNT_FACE_FRONT = 0,
    BRUNT_FACE_REAR = 1,
    BRUNT_FACE_LEFT = 2,
    BRUNT_FACE_RIGHT = 3,
    BRUNT_FACE_ROOF = 4,
    BRUNT_FACES = 5
} brunt_face;

/// What the world presses on. It slides straight in from its face.
typedef struct brunt_sensor {
    char name[BRUNT_NAME_SIZE];
    brunt_face face;
    brunt_box patch;         ///< It feels the part of its face that this covers.
    brunt_plasticity slider; ///< Its mode is BRUNT_PLASTIC_SHRINK, or NONE for one that never gives.
    float reserved[4];
} brunt_sensor;

/// One line of the map from sensors to the rig. A sensor may have any number.
typedef struct brunt_link {
    uint32_t sensor;
    brunt_face face;
    brunt_box patch; ///< Where that face crumples.
    float gain;      ///< How deep, for each metre of the sensor's.
    float reserved[2];
} brunt_link;

/// Later versions may add more.
typedef enum brunt_action {
    BRUNT_ACTION_ENABLE = 0,  ///< Frees the parts on their hinges or pins, with their children.
    BRUNT_ACTION_SPAWN = 1,   ///< Throws them out as loose bodies.
    BRUNT_ACTION_SHATTER = 2, ///< Throws out their shards.
    BRUNT_ACTION_DISABLE = 3, ///< Cuts the drive, and flashes the hazards.
    BRUNT_ACTION_HAZARDS = 4
} brunt_action;

/// It has one chance to act, once all of its conditions hold. One that is 0 always does.
typedef struct brunt_trigger {
    brunt_action action;
    uint32_t sensor; ///< BRUNT_NONE for whichever has gone furthest.
    float distance;  ///< m, that the sensor has travelled
    float rotation;  ///< rad, that the car has tipped from upright
    uint32_t shots;  ///< Of a handgun, that the car has taken.
    float chance;    ///< 0 to 1
    uint32_t part_count;
    uint32_t parts[BRUNT_MAX_TRIGGER_PARTS];
    float reserved[2];
} brunt_trigger;

/// Start from a copy of a guess's. `reserved` fields stay 0.
typedef struct brunt_vehicle_def {
    uint32_t size;
    float scale;        ///< Multiplies the model.
    brunt_vec3 forward; ///< In the model's axes.
    brunt_vec3 up;      ///< Likewise.
    brunt_vec3 origin;  ///< The model's point that becomes the car's origin, before `scale`.

    float mass;        ///< kg
    brunt_vec3 center; ///< m, of mass
    float friction;    ///< Of the bodywork.

    brunt_box cabin;    ///< Neither sensors nor the rig reach into it...
    bool protect_cabin; ///< ...unless this is false, which also lifts each slider's `travel`.

    uint32_t seed;            ///< Lays out the folds.
    uint32_t paint;           ///< The bodywork's material.
    float exterior_levels[2]; ///< m from the camera, at which the outside drops to each coarser level of detail
    float interior_levels[2]; ///< Likewise.

    brunt_handling handling;
    uint32_t wheel_count, part_count, sensor_count, link_count, trigger_count;
    brunt_wheel wheels[BRUNT_MAX_WHEELS];
    brunt_car_part parts[BRUNT_MAX_CAR_PARTS];
    brunt_sensor sensors[BRUNT_MAX_SENSORS];
    brunt_link links[BRUNT_MAX_LINKS];
    brunt_trigger triggers[BRUNT_MAX_TRIGGERS];

    const uint8_t *triangle_parts; ///< One for each of the model's triangles, or NULL for all body.
    brunt_allocator allocator;
} brunt_vehicle_def;

/// What you know already. All zero, or BRUNT_AUTO for the scale, leaves it to the guess.
typedef struct brunt_guess_def {
    uint32_t size;
    brunt_vec3 forward, up; ///< In the model's axes.
    float scale;
    brunt_allocator allocator;
} brunt_guess_def;

static inline brunt_guess_def brunt_guess_def_default(void) {
    brunt_guess_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.scale = BRUNT_AUTO;
    return def;
}

/// The library may append fields.
typedef struct brunt_vehicle_guess {
    const brunt_vehicle_def *def;
    const char *const *notes; ///< What was guessed, and from what. One line each.
    uint32_t note_count;
    bool found_wheels; ///< If not, it stands on four unseen ones, and may be no car at all.
} brunt_vehicle_guess;

/// Rigs a model, from its geometry first and its names second. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_vehicle_guess *brunt_guess_vehicle(const brunt_model *model, const brunt_guess_def *def,
                                                   brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_vehicle_guess_destroy(brunt_vehicle_guess *guess);

/// What all cars of one model share. It is immutable. The library may append fields.
typedef struct brunt_vehicle {
    const brunt_vehicle_def *def; ///< With shards added, and travel as the cabin leaves it. It has no `triangle_parts`.
    brunt_box bounds;             ///< Without mirrors or props.
    const brunt_box *part_bounds; ///< All zero for a part with no triangles of its own.

    /// The rig's lattice. Node (x, y, z) is number (z * size[0] + x) * size[1] + y.
    brunt_vec3 lattice_origin; ///< m
    float lattice_spacing;     ///< m
    uint32_t lattice_size[3];

    brunt_vec3 paint; ///< Linear. The commonest colour of its panels, with their textures.
} brunt_vehicle;

/// Nothing that they point to is kept. With no `def` it makes a guess. Returns NULL on failure.
BRUNT_API brunt_vehicle *brunt_vehicle_create(const brunt_model *model, const brunt_vehicle_def *def,
                                              brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_vehicle_destroy(brunt_vehicle *vehicle);

#endif
