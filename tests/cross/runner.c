// The first failure ends the program.
#include "cmocka.h"

#include <stdlib.h>

_Noreturn void fail_test(const char *file, int line, const char *what) {
    printf("\n%s:%d: %s\n", file, line, what);
    exit(1);
}

void check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file, int line) {
    if (value < least || value > most)
        fail_test(file, line, "it is out of range");
}

int run_test_group(const struct CMUnitTest *tests, size_t count, int (*open)(void **), int (*close)(void **)) {
    void *state = NULL;
    assert_true(!open || open(&state) == 0);
    for (size_t i = 0; i < count; i++) {
        puts(tests[i].name);
        tests[i].run(&state);
    }
    return close ? close(&state) : 0;
}
