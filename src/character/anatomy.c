#include "character/anatomy.h"

#define BARE 0.004          // Of all the skin: a bone with less carries none to speak of.
#define SLOPPINESS 0.003    // Of its size.
#define CENTRAL 0.03        // Of its size.
#define SKINNED_ENOUGH 0.45 // Of its height: with less that bends, its rigid parts are the body and no gear.

static uint32_t bone_of(const br_anatomy *a, uint32_t vertex) {
    return a->f->shown.influences[vertex].bones[0];
}

static br_flesh joined(br_flesh a, br_flesh b) {
    return (br_flesh){a.area + b.area, br_add(a.sum, b.sum), br_bounds_join(a.box, b.box)};
}

static void weigh_bones(br_anatomy *a) {
    for (uint32_t i = 0; i < a->count; i++)
        a->own[i] = (br_flesh){.box = br_bounds_empty()};
    for (uint32_t v = 0; v < a->f->mesh->vertex_count; v++) {
        br_vec at = br_rest_point(a->f, v);
        if (a->areas[v] > 0)
            a->own[bone_of(a, v)] =
                joined(a->own[bone_of(a, v)], (br_flesh){a->areas[v], br_scale(at, a->areas[v]), {at, at}});
    }
}

static void weigh_branches(br_anatomy *a) {
    for (uint32_t i = 0; i < a->count; i++)
        a->whole[i] = (br_flesh){.box = br_bounds_empty()};
    for (uint32_t i = 0; i < a->count; i++)
        for (uint32_t above = i; above != BRUNT_NONE; above = a->parents[above])
            a->whole[above] = joined(a->whole[above], a->own[i]);
}

// How far the bones that carry skin are from mirroring each other, over how far they are from the mirror. In a T-pose
// they all lie on the other plane, which would otherwise be perfect.
static double asymmetry(br_anatomy *a, br_vec side) {
    br_ranked *places = BR_NEW(a->arena, br_ranked, a->count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->own[i].area > 0)
            places[count++] = (br_ranked){br_dot(br_bone_origin(a, i), side), i};
    br_sort_ranked(a->arena, places, count);
    a->side = side;
    a->middle = (places[count / 2].rank + places[(count - 1) / 2].rank) / 2;
    double sum = 0, width = 0;
    for (uint32_t i = 0; i < count; i++) {
        br_vec at = br_bone_origin(a, places[i].item), mirrored = br_add_scaled(at, side, -2 * br_aside(a, at));
        double nearest = INFINITY;
        for (uint32_t k = 0; k < count; k++)
            nearest = br_min(nearest, br_distance_squared(mirrored, br_bone_origin(a, places[k].item)));
        sum += sqrt(nearest) + SLOPPINESS * a->size;
        width += fabs(br_aside(a, at)) + SLOPPINESS * a->size;
    }
    return width > 0 ? sum / width : 1;
}

// The one bone that moves all of a part, or BRUNT_NONE.
static uint32_t rigid_bone(const br_anatomy *a, const brunt_part *part) {
    const uint32_t *corners = a->f->mesh->indices + 3 * (size_t)part->first_triangle;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        if (bone_of(a, corners[i]) != bone_of(a, *corners) || a->f->shown.influences[corners[i]].weights[1] > 0)
            return BRUNT_NONE;
    return part->triangle_count ? bone_of(a, *corners) : BRUNT_NONE;
}

// A sword or a cape is no flesh. A rigid head is, as it lies on the middle and its bone carries nothing else.
static void drop_gear(br_anatomy *a) {
    const brunt_model *model = a->f->shown.model;
    double *bending = BR_ZEROED(a->arena, double, a->count);
    br_bounds box = br_bounds_empty();
    for (int dropping = 0; dropping < 2 && (!dropping || br_bounds_size(box).y > SKINNED_ENOUGH * a->size);
         dropping++) {
        for (uint32_t p = 0; p < model->part_count; p++) {
            const brunt_part *part = model->parts[p];
            if ((uint64_t)part->first_triangle + part->triangle_count > model->mesh.triangle_count)
                continue;
            uint32_t bone = rigid_bone(a, part);
            bool is_gear = dropping && bone != BRUNT_NONE &&
                           (bending[bone] > a->own[bone].area / 8 ||
                            fabs(br_aside(a, br_bone_origin(a, bone))) > CENTRAL * a->size);
            a->gear += is_gear;
            for (size_t i = 0; (is_gear || (!dropping && bone == BRUNT_NONE)) && i < 3 * (size_t)part->triangle_count;
                 i++) {
                uint32_t v = model->mesh.indices[3 * (size_t)part->first_triangle + i];
                a->areas[v] *= !is_gear;
                bending[bone_of(a, v)] += dropping ? 0 : a->areas[v] / 6;
                box = dropping ? box : br_bounds_add(box, br_rest_point(a->f, v));
            }
        }
    }
}

