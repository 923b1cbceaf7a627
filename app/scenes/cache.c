// Fractured models are kept under a hash of all that made them: the mesh, the options, and the files that those name.
#include "lists.h"
#include "scenes/show.h"
#include "workshop.h"

#include "brunt/asset.h"
#include "brunt/export.h"
#include "brunt/files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint64_t mix_text(uint64_t hash, const char *text) {
    return mix_hash(hash, text ? text : "", text ? strlen(text) + 1 : 1);
}

static uint64_t mix_stream(uint64_t hash, brunt_stream stream, uint32_t width, uint32_t count) {
    for (uint32_t v = 0; stream.data && v < count; v++)
        hash = mix_hash(hash, brunt_stream_at(stream, width, v), width * sizeof(float));
    return mix_text(hash, "stream");
}

static uint64_t mix_model(uint64_t hash, const brunt_model *model) {
    const brunt_mesh *m = &model->mesh;
    hash = mix_stream(mix_stream(hash, m->positions, 3, m->vertex_count), m->normals, 3, m->vertex_count);
    hash = mix_stream(mix_stream(hash, m->tangents, 4, m->vertex_count), m->colors, 4, m->vertex_count);
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        hash = mix_stream(hash, m->uvs[set], 2, m->vertex_count);
    hash = mix_hash(hash, m->indices, 3 * sizeof(uint32_t) * m->triangle_count);
    hash = mix_hash(hash, m->materials, sizeof(uint32_t) * m->triangle_count);
    for (uint32_t i = 0; i < model->material_count; i++)
        hash = mix_hash(mix_text(hash, model->materials[i]->name), &model->materials[i]->alpha, sizeof(brunt_alpha));
    for (uint32_t i = 0; i < model->part_count; i++)
        hash = mix_hash(mix_text(hash, model->parts[i]->name), &model->parts[i]->triangle_count, sizeof(uint32_t));
    return hash;
}

static uint64_t mix_options(uint64_t hash, const session *workshop, bool with_paths) {
    for (const step *own = workshop->recipe->steps; own < workshop->recipe->steps + workshop->recipe->count; own++) {
        hash = mix_text(hash, own->name);
        for (const option *o = OPTIONS; o->name; o++) {
            char text[OPTION_TEXT_SIZE];
            const void *field = (const char *)&own->settings + o->offset;
            if (o->kind == OPTION_HEADING || (o->in_scene == NEVER && !o->steps) ||
                (o->kind == OPTION_PATH && !with_paths))
                continue;
            format_option(&own->settings, o, text);
            hash =
                mix_text(hash, o->kind == OPTION_PATH || o->kind == OPTION_TEXT ? *(const char *const *)field : text);
            hash = mix_hash(hash, &own->settings.given[o - OPTIONS], sizeof(bool));
        }
    }
    return hash;
}

uint64_t hash_recipe(const session *workshop) {
    return mix_options(mix_text(FIRST_HASH, workshop->settings.input), workshop, true);
}

static bool mix_other_model(session *workshop, const char *path, uint64_t *hash) {
    brunt_model *model = path ? load_beside(workshop, path) : NULL;
    *hash = mix_text(model ? mix_model(*hash, model) : *hash, path && is_built_in(path) ? path : NULL);
    bool read = model || !path;
    brunt_model_destroy(model);
    return read;
}

static bool hash_content(session *workshop, uint64_t *hash) {
    bool well = true;
    *hash = mix_options(mix_model(mix_text(FIRST_HASH, brunt_version()), workshop->model), workshop, false);
    for (const step *own = workshop->recipe->steps; well && own < workshop->recipe->steps + workshop->recipe->count;
         own++) {
        brunt_vec3 *sites = NULL;
        uint32_t count = 0;
        well = mix_other_model(workshop, own->settings.cutter, hash) &&
               mix_other_model(workshop, own->settings.embed_model, hash) &&
               (!own->settings.sites || read_points(own->settings.sites, &sites, &count, &workshop->error));
        *hash = mix_hash(*hash, sites, well ? count * sizeof *sites : 0);
        free(sites);
    }
    return well;
}

file_path cache_folder(const settings *command) {
    const char *shared = getenv("XDG_CACHE_HOME"), *home = getenv("HOME");
    return command->no_cache   ? (file_path){""}
           : command->cache    ? join_path(command->cache, "")
           : shared && *shared ? join_path(shared, "brunt")
           : home && *home     ? join_path(home, ".cache/brunt")
                               : (file_path){""};
}

// The run has its pieces, so a cache that cannot be written costs only time.
static void keep(session *workshop, const char *folder, const char *path) {
    brunt_error error;
    brunt_exporter *exporter =
        brunt_make_folder(folder, &error) ? brunt_exporter_create(workshop->model, NULL, NULL, &error) : NULL;
    if (!exporter || !brunt_export_asset(exporter, workshop->fractured, path, &error))
        warn(workshop, "The pieces were not cached. %s", error.message);
    brunt_exporter_destroy(exporter);
}

// A file that is damaged is made again.
bool fracture_or_recall(session *workshop, const settings *command, bool *was_cached) {
    file_path folder = cache_folder(command);
    uint64_t hash;
    char name[OPTION_TEXT_SIZE];
    *was_cached = false;
    if (!*folder.text || !hash_content(workshop, &hash))
        return run_steps(workshop, true);
    format_text(name, sizeof name, "%016" PRIx64 ".brunt", hash);
    file_path path = join_path(folder.text, name);
    *was_cached = (workshop->fractured = brunt_fractured_read(path.text, NULL, NULL)) != NULL;
    if (!run_steps(workshop, true))
        return false;
    if (!*was_cached)
        keep(workshop, folder.text, path.text);
    return true;
}
