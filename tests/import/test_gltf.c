#include "gltf_builder.h"

#define PATH "gltf/model.glb"
#define ONE_NODE "'nodes':[{'mesh':0}],"
#define TEXTURED_MESH ONE_NODE "'meshes':[{'primitives':[{" TETRA_PRIMITIVE ",'material':0}]}],"
#define COLOR_MAP "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],'textures':[{'source':0}],"

static const float UVS[] = {0, 0, 1, 0, 0.25f, 0.75f, 2, -1};

static void assert_glb_refused(const gltf_builder *b, const char *members, const char *message_part) {
    bytes glb = glb_of(b, members);
    save(PATH, glb.at, glb.size);
    assert_refused(PATH, BRUNT_ERROR_FORMAT, message_part);
}

TEST(a_plain_file_keeps_its_own_data) {
    gltf_builder b = tetra_builder();
    brunt_model *model = load_glb(&b, PATH, ONE_NODE TETRA_MESH);
    assert_int_equal(model->mesh.vertex_count, 4);
    assert_memory_equal(model->mesh.positions.data, TETRA_POSITIONS, sizeof TETRA_POSITIONS);
    assert_memory_equal(model->mesh.indices, TETRA_INDICES, sizeof TETRA_INDICES);
    assert_true(!model->mesh.normals.data && !model->mesh.uvs[0].data && !model->mesh.colors.data);
    assert_string_equal(model->copyright, "A. Maker");
    assert_int_equal(model->warning_count, 0);
    assert_int_equal(model->material_count, 2);
    assert_near(model->materials[0]->metallic, 0, 0);
    assert_string_equal(model->materials[model->interior_material]->name, "interior");
    brunt_model_destroy(model);
}

TEST(nodes_nest_and_share_meshes_and_only_the_scene_is_taken) {
    gltf_builder b = tetra_builder();
    brunt_model *model =
        load_glb(&b, PATH,
                 "'scene':1,'scenes':[{'nodes':[3]},{'nodes':[0,2]}],'nodes':["
                 "{'translation':[10,0,0],'rotation':[0,1,0,1],'children':[1]},{'name':'piece_0','mesh':0,'translation'"
                 ":[0,0,2]},"
                 "{'name':'piece_0','mesh':0,'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1]},{'mesh':0}]," TETRA_MESH);
    assert_int_equal(model->part_count, 2);
    assert_string_equal(model->parts[1]->name, "piece_0");
    assert_int_equal(model->parts[1]->first_triangle, 4);
    assert_int_equal(model->parts[1]->triangle_count, 4);
    assert_vec(corner_of(&model->mesh, 0, 0), 12, 0, 0);
    assert_vec(corner_of(&model->mesh, 0, 2), 12, 0, -1);
    assert_vec(corner_of(&model->mesh, 4, 0), 0, 5, 0);
    brunt_model_destroy(model);
}

static void check_scaled_node(br_vec scale) {
    gltf_builder b = tetra_builder();
    add_floats(&b, (float[]){.6f, .8f, 0, .6f, .8f, 0, .6f, .8f, 0, .6f, .8f, 0}, 4, 3);
    add_floats(&b, (float[]){.8f, -.6f, 0, -1, .8f, -.6f, 0, -1, .8f, -.6f, 0, -1, .8f, -.6f, 0, -1}, 4, 4);
    bytes members = {0};
    add_text(&members,
             "'nodes':[{'mesh':0,'scale':[%g,%g,%g]}],"
             "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':2,'TANGENT':3},'indices':1}]}]",
             scale.x, scale.y, scale.z);
    brunt_model *model = load_glb(&b, PATH, members.at);
    br_vec normal = br_unit((br_vec){0.6 / scale.x, 0.8 / scale.y, 0});
    br_vec tangent = br_unit((br_vec){0.8 * scale.x, -0.6 * scale.y, 0});
    double growth = scale.x * scale.y * scale.z;
    assert_vec(br_load(model->mesh.normals.data), normal.x, normal.y, 0);
    assert_vec(br_load(model->mesh.tangents.data), tangent.x, tangent.y, 0);
    assert_near(model->mesh.tangents.data[3], growth < 0 ? 1 : -1, 0);
    assert_near(volume_of(&model->mesh), fabs(growth) * TETRA_VOLUME, 1e-6);

    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 8;
    brunt_fractured *pieces = break_mesh(&model->mesh, &def);
    assert_true(pieces->piece_count > 1);
    assert_int_equal(pieces->report.repairs[BRUNT_REPAIR_SHELLS_TURNED], 0);
    assert_near(total_volume(pieces), fabs(growth) * TETRA_VOLUME, 1e-5);
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < pieces->piece_count; i++)
        all = br_bounds_join(all, bounds_of(&brunt_fractured_piece(pieces, i)->mesh));
    assert_vec(br_add(all.min, all.max), scale.x, scale.y, scale.z);
    brunt_fractured_destroy(pieces);
    brunt_model_destroy(model);
}

