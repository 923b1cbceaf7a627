// A VAT folder, back into the plain arrays of a brunt_vat_def.
#include "export/exporter.h"
#include "export/gltf_read.h"
#include "export/image_files.h"
#include "export/vat_folder.h"

typedef struct folder_reader {
    br_arena arena;
    const char *folder;
    br_json_file bounds_file, data_file, mesh_file;
    brunt_vat_encoding encoding;
    br_bounds bounds;
    brunt_mesh mesh;
    brunt_vat_def def;
} folder_reader;

static void name_file(folder_reader *r, br_json_file *file, const char *name) {
    *file = (br_json_file){.arena = &r->arena, .path = br_format(&r->arena, "%s/%s", r->folder, name)};
}

static void open_json(folder_reader *r, br_json_file *file, const char *name) {
    name_file(r, file, name);
    br_json_parse(file, br_load_file(&r->arena, file->path));
}

static void read_format(folder_reader *r) {
    const br_json_file *file = &r->bounds_file;
    uint32_t version = br_json_count(file, file->root, "version", 1, UINT32_MAX);
    if (version > BR_FORMAT_VERSION)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "\"%s\" is of version %u, and this Brunt reads up to %d. Update Brunt.",
                file->path, version, BR_FORMAT_VERSION);
    json_object *name = br_json_find(file->root, "encoding");
    int encoding = 0;
    while (encoding < BR_VAT_ENCODINGS && !br_json_is_text(name, br_encoding_name((brunt_vat_encoding)encoding)))
        encoding++;
    if (encoding == BR_VAT_ENCODINGS)
        br_json_reject(file, "encoding", name, "\"hdr\", \"normalized\" or \"8-bit\"");
    r->encoding = (brunt_vat_encoding)encoding;
}

static void read_data(folder_reader *r) {
    const br_json_file *file = &r->data_file;
    json_object *data = file->root;
    if (json_object_is_type(data, json_type_array) && json_object_array_length(data) == 1)
        data = json_object_array_get_idx(data, 0);
    if (!json_object_is_type(data, json_type_object))
        br_json_reject(file, "the content", data, "a list of one object");
    if (!br_json_is_text(br_json_find(data, "Axis System"), "Right-Handed Y-Up"))
        br_json_reject(file, "Axis System", br_json_find(data, "Axis System"), "\"Right-Handed Y-Up\"");
    if (br_json_flag(file, data, "Use HDR Textures") != (r->encoding == BRUNT_VAT_HDR))
        br_json_reject(file, "Use HDR Textures", br_json_find(data, "Use HDR Textures"),
                       "in agreement with the encoding in bounds.json");
    r->def.frame_count = br_json_count(file, data, "Frame Count", 2, BRUNT_VAT_MAX_HEIGHT);
    r->def.frame_rate = br_json_float(file, data, "Houdini FPS");
    r->bounds.min.x = br_json_float(file, data, "Bound Min X");
    r->bounds.min.y = br_json_float(file, data, "Bound Min Y");
    r->bounds.min.z = br_json_float(file, data, "Bound Min Z");
    r->bounds.max.x = br_json_float(file, data, "Bound Max X");
    r->bounds.max.y = br_json_float(file, data, "Bound Max Y");
    r->bounds.max.z = br_json_float(file, data, "Bound Max Z");
}

static void read_pieces(folder_reader *r) {
    br_json_file *file = &r->bounds_file;
    json_object *pieces = br_json_array(file, file->root, "pieces", 1);
    uint32_t count = br_json_count(file, file->root, "piece_count", 1, BRUNT_MAX_PIECES);
    if (json_object_array_length(pieces) != count)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "\"%s\" lists %zu of its %u pieces. Export the VAT again.", file->path,
                json_object_array_length(pieces), count);
    brunt_box *boxes = BR_NEW(&r->arena, brunt_box, count);
    brunt_vec3 *pivots = BR_NEW(&r->arena, brunt_vec3, count);
    uint8_t *anchors = BR_NEW(&r->arena, uint8_t, count);
    uint32_t *lead_ins = BR_NEW(&r->arena, uint32_t, count), *starts = BR_ZEROED(&r->arena, uint32_t, count + 1);
    br_indices neighbors = {0};
    file->item = "piece";
    for (uint32_t i = 0; i < count; i++) {
        json_object *piece = json_object_array_get_idx(pieces, i);
        file->item_index = i;
        br_json_count(file, piece, "index", i, i);
        boxes[i].min = br_json_vec3(file, piece, "min");
        boxes[i].max = br_json_vec3(file, piece, "max");
        pivots[i] = br_json_vec3(file, piece, "pivot");
        anchors[i] = br_json_flag(file, piece, "anchor");
        lead_ins[i] = br_json_count(file, piece, "lead_in", 0, r->def.frame_count - 1);
        json_object *list = br_json_array(file, piece, "neighbors", 0);
        for (size_t j = 0; j < json_object_array_length(list); j++) {
            uint32_t neighbor = br_json_as_count(file, json_object_array_get_idx(list, j), "neighbors", 0, count - 1);
            BR_PUSH(&r->arena, neighbors, neighbor);
        }
        starts[i + 1] = neighbors.count;
    }
    r->def.piece_count = count;
    r->def.boxes = boxes;
    r->def.pivots = pivots;
    r->def.anchors = anchors;
    r->def.lead_ins = lead_ins;
    r->def.neighbor_starts = neighbors.count ? starts : NULL;
    r->def.neighbors = neighbors.at;
}

