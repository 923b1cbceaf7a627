/// Rigid bodies on any physics engine: the calls that Brunt makes, and the table that an engine fills in to serve them.
///
/// A world belongs to one thread at a time. The same calls in the same order give the same bits on any number of
/// threads. A call that is refused for its arguments changes nothing.
#ifndef BRUNT_PHYSICS_H
#define BRUNT_PHYSICS_H

#include "mesh.h"

#define BRUNT_MAX_BODIES 4000000u
#define BRUNT_MAX_CONTACTS 4000000u
#define BRUNT_MAX_SHAPE_POINTS 255u
#define BRUNT_MAX_SHAPE_CHILDREN 1000000u
#define BRUNT_MAX_ITERATIONS 255u

/// No coordinate, length or velocity may be larger.
#define BRUNT_PHYSICS_RANGE 1e6f

/// For a joint's limits and forces: no bound at all.
#define BRUNT_UNLIMITED 1e30f

/// All zero is no id. Once its object is destroyed an id is stale, and using it is an error.
typedef struct brunt_shape_id {
    uint32_t index, generation;
} brunt_shape_id;

typedef struct brunt_body_id {
    uint32_t index, generation;
} brunt_body_id;

typedef struct brunt_joint_id {
    uint32_t index, generation;
} brunt_joint_id;

typedef struct brunt_physics_def {
    uint32_t size;
    uint32_t max_bodies;
    uint32_t max_contacts;     ///< A step that needs more fails.
    uint32_t iterations;       ///< Passes of the velocity solver, 2 to BRUNT_MAX_ITERATIONS.
    brunt_vec3 gravity;        ///< m/s²
    float tolerance;           ///< m, how far resting bodies may overlap
    float push_out;            ///< m/s, about how fast deeper overlaps are undone. Bodies keep none of this speed.
    brunt_allocator allocator; ///< For Brunt's own records. A back end uses it where its engine allows.
    brunt_tasks tasks;
    /// Bytes that are set aside at the start. When an allocator fails in a step of this physics, or of a world,
    /// traffic, crowd or wear in it, the step is finished from these, with the same result. Only once they run out does
    /// it fail.
    size_t reserve;
} brunt_physics_def;

static inline brunt_physics_def brunt_physics_def_default(void) {
    brunt_physics_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.max_bodies = 4096;
    def.max_contacts = 16384;
    def.iterations = 10;
    def.gravity.y = -9.81f;
    def.tolerance = 0.005f;
    def.push_out = 3.0f;
    def.reserve = 8u << 20;
    return def;
}

typedef enum brunt_shape_kind {
    BRUNT_SHAPE_SPHERE = 0,   ///< `radius`
    BRUNT_SHAPE_BOX = 1,      ///< `half_size`, `rounding`
    BRUNT_SHAPE_CAPSULE = 2,  ///< `radius` about a segment along Y, which reaches `half_size.y` each way
    BRUNT_SHAPE_HULL = 3,     ///< `points`, which must not lie in one plane; `rounding`
    BRUNT_SHAPE_COMPOUND = 4, ///< `children`, each of one of the four convex kinds above
    BRUNT_SHAPE_MESH = 5      ///< `mesh`, solid from the front only. Not for dynamic bodies.
} brunt_shape_kind;

typedef struct brunt_shape_child {
    brunt_shape_id shape;
    brunt_pose pose;
} brunt_shape_child;

/// Nothing that it points to is kept.
typedef struct brunt_shape_def {
    uint32_t size;
    brunt_shape_kind kind;
    float radius;             ///< m
    brunt_vec3 half_size;     ///< m
    float rounding;           ///< m, the most that edges may be rounded, which makes contacts cheaper to find
    uint32_t count;           ///< Of `points` or of `children`.
    const brunt_vec3 *points; ///< m
    const brunt_shape_child *children;
    const brunt_mesh *mesh; ///< Only its positions and indices are read.
} brunt_shape_def;

static inline brunt_shape_def brunt_shape_def_default(void) {
    brunt_shape_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.radius = def.half_size.x = def.half_size.y = def.half_size.z = 0.5f;
    def.rounding = 0.01f;
    return def;
}

typedef enum brunt_body_kind {
    BRUNT_BODY_STATIC = 0,
    BRUNT_BODY_KINEMATIC = 1, ///< Keeps the velocity that it is given, whatever it meets.
    BRUNT_BODY_DYNAMIC = 2
} brunt_body_kind;

