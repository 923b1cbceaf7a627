// The shaders of text rain and of erosion, against their twins.
#include "base/random.h"
#include "brunt/looks.h"
#include "feedback.h"

enum { POINTS = 2000 };

static const char shader[] =
    "#include \"lattice_noise.glsl\"\n#include \"text_rain.glsl\"\n#include \"erosion.glsl\"\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 progress;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    brunt_text_rain rain = brunt_text_rain(progress.x, 0.0, 0.05, 1.0, -1.0, vec3(1.0), 0.0);\n"
    "    moved.x = brunt_rain_cover(rain, position);\n"
    "    rain.arrives = 1.0;\n"
    "    moved.y = brunt_rain_cover(rain, position);\n"
    "    brunt_erosion e = brunt_erosion(0.0, 2.0, 1.8, 0.0, 1.0, vec3(0.5), vec3(1.0), vec3(0.0));\n"
    "    moved.z = brunt_erosion_time(e, position);\n"
    "    turned = vec3(0.0);\n"
    "}\n";

static float points[POINTS][6];
static fed_back outputs[POINTS];

static void compare(void) {
    brunt_text_rain rain = brunt_text_rain_default();
    brunt_erosion erosion = brunt_erosion_default();
    rain.top = 1;
    rain.bottom = -1;
    erosion.reach = 1.8f;
    erosion.origin = (brunt_vec3){0.5f, 0.5f, 0.5f};
    int differ = 0;
    for (int i = 0; i < POINTS; i++) {
        brunt_vec3 at = br_narrow(br_load(points[i]));
        rain.progress = points[i][3];
        for (int arrives = 0; arrives < 2; arrives++) {
            rain.arrives = arrives;
            differ += outputs[i].moved[arrives] != brunt_text_rain_cover(&rain, at);
        }
        assert_near(outputs[i].moved[2], 2 * brunt_erosion_share(&erosion, at), 1e-4);
    }
    // A point on the border of a glyph's cell may go either way.
    assert_in_range(differ, 0, 2);
}

TEST(they_agree_with_their_twins) {
    const char *const versions[] = {"#version 330 core\n", ES_VERSION};
    br_random random = br_random_for(1, 0);
    br_targets targets;
    assert_true(br_targets_create(&targets, 4, 4, 1, &error));
    br_target_bind(&targets.picture);
    for (int i = 0; i < POINTS; i++) {
        br_store(points[i], br_random_in_cube(&random));
        points[i][3] = (float)br_random_unit(&random);
    }
    const brunt_stream first = {points[0], sizeof *points}, second = {points[0] + 3, sizeof *points};
    upload_mesh(&(brunt_mesh){POINTS, 0, first, second, .uvs = {first, first, first, first}});
    for (int i = 0; i < 2; i++) {
        make_program(versions[i], shader);
        feed_back(POINTS, outputs);
        compare();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_their_twins),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
