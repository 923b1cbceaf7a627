#include "gltf_builder.h"

#include <meshoptimizer.h>
#include <webp/encode.h>

#define PATH "compressed/model.glb"

// A view whose own bytes are the compressed ones, so that reading it as it lies would go wrong.
static int add_meshopt(gltf_builder *b, const uint8_t *packed, size_t size, const char *mode, const char *filter,
                       int count, int stride) {
    bytes more = {0};
    add_text(&more,
             ",'byteStride':%d,'extensions':{'EXT_meshopt_compression':{'buffer':0,'byteOffset':%zu,'byteLength':%zu,"
             "'mode':'%s','filter':'%s','count':%d,'byteStride':%d}}",
             stride, b->data.size, size, mode, filter, count, stride);
    return add_view(b, packed, size, more.at);
}

static int add_meshopt_vertices(gltf_builder *b, const void *vertices, const char *filter, int count, int stride) {
    uint8_t packed[1024];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, vertices, (size_t)count, (size_t)stride);
    assert_true(size > 0);
    return add_meshopt(b, packed, size, "ATTRIBUTES", filter, count, stride);
}

// Accessors: positions, indices, normals, and one instance's rotation.
static gltf_builder meshopt_builder(bool as_sequence) {
    gltf_builder b = {0};
    uint8_t filtered[64], packed[256];
    meshopt_encodeFilterExp(filtered, 4, 12, 16, TETRA_POSITIONS);
    add_accessor(&b, add_meshopt_vertices(&b, filtered, "EXPONENTIAL", 4, 12), FLOAT, "VEC3", 4, "");
    size_t size = as_sequence ? meshopt_encodeIndexSequence(packed, sizeof packed, TETRA_INDICES, 12)
                              : meshopt_encodeIndexBuffer(packed, sizeof packed, TETRA_INDICES, 12);
    add_accessor(&b, add_meshopt(&b, packed, size, as_sequence ? "INDICES" : "TRIANGLES", "NONE", 12, 2),
                 UNSIGNED_SHORT, "SCALAR", 12, "");
    meshopt_encodeFilterOct(filtered, 4, 8, 16, (float[]){.6f, 0, -.8f, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0});
    add_accessor(&b, add_meshopt_vertices(&b, filtered, "OCTAHEDRAL", 4, 8), SHORT, "VEC3", 4, ",'normalized':true");
    meshopt_encodeFilterQuat(filtered, 1, 8, 16, (float[]){0, 1, 0, 0});
    add_accessor(&b, add_meshopt_vertices(&b, filtered, "QUATERNION", 1, 8), SHORT, "VEC4", 1, ",'normalized':true");
    return b;
}

#define MESHOPT_SCENE                                                                                                  \
    "'extensionsRequired':['EXT_meshopt_compression','KHR_mesh_quantization'],"                                        \
    "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'ROTATION':3}}}}],"                     \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':2},'indices':1}]}]"

TEST(meshopt_is_decoded_in_every_mode_and_filter) {
    for (int as_sequence = 0; as_sequence < 2; as_sequence++) {
        gltf_builder b = meshopt_builder(as_sequence);
        brunt_model *model = load_glb(&b, PATH, MESHOPT_SCENE);
        assert_near(volume_of(&model->mesh), TETRA_VOLUME, 1e-4);
        assert_vec(bounds_of(&model->mesh).min, -1, 0, -1);
        assert_vec(br_load(model->mesh.normals.data), -0.6, 0, 0.8);
        brunt_model_destroy(model);
    }
}

TEST(damaged_meshopt_data_is_an_error) {
    gltf_builder b = meshopt_builder(false);
    b.data.at[0] = 0;
    bytes glb = glb_of(&b, MESHOPT_SCENE);
    save(PATH, glb.at, glb.size);
    assert_refused(PATH, BRUNT_ERROR_FORMAT, "meshopt");
}

TEST(quantised_attributes_become_floats) {
    gltf_builder b = tetra_builder();
    add_accessor(&b, add_view(&b, (int16_t[16]){[4] = 100, [9] = 100, [14] = -100}, 32, ",'byteStride':8"), SHORT,
                 "VEC3", 4, "");
    add_accessor(&b, add_view(&b, (int8_t[16]){0, -128, 0}, 16, ",'byteStride':4"), BYTE, "VEC3", 4,
                 ",'normalized':true");
    add_accessor(&b, add_view(&b, (uint16_t[8]){65535, 13107}, 16, ""), UNSIGNED_SHORT, "VEC2", 4,
                 ",'normalized':true");
    brunt_model *model =
        load_glb(&b, PATH,
                 "'extensionsRequired':['KHR_mesh_quantization'],'nodes':[{'mesh':0,'scale':[0.01,0.01,0.01]}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':2,'NORMAL':3,'TEXCOORD_0':4},'indices':1}]}]");
    assert_vec(bounds_of(&model->mesh).min, 0, 0, -1);
    assert_vec(bounds_of(&model->mesh).max, 1, 1, 0);
    assert_vec(br_load(model->mesh.normals.data), 0, -1, 0);
    assert_near(model->mesh.uvs[0].data[0], 1, 1e-6);
    assert_near(model->mesh.uvs[0].data[1], 0.2, 1e-6);
    brunt_model_destroy(model);
}