static uint32_t heaviest_under(const br_anatomy *a, uint32_t parent) {
    uint32_t best = BRUNT_NONE;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->parents[i] == parent && (best == BRUNT_NONE || a->whole[i].area > a->whole[best].area))
            best = i;
    return best;
}

static bool hangs_on(const br_anatomy *a, uint32_t bone, uint32_t above) {
    while (bone != BRUNT_NONE && bone != above)
        bone = a->parents[bone];
    return bone == above;
}

// Those with skin of their own that do not hang on the root, nor on another such.
static bool is_stray(const br_anatomy *a, uint32_t bone, double least_area) {
    if (a->own[bone].area < least_area || hangs_on(a, bone, a->root) || hangs_on(a, a->root, bone))
        return false;
    for (uint32_t above = a->parents[bone]; above != BRUNT_NONE && !hangs_on(a, a->root, above);
         above = a->parents[above])
        if (a->own[above].area >= least_area)
            return false;
    return true;
}

typedef struct stray {
    uint32_t bone, holder;
    double square; // Of its distance from its holder's skin.
} stray;

static void offer_skin(const br_anatomy *a, uint32_t branch, stray *strays, uint32_t count) {
    bool is_offered[BRUNT_MAX_BONES];
    for (uint32_t i = 0; i < a->count; i++)
        is_offered[i] = hangs_on(a, i, branch);
    for (uint32_t v = 0; v < a->f->mesh->vertex_count; v++) {
        for (uint32_t i = 0; a->areas[v] > 0 && is_offered[bone_of(a, v)] && i < count; i++) {
            double square = br_distance_squared(br_rest_point(a->f, v), br_bone_origin(a, strays[i].bone));
            strays[i] = square < strays[i].square ? (stray){strays[i].bone, bone_of(a, v), square} : strays[i];
        }
    }
}

// The root is the first bone that carries skin, on the heaviest way down. What else carries any hangs on the skin that
// is nearest to it. The nearest joins first, so that a stray foot can hang on a stray leg.
static void adopt_strays(br_anatomy *a) {
    double total = 0;
    for (uint32_t i = 0; i < a->count; i++)
        total += a->own[i].area;
    a->root = heaviest_under(a, BRUNT_NONE);
    while (a->own[a->root].area < BARE * total && heaviest_under(a, a->root) != BRUNT_NONE)
        a->root = heaviest_under(a, a->root);
    stray *strays = BR_NEW(a->arena, stray, a->count);
    for (uint32_t i = 0; i < a->count; i++)
        if (is_stray(a, i, BARE * total / 4))
            strays[a->strays++] = (stray){i, a->root, INFINITY};
    a->parents[a->root] = BRUNT_NONE;
    for (uint32_t left = a->strays, joined = a->root; left > 0; left--) {
        offer_skin(a, joined, strays, left);
        for (uint32_t i = 0; i < left; i++)
            if (strays[i].square < strays[left - 1].square)
                BR_SWAP(stray, strays[i], strays[left - 1]);
        joined = strays[left - 1].bone;
        a->parents[joined] = strays[left - 1].holder;
    }
}

void br_study_flesh(br_anatomy *a) {
    const brunt_mesh *mesh = a->f->mesh;
    a->areas = BR_ZEROED(a->arena, double, mesh->vertex_count);
    a->parents = BR_NEW(a->arena, uint32_t, a->count);
    a->own = BR_NEW(a->arena, br_flesh, a->count);
    a->whole = BR_NEW(a->arena, br_flesh, a->count);
    double total = 0;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        double area = br_length(br_area_vector(br_rest_corner(a->f, t, 0), br_rest_corner(a->f, t, 1),
                                               br_rest_corner(a->f, t, 2))) /
                      6;
        for (size_t k = 0; k < 3; k++)
            a->areas[mesh->indices[3 * (size_t)t + k]] += area;
        total += area;
    }
    if (!(total > 0))
        br_fail(a->arena, BRUNT_ERROR_MESH, "The model's triangles have no area. Give one that has a body.");
    for (uint32_t i = 0; i < a->count; i++)
        a->parents[i] = a->f->skin->bones[i].parent;
    a->size = br_bounds_size(br_bounds_of(a->f->shown.bounds)).y;
    weigh_bones(a);
    // Most models face along Z, so the other way must be clearly better.
    if (asymmetry(a, (br_vec){1, 0, 0}) <= 2 * asymmetry(a, (br_vec){0, 0, 1}))
        asymmetry(a, (br_vec){1, 0, 0});
    drop_gear(a);
    weigh_bones(a);
    weigh_branches(a);
    adopt_strays(a);
    weigh_branches(a);
    br_vec size = br_bounds_size(a->whole[a->root].box);
    a->size = br_max(size.y, a->side.x != 0 ? size.z : size.x);
    a->floor = a->whole[a->root].box.min.y;
}
