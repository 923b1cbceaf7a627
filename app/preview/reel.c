#include "reel.h"

#include "brunt/files.h"
#include "gif.h"
#include "preview.h"
#include "sheet.h"
#include "shot.h"
#include "video.h"

#include <string.h>

enum { DEFAULT_WIDTH = 640, VIDEO_SCALE = 2 };

typedef struct production {
    const br_reel *reel;
    brunt_error *error;
    int width, height;
    br_picture stills[BR_STILLS], shown;
    bool changed;
    br_output gif, sheet, video;
    double work_done, work_total; // In pictures of the GIF's size.
} production;

static int frame_count(const production *p, int frame_rate) {
    return (int)ceil(p->reel->length * frame_rate);
}

static bool advance(production *p, double work) {
    p->work_done += work;
    return !p->reel->progress || p->reel->progress(p->reel->progress_user, (float)(p->work_done / p->work_total)) ||
           refuse(p->error, BRUNT_ERROR_CANCELLED, "The preview was cancelled.");
}

static bool show_frame(production *p, int frame, int frame_rate) {
    const br_reel *reel = p->reel;
    double seconds = (double)frame / frame_rate;
    return reel->show(reel->user, reel->time_at ? reel->time_at(reel->user, seconds) : seconds, &p->shown, &p->changed,
                      p->error);
}

static bool shoot_stills(production *p) {
    for (int i = 0; i < BR_STILLS; i++) {
        if (!br_picture_make(&p->stills[i], p->width, p->height, p->error) ||
            !p->reel->show(p->reel->user, p->reel->stills[i].time, &p->shown, &p->changed, p->error) || !advance(p, 1))
            return false;
        memcpy(p->stills[i].pixels, p->shown.pixels, br_picture_bytes(p->shown));
    }
    return true;
}

// The stills stand for the whole film in choosing its palette, so that no frame has to be kept.
static bool shoot_gif(production *p) {
    br_gif gif;
    bool well = br_gif_open(&gif, p->stills, BR_STILLS, &p->gif, p->error);
    for (int frame = 0; well && frame < frame_count(p, BR_GIF_FRAME_RATE); frame++) {
        p->changed = false;
        well = ((uint32_t)frame % (p->reel->gif_hold + 1) || show_frame(p, frame, BR_GIF_FRAME_RATE)) &&
               br_gif_add(&gif, p->shown, p->changed || frame == 0, p->error) && advance(p, 1);
    }
    well = well && br_gif_finish(&gif, p->error);
    br_gif_close(&gif);
    return well;
}

static bool shoot_pictures(production *p) {
    const br_reel *reel = p->reel;
    bool well =
        reel->open(reel->user, p->width, p->height, p->error) && shoot_stills(p) && (!reel->gif_path || shoot_gif(p));
    reel->close(reel->user);
    return well && (!reel->sheet_path ||
                    br_make_sheet(reel->stills, p->stills, reel->title, reel->copyright, &p->sheet, p->error));
}

static bool shoot_video(production *p) {
    int width = p->width * VIDEO_SCALE, height = p->height * VIDEO_SCALE;
    br_video video;
    bool started = br_video_open(&video, width, height, p->error);
    bool well = started && p->reel->open(p->reel->user, width, height, p->error);
    for (int frame = 0; well && frame < frame_count(p, BR_VIDEO_FRAME_RATE); frame++)
        well = show_frame(p, frame, BR_VIDEO_FRAME_RATE) && br_video_add(&video, p->shown, p->error) &&
               advance(p, VIDEO_SCALE * VIDEO_SCALE);
    well = well && br_video_finish(&video, &p->video, p->error);
    if (started)
        p->reel->close(p->reel->user);
    br_video_close(&video);
    return well;
}

static bool save(const char *path, const br_output *output, brunt_error *error) {
    return !path || brunt_write_file(path, output->bytes, output->size, error);
}

static bool produce(production *p) {
    const br_reel *reel = p->reel;
    bool pictures = reel->gif_path || reel->sheet_path;
    p->work_total = (pictures ? BR_STILLS : 0) + (reel->gif_path ? frame_count(p, BR_GIF_FRAME_RATE) : 0) +
                    (reel->video_path ? frame_count(p, BR_VIDEO_FRAME_RATE) * VIDEO_SCALE * VIDEO_SCALE : 0);
    // The video is shot first, since ffmpeg is the likeliest thing to be missing. It is saved last, since its path is
    // the user's own and not a staged one.
    return (!reel->video_path || shoot_video(p)) && (!pictures || shoot_pictures(p)) &&
           save(reel->gif_path, &p->gif, p->error) && save(reel->sheet_path, &p->sheet, p->error) &&
           save(reel->video_path, &p->video, p->error);
}

bool br_produce(const br_reel *reel, brunt_error *error) {
    uint32_t width = reel->width ? reel->width : DEFAULT_WIDTH;
    if (width < BR_LEAST_WIDTH || width > BR_MOST_WIDTH)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "The preview's width is %u. Use %d to %d pixels.", width,
                      BR_LEAST_WIDTH, BR_MOST_WIDTH);
    production p = {reel, error, (int)width, (int)lroundf((float)width / BR_SHOT_ASPECT)};
    bool produced = produce(&p);
    for (int i = 0; i < BR_STILLS; i++)
        free(p.stills[i].pixels);
    free(p.gif.bytes);
    free(p.sheet.bytes);
    free(p.video.bytes);
    return produced;
}

// Encodes one small frame, which also finds an ffmpeg that lacks the codec.
static bool can_encode(brunt_error *error) {
    uint8_t black[BR_LEAST_WIDTH * BR_LEAST_WIDTH * BR_CHANNELS] = {0};
    br_video video;
    br_output mp4 = {0};
    bool well = br_video_open(&video, BR_LEAST_WIDTH, BR_LEAST_WIDTH, error) &&
                br_video_add(&video, (br_picture){BR_LEAST_WIDTH, BR_LEAST_WIDTH, black}, error) &&
                br_video_finish(&video, &mp4, error);
    br_video_close(&video);
    free(mp4.bytes);
    return well;
}

bool br_preview_check(bool video, brunt_error *error) {
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = BR_LEAST_WIDTH;
    brunt_renderer *renderer = brunt_renderer_create(&def, error);
    bool can_render = renderer != NULL;
    brunt_renderer_destroy(renderer);
    return can_render && (!video || can_encode(error));
}
