// Flipbooks as a PNG and a JSON file, and the cache of the standard ones.
#include "export/exporter.h"
#include "export/image_files.h"
#include "export/json_read.h"
#include "export/json_write.h"

#include <limits.h>
#include <stb_image.h>
#include <stdio.h>

#define FORMAT "brunt-flipbook"

static const char *const PACKINGS[] = {"pyro", "grey"};

typedef struct filing {
    br_arena arena;
    const char *path;
    brunt_flipbook book;
    br_json_file json;
} filing;

static void describe(br_buffer *out, const brunt_flipbook *b) {
    br_json_print(out, "{\"format\":\"%s\",\"version\":%d,\"image\":\"flipbook.png\",\"packing\":\"%s\"", FORMAT,
                  BR_FORMAT_VERSION, PACKINGS[b->packing]);
    br_json_print(out, "\"columns\":%u,\"rows\":%u,\"frames\":%u,\"loop\":%s", b->columns, b->rows, b->frame_count,
                  b->loops ? "true" : "false");
    br_buffer framings = {out->arena};
    for (uint32_t i = 0; b->framings && i < b->frame_count; i++) {
        br_json_print(&framings, "{");
        br_json_put_float(&framings, "x", b->framings[i].x);
        br_json_put_float(&framings, "y", b->framings[i].y);
        br_json_put_float(&framings, "side", b->framings[i].side);
        br_json_print(&framings, "}");
    }
    br_json_put_list(out, "framings", &framings);
    br_buffer_add(out, "}\n", 2);
}

// The JSON goes last, so that its presence means that the picture is there.
static void write_files(void *context) {
    filing *f = context;
    br_buffer text = {&f->arena};
    describe(&text, &f->book);
    br_save(&f->arena, br_format(&f->arena, "%s/flipbook.png", f->path),
            br_encode_png(&f->arena, f->book.pixels, f->book.width, f->book.height));
    br_save(&f->arena, br_format(&f->arena, "%s/flipbook.json", f->path), (br_bytes){text.bytes.at, text.bytes.count});
}

bool brunt_export_flipbook(const brunt_flipbook *book, const char *folder, const brunt_allocator *allocator,
                           brunt_error *error) {
    filing f = {br_arena_make(allocator), folder};
    bool well = brunt_flipbook_check(book, &f.book, error) && brunt_make_folder(folder, error) &&
                br_try(&f.arena, write_files, &f, error);
    br_arena_close(&f.arena);
    return well;
}

static void read_framings(filing *f) {
    if (!br_json_find(f->json.root, "framings"))
        return;
    json_object *list = br_json_array(&f->json, f->json.root, "framings", f->book.frame_count);
    brunt_framing *framings = BR_NEW(&f->arena, brunt_framing, f->book.frame_count);
    for (uint32_t i = 0; i < f->book.frame_count; i++) {
        json_object *own = json_object_array_get_idx(list, i);
        framings[i] = (brunt_framing){br_json_float(&f->json, own, "x"), br_json_float(&f->json, own, "y"),
                                      br_json_float(&f->json, own, "side")};
    }
    f->book.framings = framings;
}

static void read_picture(filing *f) {
    json_object *name = br_json_find(f->json.root, "image");
    if (!json_object_is_type(name, json_type_string))
        br_json_reject(&f->json, "image", name, "the name of a PNG or a JPEG");
    const char *slash = strrchr(f->path, '/'), *own = json_object_get_string(name);
    char *path = br_format(&f->arena, "%.*s%s", slash && *own != '/' ? (int)(slash + 1 - f->path) : 0, f->path, own);
    for (char *c = path + strlen(path) - strlen(own); (c = strchr(c, '\\'));)
        *c = '/';
    br_bytes file = br_load_file(&f->arena, path);
    int width = 0, height = 0, size = (int)(file.size < INT_MAX ? file.size : 0);
    if (stbi_info_from_memory(file.at, size, &width, &height, NULL) && width <= (int)BRUNT_MAX_FLIPBOOK_SIZE &&
        height <= (int)BRUNT_MAX_FLIPBOOK_SIZE)
        f->book.pixels = stbi_load_from_memory(file.at, size, &width, &height, NULL, 4);
    if (!f->book.pixels)
        br_fail(&f->arena, BRUNT_ERROR_FORMAT, "\"%s\" cannot be read. Give a PNG or a JPEG of up to %u pixels a side.",
                path, BRUNT_MAX_FLIPBOOK_SIZE);
    f->book.width = (uint32_t)width;
    f->book.height = (uint32_t)height;
}

