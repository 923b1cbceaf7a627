/// Cars that drive, crash and come apart in a physics world. Use it alone, or through brunt_world_traffic.
///
/// It belongs to one thread at a time. The same calls give the same bits on any number of threads.
#ifndef BRUNT_TRAFFIC_H
#define BRUNT_TRAFFIC_H

#include "hit.h"
#include "rig.h"

#define BRUNT_MAX_PATH_POINTS 100000u

typedef struct brunt_traffic brunt_traffic;

typedef struct brunt_traffic_def {
    uint32_t size;
    uint32_t layers, mask; ///< As in brunt_body_def, for cars. No other body may have these layers.
    uint32_t part_layers;  ///< Likewise for freed parts, which wheels and other parts pass through.
    uint64_t seed;
    brunt_allocator allocator;
} brunt_traffic_def;

static inline brunt_traffic_def brunt_traffic_def_default(void) {
    brunt_traffic_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.layers = 1u << 29;
    def.mask = UINT32_MAX;
    def.part_layers = 1u << 28;
    def.seed = 1;
    return def;
}

/// `physics` must outlive it. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_traffic *brunt_traffic_create(brunt_physics *physics, const brunt_traffic_def *def, brunt_error *error);

/// Takes its bodies out of the physics too. NULL is allowed.
BRUNT_API void brunt_traffic_destroy(brunt_traffic *traffic);

typedef struct brunt_car_def {
    uint32_t size;
    const brunt_vehicle *vehicle; ///< It must outlive the traffic.
    brunt_pose pose;
    brunt_vec3 velocity; ///< m/s
    brunt_vec3 spin;     ///< rad/s
    uint32_t material;   ///< Any number. Events repeat it.
    float variation;     ///< The share by which the seed may change its grip and its steering.

    /// A knock that changes its velocity by this many m/s makes its driver lose control. BRUNT_UNLIMITED for never.
    float clip_speed;
    float swerve; ///< The driver then swerves one way and back by about this share of full lock, and brakes...
    float lift;   ///< ...while the centre of mass rises by about this many metres, which can roll the car.

    bool puppet; ///< It goes where brunt_car_set_pose says, pushes what is live, and takes no harm.
} brunt_car_def;

static inline brunt_car_def brunt_car_def_default(void) {
    brunt_car_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pose.rotation.w = 1.0f;
    def.material = BRUNT_MATTER_METAL;
    def.variation = 0.04f;
    def.clip_speed = 0.8f;
    def.swerve = 0.3f;
    def.lift = 0.25f;
    return def;
}

/// Returns no id on failure.
BRUNT_API brunt_actor_id brunt_traffic_add_car(brunt_traffic *traffic, const brunt_car_def *def, brunt_error *error);

/// With all that has come off it.
BRUNT_API bool brunt_traffic_remove_car(brunt_traffic *traffic, brunt_actor_id car, brunt_error *error);

/// In world space. It lands at the start of the next step.
BRUNT_API bool brunt_traffic_hit(brunt_traffic *traffic, const brunt_hit *hit, brunt_error *error);

/// Steps the physics too. If memory and the physics's `reserve` both run out, the traffic can only be destroyed.
BRUNT_API bool brunt_traffic_step(brunt_traffic *traffic, float seconds, brunt_error *error);

/// For a host that calls brunt_physics_step itself: call these before and after it instead.
BRUNT_API bool brunt_traffic_begin_step(brunt_traffic *traffic, float seconds, brunt_error *error);
BRUNT_API bool brunt_traffic_end_step(brunt_traffic *traffic, brunt_error *error);

/// The last step's events, sorted by kind and then by car. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_traffic_event_count(const brunt_traffic *traffic);
BRUNT_API const brunt_event *brunt_traffic_event(const brunt_traffic *traffic, uint32_t index);

/// Of every car's pose.
BRUNT_API uint64_t brunt_traffic_hash(const brunt_traffic *traffic);

