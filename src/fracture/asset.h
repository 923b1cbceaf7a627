// What the reader and the writer of .brunt files share. Everything in one is a little-endian 32-bit word, or bytes that
// are padded to a whole word.
#ifndef BR_ASSET_H
#define BR_ASSET_H

#include "base/checksum.h"
#include "brunt/asset.h"
#include "fracture/fractured.h"

// Its first byte is not ASCII and its last are a line ending, so that a transfer as text shows at once.
#define BR_ASSET_MAGIC                                                                                                 \
    "\x89"                                                                                                             \
    "BRUNT\r\n"

// Offsets in the header. The checksum covers all that follows it.
enum { BR_ASSET_VERSION_AT = 8, BR_ASSET_CHECKSUM_AT = 12, BR_ASSET_SIZE_AT = 16, BR_ASSET_HEADER_SIZE = 24 };

enum { BR_ASSET_TANGENTS = 1, BR_ASSET_COLORS = 2 };

#endif
