#include "json_tree.h"

#include "inputs.h"

#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct pool_block {
    struct pool_block *next;
    max_align_t memory[];
};

void *pool_alloc(pool *p, size_t count, size_t size, brunt_error *error) {
    struct pool_block *block = !size || count < SIZE_MAX / 2 / size ? calloc(1, sizeof *block + count * size) : NULL;
    if (!block) {
        refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
        return NULL;
    }
    block->next = p->blocks;
    p->blocks = block;
    return block->memory;
}

char *pool_text(pool *p, const char *text, brunt_error *error) {
    char *copy = pool_alloc(p, strlen(text) + 1, 1, error);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

void pool_adopt(pool *p, pool *from) {
    for (struct pool_block *block = from->blocks; block; block = from->blocks) {
        from->blocks = block->next;
        block->next = p->blocks;
        p->blocks = block;
    }
}

void pool_free(pool *p) {
    for (struct pool_block *block = p->blocks; block; block = p->blocks) {
        p->blocks = block->next;
        free(block);
    }
}

const node *member(const node *object, const char *key) {
    for (const node *n = object && object->kind == NODE_OBJECT ? object->first : NULL; n; n = n->next)
        if (strcmp(n->key, key) == 0)
            return n->kind == NODE_NULL ? NULL : n;
    return NULL;
}

bool mistake(const node *at, brunt_error *error, const char *format, ...) {
    char message[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    return refuse(error, BRUNT_ERROR_FORMAT, "In \"%s\", line %u: %s", at->file, at->line, message);
}

bool check_format(const node *file, const char *format, int version, brunt_error *error) {
    const node *given = member(file, "format"), *number = member(file, "version");
    if (!given || strcmp(given->text, format) != 0)
        return mistake(given ? given : file, error,
                       "it lacks \"format\": \"%s\". Add that, and \"version\": %d, if it is one.", format, version);
    return (number && strtod(number->text, NULL) == version) ||
           mistake(number ? number : file, error,
                   "its \"version\" is not %d, the one that this Brunt reads. Fix it, or update Brunt.", version);
}

const char *locate_path(const node *value, pool *p, brunt_error *error) {
    const char *name = value->text, *slash = strrchr(value->file, '/');
    int folder_length = *name && *name != '/' && !is_built_in(name) && slash ? (int)(slash + 1 - value->file) : 0;
    char path[PATH_MAX];
    if (!format_text(path, sizeof path, "%.*s%s", folder_length, value->file, name))
        return name;
    for (char *c = path + folder_length; (c = strchr(c, '\\'));)
        *c = '/';
    return pool_text(p, path, error);
}

blob read_blob(const char *path, pool *memory, brunt_error *error) {
    struct stat about;
    note_input(path);
    errno = EISDIR;
    FILE *file = stat(path, &about) == 0 && S_ISREG(about.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        refuse(error, BRUNT_ERROR_FILE, "Cannot read \"%s\": %s. Check the path.", path, strerror(errno));
        return (blob){0};
    }
    blob read = {pool_alloc(memory, (size_t)about.st_size + 1, 1, error)};
    read.size = read.bytes ? fread(read.bytes, 1, (size_t)about.st_size, file) : 0;
    (void)fclose(file);
    return read;
}
