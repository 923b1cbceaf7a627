// The shaders on a real context: as GLSL ES, and each technique against its C twin.
#include "base/random.h"
#include "brunt/render.h"
#include "collapse.h"
#include "feedback.h"
#include "vehicle/road.h"

#include <stdio.h>
#include <stdlib.h>

#define DAY 86400.0

static void assert_compiles_as_es(const char *name, GLenum stage, uint32_t features, const char *text) {
    GLuint shader = br_compile_shader(stage, ES_VERSION, features, text, &error);
    if (!shader)
        fail_msg("%s: %s", name, error.message);
    glDeleteShader(shader);
}

TEST(the_es_compiler_is_strict) {
    const char *desktop_only = "void main() { float f = 1; gl_Position = vec4(f); }";
    assert_int_not_equal(br_compile_shader(GL_VERTEX_SHADER, "#version 330 core\n", 0, desktop_only, &error), 0);
    assert_int_equal(br_compile_shader(GL_VERTEX_SHADER, ES_VERSION, 0, desktop_only, &error), 0);
    assert_int_equal(error.code, BRUNT_ERROR_GRAPHICS);
}

TEST(each_technique_compiles_alone_as_es) {
    int count = 0;
    for (const br_shader_file *file = br_shader_files; file->name; file++) {
        if (strchr(file->name, '/'))
            continue;
        char text[256];
        const char *needs = strstr(file->text, "Needs spiral.glsl") ? "#include \"spiral.glsl\"\n" : "";
        needs = strstr(file->text, "Needs lattice_noise.glsl") ? "#include \"lattice_noise.glsl\"\n" : needs;
        needs = strstr(file->text, "Needs flat_noise.glsl")
                    ? "#include \"lattice_noise.glsl\"\n#include \"flat_noise.glsl\"\n"
                    : needs;
        const char *lens = strstr(file->text, "Needs lens.glsl") ? "#include \"lens.glsl\"\n" : "";
        const char *sprites = strstr(file->text, "Needs sprites.glsl") ? "#include \"sprites.glsl\"\n" : "";
        const char *sky = strstr(file->text, "Needs sky.glsl") ? "#include \"sky.glsl\"\n" : "";
        (void)snprintf(text, sizeof text, "%s%s%s%s#include \"%s\"\nvoid main() {}\n", needs, sky, lens, sprites,
                       file->name);
        assert_compiles_as_es(file->name, GL_FRAGMENT_SHADER, 0, text);
        count++;
    }
    assert_true(count >= 8);
}

TEST(the_reference_programs_compile_as_es) {
    const uint32_t looks = BR_FEATURE_VAT - 1;
    const uint32_t feature_sets[] = {
        0,
        BR_FEATURE_CUT_OUT | 1u << BR_MAP_BASE_COLOR,
        looks | BR_FEATURE_VAT,
        looks | BR_FEATURE_PIECES,
        looks | BR_FEATURE_BONES | BR_FEATURE_CRUMPLE,
        looks | BR_FEATURE_WHEEL_BLUR,
        looks | BR_FEATURE_SKIN | BR_FEATURE_WOUNDS | BR_FEATURE_CANVAS,
        looks | BR_FEATURE_BONES | BR_FEATURE_WORN | BR_FEATURE_DAMAGE_MAP | BR_FEATURE_HOLES | BR_FEATURE_DISSOLVE,
        looks | BR_FEATURE_PIECES | BR_FEATURE_SHARDS,
        looks | BR_FEATURE_INSTANCED | BR_FEATURE_RAIN | BR_FEATURE_EROSION,
        looks | BR_FEATURE_BONES | BR_FEATURE_COPIES | BR_FEATURE_POLISH | BR_FEATURE_FAR_SHADOWS,
        looks | BR_FEATURE_DRAFT,
        looks | BR_FEATURE_VAT | BR_FEATURE_DECALS,
        BR_FEATURE_SKIN | BR_FEATURE_MOTION,
        BR_FEATURE_EROSION | BR_FEATURE_PELT};
    const GLenum stages[] = {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER};
    for (br_program_kind kind = 0; kind < BR_PROGRAM_KINDS; kind++) {
        for (size_t i = 0; i < (kind == BR_PROGRAM_SURFACE ? sizeof feature_sets / sizeof *feature_sets : 1); i++)
            for (int k = 0; k < 2; k++)
                assert_compiles_as_es(br_program_text(kind, stages[k]), stages[k], feature_sets[i],
                                      br_program_text(kind, stages[k]));
    }
}

TEST(a_renderer_puts_back_the_hosts_context) {
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = 8;
    brunt_renderer *renderer = brunt_renderer_create(&def, &error);
    assert_non_null(renderer);
    assert_ptr_equal(eglGetCurrentContext(), context.context);
    brunt_renderer_destroy(renderer);
    assert_ptr_equal(eglGetCurrentContext(), context.context);
}

