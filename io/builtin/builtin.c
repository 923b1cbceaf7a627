#include "builtin/builtin.h"

#include "builtin/mannequin.h"
#include "builtin/shapes.h"
#include "import/text.h"

#include <string.h>

static void add_wall(br_shapes *shapes) {
    br_add_box(shapes, (br_vec){-2, 0, -0.15}, (br_vec){2, 3, 0.15}, BR_BRICK);
}

static void add_cube(br_shapes *shapes) {
    br_add_box(shapes, (br_vec){-0.5, 0, -0.5}, (br_vec){0.5, 1, 0.5}, BR_BRICK);
}

// Doric, 4 m tall: a plinth, a base, a fluted shaft that swells a little, a capital and a slab.
static void add_column(br_shapes *shapes) {
    static const br_flat BASE[] = {{0.42, 0.19}, {0.46, 0.24}, {0.46, 0.29}, {0.42, 0.34}, {0.38, 0.36}, {0.38, 0.41}};
    static const br_flat SHAFT[] = {{0.355, 0.39}, {0.345, 1.5}, {0.32, 2.6}, {0.285, 3.56}};
    static const br_flat CAPITAL[] = {{0.31, 3.54}, {0.31, 3.61}, {0.39, 3.7}, {0.43, 3.77}, {0.42, 3.83}};
    br_add_box(shapes, (br_vec){-0.5, 0, -0.5}, (br_vec){0.5, 0.2, 0.5}, BR_STONE);
    br_add_turned(shapes, BASE, BR_COUNT_OF(BASE), 32, 0, BR_STONE);
    br_add_turned(shapes, SHAFT, BR_COUNT_OF(SHAFT), 64, 0.1, BR_STONE);
    br_add_turned(shapes, CAPITAL, BR_COUNT_OF(CAPITAL), 32, 0, BR_STONE);
    br_add_box(shapes, (br_vec){-0.46, 3.82, -0.46}, (br_vec){0.46, 4, 0.46}, BR_STONE);
}

static void add_pane(br_shapes *shapes) {
    br_add_box(shapes, (br_vec){-0.75, 0, -0.005}, (br_vec){0.75, 1.2, 0.005}, BR_CLEAR_GLASS);
}

// A shop window on a low wall.
static void add_window(br_shapes *shapes) {
    const double half = 0.7, sill = 0.6, head = 2.2, bar = 0.06;
    br_add_box(shapes, (br_vec){-half - 2 * bar, 0, -0.11}, (br_vec){half + 2 * bar, sill - bar, 0.11}, BR_BRICK);
    br_add_box(shapes, (br_vec){-half - 2.5 * bar, sill - bar, -0.14}, (br_vec){half + 2.5 * bar, sill, 0.14},
               BR_WHITE_PAINT);
    for (int side = 0; side < 2; side++)
        br_add_box(shapes, (br_vec){side ? half : -half - bar, sill, -0.04},
                   (br_vec){side ? half + bar : -half, head, 0.04}, BR_WHITE_PAINT);
    br_add_box(shapes, (br_vec){-half - 1.5 * bar, head, -0.05}, (br_vec){half + 1.5 * bar, head + bar, 0.05},
               BR_WHITE_PAINT);
    br_add_box(shapes, (br_vec){-half, sill, -0.003}, (br_vec){half, head, 0.003}, BR_CLEAR_GLASS);
}

static void add_plank(br_shapes *shapes) {
    br_add_box(shapes, (br_vec){-1, 0, -0.03}, (br_vec){1, 0.25, 0.03}, BR_TIMBER);
}

static void add_sphere(br_shapes *shapes) {
    br_add_ball(shapes, 0.5, BR_STONE);
}

static void add_cylinder(br_shapes *shapes) {
    br_add_turned(shapes, (br_flat[]){{0.5, 0}, {0.5, 1}}, 2, 24, 0, BR_STONE);
}

