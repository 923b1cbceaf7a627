// The steps that several commands share. Each adds what it did to the summary and the report.
#ifndef APP_STEPS_H
#define APP_STEPS_H

#include "session.h"

// Fills s->model and s->repair.
bool load_model(session *s);

void describe_fractured(session *s, const brunt_fractured *model);

// The size, with a warning if it is implausible, and every repair.
void describe_solid(session *s, const brunt_mesh_report *report, const char *heading);

#endif
