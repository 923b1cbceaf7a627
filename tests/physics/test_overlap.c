#include "base/random.h"
#include "physics/overlap.h"
#include "support/test.h"

static brunt_quat random_rotation(br_random *random) {
    double half_angle = br_random_between(random, 0, BR_PI);
    brunt_vec3 v = br_narrow(br_scale(br_random_direction(random), sin(half_angle)));
    return (brunt_quat){v.x, v.y, v.z, (float)cos(half_angle)};
}

static br_convex random_box(br_random *random, brunt_vec3 corners[8], bool turned) {
    br_vec size = br_add(br_abs(br_random_in_cube(random)), br_splat(0.001));
    for (int i = 0; i < 8; i++)
        corners[i] = br_narrow((br_vec){i & 1 ? size.x : -size.x, i & 2 ? size.y : -size.y, i & 4 ? size.z : -size.z});
    br_convex box = {corners, 8, br_random_between(random, 0.5, 1), {.rotation.w = 1}};
    box.pose.position = br_narrow(br_random_in_cube(random));
    if (turned)
        box.pose.rotation = random_rotation(random);
    return box;
}

// The widest gap along the 15 axes that can separate two boxes. It is negative when they overlap.
static double gap_between(const br_convex *a, const br_convex *b) {
    br_vec axes[15];
    for (int i = 0; i < 6; i++)
        axes[i] = br_rotate((i < 3 ? a : b)->pose.rotation, (br_vec){i % 3 == 0, i % 3 == 1, i % 3 == 2});
    for (int i = 0; i < 9; i++)
        axes[6 + i] = br_unit(br_cross(axes[i / 3], axes[3 + i % 3]));
    double gap = -INFINITY;
    for (int i = 0; i < 30; i++) {
        br_vec axis = br_scale(axes[i / 2], i % 2 ? -1 : 1);
        if (br_length(axis) > 0)
            gap =
                br_max(gap, br_dot(axis, br_sub(br_convex_support(b, br_scale(axis, -1)), br_convex_support(a, axis))));
    }
    return gap;
}

TEST(random_boxes_agree_with_separating_axes) {
    br_random random = {1};
    int overlapping = 0;
    for (int trial = 0; trial < 20000; trial++) {
        brunt_vec3 corners[2][8];
        br_convex a = random_box(&random, corners[0], trial % 4), b = random_box(&random, corners[1], trial % 4);
        double gap = gap_between(&a, &b);
        if (fabs(gap) > 1e-5)
            assert_int_equal(br_convex_overlap(&a, &b), gap < 0);
        overlapping += gap < 0;
    }
    assert_in_range(overlapping, 2000, 18000);
}

TEST(hulls_in_one_place_or_in_line_are_no_special_case) {
    const brunt_vec3 diamond[] = {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    br_convex a = {diamond, 6, 1, {.rotation.w = 1}}, b = a;
    for (int i = 0; i < 8; i++) {
        b.pose.position.x = 0.45f * i;
        assert_int_equal(br_convex_overlap(&a, &b), b.pose.position.x < 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_boxes_agree_with_separating_axes),
        cmocka_unit_test(hulls_in_one_place_or_in_line_are_no_special_case),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
