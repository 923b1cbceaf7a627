// cmocka, after the headers that it expects.
#ifndef TEST_H
#define TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <string.h>

// cmocka's failures jump out of the test, but are not declared so, and the analyser would follow them on.
#ifdef __clang_analyzer__
#undef assert_true
#undef assert_non_null
#undef fail
_Noreturn void test_stops_here(void);
#define fail() test_stops_here()
#define assert_true(condition) ((condition) ? (void)0 : fail())
#define assert_non_null(pointer) assert_true(pointer)
#endif

#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double got = (actual), wanted = (expected), allowed = (tolerance);                                             \
        if (!(fabs(got - wanted) <= allowed))                                                                          \
            fail_msg("%s is %.9g, not %.9g within %.3g", #actual, got, wanted, allowed);                               \
    } while (0)

#define assert_contains(text, part)                                                                                    \
    do {                                                                                                               \
        if (!strstr(text, part))                                                                                       \
            fail_msg("\"%s\" is not in: %s", part, text);                                                              \
    } while (0)

#endif
