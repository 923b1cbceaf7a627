// Road bridges. A road runs along X, bends towards -Z and rises to a crest, so no plane follows it.
#include "builtin/shapes.h"

enum { MOST_STATIONS = 32 };

// m
typedef struct road {
    double length, bend_radius, end_height, crest;
    double shift;  // Of its middle towards +Z.
    double wider;  // Than 8 m, on each side.
    double deeper; // Than 0.9 m.
    double station_spacing;
} road;

static const road DECK = {24, 36, 4.2, 0.6, 1, 0, 0, 1};
static const road UPPER = {100, 240, 10.2, 1.3, 1, 1.6, 0.45, 2.5}, LOWER = {64, 400, 3.9, 0.5, 0, 1.1, 0.1, 4};

// `along` is in metres from the middle. The origin is on the crown of the road.
static br_station station_at(const road *r, double along) {
    br_vec right = br_heading(along / (2 * BR_PI * r->bend_radius)), origin = br_scale(right, r->bend_radius);
    double share = 2 * along / r->length;
    return (br_station){
        {origin.x, r->end_height + r->crest * (1 - share * share), origin.z - r->bend_radius + r->shift}, right};
}

static void sweep(br_shapes *shapes, const road *r, const double span[2], const br_flat *outline, uint32_t count,
                  br_finish top) {
    br_station path[MOST_STATIONS];
    uint32_t stations = (uint32_t)((span[1] - span[0]) / r->station_spacing) + 1;
    for (uint32_t i = 0; i < stations; i++)
        path[i] = station_at(r, (span[1] - span[0]) * i / (stations - 1) + span[0]);
    br_add_swept(shapes, outline, count, path, stations, BR_CAST_CONCRETE, top);
}

static void add_slab(br_shapes *shapes, const road *r, const double span[2]) {
    enum { POINTS = 14, UNDERSIDE = 6 };
    // The underside from the back to the front, then the cambered road on the way back.
    br_flat outline[POINTS] = {{-4, -0.5},  {-2.4, -0.9},   {-1.2, -0.9},  {0, -0.9},    {1.2, -0.9},
                               {2.4, -0.9}, {4, -0.5},      {4, -0.16},    {2.4, -0.06}, {1.2, -0.015},
                               {0, 0},      {-1.2, -0.015}, {-2.4, -0.06}, {-4, -0.16}};
    for (int i = 0; i < POINTS; i++) {
        outline[i].x *= 1 + r->wider / 4;
        outline[i].y -= i > 0 && i < UNDERSIDE ? r->deeper : 0;
    }
    sweep(shapes, r, span, outline, POINTS, BR_ROAD);
}

// A safety barrier with a sloping foot, sunk a little into the deck. `hand` is 1 for the front one and -1 for the back.
static void add_parapet(br_shapes *shapes, const road *r, const double span[2], double hand) {
    enum { POINTS = 6 };
    static const br_flat FRONT[POINTS] = {{4.04, -0.26}, {4.04, 0.1}, {4.04, 0.75},
                                          {3.8, 0.75},   {3.7, 0.1},  {3.5, -0.26}};
    br_flat outline[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        br_flat point = FRONT[hand > 0 ? i : POINTS - 1 - i];
        outline[i] = (br_flat){hand * (point.x + r->wider), point.y};
    }
    sweep(shapes, r, span, outline, POINTS, BR_CAST_CONCRETE);
}

// A blade that flares into a head, which reaches `into` the deck.
static void add_pier(br_shapes *shapes, const road *r, double along, double half_thickness, double into) {
    double head = station_at(r, along).origin.y - 0.9 - r->deeper + into, size = 1 + r->wider / 3;
    br_station path[] = {station_at(r, along - half_thickness), station_at(r, along + half_thickness)};
    path[0].origin.y = path[1].origin.y = 0;
    double waist = 1.1 * size, brim = 2.2 * size, neck = head - 1.5 * size, chin = head - 0.6 * size;
    br_flat outline[] = {{waist, 0},    {waist, neck}, {brim, chin},   {brim, head},
                         {-brim, head}, {-brim, chin}, {-waist, neck}, {-waist, 0}};
    br_add_swept(shapes, outline, BR_COUNT_OF(outline), path, 2, BR_CAST_CONCRETE, BR_CAST_CONCRETE);
}

void br_add_deck(br_shapes *shapes) {
    static const char *const PIER_NAMES[] = {"pier_0", "pier_1", "pier_2"};
    const double span[] = {-DECK.length / 2, DECK.length / 2}, pier_spacing = 10;
    br_shapes_name(shapes, "deck");
    add_slab(shapes, &DECK, span);
    br_shapes_name(shapes, "parapet_back");
    add_parapet(shapes, &DECK, span, -1);
    br_shapes_name(shapes, "parapet_front");
    add_parapet(shapes, &DECK, span, 1);
    for (int i = 0; i < 3; i++) {
        br_shapes_name(shapes, PIER_NAMES[i]);
        add_pier(shapes, &DECK, (i - 1) * pier_spacing, 0.45, 0.1);
    }
}

static void add_region(br_shapes *shapes, const char *name, const road *r, double from, double to) {
    br_shapes_name(shapes, name);
    add_slab(shapes, r, (double[]){from, to});
    add_parapet(shapes, r, (double[]){from, to}, -1);
    add_parapet(shapes, r, (double[]){from, to}, 1);
}

// One road over another, in five parts that do not overlap. The upper one has a joint over each of the two supports.
void br_add_overpass(br_shapes *shapes) {
    const double joint = 16, gap = 0.03, end = UPPER.length / 2, far_pier = 42;
    add_region(shapes, "west", &UPPER, -end, -joint - gap);
    add_pier(shapes, &UPPER, -far_pier, 0.9, 0.1);
    add_region(shapes, "middle", &UPPER, -joint + gap, joint - gap);
    add_region(shapes, "east", &UPPER, joint + gap, end);
    add_pier(shapes, &UPPER, far_pier, 0.9, 0.1);
    br_shapes_name(shapes, "supports");
    add_pier(shapes, &UPPER, -joint, 0.9, -gap);
    add_pier(shapes, &UPPER, joint, 0.9, -gap);
    br_shapes_place(shapes, 1, br_splat(0));
    add_region(shapes, "lower", &LOWER, -LOWER.length / 2, LOWER.length / 2);
    for (int i = 0; i < 4; i++)
        add_pier(shapes, &LOWER, (double[]){-29, -15, 15, 29}[i], 0.5, 0.1);
}

// Four straight lanes of 400 m along Z, between barriers. The road is 0.2 m up.
void br_add_highway(br_shapes *shapes) {
    const br_station path[] = {{{0, 0, 200}, {1, 0, 0}}, {{0, 0, -200}, {1, 0, 0}}};
    const br_flat slab[] = {{-8.6, 0}, {8.6, 0}, {8.6, 0.2}, {-8.6, 0.2}};
    br_shapes_name(shapes, "road");
    br_add_swept(shapes, slab, BR_COUNT_OF(slab), path, 2, BR_CAST_CONCRETE, BR_MOTORWAY);
    br_shapes_name(shapes, "barriers");
    for (int side = -1; side <= 1; side += 2) {
        double x = side * 8.2;
        const br_flat barrier[] = {{x - 0.3, 0.1}, {x + 0.3, 0.1}, {x + 0.15, 1.15}, {x - 0.15, 1.15}};
        br_add_swept(shapes, barrier, BR_COUNT_OF(barrier), path, 2, BR_CAST_CONCRETE, BR_CAST_CONCRETE);
    }
}
