// Runs Assimp, and flattens its scene into one mesh.
#include "import/assimp_scene.h"

#include "import/images.h"
#include "import/skeleton.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What the whole scene needs.
typedef struct census {
    uint64_t vertices, triangles;
    uint32_t uv_sets;
    bool normals, tangents, colors;
} census;

// Where the materials that are in use have gone in the model.
typedef struct material_table {
    uint32_t *of_scene;
    uint32_t plain[2]; // Without vertex colours, and with.
} material_table;

void br_fail_no_triangles(br_importer *importer) {
    br_fail(importer->kept, BRUNT_ERROR_MESH,
            "\"%s\" has no triangles. Export it with its faces: points, lines and curves cannot be broken.",
            importer->path);
}

void br_warn_points_and_lines(br_importer *importer) {
    br_import_warn(importer, "Points and lines are left out: only triangles can be broken.");
}

static void run_assimp(br_importer *importer, const br_source *source) {
    if (source->size > INT_MAX)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" holds over 2 GB of geometry. Simplify it.", importer->path);
    struct aiPropertyStore *options = aiCreatePropertyStore();
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, importer->def.skinned);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_CAMERAS, 0);
    aiSetImportPropertyInteger(options, AI_CONFIG_IMPORT_FBX_READ_LIGHTS, 0);
    importer->scene = aiImportFileFromMemoryWithProperties(source->bytes, (unsigned)source->size, aiProcess_Triangulate,
                                                           source->extension, options);
    aiReleasePropertyStore(options);
    if (importer->scene)
        return;
    if (strstr(aiGetErrorString(), "bad_alloc"))
        br_fail(importer->kept, BRUNT_ERROR_MEMORY,
                "Out of memory while reading \"%s\". Simplify it, or export it again.", importer->path);
    if (source->likely_fault)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" %s", importer->path, source->likely_fault);
    const char *cause = aiGetErrorString();
    size_t length = strlen(cause);
    while (length && strchr(".! \n", cause[length - 1]))
        length--;
    br_import_damaged(importer, "it is damaged, or of a version that cannot be read (%.*s)", (int)length, cause);
}

// Depth first with a stack of its own, so that a deep hierarchy cannot overflow the real one.
static br_scene_nodes list_nodes(br_importer *importer, const br_source *source) {
    br_scene_nodes nodes = {0}, stack = {0};
    const struct aiNode *root = importer->scene->mRootNode;
    if (!root)
        return nodes;
    br_affine world = source->root_transform ? source->root_transform(importer) : br_affine_of(&root->mTransformation);
    BR_PUSH(importer->scratch, stack, (br_scene_node){root, world, world, BRUNT_NONE});
    while (stack.count) {
        br_scene_node parent = stack.at[--stack.count];
        BR_PUSH(importer->scratch, nodes, parent);
        for (unsigned i = parent.node->mNumChildren; i-- > 0;) {
            const struct aiNode *child = parent.node->mChildren[i];
            br_affine local = br_affine_of(&child->mTransformation);
            BR_PUSH(importer->scratch, stack,
                    (br_scene_node){child, br_affine_join(&parent.world, local), local, nodes.count - 1});
        }
    }
    return nodes;
}

static void count_mesh(br_importer *importer, const struct aiMesh *mesh, census *total) {
    uint64_t triangles = 0;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        triangles += mesh->mFaces[i].mNumIndices == 3;
    if (triangles < mesh->mNumFaces)
        br_warn_points_and_lines(importer);
    if (!triangles)
        return;
    total->triangles += triangles;
    total->vertices += mesh->mNumVertices < 3 * triangles ? mesh->mNumVertices : 3 * triangles;
    total->normals |= mesh->mNormals != NULL;
    total->tangents |= mesh->mNormals && mesh->mTangents && mesh->mBitangents;
    total->colors |= mesh->mColors[0] != NULL;
    for (uint32_t set = total->uv_sets; set < BRUNT_MAX_UV_SETS && set < AI_MAX_NUMBER_OF_TEXTURECOORDS; set++)
        if (mesh->mTextureCoords[set])
            total->uv_sets = set + 1;
    if (total->triangles > BRUNT_MAX_TRIANGLES)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" has more than %u triangles. Simplify it.", importer->path,
                BRUNT_MAX_TRIANGLES);
}

static float *new_stream(br_arena *arena, bool wanted, const census *total, size_t width) {
    return wanted ? BR_ZEROED(arena, float, total->vertices *width) : NULL;
}

static void allocate_mesh(br_importer *importer, const br_source *source, const br_scene_nodes *nodes) {
    census total = {0};
    for (uint32_t n = 0; n < nodes->count; n++)
        for (unsigned i = 0; i < nodes->at[n].node->mNumMeshes; i++)
            count_mesh(importer, importer->scene->mMeshes[nodes->at[n].node->mMeshes[i]], &total);
    if (!total.triangles)
        br_fail_no_triangles(importer);
    br_arena *arena = importer->kept;
    br_import_mesh *mesh = &importer->mesh;
    mesh->positions = new_stream(arena, true, &total, 3);
    mesh->normals = new_stream(arena, total.normals, &total, 3);
    mesh->tangents = new_stream(arena, total.tangents, &total, 4);
    mesh->colors = new_stream(arena, total.colors && !source->no_colors, &total, 4);
    for (uint32_t set = 0; set < total.uv_sets; set++)
        mesh->uvs[set] = new_stream(arena, true, &total, 2);
    mesh->influences = importer->def.skinned ? BR_ZEROED(arena, brunt_influence, total.vertices) : NULL;
    mesh->indices = BR_NEW(arena, uint32_t, total.triangles * 3);
    mesh->materials = BR_NEW(arena, uint32_t, total.triangles);
}

