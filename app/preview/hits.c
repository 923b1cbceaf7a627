// Each hit is the best of many trial hits on a scratch instance, aimed at what the camera's rays meet.
#include "hits.h"

#include "common.h"

#include <string.h>

#define WANTED_VIEW 0.11f // Of the model in the picture, for one hit to remove.
#define MOST_FALLEN 0.12f // Of the pieces, for one hit to bring down.
#define WANTED_GAP 0.3f   // Of the model's size, between hits as the camera sees them.

enum { RAYS_ACROSS = 96, MOST_AIMS = 240 };

// Of the model's size.
static const float radii[] = {0.004f, 0.03f, 0.06f, 0.1f};

typedef struct search {
    const br_survey *survey;
    const br_shot *shot;
    brunt_masked_vat *trial;
    br_hit *hits;
    uint32_t hit_count;

    brunt_vec3 *aims; // Where the rays met what still stands.
    uint32_t aim_count;
    uint32_t *rays_on; // For each piece.
} search;

static void replay(const search *s) {
    brunt_masked_vat_reset(s->trial);
    for (uint32_t i = 0; i < s->hit_count; i++)
        brunt_masked_vat_eject_sphere(s->trial, s->hits[i].center, s->hits[i].radius, 0, NULL);
}

// A grid of rays over the model's part of the picture, so that a thin model gets as many as a wide one.
static void look(search *s) {
    const br_survey *survey = s->survey;
    vec2s low = {{1, 1}}, high = {{-1, -1}};
    for (uint32_t vertex = 0; vertex < survey->vat->mesh.vertex_count; vertex++) {
        vec2s at = br_shot_project(s->shot, br_vat_vertex(survey->vat, vertex));
        low = glms_vec2_minv(low, at);
        high = glms_vec2_maxv(high, at);
    }
    replay(s);
    s->aim_count = 0;
    memset(s->rays_on, 0, survey->vat->piece_count * sizeof *s->rays_on);
    for (int row = 0; row < RAYS_ACROSS; row++) {
        for (int column = 0; column < RAYS_ACROSS; column++) {
            vec2s at = {{glm_lerp(low.x, high.x, ((float)column + 0.5f) / RAYS_ACROSS),
                         glm_lerp(low.y, high.y, ((float)row + 0.5f) / RAYS_ACROSS)}};
            brunt_piece_hit met =
                brunt_masked_vat_cast_ray(s->trial, s->shot->camera.eye, br_plain(br_shot_ray(s->shot, at)), INFINITY);
            if (met.piece == BRUNT_NONE)
                continue;
            s->rays_on[met.piece]++;
            s->aims[s->aim_count++] = met.point;
        }
    }
}

// From 0 to 1. The bake is of the whole collapse, so a piece that ends on the pile will hang in the air until then.
static float flight_merit(const search *s, uint32_t piece) {
    const float tolerated_gap = 0.006f, clear_travel = 0.2f, out_of_view = 0.8f, undermining = 0.6f;
    const br_flight *flight = &s->survey->flights[piece];
    float size = s->survey->size, gap = flight->clearance / (tolerated_gap * size);
    float travel = glms_vec3_distance(flight->rest, br_glm(s->survey->vat->pivots[piece])) / (clear_travel * size);
    vec2s end = br_shot_project(s->shot, flight->rest);
    // What stands on a last corner is still held up, but does not look it.
    float footing = s->survey->vat->anchors[piece] ? undermining : 1;
    return footing * fminf(travel, 1) / (1 + gap * gap) * (fmaxf(fabsf(end.x), fabsf(end.y)) < 1 ? 1 : out_of_view);
}

// From 0 to 1.
static float gap_merit(const search *s, brunt_vec3 aim) {
    float merit = 1;
    for (uint32_t i = 0; i < s->hit_count; i++) {
        vec3s between = glms_vec3_sub(br_glm(aim), br_glm(s->hits[i].center));
        float across = glms_vec3_norm(glms_vec3_cross(between, s->shot->forward));
        merit = fminf(merit, across / (WANTED_GAP * s->survey->size));
    }
    return merit * merit;
}

// The product of all that a good hit needs. 0 for one that is of no use.
static float try_hit(const search *s, br_hit hit) {
    const float least_merit = 0.01f;
    replay(s);
    if (!brunt_masked_vat_eject_sphere(s->trial, hit.center, hit.radius, 0, NULL))
        return 0;
    brunt_ejected ejected = brunt_masked_vat_ejected(s->trial);
    uint32_t standing = brunt_masked_vat_standing_count(s->trial);
    if (!ejected.count || !standing)
        return 0;
    float rays = 0, flights = 0, sizes = 0;
    for (uint32_t i = 0; i < ejected.count; i++) {
        uint32_t piece = ejected.pieces[i];
        float radius = s->survey->flights[piece].radius;
        rays += (float)s->rays_on[piece];
        flights += flight_merit(s, piece) * radius;
        sizes += radius;
    }
    float view = rays / (float)s->aim_count / WANTED_VIEW;
    float sparing = fminf(1, MOST_FALLEN * (float)s->survey->vat->piece_count / (float)ejected.count);
    float flight = fmaxf(flights / sizes, least_merit);
    return fminf(view, 1 / view) * sparing * sparing * sparing * flight * flight *
           fmaxf(gap_merit(s, hit.center), least_merit);
}

static bool add_best_hit(search *s) {
    look(s);
    br_hit best = {0};
    float best_merit = 0;
    // An odd stride, so that the aims do not fall into columns.
    for (uint32_t aim = 0; aim < s->aim_count; aim += s->aim_count / MOST_AIMS | 1) {
        for (size_t i = 0; i < sizeof radii / sizeof *radii; i++) {
            br_hit hit = {s->aims[aim], radii[i] * s->survey->size};
            float merit = try_hit(s, hit);
            best = merit > best_merit ? hit : best;
            best_merit = fmaxf(best_merit, merit);
        }
    }
    if (best_merit > 0)
        s->hits[s->hit_count++] = best;
    return best_merit > 0;
}

bool br_choose_hits(const br_survey *survey, const br_shot *shot, br_hit hits[BR_MOST_HITS], uint32_t *count,
                    brunt_error *error) {
    search s = {.survey = survey, .shot = shot, .hits = hits};
    s.trial = brunt_masked_vat_create(survey->vat, NULL, NULL);
    s.aims = calloc((size_t)RAYS_ACROSS * RAYS_ACROSS, sizeof *s.aims);
    s.rays_on = calloc(survey->vat->piece_count, sizeof *s.rays_on);
    bool ready = s.trial && s.aims && s.rays_on;
    for (int i = 0; ready && i < BR_MOST_HITS; i++)
        if (!add_best_hit(&s))
            break;
    *count = s.hit_count;
    brunt_masked_vat_destroy(s.trial);
    free(s.aims);
    free(s.rays_on);
    return ready || br_preview_no_memory(error);
}
