/// A small thread pool, for hosts that have no job system of their own. Link brunt::threads.
#ifndef BRUNT_THREADS_H
#define BRUNT_THREADS_H

#include "base.h"

#define BRUNT_MAX_THREADS 256u

typedef struct brunt_thread_pool brunt_thread_pool;

/// How many threads the processor runs at once.
BRUNT_API uint32_t brunt_processor_count(void);

/// `threads` counts the caller, who works too: 1 to BRUNT_MAX_THREADS. Returns NULL on failure.
BRUNT_API brunt_thread_pool *brunt_thread_pool_create(uint32_t threads, brunt_error *error);

/// NULL is allowed. No call may be using the pool.
BRUNT_API void brunt_thread_pool_destroy(brunt_thread_pool *pool);

/// The hook to put in a def. Calls from several threads take turns on the pool.
BRUNT_API brunt_tasks brunt_thread_pool_tasks(brunt_thread_pool *pool);

#endif
