// The inside of a traffic. All that may fail does so through its arena, under the trap of br_traffic_try.
#ifndef BR_TRAFFIC_H
#define BR_TRAFFIC_H

#include "base/archive.h"
#include "brunt/traffic.h"
#include "physics/world.h"
#include "vehicle/crumple.h"

// In the index of a car's id, so that it is never a structure's.
#define BR_CAR_ID 0x40000000u

enum { BR_MOST_PULSES = 4, BR_PINS = 2 };

// The shapes that all intact cars of one vehicle share.
typedef struct br_car_kit {
    const br_vehicle *vehicle;
    brunt_shape_id cells[BR_CELLS], whole;
} br_car_kit;

typedef struct br_tyre {
    br_wheel_fit fit;
    double spin;      // rad/s
    double forces[3]; // N in the last step: up, forwards and sideways.
    double flatness;  // From 0 to 1.
} br_tyre;

typedef struct br_driver {
    bool is_in;
    brunt_driver_def def;
    float *limits; // m/s at each point of the path
    uint32_t segment;
    double clear_speed; // m/s, that what was last seen ahead allows
} br_driver;

// A driver's loss of control.
typedef struct br_panic {
    double age; // s
    double steer, period, lift;
    bool pulls_handbrake;
} br_panic;

// One blow, as it plays out. See pulses.c.
typedef struct br_pulse {
    double age, duration; // s
    br_vec linear, spin;  // The velocity that it has yet to take away, at its start.
    float sinking[BRUNT_MAX_SENSORS], flexing[BRUNT_MAX_SENSORS]; // m, for good and for a moment
} br_pulse;

typedef struct br_part_body {
    brunt_body_id body;
    float wear;      // From 0 to 1, at which its joints have no strength.
    uint8_t pending; // A bit for each brunt_action that waits.
} br_part_body;

typedef struct br_car {
    brunt_car_status status;
    brunt_car_pose pose;
    brunt_car_def def;
    const br_vehicle *v;
    brunt_actor_id id;
    br_arena *arena;
    br_random random;
    double grip, steering; // Its own variation.

    brunt_body_state state;  // Now.
    brunt_body_state before; // As the engine began its step.
    brunt_vec3 shift;        // Of its centre of mass, as the engine has it.

    brunt_controls controls;
    br_driver driver;
    br_panic panic;
    br_tyre tyres[BRUNT_MAX_WHEELS];
    double shifting;   // s left
    uint32_t bursting; // A bit for each tyre that is to burst at the next step.
    double rotor_loss; // The share of their speed that its rotors have lost.

    brunt_plasticity sliders[BRUNT_MAX_SENSORS];
    brunt_dent dents[BRUNT_MAX_SENSORS]; // As they will be once its pulses have ended.
    float shaped[BRUNT_MAX_SENSORS];     // The depths that its shape has.
    brunt_shape_id cells[BR_CELLS];      // Its own, where they are not the kit's.
    br_pulse pulses[BR_MOST_PULSES];
    uint32_t pulse_count;
    br_vec jolt; // m/s, of the latest blow, in world axes

    br_part_body parts[BRUNT_MAX_CAR_PARTS];
    brunt_joint_id joints[BRUNT_MAX_CAR_PARTS * BR_PINS];
    uint32_t part_bodies;
    double creeping; // s, that the wreck has hardly moved
    bool is_spent[BRUNT_MAX_TRIGGERS];
    double most_tipped;   // The least cosine of its tilt, so far.
    bool has_news;        // For its triggers.
    bool has_pending;     // One of its parts has.
    bool needs_refitting; // Its hinged parts do.
    bool flashes;
} br_car;

typedef void *br_car_ref; // A br_car *. The linter takes the size of a typed one for a slip.

struct brunt_traffic {
    br_arena arena;
    brunt_traffic_def def;
    brunt_physics *physics;
    br_vec gravity, up;
    double time;
    uint32_t steps;
    float seconds; // Of the step that has begun, or 0.
    brunt_error error, failure;

    BR_ARRAY(br_car_kit) kits;
    BR_ARRAY(br_car_ref) cars;   // NULL where one has been removed.
    br_indices generations;      // Likewise by a car's index.
    BR_ARRAY(br_car_ref) owners; // By a body's index, for cars' own bodies.
    BR_ARRAY(brunt_hit) hits;
    BR_ARRAY(brunt_event) events;
};

// traffic.c

// Fails for no traffic, one that has failed, or one in the middle of a step.
bool br_traffic_enter(const brunt_traffic *t, brunt_error *error);
// A failure is for good.
bool br_traffic_try(brunt_traffic *t, void (*work)(void *context), void *context, brunt_error *error);
br_car *br_find_car(const brunt_traffic *t, brunt_actor_id id, brunt_error *error);
// Passes on the error of a call that was given `&t->error`.
void br_insist(brunt_traffic *t, bool succeeded);
void br_tell(brunt_traffic *t, const br_car *car, brunt_event_kind kind, uint32_t piece, br_vec position,
             double energy);
