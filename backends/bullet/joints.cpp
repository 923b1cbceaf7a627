// The six-degree joint, as rows for the solver. Bullet's own measure turns by Euler angles, and cannot start warm.
#include "world.h"

namespace brunt_bullet {

constexpr double mended_share = 0.5; // Of a joint's error, in one pass.
constexpr double limit_reach = 0.1;  // m or rad, beyond what it moves in two steps. A further limit gets no row.
constexpr double least_fold = 0.05;  // Of 1 + the cosine of the swing, which is 0 where twist has no meaning.

namespace {

// Each axis of a joint: where it stands, and the push that moves it.
struct Reading {
    Reading(const brunt_joint_def &def, const Body &first, const Body &second);
    Row row(int axis, RowKind kind) const;

    Row blank;
    double places[axis_count], lags[axis_count]; // The second is how far it is past the drive's target.
    btVector3 ways[axis_count], drive_ways[axis_count];
};

Reading::Reading(const brunt_joint_def &def, const Body &first, const Body &second) {
    btTransform frames[] = {first.pose * to_bullet(def.frames[0]), second.pose * to_bullet(def.frames[1])};
    btTransform seen = frames[0].inverseTimes(frames[1]);
    const btVector3 &anchor = frames[1].getOrigin();
    blank = {{first.rigid.get(), second.rigid.get()}, {anchor - first.center(), anchor - second.center()}};
    btQuaternion q = seen.getRotation(), lag = to_bullet(def.target.rotation).inverse() * q;
    btVector3 d = seen.getBasis().getColumn(0);
    double fold = std::max(1 + d.x(), least_fold), y = -d.z() / fold, z = d.y() / fold;
    const double angles[] = {2 * std::atan2(q.w() < 0 ? -q.x() : q.x(), std::abs(q.w())), 2 * std::atan(y),
                             2 * std::atan(z)};
    const btVector3 rates[] = {(d + btVector3(1, 0, 0)) / fold, d.cross({-y, 0, -1}) * (2 / fold / (1 + y * y)),
                               d.cross({-z, 1, 0}) * (2 / fold / (1 + z * z))};
    for (int i = 0; i < 3; i++) {
        places[i] = seen.getOrigin()[i];
        lags[i] = places[i] - to_bullet(def.target.position)[i];
        ways[i] = drive_ways[i] = frames[0].getBasis().getColumn(i);
        places[3 + i] = angles[i];
        lags[3 + i] = lag.w() < 0 ? -2 * lag[i] : 2 * lag[i];
        ways[3 + i] = frames[0].getBasis() * rates[i];
        drive_ways[3 + i] = frames[1].getBasis().getColumn(i);
    }
}

Row Reading::row(int axis, RowKind kind) const {
    Row made = blank;
    btVector3 way = kind == drive_row ? drive_ways[axis] : kind == upper_row ? -ways[axis] : ways[axis];
    made.force = axis < 3 ? way : btVector3(0, 0, 0);
    made.torque = way - made.force;
    made.axis = axis;
    made.kind = kind;
    made.locks[axis] = kind == lock_row;
    return made;
}

} // namespace

static void add_drive(const Reading &reading, int i, const brunt_joint_axis &axis, double seconds,
                      std::vector<Row> &rows) {
    Row row = reading.row(i, drive_row);
    double resistance = axis.damping + seconds * axis.stiffness;
    row.most = axis.max_force * seconds;
    row.least = -row.most;
    row.target = axis.velocity;
    if (axis.stiffness > 0) {
        row.target = (double(axis.damping) * axis.velocity - axis.stiffness * reading.lags[i]) / resistance;
        row.softness = 1 / (seconds * resistance);
    }
    rows.push_back(row);
}

static void add_limit(const Reading &reading, int i, RowKind kind, double limit, double seconds,
                      std::vector<Row> &rows) {
    if (std::abs(limit) >= (i < 3 ? BRUNT_UNLIMITED : float(SIMD_PI)))
        return;
    Row row = reading.row(i, kind);
    double room = kind == lower_row ? reading.places[i] - limit : limit - reading.places[i];
    row.least = 0;
    row.target = seconds > 0 ? -std::max(room, 0.0) / seconds : -room;
    if (room < (seconds > 0 ? limit_reach + 2 * seconds * std::abs(row.speed()) : 0))
        rows.push_back(row);
}

// Mixes the locked axes into each row until no row disturbs them, so that one pass solves a joint that stands alone.
static void decouple(std::vector<Row> &rows, size_t first, size_t lock_count) {
    for (size_t i = first; i < first + lock_count; i++) {
        const Row &lock = rows[i];
        double own = lock.response_to(lock);
        for (size_t k = i + 1; own > 0 && k < rows.size(); k++) {
            double share = rows[k].response_to(lock) / own;
            rows[k].force -= lock.force * share;
            rows[k].torque -= lock.torque * share;
            rows[k].target -= lock.target * share;
            for (int axis = 0; axis < axis_count; axis++)
                rows[k].locks[axis] -= lock.locks[axis] * share;
        }
    }
    auto is_spent = [](const Row &row) { return !(row.response_to(row) > 1e-30); };
    rows.erase(std::remove_if(rows.begin() + long(first), rows.end(), is_spent), rows.end());
}

Body &World::end_of(const Joint &joint, int end) {
    return joint.def.bodies[end].generation ? bodies[joint.def.bodies[end].index] : fixed;
}

// Rows that mend a joint move its bodies after the step, and leave their velocities alone.
void World::add_rows(Joint &joint, bool mends) {
    Reading reading(joint.def, end_of(joint, 0), end_of(joint, 1));
    auto axis_of = [&](int i) -> const brunt_joint_axis & {
        return i < 3 ? joint.def.slide[i] : joint.def.turn[i - 3];
    };
    double seconds = mends ? 0 : now.seconds;
    size_t first = rows.size();
    for (int i = 0; i < axis_count; i++)
        if (axis_of(i).lower == axis_of(i).upper)
            rows.emplace_back(reading.row(i, lock_row)).target = mends ? axis_of(i).lower - reading.places[i] : 0;
    size_t lock_count = rows.size() - first;
    for (int i = 0; i < axis_count && !mends; i++)
        if (axis_of(i).lower < axis_of(i).upper && axis_of(i).max_force > 0)
            add_drive(reading, i, axis_of(i), seconds, rows);
    for (int i = 0; i < axis_count; i++)
        if (axis_of(i).lower < axis_of(i).upper) {
            add_limit(reading, i, lower_row, axis_of(i).lower, seconds, rows);
            add_limit(reading, i, upper_row, axis_of(i).upper, seconds, rows);
        }
    btVector3 force(0, 0, 0), torque(0, 0, 0);
    for (size_t i = first; i < rows.size() && !mends; i++) {
        Row &row = rows[i];
        row.warm = btClamped(joint.forces[row.axis][row.kind] * seconds, row.least, row.most);
        row.apply(row.warm);
        force += row.force * row.warm;
        torque += row.torque * row.warm;
    }
    if (!mends)
        joint.load = {from_bullet(force / seconds), from_bullet(torque / seconds)};
    decouple(rows, first, lock_count);
    joint.first_row = uint32_t(first);
    joint.end_row = uint32_t(rows.size());
}

// The load holds the warm start already.
void World::record_load(Joint &joint) {
    btVector3 force = to_bullet(joint.load.force), torque = to_bullet(joint.load.torque);
    for (auto &kinds : joint.forces)
        std::fill_n(kinds, row_kinds, 0);
    for (uint32_t i = joint.first_row; i < joint.end_row; i++) {
        const Row &row = rows[i];
        double size = row.impulse / now.seconds;
        force += row.force * size;
        torque += row.torque * size;
        joint.forces[row.axis][row.kind] += row.warm / now.seconds + (row.kind == lock_row ? 0 : size);
        for (int axis = 0; axis < axis_count; axis++)
            joint.forces[axis][lock_row] += row.locks[axis] * size;
    }
    joint.load = {from_bullet(force), from_bullet(torque)};
}

void World::mend(Joint &joint) {
    rows.clear();
    add_rows(joint, true);
    btVector3 force(0, 0, 0), twists[2] = {{0, 0, 0}, {0, 0, 0}};
    for (const Row &row : rows) {
        double size = std::max(mended_share * row.target / row.response_to(row), row.least);
        force += row.force * size;
        for (int end = 0; end < 2; end++)
            twists[end] += row.twist_on(end) * size;
    }
    for (int end = 0; end < 2 && !rows.empty(); end++) {
        Body &body = end_of(joint, end);
        double sign = end ? 1 : -1;
        if (body.is_dynamic())
            displace(body, force * (sign * body.rigid->getInvMass()),
                     body.rigid->getInvInertiaTensorWorld() * twists[end] * sign);
    }
}

void World::add_joint(brunt_joint_id id, const brunt_joint_def *joint) {
    slot(joints, id.index) = Joint();
    for (brunt_body_id body : joint->bodies)
        if (body.generation)
            bodies[body.index].joints.push_back(id.index);
    change_joint(id, joint);
}

void World::remove_joint(brunt_joint_id id) {
    for (int end = 0; end < 2; end++) {
        forget(end_of(joints[id.index], end).joints, id.index);
        wake(end_of(joints[id.index], end));
    }
    joints[id.index] = Joint();
}

void World::change_joint(brunt_joint_id id, const brunt_joint_def *joint) {
    joints[id.index].def = *joint;
    for (int end = 0; end < 2; end++)
        wake(end_of(joints[id.index], end));
}

void World::get_load(brunt_joint_id id, brunt_joint_load *load) {
    *load = joints[id.index].load;
}

} // namespace brunt_bullet
