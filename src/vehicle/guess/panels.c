// Doors, the bonnet, the boot and bumpers: nodes or shells of the right size in the right place, with what they hold.
#include "vehicle/guess/survey.h"

#include <stdio.h>

enum { MOST_PANELS = 14 };

typedef struct panel {
    brunt_part_kind kind;
    br_bounds bounds;
    br_patch sheet;
    uint32_t part;
} panel;

typedef struct panelling {
    br_survey *v;
    panel panels[MOST_PANELS];
    uint32_t count;
} panelling;

// A patch's box, in shares of the car's: x and z from -0.5 to 0.5, and y from 0 to 1.
typedef struct shape {
    br_vec low, high, middle, size;
    br_vec cover; // How much of each face of that box it fills.
    bool is_central;
    double end; // How near it comes to its own end of the car.
} shape;

static br_vec share_of(const br_survey *v, br_vec p) {
    return (br_vec){p.x / v->size.x, p.y / v->size.y, p.z / v->size.z};
}

static shape shape_of(const br_survey *v, const br_patch *p) {
    const double least = 1e-9;
    br_vec size = br_bounds_size(p->bounds);
    shape s = {share_of(v, p->bounds.min), share_of(v, p->bounds.max), share_of(v, br_bounds_center(p->bounds)),
               share_of(v, size)};
    s.cover = (br_vec){p->shown.x / (size.y * size.z + least), p->shown.y / (size.x * size.z + least),
                       p->shown.z / (size.x * size.y + least)};
    s.is_central = fabs(s.middle.x) < 0.06;
    s.end = 0.5 - (s.middle.z > 0 ? s.high.z : -s.low.z);
    return s;
}

// Whether it is the first thing that rays meet, as they come in at a face.
static bool is_outermost(const br_survey *v, const br_patch *p, brunt_face face) {
    enum { RAYS = 16 };
    br_vec middle = br_bounds_center(p->bounds), half = br_scale(br_bounds_size(p->bounds), 0.35);
    br_random random = br_random_for(2, 0);
    int met = 0;
    for (int i = 0; i < RAYS; i++) {
        br_vec at = br_random_in_cube(&random);
        at = br_add(middle, (br_vec){at.x * half.x, at.y * half.y, at.z * half.z});
        br_hit hit = br_first_hit(&v->s, &v->bvh, br_add_scaled(at, br_face_normal(face), br_length(v->size)),
                                  br_scale(br_face_normal(face), -1), BR_OFF_OUTLINE);
        met += hit.triangle != BRUNT_NONE && (v->shell_of[hit.triangle] == v->shell_of[p->triangles[0]] ||
                                              (p->count == br_group_size(v->nodes, v->node_of[hit.triangle]) &&
                                               v->node_of[hit.triangle] == v->node_of[p->triangles[0]]));
    }
    return met >= RAYS / 3;
}

static bool covers_a_wheel(const br_survey *v, br_bounds box) {
    for (const brunt_wheel *w = v->def->wheels; w < v->def->wheels + v->def->wheel_count; w++)
        if (box.min.z < w->center.z - w->radius / 2 && box.max.z > w->center.z + w->radius / 2)
            return true;
    return false;
}

static bool is_door(const br_survey *v, const br_patch *p, const shape *s) {
    br_vec size = br_bounds_size(p->bounds);
    bool at_side = fabs(s->middle.x) > 0.28 && s->size.x < 0.35 && size.z > 0.55 && size.z < 1.8 && s->cover.x > 0.4 &&
                   s->end > 0.08 && !covers_a_wheel(v, p->bounds);
    bool at_back = s->middle.z < -0.4 && size.z < 0.35 && s->size.x > 0.25 && s->size.x < 0.52 && size.y > 0.6 &&
                   s->cover.z > 0.4 && fabs(s->middle.x) > 0.1;
    return size.y > 0.35 && p->bounds.min.y < 0.85 * v->belt && (at_side || at_back) &&
           is_outermost(v, p,
                        at_back           ? BRUNT_FACE_REAR
                        : s->middle.x > 0 ? BRUNT_FACE_LEFT
                                          : BRUNT_FACE_RIGHT);
}

// A toy's whole nose may be one block, which is no lid.
static bool is_sheet(const br_survey *v, const br_patch *p, brunt_face face) {
    const double thickest = 0.16; // m
    br_vec out = br_face_normal(face), start = br_add_scaled(br_bounds_center(p->bounds), BR_OFF_EVERY_AXIS, 0.03);
    double nearest = INFINITY, furthest = 0;
    for (uint32_t i = 0; i < p->count; i++) {
        const br_triangle *t = &v->s.triangles.at[p->triangles[i]];
        br_hit hit;
        if (br_ray_meets(br_add_scaled(start, out, br_length(v->size)), br_scale(out, -1), br_corner(&v->s, t, 0),
                         br_corner(&v->s, t, 1), br_corner(&v->s, t, 2), &hit)) {
            nearest = br_min(nearest, hit.distance);
            furthest = br_max(furthest, hit.distance);
        }
    }
    return furthest - nearest < thickest;
}

