// The VAT's one mesh. No vertex is shared between materials, so each material's vertices form a run of their own.
#include "playback/vat.h"

#include <string.h>

enum { TEXEL_SET = 1, FIRST_EXTRA_SET = 4 };
enum { TANGENT_STREAM = 2, FIRST_UV_STREAM = 4, STREAM_COUNT = FIRST_UV_STREAM + BRUNT_MAX_UV_SETS };

// A mesh whose UV sets already have the VAT's numbering, and where its vertices come among those of all sources.
typedef struct source {
    brunt_mesh mesh;
    uint32_t first_vertex;
    const brunt_embedded *placing; // NULL for a mesh that is in the model's space already.
} source;

typedef struct source_triangle {
    uint32_t source, triangle, piece, material;
} source_triangle;

typedef struct mesh_input {
    source *sources;
    uint32_t vertex_count, material_count;
    BR_ARRAY(source_triangle) triangles;
} mesh_input;

typedef struct source_vertex {
    uint32_t source, vertex, piece;
} source_vertex;

static brunt_stream *stream_of(brunt_mesh *mesh, uint32_t index) {
    brunt_stream *named[FIRST_UV_STREAM] = {&mesh->positions, &mesh->normals, &mesh->tangents, &mesh->colors};
    return index < FIRST_UV_STREAM ? named[index] : &mesh->uvs[index - FIRST_UV_STREAM];
}

static uint32_t stream_width(uint32_t index) {
    return index >= FIRST_UV_STREAM ? 2 : index >= 2 ? 4 : 3;
}

static uint32_t corner_of(const brunt_mesh *mesh, uint32_t triangle, uint32_t corner) {
    return mesh->indices ? mesh->indices[3 * triangle + corner] : 3 * triangle + corner;
}

static void add_triangle(br_vat_builder *b, mesh_input *input, uint32_t from, uint32_t triangle, uint32_t piece) {
    const brunt_mesh *mesh = &input->sources[from].mesh;
    uint32_t material = mesh->materials ? mesh->materials[triangle] : 0;
    if (material > BRUNT_MAX_MATERIALS)
        br_fail(b->arena, BRUNT_ERROR_MESH, "Triangle %u has material %u. Number materials below %u.", triangle,
                material, BRUNT_MAX_MATERIALS);
    if (material >= input->material_count)
        input->material_count = material + 1;
    BR_PUSH(b->scratch, input->triangles, (source_triangle){from, triangle, piece, material});
}

// Lays out the streams that the first source has, and the VAT's own.
static float *interleave(br_vat_builder *b, brunt_mesh like, uint32_t offsets[STREAM_COUNT]) {
    brunt_mesh *mesh = &b->vat->shown.mesh;
    uint32_t floats = 0;
    for (uint32_t s = 0; s < STREAM_COUNT; s++) {
        bool always = s >= FIRST_UV_STREAM && s < FIRST_UV_STREAM + FIRST_EXTRA_SET;
        offsets[s] = always || stream_of(&like, s)->data ? floats : BRUNT_NONE;
        floats += offsets[s] == BRUNT_NONE ? 0 : stream_width(s);
    }
    float *data = BR_ZEROED(b->arena, float, (size_t)mesh->vertex_count *floats);
    for (uint32_t s = 0; s < STREAM_COUNT; s++)
        if (offsets[s] != BRUNT_NONE)
            *stream_of(mesh, s) = (brunt_stream){data + offsets[s], floats * (uint32_t)sizeof(float)};
    return data;
}

static void write_vat_uvs(const brunt_vat *vat, uint32_t piece, float *uvs) {
    uint32_t row = piece / vat->width, column = piece % vat->width;
    brunt_vec3 pivot = vat->pivots[piece];
    float sets[] = {((float)column + 0.5f) / (float)vat->width,
                    ((float)row + 0.5f) / (float)vat->height,
                    pivot.x,
                    0,
                    pivot.y,
                    pivot.z};
    memcpy(uvs, sets, sizeof sets);
}

