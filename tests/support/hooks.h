// An allocator that counts and can fail, and a task hook that runs things out of order.
#ifndef TEST_HOOKS_H
#define TEST_HOOKS_H

#include "brunt/base.h"

typedef struct test_heap {
    size_t calls, live_bytes;
    size_t fail_at; // The call, counted from 1, that returns NULL. 0 for none.
} test_heap;

brunt_allocator test_allocator(test_heap *heap);

// Three workers on the calling thread, taking the tasks backwards.
brunt_tasks test_backward_tasks(void);

#endif
