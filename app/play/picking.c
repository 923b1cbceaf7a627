// Finds the point and the actor that lie under the pointer.
#include "play/sandbox.h"

static const float REACH = 2000; // m
static const float SNUG = 0.15f; // m, within which a point is taken to be on a piece or a car

static bool holds_point(brunt_box box, brunt_pose pose, vec3s offset, vec3s point) {
    vec3s at = glms_vec3_add(to_glm(combine(inverse_of(pose), (brunt_pose){from_glm(point)}).position), offset);
    return glms_vec3_min(glms_vec3_minv(glms_vec3_sub(at, to_glm(box.min)), glms_vec3_sub(to_glm(box.max), at))) >
           -SNUG;
}

// m across its smallest box that holds the point, or infinity.
static float fit_of(const player *p, vec3s point) {
    float least = INFINITY;
    for (uint32_t i = 0; i < (is_car(p) ? 1 : p->pose_count); i++) {
        const brunt_piece *piece = is_car(p) ? NULL : brunt_fractured_piece(pieces_of(p), i);
        brunt_box box = piece ? piece->bounds : vehicle_of(p)->bounds;
        if (holds_point(box, p->poses[i], piece ? to_glm(piece->center) : glms_vec3_zero(), point))
            least = fminf(least, glms_vec3_distance(to_glm(box.min), to_glm(box.max)));
    }
    return least;
}

// The physics knows only bodies, so the actor is the one that fits most closely about the point.
static uint32_t actor_at(const show *sh, vec3s point) {
    uint32_t best = BRUNT_NONE;
    float least = INFINITY;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        float fit = p->entry->is_visible && !is_character(p) ? fit_of(p, point) : INFINITY;
        best = fit < least ? p->entry->index : best;
        least = fminf(fit, least);
    }
    return best;
}

// An unhurt character has no bodies, and nor has a Masked VAT.
static void meet_bodiless(const player *p, pick *found) {
    vec3s travel = glms_vec3_sub(found->point, found->eye);
    brunt_trace trace = {.entry.bone = BRUNT_NONE};
    if (is_character(p) && p->entry->is_visible)
        brunt_figure_trace(figure_of(p), p->poses, from_glm(found->eye), from_glm(glms_vec3_add(travel, found->way)),
                           &trace, NULL);
    if (trace.entry.bone != BRUNT_NONE)
        *found = (pick){found->eye, found->way, to_glm(trace.point), p->entry->index};
    if (!p->baked)
        return;
    brunt_pose back = inverse_of(p->placement);
    brunt_piece_hit met = brunt_masked_vat_cast_ray(
        p->baked, combine(back, (brunt_pose){from_glm(found->eye)}).position,
        combine((brunt_pose){.rotation = back.rotation}, (brunt_pose){from_glm(found->way)}).position,
        glms_vec3_norm(travel));
    if (met.piece != BRUNT_NONE)
        *found = (pick){found->eye, found->way, to_glm(combine(p->placement, (brunt_pose){met.point}).position),
                        p->entry->index};
}

pick pick_at_hand(const sandbox *b) {
    const br_picture *picture = &b->window.picture;
    brunt_camera camera = camera_of(&b->eye);
    brunt_lens lens =
        brunt_lens_make(camera.eye, camera.target, camera.fov, (float)picture->width / (float)picture->height);
    brunt_vec3 seen = {2 * (float)b->hand.x / (float)picture->width - 1,
                       1 - 2 * (float)b->hand.y / (float)picture->height, 1};
    pick found = {to_glm(camera.eye),
                  glms_vec3_normalize(glms_vec3_sub(to_glm(brunt_lens_unproject(&lens, seen)), to_glm(camera.eye)))};
    brunt_cast_def ray = brunt_cast_def_default();
    brunt_cast_hit hit = {.fraction = 1};
    ray.start.position = camera.eye;
    ray.travel = from_glm(glms_vec3_scale(found.way, REACH));
    brunt_physics_cast(b->now->run.physics, &ray, &hit, NULL);
    found.point = glms_vec3_add(
        found.eye, glms_vec3_scale(found.way, hit.body.generation ? REACH * hit.fraction : 2 * b->eye.distance));
    found.actor = hit.body.generation ? actor_at(show_of(b), found.point) : BRUNT_NONE;
    for (uint32_t i = 0; i < show_of(b)->scene.actors.count; i++)
        meet_bodiless(&show_of(b)->players[i], &found);
    return found;
}
