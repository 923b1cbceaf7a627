// Particles and shards on the GPU, against the C path.
#include "brunt/render_effects.h"
#include "effects/spray.h"
#include "studio.h"

enum { COUNT = 400, SIDE = PHOTO_SIZE };

static brunt_particle read_back[COUNT];

// The same effect twice: in C, and as births for the GPU.
typedef struct twins {
    brunt_effects *own, *listed;
    brunt_gpu_particles *gpu;
} twins;

static twins make_twins(brunt_emitter e, brunt_effects_def def, brunt_cue cue) {
    e.capacity = COUNT;
    e.is_cosmetic = true;
    twins t = {make_spray(&e, &def)};
    def.uses_gpu = true;
    t.listed = make_spray(&e, &def);
    assert_non_null(t.gpu = brunt_upload_emitter(studio, &e, &spray_error));
    start_spray(t.own, cue);
    start_spray(t.listed, cue);
    return t;
}

static void run_twins(const twins *t, int steps) {
    for (int i = 0; i < steps; i++) {
        run_spray(t->own, FRAME, 1);
        run_spray(t->listed, FRAME, 1);
        assert_true(brunt_gpu_step(t->gpu, brunt_effects_get_stats(t->listed), brunt_effects_batch(t->listed, 0),
                                   &spray_error));
    }
    assert_int_equal(live_in(t->listed), 0);
}

// Rounding decides in which step a few of them bounce.
static void assert_twins_agree(const twins *t, double tolerance, uint32_t strays) {
    uint32_t matched = 0, alive = 0;
    assert_true(brunt_gpu_read(t->gpu, read_back, COUNT, &spray_error));
    for (uint32_t i = 0; i < COUNT; i++) {
        alive += read_back[i].left > 0;
        for (uint32_t k = 0; read_back[i].left > 0 && k < live_in(t->own); k++) {
            brunt_particle own = particle_of(t->own, k);
            matched += own.seed == read_back[i].seed &&
                       fabsf(own.left - read_back[i].left) + fabsf(own.radius - read_back[i].radius) < 1e-4f &&
                       br_length(br_sub(br_widen(own.position), br_widen(read_back[i].position))) < tolerance;
        }
    }
    assert_true(alive > COUNT / 4);
    assert_near(alive, live_in(t->own), 1);
    assert_in_range(alive - matched, 0, strays);
}

static void free_twins(const twins *t) {
    brunt_effects_destroy(t->own);
    brunt_effects_destroy(t->listed);
}

TEST(births_flight_and_bounces_agree_as_the_ring_wraps) {
    brunt_emitter e = lively_emitter(90);
    brunt_effects_def def = bare_def();
    brunt_cue cue = cue_at(1, 0.5f, 2);
    def.air = (brunt_air){{0, -9.81f, 0}, {2, 0, 1}, 0};
    e.rate = 330;
    e.duration = 5;
    e.life = (brunt_span){0.3f, 0.8f};
    e.inherit = 0.5f;
    cue.direction = (brunt_vec3){1, 1, 0};
    cue.velocity = (brunt_vec3){0, 0, 2};
    cue.scale = 1.2f;
    twins t = make_twins(e, def, cue);
    for (int i = 0; i < 3; i++) {
        run_twins(&t, 35);
        assert_twins_agree(&t, 1e-3, 2);
    }
    free_twins(&t);
}

// A table top at y = 0, which fills a view from above and to one side.
static brunt_view_def draw_table(void) {
    shape table = {0};
    shape_box(&table, (br_vec){-20, -1, -20}, (br_vec){20, 0, 20});
    brunt_mesh mesh = shape_mesh(&table);
    studio_draw(&mesh, &(brunt_material){.name = "", .base_color = {0, 0, 0, 1}, .roughness = 1}, NULL);
    shape_free(&table);
    brunt_view_def view = studio_front_view();
    view.camera = (brunt_camera){{0, 4, 3}, {0, 0, 0}, 0.8f};
    return view;
}

