// Clips, skinning and traces.
#include "base/random.h"
#include "character/puppet.h"
#include "character/stage.h"

#include <stdlib.h>

static brunt_vec3 *skin_in(const posed *p) {
    brunt_vec3 *points = calloc(mannequin_model->mesh.vertex_count, sizeof *points);
    assert_went_well(points && brunt_figure_skin(mannequin, p->bones, points, NULL, &stage_error));
    return points;
}

static double turn_between(brunt_pose a, brunt_pose b) {
    return br_length(br_turn_of(br_quat_mul(a.rotation, br_quat_inverse(b.rotation))));
}

TEST(a_clip_loops_or_holds_and_is_blended_between_frames) {
    const brunt_clip *walk = &mannequin_model->skin->clips[WALK];
    uint32_t knee = bone_named("shin_left");
    const brunt_pose *frame = walk->poses + 40 * (size_t)mannequin->bone_count + knee,
                     *next = frame + mannequin->bone_count;
    posed between, again, held;
    double time = 40.5 * walk->duration / (walk->frame_count - 1);
    assert_went_well(
        brunt_figure_sample(mannequin, WALK, time, true, between.bones, &stage_error) &&
        brunt_figure_sample(mannequin, WALK, time - 3.0 * walk->duration, true, again.bones, &stage_error) &&
        brunt_figure_sample(mannequin, WALK, 99, false, held.bones, &stage_error));
    assert_true(turn_between(*frame, *next) > 0.01);
    assert_near(turn_between(between.bones[knee], *frame), turn_between(*frame, *next) / 2, 1e-4);
    assert_near(turn_between(between.bones[knee], again.bones[knee]), 0, 1e-5);
    assert_near(turn_between(held.bones[knee], walk->poses[(walk->frame_count - 1) * mannequin->bone_count + knee]), 0,
                1e-5);
}

TEST(a_cross_fade_goes_from_one_pose_to_the_other) {
    uint32_t elbow = bone_named("forearm_left");
    posed idle, run, mixed;
    assert_went_well(brunt_figure_sample(mannequin, IDLE, 0, true, idle.bones, NULL) &&
                     brunt_figure_sample(mannequin, RUN, 0, true, run.bones, NULL));
    for (int i = 0; i <= 2; i++) {
        mixed = idle;
        brunt_figure_blend(mannequin, mixed.bones, run.bones, (float)i / 2);
        assert_near(turn_between(mixed.bones[elbow], idle.bones[elbow]),
                    i * turn_between(run.bones[elbow], idle.bones[elbow]) / 2, 1e-3);
    }
}

TEST(skinning_is_the_weighted_sum_of_the_bones) {
    posed run = pose_in(mannequin, RUN, 0.2);
    brunt_vec3 *points = skin_in(&run);
    for (uint32_t v = 0; v < mannequin_model->mesh.vertex_count; v++) {
        const brunt_influence *in = &mannequin->influences[v];
        br_vec rest = br_load(brunt_stream_at(mannequin_model->mesh.positions, 3, v)), sum = {0};
        for (int k = 0; k < 4; k++)
            sum = br_add_scaled(sum,
                                br_transform(run.bones[in->bones[k]],
                                             br_untransform(mannequin_model->skin->bones[in->bones[k]].bind, rest)),
                                in->weights[k]);
        assert_near(distance_between(points[v], br_narrow(sum)), 0, 1e-5);
    }
    free(points);
}

// Every triangle in turn. Returns the share of the travel, or 1.
static double first_crossing(const brunt_vec3 *points, br_vec start, br_vec travel) {
    double first = 1;
    for (size_t t = 0; t < mannequin_model->mesh.triangle_count; t++) {
        const uint32_t *corners = mannequin_model->mesh.indices + 3 * t;
        br_vec a = br_widen(points[corners[0]]), ab = br_sub(br_widen(points[corners[1]]), a),
               ac = br_sub(br_widen(points[corners[2]]), a);
        br_vec across = br_cross(travel, ac), from = br_sub(start, a), other = br_cross(from, ab);
        double facing = br_dot(ab, across), u = br_dot(from, across), v = br_dot(travel, other);
        if (facing > 0 && u >= 0 && v >= 0 && u + v <= facing && br_dot(ac, other) >= 0)
            first = fmin(first, br_dot(ac, other) / facing);
    }
    return first;
}

TEST(a_trace_finds_what_trying_every_triangle_finds) {
    br_random random = {7};
    int hits = 0;
    for (int frame = 0; frame < 6; frame++) {
        posed p = pose_in(mannequin, frame % CLIPS, 0.13 * frame);
        brunt_vec3 *points = skin_in(&p);
        for (int ray = 0; ray < 40; ray++) {
            br_vec aim = {br_random_between(&random, -0.3, 0.3), br_random_between(&random, 0, 1.8), 0};
            br_vec travel =
                br_scale(br_unit((br_vec){br_random_between(&random, -1, 1), br_random_between(&random, -0.5, 0.5),
                                          br_random_between(&random, -1, 1)}),
                         4);
            br_vec start = br_add_scaled(aim, travel, -0.5);
            brunt_trace trace;
            assert_went_well(
                brunt_figure_trace(mannequin, p.bones, br_narrow(start), br_narrow(travel), &trace, &stage_error));
            assert_near(trace.fraction, first_crossing(points, start, travel), 1e-4);
            assert_int_equal(trace.entry.bone != BRUNT_NONE, trace.fraction < 1);
            if (trace.fraction < 1)
                assert_near(distance_between(brunt_figure_place(mannequin, p.bones, &trace.entry), trace.point), 0,
                            1e-5);
            hits += trace.fraction < 1;
        }
        free(points);
    }
    assert_in_range(hits, 80, 220);
}

