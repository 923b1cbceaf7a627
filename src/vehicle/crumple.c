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

static double depth_over(const br_vehicle *v, const brunt_dent *dents, brunt_face face, br_vec point) {
    br_imprint imprints[BRUNT_MAX_LINKS];
    double depth = 0;
    for (uint32_t i = br_list_imprints(v, dents, face, imprints); i-- > 0;)
        depth = br_max(depth, br_imprint_across(&imprints[i], (float)br_component(point, br_across_axis(face))) *
                                  (face == BRUNT_FACE_ROOF ? br_imprint_along(&imprints[i], (float)point.z) : 1));
    return depth;
}

br_vec br_crumple_at(const br_vehicle *v, const brunt_dent *dents, br_vec point) {
    br_vec move = {0};
    for (brunt_face face = 0; face < BRUNT_FACES; face++) {
        double depth = depth_over(v, dents, face, point);
        move = depth > 0 ? br_add(move, br_push_in(v, face, depth, point)) : move;
    }
    return move;
}

br_wheel_fit br_fit_wheel(const br_vehicle *v, const brunt_dent *dents, uint32_t wheel) {
    const brunt_wheel *w = &v->def.wheels[wheel];
    br_vec center = br_widen(w->center), move = br_crumple_at(v, dents, center);
    double side = center.x > 0 ? 1 : -1, end = center.z > 0 ? 1 : -1;
    // It goes as far as its leading edge has been pushed, or it would stand out of the crushed end.
    br_vec edge = br_crumple_at(v, dents, (br_vec){center.x, center.y, center.z + end * 0.8 * w->radius});
    move = (br_vec){move.x, 0, fabs(edge.z) > fabs(move.z) ? edge.z : move.z};
    return (br_wheel_fit){br_add(center, move), br_clamp(-TOE * side * move.z, -MOST_BEND, MOST_BEND),
                          br_clamp(-CAMBER * move.x + CAMBER / 3 * side * fabs(move.z), -MOST_BEND, MOST_BEND),
                          br_ease(JAMMING_PUSH / 3, JAMMING_PUSH, br_length(move))};
}
