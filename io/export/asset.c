// .brunt and .take files, and the masks as a picture.
#include "brunt/asset.h"

#include "export/exporter.h"
#include "export/image_files.h"

typedef struct asset_export {
    const brunt_exporter *exporter;
    const brunt_fractured *fractured;
    const char *path;
} asset_export;

static void write_asset(br_job *job, void *context) {
    const asset_export *e = context;
    brunt_error error;
    br_bytes file = {.size = brunt_fractured_save(e->fractured, e->exporter->model, NULL, 0, &error)};
    if (!file.size)
        br_fail(&job->arena, error.code, "%s", error.message);
    file.at = BR_NEW(&job->arena, uint8_t, file.size);
    brunt_fractured_save(e->fractured, e->exporter->model, file.at, file.size, NULL);
    br_save(&job->arena, e->path, file);
}

bool brunt_export_asset(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                        brunt_error *error) {
    return br_export(exporter, path, write_asset, &(asset_export){exporter, fractured, path}, error);
}

static void write_masks(br_job *job, void *context) {
    const asset_export *e = context;
    const brunt_atlas *atlas = e->fractured ? &e->fractured->atlas : NULL;
    if (!atlas || !atlas->masks)
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT,
                "There are no masks to export. Pass what brunt_make_atlas returned.");
    br_save(&job->arena, e->path, br_encode_png(&job->arena, atlas->masks, atlas->width, atlas->height));
}

bool brunt_export_masks(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                        brunt_error *error) {
    return br_export(exporter, path, write_masks, &(asset_export){exporter, fractured, path}, error);
}

typedef struct file_import {
    const char *path;
    bool is_take;
    void *result;
} file_import;

static void read_whole(br_job *job, void *context) {
    file_import *call = context;
    br_bytes file;
    brunt_error error;
    if (!br_read_file(&job->arena, call->path, &file, &error))
        br_fail(&job->arena, error.code, "%s", error.message);
    call->result = call->is_take ? (void *)brunt_take_load(file.at, file.size, &job->arena.allocator, &error)
                                 : (void *)brunt_fractured_load(file.at, file.size, &job->arena.allocator, &error);
    if (!call->result)
        br_fail(&job->arena, error.code, "Cannot load \"%s\". %s", call->path, error.message);
}

brunt_take *brunt_take_read(const char *path, const brunt_allocator *allocator, brunt_error *error) {
    file_import call = {path ? path : "", true};
    br_run_job(allocator, NULL, read_whole, &call, error);
    return call.result;
}

brunt_fractured *brunt_fractured_read(const char *path, const brunt_allocator *allocator, brunt_error *error) {
    file_import call = {path ? path : ""};
    br_run_job(allocator, NULL, read_whole, &call, error);
    return call.result;
}
