// Mirrors, lamps, the grille and glass. Each is taken out of the body or a panel, which becomes its parent.
#include "geometry/glazing.h"
#include "vehicle/guess/survey.h"

#include <stdio.h>

#define LAMP_WORDS "light|lamp|signal|blinker|indicator"

#define END_ZONE 0.34 // Of the length, from the middle.

typedef struct shell {
    const uint32_t *triangles;
    uint32_t count, owner;
    br_bounds bounds;
    br_vec middle, size;
} shell;

static shell shell_of(const br_survey *v, br_groups shells, uint32_t index) {
    shell s = {br_group_items(shells, index), br_group_size(shells, index), .bounds = br_bounds_empty()};
    s.owner = v->parts[s.triangles[0]];
    for (uint32_t i = 0; i < 3 * s.count; i++)
        s.bounds = br_bounds_add(s.bounds, br_corner(&v->s, &v->s.triangles.at[s.triangles[i / 3]], (int)(i % 3)));
    s.middle = br_bounds_center(s.bounds);
    s.size = br_bounds_size(s.bounds);
    return s;
}

static bool can_hold_trim(const br_survey *v, uint32_t part) {
    brunt_part_kind kind = v->def->parts[part].kind;
    return kind == BRUNT_PART_BODY || (kind >= BRUNT_PART_DOOR && kind <= BRUNT_PART_BUMPER);
}

// A part has one parent, which is the first that it was seen on, and which must come before it.
static uint32_t claim(br_survey *v, const char *name, brunt_part_kind kind, uint32_t parent) {
    uint32_t before = v->def->part_count, part = br_claim_part(v, name, kind);
    if (v->def->part_count > before)
        v->def->parts[part].parent = parent;
    return part;
}

static void take_shell(br_survey *v, const shell *s, uint32_t part) {
    for (uint32_t i = 0; i < s->count && part; i++)
        br_give_triangle(v, s->triangles[i], part);
}

// The door that is nearest, if any is within reach.
static uint32_t door_by(const br_survey *v, br_bounds box) {
    const double reach = 0.15; // m
    uint32_t door = 0;
    double nearest = reach;
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        if (v->def->parts[v->parts[t]].kind != BRUNT_PART_DOOR)
            continue;
        br_vec at = br_middle_of(&v->s, &v->s.triangles.at[t]);
        double gap = br_bounds_gap(box, (br_bounds){at, at});
        door = gap < nearest ? v->parts[t] : door;
        nearest = br_min(gap, nearest);
    }
    return door;
}

// m, how far the body itself reaches to the side, a little behind and below a point.
static double flank_by(const br_survey *v, br_vec point) {
    const double behind = 0.45, below = 0.05;
    br_vec out = {point.x > 0 ? 1 : -1, 0, 0};
    br_hit hit = br_first_hit(&v->s, &v->bvh, (br_vec){out.x * v->size.x, point.y - below, point.z - behind},
                              br_scale(out, -1), BR_OFF_OUTLINE);
    return hit.triangle == BRUNT_NONE ? v->size.x / 2 : br_max(v->size.x - hit.distance, 0.3 * v->size.x);
}

static bool is_mirror(const br_survey *v, const shell *s) {
    const double largest = 0.5, proud = 0.06; // m
    double reach = br_max(s->bounds.max.x, -s->bounds.min.x);
    if (br_largest(s->size) > largest || reach < 0.38 * v->size.x || s->middle.z < -0.1 * v->size.z)
        return false;
    return br_mentions(br_node_name(v, s->triangles[0]), "mirror") ||
           (s->middle.y > 0.9 * v->belt && s->size.z < largest / 2 && reach > flank_by(v, s->middle) + proud);
}

void br_discount_mirrors(br_survey *v) {
    for (uint32_t i = 0; i < v->shell_count; i++) {
        shell s = shell_of(v, v->shells, i);
        bool is_found = s.owner == 0 && is_mirror(v, &s);
        for (uint32_t k = 0; k < s.count && is_found; k++)
            v->s.triangles.at[s.triangles[k]].flags |= BR_APPENDAGE;
    }
    br_measure_body(v);
}

