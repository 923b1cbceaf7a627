// The public calls: choosing a reader, and finishing the model that it fills.
#include "builtin/builtin.h"
#include "import/find.h"
#include "import/formats.h"
#include "import/skeleton.h"
#include "import/text.h"
#include "interior/looks.h"

#include <assimp/cimport.h>
#include <float.h>
#include <json.h>
#include <string.h>

typedef struct load {
    br_importer importer;
    br_owned_model *result;
} load;

typedef struct format {
    const char *extension;
    const char *magic; // What such a file starts with, where that is certain. It overrules the extension.
    br_source (*read)(br_importer *importer, br_bytes file);
} format;

static const format FORMATS[] = {
    {".glb", "glTF", br_gltf_source}, {".gltf", NULL, br_gltf_source}, {".fbx", "Kaydara FBX Binary", br_fbx_source},
    {".obj", NULL, br_obj_source},    {".stl", NULL, br_stl_source},   {".ply", "ply\nformat ", br_ply_source},
};

static bool starts_with(const void *text, const char *start) {
    return start && strncmp(text, start, strlen(start)) == 0;
}

static const format *format_of(br_importer *importer, br_bytes file) {
    if (!file.size)
        br_import_damaged(importer, "it is empty");
    if (starts_with(file.at, "version https://git-lfs"))
        br_fail(importer->kept, BRUNT_ERROR_FORMAT, "\"%s\" is a Git LFS pointer, not a model. Run \"git lfs pull\".",
                importer->path);
    for (size_t i = 0; i < BR_COUNT_OF(FORMATS); i++)
        if (starts_with(file.at, FORMATS[i].magic))
            return &FORMATS[i];
    for (size_t i = 0; i < BR_COUNT_OF(FORMATS); i++)
        if (br_word_is(strrchr(br_file_name_of(importer->path), '.'), FORMATS[i].extension))
            return &FORMATS[i];
    br_fail(importer->kept, BRUNT_ERROR_FORMAT,
            "\"%s\" is not a kind of model that Brunt reads. Export it as .glb, .gltf, .fbx, .obj, .stl or .ply.",
            importer->path);
}

static void read_file(br_importer *importer) {
    br_bytes file;
    brunt_error error;
    if (!br_import_read(importer, importer->path, &file, &error))
        br_fail(importer->kept, error.code, "%s", error.message);
    importer->folder = br_folder_of(importer->scratch, importer->path);
    br_source source = format_of(importer, file)->read(importer, file);
    br_read_source(importer, &source);
}

// Only swaps and signs, so that no bits are lost.
static void turn_upright(float *stream, size_t width, uint32_t count, brunt_up up) {
    if (!stream || (up != BRUNT_UP_Z && up != BRUNT_UP_X))
        return;
    int axis = up == BRUNT_UP_Z ? 2 : 0;
    for (float *v = stream; v < stream + width * count; v += width) {
        float y = v[1];
        v[1] = v[axis];
        v[axis] = 0 - y;
    }
}

static void scale_and_turn(br_importer *importer) {
    br_import_mesh *mesh = &importer->mesh;
    for (size_t i = 0; i < 3 * (size_t)mesh->vertex_count; i++) {
        mesh->positions[i] *= importer->def.scale;
        if (!isfinite(mesh->positions[i]))
            br_fail(importer->kept, BRUNT_ERROR_ARGUMENT, "A scale of %g makes \"%s\" too large. Use a smaller one.",
                    importer->def.scale, importer->path);
    }
    turn_upright(mesh->positions, 3, mesh->vertex_count, importer->def.up);
    turn_upright(mesh->normals, 3, mesh->vertex_count, importer->def.up);
    turn_upright(mesh->tangents, 4, mesh->vertex_count, importer->def.up);
}

static uint32_t interior_of(br_importer *importer) {
    for (uint32_t i = 0; i < importer->materials.count; i++)
        if (strcmp(importer->materials.at[i]->name, "interior") == 0)
            return i;
    return br_import_add_material(importer,
                                  br_look_material(importer->kept, BRUNT_LOOK_CONCRETE, importer->def.interior_color));
}

