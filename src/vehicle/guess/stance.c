// What is no part of the car, how large the rest is, and its outline from the side.
#include "vehicle/guess/survey.h"

#define PROXY_WORDS "ucx_|ubx_|ucp_|usp_|collision|collider|proxy|-colonly|-convcol|hitbox"

// m
#define SHORTEST 2.3
#define LONGEST 20.0
#define NARROWEST 1.1
#define WIDEST 3.3
#define CAR_WIDTH 1.8
#define BUS_WIDTH 2.5

enum { PROXY_TRIANGLES = 200, PROFILE_RAYS = 5 };

#define ALIKE 0.13 // The distance between two colours.

static const br_frame SAME_AXES = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

static void ignore(br_survey *v, const br_patch *patch) {
    br_give_patch(v, patch, br_claim_part(v, "ignored", BRUNT_PART_IGNORED));
}

// A name cannot rule out most of the model.
void br_ignore_named_extras(br_survey *v) {
    uint32_t named = 0, triangles = 0;
    for (uint32_t n = 0; n < v->model->part_count; n++)
        triangles += br_mentions(v->model->parts[n]->name, PROXY_WORDS) ? br_group_size(v->nodes, n) : 0;
    for (uint32_t n = 0; n < v->node_count && triangles && triangles <= v->s.triangles.count / 2; n++) {
        br_patch patch = br_node_patch(v, n);
        if (br_mentions(patch.name, PROXY_WORDS)) {
            ignore(v, &patch);
            named++;
        }
    }
    if (named)
        br_note(v, "Ignored: %u collision %s, by name.", named, named == 1 ? "proxy" : "proxies");
}

static br_bounds wheel_bounds(const brunt_vehicle_def *def) {
    br_bounds bounds = br_bounds_empty();
    for (const brunt_wheel *w = def->wheels; w < def->wheels + def->wheel_count; w++)
        bounds =
            br_bounds_join(bounds, br_bounds_about(br_widen(w->center), (br_vec){w->width / 2, w->radius, w->radius}));
    return bounds;
}

// Under the tyres, or well off to a side or an end.
static bool is_scenery(br_bounds box, br_bounds wheels) {
    br_vec span = br_bounds_size(wheels);
    return box.max.y < 0.1 * span.y || br_max(box.max.x, -box.min.x) > 1.3 * span.x ||
           br_max(box.max.z - wheels.max.z, wheels.min.z - box.min.z) > 1.2 * span.z;
}

// A few triangles around a whole body of about the same size.
static bool is_proxy(const br_survey *v, uint32_t node, const br_patch *patch) {
    const double alike = 0.12;
    if (patch->count > PROXY_TRIANGLES || patch->count > v->s.triangles.count / 4 || !(patch->area > 0) ||
        br_bounds_size(patch->bounds).z < br_bounds_size(wheel_bounds(v->def)).z / 2)
        return false;
    br_bounds rest = br_bounds_empty();
    double area = 0;
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        if (v->parts[t] || v->node_of[t] == node)
            continue;
        area += br_triangle_area(&v->s, &v->s.triangles.at[t]);
        for (int k = 0; k < 3; k++)
            rest = br_bounds_add(rest, br_corner(&v->s, &v->s.triangles.at[t], k));
    }
    br_vec size = br_bounds_size(patch->bounds), high = br_abs(br_sub(rest.max, patch->bounds.max)),
           low = br_abs(br_sub(rest.min, patch->bounds.min));
    return area > 0.7 * patch->area && br_max(low.x, high.x) < alike * size.x && high.y < alike * size.y &&
           low.y < 3 * alike * size.y && br_max(low.z, high.z) < alike * size.z;
}

void br_ignore_extras(br_survey *v) {
    br_bounds wheels = wheel_bounds(v->def);
    uint32_t stands = 0, proxies = 0;
    for (uint32_t i = 0; i < v->shell_count && v->found_wheels; i++) {
        br_patch patch = br_shell_patch(v, i);
        if (patch.area > 0 && is_scenery(patch.bounds, wheels)) {
            ignore(v, &patch);
            stands++;
        }
    }
    // The simplest first, or a boxy body could be taken for the proxy of its proxy.
    br_ranked *order = BR_NEW(v->arena, br_ranked, v->node_count);
    for (uint32_t i = 0; i < v->node_count; i++)
        order[i] = (br_ranked){br_group_size(v->nodes, i), i};
    br_sort_ranked(v->arena, order, v->node_count);
    for (uint32_t i = 0; i < v->node_count && v->node_count > 1; i++) {
        br_patch patch = br_node_patch(v, order[i].item);
        if (is_proxy(v, order[i].item, &patch)) {
            ignore(v, &patch);
            proxies++;
        }
    }
    if (stands)
        br_note(v, "Ignored: a display stand or scenery, under the tyres or away from them.");
    if (proxies)
        br_note(v, "Ignored: a collision proxy, which is a few triangles around the whole body.");
}

static bool is_plausible(br_vec size, double scale) {
    return size.z * scale >= SHORTEST && size.z * scale <= LONGEST && size.x * scale >= NARROWEST &&
           size.x * scale <= WIDEST;
}

