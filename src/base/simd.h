// Four floats at a time. The portable path gives the same bits as SSE2; BRUNT_NO_SIMD forces it.
#ifndef BR_SIMD_H
#define BR_SIMD_H

#include <math.h>
#include <stdint.h>

#if !defined(BRUNT_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64))

#include <emmintrin.h>

typedef __m128 br_f4;

static inline br_f4 br_f4_load(const float *p) {
    return _mm_loadu_ps(p);
}

static inline void br_f4_store(float *p, br_f4 a) {
    _mm_storeu_ps(p, a);
}

static inline br_f4 br_f4_splat(float x) {
    return _mm_set1_ps(x);
}

static inline br_f4 br_f4_add(br_f4 a, br_f4 b) {
    return _mm_add_ps(a, b);
}

static inline br_f4 br_f4_sub(br_f4 a, br_f4 b) {
    return _mm_sub_ps(a, b);
}

static inline br_f4 br_f4_mul(br_f4 a, br_f4 b) {
    return _mm_mul_ps(a, b);
}

static inline br_f4 br_f4_div(br_f4 a, br_f4 b) {
    return _mm_div_ps(a, b);
}

static inline br_f4 br_f4_sqrt(br_f4 a) {
    return _mm_sqrt_ps(a);
}

static inline br_f4 br_f4_min(br_f4 a, br_f4 b) {
    return _mm_min_ps(a, b);
}

static inline br_f4 br_f4_max(br_f4 a, br_f4 b) {
    return _mm_max_ps(a, b);
}

// Rows become columns.
static inline void br_f4_transpose(br_f4 rows[4]) {
    _MM_TRANSPOSE4_PS(rows[0], rows[1], rows[2], rows[3]);
}

// Bit i is set where lane i of `a` is not above that of `b`.
static inline uint32_t br_f4_at_most(br_f4 a, br_f4 b) {
    return (uint32_t)_mm_movemask_ps(_mm_cmple_ps(a, b));
}

#else

typedef struct br_f4 {
    float lane[4];
} br_f4;

#define BR_F4_EACH(expression)                                                                                         \
    br_f4 result;                                                                                                      \
    for (int i = 0; i < 4; i++)                                                                                        \
        result.lane[i] = (expression);                                                                                 \
    return result

static inline br_f4 br_f4_load(const float *p) {
    BR_F4_EACH(p[i]);
}

static inline void br_f4_store(float *p, br_f4 a) {
    for (int i = 0; i < 4; i++)
        p[i] = a.lane[i];
}

static inline br_f4 br_f4_splat(float x) {
    BR_F4_EACH(x);
}

static inline br_f4 br_f4_add(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] + b.lane[i]);
}

static inline br_f4 br_f4_sub(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] - b.lane[i]);
}

static inline br_f4 br_f4_mul(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] * b.lane[i]);
}

static inline br_f4 br_f4_div(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] / b.lane[i]);
}

static inline br_f4 br_f4_sqrt(br_f4 a) {
    BR_F4_EACH(sqrtf(a.lane[i]));
}

static inline br_f4 br_f4_min(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]);
}

static inline br_f4 br_f4_max(br_f4 a, br_f4 b) {
    BR_F4_EACH(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]);
}

static inline void br_f4_transpose(br_f4 rows[4]) {
    const br_f4 given[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int i = 0; i < 16; i++)
        rows[i / 4].lane[i % 4] = given[i % 4].lane[i / 4];
}

static inline uint32_t br_f4_at_most(br_f4 a, br_f4 b) {
    uint32_t mask = 0;
    for (int i = 0; i < 4; i++)
        mask |= (uint32_t)(a.lane[i] <= b.lane[i]) << i;
    return mask;
}

#endif

// a + b * c, rounded twice.
static inline br_f4 br_f4_add_product(br_f4 a, br_f4 b, br_f4 c) {
    return br_f4_add(a, br_f4_mul(b, c));
}

// Of four pairs of vectors, each given as its x, y and z.
static inline br_f4 br_f4_dot(const br_f4 a[3], const br_f4 b[3]) {
    return br_f4_add_product(br_f4_add_product(br_f4_mul(a[0], b[0]), a[1], b[1]), a[2], b[2]);
}

// Starts to load memory that will be needed soon.
static inline void br_prefetch(const void *memory) {
#if defined(__GNUC__)
    __builtin_prefetch(memory);
#else
    (void)memory;
#endif
}

// Removes the lowest lane from a mask that is not empty, and returns its number.
static inline uint32_t br_take_lane(uint32_t *mask) {
#if defined(__GNUC__)
    uint32_t lane = (uint32_t)__builtin_ctz(*mask);
#else
    uint32_t lane = 0;
    while (!(*mask >> lane & 1))
        lane++;
#endif
    *mask &= *mask - 1;
    return lane;
}

#endif