/// What a body is. All of it can be changed while the body lives.
typedef struct brunt_body_def {
    uint32_t size;
    brunt_body_kind kind;
    brunt_shape_id shape;
    float mass;        ///< kg
    brunt_vec3 center; ///< m, the centre of mass in the shape's space
    float inertia[9];  ///< kg m², the symmetric tensor about `center`. All zero takes the shape's, at this mass.

    /// Two bodies collide when each one's `mask` has a bit of the other's `layers`.
    uint32_t layers, mask;

    float friction;        ///< A pair uses the geometric mean of its two.
    float restitution;     ///< 0 to 1. A pair uses the larger.
    float linear_damping;  ///< 1/s
    float angular_damping; ///< 1/s
    float gravity_scale;
    bool continuous; ///< Sweep the body along its path, so that it cannot pass through thin things.
    bool can_sleep;
    uint8_t reserved[2];
} brunt_body_def;

static inline brunt_body_def brunt_body_def_default(void) {
    brunt_body_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.kind = BRUNT_BODY_DYNAMIC;
    def.mass = 1.0f;
    def.layers = 1;
    def.mask = UINT32_MAX;
    def.friction = 0.6f;
    def.gravity_scale = 1.0f;
    def.can_sleep = true;
    return def;
}

/// Where a body is and how it moves, in world axes. A static body has no velocity and is never awake.
typedef struct brunt_body_state {
    brunt_pose pose;     ///< Of the shape's origin.
    brunt_vec3 velocity; ///< m/s, of the centre of mass
    brunt_vec3 spin;     ///< rad/s
    bool awake;          ///< A body that is given a velocity or a spin wakes regardless.
} brunt_body_state;

/// One degree of freedom of a joint. Its units are m and N for sliding, and rad and N m for turning.
typedef struct brunt_joint_axis {
    /// Equal limits lock the axis, which for a turn must be at 0. -BRUNT_UNLIMITED to BRUNT_UNLIMITED frees it.
    float lower, upper;

    /// The most that the drive exerts; 0 is no drive. With a `stiffness`, the drive is a spring towards the joint's
    /// `target` and a damper towards `velocity`. With none it holds `velocity` rigidly, which at 0 is dry friction.
    float max_force;
    float stiffness; ///< force per unit of distance
    float damping;   ///< force per unit of speed
    float velocity;  ///< units per second
} brunt_joint_axis;

/// A joint holds the second body's frame in relation to the first's. By default every axis is locked.
typedef struct brunt_joint_def {
    uint32_t size;
    brunt_body_id bodies[2];   ///< No id for the first is the world. The two still collide, unless the pair is ignored.
    brunt_pose frames[2];      ///< In each body's own space.
    brunt_joint_axis slide[3]; ///< Along the first frame's X, Y and Z.
    brunt_joint_axis turn[3];  ///< Twist about X, and swing about Y and Z. Drives act about the second frame's axes.
    brunt_pose target;         ///< Where springs pull the second frame, as seen from the first.
    uint32_t iterations;       ///< More solver passes for all that touches this joint, or 0 for the world's.
} brunt_joint_def;

static inline brunt_joint_def brunt_joint_def_default(void) {
    brunt_joint_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.frames[0].rotation.w = def.frames[1].rotation.w = def.target.rotation.w = 1.0f;
    return def;
}

/// What a joint's limits and drives together did to its second body in the last step, in world axes.
typedef struct brunt_joint_load {
    brunt_vec3 force;  ///< N
    brunt_vec3 torque; ///< N m, about the second frame's origin
} brunt_joint_load;

/// A ray, or a convex shape moved in a straight line. One that starts inside a convex shape hits it at once.
typedef struct brunt_cast_def {
    uint32_t size;
    brunt_shape_id shape; ///< No id casts a ray.
    brunt_pose start;
    brunt_vec3 travel;  ///< m
    uint32_t mask;      ///< Sees the bodies that have one of these bits in their `layers`.
    brunt_body_id skip; ///< A body to pass through, or no id.
} brunt_cast_def;

static inline brunt_cast_def brunt_cast_def_default(void) {
    brunt_cast_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.start.rotation.w = 1.0f;
    def.mask = UINT32_MAX;
    return def;
}

/// The nearest thing that a cast met. Of bodies that are equally near, it is the one of lowest index.
typedef struct brunt_cast_hit {
    brunt_body_id body; ///< No id for a miss.
    uint32_t part;      ///< The child of a compound or the triangle of a mesh; otherwise 0.
    float fraction;     ///< Of `travel`. 1 for a miss.
    brunt_vec3 point;   ///< m
    brunt_vec3 normal;  ///< Unit length, out of the body.
} brunt_cast_hit;

