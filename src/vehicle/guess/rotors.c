// A helicopter's rotors, which are known by their names and by the shape of the main one.
#include "vehicle/guess/survey.h"

#include <stdio.h>

#define ROTOR_WORDS "rotor|propeller"

// Of its span: the most that a main rotor is thick, and the furthest that its hub is from its middle. The second tells
// it from a node that has all of a car's brake rotors.
#define THICKEST 0.15
#define HUB_REACH 0.1
#define LEAST_SPAN 0.5 // Of the whole model.

#define MAIN_SPIN 24.0 // rad/s. A real one is faster, and would seem to stand still on film.
#define TAIL_SPIN 55.0
#define MASS_OF_SPAN 8.0 // kg/m

enum { MAIN_SHARDS = 7, TAIL_SHARDS = 2 };

static int thinnest_axis(br_vec size) {
    return size.x < size.y && size.x < size.z ? 0 : size.y <= size.z ? 1 : 2;
}

static br_vec hub_of(const br_survey *v, const br_patch *patch) {
    br_vec sum = {0};
    double area = 0;
    for (uint32_t i = 0; i < patch->count; i++) {
        const br_triangle *t = &v->s.triangles.at[patch->triangles[i]];
        sum = br_add_scaled(sum, br_middle_of(&v->s, t), br_triangle_area(&v->s, t));
        area += br_triangle_area(&v->s, t);
    }
    return br_scale(sum, 1 / area);
}

static bool is_main_rotor(const br_survey *v, const br_patch *patch, double model_size) {
    br_vec size = br_bounds_size(patch->bounds), hub = hub_of(v, patch);
    double span = br_largest(size), nearest = INFINITY;
    for (uint32_t i = 0; i < 3 * patch->count; i++)
        nearest =
            br_min(nearest,
                   br_length(br_sub(hub, br_corner(&v->s, &v->s.triangles.at[patch->triangles[i / 3]], (int)(i % 3)))));
    return span > LEAST_SPAN * model_size && br_component(size, thinnest_axis(size)) < THICKEST * span &&
           nearest < HUB_REACH * span;
}

static bool is_named_rotor(const br_patch *patch) {
    return patch->area > 0 && br_mentions(patch->name, ROTOR_WORDS);
}

static void claim_rotor(br_survey *v, uint32_t node) {
    br_patch patch = br_node_patch(v, node);
    char name[BRUNT_NAME_SIZE] = "main rotor";
    if (v->rotor_count)
        (void)snprintf(name, sizeof name, v->rotor_count == 1 ? "tail rotor" : "rotor %u", v->rotor_count + 1);
    br_give_patch(v, &patch, br_claim_part(v, name, BRUNT_PART_ROTOR));
    v->rotor_nodes[v->rotor_count++] = node;
}

void br_find_rotors(br_survey *v) {
    br_bounds whole = br_bodywork_bounds(&v->s, BR_UNSEEN);
    for (uint32_t n = 0; n < v->node_count && !v->rotor_count; n++) {
        br_patch patch = br_node_patch(v, n);
        if (!is_named_rotor(&patch) || patch.count == v->s.triangles.count ||
            !is_main_rotor(v, &patch, br_largest(br_bounds_size(whole))))
            continue;
        int axis = thinnest_axis(br_bounds_size(patch.bounds));
        double height = br_component(br_sub(hub_of(v, &patch), br_bounds_center(whole)), axis);
        if (br_length(br_widen(v->hints.up)) == 0)
            v->hints.up = br_narrow(br_axis(axis, height < 0 ? -1 : 1));
        claim_rotor(v, n);
    }
    for (uint32_t n = 0; n < v->node_count && v->rotor_count && v->rotor_count < BR_MOST_ROTORS; n++) {
        br_patch patch = br_node_patch(v, n);
        if (is_named_rotor(&patch))
            claim_rotor(v, n);
    }
    if (v->rotor_count)
        br_note(v, "Rotors: %u, by name and shape, so it is a helicopter.", v->rotor_count);
}

br_vec br_rotor_hub(const br_survey *v, uint32_t rotor) {
    br_patch patch = br_node_patch(v, v->rotor_nodes[rotor]);
    return hub_of(v, &patch);
}

void br_fit_rotor(const br_survey *v, uint32_t index, br_bounds box) {
    brunt_car_part *part = &v->def->parts[index];
    for (uint32_t i = 0; i < v->rotor_count; i++) {
        if (v->parts[br_group_items(v->nodes, v->rotor_nodes[i])[0]] != index)
            continue;
        part->hinge = br_narrow(br_rotor_hub(v, i));
        part->axis = br_narrow(br_axis(i ? thinnest_axis(br_bounds_size(box)) : 1, 1));
        part->spin = (float)(i ? TAIL_SPIN : MAIN_SPIN);
        part->mass = (float)(MASS_OF_SPAN * br_largest(br_bounds_size(box)));
        part->shards = i ? TAIL_SHARDS : MAIN_SHARDS;
    }
}
