// What every target demands of the code that it runs.
#include "fuzz/fuzz.h"

#include "base/checksum.h"
#include "base/vec.h"
#include "support/hooks.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static test_heap heap;
static volatile uint32_t touched; // Keeps the reads from being optimised away.

void fuzz_fail(const char *what, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, what);
    abort();
}

bool fuzz_check_outcome(bool succeeded, const brunt_error *error) {
    if (succeeded)
        return true;
    if (getenv("FUZZ_VERBOSE"))
        (void)fprintf(stderr, "refused: %s\n", error->message);
    fuzz_require(error->code != BRUNT_OK);
    fuzz_require(*error->message && !strpbrk(error->message, "\r\n"));
    return false;
}

// Not a loop of our own, whose every turn the fuzzer would count.
void fuzz_touch(const void *bytes, size_t size) {
    void *copy = size ? malloc(size) : NULL;
    if (copy)
        touched = *(const uint8_t *)memcpy(copy, bytes, size);
    free(copy);
}

static void touch_stream(brunt_stream stream, uint32_t width, uint32_t count) {
    if (stream.data && count)
        fuzz_touch(stream.data,
                   sizeof(float) * (size_t)(brunt_stream_at(stream, width, count - 1) + width - stream.data));
}

void fuzz_check_mesh(const brunt_mesh *mesh) {
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        fuzz_require(br_is_finite(br_load(brunt_stream_at(mesh->positions, 3, v))));
    for (size_t i = 0; mesh->indices && i < 3 * (size_t)mesh->triangle_count; i++)
        fuzz_require(mesh->indices[i] < mesh->vertex_count);
    touch_stream(mesh->normals, 3, mesh->vertex_count);
    touch_stream(mesh->tangents, 4, mesh->vertex_count);
    touch_stream(mesh->colors, 4, mesh->vertex_count);
    for (int set = 0; set < BRUNT_MAX_UV_SETS; set++)
        touch_stream(mesh->uvs[set], 2, mesh->vertex_count);
    fuzz_touch(mesh->materials, mesh->materials ? mesh->triangle_count * sizeof *mesh->materials : 0);
}

const brunt_allocator *fuzz_allocator(void) {
    static brunt_allocator allocator;
    allocator = test_allocator(&heap);
    return &allocator;
}

bool fuzz_run(const uint8_t *bytes, size_t size) {
    size_t before = heap.live_bytes;
    bool loaded = fuzz_one(bytes, size);
    fuzz_require(heap.live_bytes == before);
    return loaded;
}

void fuzz_repair_checksum(fuzz_input input, size_t at, size_t from) {
    if (input.size >= from)
        br_write_word(input.bytes + at, br_checksum(input.bytes + from, input.size - from));
}
