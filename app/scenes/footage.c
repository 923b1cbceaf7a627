// The film of a scene. It is drawn from the takes, so they can be offset and retimed, and nothing is simulated twice.
#include "preview/gif.h"
#include "preview/shot.h"
#include "scenes/show.h"

#include <stdlib.h>
#include <string.h>

static const brunt_vec3 USUAL_VIEW = {0.5f, 0.3f, 0.85f};
static const float USUAL_FOV = 0.55f, USUAL_FILL = 0.72f;

// Of the scene's size: how far around it shadows are cast.
static const float SHADOW_MARGIN = 0.3f;
// Of the camera's distance, likewise, where there is no structure.
static const float SHADOW_REACH = 1.1f;

enum { LONGEST_CREDIT = 1024 };

typedef struct footage {
    show *show;
    brunt_view_def view;
    brunt_renderer *renderer;
    br_picture picture;
    bool has_structure;
    uint64_t shown; // A hash of what is in it.
    br_still stills[BR_STILLS];
    char credit[LONGEST_CREDIT];
} footage;

static bool is_shown(const player *p) {
    return p->entry->is_visible;
}

static bool open_footage(void *user, int width, int height, brunt_error *error) {
    footage *f = user;
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = (uint32_t)width;
    def.height = (uint32_t)height;
    f->shown = 0;
    bool well =
        (f->renderer = brunt_renderer_create(&def, error)) && br_picture_make(&f->picture, width, height, error);
    for (player *p = f->show->players; well && p < f->show->players + f->show->scene.actors.count; p++) {
        costume *c = p->costume;
        if (is_car(p))
            well = (p->rig = brunt_rig_create(vehicle_of(p), NULL, error)) &&
                   (c->car_drawable ||
                    (c->car_drawable = brunt_upload_vehicle(f->renderer, vehicle_of(p), &c->garage->model, error)));
        if (is_character(p))
            well = open_portrait(p, f->renderer, error);
        if (is_worn(f->show, p))
            well = well && open_finish(p, f->renderer, error);
        if (!well || !has_pieces(p) || !is_shown(p) || p->costume->drawable)
            continue;
        const brunt_material_set *materials = brunt_upload_materials(f->renderer, p->costume->workshop.dressed, error);
        well = materials && (p->costume->drawable = brunt_upload_pieces(f->renderer, pieces_of(p), materials, error));
    }
    return well;
}

static void close_footage(void *user) {
    footage *f = user;
    brunt_renderer_destroy(f->renderer);
    close_theatres(f->show);
    free(f->picture.pixels);
    f->picture.pixels = NULL;
    for (player *p = f->show->players; p < f->show->players + f->show->scene.actors.count; p++) {
        brunt_rig_destroy(p->rig);
        close_portrait(p);
        p->rig = NULL;
        p->costume->drawable = NULL;
        p->costume->car_drawable = NULL;
    }
}

// s since the cracks began. They keep to the take's own clock, and stop once they have crossed the model.
static float crack_time(const show *sh, const player *p, double time) {
    if (!has_key(p->entry, "hairlines"))
        return 0;
    brunt_box box = pieces_of(p)->report.bounds;
    float reach = glms_vec3_distance(to_glm(box.min), to_glm(box.max)) +
                  glms_vec3_distance(to_glm(box.min), to_glm(p->cracks.origin));
    float age = (float)time_in_take(sh, p, time) - p->hairlines.at - p->entry->delay;
    return glm_clamp(age, 0, 2 * reach / fmaxf(p->cracks.speed, FLT_EPSILON));
}

// Mixes all that shows of it into a hash.
static bool pose_player(const show *sh, player *p, double time, uint64_t *hash, brunt_error *error) {
    double own = time_in_take(sh, p, time);
    brunt_car_pose pose = {0};
    bool well = is_car(p)
                    ? car_pose_at(sh, p, own, &pose, error) && brunt_rig_update(p->rig, &pose, error)
                    : brunt_take_pose(sh->recordings[p->entry->about->index].take, p->track, own, p->poses, error);
    *hash = is_car(p) ? mix_hash(*hash, &pose, sizeof pose)
                      : mix_hash(*hash, p->poses, track_of(p).pose_count * sizeof *p->poses);
    *hash = mix_hash(*hash, &(uint32_t){(uint32_t)(1000 * crack_time(sh, p, time))}, sizeof(uint32_t));
    return well && (!is_character(p) || age_wounds(p, own, hash, error)) &&
           (!is_worn(sh, p) || pose_finish(p, own, hash, error));
}