TEST(a_scaled_node_and_a_mirrored_one_break_into_pieces_that_face_outwards) {
    check_scaled_node((br_vec){2, 1, 0.5});
    check_scaled_node((br_vec){-2, 1, 0.5});
    check_scaled_node((br_vec){-1, -1, 1});
}

TEST(attributes_that_only_some_meshes_have_are_filled_in) {
    gltf_builder b = tetra_builder();
    add_floats(&b, UVS, 4, 2);
    add_accessor(&b, add_view(&b, (uint8_t[16]){51, 102, 255}, 16, ",'byteStride':4"), UNSIGNED_BYTE, "VEC3", 4,
                 ",'normalized':true");
    add_floats(&b, (float[]){0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1}, 4, 3);
    add_floats(&b, (float[]){1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1}, 4, 4);
    brunt_model *model = load_glb(&b, PATH,
                                  ONE_NODE "'meshes':[{'primitives':[{'indices':1,'attributes':{'POSITION':0,"
                                           "'TEXCOORD_0':2,'TEXCOORD_1':2,'COLOR_0':3,'NORMAL':4,'TANGENT':5}},"
                                           "{'indices':1,'attributes':{'POSITION':0,'TEXCOORD_0':2}}]}]");
    const brunt_mesh *mesh = &model->mesh;
    assert_memory_equal(mesh->uvs[1].data, UVS, sizeof UVS);
    assert_null(mesh->uvs[2].data);
    assert_vec(br_load(mesh->colors.data), 0.2, 0.4, 1);
    assert_near(mesh->colors.data[3], 1, 0);
    assert_vec(br_load(at_corner(model, mesh->colors, 4, 12)), 1, 1, 1);
    assert_vec(br_load(at_corner(model, mesh->normals, 3, 12)), 0, 0, 0);
    // The first face looks along -Z, with U along +X and V along +Y: the picture's up is normal x tangent.
    assert_vec(br_load(at_corner(model, mesh->tangents, 4, 12)), 1, 0, 0);
    assert_near(at_corner(model, mesh->tangents, 4, 12)[3], 1, 0);
    brunt_model_destroy(model);
}

TEST(strips_and_fans_become_triangles_and_lines_are_a_warning) {
    gltf_builder b = {0};
    add_floats(&b, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 4, 3);
    add_floats(&b, (float[]){0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}, 4, 3);
    brunt_model *model = load_glb(&b, PATH,
                                  ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':5},"
                                           "{'attributes':{'POSITION':1},'mode':6},"
                                           "{'attributes':{'POSITION':0},'mode':1}]}]");
    assert_int_equal(model->mesh.triangle_count, 4);
    for (uint32_t t = 0; t < 4; t++)
        assert_vec(br_unit(area_vector_of(&model->mesh, t)), 0, 0, 1);
    assert_int_equal(model->warning_count, 1);
    assert_contains(model->warnings[0], "lines");
    brunt_model_destroy(model);
}

