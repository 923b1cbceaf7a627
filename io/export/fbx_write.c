// What an FBX file of one mesh holds.
#include "export/fbx.h"
#include "export/glb.h"

#define CENTIMETRES 100.0

// Each material has an id, and so have the texture and the image of each of its two maps.
enum { ROOT_ID = 0, DOCUMENT_ID = 1000, MODEL_ID, GEOMETRY_ID, FIRST_MATERIAL_ID, MAPS = 2, IDS_EACH = 1 + 2 * MAPS };

typedef struct scene {
    br_fbx f;
    br_job *job;
    brunt_exporter *exporter;
    const brunt_mesh *meshes;
    uint32_t mesh_count;
    size_t vertex_count, corner_count;
    br_indices materials;       // The model's, for each of the file's.
    int32_t *corners, *classes; // Each corner's vertex, and each triangle's material.
} scene;

static void list_triangles(scene *s) {
    br_arena *arena = &s->job->arena;
    size_t triangles = 0;
    for (uint32_t m = 0; m < s->mesh_count; m++)
        triangles += s->meshes[m].triangle_count;
    s->corners = BR_NEW(arena, int32_t, 3 * triangles);
    s->classes = BR_NEW(arena, int32_t, triangles);
    for (const brunt_mesh *mesh = s->meshes; mesh < s->meshes + s->mesh_count; s->vertex_count += mesh++->vertex_count)
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
            if (mesh == s->meshes && (i == 0 || mesh->materials[i / 3] != mesh->materials[(i - 1) / 3]))
                BR_PUSH(arena, s->materials, mesh->materials[i / 3]);
            s->classes[s->corner_count / 3] = (int32_t)s->materials.count - 1;
            s->corners[s->corner_count++] = (int32_t)(s->vertex_count + (mesh->indices ? mesh->indices[i] : i));
        }
}

// V runs up in FBX.
static void put_attribute(scene *s, const char *name, uint32_t attribute) {
    uint32_t width = br_attribute_width(attribute);
    double *values = BR_NEW(&s->job->arena, double, s->vertex_count *width), *out = values;
    for (uint32_t m = 0; m < s->mesh_count; m++) {
        brunt_mesh mesh = s->meshes[m];
        brunt_stream stream = *br_attribute_stream(&mesh, attribute);
        for (uint32_t v = 0; v < mesh.vertex_count; v++)
            for (uint32_t k = 0; k < width; k++) {
                double x = stream.data ? brunt_stream_at(stream, width, v)[k] : attribute == BR_NORMAL && k == 1;
                *out++ = attribute == BR_POSITION ? CENTIMETRES * x : attribute >= BR_FIRST_UV && k == 1 ? 1 - x : x;
            }
    }
    br_fbx_leaf(&s->f, name, "d", values, s->vertex_count * width);
    br_free(&s->job->arena, values);
}

static void open_element(br_fbx *f, const char *kind, int layer, const char *name, const char *mapping,
                         const char *reference) {
    br_fbx_open(f, kind, "I", layer);
    br_fbx_leaf(f, "Version", "I", 101);
    br_fbx_leaf(f, "Name", "S", name);
    br_fbx_leaf(f, "MappingInformationType", "S", mapping);
    br_fbx_leaf(f, "ReferenceInformationType", "S", reference);
}

static void put_indexed(scene *s, const char *const keys[3], int layer, uint32_t attribute) {
    open_element(&s->f, keys[0], layer, br_attribute_name(attribute), "ByPolygonVertex", "IndexToDirect");
    put_attribute(s, keys[1], attribute);
    br_fbx_leaf(&s->f, keys[2], "i", s->corners, s->corner_count);
    br_fbx_close(&s->f);
}

static void put_layer(scene *s, int layer) {
    const char *const kinds[] = {"LayerElementUV", "LayerElementNormal", "LayerElementMaterial", "LayerElementColor"};
    br_fbx_open(&s->f, "Layer", "I", layer);
    br_fbx_leaf(&s->f, "Version", "I", 100);
    for (int i = 0; i < (layer ? 1 : s->meshes->colors.data ? 4 : 3); i++) {
        br_fbx_open(&s->f, "LayerElement", "");
        br_fbx_leaf(&s->f, "Type", "S", kinds[i]);
        br_fbx_leaf(&s->f, "TypedIndex", "I", layer);
        br_fbx_close(&s->f);
    }
    br_fbx_close(&s->f);
}

