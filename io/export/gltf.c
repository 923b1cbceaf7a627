#include "export/gltf.h"

#include "base/vec.h"

enum { VERTEX_VIEW, INDEX_VIEW, KEY_VIEW, JOINT_VIEW, WEIGHT_VIEW, BIND_VIEW };
enum { ARRAY_BUFFER = 34962, ELEMENT_ARRAY_BUFFER = 34963 };

// Directions this close to unit length are kept bit for bit. The validator allows much more.
#define UNIT_TOLERANCE 1e-5

typedef struct binary_part {
    const uint8_t *bytes;
    size_t size;
} binary_part;

br_gltf br_gltf_begin(br_job *job, brunt_exporter *exporter, brunt_mesh like) {
    br_gltf g = {.job = job, .exporter = exporter};
    g.vertices = g.influences = g.binds = g.indices = g.keys = (br_buffer){&job->arena};
    g.nodes = g.meshes = g.animations = g.skins = g.accessors = g.materials = g.targets = g.extras =
        (br_buffer){&job->arena};
    g.file_materials = BR_NONES(&job->arena, (size_t)exporter->model->material_count + 1);
    for (uint32_t a = 0; a < BR_ATTRIBUTES; a++) {
        bool after_gap = (a > BR_FIRST_UV || a == BR_TANGENT) && g.offsets[a - 1] == BRUNT_NONE;
        g.offsets[a] = br_attribute_stream(&like, a)->data && !after_gap ? g.vertex_floats : BRUNT_NONE;
        g.vertex_floats += g.offsets[a] == BRUNT_NONE ? 0 : br_attribute_width(a);
    }
    return g;
}

static void make_unit(float *direction, br_vec fallback) {
    double length = br_length(br_load(direction));
    if (fabs(length - 1) > UNIT_TOLERANCE)
        br_store(direction, length > 0 ? br_scale(br_load(direction), 1 / length) : fallback);
}

static void mend_vertex(const br_gltf *g, float *vertex) {
    for (uint32_t i = 0; i < g->vertex_floats; i++)
        vertex[i] = isfinite(vertex[i]) ? vertex[i] : 0;
    if (g->offsets[BR_NORMAL] != BRUNT_NONE)
        make_unit(vertex + g->offsets[BR_NORMAL], (br_vec){0, 1, 0});
    if (g->offsets[BR_TANGENT] != BRUNT_NONE) {
        float *tangent = vertex + g->offsets[BR_TANGENT];
        make_unit(tangent, br_perpendicular(br_load(vertex + g->offsets[BR_NORMAL])));
        tangent[3] = tangent[3] < 0 ? -1 : 1;
    }
    for (uint32_t i = 0; g->offsets[BR_COLOR] != BRUNT_NONE && i < 4; i++)
        vertex[g->offsets[BR_COLOR] + i] = (float)br_clamp(vertex[g->offsets[BR_COLOR] + i], 0, 1);
}

void br_gltf_add_vertices(br_gltf *g, brunt_mesh mesh, br_range run, brunt_vec3 origin) {
    size_t count = run.end - run.begin, floats = g->vertex_floats;
    float *out = (float *)(void *)br_buffer_extend(&g->vertices, count * floats * sizeof(float));
    for (uint32_t a = 0; a < BR_ATTRIBUTES; a++) {
        brunt_stream stream = *br_attribute_stream(&mesh, a);
        uint32_t width = br_attribute_width(a);
        float missing = a == BR_COLOR ? 1 : 0;
        for (uint32_t v = 0; g->offsets[a] != BRUNT_NONE && v < count; v++)
            for (uint32_t i = 0; i < width; i++)
                out[v * floats + g->offsets[a] + i] =
                    stream.data ? brunt_stream_at(stream, width, run.begin + v)[i] : missing;
    }
    // The result depends on the position alone, so vertices that coincided still do, and a closed piece stays closed.
    for (size_t v = 0; v < count; v++, out += floats) {
        br_store(out, br_sub(br_load(out), br_widen(origin)));
        mend_vertex(g, out);
    }
    g->vertex_count += (uint32_t)count;
}