// `vertex` starts with its position and its normal.
static void place_vertex(const brunt_embedded *e, float *vertex, float *tangent) {
    br_vec scale = br_widen(e->scale), p = br_load(vertex), n = br_load(vertex + 3);
    br_store(vertex, br_transform(e->pose, (br_vec){p.x * scale.x, p.y * scale.y, p.z * scale.z}));
    br_store(vertex + 3, br_unit(br_rotate(e->pose.rotation, (br_vec){n.x / scale.x, n.y / scale.y, n.z / scale.z})));
    if (tangent)
        br_store(tangent, br_across(br_rotate(e->pose.rotation, br_load(tangent)), br_load(vertex + 3)));
}

static void write_vertices(br_vat_builder *b, const mesh_input *input, const source_vertex *vertices) {
    const brunt_vat *vat = &b->vat->shown;
    uint32_t offsets[STREAM_COUNT];
    float *out = interleave(b, input->sources[0].mesh, offsets);
    for (uint32_t v = 0; v < vat->mesh.vertex_count; v++, out += vat->mesh.positions.stride / sizeof(float)) {
        for (uint32_t s = 0; s < STREAM_COUNT; s++) {
            if (offsets[s] == BRUNT_NONE)
                continue;
            brunt_stream from = *stream_of(&input->sources[vertices[v].source].mesh, s);
            if (from.data)
                memcpy(out + offsets[s], brunt_stream_at(from, stream_width(s), vertices[v].vertex),
                       stream_width(s) * sizeof(float));
        }
        const brunt_embedded *placing = input->sources[vertices[v].source].placing;
        if (placing)
            place_vertex(placing, out, offsets[TANGENT_STREAM] == BRUNT_NONE ? NULL : out + offsets[TANGENT_STREAM]);
        write_vat_uvs(vat, vertices[v].piece, out + offsets[FIRST_UV_STREAM + TEXEL_SET]);
    }
}

static void build_mesh(br_vat_builder *b, const mesh_input *input) {
    uint32_t count = input->triangles.count;
    if (count == 0)
        br_fail(b->arena, BRUNT_ERROR_MESH, "No triangle of the mesh belongs to a piece. Check its UV set 1.");
    br_groups sorted =
        br_group_by(b->scratch, &input->triangles.at->material, sizeof(source_triangle), count, input->material_count);
    uint32_t *indices = BR_NEW(b->arena, uint32_t, (size_t)count * 3), *materials = BR_NEW(b->arena, uint32_t, count);
    uint32_t *pieces = BR_NEW(b->scratch, uint32_t, count), *copies = BR_NONES(b->scratch, input->vertex_count);
    BR_ARRAY(source_vertex) vertices = {0};
    for (uint32_t t = 0, run_start = 0; t < count; t++) {
        source_triangle from = input->triangles.at[sorted.items[t]];
        const source *in = &input->sources[from.source];
        materials[t] = from.material;
        pieces[t] = from.piece;
        if (t && materials[t] != materials[t - 1])
            run_start = vertices.count;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t vertex = corner_of(&in->mesh, from.triangle, corner), *copy = &copies[in->first_vertex + vertex];
            if (*copy == BRUNT_NONE || *copy < run_start) {
                *copy = vertices.count;
                BR_PUSH(b->scratch, vertices, (source_vertex){from.source, vertex, from.piece});
            }
            indices[3 * t + corner] = *copy;
        }
    }
    b->vat->shown.mesh = (brunt_mesh){
        .vertex_count = vertices.count, .triangle_count = count, .indices = indices, .materials = materials};
    b->vat->triangles = br_group(b->arena, pieces, count, b->vat->shown.piece_count);
    write_vertices(b, input, vertices.at);
}

