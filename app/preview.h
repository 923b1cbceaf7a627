// Pictures of a smash: three separate hits, then the rest falling, all played by the Masked VAT shader.
#ifndef BR_PREVIEW_H
#define BR_PREVIEW_H

#include "brunt/model.h"
#include "brunt/surfaces.h"
#include "brunt/vat.h"

// `done` runs from 0 to 1. Return false to cancel.
typedef bool br_preview_progress_fn(void *user, float done);

// Start from all zero.
typedef struct br_preview_def {
    const brunt_model *model; // For its materials and copyright.
    const brunt_vat *vat;     // Baked from that model.
    const char *title;        // UTF-8, for the contact sheet, such as the model's file name. May be NULL.

    // Each may be NULL to leave it out. The sheet is a PNG, and the video an MP4.
    const char *gif_path, *sheet_path, *video_path;

    uint32_t width; // pixels, of the GIF and of each picture on the sheet; the video is twice this. 0 for the default.

    br_preview_progress_fn *progress; // May be NULL.
    void *progress_user;

    const brunt_hairlines *hairlines; // They spread from the first hit, until the collapse. May be NULL.
} br_preview_def;

// Each file appears whole or not at all, and none is written until all have been drawn.
bool br_preview(const br_preview_def *def, brunt_error *error);

// Tells quickly whether pictures, and a video if one is wanted, can be made here, so that a command can fail before
// its long work.
bool br_preview_check(bool video, brunt_error *error);

#endif