// Leaves the accessor's object open.
static uint32_t open_accessor(br_gltf *g, uint32_t view, size_t offset, uint32_t type, uint32_t width, uint32_t count) {
    br_json_print(&g->accessors,
                  "{\"bufferView\":%u,\"byteOffset\":%zu,\"componentType\":%u,\"count\":%u,\"type\":\"%s\"", view,
                  offset, type, count, br_accessor_type(width));
    return g->accessor_count++;
}

br_gltf_vertices br_gltf_close_vertices(br_gltf *g, uint32_t count) {
    br_gltf_vertices vertices = {g->accessor_count, count};
    size_t start = (size_t)(g->vertex_count - count) * g->vertex_floats;
    br_bounds bounds = br_bounds_empty();
    for (size_t v = 0; v < count; v++)
        bounds =
            br_bounds_add(bounds, br_load((const float *)(void *)g->vertices.bytes.at + start + v * g->vertex_floats));
    for (uint32_t a = 0; a < BR_ATTRIBUTES; a++) {
        if (g->offsets[a] == BRUNT_NONE)
            continue;
        open_accessor(g, VERTEX_VIEW, (start + g->offsets[a]) * sizeof(float), BR_GLTF_FLOAT, br_attribute_width(a),
                      count);
        if (a == BR_POSITION) {
            br_json_put_vec3(&g->accessors, "min", br_narrow(bounds.min));
            br_json_put_vec3(&g->accessors, "max", br_narrow(bounds.max));
        }
        br_json_print(&g->accessors, "}");
    }
    return vertices;
}

void br_gltf_add_influences(br_gltf *g, const uint16_t *bones, const float *weights, uint32_t count) {
    g->joints_accessor = open_accessor(g, JOINT_VIEW, 0, BR_GLTF_SHORT, 4, count);
    br_json_print(&g->accessors, "}");
    open_accessor(g, WEIGHT_VIEW, 0, BR_GLTF_FLOAT, 4, count);
    br_json_print(&g->accessors, "}");
    br_buffer_add(&g->influences, bones, count * sizeof(uint16_t[4]));
    br_buffer_add(&g->influences, weights, count * sizeof(float[4]));
}

uint32_t br_gltf_add_binds(br_gltf *g, const float *matrices, uint32_t count) {
    uint32_t accessor = open_accessor(g, BIND_VIEW, 0, BR_GLTF_FLOAT, 16, count);
    br_json_print(&g->accessors, "}");
    br_buffer_add(&g->binds, matrices, count * sizeof(float[16]));
    return accessor;
}

static uint32_t add_indices(br_gltf *g, const uint32_t *indices, uint32_t count, bool narrow) {
    uint32_t accessor =
        open_accessor(g, INDEX_VIEW, g->indices.bytes.count, narrow ? BR_GLTF_SHORT : BR_GLTF_INT, 1, count);
    br_json_print(&g->accessors, "}");
    if (narrow) {
        uint16_t *out = (uint16_t *)(void *)br_buffer_extend(&g->indices, count * sizeof *out);
        for (uint32_t i = 0; i < count; i++)
            out[i] = (uint16_t)indices[i];
    } else {
        br_buffer_add(&g->indices, indices, count * sizeof *indices);
    }
    br_buffer_pad(&g->indices, 0);
    return accessor;
}

void br_gltf_add_primitive(br_gltf *g, br_gltf_vertices vertices, const uint32_t *indices, uint32_t triangle_count,
                           uint32_t material) {
    uint32_t index_accessor = add_indices(g, indices, 3 * triangle_count, vertices.count <= UINT16_MAX);
    br_json_print(&g->meshes, "{\"attributes\":{");
    for (uint32_t a = 0, accessor = vertices.first_accessor; a < BR_ATTRIBUTES; a++)
        if (g->offsets[a] != BRUNT_NONE)
            br_json_print(&g->meshes, "\"%s\":%u", br_attribute_name(a), accessor++);
    if (g->influences.bytes.count)
        br_json_print(&g->meshes, "\"JOINTS_0\":%u,\"WEIGHTS_0\":%u", g->joints_accessor, g->joints_accessor + 1);
    br_json_print(&g->meshes, "},\"indices\":%u,\"material\":%u", index_accessor, br_gltf_material(g, material));
    br_json_put_list(&g->meshes, "targets", &g->targets);
    br_json_print(&g->meshes, "}");
}

