// Triggers, hinges, pins and weapons.
#include "brunt/world.h"
#include "vehicle/road.h"

#include <stdlib.h>

static brunt_part_phase phase_of(const brunt_car_status *car, const char *name) {
    return car->pose->parts[part_named(sedan->def, name)].phase;
}

static double angle_of(const brunt_car_status *car, const char *name) {
    brunt_quat q = br_quat_mul(br_quat_inverse(car->pose->body.rotation),
                               car->pose->parts[part_named(sedan->def, name)].pose.rotation);
    return 2 * acos(fmin(fabsf(q.w), 1));
}

static void act(road *r, brunt_actor_id car, brunt_action action, const char *name) {
    assert_done(brunt_car_act(r->traffic, car, action, part_named(sedan->def, name), &last_error));
}

TEST(a_door_is_out_of_the_simulation_until_it_is_enabled_and_then_swings_with_its_mirror) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 15));
    const brunt_car_status *s = status_of(&r, car);
    const uint32_t door = part_named(sedan->def, "door front left");
    road_run(&r, 0.2);
    assert_true(!s->joints[2 * door].generation && !s->deformed);
    act(&r, car, BRUNT_ACTION_ENABLE, "door front left");
    road_control(&r, car, CONTROLS(.brake = 0.5f));
    road_run(&r, 2);
    assert_true(phase_of(s, "door front left") == BRUNT_PHASE_HINGED &&
                phase_of(s, "mirror left") == BRUNT_PHASE_HINGED);
    assert_true(phase_of(s, "door front right") == BRUNT_PHASE_FIXED && r.events[BRUNT_EVENT_LOOSEN] == 2);
    assert_near(angle_of(s, "door front left"), sedan->def->parts[door].swing, 0.1);

    brunt_yield_def weak = *brunt_physics_get_joint_state(r.physics, s->joints[2 * door], &last_error)->yield;
    weak.break_force = 10;
    assert_done(brunt_physics_set_yield(r.physics, s->joints[2 * door], &weak, &last_error));
    road_run(&r, 0.1);
    assert_true(phase_of(s, "door front left") == BRUNT_PHASE_LOOSE && r.events[BRUNT_EVENT_BREAK] >= 1);
    road_free(&r);
}

TEST(a_bumper_holds_after_a_light_crash_and_falls_after_a_hard_one) {
    static const float SPEEDS[] = {15, 38, 80};
    for (brunt_part_phase phase = BRUNT_PHASE_FIXED; phase <= BRUNT_PHASE_LOOSE; phase++) {
        road r = plain_road();
        road_block(&r, (brunt_vec3){0, 2, 4}, (brunt_vec3){4, 2, 0.5f});
        const brunt_car_status *s = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, SPEEDS[phase] * KM_H)));
        road_run(&r, 2);
        assert_int_equal(phase_of(s, "bumper front"), phase);
        assert_int_equal(phase_of(s, "bumper rear"), BRUNT_PHASE_FIXED);
        assert_int_equal(s->disabled, phase == BRUNT_PHASE_LOOSE);
        road_free(&r);
    }
}

TEST(a_pole_does_not_shove_a_sprung_bonnet_into_the_car) {
    road r = plain_road();
    road_pole(&r, 0, 3);
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 56 * KM_H));
    const brunt_car_status *s = status_of(&r, car);
    for (int step = 0; step < 60 && deepest_dent(s->pose) < 0.4; step++)
        road_run(&r, r.step);
    act(&r, car, BRUNT_ACTION_ENABLE, "bonnet");
    road_run(&r, 1);
    const brunt_part_pose *bonnet = &s->pose->parts[part_named(sedan->def, "bonnet")];
    brunt_pose in_car = br_pose_mul(br_pose_inverse(s->pose->body), bonnet->pose);
    assert_true(bonnet->phase == BRUNT_PHASE_HINGED && deepest_dent(s->pose) > 0.6);
    assert_true(br_rotate(in_car.rotation, (br_vec){0, 0, 1}).y > 0);
    road_free(&r);
}

