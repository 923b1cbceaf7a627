#include "shot.h"

#include "common.h"

#define FOV 0.66f
#define FILL 0.86f
#define SIDE_ANGLE 0.56f // From straight in front, so that two sides show.
#define LOW_ANGLE 0.27f  // Above the horizon, which then stays in the picture.
#define HIGH_ANGLE 0.65f // For a model that lies flat.

#define NARROW 0.55f       // A model whose depth is below this share of its length is seen from its long side.
#define DEBRIS_SHARE 0.85f // The camera tries to keep this many of the pieces in view,
#define MOST_RETREAT 1.8f  // from no more than this times the distance at which the model fills the picture,
#define THIN_RETREAT 1.08f // or this for a post, which is little enough to look at as it is.
#define STOUT 2.2f         // The width over height from which the first of those holds in full.
#define SHADOW_REACH 1.1f  // Of the camera's distance: how far from the model pieces cast shadows.

enum { MOST_MODEL_POINTS = 20000, HEADINGS = 36, SEARCH_STEPS = 8 };

typedef struct framing {
    const br_survey *survey;
    vec3s from;
    brunt_vec3 *points; // The model's, and then room for the debris.
    uint32_t model_count;
    float debris_range; // m. Pieces that end further away are let go.
} framing;

static vec3s heading(float angle) {
    return (vec3s){{sinf(angle), 0, cosf(angle)}};
}

static float width_along(const framing *f, vec3s direction) {
    float low = 0, high = 0;
    for (uint32_t i = 0; i < f->model_count; i++) {
        float along = glms_vec3_dot(glms_vec3_sub(br_glm(f->points[i]), br_glm(f->points[0])), direction);
        low = fminf(low, along);
        high = fmaxf(high, along);
    }
    return high - low;
}

// A model's front is +Z, but a wall or a fence is shown by its face, whichever way that is turned.
static vec3s choose_direction(const framing *f) {
    float front = 0, depth = INFINITY;
    for (int i = 1; i <= HEADINGS; i++) {
        float angle = GLM_PIf * ((float)i / HEADINGS - 0.5f), width = width_along(f, heading(angle));
        front = width < depth ? angle : front;
        depth = fminf(depth, width);
    }
    bool narrow = depth < NARROW * width_along(f, heading(front + GLM_PI_2f));
    // A long side that faces +X is seen from the +Z end, as a car would be.
    float angle = !narrow ? SIDE_ANGLE : front > GLM_PI_4f ? front - SIDE_ANGLE : front + SIDE_ANGLE;
    float flatness = 1 - 2 * (f->survey->high.y - f->survey->low.y) / depth;
    float elevation = glm_lerp(LOW_ANGLE, HIGH_ANGLE, depth > 0 ? glm_clamp_zo(flatness) : 0);
    vec3s from = glms_vec3_scale(heading(angle), cosf(elevation));
    from.y = sinf(elevation);
    return from;
}

static vec3s foot_of(const br_survey *survey) {
    vec3s foot = glms_vec3_center(survey->low, survey->high);
    foot.y = survey->low.y;
    return foot;
}

static float range_of(const br_survey *survey, uint32_t piece) {
    return glms_vec3_distance(survey->flights[piece].rest, foot_of(survey));
}

// The distance from the model within which most pieces come to rest.
static float find_debris_range(const br_survey *survey) {
    uint32_t count = survey->vat->piece_count;
    float low = 0, high = 0;
    for (uint32_t piece = 0; piece < count; piece++)
        high = fmaxf(high, range_of(survey, piece));
    for (int step = 0; step < 2 * SEARCH_STEPS; step++) {
        float middle = (low + high) / 2;
        uint32_t within = 0;
        for (uint32_t piece = 0; piece < count; piece++)
            within += range_of(survey, piece) <= middle;
        *((float)within >= DEBRIS_SHARE * (float)count ? &high : &low) = middle;
    }
    return high;
}

// Frames the model with its debris drawn in towards its foot: `spread` is 0 for none, and 1 for where it really goes.
static bool frame(const framing *f, float spread, brunt_camera *camera, brunt_error *error) {
    const br_survey *survey = f->survey;
    uint32_t count = f->model_count;
    for (uint32_t piece = 0; spread > 0 && piece < survey->vat->piece_count; piece++) {
        if (range_of(survey, piece) > f->debris_range)
            continue;
        const br_flight *flight = &survey->flights[piece];
        f->points[count++] = br_plain(glms_vec3_lerp(foot_of(survey), flight->rest, spread));
        // Headroom comes first: a piece that leaves by the top is missed more than one that rolls out below.
        vec3s peak = glms_vec3_lerp(br_glm(survey->vat->pivots[piece]), flight->peak, sqrtf(spread));
        peak.y += flight->radius * spread;
        f->points[count++] = br_plain(peak);
    }
    return brunt_frame_points(f->points, count, br_plain(f->from), FOV, BR_SHOT_ASPECT, FILL, camera, error);
}