// `is_named` is by material, for those whose name says so and that cover little.
static bool is_lit(const br_survey *v, uint32_t t, const bool *is_named, br_vec at) {
    const brunt_material *material = br_material_of(v, t);
    const double longest = 0.5; // m
    const br_triangle *own = &v->s.triangles.at[t];
    br_vec color = br_color_of(v, t),
           corners[3] = {br_corner(&v->s, own, 0), br_corner(&v->s, own, 1), br_corner(&v->s, own, 2)};
    bool could_be = br_unit(br_triangle_vector(&v->s, own)).z * (at.z > 0 ? 1 : -1) > 0.5 &&
                    br_largest(br_bounds_size(br_point_bounds(corners, 3))) < longest;
    return is_named[v->s.triangles.at[t].material] || br_mentions(br_node_name(v, t), LAMP_WORDS) ||
           (br_largest(br_load(material->emissive)) > 0 && !material->emissive_map.image) ||
           (could_be && (at.z > 0 ? br_is_pale_lamp(v, color) : br_is_red_lamp(v, color)));
}

static bool *find_lamp_materials(const br_survey *v) {
    const double most_share = 0.08;
    double *areas = BR_ZEROED(v->arena, double, v->s.interior), total = 0;
    bool *is_named = BR_ZEROED(v->arena, bool, v->s.interior);
    for (const br_triangle *t = v->s.triangles.at; t < v->s.triangles.at + v->s.triangles.count; t++) {
        areas[t->material] += br_triangle_area(&v->s, t);
        total += br_triangle_area(&v->s, t);
    }
    for (uint32_t m = 0; m < v->model->material_count && m < v->s.interior; m++)
        is_named[m] = areas[m] < most_share * total && br_mentions(v->model->materials[m]->name, LAMP_WORDS);
    return is_named;
}

static uint32_t claim_lamp(br_survey *v, br_vec at, uint32_t parent) {
    char name[BRUNT_NAME_SIZE];
    (void)snprintf(name, sizeof name, "lamp %s %s", br_end_name(at.z), br_side_name(at.x));
    return claim(v, name, BRUNT_PART_LAMP, parent);
}

static bool is_at_a_corner(const br_survey *v, br_vec at) {
    return fabs(at.z) > END_ZONE * v->size.z && fabs(at.x) > 0.17 * v->size.x && at.y < 1.3 * v->belt &&
           at.y > 0.3 * v->belt;
}

// A small shell that is partly lit is a lamp, housing and all. On a large one, just the lit triangles are.
static void find_lamps(br_survey *v, const shell *s, const bool *is_named) {
    const double largest = 0.75, largest_triangle = 0.12; // m and m²
    bool is_small = br_largest(s->size) < largest;
    for (uint32_t i = 0; i < s->count; i++) {
        const br_triangle *t = &v->s.triangles.at[s->triangles[i]];
        br_vec at = is_small ? s->middle : br_middle_of(&v->s, t);
        if (!is_at_a_corner(v, at) || br_triangle_area(&v->s, t) > largest_triangle ||
            !can_hold_trim(v, v->parts[s->triangles[i]]) || !is_lit(v, s->triangles[i], is_named, at))
            continue;
        if (is_small)
            take_shell(v, s, claim_lamp(v, at, s->owner));
        else
            br_give_triangle(v, s->triangles[i], claim_lamp(v, at, s->owner));
    }
}

static bool is_grille(const br_survey *v, const shell *s) {
    bool is_placed = fabs(s->middle.x) < 0.05 * v->size.x && s->bounds.min.z > 0.42 * v->size.z &&
                     s->size.x > 0.2 * v->size.x && s->size.x < 0.66 * v->size.x && s->middle.y < v->belt;
    return is_placed && (s->owner == 0 || br_mentions(br_node_name(v, s->triangles[0]), "grill"));
}

static bool is_alike(br_vec a, br_vec b) {
    const double alike = 0.16;
    return br_length(br_sub(a, b)) < alike;
}

// On a model with one palette for everything, glass has the colour of where the windscreen should be, unless the roof
// has that too.
static bool find_glass_color(const br_survey *v, br_vec *color) {
    double x = 0.11 * v->size.x, z = br_bounds_center(br_bounds_of(v->def->cabin)).z + 0.01;
    br_hit roof = br_first_hit(&v->s, &v->bvh, (br_vec){x, v->size.y + 1, z}, (br_vec){0, -1, 0}, BR_OFF_OUTLINE);
    double y = v->belt + 0.35 * (v->size.y + 1 - roof.distance - v->belt);
    br_hit screen = br_first_hit(&v->s, &v->bvh, (br_vec){x, y, v->size.z}, (br_vec){0, 0, -1}, BR_OFF_OUTLINE);
    if (roof.triangle == BRUNT_NONE || screen.triangle == BRUNT_NONE)
        return false;
    *color = br_color_of(v, screen.triangle);
    return !is_alike(*color, br_color_of(v, roof.triangle));
}

