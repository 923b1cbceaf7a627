// brunt run, for a scene of actors.
#ifndef APP_SCENES_RUN_H
#define APP_SCENES_RUN_H

#include "session.h"

#include "brunt/take.h"

bool run_scene(session *s, const node *file);

// For brunt info. It reads no model.
bool describe_scene(session *s, const node *file);

// A line of the summary, and its figures in `report`.
void report_take(session *s, const char *name, const brunt_take *take, json_object *report);

void print_schema(void);

#endif
