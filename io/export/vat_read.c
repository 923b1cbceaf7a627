// A VAT folder, back into the plain arrays of a brunt_vat_def.
#include "export/exporter.h"
#include "export/gltf_read.h"
#include "export/vat_folder.h"

#include "brunt/import.h"

#include <unistd.h>

typedef struct folder_reader {
    br_arena arena;
    const char *folder;
    br_json_file bounds_file, data_file, mesh_file;
    br_vat_format format;
    brunt_model *model;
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

static int read_choice(const br_json_file *file, const char *key, const char *const *names, int count,
                       const char *wanted) {
    json_object *name = br_json_find(file->root, key);
    for (int i = 0; i < count; i++)
        if (br_json_is_text(name, names[i]))
            return i;
    br_json_reject(file, key, name, wanted);
}

// Version 1 keeps some of its format in data.json.
static void read_first_format(folder_reader *r) {
    const br_json_file *file = &r->data_file;
    json_object *data = br_data_object(file);
    if (!br_json_is_text(br_json_find(data, "Axis System"), BR_AXIS_SYSTEMS[BRUNT_ENGINE_GLTF]))
        br_json_reject(file, "Axis System", br_json_find(data, "Axis System"), "\"Right-Handed Y-Up\"");
    if (br_json_flag(file, data, "Use HDR Textures") == br_is_mapped(&r->format))
        br_json_reject(file, "Use HDR Textures", br_json_find(data, "Use HDR Textures"),
                       "in agreement with the encoding in bounds.json");
    r->def.frame_count = br_json_count(file, data, "Frame Count", 2, BRUNT_VAT_MAX_HEIGHT);
    r->def.frame_rate = br_json_float(file, data, "Houdini FPS");
    r->format.range = br_read_data_bounds(file, data);
    r->format.width = br_vat_width(r->def.piece_count);
    r->format.height = br_vat_rows(r->def.piece_count) * r->def.frame_count;
}

static void read_format(folder_reader *r) {
    const br_json_file *file = &r->bounds_file;
    br_vat_format *f = &r->format;
    uint32_t version = br_json_count(file, file->root, "version", 1, UINT32_MAX);
    if (version > BR_VAT_VERSION)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "\"%s\" is of version %u, and this Brunt reads up to %d. Update Brunt.",
                file->path, version, BR_VAT_VERSION);
    f->encoding = (brunt_vat_encoding)read_choice(file, "encoding", BR_ENCODING_NAMES, BR_VAT_ENCODINGS,
                                                  "\"hdr\", \"half\", \"normalized\" or \"8-bit\"");
    r->def.piece_count = br_json_count(file, file->root, "piece_count", 1, BRUNT_MAX_PIECES);
    open_json(r, &r->data_file, "data.json");
    if (version == 1) {
        read_first_format(r);
        return;
    }
    f->engine = (brunt_engine)read_choice(file, "engine", BR_ENGINE_NAMES, BR_ENGINES,
                                          "\"gltf\", \"godot\", \"unity\" or \"unreal\"");
    f->layout = (brunt_vat_layout)read_choice(file, "layout", BR_LAYOUT_NAMES, BR_VAT_LAYOUTS, "\"3.0\" or \"2.1\"");
    f->width = br_json_count(file, file->root, "texture_width", 1, BRUNT_VAT_MAX_WIDTH);
    f->height = br_json_count(file, file->root, "texture_height", 2, BRUNT_VAT_MAX_HEIGHT);
    f->range.min = br_widen(br_json_vec3(file, file->root, "range_min"));
    f->range.max = br_widen(br_json_vec3(file, file->root, "range_max"));
    r->def.frame_count = br_json_count(file, file->root, "frame_count", 2, BRUNT_VAT_MAX_HEIGHT);
    r->def.frame_rate = br_json_float(file, file->root, "fps");
}

