// The contact sheet: a reel's stills with their captions, the model's name above and its credit below.
#ifndef BR_SHEET_H
#define BR_SHEET_H

#include "reel.h"

// `title` and `copyright` may be NULL.
bool br_make_sheet(const br_still stills[BR_STILLS], const br_picture pictures[BR_STILLS], const char *title,
                   const char *copyright, br_output *png, brunt_error *error);

#endif
