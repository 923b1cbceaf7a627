// Uploads a mesh or a VAT as one batch of triangles for each material.
#include "renderer.h"

typedef struct upload {
    brunt_renderer *renderer;
    const brunt_mesh *mesh;
    const brunt_vat *vat; // NULL for a plain mesh.
    const brunt_material_set *materials;
    brunt_stream pieces, bones, weights, damage_uvs, tags;
    const float *corner_uvs;  // With these, each corner of each triangle is a vertex of its own.
    const brunt_vec3 *parted; // With these, a coarse copy of the indices follows them.

    uint32_t slot_count; // One for each material, and a last one for grey.
    uint32_t *slot_ends; // In triangles.
    uint32_t *indices;   // Sorted by slot.
    float *packed;       // Room for one stream.
    GLuint index_buffer, attributes[BR_IN_MAP_UVS], uvs[BRUNT_MAX_UV_SETS], piece_buffer, skin_buffers[3],
        mark_buffers[2];
} upload;

static const GLint attribute_widths[BR_IN_MAP_UVS] = {3, 3, 4, 4};

static uint32_t corner_of(const brunt_mesh *mesh, uint32_t corner) {
    return mesh->indices ? mesh->indices[corner] : corner;
}

static brunt_vec3 position_of(const brunt_mesh *mesh, uint32_t vertex) {
    const float *at = brunt_stream_at(mesh->positions, 3, vertex);
    return (brunt_vec3){at[0], at[1], at[2]};
}

static bool check_mesh(const brunt_mesh *mesh, brunt_error *error) {
    if (!mesh->positions.data || !mesh->triangle_count)
        return br_render_fail(error, BRUNT_ERROR_MESH, "The mesh has no triangles to draw.");
    if (mesh->triangle_count > BRUNT_MAX_TRIANGLES)
        return br_render_fail(error, BRUNT_ERROR_LIMIT, "The mesh has %u triangles, and the limit is %u. Simplify it.",
                              mesh->triangle_count, BRUNT_MAX_TRIANGLES);
    uint32_t strides = mesh->positions.stride | mesh->normals.stride | mesh->tangents.stride | mesh->colors.stride;
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        strides |= mesh->uvs[set].stride;
    if (strides % sizeof(float))
        return br_render_fail(error, BRUNT_ERROR_MESH, "A stream's stride is not a multiple of 4 bytes.");
    for (uint32_t corner = 0; corner < mesh->triangle_count * 3; corner++) {
        uint32_t vertex = corner_of(mesh, corner);
        if (vertex >= mesh->vertex_count)
            return br_render_fail(error, BRUNT_ERROR_MESH, "Triangle %u uses vertex %u, but there are only %u.",
                                  corner / 3, vertex, mesh->vertex_count);
        if (!br_render_finite(position_of(mesh, vertex)))
            return br_render_fail(error, BRUNT_ERROR_MESH, "Vertex %u has a position that is not finite.", vertex);
    }
    return true;
}

static uint32_t slot_of(const upload *u, uint32_t triangle) {
    uint32_t material = u->mesh->materials ? u->mesh->materials[triangle] : 0;
    return material < u->slot_count ? material : u->slot_count - 1;
}

// Returns how many slots have triangles.
static uint32_t sort_triangles(upload *u) {
    uint32_t used = 0, total = 0;
    for (uint32_t triangle = 0; triangle < u->mesh->triangle_count; triangle++)
        u->slot_ends[slot_of(u, triangle)]++;
    for (uint32_t slot = 0; slot < u->slot_count; slot++) {
        uint32_t count = u->slot_ends[slot];
        u->slot_ends[slot] = total;
        total += count;
        used += count > 0;
    }
    for (uint32_t triangle = 0; triangle < u->mesh->triangle_count; triangle++) {
        uint32_t place = u->slot_ends[slot_of(u, triangle)]++;
        for (uint32_t corner = 0; corner < 3; corner++)
            u->indices[place * 3 + corner] =
                u->corner_uvs ? triangle * 3 + corner : corner_of(u->mesh, triangle * 3 + corner);
    }
    return used;
}

static GLuint make_buffer(const void *data, size_t bytes) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
    return buffer;
}

static uint32_t uploaded_count(const upload *u) {
    return u->corner_uvs ? 3 * u->mesh->triangle_count : u->mesh->vertex_count;
}

// The mesh's vertex for one that is uploaded.
static uint32_t source_of(const upload *u, uint32_t vertex) {
    return u->corner_uvs ? corner_of(u->mesh, vertex) : vertex;
}

// Returns 0 for a stream that the mesh lacks.
static GLuint upload_stream(const upload *u, brunt_stream stream, uint32_t width) {
    if (!stream.data)
        return 0;
    for (uint32_t vertex = 0; vertex < uploaded_count(u); vertex++)
        for (uint32_t i = 0; i < width; i++)
            u->packed[(size_t)vertex * width + i] = brunt_stream_at(stream, width, source_of(u, vertex))[i];
    return make_buffer(u->packed, (size_t)uploaded_count(u) * width * sizeof(float));
}