static bool looks_like_glass(const br_survey *v, uint32_t t, br_vec color) {
    const br_triangle *own = &v->s.triangles.at[t];
    return br_middle_of(&v->s, own).y > v->belt && fabs(br_unit(br_triangle_vector(&v->s, own)).y) < 0.9 &&
           is_alike(br_color_of(v, t), color);
}

// A short shell that spans the car is one pane, edges and all.
static void give_pane(br_survey *v, const shell *s, uint32_t t) {
    const br_triangle *own = &v->s.triangles.at[t];
    br_vec at = br_middle_of(&v->s, own), normal = br_triangle_vector(&v->s, own);
    uint32_t parent = v->parts[t];
    double cabin = br_bounds_center(br_bounds_of(v->def->cabin)).z;
    bool is_side = fabs(normal.x) > fabs(normal.z) && fabs(normal.x) > fabs(normal.y) && fabs(at.x) > v->size.x / 4 &&
                   !(s->size.x > v->size.x / 2 && s->size.z < 0.3 * v->size.z);
    char name[BRUNT_NAME_SIZE];
    (void)snprintf(name, sizeof name, "glass %.40s",
                   parent    ? v->def->parts[parent].name
                   : is_side ? br_side_name(at.x)
                             : br_end_name(at.z - cabin));
    uint32_t pane = claim(v, name, BRUNT_PART_GLASS, parent);
    br_give_triangle(v, t, pane ? pane : parent);
}

static br_groups shells_by_material(const br_survey *v, uint32_t *count) {
    uint32_t total = v->s.triangles.count, *materials = BR_NEW(v->arena, uint32_t, total),
             *shells = BR_NEW(v->arena, uint32_t, total);
    for (uint32_t t = 0; t < total; t++)
        materials[t] = v->s.triangles.at[t].material;
    *count = br_number_shells(v->arena, &v->s, materials, shells);
    return br_group(v->arena, shells, total, *count);
}

static void find_glass(br_survey *v) {
    bool *is_glass = BR_ZEROED(v->arena, bool, v->s.interior), has_material = false;
    for (uint32_t m = 0; m < v->model->material_count && m < v->s.interior; m++) {
        is_glass[m] = br_is_glass_material(v->model->materials[m]);
        has_material |= is_glass[m];
    }
    br_vec color = {0};
    if (!has_material && !find_glass_color(v, &color))
        return;
    uint32_t before = v->def->part_count, count;
    br_groups shells = shells_by_material(v, &count);
    for (uint32_t i = 0; i < count; i++) {
        shell s = shell_of(v, shells, i);
        for (const uint32_t *t = s.triangles; t < s.triangles + s.count; t++)
            if (br_middle_of(&v->s, &v->s.triangles.at[*t]).y > 0.85 * v->belt && can_hold_trim(v, v->parts[*t]) &&
                (has_material ? is_glass[v->s.triangles.at[*t].material] : looks_like_glass(v, *t, color)))
                give_pane(v, &s, *t);
    }
    if (v->def->part_count > before)
        br_note(v, "Glass: %u parts, by %s.", v->def->part_count - before, has_material ? "material" : "colour");
}

void br_find_trim(br_survey *v) {
    const bool *is_named = find_lamp_materials(v);
    for (uint32_t i = 0; i < v->shell_count; i++) {
        shell s = shell_of(v, v->shells, i);
        char name[BRUNT_NAME_SIZE];
        (void)snprintf(name, sizeof name, "mirror %s", br_side_name(s.middle.x));
        if (!can_hold_trim(v, s.owner) && br_largest(s.size) < v->size.z / 2)
            continue;
        if (v->s.triangles.at[s.triangles[0]].flags & BR_APPENDAGE && can_hold_trim(v, s.owner))
            take_shell(v, &s, claim(v, name, BRUNT_PART_MIRROR, s.owner ? s.owner : door_by(v, s.bounds)));
        else if (is_grille(v, &s))
            take_shell(v, &s, claim(v, "grille", BRUNT_PART_GRILLE, s.owner));
        else
            find_lamps(v, &s, is_named);
    }
    find_glass(v);
}