/// A patch where two bodies touched, or nearly did, as the last step found them. The library may append fields.
typedef struct brunt_contact {
    brunt_body_id bodies[2]; ///< The lower index first.
    uint32_t parts[2];       ///< As in brunt_cast_hit. A flat patch that spans several parts may name only one.
    brunt_vec3 point;        ///< m, the middle of the patch
    brunt_vec3 normal;       ///< Unit length, from the first body into the second.
    float depth;             ///< m, negative for a gap
    float speed;             ///< m/s, at which they were closing before the step resolved it
    float radius;            ///< m, how far the patch reaches from `point`
} brunt_contact;

/// What a physics engine provides. Each function serves the brunt_physics_ call of the same name, which has already
/// checked every id and number, filled out short defs, and normalised rotations. Brunt hands out the ids: `index` is
/// small and dense, so that it can index an array, and a body's is below `max_bodies`. `error` is never NULL, and
/// outputs arrive cleared. Functions that later versions append will be optional.
typedef struct brunt_physics_backend {
    uint32_t size; ///< sizeof(brunt_physics_backend)
    const char *name;
    void *user; ///< Passed to `create`.

    /// Returns the `world` that the other functions receive, or NULL.
    void *(*create)(void *user, const brunt_physics_def *def, brunt_error *error);
    /// Frees all that is left in the world too.
    void (*destroy)(void *world);

    bool (*add_shape)(void *world, brunt_shape_id id, const brunt_shape_def *def, brunt_error *error);
    bool (*remove_shape)(void *world, brunt_shape_id id, brunt_error *error);

    bool (*add_body)(void *world, brunt_body_id id, const brunt_body_def *def, const brunt_body_state *state,
                     brunt_error *error);
    /// Its joints have been removed already.
    bool (*remove_body)(void *world, brunt_body_id id, brunt_error *error);
    bool (*change_body)(void *world, brunt_body_id id, const brunt_body_def *def, brunt_error *error);
    bool (*get_state)(void *world, brunt_body_id id, brunt_body_state *state, brunt_error *error);
    bool (*set_state)(void *world, brunt_body_id id, const brunt_body_state *state, brunt_error *error);
    bool (*push)(void *world, brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse, brunt_error *error);
    bool (*ignore_pair)(void *world, brunt_body_id a, brunt_body_id b, bool ignore, brunt_error *error);

    bool (*add_joint)(void *world, brunt_joint_id id, const brunt_joint_def *def, brunt_error *error);
    bool (*remove_joint)(void *world, brunt_joint_id id, brunt_error *error);
    bool (*change_joint)(void *world, brunt_joint_id id, const brunt_joint_def *def, brunt_error *error);
    bool (*get_load)(void *world, brunt_joint_id id, brunt_joint_load *load, brunt_error *error);

    bool (*cast)(void *world, const brunt_cast_def *def, brunt_cast_hit *hit, brunt_error *error);

    bool (*step)(void *world, float seconds, uint32_t *contact_count, brunt_error *error);
    /// Called for each index straight after `step`. Contacts and their two bodies may come in any order.
    void (*get_contact)(void *world, uint32_t index, brunt_contact *contact);

    /// Optional. `def` arrives with its `layers`, and leaves with the body's kind, mass, centre, inertia and friction.
    /// `bounds` is in the body's own space.
    bool (*adopt_body)(void *world, brunt_body_id id, uint64_t native, brunt_body_def *def, brunt_box *bounds,
                       brunt_error *error);

    /// Optional, as a pair, for a world that goes on bit for bit from a restore. `save` writes all that the engine
    /// remembers between steps if `capacity` is enough, and sets `size` either way. With 0 nothing is stored.
    bool (*save)(void *world, void *bytes, size_t capacity, size_t *size, brunt_error *error);
    /// Every shape, body and joint has been added again under its old id. The bytes may be damaged: fail with
    /// BRUNT_ERROR_FORMAT then, or with BRUNT_ERROR_PHYSICS and no change if they are another version's.
    bool (*restore)(void *world, const void *bytes, size_t size, brunt_error *error);
} brunt_physics_backend;

typedef struct brunt_physics brunt_physics;

/// Makes an empty world. The table is copied. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_physics *brunt_physics_create(const brunt_physics_backend *backend, const brunt_physics_def *def,
                                              brunt_error *error);

/// Frees the world and all that is in it. NULL is allowed.
BRUNT_API void brunt_physics_destroy(brunt_physics *physics);

/// What it has had to do without, so far. The library may append fields.
typedef struct brunt_physics_stats {
    uint32_t bodies;         ///< Now.
    uint32_t refused_bodies; ///< As it was full. Pieces then stay debris, parts on their car, and characters animated.
    uint32_t shortages;      ///< Allocations that failed, and were met from the reserve.
} brunt_physics_stats;

/// As of this call. It lasts as long as the physics. NULL for no physics.
BRUNT_API const brunt_physics_stats *brunt_physics_get_stats(brunt_physics *physics);

