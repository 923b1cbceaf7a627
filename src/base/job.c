#include "base/job.h"

typedef struct job_start {
    br_job *job;
    br_job_fn *work;
    void *context;
} job_start;

typedef struct batch {
    br_job *job;
    br_task_fn *task;
    void *context;
} batch;

typedef struct task_call {
    const batch *batch;
    uint32_t index;
    br_worker *worker;
} task_call;

static void start_job(void *context) {
    job_start *start = context;
    br_job *job = start->job;
    uint32_t count = job->tasks.run && job->tasks.worker_count ? job->tasks.worker_count : 1;
    job->workers = BR_NEW(&job->arena, br_worker, count);
    for (uint32_t i = 0; i < count; i++)
        job->workers[i] = (br_worker){.arena = br_arena_make(&job->arena.allocator), .index = i};
    job->worker_count = count;
    start->work(job, start->context);
}

bool br_run_job(const brunt_allocator *allocator, const brunt_tasks *tasks, br_job_fn *work, void *context,
                brunt_error *error) {
    br_job job = {.arena = br_arena_make(allocator)};
    if (tasks)
        job.tasks = *tasks;
    bool finished = br_try(&job.arena, start_job, &(job_start){&job, work, context}, error);
    for (uint32_t i = 0; i < job.worker_count; i++)
        br_arena_close(&job.workers[i].arena);
    br_arena_close(&job.arena);
    return finished;
}

static void call_task(void *context) {
    task_call *call = context;
    call->batch->task(call->batch->context, call->index, call->worker);
}

// Each task has a trap of its own, because a jump must not cross the host's scheduler.
static void run_task(void *context, uint32_t index, uint32_t worker_index) {
    const batch *b = context;
    br_worker *worker = &b->job->workers[worker_index];
    if (worker->error.code == BRUNT_OK)
        br_try(&worker->arena, call_task, &(task_call){b, index, worker}, &worker->error);
}

void br_parallel(br_job *job, uint32_t count, br_task_fn *task, void *context) {
    batch b = {job, task, context};
    for (uint32_t i = 0; i < job->worker_count; i++)
        job->workers[i].state = NULL;
    if (job->worker_count > 1 && count > 1)
        job->tasks.run(job->tasks.user, count, run_task, &b);
    else
        for (uint32_t i = 0; i < count; i++)
            run_task(&b, i, 0);
    for (uint32_t i = 0; i < job->worker_count; i++)
        if (job->workers[i].error.code != BRUNT_OK)
            br_fail(&job->arena, job->workers[i].error.code, "%s", job->workers[i].error.message);
}

void br_job_collect(br_job *job, br_arena *arena) {
    for (uint32_t i = 0; i < job->worker_count; i++)
        br_arena_adopt(arena, &job->workers[i].arena);
}
