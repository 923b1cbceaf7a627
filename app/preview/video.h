// An H.264 MP4, encoded by ffmpeg as a child process. No shell runs, and no name of the user's reaches ffmpeg.
#ifndef BR_VIDEO_H
#define BR_VIDEO_H

#include "common.h"

#include <stdio.h>
#include <sys/types.h>

enum { BR_VIDEO_FRAME_RATE = 30 };

typedef struct br_video {
    pid_t child; // 0 when none runs.
    int input;   // -1 when closed.
    FILE *movie, *complaints;
} br_video;

// The sides must be even. Close it even after a failure.
bool br_video_open(br_video *video, int width, int height, brunt_error *error);
// Stops ffmpeg if it still runs.
void br_video_close(br_video *video);

bool br_video_add(br_video *video, br_picture picture, brunt_error *error);
bool br_video_finish(br_video *video, br_output *mp4, brunt_error *error);

#endif
