// A road bridge of two spans. It runs along X, bends towards -Z and rises to a crest, so no plane follows its road.
#include "builtin/shapes.h"

enum { STATIONS = 25, PIERS = 3 };

// m
static const double LENGTH = 24, BEND_RADIUS = 36, END_HEIGHT = 4.2, CREST = 0.6, PIER_SPACING = 10;

// `along` is in metres from the middle. The origin is on the crown of the road.
static br_station station_at(double along) {
    br_vec right = br_heading(along / (2 * BR_PI * BEND_RADIUS)), origin = br_scale(right, BEND_RADIUS);
    double share = 2 * along / LENGTH;
    return (br_station){{origin.x, END_HEIGHT + CREST * (1 - share * share), origin.z - BEND_RADIUS + 1}, right};
}

// A safety barrier with a sloping foot, sunk a little into the deck. `hand` is 1 for the front one and -1 for the back.
static void add_parapet(br_shapes *shapes, const br_station *path, double hand) {
    enum { POINTS = 6 };
    static const br_flat FRONT[POINTS] = {{4.04, -0.26}, {4.04, 0.1}, {4.04, 0.75},
                                          {3.8, 0.75},   {3.7, 0.1},  {3.5, -0.26}};
    br_flat outline[POINTS];
    for (uint32_t i = 0; i < POINTS; i++) {
        br_flat point = FRONT[hand > 0 ? i : POINTS - 1 - i];
        outline[i] = (br_flat){hand * point.x, point.y};
    }
    br_add_swept(shapes, outline, POINTS, path, STATIONS, BR_CAST_CONCRETE, BR_CAST_CONCRETE);
}

// A blade that flares into a head, which reaches a little into the deck.
static void add_pier(br_shapes *shapes, double along) {
    const double half_thickness = 0.45;
    double head = station_at(along).origin.y - 0.8;
    br_station path[] = {station_at(along - half_thickness), station_at(along + half_thickness)};
    path[0].origin.y = path[1].origin.y = 0;
    br_flat outline[] = {{1.1, 0},     {1.1, head - 1.5},  {2.2, head - 0.6},  {2.2, head},
                         {-2.2, head}, {-2.2, head - 0.6}, {-1.1, head - 1.5}, {-1.1, 0}};
    br_add_swept(shapes, outline, BR_COUNT_OF(outline), path, 2, BR_CAST_CONCRETE, BR_CAST_CONCRETE);
}

void br_add_deck(br_shapes *shapes) {
    // The underside from the back to the front, then the cambered road on the way back.
    static const br_flat SLAB[] = {{-4, -0.5},  {-2.4, -0.9},   {-1.2, -0.9},  {0, -0.9},    {1.2, -0.9},
                                   {2.4, -0.9}, {4, -0.5},      {4, -0.16},    {2.4, -0.06}, {1.2, -0.015},
                                   {0, 0},      {-1.2, -0.015}, {-2.4, -0.06}, {-4, -0.16}};
    static const char *const PIER_NAMES[PIERS] = {"pier_0", "pier_1", "pier_2"};
    br_station path[STATIONS];
    for (uint32_t i = 0; i < STATIONS; i++)
        path[i] = station_at(LENGTH * i / (STATIONS - 1) - LENGTH / 2);
    br_shapes_name(shapes, "deck");
    br_add_swept(shapes, SLAB, BR_COUNT_OF(SLAB), path, STATIONS, BR_CAST_CONCRETE, BR_ROAD);
    br_shapes_name(shapes, "parapet_back");
    add_parapet(shapes, path, -1);
    br_shapes_name(shapes, "parapet_front");
    add_parapet(shapes, path, 1);
    for (int i = 0; i < PIERS; i++) {
        br_shapes_name(shapes, PIER_NAMES[i]);
        add_pier(shapes, (i - 1) * PIER_SPACING);
    }
}
