#include "bridge.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 16 };

brunt_error web_error;

const double *web_answer(const double *numbers, size_t count) {
    static double kept[MOST_NUMBERS];
    return memcpy(kept, numbers, count * sizeof *numbers);
}

EXPORT(const char *, last_error, void) {
    return web_error.message;
}

EXPORT(void *, allocate, size_t size) {
    return malloc(size ? size : 1);
}

EXPORT(void, release, void *memory) {
    free(memory);
}
