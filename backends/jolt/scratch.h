// A step's temporary memory.
#ifndef BR_JOLT_SCRATCH_H
#define BR_JOLT_SCRATCH_H

#include <Jolt/Jolt.h>

#include <Jolt/Core/TempAllocator.h>

#include <mutex>

namespace brunt_jolt {

// Jolt's jobs take turns at it, by dependencies that ThreadSanitizer cannot see inside Jolt's library. The lock is
// never contended, and shows it that order.
class Scratch final : public JPH::TempAllocator {
  public:
    explicit Scratch(JPH::uint size) : stack(size) {
    }

    void *Allocate(JPH::uint size) override {
        std::lock_guard<std::mutex> lock(mutex);
        return stack.Allocate(size);
    }

    void Free(void *address, JPH::uint size) override {
        std::lock_guard<std::mutex> lock(mutex);
        stack.Free(address, size);
    }

  private:
    std::mutex mutex;
    JPH::TempAllocatorImplWithMallocFallback stack;
};

} // namespace brunt_jolt

#endif
