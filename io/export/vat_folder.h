// What the writers and the readers of a VAT folder agree on.
#ifndef BR_VAT_FOLDER_H
#define BR_VAT_FOLDER_H

#include "export/json_read.h"
#include "playback/texels.h"

#include "brunt/export.h"

enum { BR_VAT_ENCODINGS = 4, BR_ENGINES = 4, BR_VAT_LAYOUTS = 2, BR_BYTE_MAX = 255 };

// A folder that version 1 can describe is written as that, so that older readers go on taking it.
enum { BR_VAT_VERSION = 2 };

// As bounds.json spells them.
extern const char *const BR_ENCODING_NAMES[BR_VAT_ENCODINGS], *const BR_ENGINE_NAMES[BR_ENGINES],
                                                                  *const BR_LAYOUT_NAMES[BR_VAT_LAYOUTS];
// As data.json does.
extern const char *const BR_AXIS_SYSTEMS[BR_ENGINES];

// How poses lie in a pair of textures.
typedef struct br_vat_format {
    brunt_vat_encoding encoding;
    brunt_engine engine;
    brunt_vat_layout layout;
    uint32_t width, height; // With any padding.
    br_bounds range;        // In the engine's space: what 0 and 1 stand for, where positions are mapped.
} br_vat_format;

static inline const char *br_texture_extension(brunt_vat_encoding encoding) {
    return encoding == BRUNT_VAT_8_BIT ? "png" : "exr";
}

static inline bool br_needs_fbx(brunt_engine engine) {
    return engine == BRUNT_ENGINE_UNITY || engine == BRUNT_ENGINE_UNREAL;
}

static inline double br_units_per_metre(brunt_engine engine) {
    return engine == BRUNT_ENGINE_UNREAL ? 100 : 1;
}

// Whether every value runs from 0 to 1.
static inline bool br_is_mapped(const br_vat_format *format) {
    return format->layout == BRUNT_VAT_2_1 || format->encoding == BRUNT_VAT_NORMALIZED ||
           format->encoding == BRUNT_VAT_8_BIT;
}

br_vec br_to_engine(brunt_engine engine, br_vec point);
br_vec br_from_engine(brunt_engine engine, br_vec point);
br_bounds br_bounds_to_engine(brunt_engine engine, br_bounds bounds);
br_bounds br_bounds_from_engine(brunt_engine engine, br_bounds bounds);

// From a pair of brunt_vat's texels to what the files hold, rounded as they will round it; and back.
void br_pack_texels(const br_vat_format *format, float *position, float *rotation);
void br_unpack_texels(const br_vat_format *format, float *position, float *rotation);

// vat_textures.c: reads and unpacks both, and lays them out as brunt_vat_def wants them. In the files, a frame is
// `columns` texels wide. The format's size is 0 where it is not known beforehand.
void br_read_vat_textures(br_arena *arena, const char *const paths[2], br_vat_format format, uint32_t columns,
                          brunt_vat_def *def);

// vat_settings.c
br_bounds br_read_data_bounds(const br_json_file *file, json_object *data);
json_object *br_data_object(const br_json_file *file);

// vat_houdini.c: the path of the mesh of an export of Houdini's, and all else that it holds.
const char *br_find_houdini_mesh(br_arena *arena, const char *folder);
void br_read_houdini(br_json_file *data_file, const char *folder, const brunt_model *model, brunt_vat_def *def);

#endif
