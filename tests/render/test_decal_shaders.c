// shaders/decals.glsl against its C twin.
#include "feedback.h"

#include "base/random.h"
#include "brunt/decals.h"

enum { POINTS = 20000, PASSES = 2, DECALS = 100 };

#define PIXEL 0.002f

static const char shader[] =
    "#include \"lattice_noise.glsl\"\n#include \"flat_noise.glsl\"\n#include \"decals.glsl\"\n"
    "uniform highp sampler2D positions;\n"
    "uniform int pass;\n"
    "layout(location = 0) in vec3 rest;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    brunt_decal_cover c = brunt_decals_cover(positions, rest, vec3(0.0, 0.0, 1.0), 0.002);\n"
    "    moved = pass == 0 ? vec3(c.pit, c.chip, c.dust) : c.tilt;\n"
    "    turned = pass == 0 ? vec3(c.blood, c.pool, c.dry * c.blood) : vec3(c.matter * c.chip, 0.0, 0.0);\n"
    "}\n";

static float texels[4 * BRUNT_DECAL_TEXELS], points[POINTS][3];
static fed_back outputs[POINTS];

// Every look, of many ages and at many slants, in every word of the slabs' masks.
static void scatter_decals(br_random *random) {
    brunt_decals *decals = brunt_decals_create(NULL, &error);
    for (uint32_t i = 0; i < DECALS; i++) {
        brunt_decal_def def = brunt_decal_def_default();
        def.kind = i % 4 ? BRUNT_DECAL_BULLET : BRUNT_DECAL_BLOOD;
        def.radius = i % 4 ? 0.1f : 0.4f;
        def.site.material = i % BRUNT_MATTERS;
        def.site.position = (brunt_vec3){(float)br_random_unit(random) * 2, (float)br_random_unit(random) * 2};
        def.site.normal = br_narrow(br_add((br_vec){0, 0, 1}, br_random_direction(random)));
        def.travel = br_narrow(br_random_direction(random));
        assert_true(brunt_decals_add(decals, &def, i, &error));
    }
    assert_int_equal(brunt_decals_gather(decals, (brunt_actor_id){0}, (brunt_body_id){0}, DECALS, texels),
                     BRUNT_MAX_SHOWN_DECALS);
    brunt_decals_destroy(decals);
}

// A few points lie on an edge, where rounding decides.
static void compare(int pass) {
    // Of the six outputs, those that some points must show.
    static const int SHOWN[PASSES] = {077, 017};
    int differ = 0, shown = 0;
    for (int i = 0; i < POINTS; i++) {
        brunt_decal_cover c = brunt_decals_cover(texels, br_narrow(br_load(points[i])), (brunt_vec3){0, 0, 1}, PIXEL);
        const float wanted[PASSES][6] = {{c.pit, c.chip, c.dust, c.blood, c.pool, c.dry * c.blood},
                                         {c.tilt.x, c.tilt.y, c.tilt.z, (float)c.matter * c.chip}};
        bool is_same = true;
        for (int k = 0; k < 6; k++) {
            is_same &= fabsf(wanted[pass][k] - (k < 3 ? outputs[i].moved[k] : outputs[i].turned[k - 3])) < 0.01f;
            shown |= (wanted[pass][k] > 0.2f) << k;
        }
        differ += !is_same;
    }
    assert_in_range(differ, 0, POINTS / 2000);
    assert_int_equal(shown, SHOWN[pass]);
}

TEST(it_agrees_with_its_twin) {
    br_random random = {5};
    br_targets targets;
    assert_true(br_targets_create(&targets, 4, 4, 1, &error));
    br_target_bind(&targets.picture);
    scatter_decals(&random);
    for (int i = 0; i < POINTS; i++)
        br_store(points[i], (br_vec){br_random_between(&random, -0.5, 2.5), br_random_between(&random, -0.5, 2.5),
                                     br_random_between(&random, -0.1, 0.1)});
    brunt_stream all = {*points, sizeof *points};
    upload_mesh(&(brunt_mesh){POINTS, 0, all, all, .uvs = {all, all, all, all}});
    br_bind_texture(1, br_data_texture(GL_RGBA32F, GL_RGBA, BRUNT_DECAL_TEXELS, 1, texels));
    for (int is_es = 0; is_es < 2; is_es++) {
        GLuint program = make_program(is_es ? ES_VERSION : "#version 330 core\n", shader);
        for (int pass = 0; pass < PASSES; pass++) {
            glUniform1i(glGetUniformLocation(program, "pass"), pass);
            feed_back(POINTS, outputs);
            compare(pass);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_agrees_with_its_twin),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
