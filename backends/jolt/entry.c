#include "brunt/jolt.h"

#include "start.h"

#include <stdio.h>

#if defined(BR_JOLT_NEEDS_AVX2) && defined(_MSC_VER)
#include <windows.h>
#define PROCESSOR_WILL_DO IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#elif defined(BR_JOLT_NEEDS_AVX2)
#define PROCESSOR_WILL_DO (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi"))
#else
#define PROCESSOR_WILL_DO true
#endif

const brunt_physics_backend *brunt_jolt_backend(brunt_error *error) {
    const char *problem = "This processor lacks AVX2, which the installed Jolt needs. Use a newer one, or build Jolt "
                          "with USE_AVX2=OFF and point Jolt_ROOT at it.";
    const brunt_physics_backend *backend = PROCESSOR_WILL_DO ? br_jolt_start(&problem) : NULL;
    if (error) {
        error->code = backend ? BRUNT_OK : BRUNT_ERROR_PHYSICS;
        (void)snprintf(error->message, sizeof error->message, "%s", backend ? "" : problem);
    }
    return backend;
}
