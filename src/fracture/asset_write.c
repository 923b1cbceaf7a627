#include "fracture/asset.h"

#include <string.h>

typedef struct writer {
    uint8_t *bytes; // NULL while it only measures.
    size_t size;
} writer;

static void put_word(writer *w, uint32_t word) {
    for (int i = 0; i < 4 && w->bytes; i++)
        w->bytes[w->size + i] = (uint8_t)(word >> 8 * i);
    w->size += 4;
}

// Floats too, and structs that hold nothing but the two.
static void put_words(writer *w, const void *words, size_t size) {
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, 4);
        put_word(w, word);
    }
}

#define PUT(w, field) put_words(w, &(field), sizeof(field))

static void put_bytes(writer *w, const void *bytes, size_t size) {
    size_t padded = (size + 3) / 4 * 4;
    if (w->bytes && size) {
        memset(w->bytes + w->size + padded - 4, 0, 4);
        memcpy(w->bytes + w->size, bytes, size);
    }
    w->size += padded;
}

static void put_attribute(writer *w, brunt_stream stream, uint32_t width, uint32_t vertex) {
    if (stream.data)
        put_words(w, brunt_stream_at(stream, width, vertex), width * sizeof(float));
}

static void put_mesh(writer *w, const brunt_mesh *mesh) {
    put_word(w, mesh->vertex_count);
    put_word(w, mesh->triangle_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        put_attribute(w, mesh->positions, 3, v);
        put_attribute(w, mesh->normals, 3, v);
        for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
            put_attribute(w, mesh->uvs[set], 2, v);
        put_attribute(w, mesh->tangents, 4, v);
        put_attribute(w, mesh->colors, 4, v);
    }
    put_words(w, mesh->indices, 3 * sizeof(uint32_t) * mesh->triangle_count);
    put_words(w, mesh->materials, sizeof(uint32_t) * mesh->triangle_count);
}

static void put_piece(writer *w, const brunt_piece *piece) {
    put_mesh(w, &piece->mesh);
    put_bytes(w, piece->is_cut, piece->mesh.triangle_count);
    PUT(w, piece->center);
    PUT(w, piece->volume);
    PUT(w, piece->mass);
    PUT(w, piece->inertia);
    put_word(w, piece->cluster);
    put_word(w, piece->anchored);
    put_word(w, piece->hull_count);
    for (uint32_t i = 0; i < piece->hull_count; i++) {
        const brunt_hull *hull = &piece->hulls[i];
        put_word(w, hull->point_count);
        put_word(w, hull->triangle_count);
        put_words(w, hull->points, hull->point_count * sizeof *hull->points);
        put_bytes(w, hull->triangles, 3 * (size_t)hull->triangle_count);
    }
}

static void put_facts(writer *w, const brunt_fractured *model, const brunt_mesh *like) {
    put_word(w, br_layout_of(like).uv_sets);
    put_word(w, (like->tangents.data ? BR_ASSET_TANGENTS : 0) | (like->colors.data ? BR_ASSET_COLORS : 0));
    put_word(w, model->interior_material);
    PUT(w, model->interior_tile);
    PUT(w, model->density);
    PUT(w, model->strength);
    PUT(w, model->gap);
    put_word(w, model->crumbs_merged);
    PUT(w, model->report);
}

static void put_atlas(writer *w, const brunt_atlas *atlas) {
    put_word(w, atlas->uv_set);
    put_word(w, atlas->width);
    put_word(w, atlas->height);
    put_word(w, atlas->padding);
    put_word(w, atlas->has_outside);
    put_word(w, atlas->masks != NULL);
    PUT(w, atlas->texel);
    PUT(w, atlas->depth_range);
    PUT(w, atlas->edge_range);
    put_bytes(w, atlas->masks, atlas->masks ? 4 * (size_t)atlas->width * atlas->height : 0);
}

static void put_names(writer *w, const brunt_fractured *model, const brunt_model *source) {
    uint32_t count = source ? source->material_count : model->material_name_count;
    put_word(w, count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = source ? source->materials[i]->name : model->material_names[i];
        put_word(w, (uint32_t)strlen(name));
        put_bytes(w, name, strlen(name));
    }
}

static void put_body(writer *w, const br_fractured *model, const brunt_model *source) {
    const brunt_fractured *shown = &model->shown;
    put_facts(w, shown, &model->pieces[0].mesh);
    put_word(w, shown->cluster_count);
    for (uint32_t i = 0; i < shown->cluster_count; i++)
        put_word(w, model->clusters[i].parent);
    put_word(w, shown->piece_count);
    for (uint32_t i = 0; i < shown->piece_count; i++)
        put_piece(w, &model->pieces[i]);
    put_word(w, shown->bond_count);
    for (uint32_t i = 0; i < shown->bond_count; i++) {
        PUT(w, model->bonds[i].pieces);
        PUT(w, model->bonds[i].area);
        PUT(w, model->bonds[i].normal);
        PUT(w, model->bonds[i].center);
    }
    put_word(w, shown->exemplar_count);
    for (uint32_t i = 0; i < shown->exemplar_count; i++)
        put_mesh(w, &model->exemplars[i]);
    put_word(w, shown->embedded_count);
    for (uint32_t i = 0; i < shown->embedded_count; i++)
        PUT(w, model->embedded[i]);
    put_word(w, shown->site_count);
    put_words(w, shown->sites, shown->site_count * sizeof *shown->sites);
    put_atlas(w, &shown->atlas);
    put_names(w, shown, source);
}

size_t brunt_fractured_save(const brunt_fractured *model, const brunt_model *source, void *bytes, size_t capacity,
                            brunt_error *error) {
    if (!br_check_model(model, error))
        return 0;
    for (uint32_t i = 0; source && i < source->material_count; i++)
        if (!source->materials || !source->materials[i] || !source->materials[i]->name)
            return br_error(error, BRUNT_ERROR_ARGUMENT,
                            "Material %u is NULL or has no name. Start it from brunt_material_default().", i);
    writer w = {NULL, BR_ASSET_HEADER_SIZE};
    put_body(&w, br_inside(model), source);
    size_t size = w.size;
    br_succeed(error);
    if (!bytes || capacity < size)
        return size;
    w = (writer){bytes, 0};
    put_bytes(&w, BR_ASSET_MAGIC, BR_ASSET_VERSION_AT);
    put_word(&w, BRUNT_ASSET_VERSION);
    w.size = BR_ASSET_SIZE_AT;
    put_word(&w, (uint32_t)size);
    put_word(&w, (uint32_t)((uint64_t)size >> 32));
    put_body(&w, br_inside(model), source);
    w.size = BR_ASSET_CHECKSUM_AT;
    put_word(&w, br_checksum(w.bytes + BR_ASSET_SIZE_AT, size - BR_ASSET_SIZE_AT));
    return size;
}
