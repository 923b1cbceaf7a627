// Restating glTF meshes as indexed triangles with float attributes.
#include "import/gltf.h"

#include <string.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP = 5, MODE_FAN = 6 };

// About the bytes that Assimp and the model take for one.
enum { DRACO_VERTEX_COST = 128 };

typedef struct attribute {
    const char *name;
    uint32_t least_width, most_width;
    int component;
} attribute;

static const attribute ATTRIBUTES[] = {
    {"POSITION", 3, 3, BR_GLTF_FLOAT},          {"NORMAL", 3, 3, BR_GLTF_FLOAT},
    {"TANGENT", 4, 4, BR_GLTF_FLOAT},           {"COLOR_0", 3, 4, BR_GLTF_FLOAT},
    {"JOINTS_0", 4, 4, BR_GLTF_UNSIGNED_SHORT}, {"WEIGHTS_0", 4, 4, BR_GLTF_FLOAT},
    {"TEXCOORD_0", 2, 2, BR_GLTF_FLOAT},        {"TEXCOORD_1", 2, 2, BR_GLTF_FLOAT},
    {"TEXCOORD_2", 2, 2, BR_GLTF_FLOAT},        {"TEXCOORD_3", 2, 2, BR_GLTF_FLOAT},
    {"TEXCOORD_4", 2, 2, BR_GLTF_FLOAT},        {"TEXCOORD_5", 2, 2, BR_GLTF_FLOAT},
    {"TEXCOORD_6", 2, 2, BR_GLTF_FLOAT},        {"TEXCOORD_7", 2, 2, BR_GLTF_FLOAT},
};

typedef struct primitive_writer {
    br_gltf *gltf;
    json_object *primitive, *attributes, *morph_weights;
    json_object *draco; // NULL unless it is compressed.
    uint32_t vertex_count;
    br_buffer *out;
} primitive_writer;

static uint32_t count_of(br_gltf *gltf, json_object *reference) {
    uint32_t count = br_json_index(br_json_get(br_gltf_item(gltf, "accessors", reference), "count"));
    if (count > 3 * BRUNT_MAX_TRIANGLES)
        br_import_damaged(gltf->importer, "accessors[%u] has no count, or too high a one", br_json_index(reference));
    return count;
}

static void apply_morphs(const primitive_writer *w, const char *name, br_gltf_values values) {
    for (uint32_t t = 0; t < br_json_length(w->morph_weights); t++) {
        double weight = br_json_number(br_json_at(w->morph_weights, t), 0);
        json_object *reference = br_json_get(br_json_at(br_json_get(w->primitive, "targets"), t), name);
        if (weight == 0 || !reference)
            continue;
        br_gltf_values change = br_gltf_read(w->gltf, reference);
        if (change.count != values.count || change.width > values.width)
            br_import_damaged(w->gltf->importer, "a morph target does not fit its mesh");
        for (size_t i = 0; i < change.count; i++)
            for (size_t k = 0; k < change.width; k++)
                values.at[i * values.width + k] += weight * change.at[i * change.width + k];
        br_free(w->gltf->arena, change.at);
    }
}

static json_object *draco_id(const primitive_writer *w, const char *name) {
    return br_json_get(br_json_get(w->draco, "attributes"), name);
}

static uint32_t write_attribute(const primitive_writer *w, const attribute *kind, json_object *reference) {
    br_gltf *gltf = w->gltf;
    json_object *accessor = br_gltf_item(gltf, "accessors", reference);
    uint32_t width = br_gltf_width(gltf, accessor);
    if (width < kind->least_width || width > kind->most_width || count_of(gltf, reference) != w->vertex_count)
        br_import_damaged(gltf->importer, "a mesh's %s has the wrong type or count", kind->name);
    if (draco_id(w, kind->name)) {
        // Draco converts to the type that is asked for, but may not know that integer colours are normalised.
        uint32_t own = br_json_index(br_json_get(accessor, "componentType"));
        bool keep =
            strcmp(kind->name, "COLOR_0") == 0 && (own == BR_GLTF_UNSIGNED_BYTE || own == BR_GLTF_UNSIGNED_SHORT);
        return br_gltf_write_accessor(gltf, BRUNT_NONE, keep ? (int)own : kind->component, w->vertex_count, width);
    }
    br_gltf_values values = br_gltf_read(gltf, reference);
    apply_morphs(w, kind->name, values);
    return br_gltf_write(gltf, values, kind->component);
}

// An attribute is of no use without the one that goes before it, and Assimp assumes that both are there.
static bool is_usable(const primitive_writer *w, size_t index) {
    const char *name = ATTRIBUTES[index].name;
    if (!br_json_get(w->attributes, name))
        return false;
    if (strcmp(name, "JOINTS_0") == 0 || strcmp(name, "WEIGHTS_0") == 0)
        return br_json_get(w->attributes, "JOINTS_0") && br_json_get(w->attributes, "WEIGHTS_0");
    bool later_uv_set = strncmp(name, "TEXCOORD_", 9) == 0 && name[9] != '0';
    return later_uv_set ? is_usable(w, index - 1) : true;
}

static void write_attributes(const primitive_writer *w) {
    br_buffer_print(w->gltf->arena, w->out, "\"attributes\":{");
    for (size_t i = 0; i < BR_COUNT_OF(ATTRIBUTES); i++) {
        if (!is_usable(w, i))
            continue;
        uint32_t accessor = write_attribute(w, &ATTRIBUTES[i], br_json_get(w->attributes, ATTRIBUTES[i].name));
        br_buffer_print(w->gltf->arena, w->out, "\"%s\":%u,", ATTRIBUTES[i].name, accessor);
    }
    br_gltf_close(w->gltf, w->out, "},");
}

