#include "support.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Stands before each allocation, because the release hook wants the size back.
typedef union header {
    size_t bytes;
    max_align_t alignment;
} header;

bool br_render_fail(brunt_error *error, brunt_status code, const char *format, ...) {
    if (!error)
        return false;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
    // A driver's log has many lines.
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = ' ';
    return false;
}

bool br_render_succeed(brunt_error *error) {
    if (error) {
        error->code = BRUNT_OK;
        error->message[0] = '\0';
    }
    return true;
}

bool br_render_read_def(void *def, const void *given, const char *type_name, brunt_error *error) {
    if (!given)
        return true;
    uint32_t known_size, given_size;
    memcpy(&known_size, def, sizeof known_size);
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > known_size || given_size % sizeof given_size)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "The %s has a size of %u. Start from %s_default(), with headers no newer than the "
                              "library.",
                              type_name, given_size, type_name);
    memcpy(def, given, given_size);
    return true;
}

void *br_render_alloc(const brunt_allocator *allocator, size_t count, size_t size, brunt_error *error) {
    header *block = NULL;
    size_t bytes = sizeof(header) + count * size;
    if (count <= (SIZE_MAX - sizeof(header)) / size)
        block = allocator->allocate ? allocator->allocate(allocator->user, bytes) : malloc(bytes);
    if (!block) {
        br_render_fail(error, BRUNT_ERROR_MEMORY, "The renderer ran out of memory. Try a smaller picture or model.");
        return NULL;
    }
    memset(block, 0, bytes);
    block->bytes = bytes;
    return block + 1;
}

void br_render_free(const brunt_allocator *allocator, void *memory) {
    if (!memory)
        return;
    header *block = (header *)memory - 1;
    if (allocator->allocate)
        allocator->release(allocator->user, block, block->bytes);
    else
        free(block);
}

void *br_list_extend(br_list *list, const brunt_allocator *allocator, uint32_t more, size_t size, brunt_error *error) {
    size_t needed = (size_t)list->count + more;
    if (!list->items || needed > list->capacity) {
        void *items = br_render_alloc(allocator, needed < UINT32_MAX / 2 ? 2 * needed : SIZE_MAX, size, error);
        if (!items)
            return NULL;
        if (list->items)
            memcpy(items, list->items, list->count * size);
        br_render_free(allocator, list->items);
        *list = (br_list){items, list->count, (uint32_t)(2 * needed)};
    }
    list->count += more;
    return (char *)list->items + (list->count - more) * size;
}

bool br_render_finite(brunt_vec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

void br_render_grow_box(brunt_box *box, brunt_vec3 point) {
    box->min = (brunt_vec3){fminf(box->min.x, point.x), fminf(box->min.y, point.y), fminf(box->min.z, point.z)};
    box->max = (brunt_vec3){fmaxf(box->max.x, point.x), fmaxf(box->max.y, point.y), fmaxf(box->max.z, point.z)};
}

brunt_box br_render_empty_box(void) {
    return (brunt_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

brunt_vec3 br_render_box_corner(brunt_box box, int corner) {
    return (brunt_vec3){corner & 1 ? box.max.x : box.min.x, corner & 2 ? box.max.y : box.min.y,
                        corner & 4 ? box.max.z : box.min.z};
}
