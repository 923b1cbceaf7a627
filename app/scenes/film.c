// The film of a scene. It is drawn from the takes, so they can be offset and retimed, and nothing is simulated twice.
#include "preview/gif.h"
#include "report.h"
#include "scenes/footage.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CREDIT = 1024 };

typedef struct film {
    footage footage;
    br_picture picture;
    uint64_t shown; // A hash of what is in it.
    brunt_render_stats most;
    br_still stills[BR_STILLS];
    char credit[LONGEST_CREDIT];
} film;

// What a moment of the film shows.
typedef struct moment {
    double time; // On the scene's clock.
    float rate;
    const entry *camera;
} moment;

static double length_of_shot(const entry *shot) {
    return fabsf(shot->duration - shot->at) / shot->amount;
}

static moment moment_at(const scene *sc, double time) {
    const entry *shot = sc->shots.first;
    for (; shot && shot->next && time >= length_of_shot(shot); shot = shot->next)
        time -= length_of_shot(shot);
    float rate = shot ? copysignf(shot->amount, shot->duration - shot->at) : 1;
    time = shot ? shot->at + rate * fmin(time, length_of_shot(shot)) : time;
    return (moment){time, rate,
                    shot && shot->about ? shot->about
                    : sc->outputs.other ? sc->outputs.other
                                        : camera_at(sc, time)};
}

static bool open_film(void *user, int width, int height, brunt_error *error) {
    film *f = user;
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = f->footage.width = (uint32_t)width;
    def.height = (uint32_t)height;
    f->shown = 0;
    return (f->footage.renderer = brunt_renderer_create(&def, error)) &&
           br_picture_make(&f->picture, width, height, error) && open_footage(&f->footage, error);
}

static void close_film(void *user) {
    film *f = user;
    close_footage(&f->footage);
    brunt_renderer_destroy(f->footage.renderer);
    free(f->picture.pixels);
    f->picture.pixels = NULL;
    for (costume *c = f->footage.show->rack->first; c; c = c->next) {
        c->drawable = NULL;
        c->car_drawable = NULL;
    }
}

static bool show_film(void *user, double time, br_picture *picture, bool *changed, brunt_error *error) {
    film *f = user;
    footage *own = &f->footage;
    const scene *sc = &own->show->scene;
    moment now = moment_at(sc, time);
    sketch lines = sketch_at(own->show, now.time);
    uint64_t hash = mix_hash(1, lines.lines, lines.count * sizeof *lines.lines);
    own->shutter = sc->outputs.shutter * now.rate;
    bool well = pose_footage(own, now.camera, now.time, &hash, error);
    *picture = f->picture;
    *changed = sc->markers.count || sc->looks.count || sc->weapons.count || sc->outputs.shutter > 0 || hash != f->shown;
    f->shown = hash;
    if (!well || !*changed)
        return well;
    well = draw_footage(own, now.camera, now.time, error) &&
           brunt_draw_lines(own->renderer, lines.lines, lines.count, error) &&
           brunt_render(own->renderer, &own->view, f->picture.pixels, error);
    const brunt_render_stats *stats = brunt_renderer_get_stats(own->renderer);
    f->most = stats->draws > f->most.draws ? *stats : f->most;
    return well;
}

static void gather_credits(film *f) {
    const show *sh = f->footage.show;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        const char *credit = p->costume->workshop.model->copyright;
        size_t length = strlen(f->credit);
        if (p->entry->is_visible && credit && !strstr(f->credit, credit))
            format_text(f->credit + length, sizeof f->credit - length, "%s%s", length ? "; " : "", credit);
    }
}

static double length_of(const show *sh) {
    const double longest = 3600; // s
    double length = 0, edit = 0;
    EACH (e, sh->scene.shots) {
        edit += length_of_shot(e);
    }
    EACH (e, sh->scene.takes) {
        const brunt_playback *p = &e->playback;
        double duration = sh->recordings[e->index].take->duration,
               span = (p->to == BRUNT_AUTO ? duration : fmin(p->to, duration)) - p->from;
        length = fmax(length, p->speed != 0 && !p->loop ? p->offset + span / fabsf(p->speed) : 0);
    }
    return has_key(&sh->scene.outputs, "length") ? sh->scene.outputs.duration
           : edit > 0                            ? fmin(edit, longest)
           : length > 0                          ? fmin(length, longest)
                                                 : sh->scene.top.duration;
}

static bool show_drawing(void *user, float done) {
    return show_progress(user, "Drawing", done);
}

void report_draws(json_object *report, const brunt_render_stats *stats) {
    json_object *own = put(report, "render", json_object_new_object());
    put_count(own, "meshes", stats->meshes);
    put_count(own, "culled", stats->culled);
    put_count(own, "draws", stats->draws);
    put_count(own, "all_draws", stats->all_draws);
    put_count(own, "triangles", stats->triangles);
}

// More happens early, so the usual stills are closer together there.
bool film_show(show *sh, const char *gif, const char *sheet, const char *video) {
    static const double USUAL_STILLS[BR_STILLS] = {0, 0.12, 0.25, 0.4, 0.6, 1};
    const scene *sc = &sh->scene;
    film f = {{sh}};
    double length = length_of(sh);
    gather_credits(&f);
    for (int i = 0; i < BR_STILLS; i++) {
        f.stills[i].time = has_key(&sc->outputs, "stills") ? sc->stills[i] : USUAL_STILLS[i] * length;
        const entry *camera = moment_at(sc, f.stills[i].time).camera;
        format_text(f.stills[i].caption, BR_CAPTION_SIZE, "%s", camera && camera->name ? camera->name : "");
    }
    const char *title =
        sc->outputs.about ? sh->players[sc->outputs.about->index].costume->workshop.settings.input : sc->top.path;
    const char *slash = strrchr(title, '/');
    bool well = frame_footage(&f.footage) &&
                br_produce(&(br_reel){&f, open_film, close_film, show_film, NULL, length, f.stills,
                                      slash ? slash + 1 : title, f.credit, gif, sheet, video, sc->outputs.width,
                                      BR_GIF_FRAME_RATE / sc->outputs.gif_rate - 1, show_drawing, sh->session},
                           &sh->session->error);
    report_draws(sh->session->report, &f.most);
    return well;
}
