// Compact states, bit by bit. As in an archive, each call writes the value that it is given, or reads one.
//
// Each returns the value as it is stored, which is rounded. docs/state.md has the format.
#ifndef BR_PACKET_H
#define BR_PACKET_H

#include "base/error.h"
#include "base/vec.h"

typedef enum br_packet_kind {
    BR_PACKET_MASKED_VAT = 0,
    BR_PACKET_WOUNDS = 1,
    BR_PACKET_SURFACE = 2,
    BR_PACKET_CAR = 3,
    BR_PACKET_STRUCTURE = 4,
    BR_PACKET_DELTA = 15
} br_packet_kind;

// A byte of kind and version, and two of checksum.
enum { BR_PACKET_HEAD = 3 };

typedef struct br_packet {
    const uint8_t *in; // NULL while saving.
    uint8_t *out;      // Writing goes on past its `size`, to measure.
    size_t size;       // bytes
    uint64_t at;       // bits
    bool is_damaged;   // What is read past the end is zero.
    bool stores;       // A load goes through twice: first to check it all, and then with this.
} br_packet;

typedef struct br_packing {
    br_packet_kind kind;
    uint64_t print; // Of the asset.
    void (*keep)(br_packet *p, void *context);
    void *context;
} br_packing;

size_t br_save_packet(br_packing packing, void *bytes, size_t capacity, brunt_error *error);
// The first pass of a load, and both.
bool br_check_packet(br_packing packing, const void *bytes, size_t size, brunt_error *error);
bool br_load_packet(br_packing packing, const void *bytes, size_t size, brunt_error *error);

// For deltas: whether the head fits the rest.
bool br_is_sealed(const uint8_t *bytes, size_t size, brunt_error *error);
uint8_t br_packet_tag(br_packet_kind kind);

// Up to 32.
uint32_t br_pack_bits(br_packet *p, uint32_t value, uint32_t bits);
// In as few bits as that limit needs.
uint32_t br_pack_below(br_packet *p, uint32_t value, uint32_t limit);
// Small numbers take few bits. It is the exponential Golomb code, whose lowest `order` bits are plain.
uint32_t br_pack_number(br_packet *p, uint32_t value, uint32_t order);
// Even steps from one end to the other. A value outside goes to the nearer.
float br_pack_between(br_packet *p, double value, double low, double high, uint32_t bits);
brunt_vec3 br_pack_within(br_packet *p, brunt_vec3 point, br_bounds box, uint32_t bits);
// To 3%, from 0.0001 to 250,000, or 0, or as good as endless.
float br_pack_amount(br_packet *p, float value);
// `bits` is for each of two numbers.
brunt_vec3 br_pack_direction(br_packet *p, brunt_vec3 direction, uint32_t bits);
brunt_quat br_pack_rotation(br_packet *p, brunt_quat rotation, uint32_t bits);
// A time in ticks, which wraps. A load takes the one that is no later than just after `now`.
double br_pack_time(br_packet *p, double time, double now, double ticks_per_second, uint32_t bits);

// Lists that only grow keep each item on whole bytes, and end where the packet does, so that their deltas are small.
// Returns whether another item follows: saving, that is `has_more`.
bool br_pack_item(br_packet *p, bool has_more);

#endif
