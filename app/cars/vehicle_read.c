// Lays a vehicle.json over the guess. A list that it has replaces the guess's whole.
#include "cars/garage.h"

#include <string.h>

static bool read_prop(garage *g, const node *object, uint32_t part) {
    static const key POSITION = {"position", .kind = KEY_VECTOR, .quantity = LENGTH, .least = -100, .most = 100};
    session *w = g->workshop;
    const node *model = member(object, "model"), *position = member(object, "position");
    if (!model)
        return !position ||
               mistake(position, &w->error, "\"position\" is only for a part with a \"model\". Remove it.");
    if (g->prop_count == MOST_PROPS)
        return mistake(model, &w->error, "there are over %d parts with a \"model\". Use fewer.", MOST_PROPS);
    prop *p = &g->props[g->prop_count++];
    p->part = part;
    return (p->path = locate_path(model, &w->memory, &w->error)) &&
           (!position || read_key_value(position, &POSITION, &p->position, &w->memory, &w->error));
}

// The body is part 0, whether the file lists it or not.
static bool read_part(garage *g, const node *object) {
    brunt_vehicle_def *def = &g->def;
    brunt_car_part part = {.kind = BRUNT_PART_BODY};
    if (!read_fields(&VEHICLE_TABLE, g->workshop, object, OF_PART, &part) ||
        !needs_fields(&VEHICLE_TABLE, g->workshop, object, OF_PART, (const char *[]){"name", "kind", NULL}) ||
        !read_own_name(g->workshop, object, part.name, find_part(def, member(object, "name"), NULL) != BRUNT_NONE))
        return false;
    if (member(object, "parent") &&
        (part.parent = find_part(def, member(object, "parent"), &g->workshop->error)) == BRUNT_NONE)
        return refuse(&g->workshop->error, BRUNT_ERROR_FORMAT, "%s A parent comes before its children.",
                      g->workshop->error.message);
    def->parts[def->part_count] = part;
    return read_selection(g, object, def->part_count) && read_prop(g, object, def->part_count++);
}

static bool read_wheel(garage *g, const node *object) {
    brunt_wheel *wheel = &g->def.wheels[g->def.wheel_count++];
    *wheel = (brunt_wheel){BRUNT_NONE, .brake = 1};
    return read_fields(&VEHICLE_TABLE, g->workshop, object, OF_WHEEL, wheel) &&
           needs_fields(&VEHICLE_TABLE, g->workshop, object, OF_WHEEL, (const char *[]){"center", "radius", NULL}) &&
           (!member(object, "part") ||
            (wheel->part = find_part(&g->def, member(object, "part"), &g->workshop->error)) != BRUNT_NONE);
}

static bool read_sensor(garage *g, const node *object) {
    brunt_sensor sensor = {.slider.mode = BRUNT_PLASTIC_SHRINK};
    bool well = read_fields(&VEHICLE_TABLE, g->workshop, object, OF_SENSOR, &sensor) &&
                needs_fields(&VEHICLE_TABLE, g->workshop, object, OF_SENSOR,
                             (const char *[]){"name", "face", "min", "max", "yield", "travel", NULL}) &&
                read_own_name(g->workshop, object, sensor.name,
                              find_sensor(&g->def, member(object, "name"), NULL) != BRUNT_NONE);
    g->def.sensors[g->def.sensor_count++] = sensor;
    return well;
}

// It takes its sensor's face and patch unless it has its own.
static bool read_link(garage *g, const node *object) {
    brunt_link *link = &g->def.links[g->def.link_count++];
    if (!read_fields(&VEHICLE_TABLE, g->workshop, object, OF_LINK, link) ||
        !needs_fields(&VEHICLE_TABLE, g->workshop, object, OF_LINK, (const char *[]){"sensor", NULL}))
        return false;
    uint32_t sensor = find_sensor(&g->def, member(object, "sensor"), &g->workshop->error);
    if (sensor == BRUNT_NONE)
        return false;
    *link = (brunt_link){sensor, g->def.sensors[sensor].face, g->def.sensors[sensor].patch, 1};
    return read_fields(&VEHICLE_TABLE, g->workshop, object, OF_LINK, link);
}

static bool read_trigger(garage *g, const node *object) {
    brunt_error *error = &g->workshop->error;
    brunt_trigger *trigger = &g->def.triggers[g->def.trigger_count++];
    *trigger = (brunt_trigger){.sensor = BRUNT_NONE, .chance = 1};
    const node *parts = member(object, "parts");
    if (!read_fields(&VEHICLE_TABLE, g->workshop, object, OF_TRIGGER, trigger) ||
        !needs_fields(&VEHICLE_TABLE, g->workshop, object, OF_TRIGGER,
                      (const char *[]){"action", trigger->action < BRUNT_ACTION_DISABLE ? "parts" : NULL, NULL}) ||
        (member(object, "sensor") &&
         (trigger->sensor = find_sensor(&g->def, member(object, "sensor"), error)) == BRUNT_NONE))
        return false;
    if (trigger->sensor != BRUNT_NONE && g->def.protect_cabin &&
        trigger->distance > g->def.sensors[trigger->sensor].slider.travel)
        warn(g->workshop, "The event on line %u waits for more than its sensor's travel. Lower its \"distance\".",
             object->line);
    if (parts && parts->count > BRUNT_MAX_TRIGGER_PARTS)
        return mistake(parts, error, "an event takes up to %u parts. Split it in two.", BRUNT_MAX_TRIGGER_PARTS);
    for (const node *n = parts ? parts->first : NULL; n; n = n->next)
        if ((trigger->parts[trigger->part_count++] = find_part(&g->def, n, error)) == BRUNT_NONE)
            return false;
    return true;
}