static const char playback_shader[] =
    "#include \"masked_vat.glsl\"\n"
    "uniform highp sampler2D positions, rotations, mask;\n"
    "uniform float clock, frame_rate;\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 uv1;\n"
    "layout(location = 3) in vec2 uv2;\n"
    "layout(location = 4) in vec2 uv3;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    vec3 pivot = brunt_vat_pivot(uv2, uv3);\n"
    "    brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, mask, uv1, pivot, clock, frame_rate);\n"
    "    moved = brunt_vat_point(pose, pivot, position);\n"
    "    turned = brunt_vat_direction(pose, normal);\n"
    "}\n";

// A host as the manual describes it: it uploads only the rows of the mask that have changed.
typedef struct host {
    const brunt_vat *vat;
    brunt_masked_vat *instance;
    GLuint program, mask;
    fed_back *vertices;
} host;

static host open_host(const brunt_vat *vat, const char *version) {
    br_targets targets;
    assert_true(br_targets_create(&targets, 1, 1, 1, &error));
    glEnable(GL_RASTERIZER_DISCARD);
    GLsizei width = (GLsizei)vat->width, height = (GLsizei)vat->height;
    br_bind_texture(1, br_data_texture(GL_RGBA32F, GL_RGBA, width, height, vat->positions));
    br_bind_texture(2, br_data_texture(GL_RGBA32F, GL_RGBA, width, height, vat->rotations));
    upload_mesh(&vat->mesh);
    return (host){vat, brunt_masked_vat_create(vat, NULL, NULL), make_program(version, playback_shader),
                  br_data_texture(GL_R32F, GL_RED, width, (GLsizei)vat->rows_per_frame, NULL),
                  calloc(vat->mesh.vertex_count, sizeof(fed_back))};
}

static void run_shader(const host *h, double time) {
    brunt_mask_range changed = brunt_masked_vat_take_changes(h->instance);
    br_bind_texture(3, h->mask);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)changed.first_row, (GLsizei)h->vat->width, (GLsizei)changed.row_count,
                    GL_RED, GL_FLOAT, brunt_masked_vat_mask(h->instance) + changed.first_row * h->vat->width);
    glUniform1f(glGetUniformLocation(h->program, "clock"), brunt_masked_vat_clock(h->instance, time));
    glUniform1f(glGetUniformLocation(h->program, "frame_rate"), h->vat->frame_rate);
    feed_back(h->vat->mesh.vertex_count, h->vertices);
}

static br_vec vec_at(const float *at) {
    return (br_vec){at[0], at[1], at[2]};
}

static uint32_t piece_of(const brunt_vat *vat, uint32_t vertex) {
    const float *uv = brunt_stream_at(vat->mesh.uvs[1], 2, vertex);
    return (uint32_t)(uv[1] * (float)vat->height) * vat->width + (uint32_t)(uv[0] * (float)vat->width);
}

static void assert_vertex(const host *h, uint32_t vertex, brunt_pose pose, double tolerance) {
    const brunt_mesh *mesh = &h->vat->mesh;
    br_vec arm = br_sub(vec_at(brunt_stream_at(mesh->positions, 3, vertex)),
                        vec_at(&h->vat->pivots[piece_of(h->vat, vertex)].x));
    br_vec moved = br_add(br_rotate(pose.rotation, arm), vec_at(&pose.position.x));
    br_vec turned = br_rotate(pose.rotation, vec_at(brunt_stream_at(mesh->normals, 3, vertex)));
    assert_near(br_length(br_sub(vec_at(h->vertices[vertex].moved), moved)), 0, tolerance);
    assert_near(br_length(br_sub(vec_at(h->vertices[vertex].turned), turned)), 0, tolerance);
}

static void assert_twins_agree(const host *h, double time) {
    run_shader(h, time);
    for (uint32_t vertex = 0; vertex < h->vat->mesh.vertex_count; vertex++) {
        uint32_t piece = piece_of(h->vat, vertex);
        assert_vertex(h, vertex, brunt_masked_vat_pose(h->instance, piece, time), 1e-5);
        // Exactly, or cracks would show in a standing model.
        if (brunt_masked_vat_mask(h->instance)[piece] == 0)
            assert_memory_equal(h->vertices[vertex].moved, brunt_stream_at(h->vat->mesh.positions, 3, vertex), 12);
    }
}

