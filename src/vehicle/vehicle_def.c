// Checks a vehicle's def, so that nothing later need doubt it.
#include "physics/world.h"
#include "vehicle/vehicle.h"

#include <string.h>

#define FAR 100.0          // m
#define FASTEST_ROTOR 1000 // rad/s
#define HEAVIEST 1e6       // kg

static bool check_point(brunt_vec3 p, const char *name, brunt_error *error) {
    return br_check_range(br_length(br_widen(p)), 0, FAR, name, error);
}

static bool check_box(brunt_box box, const char *name, brunt_error *error) {
    br_vec size = br_bounds_size(br_bounds_of(box));
    return check_point(box.min, name, error) && check_point(box.max, name, error) &&
           (br_min(size.x, br_min(size.y, size.z)) >= 0 ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The %s has a min above its max. Swap them.", name));
}

static bool check_index(uint32_t index, uint32_t count, const char *name, brunt_error *error) {
    return index < count ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The %s is %u, and there are %u to choose from.", name, index, count);
}

static bool check_name(const char name[BRUNT_NAME_SIZE], brunt_error *error) {
    return memchr(name, 0, BRUNT_NAME_SIZE) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "A name is over %u bytes. Shorten it.", BRUNT_NAME_SIZE - 1);
}

static bool check_handling(const brunt_handling *h, brunt_error *error) {
    bool well =
        br_check_range(h->torque, 0, 1e6, "engine's torque", error) &&
        br_check_range(h->idle, 0, 1e4, "engine's idle", error) &&
        br_check_range(h->redline, h->idle + 1, 1e5, "engine's redline", error) &&
        br_check_range(h->gear_count, 1, BRUNT_MAX_GEARS, "number of gears", error) &&
        br_check_range(h->shift_time, 0, 10, "shift_time", error) &&
        br_check_range(h->braking, 0, 1000, "braking", error) && br_check_range(h->grip, 0, 10, "grip", error) &&
        br_check_range(h->cornering, 0.1, 1000, "cornering", error) &&
        br_check_range(h->load_sensitivity, 0, 0.5, "load_sensitivity", error) &&
        br_check_range(h->travel, 1e-4, 5, "suspension's travel", error) &&
        br_check_range(h->frequency, 0.1, 5, "suspension's frequency", error) &&
        br_check_range(h->damping, 0, 10, "suspension's damping", error) &&
        br_check_range(h->anti_roll, 0, 5, "anti_roll", error) && br_check_range(h->drag, 0, 1000, "drag", error) &&
        br_check_range(h->drift_spin, 0.1, BRUNT_UNLIMITED, "drift_spin", error);
    for (uint32_t i = 0; well && i < h->gear_count; i++)
        well = br_check_range(h->gears[i], 1e-3, i ? h->gears[i - 1] : 1000, "ratio of a gear", error);
    return well;
}

static bool check_wheel(const brunt_vehicle_def *def, const brunt_wheel *w, brunt_error *error) {
    return (w->part == BRUNT_NONE ||
            (check_index(w->part, def->part_count, "wheel's part", error) &&
             (def->parts[w->part].kind == BRUNT_PART_WHEEL ||
              br_error(error, BRUNT_ERROR_ARGUMENT, "A wheel's part is \"%s\". Choose one whose kind is wheel.",
                       def->parts[w->part].name)))) &&
           check_point(w->center, "wheel's center", error) &&
           br_check_range(w->radius, 1e-3, 10, "wheel's radius", error) &&
           br_check_range(w->width, 0, 10, "wheel's width", error) &&
           br_check_range(w->modelled_turn, -1.5, 1.5, "wheel's modelled_turn", error) &&
           br_check_range(w->steer, -1.4, 1.4, "wheel's steer", error) &&
           br_check_range(w->drive, 0, 1000, "wheel's drive", error) &&
           br_check_range(w->brake, 0, 1000, "wheel's brake", error) &&
           br_check_range(w->handbrake, 0, 10, "wheel's handbrake", error);
}

static bool check_part(const brunt_vehicle_def *def, uint32_t index, brunt_error *error) {
    const brunt_car_part *p = &def->parts[index];
    return check_name(p->name, error) &&
           br_check_range(p->kind, BRUNT_PART_BODY, index ? BRUNT_PART_ROTOR : BRUNT_PART_BODY, "part's kind", error) &&
           (p->kind != BRUNT_PART_SHARD ||
            br_error(error, BRUNT_ERROR_ARGUMENT,
                     "The part \"%s\" is of the kind shard, which Brunt makes. Give its parent some shards.",
                     p->name)) &&
           br_check_range(fabsf(p->spin), 0, p->kind == BRUNT_PART_ROTOR ? FASTEST_ROTOR : 0,
                          "part's spin, which is for a rotor,", error) &&
           (p->parent < index || !(index + p->parent) ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The part \"%s\" comes before its parent. Move it down.", p->name)) &&
           check_point(p->hinge, "part's hinge", error) && br_check_vector(p->axis, "part's axis", error) &&
           br_check_range(p->swing, 0, 3, "part's swing", error) &&
           ((p->swing == 0 && p->spin == 0) || br_length(br_widen(p->axis)) > 0 ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The part \"%s\" swings, and has no axis. Give it one.", p->name)) &&
           (p->mass == 0 || br_check_range(p->mass, 1e-3, HEAVIEST, "part's mass", error)) &&
           br_check_range(p->strength, 0, BRUNT_UNLIMITED, "part's strength", error) &&
           br_check_range(p->weakening, 0, BRUNT_UNLIMITED, "part's weakening", error) &&
           br_check_range(p->substance, BRUNT_SUBSTANCE_AUTO, BRUNT_SUBSTANCE_PLATE, "part's substance", error) &&
           br_check_range(p->shards, 0, BRUNT_MAX_CAR_PARTS, "part's shards", error);
}

