// Turns anything that can be drawn at a time into a GIF, a contact sheet and a video.
#ifndef BR_REEL_H
#define BR_REEL_H

#include "common.h"

enum { BR_STILLS = 6, BR_CAPTION_SIZE = 64, BR_LEAST_WIDTH = 32, BR_MOST_WIDTH = 2048 };

// A moment for the contact sheet.
typedef struct br_still {
    double time;
    char caption[BR_CAPTION_SIZE];
} br_still;

typedef struct br_reel {
    void *user;
    // It is closed even after a failure, and may then be opened at another size.
    bool (*open)(void *user, int width, int height, brunt_error *error);
    void (*close)(void *user);
    // The picture lasts until the next call. `changed` tells whether it may differ from the last.
    bool (*show)(void *user, double time, br_picture *picture, bool *changed, brunt_error *error);
    // The time to show, so many seconds into the film. NULL if they are the same.
    double (*time_at)(const void *user, double seconds);

    double length; // s
    const br_still *stills;
    const char *title, *copyright;                  // Each may be NULL.
    const char *gif_path, *sheet_path, *video_path; // Likewise, to leave it out.

    uint32_t width;    // pixels, of the GIF and of each still; the video is twice this. 0 for the default.
    uint32_t gif_hold; // Each picture of the GIF lasts this many more of its frames.

    bool (*progress)(void *user, float done); // Returns false to cancel. May be NULL.
    void *progress_user;
} br_reel;

// Each file appears whole or not at all, and none is written until all have been drawn.
bool br_produce(const br_reel *reel, brunt_error *error);

#endif
