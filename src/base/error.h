// Filling a brunt_error, which every caller is allowed to leave NULL.
#ifndef BR_ERROR_H
#define BR_ERROR_H

#include "brunt/base.h"

#include <stdarg.h>

#if defined(__MINGW32__)
#define BR_PRINTF(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define BR_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define BR_PRINTF(format_at, first_at)
#endif

// Both return false, so that a check can end in `return br_error(...)`.
bool br_error(brunt_error *error, brunt_status code, const char *format, ...) BR_PRINTF(3, 4);
bool br_error_list(brunt_error *error, brunt_status code, const char *format, va_list arguments) BR_PRINTF(3, 0);

// Returns true, likewise.
bool br_succeed(brunt_error *error);

// Lays the caller's def over `def`, which holds the defaults. A def from an older header is shorter, and leaves the
// newer fields at their defaults. `given` may be NULL.
bool br_read_def(void *def, const void *given, const char *type_name, brunt_error *error);

#endif
