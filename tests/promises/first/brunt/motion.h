/// The recorded poses of a model's pieces, frame by frame.
#ifndef BRUNT_MOTION_H
#define BRUNT_MOTION_H

#include "base.h"

typedef struct brunt_motion {
    uint32_t piece_count;
    uint32_t frame_count;
    float frame_rate; ///< frames per second

    /// poses[frame * piece_count + piece]. A pose holds where the piece's centre of mass is, and how the piece has
    /// turned about it since rest. Frame 0 is the rest pose: brunt_piece.center, and no rotation.
    const brunt_pose *poses;
} brunt_motion;

#endif
