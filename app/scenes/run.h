// brunt run, for a scene of actors.
#ifndef APP_SCENES_RUN_H
#define APP_SCENES_RUN_H

#include "session.h"

#include "brunt/take.h"

bool run_scene(session *s, const node *file);

// What brunt crash has made, and has not yet written.
typedef struct drafts {
    const char *scene_text;
    const node *vehicle; // Stands for every vehicle file that the scene names.
    const char *source;  // The vehicle file that it came from, or NULL.
} drafts;

bool run_drafts(session *s, const node *file, const drafts *made);

// For brunt info. It reads no model.
bool describe_scene(session *s, const node *file);

// A line of the summary unless `s` is NULL, and its figures in `report`.
void report_take(session *s, const char *name, const brunt_take *take, json_object *report);

void print_schema(void);

#endif
