// Bullet's sequential impulse solver, with rows for joints that it can solve softly and start warm.
#ifndef BR_BULLET_SOLVER_H
#define BR_BULLET_SOLVER_H

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <cstdint>
#include <vector>

namespace brunt_bullet {

constexpr double push_share = 0.36; // Of an overlap, undone in one step.

enum { axis_count = 6 };
enum RowKind { drive_row, lower_row, upper_row, lock_row, row_kinds };

// One way in which a joint can push its second body, with the opposite on its first.
struct Row {
    double speed() const;
    // The speed that a unit of impulse along `other` gives it.
    double response_to(const Row &other) const;
    void apply(double size) const;
    btVector3 twist_on(int end) const {
        return arms[end].cross(force) + torque;
    }

    btRigidBody *bodies[2];
    btVector3 arms[2];       // From each centre of mass to the second frame's origin.
    btVector3 force, torque; // For a unit of impulse.
    int axis;
    RowKind kind;
    double target = 0;   // The speed that it seeks; or when it mends a joint, the distance.
    double softness = 0; // Speed given up for a unit of impulse.
    double least = -BT_LARGE_FLOAT, most = BT_LARGE_FLOAT;
    double locks[axis_count] = {}; // How much of each locked axis has been mixed into it.
    double warm = 0, impulse = 0;  // Applied before the solver ran, and by it.
};

struct Island {
    std::vector<btCollisionObject *> bodies;
    std::vector<btPersistentManifold *> manifolds;
    std::vector<Row *> rows;
    uint32_t iterations = 0;

    void clear() {
        bodies.clear();
        manifolds.clear();
        rows.clear();
        iterations = 0;
    }
};

class Solver final : btSequentialImpulseConstraintSolver {
  public:
    using btSequentialImpulseConstraintSolver::operator new;
    using btSequentialImpulseConstraintSolver::operator delete;

    // Changes the velocities of `island`, and moves its rigid bodies out of each other.
    void solve(double seconds);

    Island island;

  private:
    void convertContacts(btPersistentManifold **manifolds, int count, const btContactSolverInfo &info) override;
    btScalar solveSingleIteration(int pass, btCollisionObject **bodies, int body_count,
                                  btPersistentManifold **manifolds, int manifold_count, btTypedConstraint **, int,
                                  const btContactSolverInfo &info, btIDebugDraw *) override;
    void grip(btSolverConstraint &row, double impulse);
    void convertJoints(btTypedConstraint **, int, const btContactSolverInfo &info) override;
    btScalar solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count,
                                           const btContactSolverInfo &info) override;
};

} // namespace brunt_bullet

#endif
