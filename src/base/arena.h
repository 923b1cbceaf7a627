// Memory that is owned in groups, and the trap that makes running out of it an ordinary error.
//
// An allocation never returns NULL. It jumps to the innermost br_try, whose caller closes the arena. Algorithms
// therefore carry no failure paths of their own, and still leak nothing. Only plain C may stand between the two.
#ifndef BR_ARENA_H
#define BR_ARENA_H

#include "base/error.h"
#include "base/reserve.h"

#include <setjmp.h>

typedef struct br_trap {
    jmp_buf jump;
    brunt_error error;
} br_trap;

typedef struct br_block br_block;

// An arena and its children belong to one thread at a time.
typedef struct br_arena {
    brunt_allocator allocator;
    br_block *blocks, *oldest;
    struct br_arena *parent;
    br_trap *trap;       // Set on a root while br_try runs; children use their root's.
    br_reserve *reserve; // Likewise a root's, if it has one to fall back on. It must outlive the arena.
} br_arena;

// `allocator` may be NULL.
br_arena br_arena_make(const brunt_allocator *allocator);

// A child for temporaries. It goes when it is closed, or with its parent.
br_arena *br_arena_open(br_arena *parent);

// Frees all that the arena holds. A root stays usable; a child is gone.
void br_arena_close(br_arena *arena);

// Hands all of `from`'s allocations to `to`. `from` has no open children.
void br_arena_adopt(br_arena *to, br_arena *from);

void *br_alloc(br_arena *arena, size_t count, size_t size);
void *br_alloc_filled(br_arena *arena, size_t count, size_t size, int byte);
void *br_clone(br_arena *arena, const void *source, size_t count, size_t size);
void br_free(br_arena *arena, void *memory);

#define BR_NEW(arena, type, count) ((type *)br_alloc(arena, count, sizeof(type)))
#define BR_ZEROED(arena, type, count) ((type *)br_alloc_filled(arena, count, sizeof(type), 0))
// Indices that all start as BRUNT_NONE.
#define BR_NONES(arena, count) ((uint32_t *)br_alloc_filled(arena, count, sizeof(uint32_t), 0xff))

// Runs `work` and reports whether it finished. `root` is a root arena.
bool br_try(br_arena *root, void (*work)(void *context), void *context, brunt_error *error);

// The same, for work that cannot be undone half way. It may draw on the root's reserve, and `failure` is for good.
bool br_try_to_finish(br_arena *root, void (*work)(void *context), void *context, brunt_error *failure,
                      brunt_error *error);

// A zeroed object that lives in the root arena that it holds, as its member `arena`. NULL for lack of memory.
#define BR_NEW_OWNER(type, allocator, error)                                                                           \
    ((type *)br_new_owner(sizeof(type), offsetof(type, arena), allocator, error))
void *br_new_owner(size_t size, size_t arena_at, const brunt_allocator *allocator, brunt_error *error);

// The same, which `fill` then completes under a trap. After a failure nothing is left of it.
#define BR_BUILD_OWNER(type, allocator, fill, given, error)                                                            \
    ((type *)br_build_owner(sizeof(type), offsetof(type, arena), allocator, fill, given, error))
typedef void br_fill_fn(void *owner, const void *given);
void *br_build_owner(size_t size, size_t arena_at, const brunt_allocator *allocator, br_fill_fn *fill,
                     const void *given, brunt_error *error);

// Frees such an object, and all that its arena holds.
void br_close_owner(const br_arena *held);

// Abandons the work that br_try started.
_Noreturn void br_fail(br_arena *arena, brunt_status code, const char *format, ...) BR_PRINTF(3, 4);

#endif
