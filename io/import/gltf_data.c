// glTF's buffers, views and accessors: reading the file's, and writing the plain file's.
#include "import/gltf.h"

#include "import/find.h"

#include <float.h>
#include <meshoptimizer.h>
#include <string.h>

enum {
    MAX_MESHOPT_STRIDE = 256,
    // Far above what meshopt can reach, so that a damaged count cannot ask for all the memory there is.
    MAX_MESHOPT_RATIO = 4096,
    // Bytes. A value that the file leaves out goes on to be copied by us, by Assimp and into the model.
    BLANK_VALUE_COST = 64
};

static const char *const TYPE_NAMES[] = {[1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};

// A count, size or offset. Fails if it is there and is anything else.
static size_t size_in(br_gltf *gltf, json_object *object, const char *key) {
    json_object *value = br_json_get(object, key);
    if (value && br_json_index(value) == BRUNT_NONE)
        br_import_damaged(gltf->importer, "it has a %s of %.20s", key, json_object_to_json_string(value));
    return value ? br_json_index(value) : 0;
}

static br_bytes buffer_bytes(br_gltf *gltf, json_object *reference) {
    const char *uri = br_json_text(br_gltf_item(gltf, "buffers", reference), "uri", NULL);
    br_bytes *bytes = &gltf->buffers[br_json_index(reference)];
    if (!uri)
        return gltf->chunk;
    if (bytes->at || br_gltf_data_uri(gltf, uri, bytes))
        return *bytes;
    const char *name = br_gltf_uri_path(gltf, uri), *path = br_find_file(gltf->importer, gltf->importer->folder, name);
    if (!path)
        br_fail(gltf->arena, BRUNT_ERROR_FILE, "\"%s\" keeps its data in \"%s\", which is missing. Put it beside it.",
                gltf->importer->path, name);
    brunt_error error;
    if (!br_import_read(gltf->importer, path, bytes, &error))
        br_fail(gltf->arena, error.code, "%s", error.message);
    return *bytes;
}

// The bytes that a view, or its meshopt extension, points to.
static br_bytes slice_of(br_gltf *gltf, json_object *range) {
    br_bytes buffer = buffer_bytes(gltf, br_json_get(range, "buffer"));
    size_t offset = size_in(gltf, range, "byteOffset"), size = size_in(gltf, range, "byteLength");
    if (!buffer.at || offset > buffer.size || size > buffer.size - offset)
        br_import_damaged(gltf->importer, "its data is cut short, at %zu of %zu bytes", buffer.size, offset + size);
    return (br_bytes){buffer.at + offset, size};
}

// meshoptimizer asserts on strides that the extension forbids, so they are checked first.
static bool decompress(const char *mode, br_bytes from, uint8_t *to, size_t count, size_t stride) {
    if (strcmp(mode, "ATTRIBUTES") == 0)
        return stride % 4 == 0 && meshopt_decodeVertexBuffer(to, count, stride, from.at, from.size) == 0;
    if (stride != 2 && stride != 4)
        return false;
    if (strcmp(mode, "TRIANGLES") == 0)
        return count % 3 == 0 && meshopt_decodeIndexBuffer(to, count, stride, from.at, from.size) == 0;
    return strcmp(mode, "INDICES") == 0 && meshopt_decodeIndexSequence(to, count, stride, from.at, from.size) == 0;
}

static bool unfilter(const char *filter, uint8_t *data, size_t count, size_t stride) {
    if (strcmp(filter, "OCTAHEDRAL") == 0 && (stride == 4 || stride == 8))
        meshopt_decodeFilterOct(data, count, stride);
    else if (strcmp(filter, "QUATERNION") == 0 && stride == 8)
        meshopt_decodeFilterQuat(data, count, stride);
    else if (strcmp(filter, "EXPONENTIAL") == 0 && stride % 4 == 0)
        meshopt_decodeFilterExp(data, count, stride);
    else
        return strcmp(filter, "NONE") == 0;
    return true;
}

static br_bytes decode_meshopt(br_gltf *gltf, json_object *extension) {
    br_bytes from = slice_of(gltf, extension);
    size_t count = size_in(gltf, extension, "count"), stride = size_in(gltf, extension, "byteStride");
    if (stride && stride <= MAX_MESHOPT_STRIDE && count * stride / MAX_MESHOPT_RATIO <= from.size) {
        br_import_unpack(gltf->importer, count * stride);
        br_bytes to = {BR_NEW(gltf->arena, uint8_t, count * stride), count * stride};
        if (decompress(br_json_text(extension, "mode", ""), from, to.at, count, stride) &&
            unfilter(br_json_text(extension, "filter", "NONE"), to.at, count, stride))
            return to;
    }
    br_import_damaged(gltf->importer, "its meshopt data is damaged, or newer than the installed meshoptimizer");
}

br_bytes br_gltf_view(br_gltf *gltf, json_object *reference) {
    json_object *view = br_gltf_item(gltf, "bufferViews", reference);
    br_bytes *bytes = &gltf->views[br_json_index(reference)];
    if (bytes->at)
        return *bytes;
    json_object *meshopt = br_json_extension(view, "EXT_meshopt_compression");
    if (!meshopt)
        meshopt = br_json_extension(view, "KHR_meshopt_compression");
    return *bytes = meshopt ? decode_meshopt(gltf, meshopt) : slice_of(gltf, view);
}

static size_t component_size(br_gltf *gltf, uint32_t component) {
    if (component == BR_GLTF_BYTE || component == BR_GLTF_UNSIGNED_BYTE)
        return 1;
    if (component == BR_GLTF_SHORT || component == BR_GLTF_UNSIGNED_SHORT)
        return 2;
    if (component != BR_GLTF_UNSIGNED_INT && component != BR_GLTF_FLOAT)
        br_import_damaged(gltf->importer, "an accessor has no valid componentType");
    return 4;
}

static double component_at(const uint8_t *bytes, size_t size, uint32_t component, bool normalized) {
    uint32_t bits = 0;
    for (size_t i = size; i-- > 0;)
        bits = bits << 8 | bytes[i];
    if (component == BR_GLTF_FLOAT) {
        float value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    double range = (double)(1ull << 8 * size), value = bits;
    if (component != BR_GLTF_BYTE && component != BR_GLTF_SHORT)
        return normalized ? value / (range - 1) : value;
    value -= 2 * value >= range ? range : 0;
    return normalized ? br_max(value / (range / 2 - 1), -1) : value;
}

// `place` names a view and an offset, and `format` the components. Both may be the accessor itself.
static br_gltf_values read_elements(br_gltf *gltf, json_object *place, json_object *format, uint32_t count,
                                    uint32_t width) {
    json_object *reference = br_json_get(place, "bufferView");
    br_bytes view = br_gltf_view(gltf, reference);
    uint32_t component = br_json_index(br_json_get(format, "componentType"));
    bool normalized = json_object_get_boolean(br_json_get(format, "normalized"));
    size_t size = component_size(gltf, component), offset = size_in(gltf, place, "byteOffset");
    size_t stride = size_in(gltf, br_gltf_item(gltf, "bufferViews", reference), "byteStride");
    stride = stride ? stride : size * width;
    if (count && (uint64_t)(count - 1) * stride + offset + size * width > view.size)
        br_import_damaged(gltf->importer, "an accessor runs past the end of bufferViews[%u]", br_json_index(reference));
    br_import_unpack(gltf->importer, (uint64_t)count * width * sizeof(double));
    br_gltf_values values = {BR_NEW(gltf->arena, double, (size_t)count *width), count, width};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < width; k++)
            values.at[i * width + k] =
                component_at(view.at + offset + i * stride + k * size, size, component, normalized);
    return values;
}

static void apply_sparse(br_gltf *gltf, json_object *accessor, json_object *sparse, br_gltf_values values) {
    uint32_t count = (uint32_t)size_in(gltf, sparse, "count");
    json_object *indices = br_json_get(sparse, "indices");
    br_gltf_values rows = read_elements(gltf, indices, indices, count, 1);
    br_gltf_values changed = read_elements(gltf, br_json_get(sparse, "values"), accessor, count, values.width);
    for (size_t i = 0; i < count; i++) {
        if (!(rows.at[i] >= 0 && rows.at[i] < values.count))
            br_import_damaged(gltf->importer, "a sparse accessor changes an element that does not exist");
        memcpy(values.at + (size_t)rows.at[i] * values.width, changed.at + i * values.width,
               values.width * sizeof(double));
    }
    br_free(gltf->arena, rows.at);
    br_free(gltf->arena, changed.at);
}

uint32_t br_gltf_width(br_gltf *gltf, json_object *accessor) {
    for (uint32_t width = 1; width < sizeof TYPE_NAMES / sizeof *TYPE_NAMES; width++)
        if (TYPE_NAMES[width] && br_word_is(br_json_text(accessor, "type", ""), TYPE_NAMES[width]))
            return width;
    br_import_damaged(gltf->importer, "an accessor has no valid type");
}

br_gltf_values br_gltf_read(br_gltf *gltf, json_object *reference) {
    json_object *accessor = br_gltf_item(gltf, "accessors", reference), *sparse = br_json_get(accessor, "sparse");
    br_gltf_values values = {NULL, (uint32_t)size_in(gltf, accessor, "count"), br_gltf_width(gltf, accessor)};
    if (!br_json_get(accessor, "count") || values.count > 3 * BRUNT_MAX_TRIANGLES)
        br_import_damaged(gltf->importer, "accessors[%u] has no count, or too high a one", br_json_index(reference));
    if (br_json_get(accessor, "bufferView")) {
        values = read_elements(gltf, accessor, accessor, values.count, values.width);
    } else {
        br_import_unpack(gltf->importer, (uint64_t)values.count * values.width * BLANK_VALUE_COST);
        values.at = BR_ZEROED(gltf->arena, double, (size_t)values.count *values.width);
    }
    if (sparse)
        apply_sparse(gltf, accessor, sparse, values);
    return values;
}

uint32_t br_gltf_write_view(br_gltf *gltf, const void *bytes, size_t size) {
    br_buffer_print(gltf->arena, &gltf->out_views, "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%zu},",
                    gltf->out_data.count, size);
    br_buffer_add(gltf->arena, &gltf->out_data, bytes, size);
    br_buffer_add(gltf->arena, &gltf->out_data, "\0\0\0", (4 - size % 4) % 4);
    return gltf->out_view_count++;
}

uint32_t br_gltf_write_accessor(br_gltf *gltf, uint32_t view, int component, uint32_t count, uint32_t width) {
    br_buffer *out = &gltf->out_accessors;
    br_buffer_print(gltf->arena, out, "{\"componentType\":%d,\"count\":%u,\"type\":\"%s\",", component, count,
                    TYPE_NAMES[width]);
    if (view != BRUNT_NONE)
        br_buffer_print(gltf->arena, out, "\"bufferView\":%u", view);
    br_gltf_close(gltf, out, "},");
    return gltf->out_accessor_count++;
}

uint32_t br_gltf_write(br_gltf *gltf, br_gltf_values values, int component) {
    size_t total = (size_t)values.count * values.width, size = component_size(gltf, (uint32_t)component);
    // Packed over the doubles themselves, which are wider.
    uint8_t *packed = (uint8_t *)values.at;
    for (size_t i = 0; i < total; i++) {
        double value = values.at[i];
        uint32_t bits;
        if (component == BR_GLTF_FLOAT)
            memcpy(&bits, &(float){fabs(value) <= FLT_MAX ? (float)value : NAN}, sizeof bits);
        else
            bits = (uint32_t)br_clamp(value, 0, UINT32_MAX);
        for (size_t k = 0; k < size; k++)
            packed[i * size + k] = (uint8_t)(bits >> 8 * k);
    }
    uint32_t view = br_gltf_write_view(gltf, packed, total * size);
    br_free(gltf->arena, values.at);
    return br_gltf_write_accessor(gltf, view, component, values.count, values.width);
}

void br_gltf_close(br_gltf *gltf, br_buffer *out, const char *ending) {
    if (out->count && out->at[out->count - 1] == ',')
        out->count--;
    br_buffer_add(gltf->arena, out, ending, strlen(ending));
}
