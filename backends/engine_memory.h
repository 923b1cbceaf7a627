// For back ends in C++: what an engine remembers, as bytes in this machine's order. One description serves both ways.
#ifndef BR_ENGINE_MEMORY_H
#define BR_ENGINE_MEMORY_H

#include "table.h"

#include <cmath>
#include <cstring>
#include <type_traits>

namespace brunt_backend {

// Once a check has failed, all that is read is zero.
class Memory {
  public:
    static Memory to(void *bytes, size_t capacity) {
        return {static_cast<uint8_t *>(bytes), nullptr, capacity};
    }
    static Memory from(const void *bytes, size_t size) {
        return {nullptr, static_cast<const uint8_t *>(bytes), size};
    }

    bool is_loading() const {
        return in;
    }
    bool is_sound() const {
        return sound;
    }
    size_t used() const {
        return at;
    }
    size_t left() const {
        return size - at;
    }
    bool expect(bool holds) {
        return sound = sound && (holds || !is_loading());
    }

    void write(const void *bytes, size_t count) {
        if (out && count && at + count <= size)
            std::memcpy(out + at, bytes, count);
        at += count;
    }
    void keep_bytes(void *bytes, size_t count) {
        if (!is_loading())
            return write(bytes, count);
        if (!expect(count <= left()))
            return (void)std::memset(bytes, 0, count);
        std::memcpy(bytes, in + at, count);
        at += count;
    }

    // No engine is safe with a NaN, or with a number whose square overflows.
    template <typename Number> void keep(Number &value) {
        static_assert(std::is_arithmetic_v<Number> && !std::is_same_v<Number, bool>);
        keep_bytes(&value, sizeof value);
        if constexpr (std::is_floating_point_v<Number>)
            value = expect(std::abs(value) <= largest) ? value : 0;
    }
    void keep(bool &flag) {
        uint8_t byte = flag;
        keep(byte);
        flag = expect(byte <= 1) && byte;
    }
    void keep(brunt_joint_load &load) {
        for (brunt_vec3 *v : {&load.force, &load.torque})
            for (float *part : {&v->x, &v->y, &v->z})
                keep(*part);
    }
    // Of items that each take at least a byte.
    uint32_t kept_count(size_t count) {
        auto narrow = uint32_t(count);
        keep(narrow);
        return expect(narrow <= left()) ? narrow : 0;
    }

    // It tells one layout, engine version and byte order from another.
    bool has_tag(uint64_t tag, brunt_error *error) {
        uint64_t found = tag;
        keep(found);
        return found == tag || fail(error, BRUNT_ERROR_PHYSICS, "The state is from another version of the engine.");
    }
    bool finish(brunt_error *error) {
        return expect(!left()) || fail(error, BRUNT_ERROR_FORMAT, "The physics engine's part of it is not sound.");
    }

    static constexpr double largest = 1e15;

  private:
    Memory(uint8_t *output, const uint8_t *input, size_t room) : out(output), in(input), size(room) {
    }

    uint8_t *out;
    const uint8_t *in;
    size_t size, at = 0;
    bool sound = true;
};

} // namespace brunt_backend

#endif