static bool draw_body(footage *f, const player *p, double time, brunt_error *error) {
    float age = crack_time(f->show, p, time);
    if (is_character(p))
        return draw_portrait(p, f->renderer, error);
    const brunt_marks *marks = is_worn(f->show, p) ? &p->wear.marks : NULL;
    if (marks && !draw_finish(f->show, p, f->renderer, error))
        return false;
    if (!is_car(p))
        return marks ||
               brunt_draw_pieces(f->renderer, p->costume->drawable, p->poses, age > 0 ? &p->cracks : NULL, age, error);
    brunt_car_look look = brunt_car_look_default();
    look.distance = glms_vec3_distance(to_glm(f->view.camera.eye), to_glm(p->rig->body.position));
    look.paint = has_key(p->entry, "color") ? p->entry->color : look.paint;
    look.marks = marks;
    return brunt_draw_car(f->renderer, p->costume->car_drawable, p->rig, &look, error);
}

// NULL for what has not moved, so that it costs no pass.
static bool find_before(const show *sh, const player *p, double time, const brunt_pose **before, brunt_error *error) {
    double own = time_in_take(sh, p, time - sh->scene.outputs.shutter);
    brunt_car_pose car;
    if (is_car(p) ? !car_pose_at(sh, p, own, &car, error)
                  : !brunt_take_pose(sh->recordings[p->entry->about->index].take, p->track, own, p->before, error))
        return false;
    *before = is_car(p) || memcmp((const void *)p->before, (const void *)p->poses,
                                  track_of(p).pose_count * sizeof *p->poses) != 0
                  ? p->before
                  : NULL;
    *p->before = is_car(p) ? car.body : is_worn(sh, p) ? marked_pose(p, *p->before) : *p->before;
    return true;
}

static bool draw_player(footage *f, const player *p, double time, brunt_error *error) {
    const show *sh = f->show;
    attire a;
    dress_in_looks(sh, p, time, &a);
    if (a.is_gone || (is_worn(sh, p) && p->wear.marks.dissolve == 1))
        return true;
    return (sh->scene.outputs.shutter == 0 || find_before(sh, p, time, &a.look.before, error)) &&
           draw_body(f, p, time, error) && brunt_set_look(f->renderer, &a.look, error);
}

// Cars range too far for one shadow map, so it covers what the camera looks at.
static void cast_shadows_near(footage *f) {
    vec3s target = to_glm(f->view.camera.target);
    float reach = SHADOW_REACH * glms_vec3_distance(target, to_glm(f->view.camera.eye));
    f->view.bounds =
        (brunt_box){{target.x - reach, f->show->ground_height, target.z - reach},
                    {target.x + reach, fmaxf(target.y, f->show->ground_height) + reach / 3, target.z + reach}};
}

static bool is_in_shot(const player *p, const entry *camera) {
    return is_shown(p) && (!camera || !camera->is_alone || camera->about == p->entry);
}

// Glass that lies on a car which is left out would hang in the air.
static bool clear_hidden_cars(const show *sh, const entry *camera, double time, brunt_error *error) {
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        brunt_car_pose pose;
        if (!is_car(p) || !is_shown(p) || is_in_shot(p, camera))
            continue;
        if (!car_pose_at(sh, p, time_in_take(sh, p, time), &pose, error))
            return false;
        hide_shards_on(&sh->players[camera->about->index], pose.body, vehicle_of(p)->bounds);
    }
    return true;
}

