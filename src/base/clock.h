// For the timings that a host asks for. Nothing that is simulated may depend on it.
#ifndef BR_CLOCK_H
#define BR_CLOCK_H

#include <time.h>

// It starts again each day, so a difference may be negative.
static inline double br_seconds_now(void) {
#ifdef TIME_UTC
    const time_t day = 86400; // s
    struct timespec now = {0};
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % day) + 1e-9 * (double)now.tv_nsec;
#else
    return (double)clock() / CLOCKS_PER_SEC; // The old C library of Windows, where this is the time on the wall.
#endif
}

#endif
