// Writing small model files, and loading them.
#ifndef TEST_SAMPLES_H
#define TEST_SAMPLES_H

#include "base/error.h"
#include "brunt/import.h"
#include "fracture/measure.h"
#include "support/test.h"

// Start from all zero. It always ends in a zero byte.
typedef struct bytes {
    char at[16384];
    size_t size;
} bytes;

void add_bytes(bytes *to, const void *from, size_t size);
void add_text(bytes *to, const char *format, ...) BR_PRINTF(2, 3);
void add_base64(bytes *to, const void *from, size_t size);

// Each makes the folders on the path.
void save(const char *path, const void *content, size_t size);
void save_text(const char *path, const char *text);

// A PNG one pixel high.
bytes png_of(const uint8_t *rgba, int width);
void save_png(const char *path, const uint8_t *rgba, int width);

// These fail the test if the model does not load, or does.
brunt_model *load(const char *path);
brunt_model *load_text(const char *path, const char *text);
void assert_refused(const char *path, brunt_status code, const char *message_part);
void assert_text_refused(const char *path, const char *text, const char *message_part);

// Every shorter copy of the file, in steps, either loads or gives one line. Returns how many loaded.
uint32_t load_every_truncation(const char *path, const void *content, size_t size, size_t step);

br_bounds bounds_of(const brunt_mesh *mesh);
// The floats of one corner of one triangle.
const float *at_corner(const brunt_model *model, brunt_stream stream, uint32_t width, uint32_t corner);

#define assert_vec(actual, ...) assert_near(br_length(br_sub(actual, (br_vec){__VA_ARGS__})), 0, 1e-4)

// A tetrahedron with corners at the origin and 1 m along each axis.
extern const float TETRA_POSITIONS[12];
extern const uint32_t TETRA_INDICES[12];
#define TETRA_VOLUME (1.0 / 6)

extern const uint8_t RED_THEN_CLEAR_BLUE[8];

#endif