TEST(a_disabled_car_has_no_drive_and_flashes) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0));
    assert_done(brunt_car_act(r.traffic, car, BRUNT_ACTION_DISABLE, 0, &last_error));
    road_run(&r, r.step);
    road_control(&r, car, CONTROLS(.throttle = 1));
    double lit = 0;
    for (int i = 0; i < 96; i++) {
        road_run(&r, r.step);
        lit += status_of(&r, car)->pose->hazards / 96;
    }
    assert_near(lit, 0.5, 0.05);
    assert_near(status_of(&r, car)->speed, 0, 0.01);
    assert_int_equal(r.events[BRUNT_EVENT_DISABLE], 1);
    road_free(&r);
}

TEST(a_lamp_is_thrown_out_and_a_grille_shatters_and_all_goes_with_the_car) {
    road r = plain_road();
    brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 0));
    act(&r, car, BRUNT_ACTION_SPAWN, "lamp front left");
    act(&r, car, BRUNT_ACTION_SHATTER, "grille");
    road_run(&r, 3);
    uint32_t loose = 0;
    for (uint32_t i = 0; i < sedan->def->part_count; i++) {
        const brunt_part_pose *part = &status_of(&r, car)->pose->parts[i];
        loose += part->phase == BRUNT_PHASE_LOOSE;
        if (part->phase == BRUNT_PHASE_LOOSE)
            assert_near(br_transform(part->pose, br_bounds_center(br_bounds_of(sedan->part_bounds[i]))).y, 0.1, 0.15);
    }
    assert_int_equal(loose, 1 + sedan->def->parts[part_named(sedan->def, "grille")].shards);
    assert_true(r.events[BRUNT_EVENT_SPAWN] == 1 && r.events[BRUNT_EVENT_BREAK] == 1);
    assert_false(brunt_car_act(r.traffic, car, BRUNT_ACTION_SHATTER, part_named(sedan->def, "bonnet"), &last_error));
    assert_contains(last_error.message, "\"bonnet\" needs shards");
    assert_done(brunt_traffic_remove_car(r.traffic, car, &last_error));
    road_add(&r, car_at(sedan, 0, 0, 0, 0));
    road_run(&r, 0.1);
    assert_true(!status_of(&r, car) && brunt_physics_contact_count(r.physics) == 0);
    road_free(&r);
}

TEST(a_trigger_has_one_chance) {
    enum { CARS = 200 };
    brunt_vehicle_def def = *sedan_guess->def;
    def.trigger_count = 1;
    def.triggers[0] = (brunt_trigger){BRUNT_ACTION_DISABLE, BRUNT_NONE, .chance = 0.3f};
    brunt_vehicle *unreliable = brunt_vehicle_create(sedan_model, &def, &last_error);
    road r = plain_road();
    for (int i = 0; i < CARS; i++)
        road_add(&r, car_at(unreliable, (float)(3 * i), 0, 0, 5));
    road_run(&r, 0.3);
    assert_near(r.events[BRUNT_EVENT_DISABLE], 0.3 * CARS, 0.1 * CARS);
    road_free(&r);
    brunt_vehicle_destroy(unreliable);
}

static void shoot(road *r, brunt_weapon_class weapon, brunt_vec3 at) {
    brunt_hit hit = brunt_hit_default();
    hit.position = at;
    hit.weapon = weapon;
    assert_done(brunt_traffic_hit(r->traffic, &hit, &last_error));
    road_run(r, 0.1);
}

TEST(a_handgun_follows_its_script) {
    static const char *const SCRIPT[] = {"mirror right", "lamp rear right", "boot", "bonnet"};
    road r = plain_road();
    const brunt_car_status *s = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 0)));
    shoot(&r, BRUNT_WEAPON_HANDGUN, (brunt_vec3){3, 0.7f, 0});
    for (uint32_t shot = 0; shot < 6; shot++) {
        assert_true(s->shots == shot && !s->disabled && (shot >= 4 || !phase_of(s, SCRIPT[shot])));
        shoot(&r, BRUNT_WEAPON_HANDGUN, (brunt_vec3){0.9f, 0.7f, 0});
        assert_true(shot >= 4 || phase_of(s, SCRIPT[shot]));
    }
    assert_true(s->disabled && deepest_dent(s->pose) == 0);
    road_free(&r);
}

