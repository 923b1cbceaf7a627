// The shapes that each face buckles into. Sheet metal keeps its length, so what a dent takes from a panel's span comes
// out as a tent, a bulge and creases. They are worked out once, and a dent only scales them.
#include "vehicle/vehicle.h"

#define CREASE_SPACING 3.1 // In nodes.
#define WANDER 4.5         // Nodes, over which a crease changes its course.

typedef struct folding {
    const br_vehicle *v;
    brunt_face face;
    br_vec node;  // In nodes.
    br_vec at;    // m
    double depth; // From 0 at the face to 1 at the end of the zone.
    double top;   // m, of the bodywork over this column.
} folding;

static double corner_value(uint64_t seed, int64_t x, int64_t y, int64_t z) {
    return (double)(br_mix(seed + (uint64_t)(x * 73856093 + y * 19349663 + z * 83492791)) >> 40) / (1 << 23) - 1;
}

// From -1 to 1.
static double noise(const folding *f, uint32_t layer, double size) {
    br_vec p = br_scale(f->node, 1 / size), cell = {floor(p.x), floor(p.y), floor(p.z)}, t = br_sub(p, cell);
    uint64_t seed = br_random_for(f->v->def.seed, layer * BRUNT_FACES + f->face).state;
    double sum = 0;
    for (int k = 0; k < 8; k++)
        sum +=
            (k & 1 ? t.x : 1 - t.x) * (k & 2 ? t.y : 1 - t.y) * (k & 4 ? t.z : 1 - t.z) *
            corner_value(seed, (int64_t)cell.x + (k & 1), (int64_t)cell.y + (k >> 1 & 1), (int64_t)cell.z + (k >> 2));
    return sum;
}

// Sharp ridges and valleys that follow one another along an axis, wander, and come and go.
static double creases(const folding *f, uint32_t layer, int axis) {
    double phase = br_component(f->node, axis) / CREASE_SPACING + 0.9 * noise(f, layer, WANDER);
    double zigzag = 4 * fabs(phase - br_round(phase)) - 1;
    return zigzag * (0.7 + 0.6 * noise(f, layer + 1, WANDER)) + 0.55 * noise(f, layer + 2, 1.4);
}

static double tent(double x, double from, double ridge, double to) {
    return br_max(0, br_min((x - from) / (ridge - from), (to - x) / (to - ridge)));
}

// -1 to 1 across the car.
static double sideways(const folding *f) {
    return br_clamp(2 * f->at.x / (f->v->shown.bounds.max.x - f->v->shown.bounds.min.x), -1, 1);
}

static br_vec fold_end(const folding *f) {
    double side = sideways(f), upper = br_ease(0.5, 0.98, f->at.y / f->top), outer = br_ease(0.45, 1, fabs(side));
    double ridge = 0.5 + 0.1 * noise(f, 0, 2 * WANDER), near = 1 - br_ease(0.45, 1, f->depth);
    double lift = (1 - 0.72 * br_ease(0.66, 1, fabs(side))) * tent(f->depth, 0.1, ridge, 0.95);
    double bulge = 0.3 * tent(f->depth, 0, 0.7 * ridge, 0.8) * br_ease(0.15, 0.7, f->at.y / f->top);
    return (br_vec){(side > 0 ? outer : -outer) * (bulge + 0.15 * near * creases(f, 1, 2)),
                    upper * lift + near * (0.03 + 0.08 * upper) * creases(f, 4, 2),
                    0.1 * near * near * (creases(f, 7, 0) + creases(f, 10, 1) - 0.7) * br_face_sign(f->face)};
}

static br_vec fold_side(const folding *f) {
    double near = 1 - br_ease(0.2, 1, f->depth), upper = br_ease(0.75, 1, f->at.y / f->top);
    return (br_vec){near * (0.1 * creases(f, 1, 2) + 0.07 * creases(f, 4, 1)),
                    near * (0.06 * creases(f, 7, 2) + 0.25 * upper), 0.04 * near * noise(f, 10, 2)};
}

// Pillars kink outwards, half way up.
static br_vec fold_roof(const folding *f) {
    double side = sideways(f), near = 1 - br_ease(0.2, 1, f->depth);
    return (br_vec){0.3 * side * fabs(side) * tent(f->depth, 0.05, 0.5, 1) + 0.05 * near * noise(f, 0, 2),
                    near * (0.13 * creases(f, 1, 2) + 0.1 * creases(f, 4, 0)), 0.05 * near * noise(f, 7, 2)};
}

static double top_of(const br_vehicle *v, const br_bvh *bvh, br_vec at) {
    brunt_box box = v->shown.bounds;
    br_vec above = {br_clamp(at.x, 0.6 * box.min.x, 0.6 * box.max.x) + 1e-3, box.max.y + 1,
                    br_clamp(at.z, 0.92 * box.min.z, 0.92 * box.max.z)};
    br_hit hit = br_first_hit(&v->s, bvh, above, (br_vec){0, -1, 0}, BR_OFF_OUTLINE);
    return br_max(hit.triangle == BRUNT_NONE ? 0 : above.y - hit.distance, 0.55 * box.max.y);
}

void br_fold_zone(br_vehicle *v, const br_bvh *bvh, brunt_face face) {
    br_zone *zone = &v->zones[face];
    float *out = zone->folds = BR_NEW(v->s.arena, float, 4 * (size_t)zone->size[0] * zone->size[1] * zone->size[2]);
    folding f = {v, face};
    for (uint32_t column = 0; column < zone->size[0] * zone->size[2]; column++) {
        uint32_t x = zone->first[0] + column % zone->size[0], z = zone->first[2] + column / zone->size[0];
        double outline = zone->outline[br_across_axis(face) == 0 ? x : z];
        for (uint32_t y = zone->first[1]; y < zone->first[1] + zone->size[1]; y++, out += 4) {
            f.node = (br_vec){x, y, z};
            f.at = (br_vec){br_node_at(v, 0, x), br_node_at(v, 1, y), br_node_at(v, 2, z)};
            f.top = y == zone->first[1] ? top_of(v, bvh, f.at) : f.top;
            f.depth = (outline - br_dot(f.at, br_face_normal(face))) / (outline - zone->floor);
            br_store(out, face <= BRUNT_FACE_REAR   ? fold_end(&f)
                          : face == BRUNT_FACE_ROOF ? fold_roof(&f)
                                                    : fold_side(&f));
            out[3] = (float)(1 - br_ease(0.5, 1, f.depth));
        }
    }
}
