// What a car and its parts collide as.
#include "base/sort.h"
#include "geometry/hull.h"
#include "vehicle/crumple.h"

enum { PART_POINTS = 12, MOST_CORNERS = 8 };

// The underside is kept this many wheel radii off the ground, and rises beyond the axles, so that it clears a kerb.
#define CLEARANCE 0.62
#define APPROACH 0.16

// m. The middle cell of each face stands proud by this, so that a square hit lands square.
#define PROUD 0.01

#define SLACK 0.002
#define THINNEST 0.02 // m

static br_points_hull hull_of(br_huller *huller, const br_points *points, uint32_t budget) {
    br_points_hull hull = {.count = 0};
    if (points->count >= 4)
        br_make_hull(huller, points->at, points->count, budget, SLACK);
    for (; points->count >= 4 && hull.count < huller->corners.count; hull.count++)
        hull.points[hull.count] = br_narrow(points->at[huller->corners.at[hull.count]]);
    return hull;
}

// Keeps what is on the side of a plane that `sign` points to.
static uint32_t clip(br_vec *corners, uint32_t count, int axis, double at, double sign) {
    br_vec kept[MOST_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count && kept_count + 2 <= MOST_CORNERS; i++) {
        br_vec a = corners[i], b = corners[(i + 1) % count];
        double from = sign * (br_component(a, axis) - at), to = sign * (br_component(b, axis) - at);
        if (from >= 0)
            kept[kept_count++] = a;
        if (from * to < 0)
            kept[kept_count++] = br_lerp(a, b, from / (from - to));
    }
    for (uint32_t i = 0; i < kept_count; i++)
        corners[i] = kept[i];
    return kept_count;
}

static double lowest_at(const br_vehicle *v, double z) {
    double first = -INFINITY, last = INFINITY, radius = 0;
    for (const brunt_wheel *w = v->def.wheels; w < v->def.wheels + v->def.wheel_count; w++) {
        first = br_max(first, w->center.z);
        last = br_min(last, w->center.z);
        radius = br_max(radius, w->radius);
    }
    return br_min(CLEARANCE * radius + APPROACH * br_max(0, br_max(z - first, last - z)), 0.4 * v->shown.bounds.max.y);
}

// The upper half of a wheel counts, so that a car on its side lies on wheels that stand out.
static void gather_cell(const br_vehicle *v, br_arena *scratch, br_bounds box, br_points *points) {
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        const br_triangle *own = &v->s.triangles.at[t];
        bool is_wheel = v->def.parts[v->parts[t]].kind == BRUNT_PART_WHEEL;
        if (own->flags & BR_OFF_OUTLINE && !is_wheel)
            continue;
        br_vec corners[MOST_CORNERS] = {br_corner(&v->s, own, 0), br_corner(&v->s, own, 1), br_corner(&v->s, own, 2)};
        uint32_t count = clip(corners, clip(corners, 3, 2, box.min.z, 1), 2, box.max.z, -1);
        count = clip(corners, clip(corners, count, 0, box.min.x, 1), 0, box.max.x, -1);
        for (uint32_t i = 0; i < count; i++) {
            corners[i].y = br_max(corners[i].y, lowest_at(v, corners[i].z));
            if (!is_wheel ||
                (corners[i].y > br_part_center(v, v->parts[t]).y && fabs(corners[i].x) > v->shown.bounds.max.x))
                BR_PUSH(scratch, *points, corners[i]);
        }
    }
}

static uint32_t sensors_over(const br_vehicle *v, br_bounds box) {
    uint32_t sensors = 0;
    for (uint32_t i = 0; i < v->def.sensor_count; i++) {
        const brunt_sensor *sensor = &v->def.sensors[i];
        int axis = br_across_axis(sensor->face);
        double inset = br_component(br_bounds_size(box), axis) / 8;
        bool is_over = br_component(box.max, axis) - inset > br_across_patch(sensor->patch, sensor->face, -1) &&
                       br_component(box.min, axis) + inset < br_across_patch(sensor->patch, sensor->face, 1);
        sensors |= (uint32_t)(is_over && br_reach_of(box, sensor->face) > v->zones[sensor->face].floor) << i;
    }
    return sensors;
}

static void make_cell(br_vehicle *v, br_huller *huller, br_points *points, int index) {
    br_bounds all = br_bounds_of(v->shown.bounds);
    br_vec third = br_scale(br_bounds_size(all), 1 / 3.0);
    int column = index % 3, row = index / 3;
    br_bounds box = {{all.min.x + column * third.x, all.min.y, all.min.z + row * third.z},
                     {all.min.x + (column + 1) * third.x, all.max.y, all.min.z + (row + 1) * third.z}};
    br_cell *cell = &v->cells[index];
    *cell = (br_cell){.middle = br_bounds_center(box), .sensors = sensors_over(v, box)};
    box.min.x -= column == 0 ? third.x : 0;
    box.max.x += column == 2 ? third.x : 0;
    points->count = 0;
    gather_cell(v, huller->arena, box, points);
    // Many models have no floor.
    for (uint32_t i = 0, count = points->count; i < count; i += 1 + count / 256) {
        br_vec below = {0.9 * points->at[i].x, lowest_at(v, points->at[i].z), 0.9 * points->at[i].z};
        below.y = br_max(below.y, all.min.y);
        BR_PUSH(huller->arena, *points, below);
    }
    br_vec proud = {row == 1 ? PROUD * (column - 1) : 0, 0, column == 1 ? PROUD * (row - 1) : 0};
    for (uint32_t i = 0; i < points->count; i++)
        points->at[i] = br_add(points->at[i], proud);
    cell->hull = hull_of(huller, points, BR_HULL_POINTS);
}

static void make_part_hull(br_vehicle *v, br_huller *huller, br_points *points, uint32_t part) {
    br_vec size = br_bounds_size(br_bounds_of(v->part_bounds[part]));
    br_vec thickness = br_axis(br_dominant_axis(br_sub(br_splat(br_largest(size)), size)), THINNEST / 2);
    points->count = 0;
    for (uint32_t half = 0; half < 3 * v->s.triangles.count; half++)
        for (int side = -1; side <= 1 && v->parts[half / 3] == part; side += 2)
            BR_PUSH(huller->arena, *points, br_add_scaled(v->s.points.at[br_from(&v->s, half)], thickness, side));
    v->part_hulls[part] = hull_of(huller, points, PART_POINTS);
}

void br_make_hulls(br_vehicle *v, br_arena *scratch) {
    br_huller huller = {scratch};
    br_points points = {0};
    for (int i = 0; i < BR_CELLS; i++)
        make_cell(v, &huller, &points, i);
    for (uint32_t part = 0; part < v->def.part_count; part++)
        if (br_can_move(&v->def.parts[part]))
            make_part_hull(v, &huller, &points, part);
}
