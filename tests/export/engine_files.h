// A VAT as an engine gets it, with none of the library's own conversions.
#ifndef TEST_ENGINE_FILES_H
#define TEST_ENGINE_FILES_H

#include "export/files.h"
#include "playback/scene.h"

static inline double unit_of(brunt_engine engine) {
    return engine == BRUNT_ENGINE_UNREAL ? 100 : 1;
}

static inline br_vec in_engine(brunt_engine engine, br_vec v) {
    return engine == BRUNT_ENGINE_UNITY    ? (br_vec){-v.x, v.y, v.z}
           : engine == BRUNT_ENGINE_UNREAL ? (br_vec){100 * v.x, 100 * v.z, 100 * v.y}
                                           : v;
}

// The form needs no `size`. Returns the error that the export reports.
double export_form(const brunt_vat *vat, const char *folder, brunt_vat_export_def form);

// RGBA, top row first. Free the texels.
typedef struct texture {
    float *texels;
    int width, height;
} texture;

texture load_texture(const char *path);

#endif
