#include "export/gltf_read.h"

#include "export/buffer.h"
#include "export/glb.h"

enum { LONGEST_STRIDE = 252, TRIANGLES_MODE = 4 };

typedef struct glb_reader {
    br_json_file *file;
    br_bytes binary;
    br_buffer streams[BR_ATTRIBUTES];
    br_indices indices, materials;
    uint32_t vertex_count;
} glb_reader;

// Checked to lie within the binary chunk.
typedef struct accessor {
    const uint8_t *at;
    uint32_t count, item_size, stride;
} accessor;

static _Noreturn void reject(const br_json_file *file, const char *fault) {
    br_fail(file->arena, BRUNT_ERROR_FORMAT, "\"%s\" %s. Export the VAT again.", file->path, fault);
}

static uint32_t word_at(const uint8_t *at) {
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

// Takes the next chunk off the front of `rest`.
static br_bytes take_chunk(const br_json_file *file, br_bytes *rest, uint32_t kind) {
    if (rest->size < BR_GLB_CHUNK_HEADER_SIZE || word_at(rest->at) > rest->size - BR_GLB_CHUNK_HEADER_SIZE ||
        word_at(rest->at + sizeof kind) != kind)
        reject(file, "is cut short or damaged");
    br_bytes chunk = {rest->at + BR_GLB_CHUNK_HEADER_SIZE, word_at(rest->at)};
    *rest = (br_bytes){chunk.at + chunk.size, rest->size - BR_GLB_CHUNK_HEADER_SIZE - chunk.size};
    return chunk;
}

static uint32_t count_or(const br_json_file *file, json_object *object, const char *key, uint32_t high,
                         uint32_t absent) {
    return br_json_find(object, key) ? br_json_count(file, object, key, 0, high) : absent;
}

// The entry of a top-level list that `object[key]` names.
static json_object *follow(const br_json_file *file, json_object *object, const char *key, const char *list_name) {
    json_object *list = br_json_array(file, file->root, list_name, 1);
    uint32_t last = (uint32_t)json_object_array_length(list) - 1;
    return json_object_array_get_idx(list, br_json_count(file, object, key, 0, last));
}

// A width of 1 is for indices; the rest are floats.
static accessor find_accessor(const glb_reader *r, json_object *object, const char *key, uint32_t width) {
    json_object *about = follow(r->file, object, key, "accessors");
    json_object *view = follow(r->file, about, "bufferView", "bufferViews");
    uint32_t type = br_json_count(r->file, about, "componentType", BR_GLTF_BYTE, BR_GLTF_FLOAT);
    bool is_index = type == BR_GLTF_BYTE || type == BR_GLTF_SHORT || type == BR_GLTF_INT;
    if (!(width == 1 ? is_index : type == BR_GLTF_FLOAT) || br_json_find(about, "sparse") ||
        !br_json_is_text(br_json_find(about, "type"), br_accessor_type(width)))
        reject(r->file, br_format(r->file->arena, "stores %s in a form that Brunt does not write", key));
    accessor a = {.count = br_json_count(r->file, about, "count", 1, 3 * BRUNT_MAX_TRIANGLES)};
    a.item_size = width * (type == BR_GLTF_BYTE ? 1 : type == BR_GLTF_SHORT ? 2 : 4);
    a.stride = count_or(r->file, view, "byteStride", LONGEST_STRIDE, a.item_size);
    uint64_t offset = (uint64_t)count_or(r->file, view, "byteOffset", UINT32_MAX, 0) +
                      count_or(r->file, about, "byteOffset", UINT32_MAX, 0);
    if (a.stride < a.item_size || offset + (uint64_t)(a.count - 1) * a.stride + a.item_size > r->binary.size)
        reject(r->file, br_format(r->file->arena, "has %s data outside its buffer", key));
    a.at = r->binary.at + offset;
    return a;
}

// Returns how many vertices there were. The first primitive decides which attributes all must have.
static uint32_t read_vertices(glb_reader *r, json_object *attributes) {
    uint32_t count = find_accessor(r, attributes, "POSITION", 3).count;
    for (uint32_t i = 0; i < BR_ATTRIBUTES; i++) {
        if (r->vertex_count ? !r->streams[i].bytes.count : !br_json_find(attributes, br_attribute_name(i)))
            continue;
        accessor a = find_accessor(r, attributes, br_attribute_name(i), br_attribute_width(i));
        if (a.count != count)
            reject(r->file, "has attributes of different lengths");
        uint8_t *out = br_buffer_extend(&r->streams[i], (size_t)count * a.item_size);
        for (size_t v = 0; v < count; v++)
            memcpy(out + v * a.item_size, a.at + v * a.stride, a.item_size);
    }
    return count;
}

static void read_primitive(glb_reader *r, json_object *primitive) {
    br_arena *arena = r->file->arena;
    uint32_t vertex_count = read_vertices(r, br_json_find(primitive, "attributes"));
    uint32_t material = count_or(r->file, primitive, "material", BRUNT_MAX_MATERIALS - 1, 0);
    accessor a = find_accessor(r, primitive, "indices", 1);
    if (a.count % 3 || count_or(r->file, primitive, "mode", UINT32_MAX, TRIANGLES_MODE) != TRIANGLES_MODE)
        reject(r->file, "has a primitive that is not a list of triangles");
    for (size_t i = 0; i < a.count; i++) {
        uint32_t index = 0;
        memcpy(&index, a.at + i * a.stride, a.item_size);
        if (index >= vertex_count)
            reject(r->file, "has an index past its last vertex");
        BR_PUSH(arena, r->indices, r->vertex_count + index);
        if (i % 3 == 0)
            BR_PUSH(arena, r->materials, material);
    }
    r->vertex_count += vertex_count;
}

brunt_mesh br_read_glb_mesh(br_json_file *file) {
    br_bytes bytes = br_load_file(file->arena, file->path);
    if (bytes.size < BR_GLB_HEADER_SIZE || word_at(bytes.at) != BR_GLB_MAGIC || word_at(bytes.at + 4) != BR_GLB_VERSION)
        reject(file, "is not a binary glTF 2.0 file");
    br_bytes rest = {bytes.at + BR_GLB_HEADER_SIZE, bytes.size - BR_GLB_HEADER_SIZE};
    br_json_parse(file, take_chunk(file, &rest, BR_GLB_JSON));
    glb_reader r = {file, take_chunk(file, &rest, BR_GLB_BINARY)};
    for (uint32_t i = 0; i < BR_ATTRIBUTES; i++)
        r.streams[i].arena = file->arena;
    json_object *first = json_object_array_get_idx(br_json_array(file, file->root, "meshes", 1), 0);
    json_object *primitives = br_json_array(file, first, "primitives", 1);
    for (size_t i = 0; i < json_object_array_length(primitives); i++)
        read_primitive(&r, json_object_array_get_idx(primitives, i));
    brunt_mesh mesh = {.vertex_count = r.vertex_count,
                       .triangle_count = r.materials.count,
                       .indices = r.indices.at,
                       .materials = r.materials.at};
    for (uint32_t i = 0; i < BR_ATTRIBUTES; i++)
        br_attribute_stream(&mesh, i)->data = (const float *)(void *)r.streams[i].bytes.at;
    return mesh;
}