/// They hold until they are set again, and add to a driver's.
typedef struct brunt_controls {
    uint32_t size;
    float throttle;    ///< -1 to 1. Below 0 it reverses.
    float brake;       ///< 0 to 1
    float handbrake;   ///< 0 to 1
    float steer;       ///< -1 to 1, which is full lock to the left.
    uint32_t gear;     ///< From 1, or 0 to change gear by itself.
    brunt_vec3 center; ///< m in the car's frame, added to its centre of mass
} brunt_controls;

static inline brunt_controls brunt_controls_default(void) {
    brunt_controls controls = BRUNT_ZERO;
    controls.size = sizeof controls;
    return controls;
}

/// They are copied. NULL lets go of them all.
BRUNT_API bool brunt_car_set_controls(brunt_traffic *traffic, brunt_actor_id car, const brunt_controls *controls,
                                      brunt_error *error);

typedef struct brunt_driver_def {
    uint32_t size;
    const brunt_vec3 *path; ///< m. It is copied. With no points the driver only holds the speed.
    uint32_t point_count;
    float speed;     ///< m/s
    float cornering; ///< m/s² sideways, that it slows down to keep within
    bool loop;       ///< Otherwise it stops at the end.
    float headway;   ///< s, that it keeps behind whatever is straight ahead. With 0 it does not look.
} brunt_driver_def;

static inline brunt_driver_def brunt_driver_def_default(void) {
    brunt_driver_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.speed = 14.0f;
    def.cornering = 5.0f;
    return def;
}

/// Puts a driver in, who starts from the nearest place on the path. NULL takes the driver out.
BRUNT_API bool brunt_car_set_driver(brunt_traffic *traffic, brunt_actor_id car, const brunt_driver_def *def,
                                    brunt_error *error);

/// Changes only the driver's speed.
BRUNT_API bool brunt_car_set_speed(brunt_traffic *traffic, brunt_actor_id car, float speed, brunt_error *error);

/// Does at the next step what a trigger would. `part` is not read for the actions that need none.
BRUNT_API bool brunt_car_act(brunt_traffic *traffic, brunt_actor_id car, brunt_action action, uint32_t part,
                             brunt_error *error);

/// Bursts a tyre at the next step, as a shot in it does. It sinks, drags and loses grip, and its driver loses control.
BRUNT_API bool brunt_car_puncture(brunt_traffic *traffic, brunt_actor_id car, uint32_t wheel, brunt_error *error);

/// Changes one car's slider, within the travel that its vehicle has.
BRUNT_API bool brunt_car_set_slider(brunt_traffic *traffic, brunt_actor_id car, uint32_t sensor,
                                    const brunt_plasticity *slider, brunt_error *error);

/// For a puppet: where it is to be at the end of the next step. With `jump` it is put there at once.
BRUNT_API bool brunt_car_set_pose(brunt_traffic *traffic, brunt_actor_id car, const brunt_car_pose *pose, bool jump,
                                  brunt_error *error);

/// The library may append fields.
typedef struct brunt_car_status {
    const brunt_car_pose *pose;      ///< For brunt_rig_update, or for a take.
    const brunt_plasticity *sliders; ///< For each sensor, as weapons have left it.
    const brunt_joint_id *joints;    ///< Two for each part. They are no id until it is freed, and once they break.
    brunt_body_id body;
    brunt_vec3 velocity; ///< m/s
    brunt_vec3 spin;     ///< rad/s
    float speed;         ///< m/s, forwards
    float engine;        ///< rad/s
    uint32_t gear;
    uint32_t wheels_down;
    float slip[BRUNT_MAX_WHEELS]; ///< m/s, at which each tyre slides over the ground
    uint32_t shots;               ///< Of a handgun, so far.
    bool deformed;                ///< Something is bent or freed.
    bool asleep;
    bool out_of_control;
    bool disabled;
    bool rolled_over;    ///< It has lain on its side or its roof, at some time.
    uint32_t flat_tyres; ///< A bit for each wheel.
} brunt_car_status;

/// As of the last step. It lasts as long as the car. NULL for a stale id.
BRUNT_API const brunt_car_status *brunt_car_get_status(const brunt_traffic *traffic, brunt_actor_id car);

#endif
