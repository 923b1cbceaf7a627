// A two-storey brick house, in metres, with its ridge along X and its door towards +Z.
//
// Parts sink a little into each other rather than lie flush, so that no two faces share a plane and flicker.
#include "builtin/shapes.h"

#define HALF_WIDTH 4.5
#define HALF_DEPTH 3.2
#define WALL 0.4

// Heights above the ground.
#define PLINTH 0.44
#define GROUND_FLOOR 0.5
#define GROUND_CEILING 3.3
#define UPPER_FLOOR 3.55
#define UPPER_CEILING 6.0
#define EAVES 6.2

#define PITCH 0.8 // Rise over run.
#define RIDGE (EAVES + PITCH * HALF_DEPTH)

#define BAY 2.75     // From the middle of one window to the next.
#define OPENING 0.58 // Half the width of a window or a door.

enum { FRONT, RIGHT, BACK, LEFT, SIDES, STOREYS = 2, MAX_OPENINGS = 16 };

static const double SILLS[STOREYS] = {1.3, 4.2}, HEADS[STOREYS] = {2.85, 5.55};

typedef struct opening {
    uint32_t side;
    bool is_door;
    double along; // To the right of the wall's middle, seen from outside.
    double bottom, top;
} opening;

static double reach_of(uint32_t side) {
    return side % 2 ? HALF_WIDTH : HALF_DEPTH;
}

static uint32_t list_openings(opening *out) {
    uint32_t count = 0;
    for (uint32_t side = FRONT; side < SIDES; side++) {
        int outer_bay = side == FRONT || side == BACK;
        for (int bay = -outer_bay; bay <= outer_bay; bay++) {
            for (int storey = 0; storey < STOREYS; storey++) {
                bool is_door = side == FRONT && bay == 0 && storey == 0;
                out[count++] =
                    (opening){side, is_door, bay * BAY, is_door ? GROUND_FLOOR : SILLS[storey], HEADS[storey]};
            }
        }
    }
    return count;
}

// From the wall's inner face outwards.
static br_bounds hollow_of(opening o) {
    double out = (o.side == FRONT || o.side == RIGHT ? 2 : -2) * reach_of(o.side);
    double middle = o.side == FRONT || o.side == LEFT ? o.along : -o.along;
    double in = out > 0 ? reach_of(o.side) - WALL : WALL - reach_of(o.side);
    br_vec near = {middle - OPENING, o.bottom, in}, far = {middle + OPENING, o.top, out};
    if (o.side % 2) {
        BR_SWAP(double, near.x, near.z);
        BR_SWAP(double, far.x, far.z);
    }
    return br_bounds_add((br_bounds){near, near}, far);
}

static br_finish masonry_finish(br_vec center, br_vec normal) {
    const double slack = 0.01;
    if (fabs(center.x) > HALF_WIDTH - WALL + slack || fabs(center.z) > HALF_DEPTH - WALL + slack)
        return BR_BRICK;
    return normal.y > 0.5 ? BR_FLOORBOARDS : BR_PLASTER;
}

// The walls and floors are one shell.
static void add_masonry(br_shapes *s, const opening *openings, uint32_t count) {
    const double x = HALF_WIDTH - WALL, z = HALF_DEPTH - WALL;
    br_bounds hollows[STOREYS + MAX_OPENINGS] = {{{-x, GROUND_FLOOR, -z}, {x, GROUND_CEILING, z}},
                                                 {{-x, UPPER_FLOOR, -z}, {x, UPPER_CEILING, z}}};
    for (uint32_t i = 0; i < count; i++)
        hollows[STOREYS + i] = hollow_of(openings[i]);
    br_bounds block = {{-HALF_WIDTH, PLINTH - 0.1, -HALF_DEPTH}, {HALF_WIDTH, EAVES, HALF_DEPTH}};
    br_add_carved(s, block, hollows, STOREYS + count, masonry_finish);
    br_add_box(s, (br_vec){-HALF_WIDTH - 0.1, 0, -HALF_DEPTH - 0.1},
               (br_vec){HALF_WIDTH + 0.1, PLINTH, HALF_DEPTH + 0.1}, BR_ASHLAR);
}

// A box that is centred on X.
static void add_bar(br_shapes *s, double half_width, double bottom, double top, double back, double front,
                    br_finish finish) {
    br_add_box(s, (br_vec){-half_width, bottom, back}, (br_vec){half_width, top, front}, finish);
}

// A frame, a pane and a cross of glazing bars, with the frame's face at `z`.
static void add_sash(br_shapes *s, double half_width, double bottom, double top, double z) {
    double meeting = bottom + 0.58 * (top - bottom);
    br_add_frame(s, (br_vec){-half_width - 0.02, bottom - 0.02, z - 0.14}, (br_vec){half_width + 0.02, top + 0.02, z},
                 0.12, BR_WHITE_PAINT);
    add_bar(s, half_width - 0.06, bottom + 0.06, top - 0.06, z - 0.1, z - 0.045, BR_GLASS);
    add_bar(s, 0.028, bottom + 0.04, top - 0.04, z - 0.115, z - 0.02, BR_WHITE_PAINT);
    add_bar(s, half_width - 0.04, meeting - 0.03, meeting + 0.03, z - 0.125, z - 0.01, BR_WHITE_PAINT);
}

