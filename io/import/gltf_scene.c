// Restating a glTF scene's nodes and skins, and packing the plain GLB.
#include "import/gltf.h"

#include <float.h>
#include <string.h>

// About the bytes that Assimp takes for a node.
enum { INSTANCE_COST = 4096 };

// Marks a mesh that has been looked at and has no triangles.
#define EMPTY_MESH (BRUNT_NONE - 1)

static const struct {
    const char *key, *instance_key;
    uint32_t width;
} TRANSFORMS[] = {
    {"translation", "TRANSLATION", 3}, {"rotation", "ROTATION", 4}, {"scale", "SCALE", 3}, {"matrix", "", 16}};

typedef struct scene_writer {
    br_gltf *gltf;
    br_arena *arena;
    json_object *nodes;
    uint32_t node_count;
    uint32_t *parents;
    bool *shown;      // Whether each node is in the scene.
    uint32_t *meshes; // The plain file's index for each of the file's meshes.
    uint32_t mesh_count;
    BR_ARRAY(const char *) names;
    br_buffer out_roots, out_nodes, out_instances, out_meshes;
} scene_writer;

static void find_parents(scene_writer *w) {
    for (uint32_t n = 0; n < w->node_count; n++) {
        json_object *children = br_json_get(br_json_at(w->nodes, n), "children");
        for (uint32_t i = 0; i < br_json_length(children); i++) {
            br_gltf_item(w->gltf, "nodes", br_json_at(children, i));
            uint32_t child = br_json_index(br_json_at(children, i));
            if (w->parents[child] != BRUNT_NONE)
                br_import_damaged(w->gltf->importer, "nodes[%u] has two parents", child);
            w->parents[child] = n;
        }
    }
}

// Takes the default scene, or every root if the file has no scenes.
static void choose_scene(scene_writer *w) {
    json_object *scenes = br_json_get(w->gltf->root, "scenes"), *chosen = br_json_get(w->gltf->root, "scene");
    json_object *scene = chosen && scenes ? br_gltf_item(w->gltf, "scenes", chosen) : br_json_at(scenes, 0);
    json_object *roots = br_json_get(scene, "nodes");
    bool *listed = BR_ZEROED(w->arena, bool, w->node_count);
    for (uint32_t i = 0; i < br_json_length(roots); i++) {
        br_gltf_item(w->gltf, "nodes", br_json_at(roots, i));
        listed[br_json_index(br_json_at(roots, i))] = true;
    }
    for (uint32_t n = 0; n < w->node_count; n++) {
        bool under_listed = false;
        uint32_t depth = 0;
        for (uint32_t above = w->parents[n]; above != BRUNT_NONE; above = w->parents[above]) {
            under_listed |= listed[above];
            if (++depth > BRUNT_MAX_NODE_DEPTH) // Assimp recurses once for each level.
                br_import_damaged(w->gltf->importer, "its nodes form a loop, or nest over %u deep",
                                  BRUNT_MAX_NODE_DEPTH);
        }
        w->shown[n] = !scene || listed[n] || under_listed;
        if (scene ? listed[n] && !under_listed : depth == 0)
            br_buffer_print(w->arena, &w->out_roots, "%u,", n);
    }
}

static void write_transform(scene_writer *w, br_buffer *out, size_t kind, double *values) {
    uint32_t width = TRANSFORMS[kind].width;
    // Assimp would turn a quaternion that is not of unit length into a shear.
    double square = 0;
    for (uint32_t i = 0; i < width; i++)
        square += values[i] * values[i];
    double length = width == 4 ? sqrt(square) : 1;
    if (length == 0)
        return;
    br_buffer_print(w->arena, out, "\"%s\":[", TRANSFORMS[kind].key);
    for (uint32_t i = 0; i < width; i++) {
        if (!(fabs(values[i]) <= FLT_MAX))
            br_import_damaged(w->gltf->importer, "a node's %s is not %u numbers", TRANSFORMS[kind].key, width);
        br_buffer_number(w->arena, out, values[i] / length);
        br_buffer_add(w->arena, out, ",", 1);
    }
    br_gltf_close(w->gltf, out, "],");
}

static void write_transforms(scene_writer *w, json_object *node) {
    for (size_t kind = 0; kind < BR_COUNT_OF(TRANSFORMS); kind++) {
        json_object *given = br_json_get(node, TRANSFORMS[kind].key);
        if (!given || (json_object_is_type(given, json_type_array) && !br_json_length(given)))
            continue;
        double values[16] = {0};
        for (uint32_t i = 0; i < TRANSFORMS[kind].width; i++)
            values[i] = br_json_number(br_json_at(given, i), NAN);
        write_transform(w, &w->out_nodes, kind, values);
    }
}

