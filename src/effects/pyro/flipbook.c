// Flipbooks that the library owns.
#include "effects/pyro/pyro.h"
#include "physics/checks.h"

#include <string.h>

typedef struct owned {
    brunt_flipbook shown;
    br_arena arena;
    bool has_framings;
} owned;

static void allocate(void *context) {
    owned *book = context;
    book->shown.pixels = BR_ZEROED(&book->arena, uint8_t, 4 * (size_t)book->shown.width * book->shown.height);
    book->shown.framings = book->has_framings ? BR_ZEROED(&book->arena, brunt_framing, book->shown.frame_count) : NULL;
}

brunt_flipbook *br_blank_flipbook(brunt_flipbook shape, bool has_framings, const brunt_allocator *allocator,
                                  brunt_error *error) {
    owned *book = BR_NEW_OWNER(owned, allocator, error);
    if (!book)
        return NULL;
    book->shown = shape;
    book->shown.size = sizeof shape;
    book->has_framings = has_framings;
    if (br_try(&book->arena, allocate, book, error))
        return &book->shown;
    brunt_flipbook_destroy(&book->shown);
    return NULL;
}

void brunt_flipbook_destroy(brunt_flipbook *book) {
    if (book)
        br_close_owner(&((owned *)book)->arena);
}

bool brunt_flipbook_check(const brunt_flipbook *book, brunt_flipbook *whole, brunt_error *error) {
    brunt_flipbook own, *b = whole ? whole : &own;
    *b = brunt_flipbook_default();
    return br_check_given(book, "flipbook", error) && br_read_def(b, book, "brunt_flipbook", error) &&
           br_check_given(b->pixels, "flipbook's list of pixels", error) &&
           br_check_range(b->packing, 0, BRUNT_PACKING_GREY, "flipbook's packing", error) &&
           br_check_range(b->width, 1, BRUNT_MAX_FLIPBOOK_SIZE, "flipbook's width", error) &&
           br_check_range(b->height, 1, BRUNT_MAX_FLIPBOOK_SIZE, "flipbook's height", error) &&
           br_check_range(b->columns, 1, b->width, "flipbook's number of columns", error) &&
           br_check_range(b->rows, 1, b->height, "flipbook's number of rows", error) &&
           br_check_range(b->frame_count, 1, br_min((double)b->columns * b->rows, BRUNT_MAX_FLIPBOOK_FRAMES),
                          "flipbook's number of frames", error);
}

brunt_flipbook *brunt_flipbook_copy(const brunt_flipbook *book, const brunt_allocator *allocator, brunt_error *error) {
    brunt_flipbook full, *copy = NULL;
    if (!brunt_flipbook_check(book, &full, error) || !(copy = br_blank_flipbook(full, full.framings, allocator, error)))
        return NULL;
    memcpy((uint8_t *)copy->pixels, full.pixels, 4 * (size_t)full.width * full.height);
    if (full.framings)
        memcpy((brunt_framing *)copy->framings, full.framings, full.frame_count * sizeof *full.framings);
    return copy;
}