static float *read_texture(folder_reader *r, const char *name, uint32_t width, uint32_t height) {
    const char *path = br_format(&r->arena, "%s/%s.%s", r->folder, name, br_texture_extension(r->encoding));
    br_bytes file = br_load_file(&r->arena, path);
    bool png = r->encoding == BRUNT_VAT_8_BIT;
    int64_t size[2];
    if (!(png ? br_measure_png : br_measure_exr)(file, size))
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "\"%s\" is not an RGBA image as Brunt writes it. Export the VAT again.",
                path);
    if (size[0] != width || size[1] != height)
        br_fail(
            &r->arena, BRUNT_ERROR_FORMAT,
            "\"%s\" is %lld by %lld, and %u pieces in %u frames need %u by %u. Use the files of one export, unresized.",
            path, (long long)size[0], (long long)size[1], r->def.piece_count, r->def.frame_count, width, height);
    float *texels = BR_NEW(&r->arena, float, (size_t)width *height *BR_TEXEL);
    if (!(png ? br_decode_png : br_decode_exr)(file, texels))
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "\"%s\" is cut short or damaged. Export the VAT again.", path);
    br_free(&r->arena, file.at);
    return texels;
}

static void read_folder(void *context) {
    folder_reader *r = context;
    open_json(r, &r->bounds_file, "bounds.json");
    read_format(r);
    open_json(r, &r->data_file, "data.json");
    read_data(r);
    read_pieces(r);
    uint32_t width = br_vat_width(r->def.piece_count), height = br_vat_rows(r->def.piece_count) * r->def.frame_count;
    float *positions = read_texture(r, "pos", width, height), *rotations = read_texture(r, "rot", width, height);
    for (size_t i = 0; r->encoding != BRUNT_VAT_HDR && i < (size_t)width * height; i++)
        br_expand_texels(positions + i * BR_TEXEL, rotations + i * BR_TEXEL, r->bounds);
    r->def.positions = positions;
    r->def.rotations = rotations;
    name_file(r, &r->mesh_file, "mesh.glb");
    r->mesh = br_read_glb_mesh(&r->mesh_file);
    r->def.mesh = &r->mesh;
}

// What brunt_vat_create calls a bad argument is here a fault of the files.
static brunt_vat *create_vat(const folder_reader *r, brunt_error *error) {
    brunt_error cause;
    brunt_vat *vat = brunt_vat_create(&r->def, &cause);
    if (!vat)
        br_error(error, cause.code == BRUNT_ERROR_MEMORY ? cause.code : BRUNT_ERROR_FORMAT, "In \"%s\": %s", r->folder,
                 cause.message);
    return vat;
}

brunt_vat *brunt_vat_read(const char *folder, const brunt_allocator *allocator, brunt_error *error) {
    if (!folder || !*folder) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_vat_read needs the path of a VAT's folder.");
        return NULL;
    }
    folder_reader r = {.arena = br_arena_make(allocator), .folder = folder, .def = brunt_vat_def_default()};
    r.def.allocator = r.arena.allocator;
    brunt_vat *vat = br_try(&r.arena, read_folder, &r, error) ? create_vat(&r, error) : NULL;
    json_object_put(r.bounds_file.root);
    json_object_put(r.data_file.root);
    json_object_put(r.mesh_file.root);
    br_arena_close(&r.arena);
    return vat;
}
