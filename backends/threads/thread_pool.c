#include "brunt/threads.h"

#include "base/error.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct helper {
    brunt_thread_pool *pool;
    pthread_t thread;
    uint32_t worker;
} helper;

struct brunt_thread_pool {
    pthread_mutex_t turn; // Held for a whole batch.
    pthread_mutex_t lock; // Guards all below but `next`.
    pthread_cond_t started, finished;
    brunt_task_fn *task; // NULL between batches.
    void *context;
    uint32_t count;
    uint64_t batch;
    uint32_t busy;
    bool stopping;
    atomic_uint next;
    uint32_t helper_count;
    helper helpers[];
};

uint32_t brunt_processor_count(void) {
#ifdef _WIN32
    long count = pthread_num_processors_np();
#else
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#endif
    return count < 1 ? 1 : count > (long)BRUNT_MAX_THREADS ? BRUNT_MAX_THREADS : (uint32_t)count;
}

// Entered and left with the lock held.
static void take_tasks(brunt_thread_pool *pool, uint32_t worker) {
    brunt_task_fn *task = pool->task;
    void *context = pool->context;
    uint32_t count = pool->count;
    pool->busy++;
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t index; (index = atomic_fetch_add(&pool->next, 1)) < count;)
        task(context, index, worker);
    pthread_mutex_lock(&pool->lock);
    if (--pool->busy == 0)
        pthread_cond_signal(&pool->finished);
}

static void *help(void *context) {
    helper *self = context;
    brunt_thread_pool *pool = self->pool;
    uint64_t last_batch = 0;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->task && pool->batch != last_batch) {
            last_batch = pool->batch;
            take_tasks(pool, self->worker);
        } else {
            pthread_cond_wait(&pool->started, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

// The caller waits only for helpers that joined in, so a short batch never waits for one to wake.
static void run_batch(void *user, uint32_t count, brunt_task_fn *task, void *context) {
    brunt_thread_pool *pool = user;
    pthread_mutex_lock(&pool->turn);
    pthread_mutex_lock(&pool->lock);
    pool->task = task;
    pool->context = context;
    pool->count = count;
    pool->batch++;
    atomic_store(&pool->next, 0);
    pthread_cond_broadcast(&pool->started);
    take_tasks(pool, 0);
    while (pool->busy)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pool->task = NULL;
    pthread_mutex_unlock(&pool->lock);
    pthread_mutex_unlock(&pool->turn);
}

static bool start_helpers(brunt_thread_pool *pool, uint32_t count) {
    for (; pool->helper_count < count; pool->helper_count++) {
        helper *next = &pool->helpers[pool->helper_count];
        *next = (helper){.pool = pool, .worker = pool->helper_count + 1};
        if (pthread_create(&next->thread, NULL, help, next) != 0)
            return false;
    }
    return true;
}

brunt_thread_pool *brunt_thread_pool_create(uint32_t threads, brunt_error *error) {
    if (threads < 1 || threads > BRUNT_MAX_THREADS) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "A pool cannot have %u threads. Use 1 to %u.", threads,
                 BRUNT_MAX_THREADS);
        return NULL;
    }
    brunt_thread_pool *pool = calloc(1, sizeof *pool + (threads - 1) * sizeof(helper));
    if (!pool) {
        br_error(error, BRUNT_ERROR_MEMORY, "Out of memory while making a thread pool.");
        return NULL;
    }
    pthread_mutex_init(&pool->turn, NULL);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    if (!start_helpers(pool, threads - 1)) {
        brunt_thread_pool_destroy(pool);
        br_error(error, BRUNT_ERROR_LIMIT, "The system would not start %u threads. Ask for fewer.", threads);
        return NULL;
    }
    br_succeed(error);
    return pool;
}

void brunt_thread_pool_destroy(brunt_thread_pool *pool) {
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i].thread, NULL);
    pthread_mutex_destroy(&pool->turn);
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->started);
    pthread_cond_destroy(&pool->finished);
    free(pool);
}

brunt_tasks brunt_thread_pool_tasks(brunt_thread_pool *pool) {
    return pool ? (brunt_tasks){run_batch, pool, pool->helper_count + 1} : (brunt_tasks){0};
}
