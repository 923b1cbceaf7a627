// The lattice, and where in it each face crumples.
#include "vehicle/crumple.h"

#define SPACING 0.115 // m, for a car of 4.5 m. A larger one has more nodes, up to a point.
#define USUAL_LENGTH 4.5
enum { MOST_NODES = 16000, MOST_COLUMNS = 2048 }; // The columns are the height of a texture.

#define DEEPEST_SETBACK 0.3 // m, of a rounded corner behind its face

// Of the car's size along a face's axis, with the cabin unprotected.
#define LIFTED_ZONE 0.62
#define LIFTED_TRAVEL 0.7
#define THINNEST_ZONE 0.04

static void lay_out_lattice(br_vehicle *v) {
    br_bounds box = br_bodywork_bounds(&v->s, BR_UNSEEN);
    br_vec size = br_bounds_size(box);
    uint32_t *counts = v->shown.lattice_size;
    double spacing = SPACING * br_min(br_largest(size) / USUAL_LENGTH, 1) / 1.05;
    do {
        spacing *= 1.05;
        for (int axis = 0; axis < 3; axis++)
            counts[axis] = (uint32_t)(br_component(size, axis) / spacing) + 2;
    } while (counts[0] * counts[1] * counts[2] > MOST_NODES || counts[0] * counts[2] > MOST_COLUMNS ||
             br_largest((br_vec){counts[0], counts[1], counts[2]}) > BR_LONGEST_LATTICE);
    br_vec half = br_scale((br_vec){counts[0] - 1, counts[1] - 1, counts[2] - 1}, spacing / 2);
    v->shown.lattice_origin = br_narrow(br_sub(br_bounds_center(box), half));
    v->shown.lattice_spacing = (float)spacing;
}

// Most columns end in air over the bonnet or the boot, which no vertex reads and the rig need not move.
static void measure_columns(br_vehicle *v) {
    const double margin = 0.5; // Nodes. Normals are found from samples a little way off.
    const uint32_t *size = v->shown.lattice_size;
    v->column_heights = BR_ZEROED(v->s.arena, uint8_t, (size_t)size[0] * size[2]);
    for (const br_triangle *t = v->s.triangles.at; t < v->s.triangles.at + v->s.triangles.count; t++) {
        br_vec corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = br_scale(br_sub(br_corner(&v->s, t, k), br_widen(v->shown.lattice_origin)),
                                  1.0 / v->shown.lattice_spacing);
        br_bounds box = br_bounds_pad(br_point_bounds(corners, 3), margin);
        uint8_t height = t->flags & BR_UNSEEN ? 0 : (uint8_t)br_clamp(box.max.y + 2, 0, size[1]);
        for (uint32_t z = (uint32_t)br_clamp(box.min.z, 0, size[2]); z < size[2] && z < box.max.z + 1; z++)
            for (uint32_t x = (uint32_t)br_clamp(box.min.x, 0, size[0]); x < size[0] && x < box.max.x + 1; x++)
                v->column_heights[z * size[0] + x] = (uint8_t)br_max(v->column_heights[z * size[0] + x], height);
    }
}

// The outermost point of a face at one place across it, of those between two heights, or for the roof two lengths.
static bool find_surface(const br_vehicle *v, const br_bvh *bvh, brunt_face face, double across, double from, double to,
                         br_vec *found) {
    enum { RAYS = 10 };
    br_vec out = br_face_normal(face);
    double outside = br_reach_of(br_bounds_of(v->shown.bounds), face) + 1, nearest = INFINITY;
    for (int i = 0; i < RAYS; i++) {
        br_vec start = br_add(br_add(br_scale(out, outside), br_axis(br_across_axis(face), across)),
                              br_axis(face == BRUNT_FACE_ROOF ? 2 : 1, from + (to - from) * (i + 0.5) / RAYS));
        br_hit hit = br_first_hit(&v->s, bvh, start, br_scale(out, -1), BR_OFF_OUTLINE);
        if (hit.triangle != BRUNT_NONE && hit.distance < nearest) {
            nearest = hit.distance;
            *found = br_add_scaled(start, out, -nearest);
        }
    }
    return nearest < INFINITY;
}

