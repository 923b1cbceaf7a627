// OBJ with MTL, glTF, PLY and STL, as a bundle whose first file is the model. If its name starts with "skin", it is
// loaded as a character. The seeds that are plain text are in seeds/model.
#include "fuzz/fuzz.h"

#include "import/gltf_builder.h"

#include "brunt/figure.h"

#include <meshoptimizer.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <webp/encode.h>

#define ONE_NODE "'nodes':[{'mesh':0}],"

static void add_alone(const char *name, bytes file) {
    fuzz_input seed = {0};
    fuzz_pack(&seed, name, file.at, file.size);
    fuzz_add_seed(seed);
}

static void add_loose_glb(const char *name, const gltf_builder *b, const char *members) {
    bytes glb = glb_of(b, members);
    br_write_word((uint8_t *)glb.at + FUZZ_GLB_LENGTH_AT, 0);
    add_alone(name, glb);
}

static void add_textured_gltf(void) {
    gltf_builder b = tetra_builder();
    bytes png = png_of(RED_THEN_CLEAR_BLUE, 2);
    add_floats(&b, (float[8]){0, 0, 1, 0, 0, 1}, 4, 2);
    add_view(&b, png.at, png.size, "");
    bytes gltf = gltf_of(
        &b,
        "'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'children':[1],'matrix':[1,0,0,0,0,1,0,0,0,0,-1,0,0,0,0,1]},"
        "{'mesh':0,'name':'a','rotation':[0,1,0,0]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':0,"
        "'COLOR_0':0,'TEXCOORD_0':2},'indices':1,'material':0}]}],'materials':[{'name':'m','alphaMode':'MASK',"
        "'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,1],'baseColorTexture':{'index':0,'texCoord':0,'extensions':{"
        "'KHR_texture_transform':{'scale':[2,2]}}}},'normalTexture':{'index':1,'scale':2}}],'samplers':[{'wrapS':33071}"
        "],'textures':[{'source':0,'sampler':0},{'source':1}],'images':[{'bufferView':3},{'uri':'a%2epng'}]",
        "data.bin");
    fuzz_input seed = {0};
    fuzz_pack(&seed, "model.gltf", gltf.at, gltf.size);
    fuzz_pack(&seed, "data.bin", b.data.at, b.data.size);
    fuzz_pack(&seed, "a.png", png.at, png.size);
    fuzz_add_seed(seed);
}

static void add_morphed_gltf(void) {
    gltf_builder b = tetra_builder();
    add_accessor(&b, -1, FLOAT, "VEC3", 4,
                 ",'sparse':{'count':2,'indices':{'bufferView':1,'componentType':5125},'values':{'bufferView':0}}");
    add_alone("model.gltf",
              gltf_of(&b,
                      "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':0}}}}],"
                      "'meshes':[{'weights':[0.5],'primitives':[{'attributes':{'POSITION':0},'mode':5,"
                      "'targets':[{'POSITION':2}]}]}]",
                      NULL));
}

static int add_packed(gltf_builder *b, const uint8_t *packed, size_t size, const char *members) {
    bytes more = {0};
    add_text(&more, ",'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,%s}}",
             b->data.size, size, members);
    return add_view(b, packed, size, more.at);
}

static void add_meshopt_glb(void) {
    gltf_builder b = {0};
    uint8_t filtered[sizeof TETRA_POSITIONS], packed[1024];
    meshopt_encodeFilterExp(filtered, 4, 12, 16, TETRA_POSITIONS);
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 4, 12);
    int view = add_packed(&b, packed, size, "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':4,'byteStride':12");
    add_accessor(&b, view, FLOAT, "VEC3", 4, "");
    size = meshopt_encodeIndexBuffer(packed, sizeof packed, TETRA_INDICES, 12);
    view = add_packed(&b, packed, size, "'mode':'TRIANGLES','count':12,'byteStride':2");
    add_accessor(&b, view, UNSIGNED_SHORT, "SCALAR", 12, "");
    add_loose_glb("model.glb", &b, ONE_NODE TETRA_MESH);
}