static void add_lintel(br_shapes *s, double head) {
    br_flat wedge[] = {{-OPENING - 0.06, head - 0.01},
                       {OPENING + 0.06, head - 0.01},
                       {OPENING + 0.18, head + 0.28},
                       {-OPENING - 0.18, head + 0.28}};
    br_add_prism(s, wedge, 4, -0.16, 0.04, BR_STONE, BR_STONE);
}

static void add_window(br_shapes *s, opening o) {
    add_sash(s, OPENING, o.bottom, o.top, -0.09);
    add_lintel(s, o.top);
    add_bar(s, OPENING + 0.12, o.bottom - 0.12, o.bottom + 0.015, -0.16, 0.12, BR_STONE);
    for (int hand = -1; hand <= 1; hand += 2) {
        double middle = hand * (OPENING + 0.26);
        br_add_box(s, (br_vec){middle - 0.24, o.bottom + 0.04, -0.03}, (br_vec){middle + 0.24, o.top - 0.04, 0.06},
                   BR_PAINTED_BOARDS);
    }
}

static void add_door(br_shapes *s, opening o) {
    double transom = o.top - 0.42;
    br_add_frame(s, (br_vec){-OPENING - 0.02, o.bottom - 0.09, -0.28}, (br_vec){OPENING + 0.02, o.top + 0.02, -0.1},
                 0.12, BR_WHITE_PAINT);
    add_bar(s, OPENING - 0.06, o.bottom - 0.02, transom, -0.24, -0.15, BR_PAINTED_BOARDS);
    add_bar(s, OPENING - 0.04, transom - 0.04, transom + 0.05, -0.26, -0.12, BR_WHITE_PAINT);
    add_bar(s, OPENING - 0.07, transom + 0.02, o.top - 0.06, -0.22, -0.17, BR_GLASS);
    add_lintel(s, o.top);
}

// Corner stones, long and short by turns, and the bands of stone that run round between the storeys and under the
// eaves.
static void add_dressings(br_shapes *s, uint32_t side) {
    enum { QUOINS = 11 };
    const double cornice = EAVES - 0.3, course = (cornice - PLINTH) / QUOINS, corner = reach_of(side + 1);
    br_shapes_place(s, side, (br_vec){0, 0, reach_of(side)});
    for (uint32_t i = 0; i < QUOINS; i++) {
        double bottom = PLINTH + i * course, near = (i + side) % 2 ? 0.3 : 0.52, far = 0.82 - near;
        br_add_box(s, (br_vec){corner - near, bottom + 0.015, -far},
                   (br_vec){corner + 0.045, bottom + course - 0.015, 0.045}, BR_STONE);
    }
    add_bar(s, corner - 0.15, GROUND_CEILING + 0.1, UPPER_FLOOR + 0.03, -0.1, 0.03, BR_STONE);
    // Each length takes one corner and ends inside the next, which is a little larger.
    double proud = side % 2 ? 0.07 : 0.085;
    add_bar(s, corner + (side % 2 ? -0.05 : proud), cornice + 0.07 - proud, EAVES + proud - 0.06, -0.2, proud,
            BR_STONE);
}

// An upside-down V along Z whose underside peaks at `peak`.
static void add_chevron(br_shapes *s, double half_span, double peak, double pitch, double thickness, double back,
                        double front, br_finish top) {
    double foot = peak - pitch * half_span;
    br_flat outline[] = {{-half_span, foot},    {0, peak},
                         {half_span, foot},     {half_span, foot + thickness},
                         {0, peak + thickness}, {-half_span, foot + thickness}};
    br_add_prism(s, outline, 6, back, front, BR_WHITE_PAINT, top);
}

static void add_gable(br_shapes *s, double half_span, double foot, double shoulder, double pitch, double back,
                      double front, br_finish finish) {
    br_flat outline[] = {{-half_span, foot},
                         {half_span, foot},
                         {half_span, shoulder},
                         {0, shoulder + pitch * half_span},
                         {-half_span, shoulder}};
    br_add_prism(s, outline, 5, back, front, finish, finish);
}

static void add_chimney(br_shapes *s, uint32_t side) {
    const double top = RIDGE + 1.25;
    br_shapes_place(s, side, (br_vec){0, 0, HALF_WIDTH - 0.62});
    add_bar(s, 0.6, RIDGE - 0.75, top, -0.36, 0.36, BR_BRICK);
    add_bar(s, 0.68, top - 0.06, top + 0.12, -0.44, 0.44, BR_STONE);
    br_flat pot[] = {{0.19, top + 0.1}, {0.14, top + 0.52}, {0.18, top + 0.62}};
    for (int hand = -1; hand <= 1; hand += 2) {
        br_shapes_place(s, side, (br_vec){hand * 0.3, 0, HALF_WIDTH - 0.62});
        br_add_turned(s, pot, 3, 8, 0, BR_CLAY);
    }
}

