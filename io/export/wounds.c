// A character's canvas as a PNG, and its rest map as an EXR.
#include "export/exporter.h"
#include "export/image_files.h"

typedef struct wound_export {
    const brunt_canvas *canvas;
    const brunt_rest_map *map;
    const char *path;
} wound_export;

static void write_canvas(br_job *job, void *context) {
    const wound_export *e = context;
    if (!e->canvas)
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT, "There is no canvas to export. Pass one from brunt_canvas_create.");
    uint32_t side = e->canvas->map->size;
    br_save(&job->arena, e->path, br_encode_png(&job->arena, e->canvas->pixels, side, side));
}

bool brunt_export_canvas(brunt_exporter *exporter, const brunt_canvas *canvas, const char *path, brunt_error *error) {
    return br_export(exporter, path, write_canvas, &(wound_export){.canvas = canvas, .path = path}, error);
}

// In whole floats, since a half is only good to a millimetre at the height of a head.
static void write_rest_map(br_job *job, void *context) {
    const wound_export *e = context;
    if (!e->map)
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT,
                "There is no rest map to export. Pass one from brunt_rest_map_create.");
    br_save(&job->arena, e->path, br_encode_exr(job, e->map->positions, e->map->size, e->map->size, false));
}

bool brunt_export_rest_map(brunt_exporter *exporter, const brunt_rest_map *map, const char *path, brunt_error *error) {
    return br_export(exporter, path, write_rest_map, &(wound_export){.map = map, .path = path}, error);
}