TEST(a_machine_gun_weakens_what_it_hits_until_that_falls_off) {
    road r = plain_road();
    const brunt_car_status *s = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 0)));
    const uint32_t sensor = sensor_named(sedan->def, "rear middle");
    int first[3] = {0};
    for (int shot = 10; shot > 0; shot--) {
        float before = s->sliders[sensor].yield;
        shoot(&r, BRUNT_WEAPON_MACHINE_GUN, (brunt_vec3){0, 0.3f, -2.3f});
        assert_true(s->sliders[sensor].yield < before);
        first[phase_of(s, "bumper rear")]++;
    }
    assert_true(first[BRUNT_PHASE_FIXED] && first[BRUNT_PHASE_HINGED] && first[BRUNT_PHASE_LOOSE]);
    assert_true(!phase_of(s, "bumper front") && s->sliders[0].yield == sedan->def->sensors[0].slider.yield);
    road_free(&r);
}

TEST(a_slider_that_is_changed_while_running_changes_the_crash) {
    double depths[2];
    for (int soft = 0; soft < 2; soft++) {
        road r = plain_road();
        road_block(&r, (brunt_vec3){0, 2, 4}, (brunt_vec3){4, 2, 0.5f});
        brunt_actor_id car = road_add(&r, car_at(sedan, 0, 0, 0, 25 * KM_H));
        for (uint32_t i = 0; soft && i < sedan->def->sensor_count; i++) {
            brunt_plasticity slider = status_of(&r, car)->sliders[i];
            slider.yield /= 2;
            slider.hardening /= 4;
            assert_done(brunt_car_set_slider(r.traffic, car, i, &slider, &last_error));
        }
        road_run(&r, 1);
        depths[soft] = deepest_dent(status_of(&r, car)->pose);
        road_free(&r);
    }
    assert_near(depths[1] / depths[0], 2, 0.3);
}

TEST(a_blast_in_a_world_dents_the_near_side_and_throws_the_car) {
    road r = plain_road();
    brunt_traffic_destroy(r.traffic);
    brunt_world *world = brunt_world_create(r.physics, NULL, &last_error);
    assert_done(world && (r.traffic = brunt_world_traffic(world, NULL, &last_error)));
    const brunt_car_status *s = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 0)));
    brunt_hit blast = brunt_hit_default();
    blast.kind = BRUNT_HIT_BLAST;
    blast.position = (brunt_vec3){2, 0.3f, 0};
    blast.radius = 6;
    blast.speed = 20;
    assert_done(brunt_world_hit(world, &blast, &last_error));
    uint32_t crumples = 0;
    for (int i = 0; i < 12; i++) {
        assert_done(brunt_world_step(world, r.step, &last_error));
        for (uint32_t k = 0; k < brunt_world_event_count(world); k++)
            crumples += brunt_world_event(world, k)->kind == BRUNT_EVENT_CRUMPLE;
    }
    assert_true(crumples > 0 && s->velocity.x < -4 && s->pose->body.position.y > 0.2);
    assert_true(crush_of(s->pose, BRUNT_FACE_LEFT) > 0.03 && crush_of(s->pose, BRUNT_FACE_RIGHT) < 0.01);
    brunt_world_destroy(world);
    brunt_physics_destroy(r.physics);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_is_out_of_the_simulation_until_it_is_enabled_and_then_swings_with_its_mirror),
        cmocka_unit_test(a_bumper_holds_after_a_light_crash_and_falls_after_a_hard_one),
        cmocka_unit_test(a_pole_does_not_shove_a_sprung_bonnet_into_the_car),
        cmocka_unit_test(a_disabled_car_has_no_drive_and_flashes),
        cmocka_unit_test(a_lamp_is_thrown_out_and_a_grille_shatters_and_all_goes_with_the_car),
        cmocka_unit_test(a_trigger_has_one_chance),
        cmocka_unit_test(a_handgun_follows_its_script),
        cmocka_unit_test(a_machine_gun_weakens_what_it_hits_until_that_falls_off),
        cmocka_unit_test(a_slider_that_is_changed_while_running_changes_the_crash),
        cmocka_unit_test(a_blast_in_a_world_dents_the_near_side_and_throws_the_car),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
