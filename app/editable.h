// Outputs that the user is invited to edit, and which must not be lost to the next run.
#ifndef APP_EDITABLE_H
#define APP_EDITABLE_H

#include "session.h"
#include "staging.h"

// Stages `text` as NAME.json. If the one that is there differs, that is staged as NAME.previous.json.
bool stage_editable(session *s, const staging *stage, const char *name, const char *text);

#endif
