// Inputs in memory, and the list of seeds.
#include "fuzz/fuzz.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_SEEDS = 64, CHUNK = 4096 };

static fuzz_input seeds[MOST_SEEDS];
static size_t seed_count;

// With no room to spare, so that ASan sees a read of one byte too many.
void fuzz_append(fuzz_input *to, const void *bytes, size_t size) {
    uint8_t *grown = realloc(to->bytes, to->size + size ? to->size + size : 1);
    fuzz_require(grown);
    if (size)
        memcpy(grown + to->size, bytes, size);
    *to = (fuzz_input){grown, to->size + size};
}

fuzz_input fuzz_copy(const void *bytes, size_t size) {
    fuzz_input copy = {0};
    fuzz_append(&copy, bytes, size);
    return copy;
}

fuzz_input fuzz_read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    fuzz_require(file);
    fuzz_input content = {0};
    uint8_t chunk[CHUNK];
    for (size_t size = CHUNK; size == CHUNK;) {
        size = fread(chunk, 1, sizeof chunk, file);
        fuzz_append(&content, chunk, size);
    }
    (void)fclose(file);
    return content;
}

void fuzz_each_file(const char *folder, void (*visit)(const char *path)) {
    struct dirent **names = NULL;
    int count = scandir(folder, &names, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        char path[PATH_MAX];
        fuzz_require(snprintf(path, sizeof path, "%s/%s", folder, names[i]->d_name) < (int)sizeof path);
        if (names[i]->d_name[0] != '.')
            visit(path);
        free(names[i]);
    }
    free(names);
}

void fuzz_add_seed(fuzz_input seed) {
    fuzz_require(seed_count < MOST_SEEDS);
    seeds[seed_count++] = seed;
}

void fuzz_add_seed_file(const char *path) {
    fuzz_add_seed(fuzz_read_file(path));
}

const fuzz_input *fuzz_seed(size_t index) {
    return index < seed_count ? &seeds[index] : NULL;
}