static void play_from(const host *h, double start) {
    const double age = 0.333;
    uint32_t last = h->vat->piece_count - 1;
    brunt_masked_vat_reset(h->instance);
    assert_twins_agree(h, start);
    assert_true(brunt_masked_vat_eject_pieces(h->instance, &last, 1, start, NULL));
    assert_true(brunt_masked_vat_eject_sphere(h->instance, (brunt_vec3){1, 2, 1}, 0.7f, start + 0.1, NULL));
    assert_twins_agree(h, start + age);
    // The twins could agree on a clock that has lost its precision, so the frame is also worked out here.
    brunt_pose due = brunt_vat_sample(h->vat, last, (float)(h->vat->lead_ins[last] + age * COLLAPSE_FRAME_RATE));
    for (uint32_t vertex = 0; vertex < h->vat->mesh.vertex_count; vertex++)
        if (piece_of(h->vat, vertex) == last)
            assert_vertex(h, vertex, due, 2e-3);

    assert_true(brunt_masked_vat_eject_all(h->instance, start + 3 * DAY, NULL));
    assert_twins_agree(h, start + 3 * DAY + 0.47);
    assert_twins_agree(h, start + 40 * DAY);
}

static void play(uint32_t pieces, uint32_t rows_per_frame, const char *version) {
    collapse c = collapse_make((brunt_vec3){2, 2, 2}, pieces, -9);
    assert_int_equal(c.vat->rows_per_frame, rows_per_frame);
    host h = open_host(c.vat, version);
    play_from(&h, 0);
    play_from(&h, 30 * DAY + 0.123);
    brunt_masked_vat_destroy(h.instance);
    free(h.vertices);
    collapse_free(&c);
}

TEST(the_masked_vat_shader_agrees_with_its_twin) {
    play(40, 1, "#version 330 core\n");
    play(40, 1, ES_VERSION);
}

TEST(the_twins_agree_when_a_frame_wraps_over_rows) {
    play(BRUNT_VAT_MAX_WIDTH + 100, 2, "#version 330 core\n");
}

static const char surface_shader[] =
    "#include \"lattice_noise.glsl\"\n#include \"layers.glsl\"\n#include \"hairlines.glsl\"\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 mask;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    vec4 weights = brunt_layer_weights(brunt_layers(vec3(0.1, 0.25, 0.3), 0.04), mask.x, position);\n"
    "    brunt_hairlines cracks = brunt_hairlines(vec3(1.0, 0.0, 0.0), 2.0, 0.2, 0.7, 0.03);\n"
    "    moved = weights.xyz;\n"
    "    turned = vec3(weights.w, brunt_hairline(cracks, mask.y, mask.z, position, 1.5), 0.0);\n"
    "}\n";

static void compare_surfaces(const char *version) {
    enum { POINTS = 4000 };
    static float inputs[POINTS][6];
    static fed_back outputs[POINTS];
    br_random random = {1};
    for (int i = 0; i < 6 * POINTS; i++)
        inputs[i / 6][i % 6] =
            (float)(i % 6 < 3 ? br_random_between(&random, -2, 2) : br_random_unit(&random) * (i % 6 == 3 ? 0.4 : 1));
    brunt_stream positions = {inputs[0], sizeof inputs[0]}, masks = {inputs[0] + 3, sizeof inputs[0]};
    br_targets targets;
    assert_true(br_targets_create(&targets, 1, 1, 1, &error));
    glEnable(GL_RASTERIZER_DISCARD);
    upload_mesh(&(brunt_mesh){POINTS, 0, positions, masks, .uvs = {masks, masks, masks, masks}});
    make_program(version, surface_shader);
    feed_back(POINTS, outputs);
    int in_cracks = 0;
    for (int i = 0; i < POINTS; i++) {
        brunt_vec3 at = br_narrow(br_load(inputs[i]));
        float weights[4], crack = brunt_hairline(&(brunt_hairlines){{1, 0, 0}, 2, 0.2f, 0.7f, 0.03f}, inputs[i][4],
                                                 inputs[i][5], at, 1.5f);
        brunt_layer_weights(&(brunt_layers){{0.1f, 0.25f, 0.3f}, 0.04f}, inputs[i][3], at, weights);
        for (int k = 0; k < 4; k++)
            assert_near(k < 3 ? outputs[i].moved[k] : outputs[i].turned[0], weights[k], 1e-3);
        assert_near(outputs[i].turned[1], crack, 1e-2);
        in_cracks += crack > 0.2f;
    }
    assert_in_range(in_cracks, POINTS / 10, POINTS / 2);
}

TEST(the_layer_and_hairline_shaders_agree_with_their_twins) {
    compare_surfaces("#version 330 core\n");
    compare_surfaces(ES_VERSION);
}

