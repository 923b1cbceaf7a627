/// Types that every part of Brunt shares: maths, errors, and the host's memory and threads.
///
/// Units are metres, kilograms, seconds and radians. Axes are right-handed, with Y up and +Z forward, as in glTF.
///
/// Options arrive in `..._def` structs. Start from `..._def_default()`, which records the struct's size: that is how
/// a program built against an older header keeps working when a def grows.
#ifndef BRUNT_BASE_H
#define BRUNT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Only Brunt's own build defines BRUNT_EXPORTS.
#if !defined(BRUNT_EXPORTS)
#define BRUNT_VISIBLE
#elif defined(_WIN32)
#define BRUNT_VISIBLE __declspec(dllexport)
#else
#define BRUNT_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define BRUNT_API extern "C" BRUNT_VISIBLE
// clang-format off
#define BRUNT_ZERO {}
#else
#define BRUNT_API BRUNT_VISIBLE
#define BRUNT_ZERO {0}
// clang-format on
#endif

/// An index that refers to nothing.
#define BRUNT_NONE UINT32_MAX

/// For the float options that say so: let Brunt choose from the size of the model.
#define BRUNT_AUTO (-1.0f)

typedef struct brunt_vec3 {
    float x, y, z;
} brunt_vec3;

/// A rotation, as a unit quaternion.
typedef struct brunt_quat {
    float x, y, z, w;
} brunt_quat;

/// A rotation followed by a translation.
typedef struct brunt_pose {
    brunt_vec3 position; ///< m
    brunt_quat rotation;
} brunt_pose;

/// An axis-aligned box, in metres.
typedef struct brunt_box {
    brunt_vec3 min, max;
} brunt_box;

typedef enum brunt_status {
    BRUNT_OK = 0,
    BRUNT_ERROR_ARGUMENT = 1, ///< An option or argument is missing or out of range.
    BRUNT_ERROR_MESH = 2,     ///< The mesh cannot be used: a bad index, a NaN, or no area at all.
    BRUNT_ERROR_MEMORY = 3,   ///< The allocator returned NULL.
    BRUNT_ERROR_LIMIT = 4,    ///< The job is past one of the documented limits.
    BRUNT_ERROR_FILE = 5,     ///< A file cannot be opened, read or written.
    BRUNT_ERROR_FORMAT = 6,   ///< A file's content is damaged or of an unknown kind or version.
    BRUNT_ERROR_PHYSICS = 7,  ///< The physics back end refused or ran out of room.
    BRUNT_ERROR_GRAPHICS = 8, ///< No OpenGL context, or a shader or buffer that the driver refused.
    BRUNT_ERROR_CANCELLED = 9 ///< A progress callback asked to stop.
} brunt_status;

/// Every call that can fail takes one of these, or NULL. It is filled on success too.
typedef struct brunt_error {
    brunt_status code;
    char message[508]; ///< One line of UTF-8 that names the cause and, where there is one, the remedy.
} brunt_error;

/// The host's memory. All zero means malloc and free. With `brunt_tasks` it is called from several threads at once.
typedef struct brunt_allocator {
    void *(*allocate)(void *user, size_t bytes); ///< Returns memory aligned as malloc's is, or NULL.
    void (*release)(void *user, void *memory, size_t bytes);
    void *user;
} brunt_allocator;

typedef void brunt_task_fn(void *context, uint32_t index, uint32_t worker);

/// The host's threads. All zero runs everything on the calling thread. Results never depend on the worker count.
typedef struct brunt_tasks {
    /// Calls `task(context, index, worker)` once for each index below `count`, in any order, and returns when all are
    /// done. `worker` is below `worker_count`, and no two calls that run at the same time may share one.
    void (*run)(void *user, uint32_t count, brunt_task_fn *task, void *context);
    void *user;
    uint32_t worker_count;
} brunt_tasks;

/// The library's version, such as "0.1.0".
BRUNT_API const char *brunt_version(void);

#endif
