// A Masked VAT's compact state: a bit for each piece, and then the latest hits whose pieces are still in their clip.
#include "brunt/compact.h"
#include "base/packet.h"
#include "physics/checks.h"
#include "playback/instance.h"
#include "playback/saving.h"

#define TICKS_PER_SECOND 128.0
#define LATEST 1e12 // s
// What the hits may take. It keeps 1,000 pieces under 300 bytes.
#define BITS_PER_PIECE 1.3
enum { TIME_BITS = 24, ORDER_BITS = 4, LEAST_BITS = 1024, MOST_HITS = 32 };

typedef struct keeping {
    brunt_masked_vat *instance;
    double now;
    uint32_t gone_count;
} keeping;

// When it was ejected, or -INFINITY if it stands or its clip has ended.
static double tick_of(const keeping *k, uint32_t piece) {
    const brunt_vat *vat = &k->instance->vat->shown;
    double start = k->instance->mask[piece] + k->instance->epoch;
    if (k->instance->mask[piece] == 0 || (k->now - start) * vat->frame_rate >= vat->frame_count)
        return -INFINITY;
    return floor((start + vat->lead_ins[piece] / (double)vat->frame_rate) * TICKS_PER_SECOND + 0.5);
}

// A hit names its pieces by the gaps between them, among those that have gone. A gap of 0 ends it.
static void write_hit(br_packet *p, const keeping *k, double tick, uint32_t order) {
    br_pack_time(p, tick / TICKS_PER_SECOND, k->now, TICKS_PER_SECOND, TIME_BITS);
    br_pack_bits(p, order, ORDER_BITS);
    for (uint32_t i = 0, gap = 0; i < k->instance->vat->shown.piece_count; i++) {
        gap += k->instance->states[i] == BR_GONE;
        if (tick_of(k, i) == tick) {
            br_pack_number(p, gap, order);
            gap = 0;
        }
    }
    br_pack_number(p, 0, order);
}

// Returns how many bits it takes, with the order that makes that least.
static uint64_t measure_hit(const keeping *k, double tick, uint32_t *order) {
    uint64_t least = UINT64_MAX;
    for (*order = 0; *order < 1u << ORDER_BITS; ++*order) {
        br_packet trial = {0};
        write_hit(&trial, k, tick, *order);
        if (*order > 1 && trial.at >= least)
            break;
        least = trial.at;
    }
    --*order;
    return least;
}

static void write_hits(br_packet *p, const keeping *k) {
    uint32_t count = k->instance->vat->shown.piece_count, order;
    uint64_t end = p->at + (uint64_t)br_max(BITS_PER_PIECE * count, LEAST_BITS);
    double later = INFINITY;
    for (uint32_t hits = 0; hits < MOST_HITS; hits++) {
        double tick = -INFINITY;
        for (uint32_t i = 0; i < count; i++)
            tick = tick_of(k, i) < later ? br_max(tick, tick_of(k, i)) : tick;
        if (tick == -INFINITY || p->at + measure_hit(k, tick, &order) > end)
            break;
        br_pack_bits(p, true, 1);
        write_hit(p, k, later = tick, order);
    }
    br_pack_bits(p, false, 1);
}

static void read_hit(br_packet *p, const keeping *k) {
    double time = br_pack_time(p, 0, k->now, TICKS_PER_SECOND, TIME_BITS);
    uint32_t order = br_pack_bits(p, 0, ORDER_BITS), left = k->gone_count, piece = 0;
    for (uint32_t gap; !p->is_damaged && (gap = br_pack_number(p, 0, order)); left -= gap) {
        p->is_damaged |= gap > left;
        for (uint32_t passed = 0; p->stores && passed < gap; piece++)
            passed += k->instance->states[piece] == BR_GONE;
        if (p->stores)
            br_eject_at(k->instance, piece - 1, time, k->now);
    }
}

static void keep(br_packet *p, void *context) {
    keeping *k = context;
    if (p->stores)
        brunt_masked_vat_reset(k->instance);
    k->gone_count = 0;
    for (uint32_t i = 0; i < k->instance->vat->shown.piece_count; i++) {
        bool is_gone = br_pack_bits(p, k->instance->states[i] == BR_GONE, 1);
        k->gone_count += is_gone;
        if (is_gone && p->stores)
            br_eject_at(k->instance, i, -INFINITY, k->now);
    }
    if (!p->in)
        write_hits(p, k);
    for (uint32_t hits = 0; p->in && !p->is_damaged && br_pack_bits(p, 0, 1); hits++) {
        p->is_damaged |= hits == MOST_HITS;
        read_hit(p, k);
    }
}

static bool check(const keeping *k, brunt_error *error) {
    return br_check_given(k->instance, "Masked VAT", error) && br_check_range(k->now, -LATEST, LATEST, "time", error);
}

static br_packing packing_of(keeping *k) {
    return (br_packing){BR_PACKET_MASKED_VAT, br_print_vat(&k->instance->vat->shown), keep, k};
}

size_t brunt_masked_vat_save_damage(const brunt_masked_vat *instance, double time, void *bytes, size_t capacity,
                                    brunt_error *error) {
    keeping k = {(brunt_masked_vat *)instance, time};
    return check(&k, error) ? br_save_packet(packing_of(&k), bytes, capacity, error) : 0;
}

bool brunt_masked_vat_load_damage(brunt_masked_vat *instance, double time, const void *bytes, size_t size,
                                  brunt_error *error) {
    keeping k = {instance, time};
    return check(&k, error) && br_load_packet(packing_of(&k), bytes, size, error);
}
