// Loads a take, and unpacks it into keys that any frame can find at once.
#include "playback/take.h"

#include <string.h>

enum { PIECE_HEADER_SIZE = 4 * (BR_POSE_FLOATS + 1), TRACK_HEADER_SIZE = 16, LONGEST_NUMBER = 48 };

#define LARGEST_VALUE 1e9f

typedef struct reader {
    br_arena arena;
    const uint8_t *start, *at, *end;
    uint32_t spare_bits; // Of the byte before `at`.
    br_take *take;
    float position_step;
    BR_ARRAY(br_key_frame) keys;
} reader;

static void expect(reader *r, bool holds) {
    if (!holds)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "The take is damaged or cut short, near byte %zu. Record it again.",
                (size_t)(r->at - r->start));
}

static const uint8_t *take_bytes(reader *r, size_t count) {
    expect(r, count <= (size_t)(r->end - r->at));
    r->at += count;
    return r->at - count;
}

static uint32_t take_word(reader *r) {
    return br_read_word(take_bytes(r, 4));
}

static float take_float(reader *r) {
    uint32_t word = take_word(r);
    float value;
    memcpy(&value, &word, sizeof value);
    expect(r, fabsf(value) <= LARGEST_VALUE);
    return value;
}

static uint64_t take_bits(reader *r, uint32_t count) {
    uint64_t bits = 0;
    while (count) {
        if (!r->spare_bits) {
            take_bytes(r, 1);
            r->spare_bits = 8;
        }
        uint32_t taken = count < r->spare_bits ? count : r->spare_bits;
        count -= taken;
        r->spare_bits -= taken;
        bits = bits << taken | (r->at[-1] >> r->spare_bits & ((1u << taken) - 1));
    }
    return bits;
}

// The number is what the file adds to `base`.
static int32_t take_steps(reader *r, int64_t base, uint32_t *recent_size) {
    uint32_t order = br_golomb_order(*recent_size), length = order;
    while (length < LONGEST_NUMBER && !take_bits(r, 1))
        length++;
    expect(r, length < LONGEST_NUMBER);
    uint64_t folded = (1ull << length | take_bits(r, length)) - (1ull << order);
    br_note_size(recent_size, folded);
    int64_t value = base + (folded & 1 ? -(int64_t)(folded / 2) - 1 : (int64_t)(folded / 2));
    expect(r, value >= -BR_MOST_STEPS && value <= BR_MOST_STEPS);
    return (int32_t)value;
}

// Arcs that are still, one after another, share a key. One more holds the last frame.
static void take_piece(reader *r) {
    br_origin origin = {.steps[0] = r->position_step};
    for (int i = 0; i < BR_POSE_FLOATS; i++)
        origin.values[i] = take_float(r);
    origin.steps[1] = take_float(r);
    int32_t steps[BR_POSE_FLOATS] = {0};
    br_forecast f = {0};
    r->spare_bits = 0;
    uint32_t frame = 0, last = r->take->shown.frame_count - 1;
    for (bool was_still = false; frame < last;) {
        uint32_t kind = (uint32_t)take_bits(r, BR_ARC_KIND_BITS),
                 frames = (uint32_t)take_bits(r, BR_ARC_FRAME_BITS) + 1;
        expect(r, kind <= BR_ARC_CURVED && frames <= last - frame);
        int32_t end[BR_POSE_FLOATS], bulges[BR_POSE_FLOATS];
        for (int i = 0; i < BR_POSE_FLOATS; i++) {
            bulges[i] = kind == BR_ARC_CURVED ? take_steps(r, 0, br_recent_size(&f, i, false)) : 0;
            end[i] = kind == BR_ARC_STILL ? steps[i]
                                          : take_steps(r, steps[i] + br_expected_move(&f, i, frames, bulges[i]),
                                                       br_recent_size(&f, i, true));
            br_note_move(&f, i, frames, bulges[i], end[i] - steps[i]);
        }
        br_key_frame key = br_key_frame_of(&origin, steps, bulges);
        key.frame = (float)frame;
        key.per_frame = kind == BR_ARC_STILL ? 0 : 1.0f / (float)frames;
        if (kind != BR_ARC_STILL || !was_still)
            BR_PUSH(&r->arena, r->keys, key);
        was_still = kind == BR_ARC_STILL;
        memcpy(steps, end, sizeof steps);
        frame += frames;
    }
    br_key_frame key = br_key_frame_of(&origin, steps, NULL);
    key.frame = (float)last;
    BR_PUSH(&r->arena, r->keys, key);
}

