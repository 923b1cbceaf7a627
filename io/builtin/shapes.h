// Closed shells to build models from. Faces are textured by where they are, so courses run on from shell to shell.
#ifndef BR_BUILTIN_SHAPES_H
#define BR_BUILTIN_SHAPES_H

#include "base/array.h"
#include "base/vec.h"
#include "builtin/finishes.h"

typedef struct br_flat {
    double x, y;
} br_flat;

typedef struct br_shape_vertex {
    br_vec position, normal;
    br_flat uv;
} br_shape_vertex;

typedef struct br_shape_part {
    const char *name;
    uint32_t first_triangle;
} br_shape_part;

typedef struct br_shapes {
    br_arena *arena;
    BR_ARRAY(br_shape_vertex) vertices;
    br_indices indices, finishes;
    BR_ARRAY(br_shape_part) parts;

    // Where new shapes go: they are turned about Y, a quarter taking +Z to +X, and then moved.
    uint32_t quarter_turns;
    br_vec origin;
} br_shapes;

// Places new shapes at `origin`, which is given in the turned frame.
void br_shapes_place(br_shapes *shapes, uint32_t quarter_turns, br_vec origin);

// New shapes belong to a part of this name. A model that names none is one part.
void br_shapes_name(br_shapes *shapes, const char *name);

// The level unit vector at a share of a turn from +Z towards +X.
br_vec br_heading(double share);

// A triangle or a quad, which is not moved to where new shapes go.
void br_shapes_polygon(br_shapes *shapes, const br_shape_vertex *corners, uint32_t count, br_finish finish);

void br_add_box(br_shapes *shapes, br_vec min, br_vec max, br_finish finish);

// An anticlockwise outline in XY, drawn out from `back` to `front` along Z. Sides that face upwards take `top`.
// Its ends are filled by a ladder from the first point and the last, which suits any convex outline and a chevron.
void br_add_prism(br_shapes *shapes, const br_flat *outline, uint32_t count, double back, double front,
                  br_finish finish, br_finish top);

// A box with a hole through it along Z, leaving `border` all round.
void br_add_frame(br_shapes *shapes, br_vec min, br_vec max, double border, br_finish finish);

// A profile of radii and heights, from the bottom up, spun round Y. `flute_depth` is a share of the radius: if it is
// above 0, there is a flute in every four sides.
void br_add_turned(br_shapes *shapes, const br_flat *profile, uint32_t count, uint32_t sides, double flute_depth,
                   br_finish finish);

// A ball that rests on the ground.
void br_add_ball(br_shapes *shapes, double radius, br_finish finish);

// A place on a path. Outlines stand across it, with their x along `right` and their y straight up.
typedef struct br_station {
    br_vec origin, right;
} br_station;

// An outline as for br_add_prism, drawn along a path that runs away from whoever sees it anticlockwise. The texture
// of the top is centred on x = 0, and follows the path.
void br_add_swept(br_shapes *shapes, const br_flat *outline, uint32_t count, const br_station *path, uint32_t stations,
                  br_finish finish, br_finish top);

typedef br_finish br_finish_fn(br_vec center, br_vec normal);

// One shell: a box less some other boxes, which must not meet only along an edge.
void br_add_carved(br_shapes *shapes, br_bounds solid, const br_bounds *hollows, uint32_t count, br_finish_fn *finish);

// car.c
void br_add_sedan(br_shapes *shapes);
void br_add_hatchback(br_shapes *shapes);
void br_add_van(br_shapes *shapes);
void br_add_pickup(br_shapes *shapes);

// deck.c
void br_add_deck(br_shapes *shapes);
void br_add_overpass(br_shapes *shapes);
void br_add_highway(br_shapes *shapes);

// helicopter.c
void br_add_helicopter(br_shapes *shapes);

// roadside.c
void br_add_roadside(br_shapes *shapes);

// house.c
void br_add_house(br_shapes *shapes);

// tower.c
void br_add_tower(br_shapes *shapes);

// weapons.c
void br_add_handgun(br_shapes *shapes);
void br_add_smg(br_shapes *shapes);
void br_add_shotgun(br_shapes *shapes);
void br_add_rifle(br_shapes *shapes);
void br_add_grenade(br_shapes *shapes);
void br_add_blade(br_shapes *shapes);

#endif
