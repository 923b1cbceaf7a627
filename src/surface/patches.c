// Divides a skin into patches, for tracing, and finds the seams between its bones, for wounds.
#include "base/map.h"
#include "geometry/bvh.h"
#include "surface/figure.h"

enum { PATCH_TRIANGLES = 8, REGION_PATCHES = 12 };

// Of its size: how far round a joint two parts that share no triangle are taken to meet.
#define JOINT_REACH 0.015

static br_bounds bounds_of(const br_figure *f, uint32_t triangle) {
    br_bounds box = br_bounds_empty();
    for (int k = 0; k < 3; k++)
        box = br_bounds_add(box, br_rest_corner(f, triangle, k));
    return box;
}

// `listed` has the `first_bone` of the last patch that each bone was listed for.
static br_patch_of_skin patch_of(br_figure *f, br_arena *arena, uint32_t first, uint32_t count, uint32_t *listed) {
    br_patch_of_skin patch = {.first_triangle = first, .triangle_count = count, .first_bone = f->patch_bones.count};
    br_bounds box = br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        box = br_bounds_join(box, bounds_of(f, f->triangles[first + i]));
    patch.center = br_narrow(br_bounds_center(box));
    for (uint32_t i = 0; i < 3 * count; i++) {
        uint32_t vertex = f->mesh->indices[3 * (size_t)f->triangles[first + i / 3] + i % 3];
        const brunt_influence *in = &f->shown.influences[vertex];
        patch.radius = (float)br_max(patch.radius, br_length(br_sub(br_rest_point(f, vertex), br_widen(patch.center))));
        for (int k = 0; k < 4; k++) {
            if (in->weights[k] > 0 && listed[in->bones[k]] != patch.first_bone) {
                listed[in->bones[k]] = patch.first_bone;
                BR_PUSH(arena, f->patch_bones, in->bones[k]);
            }
        }
    }
    patch.bone_count = f->patch_bones.count - patch.first_bone;
    return patch;
}

static void make_patches(br_figure *f, br_arena *arena, br_arena *scratch) {
    uint32_t count = f->mesh->triangle_count, *listed = BR_NONES(scratch, f->shown.bone_count);
    brunt_box *boxes = BR_NEW(scratch, brunt_box, count);
    for (uint32_t t = 0; t < count; t++)
        boxes[t] = br_box_of(bounds_of(f, t));
    uint64_t *order = br_morton_order(scratch, boxes, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = br_key(br_corner_bone(f, (uint32_t)order[i], 0), (uint32_t)order[i]);
    br_sort_by_high_word(scratch, order, count);
    f->triangles = BR_NEW(arena, uint32_t, count);
    for (uint32_t i = 0, first = 0, region = 0; i < count; i++) {
        bool ends_bone = i + 1 == count || order[i + 1] >> 32 != order[i] >> 32;
        f->triangles[i] = (uint32_t)order[i];
        if (ends_bone || i + 1 - first == PATCH_TRIANGLES) {
            br_patch_of_skin patch = patch_of(f, arena, first, i + 1 - first, listed);
            BR_PUSH(arena, f->patches, patch);
            first = i + 1;
        }
        if (ends_bone || i + 1 - region == REGION_PATCHES * PATCH_TRIANGLES) {
            br_patch_of_skin whole = patch_of(f, arena, region, i + 1 - region, listed);
            BR_PUSH(arena, f->regions, whole);
            BR_PUSH(arena, f->region_ends, f->patches.count);
            region = i + 1;
        }
    }
}

static void join(br_figure *f, br_arena *arena, br_map *known, uint32_t a, uint32_t b, br_bounds box) {
    uint32_t index = br_map_claim(known, br_pair_key(a, b), f->seams.count);
    if (index == f->seams.count) {
        BR_PUSH(arena, f->seams, (br_seam){br_box_of(box), {a, b}});
        BR_PUSH(arena, f->seams, (br_seam){br_box_of(box), {b, a}});
    }
    f->seams.at[index].box = f->seams.at[index + 1].box =
        br_box_of(br_bounds_join(br_bounds_of(f->seams.at[index].box), box));
}

static void find_seams(br_figure *f, br_arena *arena, br_arena *scratch) {
    br_map known = br_map_make(scratch, f->shown.bone_count);
    BR_RESERVE(arena, f->seams, 1);
    for (uint32_t t = 0; t < f->mesh->triangle_count; t++)
        for (int k = 0; k < 3; k++)
            if (br_corner_bone(f, t, k) != br_corner_bone(f, t, (k + 1) % 3))
                join(f, arena, &known, br_corner_bone(f, t, k), br_corner_bone(f, t, (k + 1) % 3), bounds_of(f, t));
    for (uint32_t i = 0; i < f->shown.bone_count; i++) {
        const brunt_bone *bone = &f->skin->bones[i];
        if (bone->parent != BRUNT_NONE && br_map_find(&known, br_pair_key(i, bone->parent)) == BRUNT_NONE)
            join(f, arena, &known, i, bone->parent,
                 br_bounds_about(br_widen(bone->bind.position), br_splat(JOINT_REACH * f->shown.size)));
    }
    f->seams_of = br_group_by(arena, f->seams.at->bones, sizeof(br_seam), f->seams.count, f->shown.bone_count);
}

void br_divide_skin(br_figure *f, br_arena *arena) {
    br_arena *scratch = br_arena_open(arena);
    make_patches(f, arena, scratch);
    find_seams(f, arena, scratch);
    br_arena_close(scratch);
}
