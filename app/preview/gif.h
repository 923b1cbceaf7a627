// A looping GIF, made in memory a frame at a time.
#ifndef BR_GIF_H
#define BR_GIF_H

#include "palette.h"

#include <cgif.h>

// A GIF counts in hundredths of a second, so this must divide 100.
enum { BR_GIF_FRAME_RATE = 20 };

typedef struct br_gif {
    CGIF *encoder;
    br_output *output;
    br_palette palette;
    br_picture shown; // The colour that each index was chosen for.
    uint8_t *indices;
    uint32_t waiting_frames; // How long `indices` has been showing, not yet written.
} br_gif;

// The palette and the size come from the samples. Close it even after a failure.
bool br_gif_open(br_gif *gif, const br_picture *samples, int sample_count, br_output *output, brunt_error *error);
void br_gif_close(br_gif *gif);

// A picture that has not `changed` only lengthens the one before.
bool br_gif_add(br_gif *gif, br_picture picture, bool changed, brunt_error *error);
bool br_gif_finish(br_gif *gif, brunt_error *error);

#endif
