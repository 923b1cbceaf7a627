// Draws a show at any time, for its film or for the sandbox.
#ifndef APP_FOOTAGE_H
#define APP_FOOTAGE_H

#include "scenes/show.h"

typedef struct footage {
    show *show;
    brunt_renderer *renderer;
    brunt_view_def view;
    brunt_box subject; // All that it is about.
    bool ranges_far;   // One shadow map cannot cover it.
    bool times_rigs;
    float shutter;  // s on the scene's clock
    uint32_t width; // pixels
} footage;

// Chooses the light, and a camera that has the subject in view.
bool frame_footage(footage *f);

// Uploads what the renderer lacks. Close it even after a failure.
bool open_footage(footage *f, brunt_error *error);
void close_footage(footage *f);

// With no camera, the view's own stays. It mixes all that will show into the hash.
bool pose_footage(footage *f, const entry *camera, double time, uint64_t *hash, brunt_error *error);
// Once it is posed, and up to brunt_render.
bool draw_footage(footage *f, const entry *camera, double time, brunt_error *error);

#endif
