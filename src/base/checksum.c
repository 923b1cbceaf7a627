#include "base/checksum.h"

// Four bytes at a time, after Kounavis and Berry (2005). The tables are on the stack, as the library has no globals.
uint32_t br_checksum(const uint8_t *bytes, size_t size) {
    uint32_t tables[4][256], sum = UINT32_MAX;
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t value = byte;
        for (int bit = 1; bit <= 32; bit++) {
            value = value >> 1 ^ (value & 1 ? 0xedb88320u : 0);
            tables[(bit - 1) / 8][byte] = value;
        }
    }
    for (; size >= 4; size -= 4, bytes += 4) {
        sum ^= br_read_word(bytes);
        sum = tables[3][sum & 255] ^ tables[2][sum >> 8 & 255] ^ tables[1][sum >> 16 & 255] ^ tables[0][sum >> 24];
    }
    for (; size; size--)
        sum = sum >> 8 ^ tables[0][(sum ^ *bytes++) & 255];
    return ~sum;
}
