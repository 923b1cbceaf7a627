// Cars on screen.
#include "studio.h"
#include "vehicle/road.h"

static brunt_car_drawable *drawable;

static int open_both(void **state) {
    if (sedan_open(state) || studio_open(state))
        return -1;
    drawable = brunt_upload_vehicle(studio, sedan, sedan_model, &last_error);
    return drawable ? 0 : -1;
}

static int close_both(void **state) {
    return studio_close(state) | sedan_close(state);
}

// From its right, with its nose to the right and its front wheel in the middle.
static brunt_car_pose side_on(void) {
    return (brunt_car_pose){{{-1.4f, -0.33f, -1}, br_quat_of_turn((br_vec){0, BR_PI / 2, 0})}};
}

static photo shoot(const brunt_car_pose *pose, const brunt_car_look *look) {
    brunt_view_def view = studio_front_view();
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    assert_done(brunt_rig_update(rig, pose, &last_error) && brunt_draw_car(studio, drawable, rig, look, &last_error));
    photo p = studio_shoot(&view);
    brunt_rig_destroy(rig);
    return p;
}

TEST(a_dent_shortens_the_nose) {
    brunt_car_pose pose = side_on();
    brunt_view_def view = studio_front_view();
    photo empty = studio_shoot(&view), intact = shoot(&pose, NULL);
    for (int i = 0; i < 3; i++)
        pose.dents[i] = (brunt_dent){0.5f, -1, 1};
    photo wreck = shoot(&pose, NULL);
    assert_memory_not_equal(photo_at(&intact, 0.62, 0.1), photo_at(&empty, 0.62, 0.1), 3);
    assert_memory_equal(photo_at(&wreck, 0.62, 0.1), photo_at(&empty, 0.62, 0.1), 3);
}

TEST(paint_and_distance_change_the_look) {
    brunt_car_pose pose = side_on();
    brunt_car_look look = brunt_car_look_default();
    look.paint = (brunt_vec3){0, 0, 0.8f};
    photo blue = shoot(&pose, &look);
    const uint8_t *door = photo_at(&blue, -0.8, 0.3);
    assert_true(door[BLUE] > 2 * door[RED]);
    look.distance = 200;
    photo coarse = shoot(&pose, &look);
    assert_in_range(photo_differences(&blue, &coarse, 12), 50, PHOTO_SIZE * PHOTO_SIZE / 4);
}

static int contrast_round_the_hub(const photo *p) {
    int least = 765, most = 0;
    for (int i = 0; i < 40; i++) {
        int light = photo_light(p, 0.14 * cos(i * BR_PI / 20), 0.14 * sin(i * BR_PI / 20));
        least = light < least ? light : least;
        most = light > most ? light : most;
    }
    return most - least;
}

TEST(the_shell_smears_a_wheels_spokes) {
    brunt_car_pose pose = side_on();
    photo still = shoot(&pose, NULL);
    pose.wheels[1].blur = 1;
    photo fast = shoot(&pose, NULL);
    assert_true(contrast_round_the_hub(&fast) < contrast_round_the_hub(&still) / 2);
    assert_memory_equal(photo_at(&fast, -0.8, 0.3), photo_at(&still, -0.8, 0.3), 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dent_shortens_the_nose),
        cmocka_unit_test(paint_and_distance_change_the_look),
        cmocka_unit_test(the_shell_smears_a_wheels_spokes),
    };
    return cmocka_run_group_tests(tests, open_both, close_both);
}