static void read_files(void *context) {
    filing *f = context;
    brunt_flipbook *b = &f->book;
    f->json = (br_json_file){&f->arena, f->path};
    br_json_parse(&f->json, br_load_file(&f->arena, f->path));
    json_object *root = f->json.root, *packing = br_json_find(root, "packing");
    if (!br_json_is_text(br_json_find(root, "format"), FORMAT))
        br_json_reject(&f->json, "format", br_json_find(root, "format"), "\"" FORMAT "\"");
    uint32_t version = br_json_count(&f->json, root, "version", 1, UINT32_MAX);
    if (version > BR_FORMAT_VERSION)
        br_fail(&f->arena, BRUNT_ERROR_FORMAT, "\"%s\" is of version %u, and this Brunt reads up to %d. Update Brunt.",
                f->path, version, BR_FORMAT_VERSION);
    b->packing = br_json_is_text(packing, PACKINGS[BRUNT_PACKING_PYRO]) ? BRUNT_PACKING_PYRO : BRUNT_PACKING_GREY;
    if (packing && !br_json_is_text(packing, PACKINGS[b->packing]))
        br_json_reject(&f->json, "packing", packing, "\"pyro\" or \"grey\"");
    b->columns = br_json_count(&f->json, root, "columns", 1, BRUNT_MAX_FLIPBOOK_FRAMES);
    b->rows = br_json_count(&f->json, root, "rows", 1, BRUNT_MAX_FLIPBOOK_FRAMES / b->columns + 1);
    b->frame_count = br_json_find(root, "frames") ? br_json_count(&f->json, root, "frames", 1, b->columns * b->rows)
                                                  : b->columns * b->rows;
    b->loops = br_json_find(root, "loop") && br_json_flag(&f->json, root, "loop");
    read_framings(f);
    read_picture(f);
}

brunt_flipbook *brunt_flipbook_read(const char *path, const brunt_allocator *allocator, brunt_error *error) {
    filing f = {br_arena_make(allocator), path ? path : "", brunt_flipbook_default()};
    brunt_flipbook *book =
        br_try(&f.arena, read_files, &f, error) ? brunt_flipbook_copy(&f.book, allocator, error) : NULL;
    stbi_image_free((void *)f.book.pixels);
    json_object_put(f.json.root);
    br_arena_close(&f.arena);
    return book;
}

// One that is damaged is made again. A cache that cannot be written costs only time.
brunt_flipbook *brunt_flipbook_recall(const char *name, const char *cache, const brunt_allocator *allocator,
                                      const brunt_tasks *tasks, brunt_error *error) {
    char folder[PATH_MAX], file[PATH_MAX];
    bool is_kept = false;
    for (uint32_t i = 0; name && cache && *cache && i < BRUNT_PYRO_PRESETS; i++)
        is_kept |= strcmp(name, brunt_standard_flipbook_name(i)) == 0;
    is_kept = is_kept && snprintf(folder, sizeof folder, "%s/%s-%s", cache, name, BRUNT_VERSION) < PATH_MAX &&
              snprintf(file, sizeof file, "%s/flipbook.json", folder) < PATH_MAX;
    brunt_flipbook *book = is_kept ? brunt_flipbook_read(file, allocator, error) : NULL;
    if (!book && (book = brunt_standard_flipbook(name, allocator, tasks, error)) && is_kept)
        brunt_export_flipbook(book, folder, allocator, NULL);
    return book;
}