static bool aim_camera(footage *f, const entry *camera, double time, brunt_error *error) {
    float shutter = f->show->scene.outputs.shutter;
    bool well = place_camera(f->show, camera, time, &f->view.camera, error) &&
                (shutter == 0 || place_camera(f->show, camera, fmax(time - shutter, 0), &f->view.camera_before, error));
    if (!f->has_structure)
        cast_shadows_near(f);
    return well;
}

// Text rain draws the glow out vertically for as long as it falls.
static void set_bloom(footage *f, double time) {
    const show *sh = f->show;
    const entry *asked = &sh->scene.outputs;
    bool has_effects = sh->scene.looks.count, is_raining = false;
    for (uint32_t i = 0; i < sh->scene.takes.count; i++)
        has_effects |= sh->crew.theatres[i].has_action;
    for (const wearer *w = sh->scene.wearers; w; w = w->next) {
        attire a = {0};
        if (w->actor->is_visible)
            dress_in_looks(sh, &sh->players[w->actor->index], time, &a);
        is_raining |= a.look.rain != NULL;
    }
    f->view.bloom = has_key(asked, "bloom") ? asked->bloom : (float)has_effects;
    f->view.bloom_streak = has_key(asked, "bloom_streak") ? asked->bloom_streak : (float)is_raining;
}

static bool show_footage(void *user, double time, br_picture *picture, bool *changed, brunt_error *error) {
    footage *f = user;
    show *sh = f->show;
    const scene *sc = &sh->scene;
    const entry *camera = camera_at(sc, time);
    bool well =
        (!camera || aim_camera(f, camera, time, error)) && draw_markers(sh, f->renderer, time, f->picture.width, error);
    bool is_restless = sc->markers.count || sc->looks.count || sc->weapons.count || sc->outputs.shutter > 0;
    uint64_t hash = mix_hash(1, &f->view.camera, sizeof f->view.camera);
    well = well && play_theatres(sh, f->renderer, time, &hash, error);
    for (player *p = sh->players; well && p < sh->players + sc->actors.count; p++)
        well = !is_in_shot(p, camera) || pose_player(sh, p, time, &hash, error);
    well = well && (!camera || clear_hidden_cars(sh, camera, time, error));
    *picture = f->picture;
    *changed = is_restless || hash != f->shown;
    f->shown = hash;
    if (!*changed)
        return well;
    set_bloom(f, time);
    for (const player *p = sh->players; well && p < sh->players + sc->actors.count; p++)
        well = !is_in_shot(p, camera) || draw_player(f, p, time, error);
    return well && draw_weapons(sh, f->renderer, time, error) && draw_theatres(sh, f->renderer, error) &&
           brunt_render(f->renderer, &f->view, f->picture.pixels, error);
}

static void prepare_player(footage *f, player *p) {
    const char *credit = p->costume->workshop.model->copyright;
    size_t length = strlen(f->credit);
    f->has_structure |= p->entry->kind == IN_STRUCTURE;
    if (credit && !strstr(f->credit, credit))
        format_text(f->credit + length, sizeof f->credit - length, "%s%s", length ? "; " : "", credit);
    if (!has_key(p->entry, "hairlines"))
        return;
    p->cracks = brunt_hairlines_for(pieces_of(p));
    p->cracks.origin = has_key(&p->hairlines, "origin") ? p->hairlines.values.position : p->cracks.origin;
    p->cracks.speed = has_key(&p->hairlines, "speed") ? p->hairlines.values.speed : p->cracks.speed;
    p->cracks.fine = has_key(&p->hairlines, "fine") ? p->hairlines.fine : p->cracks.fine;
    p->cracks.coarse = has_key(&p->hairlines, "coarse") ? p->hairlines.coarse : p->cracks.coarse;
    p->cracks.width = has_key(&p->hairlines, "width") ? p->hairlines.crack_width : p->cracks.width;
}

