// Marks and glass on cars, in a world.
#include "geometry/rays.h"
#include "support/hooks.h"
#include "surface/sheet.h"

#include <stdlib.h>

static brunt_proxy *proxy;

static int open_proxy(void **state) {
    sedan_open(state);
    return (proxy = brunt_vehicle_proxy(sedan, NULL, &last_error)) ? 0 : -1;
}

static int close_proxy(void **state) {
    brunt_proxy_destroy(proxy);
    return sedan_close(state);
}

typedef struct track {
    road road;
    brunt_world *world;
    brunt_wear *wear;
    const uint64_t *events;
} track;

static track make_track(const brunt_wear_def *def, brunt_tasks tasks) {
    track t = {road_make(1, tasks)};
    assert_done((t.world = brunt_world_create(t.road.physics, NULL, &last_error)) &&
                (t.wear = brunt_world_wear(t.world, def, &last_error)));
    t.events = brunt_world_get_stats(t.world)->events;
    return t;
}

static void free_track(track *t) {
    brunt_world_destroy(t->world);
    road_free(&t->road);
}

static brunt_actor_id add_car(track *t, brunt_car_def def, brunt_vec3 paint) {
    def.clip_speed = BRUNT_UNLIMITED;
    brunt_actor_id car = brunt_traffic_add_car(brunt_world_traffic(t->world, NULL, &last_error), &def, &last_error);
    assert_done(brunt_world_add_car_surface(t->world, car, proxy, paint, &last_error).generation);
    return car;
}

static void run_track(track *t, double seconds) {
    for (long i = 0; i < lround(seconds / STEP); i++)
        assert_done(brunt_world_step(t->world, STEP, &last_error));
}

static brunt_pose pose_of(track *t, brunt_actor_id car) {
    return brunt_car_get_status(brunt_world_traffic(t->world, NULL, NULL), car)->pose->body;
}

static double cast_at_all(const brunt_vec3 *points, br_vec from, br_vec way) {
    double nearest = INFINITY;
    for (const uint32_t *t = sedan_mesh->mesh.indices;
         t < sedan_mesh->mesh.indices + 3 * (size_t)sedan_mesh->mesh.triangle_count; t += 3) {
        br_hit hit;
        if (br_ray_meets(from, way, br_widen(points[t[0]]), br_widen(points[t[1]]), br_widen(points[t[2]]), &hit))
            nearest = br_min(nearest, hit.distance);
    }
    return nearest;
}

TEST(a_trace_on_a_crumpled_car_agrees_with_a_ray_at_every_triangle) {
    enum { RAYS = 300 };
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    brunt_surface *surface = brunt_surface_create(proxy, NULL, &last_error);
    brunt_car_pose pose = {{{40, 2, -7}, br_quat_of_turn((br_vec){0.2, 1, 0.1})}};
    pose.parts[part_named(sedan->def, "bonnet")].swing = 0.6f;
    pose.wheels[0] = (brunt_wheel_pose){0.05f, 0.4f, 1};
    // One face after another, as in a crash.
    for (uint32_t i = 0; i < sedan->def->sensor_count; i++) {
        pose.dents[i] = (brunt_dent){(i % 3 ? 0.8f : 0.4f) * sedan->def->sensors[i].slider.travel, -0.8f, 0.5f};
        assert_done(brunt_rig_update(rig, &pose, &last_error) && brunt_surface_follow_rig(surface, rig, &last_error));
    }
    brunt_vec3 *points = calloc(sedan_mesh->mesh.vertex_count, 2 * sizeof *points);
    assert_done(points &&
                brunt_rig_vertices(rig, sedan_mesh, true, points, points + sedan_mesh->mesh.vertex_count, &last_error));
    br_random random = {3};
    int agreed = 0, met = 0;
    for (int i = 0; i < RAYS; i++) {
        br_vec aim = br_random_in_cube(&random), way = br_random_direction(&random);
        br_vec from = br_add_scaled((br_vec){0.9 * aim.x, 0.75 + 0.6 * aim.y, 2.1 * aim.z}, way, -20);
        brunt_impact impact =
            trace(surface, br_transform(pose.body, from), br_transform(pose.body, br_add_scaled(from, way, 40)));
        double distance = cast_at_all(points, from, way);
        met += distance < INFINITY;
        agreed += distance == INFINITY
                      ? impact.site.triangle == BRUNT_NONE
                      : br_length(br_sub(br_widen(impact.position),
                                         br_transform(pose.body, br_add_scaled(from, way, distance)))) < 0.002;
    }
    assert_true(met > RAYS * 2 / 3);
    assert_int_equal(agreed, RAYS);
    free(points);
    brunt_surface_destroy(surface);
    brunt_rig_destroy(rig);
}

