// A world made of Bullet's trees, GJK, rigid bodies and solver. docs/porting.md tells why it is stepped here, and not
// by btDiscreteDynamicsWorld.
#ifndef BR_BULLET_WORLD_H
#define BR_BULLET_WORLD_H

#include "engine_memory.h"
#include "patches.h"
#include "shapes.h"
#include "solver.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

namespace brunt_bullet {

using namespace brunt_backend;

struct Body {
    bool is_dynamic() const {
        return def.kind == BRUNT_BODY_DYNAMIC;
    }
    btVector3 center() const {
        return rigid->getCenterOfMassPosition();
    }
    btVector3 velocity_at(const btVector3 &point) const {
        return rigid->getVelocityInLocalPoint(point - center());
    }

    std::unique_ptr<btRigidBody> rigid; // It lies at the centre of mass, along the principal axes.
    std::shared_ptr<const Shape> shape;
    brunt_body_id id = {};
    brunt_body_def def = {};
    btTransform pose, principal; // Of the shape in the world, and of `rigid` in the shape.
    btQuaternion rotation;       // That of `pose`, with a sign that never jumps.
    btDbvtVolume box;
    btDbvtNode *leaf = nullptr;
    std::vector<uint32_t> ignored, joints; // Each ignored pair is listed on both sides.

    bool is_awake = false;
    btTransform stillness; // Where it has stayed near,
    double still_time = 0; // and for how long.

    // Within a step.
    uint32_t place = BRUNT_NONE; // In the list of those that move.
    btVector3 travel = {0, 0, 0};
    uint32_t obstacle = BRUNT_NONE; // What cut its travel short.
};

struct Joint {
    brunt_joint_def def = {};
    brunt_joint_load load = {};
    double forces[axis_count][row_kinds] = {}; // Where the next step's solve starts.
    uint32_t first_row = 0, end_row = 0;
};

struct Patch {
    btVector3 normal;
    double distance;
    Spots spots;
};

// The contacts of one step, and the solver's view of each.
struct Touches {
    std::vector<brunt_contact> contacts;
    std::vector<btPersistentManifold> manifolds;
    std::vector<std::pair<uint64_t, uint32_t>> by_pair;
    double seconds = 0;
};

// The public members serve brunt_physics_backend. They may throw std::bad_alloc, which table.h catches.
class World : public Mortal {
  public:
    static World *create(void *user, const brunt_physics_def &def, brunt_error *error);

    bool add_shape(brunt_error *error, brunt_shape_id id, const brunt_shape_def *shape);
    void remove_shape(brunt_shape_id id);

    void add_body(brunt_body_id id, const brunt_body_def *given, const brunt_body_state *state);
    void remove_body(brunt_body_id id);
    void change_body(brunt_body_id id, const brunt_body_def *given);
    void get_state(brunt_body_id id, brunt_body_state *state);
    void set_state(brunt_body_id id, const brunt_body_state *state);
    void push(brunt_body_id id, brunt_vec3 impulse, brunt_vec3 angular_impulse);
    void ignore_pair(brunt_body_id a, brunt_body_id b, bool ignore);

    void add_joint(brunt_joint_id id, const brunt_joint_def *joint);
    void remove_joint(brunt_joint_id id);
    void change_joint(brunt_joint_id id, const brunt_joint_def *joint);
    void get_load(brunt_joint_id id, brunt_joint_load *load);

    void cast(const brunt_cast_def *query, brunt_cast_hit *hit);

    bool step(brunt_error *error, float seconds, uint32_t *contact_count);
    void get_contact(uint32_t index, brunt_contact *contact) const;
    void save(void *bytes, size_t capacity, size_t *size);
    bool restore(brunt_error *error, const void *bytes, size_t size);

  private:
    double lookahead() const {
        return 4.0 * def.tolerance;
    }

    // bodies.cpp
    void wake_around(const Body &body);
    void find_near(const btDbvtVolume &box); // Into `near`, by index.
    void refit(Body &body);

    // contacts.cpp
    bool collide(const Body &a, const Body &b);
    void collide_parts(const Body &a, const Body &b, uint32_t first, uint32_t second);
    void record_patch(const Body &a, const Body &b, Patch &patch);
    void recall_impulses(uint64_t pair, btPersistentManifold &manifold) const;

    // joints.cpp
    Body &end_of(const Joint &joint, int end);
    void add_rows(Joint &joint, bool mends);
    void record_load(Joint &joint);
    void mend(Joint &joint);

    // casts.cpp
    void limit_travel(Body &body);

    // saving.cpp
    void keep_body(Memory &memory, Body &body);
    void keep_all(Memory &memory);

    // step.cpp
    void enlist(Body &body);
    void find_pairs(Body &body);
    void join(const Body &a, const Body &b);
    uint32_t island_of(uint32_t place);
    void solve_islands();
    void move();
    void strike(Body &body);
    void put_to_sleep();

    brunt_physics_def def = {};
    Shapes shapes;
    std::vector<Body> bodies;
    std::vector<Joint> joints;
    Body fixed; // The other end of a joint to the world.
    btDbvt tree;
    Solver solver;
    Touches now, before;

    // Scratch
    std::vector<uint32_t> moving, islands, live_joints, near;
    std::vector<Row> rows;
    std::vector<Patch> patches;
    size_t patch_count = 0;
    Clipper clipper;
    Spots spots;
    Convex triangles[2];
};

void wake(Body &body);
bool can_collide(const Body &a, const Body &b);
void set_velocity(Body &body, const btVector3 &velocity, const btVector3 &spin);
// Moves the centre of mass, and turns the body about it by a vector of radians.
void displace(Body &body, const btVector3 &shift, const btVector3 &turn);

} // namespace brunt_bullet

#endif
