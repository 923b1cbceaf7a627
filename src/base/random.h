// Seeded random numbers and hashes, the same on every platform.
#ifndef BR_RANDOM_H
#define BR_RANDOM_H

#include "base/vec.h"

// The SplitMix64 generator (Steele, Lea and Flood, 2014). Any state is a good seed.
#include <string.h>

typedef struct br_random {
    uint64_t state;
} br_random;

static inline uint64_t br_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

// Adds four-byte words to a hash. With no words it stays as it is.
static inline uint64_t br_mix_words(uint64_t hash, const void *words, size_t bytes) {
    for (size_t at = 0; words && at < bytes; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = br_mix(hash + word);
    }
    return hash;
}

// The fields of a struct from one to another, which must all be of four bytes.
#define BR_MIX_FIELDS(hash, thing, first, last)                                                                        \
    br_mix_words(hash, &(thing)->first, (size_t)((const char *)(&(thing)->last + 1) - (const char *)&(thing)->first))

// An independent sequence for one item of many, so that threads can share the items in any way.
static inline br_random br_random_for(uint64_t seed, uint64_t item) {
    return (br_random){br_mix(br_mix(seed + 1) + item)};
}

static inline uint64_t br_random_bits(br_random *random) {
    return br_mix(random->state += 0x9e3779b97f4a7c15u);
}

// In [0, 1).
static inline double br_random_unit(br_random *random) {
    return (double)(int64_t)(br_random_bits(random) >> 11) * 0x1p-53;
}

static inline double br_random_between(br_random *random, double low, double high) {
    return low + (high - low) * br_random_unit(random);
}

// In the cube from -1 to 1. Separate statements fix the order of the draws, which an initialiser would not.
static inline br_vec br_random_in_cube(br_random *random) {
    br_vec v;
    v.x = br_random_between(random, -1, 1);
    v.y = br_random_between(random, -1, 1);
    v.z = br_random_between(random, -1, 1);
    return v;
}

static inline br_vec br_random_direction(br_random *random) {
    for (;;) {
        br_vec v = br_random_in_cube(random);
        double square = br_dot(v, v);
        if (square <= 1 && square > 1e-6)
            return br_unit(v);
    }
}

// A direction on the side of the unit vector `normal`, as likely as its cosine.
static inline br_vec br_random_facing(br_random *random, br_vec normal) {
    return br_unit(br_add_scaled(normal, br_random_direction(random), 0.999));
}

#endif