static bool is_lid(const br_survey *v, const br_patch *p, const shape *s) {
    br_vec size = br_bounds_size(p->bounds);
    if (!s->is_central || s->size.x < 0.55 || s->size.z > 0.42 || s->end > 0.1)
        return false;
    bool lies_on_top = size.z > 0.3 && size.y < 0.8 * size.z && s->cover.y > 0.5 && p->bounds.min.y < 1.15 * v->belt &&
                       p->bounds.max.y > 0.8 * v->belt && is_outermost(v, p, BRUNT_FACE_ROOF) &&
                       is_sheet(v, p, BRUNT_FACE_ROOF);
    bool closes_back = s->middle.z < 0 && size.y > 0.25 && s->cover.z > 0.4 && s->low.y > 0.2 && s->size.x < 0.97 &&
                       p->bounds.min.y < 0.9 * v->belt && p->bounds.max.y > 0.85 * v->belt &&
                       is_outermost(v, p, BRUNT_FACE_REAR) && is_sheet(v, p, BRUNT_FACE_REAR);
    return lies_on_top || closes_back;
}

static bool is_bumper(const br_survey *v, const br_patch *p, const shape *s) {
    br_vec size = br_bounds_size(p->bounds);
    return s->is_central && s->size.x > 0.65 && s->end < 0.03 && s->size.z < 0.25 && size.y > 0.07 &&
           p->bounds.max.y < 0.85 * v->belt && s->cover.z > 0.4;
}

// Names settle what has an odd shape, as long as it is about where it should be.
static brunt_part_kind named_kind(const br_patch *p, const shape *s) {
    bool is_lid_sized = s->is_central && s->size.x > 0.4 && s->size.z < 0.5;
    return br_mentions(p->name, "interior|inner|handle|window|glass|mirror")                         ? BRUNT_PART_BODY
           : br_mentions(p->name, "bumper") && is_lid_sized                                          ? BRUNT_PART_BUMPER
           : br_mentions(p->name, "bonnet|hood") && is_lid_sized && s->middle.z > 0.1                ? BRUNT_PART_BONNET
           : br_mentions(p->name, "boot|trunk|tailgate|hatch") && is_lid_sized && s->middle.z < -0.1 ? BRUNT_PART_BOOT
           : br_mentions(p->name, "door") && s->size.x < 0.55 && s->size.z < 0.5 && s->size.y > 0.15 ? BRUNT_PART_DOOR
                                                                                                     : BRUNT_PART_BODY;
}

static brunt_part_kind kind_of(const br_survey *v, const br_patch *p, bool by_name) {
    shape s = shape_of(v, p);
    return by_name               ? named_kind(p, &s)
           : is_bumper(v, p, &s) ? BRUNT_PART_BUMPER
           : is_door(v, p, &s)   ? BRUNT_PART_DOOR
           : !is_lid(v, p, &s)   ? BRUNT_PART_BODY
           : s.middle.z > 0      ? BRUNT_PART_BONNET
                                 : BRUNT_PART_BOOT;
}

static bool contains(br_bounds outer, br_vec p) {
    return br_bounds_gap(outer, (br_bounds){p, p}) == 0;
}

// A lid that curves down over the nose has the engine and the pedals in its box, but far from its skin.
static bool lies_on(const br_survey *v, const br_patch *sheet, const br_patch *p) {
    const double reach = 0.1; // m
    br_vec middle = br_bounds_center(p->bounds);
    for (uint32_t i = 0; i < sheet->count; i++) {
        const br_triangle *t = &v->s.triangles.at[sheet->triangles[i]];
        br_vec nearest =
            br_nearest_on_triangle(middle, br_corner(&v->s, t, 0), br_corner(&v->s, t, 1), br_corner(&v->s, t, 2));
        if (br_distance_squared(middle, nearest) < reach * reach)
            return true;
    }
    return false;
}