static void add_skinned_glb(void) {
    gltf_builder b = tetra_builder();
    add_accessor(&b, add_view(&b, (uint8_t[16]){[8] = 1}, 16, ""), UNSIGNED_BYTE, "VEC4", 4, "");
    add_accessor(&b, add_view(&b, (uint8_t[16]){[0] = 255, [4] = 255, [8] = 255, [12] = 255}, 16, ""), UNSIGNED_BYTE,
                 "VEC4", 4, ",'normalized':true");
    add_floats(&b, (float[32]){[0] = 1, [5] = 1, [10] = 1, [15] = 1, [16] = 1, [21] = 1, [26] = 1, [31] = 1}, 2, 16);
    add_accessor(&b, add_view(&b, (float[]){0, 0.1f}, 8, ""), FLOAT, "SCALAR", 2, "");
    add_floats(&b, (float[]){0, 0, 0, 1, 0, 0, 1, 0}, 2, 4);
    add_loose_glb("skin.glb", &b,
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1}]}],"
                  "'nodes':[{'children':[1],'scale':[2,2,2]},{'translation':[0,1,0]},{'mesh':0,'skin':0}],"
                  "'skins':[{'joints':[0,1],'inverseBindMatrices':4}],'animations':[{'samplers':[{'input':5,'output':6,"
                  "'interpolation':'LINEAR'}],'channels':[{'sampler':0,'target':{'node':1,'path':'rotation'}}]}]");
}

static void add_binary_stl_and_ply(void) {
    enum { STL_TITLE = 80 };
    bytes stl = {.size = STL_TITLE}, ply = {0};
    add_bytes(&stl, &(uint32_t){1}, 4);
    add_bytes(&stl, TETRA_POSITIONS, sizeof TETRA_POSITIONS);
    add_bytes(&stl, "\0", 2);
    add_alone("model.stl", stl);
    add_text(&ply, "ply\nformat binary_little_endian 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"
                   "property float z\nelement face 1\nproperty list uchar int vertex_indices\nend_header\n");
    add_bytes(&ply, TETRA_POSITIONS, sizeof TETRA_POSITIONS);
    add_bytes(&ply, "\3", 1);
    add_bytes(&ply, TETRA_INDICES, sizeof(uint32_t[3]));
    add_alone("model.ply", ply);
}

static void collect(void *to, void *from, int size) {
    add_bytes(to, from, (size_t)size);
}

static void add_textured_obj(void) {
    static const char OBJ[] = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl a\nf 1/1 2/1 3/1\n",
                      MTL[] = "newmtl a\nmap_Kd -s 2 2 a.jpg\nmap_d a.tga\nmap_Pr a.bmp\nbump -bm 2 a.webp\n";
    bytes jpeg = {0}, bmp = {0}, tga = {0};
    uint8_t *webp = NULL;
    size_t webp_size = WebPEncodeLosslessRGBA(RED_THEN_CLEAR_BLUE, 2, 1, 8, &webp);
    fuzz_require(webp_size && stbi_write_jpg_to_func(collect, &jpeg, 2, 1, 4, RED_THEN_CLEAR_BLUE, 90) &&
                 stbi_write_bmp_to_func(collect, &bmp, 2, 1, 3, RED_THEN_CLEAR_BLUE) &&
                 stbi_write_tga_to_func(collect, &tga, 2, 1, 4, RED_THEN_CLEAR_BLUE));
    fuzz_input seed = {0};
    fuzz_pack(&seed, "model.obj", OBJ, strlen(OBJ));
    fuzz_pack(&seed, "a.mtl", MTL, strlen(MTL));
    fuzz_pack(&seed, "a.jpg", jpeg.at, jpeg.size);
    fuzz_pack(&seed, "a.bmp", bmp.at, bmp.size);
    fuzz_pack(&seed, "a.tga", tga.at, tga.size);
    fuzz_pack(&seed, "a.webp", webp, webp_size);
    fuzz_add_seed(seed);
    WebPFree(webp);
}

