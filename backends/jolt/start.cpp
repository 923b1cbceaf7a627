// Jolt's process-wide set-up, and the table of C functions, through which no exception passes.
#include "start.h"

#include "world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace brunt_jolt {
namespace {

constexpr brunt_physics_backend table = table_of<World>("jolt", Entry<&World::adopt_body>::call);

#ifndef JPH_DISABLE_CUSTOM_ALLOCATOR
// Jolt never checks for NULL, so its default allocator is wrapped in one that throws.
JPH::AllocateFunction default_allocate;
JPH::ReallocateFunction default_reallocate;
JPH::AlignedAllocateFunction default_aligned_allocate;

void *checked(void *memory, size_t size) {
    if (!memory && size)
        throw std::bad_alloc();
    return memory;
}

void register_allocator() {
    if (JPH::Allocate)
        return;
    JPH::RegisterDefaultAllocator();
    default_allocate = JPH::Allocate;
    default_reallocate = JPH::Reallocate;
    default_aligned_allocate = JPH::AlignedAllocate;
    JPH::Allocate = [](size_t size) { return checked(default_allocate(size), size); };
    JPH::Reallocate = [](void *memory, size_t old_size, size_t size) {
        return checked(default_reallocate(memory, old_size, size), size);
    };
    JPH::AlignedAllocate = [](size_t size, size_t alignment) {
        return checked(default_aligned_allocate(size, alignment), size);
    };
}
#else
void register_allocator() {
}
#endif

// Returns what is wrong, or NULL.
const char *set_up() noexcept {
    if (!JPH::VerifyJoltVersionID())
        return "The installed Jolt differs in version or build options from the one that Brunt was built with. "
               "Rebuild Brunt against it.";
    if (JPH::Factory::sInstance)
        return nullptr; // The host uses Jolt too, and has done all this.
    try {
        register_allocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
        return nullptr;
    } catch (...) {
        return "Jolt ran out of memory while starting.";
    }
}

} // namespace
} // namespace brunt_jolt

const brunt_physics_backend *br_jolt_start(const char **problem) {
    static const char *const outcome = brunt_jolt::set_up();
    *problem = outcome;
    return outcome ? nullptr : &brunt_jolt::table;
}
