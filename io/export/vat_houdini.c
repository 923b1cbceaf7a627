// A rigid VAT 3.0 as Houdini exports it. It says nothing of its pieces, so they are found from its mesh.
#include "base/job.h"
#include "export/vat_folder.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { TEXEL_SET = 1, PIVOT_SET = 2, MOST_TEXELS = 16384 };

typedef struct grid {
    uint32_t columns, height; // Without padding.
} grid;

// "pos.exr" or "NAME_pos.exr".
static bool is_named(const char *name, const char *ending) {
    size_t length = strlen(name), wanted = strlen(ending);
    return name[0] != '.' && length >= wanted && strcasecmp(name + length - wanted, ending) == 0 &&
           (length == wanted || name[length - wanted - 1] == '_');
}

// In the folder itself, or in the subfolder where Houdini puts it. NULL if there is none.
static const char *find_file(br_arena *arena, const char *folder, const char *inner, const char *ending) {
    const char *places[] = {folder, br_format(arena, "%s/%s", folder, inner)};
    for (int i = 0; i < 2; i++) {
        char found[NAME_MAX + 1];
        uint32_t count = 0;
        DIR *listing = opendir(places[i]);
        for (const struct dirent *item; listing && (item = readdir(listing));)
            if (is_named(item->d_name, ending) && count++ == 0)
                (void)snprintf(found, sizeof found, "%s", item->d_name);
        if (listing)
            closedir(listing);
        if (count > 1)
            br_fail(arena, BRUNT_ERROR_FORMAT, "\"%s\" has %u files that end in %s. Give each VAT a folder of its own.",
                    places[i], count, ending);
        if (count)
            return br_format(arena, "%s/%s", places[i], found);
    }
    return NULL;
}

static const char *need_file(br_arena *arena, const char *folder, const char *inner, const char *first,
                             const char *second) {
    const char *path = find_file(arena, folder, inner, first);
    if (!path && !(path = find_file(arena, folder, inner, second)))
        br_fail(arena, BRUNT_ERROR_FILE, "\"%s\" has no %s or %s, here or in %s/. Name the folder of a whole VAT.",
                folder, first, second, inner);
    return path;
}

const char *br_find_houdini_mesh(br_arena *arena, const char *folder) {
    return need_file(arena, folder, "geo", "mesh.glb", "mesh.fbx");
}

// Marker triangles have the texel (0, 1).
static const float *texel_of(const brunt_mesh *mesh, uint32_t vertex) {
    const float *uv = brunt_stream_at(mesh->uvs[TEXEL_SET], 2, vertex);
    return uv[0] > 0 && uv[0] < 1 && uv[1] > 0 && uv[1] < 1 ? uv : NULL;
}

// The first piece lies half a texel from the corner.
static grid find_grid(br_arena *arena, const char *folder, const brunt_mesh *mesh) {
    double least[2] = {1, 1};
    for (uint32_t v = 0; mesh->uvs[TEXEL_SET].data && v < mesh->vertex_count; v++)
        for (int k = 0; k < 2 && texel_of(mesh, v); k++)
            least[k] = br_min(least[k], texel_of(mesh, v)[k]);
    if (least[1] > 0.26 || br_min(least[0], least[1]) < 0.49 / MOST_TEXELS)
        br_fail(arena, BRUNT_ERROR_FORMAT,
                "The mesh in \"%s\" has no texels in its second UV set. Export a VAT 3.0 in the rigid-body mode.",
                folder);
    return (grid){(uint32_t)br_round(0.5 / least[0]), (uint32_t)br_round(0.5 / least[1])};
}

static uint32_t piece_of(const brunt_mesh *mesh, grid g, uint32_t vertex) {
    const float *uv = texel_of(mesh, vertex);
    return uv ? (uint32_t)((double)uv[1] * g.height) * g.columns + (uint32_t)((double)uv[0] * g.columns) : BRUNT_NONE;
}

// False for the packed form, which has bits of the pivot where the plain one has 0.
static bool read_pivot(const brunt_mesh *mesh, uint32_t vertex, brunt_engine engine, brunt_vec3 *pivot) {
    if (!mesh->uvs[PIVOT_SET + 1].data || brunt_stream_at(mesh->uvs[PIVOT_SET], 2, vertex)[1] != 0)
        return false;
    const float *rest = brunt_stream_at(mesh->uvs[PIVOT_SET + 1], 2, vertex);
    br_vec stored = {brunt_stream_at(mesh->uvs[PIVOT_SET], 2, vertex)[0], rest[0], rest[1]};
    *pivot = br_narrow(br_scale(stored, 1 / br_units_per_metre(engine)));
    return true;
}