void fuzz_prepare(void) {
    static const char *const KEYS[] = {"byteStride",
                                       "byteOffset",
                                       "normalized",
                                       "mode",
                                       "children",
                                       "translation",
                                       "rotation",
                                       "scale",
                                       "matrix",
                                       "skin",
                                       "mesh",
                                       "material",
                                       "weights",
                                       "TANGENT",
                                       "NORMAL",
                                       "COLOR_0",
                                       "TEXCOORD_0",
                                       "TEXCOORD_1",
                                       "ROTATION",
                                       "SCALE",
                                       "emissiveTexture",
                                       "occlusionTexture",
                                       "metallicRoughnessTexture",
                                       "emissiveFactor"};
    for (size_t i = 0; i < sizeof KEYS / sizeof *KEYS; i++)
        fuzz_add_key(KEYS[i], NULL);
    fuzz_add_key("type", "SCALAR|VEC2|VEC3|VEC4|MAT4");
    fuzz_add_key("filter", "OCTAHEDRAL|QUATERNION|INDICES|ATTRIBUTES");
    fuzz_add_key("interpolation", "CUBICSPLINE|STEP|translation|scale");
    gltf_builder plain = tetra_builder();
    add_alone("model.glb", glb_of(&plain, ONE_NODE TETRA_MESH));
    add_textured_gltf();
    add_morphed_gltf();
    add_meshopt_glb();
    add_skinned_glb();
    add_binary_stl_and_ply();
    add_textured_obj();
}

static void check_material(const brunt_material *m) {
    const brunt_texture *maps[] = {&m->base_color_map, &m->metallic_roughness_map, &m->normal_map, &m->occlusion_map,
                                   &m->emissive_map};
    fuzz_touch(m->name, strlen(m->name) + 1);
    for (size_t i = 0; i < sizeof maps / sizeof(void *); i++) {
        const brunt_image *image = maps[i]->image;
        fuzz_require(maps[i]->uv_set < BRUNT_MAX_UV_SETS);
        if (image)
            fuzz_touch(image->pixels, (size_t)4 * image->width * image->height);
    }
}

static void pose_figure(const brunt_model *model) {
    brunt_error error;
    brunt_figure *figure = brunt_figure_create(model, fuzz_allocator(), &error);
    if (!fuzz_check_outcome(figure, &error))
        return;
    brunt_pose *pose = malloc(figure->bone_count * sizeof *pose);
    brunt_vec3 *points = malloc(model->mesh.vertex_count * sizeof *points);
    for (uint32_t clip = 0; clip < model->skin->clip_count; clip++) {
        fuzz_require(brunt_figure_sample(figure, clip, 0.05, true, pose, NULL));
        fuzz_check_outcome(brunt_figure_skin(figure, pose, points, NULL, &error), &error);
    }
    free(pose);
    free(points);
    brunt_figure_destroy(figure);
}

// The promises of model.h.
static void check_model(const brunt_model *model) {
    uint32_t covered = 0;
    fuzz_check_mesh(&model->mesh);
    for (uint32_t t = 0; t < model->mesh.triangle_count; t++)
        fuzz_require(model->mesh.materials[t] < model->material_count);
    for (uint32_t i = 0; i < model->material_count; i++)
        check_material(model->materials[i]);
    for (uint32_t i = 0; i < model->part_count; covered += model->parts[i++]->triangle_count)
        fuzz_require(model->parts[i]->first_triangle == covered && !strchr(model->parts[i]->name, '\n'));
    fuzz_require(covered > 0 && covered == model->mesh.triangle_count);
    for (uint32_t i = 0; i < model->warning_count; i++)
        fuzz_require(!strchr(model->warnings[i], '\n'));
    if (model->skin)
        pose_figure(model);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_bundle bundle = fuzz_split(input, size);
    if (!bundle.count || fuzz_has_fbx(&bundle))
        return false;
    fuzz_unpack(&bundle);
    brunt_import_def def = brunt_import_def_default();
    def.allocator = *fuzz_allocator();
    def.skinned = strncmp(bundle.files[0].name, "skin", strlen("skin")) == 0;
    brunt_error error;
    brunt_model *model = brunt_model_read(fuzz_path(bundle.files[0].name), &def, &error);
    if (!fuzz_check_outcome(model, &error))
        return false;
    check_model(model);
    brunt_model_destroy(model);
    return true;
}
