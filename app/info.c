// brunt info
#include "armoury/armoury.h"
#include "cars/garage.h"
#include "characters/wardrobe.h"
#include "command_line.h"
#include "info_outputs.h"
#include "json_options.h"
#include "loading.h"
#include "report.h"
#include "scenes/run.h"
#include "smash_scene.h"
#include "staging.h"
#include "steps.h"
#include "workshop.h"

#include "brunt/compact.h"
#include "brunt/export.h"
#include "brunt/state.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LISTED_MATERIALS = 24 };

static void describe_material(session *s, const brunt_material *material, uint32_t triangles) {
    const brunt_image *image = material->base_color_map.image;
    char texture[OPTION_TEXT_SIZE] = "";
    if (image)
        format_text(texture, sizeof texture, ", %u x %u texture", image->width, image->height);
    say(s, "  %s: %u triangles%s%s%s", material->name, triangles, texture,
        material->normal_map.image ? ", normal map" : "", material->alpha != BRUNT_ALPHA_OPAQUE ? ", see-through" : "");
}

static void describe_content(session *s) {
    const brunt_model *model = s->model;
    const brunt_mesh *mesh = &model->mesh;
    uint32_t uv_sets = 0;
    while (uv_sets < BRUNT_MAX_UV_SETS && mesh->uvs[uv_sets].data)
        uv_sets++;
    say(s, "Parts: %u. Vertices: %u. UV sets: %u. Vertex colours: %s.", model->part_count, mesh->vertex_count, uv_sets,
        mesh->colors.data ? "yes" : "no");
    put_count(s->report, "parts", model->part_count);
    put_count(s->report, "vertices", mesh->vertex_count);
    put_count(s->report, "uv_sets", uv_sets);
    put(s->report, "vertex_colors", json_object_new_boolean(mesh->colors.data != NULL));
    json_object *names = put(s->report, "materials", json_object_new_array());
    say(s, "Materials:");
    for (uint32_t m = 0; m < model->material_count; m++) {
        uint32_t triangles = 0;
        for (uint32_t t = 0; t < mesh->triangle_count; t++)
            triangles += (mesh->materials ? mesh->materials[t] : 0) == m;
        if (triangles)
            json_object_array_add(names, json_text(model->materials[m]->name));
        if (triangles && json_object_array_length(names) <= MOST_LISTED_MATERIALS)
            describe_material(s, model->materials[m], triangles);
    }
    if (json_object_array_length(names) > MOST_LISTED_MATERIALS)
        say(s, "  and %zu more", json_object_array_length(names) - MOST_LISTED_MATERIALS);
}

static bool has_prefix(const brunt_part *part, const char *prefix) {
    return strncmp(part->name, prefix, strlen(prefix)) == 0;
}

static bool is_fractured(const brunt_model *model) {
    bool all_pieces = model->part_count > 0 && model->mesh.indices;
    for (uint32_t i = 0; i < model->part_count; i++)
        all_pieces &= has_prefix(model->parts[i], "piece_") || has_prefix(model->parts[i], "embedded_");
    return all_pieces;
}

// A view of one part, with only the span of vertices that it uses. `indices` gets its triangles, counted from there.
static brunt_mesh part_mesh(const brunt_mesh *whole, const brunt_part *part, uint32_t *indices) {
    const uint32_t *source = whole->indices + 3 * (size_t)part->first_triangle;
    uint32_t lowest = UINT32_MAX, highest = 0;
    for (uint32_t i = 0; i < 3 * part->triangle_count; i++) {
        lowest = source[i] < lowest ? source[i] : lowest;
        highest = source[i] > highest ? source[i] : highest;
    }
    for (uint32_t i = 0; i < 3 * part->triangle_count; i++)
        indices[i] = source[i] - lowest;
    return (brunt_mesh){.vertex_count = highest - lowest + 1,
                        .triangle_count = part->triangle_count,
                        .positions = {brunt_stream_at(whole->positions, 3, lowest), whole->positions.stride},
                        .indices = indices};
}

// Pieces are meant to touch, so each is judged on its own.
static bool describe_pieces(session *s) {
    const brunt_model *model = s->model;
    uint32_t *indices = calloc(3 * (size_t)model->mesh.triangle_count, sizeof *indices), faulty = 0, count = 0;
    if (!indices)
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    double volume = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        if (!has_prefix(model->parts[i], "piece_"))
            continue;
        count++;
        brunt_mesh mesh =
            model->parts[i]->triangle_count ? part_mesh(&model->mesh, model->parts[i], indices) : (brunt_mesh){0};
        brunt_mesh_report report = {0};
        faulty += !brunt_mesh_inspect(&mesh, &s->repair, NULL, NULL, &report, NULL) || report.open_edges;
        volume += report.volume;
    }
    free(indices);
    say(s, "%s: a fractured model of %u pieces, %u triangles, %.4g m3", s->settings.input, count,
        model->mesh.triangle_count, volume);
    say(s, "Pieces that are open or have no volume: %u.", faulty);
    put_count(s->report, "pieces", count);
    put_count(s->report, "faulty_pieces", faulty);
    put_float(s->report, "volume_m3", (float)volume);
    return true;
}

