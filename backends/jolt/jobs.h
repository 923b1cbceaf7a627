// Runs Jolt's graph of jobs on the host's task hook, which knows only "run this many and wait".
#ifndef BR_JOLT_JOBS_H
#define BR_JOLT_JOBS_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/FixedSizeFreeList.h>
#include <Jolt/Core/JobSystem.h>
#include <Jolt/Physics/PhysicsSettings.h>

#include "brunt/base.h"

#include <condition_variable>
#include <mutex>

namespace brunt_jolt {

// Jobs queue up until Jolt waits for them. Then each worker takes jobs until none is queued or running. No worker
// waits for another to start, so the hook may run them one after another.
class Jobs final : public JPH::JobSystem {
  public:
    explicit Jobs(const brunt_tasks &hook);

    // A step with little to do is quicker on the calling thread alone.
    void share_work(bool share);

    int GetMaxConcurrency() const override;
    JobHandle CreateJob(const char *name, JPH::ColorArg color, const JobFunction &function,
                        JPH::uint32 dependencies) override;
    Barrier *CreateBarrier() override;
    void DestroyBarrier(Barrier *barrier) override;

    // Throws, on the calling thread, if a job did.
    void WaitForJobs(Barrier *barrier) override;

  private:
    // A step has one barrier for all of its jobs, so an empty queue says as much.
    struct EmptyBarrier final : Barrier {
        void AddJob(const JobHandle &) override {
        }
        void AddJobs(const JobHandle *, JPH::uint) override {
        }
        void OnJobFinished(Job *) override {
        }
    };

    void QueueJob(Job *job) override;
    void QueueJobs(Job **jobs, JPH::uint count) override;
    void FreeJob(Job *job) override;
    void work();

    brunt_tasks tasks;
    uint32_t workers = 1;
    EmptyBarrier only_barrier;
    JPH::FixedSizeFreeList<Job> pool;

    // Held to make, hold, release or free a job, and always before `mutex`. Jolt's counts order these too, but inside
    // its own library, where ThreadSanitizer cannot see it and would take the reuse of a job's memory for a race.
    std::recursive_mutex ownership;

    std::mutex mutex;
    std::condition_variable changed;
    Job *queue[JPH::cMaxPhysicsJobs] = {};
    uint32_t head = 0, tail = 0, running = 0;
    bool failed = false;
};

} // namespace brunt_jolt

#endif
