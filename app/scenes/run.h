// brunt run, for a scene of actors.
#ifndef APP_SCENES_RUN_H
#define APP_SCENES_RUN_H

#include "session.h"

#include "brunt/take.h"

bool run_scene(session *s, const node *file);

// What brunt crash or brunt shoot has made, and has not yet written.
typedef struct drafts {
    const char *scene_text;
    const node *rig;     // Stands for every vehicle or ragdoll file that the scene names.
    const char *source;  // The file of that kind that it came from, or NULL.
    const char *summary; // Of the files that it writes.
} drafts;

bool run_drafts(session *s, const node *file, const drafts *made);

// For brunt info. It reads no model.
bool describe_scene(session *s, const node *file);

// A line of the summary unless `s` is NULL, and its figures in `report`.
void report_take(session *s, const char *name, const brunt_take *take, json_object *report);

void print_schema(void);

#endif
