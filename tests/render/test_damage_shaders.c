// The shaders of damage maps, holes and the dissolve, against their C twins.
#include "feedback.h"
#include "surface/sheet.h"

enum { SIDE = 32, POINTS = 20000, PAINTWORK = 0, TILT = 1, METAL = 2, GLASS = 3, PASSES = 4 };

#define PIXEL 0.0015f

static const char shader[] =
    "#include \"lattice_noise.glsl\"\n#include \"flat_noise.glsl\"\n#include \"damage.glsl\"\n#include \"holes.glsl\"\n"
    "#include \"dissolve.glsl\"\n"
    "uniform highp sampler2D positions, rotations;\n"
    "uniform int pass;\n"
    "uniform float width;\n"
    "layout(location = 0) in vec3 rest;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    brunt_damage_look look = brunt_damage_look(0.07, 1.5, 0.05, 0.4, 1.2, 0.9, vec3(0.0), vec3(0.0));\n"
    "    brunt_damage mapped = brunt_read_damage(positions, rest.xy);\n"
    "    brunt_paintwork w = brunt_paintwork_at(look, mapped, rest.xy * width, 0.0015);\n"
    "    brunt_piercing p = brunt_piercing_at(rotations, 3, float(pass - 1), rest, 0.0015);\n"
    "    moved = pass == 0 ? vec3(w.crack, w.dull, w.primer) : pass == 1 ? w.tilt : vec3(p.bore, p.primer, p.bare);\n"
    "    turned = pass == 0 ? vec3(w.bare, w.paint, mapped.paint)\n"
    "             : pass == 1 ? vec3(brunt_is_dissolved(rest, 0.4)) : vec3(p.crack, 50.0 * p.depth, 0.0);\n"
    "}\n";

static const brunt_damage_look LOOK = {sizeof LOOK, 0.07f, 1.5f, 0.05f, 0.4f, 1.2f, 0.9f};
static const brunt_hole HOLES[] = {{{0.3f, 0.3f, 0}, 0.25f, {0, 0, 1}, BRUNT_COAT_METAL, 0.05f, 11},
                                   {{0.5f, 0.5f, 0}, 0.5f, {0, 0.6f, 0.8f}, BRUNT_COAT_PANE, 0.03f, 4000},
                                   {{0.8f, 0.2f, 0}, 0.3f, {0, 0, -1}, BRUNT_COAT_PANE, 0, 7}};

static uint8_t pixels[SIDE * SIDE * 4];
static float points[POINTS][3];
static fed_back outputs[POINTS];

static fed_back twin(const brunt_marks *marks, int pass, const float *at) {
    brunt_paintwork w = brunt_paintwork_at(marks, &LOOK, at[0], at[1], PIXEL);
    brunt_piercing p = brunt_piercing_at(marks, (uint32_t)pass - 1, br_narrow(br_load(at)), PIXEL);
    float gone = brunt_is_dissolved(br_narrow(br_load(at)), 0.4f);
    return pass == PAINTWORK ? (fed_back){{w.crack, w.dull, w.primer}, {w.bare, w.paint, (float)w.paint_number}}
           : pass == TILT    ? (fed_back){{w.tilt.x, w.tilt.y, w.tilt.z}, {gone, gone, gone}}
                             : (fed_back){{p.bore, p.primer, p.bare}, {p.crack, 50 * p.depth, 0}};
}

static void upload_inputs(void) {
    br_random random = {5};
    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = (uint8_t)(br_random_bits(&random) | (i % 4 == CODE ? 0xc0 : 0));
    for (int i = 0; i < POINTS; i++)
        for (int k = 0; k < 2; k++)
            points[i][k] = (float)br_random_unit(&random);
    brunt_stream all = {*points, sizeof *points};
    upload_mesh(&(brunt_mesh){POINTS, 0, all, all, .uvs = {all, all, all, all}});
    GLuint map = br_data_texture(GL_RGBA8, GL_RGBA, SIDE, SIDE, NULL);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, SIDE, SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    br_bind_texture(2, br_data_texture(GL_RGBA32F, GL_RGBA, 3, 3, &HOLES->position.x));
    br_bind_texture(1, map);
}

// A few points lie on an edge, where rounding decides.
static void compare(const brunt_marks *marks, int pass) {
    // Of the six outputs, those that some points must show.
    static const int SHOWN[PASSES] = {077, 077, 027, 011};
    int differ = 0, shown = 0;
    for (int i = 0; i < POINTS; i++) {
        fed_back wanted = twin(marks, pass, points[i]);
        bool is_same = true;
        for (int k = 0; k < 6; k++) {
            float own = k < 3 ? wanted.moved[k] : wanted.turned[k - 3];
            is_same &= fabsf(own - (k < 3 ? outputs[i].moved[k] : outputs[i].turned[k - 3])) < 0.01f;
            shown |= (own > 0.2f) << k;
        }
        differ += !is_same;
    }
    assert_in_range(differ, 0, POINTS / 500);
    assert_int_equal(shown, SHOWN[pass]);
}

TEST(they_agree_with_their_twins) {
    const char *const versions[] = {"#version 330 core\n", ES_VERSION};
    sheet s = make_sheet(make_grid(flat_form, 1, 1, 0), BRUNT_SUBSTANCE_METAL, SIDE);
    brunt_marks marks = {s.proxy, pixels, .holes = HOLES, .hole_count = 3};
    br_targets targets;
    assert_true(br_targets_create(&targets, 4, 4, 1, &error));
    br_target_bind(&targets.picture);
    upload_inputs();
    for (int i = 0; i < 2; i++) {
        GLuint program = make_program(versions[i], shader);
        glUniform1f(glGetUniformLocation(program, "width"), SIDE * s.proxy->texel);
        for (int pass = 0; pass < PASSES; pass++) {
            glUniform1i(glGetUniformLocation(program, "pass"), pass);
            feed_back(POINTS, outputs);
            compare(&marks, pass);
        }
    }
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_agree_with_their_twins),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
