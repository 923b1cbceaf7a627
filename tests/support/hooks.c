#include "support/hooks.h"

#include <stdlib.h>

enum { WORKERS = 3 };

static void *allocate(void *user, size_t bytes) {
    test_heap *heap = user;
    if (++heap->calls == heap->fail_at)
        return NULL;
    heap->live_bytes += bytes;
    return malloc(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    ((test_heap *)user)->live_bytes -= bytes;
    free(memory);
}

brunt_allocator test_allocator(test_heap *heap) {
    return (brunt_allocator){allocate, release, heap};
}

static void run_backwards(void *user, uint32_t count, brunt_task_fn *task, void *context) {
    (void)user;
    while (count--)
        task(context, count, count % WORKERS);
}

brunt_tasks test_backward_tasks(void) {
    return (brunt_tasks){run_backwards, NULL, WORKERS};
}