TEST(a_crash_creases_the_nose_and_cracks_the_windscreen_and_then_the_work_stops) {
    track t = make_track(NULL, (brunt_tasks){0});
    road_block(&t.road, (brunt_vec3){0, 1, 6}, (brunt_vec3){3, 1, 1});
    brunt_actor_id car = add_car(&t, car_at(sedan, 0, 0, 0, 56 * KM_H), sedan->paint);
    const brunt_surface *surface = brunt_wear_surface(t.wear, car);
    run_track(&t, 0.1);
    assert_true(surface->version == 0 && surface->sensor_visits == 0);
    run_track(&t, 2);
    brunt_pose pose = pose_of(&t, car);
    assert_true(texel_near(surface, br_transform(pose, (br_vec){0.95, 0.75, 1.5}))[COMPRESSION] > 50);
    assert_int_equal(texel_near(surface, br_transform(pose, (br_vec){0.95, 0.75, -1.9}))[COMPRESSION], 0);
    assert_true(count_marked(&surface->marks, SCRATCH) > 100 && t.events[BRUNT_EVENT_SCRAPE] > 0);
    assert_true(t.events[BRUNT_EVENT_CRACK] > 0);
    assert_int_equal(proxy->panes[(int)surface->marks.holes->coat - BRUNT_COAT_PANE].substance,
                     BRUNT_SUBSTANCE_LAMINATED);
    uint64_t visits = surface->sensor_visits;
    run_track(&t, 1);
    assert_true(surface->sensor_visits == visits && surface->pending == 0);
    free_track(&t);
}

static uint64_t sideswipe(brunt_tasks tasks) {
    const brunt_vec3 red = {0.5f, 0, 0}, white = {0.8f, 0.8f, 0.8f};
    track t = make_track(NULL, tasks);
    brunt_actor_id slow = add_car(&t, car_at(sedan, 0, 0, 0, 10), red),
                   fast = add_car(&t, car_at(sedan, 2.3f, -4, -0.1, 16), white);
    brunt_actor_id clear = add_car(&t, car_at(sedan, -2.6f, -4, 0, 16), white);
    run_track(&t, 1.2);
    const brunt_marks *marks = &brunt_wear_surface(t.wear, slow)->marks;
    uint32_t along = 0;
    for (size_t i = 0; i < (size_t)proxy->map_size * proxy->map_size; i++)
        along += marks->pixels[4 * i + SCRATCH] && marks->pixels[4 * i + CODE] == 255 - 8;
    assert_true(along > 200 && along > 0.8 * count_marked(marks, SCRATCH));
    assert_memory_equal(&marks->paints[1], &white, sizeof white);
    assert_memory_equal(&brunt_wear_surface(t.wear, fast)->marks.paints[1], &red, sizeof red);
    assert_int_equal(brunt_wear_surface(t.wear, clear)->version, 0);
    uint64_t hash = brunt_world_hash(t.world);
    free_track(&t);
    return hash;
}

TEST(cars_that_rub_trade_paint_along_their_sides_on_any_threads) {
    assert_true(sideswipe((brunt_tasks){0}) == sideswipe(test_backward_tasks()));
}

