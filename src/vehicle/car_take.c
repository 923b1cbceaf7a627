// A car's pose as a track of a take, and the layer of keys that can be added to it.
//
// A frame is the body; the hazards; a pose for each sensor, whose position is its dent; one for each wheel; and for
// each part that can move, its phase and swing and then its pose about its own middle.
#include "physics/checks.h"
#include "vehicle/vehicle.h"

// A switch is kept as a position of 0 or this, and counts as thrown only very near it. Between two frames it is
// therefore off, and the pose that it guards is not read while that is still on its way.
#define SWITCH 100.0f
#define THROWN 98.0f

// A dent is kept this much deeper, so that the take's error leaves less than the least that counts.
#define DENT_SCALE 10.0f
#define LEAST_DENT 1e-3f // m

#define MOST_ANGLE 1e6 // rad

static bool check_pose(brunt_pose pose, const char *name, brunt_error *error) {
    return br_check_pose(&pose, name, error);
}

bool br_check_car_pose(const br_vehicle *v, const brunt_car_pose *pose, brunt_error *error) {
    bool well = br_check_given(pose, "car's pose", error) && check_pose(pose->body, "car's body", error) &&
                br_check_range(pose->hazards, 0, 1, "car's hazards", error);
    for (uint32_t i = 0; well && i < v->def.sensor_count; i++)
        well = br_check_range(pose->dents[i].depth, 0, BRUNT_PHYSICS_RANGE, "dent's depth", error) &&
               br_check_range(pose->dents[i].from, -1, 1, "dent's from", error) &&
               br_check_range(pose->dents[i].to, pose->dents[i].from, 1, "dent's to", error);
    for (uint32_t i = 0; well && i < v->def.wheel_count; i++) {
        brunt_wheel_pose w = pose->wheels[i];
        well = br_check_range(fabsf(w.lift) + fabsf(w.steer) + fabsf(w.angle), 0, MOST_ANGLE, "wheel's pose", error) &&
               br_check_range(w.blur, 0, 1, "wheel's blur", error);
    }
    for (uint32_t i = 0; well && i < v->def.part_count; i++)
        well = br_check_range(pose->parts[i].swing, -MOST_ANGLE, MOST_ANGLE, "part's swing", error) &&
               br_check_range(pose->parts[i].phase, BRUNT_PHASE_FIXED, BRUNT_PHASE_GONE, "part's phase", error) &&
               (!br_has_own_pose(&pose->parts[i]) || check_pose(pose->parts[i].pose, "part's pose", error));
    return well;
}

brunt_track_def brunt_car_track(const brunt_vehicle *vehicle, const char *name) {
    if (!vehicle)
        return (brunt_track_def){name};
    const brunt_vehicle_def *def = vehicle->def;
    brunt_track_def track = {name, NULL, 2 + def->sensor_count + def->wheel_count,
                             (float)br_length(br_bounds_size(br_bounds_of(vehicle->bounds))) / 2};
    track.hash = br_mix(br_mix(def->sensor_count) + def->wheel_count);
    for (uint32_t i = 0; i < def->part_count; i++) {
        track.pose_count += br_can_move(&def->parts[i]) ? 2 : 0;
        track.hash = br_can_move(&def->parts[i]) ? br_mix(track.hash + def->parts[i].kind) : track.hash;
    }
    return track;
}

static brunt_pose numbers(float x, float y, float z) {
    return (brunt_pose){{x, y, z}, BR_NO_TURN};
}

bool brunt_car_pack(const brunt_vehicle *vehicle, const brunt_car_pose *pose, brunt_pose *poses, brunt_error *error) {
    const br_vehicle *v = br_vehicle_of(vehicle);
    if (!br_check_given(vehicle, "vehicle", error) || !br_check_car_pose(v, pose, error) ||
        !br_check_given(poses, "place for the poses", error))
        return false;
    *poses++ = pose->body;
    *poses++ = numbers(SWITCH * pose->hazards, 0, 0);
    for (const brunt_dent *d = pose->dents; d < pose->dents + v->def.sensor_count; d++)
        *poses++ = numbers(d->from, d->to, DENT_SCALE * d->depth);
    for (const brunt_wheel_pose *w = pose->wheels; w < pose->wheels + v->def.wheel_count; w++)
        *poses++ = (brunt_pose){{w->lift, w->steer, w->blur}, br_quat_of_turn((br_vec){w->angle, 0, 0})};
    for (uint32_t i = 0; i < v->def.part_count; i++) {
        const brunt_part_pose *p = &pose->parts[i];
        if (!br_can_move(&v->def.parts[i]))
            continue;
        *poses++ = numbers(p->phase == BRUNT_PHASE_GONE ? -SWITCH
                           : p->phase                   ? SWITCH
                                                        : 0,
                           p->phase == BRUNT_PHASE_LOOSE ? SWITCH : 0, p->swing);
        *poses++ = br_has_own_pose(p) ? br_pose_mul(p->pose, (brunt_pose){br_narrow(br_part_center(v, i)), BR_NO_TURN})
                                      : numbers(0, 0, 0);
    }
    return br_succeed(error);
}

