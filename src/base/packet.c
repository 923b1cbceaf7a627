#include "base/packet.h"

#include "base/checksum.h"

#include <string.h>

enum { VERSION = 1, KINDS = 16, PRINT_BITS = 8 };
// An amount is a float with four bits of fraction, and 32 exponents from that of 2^-14.
enum { AMOUNT_BITS = 9, DROPPED_BITS = 19, FIRST_AMOUNT = (127 - 14) << 4, ENDLESS_AMOUNT = (1 << AMOUNT_BITS) - 1 };
#define ENDLESS 1e30f
#define CLOCK_SKEW 0.5 // s, by which the sender's clock may be ahead

static const char *const NOUNS[KINDS] = {"a Masked VAT", "wounds",      "a surface",
                                         "a car",        "a structure", [BR_PACKET_DELTA] = "a delta"};

uint8_t br_packet_tag(br_packet_kind kind) {
    return (uint8_t)(VERSION * KINDS + kind);
}

static uint32_t checksum_of(const uint8_t *bytes, size_t size) {
    return (br_checksum(bytes + BR_PACKET_HEAD, size - BR_PACKET_HEAD) ^ bytes[0]) & UINT16_MAX;
}

size_t br_save_packet(br_packing packing, void *bytes, size_t capacity, brunt_error *error) {
    br_packet p = {.out = bytes, bytes ? capacity : 0};
    br_pack_bits(&p, br_packet_tag(packing.kind), 8 * BR_PACKET_HEAD);
    br_pack_bits(&p, (uint32_t)packing.print, PRINT_BITS);
    packing.keep(&p, packing.context);
    size_t size = (size_t)((p.at + 7) / 8);
    if (size <= p.size) {
        uint32_t sum = checksum_of(p.out, size);
        p.out[1] = (uint8_t)sum;
        p.out[2] = (uint8_t)(sum >> 8);
    }
    br_succeed(error);
    return size;
}

static bool refuse_damaged(brunt_error *error) {
    return br_error(error, BRUNT_ERROR_FORMAT, "The compact state is damaged or cut short. Get it again.");
}

bool br_is_sealed(const uint8_t *bytes, size_t size, brunt_error *error) {
    if (!bytes || size <= BR_PACKET_HEAD)
        return refuse_damaged(error);
    if (bytes[0] == br_packet_tag(BR_PACKET_DELTA))
        return br_error(error, BRUNT_ERROR_FORMAT, "This is a delta. Apply it to its old state, and use the result.");
    if (checksum_of(bytes, size) != (bytes[1] | (uint32_t)bytes[2] << 8))
        return refuse_damaged(error);
    return (bytes[0] / KINDS == VERSION && NOUNS[bytes[0] % KINDS]) ||
           br_error(error, BRUNT_ERROR_FORMAT, "The compact state is of a later version or kind. Update Brunt.");
}

static bool read_through(br_packing packing, br_packet p) {
    p.at = 8 * BR_PACKET_HEAD + PRINT_BITS;
    packing.keep(&p, packing.context);
    return !p.is_damaged && (p.at + 7) / 8 == p.size;
}

bool br_check_packet(br_packing packing, const void *bytes, size_t size, brunt_error *error) {
    const uint8_t *in = bytes;
    if (!br_is_sealed(in, size, error))
        return false;
    if (in[0] != br_packet_tag(packing.kind))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The compact state is of %s, not of %s. Load it into its own object.", NOUNS[in[0] % KINDS],
                        NOUNS[packing.kind]);
    if (in[BR_PACKET_HEAD] != (uint8_t)packing.print)
        return br_error(
            error, BRUNT_ERROR_ARGUMENT,
            "The compact state is of another asset. Load it into an object of the one that it was saved from.");
    return read_through(packing, (br_packet){in, .size = size}) ? br_succeed(error) : refuse_damaged(error);
}

bool br_load_packet(br_packing packing, const void *bytes, size_t size, brunt_error *error) {
    return br_check_packet(packing, bytes, size, error) &&
           read_through(packing, (br_packet){bytes, .size = size, .stores = true});
}

uint32_t br_pack_bits(br_packet *p, uint32_t value, uint32_t bits) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bits; i++, p->at++) {
        uint32_t bit = value >> i & 1, shift = p->at % 8;
        bool is_within = p->at / 8 < p->size;
        if (p->in)
            bit = is_within && p->in[p->at / 8] >> shift & 1;
        else if (is_within)
            p->out[p->at / 8] = (uint8_t)((shift ? p->out[p->at / 8] : 0) | bit << shift);
        p->is_damaged |= p->in && !is_within;
        kept |= bit << i;
    }
    return kept;
}

