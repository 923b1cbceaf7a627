// As much of cmocka as libbrunt's tests use, for the platforms that Debian has no build of it for.
#ifndef CROSS_CMOCKA_H
#define CROSS_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
};

int run_test_group(const struct CMUnitTest *tests, size_t count, int (*open)(void **), int (*close)(void **));
_Noreturn void fail_test(const char *file, int line, const char *what);
void check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line);

#define cmocka_unit_test(function)                                                                                     \
    { #function, function }
#define cmocka_run_group_tests(tests, open, close) run_test_group(tests, sizeof(tests) / sizeof *(tests), open, close)

#define print_error printf
#define fail() fail_test(__FILE__, __LINE__, "it failed")
#define fail_msg(...) (printf(__VA_ARGS__), fail())
#define assert_true(condition) ((condition) ? (void)0 : fail_test(__FILE__, __LINE__, #condition))
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, least, most) check_range(value, least, most, __FILE__, __LINE__)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

#endif
