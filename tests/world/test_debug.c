// The debug views, and the times of a step.
#include "brunt/debug.h"
#include "brunt/import.h"
#include "playback/scene.h"
#include "yard.h"

typedef struct sketch {
    uint32_t lines, hottest; // The second is the most red.
    br_bounds bounds;
    br_vec hot_spot;
} sketch;

static void add_line(void *user, const brunt_line *line) {
    sketch *s = user;
    s->lines++;
    s->bounds = br_bounds_add(br_bounds_add(s->bounds, br_widen(line->from)), br_widen(line->to));
    s->hot_spot = line->color >> 16 > s->hottest ? br_widen(line->from) : s->hot_spot;
    s->hottest = line->color >> 16 > s->hottest ? line->color >> 16 : s->hottest;
}

static sketch draw_near(const yard *y, uint32_t views, brunt_vec3 center, float reach) {
    sketch s = {.bounds = br_bounds_empty()};
    assert_done(brunt_world_debug_draw(
        y->world, &(brunt_debug_def){sizeof(brunt_debug_def), views, center, reach, add_line, &s}, &last_error));
    return s;
}

static sketch draw(const yard *y, brunt_debug_view view) {
    return draw_near(y, 1u << view, (brunt_vec3){0}, BRUNT_UNLIMITED);
}

TEST(a_masked_vat_shows_its_tree) {
    yard y = yard_make(standing_wall(8), (yard_def){0});
    scene baked = scene_wall(40, 12);
    brunt_masked_vat *instance = brunt_masked_vat_create(baked.vat, NULL, NULL);
    uint32_t without = draw(&y, BRUNT_DEBUG_TREE).lines;
    assert_done(
        brunt_world_add_masked_vat(y.world, instance, (brunt_pose){{9, 0, 0}, BR_NO_TURN}, 0, &last_error).generation);
    assert_true(draw(&y, BRUNT_DEBUG_TREE).lines >= without + 4 * 12);
    yard_free(&y);
    brunt_masked_vat_destroy(instance);
    scene_free(&baked);
}

TEST(a_structure_shows_its_bonds_anchors_hulls_tree_and_fields) {
    yard y = yard_make(standing_wall(80), (yard_def){0});
    assert_int_equal(draw(&y, BRUNT_DEBUG_BONDS).lines, y.model->bond_count);
    assert_near(draw(&y, BRUNT_DEBUG_HULLS).bounds.max.y, 3, 0.01);
    assert_true(draw(&y, BRUNT_DEBUG_ANCHORS).lines > 0 && draw(&y, BRUNT_DEBUG_ANCHORS).bounds.max.y < 1.5);
    assert_true(draw(&y, BRUNT_DEBUG_TREE).lines > 0 && draw(&y, BRUNT_DEBUG_TREE).lines % 12 == 0);
    assert_int_equal(draw(&y, BRUNT_DEBUG_FIELDS).lines + draw(&y, BRUNT_DEBUG_CENTERS).lines, 0);
    brunt_field_def field = brunt_field_def_default();
    field.radius = 2;
    yard_field(&y, field);
    assert_near(draw(&y, BRUNT_DEBUG_FIELDS).bounds.max.x, 2, 0.1);
    yard_body(&y, BRUNT_BODY_DYNAMIC, (brunt_vec3){0.5f}, 1, state_at(9, 5, 0));
    assert_near(br_bounds_center(draw(&y, BRUNT_DEBUG_CENTERS).bounds).x, 9, 0.2);
    assert_in_range(draw_near(&y, 1u << BRUNT_DEBUG_BONDS, (brunt_vec3){2, 3, 0}, 0.5f).lines, 1,
                    y.model->bond_count / 4);
    yard_free(&y);
}

TEST(an_overhang_is_hottest_at_its_root) {
    const brunt_box root = {{-1, 0, -1}, {0.3f, 9, 1}};
    yard y = yard_make(anchored_in(cut_box((br_vec){0, 3, -0.2}, (br_vec){6, 3.4, 0.2}, cut_into(40)), &root, 1),
                       (yard_def){0});
    sketch s = draw(&y, BRUNT_DEBUG_BONDS);
    assert_true(s.hottest > 200);
    assert_true(draw_near(&y, 1u << BRUNT_DEBUG_BONDS, (brunt_vec3){6, 3.2f, 0}, 0.1f).hottest < s.hottest);
    yard_free(&y);
}

static uint64_t collapse(bool is_watched) {
    brunt_world_def def = brunt_world_def_default();
    def.timed = is_watched;
    yard y = yard_make(roof_on_columns(), (yard_def){&def});
    yard_hit(&y, hit_at((br_vec){3.5, 1.5, 0}, 1, 1e9));
    double seconds = 0;
    for (int i = 0; i < 40; i++) {
        draw_near(&y, is_watched ? UINT32_MAX : 0, (brunt_vec3){0}, BRUNT_UNLIMITED);
        yard_step(&y);
        seconds += y.stats->seconds[BRUNT_SYSTEM_PHYSICS];
    }
    assert_true((seconds > 0) == is_watched);
    uint64_t hash = brunt_world_hash(y.world);
    yard_free(&y);
    return hash;
}

