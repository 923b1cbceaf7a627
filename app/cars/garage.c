#include "cars/garage.h"

#include "json_options.h"
#include "report.h"
#include "steps.h"

#include "brunt/import.h"

#include <string.h>

bool name_model(const node *file, session *w) {
    return read_source(file, VEHICLE_FORMAT, VEHICLE_VERSION, w);
}

static bool read_hints(garage *g, brunt_guess_def *hints) {
    static const brunt_vec3 UPS[] = {{0}, {0, 1, 0}, {0, 0, 1}, {1, 0, 0}};
    static const brunt_vec3 FORWARDS[] = {{0}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    session *w = g->workshop;
    hints->up = UPS[w->settings.up];
    hints->forward = FORWARDS[w->settings.forward];
    hints->scale = was_given(&w->settings, "scale") ? w->settings.scale : BRUNT_AUTO;
    w->settings.up = BRUNT_UP_AUTO;
    w->settings.scale = 1;
    for (const key *k = VEHICLE_TABLE.keys; k->name; k++) {
        void *field = k->kinds != OF_VEHICLE            ? NULL
                      : strcmp(k->name, "scale") == 0   ? (void *)&hints->scale
                      : strcmp(k->name, "up") == 0      ? &hints->up
                      : strcmp(k->name, "forward") == 0 ? &hints->forward
                                                        : NULL;
        if (field && member(g->file, k->name) &&
            !read_key_value(member(g->file, k->name), k, field, &w->memory, &w->error))
            return false;
    }
    return true;
}

bool lacks_wheels(const brunt_vehicle_guess *guess) {
    bool flies = false;
    for (uint32_t i = 0; i < guess->def->part_count; i++)
        flies |= guess->def->parts[i].kind == BRUNT_PART_ROTOR;
    return !guess->found_wheels && !flies;
}

bool rig_car(garage *g) {
    session *w = g->workshop;
    brunt_guess_def hints = brunt_guess_def_default();
    if (!read_hints(g, &hints) || !load_model(w) || !show_progress(w, "Rigging", 0))
        return false;
    if (!(g->guess = brunt_guess_vehicle(w->model, &hints, &w->error)))
        return refuse(&w->error, w->error.code, "Cannot rig \"%s\". %s", w->settings.input, w->error.message);
    if (lacks_wheels(g->guess) && !member(g->file, "wheels"))
        warn(w, "No wheels were found, so it may be no car. Check \"wheels\" in vehicle.json, or pass --up.");
    if (!(g->parts = pool_alloc(&w->memory, w->model->mesh.triangle_count, 1, &w->error)))
        return false;
    g->def = *g->guess->def;
    g->def.triangle_parts = memcpy(g->parts, g->def.triangle_parts, w->model->mesh.triangle_count);
    return !g->file || read_vehicle(g);
}

bool build_vehicle(garage *g) {
    brunt_error *error = &g->workshop->error;
    return (add_props(g) && (g->vehicle = brunt_vehicle_create(&g->model, &g->def, error))) ||
           refuse(error, error->code, "\"%s\": %s", g->file ? g->file->file : g->workshop->settings.input,
                  error->message);
}

void clear_garage(garage *g) {
    brunt_vehicle_destroy(g->vehicle);
    brunt_vehicle_guess_destroy(g->guess);
    for (uint32_t i = 0; i < g->prop_count; i++)
        brunt_model_destroy(g->props[i].model);
}

void report_guess(session *s, const garage *g, json_object *report) {
    report_notes(s, g->file, g->guess->notes, g->guess->note_count, report);
}

uint32_t find_part(const brunt_vehicle_def *def, const node *name, brunt_error *error) {
    return find_name((const char *)def->parts, sizeof *def->parts, def->part_count, name, "part", error);
}

uint32_t find_sensor(const brunt_vehicle_def *def, const node *name, brunt_error *error) {
    return find_name((const char *)def->sensors, sizeof *def->sensors, def->sensor_count, name, "sensor", error);
}