static void add_roof(br_shapes *s) {
    const double span = HALF_DEPTH + 0.45, verge = HALF_WIDTH + 0.35, underside = RIDGE + 0.12, thickness = 0.24;
    br_shapes_place(s, RIGHT, br_splat(0));
    add_chevron(s, span, underside, PITCH, thickness, -verge, verge, BR_SLATE);
    double crest = underside + thickness;
    br_flat ridge[] = {{-0.2, crest - 0.19}, {0.2, crest - 0.19}, {0.1, crest + 0.06}, {-0.1, crest + 0.06}};
    br_add_prism(s, ridge, 4, 0.05 - verge, verge - 0.05, BR_CLAY, BR_CLAY);
    for (uint32_t side = FRONT; side < SIDES; side++) {
        br_shapes_place(s, side, (br_vec){0, 0, reach_of(side)});
        if (side == FRONT || side == BACK) {
            // The wall plate, which closes the gap between the walls and the roof.
            add_bar(s, HALF_WIDTH - 0.1, EAVES - 0.05, EAVES + 0.22, -0.3, -0.04, BR_WHITE_PAINT);
            continue;
        }
        add_gable(s, HALF_DEPTH - 0.015, EAVES - 0.08, EAVES + 0.2, PITCH, 0.02 - WALL, -0.015, BR_BRICK);
        add_chevron(s, span + 0.04, underside - 0.06, PITCH, thickness + 0.12, 0.28, 0.4, BR_WHITE_PAINT);
        add_sash(s, 0.36, EAVES + 0.65, EAVES + 1.5, 0.07);
        add_bar(s, 0.48, EAVES + 0.54, EAVES + 0.655, -0.1, 0.14, BR_STONE);
        add_chimney(s, side);
    }
}

static void add_dormer(br_shapes *s, double x) {
    const double face = HALF_DEPTH - 0.3, sill = EAVES + 0.76, shoulder = sill + 0.95, half_width = 0.62, pitch = 0.7;
    // Its cheeks follow the roof's slope, so that it does not fill the attic.
    br_shapes_place(s, LEFT, (br_vec){face, 0, -x});
    br_flat cheek[] = {{0, sill - 0.3}, {0, shoulder}, {-1.25 / PITCH, shoulder}};
    br_add_prism(s, cheek, 3, -half_width, half_width, BR_PLASTER, BR_PLASTER);
    br_shapes_place(s, FRONT, (br_vec){x, 0, face});
    add_gable(s, half_width + 0.03, shoulder - 0.05, shoulder + 0.04, pitch, -1.6, 0.09, BR_WHITE_PAINT);
    add_chevron(s, half_width + 0.22, shoulder + pitch * half_width + 0.02, pitch, 0.13, -2.0, 0.26, BR_SLATE);
    add_sash(s, 0.44, sill + 0.02, shoulder - 0.1, 0.07);
}

static void add_porch(br_shapes *s) {
    enum { STEPS = 3 };
    const double depth = 1.5, half_width = 1.15, beam = HEADS[0] + 0.12, pitch = 0.5;
    br_shapes_place(s, FRONT, (br_vec){0, 0, HALF_DEPTH});
    for (int i = 0; i < STEPS; i++) {
        double top = (GROUND_FLOOR - 0.02) * (STEPS - i) / STEPS,
               bottom = (GROUND_FLOOR - 0.02) * (STEPS - 1 - i) / STEPS;
        add_bar(s, half_width + 0.1 + 0.14 * i, i + 1 < STEPS ? bottom - 0.02 : 0, top, -0.04 - 0.01 * i,
                depth + 0.1 + 0.32 * i, BR_STONE);
    }
    add_gable(s, half_width, beam, beam + 0.28, pitch, -0.06, depth, BR_WHITE_PAINT);
    add_chevron(s, half_width + 0.2, beam + 0.25 + pitch * half_width, pitch, 0.14, -0.08, depth + 0.16, BR_SLATE);
    br_flat column[] = {{0.2, GROUND_FLOOR - 0.04},
                        {0.2, GROUND_FLOOR + 0.1},
                        {0.15, GROUND_FLOOR + 0.18},
                        {0.125, beam - 0.16},
                        {0.2, beam + 0.02}};
    for (int hand = -1; hand <= 1; hand += 2) {
        br_shapes_place(s, FRONT, (br_vec){hand * (half_width - 0.22), 0, HALF_DEPTH + depth - 0.22});
        br_add_turned(s, column, 5, 10, 0, BR_WHITE_PAINT);
    }
}

void br_add_house(br_shapes *shapes) {
    opening openings[MAX_OPENINGS];
    uint32_t count = list_openings(openings);
    add_masonry(shapes, openings, count);
    for (uint32_t i = 0; i < count; i++) {
        br_shapes_place(shapes, openings[i].side, (br_vec){openings[i].along, 0, reach_of(openings[i].side)});
        (openings[i].is_door ? add_door : add_window)(shapes, openings[i]);
    }
    for (uint32_t side = FRONT; side < SIDES; side++)
        add_dressings(shapes, side);
    add_roof(shapes);
    add_dormer(shapes, -1.75);
    add_dormer(shapes, 1.75);
    add_porch(shapes);
}
