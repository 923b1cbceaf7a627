#include "vehicle/crumple.h"

// A dent draws the metal beside it in too, over a shoulder of this width.
#define LEAST_SHOULDER 0.2 // m
#define SHOULDER_PER_DEPTH 0.7
#define ROOF_SHOULDER 0.8 // m more

#define ROOF_LEAN 0.9 // For each metre of a dent at its very edge.

// rad for each metre that a wheel is pushed back, and in.
#define TOE 0.9
#define CAMBER 1.1
#define MOST_BEND 0.4
#define JAMMING_PUSH 0.22 // m

uint32_t br_list_imprints(const br_vehicle *v, const brunt_dent *dents, brunt_face face, br_imprint *imprints) {
    uint32_t count = 0;
    double pad = v->shown.lattice_spacing / 2;
    for (const brunt_link *link = v->def.links; link < v->def.links + v->def.link_count; link++) {
        brunt_dent dent = dents[link->sensor];
        double depth = dent.depth * link->gain;
        if (link->face != face || !(depth > 0))
            continue;
        double shoulder = LEAST_SHOULDER + SHOULDER_PER_DEPTH * depth + (face == BRUNT_FACE_ROOF) * ROOF_SHOULDER;
        imprints[count++] = (br_imprint){(float)depth,
                                         (float)(br_across_patch(link->patch, face, dent.from) + pad * dent.from),
                                         (float)(br_across_patch(link->patch, face, dent.to) + pad * dent.to),
                                         (float)(1 / shoulder),
                                         link->patch.min.z,
                                         link->patch.max.z,
                                         (float)(-ROOF_LEAN * depth * (dent.from + dent.to) / 2)};
    }
    return count;
}

static double between_nodes(const br_vehicle *v, const float *values, int axis, br_vec point) {
    double place = (br_component(point, axis) - br_node_at(v, axis, 0)) / v->shown.lattice_spacing;
    uint32_t node = (uint32_t)br_clamp(place, 0, v->shown.lattice_size[axis] - 2);
    return values[node] + (values[node + 1] - values[node]) * br_clamp(place - node, 0, 1);
}

br_vec br_push_in(const br_vehicle *v, brunt_face face, double depth, br_vec point) {
    const br_zone *zone = &v->zones[face];
    double outline = between_nodes(v, zone->outline, br_across_axis(face), point);
    br_squeeze squeeze = br_squeeze_of(depth, outline - zone->floor);
    double behind = br_max(outline - br_dot(point, br_face_normal(face)), 0);
    double push = face == BRUNT_FACE_ROOF ? squeeze.depth : br_squeezed(squeeze, (float)behind);
    return br_scale(br_face_normal(face), -push * between_nodes(v, zone->heights, 1, point));
}

typedef struct imprinting {
    br_imprint imprints[BRUNT_FACES][BRUNT_MAX_LINKS];
    uint32_t counts[BRUNT_FACES];
} imprinting;

static void list_faces(const br_vehicle *v, const brunt_dent *dents, bool with_roof, imprinting *all) {
    for (brunt_face face = 0; face < BRUNT_FACES; face++)
        all->counts[face] =
            with_roof || face != BRUNT_FACE_ROOF ? br_list_imprints(v, dents, face, all->imprints[face]) : 0;
}

static br_vec move_of(const br_vehicle *v, const imprinting *all, br_vec point) {
    br_vec move = {0};
    for (brunt_face face = 0; face < BRUNT_FACES; face++) {
        double depth = 0;
        for (const br_imprint *p = all->imprints[face]; p < all->imprints[face] + all->counts[face]; p++)
            depth = br_max(depth, br_imprint_across(p, (float)br_component(point, br_across_axis(face))) *
                                      (face == BRUNT_FACE_ROOF ? br_imprint_along(p, (float)point.z) : 1));
        move = depth > 0 ? br_add(move, br_push_in(v, face, depth, point)) : move;
    }
    return move;
}

br_vec br_crumple_at(const br_vehicle *v, const brunt_dent *dents, br_vec point) {
    imprinting all;
    list_faces(v, dents, true, &all);
    return move_of(v, &all, point);
}

static br_wheel_fit fit_wheel(const br_vehicle *v, const imprinting *all, const brunt_wheel *w) {
    br_vec center = br_widen(w->center), move = move_of(v, all, center);
    double side = center.x > 0 ? 1 : -1, end = center.z > 0 ? 1 : -1;
    // It goes as far as its leading edge has been pushed, or it would stand out of the crushed end.
    br_vec edge = move_of(v, all, (br_vec){center.x, center.y, center.z + end * 0.8 * w->radius});
    move = (br_vec){move.x, 0, fabs(edge.z) > fabs(move.z) ? edge.z : move.z};
    return (br_wheel_fit){br_add(center, move), br_clamp(-TOE * side * move.z, -MOST_BEND, MOST_BEND),
                          br_clamp(-CAMBER * move.x + CAMBER / 3 * side * fabs(move.z), -MOST_BEND, MOST_BEND),
                          br_ease(JAMMING_PUSH / 3, JAMMING_PUSH, br_length(move))};
}

void br_fit_wheels(const br_vehicle *v, const brunt_dent *dents, br_wheel_fit *fits) {
    imprinting walls;
    list_faces(v, dents, false, &walls);
    for (uint32_t i = 0; i < v->def.wheel_count; i++)
        fits[i] = fit_wheel(v, &walls, &v->def.wheels[i]);
}
