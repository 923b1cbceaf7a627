// Reading files and joining paths, for the rest of io/.
#ifndef BR_FILES_H
#define BR_FILES_H

#include "base/arena.h"
#include "brunt/files.h"

typedef struct br_bytes {
    uint8_t *at; // Followed by a zero byte, so that text can be used as a string.
    size_t size;
} br_bytes;

// A file that cannot be read returns false. Lack of memory fails the arena, as ever.
bool br_read_file(br_arena *arena, const char *path, br_bytes *bytes, brunt_error *error);

char *br_format(br_arena *arena, const char *format, ...) BR_PRINTF(2, 3);

#endif
