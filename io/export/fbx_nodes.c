#include "export/fbx.h"
#include "export/image_files.h"

#include <stdarg.h>

enum { END_MARK_SIZE = 13, DEFLATED = 1, LEVEL = 1, ALIGNMENT = 16, FOOTER_GAP = 120 };

// Autodesk's reader checks the footer against the file's id and time. These three agree, and make the output
// reproducible.
static const uint8_t FILE_ID[] = {0x28, 0xb3, 0x2a, 0xeb, 0xb6, 0x24, 0xcc, 0xc2,
                                  0xbf, 0xc8, 0xb0, 0x2a, 0xa9, 0x2b, 0xfc, 0xf1};
static const char TIME[] = "1970-01-01 10:00:00:000";
static const uint8_t FOOTER_ID[] = {0xfa, 0xbc, 0xab, 0x09, 0xd0, 0xc8, 0xd4, 0x66,
                                    0xb1, 0x76, 0xfb, 0x83, 0x1c, 0xf7, 0x26, 0x7e};
static const uint8_t LAST_BYTES[] = {0xf8, 0x5a, 0x8c, 0x6a, 0xde, 0xf5, 0xd9, 0x7e,
                                     0xec, 0xe9, 0x0c, 0xe3, 0x75, 0x8f, 0x29, 0x0b};

static void add_zeros(br_fbx *f, size_t count) {
    memset(br_buffer_extend(&f->out, count), 0, count);
}

static void set_word(br_fbx *f, uint32_t at, uint32_t word) {
    memcpy(f->out.bytes.at + at, &word, sizeof word);
}

static void add_sized(br_fbx *f, const void *bytes, size_t size) {
    br_buffer_add_word(&f->out, (uint32_t)size);
    br_buffer_add(&f->out, bytes, size);
}

// The name ends at a zero, which no name can hold.
static void add_name(br_fbx *f, const char *name, const char *kind) {
    br_buffer_add_word(&f->out, (uint32_t)(strlen(name) + 2 + strlen(kind)));
    br_buffer_add(&f->out, name, strlen(name) + 1);
    br_buffer_add(&f->out, "\x01", 1);
    br_buffer_add(&f->out, kind, strlen(kind));
}

static void add_array(br_fbx *f, const void *items, size_t count, size_t each) {
    br_bytes packed = br_deflate(f->out.arena, items, count * each, LEVEL);
    br_buffer_add_word(&f->out, (uint32_t)count);
    br_buffer_add_word(&f->out, DEFLATED);
    add_sized(f, packed.at, packed.size);
    br_free(f->out.arena, packed.at);
}

static void add_value(br_fbx *f, char kind, va_list *values) {
    br_buffer_add(&f->out, kind == 'N' ? "S" : &kind, 1);
    if (kind == 'I') {
        br_buffer_add_word(&f->out, (uint32_t)va_arg(*values, int));
    } else if (kind == 'L') {
        br_buffer_add(&f->out, &(int64_t){va_arg(*values, int64_t)}, sizeof(int64_t));
    } else if (kind == 'D') {
        br_buffer_add(&f->out, &(double){va_arg(*values, double)}, sizeof(double));
    } else {
        const char *bytes = va_arg(*values, const void *);
        if (kind == 'N')
            add_name(f, bytes, va_arg(*values, const char *));
        else if (kind == 'S' || kind == 'R')
            add_sized(f, bytes, kind == 'S' ? strlen(bytes) : va_arg(*values, size_t));
        else
            add_array(f, bytes, va_arg(*values, size_t), kind == 'd' ? sizeof(double) : sizeof(int32_t));
    }
}

// Returns where it starts, which is where its end must be written.
static uint32_t add_node(br_fbx *f, const char *name, const char *kinds, va_list *values) {
    const uint32_t start = f->out.bytes.count, header[] = {0, (uint32_t)strlen(kinds), 0};
    br_buffer_add(&f->out, header, sizeof header);
    br_buffer_add(&f->out, &(uint8_t){(uint8_t)strlen(name)}, 1);
    br_buffer_add(&f->out, name, strlen(name));
    uint32_t first_value = f->out.bytes.count;
    for (; *kinds; kinds++)
        add_value(f, *kinds, values);
    set_word(f, start + 2 * sizeof(uint32_t), f->out.bytes.count - first_value);
    set_word(f, start, f->out.bytes.count);
    return start;
}

void br_fbx_leaf(br_fbx *f, const char *name, const char *kinds, ...) {
    va_list values;
    va_start(values, kinds);
    add_node(f, name, kinds, &values);
    va_end(values);
}

void br_fbx_open(br_fbx *f, const char *name, const char *kinds, ...) {
    va_list values;
    va_start(values, kinds);
    f->starts[f->depth++] = add_node(f, name, kinds, &values);
    va_end(values);
}

void br_fbx_close(br_fbx *f) {
    add_zeros(f, END_MARK_SIZE);
    set_word(f, f->starts[--f->depth], f->out.bytes.count);
}

br_fbx br_fbx_begin(br_arena *arena) {
    static const char MAGIC[] = "Kaydara FBX Binary  \0\x1a";
    br_fbx f = {{arena}};
    br_buffer_add(&f.out, MAGIC, sizeof MAGIC);
    br_buffer_add_word(&f.out, BR_FBX_VERSION);
    br_fbx_open(&f, "FBXHeaderExtension", "");
    br_fbx_leaf(&f, "FBXHeaderVersion", "I", 1003);
    br_fbx_leaf(&f, "FBXVersion", "I", BR_FBX_VERSION);
    br_fbx_leaf(&f, "EncryptionType", "I", 0);
    br_fbx_leaf(&f, "Creator", "S", "Brunt");
    br_fbx_close(&f);
    br_fbx_leaf(&f, "FileId", "R", FILE_ID, sizeof FILE_ID);
    br_fbx_leaf(&f, "CreationTime", "S", TIME);
    br_fbx_leaf(&f, "Creator", "S", "Brunt");
    return f;
}

br_bytes br_fbx_finish(br_fbx *f) {
    add_zeros(f, END_MARK_SIZE);
    br_buffer_add(&f->out, FOOTER_ID, sizeof FOOTER_ID);
    add_zeros(f, sizeof(uint32_t));
    add_zeros(f, ALIGNMENT - f->out.bytes.count % ALIGNMENT);
    br_buffer_add_word(&f->out, BR_FBX_VERSION);
    add_zeros(f, FOOTER_GAP);
    br_buffer_add(&f->out, LAST_BYTES, sizeof LAST_BYTES);
    return (br_bytes){f->out.bytes.at, f->out.bytes.count};
}