uint32_t br_gltf_add_keys(br_gltf *g, const float *values, uint32_t width, uint32_t count) {
    uint32_t accessor = open_accessor(g, KEY_VIEW, g->keys.bytes.count, BR_GLTF_FLOAT, width, count);
    if (width == 1) {
        br_json_put_floats(&g->accessors, "min", values, 1);
        br_json_put_floats(&g->accessors, "max", values + count - 1, 1);
    }
    br_json_print(&g->accessors, "}");
    br_buffer_add(&g->keys, values, (size_t)count * width * sizeof *values);
    return accessor;
}

uint32_t br_gltf_add_weights(br_gltf *g, const float *values, uint32_t count) {
    uint32_t accessor = open_accessor(g, KEY_VIEW, g->keys.bytes.count, BR_GLTF_FLOAT, 1, count);
    br_json_print(&g->accessors, "}");
    br_buffer_add(&g->keys, values, count * sizeof *values);
    return accessor;
}

uint32_t br_gltf_add_sparse(br_gltf *g, uint32_t total, const uint32_t *indices, const brunt_vec3 *values,
                            uint32_t count) {
    br_bounds bounds = count < total ? (br_bounds){{0}} : br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        bounds = br_bounds_add(bounds, br_widen(values[i]));
    br_json_print(&g->accessors, "{\"componentType\":%u,\"count\":%u,\"type\":\"VEC3\"", BR_GLTF_FLOAT, total);
    br_json_put_vec3(&g->accessors, "min", br_narrow(bounds.min));
    br_json_put_vec3(&g->accessors, "max", br_narrow(bounds.max));
    if (count)
        br_json_print(&g->accessors,
                      "\"sparse\":{\"count\":%u,\"indices\":{\"bufferView\":%u,\"byteOffset\":%u,\"componentType\":%u},"
                      "\"values\":{\"bufferView\":%u,\"byteOffset\":%zu}}",
                      count, KEY_VIEW, g->keys.bytes.count, BR_GLTF_INT, KEY_VIEW,
                      g->keys.bytes.count + count * sizeof *indices);
    br_json_print(&g->accessors, "}");
    br_buffer_add(&g->keys, indices, count * sizeof *indices);
    br_buffer_add(&g->keys, values, count * sizeof *values);
    return g->accessor_count++;
}

static size_t padded(size_t size) {
    return (size + 3) / 4 * 4;
}