// The mesh is given the texels of Brunt's own width.
static void describe_pieces(br_arena *arena, const brunt_mesh *mesh, grid g, brunt_engine engine, brunt_vat_def *def) {
    uint32_t width = br_vat_width(def->piece_count), height = br_vat_rows(def->piece_count) * def->frame_count;
    brunt_box *boxes = BR_ZEROED(arena, brunt_box, def->piece_count);
    brunt_vec3 *pivots = BR_ZEROED(arena, brunt_vec3, def->piece_count);
    bool *is_seen = BR_ZEROED(arena, bool, def->piece_count), has_pivots = true;
    float *texels = BR_ZEROED(arena, float, 2 * (size_t)mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint32_t piece = piece_of(mesh, g, v), row = piece / width;
        texels[2 * (size_t)v + 1] = 1;
        if (piece == BRUNT_NONE)
            continue;
        texels[2 * (size_t)v] = ((float)(piece % width) + 0.5f) / (float)width;
        texels[2 * (size_t)v + 1] = ((float)row + 0.5f) / (float)height;
        br_bounds box = is_seen[piece] ? br_bounds_of(boxes[piece]) : br_bounds_empty();
        boxes[piece] = br_box_of(br_bounds_add(box, br_load(brunt_stream_at(mesh->positions, 3, v))));
        is_seen[piece] = true;
        has_pivots &= read_pivot(mesh, v, engine, &pivots[piece]);
    }
    for (uint32_t i = 0; i < def->piece_count; i++)
        if (!is_seen[i])
            boxes[i].min = boxes[i].max = pivots[i] = br_narrow(br_load(def->positions + (size_t)i * BR_TEXEL));
    brunt_mesh *own = br_clone(arena, mesh, 1, sizeof *mesh);
    own->uvs[TEXEL_SET] = (brunt_stream){texels};
    def->mesh = own;
    def->boxes = boxes;
    def->pivots = has_pivots ? pivots : NULL;
}

// With no key for it, HDR is a fraction of a half or more in the tenths of the source's greatest z.
static bool is_hdr(const br_json_file *file, json_object *data, const br_vat_format *format) {
    const double least_flag = 0.499;
    if (br_json_find(data, "Use HDR Textures"))
        return br_json_flag(file, data, "Use HDR Textures");
    double tenths = 10 * br_bounds_from_engine(format->engine, format->range).max.z;
    return tenths - floor(tenths) >= least_flag && tenths - floor(tenths) < 0.99;
}

static br_vat_format read_format(const br_json_file *file, json_object *data, const char *positions) {
    json_object *axes = br_json_find(data, "Axis System"), *kind = br_json_find(data, "VAT Type");
    br_vat_format format = {.range = br_read_data_bounds(file, data)};
    while (!br_json_is_text(axes, BR_AXIS_SYSTEMS[format.engine]))
        if ((int)(format.engine = (brunt_engine)(format.engine + 1)) == BR_ENGINES)
            br_json_reject(file, "Axis System", axes,
                           "\"Right-Handed Y-Up\", \"Left-Handed Y-Up\" or \"Left-Handed Z-Up\"");
    if (kind && !br_json_is_text(kind, "Rigidbody"))
        br_json_reject(file, "VAT Type", kind, "\"Rigidbody\"");
    if (br_json_find(data, "Two Position Textures") && br_json_flag(file, data, "Two Position Textures"))
        br_fail(file->arena, BRUNT_ERROR_FORMAT, "\"%s\" has two position textures. Export it with one, in HDR.",
                file->path);
    format.encoding = is_named(strrchr(positions, '/') + 1, "pos.png") ? BRUNT_VAT_8_BIT
                      : is_hdr(file, data, &format)                    ? BRUNT_VAT_HDR
                                                                       : BRUNT_VAT_NORMALIZED;
    return format;
}

void br_read_houdini(br_json_file *data_file, const char *folder, const brunt_model *model, brunt_vat_def *def) {
    br_arena *arena = data_file->arena;
    if (!(data_file->path = find_file(arena, folder, "data", "data.json")))
        br_fail(arena, BRUNT_ERROR_FILE,
                "\"%s\" has no data.json, which tells its axes and its rate. Turn that file on in Houdini's exporter.",
                folder);
    br_json_parse(data_file, br_load_file(arena, data_file->path));
    json_object *data = br_data_object(data_file);
    const char *paths[2] = {need_file(arena, folder, "tex", "pos.exr", "pos.png")};
    paths[1] = need_file(arena, folder, "tex", "rot.exr", "rot.png");
    br_vat_format format = read_format(data_file, data, paths[0]);
    grid g = find_grid(arena, folder, &model->mesh);
    for (uint32_t v = 0; v < model->mesh.vertex_count; v++)
        if (piece_of(&model->mesh, g, v) != BRUNT_NONE && piece_of(&model->mesh, g, v) >= def->piece_count)
            def->piece_count = piece_of(&model->mesh, g, v) + 1;
    def->frame_count = g.height / br_chunk_count(def->piece_count, g.columns);
    if (br_json_find(data, "Frame Count") &&
        br_json_count(data_file, data, "Frame Count", 1, UINT32_MAX) != def->frame_count)
        br_fail(arena, BRUNT_ERROR_FORMAT,
                "The mesh in \"%s\" is for %u frames, and its data.json is not. Use the files of one export.", folder,
                def->frame_count);
    def->frame_rate = br_json_float(data_file, data, "Houdini FPS");
    br_read_vat_textures(arena, paths, format, g.columns, def);
    describe_pieces(arena, &model->mesh, g, format.engine, def);
}
