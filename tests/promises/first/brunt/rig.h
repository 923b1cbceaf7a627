/// Turns a car's pose into a crumpled mesh: as a lattice and bones for shaders/crumple.glsl, or as vertices.
///
/// It needs no physics. The pose may come from traffic.h, from a take, or from you.
///
/// A rig belongs to one thread at a time. The other calls only read their vehicle, and any number may make them.
#ifndef BRUNT_RIG_H
#define BRUNT_RIG_H

#include "damage.h"
#include "take.h"
#include "vehicle.h"

#define BRUNT_CAR_LEVELS 3u

typedef struct brunt_dent {
    float depth;    ///< m, that the sensor has gone in
    float from, to; ///< The stretch of its patch that was pressed, within -1 to 1: along Z on a side, else along X.
} brunt_dent;

typedef struct brunt_wheel_pose {
    float lift;  ///< m, up from rest
    float steer; ///< rad, to the left
    float angle; ///< rad, that it seems to have rolled
    float blur;  ///< 0 to 1
} brunt_wheel_pose;

typedef enum brunt_part_phase {
    BRUNT_PHASE_FIXED = 0, ///< It goes with its parent.
    BRUNT_PHASE_HINGED = 1,
    BRUNT_PHASE_LOOSE = 2,
    BRUNT_PHASE_GONE = 3 ///< It is nowhere, and not drawn. Only the loading of a compact damage state leaves one so.
} brunt_part_phase;

typedef struct brunt_part_pose {
    brunt_part_phase phase;
    brunt_pose pose; ///< Unless it is fixed, takes the car's frame to the world's for this part.
    float swing;     ///< rad, that it is opened further about its hinge
} brunt_part_pose;

/// All that shows of a car at one moment. All zero but for the body's rotation is an intact one at the origin.
typedef struct brunt_car_pose {
    brunt_pose body;
    float hazards; ///< 1 while they are lit.
    brunt_dent dents[BRUNT_MAX_SENSORS];
    brunt_wheel_pose wheels[BRUNT_MAX_WHEELS];
    brunt_part_pose parts[BRUNT_MAX_CAR_PARTS];
    float reserved[8];
} brunt_car_pose;

/// For brunt_recorder_def. A frame is the `pose_count` poses that brunt_car_pack fills.
BRUNT_API brunt_track_def brunt_car_track(const brunt_vehicle *vehicle, const char *name);
BRUNT_API bool brunt_car_pack(const brunt_vehicle *vehicle, const brunt_car_pose *pose, brunt_pose *poses,
                              brunt_error *error);

/// From what brunt_take_pose gives for that track.
BRUNT_API bool brunt_car_unpack(const brunt_vehicle *vehicle, const brunt_pose *poses, brunt_car_pose *pose,
                                brunt_error *error);

typedef enum brunt_car_channel {
    BRUNT_CHANNEL_DENT = 0,  ///< m, of the sensor `index`
    BRUNT_CHANNEL_SWING = 1, ///< rad, of the part `index`
    BRUNT_CHANNEL_MOVE = 2,  ///< m, along the world's axis `index`
    BRUNT_CHANNEL_TURN = 3   ///< rad, about the car's own axis `index`
} brunt_car_channel;

typedef struct brunt_car_key {
    float time; ///< s
    brunt_car_channel channel;
    uint32_t index;
    float value;
} brunt_car_key;

/// Adds a layer of keys, in order of time, to a pose. A channel eases from key to key. It is 0 before its first, and
/// holds after its last.
BRUNT_API bool brunt_car_add_keys(const brunt_vehicle *vehicle, brunt_car_pose *pose, const brunt_car_key *keys,
                                  uint32_t count, double time, brunt_error *error);

typedef enum brunt_car_layer {
    BRUNT_LAYER_EXTERIOR = 1,
    BRUNT_LAYER_INTERIOR = 2, ///< What shows only through glass, or once something has opened.
    BRUNT_LAYER_BOTH = 3
} brunt_car_layer;

/// In the car's frame, sorted by part and then by material. The library may append fields.
typedef struct brunt_car_mesh {
    brunt_mesh mesh;           ///< It may have no triangles.
    brunt_stream bones;        ///< 1 float, the vertex's part.
    const uint8_t *substances; ///< A brunt_substance for each triangle. With the two above it makes a brunt_panels.
} brunt_car_mesh;

