#include "gltf_builder.h"

int add_view(gltf_builder *b, const void *data, size_t size, const char *more) {
    add_text(&b->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu%s}", b->views.size ? "," : "", b->data.size,
             size, more);
    add_bytes(&b->data, data, size);
    add_bytes(&b->data, "\0\0\0", (4 - size % 4) % 4);
    return b->view_count++;
}

void add_accessor(gltf_builder *b, int view, int component, const char *type, int count, const char *more) {
    add_text(&b->accessors, "%s{'componentType':%d,'type':'%s','count':%d%s", b->accessors.size ? "," : "", component,
             type, count, more);
    if (view >= 0)
        add_text(&b->accessors, ",'bufferView':%d", view);
    add_text(&b->accessors, "}");
}

void add_floats(gltf_builder *b, const float *values, int count, int width) {
    const char *type = width == 2 ? "VEC2" : width == 3 ? "VEC3" : width == 4 ? "VEC4" : "MAT4";
    add_accessor(b, add_view(b, values, sizeof(float) * count * width, ""), FLOAT, type, count, "");
}

gltf_builder tetra_builder(void) {
    gltf_builder b = {0};
    add_floats(&b, TETRA_POSITIONS, 4, 3);
    add_accessor(&b, add_view(&b, TETRA_INDICES, sizeof TETRA_INDICES, ""), UNSIGNED_INT, "SCALAR", 12, "");
    return b;
}

static bytes json_of(const gltf_builder *b, const char *members, const char *buffer_members) {
    bytes json = {0};
    add_text(&json,
             "{'asset':{'version':'2.0','copyright':'A. Maker'},\n'buffers':[{'byteLength':%zu%s}],\n"
             "'bufferViews':[%s],\n'accessors':[%s],\n%s}",
             b->data.size, buffer_members, b->views.at, b->accessors.at, members);
    for (char *quote = strchr(json.at, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return json;
}

bytes gltf_of(const gltf_builder *b, const char *members, const char *buffer_uri) {
    bytes uri = {0};
    add_text(&uri, ",'uri':'%s", buffer_uri ? buffer_uri : "data:application/octet-stream;base64,");
    if (!buffer_uri)
        add_base64(&uri, b->data.at, b->data.size);
    add_text(&uri, "'");
    return json_of(b, members, uri.at);
}

bytes glb_of(const gltf_builder *b, const char *members) {
    bytes json = json_of(b, members, ""), glb = {0};
    add_bytes(&json, "   ", (4 - json.size % 4) % 4);
    add_text(&glb, "glTF");
    add_bytes(&glb, (uint32_t[]){2, (uint32_t)(28 + json.size + b->data.size), (uint32_t)json.size}, 12);
    add_text(&glb, "JSON%s", json.at);
    add_bytes(&glb, &(uint32_t){(uint32_t)b->data.size}, 4);
    add_bytes(&glb, "BIN", 4);
    add_bytes(&glb, b->data.at, b->data.size);
    return glb;
}

brunt_model *load_glb(const gltf_builder *b, const char *path, const char *members) {
    bytes glb = glb_of(b, members);
    save(path, glb.at, glb.size);
    return load(path);
}
