#include "desk.h"

#include "hash.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct paper {
    struct paper *next;
    const char *text;
    char path[]; // The text follows it.
} paper;

// One for the program, as the disk is.
static paper *papers;

static paper **place_of(const char *path) {
    paper **place = &papers;
    while (*place && strcmp((*place)->path, path) != 0)
        place = &(*place)->next;
    return place;
}

bool put_on_desk(const char *path, const char *text, brunt_error *error) {
    size_t path_size = strlen(path) + 1, text_size = text ? strlen(text) + 1 : 0;
    paper **place = place_of(path), *old = *place, *made = text ? malloc(sizeof *made + path_size + text_size) : NULL;
    if (text && !made)
        return refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    *place = old ? old->next : NULL;
    if (made) {
        memcpy(made->path, path, path_size);
        made->text = memcpy(made->path + path_size, text, text_size);
        made->next = *place;
        *place = made;
    }
    free(old);
    return true;
}

const char *text_on_desk(const char *path) {
    const paper *own = *place_of(path);
    return own ? own->text : NULL;
}

const char *path_on_desk(uint32_t index) {
    const paper *own = papers;
    for (; own && index; index--)
        own = own->next;
    return own ? own->path : NULL;
}

uint64_t stamp_of(const char *path) {
    const char *text = text_on_desk(path);
    struct stat about;
    if (text)
        return mix_hash(FIRST_HASH, text, strlen(text));
    if (stat(path, &about) != 0)
        return 0;
    uint64_t hash = mix_hash(FIRST_HASH, &about.st_mtim, sizeof about.st_mtim);
    return mix_hash(mix_hash(hash, &about.st_size, sizeof about.st_size), &about.st_ino, sizeof about.st_ino);
}
