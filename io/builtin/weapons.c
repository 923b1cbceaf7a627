// The built-in weapons. Each is slabs that are drawn from the side, with its grip at the origin and its muzzle along
// +Z.
#include "builtin/shapes.h"

// A convex outline of four corners, anticlockwise with x forwards, and how thick it is. In metres.
typedef struct slab {
    br_flat outline[4];
    double thickness;
    br_finish finish;
} slab;

#define BAR(back, low, front, high)                                                                                    \
    {                                                                                                                  \
        {back, low}, {front, low}, {front, high}, {                                                                    \
            back, high                                                                                                 \
        }                                                                                                              \
    }
#define GRIP                                                                                                           \
    { {{-0.04, -0.055}, {0.005, -0.06}, {0.03, 0.045}, {-0.02, 0.045}}, 0.028, BR_BLACK_PLASTIC }
#define GUARD                                                                                                          \
    {BAR(0.015, 0.002, 0.07, 0.009), 0.01, BR_GUNMETAL}, {                                                             \
        BAR(0.064, 0.005, 0.073, 0.047), 0.012, BR_GUNMETAL                                                            \
    }

// clang-format off
static const slab HANDGUN[] = {GRIP, GUARD, {BAR(-0.028, 0.032, 0.15, 0.05), 0.024, BR_BLACK_PLASTIC}, {BAR(-0.032, 0.047, 0.168, 0.076), 0.03, BR_GUNMETAL},
    {BAR(0.15, 0.07, 0.16, 0.082), 0.005, BR_GUNMETAL}};
static const slab SMG[] = {GRIP, GUARD, {BAR(-0.06, 0.04, 0.21, 0.098), 0.04, BR_GUNMETAL}, {BAR(0.18, 0.043, 0.29, 0.088), 0.046, BR_BLACK_PLASTIC},
    {BAR(0.28, 0.061, 0.338, 0.079), 0.018, BR_GUNMETAL}, {{{0.125, -0.1}, {0.16, -0.09}, {0.135, 0.05}, {0.1, 0.05}}, 0.022, BR_GUNMETAL},
    {BAR(-0.22, 0.066, -0.05, 0.082), 0.016, BR_GUNMETAL}, {BAR(-0.235, -0.01, -0.215, 0.09), 0.03, BR_BLACK_PLASTIC},
    {BAR(0.262, 0.08, 0.276, 0.118), 0.012, BR_GUNMETAL}};
static const slab SHOTGUN[] = {GUARD, {{{-0.05, -0.03}, {0.03, 0.01}, {0.02, 0.07}, {-0.06, 0.03}}, 0.032, BR_TIMBER},
    {{{-0.31, -0.1}, {-0.04, -0.02}, {-0.045, 0.025}, {-0.3, 0.02}}, 0.036, BR_TIMBER}, {BAR(0.012, 0.025, 0.21, 0.085), 0.038, BR_GUNMETAL},
    {BAR(0.2, 0.059, 0.678, 0.081), 0.022, BR_GUNMETAL}, {BAR(0.195, 0.032, 0.6, 0.052), 0.02, BR_GUNMETAL}, {BAR(0.28, 0.02, 0.47, 0.064), 0.046, BR_TIMBER}};
static const slab RIFLE[] = {GRIP, GUARD, {BAR(-0.05, 0.035, 0.2, 0.098), 0.038, BR_GUNMETAL}, {BAR(0.19, 0.05, 0.45, 0.094), 0.046, BR_BLACK_PLASTIC},
    {BAR(0.44, 0.067, 0.6, 0.083), 0.016, BR_GUNMETAL}, {BAR(0.59, 0.063, 0.638, 0.087), 0.024, BR_GUNMETAL},
    {{{0.125, -0.11}, {0.185, -0.09}, {0.155, 0.045}, {0.092, 0.045}}, 0.024, BR_BLACK_PLASTIC},
    {{{-0.27, -0.03}, {-0.04, 0.055}, {-0.04, 0.092}, {-0.265, 0.09}}, 0.034, BR_BLACK_PLASTIC},
    {BAR(0.04, 0.09, 0.1, 0.118), 0.014, BR_GUNMETAL}, {BAR(0, 0.112, 0.15, 0.142), 0.03, BR_BLACK_PLASTIC}};
static const slab BLADE[] = {{BAR(-0.12, -0.014, 0.07, 0.014), 0.024, BR_BLACK_PLASTIC}, {BAR(0.065, -0.04, 0.077, 0.04), 0.04, BR_GUNMETAL},
    {{{0.07, -0.017}, {0.68, -0.005}, {0.76, 0.028}, {0.07, 0.017}}, 0.006, BR_ALLOY}};
static const slab LEVER[] = {{BAR(-0.013, 0.03, 0.013, 0.058), 0.022, BR_GUNMETAL}, {{{0.04, -0.02}, {0.045, -0.018}, {0.012, 0.062}, {0.002, 0.055}}, 0.012, BR_ALLOY}};
// clang-format on

static void add_slabs(br_shapes *shapes, const slab *slabs, size_t count) {
    br_shapes_place(shapes, 3, (br_vec){0});
    for (const slab *s = slabs; s < slabs + count; s++)
        br_add_prism(shapes, s->outline, 4, -s->thickness / 2, s->thickness / 2, s->finish, s->finish);
}

void br_add_handgun(br_shapes *shapes) {
    add_slabs(shapes, HANDGUN, BR_COUNT_OF(HANDGUN));
}

void br_add_smg(br_shapes *shapes) {
    add_slabs(shapes, SMG, BR_COUNT_OF(SMG));
}

void br_add_shotgun(br_shapes *shapes) {
    add_slabs(shapes, SHOTGUN, BR_COUNT_OF(SHOTGUN));
}

void br_add_rifle(br_shapes *shapes) {
    add_slabs(shapes, RIFLE, BR_COUNT_OF(RIFLE));
}

void br_add_blade(br_shapes *shapes) {
    add_slabs(shapes, BLADE, BR_COUNT_OF(BLADE));
}

void br_add_grenade(br_shapes *shapes) {
    static const br_flat BODY[] = {{0.014, -0.04}, {0.029, -0.026}, {0.034, -0.002}, {0.029, 0.022}, {0.015, 0.036}};
    br_add_turned(shapes, BODY, BR_COUNT_OF(BODY), 16, 0, BR_GREEN_PAINT);
    add_slabs(shapes, LEVER, BR_COUNT_OF(LEVER));
}
