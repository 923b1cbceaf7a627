// Several files as one input, and the scratch folder that they are written to.
#include "fuzz/fuzz.h"

#include "base/checksum.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 4 };

static const char MARK[] = "\n@@@ ", NAME_LETTERS[] = "abcdefghijklmnopqrstuvwxyz0123456789_.";
enum { MARK_SIZE = sizeof MARK - 1 };

typedef struct written {
    char name[FUZZ_NAME_SIZE];
    fuzz_input content;
} written;

static char scratch[PATH_MAX];
static written on_disk[FUZZ_MOST_FILES];

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

static void remove_scratch(void) {
    nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_path(const char *name) {
    static char path[PATH_MAX];
    if (!*scratch) {
        // Files in memory are several times quicker to write.
        const char *usual = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp", *asked = getenv("TMPDIR");
        (void)snprintf(scratch, sizeof scratch, "%s/brunt-fuzz-XXXXXX", asked ? asked : usual);
        fuzz_require(mkdtemp(scratch) && atexit(remove_scratch) == 0);
    }
    fuzz_require(snprintf(path, sizeof path, "%s/%s", scratch, name) < (int)sizeof path);
    return path;
}

// The first mark has no line to end.
void fuzz_pack(fuzz_input *bundle, const char *name, const void *bytes, size_t size) {
    fuzz_append(bundle, MARK + !bundle->size, MARK_SIZE - !bundle->size);
    fuzz_append(bundle, name, strlen(name));
    fuzz_append(bundle, "\n", 1);
    fuzz_append(bundle, bytes, size);
}

static const uint8_t *find_mark(const uint8_t *at, const uint8_t *end) {
    while ((at = memchr(at, *MARK, (size_t)(end - at))) && end - at >= MARK_SIZE) {
        if (memcmp(at, MARK, MARK_SIZE) == 0)
            return at;
        at++;
    }
    return end;
}

// A name has no slash, so that nothing is ever written outside the scratch folder.
static bool read_name(fuzz_bundle *bundle, const uint8_t *at, const uint8_t *end) {
    const uint8_t *line_end = memchr(at, '\n', (size_t)(end - at));
    if (!line_end || line_end == at || line_end - at >= FUZZ_NAME_SIZE || *at == '.')
        return false;
    fuzz_file file = {.bytes = line_end + 1, .size = (size_t)(end - line_end - 1)};
    memcpy(file.name, at, (size_t)(line_end - at));
    bool is_good = strspn(file.name, NAME_LETTERS) == (size_t)(line_end - at);
    for (size_t i = 0; i < bundle->count; i++)
        is_good &= strcmp(bundle->files[i].name, file.name) != 0;
    bundle->files[bundle->count] = file;
    return is_good;
}

fuzz_bundle fuzz_split(const uint8_t *bytes, size_t size) {
    fuzz_bundle bundle = {0};
    if (size < MARK_SIZE || memcmp(bytes, MARK + 1, MARK_SIZE - 1) != 0)
        return bundle;
    const uint8_t *at = bytes + MARK_SIZE - 1, *end = bytes + size;
    for (const uint8_t *next = at; next < end && bundle.count < FUZZ_MOST_FILES;
         at = next < end ? next + MARK_SIZE : end) {
        next = find_mark(at, end);
        bundle.count += read_name(&bundle, at, next);
    }
    return bundle;
}

bool fuzz_has_fbx(const fuzz_bundle *bundle) {
    static const char MAGIC[] = "Kaydara FBX";
    for (const fuzz_file *file = bundle->files; file < bundle->files + bundle->count; file++)
        if (strstr(file->name, ".fbx") ||
            (file->size >= strlen(MAGIC) && memcmp(file->bytes, MAGIC, strlen(MAGIC)) == 0))
            return true;
    return false;
}

static void repair_glb(uint8_t *bytes, size_t size) {
    enum { JSON_LENGTH_AT = 12, JSON_AT = 20, WORD = 4 };
    if (size < JSON_AT || memcmp(bytes, "glTF", WORD) != 0 || br_read_word(bytes + FUZZ_GLB_LENGTH_AT) != 0)
        return;
    size_t end = JSON_AT;
    while (end + 2 * WORD <= size && memcmp(bytes + end + WORD, "BIN", WORD) != 0)
        end++;
    bool has_data = end + 2 * WORD <= size;
    br_write_word(bytes + FUZZ_GLB_LENGTH_AT, (uint32_t)size);
    br_write_word(bytes + JSON_LENGTH_AT, (uint32_t)((has_data ? end : size) - JSON_AT));
    if (has_data)
        br_write_word(bytes + end, (uint32_t)(size - end - 2 * WORD));
}

static bool is_same(const written *old, const fuzz_file *file) {
    return strcmp(old->name, file->name) == 0 && old->content.size == file->size &&
           (!file->size || memcmp(old->content.bytes, file->bytes, file->size) == 0);
}

// A file that has not changed stays, since writing is most of an input's cost.
void fuzz_unpack(const fuzz_bundle *bundle) {
    for (size_t i = 0; i < FUZZ_MOST_FILES; i++) {
        if (!*on_disk[i].name || (i < bundle->count && is_same(&on_disk[i], &bundle->files[i])))
            continue;
        unlink(fuzz_path(on_disk[i].name));
        free(on_disk[i].content.bytes);
        on_disk[i] = (written){0};
    }
    for (size_t i = 0; i < bundle->count; i++) {
        const fuzz_file *file = &bundle->files[i];
        // A name that a target's own folder has taken is passed over.
        FILE *out = *on_disk[i].name ? NULL : fopen(fuzz_path(file->name), "wb");
        if (!out)
            continue;
        fuzz_input repaired = fuzz_copy(file->bytes, file->size);
        repair_glb(repaired.bytes, repaired.size);
        fuzz_require(fwrite(repaired.bytes, 1, file->size, out) == file->size && fclose(out) == 0);
        free(repaired.bytes);
        memcpy(on_disk[i].name, file->name, FUZZ_NAME_SIZE);
        on_disk[i].content = fuzz_copy(file->bytes, file->size);
    }
}