static void write_draco(const primitive_writer *w) {
    br_bytes data = br_gltf_view(w->gltf, br_json_get(w->draco, "bufferView"));
    br_import_unpack(w->gltf->importer, data.size + (uint64_t)w->vertex_count * DRACO_VERTEX_COST);
    br_buffer_print(w->gltf->arena, w->out,
                    "\"extensions\":{\"KHR_draco_mesh_compression\":{\"bufferView\":%u,\"attributes\":{",
                    br_gltf_write_view(w->gltf, data.at, data.size));
    for (size_t i = 0; i < BR_COUNT_OF(ATTRIBUTES); i++)
        if (is_usable(w, i) && draco_id(w, ATTRIBUTES[i].name))
            br_buffer_print(w->gltf->arena, w->out, "\"%s\":%u,", ATTRIBUTES[i].name,
                            br_json_index(draco_id(w, ATTRIBUTES[i].name)));
    br_gltf_close(w->gltf, w->out, "}}},");
}

// Assimp 5.2 decodes 32-bit Draco indices and then loses them, so they are asked for only where 16 bits are too few.
static uint32_t write_draco_indices(const primitive_writer *w, uint32_t triangles) {
    bool wide = w->vertex_count > UINT16_MAX + 1;
    w->gltf->has_wide_draco |= wide;
    int component = wide ? BR_GLTF_UNSIGNED_INT : BR_GLTF_UNSIGNED_SHORT;
    return br_gltf_write_accessor(w->gltf, BRUNT_NONE, component, 3 * triangles, 1);
}

// Where a corner of a triangle is, among the primitive's indices.
static size_t corner_place(uint32_t mode, size_t triangle, size_t corner) {
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    if (mode == MODE_STRIP)
        return triangle + (corner && triangle % 2 ? 3 - corner : corner);
    return 3 * triangle + corner;
}

static uint32_t write_indices(const primitive_writer *w, uint32_t mode, uint32_t triangles) {
    br_gltf *gltf = w->gltf;
    br_import_unpack(gltf->importer, (uint64_t)triangles * sizeof(double[3]));
    if (w->draco)
        return write_draco_indices(w, triangles);
    json_object *reference = br_json_get(w->primitive, "indices");
    br_gltf_values given = reference ? br_gltf_read(gltf, reference) : (br_gltf_values){0};
    br_gltf_values corners = {BR_NEW(gltf->arena, double, 3 * (size_t)triangles), 3 * triangles, 1};
    for (size_t i = 0; i < corners.count; i++) {
        size_t place = corner_place(mode, i / 3, i % 3);
        corners.at[i] = given.at ? given.at[place] : (double)place;
        if (!(corners.at[i] >= 0 && corners.at[i] < w->vertex_count))
            br_import_damaged(gltf->importer, "a triangle uses vertex %.0f, but its mesh has only %u", corners.at[i],
                              w->vertex_count);
    }
    br_free(gltf->arena, given.at);
    return br_gltf_write(gltf, corners, BR_GLTF_UNSIGNED_INT);
}

static bool write_primitive(primitive_writer *w) {
    br_gltf *gltf = w->gltf;
    json_object *mode_given = br_json_get(w->primitive, "mode"), *indices = br_json_get(w->primitive, "indices");
    json_object *positions = br_json_get(w->attributes, "POSITION"), *material = br_json_get(w->primitive, "material");
    uint32_t mode = mode_given ? br_json_index(mode_given) : MODE_TRIANGLES;
    if (mode > MODE_FAN)
        br_import_damaged(gltf->importer, "a primitive has no valid mode");
    if (mode < MODE_TRIANGLES)
        br_warn_points_and_lines(gltf->importer);
    if (mode < MODE_TRIANGLES || !positions)
        return false;
    w->vertex_count = count_of(gltf, positions);
    uint32_t corners = indices ? count_of(gltf, indices) : w->vertex_count;
    if (corners < 3)
        return false;
    br_buffer_print(gltf->arena, w->out, "{");
    write_attributes(w);
    if (w->draco)
        write_draco(w);
    if (material) {
        br_gltf_item(gltf, "materials", material);
        br_buffer_print(gltf->arena, w->out, "\"material\":%u,", br_json_index(material));
    }
    uint32_t triangles = mode == MODE_TRIANGLES ? corners / 3 : corners - 2;
    br_buffer_print(gltf->arena, w->out, "\"indices\":%u},", write_indices(w, mode, triangles));
    return true;
}

bool br_gltf_write_mesh(br_gltf *gltf, json_object *mesh, br_buffer *out) {
    uint32_t start = out->count;
    bool any = false;
    br_buffer_print(gltf->arena, out, "{\"primitives\":[");
    json_object *primitives = br_json_get(mesh, "primitives");
    for (uint32_t i = 0; i < br_json_length(primitives); i++) {
        json_object *primitive = br_json_at(primitives, i);
        any |= write_primitive(&(primitive_writer){gltf, primitive, br_json_get(primitive, "attributes"),
                                                   br_json_get(mesh, "weights"),
                                                   br_json_extension(primitive, "KHR_draco_mesh_compression"), 0, out});
    }
    br_gltf_close(gltf, out, "]},");
    if (!any)
        out->count = start;
    return any;
}