static bool check_sensor(const brunt_sensor *s, brunt_error *error) {
    return check_name(s->name, error) && check_index(s->face, BRUNT_FACES, "sensor's face", error) &&
           check_box(s->patch, "sensor's patch", error) && br_check_slider(&s->slider, error);
}

bool br_check_slider(const brunt_plasticity *slider, brunt_error *error) {
    return br_check_given(slider, "slider", error) && br_check_plasticity(slider, error) &&
           (slider->mode == BRUNT_PLASTIC_SHRINK || slider->mode == BRUNT_PLASTIC_NONE ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "A sensor can only shrink. Use that mode, or none."));
}

bool br_check_action(const brunt_vehicle_def *def, brunt_action action, uint32_t part, brunt_error *error) {
    if (!br_check_range(action, BRUNT_ACTION_ENABLE, BRUNT_ACTION_HAZARDS, "action", error))
        return false;
    if (action >= BRUNT_ACTION_DISABLE)
        return true;
    if (!check_index(part, def->part_count, "action's part", error))
        return false;
    const brunt_car_part *p = &def->parts[part];
    const char *lack = !br_can_move(p)                                  ? "a mass, and a kind that can move"
                       : action == BRUNT_ACTION_ENABLE && p->swing == 0 ? "a swing"
                       : action == BRUNT_ACTION_SHATTER && !p->shards   ? "shards"
                                                                        : NULL;
    return !lack || br_error(error, BRUNT_ERROR_ARGUMENT, "To be %s, the part \"%s\" needs %s.",
                             action == BRUNT_ACTION_ENABLE  ? "enabled"
                             : action == BRUNT_ACTION_SPAWN ? "spawned"
                                                            : "shattered",
                             p->name, lack);
}

static bool check_trigger(const brunt_vehicle_def *def, const brunt_trigger *t, brunt_error *error) {
    bool well = (t->sensor == BRUNT_NONE || check_index(t->sensor, def->sensor_count, "trigger's sensor", error)) &&
                br_check_range(t->distance, 0, FAR, "trigger's distance", error) &&
                br_check_range(t->rotation, 0, (float)BR_PI, "trigger's rotation", error) &&
                br_check_range(t->chance, 0, 1, "trigger's chance", error) &&
                br_check_range(t->part_count, t->action < BRUNT_ACTION_DISABLE, BRUNT_MAX_TRIGGER_PARTS,
                               "number of a trigger's parts", error) &&
                br_check_action(def, t->action, t->parts[0], error);
    for (uint32_t i = 1; well && i < t->part_count; i++)
        well = br_check_action(def, t->action, t->parts[i], error);
    return well;
}

static bool check_whole(const brunt_vehicle_def *def, brunt_error *error) {
    br_vec square = br_cross(br_unit(br_widen(def->forward)), br_unit(br_widen(def->up)));
    return br_check_range(def->scale, 1e-9, 1e9, "vehicle's scale", error) &&
           (br_length(square) > 0.1 || br_error(error, BRUNT_ERROR_ARGUMENT,
                                                "The vehicle needs a forward and an up that point different ways.")) &&
           br_check_range(br_length(br_widen(def->origin)), 0, 1e8, "vehicle's origin", error) &&
           br_check_range(def->mass, 0.01, HEAVIEST, "vehicle's mass", error) &&
           check_point(def->center, "vehicle's center", error) &&
           br_check_range(def->friction, 0, 10, "vehicle's friction", error) &&
           check_box(def->cabin, "vehicle's cabin", error) &&
           br_check_range(def->wheel_count, 1, BRUNT_MAX_WHEELS, "number of wheels", error) &&
           br_check_range(def->part_count, 1, BRUNT_MAX_CAR_PARTS, "number of parts", error) &&
           br_check_range(def->sensor_count, 0, BRUNT_MAX_SENSORS, "number of sensors", error) &&
           br_check_range(def->link_count, 0, BRUNT_MAX_LINKS, "number of links", error) &&
           br_check_range(def->trigger_count, 0, BRUNT_MAX_TRIGGERS, "number of triggers", error) &&
           check_handling(&def->handling, error);
}

bool br_check_vehicle_def(const brunt_vehicle_def *def, brunt_error *error) {
    bool well = check_whole(def, error);
    for (uint32_t i = 0; well && i < def->part_count; i++)
        well = check_part(def, i, error);
    for (uint32_t i = 0; well && i < def->wheel_count; i++)
        well = check_wheel(def, &def->wheels[i], error);
    for (uint32_t i = 0; well && i < def->sensor_count; i++)
        well = check_sensor(&def->sensors[i], error);
    for (const brunt_link *l = def->links; well && l < def->links + def->link_count; l++)
        well = check_index(l->sensor, def->sensor_count, "link's sensor", error) &&
               check_index(l->face, BRUNT_FACES, "link's face", error) && check_box(l->patch, "link's patch", error) &&
               br_check_range(l->gain, 0, 10, "link's gain", error);
    for (uint32_t i = 0; well && i < def->trigger_count; i++)
        well = check_trigger(def, &def->triggers[i], error);
    return well;
}