static uint32_t bits_in(uint64_t value) {
    uint32_t bits = 0;
    while (value >> bits)
        bits++;
    return bits;
}

uint32_t br_pack_below(br_packet *p, uint32_t value, uint32_t limit) {
    value = br_pack_bits(p, value, bits_in(limit - 1));
    p->is_damaged |= value >= limit;
    return value < limit ? value : 0;
}

uint32_t br_pack_number(br_packet *p, uint32_t value, uint32_t order) {
    uint64_t shifted = (uint64_t)value + (1u << order);
    uint32_t bits = order;
    while (bits < 32 && br_pack_bits(p, bits + 1 < bits_in(shifted), 1))
        bits++;
    return (uint32_t)(br_pack_bits(p, (uint32_t)shifted, bits) + ((uint64_t)1 << bits) - (1u << order));
}

// The count of steps is even, so that the middle is one of them.
float br_pack_between(br_packet *p, double value, double low, double high, uint32_t bits) {
    uint32_t steps = (1u << bits) - 2;
    double share = high > low ? (value - low) / (high - low) : 0;
    uint32_t step = br_pack_below(p, share > 0 ? (uint32_t)(br_min(share, 1) * steps + 0.5) : 0, steps + 1);
    return (float)(low + (high - low) * step / steps);
}

brunt_vec3 br_pack_within(br_packet *p, brunt_vec3 point, br_bounds box, uint32_t bits) {
    point.x = br_pack_between(p, point.x, box.min.x, box.max.x, bits);
    point.y = br_pack_between(p, point.y, box.min.y, box.max.y, bits);
    point.z = br_pack_between(p, point.z, box.min.z, box.max.z, bits);
    return point;
}

float br_pack_amount(br_packet *p, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    double rounded = (double)(((bits >> (DROPPED_BITS - 1)) + 1) >> 1) - FIRST_AMOUNT;
    uint32_t code = br_pack_bits(p, value > 0 ? (uint32_t)br_clamp(rounded, 1, ENDLESS_AMOUNT) : 0, AMOUNT_BITS);
    bits = (code + FIRST_AMOUNT) << DROPPED_BITS;
    memcpy(&value, &bits, sizeof bits);
    return code == ENDLESS_AMOUNT ? ENDLESS : code ? value : 0;
}

// The lower half of an octahedron is folded out over the corners of a square (Meyer and others, 2010).
static br_vec fold(br_vec v) {
    return v.z >= 0 ? v : (br_vec){copysign(1 - fabs(v.y), v.x), copysign(1 - fabs(v.x), v.y), v.z};
}

brunt_vec3 br_pack_direction(br_packet *p, brunt_vec3 direction, uint32_t bits) {
    double sum = (double)fabsf(direction.x) + fabsf(direction.y) + fabsf(direction.z);
    br_vec flat = fold(br_scale(br_widen(direction), sum > 0 ? 1 / sum : 0));
    flat.x = br_pack_between(p, flat.x, -1, 1, bits);
    flat.y = br_pack_between(p, flat.y, -1, 1, bits);
    flat.z = 1 - fabs(flat.x) - fabs(flat.y);
    return br_narrow(br_unit(fold(flat)));
}

// The largest of its four numbers follows from the other three.
brunt_quat br_pack_rotation(br_packet *p, brunt_quat rotation, uint32_t bits) {
    const double most = 0.7072;
    float q[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    uint32_t largest = 0;
    for (uint32_t i = 1; i < 4; i++)
        largest = fabsf(q[i]) > fabsf(q[largest]) ? i : largest;
    double sign = q[largest] < 0 ? -1 : 1, left = 1;
    largest = br_pack_bits(p, largest, 2);
    for (uint32_t i = 0; i < 4; i++) {
        q[i] = i == largest ? 0 : br_pack_between(p, sign * q[i], -most, most, bits);
        left -= (double)q[i] * q[i];
    }
    p->is_damaged |= left < 0;
    q[largest] = (float)sqrt(br_max(left, 0));
    return (brunt_quat){q[0], q[1], q[2], q[3]};
}

double br_pack_time(br_packet *p, double time, double now, double ticks_per_second, uint32_t bits) {
    int64_t latest = (int64_t)floor((now + CLOCK_SKEW) * ticks_per_second);
    uint64_t ticks = br_pack_bits(p, (uint32_t)(int64_t)floor(time * ticks_per_second + 0.5), bits);
    return (double)(latest - (int64_t)(((uint64_t)latest - ticks) % ((uint64_t)1 << bits))) / ticks_per_second;
}

bool br_pack_item(br_packet *p, bool has_more) {
    br_pack_bits(p, 0, (8 - p->at % 8) % 8);
    return p->in ? p->at / 8 < p->size && !p->is_damaged : has_more;
}
