// A smash's script and film, as a reel.
#include "preview.h"

#include "film.h"

typedef struct showing {
    const brunt_model *model;
    br_script script;
    br_film film;
} showing;

static bool open_film(void *user, int width, int height, brunt_error *error) {
    showing *s = user;
    return br_film_open(&s->film, &s->script, s->model, width, height, error);
}

static void close_film(void *user) {
    br_film_close(&((showing *)user)->film);
}

static bool show_film(void *user, double time, br_picture *picture, bool *changed, brunt_error *error) {
    br_film *film = &((showing *)user)->film;
    *picture = film->picture;
    return br_film_show(film, time, changed, error);
}

static double time_at(const void *user, double seconds) {
    return br_script_time(&((const showing *)user)->script, seconds);
}

bool br_preview(const br_preview_def *def, brunt_error *error) {
    if (!def || !def->model || !def->vat || !def->vat->mesh.triangle_count)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "The preview needs a model, and a VAT that has a mesh.");
    if (error)
        *error = (brunt_error){BRUNT_OK};
    showing s = {def->model};
    bool well = br_script_write(&s.script, def->vat, error);
    if (well && def->hairlines)
        br_script_add_hairlines(&s.script, *def->hairlines);
    well = well &&
           br_produce(&(br_reel){&s, open_film, close_film, show_film, time_at, br_script_length(&s.script),
                                 s.script.stills, def->title, def->model->copyright, def->gif_path, def->sheet_path,
                                 def->video_path, def->width, .progress = def->progress, def->progress_user},
                      error);
    br_script_free(&s.script);
    return well;
}