static bool describe_mesh(session *s) {
    brunt_mesh_report report;
    if (!show_progress(s, "Inspecting", 0))
        return false;
    if (!brunt_mesh_inspect(&s->model->mesh, &s->repair, NULL, &s->tasks, &report, &s->error))
        return refuse(&s->error, s->error.code, "\"%s\" cannot be made solid. %s", s->settings.input, s->error.message);
    describe_solid(s, &report, "What is wrong, and what a fracture does about it:");
    say(s, "Shells: %u. Open edges: %u.", report.shells, report.open_edges);
    return true;
}

static bool describe_model(session *s) {
    if (!load_model(s) || !(is_fractured(s->model) ? describe_pieces(s) : describe_mesh(s)))
        return false;
    describe_content(s);
    describe_skeleton(s);
    return true;
}

static bool describe_vat(session *s, const char *folder) {
    brunt_vat *vat = load_noted_vat(folder, &s->error);
    if (!vat)
        return false;
    uint32_t anchors = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        anchors += vat->anchors[i];
    say(s, "%s: a Masked VAT of %u pieces, %u frames at %g fps", folder, vat->piece_count, vat->frame_count,
        vat->frame_rate);
    say(s, "Textures: %u x %u. Mask: %u x %u. Triangles: %u. Anchors: %u.", vat->width, vat->height, vat->width,
        vat->rows_per_frame, vat->mesh.triangle_count, anchors);
    put_count(s->report, "pieces", vat->piece_count);
    put_count(s->report, "frames", vat->frame_count);
    put_float(s->report, "fps", vat->frame_rate);
    put_count(s->report, "triangles", vat->mesh.triangle_count);
    put_count(s->report, "anchors", anchors);
    brunt_vat_destroy(vat);
    return true;
}

static bool describe_smash(session *s, const node *file) {
    settings scene = default_settings();
    struct stat about;
    if (!read_smash_scene(file, &scene, &s->memory, &s->error))
        return false;
    say(s, "%s: a scene that smashes %s into %u pieces", s->settings.input, scene.input, scene.pieces);
    if (!is_built_in(scene.input) && stat(scene.input, &about) != 0)
        warn(s, "The scene's model is missing. Correct \"model\", which starts from the scene's folder.");
    put_text(s->report, "model", scene.input);
    put_count(s->report, "pieces", scene.pieces);
    return true;
}

static bool describe_recipe(session *s) {
    s->settings.recipe = s->settings.input;
    if (!plan_steps(s, NULL, (const char *[]){NULL}))
        return false;
    json_object *names = put(s->report, "steps", json_object_new_array());
    say(s, "%s: a recipe", s->settings.input);
    for (uint32_t i = 0; i < s->recipe->count; i++) {
        say(s, "  %u. %s", i + 1, s->recipe->steps[i].name);
        json_object_array_add(names, json_text(s->recipe->steps[i].name));
    }
    return true;
}

static bool describe_car(session *s, const node *file) {
    const char *path = s->settings.input;
    garage *g = pool_alloc(&s->memory, 1, sizeof *g, &s->error);
    if (!g)
        return false;
    g->workshop = s;
    g->file = file;
    bool well = name_model(file, s) && rig_car(g) && build_vehicle(g);
    if (well) {
        say(s, "%s: a vehicle of %s, %g kg. Wheels: %u. Parts: %u. Sensors: %u. Events: %u.", path, s->settings.input,
            g->def.mass, g->def.wheel_count, g->def.part_count, g->def.sensor_count, g->def.trigger_count);
        put_count(s->report, "wheels", g->def.wheel_count);
        report_guess(s, g, s->report);
    }
    clear_garage(g);
    return well;
}

static bool describe_flipbook(session *s) {
    brunt_flipbook *book = load_noted_flipbook(s->settings.input, &s->error);
    if (!book)
        return false;
    put_count(s->report, "frames", book->frame_count);
    put_count(s->report, "width", book->width);
    put_count(s->report, "height", book->height);
    say(s, "%s: a %s flipbook of %u frames, each %u by %u pixels%s", s->settings.input,
        book->packing == BRUNT_PACKING_PYRO ? "pyro" : "grey", book->frame_count, book->width / book->columns,
        book->height / book->rows, book->loops ? ", which loops" : "");
    brunt_flipbook_destroy(book);
    return true;
}