// One view for each part. Returns the size of the binary chunk.
static size_t put_views(const br_gltf *g, br_buffer *json, const binary_part *parts, uint32_t count) {
    size_t offset = 0;
    br_json_print(json, "\"bufferViews\":[");
    for (uint32_t i = 0; i < count; i++) {
        br_json_print(json, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", offset, parts[i].size);
        if (i == VERTEX_VIEW)
            br_json_print(json, "\"byteStride\":%zu,\"target\":%d", g->vertex_floats * sizeof(float), ARRAY_BUFFER);
        if ((i == JOINT_VIEW || i == WEIGHT_VIEW) && g->influences.bytes.count)
            br_json_print(json, "\"target\":%d", ARRAY_BUFFER);
        if (i == INDEX_VIEW)
            br_json_print(json, "\"target\":%d", ELEMENT_ARRAY_BUFFER);
        br_json_print(json, "}");
        offset += padded(parts[i].size);
    }
    br_json_print(json, "],\"buffers\":[{\"byteLength\":%zu}]", offset);
    return offset;
}

static void put_scene(const br_gltf *g, br_buffer *json, uint32_t node_count, const char *kind) {
    const char *copyright = g->exporter->model->copyright;
    br_json_print(json, "\"asset\":{\"version\":\"2.0\",\"generator\":\"Brunt %s\"", brunt_version());
    if (copyright && *copyright)
        br_json_put_text(json, "copyright", copyright);
    br_json_print(json, "\"extras\":{\"brunt\":{\"kind\":\"%s\",\"version\":%d", kind, BR_FORMAT_VERSION);
    if (g->extras.bytes.count) {
        br_buffer_add(json, ",", 1);
        br_buffer_add(json, g->extras.bytes.at, g->extras.bytes.count);
    }
    br_json_print(json, "}}}");
    br_json_print(json, "\"scene\":0,\"scenes\":[{\"nodes\":[");
    for (uint32_t i = 0; i < node_count; i++)
        br_json_print(json, "%u", i);
    br_json_print(json, "]}]");
    br_json_put_list(json, "nodes", &g->nodes);
    br_json_put_list(json, "meshes", &g->meshes);
    br_json_put_list(json, "animations", &g->animations);
    br_json_put_list(json, "skins", &g->skins);
    br_json_put_list(json, "accessors", &g->accessors);
}

static br_bytes pack_glb(br_buffer *json, const binary_part *parts, uint32_t count, size_t binary_size) {
    br_buffer_pad(json, ' ');
    size_t size = BR_GLB_HEADER_SIZE + 2 * BR_GLB_CHUNK_HEADER_SIZE + (size_t)json->bytes.count + binary_size;
    br_buffer file = {json->arena};
    // Room for the whole file at once, which also checks its size.
    br_buffer_extend(&file, size);
    file.bytes.count = 0;
    const uint32_t header[] = {BR_GLB_MAGIC, BR_GLB_VERSION, (uint32_t)size, json->bytes.count, BR_GLB_JSON};
    br_buffer_add(&file, header, sizeof header);
    br_buffer_add(&file, json->bytes.at, json->bytes.count);
    br_buffer_add_word(&file, (uint32_t)binary_size);
    br_buffer_add_word(&file, BR_GLB_BINARY);
    for (uint32_t i = 0; i < count; i++) {
        br_buffer_add(&file, parts[i].bytes, parts[i].size);
        br_buffer_pad(&file, 0);
    }
    return (br_bytes){file.bytes.at, file.bytes.count};
}

br_bytes br_gltf_finish(br_gltf *g, uint32_t node_count, const char *kind) {
    br_encode_images(g->exporter, g->job, g->images.at, g->images.count);
    binary_part *parts = BR_NEW(&g->job->arena, binary_part, BIND_VIEW + 1 + g->images.count);
    parts[VERTEX_VIEW] = (binary_part){g->vertices.bytes.at, g->vertices.bytes.count};
    parts[INDEX_VIEW] = (binary_part){g->indices.bytes.at, g->indices.bytes.count};
    parts[KEY_VIEW] = (binary_part){g->keys.bytes.at, g->keys.bytes.count};
    size_t joints = g->influences.bytes.count / 3;
    parts[JOINT_VIEW] = (binary_part){g->influences.bytes.at, joints};
    parts[WEIGHT_VIEW] = (binary_part){joints ? (const uint8_t *)g->influences.bytes.at + joints : NULL, 2 * joints};
    parts[BIND_VIEW] = (binary_part){g->binds.bytes.at, g->binds.bytes.count};
    uint32_t first_image = joints ? BIND_VIEW + 1 : g->keys.bytes.count ? KEY_VIEW + 1 : KEY_VIEW, count = first_image;
    for (uint32_t i = 0; i < g->images.count; i++) {
        const br_export_image *image = &g->exporter->images.at[g->images.at[i]];
        parts[count++] = (binary_part){image->file, image->file_size};
    }
    br_buffer json = {&g->job->arena};
    br_json_print(&json, "{");
    put_scene(g, &json, node_count, kind);
    br_gltf_put_materials(g, &json, first_image);
    size_t binary_size = put_views(g, &json, parts, count);
    br_json_print(&json, "}");
    return pack_glb(&json, parts, count, binary_size);
}