static void put_geometry(scene *s, const char *name) {
    br_fbx *f = &s->f;
    br_fbx_open(f, "Geometry", "LNS", (int64_t)GEOMETRY_ID, name, "Geometry", "Mesh");
    br_fbx_leaf(f, "GeometryVersion", "I", 124);
    put_attribute(s, "Vertices", BR_POSITION);
    int32_t *ended = br_clone(&s->job->arena, s->corners, s->corner_count, sizeof *ended);
    for (size_t i = 2; i < s->corner_count; i += 3)
        ended[i] = ~ended[i];
    br_fbx_leaf(f, "PolygonVertexIndex", "i", ended, s->corner_count);
    open_element(f, "LayerElementNormal", 0, "", "ByVertice", "Direct");
    put_attribute(s, "Normals", BR_NORMAL);
    br_fbx_close(f);
    open_element(f, "LayerElementMaterial", 0, "", "ByPolygon", "IndexToDirect");
    br_fbx_leaf(f, "Materials", "i", s->classes, s->corner_count / 3);
    br_fbx_close(f);
    if (s->meshes->colors.data)
        put_indexed(s, (const char *[]){"LayerElementColor", "Colors", "ColorIndex"}, 0, BR_COLOR);
    int sets = 0;
    for (; sets < BRUNT_MAX_UV_SETS && s->meshes->uvs[sets].data; sets++)
        put_indexed(s, (const char *[]){"LayerElementUV", "UV", "UVIndex"}, sets, BR_FIRST_UV + (uint32_t)sets);
    for (int layer = 0; layer < sets; layer++)
        put_layer(s, layer);
    br_fbx_close(f);
}

// Cut faces may have the index after the model's last.
static brunt_material material_of(const scene *s, uint32_t index) {
    brunt_material interior = brunt_material_default();
    interior.name = "interior";
    const brunt_model *model = s->exporter->model;
    return s->materials.at[index] < model->material_count ? *model->materials[s->materials.at[index]] : interior;
}

// BRUNT_NONE if the material lacks that map.
static uint32_t image_of(const scene *s, uint32_t material, int map) {
    brunt_material m = material_of(s, material);
    return br_find_image(s->exporter, (map ? m.normal_map : m.base_color_map).image);
}

static int64_t id_of(uint32_t material, int place) {
    return FIRST_MATERIAL_ID + (int64_t)IDS_EACH * material + place;
}

static void put_map(scene *s, uint32_t index, int64_t id) {
    br_encode_images(s->exporter, s->job, &index, 1);
    const br_export_image *image = &s->exporter->images.at[index];
    const char *name = br_format(&s->job->arena, "image_%u.%s", index, image->mime_type + strlen("image/"));
    for (int is_video = 0; is_video < 2; is_video++) {
        const char *kind = is_video ? "Video" : "Texture";
        br_fbx_open(&s->f, kind, "LNS", id + is_video, name, kind, is_video ? "Clip" : "");
        br_fbx_leaf(&s->f, "Type", "S", is_video ? "Clip" : "TextureVideoClip");
        br_fbx_leaf(&s->f, is_video ? "Filename" : "FileName", "S", name);
        br_fbx_leaf(&s->f, "RelativeFilename", "S", name);
        if (is_video)
            br_fbx_leaf(&s->f, "Content", "R", image->file, image->file_size);
        br_fbx_close(&s->f);
    }
}

static void put_material(scene *s, uint32_t index) {
    brunt_material m = material_of(s, index);
    br_fbx_open(&s->f, "Material", "LNS", id_of(index, 0), m.name, "Material", "");
    br_fbx_leaf(&s->f, "Version", "I", 102);
    br_fbx_leaf(&s->f, "ShadingModel", "S", "lambert");
    br_fbx_open(&s->f, "Properties70", "");
    br_fbx_leaf(&s->f, "P", "SSSSDDD", "DiffuseColor", "Color", "", "A", (double)m.base_color[0],
                (double)m.base_color[1], (double)m.base_color[2]);
    br_fbx_close(&s->f);
    br_fbx_close(&s->f);
    for (int map = 0; map < MAPS; map++)
        if (image_of(s, index, map) != BRUNT_NONE)
            put_map(s, image_of(s, index, map), id_of(index, 1 + 2 * map));
}

