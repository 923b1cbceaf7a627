// Runs the parts of the preview in order, and writes their files at the end.
#include "preview.h"

#include "brunt/files.h"
#include "film.h"
#include "gif.h"
#include "sheet.h"
#include "video.h"

#include <string.h>

enum { DEFAULT_WIDTH = 640, LEAST_WIDTH = 32, MOST_WIDTH = 2048, VIDEO_SCALE = 2 };

typedef struct production {
    const br_preview_def *def;
    brunt_error *error;
    int width, height;
    br_script script;
    br_picture stills[BR_STILLS];
    br_output gif, sheet, video;
    double work_done, work_total; // In pictures of the GIF's size.
} production;

static int frame_count(const production *p, int frame_rate) {
    return (int)ceil(br_script_length(&p->script) * frame_rate);
}

static bool advance(production *p, double work) {
    p->work_done += work;
    return !p->def->progress || p->def->progress(p->def->progress_user, (float)(p->work_done / p->work_total)) ||
           refuse(p->error, BRUNT_ERROR_CANCELLED, "The preview was cancelled.");
}

static bool shoot_stills(production *p, br_film *film) {
    for (int i = 0; i < BR_STILLS; i++) {
        bool changed;
        if (!br_picture_make(&p->stills[i], p->width, p->height, p->error) ||
            !br_film_show(film, p->script.stills[i].time, &changed, p->error) || !advance(p, 1))
            return false;
        memcpy(p->stills[i].pixels, film->picture.pixels, br_picture_bytes(film->picture));
    }
    return true;
}

// The stills stand for the whole film in choosing its palette, so that no frame has to be kept.
static bool shoot_gif(production *p, br_film *film) {
    br_gif gif;
    bool well = br_gif_open(&gif, p->stills, BR_STILLS, &p->gif, p->error), changed;
    for (int frame = 0; well && frame < frame_count(p, BR_GIF_FRAME_RATE); frame++)
        well = br_film_show(film, br_script_time(&p->script, (double)frame / BR_GIF_FRAME_RATE), &changed, p->error) &&
               br_gif_add(&gif, film->picture, changed, p->error) && advance(p, 1);
    well = well && br_gif_finish(&gif, p->error);
    br_gif_close(&gif);
    return well;
}

static bool shoot_pictures(production *p) {
    const br_preview_def *def = p->def;
    br_film film;
    bool well = br_film_open(&film, &p->script, def->model, p->width, p->height, p->error) && shoot_stills(p, &film) &&
                (!def->gif_path || shoot_gif(p, &film));
    br_film_close(&film);
    return well && (!def->sheet_path ||
                    br_make_sheet(p->script.stills, p->stills, def->title, def->model->copyright, &p->sheet, p->error));
}

static bool shoot_video(production *p) {
    int width = p->width * VIDEO_SCALE, height = p->height * VIDEO_SCALE;
    br_video video;
    br_film film = {0};
    bool changed, well = br_video_open(&video, width, height, p->error) &&
                         br_film_open(&film, &p->script, p->def->model, width, height, p->error);
    for (int frame = 0; well && frame < frame_count(p, BR_VIDEO_FRAME_RATE); frame++)
        well =
            br_film_show(&film, br_script_time(&p->script, (double)frame / BR_VIDEO_FRAME_RATE), &changed, p->error) &&
            br_video_add(&video, film.picture, p->error) && advance(p, VIDEO_SCALE * VIDEO_SCALE);
    well = well && br_video_finish(&video, &p->video, p->error);
    br_film_close(&film);
    br_video_close(&video);
    return well;
}

static bool save(const char *path, const br_output *output, brunt_error *error) {
    return !path || brunt_write_file(path, output->bytes, output->size, error);
}

static bool produce(production *p) {
    const br_preview_def *def = p->def;
    if (!br_script_write(&p->script, def->vat, p->error))
        return false;
    if (def->hairlines)
        br_script_add_hairlines(&p->script, *def->hairlines);
    bool pictures = def->gif_path || def->sheet_path;
    p->work_total = (pictures ? BR_STILLS : 0) + (def->gif_path ? frame_count(p, BR_GIF_FRAME_RATE) : 0) +
                    (def->video_path ? frame_count(p, BR_VIDEO_FRAME_RATE) * VIDEO_SCALE * VIDEO_SCALE : 0);
    // The video goes first, since ffmpeg is the likeliest thing to be missing.
    return (!def->video_path || shoot_video(p)) && (!pictures || shoot_pictures(p)) &&
           save(def->video_path, &p->video, p->error) && save(def->gif_path, &p->gif, p->error) &&
           save(def->sheet_path, &p->sheet, p->error);
}

bool br_preview(const br_preview_def *def, brunt_error *error) {
    if (!def || !def->model || !def->vat || !def->vat->mesh.triangle_count)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "The preview needs a model, and a VAT that has a mesh.");
    uint32_t width = def->width ? def->width : DEFAULT_WIDTH;
    if (width < LEAST_WIDTH || width > MOST_WIDTH)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "The preview's width is %u. Use %d to %d pixels.", width,
                      LEAST_WIDTH, MOST_WIDTH);
    if (error)
        *error = (brunt_error){BRUNT_OK};
    production p = {def, error, (int)width, (int)lroundf((float)width / BR_SHOT_ASPECT)};
    bool produced = produce(&p);
    br_script_free(&p.script);
    for (int i = 0; i < BR_STILLS; i++)
        free(p.stills[i].pixels);
    free(p.gif.bytes);
    free(p.sheet.bytes);
    free(p.video.bytes);
    return produced;
}

// Encodes one small frame, which also finds an ffmpeg that lacks the codec.
static bool can_encode(brunt_error *error) {
    uint8_t black[LEAST_WIDTH * LEAST_WIDTH * BR_CHANNELS] = {0};
    br_video video;
    br_output mp4 = {0};
    bool well = br_video_open(&video, LEAST_WIDTH, LEAST_WIDTH, error) &&
                br_video_add(&video, (br_picture){LEAST_WIDTH, LEAST_WIDTH, black}, error) &&
                br_video_finish(&video, &mp4, error);
    br_video_close(&video);
    free(mp4.bytes);
    return well;
}

bool br_preview_check(bool video, brunt_error *error) {
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = LEAST_WIDTH;
    brunt_renderer *renderer = brunt_renderer_create(&def, error);
    bool can_render = renderer != NULL;
    brunt_renderer_destroy(renderer);
    return can_render && (!video || can_encode(error));
}
