// Drives a target as a test, with no fuzzer. Given files, it runs only those, and says whether each loads.
#include "fuzz/fuzz.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef LENGTHS_TRIED
#define LENGTHS_TRIED 0 // All.
#endif

static bool run_file(const char *path) {
    fuzz_input input = fuzz_read_file(path);
    bool loaded = fuzz_run(input.bytes, input.size);
    free(input.bytes);
    return loaded;
}

TEST(every_seed_loads) {
    assert_non_null(fuzz_seed(0));
    for (size_t i = 0; fuzz_seed(i); i++)
        if (!fuzz_run(fuzz_seed(i)->bytes, fuzz_seed(i)->size))
            fail_msg("Seed %zu is refused. Set FUZZ_VERBOSE to see why.", i);
}

// Returns how many were refused.
static size_t run_truncations(const fuzz_input *seed, const fuzz_file *file) {
    size_t refused = 0, start = (size_t)(file->bytes - seed->bytes), end = start + file->size;
    size_t stride = LENGTHS_TRIED && !getenv("FUZZ_EVERY_LENGTH") ? 1 + file->size / (LENGTHS_TRIED + (size_t)1) : 1;
    for (size_t kept = 0; kept < file->size; kept += stride) {
        fuzz_input cut = fuzz_copy(seed->bytes, start + kept);
        fuzz_append(&cut, seed->bytes + end, seed->size - end);
        refused += !fuzz_run(cut.bytes, cut.size);
        free(cut.bytes);
    }
    return refused;
}

TEST(every_file_of_every_seed_is_refused_or_sound_at_every_length) {
    for (size_t i = 0; fuzz_seed(i); i++) {
        const fuzz_input *seed = fuzz_seed(i);
        fuzz_bundle bundle = fuzz_split(seed->bytes, seed->size);
        if (!bundle.count)
            bundle = (fuzz_bundle){{{"", seed->bytes, seed->size}}, 1};
        size_t refused = 0;
        for (size_t k = 0; k < bundle.count; k++)
            refused += run_truncations(seed, &bundle.files[k]);
        assert_true(refused > 0);
    }
}

// Its name says what must become of it.
static void check_finding(const char *path) {
    if (run_file(path) != (strstr(strrchr(path, '/'), "/loads-") != NULL))
        fail_msg("%s must load if its name starts with \"loads-\", and else be refused.", path);
}

TEST(what_the_fuzzer_found_stays_mended) {
    fuzz_each_file(SOURCE_DIR "/tests/fuzz/found/" FUZZ_TARGET, check_finding);
}

int main(int count, char **arguments) {
    fuzz_prepare();
    fuzz_each_file(SOURCE_DIR "/tests/fuzz/seeds/" FUZZ_TARGET, fuzz_add_seed_file);
    for (int i = 1; i < count; i++)
        printf("%s: %s\n", arguments[i], run_file(arguments[i]) ? "loads" : "refused");
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_seed_loads),
                                       cmocka_unit_test(every_file_of_every_seed_is_refused_or_sound_at_every_length),
                                       cmocka_unit_test(what_the_fuzzer_found_stays_mended)};
    return count > 1 ? 0 : cmocka_run_group_tests(tests, NULL, NULL);
}
