// Moves one of Assimp's meshes into the model's space. Vertices are never merged or smoothed.
#include "import/assimp_scene.h"

#include "import/srgb.h"

#include <float.h>
#include <string.h>

// A direction whose squared length is this near 1 is kept bit for bit.
#define UNIT_TOLERANCE 1e-6
// A facet's normal must be within 60 degrees of its triangle's.
#define FACET_AGREEMENT 0.5

typedef struct baker {
    br_importer *importer;
    br_import_mesh *out;
    const struct aiMesh *mesh;
    const br_affine *world;
    br_affine *skin;  // One for each vertex, or NULL.
    uint32_t *places; // Where each vertex goes, or BRUNT_NONE if no triangle uses it.
    uint32_t first_triangle;
} baker;

static br_vec vec_of(struct aiVector3D v) {
    return (br_vec){v.x, v.y, v.z};
}

// Zero for a direction that is of no use.
static br_vec direction(br_vec v) {
    if (!br_is_finite(v))
        return br_splat(0);
    return fabs(br_dot(v, v) - 1) <= UNIT_TOLERANCE ? v : br_unit(v);
}

uint32_t br_find_node(const br_scene_nodes *nodes, const char *name) {
    for (uint32_t i = 0; i < nodes->count; i++)
        if (strcmp(nodes->at[i].node->mName.data, name) == 0)
            return i;
    return BRUNT_NONE;
}

// Each vertex's blend of its joints, as the nodes stand. A vertex with no weights follows the mesh's node.
static br_affine *pose_skin(br_arena *arena, const br_scene_nodes *nodes, const struct aiMesh *mesh,
                            const br_affine *world) {
    br_affine *skin = BR_ZEROED(arena, br_affine, mesh->mNumVertices);
    double *totals = BR_ZEROED(arena, double, mesh->mNumVertices);
    for (unsigned b = 0; b < mesh->mNumBones; b++) {
        const struct aiBone *bone = mesh->mBones[b];
        uint32_t joint = br_find_node(nodes, bone->mName.data);
        if (joint == BRUNT_NONE || !bone->mWeights)
            continue;
        br_affine posed = br_affine_join(&nodes->at[joint].world, br_affine_of(&bone->mOffsetMatrix));
        for (unsigned i = 0; i < bone->mNumWeights; i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId >= mesh->mNumVertices || !(weight.mWeight > 0))
                continue;
            skin[weight.mVertexId] = br_affine_add_scaled(skin[weight.mVertexId], &posed, weight.mWeight);
            totals[weight.mVertexId] += weight.mWeight;
        }
    }
    for (unsigned v = 0; v < mesh->mNumVertices; v++)
        skin[v] = totals[v] > 0 ? br_affine_add_scaled(br_affine_scaling(0), &skin[v], 1 / totals[v]) : *world;
    return skin;
}

static const br_affine *transform_of(const baker *b, unsigned vertex) {
    return b->skin ? &b->skin[vertex] : b->world;
}

// Keeps the file's order of vertices.
static void place_vertices(baker *b) {
    const struct aiMesh *mesh = b->mesh;
    for (unsigned f = 0; f < mesh->mNumFaces; f++) {
        for (int corner = 0; corner < 3 && mesh->mFaces[f].mNumIndices == 3; corner++) {
            if (mesh->mFaces[f].mIndices[corner] >= mesh->mNumVertices || !mesh->mVertices)
                br_import_damaged(b->importer, "a face uses a vertex that does not exist");
            b->places[mesh->mFaces[f].mIndices[corner]] = 0;
        }
    }
    for (unsigned v = 0; v < mesh->mNumVertices; v++)
        if (b->places[v] != BRUNT_NONE)
            b->places[v] = b->out->vertex_count++;
}

static void bake_triangles(baker *b) {
    for (unsigned f = 0; f < b->mesh->mNumFaces; f++) {
        if (b->mesh->mFaces[f].mNumIndices != 3)
            continue;
        const unsigned *from = b->mesh->mFaces[f].mIndices;
        uint32_t *to = b->out->indices + 3 * (size_t)b->out->triangle_count++;
        bool mirrored = br_affine_mirrors(transform_of(b, from[0]));
        to[0] = b->places[from[0]];
        to[1] = b->places[from[mirrored ? 2 : 1]];
        to[2] = b->places[from[mirrored ? 1 : 2]];
    }
}

