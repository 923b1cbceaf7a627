// Recording, storing and playing takes.
#include "base/checksum.h"
#include "base/pose.h"
#include "base/random.h"
#include "brunt/take.h"
#include "brunt/vat.h"
#include "structure/models.h"
#include "support/hooks.h"

#include <stdio.h>
#include <stdlib.h>

enum { PIECES = 12, FRAMES = 300, WAITING = 40, LANDED = 200 };

static const char STORED[] = SOURCE_DIR "/tests/playback/version-1.take";

static brunt_fractured *block(void) {
    return cut_box(br_splat(0), (br_vec){2, 1, 1}, cut_into(PIECES));
}

// It waits, flies in hops while it spins, and lies still. With `jitter`, no frame follows from the last.
static brunt_pose pose_at(brunt_vec3 center, uint32_t piece, uint32_t frame, double jitter) {
    br_random own = br_random_for(1, piece), now = br_random_for(frame, piece);
    double time = (br_clamp(frame, WAITING, LANDED) - WAITING) / 60.0, flight = br_random_between(&own, 0.4, 1.2),
           age = fmod(time, flight);
    br_vec position = br_add_scaled(br_widen(center), br_random_in_cube(&own), 4 * time),
           axis = br_random_direction(&own);
    position.y += 4.9 * age * (flight - age);
    br_vec half = br_on_circle(0.5 * time * flight);
    axis = br_add_scaled(br_scale(axis, half.y), br_random_in_cube(&now), jitter);
    return (brunt_pose){br_narrow(br_add_scaled(position, br_random_in_cube(&now), jitter)),
                        br_quat_unit((brunt_quat){(float)axis.x, (float)axis.y, (float)axis.z, (float)half.x})};
}

// Two tracks, of which the second runs backwards. NULL on failure.
static brunt_take *record(const brunt_fractured *model, brunt_recorder_def def, uint32_t frames, double jitter) {
    def.tracks = (brunt_track_def[]){{"forth", model}, {"zurück", model}};
    def.track_count = 2;
    brunt_recorder *recorder = brunt_recorder_create(&def, &last_error);
    bool well = recorder;
    for (uint32_t frame = 0; well && frame < frames; frame++) {
        brunt_pose poses[2][PIECES];
        for (uint32_t i = 0; i < 2 * PIECES; i++)
            poses[i % 2][i / 2] =
                pose_at(brunt_fractured_piece(model, i / 2)->center, i / 2, i % 2 ? FRAMES - frame : frame, jitter);
        well = brunt_recorder_add_frame(recorder, (const brunt_pose *[]){poses[0], poses[1]}, &last_error);
    }
    brunt_take *take = well ? brunt_recorder_finish(recorder, &last_error) : NULL;
    brunt_recorder_destroy(recorder);
    return take;
}

// Frames are taken out of order.
static double worst_vertex_error(const brunt_take *take, const brunt_fractured *model, double jitter) {
    double worst = 0;
    for (uint32_t n = 0; n < 2 * take->frame_count; n++) {
        uint32_t track = n % 2, frame = n / 2 * 7919 % take->frame_count;
        brunt_pose poses[PIECES];
        assert_done(brunt_take_pose(take, track, frame / 60.0, poses, &last_error));
        for (uint32_t i = 0; i < PIECES; i++) {
            const brunt_piece *piece = brunt_fractured_piece(model, i);
            brunt_pose wanted = pose_at(piece->center, i, track ? FRAMES - frame : frame, jitter);
            for (uint32_t v = 0; v < piece->mesh.vertex_count; v++) {
                br_vec at = br_sub(br_load(brunt_stream_at(piece->mesh.positions, 3, v)), br_widen(piece->center));
                worst = fmax(worst, br_length(br_sub(br_transform(poses[i], at), br_transform(wanted, at))));
            }
        }
    }
    return worst;
}

