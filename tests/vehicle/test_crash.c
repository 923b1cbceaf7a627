// Crashes, against the crush of real cars and against mechanics.
#include "brunt/threads.h"
#include "vehicle/road.h"

#define NOSE 2.32f // m

typedef struct outcome {
    brunt_car_pose pose;
    double rebound, stopping; // m/s, and s from the first touch
} outcome;

static outcome into_wall(const brunt_vehicle *vehicle, float speed, int rate, float gap) {
    road r = plain_road();
    r.step = 1.0f / (float)rate;
    road_block(&r, (brunt_vec3){0, 2, NOSE + gap + 0.1f}, (brunt_vec3){4, 2, 0.1f});
    const brunt_car_status *car = status_of(&r, road_add(&r, car_at(vehicle, 0, 0, 0, speed)));
    outcome out = {0};
    for (int i = 0; i < 3 * rate; i++) {
        road_run(&r, r.step);
        out.rebound = fmax(out.rebound, -car->speed);
        out.stopping += r.events[BRUNT_EVENT_IMPACT] && out.rebound == 0 ? r.step : 0;
    }
    out.pose = *car->pose;
    road_free(&r);
    return out;
}

// The bands are from the NHTSA's barrier tests.
TEST(a_saloon_crushes_as_real_ones_do_at_any_step_rate) {
    static const float BANDS[][3] = {{5, 0, 0}, {25, 0.1f, 0.25f}, {40, 0.25f, 0.45f}, {56, 0.4f, 0.7f}};
    for (int band = 0; band < 4; band++) {
        double least = INFINITY, most = 0;
        for (int rate = 30; rate <= 120; rate *= 2) {
            // Where in a step the wall is met must not matter either.
            for (int lead = 0; lead < 3; lead++) {
                outcome out = into_wall(sedan, BANDS[band][0] * KM_H, rate, 0.3f + 0.13f * (float)lead);
                least = fmin(least, crush_of(&out.pose, BRUNT_FACE_FRONT));
                most = fmax(most, crush_of(&out.pose, BRUNT_FACE_FRONT));
                assert_true(out.rebound > 0 && out.rebound < 0.2 * BANDS[band][0] * KM_H);
                assert_near(crush_of(&out.pose, BRUNT_FACE_REAR), 0, 0);
            }
        }
        if (least < BANDS[band][1] || most > BANDS[band][2] || most > 1.15 * least)
            fail_msg("%g km/h crushes by %g to %g m", BANDS[band][0], least, most);
    }
}

TEST(the_stop_takes_as_long_as_a_real_one) {
    assert_near(into_wall(sedan, 56 * KM_H, 120, 1).stopping, 0.07, 0.025);
}

static double cabin_intrusion(const brunt_vehicle *vehicle, const brunt_car_pose *pose) {
    brunt_rig *rig = brunt_rig_create(vehicle, NULL, &last_error);
    assert_done(rig && brunt_rig_update(rig, pose, &last_error));
    const uint32_t *size = vehicle->lattice_size;
    double most = 0;
    for (uint32_t i = 0; i < size[0] * size[1] * size[2]; i++) {
        uint32_t column = i / size[1], row = column / size[0];
        br_vec at = br_add_scaled(br_widen(vehicle->lattice_origin), (br_vec){column % size[0], i % size[1], row},
                                  vehicle->lattice_spacing);
        if (br_bounds_gap(br_bounds_of(sedan->def->cabin), (br_bounds){at, at}) == 0)
            most = fmax(most, fabsf(rig->lattice[4 * i + 2]));
    }
    brunt_rig_destroy(rig);
    return most;
}

