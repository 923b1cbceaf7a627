// What recording, loading and playing a take share. docs/formats.md has the file's layout.
//
// A piece's motion is a chain of parabolas through seven numbers: its position and its quaternion. A parabola is what a
// falling piece follows, so one can span its whole flight.
#ifndef BR_TAKE_H
#define BR_TAKE_H

#include "base/array.h"
#include "base/checksum.h"
#include "base/pose.h"
#include "base/simd.h"
#include "brunt/take.h"

#define BR_TAKE_MAGIC                                                                                                  \
    "\x89"                                                                                                             \
    "BTAKE\r\n"

enum { BR_TAKE_VERSION = 1, BR_TAKE_CHECKSUM_AT = 12, BR_TAKE_CHECKED_FROM = 16 };

enum { BR_POSE_FLOATS = 7, BR_LONGEST_ARC = 64 };

typedef enum br_arc_kind { BR_ARC_STILL, BR_ARC_STRAIGHT, BR_ARC_CURVED } br_arc_kind;
enum { BR_ARC_KIND_BITS = 2, BR_ARC_FRAME_BITS = 6 };

// Values are whole steps from the piece's first pose, and never further than this.
#define BR_MOST_STEPS (1 << 28)

typedef struct br_origin {
    float values[BR_POSE_FLOATS];
    float steps[2]; // For the position, and for the quaternion.
} br_origin;

// What the writer and the reader of a piece's arcs both know, and so need not store.
typedef struct br_forecast {
    int64_t slopes[BR_POSE_FLOATS]; // At the end of the last arc, in 64ths of a step for each frame.
    uint32_t sizes[4]; // Of recent numbers, in quarter bits: bulges and then moves, of position and rotation.
} br_forecast;

// How far an arc with this bulge moves, if it sets off as the last one ended.
static inline int64_t br_expected_move(const br_forecast *f, int channel, uint32_t frames, int32_t bulge) {
    return f->slopes[channel] * frames / BR_LONGEST_ARC - 4 * (int64_t)bulge;
}

static inline void br_note_move(br_forecast *f, int channel, uint32_t frames, int32_t bulge, int64_t move) {
    f->slopes[channel] = (move - 4 * (int64_t)bulge) * BR_LONGEST_ARC / frames;
}

static inline uint32_t *br_recent_size(br_forecast *f, int channel, bool is_move) {
    return &f->sizes[2 * is_move + (channel >= 3)];
}

// Numbers are in an exponential Golomb code, whose order follows their recent size.
static inline uint32_t br_golomb_order(uint32_t recent_size) {
    return recent_size > 2 ? (recent_size - 2) / 4 : 0;
}

static inline uint32_t br_bit_length(uint64_t value) {
    uint32_t length = 0;
    while (value >> length)
        length++;
    return length;
}

static inline void br_note_size(uint32_t *recent_size, uint64_t folded) {
    *recent_size = 3 * *recent_size / 4 + br_bit_length(folded);
}

// Where an arc starts. The next key is where it ends. It is laid out for SIMD, in one cache line.
typedef struct br_key_frame {
    float position[3], frame;
    float rotation[4];
    float position_bulge[3], per_frame; // A bulge is how far the middle is from the straight line.
    float rotation_bulge[4];
} br_key_frame;

// Which of one piece's keys falls on each of 64 frames.
typedef struct br_key_window {
    uint32_t starts[2]; // A bit for each frame at which a key starts.
    uint32_t before;    // The key that the frame before the window is in.
} br_key_window;

typedef struct br_track {
    brunt_track shown;
    br_key_frame *keys;
    br_key_window *windows; // [window * piece_count + piece]
} br_track;

typedef struct br_take {
    brunt_take shown;
    br_track *tracks;
    br_arena arena;
} br_take;

static inline br_key_frame br_key_frame_of(const br_origin *origin, const int32_t *steps, const int32_t *bulges) {
    br_key_frame key = {0};
    for (int i = 0; i < BR_POSE_FLOATS; i++) {
        double step = origin->steps[i >= 3];
        *(i < 3 ? &key.position[i] : &key.rotation[i - 3]) = (float)(origin->values[i] + step * steps[i]);
        *(i < 3 ? &key.position_bulge[i] : &key.rotation_bulge[i - 3]) = bulges ? (float)(step * bulges[i]) : 0;
    }
    return key;
}

// `key` is followed by its end.
static inline brunt_pose br_pose_on_arc(const br_key_frame *key, float frame) {
    float t = (frame - key->frame) * key->per_frame, p[4], q[4];
    br_f4 along = br_f4_splat(t), bulging = br_f4_splat(4 * t * (1 - t));
    const float *from = (const float *)key, *to = (const float *)(key + 1);
    for (int half = 0; half < 8; half += 4) {
        br_f4 start = br_f4_load(from + half);
        br_f4 line = br_f4_add(start, br_f4_mul(br_f4_sub(br_f4_load(to + half), start), along));
        br_f4_store(half ? q : p, br_f4_add(line, br_f4_mul(br_f4_load(from + 8 + half), bulging)));
    }
    float square = (q[0] * q[0] + q[1] * q[1]) + (q[2] * q[2] + q[3] * q[3]), unit = 1 / sqrtf(square + 1e-30f);
    return (brunt_pose){{p[0], p[1], p[2]}, {q[0] * unit, q[1] * unit, q[2] * unit, q[3] * unit}};
}

#endif