static const struct {
    const char *path;
    void (*add)(br_shapes *shapes);
} MODELS[] = {
    {BR_BUILTIN_PREFIX "house", br_add_house},
    {BR_BUILTIN_PREFIX "wall", add_wall},
    {BR_BUILTIN_PREFIX "cube", add_cube},
    {BR_BUILTIN_PREFIX "column", add_column},
    {BR_BUILTIN_PREFIX "deck", br_add_deck},
    {BR_BUILTIN_PREFIX "pane", add_pane},
    {BR_BUILTIN_PREFIX "window", add_window},
    {BR_BUILTIN_PREFIX "plank", add_plank},
    {BR_BUILTIN_PREFIX "sphere", add_sphere},
    {BR_BUILTIN_PREFIX "overpass", br_add_overpass},
    {BR_BUILTIN_PREFIX "tower", br_add_tower},
    {BR_BUILTIN_PREFIX "cylinder", add_cylinder},
    {BR_BUILTIN_PREFIX "highway", br_add_highway},
    {BR_BUILTIN_PREFIX "sedan", br_add_sedan},
    {BR_BUILTIN_PREFIX "hatchback", br_add_hatchback},
    {BR_BUILTIN_PREFIX "van", br_add_van},
    {BR_BUILTIN_PREFIX "pickup", br_add_pickup},
    {BR_BUILTIN_PREFIX "mannequin", NULL}, // It is no set of shapes.
    {BR_BUILTIN_PREFIX "handgun", br_add_handgun},
    {BR_BUILTIN_PREFIX "smg", br_add_smg},
    {BR_BUILTIN_PREFIX "shotgun", br_add_shotgun},
    {BR_BUILTIN_PREFIX "rifle", br_add_rifle},
    {BR_BUILTIN_PREFIX "grenade", br_add_grenade},
    {BR_BUILTIN_PREFIX "blade", br_add_blade},
    {BR_BUILTIN_PREFIX "helicopter", br_add_helicopter},
    {BR_BUILTIN_PREFIX "roadside", br_add_roadside},
};

const char *brunt_builtin_model(uint32_t index) {
    return index < BR_COUNT_OF(MODELS) ? MODELS[index].path : NULL;
}

static void keep_mesh(br_importer *importer, const br_shapes *shapes) {
    br_arena *arena = importer->kept;
    br_import_mesh *mesh = &importer->mesh;
    size_t count = shapes->vertices.count;
    *mesh = (br_import_mesh){shapes->vertices.count, shapes->finishes.count};
    mesh->positions = BR_NEW(arena, float, 3 * count);
    mesh->normals = BR_NEW(arena, float, 3 * count);
    mesh->uvs[0] = BR_NEW(arena, float, 2 * count);
    for (size_t v = 0; v < count; v++) {
        const br_shape_vertex *vertex = &shapes->vertices.at[v];
        br_store(mesh->positions + 3 * v, vertex->position);
        br_store(mesh->normals + 3 * v, vertex->normal);
        mesh->uvs[0][2 * v] = (float)vertex->uv.x;
        mesh->uvs[0][2 * v + 1] = (float)vertex->uv.y;
    }
    mesh->indices = br_clone(arena, shapes->indices.at, shapes->indices.count, sizeof(uint32_t));
    mesh->materials = BR_NEW(arena, uint32_t, mesh->triangle_count);
    uint32_t *material_of = BR_NONES(importer->scratch, BR_FINISHES);
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        br_finish finish = shapes->finishes.at[t];
        if (material_of[finish] == BRUNT_NONE)
            material_of[finish] = br_import_add_material(importer, br_finish_material(arena, finish));
        mesh->materials[t] = material_of[finish];
    }
}

static void keep_parts(br_importer *importer, const br_shapes *shapes, const char *model_name) {
    uint32_t total = importer->mesh.triangle_count;
    if (!shapes->parts.count)
        br_import_add_part(importer, model_name, 0, total);
    for (uint32_t i = 0; i < shapes->parts.count; i++) {
        br_shape_part part = shapes->parts.at[i];
        uint32_t end = i + 1 < shapes->parts.count ? shapes->parts.at[i + 1].first_triangle : total;
        br_import_add_part(importer, part.name, part.first_triangle, end - part.first_triangle);
    }
}

void br_make_builtin(br_importer *importer) {
    br_buffer known = {0};
    for (size_t i = 0; i < BR_COUNT_OF(MODELS); i++) {
        br_buffer_print(importer->scratch, &known, "%s%s", i ? ", " : "", MODELS[i].path);
        if (!br_word_is(importer->path, MODELS[i].path))
            continue;
        if (!MODELS[i].add) {
            br_make_mannequin(importer);
            return;
        }
        br_shapes shapes = {importer->scratch};
        MODELS[i].add(&shapes);
        keep_mesh(importer, &shapes);
        keep_parts(importer, &shapes, MODELS[i].path + strlen(BR_BUILTIN_PREFIX));
        return;
    }
    br_fail(importer->kept, BRUNT_ERROR_ARGUMENT, "There is no model \"%.100s\". Use one of: %s.", importer->path,
            known.at);
}
