#include "export/exporter.h"

#include "export/image_files.h"

#include <string.h>

typedef struct encode_batch {
    const brunt_exporter *exporter;
    const uint32_t *images;
    br_bytes *files;
} encode_batch;

uint32_t br_find_image(const brunt_exporter *exporter, const brunt_image *image) {
    for (uint32_t i = 0; i < exporter->images.count; i++)
        if (exporter->images.at[i].source == image)
            return i;
    return BRUNT_NONE;
}

static bool file_starts_with(const brunt_image *image, const char *magic) {
    return image->file && image->file_size > strlen(magic) && memcmp(image->file, magic, strlen(magic)) == 0;
}

static void list_image(brunt_exporter *exporter, const brunt_material *material, const brunt_image *image) {
    if (!image || br_find_image(exporter, image) != BRUNT_NONE)
        return;
    bool jpeg = file_starts_with(image, "\xff\xd8\xff"), ready = jpeg || file_starts_with(image, "\x89PNG");
    if (!ready && (!image->pixels || !image->width || !image->height))
        br_fail(&exporter->arena, BRUNT_ERROR_ARGUMENT,
                "An image of the material \"%s\" is empty. Give it pixels, or a PNG or JPEG file.", material->name);
    BR_PUSH(&exporter->arena, exporter->images,
            (br_export_image){image, ready ? image->file : NULL, image->file_size, jpeg ? "image/jpeg" : "image/png"});
}

typedef struct create_call {
    brunt_exporter draft, *made;
} create_call;

static void create(void *context) {
    create_call *call = context;
    brunt_exporter *exporter = &call->draft;
    const brunt_model *model = exporter->model;
    for (uint32_t i = 0; i < model->material_count; i++) {
        const brunt_material *m = model->materials ? model->materials[i] : NULL;
        if (!m || !m->name)
            br_fail(&exporter->arena, BRUNT_ERROR_ARGUMENT,
                    "Material %u is NULL or has no name. Start it from brunt_material_default().", i);
        const brunt_texture *maps[] = {&m->base_color_map, &m->metallic_roughness_map, &m->normal_map,
                                       &m->occlusion_map, &m->emissive_map};
        for (size_t j = 0; j < BR_COUNT_OF(maps); j++)
            list_image(exporter, m, maps[j]->image);
    }
    call->made = BR_NEW(&exporter->arena, brunt_exporter, 1);
}

brunt_exporter *brunt_exporter_create(const brunt_model *model, const brunt_allocator *allocator,
                                      const brunt_tasks *tasks, brunt_error *error) {
    if (!model) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_exporter_create needs the model, for its materials.");
        return NULL;
    }
    create_call call = {
        {.arena = br_arena_make(allocator), .tasks = tasks ? *tasks : (brunt_tasks){0}, .model = model}};
    if (!br_try(&call.draft.arena, create, &call, error)) {
        br_arena_close(&call.draft.arena);
        return NULL;
    }
    *call.made = call.draft;
    return call.made;
}

void brunt_exporter_destroy(brunt_exporter *exporter) {
    if (!exporter)
        return;
    br_arena arena = exporter->arena;
    br_arena_close(&arena);
}

bool br_export(brunt_exporter *exporter, const char *path, br_job_fn *work, void *context, brunt_error *error) {
    if (!exporter || !path)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "An export needs an exporter and a path.");
    return br_run_job(&exporter->arena.allocator, &exporter->tasks, work, context, error);
}

static void encode_image(void *context, uint32_t index, br_worker *worker) {
    const encode_batch *batch = context;
    const br_export_image *image = &batch->exporter->images.at[batch->images[index]];
    if (!image->file)
        batch->files[index] =
            br_encode_png(&worker->arena, image->source->pixels, image->source->width, image->source->height);
}

void br_encode_images(brunt_exporter *exporter, br_job *job, const uint32_t *images, uint32_t count) {
    encode_batch batch = {exporter, images, BR_ZEROED(&job->arena, br_bytes, count)};
    br_parallel(job, count, encode_image, &batch);
    br_job_collect(job, &exporter->arena);
    for (uint32_t i = 0; i < count; i++) {
        if (batch.files[i].at) {
            exporter->images.at[images[i]].file = batch.files[i].at;
            exporter->images.at[images[i]].file_size = batch.files[i].size;
        }
    }
}

void br_save(br_arena *arena, const char *path, br_bytes bytes) {
    brunt_error error;
    if (!brunt_write_file(path, bytes.at, bytes.size, &error))
        br_fail(arena, error.code, "%s", error.message);
}
