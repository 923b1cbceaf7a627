// The shaders of skins and wounds, against their C twins.
#include "character/stage.h"
#include "feedback.h"

#include <stdlib.h>

enum { STAMP_SIZE = 32 };

static const char skin_shader[] =
    "#include \"lattice_noise.glsl\"\n#include \"skin.glsl\"\n#include \"wounds.glsl\"\n"
    "uniform highp sampler2D positions, rotations, mask;\n"
    "uniform int pass;\n"
    "uniform float size;\n"
    "layout(location = 0) in vec3 rest;\n"
    "layout(location = 1) in vec3 weights;\n"
    "layout(location = 2) in vec2 first;\n"
    "layout(location = 3) in vec2 last;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    highp uvec2 own = brunt_wound_mask(positions, int(first.x));\n"
    "    brunt_cover c = brunt_wounds_cover(rotations, own, rest, brunt_skin_height(rest, size), mask);\n"
    "    vec4 all_weights = vec4(weights, 1.0 - weights.x - weights.y - weights.z);\n"
    "    moved = pass == 0 ? brunt_skin(positions, ivec4(first, last), all_weights, rest, 1.0) : vec3(c.blood, c.wet, "
    "c.mud);\n"
    "    turned = pass == 0 ? brunt_wounds_dent(rotations, own, rest) : vec3(c.burn + 2.0 * c.ash, c.dry * c.blood, "
    "c.core + 2.0 * c.embers);\n"
    "}\n";

static uint8_t stamp_pixels[STAMP_SIZE][BRUNT_STAMPS * STAMP_SIZE][4];
static const brunt_image stamps = {"", BRUNT_STAMPS *STAMP_SIZE, STAMP_SIZE, **stamp_pixels};

// Every shape in every stain, of many ages, and in both halves of the mask.
static brunt_wounds *wound_all_over(void) {
    brunt_wounds *wounds = brunt_wounds_create(mannequin, NULL, &stage_error);
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        brunt_wound_def def = brunt_wound_def_default();
        float x = i % 2 ? 0.11f : -0.11f, y = 0.25f + 0.018f * (float)i;
        def.spot = spot_at(x, y);
        def.shape = i % 4;
        def.stain = i % BRUNT_STAINS;
        def.stamp = i / 4 % BRUNT_STAMPS;
        def.healing = 80;
        for (int k = 0; k < 3; k++)
            def.corners[k] = spot_at(x + (k < 2 ? 0.015f : 0), y + (k ? 0.05f : 0.01f)).position;
        assert_went_well(brunt_wounds_add(wounds, &def, i, &stage_error) == i);
    }
    brunt_wounds_update(wounds, BRUNT_MAX_WOUNDS);
    return wounds;
}

static void upload_vertices(void) {
    uint32_t count = mannequin_model->mesh.vertex_count;
    float(*inputs)[10] = calloc(count, sizeof *inputs);
    assert_non_null(inputs);
    for (uint32_t v = 0; v < count; v++) {
        memcpy(inputs[v], brunt_stream_at(mannequin_model->mesh.positions, 3, v), sizeof(float[3]));
        memcpy(inputs[v] + 3, mannequin->influences[v].weights, sizeof(float[3]));
        for (int k = 0; k < 4; k++)
            inputs[v][6 + k] = mannequin->influences[v].bones[k];
    }
    brunt_stream first = {*inputs + 6, sizeof *inputs}, last = {*inputs + 8, sizeof *inputs};
    upload_mesh(&(brunt_mesh){
        count, 0, {*inputs, sizeof *inputs}, {*inputs + 3, sizeof *inputs}, .uvs = {first, first, last, last}});
    free(inputs);
}