bool brunt_car_unpack(const brunt_vehicle *vehicle, const brunt_pose *poses, brunt_car_pose *pose, brunt_error *error) {
    const br_vehicle *v = br_vehicle_of(vehicle);
    if (!br_check_given(vehicle, "vehicle", error) || !br_check_given(poses, "array of poses", error) ||
        !br_check_given(pose, "place for the car's pose", error))
        return false;
    *pose = (brunt_car_pose){poses[0], poses[1].position.x > SWITCH / 2};
    poses += 2;
    for (uint32_t i = 0; i < v->def.sensor_count; i++, poses++) {
        double from = br_clamp(poses->position.x, -1, 1);
        pose->dents[i] = (brunt_dent){poses->position.z > DENT_SCALE * LEAST_DENT ? poses->position.z / DENT_SCALE : 0,
                                      (float)from, (float)br_clamp(poses->position.y, from, 1)};
    }
    for (uint32_t i = 0; i < v->def.wheel_count; i++, poses++)
        pose->wheels[i] = (brunt_wheel_pose){poses->position.x, poses->position.y,
                                             (float)(2 * br_angle_of(poses->rotation.x, poses->rotation.w)),
                                             (float)br_clamp(poses->position.z, 0, 1)};
    for (uint32_t i = 0; i < v->def.part_count; i++) {
        if (!br_can_move(&v->def.parts[i]))
            continue;
        brunt_vec3 state = poses[0].position;
        pose->parts[i] = (brunt_part_pose){
            state.x < -THROWN  ? BRUNT_PHASE_GONE
            : state.x < THROWN ? BRUNT_PHASE_FIXED
            : state.y < THROWN ? BRUNT_PHASE_HINGED
                               : BRUNT_PHASE_LOOSE,
            br_pose_mul(poses[1], (brunt_pose){br_narrow(br_scale(br_part_center(v, i), -1)), BR_NO_TURN}), state.z};
        poses += 2;
    }
    return br_succeed(error);
}

static bool check_keys(const brunt_vehicle_def *def, const brunt_car_key *keys, uint32_t count, brunt_error *error) {
    bool well = !count || br_check_given(keys, "array of keys", error);
    for (uint32_t i = 0; well && i < count; i++) {
        uint32_t choices = keys[i].channel == BRUNT_CHANNEL_DENT    ? def->sensor_count
                           : keys[i].channel == BRUNT_CHANNEL_SWING ? def->part_count
                                                                    : 3;
        well = br_check_range(keys[i].channel, BRUNT_CHANNEL_DENT, BRUNT_CHANNEL_TURN, "key's channel", error) &&
               br_check_range(keys[i].index, 0, choices - 1.0, "key's index", error) &&
               br_check_range(keys[i].time, i ? keys[i - 1].time : -BRUNT_UNLIMITED, BRUNT_UNLIMITED, "key's time",
                              error) &&
               br_check_range(keys[i].value, -BRUNT_PHYSICS_RANGE, BRUNT_PHYSICS_RANGE, "key's value", error);
    }
    return well;
}

static double channel_at(const brunt_car_key *keys, uint32_t count, brunt_car_channel channel, uint32_t index,
                         double time) {
    const brunt_car_key *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (keys[i].channel != channel || keys[i].index != index)
            continue;
        if (keys[i].time > time)
            return last ? last->value + (keys[i].value - last->value) * br_ease(last->time, keys[i].time, time) : 0;
        last = &keys[i];
    }
    return last ? last->value : 0;
}

static br_vec vector_at(const brunt_car_key *keys, uint32_t count, brunt_car_channel channel, double time) {
    return (br_vec){channel_at(keys, count, channel, 0, time), channel_at(keys, count, channel, 1, time),
                    channel_at(keys, count, channel, 2, time)};
}

bool brunt_car_add_keys(const brunt_vehicle *vehicle, brunt_car_pose *pose, const brunt_car_key *keys, uint32_t count,
                        double time, brunt_error *error) {
    if (!br_check_given(vehicle, "vehicle", error) || !br_check_car_pose(br_vehicle_of(vehicle), pose, error) ||
        !check_keys(vehicle->def, keys, count, error) || !br_check_range(time, -INFINITY, INFINITY, "time", error))
        return false;
    for (uint32_t i = 0; count && i < vehicle->def->sensor_count; i++) {
        brunt_dent *d = &pose->dents[i];
        double added = channel_at(keys, count, BRUNT_CHANNEL_DENT, i, time),
               share = added > 0 ? added / (added + d->depth) : 0;
        *d = (brunt_dent){(float)br_max(d->depth + added, 0), (float)br_max(d->from + (-1 - d->from) * share, -1),
                          (float)br_min(d->to + (1 - d->to) * share, 1)};
    }
    brunt_pose before = pose->body;
    pose->body = br_pose_mul(before, br_pose_about(br_widen(vehicle->def->center),
                                                   br_quat_of_turn(vector_at(keys, count, BRUNT_CHANNEL_TURN, time))));
    pose->body.position =
        br_narrow(br_add(br_widen(pose->body.position), vector_at(keys, count, BRUNT_CHANNEL_MOVE, time)));
    for (uint32_t i = 0; count && i < vehicle->def->part_count; i++) {
        brunt_part_pose *p = &pose->parts[i];
        p->swing += (float)channel_at(keys, count, BRUNT_CHANNEL_SWING, i, time);
        if (p->phase == BRUNT_PHASE_HINGED)
            p->pose = br_pose_mul(pose->body, br_pose_mul(br_pose_inverse(before), p->pose));
    }
    return br_succeed(error);
}
