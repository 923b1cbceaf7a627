// A scene while it is read.
#ifndef APP_READING_H
#define APP_READING_H

#include "scenes/scene.h"

#include <limits.h>

enum { DEEPEST_INCLUDE = 16 };

typedef struct reading {
    scene *scene;
    pool *pool;
    brunt_error *error;
    uint32_t entry_count, depth;
    char (*open_files)[PATH_MAX]; // One for each depth.
    uint8_t *name_bits;           // A Bloom filter of the names so far, or NULL.
    bool is_resolved;             // All else has been read, so a cue's names are resolved at once.
} reading;

// read.c
// `place` is the include that it is within. NULL on failure.
entry *new_entry(reading *r, const node *object, kind_set kind, const entry *place);
bool needs(reading *r, const entry *e, const char *name);
// Whatever would be ignored is a mistake.
bool only_if(reading *r, const entry *e, const char *name, bool applies, const char *what);
bool is_unique(reading *r, const entry *e);
// Reads the objects within it now, so that a mistake shows before the long work.
bool check_inner(reading *r, const entry *e);

// cues.c
bool check_attached(reading *r, const entry *e);
bool read_cue(reading *r, const node *object, const entry *place);

#endif