static bool has_tangents(const struct aiMesh *mesh) {
    return mesh->mNormals && mesh->mTangents && mesh->mBitangents;
}

static void bake_vertex(const baker *b, unsigned v) {
    const struct aiMesh *mesh = b->mesh;
    const br_affine *m = transform_of(b, v);
    size_t to = b->places[v];
    br_vec position = br_affine_point(m, vec_of(mesh->mVertices[v]));
    if (!br_is_finite(position) || br_largest(br_abs(position)) > FLT_MAX)
        br_import_damaged(b->importer, "a vertex is infinite or not a number");
    br_store(b->out->positions + 3 * to, position);
    if (mesh->mNormals)
        br_store(b->out->normals + 3 * to, direction(br_affine_normal(m, vec_of(mesh->mNormals[v]))));
    if (has_tangents(mesh)) {
        br_vec tangent = vec_of(mesh->mTangents[v]);
        bool left_handed = br_dot(br_cross(vec_of(mesh->mNormals[v]), tangent), vec_of(mesh->mBitangents[v])) < 0;
        br_store(b->out->tangents + 4 * to, direction(br_affine_vector(m, tangent)));
        b->out->tangents[4 * to + 3] = left_handed != br_affine_mirrors(m) ? -1.0f : 1.0f;
    }
    for (int set = 0; set < BRUNT_MAX_UV_SETS && b->out->uvs[set]; set++) {
        if (!mesh->mTextureCoords[set])
            continue;
        // Assimp's V points up in every format.
        struct aiVector3D uv = mesh->mTextureCoords[set][v];
        b->out->uvs[set][2 * to] = isfinite(uv.x) ? uv.x : 0;
        b->out->uvs[set][2 * to + 1] = isfinite(uv.y) ? 1 - uv.y : 0;
    }
}

static void bake_colors(const baker *b, bool srgb) {
    const struct aiColor4D *colors = b->mesh->mColors[0];
    // Colours with no alpha may arrive with an alpha of 0.
    bool has_alpha = false;
    for (unsigned v = 0; colors && v < b->mesh->mNumVertices; v++)
        has_alpha |= colors[v].a > 0;
    for (unsigned v = 0; v < b->mesh->mNumVertices; v++) {
        if (b->places[v] == BRUNT_NONE)
            continue;
        struct aiColor4D color = colors ? colors[v] : (struct aiColor4D){1, 1, 1, 1};
        float channels[4] = {color.r, color.g, color.b, has_alpha ? color.a : 1};
        for (int i = 0; i < 4; i++) {
            double value = br_clamp(channels[i], 0, 1);
            b->out->colors[4 * (size_t)b->places[v] + i] = (float)(srgb && i < 3 ? br_srgb_to_linear(value) : value);
        }
    }
}

static br_vec position_at(const br_import_mesh *mesh, size_t vertex) {
    return br_load(mesh->positions + 3 * vertex);
}

static br_vec facing_of(const br_import_mesh *mesh, const uint32_t *corners) {
    return br_unit(
        br_area_vector(position_at(mesh, corners[0]), position_at(mesh, corners[1]), position_at(mesh, corners[2])));
}

static void drop_false_facet_normals(const baker *b) {
    for (size_t t = b->first_triangle; t < b->out->triangle_count; t++) {
        const uint32_t *corners = b->out->indices + 3 * t;
        br_vec facing = facing_of(b->out, corners);
        for (int i = 0; i < 3; i++) {
            float *normal = b->out->normals + 3 * (size_t)corners[i];
            if (br_dot(br_load(normal), facing) < FACET_AGREEMENT)
                br_store(normal, br_splat(0));
        }
    }
}

