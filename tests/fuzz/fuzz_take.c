// Takes: brunt_take_load, and then playing them.
#include "fuzz/fuzz.h"

#include "base/angle.h"
#include "playback/take.h"

#include <stdlib.h>
#include <string.h>

enum { PIECES = 3, FRAMES = BR_LONGEST_ARC + 6, SAMPLES = 5 };

// One piece rests, one slides, and one tumbles and bounces.
static brunt_pose pose_at(uint32_t piece, uint32_t frame) {
    float time = (float)(frame * piece) / 60;
    return (brunt_pose){{time, piece > 1 ? fabsf(sinf(3 * time)) : 0, 1},
                        br_quat_of_turn((br_vec){piece > 1 ? time : 0, 0, 0})};
}

static void record(uint32_t track_count, uint32_t frame_count) {
    const brunt_track_def tracks[] = {{"wall", NULL, PIECES, 1, 7}, {"ball", NULL, 1, 0.5f, 9}};
    brunt_recorder_def def = brunt_recorder_def_default();
    def.tracks = tracks;
    def.track_count = track_count;
    brunt_recorder *recorder = brunt_recorder_create(&def, NULL);
    for (uint32_t frame = 0; frame < frame_count; frame++) {
        const brunt_pose poses[PIECES] = {pose_at(0, frame), pose_at(1, frame), pose_at(2, frame)};
        fuzz_require(brunt_recorder_add_frame(recorder, (const brunt_pose *[]){poses, poses + 2}, NULL));
    }
    brunt_take *take = brunt_recorder_finish(recorder, NULL);
    fuzz_require(take);
    fuzz_add_seed(fuzz_copy(take->bytes, take->byte_count));
    brunt_take_destroy(take);
    brunt_recorder_destroy(recorder);
}

void fuzz_prepare(void) {
    record(1, 1);
    record(1, FRAMES / 4);
    record(2, FRAMES);
}

static void play(const brunt_take *take, uint32_t index) {
    const brunt_track *track = brunt_take_track(take, index);
    brunt_pose *poses = malloc(track->piece_count * sizeof *poses);
    brunt_playback looped = brunt_playback_default();
    looped.loop = true;
    looped.speed = -2;
    fuzz_touch(track->name, strlen(track->name) + 1);
    for (int i = 0; i <= SAMPLES; i++) {
        double time = i < SAMPLES ? (double)take->duration * i / (SAMPLES - 1) : brunt_take_time(take, &looped, 1);
        fuzz_require(brunt_take_pose(take, index, time, poses, NULL));
        for (const brunt_pose *p = poses; p < poses + track->piece_count; p++)
            fuzz_require(br_is_finite(br_widen(p->position)) && isfinite(br_quat_dot(p->rotation, p->rotation)));
    }
    free(poses);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_input file = fuzz_copy(input, size);
    fuzz_repair_checksum(file, BR_TAKE_CHECKSUM_AT, BR_TAKE_CHECKED_FROM);
    brunt_error error;
    brunt_take *take = brunt_take_load(file.bytes, size, fuzz_allocator(), &error);
    free(file.bytes);
    if (!fuzz_check_outcome(take, &error))
        return false;
    for (uint32_t i = 0; i < take->track_count; i++)
        play(take, i);
    brunt_take_destroy(take);
    return true;
}
