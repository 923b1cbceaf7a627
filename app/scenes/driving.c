// A scene's cars, while it is simulated.
#include "scenes/performance.h"

// In the world's space.
static const brunt_vec3 *read_path(performance *run, const entry *e, uint32_t *count) {
    const node *list = member(e->source, "path");
    pool *memory = &run->show->session->memory;
    brunt_vec3 *points = pool_alloc(memory, list ? list->count : 1, sizeof *points, run->error);
    *count = 0;
    for (const node *n = list && points ? list->first : NULL; n; n = n->next, ++*count) {
        key point = *find_key(IN_CAR, "position");
        point.name = "path";
        if (!read_key_value(n, &point, &points[*count], memory, run->error))
            return NULL;
        points[*count] = point_of(e, points[*count]);
    }
    return points;
}

// With no place of its own, it starts on its path and faces along it.
static brunt_pose starting_pose(const player *p, const brunt_driver_def *driver) {
    brunt_pose pose = p->placement;
    if (driver->point_count < 2)
        return pose;
    const brunt_vec3 *from = driver->path;
    float left = p->entry->along, length;
    for (; left > (length = glms_vec3_distance(to_glm(from[0]), to_glm(from[1]))) &&
           from + 2 < driver->path + driver->point_count;
         from++)
        left -= length;
    vec3s way = glms_vec3_sub(to_glm(from[1]), to_glm(from[0]));
    if (!has_key(p->entry, "position"))
        pose.position = from_glm(glms_vec3_add(to_glm(*from), glms_vec3_scale_as(way, left)));
    way = glms_vec3_normalize((vec3s){{way.x, 0, way.z}});
    if (!has_key(p->entry, "rotation") && !has_key(p->entry, "position"))
        pose.rotation =
            (brunt_quat){0, copysignf(sqrtf(fmaxf(1 - way.z, 0) / 2), way.x), 0, sqrtf(fmaxf(1 + way.z, 0) / 2)};
    return pose;
}

static bool has_driver(const entry *e) {
    return has_key(e, "driver") ? e->has_driver : has_key(e, "speed") || has_key(e, "path");
}

static bool pose_puppet_car(performance *run, player *p, double time) {
    double now = brunt_take_time(p->played, &p->play.playback, time),
           before = brunt_take_time(p->played, &p->play.playback, time - run->seconds);
    brunt_car_pose pose;
    if (!brunt_take_pose(p->played, p->played_track, now, p->poses, run->error) ||
        !brunt_car_unpack(vehicle_of(p), p->poses, &pose, run->error))
        return false;
    pose.body = combine(p->placement, pose.body);
    for (uint32_t i = 0; i < vehicle_of(p)->def->part_count; i++)
        pose.parts[i].pose = pose.parts[i].phase ? combine(p->placement, pose.parts[i].pose) : pose.parts[i].pose;
    return brunt_car_set_pose(run->traffic, p->actor, &pose, time == 0 || (now - before) * p->play.playback.speed < 0,
                              run->error);
}

bool add_car(performance *run, player *p) {
    const entry *e = p->entry;
    brunt_driver_def driver = brunt_driver_def_default();
    if (!(driver.path = read_path(run, e, &driver.point_count)))
        return false;
    driver.speed = has_key(e, "speed") ? e->values.speed : driver.speed;
    driver.headway = e->headway;
    driver.loop = e->playback.loop;
    brunt_car_def def = e->car;
    def.vehicle = vehicle_of(p);
    def.pose = starting_pose(p, &driver);
    brunt_vec3 onwards =
        combine((brunt_pose){.rotation = def.pose.rotation}, (brunt_pose){{0, 0, e->values.speed}}).position;
    def.velocity = from_glm(glms_vec3_add(to_glm(onwards), to_glm(direction_of(e, e->velocity))));
    def.spin = direction_of(e, e->spin);
    def.puppet = p->played;
    bool well = (run->traffic = brunt_world_traffic(run->world, NULL, run->error)) &&
                (p->actor = brunt_traffic_add_car(run->traffic, &def, run->error)).generation &&
                (p->played ? pose_puppet_car(run, p, 0)
                           : !(p->has_driver = has_driver(e)) ||
                                 brunt_car_set_driver(run->traffic, p->actor, &driver, run->error));
    p->body = well ? brunt_car_get_status(run->traffic, p->actor)->body : p->body;
    return (well && add_surface(run, p, def.pose)) || mistake(e->source, run->error, "%s", run->error->message);
}