TEST(neither_drawing_nor_timing_changes_the_simulation) {
    assert_true(collapse(true) == collapse(false));
}

TEST(a_crashed_car_shows_its_sensors_joints_and_marks) {
    yard y = yard_make(standing_wall(2), (yard_def){.height = 50});
    brunt_model *model = brunt_model_read("builtin:hatchback", NULL, &last_error);
    brunt_vehicle *vehicle = brunt_vehicle_create(model, NULL, &last_error);
    brunt_proxy *proxy = brunt_vehicle_proxy(vehicle, NULL, &last_error);
    brunt_car_def def = brunt_car_def_default();
    def.vehicle = vehicle;
    def.velocity.z = 15;
    yard_body(&y, BRUNT_BODY_STATIC, (brunt_vec3){3, 2, 0.5f}, 1, state_at(0, 1, 4));
    brunt_actor_id car = brunt_traffic_add_car(brunt_world_traffic(y.world, NULL, &last_error), &def, &last_error);
    assert_done(brunt_world_add_car_surface(y.world, car, proxy, vehicle->paint, &last_error).generation);
    assert_true(draw(&y, BRUNT_DEBUG_SENSORS).lines > 0 && draw(&y, BRUNT_DEBUG_SENSORS).hottest < 100);
    assert_int_equal(draw(&y, BRUNT_DEBUG_DAMAGE).lines + draw(&y, BRUNT_DEBUG_JOINTS).lines, 0);
    yard_run(&y, 0.4);
    sketch sensors = draw(&y, BRUNT_DEBUG_SENSORS);
    assert_true(sensors.hottest > 100 && sensors.hot_spot.z > 2.5);
    assert_true(draw(&y, BRUNT_DEBUG_DAMAGE).lines > 100 && draw(&y, BRUNT_DEBUG_JOINTS).lines > 0);
    assert_true(draw_near(&y, 1u << BRUNT_DEBUG_HULLS, (brunt_vec3){0}, 3).lines > 100);
    yard_free(&y);
    brunt_proxy_destroy(proxy);
    brunt_vehicle_destroy(vehicle);
    brunt_model_destroy(model);
}

TEST(a_character_shows_its_targets) {
    yard y = yard_make(standing_wall(2), (yard_def){.height = 50});
    brunt_import_def skinned = brunt_import_def_default();
    skinned.skinned = true;
    brunt_model *model = brunt_model_read("builtin:mannequin", &skinned, &last_error);
    brunt_figure *figure = brunt_figure_create(model, NULL, &last_error);
    brunt_ragdoll *ragdoll = brunt_ragdoll_create(figure, NULL, &last_error);
    brunt_pose pose[64];
    brunt_character_def def = brunt_character_def_default();
    def.ragdoll = ragdoll;
    def.pose = pose;
    assert_done(brunt_figure_sample(figure, 0, 0, true, pose, &last_error));
    brunt_figure_resolve(figure, (brunt_pose){.rotation = BR_NO_TURN}, pose, pose);
    assert_done(brunt_crowd_add_character(brunt_world_crowd(y.world, NULL, &last_error), &def, &last_error).generation);
    assert_near(draw(&y, BRUNT_DEBUG_TARGETS).bounds.max.y, 1.78, 0.1);
    yard_free(&y);
    brunt_ragdoll_destroy(ragdoll);
    brunt_figure_destroy(figure);
    brunt_model_destroy(model);
}

TEST(it_needs_a_function_and_names_each_view) {
    yard y = yard_make(standing_wall(2), (yard_def){0});
    assert_false(brunt_world_debug_draw(y.world, NULL, &last_error));
    assert_contains(last_error.message, "draw_line");
    assert_string_equal(brunt_debug_view_name(BRUNT_DEBUG_DAMAGE), "damage");
    assert_null(brunt_debug_view_name(BRUNT_DEBUG_VIEWS));
    assert_int_equal(brunt_heat_color(NAN), brunt_heat_color(-1));
    yard_free(&y);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_masked_vat_shows_its_tree),
        cmocka_unit_test(a_structure_shows_its_bonds_anchors_hulls_tree_and_fields),
        cmocka_unit_test(an_overhang_is_hottest_at_its_root),
        cmocka_unit_test(neither_drawing_nor_timing_changes_the_simulation),
        cmocka_unit_test(a_crashed_car_shows_its_sensors_joints_and_marks),
        cmocka_unit_test(a_character_shows_its_targets),
        cmocka_unit_test(it_needs_a_function_and_names_each_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