static void read_pieces(folder_reader *r) {
    br_json_file *file = &r->bounds_file;
    json_object *pieces = br_json_array(file, file->root, "pieces", 1);
    uint32_t count = r->def.piece_count;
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
        br_bounds box = {br_widen(br_json_vec3(file, piece, "min"))};
        box.max = br_widen(br_json_vec3(file, piece, "max"));
        box = br_bounds_from_engine(r->format.engine, box);
        boxes[i] = (brunt_box){br_narrow(box.min), br_narrow(box.max)};
        pivots[i] = br_narrow(br_from_engine(r->format.engine, br_widen(br_json_vec3(file, piece, "pivot"))));
        anchors[i] = br_json_flag(file, piece, "anchor");
        lead_ins[i] = br_json_count(file, piece, "lead_in", 0, r->def.frame_count - 1);
        json_object *list = br_json_array(file, piece, "neighbors", 0);
        for (size_t j = 0; j < json_object_array_length(list); j++) {
            uint32_t neighbor = br_json_as_count(file, json_object_array_get_idx(list, j), "neighbors", 0, count - 1);
            BR_PUSH(&r->arena, neighbors, neighbor);
        }
        starts[i + 1] = neighbors.count;
    }
    r->def.boxes = boxes;
    r->def.pivots = pivots;
    r->def.anchors = anchors;
    r->def.lead_ins = lead_ins;
    r->def.neighbor_starts = neighbors.count ? starts : NULL;
    r->def.neighbors = neighbors.at;
}

// Half of an export of Brunt's is reported as that, and not as a bad one of Houdini's.
static bool is_own(br_arena *arena, const char *folder) {
    return access(br_format(arena, "%s/bounds.json", folder), F_OK) == 0 ||
           access(br_format(arena, "%s/import.txt", folder), F_OK) == 0;
}

static void load_model(folder_reader *r) {
    brunt_import_def def = brunt_import_def_default();
    def.allocator = r->arena.allocator;
    const char *path = is_own(&r->arena, r->folder) ? br_format(&r->arena, "%s/mesh.glb", r->folder)
                                                    : br_find_houdini_mesh(&r->arena, r->folder);
    brunt_error error;
    if (!(r->model = brunt_model_read(path, &def, &error)))
        br_fail(&r->arena, error.code, "%s", error.message);
}

static void read_folder(void *context) {
    folder_reader *r = context;
    if (!is_own(&r->arena, r->folder)) {
        load_model(r);
        r->data_file.arena = &r->arena;
        br_read_houdini(&r->data_file, r->folder, r->model, &r->def);
        return;
    }
    open_json(r, &r->bounds_file, "bounds.json");
    read_format(r);
    read_pieces(r);
    const char *extension = br_texture_extension(r->format.encoding);
    const char *paths[] = {br_format(&r->arena, "%s/pos.%s", r->folder, extension),
                           br_format(&r->arena, "%s/rot.%s", r->folder, extension)};
    br_read_vat_textures(&r->arena, paths, r->format, br_vat_width(r->def.piece_count), &r->def);
    name_file(r, &r->mesh_file, "mesh.glb");
    r->mesh = br_read_glb_mesh(&r->mesh_file);
    if (r->format.layout == BRUNT_VAT_2_1)
        r->mesh.colors.data = NULL;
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

static bool check_folder(const char *folder, brunt_error *error) {
    return (folder && *folder) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "No VAT is named. Give the path of its folder.");
}

// A model's maps name its own UV sets, which the VAT's mesh has moved up.
static void read_model(void *context) {
    folder_reader *r = context;
    load_model(r);
    for (uint32_t i = 0; i < r->model->material_count; i++) {
        brunt_material *m = (brunt_material *)r->model->materials[i];
        brunt_texture *maps[] = {&m->base_color_map, &m->metallic_roughness_map, &m->normal_map, &m->occlusion_map,
                                 &m->emissive_map};
        for (size_t k = 0; k < BR_COUNT_OF(maps); k++)
            if (maps[k]->uv_set >= brunt_vat_uv_set(1))
                maps[k]->uv_set -= brunt_vat_uv_set(1) - 1;
    }
}

brunt_model *brunt_vat_read_model(const char *folder, const brunt_allocator *allocator, brunt_error *error) {
    folder_reader r = {.arena = br_arena_make(allocator), .folder = folder};
    if (check_folder(folder, error))
        (void)br_try(&r.arena, read_model, &r, error);
    br_arena_close(&r.arena);
    return r.model;
}

brunt_vat *brunt_vat_read(const char *folder, const brunt_allocator *allocator, brunt_error *error) {
    if (!check_folder(folder, error))
        return NULL;
    folder_reader r = {.arena = br_arena_make(allocator), .folder = folder, .def = brunt_vat_def_default()};
    r.def.allocator = r.arena.allocator;
    brunt_vat *vat = br_try(&r.arena, read_folder, &r, error) ? create_vat(&r, error) : NULL;
    brunt_model_destroy(r.model);
    json_object_put(r.bounds_file.root);
    json_object_put(r.data_file.root);
    json_object_put(r.mesh_file.root);
    br_arena_close(&r.arena);
    return vat;
}
