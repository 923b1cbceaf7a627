// A fractured model as one mesh in which each vertex names its piece, and the texture that poses it.
#include "camera.h"
#include "renderer.h"

#include <string.h>

enum { POSES_IN_ROW = 512 };

typedef struct vertex {
    vec3s position, normal;
    float tangent[4], color[4], uvs[BRUNT_MAX_UV_SETS][2];
    float piece;
} vertex;

typedef struct merging {
    vertex *vertices; // NULL while it only counts.
    uint32_t *indices, *materials;
    uint64_t vertex_count, triangle_count;
} merging;

static void read_stream(float *out, brunt_stream stream, uint32_t width, uint32_t index) {
    if (stream.data)
        memcpy(out, brunt_stream_at(stream, width, index), width * sizeof(float));
}

static vertex vertex_of(const brunt_mesh *mesh, uint32_t index, const brunt_embedded *place) {
    vertex v = {.color = {1, 1, 1, 1}, .piece = (float)place->piece};
    read_stream(v.position.raw, mesh->positions, 3, index);
    read_stream(v.normal.raw, mesh->normals, 3, index);
    read_stream(v.tangent, mesh->tangents, 4, index);
    read_stream(v.color, mesh->colors, 4, index);
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        read_stream(v.uvs[set], mesh->uvs[set], 2, index);
    brunt_quat q = place->pose.rotation;
    versors turn = {{q.x, q.y, q.z, q.w}};
    vec3s scale = br_to_glm(place->scale);
    v.position =
        glms_vec3_add(glms_quat_rotatev(turn, glms_vec3_mul(v.position, scale)), br_to_glm(place->pose.position));
    v.normal = glms_vec3_normalize(glms_quat_rotatev(turn, glms_vec3_div(v.normal, scale)));
    return v;
}

static void append(merging *m, const brunt_mesh *mesh, const brunt_embedded *place) {
    for (uint32_t i = 0; m->vertices && i < mesh->vertex_count; i++)
        m->vertices[m->vertex_count + i] = vertex_of(mesh, i, place);
    for (uint32_t i = 0; m->vertices && i < 3 * mesh->triangle_count; i++) {
        m->indices[3 * m->triangle_count + i] = (uint32_t)m->vertex_count + mesh->indices[i];
        m->materials[m->triangle_count + i / 3] = mesh->materials[i / 3];
    }
    m->vertex_count += mesh->vertex_count;
    m->triangle_count += mesh->triangle_count;
}

static merging append_all(merging m, const brunt_fractured *model) {
    for (uint32_t i = 0; i < model->piece_count; i++)
        append(&m, &brunt_fractured_piece(model, i)->mesh, &(brunt_embedded){0, i, {1, 1, 1}, {.rotation.w = 1}});
    for (uint32_t i = 0; i < model->embedded_count; i++) {
        const brunt_embedded *instance = brunt_fractured_embedded(model, i);
        append(&m, brunt_fractured_exemplar(model, instance->exemplar), instance);
    }
    return m;
}

// With the streams that the pieces have.
static brunt_mesh mesh_of(const merging *m, const brunt_mesh *like) {
    const vertex *v = m->vertices;
    brunt_mesh mesh = {(uint32_t)m->vertex_count,
                       (uint32_t)m->triangle_count,
                       {v->position.raw, sizeof *v},
                       {v->normal.raw, sizeof *v},
                       {like->tangents.data ? v->tangent : NULL, sizeof *v},
                       {like->colors.data ? v->color : NULL, sizeof *v},
                       .indices = m->indices,
                       .materials = m->materials};
    for (int set = 0; set < BRUNT_MAX_UV_SETS && like->uvs[set].data; set++)
        mesh.uvs[set] = (brunt_stream){v->uvs[set], sizeof *v};
    return mesh;
}

static brunt_drawable *upload_merged(brunt_renderer *renderer, const brunt_fractured *model,
                                     const brunt_material_set *materials, brunt_error *error) {
    const brunt_allocator *allocator = &renderer->def.allocator;
    merging m = append_all((merging){0}, model);
    if (m.triangle_count > BRUNT_MAX_TRIANGLES) {
        br_render_fail(error, BRUNT_ERROR_LIMIT, "The pieces have over %u triangles. Use fewer, or less noise.",
                       BRUNT_MAX_TRIANGLES);
        return NULL;
    }
    m = (merging){br_render_alloc(allocator, m.vertex_count, sizeof(vertex), error),
                  br_render_alloc(allocator, m.triangle_count, 3 * sizeof(uint32_t), error),
                  br_render_alloc(allocator, m.triangle_count, sizeof(uint32_t), error)};
    brunt_drawable *drawable = NULL;
    if (m.vertices && m.indices && m.materials) {
        m = append_all(m, model);
        brunt_mesh mesh = mesh_of(&m, &brunt_fractured_piece(model, 0)->mesh);
        drawable =
            br_upload_merged(renderer, &mesh, (brunt_stream){&m.vertices->piece, sizeof(vertex)}, materials, error);
    }
    br_render_free(allocator, m.vertices);
    br_render_free(allocator, m.indices);
    br_render_free(allocator, m.materials);
    return drawable;
}

const brunt_drawable *brunt_upload_pieces(brunt_renderer *renderer, const brunt_fractured *model,
                                          const brunt_material_set *materials, brunt_error *error) {
    if (!renderer || !model) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_pieces needs a renderer and a fractured model.");
        return NULL;
    }
    brunt_drawable *drawable = upload_merged(renderer, model, materials, error);
    if (!drawable || !(drawable->pieces = br_render_alloc(&renderer->def.allocator, model->piece_count,
                                                          sizeof(br_drawn_piece), error)))
        return NULL;
    drawable->piece_count = model->piece_count;
    for (uint32_t i = 0; i < model->piece_count; i++)
        drawable->pieces[i] =
            (br_drawn_piece){brunt_fractured_piece(model, i)->center, brunt_fractured_piece(model, i)->bounds};
    return drawable;
}

// The shader has vertices about the drawable's centre, and so the poses are too.
GLuint br_pose_texture(const brunt_renderer *renderer, const br_draw *draw, brunt_error *error) {
    const brunt_drawable *drawable = draw->drawable;
    uint32_t rows = (drawable->piece_count + POSES_IN_ROW - 1) / POSES_IN_ROW;
    vec4s *texels = br_render_alloc(&renderer->def.allocator, rows, sizeof *texels * 2 * POSES_IN_ROW, error);
    if (!texels)
        return 0;
    vec3s center = br_to_glm(drawable->center);
    for (size_t i = 0; i < drawable->piece_count; i++) {
        brunt_quat q = draw->poses[i].rotation;
        vec3s pivot = glms_quat_rotatev((versors){{q.x, q.y, q.z, q.w}},
                                        glms_vec3_sub(br_to_glm(drawable->pieces[i].center), center));
        texels[2 * i] = (vec4s){{q.x, q.y, q.z, q.w}};
        texels[2 * i + 1] =
            glms_vec4(glms_vec3_sub(glms_vec3_sub(br_to_glm(draw->poses[i].position), center), pivot), 0);
    }
    GLuint texture = br_data_texture(GL_RGBA32F, GL_RGBA, 2 * POSES_IN_ROW, (GLsizei)rows, (const float *)texels);
    br_render_free(&renderer->def.allocator, texels);
    return texture;
}