// BRUNT_NONE if the node has nothing to show.
static uint32_t mesh_of(scene_writer *w, json_object *node) {
    json_object *reference = br_json_get(node, "mesh");
    if (!reference)
        return BRUNT_NONE;
    json_object *mesh = br_gltf_item(w->gltf, "meshes", reference);
    uint32_t *index = &w->meshes[br_json_index(reference)];
    if (*index == BRUNT_NONE)
        *index = br_gltf_write_mesh(w->gltf, mesh, &w->out_meshes) ? w->mesh_count++ : EMPTY_MESH;
    return *index == EMPTY_MESH ? BRUNT_NONE : *index;
}

// Each of EXT_mesh_gpu_instancing's copies becomes a child node. Their indices go to the open list of children.
static void write_instances(scene_writer *w, json_object *attributes, uint32_t mesh, const char *name) {
    br_gltf_values values[3] = {0};
    uint32_t count = 0;
    for (size_t kind = 0; kind < BR_COUNT_OF(values); kind++) {
        json_object *reference = br_json_get(attributes, TRANSFORMS[kind].instance_key);
        if (!reference)
            continue;
        values[kind] = br_gltf_read(w->gltf, reference);
        if (values[kind].width != TRANSFORMS[kind].width || (count && values[kind].count != count) ||
            !values[kind].count)
            br_import_damaged(w->gltf->importer, "its instances' %s has the wrong type or count", TRANSFORMS[kind].key);
        count = values[kind].count;
    }
    br_import_unpack(w->gltf->importer, (uint64_t)count * INSTANCE_COST);
    for (size_t i = 0; i < count; i++) {
        br_buffer_print(w->arena, &w->out_nodes, "%u,", w->names.count);
        br_buffer_print(w->arena, &w->out_instances, "{\"name\":\"n%u\",\"mesh\":%u,", w->names.count, mesh);
        BR_PUSH(w->arena, w->names, name);
        for (size_t kind = 0; kind < BR_COUNT_OF(values); kind++)
            if (values[kind].at)
                write_transform(w, &w->out_instances, kind, values[kind].at + i * values[kind].width);
        br_gltf_close(w->gltf, &w->out_instances, "},");
    }
}

static void write_node(scene_writer *w, uint32_t index) {
    json_object *node = br_json_at(w->nodes, index), *children = br_json_get(node, "children");
    json_object *instances = br_json_get(br_json_extension(node, "EXT_mesh_gpu_instancing"), "attributes");
    json_object *skin = br_json_get(node, "skin");
    uint32_t mesh = w->shown[index] ? mesh_of(w, node) : BRUNT_NONE;
    br_buffer_print(w->arena, &w->out_nodes, "{\"name\":\"n%u\",", index);
    write_transforms(w, node);
    if (mesh != BRUNT_NONE && !instances) {
        br_buffer_print(w->arena, &w->out_nodes, "\"mesh\":%u,", mesh);
        if (skin && br_json_length(br_json_get(br_gltf_item(w->gltf, "skins", skin), "joints")))
            br_buffer_print(w->arena, &w->out_nodes, "\"skin\":%u,", br_json_index(skin));
    }
    br_buffer_print(w->arena, &w->out_nodes, "\"children\":[");
    for (uint32_t i = 0; i < br_json_length(children); i++)
        br_buffer_print(w->arena, &w->out_nodes, "%u,", br_json_index(br_json_at(children, i)));
    if (mesh != BRUNT_NONE && instances)
        write_instances(w, instances, mesh, w->names.at[index]);
    br_gltf_close(w->gltf, &w->out_nodes, "]},");
}

static br_gltf_values bind_matrices(br_gltf *gltf, json_object *reference, uint32_t joints) {
    if (reference) {
        br_gltf_values matrices = br_gltf_read(gltf, reference);
        if (matrices.width != 16 || matrices.count < joints)
            br_import_damaged(gltf->importer, "a skin has too few inverse bind matrices");
        return matrices;
    }
    br_gltf_values identities = {BR_NEW(gltf->arena, double, 16 * (size_t)joints), joints, 16};
    for (size_t i = 0; i < 16 * (size_t)joints; i++)
        identities.at[i] = i % 16 % 5 == 0;
    return identities;
}

static br_buffer write_skins(br_gltf *gltf) {
    br_buffer out = {0};
    json_object *skins = br_json_get(gltf->root, "skins");
    for (uint32_t s = 0; s < br_json_length(skins); s++) {
        json_object *skin = br_json_at(skins, s), *joints = br_json_get(skin, "joints");
        br_gltf_values matrices = bind_matrices(gltf, br_json_get(skin, "inverseBindMatrices"), br_json_length(joints));
        br_buffer_print(gltf->arena, &out, "{\"inverseBindMatrices\":%u,\"joints\":[",
                        br_gltf_write(gltf, matrices, BR_GLTF_FLOAT));
        for (uint32_t i = 0; i < br_json_length(joints); i++) {
            br_gltf_item(gltf, "nodes", br_json_at(joints, i));
            br_buffer_print(gltf->arena, &out, "%u,", br_json_index(br_json_at(joints, i)));
        }
        br_gltf_close(gltf, &out, "]},");
    }
    return out;
}