static float distance_of(const framing *f, brunt_camera camera) {
    vec3s middle = glms_vec3_center(f->survey->low, f->survey->high);
    return glms_vec3_dot(glms_vec3_sub(br_glm(camera.eye), middle), f->from);
}

static bool place_camera(const framing *f, brunt_camera *camera, brunt_error *error) {
    if (!frame(f, 0, camera, error))
        return false;
    vec3s size = glms_vec3_sub(f->survey->high, f->survey->low);
    float stoutness = fminf(1, fmaxf(size.x, size.z) / (STOUT * size.y));
    float furthest = glm_lerp(THIN_RETREAT, MOST_RETREAT, stoutness) * distance_of(f, *camera), spread = 0, step = 0.5f;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        brunt_camera wider;
        if (!frame(f, spread + step, &wider, error))
            return false;
        if (distance_of(f, wider) <= furthest) {
            *camera = wider;
            spread += step;
        }
        step /= 2;
    }
    return true;
}

// One stray piece must not spread the shadow map thin.
static brunt_box shadow_bounds(const br_survey *survey, float distance) {
    vec3s reach = glms_vec3_broadcast(SHADOW_REACH * distance), foot = foot_of(survey);
    vec3s low = glms_vec3_maxv(br_glm(survey->vat->bounds.min), glms_vec3_sub(foot, reach));
    vec3s high = glms_vec3_minv(br_glm(survey->vat->bounds.max), glms_vec3_add(foot, reach));
    low.y = survey->low.y;
    return (brunt_box){br_plain(glms_vec3_minv(low, survey->low)), br_plain(glms_vec3_maxv(high, survey->high))};
}

bool br_shot_choose(br_shot *shot, const br_survey *survey, brunt_error *error) {
    const brunt_vat *vat = survey->vat;
    framing f = {.survey = survey, .debris_range = find_debris_range(survey)};
    f.points = calloc(MOST_MODEL_POINTS + 1 + 2 * (size_t)vat->piece_count, sizeof *f.points);
    if (!f.points)
        return br_preview_no_memory(error);
    for (uint32_t vertex = 0; vertex < vat->mesh.vertex_count; vertex += vat->mesh.vertex_count / MOST_MODEL_POINTS + 1)
        f.points[f.model_count++] = br_plain(br_vat_vertex(vat, vertex));
    f.from = choose_direction(&f);
    float lowest = INFINITY;
    for (uint32_t piece = 0; piece < vat->piece_count; piece++)
        lowest = fminf(lowest, vat->boxes[piece].min.y);
    if (vat->ground < lowest) // It starts in the air.
        f.points[f.model_count++] = br_plain(foot_of(survey));
    bool placed = place_camera(&f, &shot->camera, error);
    free(f.points);
    if (!placed)
        return false;
    float slope = tanf(FOV / 2);
    vec3s right = glms_vec3_normalize((vec3s){{f.from.z, 0, -f.from.x}});
    shot->forward = glms_vec3_negate(f.from);
    shot->right = glms_vec3_scale(right, slope * BR_SHOT_ASPECT);
    shot->up = glms_vec3_scale(glms_vec3_cross(f.from, right), slope);
    shot->bounds = shadow_bounds(survey, distance_of(&f, shot->camera));
    return true;
}

vec2s br_shot_project(const br_shot *shot, vec3s point) {
    const float far_outside = 100;
    vec3s offset = glms_vec3_sub(point, br_glm(shot->camera.eye));
    float ahead = glms_vec3_dot(offset, shot->forward);
    if (!(ahead > 0))
        return (vec2s){{0, -far_outside}};
    return (vec2s){{glms_vec3_dot(offset, shot->right) / (ahead * glms_vec3_norm2(shot->right)),
                    glms_vec3_dot(offset, shot->up) / (ahead * glms_vec3_norm2(shot->up))}};
}

vec3s br_shot_ray(const br_shot *shot, vec2s at) {
    return glms_vec3_add(shot->forward,
                         glms_vec3_add(glms_vec3_scale(shot->right, at.x), glms_vec3_scale(shot->up, at.y)));
}
