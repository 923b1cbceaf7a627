// Errors, defs and memory for the renderer, which stands on libbrunt's public headers alone.
#ifndef BR_RENDER_SUPPORT_H
#define BR_RENDER_SUPPORT_H

#include "brunt/base.h"

// Returns false, so that a check can end in `return br_render_fail(...)`.
__attribute__((format(printf, 3, 4))) bool br_render_fail(brunt_error *error, brunt_status code, const char *format,
                                                          ...);
// Returns true, likewise.
bool br_render_succeed(brunt_error *error);

// Lays the caller's def, which may be NULL or from an older header, over the defaults in `def`.
bool br_render_read_def(void *def, const void *given, const char *type_name, brunt_error *error);

// Zeroed memory, or NULL and an error.
void *br_render_alloc(const brunt_allocator *allocator, size_t count, size_t size, brunt_error *error);
void br_render_free(const brunt_allocator *allocator, void *memory);

// Start from all zero, and free `items`.
typedef struct br_list {
    void *items;
    uint32_t count, capacity;
} br_list;

// Adds so many items of this size, and returns the first of them, or NULL and an error. The earlier ones may move.
void *br_list_extend(br_list *list, const brunt_allocator *allocator, uint32_t more, size_t size, brunt_error *error);

bool br_render_finite(brunt_vec3 v);
void br_render_grow_box(brunt_box *box, brunt_vec3 point);
brunt_box br_render_empty_box(void);
// `corner` is 0 to 7.
brunt_vec3 br_render_box_corner(brunt_box box, int corner);

#endif
