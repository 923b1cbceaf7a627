#include "film.h"

#include "canvas.h"

#include <string.h>

#define UNSEEN_MOVEMENT 0.2f // pixels
#define RING_SECONDS 0.85

bool br_film_open(br_film *film, const br_script *script, const brunt_model *model, int width, int height,
                  brunt_error *error) {
    const brunt_vat *vat = script->survey.vat;
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = (uint32_t)width;
    def.height = (uint32_t)height;
    *film = (br_film){.script = script, .renderer = brunt_renderer_create(&def, error)};
    const brunt_material_set *materials = film->renderer ? brunt_upload_materials(film->renderer, model, error) : NULL;
    film->drawable = materials ? brunt_upload_vat(film->renderer, vat, materials, error) : NULL;
    film->instance = film->drawable ? brunt_masked_vat_create(vat, NULL, error) : NULL;
    if (!film->instance || !br_picture_make(&film->scene, width, height, error) ||
        !br_picture_make(&film->picture, width, height, error))
        return false;
    film->scene_poses = calloc(vat->piece_count, sizeof *film->scene_poses);
    return film->scene_poses || br_preview_no_memory(error);
}

void br_film_close(br_film *film) {
    brunt_renderer_destroy(film->renderer);
    brunt_masked_vat_destroy(film->instance);
    free(film->scene.pixels);
    free(film->picture.pixels);
    free(film->scene_poses);
}

static bool play_until(br_film *film, double time, brunt_error *error) {
    if (time < film->time) {
        brunt_masked_vat_reset(film->instance);
        film->next_cue = 0;
    }
    film->time = time;
    for (; film->next_cue <= film->script->hit_count && film->script->cues[film->next_cue] <= time; film->next_cue++)
        if (!br_script_act(film->script, film->next_cue, film->instance, error))
            return false;
    return true;
}

static bool has_moved(const br_film *film) {
    const br_survey *survey = &film->script->survey;
    const br_shot *shot = &film->script->shot;
    float distance = glms_vec3_distance(br_glm(shot->camera.eye), br_glm(shot->camera.target));
    float pixel = 2 * distance * glms_vec3_norm(shot->up) / (float)film->scene.height;
    for (uint32_t piece = 0; piece < survey->vat->piece_count; piece++) {
        brunt_pose pose = brunt_masked_vat_pose(film->instance, piece, film->time);
        if (br_movement(&survey->flights[piece], film->scene_poses[piece], pose) > UNSEEN_MOVEMENT * pixel)
            return true;
    }
    return false;
}

static bool render_scene(br_film *film, brunt_error *error) {
    const br_script *script = film->script;
    brunt_view_def view = brunt_view_def_default();
    view.camera = script->shot.camera;
    view.bounds = script->shot.bounds;
    view.ground_height = &script->shot.bounds.min.y;
    view.hairlines = script->has_hairlines ? &script->hairlines : NULL;
    view.hairline_time = (float)(fmin(film->time, script->cues[script->hit_count]) - script->cues[0]);
    for (uint32_t piece = 0; piece < script->survey.vat->piece_count; piece++)
        film->scene_poses[piece] = brunt_masked_vat_pose(film->instance, piece, film->time);
    film->has_scene = brunt_draw_masked_vat(film->renderer, film->drawable, NULL, film->instance, film->time, error) &&
                      brunt_render(film->renderer, &view, film->scene.pixels, error);
    return film->has_scene;
}

// It springs open and fades. Returns whether there is one.
static bool draw_ring(const br_film *film) {
    const float widest = 0.06f, thickest = 0.009f;
    const br_script *script = film->script;
    if (film->next_cue == 0 || film->next_cue > script->hit_count)
        return false;
    float left = (float)(1 - (film->time - script->cues[film->next_cue - 1]) / RING_SECONDS);
    if (left <= 0)
        return false;
    vec2s at = br_shot_project(&script->shot, br_glm(script->hits[film->next_cue - 1].center));
    float width = (float)film->picture.width, height = (float)film->picture.height;
    br_draw_ring(film->picture, (1 + at.x) / 2 * width, (1 - at.y) / 2 * height,
                 widest * height * (1 - 0.7f * left * left * left), thickest * height * left, BR_WHITE);
    return true;
}

bool br_film_show(br_film *film, double time, bool *changed, brunt_error *error) {
    if (!play_until(film, time, error))
        return false;
    bool cracking = film->script->has_hairlines && film->next_cue > 0 && film->next_cue <= film->script->hit_count;
    bool stale = !film->has_scene || cracking || has_moved(film), had_ring = film->has_ring;
    if (stale && !render_scene(film, error))
        return false;
    memcpy(film->picture.pixels, film->scene.pixels, br_picture_bytes(film->scene));
    film->has_ring = draw_ring(film);
    *changed = stale || had_ring || film->has_ring;
    return true;
}
