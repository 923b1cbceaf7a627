// A program of its own, because EGL looks for its drivers only once.
#include "brunt/render.h"
#include "preview.h"
#include "support/test.h"

#include <dlfcn.h>
#include <stdlib.h>

TEST(nothing_of_opengl_is_loaded_at_the_start) {
    assert_null(dlopen("libEGL.so.1", RTLD_LAZY | RTLD_NOLOAD));
    assert_null(dlopen("libGL.so.1", RTLD_LAZY | RTLD_NOLOAD));
}

TEST(no_driver_is_an_error_with_a_remedy) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "no-such-driver.json", 1);
    brunt_error error;
    assert_null(brunt_renderer_create(NULL, &error));
    assert_int_equal(error.code, BRUNT_ERROR_GRAPHICS);
    assert_contains(error.message, "Install Mesa");
    assert_false(br_preview_check(false, &error));
    assert_int_equal(error.code, BRUNT_ERROR_GRAPHICS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_of_opengl_is_loaded_at_the_start),
        cmocka_unit_test(no_driver_is_an_error_with_a_remedy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
