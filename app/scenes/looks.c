// The looks that a scene's actors wear in its film, its markers, and its weapons' models.
#include "scenes/show.h"

static const float USUAL_WIDTH = 640; // pixels, at which a marker has its own size
static const float DODGE_FADE = 0.2f; // s

static brunt_box bounds_of(const player *p) {
    return is_car(p) ? vehicle_of(p)->bounds : is_character(p) ? figure_of(p)->bounds : pieces_of(p)->report.bounds;
}

static float size_of(const player *p) {
    return glms_vec3_max(glms_vec3_sub(to_glm(bounds_of(p).max), to_glm(bounds_of(p).min)));
}

// The scene's colour is from 0 to 1, and the look's own is as bright as it should be.
static brunt_vec3 color_of(const entry *e, brunt_vec3 usual) {
    return has_key(e, "color") ? from_glm(glms_vec3_scale(to_glm(e->color), glms_vec3_max(to_glm(usual)))) : usual;
}

static void wear_rain(const wearer *w, const player *p, float age, attire *a) {
    const entry *e = w->look;
    const float glyphs_across = 36, held = 0.4f;
    float progress = fminf(age / e->duration, e->holds ? held : INFINITY);
    a->is_gone = w->arrives ? progress < held : progress > 1 - held;
    a->rain = brunt_text_rain_default();
    a->rain.progress = progress;
    a->rain.time = age;
    a->rain.glyph_size = has_key(e, "glyph_size") ? e->fine : size_of(p) / glyphs_across;
    a->rain.color = color_of(e, a->rain.color);
    a->rain.arrives = w->arrives;
    a->look.rain = progress > 0 && progress < 1 ? &a->rain : NULL;
}

static void wear_erosion(const entry *e, const player *p, float age, attire *a) {
    const float usual_size = 1.8f; // m
    brunt_box box = bounds_of(p);
    brunt_erosion *own = &a->erosion;
    float pace = sqrtf(size_of(p) / usual_size);
    *own = brunt_erosion_default();
    own->time = age;
    own->duration = e->duration;
    own->origin = has_key(e, "position") ? e->values.position
                                         : (brunt_vec3){box.max.x * 0.7f + box.min.x * 0.3f, box.max.y, box.max.z};
    own->color = color_of(e, own->color);
    own->velocity =
        has_key(e, "velocity") ? direction_of(e, e->velocity) : from_glm(glms_vec3_scale(to_glm(own->velocity), pace));
    own->scatter *= pace;
    own->bolts = has_key(e, "bolts") ? e->rounds : own->bolts;
    a->is_gone = age > own->duration + own->mote_life;
    a->look.erosion = own;
}

static void wear_dodge(const entry *e, float age, attire *a) {
    a->dodge = brunt_dodge_default();
    a->dodge.time = age;
    a->dodge.strength = glm_smoothstep(0, DODGE_FADE, fminf(age, e->duration - age));
    a->dodge.ghosts = has_key(e, "ghosts") ? e->rounds : a->dodge.ghosts;
    a->dodge.lean = has_key(e, "lean") ? e->swing : a->dodge.lean;
    a->look.dodge = age < e->duration ? &a->dodge : NULL;
}

// What has yet to arrive is not there, and what has left stays away.
void dress_in_looks(const show *sh, const player *p, double time, attire *a) {
    bool is_first = true;
    *a = (attire){brunt_draw_look_default()};
    for (const wearer *w = sh->scene.wearers; w; w = w->next) {
        if (w->actor != p->entry)
            continue;
        float age = (float)(time_in_take(sh, p, time) - w->look->at);
        if (age < 0)
            a->is_gone |= is_first && w->arrives;
        else if (w->look->variety == LOOK_DODGE)
            wear_dodge(w->look, age, a);
        else if (w->look->variety == LOOK_DISSOLVE)
            wear_erosion(w->look, p, age, a);
        else
            wear_rain(w, p, age, a);
        a->look.erosion = age >= 0 && w->arrives ? NULL : a->look.erosion;
        is_first = false;
    }
}

static double time_of(const show *sh, const entry *actor, double time) {
    return take_clock(sh, actor && actor->about ? actor->about : sh->scene.takes.first, time);
}

static bool is_gone(const show *sh, const entry *actor, double time) {
    attire a = {0};
    if (actor && actor->is_visible)
        dress_in_looks(sh, &sh->players[actor->index], time, &a);
    return a.is_gone;
}

bool draw_markers(show *sh, brunt_renderer *renderer, double time, int width, brunt_error *error) {
    EACH (e, sh->scene.markers) {
        player *p = e->about ? &sh->players[e->about->index] : NULL;
        double own = time_of(sh, e->about, time);
        brunt_marker marker = {point_of(e, e->values.position), (float)(own - e->at),
                               e->scale * (float)width / USUAL_WIDTH,
                               has_key(e, "color") ? e->color : (brunt_vec3){1, 1, 1}};
        if ((has_key(e, "until") && own > e->delay + e->duration) || is_gone(sh, e->about, time))
            continue;
        if ((p && !(sample_poses(sh, p, own, p->poses, error) &&
                    point_on(p, e, e->values.position, &marker.position, error))) ||
            !brunt_draw_markers(renderer, &e->asset->edition->marker, &marker, 1, error))
            return false;
    }
    return true;
}

static bool draw_weapon(const gunner *g, const stance *now, const stance *next, float share, brunt_renderer *renderer,
                        brunt_error *error) {
    artwork *model = (artwork *)now->model;
    if (!model->drawable) {
        const brunt_material_set *materials = brunt_upload_materials(renderer, model->model, error);
        if (!materials || !(model->drawable = brunt_upload_mesh(renderer, &model->model->mesh, materials, error)))
            return false;
    }
    for (uint32_t i = 0; i < now->projectile_count; i++) {
        const brunt_projectile *own = &now->projectiles[i],
                               *later = i < next->projectile_count ? &next->projectiles[i] : own;
        brunt_pose pose = between_poses(own->pose, later->serial == own->serial ? later->pose : own->pose, share);
        if (!brunt_draw(renderer, model->drawable, &pose, error))
            return false;
    }
    float swing = glm_lerp(now->swing, next->swing, share);
    brunt_pose pose = combine(between_poses(now->pose, next->pose, share),
                              (brunt_pose){.rotation = {0, sinf(swing / 2), 0, cosf(swing / 2)}});
    bool is_thrown = g->edition->weapon.kind == BRUNT_KIND_THROWN;
    return !g->entry->is_visible || (is_thrown && now->projectile_count) ||
           brunt_draw(renderer, model->drawable, &pose, error);
}

bool draw_weapons(const show *sh, brunt_renderer *renderer, double time, brunt_error *error) {
    EACH (e, sh->scene.weapons) {
        const gunner *g = &sh->crew.gunners[e->index];
        double place = fmin(fmax(time_of(sh, e->about, time) * sh->scene.physics.step_rate, 0), sh->crew.steps);
        const stance *now = &g->stances[(uint32_t)place];
        if (now->model && !is_gone(sh, e->about, time) &&
            !draw_weapon(g, now, place < sh->crew.steps ? now + 1 : now, (float)fmod(place, 1), renderer, error))
            return false;
    }
    return true;
}