// A door's lining, its handle and the frame of its window go with it.
static bool holds(const br_survey *v, const panel *own, const br_patch *p) {
    const double hair = 0.035, lining = 0.16, handle = 0.07; // m
    br_bounds room = br_bounds_pad(own->bounds, hair);
    br_vec size = br_bounds_size(own->bounds);
    if (own->kind == BRUNT_PART_DOOR && size.z > size.x) {
        bool is_left = own->bounds.max.x > 0, is_frame = br_bounds_size(p->bounds).z > 0.5 * size.z &&
                                                         p->bounds.min.y > own->bounds.max.y - 2 * hair &&
                                                         p->bounds.min.y < own->bounds.max.y + 3 * hair;
        double inwards = is_frame ? 2 * lining : lining;
        room.min.x -= is_left ? inwards : handle;
        room.max.x += is_left ? handle : inwards;
        room.max.y = is_frame ? v->box.max.y : room.max.y;
    }
    bool is_named = own->kind == BRUNT_PART_DOOR     ? br_mentions(p->name, "door") && !br_mentions(p->name, "mirror")
                    : own->kind == BRUNT_PART_BONNET ? br_mentions(p->name, "bonnet|hood")
                                                     : false;
    if (is_named)
        return contains(br_bounds_pad(room, 3 * lining), br_bounds_center(p->bounds));
    return contains(room, p->bounds.min) && contains(room, p->bounds.max) &&
           br_largest(br_bounds_size(p->bounds)) < 1.05 * br_largest(size) + hair &&
           (own->kind != BRUNT_PART_BONNET || lies_on(v, &own->sheet, p));
}

static void name_panel(const panelling *f, const panel *own, char name[BRUNT_NAME_SIZE]) {
    br_vec at = br_bounds_center(own->bounds), size = br_bounds_size(own->bounds);
    uint32_t ahead = 0;
    for (const panel *p = f->panels; p < f->panels + f->count; p++)
        ahead +=
            p->kind == own->kind && br_bounds_center(p->bounds).z > at.z && br_bounds_center(p->bounds).x * at.x > 0;
    if (own->kind == BRUNT_PART_BUMPER)
        (void)snprintf(name, BRUNT_NAME_SIZE, "bumper %s", br_end_name(at.z));
    else if (own->kind != BRUNT_PART_DOOR)
        (void)snprintf(name, BRUNT_NAME_SIZE, own->kind == BRUNT_PART_BONNET ? "bonnet" : "boot");
    else if (size.x > size.z || ahead < 2)
        (void)snprintf(name, BRUNT_NAME_SIZE, "door %s %s",
                       size.x > size.z ? "back"
                       : ahead         ? "rear"
                                       : "front",
                       br_side_name(at.x));
    else
        (void)snprintf(name, BRUNT_NAME_SIZE, "door %u %s", ahead + 1, br_side_name(at.x));
}

static void consider(panelling *f, br_patch p, bool by_name) {
    const double least_area = 0.1; // m²
    panel found = {p.area > least_area ? kind_of(f->v, &p, by_name) : BRUNT_PART_BODY, p.bounds, p};
    if (found.kind == BRUNT_PART_BODY || f->count == MOST_PANELS)
        return;
    for (const panel *other = f->panels; other < f->panels + f->count; other++) {
        bool same_end = br_bounds_center(other->bounds).z * br_bounds_center(p.bounds).z > 0;
        bool is_rival = found.kind == BRUNT_PART_DOOR
                            ? contains(br_bounds_pad(other->bounds, 0.15), br_bounds_center(p.bounds))
                            : same_end;
        if (other->kind == found.kind && is_rival)
            return;
    }
    char name[BRUNT_NAME_SIZE];
    (void)snprintf(name, sizeof name, "panel %u", f->count);
    found.part = br_claim_part(f->v, name, found.kind);
    br_give_patch(f->v, &p, found.part);
    f->panels[f->count++] = found;
}

typedef br_patch patch_fn(const br_survey *v, uint32_t index);

static void consider_largest_first(panelling *f, patch_fn *patch_of, uint32_t count, bool by_name) {
    br_ranked *order = BR_NEW(f->v->arena, br_ranked, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (br_ranked){-patch_of(f->v, i).area, i};
    br_sort_ranked(f->v->arena, order, count);
    for (uint32_t i = 0; i < count; i++)
        consider(f, patch_of(f->v, order[i].item), by_name);
}

static void adopt(panelling *f) {
    br_survey *v = f->v;
    for (uint32_t shell = 0; shell < v->shell_count; shell++) {
        br_patch p = br_shell_patch(v, shell);
        for (const panel *own = f->panels; own < f->panels + f->count && p.area > 0; own++)
            if (holds(v, own, &p))
                br_give_patch(v, &p, own->part);
    }
}

void br_find_panels(br_survey *v) {
    panelling f = {v};
    consider_largest_first(&f, br_node_patch, v->node_count, false);
    consider_largest_first(&f, br_shell_patch, v->shell_count, false);
    uint32_t by_shape = f.count;
    consider_largest_first(&f, br_node_patch, v->node_count, true);
    for (const panel *own = f.panels; own < f.panels + f.count; own++)
        name_panel(&f, own, v->def->parts[own->part].name);
    adopt(&f);
    if (f.count)
        br_note(v, "Doors, lids and bumpers: %u by their shapes, and %u by their names.", by_shape, f.count - by_shape);
    else
        br_note(v, "No door, lid or bumper is a shell of its own, so all crumple with the body.");
}
