#include "video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool cannot(const char *what, int cause, brunt_error *error) {
    return refuse(error, BRUNT_ERROR_FILE, "Cannot %s for the video: %s.", what, strerror(cause));
}

// Returns 0 or an errno.
static int spawn_ffmpeg(br_video *video, int child_input, int width, int height) {
    char size[32], rate[16];
    (void)snprintf(size, sizeof size, "%dx%d", width, height);
    (void)snprintf(rate, sizeof rate, "%d", BR_VIDEO_FRAME_RATE);
    // An MP4 needs seeking, so the output is a file with no name, which the child finds as its standard output. One
    // thread makes the bytes the same on any number of cores.
    // clang-format off
    char *arguments[] = {
        "ffmpeg", "-v", "error", "-y",
        "-f", "rawvideo", "-pix_fmt", "rgba", "-s", size, "-r", rate, "-i", "pipe:0",
        "-vf", "scale=out_color_matrix=bt709", "-pix_fmt", "yuv420p",
        "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
        "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-threads", "1",
        "-fflags", "+bitexact", "-movflags", "+faststart", "-f", "mp4", "/dev/stdout", NULL};
    // clang-format on
    const int streams[] = {child_input, fileno(video->movie), fileno(video->complaints)};
    posix_spawn_file_actions_t actions;
    int cause = posix_spawn_file_actions_init(&actions);
    if (cause)
        return cause;
    for (int stream = 0; stream < 3 && !cause; stream++)
        cause = posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    pid_t child = 0;
    if (!cause)
        cause = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    video->child = cause ? 0 : child;
    return cause;
}

bool br_video_open(br_video *video, int width, int height, brunt_error *error) {
    *video = (br_video){.input = -1, .movie = tmpfile(), .complaints = tmpfile()};
    if (!video->movie || !video->complaints)
        return cannot("make a temporary file", errno, error);
    // A socket pair and not a pipe, because it can be written with no SIGPIPE if ffmpeg dies.
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return cannot("make a pipe", errno, error);
    video->input = ends[0];
    int cause = fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 ? spawn_ffmpeg(video, ends[1], width, height) : errno;
    close(ends[1]);
    if (cause == ENOENT)
        return refuse(error, BRUNT_ERROR_FILE,
                      "A video needs ffmpeg, which is not on the PATH. Install it, or leave out --video.");
    return !cause || cannot("start ffmpeg", cause, error);
}

// Ends its input, and returns whether it then finished well.
static bool wait_for_child(br_video *video) {
    if (video->input >= 0)
        close(video->input);
    video->input = -1;
    if (!video->child)
        return false;
    int status = 0;
    pid_t ended;
    do
        ended = waitpid(video->child, &status, 0);
    while (ended < 0 && errno == EINTR);
    video->child = 0;
    return ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static bool report_failure(br_video *video, brunt_error *error) {
    char said[300] = "";
    rewind(video->complaints);
    size_t length = fread(said, 1, sizeof said - 1, video->complaints);
    return refuse(error, BRUNT_ERROR_FILE, "ffmpeg, which needs libx264, could not make the video: %s",
                  length ? said : "it gave no reason.");
}

void br_video_close(br_video *video) {
    if (video->child)
        kill(video->child, SIGKILL);
    wait_for_child(video);
    if (video->movie)
        (void)fclose(video->movie);
    if (video->complaints)
        (void)fclose(video->complaints);
}

bool br_video_add(br_video *video, br_picture picture, brunt_error *error) {
    for (size_t done = 0, size = br_picture_bytes(picture); done < size;) {
        ssize_t sent = send(video->input, picture.pixels + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) {
            wait_for_child(video);
            return report_failure(video, error);
        }
        done += sent > 0 ? (size_t)sent : 0;
    }
    return true;
}

bool br_video_finish(br_video *video, br_output *mp4, brunt_error *error) {
    if (!wait_for_child(video))
        return report_failure(video, error);
    rewind(video->movie);
    uint8_t block[BUFSIZ];
    for (size_t size; (size = fread(block, 1, sizeof block, video->movie)) > 0;)
        br_output_append(mp4, block, size);
    if (ferror(video->movie))
        return cannot("read a temporary file", errno, error);
    if (mp4->out_of_memory)
        return br_preview_no_memory(error);
    return mp4->size || report_failure(video, error);
}