static void upload_buffers(upload *u) {
    const brunt_mesh *mesh = u->mesh;
    const brunt_stream streams[BR_IN_MAP_UVS] = {mesh->positions, mesh->normals, mesh->tangents, mesh->colors};
    for (int i = 0; i < BR_IN_MAP_UVS; i++)
        u->attributes[i] = upload_stream(u, streams[i], (uint32_t)attribute_widths[i]);
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        u->uvs[set] = upload_stream(u, mesh->uvs[set], 2);
    u->piece_buffer = upload_stream(u, u->pieces, 1);
    u->skin_buffers[0] = upload_stream(u, u->bones, 4);
    u->skin_buffers[1] = upload_stream(u, u->weights, 4);
    u->skin_buffers[2] = u->corner_uvs ? make_buffer(u->corner_uvs, uploaded_count(u) * sizeof(float[2])) : 0;
    u->mark_buffers[0] = upload_stream(u, u->damage_uvs, 2);
    u->mark_buffers[1] = upload_stream(u, u->tags, 1);
    glGenBuffers(1, &u->index_buffer);
}

static void bind_attribute(GLuint location, GLuint buffer, GLint width) {
    if (!buffer)
        return;
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribPointer(location, width, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(location);
}

static void make_vertex_array(const upload *u, br_batch *batch) {
    glGenVertexArrays(1, &batch->vertex_array);
    glBindVertexArray(batch->vertex_array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, u->index_buffer);
    for (GLuint i = 0; i < BR_IN_MAP_UVS; i++)
        bind_attribute(i, u->attributes[i], attribute_widths[i]);
    for (GLuint i = 0; u->vat && i < BR_VAT_UV_SETS; i++)
        bind_attribute(BR_IN_VAT_UVS + i, u->uvs[1 + i], 2);
    bind_attribute(BR_IN_VAT_UVS, u->piece_buffer, 1);
    for (GLuint i = 0; i < 3; i++)
        bind_attribute(BR_IN_VAT_UVS + i, u->skin_buffers[i], i < 2 ? 4 : 2);
    bind_attribute(BR_IN_VAT_UVS + 1, u->mark_buffers[0], 2);
    bind_attribute(BR_IN_VAT_UVS + 2, u->mark_buffers[1], 1);
    for (GLuint map = 0; map < BR_MAP_COUNT; map++) {
        uint32_t set = u->vat ? brunt_vat_uv_set(batch->material->uv_sets[map]) : batch->material->uv_sets[map];
        GLuint uvs = batch->material->maps >> map & 1 && set < BRUNT_MAX_UV_SETS ? u->uvs[set] : 0;
        bind_attribute(BR_IN_MAP_UVS + map, uvs, 2);
        batch->maps |= uvs ? 1u << map : 0;
    }
}

static brunt_vec3 center_of(brunt_box box) {
    return (brunt_vec3){box.min.x / 2 + box.max.x / 2, box.min.y / 2 + box.max.y / 2, box.min.z / 2 + box.max.z / 2};
}

static void add_batch(const upload *u, brunt_drawable *drawable, uint32_t slot) {
    uint32_t first = slot ? u->slot_ends[slot - 1] : 0, end = u->slot_ends[slot];
    if (first == end)
        return;
    br_batch *batch = &drawable->batches[drawable->batch_count++];
    batch->material = slot + 1 < u->slot_count ? &u->materials->materials[slot] : &u->renderer->grey;
    batch->first_triangle = first;
    batch->triangle_count = end - first;
    batch->first_coarse = u->parted ? u->mesh->triangle_count + first : first;
    batch->coarse_count = u->parted ? br_simplify(u->parted, u->mesh->vertex_count, u->indices + 3 * (size_t)first,
                                                  end - first, u->indices + 3 * (size_t)batch->first_coarse)
                                    : end - first;
    make_vertex_array(u, batch);

    brunt_box bounds = br_render_empty_box();
    for (uint32_t corner = first * 3; corner < end * 3; corner++)
        br_render_grow_box(&bounds, position_of(u->mesh, source_of(u, u->indices[corner])));
    batch->center = center_of(bounds);
    br_render_grow_box(&drawable->bounds, bounds.min);
    br_render_grow_box(&drawable->bounds, bounds.max);
}

static bool upload_vat_textures(const brunt_vat *vat, brunt_drawable *drawable, brunt_error *error) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (vat->height > (uint32_t)largest)
        return br_render_fail(error, BRUNT_ERROR_LIMIT,
                              "The VAT has %u rows, and the OpenGL driver stops at %d. Bake fewer frames or pieces.",
                              vat->height, largest);
    GLsizei width = (GLsizei)vat->width, height = (GLsizei)vat->height;
    drawable->vat = (br_vat_textures){
        .width = width, .rows_per_frame = (GLsizei)vat->rows_per_frame, .frame_rate = vat->frame_rate};
    drawable->vat.positions = br_data_texture(GL_RGBA32F, GL_RGBA, width, height, vat->positions);
    drawable->vat.rotations = br_data_texture(GL_RGBA32F, GL_RGBA, width, height, vat->rotations);
    drawable->reach = vat->bounds;
    return true;
}

