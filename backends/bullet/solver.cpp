#include "solver.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>

#include <cstring>

namespace brunt_bullet {

double Row::speed() const {
    return force.dot(bodies[1]->getVelocityInLocalPoint(arms[1]) - bodies[0]->getVelocityInLocalPoint(arms[0])) +
           torque.dot(bodies[1]->getAngularVelocity() - bodies[0]->getAngularVelocity());
}

double Row::response_to(const Row &other) const {
    double sum = 0;
    for (int end = 0; end < 2; end++)
        sum += bodies[end]->getInvMass() * force.dot(other.force) +
               twist_on(end).dot(bodies[end]->getInvInertiaTensorWorld() * other.twist_on(end));
    return sum;
}

void Row::apply(double size) const {
    for (int end = 0; end < 2; end++) {
        bodies[end]->applyCentralImpulse(force * (end ? size : -size));
        bodies[end]->applyTorqueImpulse(twist_on(end) * (end ? size : -size));
    }
}

void Solver::grip(btSolverConstraint &row, double impulse) {
    btSolverBody &a = m_tmpSolverBodyPool[row.m_solverBodyIdA], &b = m_tmpSolverBodyPool[row.m_solverBodyIdB];
    double change = impulse - row.m_appliedImpulse;
    a.internalApplyImpulse(row.m_contactNormal1 * a.internalGetInvMass(), row.m_angularComponentA, change);
    b.internalApplyImpulse(row.m_contactNormal2 * b.internalGetInvMass(), row.m_angularComponentB, change);
    row.m_appliedImpulse = impulse;
}

// Bullet starts friction from nothing in each step, and so a heap creeps apart. Each point has two rows of it.
void Solver::convertContacts(btPersistentManifold **manifolds, int count, const btContactSolverInfo &info) {
    btSequentialImpulseConstraintSolver::convertContacts(manifolds, count, info);
    for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); i++) {
        const auto *point =
            static_cast<btManifoldPoint *>(m_tmpSolverContactConstraintPool[i / 2].m_originalContactPoint);
        grip(m_tmpSolverContactFrictionConstraintPool[i],
             i % 2 ? point->m_appliedImpulseLateral2 : point->m_appliedImpulseLateral1);
    }
}

// It passes over the friction of a point that no longer presses, which would leave that as it was.
btScalar Solver::solveSingleIteration(int pass, btCollisionObject **bodies, int body_count,
                                      btPersistentManifold **manifolds, int manifold_count, btTypedConstraint **, int,
                                      const btContactSolverInfo &info, btIDebugDraw *) {
    btScalar residual = btSequentialImpulseConstraintSolver::solveSingleIteration(
        pass, bodies, body_count, manifolds, manifold_count, nullptr, 0, info, nullptr);
    for (int i = 0; i < m_tmpSolverContactFrictionConstraintPool.size(); i++)
        if (m_tmpSolverContactConstraintPool[i / 2].m_appliedImpulse <= 0)
            grip(m_tmpSolverContactFrictionConstraintPool[i], 0);
    return residual;
}

// Bullet's own conversion leaves softness out of a row's mass, which makes a soft spring diverge.
void Solver::convertJoints(btTypedConstraint **, int, const btContactSolverInfo &info) {
    for (const Row *row : island.rows) {
        btSolverConstraint &made = m_tmpSolverNonContactConstraintPool.expandNonInitializing();
        std::memset(static_cast<void *>(&made), 0, sizeof made);
        made.m_solverBodyIdA = getOrInitSolverBody(*row->bodies[0], info.m_timeStep);
        made.m_solverBodyIdB = getOrInitSolverBody(*row->bodies[1], info.m_timeStep);
        made.m_contactNormal1 = -row->force;
        made.m_contactNormal2 = row->force;
        made.m_relpos1CrossNormal = -row->twist_on(0);
        made.m_relpos2CrossNormal = row->twist_on(1);
        made.m_angularComponentA = row->bodies[0]->getInvInertiaTensorWorld() * made.m_relpos1CrossNormal;
        made.m_angularComponentB = row->bodies[1]->getInvInertiaTensorWorld() * made.m_relpos2CrossNormal;
        made.m_jacDiagABInv = 1 / (row->response_to(*row) + row->softness);
        made.m_cfm = row->softness * made.m_jacDiagABInv;
        made.m_rhs = (row->target - row->speed() - row->softness * row->warm) * made.m_jacDiagABInv;
        made.m_lowerLimit = row->least - row->warm;
        made.m_upperLimit = row->most - row->warm;
        made.m_overrideNumSolverIterations = info.m_numIterations;
    }
}

btScalar Solver::solveGroupCacheFriendlyFinish(btCollisionObject **bodies, int count, const btContactSolverInfo &info) {
    for (size_t i = 0; i < island.rows.size(); i++)
        island.rows[i]->impulse = m_tmpSolverNonContactConstraintPool[int(i)].m_appliedImpulse;
    m_tmpSolverNonContactConstraintPool.resizeNoInitialize(0);
    return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count, info);
}

void Solver::solve(double seconds) {
    btContactSolverInfo info;
    info.m_timeStep = seconds;
    info.m_numIterations = int(island.iterations);
    info.m_erp2 = push_share;
    info.m_splitImpulsePenetrationThreshold = 0;
    info.m_splitImpulseTurnErp = info.m_warmstartingFactor = 1;
    info.m_solverMode =
        SOLVER_USE_WARMSTARTING | SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_ENABLE_FRICTION_DIRECTION_CACHING;
    solveGroup(island.bodies.data(), int(island.bodies.size()), island.manifolds.data(), int(island.manifolds.size()),
               nullptr, 0, info, nullptr, nullptr);
}

} // namespace brunt_bullet
