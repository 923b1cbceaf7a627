// The difference between two compact states: the gaps between the bits that have flipped, and then any new bytes.
#include "base/packet.h"
#include "brunt/compact.h"

#include <string.h>

enum { LARGEST_STATE = 1 << 28 }; // bytes

static bool check_size(size_t size, brunt_error *error) {
    return size <= LARGEST_STATE || br_error(error, BRUNT_ERROR_LIMIT,
                                             "The compact state has more than %d bytes. Send it whole.", LARGEST_STATE);
}

// Odd numbers stand for a loss.
static size_t pack_size(br_packet *p, size_t old_size, size_t size) {
    uint32_t change =
        br_pack_number(p, (uint32_t)(size < old_size ? 2 * (old_size - size) - 1 : 2 * (size - old_size)), 0);
    size_t amount = change / 2 + change % 2;
    p->is_damaged |= change % 2 ? amount >= old_size - BR_PACKET_HEAD : amount > p->size && p->in;
    return change % 2 ? old_size - amount : old_size + amount;
}

// It takes the later state's own checksum, which therefore checks the old state and the delta too.
size_t brunt_delta_make(const void *old, size_t old_size, const void *now, size_t now_size, void *bytes,
                        size_t capacity, brunt_error *error) {
    const uint8_t *from = old, *to = now;
    if (!br_is_sealed(from, old_size, error) || !br_is_sealed(to, now_size, error) || !check_size(old_size, error) ||
        !check_size(now_size, error))
        return 0;
    if (from[0] != to[0] || from[BR_PACKET_HEAD] != to[BR_PACKET_HEAD])
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The two compact states are not of one object. Send the later whole.");
    br_packet p = {.out = bytes, bytes ? capacity : 0};
    br_pack_bits(&p, br_packet_tag(BR_PACKET_DELTA) | (uint32_t)to[1] << 8 | (uint32_t)to[2] << 16, 8 * BR_PACKET_HEAD);
    pack_size(&p, old_size, now_size);
    size_t shared = old_size < now_size ? old_size : now_size;
    for (size_t bit = (size_t)8 * BR_PACKET_HEAD, last = bit - 1; bit < 8 * shared; bit++) {
        if ((from[bit / 8] ^ to[bit / 8]) >> bit % 8 & 1) {
            br_pack_number(&p, (uint32_t)(bit - last), 1);
            last = bit;
        }
    }
    br_pack_number(&p, 0, 1);
    for (size_t i = shared; i < now_size; i++)
        br_pack_bits(&p, to[i], 8);
    br_succeed(error);
    return (size_t)((p.at + 7) / 8);
}

static void apply(br_packet *p, const uint8_t *old, size_t shared, uint8_t *out, size_t size) {
    memcpy(out, old, shared);
    memcpy(out + 1, p->in + 1, BR_PACKET_HEAD - 1);
    for (uint64_t bit = 8 * BR_PACKET_HEAD - 1, gap; !p->is_damaged && (gap = br_pack_number(p, 0, 1));) {
        p->is_damaged |= (bit += gap) >= 8 * shared;
        if (!p->is_damaged)
            out[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    for (size_t i = shared; i < size; i++)
        out[i] = (uint8_t)br_pack_bits(p, 0, 8);
}

size_t brunt_delta_apply(const void *old, size_t old_size, const void *delta, size_t delta_size, void *bytes,
                         size_t capacity, brunt_error *error) {
    if (!br_is_sealed(old, old_size, error) || !check_size(old_size, error))
        return 0;
    br_packet p = {delta, .size = delta_size, (uint64_t)8 * BR_PACKET_HEAD};
    if (!delta || delta_size <= BR_PACKET_HEAD || p.in[0] != br_packet_tag(BR_PACKET_DELTA))
        return br_error(error, BRUNT_ERROR_FORMAT,
                        "This is no delta that Brunt reads. Give what brunt_delta_make wrote.");
    size_t size = pack_size(&p, old_size, old_size);
    bool fits = !p.is_damaged && bytes && size <= capacity;
    if (fits)
        apply(&p, old, old_size < size ? old_size : size, bytes, size);
    if (p.is_damaged || (fits && ((p.at + 7) / 8 != delta_size || !br_is_sealed(bytes, size, NULL))))
        return br_error(error, BRUNT_ERROR_FORMAT,
                        "The delta is damaged, or was made from another state. Get the whole state instead.");
    br_succeed(error);
    return size;
}
