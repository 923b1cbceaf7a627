#include "samples.h"

enum { RECORD_HEADER_SIZE = 13 };

#define PATH "fbx/model.fbx"
#define SETTING(name, type, value) "P: \"" name "\", \"" type "\", \"\", \"\"," value "\n"
#define Z_UP SETTING("UpAxis", "int", "2") SETTING("FrontAxis", "int", "1") SETTING("FrontAxisSign", "int", "-1")
#define TEXTURE(path) "Texture: 4, \"Texture::t\", \"\" {\nRelativeFilename: \"" path "\"\n}\n"
#define AS_COLOR_MAP "C: \"OP\",4,3, \"DiffuseColor\"\n"

// A tetrahedron that reaches 100, 200 and 300 units along x, y and z. The arguments are added to it.
static bytes fbx_of(const char *settings, const char *node_settings, const char *objects, const char *connections) {
    bytes fbx = {0};
    add_text(&fbx,
             "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
             "GlobalSettings: {\nProperties70: {\n%s}\n}\nObjects: {\n"
             "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,100,0,0,0,200,0,0,0,300\n}\n"
             "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n"
             "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
             "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
             "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
             "Model: 2, \"Model::rock\", \"Mesh\" {\nProperties70: {\n%s}\n}\n"
             "Material: 3, \"Material::granite\", \"\" {\nShadingModel: \"phong\"\nProperties70: {\n"
             "P: \"DiffuseColor\", \"Color\", \"\", \"A\",0.2,0.4,0.6\n"
             "P: \"ShininessExponent\", \"Number\", \"\", \"A\",30\n}\n}\n%s}\n"
             "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\n%s}\n",
             settings, node_settings, objects, connections);
    return fbx;
}

static br_vec reach_of(const char *settings, brunt_up up) {
    save_text(PATH, fbx_of(settings, "", "", "").at);
    brunt_import_def def = brunt_import_def_default();
    def.up = up;
    brunt_model *model = brunt_model_read(PATH, &def, NULL);
    assert_non_null(model);
    assert_true(volume_of(&model->mesh) > 0);
    br_bounds bounds = bounds_of(&model->mesh);
    brunt_model_destroy(model);
    return br_add(bounds.min, bounds.max);
}

TEST(units_become_metres_and_up_becomes_y) {
    assert_vec(reach_of("", BRUNT_UP_AUTO), 1, 2, 3);
    assert_vec(reach_of(SETTING("UnitScaleFactor", "double", "2.54"), BRUNT_UP_AUTO), 2.54, 5.08, 7.62);
    assert_vec(reach_of(Z_UP, BRUNT_UP_AUTO), 1, 3, -2);
    assert_vec(reach_of(SETTING("UpAxis", "int", "2"), BRUNT_UP_AUTO), 1, 3, -2);
    assert_vec(reach_of(SETTING("CoordAxisSign", "int", "-1"), BRUNT_UP_AUTO), -1, 2, 3);
}

TEST(the_up_option_replaces_what_the_file_declares) {
    assert_vec(reach_of(Z_UP, BRUNT_UP_Y), 1, 2, 3);
    assert_vec(reach_of(Z_UP, BRUNT_UP_Z), 1, 3, -2);
}

TEST(a_mirrored_node_with_a_pivot_faces_outwards_and_keeps_its_material) {
    const char *node = SETTING("Lcl Scaling", "Lcl Scaling", "-2,1,0.5") SETTING("ScalingPivot", "Vector3D", "100,0,0");
    brunt_model *model = load_text(PATH, fbx_of("", node, "", "").at);
    assert_near(volume_of(&model->mesh), 1, 1e-6);
    assert_vec(bounds_of(&model->mesh).max, 3, 2, 1.5);
    assert_string_equal(model->parts[0]->name, "rock");
    assert_string_equal(model->materials[0]->name, "granite");
    assert_vec(br_load(model->materials[0]->base_color), 0.2, 0.4, 0.6);
    assert_near(model->materials[0]->roughness, 0.5, 1e-6);
    brunt_model_destroy(model);
}

TEST(textures_are_found_inside_the_file_and_beside_it) {
    bytes png = png_of(RED_THEN_CLEAR_BLUE, 2), embedded = {0};
    add_text(&embedded, TEXTURE("inside.png") "Video: 5, \"Video::v\", \"Clip\" {\nType: \"Clip\"\n"
                                              "RelativeFilename: \"inside.png\"\nContent: \"");
    add_base64(&embedded, png.at, png.size);
    add_text(&embedded, "\"\n}\n");
    save("fbx/model.fbm/rock.png", png.at, png.size);
    const bytes files[] = {fbx_of("", "", TEXTURE("..\\..\\Desktop\\Rock.png"), AS_COLOR_MAP),
                           fbx_of("", "", embedded.at, AS_COLOR_MAP "C: \"OO\",5,4\n")};
    for (int i = 0; i < 2; i++) {
        brunt_model *model = load_text(PATH, files[i].at);
        const brunt_texture *map = &model->materials[0]->base_color_map;
        assert_int_equal(model->warning_count, 0);
        assert_memory_equal(map->image->pixels, RED_THEN_CLEAR_BLUE, 8);
        assert_true(map->scale[1] == 1 && map->offset[1] == 0 && map->wrap[0] == BRUNT_WRAP_REPEAT);
        assert_vec(br_load(model->materials[0]->base_color), 1, 1, 1);
        brunt_model_destroy(model);
    }
}

