#include "playback/instance.h"

#include <string.h>

// A hit's clock reading lies between `earliest_clock` and CLOCK_WINDOW seconds more, or else the epoch moves to put it
// CLOCK_SLACK into that window. The slack lets hits arrive a little out of order.
#define CLOCK_WINDOW 128.0
#define CLOCK_SLACK 8.0
// The start of any piece whose clip has ended: not 0, and more than a clip before the earliest clock.
#define LONG_AGO 0.5f
// s. A double still resolves a tenth of a millisecond here.
#define MAX_TIME 1e12

typedef struct create_call {
    br_arena *arena;
    const brunt_vat *vat;
    brunt_masked_vat *instance;
} create_call;

static uint32_t mask_size(const brunt_vat *vat) {
    return vat->width * vat->rows_per_frame;
}

static void allocate_instance(void *context) {
    create_call *call = context;
    size_t count = call->vat->piece_count, texels = mask_size(call->vat);
    // One block, with the widest types first.
    brunt_masked_vat *instance =
        br_alloc(call->arena, 1, sizeof *instance + texels * sizeof(float) + count * (2 * sizeof(uint32_t) + 1));
    *instance = (brunt_masked_vat){.vat = br_vat_of(call->vat), .mask = (float *)(instance + 1)};
    instance->list = (uint32_t *)(void *)(instance->mask + texels);
    instance->path = instance->list + count;
    instance->states = (uint8_t *)(instance->path + count);
    call->instance = instance;
}

brunt_masked_vat *brunt_masked_vat_create(const brunt_vat *vat, const brunt_allocator *allocator, brunt_error *error) {
    if (!vat) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_masked_vat_create needs a VAT. Bake, create or read one first.");
        return NULL;
    }
    br_arena arena = br_arena_make(allocator);
    create_call call = {&arena, vat, NULL};
    if (!br_try(&arena, allocate_instance, &call, error))
        return NULL;
    call.instance->arena = arena;
    brunt_masked_vat_reset(call.instance);
    return call.instance;
}

void brunt_masked_vat_destroy(brunt_masked_vat *instance) {
    if (!instance)
        return;
    br_close_owner(&instance->arena);
}

const brunt_vat *brunt_masked_vat_asset(const brunt_masked_vat *instance) {
    return instance ? &instance->vat->shown : NULL;
}

void br_mark_all_changed(brunt_masked_vat *instance) {
    instance->changed_begin = 0;
    instance->changed_end = mask_size(&instance->vat->shown);
}

void brunt_masked_vat_reset(brunt_masked_vat *instance) {
    if (!instance)
        return;
    const brunt_vat *vat = &instance->vat->shown;
    memset(instance->mask, 0, mask_size(vat) * sizeof(float));
    memset(instance->states, BR_STANDING, vat->piece_count);
    instance->ejected_count = instance->struck_count = 0;
    instance->standing_count = vat->piece_count;
    instance->safe_ranks = BRUNT_NONE;
    instance->epoch = 0;
    instance->latest_hit = -MAX_TIME;
    br_mark_all_changed(instance);
}

// Late enough that a start stays above LONG_AGO with the longest lead-in taken off it.
static double earliest_clock(const brunt_vat *vat) {
    return (double)vat->frame_count / vat->frame_rate + 1;
}

// Keeps the clock small, so that floats resolve it as finely after days as in the first minute.
static void rebase(brunt_masked_vat *instance, double time) {
    const brunt_vat *vat = &instance->vat->shown;
    double earliest = earliest_clock(vat), clock = time - instance->epoch;
    if (clock >= earliest && clock <= earliest + CLOCK_WINDOW)
        return;
    double epoch = floor(time - earliest - CLOCK_SLACK);
    float shift = (float)(epoch - instance->epoch), *mask = instance->mask;
    instance->epoch = epoch;
    if (instance->standing_count == vat->piece_count)
        return;
    for (uint32_t i = 0, count = vat->piece_count; i < count; i++) {
        float moved = mask[i] - shift, start = moved > LONG_AGO ? moved : LONG_AGO;
        mask[i] = mask[i] != 0 ? start : 0;
    }
    br_mark_all_changed(instance);
}

static void write_starts(brunt_masked_vat *instance, double time) {
    const brunt_vat *vat = &instance->vat->shown;
    rebase(instance, time);
    instance->latest_hit = br_max(instance->latest_hit, time);
    double clock = time - instance->epoch, frame_time = 1.0 / vat->frame_rate;
    uint32_t begin = instance->changed_begin, end = instance->changed_end;
    for (uint32_t i = 0; i < instance->ejected_count; i++) {
        uint32_t piece = instance->list[i];
        instance->mask[piece] = (float)(clock - vat->lead_ins[piece] * frame_time);
        begin = piece < begin ? piece : begin;
        end = piece >= end ? piece + 1 : end;
    }
    instance->changed_begin = begin;
    instance->changed_end = end;
}

