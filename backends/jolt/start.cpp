// Jolt's process-wide set-up, and the table of C functions, through which no exception passes.
#include "start.h"

#include "world.h"

#include <Jolt/Core/Factory.h>
#include <Jolt/RegisterTypes.h>

namespace brunt_jolt {
namespace {

constexpr const char *out_of_memory = "Jolt ran out of memory. Destroy this world, and use fewer bodies or contacts.";

template <typename Work> bool guarded(void *handle, brunt_error *error, Work work) noexcept {
    World &world = *static_cast<World *>(handle);
    try {
        if (!world.is_abandoned())
            return work(world);
    } catch (...) {
        world.abandon();
    }
    return fail(error, BRUNT_ERROR_MEMORY, out_of_memory);
}

// Makes a table entry of a World method. Methods that can refuse take the error first; the others return nothing.
template <auto method> struct Entry;

template <typename... Arguments, void (World::*method)(Arguments...)> struct Entry<method> {
    static bool call(void *handle, Arguments... arguments, brunt_error *error) noexcept {
        return guarded(handle, error, [&](World &world) {
            (world.*method)(arguments...);
            return true;
        });
    }
};

template <typename... Arguments, bool (World::*method)(brunt_error *, Arguments...)> struct Entry<method> {
    static bool call(void *handle, Arguments... arguments, brunt_error *error) noexcept {
        return guarded(handle, error, [&](World &world) { return (world.*method)(error, arguments...); });
    }
};

void *create(void *, const brunt_physics_def *def, brunt_error *error) noexcept {
    try {
        return World::create(*def);
    } catch (...) {
        fail(error, BRUNT_ERROR_MEMORY, "Jolt ran out of memory for a new world. Use fewer bodies or contacts.");
        return nullptr;
    }
}

// An abandoned world may hold locks and half-made objects, so it is never freed.
void destroy(void *handle) noexcept {
    World *world = static_cast<World *>(handle);
    if (!world->is_abandoned())
        delete world;
}

void get_contact(void *handle, uint32_t index, brunt_contact *contact) noexcept {
    static_cast<const World *>(handle)->get_contact(index, contact);
}

constexpr brunt_physics_backend table = {sizeof table,
                                         "jolt",
                                         nullptr,
                                         create,
                                         destroy,
                                         Entry<&World::add_shape>::call,
                                         Entry<&World::remove_shape>::call,
                                         Entry<&World::add_body>::call,
                                         Entry<&World::remove_body>::call,
                                         Entry<&World::change_body>::call,
                                         Entry<&World::get_state>::call,
                                         Entry<&World::set_state>::call,
                                         Entry<&World::push>::call,
                                         Entry<&World::ignore_pair>::call,
                                         Entry<&World::add_joint>::call,
                                         Entry<&World::remove_joint>::call,
                                         Entry<&World::change_joint>::call,
                                         Entry<&World::get_load>::call,
                                         Entry<&World::cast>::call,
                                         Entry<&World::step>::call,
                                         get_contact};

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