TEST(no_vertex_strays_past_the_tolerance) {
    static const uint32_t LENGTHS[] = {1, 2, 64, 65, 129, FRAMES};
    brunt_fractured *model = block();
    for (uint32_t i = 0; i < 12; i++) {
        brunt_recorder_def def = brunt_recorder_def_default();
        def.tolerance = i % 5 ? def.tolerance : 1e-4f;
        double jitter = i < 6 ? 0 : i % 2 ? 0.003 : 3;
        brunt_take *take = record(model, def, LENGTHS[i % 6], jitter);
        assert_done(take);
        assert_true(take->worst_error <= def.tolerance &&
                    worst_vertex_error(take, model, jitter) <= take->worst_error + 5e-6);
        brunt_take_destroy(take);
    }
    brunt_fractured_destroy(model);
}

TEST(a_take_is_small_and_what_waits_is_exactly_still) {
    brunt_fractured *model = block();
    brunt_take *take = record(model, brunt_recorder_def_default(), FRAMES, 0);
    assert_done(take);
    assert_true(20 * take->byte_count < sizeof(brunt_pose) * 2 * PIECES * FRAMES);
    brunt_pose early[PIECES], late[PIECES], last[PIECES];
    brunt_take_pose(take, 0, (WAITING - 0.5) / 60, early, NULL);
    brunt_take_pose(take, 0, (LANDED + 0.5) / 60, late, NULL);
    brunt_take_pose(take, 0, 1e9, last, NULL);
    assert_memory_equal(late, last, sizeof last);
    for (uint32_t i = 0; i < PIECES; i++)
        assert_memory_equal(&early[i].position, &brunt_fractured_piece(model, i)->center, sizeof(brunt_vec3));
    brunt_take_destroy(take);
    brunt_fractured_destroy(model);
}

TEST(playback_is_offset_retimed_reversed_looped_or_held) {
    static const struct {
        brunt_playback playback;
        double clock, time;
    } CASES[] = {{{0, 2, 1, 0, BRUNT_AUTO}, 1, 0},       {{0, 2, 1, 0, BRUNT_AUTO}, 3.5, 1.5},
                 {{0, 0, 0.25f, 0, BRUNT_AUTO}, 2, 0.5}, {{0, 0, -1, 0, BRUNT_AUTO}, 0.5, 3.5},
                 {{0, 0, 1, 1, 2, true}, 3.25, 1.25},    {{0, 0, -2, 1, 2, true}, 1.125, 1.75},
                 {{0, 0, 0, 3, BRUNT_AUTO}, 99, 3},      {{0, 0, 1, 1, 2}, 99, 2}};
    brunt_fractured *model = block();
    brunt_take *take = record(model, brunt_recorder_def_default(), 241, 0);
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        brunt_playback playback = CASES[i].playback;
        playback.size = sizeof playback;
        assert_near(brunt_take_time(take, &playback, CASES[i].clock), CASES[i].time, 1e-6);
    }
    brunt_take_destroy(take);
    brunt_fractured_destroy(model);
}

TEST(a_track_becomes_a_motion_for_its_own_model_only) {
    brunt_fractured *model = block(), *other = cut_box(br_splat(0), br_splat(1), cut_into(PIECES));
    brunt_take *take = record(model, brunt_recorder_def_default(), 241, 0);
    brunt_motion *motion =
        brunt_take_motion(take, 0, model, &(brunt_pose){{0, 7, 0}, BR_NO_TURN}, 30, NULL, &last_error);
    assert_done(motion);
    assert_int_equal(motion->frame_count, 121);
    assert_near(motion->poses[50 * PIECES].position.y + 7,
                pose_at(brunt_fractured_piece(model, 0)->center, 0, 100, 0).position.y, 0.002);
    brunt_vat *vat = brunt_vat_bake(model, motion, NULL, &last_error);
    assert_done(vat);
    assert_null(brunt_take_motion(take, 0, other, NULL, 30, NULL, &last_error));
    assert_contains(last_error.message, "other pieces");
    brunt_vat_destroy(vat);
    brunt_motion_destroy(motion);
    brunt_take_destroy(take);
    brunt_fractured_destroy(model);
    brunt_fractured_destroy(other);
}

