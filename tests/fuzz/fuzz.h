// What a fuzz target defines, and what it may use. docs/testing.md tells how to run one.
#ifndef TEST_FUZZ_H
#define TEST_FUZZ_H

#include "base/checksum.h"
#include "brunt/mesh.h"

// fuzz_NAME.c defines these two.

// Runs once. It adds the seeds that it generates, each of which must load. Those in seeds/NAME come without asking.
void fuzz_prepare(void);
// Loads the bytes, uses what loads, and frees it all. Returns whether they loaded. A finding ends the program.
bool fuzz_one(const uint8_t *input, size_t size);

// seeds.c

typedef struct fuzz_input {
    uint8_t *bytes; // From malloc.
    size_t size;
} fuzz_input;

void fuzz_append(fuzz_input *to, const void *bytes, size_t size);
fuzz_input fuzz_copy(const void *bytes, size_t size);
fuzz_input fuzz_read_file(const char *path);
// In the order of their names. There need be no such folder.
void fuzz_each_file(const char *folder, void (*visit)(const char *path));

// Takes the input over.
void fuzz_add_seed(fuzz_input seed);
void fuzz_add_seed_file(const char *path);
// NULL past the last.
const fuzz_input *fuzz_seed(size_t index);

// checks.c

_Noreturn void fuzz_fail(const char *what, const char *file, int line);
#define fuzz_require(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

// A refusal has a code and one line. Returns `succeeded`.
bool fuzz_check_outcome(bool succeeded, const brunt_error *error);
// Reads every byte, so that ASan sees a size that is wrong.
void fuzz_touch(const void *bytes, size_t size);
// Its indices are in range, its positions finite and its streams whole.
void fuzz_check_mesh(const brunt_mesh *mesh);
// One that the drivers find empty after each input, with or without a sanitizer.
const brunt_allocator *fuzz_allocator(void);
bool fuzz_run(const uint8_t *bytes, size_t size);
// Makes the CRC-32 at `at` that of all from `from` on, if the input is that long.
void fuzz_repair_checksum(fuzz_input input, size_t at, size_t from);

// mutator.c

// A key to try in JSON, with the words that it takes, with "|" between them, or NULL. Neither is copied.
void fuzz_add_key(const char *name, const char *words);
// Returns the new size, or 0 if it changed nothing.
size_t fuzz_mutate_json(uint8_t *bytes, size_t size, size_t capacity, uint32_t seed);

// bundle.c: several files as one input. Each starts with a line such as "@@@ model.obj".

enum { FUZZ_MOST_FILES = 8, FUZZ_NAME_SIZE = 32, FUZZ_GLB_LENGTH_AT = 8 };

typedef struct fuzz_file {
    char name[FUZZ_NAME_SIZE];
    const uint8_t *bytes;
    size_t size;
} fuzz_file;

typedef struct fuzz_bundle {
    fuzz_file files[FUZZ_MOST_FILES];
    size_t count;
} fuzz_bundle;

void fuzz_pack(fuzz_input *bundle, const char *name, const void *bytes, size_t size);
// It has no files unless the input is a bundle.
fuzz_bundle fuzz_split(const uint8_t *bytes, size_t size);
// Writes the files in the scratch folder, in place of the last bundle's.
// A GLB file whose length is 0 gets its true lengths, so that a change to its JSON need not be matched by two more.
void fuzz_unpack(const fuzz_bundle *bundle);
// Only Assimp parses FBX, and a fuzzer has nothing to learn from a library that is not instrumented.
bool fuzz_has_fbx(const fuzz_bundle *bundle);
// In a scratch folder that goes with the program. It lasts until the next call.
const char *fuzz_path(const char *name);

#endif