TEST(at_200_km_h_a_thin_wall_holds_and_so_does_the_cabin_unless_that_is_lifted) {
    for (int rate = 30; rate <= 120; rate *= 2) {
        outcome out = into_wall(sedan, 200 * KM_H, rate, 3);
        assert_true(out.pose.body.position.z < 3 + deepest_dent(&out.pose) + 0.05 && out.rebound < 40 * KM_H);
        assert_near(out.pose.body.position.y, 0, 0.3);
        assert_near(deepest_dent(&out.pose), sedan->def->sensors[0].slider.travel, 0.01);
        assert_near(cabin_intrusion(sedan, &out.pose), 0, 0.01);
        for (uint32_t i = 0; i < sedan->def->part_count; i++)
            assert_true(br_length(br_widen(out.pose.parts[i].pose.position)) < 40);
    }
    brunt_vehicle_def def = *sedan_guess->def;
    def.protect_cabin = false;
    brunt_vehicle *flimsy = brunt_vehicle_create(sedan_model, &def, &last_error);
    assert_done(flimsy);
    outcome out = into_wall(flimsy, 200 * KM_H, 60, 3);
    assert_true(deepest_dent(&out.pose) > 1.5 && cabin_intrusion(flimsy, &out.pose) > 0.3);
    brunt_vehicle_destroy(flimsy);
}

TEST(a_car_that_is_set_down_and_left_or_driven_over_a_kerb_has_no_dent) {
    road r = plain_road();
    brunt_car_def def = car_at(sedan, -20, 0, 0, 0);
    def.pose.position.y = 0.3f;
    const brunt_car_status *parked = status_of(&r, road_add(&r, def)), *driven[6];
    road_block(&r, (brunt_vec3){100, 0.075f, 11}, (brunt_vec3){100, 0.075f, 3});
    for (int i = 0; i < 6; i++) {
        float speed = (float)(5 + 25 * (i / 2.0 - i % 2 / 2.0)) * KM_H;
        brunt_actor_id car = road_add(&r, car_at(sedan, (float)(10 + 10 * i), 0, i % 2 * 0.6, speed));
        road_seat(&r, car, speed);
        driven[i] = status_of(&r, car);
    }
    road_run(&r, 60);
    assert_true(parked->asleep && !parked->deformed);
    assert_near(br_length(br_sub(br_widen(parked->pose->body.position), (br_vec){-20, 0, 0})), 0, 0.03);
    for (int i = 0; i < 6; i++)
        assert_true(driven[i]->pose->body.position.z > 20 && !driven[i]->deformed);
    assert_int_equal(r.events[BRUNT_EVENT_CRUMPLE], 0);
    road_free(&r);
}

TEST(a_nudge_flexes_a_car_and_leaves_it_intact) {
    road r = plain_road();
    road_block(&r, (brunt_vec3){0, 2, NOSE + 0.7f}, (brunt_vec3){4, 2, 0.5f});
    const brunt_car_status *car = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 6 * KM_H)));
    bool was_deformed = false;
    for (int i = 0; i < 60; i++) {
        road_run(&r, r.step);
        was_deformed |= car->deformed;
    }
    assert_true(was_deformed && !car->deformed && deepest_dent(car->pose) == 0);
    road_free(&r);
}

TEST(a_pole_dents_only_what_it_meets_and_deeper_than_a_wall) {
    road r = plain_road();
    road_pole(&r, 0, 4);
    const brunt_car_pose *pose = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 40 * KM_H)))->pose;
    road_run(&r, 1);
    outcome wall = into_wall(sedan, 40 * KM_H, 60, 1);
    double middle = pose->dents[sensor_named(sedan->def, "front middle")].depth;
    assert_true(middle > 1.3 * deepest_dent(&wall.pose));
    assert_true(pose->dents[sensor_named(sedan->def, "front left")].depth < middle / 4);
    road_free(&r);
}

