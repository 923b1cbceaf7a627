// The debug views of cars, characters and surfaces.
#include "character/crowd.h"
#include "geometry/hull.h"
#include "glass/wear.h"
#include "vehicle/traffic/traffic.h"
#include "world/debug/pen.h"

#define PROBE_SIZE 0.04 // m
#define HAIR_LENGTH 3.0 // texels
#define FAINTEST_MARK 8 // Of 255.

static bool enter_car(br_pen *pen, const br_car *car) {
    br_bounds box = br_bounds_of(car->v->shown.bounds);
    return br_pen_enter(pen, car->pose.body, br_bounds_center(box), br_length(br_bounds_size(box)) / 2);
}

static br_vec crumpled(const br_car *car, brunt_vec3 point) {
    return br_add(br_widen(point), br_crumple_at(car->v, car->pose.dents, br_widen(point)));
}

// Each probe has a stem back to where it began.
static void draw_sensor(br_pen *pen, const br_car *car, uint32_t sensor) {
    const brunt_vec3 *probes = car->v->probes[sensor];
    pen->color = brunt_heat_color(car->pose.dents[sensor].depth / fmaxf(car->sliders[sensor].travel, 1e-3f));
    for (int i = 0; i < BR_PROBES; i++) {
        br_pen_cross(pen, crumpled(car, probes[i]), PROBE_SIZE);
        br_pen_line(pen, crumpled(car, probes[i]), br_widen(probes[i]));
        if (i)
            br_pen_line(pen, crumpled(car, probes[i]), crumpled(car, probes[i - 1]));
    }
}

void br_draw_sensors(br_pen *pen) {
    if (!pen->world->traffic)
        return;
    BR_EACH_CAR (car, pen->world->traffic) {
        for (uint32_t i = 0; i < car->v->def.sensor_count && enter_car(pen, car); i++)
            draw_sensor(pen, car, i);
    }
}

static void draw_crumpled_hull(const br_pen *pen, br_huller *huller, const br_car *car, const br_points_hull *hull) {
    br_vec points[BR_HULL_POINTS];
    if (hull->count < 4)
        return;
    for (uint32_t i = 0; i < hull->count; i++)
        points[i] = crumpled(car, hull->points[i]);
    br_make_hull(huller, points, hull->count, BR_HULL_POINTS, 0);
    for (uint32_t i = 0; i < huller->triangles.count; i++) {
        uint32_t from = huller->triangles.at[i], to = huller->triangles.at[i % 3 == 2 ? i - 2 : i + 1];
        if (from < to)
            br_pen_line(pen, points[huller->corners.at[from]], points[huller->corners.at[to]]);
    }
}

void br_draw_car_hulls(br_pen *pen) {
    br_huller huller = {pen->scratch};
    if (!pen->world->traffic)
        return;
    BR_EACH_CAR (car, pen->world->traffic) {
        pen->color = car->state.awake ? BR_INK_GREEN : BR_INK_GREY;
        for (int i = 0; i < BR_CELLS && enter_car(pen, car); i++)
            draw_crumpled_hull(pen, &huller, car, &car->v->cells[i].hull);
        pen->color = BR_INK_YELLOW;
        for (uint32_t i = 1; i < car->v->def.part_count; i++)
            if (BR_IS_ID(car->parts[i].body) &&
                br_pen_enter(pen, car->pose.parts[i].pose, br_part_center(car->v, i), 0))
                draw_crumpled_hull(pen, &huller, car, &car->v->part_hulls[i]);
    }
}

static bool draw_member(br_pen *pen, const br_character *c, uint32_t body, brunt_pose pose) {
    bool is_near = br_pen_enter(pen, pose, br_splat(0), c->r->size);
    if (is_near)
        br_pen_capsule(pen, c->r->segments[body].half_length, c->r->def.bodies[body].radius);
    return is_near;
}

void br_draw_character_hulls(br_pen *pen) {
    if (!pen->world->crowd)
        return;
    BR_EACH_CHARACTER (c, pen->world->crowd) {
        pen->color = c->status.is_simulated ? BR_INK_GREEN : BR_INK_GREY;
        for (uint32_t i = 0; i < c->r->def.body_count; i++)
            draw_member(pen, c, i, br_member_pose(c, i));
    }
}

// One that is not simulated is on its targets.
void br_draw_targets(br_pen *pen) {
    if (!pen->world->crowd)
        return;
    BR_EACH_CHARACTER (c, pen->world->crowd) {
        for (uint32_t i = 0; i < c->r->def.body_count; i++) {
            brunt_pose pose = br_member_pose(c, i);
            pen->color = BR_INK_CYAN;
            if (!draw_member(pen, c, i, c->status.is_simulated ? c->members[i].target : pose))
                continue;
            pen->color = BR_INK_RED;
            br_pen_line(pen, br_splat(0), br_untransform(pen->frame, br_widen(pose.position)));
        }
    }
}

// It keeps the texel's hue at full brightness, and is as long as the mark is strong.
static void draw_hair(br_pen *pen, const brunt_surface *surface, uint32_t x, uint32_t y) {
    const brunt_proxy *proxy = surface->marks.proxy;
    const uint8_t *texel = surface->marks.pixels + 4 * ((size_t)y * proxy->map_size + x);
    uint32_t most = (uint32_t)br_largest((br_vec){texel[0], texel[1], texel[2]});
    brunt_site sites[4];
    brunt_impact at;
    if (most < FAINTEST_MARK || !brunt_proxy_sensor(proxy, x, y, sites) ||
        !brunt_surface_locate(surface, sites[0], &at, NULL) ||
        !br_pen_enter(pen, (brunt_pose){at.position, BR_NO_TURN}, br_splat(0), 0))
        return;
    pen->color = 0;
    for (int channel = 0; channel < 3; channel++)
        pen->color = pen->color << 8 | texel[channel] * (uint32_t)UINT8_MAX / most;
    br_pen_line(pen, br_splat(0),
                br_scale(br_widen(at.normal), HAIR_LENGTH * proxy->texel * sqrt(most / (double)UINT8_MAX)));
}

void br_draw_damage(br_pen *pen) {
    if (!pen->world->wear)
        return;
    BR_EACH_WORN (worn, pen->world->wear) {
        const brunt_surface *surface = brunt_wear_surface(pen->world->wear, worn->id);
        uint32_t size = surface->marks.proxy->map_size;
        for (uint32_t i = 0; surface->marks.pixels && i < size * size; i++)
            draw_hair(pen, surface, i % size, i / size);
    }
}