// Whether it is a car or a part of one.
bool br_is_in_traffic(const brunt_traffic *t, uint32_t body);

// cars.c
bool br_check_driver(const brunt_driver_def *def, brunt_error *error);

// saving.c. The def comes first, as a load makes the traffic from it.
void br_keep_traffic_def(br_archive *a, brunt_traffic_def *def);
void br_keep_traffic(br_archive *a, brunt_traffic *t);

// chassis.c
void br_add_chassis(brunt_traffic *t, br_car *car);
void br_remove_chassis(brunt_traffic *t, br_car *car);
void br_release_kits(brunt_traffic *t);
void br_shift_center(brunt_traffic *t, br_car *car, brunt_vec3 shift);
// Gives its shape and its wheels these dents.
void br_reshape(brunt_traffic *t, br_car *car, const brunt_dent *dents);
// No id if the points are too flat.
brunt_shape_id br_add_hull(brunt_traffic *t, const br_points_hull *hull);

// driver.c: what the user, the driver and the damage ask of it together.
brunt_controls br_gather_controls(brunt_traffic *t, br_car *car);
void br_lose_control(br_car *car, double knock);
void br_seat_driver(br_car *car, const brunt_driver_def *def);

// drivetrain.c
typedef struct br_torques {
    double drive[BRUNT_MAX_WHEELS], brake[BRUNT_MAX_WHEELS], lock[BRUNT_MAX_WHEELS]; // N at the rim
} br_torques;

br_torques br_run_drivetrain(const brunt_traffic *t, br_car *car, const brunt_controls *controls);
void br_turn_rotors(const brunt_traffic *t, br_car *car);
void br_show_wheels(const brunt_traffic *t, br_car *car);

// tyres.c
void br_deflate_tyres(brunt_traffic *t, br_car *car);
void br_drive(brunt_traffic *t, br_car *car, const brunt_controls *controls);

// impacts.c
void br_feel_impacts(brunt_traffic *t);

// ramps.c. It may change the contact, and both cars' velocities. Either may be NULL.
void br_dig_in(brunt_traffic *t, br_car *const cars[2], brunt_contact *contact);

// pulses.c
// Sinks a sensor further, over a stretch of it, as part of a pulse.
void br_sink(br_car *car, br_pulse *pulse, uint32_t sensor, brunt_dent dent);
void br_start_pulse(brunt_traffic *t, br_car *car, const br_pulse *pulse);
void br_run_pulses(brunt_traffic *t, br_car *car);

// parts.c
void br_free_part(brunt_traffic *t, br_car *car, uint32_t part, brunt_action action);
void br_refit_parts(brunt_traffic *t, br_car *car);
// Puts it to sleep at the state's pose.
void br_stop_body(brunt_traffic *t, brunt_body_id body, brunt_body_state *state);
void br_read_parts(brunt_traffic *t, br_car *car);
// Moves those that hang on the car, as it has been moved.
void br_carry_parts(brunt_traffic *t, br_car *car, brunt_pose move);
void br_settle_wreck(brunt_traffic *t, br_car *car);
void br_remove_parts(brunt_traffic *t, br_car *car);
// The nearest above it that is a body, which may be the car itself.
uint32_t br_holder_of(const br_car *car, uint32_t part);
void br_unpin(brunt_traffic *t, brunt_joint_id *joint);

// part_harm.c: what a compact state keeps of a part.
typedef struct br_part_harm {
    bool is_gone, is_hinged;
    uint32_t lost_pins; // A bit for each.
    float swing;        // rad
} br_part_harm;
br_part_harm br_harm_of_part(const br_car *car, uint32_t part);
// Its holder has had its turn.
void br_harm_part(brunt_traffic *t, br_car *car, uint32_t part, br_part_harm harm);

// triggers.c
void br_request(br_car *car, brunt_action action, uint32_t part);
void br_run_triggers(brunt_traffic *t, br_car *car);
// For dents that were made elsewhere, where those triggers have had their one chance.
void br_spend_crush_triggers(br_car *car);

// weapons.c
void br_land_car_hits(brunt_traffic *t);

#define BR_EACH_CAR(car, t)                                                                                            \
    for (uint32_t each = 0; each < (t)->cars.count; each++)                                                            \
        for (br_car *car = (t)->cars.at[each]; (car); (car) = NULL) // NOLINT(bugprone-macro-parentheses): a name.

// Of its mass, in its own frame.
static inline br_vec br_center_of(const br_car *car) {
    return br_add(br_widen(car->v->def.center), br_widen(car->shift));
}

static inline br_vec br_point_velocity(const br_car *car, br_vec world_point) {
    br_vec arm = br_sub(world_point, br_transform(car->state.pose, br_center_of(car)));
    return br_add(br_widen(car->state.velocity), br_cross(br_widen(car->state.spin), arm));
}

static inline br_car *br_car_with(const brunt_traffic *t, brunt_body_id body) {
    return body.index < t->owners.count ? t->owners.at[body.index] : NULL;
}

#endif
