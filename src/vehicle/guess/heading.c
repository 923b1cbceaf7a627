// Which end is the front. Each clue votes for +Z or against it, and the strongest is named.
#include "vehicle/guess/survey.h"

typedef struct clue {
    double vote;
    const char *name;
} clue;

static double sign_of(double x) {
    return x > 0 ? 1 : x < 0 ? -1 : 0;
}

static double balance(double ahead, double behind, double doubt) {
    return (ahead - behind) / (ahead + behind + doubt);
}

// Red lamps are behind, and pale ones mostly ahead.
static double vote_of_lamps(const br_survey *v) {
    const double end = 0.36, doubt = 0.01; // Of the length, and m².
    double red[2] = {0}, pale[2] = {0};
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        br_vec at = br_middle_of(&v->s, &v->s.triangles.at[t]);
        double facing = br_triangle_vector(&v->s, &v->s.triangles.at[t]).z * sign_of(at.z) / 2;
        if (v->parts[t] || fabs(at.z) < end * v->size.z || facing <= 0 || at.y > 1.25 * v->belt ||
            fabs(at.x) < 0.15 * v->size.x)
            continue;
        br_vec color = br_color_of(v, t), glow = br_load(br_material_of(v, t)->emissive);
        bool glows = br_largest(glow) > 0;
        red[at.z > 0] += (glows ? glow.x > 3 * glow.y : br_is_red_lamp(v, color)) ? facing : 0;
        pale[at.z > 0] += (glows ? glow.y > glow.x / 2 : br_is_pale_lamp(v, color)) ? facing : 0;
    }
    return 1.6 * balance(red[0], red[1], doubt) + 0.8 * balance(pale[1], pale[0], doubt);
}

// How many steps of the profile it takes, from one end, to climb this far from the belt to the roof.
static int steps_to(const br_survey *v, bool from_front, double share) {
    double roof = 0;
    for (int i = 0; i < BR_PROFILE_STEPS; i++)
        roof = br_max(roof, v->profile[i]);
    int steps = 0;
    while (steps < BR_PROFILE_STEPS &&
           v->profile[from_front ? BR_PROFILE_STEPS - 1 - steps : steps] < v->belt + share * (roof - v->belt))
        steps++;
    return steps;
}

// A cab or a van has a sheer back and a raked windscreen. Other cars have more bonnet than boot.
static double vote_of_roof(const br_survey *v) {
    int deck[2], rake[2];
    for (int end = 0; end < 2; end++) {
        deck[end] = steps_to(v, end, 0.25);
        rake[end] = steps_to(v, end, 0.75) - deck[end];
    }
    if ((rake[0] == 0) != (rake[1] == 0) && rake[0] + rake[1] > 1)
        return rake[0] == 0 ? 1.3 : -1.3;
    return br_clamp((deck[1] - deck[0]) / 4.0, -1, 1);
}

// A nose is lower than a tail, and overhangs less.
static double vote_of_ends(const br_survey *v) {
    const int inset = BR_PROFILE_STEPS / 16;
    double first = -INFINITY, last = INFINITY;
    for (uint32_t i = 0; i < v->def->wheel_count; i++) {
        first = br_max(first, v->def->wheels[i].center.z);
        last = br_min(last, v->def->wheels[i].center.z);
    }
    double drop = v->profile[inset] - v->profile[BR_PROFILE_STEPS - 1 - inset];
    return 0.6 * br_clamp(drop / (0.08 * v->size.y), -1, 1) +
           0.6 * br_clamp((first + last) / (0.05 * v->size.z), -1, 1);
}

static double vote_of_steering(const br_survey *v) {
    double vote = 0;
    for (const brunt_wheel *w = v->def->wheels; w < v->def->wheels + v->def->wheel_count; w++)
        vote += w->modelled_turn != 0 ? sign_of(w->center.z) : 0;
    return vote;
}

static double named_end(const char *name) {
    return (double)br_mentions(name, "front|headl|head_l|bonnet|hood|grill|windscreen|windshield") -
           br_mentions(name, "rear|back|tail|trunk|boot|brakel|exhaust");
}

static double vote_of_names(const br_survey *v) {
    double *of_nodes = BR_ZEROED(v->arena, double, v->node_count), ahead = 0, behind = 0;
    double *of_materials = BR_ZEROED(v->arena, double, v->s.interior);
    for (uint32_t i = 0; i < v->model->part_count; i++)
        of_nodes[i] = named_end(v->model->parts[i]->name);
    for (uint32_t i = 0; i < v->model->material_count && i < v->s.interior; i++)
        of_materials[i] = named_end(v->model->materials[i]->name);
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        const br_triangle *own = &v->s.triangles.at[t];
        double vote = (of_nodes[v->node_of[t]] + of_materials[own->material]) * br_middle_of(&v->s, own).z *
                      br_triangle_area(&v->s, own);
        *(vote > 0 ? &ahead : &behind) += fabs(vote);
    }
    return 3 * balance(ahead, behind, 0.01);
}

void br_choose_heading(br_survey *v) {
    const double certain = 1e3, unsure = 1, of_rotor = 10;
    static const br_frame ABOUT_TURN = {{{-1, 0, 0}, {0, 1, 0}, {0, 0, -1}}};
    br_vec forward = br_widen(v->def->forward), hint = br_unit(br_widen(v->hints.forward));
    if (br_length(hint) > 0 && fabs(br_dot(hint, forward)) < 0.5)
        br_fail(v->arena, BRUNT_ERROR_ARGUMENT,
                "The car's wheels roll along %.2g,%.2g,%.2g, so forward is that or its opposite. Choose one of them.",
                forward.x, forward.y, forward.z);
    const clue clues[] = {
        {certain * br_dot(hint, forward), "what was given"},
        {vote_of_lamps(v), "the colours of its lamps"},
        {vote_of_roof(v), "the line of its roof"},
        {vote_of_ends(v), "the shapes of its ends"},
        {vote_of_steering(v), "its steered wheels"},
        {vote_of_names(v), "its names"},
        {v->rotor_count ? of_rotor * sign_of(br_rotor_hub(v, 0).z) : 0, "the place of its main rotor"},
        {0.3 * (forward.z - forward.y), "the custom of glTF and of Blender"}};
    double sum = 0;
    for (size_t i = 0; i < BR_COUNT_OF(clues); i++)
        sum += clues[i].vote;
    const clue *strongest = &clues[BR_COUNT_OF(clues) - 1];
    for (const clue *c = clues; c < clues + BR_COUNT_OF(clues); c++)
        strongest = c->vote * sum > strongest->vote * sum ? c : strongest;
    if (sum < 0) {
        br_reframe(v, &ABOUT_TURN, br_splat(0), 1);
        br_measure_body(v);
    }
    brunt_vec3 f = v->def->forward, u = v->def->up;
    br_note(v, "Forward is %.2g,%.2g,%.2g, %s %s. Up is %.2g,%.2g,%.2g.", f.x, f.y, f.z,
            fabs(sum) < unsure ? "but that is unsure: from" : "chiefly from", strongest->name, u.x, u.y, u.z);
}