// Draco has no C encoder, so this is its simplest stream, by the bitstream specification: sequential and unpredicted.
static gltf_builder draco_builder(int vertex_count) {
    enum { MESH = 1, POSITION = 0, COLOR = 2, UINT8 = 2, FLOAT32 = 9 };
    bytes stream = {0};
    add_text(&stream, "DRACO");
    add_bytes(&stream, (uint8_t[]){2, 2, MESH, 0, 0, 0}, 6); // Version, kind, method and flags.
    add_bytes(&stream, (uint8_t[]){4, 4, 1}, 3);             // Faces, points, and plain indices.
    for (int i = 0; i < 12; i++)
        add_bytes(&stream, &(uint8_t){(uint8_t)TETRA_INDICES[i]}, 1);
    add_bytes(&stream, (uint8_t[]){1, 2, POSITION, FLOAT32, 3, 0, 7, COLOR, UINT8, 3, 0, 8, 0, 0}, 14);
    add_bytes(&stream, TETRA_POSITIONS, sizeof TETRA_POSITIONS);
    add_bytes(&stream, (uint8_t[12]){51, 102, 255}, 12);
    gltf_builder b = {0};
    add_view(&b, stream.at, stream.size, "");
    add_accessor(&b, -1, FLOAT, "VEC3", vertex_count, "");
    add_accessor(&b, -1, UNSIGNED_INT, "SCALAR", 12, "");
    add_accessor(&b, -1, UNSIGNED_BYTE, "VEC3", vertex_count, ",'normalized':true");
    return b;
}

#define DRACO_SCENE                                                                                                    \
    "'extensionsRequired':['KHR_draco_mesh_compression'],'nodes':[{'mesh':0}],"                                        \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':2},'indices':1,'extensions':"                      \
    "{'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':7,'COLOR_0':8}}}}]}]"

TEST(draco_is_decoded) {
    gltf_builder b = draco_builder(4);
    brunt_model *model = load_glb(&b, PATH, DRACO_SCENE);
    assert_memory_equal(model->mesh.positions.data, TETRA_POSITIONS, sizeof TETRA_POSITIONS);
    assert_memory_equal(model->mesh.indices, TETRA_INDICES, sizeof TETRA_INDICES);
    assert_vec(br_load(model->mesh.colors.data), 0.2, 0.4, 1);
    assert_near(model->mesh.colors.data[3], 1, 0);
    brunt_model_destroy(model);
}

TEST(damaged_draco_data_is_an_error) {
    gltf_builder b = draco_builder(4);
    b.data.at[0] = 0;
    bytes glb = glb_of(&b, DRACO_SCENE);
    save(PATH, glb.at, glb.size);
    assert_refused(PATH, BRUNT_ERROR_FORMAT, "Draco");
    b = draco_builder(400);
    glb = glb_of(&b, DRACO_SCENE);
    save(PATH, glb.at, glb.size);
    assert_refused(PATH, BRUNT_ERROR_FORMAT, "damaged");
}

TEST(a_draco_mesh_that_needs_wide_indices_is_refused_with_a_remedy) {
    gltf_builder b = draco_builder(70000);
    bytes glb = glb_of(&b, DRACO_SCENE);
    save(PATH, glb.at, glb.size);
    assert_refused(PATH, BRUNT_ERROR_LIMIT, "meshopt");
}

TEST(webp_textures_are_decoded_and_ktx2_ones_are_a_warning) {
    gltf_builder b = tetra_builder();
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGBA(RED_THEN_CLEAR_BLUE, 2, 1, 8, &webp);
    add_view(&b, webp, size, "");
    WebPFree(webp);
    brunt_model *model =
        load_glb(&b, PATH,
                 "'extensionsRequired':['EXT_texture_webp','KHR_texture_basisu'],'nodes':[{'mesh':0}],"
                 "'meshes':[{'primitives':[{" TETRA_PRIMITIVE ",'material':0}]}],'images':[{'bufferView':2}],"
                 "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'normalTexture':{'index':1}}],"
                 "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}},{'extensions':{'KHR_texture_basisu':{'"
                 "source':0}}}]");
    const brunt_image *image = model->materials[0]->base_color_map.image;
    assert_memory_equal(image->pixels, RED_THEN_CLEAR_BLUE, 8);
    assert_null(image->file);
    assert_int_equal(model->warning_count, 1);
    assert_contains(model->warnings[0], "KTX2");
    brunt_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshopt_is_decoded_in_every_mode_and_filter),
        cmocka_unit_test(damaged_meshopt_data_is_an_error),
        cmocka_unit_test(quantised_attributes_become_floats),
        cmocka_unit_test(draco_is_decoded),
        cmocka_unit_test(damaged_draco_data_is_an_error),
        cmocka_unit_test(a_draco_mesh_that_needs_wide_indices_is_refused_with_a_remedy),
        cmocka_unit_test(webp_textures_are_decoded_and_ktx2_ones_are_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