TEST(two_cars_share_a_blow_and_keep_their_momentum) {
    static const struct {
        double heading;
        brunt_face face;
    } STRUCK[] = {
        {0, BRUNT_FACE_REAR}, {BR_PI / 2, BRUNT_FACE_LEFT}, {-BR_PI / 2, BRUNT_FACE_RIGHT}, {BR_PI, BRUNT_FACE_FRONT}};
    for (int i = 0; i < 4; i++) {
        road r = plain_road();
        const brunt_car_status *striker = status_of(&r, road_add(&r, car_at(sedan, 0, -6, 0, 56 * KM_H))),
                               *struck = status_of(&r, road_add(&r, car_at(sedan, 0, 0, STRUCK[i].heading, 0)));
        while (!r.events[BRUNT_EVENT_CRUMPLE])
            road_run(&r, r.step);
        assert_near(striker->velocity.z + struck->velocity.z, 56 * KM_H, 0.6);
        road_run(&r, 2);
        assert_near(crush_of(striker->pose, BRUNT_FACE_FRONT), 0.22, 0.1);
        assert_near(crush_of(struck->pose, STRUCK[i].face), 0.2, 0.12);
        assert_near(crush_of(struck->pose, STRUCK[i].face ^ 1), 0, 0.01);
        road_free(&r);
    }
}

// Large hulls are swept only at higher speeds, and once sank so far into each other that they slid apart unharmed.
TEST(vans_that_meet_head_on_crumple_at_any_overlap) {
    brunt_model *model = brunt_model_read("builtin:van", NULL, &last_error);
    brunt_vehicle *van = brunt_vehicle_create(model, NULL, &last_error);
    assert_done(van);
    for (int i = 0; i < 16; i++) {
        road r = plain_road();
        float speed = (float)(40 + 8 * (i % 4)) * KM_H;
        const brunt_car_status *car = status_of(&r, road_add(&r, car_at(van, 0, -4, 0, speed)));
        road_add(&r, car_at(van, 0.08f * (float)i, 4 + 0.11f * (float)i, BR_PI, speed));
        road_run(&r, 1);
        assert_true(car->pose->dents[sensor_named(van->def, "front left")].depth > 0.2);
        road_free(&r);
    }
    brunt_vehicle_destroy(van);
    brunt_model_destroy(model);
}

static brunt_vehicle *make_lorry(void) {
    brunt_vehicle_def def = *sedan_guess->def;
    def.mass = 20000;
    def.origin.y -= 0.45f;
    def.part_count = 1;
    def.trigger_count = 0;
    def.triangle_parts = NULL;
    def.sensor_count = def.link_count = 0;
    for (uint32_t i = 0; i < def.wheel_count; i++)
        def.wheels[i].part = BRUNT_NONE;
    brunt_vehicle *lorry = brunt_vehicle_create(sedan_model, &def, &last_error);
    assert_done(lorry);
    return lorry;
}

TEST(a_high_lorry_digs_into_a_bonnet_and_a_pinned_car_crumples_at_both_ends) {
    brunt_vehicle *lorry = make_lorry();
    for (int pinned = 0; pinned < 2; pinned++) {
        road r = plain_road();
        if (pinned)
            road_block(&r, (brunt_vec3){0, 2, -NOSE - 0.55f}, (brunt_vec3){4, 2, 0.5f});
        const brunt_car_status *car = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, pinned ? 0 : 60 * KM_H)));
        const brunt_car_status *heavy =
            status_of(&r, road_add(&r, car_at(lorry, 0, 6, BR_PI, (pinned ? 25 : 60) * KM_H)));
        road_run(&r, 0.6);
        assert_near(crush_of(car->pose, BRUNT_FACE_FRONT), 0.8, 0.4);
        assert_near(heavy->pose->body.position.y, 0, 0.4);
        assert_true((crush_of(car->pose, BRUNT_FACE_REAR) > 0.3) == pinned);
        road_free(&r);
    }
    brunt_vehicle_destroy(lorry);
}

TEST(a_beam_that_clears_the_bonnet_spares_the_nose) {
    road r = plain_road();
    road_block(&r, (brunt_vec3){0, 1.4f, 5}, (brunt_vec3){4, 0.3f, 0.3f});
    const brunt_car_pose *pose = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 50 * KM_H)))->pose;
    road_run(&r, 1);
    assert_true(crush_of(pose, BRUNT_FACE_FRONT) < 0.02 &&
                pose->dents[sensor_named(sedan->def, "roof front")].depth > 0.1);
    road_free(&r);
}

