// The drive that Brunt's cars and Jolt's are both timed on: a grid of saloons that weave gently at a steady speed.
#ifndef BENCH_TRAFFIC_H
#define BENCH_TRAFFIC_H

#include <math.h>

enum { BENCH_CARS = 200, BENCH_LANES = 20, BENCH_STEPS = 600 };

#define BENCH_STEP (1.0f / 60) // s
#define BENCH_SPEED 20.0f      // m/s
#define BENCH_GAP 12.0f        // m

static inline float bench_steer(int step) {
    return 0.03f * cosf((float)step * BENCH_STEP);
}

static inline float bench_throttle(float speed) {
    return fminf(fmaxf(BENCH_SPEED - speed, 0), 1);
}

#endif