// Starts a binary record. Each letter of `types` is a property: I, L, S (with its length first), or an array of 12, d
// or i.
static size_t open_record(bytes *fbx, const char *name, const char *types, ...) {
    bytes properties = {0};
    va_list values;
    va_start(values, types);
    for (const char *type = types; *type; type++) {
        add_bytes(&properties, type, 1);
        if (*type == 'I' || *type == 'L') {
            add_bytes(&properties, &(int64_t){va_arg(values, int)}, *type == 'I' ? 4 : 8);
            continue;
        }
        uint32_t size = *type == 'S' ? (uint32_t)va_arg(values, int) : *type == 'd' ? 96 : 48;
        if (*type != 'S')
            add_bytes(&properties, (uint32_t[]){12, 0}, 8);
        add_bytes(&properties, &size, 4);
        add_bytes(&properties, va_arg(values, const void *), size);
    }
    va_end(values);
    size_t start = fbx->size, end = start + RECORD_HEADER_SIZE + strlen(name) + properties.size;
    add_bytes(fbx, (uint32_t[]){(uint32_t)end, (uint32_t)strlen(types), (uint32_t)properties.size}, 12);
    add_text(fbx, "%c%s", (int)strlen(name), name);
    add_bytes(fbx, properties.at, properties.size);
    return start;
}

// Only for a record that has others inside it.
static void close_record(bytes *fbx, size_t start) {
    add_bytes(fbx, (char[RECORD_HEADER_SIZE]){0}, RECORD_HEADER_SIZE);
    memcpy(fbx->at + start, &(uint32_t){(uint32_t)fbx->size}, 4);
}

// The same tetrahedron. Assimp 5.2 cannot read the binary FBX that it exports.
static bytes binary_fbx(void) {
    bytes fbx = {"Kaydara FBX Binary  \0\x1a\0\xe8\x1c", 27};
    size_t section = open_record(&fbx, "FBXHeaderExtension", "");
    open_record(&fbx, "FBXVersion", "I", 7400);
    close_record(&fbx, section);
    section = open_record(&fbx, "Objects", "");
    size_t object = open_record(&fbx, "Geometry", "LSS", 1, 10, "\0\1Geometry", 4, "Mesh");
    open_record(&fbx, "Vertices", "d", (double[]){0, 0, 0, 100, 0, 0, 0, 200, 0, 0, 0, 300});
    open_record(&fbx, "PolygonVertexIndex", "i", (int32_t[]){0, 2, -2, 0, 1, -4, 0, 3, -3, 1, 2, -4});
    close_record(&fbx, object);
    object = open_record(&fbx, "Model", "LSS", 2, 11, "rock\0\1Model", 4, "Mesh");
    open_record(&fbx, "Version", "I", 232);
    close_record(&fbx, object);
    close_record(&fbx, section);
    section = open_record(&fbx, "Connections", "");
    open_record(&fbx, "C", "SLL", 2, "OO", 2, 0);
    open_record(&fbx, "C", "SLL", 2, "OO", 1, 2);
    close_record(&fbx, section);
    add_bytes(&fbx, (char[RECORD_HEADER_SIZE]){0}, RECORD_HEADER_SIZE);
    return fbx;
}

TEST(a_binary_file_loads_and_a_cut_one_does_not) {
    bytes binary = binary_fbx(), text = fbx_of("", "", "", "");
    save(PATH, binary.at, binary.size);
    brunt_model *model = load(PATH);
    assert_near(volume_of(&model->mesh), 1, 1e-6);
    assert_string_equal(model->parts[0]->name, "rock");
    brunt_model_destroy(model);
    assert_int_equal(load_every_truncation(PATH, binary.at, binary.size - RECORD_HEADER_SIZE, 1), 0);
    assert_int_equal(load_every_truncation(PATH, text.at, text.size - 1, 1), 0);
}

TEST(a_model_that_is_all_placeholder_black_gets_a_colour_and_a_warning) {
    bytes fbx = fbx_of("", "", "", "");
    char *color = strstr(fbx.at, "0.2,0.4,0.6");
    color[2] = color[6] = color[10] = '0';
    brunt_model *model = load_text(PATH, fbx.at);
    assert_true(model->materials[0]->base_color[0] > 0.1);
    assert_contains(model->warnings[0], "black");
    brunt_model_destroy(model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(units_become_metres_and_up_becomes_y),
        cmocka_unit_test(the_up_option_replaces_what_the_file_declares),
        cmocka_unit_test(a_mirrored_node_with_a_pivot_faces_outwards_and_keeps_its_material),
        cmocka_unit_test(textures_are_found_inside_the_file_and_beside_it),
        cmocka_unit_test(a_binary_file_loads_and_a_cut_one_does_not),
        cmocka_unit_test(a_model_that_is_all_placeholder_black_gets_a_colour_and_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
