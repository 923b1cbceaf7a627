#include "scenes/footage.h"

#include "preview/shot.h"

#include <string.h>

static const brunt_vec3 USUAL_VIEW = {0.5f, 0.3f, 0.85f};
static const float USUAL_FOV = 0.55f, USUAL_FILL = 0.72f;

// Of the scene's size: how far around it shadows are cast.
static const float SHADOW_MARGIN = 0.3f;
// Of the camera's distance, likewise, in a scene that ranges far; and then how many times further the coarse ones are.
static const float SHADOW_REACH = 1.1f, FAR_SHADOWS = 7;
static const float LARGEST_SET = 150; // m across, that one shadow map is spread over

static bool is_shown(const player *p) {
    return p->entry->is_visible;
}

// It is drawn as a plain mesh, so that the renderer can instance it.
static bool is_rigid(const show *sh, const player *p) {
    return p->entry->kind == IN_BODY && (is_worn(sh, p) || p->pose_count == 1);
}

static void lay_cracks(player *p) {
    if (!has_key(p->entry, "hairlines"))
        return;
    p->cracks = brunt_hairlines_make(pieces_of(p));
    p->cracks.origin = has_key(&p->hairlines, "origin") ? p->hairlines.values.position : p->cracks.origin;
    p->cracks.speed = has_key(&p->hairlines, "speed") ? p->hairlines.values.speed : p->cracks.speed;
    p->cracks.fine = has_key(&p->hairlines, "fine") ? p->hairlines.fine : p->cracks.fine;
    p->cracks.coarse = has_key(&p->hairlines, "coarse") ? p->hairlines.coarse : p->cracks.coarse;
    p->cracks.width = has_key(&p->hairlines, "width") ? p->hairlines.crack_width : p->cracks.width;
}

static bool open_player(footage *f, player *p, brunt_error *error) {
    costume *c = p->costume;
    brunt_rig_def rig = brunt_rig_def_default();
    rig.timed = f->times_rigs;
    lay_cracks(p);
    if (is_character(p))
        return open_portrait(p, f->renderer, error);
    if (is_car(p) && !((p->rig = brunt_rig_create(vehicle_of(p), &rig, error)) &&
                       (c->car_drawable || (c->car_drawable = brunt_upload_vehicle(f->renderer, vehicle_of(p),
                                                                                   &c->garage->model, error)))))
        return false;
    if (is_worn(f->show, p))
        return open_finish(p, f->renderer, error);
    if (is_car(p) || !is_shown(p) || c->drawable)
        return true;
    const brunt_material_set *materials = brunt_upload_materials(f->renderer, c->workshop.dressed, error);
    return materials && (c->drawable = brunt_upload_pieces(f->renderer, pieces_of(p), materials, error));
}

bool open_footage(footage *f, brunt_error *error) {
    bool well = true;
    for (uint32_t i = 0; well && i < f->show->scene.actors.count; i++)
        well = open_player(f, &f->show->players[i], error);
    return well;
}