static bool describe_json(session *s) {
    const node *file = read_json(s->settings.input, &s->memory, &s->error);
    if (member(file, "format") && strcmp(member(file, "format")->text, VEHICLE_FORMAT) == 0)
        return describe_car(s, file);
    if (member(file, "format") && strcmp(member(file, "format")->text, RAGDOLL_FORMAT) == 0)
        return describe_ragdoll_file(s, file);
    if (kind_of_asset(file))
        return describe_asset_file(s, file);
    if (member(file, "format") && strcmp(member(file, "format")->text, "brunt-flipbook") == 0)
        return describe_flipbook(s);
    return file && (member(file, "steps")   ? describe_recipe(s)
                    : member(file, "smash") ? describe_smash(s, file)
                                            : describe_scene(s, file));
}

static bool describe_take(session *s) {
    brunt_take *take = brunt_take_read(s->settings.input, NULL, &s->error);
    if (!take)
        return false;
    report_take(s, s->settings.input, take, s->report);
    for (uint32_t i = 0; i < take->track_count; i++)
        say(s, "  Track %s: %u pieces", brunt_take_track(take, i)->name, brunt_take_track(take, i)->piece_count);
    brunt_take_destroy(take);
    return true;
}

static bool describe_asset(session *s) {
    if (!(s->fractured = brunt_fractured_read(s->settings.input, NULL, &s->error)))
        return false;
    say(s, "%s: an asset of %u pieces, %.4g m3 at %g kg/m3", s->settings.input, s->fractured->piece_count,
        s->fractured->report.volume, s->fractured->density);
    describe_fractured(s, s->fractured);
    json_object *names = put(s->report, "materials", json_object_new_array());
    for (uint32_t i = 0; i < s->fractured->material_name_count; i++) {
        json_object_array_add(names, json_text(s->fractured->material_names[i]));
        if (i < MOST_LISTED_MATERIALS)
            say(s, "  Material %u: %s", i, s->fractured->material_names[i]);
    }
    return true;
}

static bool holds(const char *folder, const char *name) {
    return access(join_path(folder, name).text, F_OK) == 0;
}

// Houdini's files have names of their own, so a folder that is nothing else is tried as a VAT.
static bool describe_folder(session *s, const char *folder) {
    if (holds(folder, "vat"))
        return describe_vat(s, join_path(folder, "vat").text);
    if (!holds(folder, "data.json") &&
        (holds(folder, "report.json") || holds(folder, "scene.json") || holds(folder, "vehicle.json") ||
         holds(folder, "ragdoll.json") || holds(folder, "animation.glb") || holds(folder, "pieces.glb")))
        return describe_outputs(s, folder);
    return describe_vat(s, folder) ||
           (s->error.code == BRUNT_ERROR_FILE &&
            refuse(&s->error, BRUNT_ERROR_FILE,
                   "It is neither a command's output folder nor a whole VAT, so name a file in it. As a VAT: %s",
                   s->error.message));
}

static bool describe_state(session *s) {
    blob state = read_blob(s->settings.input, &s->memory, &s->error);
    brunt_state_info info;
    if (!state.bytes || !brunt_state_describe(state.bytes, state.size, &info, &s->error))
        return false;
    put_count(s->report, "state_version", info.version);
    put_count(s->report, "steps", info.steps);
    put_float(s->report, "time", (float)info.time);
    put_text(s->report, "physics", info.backend);
    put_count(s->report, "bytes", state.size);
    say(s, "%s: a world at %.2f s, after %u steps of %s, in %.1f kB. Go on from it with brunt run --restore.",
        s->settings.input, info.time, info.steps, info.backend, (double)state.size / 1000);
    return true;
}

// A delta from itself can be made only of a sound one.
static bool describe_damage(session *s) {
    blob state = read_blob(s->settings.input, &s->memory, &s->error);
    if (!state.bytes || !brunt_delta_make(state.bytes, state.size, state.bytes, state.size, NULL, 0, &s->error))
        return false;
    put_count(s->report, "bytes", state.size);
    say(s, "%s: a compact damage state of %zu bytes. Give its folder to an actor as \"damage\".", s->settings.input,
        state.size);
    return true;
}

bool run_info(session *s) {
    const char *path = s->settings.input, *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.'), *extension = dot ? dot : "";
    struct stat about;
    if (s->settings.asset)
        return print_asset(s);
    if (stat(path, &about) == 0 && S_ISDIR(about.st_mode))
        return describe_folder(s, path);
    if (strcasecmp(name, "data.json") == 0 || strcasecmp(name, "bounds.json") == 0 ||
        strcasecmp(extension, ".exr") == 0)
        return describe_vat(s, folder_of(path).text);
    if (strcasecmp(name, "report.json") == 0)
        return describe_report(s, path);
    if (strcasecmp(extension, ".state") == 0)
        return describe_state(s);
    if (strcasecmp(extension, ".damage") == 0)
        return describe_damage(s);
    if (strcasecmp(extension, ".take") == 0)
        return describe_take(s);
    if (strcasecmp(extension, ".brunt") == 0)
        return describe_asset(s);
    return strcasecmp(extension, ".json") == 0 ? describe_json(s) : describe_model(s);
}