// The number in a name such as "n12" that a source made up, or BRUNT_NONE for a name that Assimp did.
static uint32_t number_in(const struct aiString *name, char letter) {
    bool numbered = name->length > 1 && name->data[0] == letter && name->data[1] >= '0' && name->data[1] <= '9';
    return numbered ? (uint32_t)strtoul(name->data + 1, NULL, 10) : BRUNT_NONE;
}

static brunt_material plain_material(br_importer *importer, const br_source *source, bool colored) {
    const brunt_image *image =
        source->only_texture ? br_image_load(importer, importer->folder, source->only_texture) : NULL;
    brunt_material material = br_plain_material(colored || image);
    material.base_color_map.image = image;
    return material;
}

// Materials are read on first use, so that the textures of unused ones are never decoded.
static uint32_t material_of(br_importer *importer, const br_source *source, material_table *table,
                            const struct aiMesh *mesh) {
    if (mesh->mMaterialIndex < importer->scene->mNumMaterials) {
        uint32_t *index = &table->of_scene[mesh->mMaterialIndex];
        if (*index != BRUNT_NONE)
            return *index;
        const struct aiMaterial *from = importer->scene->mMaterials[mesh->mMaterialIndex];
        struct aiString name = {0};
        aiGetMaterialString(from, AI_MATKEY_NAME, &name);
        if (source->read_material && number_in(&name, 'm') != BRUNT_NONE)
            return *index =
                       br_import_add_material(importer, source->read_material(source->context, number_in(&name, 'm')));
        bool own = name.length && strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) != 0;
        if (!source->read_material && own)
            return *index = br_import_add_material(importer, br_assimp_material(importer, from));
    }
    bool colored = mesh->mColors[0] && !source->no_colors;
    if (table->plain[colored] == BRUNT_NONE)
        table->plain[colored] = br_import_add_material(importer, plain_material(importer, source, colored));
    return table->plain[colored];
}

const char *br_scene_node_name(const br_importer *importer, const br_source *source, const struct aiNode *node) {
    if (source->node_names)
        return number_in(&node->mName, 'n') == BRUNT_NONE ? "" : source->node_names[number_in(&node->mName, 'n')];
    // Assimp makes up a name for the root, and for the one solid of an STL file.
    return node == importer->scene->mRootNode || node->mName.data[0] == '<' ? "" : node->mName.data;
}

// The channels of nodes that are not in the scene are dropped.
static br_animations renumbered(br_animations all, const br_scene_nodes *nodes) {
    for (br_animation *a = all.at; all.count && a < all.at + all.count; a++) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < a->channels.count; i++) {
            char name[16];
            (void)snprintf(name, sizeof name, "n%u", a->channels.at[i].node);
            a->channels.at[kept] = a->channels.at[i];
            kept += (a->channels.at[kept].node = br_find_node(nodes, name)) != BRUNT_NONE;
        }
        a->channels.count = kept;
    }
    return all;
}

static void read_skeleton(br_importer *importer, const br_source *source, br_scene_nodes *nodes) {
    br_animations all =
        source->node_names ? renumbered(source->animations, nodes) : br_assimp_animations(importer, nodes);
    for (uint32_t a = 0; a < all.count; a++)
        for (uint32_t i = 0; i < all.at[a].channels.count; i++)
            nodes->at[all.at[a].channels.at[i].node].is_animated = true;
    br_bind_skeleton(importer, source, nodes);
    br_sample_clips(importer, nodes, all);
}

void br_read_source(br_importer *importer, const br_source *source) {
    run_assimp(importer, source);
    br_scene_nodes nodes = list_nodes(importer, source);
    allocate_mesh(importer, source, &nodes);
    if (importer->def.skinned)
        read_skeleton(importer, source, &nodes);
    material_table table = {BR_NONES(importer->scratch, importer->scene->mNumMaterials), {BRUNT_NONE, BRUNT_NONE}};
    br_import_mesh *out = &importer->mesh;
    for (uint32_t n = 0; n < nodes.count; n++) {
        const struct aiNode *node = nodes.at[n].node;
        uint32_t part_start = out->triangle_count;
        for (unsigned i = 0; i < node->mNumMeshes; i++) {
            const struct aiMesh *mesh = importer->scene->mMeshes[node->mMeshes[i]];
            uint32_t first = out->triangle_count;
            br_bake_mesh(importer, source, &nodes, mesh, &nodes.at[n]);
            uint32_t material = out->triangle_count > first ? material_of(importer, source, &table, mesh) : 0;
            for (uint32_t t = first; t < out->triangle_count; t++)
                out->materials[t] = material;
        }
        br_import_add_part(importer, br_scene_node_name(importer, source, node), part_start,
                           out->triangle_count - part_start);
    }
}