static void index_piece(const reader *r, br_track *track, uint32_t piece, uint32_t first_key) {
    uint32_t key = first_key;
    for (uint32_t w = 0; w * BR_LONGEST_ARC < r->take->shown.frame_count; w++) {
        br_key_window *window = &track->windows[(size_t)w * track->shown.piece_count + piece];
        *window = (br_key_window){.before = key - 1};
        for (; key < r->keys.count && (uint32_t)r->keys.at[key].frame / BR_LONGEST_ARC == w; key++) {
            uint32_t bit = (uint32_t)r->keys.at[key].frame % BR_LONGEST_ARC;
            window->starts[bit / 32] |= 1u << bit % 32;
        }
    }
}

static void take_track(reader *r, br_track *track) {
    uint32_t length = take_word(r), frames = r->take->shown.frame_count;
    const uint8_t *name = take_bytes(r, length);
    track->shown.name = memcpy(BR_ZEROED(&r->arena, char, (size_t)length + 1), name, length);
    track->shown.model_hash = take_word(r);
    track->shown.model_hash |= (uint64_t)take_word(r) << 32;
    uint32_t count = track->shown.piece_count = take_word(r), windows = (frames + BR_LONGEST_ARC - 1) / BR_LONGEST_ARC;
    expect(r, count > 0 && (uint64_t)count * (PIECE_HEADER_SIZE + windows - 1) <= (uint64_t)(r->end - r->at));
    track->windows = BR_NEW(&r->arena, br_key_window, (size_t)windows * count);
    r->keys.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first_key = r->keys.count;
        take_piece(r);
        index_piece(r, track, i, first_key);
    }
    // A last key never moves towards the one after it, but reads it.
    BR_PUSH(&r->arena, r->keys, (br_key_frame){.frame = 0});
    track->keys = br_clone(&r->arena, r->keys.at, r->keys.count, sizeof *track->keys);
}

static void read_take(void *context) {
    reader *r = context;
    size_t size = (size_t)(r->end - r->start), magic = strlen(BR_TAKE_MAGIC);
    if (size < magic || memcmp(take_bytes(r, magic), BR_TAKE_MAGIC, magic) != 0)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "It is not a take, or it was copied as text. Use a .take file.");
    uint32_t version = take_word(r), checksum = take_word(r);
    if (version != BR_TAKE_VERSION)
        br_fail(&r->arena, BRUNT_ERROR_FORMAT, "The take has version %u, and this Brunt reads %d. Update Brunt.",
                version, BR_TAKE_VERSION);
    if (checksum != br_checksum(r->at, size - BR_TAKE_CHECKED_FROM))
        br_fail(&r->arena, BRUNT_ERROR_FORMAT,
                "The take is damaged or cut short: its checksum is wrong. Record it again.");
    r->take = BR_ZEROED(&r->arena, br_take, 1);
    brunt_take *shown = &r->take->shown;
    shown->frame_count = take_word(r);
    shown->frame_rate = take_float(r);
    shown->worst_error = take_float(r);
    r->position_step = take_float(r);
    shown->track_count = take_word(r);
    expect(r, shown->frame_count - 1 < BRUNT_MAX_TAKE_FRAMES && shown->frame_rate > 1 / LARGEST_VALUE &&
                  shown->track_count - 1 < size / TRACK_HEADER_SIZE);
    shown->duration = (float)(shown->frame_count - 1) / shown->frame_rate;
    r->take->tracks = BR_ZEROED(&r->arena, br_track, shown->track_count);
    for (uint32_t t = 0; t < shown->track_count; t++)
        take_track(r, &r->take->tracks[t]);
    expect(r, r->at == r->end);
    br_free(&r->arena, r->keys.at);
    shown->bytes = br_clone(&r->arena, r->start, size, 1);
    shown->byte_count = size;
}

brunt_take *brunt_take_load(const void *bytes, size_t size, const brunt_allocator *allocator, brunt_error *error) {
    const uint8_t *start = bytes ? bytes : (const void *)"";
    reader r = {br_arena_make(allocator), start, start, start + (bytes ? size : 0)};
    if (!br_try(&r.arena, read_take, &r, error)) {
        br_arena_close(&r.arena);
        return NULL;
    }
    r.take->arena = r.arena;
    return &r.take->shown;
}

void brunt_take_destroy(brunt_take *take) {
    if (!take)
        return;
    br_close_owner(&((br_take *)take)->arena);
}

const brunt_track *brunt_take_track(const brunt_take *take, uint32_t index) {
    return take && index < take->track_count ? &((const br_take *)take)->tracks[index].shown : NULL;
}