TEST(a_skin_takes_the_pose_of_its_joints_and_ignores_its_own_node) {
    gltf_builder b = tetra_builder();
    add_accessor(&b, add_view(&b, (uint8_t[]){0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 16, ""), UNSIGNED_BYTE,
                 "VEC4", 4, "");
    add_floats(&b, (float[]){1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, .5f, .5f, 0, 0}, 4, 4);
    brunt_model *model =
        load_glb(&b, PATH,
                 "'nodes':[{'mesh':0,'skin':0,'translation':[9,9,9]},{'name':'bone','children':[2]},"
                 "{'name':'bone','translation':[0,2,0]}],'skins':[{'joints':[1,2]}],"
                 "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1}]}]");
    assert_vec(br_load(model->mesh.positions.data + 3), 1, 0, 0);
    assert_vec(br_load(model->mesh.positions.data + 6), 0, 3, 0);
    assert_vec(br_load(model->mesh.positions.data + 9), 0, 1, 1);
    brunt_model_destroy(model);
}

TEST(sparse_morph_targets_and_gpu_instances_are_applied) {
    gltf_builder b = tetra_builder();
    add_view(&b, (uint8_t[]){2}, 1, "");
    add_view(&b, (float[]){0, 4, 0}, 12, "");
    add_accessor(&b, -1, FLOAT, "VEC3", 4,
                 ",'sparse':{'count':1,'indices':{'bufferView':2,'componentType':5121},'values':{'bufferView':3}}");
    add_floats(&b, (float[]){0, 0, 0, 7, 0, 0}, 2, 3);
    brunt_model *model =
        load_glb(&b, PATH,
                 "'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':3}}}}],"
                 "'meshes':[{'weights':[0.5],'primitives':[{" TETRA_PRIMITIVE ",'targets':[{'POSITION':2}]}]}]");
    assert_int_equal(model->mesh.triangle_count, 8);
    assert_vec(bounds_of(&model->mesh).max, 8, 3, 1);
    brunt_model_destroy(model);
}

TEST(a_material_arrives_whole) {
    gltf_builder b = tetra_builder();
    bytes png = png_of(RED_THEN_CLEAR_BLUE, 2);
    add_floats(&b, UVS, 4, 2);
    add_view(&b, png.at, png.size, "");
    brunt_model *model = load_glb(
        &b, PATH,
        ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':2,'TEXCOORD_1':2},'indices':1,"
                 "'material':1}]}],'images':[{'bufferView':3}],'textures':[{'source':0,'sampler':0}],"
                 "'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],'materials':[{'name':'unused'},"
                 "{'name':'caf\xe9\\n','doubleSided':true,'alphaMode':'MASK','alphaCutoff':0.25,"
                 "'emissiveFactor':[1,0.5,0],'normalTexture':{'index':0,'scale':2,'texCoord':5},"
                 "'pbrMetallicRoughness':{'baseColorFactor':[0.1,0.2,0.3,7],'roughnessFactor':0.5,"
                 "'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                 "{'texCoord':1,'offset':[1,2],'rotation':3,'scale':[4,5]}}}}}]");
    const brunt_material *material = model->materials[0];
    const brunt_texture *map = &material->base_color_map;
    assert_string_equal(material->name, "caf\xc3\xa9 ");
    assert_true(material->double_sided && material->alpha == BRUNT_ALPHA_MASK && material->alpha_cutoff == 0.25f);
    assert_true(material->metallic == 1 && material->roughness == 0.5f && material->base_color[3] == 1);
    assert_vec(br_load(material->base_color), 0.1, 0.2, 0.3);
    assert_vec(br_load(material->emissive), 1, 0.5, 0);
    assert_true(map->uv_set == 1 && map->offset[1] == 2 && map->rotation == 3 && map->scale[0] == 4);
    assert_true(map->wrap[0] == BRUNT_WRAP_CLAMP && map->wrap[1] == BRUNT_WRAP_MIRROR && map->nearest);
    assert_memory_equal(map->image->pixels, RED_THEN_CLEAR_BLUE, 8);
    assert_int_equal(map->image->file_size, png.size);
    assert_memory_equal(map->image->file, png.at, png.size);
    assert_ptr_equal(material->normal_map.image, map->image);
    assert_true(material->normal_scale == 2 && material->normal_map.uv_set == 0);
    brunt_model_destroy(model);
}

TEST(clear_glass_is_blended_and_dark) {
    gltf_builder b = tetra_builder();
    brunt_model *model = load_glb(
        &b, PATH, TEXTURED_MESH "'materials':[{'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}}]");
    const brunt_material *glass = model->materials[0];
    assert_true(glass->alpha == BRUNT_ALPHA_BLEND && glass->base_color[3] < 0.5f && glass->base_color[1] < 0.2f);
    brunt_model_destroy(model);
}

TEST(only_a_material_named_exactly_interior_is_reused) {
    gltf_builder b = tetra_builder();
    brunt_model *model = load_glb(&b, PATH, TEXTURED_MESH "'materials':[{'name':'interior'}]");
    assert_true(model->material_count == 1 && model->interior_material == 0);
    brunt_model_destroy(model);
    model = load_glb(&b, PATH, TEXTURED_MESH "'materials':[{'name':'interior_wall'}]");
    assert_true(model->material_count == 2 && model->interior_material == 1);
    brunt_model_destroy(model);
}

