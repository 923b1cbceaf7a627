#include "jobs.h"

namespace brunt_jolt {

// Jolt splits a step no further than this.
constexpr uint32_t max_workers = 32;
constexpr JPH::uint jobs_per_page = 64;

Jobs::Jobs(const brunt_tasks &hook) : tasks(hook) {
    pool.Init(JPH::cMaxPhysicsJobs, jobs_per_page);
}

void Jobs::share_work(bool share) {
    workers = share && tasks.run ? std::clamp(tasks.worker_count, 1u, max_workers) : 1;
}

int Jobs::GetMaxConcurrency() const {
    return int(workers);
}

JPH::JobHandle Jobs::CreateJob(const char *name, JPH::ColorArg color, const JobFunction &function,
                               JPH::uint32 dependencies) {
    std::lock_guard<std::recursive_mutex> owning(ownership);
    JPH::uint32 index = pool.ConstructObject(name, color, this, function, dependencies);
    if (index == decltype(pool)::cInvalidObjectIndex)
        throw std::bad_alloc();
    JobHandle handle(&pool.Get(index));
    if (dependencies == 0)
        QueueJob(handle.GetPtr());
    return handle;
}

JPH::JobSystem::Barrier *Jobs::CreateBarrier() {
    return &only_barrier;
}

void Jobs::DestroyBarrier(Barrier *) {
}

void Jobs::QueueJob(Job *job) {
    std::lock_guard<std::recursive_mutex> owning(ownership);
    job->AddRef();
    std::lock_guard<std::mutex> lock(mutex);
    queue[tail++ % JPH::cMaxPhysicsJobs] = job;
    changed.notify_one();
}

void Jobs::QueueJobs(Job **jobs, JPH::uint count) {
    for (JPH::uint i = 0; i < count; i++)
        QueueJob(jobs[i]);
}

void Jobs::FreeJob(Job *job) {
    std::lock_guard<std::recursive_mutex> owning(ownership);
    pool.DestructObject(job);
}

void Jobs::work() {
    std::unique_lock<std::mutex> lock(mutex);
    for (;;) {
        changed.wait(lock, [this] { return head != tail || running == 0 || failed; });
        if (head == tail || failed)
            break;
        Job *job = queue[head++ % JPH::cMaxPhysicsJobs];
        running++;
        lock.unlock();
        bool threw = false;
        try {
            job->Execute();
            std::lock_guard<std::recursive_mutex> owning(ownership);
            job->Release();
        } catch (...) {
            threw = true; // It must not cross the host's scheduler.
        }
        lock.lock();
        running--;
        failed = failed || threw;
    }
    changed.notify_all();
}

void Jobs::WaitForJobs(Barrier *) {
    if (workers > 1)
        tasks.run(
            tasks.user, workers, [](void *self, uint32_t, uint32_t) { static_cast<Jobs *>(self)->work(); }, this);
    else
        work();
    if (failed)
        throw std::bad_alloc();
}

} // namespace brunt_jolt
