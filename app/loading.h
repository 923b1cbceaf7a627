// Every file that another library decodes is read through these. They note it as an input, and read it under the guard.
#ifndef APP_LOADING_H
#define APP_LOADING_H

#include "brunt/export.h"
#include "brunt/import.h"

// Each returns NULL on failure.

// With its buffers, materials and textures. `def` may be NULL.
brunt_model *load_noted_model(const char *path, const brunt_import_def *def, brunt_error *error);
brunt_vat *load_noted_vat(const char *folder, brunt_error *error);
brunt_model *load_noted_vat_model(const char *folder, brunt_error *error);
brunt_flipbook *load_noted_flipbook(const char *path, brunt_error *error);

// Free the pixels with stbi_image_free.
uint8_t *load_noted_image(const char *path, int channels, int *width, int *height, brunt_error *error);

#endif