TEST(a_bullet_in_the_world_lands_on_the_panel_and_counts_as_a_shot) {
    track t = make_track(NULL, (brunt_tasks){0});
    brunt_actor_id near = add_car(&t, car_at(sedan, 0, 0, 0, 0), sedan->paint),
                   far = add_car(&t, car_at(sedan, -4, 0, 0, 0), sedan->paint);
    brunt_traffic *traffic = brunt_world_traffic(t.world, NULL, NULL);
    brunt_hit hit = bullet((br_vec){30, 0.7, 0.3}, (br_vec){-30, 0.7, 0.3});
    hit.weapon = BRUNT_WEAPON_HANDGUN;
    assert_done(brunt_world_hit(t.world, &hit, &last_error) && brunt_world_step(t.world, STEP, &last_error));
    const brunt_event *shot = brunt_world_event(t.world, brunt_world_event_count(t.world) - 1);
    assert_true(shot->kind == BRUNT_EVENT_SHOT && shot->actor.index == near.index &&
                shot->substance == BRUNT_SUBSTANCE_METAL);
    assert_true(shot->normal.x > 0.95f && sedan->def->parts[shot->piece].kind == BRUNT_PART_DOOR);
    assert_near(shot->position.x, sedan->bounds.max.x, 0.06);
    assert_true(brunt_car_get_status(traffic, near)->shots == 1 && brunt_car_get_status(traffic, far)->shots == 0);
    hit = bullet((br_vec){30, 1.2, 0.2}, (br_vec){-30, 1.2, 0.2});
    assert_done(brunt_world_hit(t.world, &hit, &last_error));
    run_track(&t, 4);
    assert_int_equal(t.events[BRUNT_EVENT_SHATTER], 4);
    assert_true(brunt_wear_get_stats(t.wear)->riding > 200 && brunt_wear_get_stats(t.wear)->resting > 200);
    assert_done(brunt_traffic_remove_car(traffic, near, &last_error));
    run_track(&t, STEP);
    assert_null(brunt_wear_surface(t.wear, near));
    free_track(&t);
}

TEST(only_a_distant_wreck_dissolves_and_is_culled) {
    brunt_wear_def def = brunt_wear_def_default();
    def.cull_distance = 50;
    track t = make_track(&def, (brunt_tasks){0});
    brunt_actor_id wreck = add_car(&t, car_at(sedan, 0, 0, 0, 0), sedan->paint),
                   intact = add_car(&t, car_at(sedan, 0, 9, 0, 0), sedan->paint);
    brunt_hit hit = bullet((br_vec){30, 1.2, 0.2}, (br_vec){-30, 1.2, 0.2});
    assert_done(brunt_world_hit(t.world, &hit, &last_error));
    run_track(&t, 0.5);
    assert_true(brunt_wear_surface(t.wear, wreck)->marks.dissolve == 0);
    assert_done(brunt_wear_set_viewer(t.wear, (brunt_vec3){0, 0, -100}, &last_error));
    run_track(&t, def.dissolve_time / 2);
    assert_near(brunt_wear_surface(t.wear, wreck)->marks.dissolve, 0.5, 0.01);
    assert_int_equal(t.events[BRUNT_EVENT_FADE], 1);
    run_track(&t, def.dissolve_time);
    assert_true(!brunt_wear_surface(t.wear, wreck) && t.events[BRUNT_EVENT_CULL] == 1 &&
                !brunt_wear_shards_count(t.wear));
    assert_true(brunt_wear_surface(t.wear, intact)->marks.dissolve == 0);
    free_track(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trace_on_a_crumpled_car_agrees_with_a_ray_at_every_triangle),
        cmocka_unit_test(a_crash_creases_the_nose_and_cracks_the_windscreen_and_then_the_work_stops),
        cmocka_unit_test(cars_that_rub_trade_paint_along_their_sides_on_any_threads),
        cmocka_unit_test(a_bullet_in_the_world_lands_on_the_panel_and_counts_as_a_shot),
        cmocka_unit_test(only_a_distant_wreck_dissolves_and_is_culled),
    };
    return cmocka_run_group_tests(tests, open_proxy, close_proxy);
}