static br_buffer write_materials(br_gltf *gltf) {
    br_buffer out = {0};
    for (uint32_t i = 0; i < br_json_length(br_json_get(gltf->root, "materials")); i++)
        br_buffer_print(gltf->arena, &out, "{\"name\":\"m%u\"},", i);
    return out;
}

static void write_list(br_gltf *gltf, br_buffer *json, const char *key, br_buffer items) {
    br_buffer_print(gltf->arena, json, "\"%s\":[", key);
    br_buffer_add(gltf->arena, json, items.at, items.count);
    br_gltf_close(gltf, json, "],");
}

static br_buffer write_json(scene_writer *w) {
    br_gltf *gltf = w->gltf;
    br_buffer json = {0};
    br_buffer_print(w->arena, &json,
                    "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_draco_mesh_compression\"],"
                    "\"scene\":0,\"scenes\":[{");
    write_list(gltf, &json, "nodes", w->out_roots);
    br_gltf_close(gltf, &json, "}],");
    br_buffer_add(w->arena, &w->out_nodes, w->out_instances.at, w->out_instances.count);
    write_list(gltf, &json, "nodes", w->out_nodes);
    write_list(gltf, &json, "meshes", w->out_meshes);
    write_list(gltf, &json, "skins", write_skins(gltf));
    write_list(gltf, &json, "materials", write_materials(gltf));
    write_list(gltf, &json, "accessors", gltf->out_accessors);
    write_list(gltf, &json, "bufferViews", gltf->out_views);
    br_buffer_print(w->arena, &json, "\"buffers\":[{\"byteLength\":%u}]}", gltf->out_data.count);
    br_buffer_add(w->arena, &json, "   ", (4 - json.count % 4) % 4);
    return json;
}

static void add_size_and_tag(br_arena *arena, br_buffer *glb, uint32_t size, const char *tag) {
    uint8_t bytes[4] = {(uint8_t)size, (uint8_t)(size >> 8), (uint8_t)(size >> 16), (uint8_t)(size >> 24)};
    br_buffer_add(arena, glb, bytes, sizeof bytes);
    br_buffer_add(arena, glb, tag, tag ? 4 : 0);
}

static br_buffer pack_glb(br_arena *arena, br_buffer json, br_buffer data) {
    enum { HEADERS_SIZE = 28 };
    br_buffer glb = {0};
    BR_RESERVE(arena, glb, (size_t)HEADERS_SIZE + json.count + data.count);
    br_buffer_add(arena, &glb, "glTF\2\0\0", 8);
    add_size_and_tag(arena, &glb, HEADERS_SIZE + json.count + data.count, NULL);
    add_size_and_tag(arena, &glb, json.count, "JSON");
    br_buffer_add(arena, &glb, json.at, json.count);
    add_size_and_tag(arena, &glb, data.count, "BIN");
    br_buffer_add(arena, &glb, data.at, data.count);
    return glb;
}

br_source br_gltf_source(br_importer *importer, br_bytes file) {
    br_gltf *gltf = br_gltf_open(importer, file);
    json_object *meshes = br_json_get(gltf->root, "meshes");
    scene_writer w = {gltf, gltf->arena, br_json_get(gltf->root, "nodes")};
    w.node_count = br_json_length(w.nodes);
    w.parents = BR_NONES(w.arena, w.node_count);
    w.shown = BR_ZEROED(w.arena, bool, w.node_count);
    w.meshes = BR_NONES(w.arena, br_json_length(meshes));
    find_parents(&w);
    choose_scene(&w);
    for (uint32_t n = 0; n < w.node_count; n++) {
        json_object *node = br_json_at(w.nodes, n),
                    *mesh = br_json_at(meshes, br_json_index(br_json_get(node, "mesh")));
        BR_PUSH(w.arena, w.names, br_json_text(node, "name", br_json_text(mesh, "name", "")));
    }
    for (uint32_t n = 0; n < w.node_count; n++)
        write_node(&w, n);
    if (!w.mesh_count)
        br_fail_no_triangles(importer);
    br_buffer json = write_json(&w), glb = pack_glb(w.arena, json, gltf->out_data);
    br_free(w.arena, gltf->out_data.at);
    br_source source = {glb.at, glb.count, "glb", w.names.at, br_gltf_read_material, gltf};
    if (importer->def.skinned)
        source.animations = br_gltf_animations(gltf);
    if (gltf->has_wide_draco)
        source.likely_fault = "has a Draco mesh of over 65,536 vertices, which the installed Assimp cannot decode. "
                              "Export it with meshopt compression, or with none.";
    return source;
}