void br_eject_at(brunt_masked_vat *instance, uint32_t piece, double time, double now) {
    const brunt_vat *vat = &instance->vat->shown;
    rebase(instance, now);
    instance->latest_hit = br_max(instance->latest_hit, br_max(time, now));
    instance->standing_count -= instance->states[piece] != BR_GONE;
    instance->states[piece] = BR_GONE;
    instance->safe_ranks = instance->vat->anchor_count;
    instance->mask[piece] =
        (float)br_max(time - instance->epoch - vat->lead_ins[piece] / (double)vat->frame_rate, LONG_AGO);
}

bool br_begin_hit(brunt_masked_vat *instance, double time, brunt_error *error) {
    if (!instance)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The hit has no instance. Make one with brunt_masked_vat_create.");
    instance->ejected_count = instance->struck_count = 0;
    if (!(fabs(time) <= MAX_TIME))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The hit's time is %g. Give the game's clock in seconds.", time);
    return true;
}

bool br_finish_hit(brunt_masked_vat *instance, double time, brunt_error *error) {
    instance->struck_count = instance->ejected_count;
    if (instance->struck_count == 0)
        return br_succeed(error);
    if (instance->vat->ranks && instance->struck_count < instance->standing_count)
        br_drop_unsupported(instance);
    write_starts(instance, time);
    instance->standing_count -= instance->ejected_count;
    return br_succeed(error);
}

bool brunt_masked_vat_eject_pieces(brunt_masked_vat *instance, const uint32_t *pieces, uint32_t count, double time,
                                   brunt_error *error) {
    if (!br_begin_hit(instance, time, error))
        return false;
    if (count && !pieces)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The list of %u pieces is NULL. Pass the list.", count);
    for (uint32_t i = 0; i < count; i++)
        if (pieces[i] >= instance->vat->shown.piece_count)
            return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no piece %u. Name pieces below %u.", pieces[i],
                            instance->vat->shown.piece_count);
    for (uint32_t i = 0; i < count; i++)
        br_strike(instance, pieces[i]);
    return br_finish_hit(instance, time, error);
}

bool brunt_masked_vat_eject_all(brunt_masked_vat *instance, double time, brunt_error *error) {
    if (!br_begin_hit(instance, time, error))
        return false;
    for (uint32_t i = 0; i < instance->vat->shown.piece_count; i++)
        br_strike(instance, i);
    return br_finish_hit(instance, time, error);
}

brunt_ejected brunt_masked_vat_ejected(const brunt_masked_vat *instance) {
    if (!instance)
        return (brunt_ejected){0};
    return (brunt_ejected){instance->list, instance->ejected_count, instance->struck_count};
}

uint32_t brunt_masked_vat_standing_count(const brunt_masked_vat *instance) {
    return instance ? instance->standing_count : 0;
}

const float *brunt_masked_vat_mask(const brunt_masked_vat *instance) {
    return instance ? instance->mask : NULL;
}

brunt_mask_range brunt_masked_vat_take_changes(brunt_masked_vat *instance) {
    if (!instance || instance->changed_end == 0)
        return (brunt_mask_range){0};
    uint32_t begin = instance->changed_begin, end = instance->changed_end, width = instance->vat->shown.width;
    instance->changed_begin = BRUNT_NONE;
    instance->changed_end = 0;
    return (brunt_mask_range){begin, end - begin, begin / width, (end - 1) / width - begin / width + 1};
}

float brunt_masked_vat_clock(const brunt_masked_vat *instance, double time) {
    if (!instance)
        return 0;
    // The clock stops once the last piece has come to rest.
    double all_at_rest = instance->latest_hit + earliest_clock(&instance->vat->shown);
    return (float)br_max(br_min(time, all_at_rest) - instance->epoch, 0);
}

brunt_pose brunt_masked_vat_pose(const brunt_masked_vat *instance, uint32_t piece, double time) {
    if (!instance || piece >= instance->vat->shown.piece_count)
        return br_rest_pose((brunt_vec3){0, 0, 0});
    const brunt_vat *vat = &instance->vat->shown;
    float start = instance->mask[piece];
    if (start == 0)
        return br_rest_pose(vat->pivots[piece]);
    return brunt_vat_sample(vat, piece, (brunt_masked_vat_clock(instance, time) - start) * vat->frame_rate);
}