static void upload_textures(const posed *p, const brunt_wounds *wounds) {
    float bones[MOST_BONES][12] = {{0}};
    for (uint32_t i = 0; i < mannequin->bone_count; i++) {
        brunt_pose move = br_pose_mul(p->bones[i], br_pose_inverse(mannequin_model->skin->bones[i].bind));
        memcpy(bones[i], &move.rotation, sizeof move.rotation);
        memcpy(bones[i] + 4, &move.position, sizeof move.position);
        for (int k = 0; k < 4; k++)
            bones[i][8 + k] = (uint16_t)(wounds->masks[i] >> 16 * k);
    }
    br_bind_texture(1, br_data_texture(GL_RGBA32F, GL_RGBA, 3, MOST_BONES, *bones));
    br_bind_texture(2, br_data_texture(GL_RGBA32F, GL_RGBA, BRUNT_WOUND_TEXELS, BRUNT_MAX_WOUNDS, wounds->texels));
    GLuint picture;
    glGenTextures(1, &picture);
    br_bind_texture(3, picture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)stamps.width, STAMP_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 stamp_pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}

static void assert_agrees(const brunt_wounds *wounds, uint32_t vertex, brunt_vec3 skinned, fed_back moves,
                          fed_back covers) {
    brunt_vec3 rest = br_narrow(br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, vertex)));
    uint32_t bone = mannequin->influences[vertex].bones[0];
    brunt_cover c = brunt_wounds_cover(wounds, bone, rest, &stamps);
    double core = c.core + 2 * brunt_wounds_embers(wounds, bone, rest, &stamps);
    assert_near(distance_between(br_narrow(br_load(moves.moved)), skinned), 0, 1e-5);
    assert_near(distance_between(br_narrow(br_load(moves.turned)), brunt_wounds_dent(wounds, bone, rest)), 0, 1e-5);
    // A stamp is filtered in 8 bits, and its edge is steep.
    assert_near(br_length(br_sub(br_load(covers.moved), br_load(c.stains))), 0, 0.08);
    assert_near(
        br_length(br_sub(br_load(covers.turned), (br_vec){c.stains[3] + 2 * c.stains[4], c.dry * c.stains[0], core})),
        0, 0.08);
}

TEST(the_skin_and_wound_shaders_agree_with_their_twins) {
    mannequin_open(NULL);
    brunt_standard_stamps(STAMP_SIZE, **stamp_pixels);
    uint32_t count = mannequin_model->mesh.vertex_count, bloody = 0;
    brunt_wounds *wounds = wound_all_over();
    posed run = pose_in(mannequin, RUN, 0.3);
    brunt_vec3 *skinned = calloc(count, sizeof *skinned);
    fed_back *outputs = calloc(2 * (size_t)count, sizeof *outputs);
    br_targets targets;
    assert_went_well(skinned && outputs && br_targets_create(&targets, 1, 1, 1, &stage_error) &&
                     brunt_figure_skin(mannequin, run.bones, skinned, NULL, &stage_error));
    glEnable(GL_RASTERIZER_DISCARD);
    upload_vertices();
    upload_textures(&run, wounds);
    make_hlsl_program("wounds.vert");
    for (int pass = 0; pass < 2; pass++) {
        set_constants(mannequin->size, (float)pass, 0, 0);
        feed_back(count, outputs + (size_t)pass * count);
    }
    // The HLSL leaves skinning to its engine.
    for (uint32_t v = 0; v < count; v++)
        assert_agrees(wounds, v, br_narrow(br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, v))), outputs[v],
                      outputs[count + v]);
    for (int is_es = 0; is_es < 2; is_es++) {
        GLuint program = make_program(is_es ? ES_VERSION : "#version 330 core\n", skin_shader);
        glUniform1f(glGetUniformLocation(program, "size"), mannequin->size);
        for (int pass = 0; pass < 2; pass++) {
            glUniform1i(glGetUniformLocation(program, "pass"), pass);
            feed_back(count, outputs + (size_t)pass * count);
        }
        for (uint32_t v = 0; v < count; v++) {
            assert_agrees(wounds, v, skinned[v], outputs[v], outputs[count + v]);
            bloody += outputs[count + v].moved[0] > 0.5f;
        }
    }
    assert_in_range(bloody, 200, count);
    free(skinned);
    free(outputs);
    brunt_wounds_destroy(wounds);
    mannequin_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_skin_and_wound_shaders_agree_with_their_twins),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
