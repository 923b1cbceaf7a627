// A light helicopter on skids, 9.6 m long, with its mast at z = 0. Its skin is ovals that are joined along Z.
#include "base/angle.h"
#include "builtin/shapes.h"

enum { SIDES = 24, STEPS = 2, BLADE_LENGTHS = 8 };

// m
typedef struct oval {
    double z, middle, half_width, half_height;
} oval;

typedef struct loft {
    const oval *ovals; // From the back.
    uint32_t count;
} loft;

// The part of a loft between two of its ovals, and two of its sides. Side 0 is at the top, and they go round by the
// left.
typedef struct patch {
    const char *name; // NULL to go on with the last.
    uint32_t from, to, low, high;
    br_finish finish;
} patch;

static const oval HULL[] = {{-6.5, 1.95, 0.02, 0.03}, {-6.35, 1.95, 0.11, 0.13}, {-4.6, 1.85, 0.18, 0.21},
                            {-2.8, 1.74, 0.27, 0.31}, {-2.0, 1.52, 0.55, 0.58},  {-1.1, 1.33, 0.78, 0.82},
                            {-0.35, 1.3, 0.84, 0.87}, {0.55, 1.3, 0.85, 0.87},   {0.68, 1.3, 0.85, 0.87},
                            {1.45, 1.27, 0.82, 0.83}, {1.55, 1.26, 0.81, 0.81},  {2.1, 1.13, 0.69, 0.66},
                            {2.55, 0.98, 0.52, 0.45}, {2.9, 0.88, 0.28, 0.23},   {3.02, 0.86, 0.02, 0.02}};
static const oval COWLING[] = {{-2.3, 2.1, 0.02, 0.02}, {-2.1, 2.12, 0.24, 0.2}, {-1.2, 2.2, 0.44, 0.38},
                               {0.1, 2.2, 0.45, 0.38},  {0.8, 2.13, 0.33, 0.22}, {1.2, 2.08, 0.02, 0.02}};

// Together they cover the left half of the hull once.
static const patch PATCHES[] = {{"fuselage", 0, 6, 0, 7, BR_BLUE_PAINT},
                                {NULL, 0, 8, 7, 8, BR_WHITE_PAINT},
                                {NULL, 0, 8, 8, 12, BR_BLUE_PAINT},
                                {NULL, 6, 10, 0, 3, BR_BLUE_PAINT},
                                {NULL, 7, 8, 3, 6, BR_BLUE_PAINT},
                                {NULL, 6, 8, 6, 7, BR_BLUE_PAINT},
                                {NULL, 9, 10, 3, 6, BR_BLUE_PAINT},
                                {NULL, 9, 12, 6, 7, BR_BLUE_PAINT},
                                {NULL, 9, 12, 7, 8, BR_WHITE_PAINT},
                                {NULL, 9, 12, 8, 10, BR_BLUE_PAINT},
                                {NULL, 8, 12, 10, 12, BR_BLUE_PAINT},
                                {NULL, 12, 14, 0, 12, BR_BLUE_PAINT},
                                {"door", 8, 9, 6, 7, BR_BLUE_PAINT},
                                {NULL, 8, 9, 7, 8, BR_WHITE_PAINT},
                                {NULL, 8, 9, 8, 10, BR_BLUE_PAINT},
                                {"window_front", 8, 9, 3, 6, BR_TINTED_GLASS},
                                {"window_rear", 6, 7, 3, 6, BR_TINTED_GLASS},
                                {"windscreen", 10, 12, 0, 6, BR_TINTED_GLASS}};

// A little squarer than an ellipse. `step` counts STEPS to each oval.
static br_vec on_loft(loft l, double step, double side) {
    const double squareness = 0.14;
    uint32_t index = (uint32_t)br_clamp(floor(step / STEPS), 0, l.count - 2);
    double t = step / STEPS - index, angle = 2 * BR_PI * side / SIDES, sine = br_sine(angle), cosine = br_cosine(angle);
    const oval *a = &l.ovals[index], *b = a + 1;
    br_vec middle = br_lerp((br_vec){0, a->middle, a->z}, (br_vec){0, b->middle, b->z}, t);
    br_vec half = br_lerp((br_vec){a->half_width, a->half_height}, (br_vec){b->half_width, b->half_height}, t);
    double swell = 1 + 4 * squareness * sine * sine * cosine * cosine;
    return br_add(middle, (br_vec){half.x * sine * swell, half.y * cosine * swell, 0});
}

// `inset` is in metres. With one, it faces inwards.
static void add_patch(br_shapes *shapes, loft l, patch p, double hand, double inset) {
    for (uint32_t quad = 0; quad < STEPS * (p.to - p.from) * (p.high - p.low); quad++) {
        br_shape_vertex corners[4];
        uint32_t first_step = STEPS * p.from + quad / (p.high - p.low), first_side = p.low + quad % (p.high - p.low);
        for (uint32_t i = 0; i < 4; i++) {
            double step = first_step + (i == 1 || i == 2), side = hand * (first_side + (i >= 2));
            br_vec normal = br_unit(br_cross(br_sub(on_loft(l, step + 1, side), on_loft(l, step - 1, side)),
                                             br_sub(on_loft(l, step, side + 0.5), on_loft(l, step, side - 0.5))));
            corners[(hand > 0) == (inset == 0) ? i : 3 - i] = (br_shape_vertex){
                br_add_scaled(on_loft(l, step, side), normal, -inset), br_scale(normal, inset > 0 ? -1 : 1)};
        }
        br_shapes_polygon(shapes, corners, 4, p.finish);
    }
}