TEST(both_collide_with_the_depth_buffer_alike) {
    static float ranges[SIDE * SIDE];
    brunt_emitter e = lively_emitter(COUNT);
    e.speed = (brunt_span){0, 1};
    e.swirl = 0;
    twins t = make_twins(e, bare_def(), cue_at(0, 1, 0));
    brunt_view_def view = draw_table();
    brunt_depth_map depths = {brunt_lens_make(view.camera.eye, view.camera.target, view.camera.fov, 1), SIDE, SIDE,
                              ranges};
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE;
        ranges[i] = 4 / (4 - brunt_lens_unproject(&depths.lens, (brunt_vec3){0, (2 * (float)row + 1) / SIDE - 1, 1}).y);
    }
    assert_true(brunt_effects_set_depths(t.own, &depths, &spray_error));
    run_twins(&t, 90);
    assert_true(brunt_draw_gpu_particles(studio, t.gpu, 0, &spray_error));
    studio_shoot(&view);
    assert_twins_agree(&t, 0.01, 4);
    for (int i = 0; i < COUNT; i++)
        assert_near(read_back[i].position.y, 0, 0.01);
    free_twins(&t);
}

TEST(each_form_is_drawn_as_its_twin_is) {
    const brunt_form forms[] = {BRUNT_FORM_SPRITE, BRUNT_FORM_STREAK, BRUNT_FORM_MESH};
    brunt_view_def view = studio_front_view();
    view.bloom = 0.01f; // So that every form goes through the same passes.
    photo empty = studio_shoot(&view);
    for (int i = 0; i < 3; i++) {
        brunt_emitter e = lively_emitter(60);
        brunt_cue cue = cue_at(0, 0.3f, 0);
        e.form = forms[i];
        e.life = (brunt_span){0.5f, 1};
        e.spin = 20;
        e.growth = (brunt_curve){3, {1, 4, 2}};
        e.opacity = (brunt_curve){1, {0}};
        e.glow = (brunt_curve){2, {2, 0}};
        e.color = (brunt_gradient){2, {{1, 0, 1}, {0, 1, 1}}};
        e.is_tinted = true;
        cue.tint.z = 0.1f;
        twins t = make_twins(e, bare_def(), cue);
        run_twins(&t, 15);
        assert_true(brunt_draw_effects(studio, t.own, 0.01f, &spray_error));
        photo own = studio_shoot(&view);
        assert_true(brunt_draw_gpu_particles(studio, t.gpu, 0.01f, &spray_error));
        photo other = studio_shoot(&view);
        assert_true(photo_differences(&own, &empty, 20) > 200);
        assert_in_range(photo_differences(&own, &other, 6), 0, 8);
        free_twins(&t);
    }
}

// One shard: an upright plate, 1 m square.
TEST(a_shard_falls_as_a_particle_would_and_lies_flat_on_what_the_camera_sees) {
    static const float zeros[36];
    shape plate = {0};
    shape_box(&plate, (br_vec){-0.5, -0.5, -0.005}, (br_vec){0.5, 0.5, 0.005});
    brunt_shards shards = {.mesh = shape_mesh(&plate), .numbers = {zeros}, .count = 1, .radius = 0.7f};
    brunt_gpu_particles *gpu =
        brunt_upload_gpu_shards(studio, brunt_upload_shards(studio, &shards, NULL, NULL), &shards, &spray_error);
    assert_true(
        brunt_gpu_launch(gpu, &(brunt_shard_pose){{0, 0, 0, 1}, {0, 1, 0}}, &(brunt_vec3){0, 1, 0}, &spray_error));
    const brunt_effects_stats stats = {.step = FRAME, .air = bare_def().air};
    for (int i = 0; i < 150; i++) {
        assert_true(brunt_gpu_step(gpu, &stats, NULL, &spray_error));
        if (i == 11) {
            assert_true(brunt_gpu_read(gpu, read_back, 1, &spray_error));
            assert_near(read_back->position.y, 1 + 0.2 - 9.81 * 0.02, 0.03);
        }
    }
    brunt_view_def view = draw_table();
    assert_true(brunt_draw_gpu_particles(studio, gpu, 0, &spray_error));
    studio_shoot(&view);
    assert_true(brunt_gpu_read(gpu, read_back, 1, &spray_error));
    assert_near(read_back->position.y, 0.004, 0.005);
    view = studio_front_view();
    photo empty = studio_shoot(&view);
    assert_true(brunt_draw_gpu_particles(studio, gpu, 0, &spray_error));
    photo edge_on = studio_shoot(&view);
    assert_in_range(photo_differences(&empty, &edge_on, 5), 20, 2 * PHOTO_SIZE);
    shape_free(&plate);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(births_flight_and_bounces_agree_as_the_ring_wraps),
        cmocka_unit_test(both_collide_with_the_depth_buffer_alike),
        cmocka_unit_test(each_form_is_drawn_as_its_twin_is),
        cmocka_unit_test(a_shard_falls_as_a_particle_would_and_lies_flat_on_what_the_camera_sees),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
