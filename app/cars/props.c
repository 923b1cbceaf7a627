// Appends the models of a vehicle's props to the car's own, in its space, so that the library sees one model.
#include "cars/garage.h"
#include "loading.h"
#include "scenes/scene.h"

#include "brunt/import.h"

#include <string.h>

enum { POSITION = 0, NORMAL = 3, TANGENT = 6, COLOR = 10, UVS = 14, WIDTH = UVS + 2 * BRUNT_MAX_UV_SETS };

typedef struct merged {
    float *floats;
    uint32_t *indices, *materials;
    uint8_t *parts;
    const brunt_material **list;
} merged;

static void copy_stream(float *out, brunt_stream stream, uint32_t width, uint32_t vertex) {
    if (stream.data)
        memcpy(out, brunt_stream_at(stream, width, vertex), width * sizeof *out);
}

// `p` is NULL for the car itself.
static void append(garage *g, const merged *m, const brunt_model *model, const prop *p) {
    brunt_mesh *whole = &g->model.mesh;
    const brunt_mesh *mesh = &model->mesh;
    mat3s axes = axes_of(&g->def);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        float *out = m->floats + (size_t)(whole->vertex_count + v) * WIDTH;
        out[COLOR] = out[COLOR + 1] = out[COLOR + 2] = out[COLOR + 3] = 1;
        copy_stream(out + POSITION, mesh->positions, 3, v);
        copy_stream(out + NORMAL, mesh->normals, 3, v);
        copy_stream(out + TANGENT, mesh->tangents, 4, v);
        copy_stream(out + COLOR, mesh->colors, 4, v);
        for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
            copy_stream(out + UVS + 2 * set, mesh->uvs[set], 2, v);
        if (!p)
            continue;
        glm_vec3_add(out + POSITION, to_glm(p->position).raw, out + POSITION);
        for (int at = POSITION; at <= TANGENT; at += 3)
            glm_mat3_mulv(axes.raw, out + at, out + at);
        glm_vec3_divs(out + POSITION, g->def.scale, out + POSITION);
        glm_vec3_add(out + POSITION, to_glm(g->def.origin).raw, out + POSITION);
    }
    for (uint32_t t = 0, at = whole->triangle_count; t < mesh->triangle_count; t++, at++) {
        for (size_t k = 0; k < 3; k++)
            m->indices[3 * at + k] = whole->vertex_count + mesh->indices[3 * t + k];
        m->materials[at] = g->model.material_count + mesh->materials[t];
        m->parts[at] = p ? (uint8_t)p->part : g->parts[t];
    }
    for (uint32_t i = 0; i < model->material_count; i++)
        m->list[g->model.material_count++] = model->materials[i];
    whole->vertex_count += mesh->vertex_count;
    whole->triangle_count += mesh->triangle_count;
}

static brunt_stream stream_at(const merged *m, int offset, bool is_there) {
    return (brunt_stream){is_there ? m->floats + offset : NULL, WIDTH * sizeof(float)};
}

static bool merge(garage *g) {
    session *w = g->workshop;
    const brunt_mesh *own = &w->model->mesh;
    size_t vertices = own->vertex_count, triangles = own->triangle_count, materials = w->model->material_count;
    bool has_colors = own->colors.data;
    for (const prop *p = g->props; p < g->props + g->prop_count; p++) {
        vertices += p->model->mesh.vertex_count;
        triangles += p->model->mesh.triangle_count;
        materials += p->model->material_count;
        has_colors |= p->model->mesh.colors.data != NULL;
    }
    merged m = {pool_alloc(&w->memory, vertices, WIDTH * sizeof(float), &w->error),
                pool_alloc(&w->memory, triangles, 3 * sizeof(uint32_t), &w->error),
                pool_alloc(&w->memory, triangles, sizeof(uint32_t), &w->error),
                pool_alloc(&w->memory, triangles, 1, &w->error),
                pool_alloc(&w->memory, materials, sizeof(void *), &w->error)};
    if (!m.floats || !m.indices || !m.materials || !m.parts || !m.list)
        return false;
    g->model.mesh = (brunt_mesh){0,
                                 0,
                                 stream_at(&m, POSITION, true),
                                 stream_at(&m, NORMAL, true),
                                 stream_at(&m, TANGENT, own->tangents.data),
                                 stream_at(&m, COLOR, has_colors),
                                 .indices = m.indices,
                                 .materials = m.materials};
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        g->model.mesh.uvs[set] = stream_at(&m, UVS + 2 * set, set == 0 || own->uvs[set].data);
    g->model.materials = m.list;
    g->model.material_count = 0;
    append(g, &m, w->model, NULL);
    for (const prop *p = g->props; p < g->props + g->prop_count; p++)
        append(g, &m, p->model, p);
    g->def.triangle_parts = g->parts = m.parts;
    return true;
}

bool add_props(garage *g) {
    g->model = *g->workshop->model;
    for (prop *p = g->props; p < g->props + g->prop_count; p++)
        if (!(p->model = load_noted_model(p->path, NULL, &g->workshop->error)))
            return false;
    return !g->prop_count || merge(g);
}
