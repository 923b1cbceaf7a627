// Drives a target from libFuzzer. With FUZZ_CORPUS in the environment, it first writes the seeds in that folder.
#include "fuzz/fuzz.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FUZZ_TARGET
#define FUZZ_TARGET "" // For clang-tidy, which reads this file with no target.
#endif

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    fuzz_prepare();
    fuzz_each_file(SOURCE_DIR "/tests/fuzz/seeds/" FUZZ_TARGET, fuzz_add_seed_file);
    const char *corpus = getenv("FUZZ_CORPUS");
    for (size_t i = 0; corpus && fuzz_seed(i); i++) {
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, "%s/seed-%zu", corpus, i);
        FILE *file = fopen(path, "wb");
        fuzz_require(file && fwrite(fuzz_seed(i)->bytes, fuzz_seed(i)->size, 1, file) == 1 && fclose(file) == 0);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(bytes, size);
    return 0;
}

#ifndef FUZZ_OWN_MUTATOR
// libFuzzer piles up to five changes on an input, so most must keep its syntax for any to count.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    size_t changed = seed % 4 ? fuzz_mutate_json(bytes, size, capacity, seed) : 0;
    return changed ? changed : LLVMFuzzerMutate(bytes, size, capacity);
}
#endif