static void trace_outline(br_vehicle *v, const br_bvh *bvh, brunt_face face) {
    br_bounds box = br_bounds_of(v->shown.bounds);
    br_zone *zone = &v->zones[face];
    int axis = br_across_axis(face);
    double reach = br_reach_of(box, face), least = reach - br_min(DEEPEST_SETBACK, (reach - zone->floor) / 3);
    for (uint32_t i = 0; i < v->shown.lattice_size[axis]; i++) {
        br_vec found;
        bool is_met = face != BRUNT_FACE_ROOF &&
                      find_surface(v, bvh, face, br_node_at(v, axis, i), box.min.y, v->def.cabin.max.y, &found);
        zone->outline[i] = (float)(face == BRUNT_FACE_ROOF ? reach
                                   : is_met                ? br_max(br_dot(found, br_face_normal(face)), least)
                                                           : least);
    }
}

// A sill is stiffer than a door, and a roof rail is out of a bumper's reach.
static double share_at_height(const br_vehicle *v, brunt_face face, double y) {
    double belt = v->def.cabin.max.y, top = v->shown.bounds.max.y, floor = v->zones[face].floor;
    if (face == BRUNT_FACE_ROOF)
        return br_clamp((y - floor) / (0.92 * (top - floor)), 0, 1);
    if (face <= BRUNT_FACE_REAR)
        return 1;
    return 0.55 + 0.45 * br_ease(0.15 * belt, 0.5 * belt, y) - 0.85 * br_ease(0.85 * belt, br_max(top, belt), y);
}

static void lay_out_zone(br_vehicle *v, const br_bvh *bvh, brunt_face face) {
    br_bounds box = br_bounds_of(v->shown.bounds);
    br_zone *zone = &v->zones[face];
    int axis = br_face_axis(face);
    double reach = br_reach_of(box, face), size = br_component(br_bounds_size(box), axis);
    double protected =
        br_clamp(br_reach_of(br_bounds_of(v->def.cabin), face), reach - size, reach - THINNEST_ZONE * size);
    zone->floor = v->def.protect_cabin ? protected : br_min(reach - LIFTED_ZONE * size, protected);
    trace_outline(v, bvh, face);
    for (int k = 0; k < 3; k++)
        zone->size[k] = v->shown.lattice_size[k];
    for (uint32_t y = 0; y < zone->size[1]; y++)
        zone->heights[y] = (float)share_at_height(v, face, br_node_at(v, 1, y));
    double floor = (br_face_sign(face) * zone->floor - br_node_at(v, axis, 0)) / v->shown.lattice_spacing;
    uint32_t last_inside = (uint32_t)br_clamp(floor, 0, zone->size[axis] - 2);
    zone->first[axis] = br_face_sign(face) > 0 ? last_inside + 1 : 0;
    zone->size[axis] = br_face_sign(face) > 0 ? zone->size[axis] - zone->first[axis] : last_inside + 1;
    br_fold_zone(v, bvh, face);
}

static void fit_sensor(br_vehicle *v, const br_bvh *bvh, uint32_t index) {
    brunt_sensor *sensor = &v->def.sensors[index];
    br_bounds patch = br_bounds_of(sensor->patch), box = br_bounds_of(v->shown.bounds);
    brunt_face face = sensor->face;
    double length = br_reach_of(box, face) - v->zones[face].floor;
    sensor->slider.travel =
        (float)(v->def.protect_cabin ? br_min(sensor->slider.travel, BR_TIGHTEST * length) : LIFTED_TRAVEL * length);
    int along = face == BRUNT_FACE_ROOF ? 2 : 1;
    for (int i = 0; i < BR_PROBES; i++) {
        double across = br_across_patch(sensor->patch, face, br_probe_place(i));
        br_vec at = br_add(
            br_add(br_axis(br_across_axis(face), across), br_axis(along, br_component(br_bounds_center(patch), along))),
            br_scale(br_face_normal(face), br_reach_of(box, face) - length / 3));
        find_surface(v, bvh, face, across, br_component(patch.min, along), br_component(patch.max, along), &at);
        v->probes[index][i] = br_narrow(at);
    }
}

void br_lay_out_zones(br_vehicle *v, const br_bvh *bvh) {
    lay_out_lattice(v);
    measure_columns(v);
    for (brunt_face face = 0; face < BRUNT_FACES; face++)
        lay_out_zone(v, bvh, face);
    for (uint32_t i = 0; i < v->def.sensor_count; i++)
        fit_sensor(v, bvh, i);
}
