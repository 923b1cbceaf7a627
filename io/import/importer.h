// One call of brunt_model_read: the model as it grows, and what must be released however the call ends.
#ifndef BR_IMPORTER_H
#define BR_IMPORTER_H

#include "base/array.h"
#include "base/vec.h"
#include "brunt/import.h"
#include "files.h"

// What brunt_model_destroy frees. The model comes first, so that its address is this struct's.
typedef struct br_owned_model {
    brunt_model model;
    br_arena arena;
    const char *const *files;
    uint32_t file_count;
} br_owned_model;

// The model's mesh while it can still be written. Streams are tightly packed, and NULL where absent.
typedef struct br_import_mesh {
    uint32_t vertex_count, triangle_count;
    float *positions, *normals, *tangents, *colors, *uvs[BRUNT_MAX_UV_SETS];
    uint32_t *indices, *materials;
    brunt_influence *influences;
} br_import_mesh;

typedef struct br_known_image {
    const char *key;
    const brunt_image *image; // NULL if it could not be read, so that it is reported once.
} br_known_image;

typedef struct br_importer {
    br_arena *kept;    // Lives as long as the model.
    br_arena *scratch; // Goes when the call returns.
    const char *path;
    const char *folder; // Of `path`: empty, or ending in a slash.
    brunt_import_def def;

    br_import_mesh mesh;
    BR_ARRAY(const brunt_material *) materials;
    BR_ARRAY(const brunt_part *) parts;
    BR_ARRAY(const char *) warnings, files;
    BR_ARRAY(br_known_image) images;
    BR_ARRAY(brunt_bone) bones;
    BR_ARRAY(brunt_clip) clips;
    const char *copyright;
    uint64_t bytes_read, bytes_unpacked;

    // Other libraries own these, so a jump would leak them from anywhere else.
    const struct aiScene *scene;
    struct json_object *json;
} br_importer;

// As br_read_file, into the scratch arena. The file is noted as one of the model's.
bool br_import_read(br_importer *importer, const char *path, br_bytes *bytes, brunt_error *error);

// A few bytes can claim any amount of memory: by compression, by sharing, or by leaving their data out. So all that is
// unpacked is counted first, against a budget that follows the size of the files. Past it, the first returns false
// and the second fails.
bool br_import_may_unpack(br_importer *importer, uint64_t bytes);
void br_import_unpack(br_importer *importer, uint64_t bytes);

// Assimp takes time with the square of a polygon's corners, or worse.
void br_check_corners(br_importer *importer, uint32_t corners);
// `count` includes the interior.
void br_check_materials(br_importer *importer, uint32_t count);

// Repeats are dropped.
void br_import_warn(br_importer *importer, const char *format, ...) BR_PRINTF(2, 3);

// Fails with BRUNT_ERROR_FORMAT. The format is the cause, as a clause with no full stop.
_Noreturn void br_import_damaged(br_importer *importer, const char *format, ...) BR_PRINTF(2, 3);

// Copies the material, with its name made valid and its numbers brought into glTF's ranges. Returns its index.
uint32_t br_import_add_material(br_importer *importer, brunt_material material);

void br_import_add_part(br_importer *importer, const char *name, uint32_t first_triangle, uint32_t triangle_count);

// A vertex keeps its four heaviest.
static inline void br_add_influence(brunt_influence *in, uint32_t bone, double weight) {
    int lightest = 0;
    for (int k = 1; k < 4; k++)
        lightest = in->weights[k] < in->weights[lightest] ? k : lightest;
    if (weight > in->weights[lightest]) {
        in->bones[lightest] = (uint16_t)bone;
        in->weights[lightest] = (float)weight;
    }
}

// select.c: drops the parts that the def does not name, if it names any.
void br_select_parts(br_importer *importer);

// For triangles that the file gives no material. White if they are `colored` by vertex or by texture.
brunt_material br_plain_material(bool colored);

#endif
