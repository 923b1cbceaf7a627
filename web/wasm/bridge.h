// What the three.js package calls. Only numbers and flat arrays cross, so that it need not know how any struct is laid
// out.
#ifndef WEB_BRIDGE_H
#define WEB_BRIDGE_H

#include "brunt/base.h"

#ifdef __EMSCRIPTEN__
#define NAMED(name) __attribute__((used, export_name(#name)))
#else
#define NAMED(name)
#endif
#define EXPORT(result, name, ...)                                                                                      \
    NAMED(name) result web_##name(__VA_ARGS__);                                                                        \
    result web_##name(__VA_ARGS__)

extern brunt_error web_error;

// Keeps up to 16 numbers until the next call, and returns where.
const double *web_answer(const double *numbers, size_t count);
#define ANSWER(...) web_answer((const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / sizeof(double))
#define ADDRESS(pointer) ((double)(uintptr_t)(pointer))

#endif
