// Assimp and the image decoders can crash, spin or fill memory on a damaged file. Under the guard, that ends the
// program as any bad input does: with one line, and status 1.
#ifndef APP_GUARD_H
#define APP_GUARD_H

#include "brunt/base.h"

typedef enum guard_mode {
    GUARD_OFF,        // As it starts, so that a fuzzer sees the crash itself.
    GUARD_ENDS,       // It costs nothing.
    GUARD_TRIES_FIRST // A child process reads each file first, and its end is only an error. For when there is work to
                      // lose.
} guard_mode;

void set_guard(guard_mode mode);

// A folder to remove, if it is empty, should the guard end the program. It is not copied. NULL for none.
void tidy_on_breakdown(const char *folder);

// NULL on failure. What it takes from `allocator` earns it more time and memory.
typedef void *decoder(const char *path, const void *options, const brunt_allocator *allocator, brunt_error *error);

// For the main thread only.
void *decode_guarded(decoder *decode, const char *path, const void *options, brunt_error *error);

#endif
