// One call's memory and threads: an arena for the calling thread, and one for each of the host's workers.
#ifndef BR_JOB_H
#define BR_JOB_H

#include "base/arena.h"

typedef struct br_worker {
    br_arena arena; // Lasts until the job ends, or until br_job_collect.
    uint32_t index;
    void *state; // Whatever one br_parallel call's tasks reuse on this worker. NULL at the start of each.
    brunt_error error;
} br_worker;

typedef struct br_job {
    br_arena arena;
    brunt_tasks tasks;
    br_worker *workers;
    uint32_t worker_count;
} br_job;

typedef void br_job_fn(br_job *job, void *context);
typedef void br_task_fn(void *context, uint32_t index, br_worker *worker);

// Runs `work` under a trap, then frees all that the job still holds. `allocator` and `tasks` may be NULL.
bool br_run_job(const brunt_allocator *allocator, const brunt_tasks *tasks, br_job_fn *work, void *context,
                brunt_error *error);

// Runs every index below `count`. A task allocates from its worker alone, and its failure fails the job.
// For the same bits on any number of threads, a task's result must depend on its index and never on its worker.
void br_parallel(br_job *job, uint32_t count, br_task_fn *task, void *context);

// Moves what the workers have allocated into `arena`, so that it goes when that does.
void br_job_collect(br_job *job, br_arena *arena);

// For tasks that need no memory and cannot fail, and so no job.
static inline void br_run_tasks(const brunt_tasks *tasks, uint32_t count, brunt_task_fn *task, void *context) {
    if (tasks->run && tasks->worker_count > 1 && count > 1)
        tasks->run(tasks->user, count, task, context);
    else
        for (uint32_t i = 0; i < count; i++)
            task(context, i, 0);
}

// For tasks that each take a run of `chunk` items.
typedef struct br_range {
    uint32_t begin, end;
} br_range;

static inline uint32_t br_chunk_count(uint32_t items, uint32_t chunk) {
    return (items + chunk - 1) / chunk;
}

static inline br_range br_chunk(uint32_t items, uint32_t chunk, uint32_t index) {
    uint32_t begin = index * chunk;
    return (br_range){begin, items - begin < chunk ? items : begin + chunk};
}

#endif
