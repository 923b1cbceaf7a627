// What brunt info says of a command's outputs.
#ifndef APP_INFO_OUTPUTS_H
#define APP_INFO_OUTPUTS_H

#include "session.h"

bool describe_report(session *s, const char *path);

// What was run, from its report, and what the folder holds.
bool describe_outputs(session *s, const char *folder);

#endif
