// Skeletons, skins and clips.
#include "base/angle.h"
#include "base/pose.h"
#include "brunt/figure.h"
#include "gltf_builder.h"

// The tetrahedron's top corner is on the second joint, which is bound at a height of 0.5. A second tetrahedron is rigid
// gear on that joint. The default pose is not the bind pose, and the armature is scaled by 2.
#define SKINNED                                                                                                        \
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':2,'WEIGHTS_0':3},'indices':1}]},{'primitives':["  \
    "{" TETRA_PRIMITIVE "}]}],"                                                                                        \
    "'nodes':[{'name':'armature','scale':[2,2,2],'children':[1,3]},{'name':'base','children':[2]},"                    \
    "{'name':'tip','translation':[0,0.75,0],'children':[4]},{'mesh':0,'skin':0},{'name':'hat','mesh':1,'translation':" \
    "[3,0,0]}],"                                                                                                       \
    "'scenes':[{'nodes':[0]}],'skins':[{'joints':[1,2],'inverseBindMatrices':4}],"
#define CLIP(name, kind, keys, path)                                                                                   \
    "{'name':'" name "','samplers':[{'input':5,'output':" #keys ",'interpolation':'" kind                              \
    "'}],'channels':[{'sampler':0,'target':{'node':2,'path':'" path "'}}]}"

static brunt_model *load_skinned(const char *path, brunt_error *error) {
    brunt_import_def def = brunt_import_def_default();
    def.skinned = true;
    return brunt_model_read(path, &def, error);
}

static bytes sample_file(void) {
    gltf_builder b = tetra_builder();
    float weights[16] = {0}, unbinds[32] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    uint8_t joints[16] = {0};
    for (size_t v = 0; v < 4; v++) {
        weights[4 * v] = 1;
        joints[4 * v] = TETRA_POSITIONS[3 * v + 1] > 0;
    }
    memcpy(unbinds + 16, unbinds, sizeof(float[16]));
    unbinds[29] = -0.5f;
    add_accessor(&b, add_view(&b, joints, sizeof joints, ""), UNSIGNED_BYTE, "VEC4", 4, "");
    add_floats(&b, weights, 4, 4);
    add_accessor(&b, add_view(&b, unbinds, sizeof unbinds, ""), FLOAT, "MAT4", 2, "");
    add_accessor(&b, add_view(&b, (float[]){0, 2}, 8, ""), FLOAT, "SCALAR", 2, ",'min':[0],'max':[2]");
    add_floats(&b, (float[]){0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f}, 2, 4);
    add_floats(&b, (float[]){0, 1, 0, 0, 2, 0}, 2, 3);
    add_floats(&b, (float[]){0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}, 6, 3);
    return glb_of(&b, SKINNED "'animations':[" CLIP("turn", "LINEAR", 6, "rotation") "," CLIP(
                          "hop", "STEP", 7, "translation") "," CLIP("ease", "CUBICSPLINE", 8, "translation") "]");
}

// Where the skin's top corner, and the gear's first one, are.
static void place_corners(const brunt_figure *figure, uint32_t clip, double time, br_vec *top, br_vec *gear) {
    brunt_pose pose[8];
    brunt_vec3 points[24];
    assert_true(figure->bone_count <= 8 && figure->model->mesh.vertex_count <= 24 &&
                brunt_figure_sample(figure, clip, time, false, pose, NULL));
    brunt_figure_resolve(figure, (brunt_pose){.rotation = BR_NO_TURN}, pose, pose);
    assert_true(brunt_figure_skin(figure, pose, points, NULL, NULL));
    *top = *gear = br_splat(NAN);
    for (uint32_t v = 0; v < figure->model->mesh.vertex_count; v++) {
        br_vec rest = br_load(brunt_stream_at(figure->model->mesh.positions, 3, v));
        *top = br_distance_squared(rest, (br_vec){0, 2, 0}) < 1e-6 ? br_widen(points[v]) : *top;
        *gear = br_distance_squared(rest, (br_vec){6, 1, 0}) < 1e-6 ? br_widen(points[v]) : *gear;
    }
}

TEST(a_skin_comes_in_its_bind_pose_with_its_gear_and_plays_each_kind_of_key) {
    bytes file = sample_file();
    brunt_error error;
    br_vec top, gear;
    save("skinned.glb", file.at, file.size);
    brunt_model *model = load_skinned("skinned.glb", &error);
    brunt_figure *figure = model ? brunt_figure_create(model, NULL, &error) : NULL;
    assert_non_null(figure);
    assert_true(model->skin->clip_count == 3 && model->skin->clips->duration == 2);
    assert_string_equal(model->skin->clips[1].name, "hop");
    place_corners(figure, BRUNT_NONE, 0, &top, &gear);
    assert_vec(top, 0, 2.5, 0);
    assert_vec(gear, 6, 1.5, 0);
    place_corners(figure, 0, 1, &top, &gear);
    assert_vec(top, -sqrt(0.5), 1.5 + sqrt(0.5), 0);
    assert_vec(gear, 6 * sqrt(0.5), 1.5 + 6 * sqrt(0.5), 0);
    place_corners(figure, 1, 1.5, &top, &gear);
    assert_vec(top, 0, 3, 0);
    place_corners(figure, 2, 0.5, &top, &gear);
    assert_vec(top, 0, 3 + 2 * 0.15625, 0);
    brunt_figure_destroy(figure);
    brunt_model_destroy(model);
}

TEST(a_model_with_no_skeleton_says_so) {
    brunt_error error;
    save_text("still.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_null(load_skinned("still.obj", &error));
    assert_contains(error.message, "no skeleton");
    assert_null(load_skinned("builtin:wall", &error));
    assert_contains(error.message, "skeleton");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_comes_in_its_bind_pose_with_its_gear_and_plays_each_kind_of_key),
        cmocka_unit_test(a_model_with_no_skeleton_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