/// Shapes are immutable, and any number of bodies may share one. Like every `add`, it returns no id on failure.
BRUNT_API brunt_shape_id brunt_physics_add_shape(brunt_physics *physics, const brunt_shape_def *def,
                                                 brunt_error *error);

/// Bodies and compounds that use the shape keep it for as long as they need it.
BRUNT_API bool brunt_physics_remove_shape(brunt_physics *physics, brunt_shape_id id, brunt_error *error);

/// Both are copied. It fails with BRUNT_ERROR_PHYSICS once there are `max_bodies`.
BRUNT_API brunt_body_id brunt_physics_add_body(brunt_physics *physics, const brunt_body_def *def,
                                               const brunt_body_state *state, brunt_error *error);

/// Gives an id to a body that the host made in an engine that it shares with Brunt, so that it damages what it strikes
/// and casts see it. `native` is the engine's own name for it. It stays the host's: brunt_physics_change_body refuses
/// it, and brunt_physics_remove_body, which must come before the host destroys it, only lets it go.
BRUNT_API brunt_body_id brunt_physics_adopt_body(brunt_physics *physics, uint64_t native, uint32_t layers,
                                                 brunt_error *error);

/// Removes the body's joints too, and wakes what touched it.
BRUNT_API bool brunt_physics_remove_body(brunt_physics *physics, brunt_body_id id, brunt_error *error);

/// Wakes the body. Its pose and joints stay, and each point of it keeps its velocity unless it becomes static. No id
/// for the shape keeps the present one.
BRUNT_API bool brunt_physics_change_body(brunt_physics *physics, brunt_body_id id, const brunt_body_def *def,
                                         brunt_error *error);

/// Setting a state moves the body at once, and it strikes nothing on the way.
BRUNT_API bool brunt_physics_get_state(brunt_physics *physics, brunt_body_id id, brunt_body_state *state,
                                       brunt_error *error);
BRUNT_API bool brunt_physics_set_state(brunt_physics *physics, brunt_body_id id, const brunt_body_state *state,
                                       brunt_error *error);

/// Wakes a dynamic body and gives it an impulse (N s) at its centre of mass, and an angular one (N m s), in world
/// axes. Other bodies take no notice.
BRUNT_API bool brunt_physics_push(brunt_physics *physics, brunt_body_id id, brunt_vec3 impulse,
                                  brunt_vec3 angular_impulse, brunt_error *error);

/// Gives a kinematic body the velocity that brings it to `target` in a step of `seconds`. Call it before each step; a
/// body that is already there stops.
BRUNT_API bool brunt_physics_steer(brunt_physics *physics, brunt_body_id id, brunt_pose target, float seconds,
                                   brunt_error *error);

/// Lets two bodies pass through each other, or stops that, and wakes them. It ends when either is removed.
BRUNT_API bool brunt_physics_ignore_pair(brunt_physics *physics, brunt_body_id a, brunt_body_id b, bool ignore,
                                         brunt_error *error);

/// Adding, removing or changing a joint wakes its bodies.
BRUNT_API brunt_joint_id brunt_physics_add_joint(brunt_physics *physics, const brunt_joint_def *def,
                                                 brunt_error *error);
BRUNT_API bool brunt_physics_remove_joint(brunt_physics *physics, brunt_joint_id id, brunt_error *error);

/// Everything but the two bodies may change.
BRUNT_API bool brunt_physics_change_joint(brunt_physics *physics, brunt_joint_id id, const brunt_joint_def *def,
                                          brunt_error *error);

/// A joint whose bodies sleep keeps the load that it last had.
BRUNT_API bool brunt_physics_get_load(brunt_physics *physics, brunt_joint_id id, brunt_joint_load *load,
                                      brunt_error *error);

/// A miss is not a failure.
BRUNT_API bool brunt_physics_cast(brunt_physics *physics, const brunt_cast_def *def, brunt_cast_hit *hit,
                                  brunt_error *error);

/// Advances by up to one second. If it fails for want of room, bodies have moved without some of their contacts.
BRUNT_API bool brunt_physics_step(brunt_physics *physics, float seconds, brunt_error *error);

/// For a host that steps a shared engine itself: call these before and after it does so, by `seconds`.
BRUNT_API bool brunt_physics_begin_step(brunt_physics *physics, float seconds, brunt_error *error);
BRUNT_API bool brunt_physics_end_step(brunt_physics *physics, brunt_error *error);

/// The last step's contacts that involve an awake dynamic body, sorted by bodies and then by parts. They last until
/// the next step. An index that is out of range gives NULL.
BRUNT_API uint32_t brunt_physics_contact_count(const brunt_physics *physics);
BRUNT_API const brunt_contact *brunt_physics_contact(const brunt_physics *physics, uint32_t index);

#endif
