// A vehicle as JSON for people to edit: rounded, and without the keys that say nothing.
#include "cars/garage.h"
#include "report.h"
#include "smash_scene.h"

// `name` may be NULL.
static json_object *add_entry(json_object *list, const char *name_key, const char *name, unsigned kind,
                              const void *source) {
    json_object *object = json_object_new_object();
    json_object_array_add(list, object);
    if (name)
        put_text(object, name_key, name);
    return put_fields(&VEHICLE_TABLE, object, kind, source);
}

static void put_parts(const garage *g, const char *folder, json_object *list) {
    const brunt_vehicle_def *def = &g->def;
    for (uint32_t i = 1; i < def->part_count; i++) {
        json_object *object = add_entry(list, "name", def->parts[i].name, OF_PART, &def->parts[i]);
        if (def->parts[i].parent)
            put_text(object, "parent", def->parts[def->parts[i].parent].name);
        describe_selection(g, i, object);
        for (const prop *p = g->props; p < g->props + g->prop_count; p++) {
            if (p->part != i)
                continue;
            put(object, "model", path_from(folder, p->path));
            put(object, "position", json_point(p->position));
        }
    }
}

static void put_triggers(const brunt_vehicle_def *def, json_object *list) {
    for (const brunt_trigger *t = def->triggers; t < def->triggers + def->trigger_count; t++) {
        json_object *object = add_entry(list, NULL, NULL, OF_TRIGGER, t);
        if (t->sensor != BRUNT_NONE)
            put_text(object, "sensor", def->sensors[t->sensor].name);
        json_object *parts = t->part_count ? put(object, "parts", json_object_new_array()) : NULL;
        for (uint32_t i = 0; i < t->part_count; i++)
            json_object_array_add(parts, json_text(def->parts[t->parts[i]].name));
    }
}

json_object *describe_vehicle(const garage *g, const char *folder) {
    const brunt_vehicle_def *def = &g->def;
    json_object *file = json_object_new_object();
    put_text(file, "format", VEHICLE_FORMAT);
    put_count(file, "version", VEHICLE_VERSION);
    put_source(g->workshop, folder, file);
    put_count(file, "triangle_count", g->workshop->model->mesh.triangle_count);
    report_guess(NULL, g, file);
    put_fields(&VEHICLE_TABLE, file, OF_VEHICLE, def);
    json_object *list =
        put(put_fields(&VEHICLE_TABLE, put(file, "handling", json_object_new_object()), OF_HANDLING, &def->handling),
            "gears", json_object_new_array());
    for (uint32_t i = 0; i < def->handling.gear_count; i++)
        json_object_array_add(list, json_float(rounded_field(&(key){0}, def->handling.gears[i])));
    list = put(file, "wheels", json_object_new_array());
    for (const brunt_wheel *w = def->wheels; w < def->wheels + def->wheel_count; w++)
        add_entry(list, "part", w->part == BRUNT_NONE ? NULL : def->parts[w->part].name, OF_WHEEL, w);
    put_parts(g, folder, put(file, "parts", json_object_new_array()));
    list = put(file, "sensors", json_object_new_array());
    for (const brunt_sensor *s = def->sensors; s < def->sensors + def->sensor_count; s++)
        add_entry(list, "name", s->name, OF_SENSOR, s);
    list = put(file, "map", json_object_new_array());
    for (const brunt_link *l = def->links; l < def->links + def->link_count; l++)
        add_entry(list, "sensor", def->sensors[l->sensor].name, OF_LINK, l);
    put_triggers(def, put(file, "events", json_object_new_array()));
    return file;
}