static uint64_t roll(uint64_t seed, float lift, bool *rolled) {
    road r = road_make(seed, (brunt_tasks){0});
    brunt_car_def def = car_at(sedan, 0, 0, 0, 113 * KM_H);
    def.variation = 0.04f;
    brunt_actor_id car = road_add(&r, def);
    road_control(&r, car, CONTROLS(.steer = -0.2f));
    road_run(&r, 0.5);
    road_control(&r, car, CONTROLS(.steer = 0.5f, .center = {0, lift, 0}));
    road_run(&r, 1.5);
    road_control(&r, car, CONTROLS(.brake = 1));
    road_run(&r, 10);
    *rolled = status_of(&r, car)->rolled_over;
    assert_true(*rolled == status_of(&r, car)->deformed && *rolled == status_of(&r, car)->disabled);
    assert_true(status_of(&r, car)->asleep);
    uint64_t hash = brunt_traffic_hash(r.traffic);
    road_free(&r);
    return hash;
}

TEST(a_swerve_rolls_a_car_whose_weight_is_lifted_and_the_seed_varies_it) {
    bool rolled[4];
    roll(1, 0, &rolled[0]);
    uint64_t first = roll(1, 0.75f, &rolled[1]);
    assert_true(first == roll(1, 0.75f, &rolled[2]) && first != roll(2, 0.75f, &rolled[3]));
    assert_true(!rolled[0] && rolled[1] && rolled[3]);
}

// Enough cars for the engine to share its work out.
static uint64_t pile_up(brunt_tasks tasks, float clip_speed, int *lost_control) {
    enum { CARS = 70 };
    road r = road_make(1, tasks);
    const brunt_car_status *cars[CARS];
    road_add(&r, car_at(sedan, 4, 25, 1, 0));
    for (int i = 0; i < CARS; i++) {
        brunt_car_def def = car_at(sedan, 3.2f * (float)(i % 5), -2.4f * (float)i, 0, 25);
        def.clip_speed = clip_speed;
        brunt_actor_id car = road_add(&r, def);
        road_seat(&r, car, 25);
        cars[i] = status_of(&r, car);
    }
    road_run(&r, 4);
    *lost_control = 0;
    for (int i = 0; i < CARS; i++)
        *lost_control += cars[i]->out_of_control;
    uint64_t hash = brunt_traffic_hash(r.traffic);
    road_free(&r);
    return hash;
}

TEST(clipped_cars_cascade_alike_on_any_number_of_threads) {
    brunt_thread_pool *pool = brunt_thread_pool_create(3, &last_error);
    int lost;
    assert_done(pool);
    assert_true(pile_up((brunt_tasks){0}, 0.8f, &lost) == pile_up(brunt_thread_pool_tasks(pool), 0.8f, &lost));
    assert_true(lost > 8);
    pile_up((brunt_tasks){0}, BRUNT_UNLIMITED, &lost);
    assert_int_equal(lost, 0);
    brunt_thread_pool_destroy(pool);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saloon_crushes_as_real_ones_do_at_any_step_rate),
        cmocka_unit_test(the_stop_takes_as_long_as_a_real_one),
        cmocka_unit_test(at_200_km_h_a_thin_wall_holds_and_so_does_the_cabin_unless_that_is_lifted),
        cmocka_unit_test(a_car_that_is_set_down_and_left_or_driven_over_a_kerb_has_no_dent),
        cmocka_unit_test(a_nudge_flexes_a_car_and_leaves_it_intact),
        cmocka_unit_test(a_pole_dents_only_what_it_meets_and_deeper_than_a_wall),
        cmocka_unit_test(two_cars_share_a_blow_and_keep_their_momentum),
        cmocka_unit_test(vans_that_meet_head_on_crumple_at_any_overlap),
        cmocka_unit_test(a_high_lorry_digs_into_a_bonnet_and_a_pinned_car_crumples_at_both_ends),
        cmocka_unit_test(a_beam_that_clears_the_bonnet_spares_the_nose),
        cmocka_unit_test(a_swerve_rolls_a_car_whose_weight_is_lifted_and_the_seed_varies_it),
        cmocka_unit_test(clipped_cars_cascade_alike_on_any_number_of_threads),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