static brunt_mesh view_of(const br_import_mesh *from) {
    brunt_mesh mesh = {from->vertex_count, from->triangle_count, {from->positions},        {from->normals},
                       {from->tangents},   {from->colors},       .indices = from->indices, from->materials};
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        mesh.uvs[set].data = from->uvs[set];
    return mesh;
}

static const brunt_skin *skin_of(br_importer *importer) {
    if (!importer->def.skinned)
        return NULL;
    if (!importer->bones.count)
        br_fail(importer->kept, BRUNT_ERROR_MESH, "\"%s\" has no skeleton. Try builtin:mannequin.", importer->path);
    br_place_skin(importer);
    brunt_skin skin = {importer->bones.count, importer->clips.count, importer->bones.at, importer->mesh.influences,
                       importer->clips.at};
    return br_clone(importer->kept, &skin, 1, sizeof skin);
}

static void load_model(void *context) {
    load *call = context;
    br_importer *importer = &call->importer;
    importer->scratch = br_arena_open(importer->kept);
    if (starts_with(importer->path, BR_BUILTIN_PREFIX))
        br_make_builtin(importer);
    else
        read_file(importer);
    br_select_parts(importer);
    scale_and_turn(importer);
    uint32_t interior = interior_of(importer);
    br_arena_close(importer->scratch);
    call->result = BR_NEW(importer->kept, br_owned_model, 1);
    call->result->files = importer->files.at;
    call->result->file_count = importer->files.count;
    call->result->model = (brunt_model){.mesh = view_of(&importer->mesh),
                                        .materials = importer->materials.at,
                                        .material_count = importer->materials.count,
                                        .interior_material = interior,
                                        .copyright = importer->copyright,
                                        .warnings = importer->warnings.at,
                                        .warning_count = importer->warnings.count,
                                        .parts = importer->parts.at,
                                        .part_count = importer->parts.count,
                                        .skin = skin_of(importer)};
}

static bool check_arguments(const char *path, const brunt_import_def *def, brunt_error *error) {
    if (!path || !*path)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "No model is named. Give a file's path, or \"builtin:house\".");
    if (!(def->scale > 0 && def->scale <= FLT_MAX))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The scale is %g. Use a number above 0.", def->scale);
    if ((unsigned)def->up > BRUNT_UP_X)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The up axis is %d. Use a brunt_up value.", (int)def->up);
    for (int i = 0; i < 3; i++)
        if (!(def->interior_color[i] >= 0 && def->interior_color[i] <= 1))
            return br_error(error, BRUNT_ERROR_ARGUMENT, "The interior colour has a part of %g. Use 0 to 1.",
                            def->interior_color[i]);
    return true;
}

brunt_model *brunt_model_read(const char *path, const brunt_import_def *def, brunt_error *error) {
    load call = {{.path = path, .def = brunt_import_def_default()}};
    if (!br_read_def(&call.importer.def, def, "brunt_import_def", error) ||
        !check_arguments(path, &call.importer.def, error))
        return NULL;
    br_arena arena = br_arena_make(&call.importer.def.allocator);
    call.importer.kept = &arena;
    bool loaded = br_try(&arena, load_model, &call, error);
    aiReleaseImport(call.importer.scene);
    json_object_put(call.importer.json);
    if (!loaded) {
        br_arena_close(&arena);
        if (error)
            br_replace_invalid_utf8(error->message);
        return NULL;
    }
    call.result->arena = arena;
    return &call.result->model;
}

const char *brunt_model_file(const brunt_model *model, uint32_t index) {
    const br_owned_model *owned = (const br_owned_model *)model;
    return owned && index < owned->file_count ? owned->files[index] : NULL;
}

void brunt_model_destroy(brunt_model *model) {
    if (!model)
        return;
    // A copy, because the arena holds the struct that holds the arena.
    br_arena arena = ((br_owned_model *)model)->arena;
    br_arena_close(&arena);
}