static bool read_list(garage *g, const char *name, uint32_t *count, uint32_t first, uint32_t most,
                      bool (*read)(garage *g, const node *object)) {
    const node *list = member(g->file, name);
    if (!list)
        return true;
    if (list->count > most - first)
        return mistake(list, &g->workshop->error, "\"%s\" has over %u entries. Use fewer.", name, most - first);
    *count = first;
    for (const node *n = list->first; n; n = n->next)
        if (!read(g, n))
            return false;
    return true;
}

static bool read_handling(garage *g) {
    static const key GEAR = {"gears", .kind = KEY_NUMBER, .least = 1e-3, .most = 1000};
    const node *handling = member(g->file, "handling"), *gears = member(handling, "gears");
    brunt_handling *h = &g->def.handling;
    bool well = !handling || read_fields(&VEHICLE_TABLE, g->workshop, handling, OF_HANDLING, h);
    if (well && h->idle >= h->redline)
        return mistake(handling, &g->workshop->error, "\"idle\" must be below \"redline\". Change one of them.");
    if (!well || !gears)
        return well;
    if (!gears->count || gears->count > BRUNT_MAX_GEARS)
        return mistake(gears, &g->workshop->error, "\"gears\" needs 1 to %u ratios.", BRUNT_MAX_GEARS);
    h->gear_count = 0;
    for (const node *n = gears->first; well && n; n = n->next, h->gear_count++)
        well = read_key_value(n, &GEAR, &h->gears[h->gear_count], &g->workshop->memory, &g->workshop->error) &&
               (!h->gear_count || h->gears[h->gear_count] <= h->gears[h->gear_count - 1] ||
                mistake(n, &g->workshop->error, "\"gears\" must fall. List the highest ratio, of first gear, first."));
    return well;
}

// The guess's wheels, map and events name its own parts and sensors, so they go when those do.
static bool check_lists(garage *g) {
    static const char *const NEEDED[][2] = {
        {"parts", "wheels"}, {"parts", "events"}, {"sensors", "map"}, {"sensors", "events"}};
    for (size_t i = 0; i < sizeof NEEDED / sizeof *NEEDED; i++)
        if (member(g->file, NEEDED[i][0]) && !member(g->file, NEEDED[i][1]))
            return mistake(member(g->file, NEEDED[i][0]), &g->workshop->error,
                           "a vehicle with \"%s\" of its own needs \"%s\" too. Add that list, or remove this one.",
                           NEEDED[i][0], NEEDED[i][1]);
    return true;
}

// The guess has been made in the file's frame, so its wheels show where the model's are.
static bool check_fit(garage *g) {
    const brunt_vehicle_def *def = &g->def, *guess = g->guess->def;
    const brunt_vec3 own = def->wheels[0].center, found = guess->wheels[0].center;
    if (member(g->file, "guesses") && g->guess->found_wheels && def->wheel_count &&
        hypotf(own.x - found.x, own.z - found.z) > def->wheels[0].radius / 16)
        warn(g->workshop,
             "Its wheels are not where the model's are. Places do not follow a new \"scale\" or \"forward\": "
             "crash the model again with that option.");
    return !member(g->file, "paint") || def->paint < g->workshop->model->material_count ||
           mistake(member(g->file, "paint"), &g->workshop->error,
                   "\"paint\" must be below %u, the number of materials.", g->workshop->model->material_count);
}

bool read_vehicle(garage *g) {
    brunt_vehicle_def *def = &g->def;
    if (member(g->file, "parts"))
        memset(g->parts, 0, g->workshop->model->mesh.triangle_count);
    return read_fields(&VEHICLE_TABLE, g->workshop, g->file, OF_VEHICLE, def) && read_handling(g) && check_lists(g) &&
           read_list(g, "parts", &def->part_count, 1, BRUNT_MAX_CAR_PARTS, read_part) &&
           read_list(g, "wheels", &def->wheel_count, 0, BRUNT_MAX_WHEELS, read_wheel) &&
           read_list(g, "sensors", &def->sensor_count, 0, BRUNT_MAX_SENSORS, read_sensor) &&
           read_list(g, "map", &def->link_count, 0, BRUNT_MAX_LINKS, read_link) &&
           read_list(g, "events", &def->trigger_count, 0, BRUNT_MAX_TRIGGERS, read_trigger) && check_fit(g);
}
