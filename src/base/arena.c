#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

// Four words, so that what follows keeps malloc's alignment.
struct br_block {
    br_block *previous, *next;
    size_t bytes;
    size_t flags;
};

enum { HOLDS_ARENA = 1, IS_BORROWED = 2 };

static void *default_allocate(void *user, size_t bytes) {
    (void)user;
    return malloc(bytes);
}

static void default_release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

br_arena br_arena_make(const brunt_allocator *allocator) {
    if (allocator && allocator->allocate && allocator->release)
        return (br_arena){.allocator = *allocator};
    return (br_arena){.allocator = {default_allocate, default_release, NULL}};
}

static void link_block(br_arena *arena, br_block *block) {
    block->previous = NULL;
    block->next = arena->blocks;
    *(block->next ? &block->next->previous : &arena->oldest) = block;
    arena->blocks = block;
}

static br_arena *root_of(br_arena *arena) {
    while (arena->parent)
        arena = arena->parent;
    return arena;
}

static void release_block(const br_arena *arena, br_block *block) {
    if (block->flags & IS_BORROWED)
        br_repay(block);
    else
        arena->allocator.release(arena->allocator.user, block, block->bytes);
}

void *br_alloc(br_arena *arena, size_t count, size_t size) {
    if (size && count > (SIZE_MAX / 2) / size)
        br_fail(arena, BRUNT_ERROR_MEMORY, "The job needs more memory than can be addressed. Use a smaller input.");
    size_t bytes = sizeof(br_block) + count * size;
    br_block *block = arena->allocator.allocate(arena->allocator.user, bytes);
    size_t flags = block ? 0 : IS_BORROWED;
    block = block ? block : br_borrow(root_of(arena)->reserve, bytes);
    if (!block)
        br_fail(arena, BRUNT_ERROR_MEMORY, "Out of memory while asking for %llu bytes. Use a smaller input.",
                (unsigned long long)bytes);
    block->bytes = bytes;
    block->flags = flags;
    link_block(arena, block);
    return block + 1;
}

void *br_alloc_filled(br_arena *arena, size_t count, size_t size, int byte) {
    return memset(br_alloc(arena, count, size), byte, count * size);
}

void *br_clone(br_arena *arena, const void *source, size_t count, size_t size) {
    void *copy = br_alloc(arena, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

void br_free(br_arena *arena, void *memory) {
    if (!memory)
        return;
    br_block *block = (br_block *)memory - 1;
    *(block->previous ? &block->previous->next : &arena->blocks) = block->next;
    *(block->next ? &block->next->previous : &arena->oldest) = block->previous;
    release_block(arena, block);
}

br_arena *br_arena_open(br_arena *parent) {
    br_arena *child = BR_NEW(parent, br_arena, 1);
    ((br_block *)(void *)child - 1)->flags |= HOLDS_ARENA;
    *child = (br_arena){.allocator = parent->allocator, .parent = parent};
    return child;
}

static void release_blocks(br_arena *arena) {
    for (br_block *block = arena->blocks, *next; block; block = next) {
        next = block->next;
        if (block->flags & HOLDS_ARENA)
            release_blocks((br_arena *)(void *)(block + 1));
        release_block(arena, block);
    }
    arena->blocks = arena->oldest = NULL;
}

void br_arena_close(br_arena *arena) {
    release_blocks(arena);
    if (arena->parent)
        br_free(arena->parent, arena);
}

void br_arena_adopt(br_arena *to, br_arena *from) {
    if (!from->blocks)
        return;
    from->oldest->next = to->blocks;
    *(to->blocks ? &to->blocks->previous : &to->oldest) = from->oldest;
    to->blocks = from->blocks;
    from->blocks = from->oldest = NULL;
}

// The trap lives in the caller's frame: locals of the function that calls setjmp are unreliable after the jump.
static bool run_trapped(br_trap *trap, void (*work)(void *context), void *context) {
    if (setjmp(trap->jump))
        return false;
    work(context);
    return true;
}

bool br_try(br_arena *root, void (*work)(void *context), void *context, brunt_error *error) {
    br_trap trap, *outer = root->trap;
    root->trap = &trap;
    bool finished = run_trapped(&trap, work, context);
    root->trap = outer;
    if (finished)
        return br_succeed(error);
    if (error)
        *error = trap.error;
    return false;
}

bool br_try_to_finish(br_arena *root, void (*work)(void *context), void *context, brunt_error *failure,
                      brunt_error *error) {
    brunt_error outcome;
    root->reserve->open_count++;
    bool finished = br_try(root, work, context, &outcome);
    root->reserve->open_count--;
    if (finished)
        return br_succeed(error);
    if (failure)
        *failure = outcome;
    return br_error(error, outcome.code, "%s", outcome.message);
}

void br_fail(br_arena *arena, brunt_status code, const char *format, ...) {
    arena = root_of(arena);
    va_list arguments;
    va_start(arguments, format);
    br_error_list(&arena->trap->error, code, format, arguments);
    va_end(arguments);
    longjmp(arena->trap->jump, 1);
}

typedef struct birth {
    br_arena arena;
    size_t size;
    char *owner;
} birth;

static void allocate_owner(void *context) {
    birth *b = context;
    b->owner = br_alloc_filled(&b->arena, 1, b->size, 0);
}

void *br_new_owner(size_t size, size_t arena_at, const brunt_allocator *allocator, brunt_error *error) {
    birth b = {br_arena_make(allocator), size};
    if (!br_try(&b.arena, allocate_owner, &b, error)) {
        release_blocks(&b.arena);
        return NULL;
    }
    memcpy(b.owner + arena_at, &b.arena, sizeof b.arena);
    return b.owner;
}

typedef struct filling {
    br_fill_fn *fill;
    void *owner;
    const void *given;
} filling;

static void fill_owner(void *context) {
    const filling *f = context;
    f->fill(f->owner, f->given);
}

void *br_build_owner(size_t size, size_t arena_at, const brunt_allocator *allocator, br_fill_fn *fill,
                     const void *given, brunt_error *error) {
    char *owner = br_new_owner(size, arena_at, allocator, error);
    if (!owner)
        return NULL;
    br_arena *arena = (br_arena *)(void *)(owner + arena_at);
    if (br_try(arena, fill_owner, &(filling){fill, owner, given}, error))
        return owner;
    br_close_owner(arena);
    return NULL;
}

void br_close_owner(const br_arena *held) {
    br_arena holder = *held;
    release_blocks(&holder);
}
