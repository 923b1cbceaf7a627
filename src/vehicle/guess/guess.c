// The order of the guess.
#include "physics/checks.h"
#include "vehicle/guess/survey.h"

typedef struct owned_guess {
    brunt_vehicle_guess shown;
    br_arena arena;
} owned_guess;

typedef struct guessing {
    br_arena arena;
    br_survey survey;
    owned_guess *made;
} guessing;

// A triangle with no area goes with the one before it, so that it splits no node.
static void keep_parts(br_survey *v) {
    uint32_t count = v->model->mesh.triangle_count;
    uint8_t *parts = br_alloc_filled(v->keep, count, 1, UINT8_MAX);
    for (uint32_t t = 0; t < v->s.triangles.count; t++)
        parts[v->s.triangles.at[t].reverse] = v->parts[t];
    for (uint32_t t = 0; t < count; t++)
        parts[t] = parts[t] != UINT8_MAX ? parts[t] : t ? parts[t - 1] : 0;
    v->def->triangle_parts = parts;
}

static void guess(void *context) {
    guessing *g = context;
    br_survey *v = &g->survey;
    v->keep = &g->arena;
    v->arena = br_arena_open(v->keep);
    v->def = BR_NEW(v->keep, brunt_vehicle_def, 1);
    *v->def = (brunt_vehicle_def){sizeof *v->def, 1, {0, 0, 1}, {0, 1, 0}, .allocator = v->hints.allocator};
    br_open_survey(v);
    br_ignore_named_extras(v);
    br_find_rotors(v);
    if (!br_find_round_wheels(v))
        br_find_footprints(v);
    br_ignore_extras(v);
    br_choose_scale(v);
    br_measure_body(v);
    br_choose_heading(v);
    br_discount_mirrors(v);
    br_label_wheels(v);
    br_choose_defaults(v);
    br_find_panels(v);
    br_find_trim(v);
    br_fit_parts(v);
    br_note(v, "Size: %.2f x %.2f x %.2f m, so about %.0f kg.", v->size.x, v->size.y, v->size.z, v->def->mass);
    keep_parts(v);
    br_arena_close(v->arena);
    g->made = BR_NEW(v->keep, owned_guess, 1);
    g->made->shown = (brunt_vehicle_guess){v->def, br_clone(v->keep, v->notes, v->note_count, sizeof *v->notes),
                                           v->note_count, v->found_wheels};
}

static bool check_hints(const brunt_guess_def *def, brunt_error *error) {
    br_vec forward = br_unit(br_widen(def->forward)), up = br_unit(br_widen(def->up));
    return br_check_vector(def->forward, "guess's forward", error) && br_check_vector(def->up, "guess's up", error) &&
           (def->scale == BRUNT_AUTO || br_check_range(def->scale, 1e-9, 1e9, "guess's scale", error)) &&
           (fabs(br_dot(forward, up)) < 0.9 ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "Forward and up lie along one line. Change one of them."));
}

brunt_vehicle_guess *brunt_guess_vehicle(const brunt_model *model, const brunt_guess_def *def, brunt_error *error) {
    guessing g = {.survey = {.model = model, .hints = brunt_guess_def_default()}};
    if (!br_read_def(&g.survey.hints, def, "brunt_guess_def", error) || !check_hints(&g.survey.hints, error))
        return NULL;
    g.arena = br_arena_make(&g.survey.hints.allocator);
    if (!br_try(&g.arena, guess, &g, error)) {
        br_arena_close(&g.arena);
        return NULL;
    }
    g.made->arena = g.arena;
    return &g.made->shown;
}

void brunt_vehicle_guess_destroy(brunt_vehicle_guess *guess) {
    if (!guess)
        return;
    br_close_owner(&((owned_guess *)guess)->arena);
}