TEST(an_exit_is_on_the_far_side_of_the_same_part) {
    posed idle = pose_in(mannequin, IDLE, 0);
    brunt_trace trace;
    assert_went_well(brunt_figure_trace(mannequin, idle.bones, (brunt_vec3){0.05f, 1.33f, 1}, (brunt_vec3){0, 0, -2},
                                        &trace, &stage_error));
    assert_true(trace.entry.normal.z > 0.7f && trace.exit.normal.z < -0.7f && trace.exit.position.z < -0.05f);
    // From the side, it leaves the thigh and goes on to the other.
    assert_went_well(brunt_figure_trace(mannequin, idle.bones, (brunt_vec3){1, 0.6f, 0.05f}, (brunt_vec3){-2, 0, 0},
                                        &trace, &stage_error));
    assert_int_equal(trace.exit.bone, bone_named("thigh_left"));
}

// The shader sees the rest position that the corners of a triangle blend to, so a wound is where that equals its own.
TEST(a_spot_stays_on_the_same_skin_through_every_clip) {
    int seen = 0;
    for (int place = 0; place < 12; place++) {
        brunt_spot spot = spot_at(0.11f, 0.3f + 0.1f * (float)place);
        for (int frame = 0; frame < 8 * CLIPS; frame++) {
            posed p = pose_in(mannequin, frame % CLIPS, 0.047 * frame);
            br_vec at = br_widen(brunt_figure_place(mannequin, p.bones, &spot)),
                   out = br_rotate(p.bones[spot.bone].rotation, br_widen(spot.normal));
            brunt_trace again;
            assert_went_well(brunt_figure_trace(mannequin, p.bones, br_narrow(br_add_scaled(at, out, 1e-4)),
                                                br_narrow(br_scale(out, -0.01)), &again, &stage_error));
            if (again.entry.bone != BRUNT_NONE)
                assert_near(distance_between(again.entry.position, spot.position), 0, 1e-4);
            seen += again.entry.bone != BRUNT_NONE;
        }
    }
    assert_true(seen > 11 * 8 * CLIPS);
}

TEST(an_arm_that_is_hit_while_bent_keeps_the_spot_when_it_straightens) {
    static puppet arm;
    puppet_bone(&arm, puppet_bone(&arm, BRUNT_NONE, (br_vec){0}, (br_vec){1, 0, 0}, 0.1), (br_vec){1, 0, 0},
                (br_vec){2, 0, 0}, 0.1);
    brunt_figure *figure = puppet_figure(&arm);
    posed straight = pose_in(figure, BRUNT_NONE, 0), bent = straight;
    bent.bones[1].rotation = br_quat_of_turn((br_vec){0, 0, BR_PI / 2});
    brunt_trace trace;
    assert_went_well(brunt_figure_trace(figure, bent.bones, (brunt_vec3){3, 0.7f, 0.02f}, (brunt_vec3){-3, 0, 0},
                                        &trace, &stage_error));
    brunt_spot by_bone = brunt_figure_spot(figure, bent.bones, 1, trace.point, (brunt_vec3){1, 0, 0});
    for (const brunt_spot *spot = &trace.entry; spot; spot = spot == &by_bone ? NULL : &by_bone) {
        assert_near(
            distance_between(brunt_figure_place(figure, straight.bones, spot), (brunt_vec3){1.7f, -0.1f, 0.02f}), 0,
            1e-5);
        assert_near(spot->normal.y, -1, 1e-5);
    }
    brunt_figure_destroy(figure);
}

TEST(the_gaits_keep_a_foot_on_the_ground_at_the_speed_of_their_stride) {
    assert_near(brunt_ragdoll_stride(mannequin_doll, IDLE).speed, 0, 0);
    assert_near(brunt_ragdoll_stride(mannequin_doll, WALK).speed, 0.74 / (0.6 * 1.1), 0.1);
    assert_near(brunt_ragdoll_stride(mannequin_doll, RUN).speed, 0.8 / (0.32 * 0.72), 0.5);
    for (int frame = 0; frame < 20; frame++) {
        posed p = pose_in(mannequin, WALK, 0.055 * frame);
        brunt_vec3 *points = skin_in(&p);
        float lowest = 1;
        for (uint32_t v = 0; v < mannequin_model->mesh.vertex_count; v++)
            lowest = fminf(lowest, points[v].y);
        assert_near(lowest, 0, 0.025);
        free(points);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_loops_or_holds_and_is_blended_between_frames),
        cmocka_unit_test(a_cross_fade_goes_from_one_pose_to_the_other),
        cmocka_unit_test(skinning_is_the_weighted_sum_of_the_bones),
        cmocka_unit_test(a_trace_finds_what_trying_every_triangle_finds),
        cmocka_unit_test(an_exit_is_on_the_far_side_of_the_same_part),
        cmocka_unit_test(a_spot_stays_on_the_same_skin_through_every_clip),
        cmocka_unit_test(an_arm_that_is_hit_while_bent_keeps_the_spot_when_it_straightens),
        cmocka_unit_test(the_gaits_keep_a_foot_on_the_ground_at_the_speed_of_their_stride),
    };
    return cmocka_run_group_tests(tests, mannequin_open, mannequin_close);
}