static void add_skin(br_shapes *shapes) {
    const loft hull = {HULL, BR_COUNT_OF(HULL)}, cowling = {COWLING, BR_COUNT_OF(COWLING)};
    const uint32_t first_lined = 5;
    const double lining = 0.02; // m
    for (int hand = 1; hand >= -1; hand -= 2) {
        for (const patch *p = PATCHES; p < PATCHES + BR_COUNT_OF(PATCHES); p++) {
            if (p->name)
                br_shapes_name(shapes, p->name);
            add_patch(shapes, hull, *p, hand, 0);
            patch inside = {NULL, p->from > first_lined ? p->from : first_lined, p->to, p->low, p->high, BR_UNDERSEAL};
            if (p->finish != BR_TINTED_GLASS && p->to < hull.count - 1)
                add_patch(shapes, hull, inside, hand, lining);
        }
        br_shapes_name(shapes, "cowling");
        add_patch(shapes, cowling, (patch){NULL, 0, cowling.count - 1, 0, SIDES / 2, BR_WHITE_PAINT}, hand, 0);
    }
}

static void add_cabin(br_shapes *shapes) {
    br_shapes_name(shapes, "interior");
    br_add_box(shapes, (br_vec){-0.66, 0.65, -0.7}, (br_vec){0.66, 1.95, -0.6}, BR_UNDERSEAL);
    br_add_box(shapes, (br_vec){-0.4, 0.7, 2.1}, (br_vec){0.4, 1.2, 2.35}, BR_BLACK_PLASTIC);
    for (int hand = -1; hand <= 1; hand += 2) {
        br_add_box(shapes, (br_vec){hand * 0.36 - 0.24, 0.65, 0.8}, (br_vec){hand * 0.36 + 0.24, 0.9, 1.4}, BR_CLOTH);
        br_add_box(shapes, (br_vec){hand * 0.36 - 0.22, 0.8, 0.68}, (br_vec){hand * 0.36 + 0.22, 1.6, 0.82}, BR_CLOTH);
    }
}

static void add_skids(br_shapes *shapes) {
    static const br_flat RUNNER[] = {{-1.3, 0}, {1.9, 0}, {1.88, 0.08}, {-1.3, 0.08}};
    static const br_flat TOE[] = {{1.88, 0}, {2.3, 0.22}, {2.26, 0.29}, {1.85, 0.08}};
    br_shapes_name(shapes, "skids");
    for (int hand = -1; hand <= 1; hand += 2) {
        br_shapes_place(shapes, 3, (br_vec){0, 0, hand});
        br_add_prism(shapes, RUNNER, 4, -0.04, 0.04, BR_GUNMETAL, BR_GUNMETAL);
        br_add_prism(shapes, TOE, 4, -0.039, 0.039, BR_GUNMETAL, BR_GUNMETAL);
        for (int i = 0; i < 2; i++) {
            static const br_flat STRUT[] = {{0.96, 0.04}, {1.04, 0.04}, {0.62, 0.66}, {0.52, 0.64}};
            br_shapes_place(shapes, hand > 0 ? 0 : 2, (br_vec){0, 0, hand * (i ? 1.3 : -0.7)});
            br_add_prism(shapes, STRUT, 4, -0.035, 0.035, BR_GUNMETAL, BR_GUNMETAL);
        }
    }
}

static void add_tail(br_shapes *shapes) {
    static const br_flat FIN[] = {{-6.35, 1.95}, {-5.7, 1.95}, {-6.3, 2.95}, {-6.6, 2.95}};
    static const br_flat KEEL[] = {{-6.45, 1.25}, {-6.25, 1.25}, {-5.8, 1.9}, {-6.3, 1.9}};
    br_shapes_name(shapes, "tail");
    br_shapes_place(shapes, 3, br_splat(0));
    br_add_prism(shapes, FIN, 4, -0.035, 0.035, BR_WHITE_PAINT, BR_WHITE_PAINT);
    br_add_prism(shapes, KEEL, 4, -0.03, 0.03, BR_BLUE_PAINT, BR_BLUE_PAINT);
    br_shapes_place(shapes, 0, br_splat(0));
    br_add_box(shapes, (br_vec){-0.95, 1.84, -4.9}, (br_vec){0.95, 1.89, -4.45}, BR_WHITE_PAINT);
    br_add_turned(shapes, (br_flat[]){{0.1, 2.5}, {0.06, 3}}, 2, 10, 0, BR_GUNMETAL);
}

// Each blade is in lengths, so that it can break between them.
static void add_rotors(br_shapes *shapes) {
    const double reach = 5, half_chord = 0.15, height = 3.04;
    br_shapes_name(shapes, "main_rotor");
    br_add_turned(shapes, (br_flat[]){{0.22, 2.98}, {0.24, 3.08}, {0.08, 3.17}}, 3, 10, 0, BR_GUNMETAL);
    for (int i = -BLADE_LENGTHS; i < BLADE_LENGTHS; i++)
        br_add_box(shapes, (br_vec){-half_chord, height - 0.02, reach * i / BLADE_LENGTHS},
                   (br_vec){half_chord, height + 0.02, reach * (i + 1) / BLADE_LENGTHS},
                   i == -BLADE_LENGTHS || i == BLADE_LENGTHS - 1 ? BR_WHITE_PAINT : BR_BLACK_PLASTIC);
    br_shapes_name(shapes, "tail_rotor");
    for (int i = -1; i < 1; i++)
        br_add_box(shapes, (br_vec){0.17, 1.95 + 0.75 * i, -6.17}, (br_vec){0.2, 2.7 + 0.75 * i, -6.03},
                   BR_BLACK_PLASTIC);
}

void br_add_helicopter(br_shapes *shapes) {
    add_skin(shapes);
    add_cabin(shapes);
    add_skids(shapes);
    add_tail(shapes);
    add_rotors(shapes);
}