/// Level 0 is the finest. With `deformable`, large triangles are cut along the lattice where the car can crumple;
/// without, it is the static mesh for an intact car. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_car_mesh *brunt_car_mesh_create(const brunt_vehicle *vehicle, brunt_car_layer layer, uint32_t level,
                                                bool deformable, const brunt_allocator *allocator, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_car_mesh_destroy(brunt_car_mesh *mesh);

/// Three RGBA32F texels. It takes a vertex that the lattice has moved, and leaves it in the car's frame.
typedef struct brunt_car_bone {
    brunt_quat rotation;
    brunt_vec3 position; ///< m
    float size;          ///< 0 hides it; otherwise 1.
    float softness;      ///< 0 if it ignores the lattice; otherwise 1.
    float glow;          ///< 1 for a lamp that is flashing.
    float reserved[2];
} brunt_car_bone;

/// Stays over a wheel's outer face without spinning, for shaders/wheel_blur.glsl.
typedef struct brunt_wheel_shell {
    brunt_pose pose; ///< In the car's frame, at the hub, with X along the axle.
    float angle;     ///< rad
    float blur;      ///< 0 to 1. At 0 it need not be drawn.
} brunt_wheel_shell;

typedef struct brunt_rig_section {
    uint64_t evaluations, cache_hits;
    double seconds; ///< In all its evaluations, if the rig is `timed`.
} brunt_rig_section;

/// One car's. It belongs to one thread at a time. The library may append fields.
typedef struct brunt_rig {
    const brunt_vehicle *vehicle;
    brunt_pose body;

    /// Four floats for each node: how far it has moved, and how crumpled it is, from 0 to about 0.4. NULL while nothing
    /// is bent, and the static mesh will do. Nodes in the air above the bodywork stay 0.
    const float *lattice;
    uint32_t lattice_version; ///< It changes with the lattice, which then needs uploading.

    const brunt_car_bone *bones;     ///< For each part.
    const brunt_wheel_shell *shells; ///< For each wheel.

    uint64_t updates, lazy_updates; ///< A lazy one found no section to evaluate.
    brunt_rig_section sections[BRUNT_FACES];
} brunt_rig;

typedef struct brunt_rig_def {
    uint32_t size;
    float threshold; ///< m. A section keeps its cached pose until one of its dents has changed by more.
    bool timed;
    brunt_allocator allocator;
} brunt_rig_def;

static inline brunt_rig_def brunt_rig_def_default(void) {
    brunt_rig_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.threshold = 0.002f;
    return def;
}

/// `vehicle` must outlive it. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_rig *brunt_rig_create(const brunt_vehicle *vehicle, const brunt_rig_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_rig_destroy(brunt_rig *rig);

/// Call it on every frame that the car is drawn. Only the first dent allocates.
BRUNT_API bool brunt_rig_update(brunt_rig *rig, const brunt_car_pose *pose, brunt_error *error);

/// The twin of shaders/crumple.glsl. It fills a position and a normal for each vertex, in the car's frame. Without
/// `with_bones` only the lattice moves them.
BRUNT_API bool brunt_rig_vertices(const brunt_rig *rig, const brunt_car_mesh *mesh, bool with_bones,
                                  brunt_vec3 *positions, brunt_vec3 *normals, brunt_error *error);

/// The proxy of its finest deformable mesh, with both layers. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_proxy *brunt_vehicle_proxy(const brunt_vehicle *vehicle, const brunt_proxy_def *def,
                                           brunt_error *error);

/// Places and deforms a surface of that proxy as the rig is now. It does only the sections that have changed.
BRUNT_API bool brunt_surface_follow_rig(brunt_surface *surface, const brunt_rig *rig, brunt_error *error);

/// m, how far a face of a deformable mesh has gone in: the mean over ten strips, of each one's outermost vertex.
BRUNT_API float brunt_rig_crush(const brunt_rig *rig, const brunt_car_mesh *mesh, brunt_face face);

/// Draws a wheel as it looks from outside into `size` × `size` sRGB RGBA pixels, for its shell. U runs along +Z and V
/// down. `model` is the one that the vehicle was made from.
BRUNT_API bool brunt_wheel_picture(const brunt_vehicle *vehicle, const brunt_model *model, uint32_t wheel,
                                   uint32_t size, uint8_t *pixels, brunt_error *error);

/// The twin of shaders/wheel_blur.glsl: one of the BRUNT_BLUR_TAPS places in that picture whose mean a point shows.
#define BRUNT_BLUR_TAPS 12u
BRUNT_API void brunt_wheel_blur_tap(const float uv[2], float angle, float blur, uint32_t tap, float place[2]);

#endif