static const char car_shader[] =
    "#include \"crumple.glsl\"\n#include \"wheel_blur.glsl\"\n"
    "uniform highp sampler2D positions, rotations;\n"
    "uniform brunt_lattice lattice;\n"
    "uniform int tap;\n"
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec3 normal;\n"
    "layout(location = 2) in vec2 part;\n"
    "out vec3 moved, turned;\n"
    "void main() {\n"
    "    brunt_bone bone = brunt_read_bone(rotations, int(part.x));\n"
    "    moved = brunt_bone_point(bone, position + bone.softness * brunt_crumple_move(positions, lattice, "
    "position).xyz);\n"
    "    turned = bone.softness > 0.0 ? brunt_crumple_normal(positions, lattice, position, normal) : "
    "normalize(normal);\n"
    "    turned = tap == 0 ? brunt_bone_direction(bone, turned) : vec3(brunt_wheel_blur_tap(normal.xy, 0.7, 0.6, tap), "
    "0.0);\n"
    "}\n";

static void run_car_shader(const brunt_rig *rig, const char *version, int tap, fed_back *outputs) {
    brunt_mesh mesh = sedan_mesh->mesh;
    const GLint size[] = {(GLint)sedan->lattice_size[0], (GLint)sedan->lattice_size[1], (GLint)sedan->lattice_size[2]};
    br_targets targets;
    assert_true(br_targets_create(&targets, 1, 1, 1, &error));
    glEnable(GL_RASTERIZER_DISCARD);
    mesh.uvs[1] = mesh.uvs[2] = mesh.uvs[3] = sedan_mesh->bones;
    upload_mesh(&mesh);
    GLuint program = make_program(version, car_shader);
    br_bind_texture(1, br_data_texture(GL_RGBA32F, GL_RGBA, size[1], size[0] * size[2], rig->lattice));
    br_bind_texture(2,
                    br_data_texture(GL_RGBA32F, GL_RGBA, 3, (GLsizei)sedan->def->part_count, &rig->bones->rotation.x));
    glUniform3fv(glGetUniformLocation(program, "lattice.origin"), 1, &sedan->lattice_origin.x);
    glUniform1f(glGetUniformLocation(program, "lattice.spacing"), sedan->lattice_spacing);
    glUniform3iv(glGetUniformLocation(program, "lattice.size"), 1, size);
    glUniform1i(glGetUniformLocation(program, "tap"), tap);
    feed_back(mesh.vertex_count, outputs);
}

TEST(the_crumple_and_wheel_shaders_agree_with_their_twins) {
    sedan_open(NULL);
    const uint32_t count = sedan_mesh->mesh.vertex_count;
    brunt_car_pose pose = {.body.rotation.w = 1, .wheels = {{0.05f, 0.3f, 2}}};
    for (uint32_t i = 0; i < sedan->def->sensor_count; i += 2)
        pose.dents[i] = (brunt_dent){0.25f, -0.5f, 1};
    pose.parts[part_named(sedan->def, "bonnet")].swing = 0.6f;
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    brunt_vec3 *twins = calloc(2 * (size_t)count, sizeof *twins);
    fed_back *outputs = calloc(count, sizeof *outputs);
    assert_done(twins && outputs && brunt_rig_update(rig, &pose, &last_error) &&
                brunt_rig_vertices(rig, sedan_mesh, true, twins, twins + count, &last_error));
    for (int pass = 0; pass < 3; pass++) {
        run_car_shader(rig, pass ? ES_VERSION : "#version 330 core\n", pass == 2 ? 9 : 0, outputs);
        for (uint32_t i = 0; i < count; i++) {
            float place[3] = {0};
            brunt_wheel_blur_tap(brunt_stream_at(sedan_mesh->mesh.normals, 3, i), 0.7f, 0.6f, 9, place);
            assert_near(br_length(br_sub(vec_at(outputs[i].moved), br_widen(twins[i]))), 0, 1e-5);
            assert_near(
                br_length(br_sub(vec_at(outputs[i].turned), pass == 2 ? vec_at(place) : br_widen(twins[count + i]))), 0,
                2e-3);
        }
    }
    free(twins);
    free(outputs);
    brunt_rig_destroy(rig);
    sedan_close(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_es_compiler_is_strict),
        cmocka_unit_test(each_technique_compiles_alone_as_es),
        cmocka_unit_test(the_reference_programs_compile_as_es),
        cmocka_unit_test(a_renderer_puts_back_the_hosts_context),
        cmocka_unit_test(the_masked_vat_shader_agrees_with_its_twin),
        cmocka_unit_test(the_twins_agree_when_a_frame_wraps_over_rows),
        cmocka_unit_test(the_layer_and_hairline_shaders_agree_with_their_twins),
        cmocka_unit_test(the_crumple_and_wheel_shaders_agree_with_their_twins),
    };
    return cmocka_run_group_tests(tests, open_context, close_context);
}
