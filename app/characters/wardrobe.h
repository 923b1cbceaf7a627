// A character's model and its ragdoll, from a guess and whatever a ragdoll.json lays over it. docs/ragdoll-file.md has
// the format.
#ifndef APP_WARDROBE_H
#define APP_WARDROBE_H

#include "key_table.h"

#include "brunt/ragdoll.h"
#include "brunt/wounds.h"

#define RAGDOLL_FORMAT "brunt-ragdoll"
enum { RAGDOLL_VERSION = 1 };

typedef struct wardrobe {
    session *workshop; // Has the model, and takes errors and memory.
    const node *file;  // NULL for a guess alone.
    brunt_figure *figure;
    brunt_ragdoll_guess *guess;
    brunt_ragdoll_def def;
    brunt_ragdoll *ragdoll;
    brunt_rest_map *map;               // Once a scene paints on a canvas.
    char scaling[BRUNT_NAME_SIZE * 2]; // What was done to bring it to life size, if anything.
} wardrobe;

// wardrobe.c
// Loads the model, at life size unless a scale is given, and makes the ragdoll.
bool dress_character(wardrobe *w);
void clear_wardrobe(wardrobe *w);
void report_ragdoll_guess(session *s, const wardrobe *w, json_object *report);
// By its name, a part of that, or its number; with NULL, the one most like a walk. "none" is BRUNT_NONE. The error
// lists the clips.
bool find_clip(const brunt_figure *figure, const char *name, uint32_t *clip, brunt_error *error);

// listing.c, for brunt info
// Lists the bones and clips of the session's model, if it has any.
void describe_skeleton(session *s);
bool describe_ragdoll_file(session *s, const node *file);

// ragdoll_file.c
// The model that a file names, with its scale and its up, for the workshop's settings.
bool name_figure(const node *file, session *workshop);
bool read_ragdoll(wardrobe *w);
// Paths in it start from `folder`.
json_object *describe_ragdoll(const wardrobe *w, const char *folder);

#endif
