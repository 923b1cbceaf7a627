#include "cars/garage.h"

#include "json_options.h"
#include "report.h"
#include "steps.h"

#include "brunt/import.h"

#include <string.h>

bool name_model(const node *file, session *w) {
    const node *model = member(file, "model"), *nodes = member(file, "nodes");
    if (!check_format(file, VEHICLE_FORMAT, VEHICLE_VERSION, &w->error))
        return false;
    if (!model || model->kind != NODE_TEXT || !*model->text)
        return mistake(file, &w->error, "a vehicle needs a \"model\": a path from its own folder, or a built-in name.");
    w->settings.nodes = nodes ? flat_text(nodes, &w->memory, &w->error) : NULL;
    return (w->settings.input = locate_path(model, &w->memory, &w->error)) && (!nodes || w->settings.nodes);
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
    for (const key *k = VEHICLE_KEYS; k->name; k++) {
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

bool rig_car(garage *g) {
    session *w = g->workshop;
    brunt_guess_def hints = brunt_guess_def_default();
    if (!read_hints(g, &hints) || !load_model(w) || !show_progress(w, "Rigging", 0))
        return false;
    if (!(g->guess = brunt_guess_vehicle(w->model, &hints, &w->error)))
        return refuse(&w->error, w->error.code, "Cannot rig \"%s\". %s", w->settings.input, w->error.message);
    if (!g->guess->found_wheels && !member(g->file, "wheels"))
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

// A file keeps the notes of the guess that first made it.
void report_guess(session *s, const garage *g, json_object *report) {
    json_object *notes = put(report, "guesses", json_object_new_array());
    const node *kept = member(g->file, "guesses");
    for (const node *n = kept ? kept->first : NULL; n; n = n->next)
        json_object_array_add(notes, json_text(n->text));
    for (uint32_t i = 0; !kept && i < g->guess->note_count; i++)
        json_object_array_add(notes, json_text(g->guess->notes[i]));
    for (size_t i = 0; s && i < json_object_array_length(notes); i++)
        say(s, "  %s", json_object_get_string(json_object_array_get_idx(notes, i)));
}

static uint32_t find_name(const char *first, size_t stride, uint32_t count, const node *name, const char *what,
                          brunt_error *error) {
    suggestion meant = {name->text, strlen(name->text)};
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(first + i * stride, name->text) == 0)
            return i;
        offer(&meant, first + i * stride);
    }
    if (error)
        mistake(name, error, "the vehicle has no %s \"%s\". %s%s%s", what, name->text,
                meant.best ? "Did you mean \"" : "Its vehicle.json lists them.", meant.best ? meant.best : "",
                meant.best ? "\"?" : "");
    return BRUNT_NONE;
}

uint32_t find_part(const brunt_vehicle_def *def, const node *name, brunt_error *error) {
    return find_name((const char *)def->parts, sizeof *def->parts, def->part_count, name, "part", error);
}

uint32_t find_sensor(const brunt_vehicle_def *def, const node *name, brunt_error *error) {
    return find_name((const char *)def->sensors, sizeof *def->sensors, def->sensor_count, name, "sensor", error);
}