void br_choose_scale(br_survey *v) {
    static const struct {
        double metres;
        const char *name;
    } UNITS[] = {
        {1, "metres"}, {0.01, "centimetres"}, {0.001, "millimetres"}, {0.0254, "inches"}, {100, "hectometres"}};
    br_bounds box = br_bodywork_bounds(&v->s, BR_UNSEEN);
    br_vec size = br_bounds_size(box);
    if (!(br_min(size.x, br_min(size.y, size.z)) > 0.02 * br_largest(size)))
        br_fail(v->arena, BRUNT_ERROR_MESH, "The model is flat or thin, and no car. Give one that has a body.");
    size_t unit = 0;
    while (unit < BR_COUNT_OF(UNITS) && !is_plausible(size, UNITS[unit].metres))
        unit++;
    double scale = v->hints.scale > 0 ? v->hints.scale
                   : unit < BR_COUNT_OF(UNITS)
                       ? UNITS[unit].metres
                       : br_min((size.z > 3.5 * size.x ? BUS_WIDTH : CAR_WIDTH) / size.x, LONGEST / br_largest(size));
    br_reframe(v, &SAME_AXES, (br_vec){0, 0, br_bounds_center(box).z}, scale);
    if (v->hints.scale > 0)
        br_note(v, "Scale: %g, as given.", scale);
    else if (unit < BR_COUNT_OF(UNITS))
        br_note(v, "Scale: %g, since its size suits %s.", scale, UNITS[unit].name);
    else
        br_note(v, "Scale: %.3g, to life size, since %.3g long is no size for a car.", scale, size.z);
}

static br_hit from_above(const br_survey *v, double x, double z) {
    return br_first_hit(&v->s, &v->bvh, (br_vec){x, v->box.max.y + 1, z}, (br_vec){0, -1, 0}, BR_OFF_OUTLINE);
}

// The median of a few rays, which passes over an aerial.
static double height_at(const br_survey *v, double z) {
    br_ranked heights[PROFILE_RAYS];
    for (uint32_t i = 0; i < PROFILE_RAYS; i++) {
        br_hit hit = from_above(v, v->size.x * 0.6 * ((i + 0.51) / PROFILE_RAYS - 0.5), z);
        heights[i] = (br_ranked){hit.triangle == BRUNT_NONE ? 0 : v->box.max.y + 1 - hit.distance};
    }
    br_sort_ranked(v->arena, heights, PROFILE_RAYS);
    return heights[PROFILE_RAYS / 2].rank;
}

static bool is_glazed(const brunt_material *material) {
    return material->alpha == BRUNT_ALPHA_BLEND || br_mentions(material->name, "glass|window");
}

// The commonest colour from above and from the sides.
static void find_paint(br_survey *v) {
    br_vec *colors = v->colors;
    uint32_t materials[BR_COLOR_RAYS], count = 0, most = 0;
    br_random random = br_random_for(1, 0);
    for (int i = 0; i < BR_COLOR_RAYS; i++) {
        br_vec at = br_random_in_cube(&random);
        br_hit hit = i % 2 ? from_above(v, 0.45 * v->size.x * at.x, 0.45 * v->size.z * at.z)
                           : br_first_hit(&v->s, &v->bvh,
                                          (br_vec){v->size.x, v->belt * (0.75 + 0.2 * at.y), 0.45 * v->size.z * at.z},
                                          (br_vec){-1, 0, 0}, BR_OFF_OUTLINE);
        if (hit.triangle == BRUNT_NONE || is_glazed(br_material_of(v, hit.triangle)))
            continue;
        colors[count] = br_color_of(v, hit.triangle);
        materials[count++] = v->s.triangles.at[hit.triangle].material;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t votes = 0;
        for (uint32_t k = 0; k < count; k++)
            votes += materials[k] == materials[i] && br_length(br_sub(colors[k], colors[i])) < ALIKE;
        if (votes > most) {
            most = votes;
            v->def->paint = materials[i];
        }
    }
    v->color_count = count;
}

bool br_is_rare(const br_survey *v, br_vec color) {
    const double most_share = 0.04;
    uint32_t count = 0;
    for (uint32_t i = 0; i < v->color_count; i++)
        count += br_length(br_sub(v->colors[i], color)) < ALIKE;
    return count <= most_share * v->color_count;
}

void br_measure_body(br_survey *v) {
    v->bvh = br_triangle_bvh(v->arena, &v->s);
    v->box = br_bodywork_bounds(&v->s, BR_OFF_OUTLINE);
    if (!(v->box.max.y > 0))
        br_fail(v->arena, BRUNT_ERROR_MESH, "The model has wheels and no body. Give one that has both.");
    v->box.min.y = 0;
    v->size = br_bounds_size(v->box);
    double roof = 0;
    for (int i = 0; i < BR_PROFILE_STEPS; i++) {
        v->profile[i] = height_at(v, v->box.min.z + v->size.z * (i + 0.5) / BR_PROFILE_STEPS);
        roof = br_max(roof, v->profile[i]);
    }
    roof = roof > 0 ? roof : v->size.y;
    const int inset = BR_PROFILE_STEPS / 6;
    // A van's roof runs to its back, and a pickup's bed is lower than its sides.
    double back = v->profile[inset], front = v->profile[BR_PROFILE_STEPS - 1 - inset], higher = br_max(back, front);
    v->belt = br_clamp(higher < 0.75 * roof ? higher : br_min(back, front) + 0.04 * roof, 0.52 * roof, 0.68 * roof);
    find_paint(v);
}