// Structures are the subject as they stand at the start, and cars wherever they go. With neither, all is. The sun stays
// where it is across cuts.
static bool frame_view(footage *f) {
    show *sh = f->show;
    brunt_box box = {{INFINITY, sh->ground_height, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < 2 * sh->scene.actors.count && (i != sh->scene.actors.count || box.max.x < box.min.x);
         i++) {
        player *p = &sh->players[i % sh->scene.actors.count];
        for (int k = 0; is_shown(p) && (p->entry->kind != IN_BODY || i >= sh->scene.actors.count) &&
                        k <= (has_pieces(p) ? 0 : BR_STILLS);
             k++)
            if (brunt_take_pose(sh->recordings[p->entry->about->index].take, p->track,
                                (double)sh->scene.top.duration * k / BR_STILLS, p->poses, NULL))
                grow_to_hold(&box, p);
    }
    box = box.max.x < box.min.x ? (brunt_box){{-1, 0, -1}, {1, 1, 1}} : box;
    brunt_vec3 corners[8];
    for (int k = 0; k < 8; k++)
        corners[k] =
            (brunt_vec3){k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y, k & 4 ? box.max.z : box.min.z};
    float margin = SHADOW_MARGIN * glms_vec3_distance(to_glm(box.min), to_glm(box.max));
    margin = fminf(margin, 2 * (box.max.y - box.min.y) + margin / 4);
    f->view = brunt_view_def_default();
    f->view.bounds = (brunt_box){{box.min.x - margin, box.min.y, box.min.z - margin},
                                 {box.max.x + margin, box.max.y, box.max.z + margin}};
    f->view.sun = has_key(&sh->scene.outputs, "sun") ? sh->scene.outputs.sun : (brunt_vec3){-0.45f, 0.62f, 0.62f};
    f->view.damage_look = &sh->scene.wear.look;
    f->view.exposure = sh->scene.outputs.exposure;
    f->view.ground = sh->scene.ground.is_solid;
    f->view.ground_height = &sh->ground_height;
    return brunt_frame_points(corners, 8, USUAL_VIEW, USUAL_FOV, BR_SHOT_ASPECT, USUAL_FILL, &f->view.camera,
                              &sh->session->error);
}

static double length_of(const show *sh) {
    const double longest = 3600; // s
    double length = 0;
    EACH (e, sh->scene.takes) {
        const brunt_playback *p = &e->playback;
        double duration = sh->recordings[e->index].take->duration,
               span = (p->to == BRUNT_AUTO ? duration : fmin(p->to, duration)) - p->from;
        length = fmax(length, p->speed != 0 && !p->loop ? p->offset + span / fabsf(p->speed) : 0);
    }
    return has_key(&sh->scene.outputs, "length") ? sh->scene.outputs.duration
           : length > 0                          ? fmin(length, longest)
                                                 : sh->scene.top.duration;
}

static bool show_drawing(void *user, float done) {
    return show_progress(user, "Drawing", done);
}

// More happens early, so the usual stills are closer together there.
bool film_show(show *sh, const char *gif, const char *sheet, const char *video) {
    static const double USUAL_STILLS[BR_STILLS] = {0, 0.12, 0.25, 0.4, 0.6, 1};
    const scene *sc = &sh->scene;
    footage f = {sh};
    double length = length_of(sh);
    for (player *p = sh->players; p < sh->players + sc->actors.count; p++)
        if (is_shown(p))
            prepare_player(&f, p);
    for (int i = 0; i < BR_STILLS; i++) {
        f.stills[i].time = has_key(&sc->outputs, "stills") ? sc->stills[i] : USUAL_STILLS[i] * length;
        const entry *camera = camera_at(sc, f.stills[i].time);
        format_text(f.stills[i].caption, BR_CAPTION_SIZE, "%s", camera && camera->name ? camera->name : "");
    }
    const char *title =
        sc->outputs.about ? sh->players[sc->outputs.about->index].costume->workshop.settings.input : sc->top.path;
    const char *slash = strrchr(title, '/');
    return frame_view(&f) &&
           br_produce(&(br_reel){&f, open_footage, close_footage, show_footage, NULL, length, f.stills,
                                 slash ? slash + 1 : title, f.credit, gif, sheet, video, sc->outputs.width,
                                 BR_GIF_FRAME_RATE / sc->outputs.gif_rate - 1, show_drawing, sh->session},
                      &sh->session->error);
}