bool direct_car(performance *run, player *p, double end) {
    const entry *e = p->entry;
    if (p->played)
        return pose_puppet_car(run, p, end);
    keyable v = values_at(e, end);
    brunt_controls controls = {sizeof controls, v.throttle, v.brake, v.handbrake, v.steer, e->gear, v.center};
    return (brunt_car_set_controls(run->traffic, p->actor, &controls, run->error) &&
            (!p->has_driver || !has_key(e, "speed") ||
             brunt_car_set_speed(run->traffic, p->actor, v.speed, run->error))) ||
           mistake(e->source, run->error, "%s", run->error->message);
}

static bool puncture(performance *run, const player *p, uint32_t part) {
    const brunt_vehicle_def *def = vehicle_of(p)->def;
    for (uint32_t i = 0; i < def->wheel_count; i++)
        if (def->wheels[i].part == part)
            return brunt_car_puncture(run->traffic, p->actor, i, run->error);
    return refuse(run->error, BRUNT_ERROR_ARGUMENT, "\"%s\" has no tyre. Name a wheel.", def->parts[part].name);
}

static bool weaken(performance *run, const player *p, const entry *e) {
    const brunt_vehicle_def *def = vehicle_of(p)->def;
    const node *name = member(e->source, "sensor");
    uint32_t only = name ? find_sensor(def, name, run->error) : 0;
    bool well = only != BRUNT_NONE;
    for (uint32_t i = 0; well && !p->is_removed && i < def->sensor_count; i++) {
        brunt_plasticity slider = def->sensors[i].slider;
        slider.yield *= e->values.strength;
        slider.hardening *= e->values.strength;
        well = (name && i != only) || brunt_car_set_slider(run->traffic, p->actor, i, &slider, run->error) ||
               mistake(e->source, run->error, "%s", run->error->message);
    }
    return well;
}

bool land_act(performance *run, const entry *e) {
    if (e->variety == ACT_STRAIGHTEN)
        return is_gradual(run, e) || straighten(run, e, 1);
    if (e->variety == ACT_WEAKEN)
        return weaken(run, &run->show->players[e->about->index], e);
    player *p = &run->show->players[e->about->index];
    const node *name = member(e->source, "part");
    uint32_t part = name ? find_part(vehicle_of(p)->def, name, run->error) : 0;
    if (part == BRUNT_NONE || p->is_removed)
        return part != BRUNT_NONE;
    p->has_driver &= e->variety != ACT_DISMISS;
    return (e->variety == ACT_PUNCTURE ? puncture(run, p, part)
            : e->variety == ACT_DISMISS
                ? brunt_car_set_driver(run->traffic, p->actor, NULL, run->error)
                : brunt_car_act(run->traffic, p->actor, (brunt_action)e->variety, part, run->error)) ||
           mistake(e->source, run->error, "%s", run->error->message);
}

bool read_car(performance *run, player *p) {
    const brunt_car_status *status = brunt_car_get_status(run->traffic, p->actor);
    p->outcome = (car_outcome){fmaxf(p->outcome.fastest, status->speed),
                               fmaxf(p->outcome.fastest_back, -status->speed),
                               status->disabled,
                               status->rolled_over,
                               status->out_of_control,
                               status->asleep};
    return brunt_car_pack(vehicle_of(p), status->pose, p->poses, run->error);
}