void br_vat_mesh_from_pieces(br_vat_builder *b, const brunt_fractured *fractured) {
    uint32_t pieces = fractured->piece_count;
    mesh_input input = {.sources = BR_NEW(b->scratch, source, (size_t)pieces + fractured->embedded_count)};
    for (uint32_t i = 0; i < pieces + fractured->embedded_count; i++) {
        const brunt_embedded *embedded = i < pieces ? NULL : brunt_fractured_embedded(fractured, i - pieces);
        const brunt_mesh *mesh = embedded ? brunt_fractured_exemplar(fractured, embedded->exemplar)
                                          : &brunt_fractured_piece(fractured, i)->mesh;
        if ((size_t)input.triangles.count + mesh->triangle_count > BRUNT_MAX_TRIANGLES)
            br_fail(b->arena, BRUNT_ERROR_LIMIT,
                    "The VAT's mesh would have over %u triangles. Use fewer pieces, or embed less.",
                    BRUNT_MAX_TRIANGLES);
        input.sources[i] = (source){*mesh, input.vertex_count, embedded};
        input.vertex_count += mesh->vertex_count;
        for (uint32_t set = 1; brunt_vat_uv_set(set) < BRUNT_MAX_UV_SETS; set++)
            input.sources[i].mesh.uvs[brunt_vat_uv_set(set)] = mesh->uvs[set];
        for (uint32_t t = 0; t < mesh->triangle_count; t++)
            add_triangle(b, &input, i, t, embedded ? embedded->piece : i);
    }
    build_mesh(b, &input);
}

// BRUNT_NONE for a vertex of a marker triangle, whose v is 1.
static uint32_t piece_of_vertex(br_vat_builder *b, const brunt_mesh *mesh, uint32_t vertex) {
    const brunt_vat *vat = &b->vat->shown;
    if (vertex >= mesh->vertex_count || !br_is_finite(br_load(brunt_stream_at(mesh->positions, 3, vertex))))
        br_fail(b->arena, BRUNT_ERROR_MESH, "Vertex %u is missing or not finite. Check the mesh's indices.", vertex);
    const float *uv = brunt_stream_at(mesh->uvs[TEXEL_SET], 2, vertex);
    if (uv[1] == 1)
        return BRUNT_NONE;
    double column = floor((double)uv[0] * vat->width), row = floor((double)uv[1] * vat->height);
    if (!(column >= 0 && column < vat->width && row >= 0 && row * vat->width + column < vat->piece_count))
        br_fail(b->arena, BRUNT_ERROR_MESH,
                "UV set 1 of vertex %u is (%g, %g), which is no piece's texel. Use the mesh that came with these "
                "textures, with v = 0 at their top row.",
                vertex, uv[0], uv[1]);
    return (uint32_t)(row * vat->width + column);
}

void br_vat_mesh_from_copy(br_vat_builder *b, const brunt_mesh *mesh) {
    source only = {*mesh, 0};
    if (!mesh->positions.data || !mesh->uvs[TEXEL_SET].data || mesh->triangle_count > BRUNT_MAX_TRIANGLES)
        br_fail(b->arena, BRUNT_ERROR_MESH, "A VAT's mesh needs positions and UV set 1, and at most %u triangles.",
                BRUNT_MAX_TRIANGLES);
    for (uint32_t s = 0; s < STREAM_COUNT; s++)
        if (stream_of(&only.mesh, s)->stride % sizeof(float))
            br_fail(b->arena, BRUNT_ERROR_MESH, "A stride of the mesh is %u bytes. Use a multiple of 4.",
                    stream_of(&only.mesh, s)->stride);
    mesh_input input = {.sources = &only, .vertex_count = mesh->vertex_count};
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t piece = piece_of_vertex(b, mesh, corner_of(mesh, t, 0));
        for (uint32_t corner = 1; corner < 3; corner++)
            if (piece_of_vertex(b, mesh, corner_of(mesh, t, corner)) != piece)
                br_fail(b->arena, BRUNT_ERROR_MESH, "Triangle %u spans two pieces. Import the mesh with no welding.",
                        t);
        if (piece != BRUNT_NONE)
            add_triangle(b, &input, 0, t, piece);
    }
    build_mesh(b, &input);
}