// With the checksum put right, the reader's own checks are all that is left.
TEST(damaged_takes_are_refused_or_play) {
    brunt_fractured *model = block();
    brunt_take *take = record(model, brunt_recorder_def_default(), 70, 0);
    uint8_t *bytes = malloc(take->byte_count);
    assert_non_null(bytes);
    for (size_t size = 0; size < take->byte_count; size++) {
        assert_null(brunt_take_load(take->bytes, size, NULL, &last_error));
        assert_int_equal(last_error.code, BRUNT_ERROR_FORMAT);
        memcpy(bytes, take->bytes, take->byte_count);
        bytes[size] ^= (uint8_t)(1 + br_mix(size) % 255);
        assert_null(brunt_take_load(bytes, take->byte_count, NULL, NULL));
        for (int i = 0; i < 4; i++)
            bytes[12 + i] = (uint8_t)(br_checksum(bytes + 16, take->byte_count - 16) >> 8 * i);
        brunt_take *odd = brunt_take_load(bytes, take->byte_count, NULL, NULL);
        brunt_pose poses[PIECES];
        assert_true(!odd || brunt_take_pose(odd, 1, 1, poses, NULL));
        brunt_take_destroy(odd);
    }
    free(bytes);
    brunt_take_destroy(take);
    brunt_fractured_destroy(model);
}

TEST(each_allocation_can_fail) {
    brunt_fractured *model = block();
    for (size_t failing = 1, done = false; !done; failing++) {
        test_heap heap = {.fail_at = failing};
        brunt_recorder_def def = brunt_recorder_def_default();
        def.allocator = test_allocator(&heap);
        brunt_take *take = record(model, def, 60, 0);
        done = take != NULL;
        assert_int_equal(last_error.code, take ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        brunt_take_destroy(take);
        assert_int_equal(heap.live_bytes, 0);
    }
    brunt_fractured_destroy(model);
}

// It holds what `record` made of 120 frames. It is never to be made again.
TEST(a_take_of_version_1_still_plays) {
    static uint8_t bytes[1 << 14];
    FILE *file = fopen(STORED, "rb");
    assert_non_null(file);
    brunt_take *take = brunt_take_load(bytes, fread(bytes, 1, sizeof bytes, file), NULL, &last_error);
    assert_done(fclose(file) == 0 && take);
    assert_true(take->frame_count == 120 && take->frame_rate == 60 && take->track_count == 2);
    assert_string_equal(brunt_take_track(take, 1)->name, "zurück");
    brunt_pose first[PIECES], later[PIECES];
    assert_true(brunt_take_pose(take, 0, 0, first, NULL) && brunt_take_pose(take, 0, 100 / 60.0, later, NULL));
    for (uint32_t i = 0; i < PIECES; i++) {
        brunt_pose wanted = pose_at(first[i].position, i, 100, 0);
        assert_true(br_length(br_sub(br_widen(later[i].position), br_widen(wanted.position))) < 0.002);
        assert_true(br_length(br_turn_between(later[i].rotation, wanted.rotation)) < 0.01);
    }
    brunt_take_destroy(take);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_vertex_strays_past_the_tolerance),
        cmocka_unit_test(a_take_is_small_and_what_waits_is_exactly_still),
        cmocka_unit_test(playback_is_offset_retimed_reversed_looped_or_held),
        cmocka_unit_test(a_track_becomes_a_motion_for_its_own_model_only),
        cmocka_unit_test(damaged_takes_are_refused_or_play),
        cmocka_unit_test(each_allocation_can_fail),
        cmocka_unit_test(a_take_of_version_1_still_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