// The direction in which U grows across a triangle, and glTF's handedness for it.
static br_vec u_direction(const br_import_mesh *mesh, const uint32_t *corners, float *handedness) {
    *handedness = 1;
    if (!mesh->uvs[0])
        return br_splat(0);
    const float *a = mesh->uvs[0] + 2 * (size_t)corners[0], *b = mesh->uvs[0] + 2 * (size_t)corners[1],
                *c = mesh->uvs[0] + 2 * (size_t)corners[2];
    double du1 = (double)b[0] - a[0], dv1 = (double)b[1] - a[1], du2 = (double)c[0] - a[0], dv2 = (double)c[1] - a[1];
    // With V down, a picture that reads the right way round has clockwise UVs.
    *handedness = du1 * dv2 - du2 * dv1 > 0 ? -1.0f : 1.0f;
    br_vec origin = position_at(mesh, corners[0]);
    br_vec along = br_sub(br_scale(br_sub(position_at(mesh, corners[1]), origin), dv2),
                          br_scale(br_sub(position_at(mesh, corners[2]), origin), dv1));
    return br_scale(along, -*handedness);
}

// A tangent stream has no way to say "none", so vertices that lack one take it from a triangle's UVs.
static void fill_missing_tangents(const baker *b) {
    for (size_t t = b->first_triangle; t < b->out->triangle_count; t++) {
        const uint32_t *corners = b->out->indices + 3 * t;
        for (int i = 0; i < 3; i++) {
            float *tangent = b->out->tangents + 4 * (size_t)corners[i];
            if (br_length(br_load(tangent)) > 0)
                continue;
            br_vec normal = br_load(b->out->normals + 3 * (size_t)corners[i]);
            if (br_length(normal) == 0)
                normal = facing_of(b->out, corners);
            br_vec along = br_unit(u_direction(b->out, corners, &tangent[3]));
            along = br_add_scaled(along, normal, -br_dot(along, normal));
            if (br_dot(along, along) < UNIT_TOLERANCE)
                along = br_length(normal) > 0 ? br_perpendicular(normal) : (br_vec){1, 0, 0};
            br_store(tangent, br_unit(along));
        }
    }
}

// A vertex with no weights follows the bone that its mesh hangs on.
static void bake_influences(const baker *b, const br_scene_nodes *nodes, uint32_t holder) {
    for (unsigned k = 0; k < b->mesh->mNumBones; k++) {
        const struct aiBone *bone = b->mesh->mBones[k];
        uint32_t joint = br_find_node(nodes, bone->mName.data);
        for (unsigned i = 0; joint != BRUNT_NONE && nodes->at[joint].is_bone && bone->mWeights && i < bone->mNumWeights;
             i++) {
            struct aiVertexWeight weight = bone->mWeights[i];
            if (weight.mVertexId < b->mesh->mNumVertices && b->places[weight.mVertexId] != BRUNT_NONE)
                br_add_influence(&b->out->influences[b->places[weight.mVertexId]], nodes->at[joint].bone,
                                 weight.mWeight);
        }
    }
    for (unsigned v = 0; v < b->mesh->mNumVertices; v++)
        if (b->places[v] != BRUNT_NONE && b->out->influences[b->places[v]].weights[0] == 0)
            br_add_influence(&b->out->influences[b->places[v]], holder == BRUNT_NONE ? 0 : holder, 1);
}

void br_bake_mesh(br_importer *importer, const br_source *source, const br_scene_nodes *nodes,
                  const struct aiMesh *mesh, const br_scene_node *holder) {
    const br_affine *world = &holder->world;
    br_arena *arena = br_arena_open(importer->scratch);
    br_import_mesh *out = &importer->mesh;
    baker b = {importer, out, mesh, world, .first_triangle = out->triangle_count};
    b.places = BR_NONES(arena, mesh->mNumVertices);
    b.skin = mesh->mNumBones ? pose_skin(arena, nodes, mesh, world) : NULL;
    place_vertices(&b);
    bake_triangles(&b);
    for (unsigned v = 0; v < mesh->mNumVertices; v++)
        if (b.places[v] != BRUNT_NONE)
            bake_vertex(&b, v);
    if (out->influences)
        bake_influences(&b, nodes, holder->bone);
    if (out->colors)
        bake_colors(&b, source->srgb_colors);
    if (out->normals && source->facet_normals)
        drop_false_facet_normals(&b);
    if (out->normals && out->tangents)
        fill_missing_tangents(&b);
    br_arena_close(arena);
}
