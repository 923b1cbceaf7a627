// brunt crash and brunt shoot write a rig and a scene as text, and run those, so that brunt run repeats them exactly.
#ifndef APP_DRAFTS_H
#define APP_DRAFTS_H

#include "scenes/run.h"

// Text that is written a line at a time.
typedef struct manuscript {
    FILE *out; // NULL if memory ran out.
    char *text;
    size_t length;
} manuscript;

void open_manuscript(manuscript *m);
void write_line(const manuscript *m, const char *format, ...) PRINTF_LIKE(2, 3);
// The text, in the session's memory; or NULL.
const char *close_manuscript(manuscript *m, session *s);

// Takes the description over, and reads it back as the file `name`.
bool draft_rig(session *s, json_object *description, const char *name, drafts *made);

// `workshop` is for the model, and is cleared once this returns.
typedef bool draft_fn(session *s, session *workshop, drafts *made);
bool draft_and_run(session *s, draft_fn *draft);

// Passes a workshop's error on. Returns false.
bool relay(session *s, const session *workshop);

#endif