static size_t bytes_of_triangle(const upload *u) {
    return u->parted ? sizeof(uint32_t[6]) : sizeof(uint32_t[3]);
}

static brunt_drawable *make_drawable(upload *u, brunt_error *error) {
    brunt_renderer *renderer = u->renderer;
    size_t bytes = sizeof(brunt_drawable) + sort_triangles(u) * sizeof(br_batch);
    brunt_drawable *drawable = br_render_alloc(&renderer->def.allocator, 1, bytes, error);
    if (!drawable)
        return NULL;
    drawable->renderer = renderer;
    drawable->next = renderer->drawables;
    renderer->drawables = drawable;
    if (!br_context_enter(&renderer->context, error))
        return NULL;
    upload_buffers(u);
    drawable->bounds = br_render_empty_box();
    for (uint32_t slot = 0; slot < u->slot_count; slot++)
        add_batch(u, drawable, slot);
    glBindBuffer(GL_ARRAY_BUFFER, u->index_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(u->mesh->triangle_count * bytes_of_triangle(u)), u->indices,
                 GL_STATIC_DRAW);
    drawable->center = center_of(drawable->bounds);
    drawable->reach = drawable->bounds;
    bool uploaded = !u->vat || upload_vat_textures(u->vat, drawable, error);
    return br_context_leave(&renderer->context, uploaded, error) ? drawable : NULL;
}

static brunt_drawable *run_upload(upload *u, brunt_error *error) {
    if (u->materials && u->materials->renderer != u->renderer) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The materials belong to another renderer. Upload them again.");
        return NULL;
    }
    if (!check_mesh(u->mesh, error))
        return NULL;
    const brunt_allocator *allocator = &u->renderer->def.allocator;
    u->slot_count = (u->materials ? u->materials->count : 0) + 1;
    u->slot_ends = br_render_alloc(allocator, u->slot_count, sizeof(uint32_t), error);
    u->indices = br_render_alloc(allocator, u->mesh->triangle_count, bytes_of_triangle(u), error);
    u->packed = br_render_alloc(allocator, uploaded_count(u), 4 * sizeof(float), error);
    brunt_drawable *drawable = u->slot_ends && u->indices && u->packed ? make_drawable(u, error) : NULL;
    br_render_free(allocator, u->slot_ends);
    br_render_free(allocator, u->indices);
    br_render_free(allocator, u->packed);
    return drawable;
}

brunt_drawable *br_upload_numbered(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream pieces,
                                   const brunt_material_set *materials, brunt_error *error) {
    return run_upload(&(upload){.renderer = renderer, .mesh = mesh, .materials = materials, .pieces = pieces}, error);
}

brunt_drawable *br_upload_merged(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream pieces,
                                 const brunt_material_set *materials, brunt_error *error) {
    brunt_vec3 *parted = renderer->def.simplifies ? br_part_faces(&renderer->def.allocator, mesh, pieces, error) : NULL;
    brunt_drawable *drawable =
        parted || !renderer->def.simplifies
            ? run_upload(&(upload){renderer, mesh, NULL, materials, pieces, .parted = parted}, error)
            : NULL;
    br_render_free(&renderer->def.allocator, parted);
    return drawable;
}

brunt_drawable *br_upload_tagged(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream numbers,
                                 brunt_stream uvs, brunt_stream tags, const brunt_material_set *materials,
                                 brunt_error *error) {
    return run_upload(&(upload){renderer, mesh, NULL, materials, numbers, .damage_uvs = uvs, .tags = tags}, error);
}

brunt_drawable *br_upload_skinned(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream bones,
                                  brunt_stream weights, const float *corner_uvs, const brunt_material_set *materials,
                                  brunt_error *error) {
    return run_upload(
        &(upload){renderer, mesh, NULL, materials, .bones = bones, .weights = weights, .corner_uvs = corner_uvs},
        error);
}

const brunt_drawable *brunt_upload_mesh(brunt_renderer *renderer, const brunt_mesh *mesh,
                                        const brunt_material_set *materials, brunt_error *error) {
    if (!renderer || !mesh) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_mesh needs a renderer and a mesh.");
        return NULL;
    }
    return run_upload(&(upload){.renderer = renderer, .mesh = mesh, .materials = materials}, error);
}

const brunt_drawable *brunt_upload_vat(brunt_renderer *renderer, const brunt_vat *vat,
                                       const brunt_material_set *materials, brunt_error *error) {
    if (!renderer || !vat || !vat->mesh.triangle_count) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_vat needs a renderer, and a VAT that has a mesh.");
        return NULL;
    }
    return run_upload(&(upload){.renderer = renderer, .mesh = &vat->mesh, .vat = vat, .materials = materials}, error);
}
