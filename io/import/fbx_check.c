// The outline of an FBX file. Assimp leaks all that it has parsed when it refuses one, recurses once for each level of
// records, and allocates whatever an array claims.
#include "import/formats.h"

#include "import/text.h"

#include <string.h>

enum { VERSION_AT = 23, FIRST_RECORD_AT = 27, FIRST_WIDE_VERSION = 7500, WORD = 4 };

// Real files nest about five deep. Deflate cannot pack tighter than this.
enum { DEEPEST = 64, MOST_DEFLATION = 1032 };

typedef struct walk {
    br_importer *importer;
    br_bytes file;
    size_t offset_size;
} walk;

static _Noreturn void cut_short(br_importer *importer) {
    br_import_damaged(importer, "it is cut short, or is not FBX");
}

static void check_depth(br_importer *importer, long depth) {
    if (depth > DEEPEST)
        br_import_damaged(importer, "its records nest over %d deep", DEEPEST);
}

// Little-endian. It moves `at` on.
static uint64_t take_number(const walk *w, uint64_t *at, size_t size) {
    if (*at > w->file.size || size > w->file.size - *at)
        cut_short(w->importer);
    uint64_t number = 0;
    for (size_t i = size; i-- > 0;)
        number = number << 8 | w->file.at[*at + i];
    *at += size;
    return number;
}

// Of a value, or of one item of an array. 0 for the kinds that give their own size.
static size_t size_of_kind(char kind) {
    return strchr("DLdl", kind) ? 8 : strchr("FIfi", kind) ? 4 : kind == 'Y' ? 2 : strchr("Cbc", kind) ? 1 : 0;
}

static void check_values(const walk *w, uint64_t at, uint64_t end) {
    while (at < end) {
        char kind = (char)take_number(w, &at, 1);
        // Assimp refuses a kind that it does not know.
        if (!kind || !strchr("YCIFDLSRfdlibc", kind))
            return;
        uint64_t size = size_of_kind(kind);
        if (kind >= 'a') {
            uint64_t unpacked = size * take_number(w, &at, WORD);
            at += WORD; // The encoding.
            size = take_number(w, &at, WORD);
            if (unpacked > MOST_DEFLATION * size)
                br_import_damaged(w->importer, "an array near byte %llu is longer than its data",
                                  (unsigned long long)at);
        } else if (!size) {
            size = take_number(w, &at, WORD);
        }
        at += size;
    }
}

// Each record starts with the offset of its end, and a 0 follows the last. Returns whether that was there.
static bool check_records(const walk *w, uint64_t at, uint64_t limit, long depth) {
    check_depth(w->importer, depth);
    while (at < limit) {
        uint64_t end = take_number(w, &at, w->offset_size);
        if (!end)
            return true;
        at += w->offset_size; // How many values it has.
        uint64_t values_size = take_number(w, &at, w->offset_size), name_size = take_number(w, &at, 1);
        at += name_size;
        if (end > limit || at > end || values_size > end - at)
            cut_short(w->importer);
        check_values(w, at, at + values_size);
        check_records(w, at + values_size, end, depth + 1);
        at = end;
    }
    return false;
}

static bool binary_is_whole(br_importer *importer, br_bytes file) {
    walk w = {importer, file};
    w.offset_size = take_number(&w, &(uint64_t){VERSION_AT}, WORD) >= FIRST_WIDE_VERSION ? 2 * WORD : WORD;
    return check_records(&w, FIRST_RECORD_AT, file.size, 0);
}

// "Name: *12 {" starts an array, in which each item takes at least a byte.
static void check_text_array(br_importer *importer, const char *digits, size_t room) {
    uint64_t count = 0;
    for (; *digits >= '0' && *digits <= '9' && count <= room; digits++)
        count = 10 * count + (uint64_t)(*digits - '0');
    if (count > room)
        br_import_damaged(importer, "it is cut short, or an array is longer than its data");
}

// Every brace outside quotes and comments is closed, and the section that places the meshes is there.
static bool text_is_whole(br_importer *importer, br_bytes file) {
    const char *text = (const char *)file.at;
    long depth = 0;
    for (const char *c = text; *c; c += *c != '\0') {
        if (*c == '"' || *c == ';')
            c += 1 + strcspn(c + 1, *c == '"' ? "\"" : "\r\n");
        else if (*c == '*')
            check_text_array(importer, c + 1, file.size - (size_t)(c - text));
        else
            check_depth(importer, depth += (*c == '{') - (*c == '}'));
    }
    const char *connections = strstr(text, "Connections:");
    return depth == 0 && connections && strchr(connections, '{');
}

br_bytes br_checked_fbx(br_importer *importer, br_bytes file) {
    static const char BINARY[] = "Kaydara FBX Binary";
    bool binary = strncmp((const char *)file.at, BINARY, sizeof BINARY - 1) == 0;
    if (!binary)
        file = br_plain_text(importer->scratch, file);
    if (!(binary ? binary_is_whole : text_is_whole)(importer, file))
        cut_short(importer);
    return file;
}
