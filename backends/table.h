// For back ends in C++: makes the table of C functions, through which no exception passes, from a World class.
#ifndef BR_BACKEND_TABLE_H
#define BR_BACKEND_TABLE_H

#include "brunt/physics.h"

#include <algorithm>
#include <cstdio>
#include <vector>

namespace brunt_backend {

// Returns false.
inline bool fail(brunt_error *error, brunt_status code, const char *sentence, const char *detail = "") {
    error->code = code;
    (void)std::snprintf(error->message, sizeof error->message, "%s%s", sentence, detail);
    return false;
}

inline bool too_many_contacts(brunt_error *error) {
    return fail(error, BRUNT_ERROR_PHYSICS, "The step found more contacts than fit. Raise max_contacts.");
}

template <typename Item> Item &slot(std::vector<Item> &items, uint32_t index) {
    if (index >= items.size())
        items.resize(index + size_t(1));
    return items[index];
}

inline void forget(std::vector<uint32_t> &list, uint32_t item) {
    list.erase(std::remove(list.begin(), list.end(), item), list.end());
}

// Engines are not written to survive an exception, so after one nothing else in a world may be touched again.
struct Mortal {
    bool is_abandoned = false;
};

template <typename World, typename Work> bool guarded(void *handle, brunt_error *error, Work work) noexcept {
    World &world = *static_cast<World *>(handle);
    try {
        if (!world.is_abandoned)
            return work(world);
    } catch (...) {
        world.is_abandoned = true;
    }
    return fail(error, BRUNT_ERROR_MEMORY,
                "The physics engine ran out of memory. Destroy this world, and use fewer bodies or contacts.");
}

// Makes a table entry of a method. Methods that can refuse take the error first; the others return nothing.
template <auto method> struct Entry;

template <typename World, typename... Arguments, void (World::*method)(Arguments...)> struct Entry<method> {
    static bool call(void *handle, Arguments... arguments, brunt_error *error) noexcept {
        return guarded<World>(handle, error, [&](World &world) {
            (world.*method)(arguments...);
            return true;
        });
    }
};

template <typename World, typename... Arguments, bool (World::*method)(brunt_error *, Arguments...)>
struct Entry<method> {
    static bool call(void *handle, Arguments... arguments, brunt_error *error) noexcept {
        return guarded<World>(handle, error, [&](World &world) { return (world.*method)(error, arguments...); });
    }
};

template <typename World> void *create(void *user, const brunt_physics_def *def, brunt_error *error) noexcept {
    try {
        return World::create(user, *def, error);
    } catch (...) {
        fail(error, BRUNT_ERROR_MEMORY, "There is no memory for a new physics world. Use fewer bodies or contacts.");
        return nullptr;
    }
}

// An abandoned world may hold locks and half-made objects, so it is never freed.
template <typename World> void destroy(void *handle) noexcept {
    World *world = static_cast<World *>(handle);
    if (!world->is_abandoned)
        delete world;
}

template <typename World> void get_contact(void *handle, uint32_t index, brunt_contact *contact) noexcept {
    static_cast<const World *>(handle)->get_contact(index, contact);
}

template <typename World>
constexpr brunt_physics_backend table_of(const char *name,
                                         decltype(brunt_physics_backend::adopt_body) adopt_body = nullptr) noexcept {
    return {sizeof(brunt_physics_backend),
            name,
            nullptr,
            create<World>,
            destroy<World>,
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
            get_contact<World>,
            adopt_body,
            Entry<&World::save>::call,
            Entry<&World::restore>::call};
}

} // namespace brunt_backend

#endif