static void put_settings(br_fbx *f) {
    const struct {
        const char *name;
        int value;
    } axes[] = {{"UpAxis", 1},        {"UpAxisSign", 1}, {"FrontAxis", 2},
                {"FrontAxisSign", 1}, {"CoordAxis", 0},  {"CoordAxisSign", 1}};
    br_fbx_open(f, "GlobalSettings", "");
    br_fbx_leaf(f, "Version", "I", 1000);
    br_fbx_open(f, "Properties70", "");
    for (size_t i = 0; i < BR_COUNT_OF(axes); i++)
        br_fbx_leaf(f, "P", "SSSSI", axes[i].name, "int", "Integer", "", axes[i].value);
    br_fbx_leaf(f, "P", "SSSSD", "UnitScaleFactor", "double", "Number", "", 1.0);
    br_fbx_close(f);
    br_fbx_close(f);
    br_fbx_open(f, "Documents", "");
    br_fbx_leaf(f, "Count", "I", 1);
    br_fbx_open(f, "Document", "LSS", (int64_t)DOCUMENT_ID, "Scene", "Scene");
    br_fbx_leaf(f, "RootNode", "L", (int64_t)ROOT_ID);
    br_fbx_close(f);
    br_fbx_close(f);
}

static void put_definitions(scene *s) {
    const char *const kinds[] = {"GlobalSettings", "Model", "Geometry", "Material", "Texture", "Video"};
    int maps = 0;
    for (uint32_t i = 0; i < MAPS * s->materials.count; i++)
        maps += image_of(s, i / MAPS, (int)(i % MAPS)) != BRUNT_NONE;
    const int counts[] = {1, 1, 1, (int)s->materials.count, maps, maps};
    br_fbx_open(&s->f, "Definitions", "");
    br_fbx_leaf(&s->f, "Version", "I", 100);
    br_fbx_leaf(&s->f, "Count", "I", 3 + (int)s->materials.count + 2 * maps);
    for (size_t i = 0; i < BR_COUNT_OF(kinds) && counts[i]; i++) {
        br_fbx_open(&s->f, "ObjectType", "S", kinds[i]);
        br_fbx_leaf(&s->f, "Count", "I", counts[i]);
        br_fbx_close(&s->f);
    }
    br_fbx_close(&s->f);
}

static void put_connections(scene *s) {
    br_fbx *f = &s->f;
    br_fbx_open(f, "Connections", "");
    br_fbx_leaf(f, "C", "SLL", "OO", (int64_t)MODEL_ID, (int64_t)ROOT_ID);
    br_fbx_leaf(f, "C", "SLL", "OO", (int64_t)GEOMETRY_ID, (int64_t)MODEL_ID);
    for (uint32_t i = 0; i < s->materials.count; i++) {
        br_fbx_leaf(f, "C", "SLL", "OO", id_of(i, 0), (int64_t)MODEL_ID);
        for (int map = 0; map < MAPS; map++) {
            if (image_of(s, i, map) == BRUNT_NONE)
                continue;
            br_fbx_leaf(f, "C", "SLLS", "OP", id_of(i, 1 + 2 * map), id_of(i, 0), map ? "NormalMap" : "DiffuseColor");
            br_fbx_leaf(f, "C", "SLL", "OO", id_of(i, 2 + 2 * map), id_of(i, 1 + 2 * map));
        }
    }
    br_fbx_close(f);
}

br_bytes br_make_fbx(br_job *job, brunt_exporter *exporter, const char *name, const brunt_mesh *meshes,
                     uint32_t count) {
    scene s = {br_fbx_begin(&job->arena), job, exporter, meshes, count};
    list_triangles(&s);
    put_settings(&s.f);
    put_definitions(&s);
    br_fbx_open(&s.f, "Objects", "");
    put_geometry(&s, name);
    br_fbx_open(&s.f, "Model", "LNS", (int64_t)MODEL_ID, name, "Model", "Mesh");
    br_fbx_leaf(&s.f, "Version", "I", 232);
    br_fbx_open(&s.f, "Properties70", "");
    br_fbx_leaf(&s.f, "P", "SSSSI", "DefaultAttributeIndex", "int", "Integer", "", 0);
    br_fbx_close(&s.f);
    br_fbx_close(&s.f);
    for (uint32_t i = 0; i < s.materials.count; i++)
        put_material(&s, i);
    br_fbx_close(&s.f);
    put_connections(&s);
    return br_fbx_finish(&s.f);
}