TEST(uris_may_be_encoded_or_hold_the_data) {
    gltf_builder b = tetra_builder();
    save("gltf/d\xc3\xa9j\xc3\xa0 vu/my data.bin", b.data.at, b.data.size);
    save_png("gltf/d\xc3\xa9j\xc3\xa0 vu/maps/gr\xc3\xbcn 100%.png", RED_THEN_CLEAR_BLUE, 2);
    bytes external = {0}, inside = {0}, png = png_of(RED_THEN_CLEAR_BLUE, 2);
    add_text(
        &external, "\xef\xbb\xbf%s",
        gltf_of(&b, TEXTURED_MESH COLOR_MAP "'images':[{'uri':'maps/gr%C3%BCn%20100%25.png'}]", "my%20data.bin").at);
    add_text(&inside, "%s", TEXTURED_MESH COLOR_MAP "'images':[{'uri':'data:image/png;base64,");
    add_base64(&inside, png.at, png.size);
    add_text(&inside, "'}]");
    const bytes files[] = {external, gltf_of(&b, inside.at, NULL)};
    for (int i = 0; i < 2; i++) {
        brunt_model *model = load_text("gltf/d\xc3\xa9j\xc3\xa0 vu/MODEL.GLTF", files[i].at);
        assert_int_equal(model->warning_count, 0);
        assert_near(volume_of(&model->mesh), TETRA_VOLUME, 1e-7);
        assert_memory_equal(model->materials[0]->base_color_map.image->pixels, RED_THEN_CLEAR_BLUE, 8);
        brunt_model_destroy(model);
    }
}

TEST(a_missing_texture_is_a_warning_and_a_missing_buffer_an_error) {
    gltf_builder b = tetra_builder();
    const char *images[][2] = {{"{'uri':'lost.png'}", "lost.png"}, {"{'bufferView':0}", "decoded"}, {"", "images[0]"}};
    for (int i = 0; i < 3; i++) {
        bytes members = {0};
        add_text(&members, TEXTURED_MESH COLOR_MAP "'images':[%s]", images[i][0]);
        brunt_model *model = load_glb(&b, PATH, members.at);
        assert_null(model->materials[0]->base_color_map.image);
        assert_int_equal(model->warning_count, 1);
        assert_contains(model->warnings[0], images[i][1]);
        brunt_model_destroy(model);
    }
    save_text("gltf/alone.gltf", gltf_of(&b, ONE_NODE TETRA_MESH, "lost.bin").at);
    assert_refused("gltf/alone.gltf", BRUNT_ERROR_FILE, "lost.bin");
}

TEST(damage_is_named) {
    gltf_builder b = tetra_builder();
    add_accessor(&b, 0, FLOAT, "VEC3", 3, "");
    add_accessor(&b, 0, FLOAT, "VEC3", 5, "");
    add_floats(&b, (float[12]){NAN}, 4, 3);
    assert_glb_refused(&b, "'nodes':[{'mesh':3}]," TETRA_MESH, "meshes[3]");
    assert_glb_refused(&b, "'nodes':[{'mesh':0,'children':[1]},{'children':[0]}]," TETRA_MESH, "loop");
    assert_glb_refused(&b, "'nodes':[{'mesh':0,'scale':[1,2]}]," TETRA_MESH, "scale");
    assert_glb_refused(&b, "'extensionsRequired':['ACME_voxels']," ONE_NODE TETRA_MESH, "ACME_voxels");
    assert_glb_refused(&b, ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':2},'indices':1}]}]",
                       "vertex 3");
    assert_glb_refused(&b, ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':3}}]}]", "past the end");
    assert_glb_refused(&b, ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':4}}]}]", "not a number");
    assert_text_refused("gltf/old.gltf", "{\"asset\":{\"version\":\"1.0\"}}", "glTF 1.0");
    assert_text_refused("gltf/broken.gltf", "{\n\"asset\": oops}", "line 2");
    bytes glb = glb_of(&b, ONE_NODE TETRA_MESH), text = gltf_of(&b, ONE_NODE TETRA_MESH, NULL);
    assert_int_equal(load_every_truncation("gltf/cut.glb", glb.at, glb.size, 3), 0);
    assert_int_equal(load_every_truncation("gltf/cut.gltf", text.at, text.size, 7), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_file_keeps_its_own_data),
        cmocka_unit_test(nodes_nest_and_share_meshes_and_only_the_scene_is_taken),
        cmocka_unit_test(a_scaled_node_and_a_mirrored_one_break_into_pieces_that_face_outwards),
        cmocka_unit_test(attributes_that_only_some_meshes_have_are_filled_in),
        cmocka_unit_test(strips_and_fans_become_triangles_and_lines_are_a_warning),
        cmocka_unit_test(a_skin_takes_the_pose_of_its_joints_and_ignores_its_own_node),
        cmocka_unit_test(sparse_morph_targets_and_gpu_instances_are_applied),
        cmocka_unit_test(a_material_arrives_whole),
        cmocka_unit_test(clear_glass_is_blended_and_dark),
        cmocka_unit_test(only_a_material_named_exactly_interior_is_reused),
        cmocka_unit_test(uris_may_be_encoded_or_hold_the_data),
        cmocka_unit_test(a_missing_texture_is_a_warning_and_a_missing_buffer_an_error),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