void close_footage(footage *f) {
    close_theatres(f->show);
    for (player *p = f->show->players; p < f->show->players + f->show->scene.actors.count; p++) {
        brunt_rig_destroy(p->rig);
        close_portrait(p);
        p->rig = NULL;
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
    bool well = is_car(p) ? car_pose_at(sh, p, own, &pose, error) && brunt_rig_update(p->rig, &pose, error)
                          : sample_poses(sh, p, own, p->poses, error);
    *hash = is_car(p) ? mix_hash(*hash, &pose, sizeof pose)
                      : mix_hash(*hash, p->poses, track_of(p).pose_count * sizeof *p->poses);
    *hash = mix_hash(*hash, &(uint32_t){(uint32_t)(1000 * crack_time(sh, p, time))}, sizeof(uint32_t));
    *hash = mix_decals(*hash, sh, p, time);
    return well && (!is_character(p) || age_wounds(p, own, hash, error)) &&
           (!is_worn(sh, p) || pose_finish(sh, p, own, hash, error));
}

static bool draw_body(footage *f, const player *p, double time, brunt_error *error) {
    float age = crack_time(f->show, p, time);
    if (is_character(p))
        return draw_portrait(p, f->renderer, error);
    const brunt_marks *marks = is_worn(f->show, p) ? &p->wear.marks : NULL;
    if (marks && !draw_finish(f->show, p, f->renderer, error))
        return false;
    if (!marks && is_rigid(f->show, p)) {
        brunt_pose pose = marked_pose(p, p->poses[0]);
        return brunt_draw(f->renderer, p->costume->drawable, &pose, error);
    }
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
    double own = time_in_take(sh, p, time);
    brunt_car_pose car;
    if (is_car(p) ? !car_pose_at(sh, p, own, &car, error) : !sample_poses(sh, p, own, p->before, error))
        return false;
    *before = is_car(p) || memcmp((const void *)p->before, (const void *)p->poses,
                                  track_of(p).pose_count * sizeof *p->poses) != 0
                  ? p->before
                  : NULL;
    *p->before = is_car(p) ? car.body : is_rigid(sh, p) ? marked_pose(p, *p->before) : *p->before;
    return true;
}

static bool draw_player(footage *f, const player *p, double time, brunt_error *error) {
    const show *sh = f->show;
    attire a;
    dress_in_looks(sh, p, time, &a);
    if (a.is_gone || (is_worn(sh, p) && p->wear.marks.dissolve == 1))
        return true;
    return (f->shutter == 0 || find_before(sh, p, time - f->shutter, &a.look.before, error)) &&
           draw_body(f, p, time, error) && brunt_set_look(f->renderer, &a.look, error) &&
           draw_decals(sh, p, f->renderer, time, error);
}

static brunt_box box_about(const footage *f, vec3s middle, float reach) {
    float ground = f->show->ground_height;
    return (brunt_box){{middle.x - reach, ground, middle.z - reach},
                       {middle.x + reach, fmaxf(middle.y, ground) + reach / 3, middle.z + reach}};
}

// Fine shadows cover what the camera looks at, and coarse ones the way ahead of it.
static void cast_shadows_near(footage *f) {
    const float ahead = 0.6f; // Of the coarse ones' reach.
    vec3s target = to_glm(f->view.camera.target), way = glms_vec3_sub(target, to_glm(f->view.camera.eye));
    float reach = SHADOW_REACH * glms_vec3_norm(way);
    f->view.bounds = box_about(f, target, reach);
    way = glms_vec3_scale_as((vec3s){{way.x, 0, way.z}}, ahead * FAR_SHADOWS * reach);
    f->view.far_bounds = box_about(f, glms_vec3_add(target, way), FAR_SHADOWS * reach);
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
    return place_camera(f->show, camera, time, &f->view.camera, error) &&
           (f->shutter == 0 ||
            place_camera(f->show, camera, fmax(time - f->shutter, 0), &f->view.camera_before, error));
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

bool pose_footage(footage *f, const entry *camera, double time, uint64_t *hash, brunt_error *error) {
    show *sh = f->show;
    bool well = (!camera || aim_camera(f, camera, time, error)) &&
                draw_markers(sh, f->renderer, time, (int)f->width, error) &&
                play_theatres(sh, f->renderer, time, hash, error);
    *hash = mix_hash(mix_decals(*hash, sh, NULL, time), &f->view.camera, sizeof f->view.camera);
    if (f->ranges_far && (camera || sh->viewing != VIEWING_FILM))
        cast_shadows_near(f);
    for (player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = !is_in_shot(p, camera) || pose_player(sh, p, time, hash, error);
    return well && (!camera || clear_hidden_cars(sh, camera, time, error));
}

bool draw_footage(footage *f, const entry *camera, double time, brunt_error *error) {
    show *sh = f->show;
    bool well = true;
    set_bloom(f, time);
    for (const player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = !is_in_shot(p, camera) || draw_player(f, p, time, error);
    return well && draw_decals(sh, NULL, f->renderer, time, error) && draw_weapons(sh, f->renderer, time, error) &&
           draw_theatres(sh, f->renderer, error);
}

// Structures as they stand at the start, and cars and characters wherever they go. Or else the bodies that take part.
static brunt_box find_subject(const show *sh, bool of_bodies) {
    brunt_box box = {{INFINITY, sh->ground_height, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        if (!is_shown(p) || (p->entry->kind == IN_BODY) != of_bodies || p->entry->at >= sh->scene.top.duration)
            continue;
        for (int k = 0; k <= (has_pieces(p) ? 0 : BR_STILLS); k++)
            if (sample_poses(sh, p, (double)sh->scene.top.duration * k / BR_STILLS, p->poses, NULL))
                grow_to_hold(&box, p);
    }
    return box.min.x <= box.max.x ? box : of_bodies ? (brunt_box){{-1, 0, -1}, {1, 1, 1}} : find_subject(sh, true);
}

// The sun stays where it is across cuts.
bool frame_footage(footage *f) {
    show *sh = f->show;
    const entry *asked = &sh->scene.outputs;
    brunt_box box = f->subject = find_subject(sh, false);
    brunt_vec3 corners[8];
    for (int k = 0; k < 8; k++)
        corners[k] =
            (brunt_vec3){k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y, k & 4 ? box.max.z : box.min.z};
    float size = glms_vec3_distance(to_glm(box.min), to_glm(box.max)), margin = SHADOW_MARGIN * size;
    bool has_structure = false, has_cars = false;
    EACH (e, sh->scene.actors) {
        has_structure |= e->is_visible && e->kind == IN_STRUCTURE;
        has_cars |= e->kind == IN_CAR;
    }
    f->ranges_far = !has_structure || (has_cars && (size > LARGEST_SET || sh->viewing != VIEWING_FILM));
    margin = fminf(margin, 2 * (box.max.y - box.min.y) + margin / 4);
    f->view = brunt_view_def_default();
    f->view.bounds = (brunt_box){{box.min.x - margin, box.min.y, box.min.z - margin},
                                 {box.max.x + margin, box.max.y, box.max.z + margin}};
    f->view.sun = has_key(asked, "sun") ? asked->sun : (brunt_vec3){-0.45f, 0.62f, 0.62f};
    f->view.damage_look = &sh->scene.wear.look;
    f->view.exposure = asked->exposure;
    f->view.visibility = asked->haze;
    f->view.ground = sh->scene.ground.is_solid;
    f->view.ground_height = &sh->ground_height;
    return brunt_frame_points(corners, 8, USUAL_VIEW, USUAL_FOV, BR_SHOT_ASPECT, USUAL_FILL, &f->view.camera,
                              &sh->session->error);
}
