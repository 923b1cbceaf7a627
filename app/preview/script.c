#include "script.h"

#include "common.h"

#include <stdio.h>

// Seconds.
#define OPENING 0.6
#define BETWEEN_HITS 1.0
#define BEFORE_COLLAPSE 1.3
#define REAL_TIME_FALL 2.5 // Whatever still moves after this much of the collapse
#define HURRIED_FALL 0.5   // is sped up to take this long.
#define ENDING 1.2
#define STILL_STEP 0.05
#define LATEST_HIT_STILL 0.7

// Of the model's size: how far pieces have flown in a still.
#define HIT_TRAVEL 0.24f
#define COLLAPSE_TRAVEL 0.2f

bool br_script_act(const br_script *script, uint32_t cue, brunt_masked_vat *instance, brunt_error *error) {
    if (cue == script->hit_count)
        return brunt_masked_vat_eject_all(instance, script->cues[cue], error);
    const br_hit *hit = &script->hits[cue];
    return brunt_masked_vat_eject_sphere(instance, hit->center, hit->radius, script->cues[cue], error);
}

// The mean over the pieces of the latest cue, in metres.
static double travel_at(const br_script *script, const brunt_masked_vat *instance, double time) {
    brunt_ejected ejected = brunt_masked_vat_ejected(instance);
    double travel = 0;
    for (uint32_t i = 0; i < ejected.count; i++) {
        brunt_pose pose = brunt_masked_vat_pose(instance, ejected.pieces[i], time);
        travel += glms_vec3_distance(br_glm(pose.position), br_glm(script->survey.vat->pivots[ejected.pieces[i]]));
    }
    return ejected.count ? travel / ejected.count : 0;
}

// When those pieces have flown a share of the model's size, or half their way if that is less; at most `latest`.
static double time_of_travel(const br_script *script, const brunt_masked_vat *instance, double start, double latest,
                             float share) {
    double wanted = fmin(share * script->survey.size, travel_at(script, instance, script->at_rest) / 2);
    for (int step = 1; start + step * STILL_STEP < latest; step++)
        if (travel_at(script, instance, start + step * STILL_STEP) >= wanted)
            return start + step * STILL_STEP;
    return latest;
}

static const char *plural(uint32_t count) {
    return count == 1 ? "" : "s";
}

static void note_hit(br_script *script, uint32_t hit, const brunt_masked_vat *instance) {
    uint32_t count = brunt_masked_vat_ejected(instance).count;
    double start = script->cues[hit];
    br_still *still = &script->stills[1 + hit];
    still->time = time_of_travel(script, instance, start, start + LATEST_HIT_STILL, HIT_TRAVEL);
    (void)snprintf(still->caption, sizeof still->caption, "Hit %u: %u piece%s", hit + 1, count, plural(count));
}

// The collapse takes every still that the hits have left.
static void note_collapse(br_script *script, const brunt_masked_vat *instance) {
    double start = script->cues[script->hit_count];
    double clear = time_of_travel(script, instance, start, (start + script->at_rest) / 2, COLLAPSE_TRAVEL);
    uint32_t first = 1 + script->hit_count, count = BR_STILLS - 1 - first;
    for (uint32_t i = 0; i < count; i++) {
        br_still *still = &script->stills[first + i];
        still->time = start + (clear - start) * 2 * (i + 1) / (count + 1);
        (void)snprintf(still->caption, sizeof still->caption, "%s falls", script->hit_count ? "The rest" : "It all");
    }
    script->stills[BR_STILLS - 1] = (br_still){script->at_rest, "The end"};
}

static bool rehearse(br_script *script, brunt_masked_vat *instance, brunt_error *error) {
    uint32_t pieces = script->survey.vat->piece_count;
    (void)snprintf(script->stills[0].caption, BR_CAPTION_SIZE, "Intact: %u piece%s", pieces, plural(pieces));
    for (uint32_t cue = 0; cue <= script->hit_count; cue++) {
        double wait = cue == script->hit_count ? BEFORE_COLLAPSE : BETWEEN_HITS;
        double start = script->cues[cue] = cue ? script->cues[cue - 1] + wait : OPENING;
        if (!br_script_act(script, cue, instance, error))
            return false;
        brunt_ejected ejected = brunt_masked_vat_ejected(instance);
        for (uint32_t i = 0; i < ejected.count; i++)
            script->at_rest = fmax(script->at_rest, start + script->survey.flights[ejected.pieces[i]].duration);
        if (cue < script->hit_count)
            note_hit(script, cue, instance);
    }
    note_collapse(script, instance);
    return true;
}

bool br_script_write(br_script *script, const brunt_vat *vat, brunt_error *error) {
    *script = (br_script){0};
    if (!br_survey_make(&script->survey, vat, error) || !br_shot_choose(&script->shot, &script->survey, error) ||
        !br_choose_hits(&script->survey, &script->shot, script->hits, &script->hit_count, error))
        return false;
    brunt_masked_vat *instance = brunt_masked_vat_create(vat, NULL, error);
    bool rehearsed = instance && rehearse(script, instance, error);
    brunt_masked_vat_destroy(instance);
    return rehearsed;
}

void br_script_add_hairlines(br_script *script, brunt_hairlines hairlines) {
    script->has_hairlines = script->hit_count > 0;
    script->hairlines = hairlines;
    script->hairlines.origin = script->hits[0].center;
    script->hairlines.speed = (float)((script->survey.size + hairlines.coarse) /
                                      fmax(script->cues[script->hit_count] - OPENING, BETWEEN_HITS));
}

void br_script_free(br_script *script) {
    free(script->survey.flights);
}

static double hurry_start(const br_script *script) {
    return script->cues[script->hit_count] + REAL_TIME_FALL;
}

double br_script_length(const br_script *script) {
    return fmin(script->at_rest, hurry_start(script) + HURRIED_FALL) + ENDING;
}

double br_script_time(const br_script *script, double film_time) {
    double start = hurry_start(script), pace = fmax(1, (script->at_rest - start) / HURRIED_FALL);
    return fmin(script->at_rest, film_time < start ? film_time : start + (film_time - start) * pace);
}
