// A damage map as a PNG.
#include "export/exporter.h"
#include "export/image_files.h"

typedef struct map_export {
    const brunt_marks *marks;
    const char *path;
} map_export;

static void write_map(br_job *job, void *context) {
    const map_export *e = context;
    if (!e->marks || !e->marks->proxy)
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT, "There is no damage map to export. Pass a brunt_surface's marks.");
    uint32_t side = e->marks->proxy->map_size;
    uint8_t *blank = e->marks->pixels ? NULL : BR_ZEROED(&job->arena, uint8_t, 4 * (size_t)side * side);
    for (size_t i = 0; blank && i < (size_t)side * side; i++)
        blank[4 * i + 3] = UINT8_MAX;
    br_save(&job->arena, e->path, br_encode_png(&job->arena, blank ? blank : e->marks->pixels, side, side));
}

bool brunt_export_damage_map(brunt_exporter *exporter, const brunt_marks *marks, const char *path, brunt_error *error) {
    return br_export(exporter, path, write_map, &(map_export){marks, path}, error);
}
