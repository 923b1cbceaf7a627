// What every binary format of Brunt is read and checked with.
#ifndef BR_CHECKSUM_H
#define BR_CHECKSUM_H

#include <stddef.h>
#include <stdint.h>

// The CRC-32 of zlib and PNG.
uint32_t br_checksum(const uint8_t *bytes, size_t size);

static inline uint32_t br_read_word(const uint8_t *at) {
    return at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

static inline void br_write_word(uint8_t *at, uint32_t word) {
    for (int i = 0; i < 4; i++)
        at[i] = (uint8_t)(word >> 8 * i);
}

#endif
