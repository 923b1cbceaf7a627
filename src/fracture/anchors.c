#include "brunt/clusters.h"

#include "base/match.h"
#include "fracture/shapes.h"
#include "geometry/polygon.h"
#include "geometry/rays.h"

// Feet are rarely quite level. A piece stands on the ground within the lesser of these shares of height.
static const double GROUND_SHARE_OF_MODEL = 0.005, GROUND_SHARE_OF_PIECE = 0.1;
// In grains: how far welding and cutting can move a face from the source's.
static const double SAME_FACE = 24;

static void anchor_on_ground(br_arena *arena, br_fractured *model, const float *given) {
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < model->shown.piece_count; i++)
        all = br_bounds_join(all, br_bounds_of(model->pieces[i].bounds));
    double ground = given ? *given : all.min.y;
    uint32_t count = 0;
    for (brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++) {
        double slack = br_min(GROUND_SHARE_OF_MODEL * br_bounds_size(all).y,
                              GROUND_SHARE_OF_PIECE * br_bounds_size(br_bounds_of(piece->bounds)).y);
        count += piece->bounds.min.y <= ground + slack;
        piece->anchored |= piece->bounds.min.y <= ground + slack;
    }
    if (!count)
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "No piece reaches a ground at %g m. The model's lowest point is at %g m.",
                ground, all.min.y);
}

static bool triangle_meets_box(const brunt_mesh *mesh, uint32_t triangle, br_bounds box) {
    br_polygon polygon = {.count = 3};
    br_mesh_corners(mesh, triangle, polygon.corners);
    for (int axis = 0; axis < 3; axis++) {
        br_vec inward = {axis == 0, axis == 1, axis == 2};
        br_clip_polygon(&polygon, box.min, inward);
        br_clip_polygon(&polygon, box.max, br_scale(inward, -1));
    }
    return polygon.count > 0;
}

static bool meets_box(const brunt_piece *piece, br_bounds box) {
    if (br_bounds_gap(box, br_bounds_of(piece->bounds)) > 0)
        return false;
    int winding = 0;
    for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
        br_vec c[3];
        br_hit hit;
        br_mesh_corners(&piece->mesh, t, c);
        if (triangle_meets_box(&piece->mesh, t, box))
            return true;
        winding += br_ray_meets(box.min, BR_OFF_EVERY_AXIS, c[0], c[1], c[2], &hit) ? hit.crossing : 0;
    }
    return winding > 0;
}

static void anchor_in_box(br_arena *arena, br_fractured *model, brunt_box given) {
    br_bounds box = br_point_bounds((br_vec[]){br_widen(given.min), br_widen(given.max)}, 2);
    uint32_t count = 0;
    for (brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++) {
        bool inside = br_is_finite(br_add(br_widen(given.min), br_widen(given.max))) && meets_box(piece, box);
        piece->anchored |= inside;
        count += inside;
    }
    if (!count)
        br_fail(
            arena, BRUNT_ERROR_ARGUMENT,
            "No piece is in the anchor box from (%g, %g, %g) to (%g, %g, %g). Give it in the model's space, in metres.",
            given.min.x, given.min.y, given.min.z, given.max.x, given.max.y, given.max.z);
}

static void add_part(br_surface *s, const brunt_mesh *mesh, const brunt_part *part) {
    for (size_t t = part->first_triangle; t < (size_t)part->first_triangle + part->triangle_count; t++) {
        br_triangle triangle = {0};
        for (size_t k = 0; k < 3; k++) {
            size_t vertex = t >= mesh->triangle_count ? SIZE_MAX : mesh->indices ? mesh->indices[3 * t + k] : 3 * t + k;
            if (vertex >= mesh->vertex_count || !br_is_finite(br_mesh_point(mesh, (uint32_t)vertex)))
                br_fail(s->arena, BRUNT_ERROR_MESH,
                        "The part \"%.100s\" has a bad triangle. Pass the model that was cut.", part->name);
            triangle.points[k] = br_add_point(s, br_mesh_point(mesh, (uint32_t)vertex));
        }
        BR_PUSH(s->arena, s->triangles, triangle);
    }
}

static bool holds_some_of(const brunt_piece *piece, const br_surface *parts, const br_bvh *bvh) {
    if (!br_bvh_meets(bvh, piece->bounds))
        return br_is_in_solid(parts, bvh, br_widen(piece->center));
    for (uint32_t t = 0; t < piece->mesh.triangle_count; t++) {
        br_vec c[3];
        br_mesh_corners(&piece->mesh, t, c);
        br_vec middle = br_scale(br_add(br_add(c[0], c[1]), c[2]), 1.0 / 3);
        if (!piece->is_cut[t] &&
            br_nearest_triangle(parts, bvh, middle, SAME_FACE * parts->grain).triangle != BRUNT_NONE)
            return true;
    }
    return br_is_in_solid(parts, bvh, br_widen(piece->center));
}

static void anchor_by_name(br_arena *arena, br_fractured *model, const brunt_model *source, const char *name) {
    br_surface parts = {br_arena_open(arena), .grain = br_model_grain(&model->shown)};
    for (uint32_t i = 0; i < source->part_count; i++)
        if (br_matches(name, source->parts[i]->name))
            add_part(&parts, &source->mesh, source->parts[i]);
    if (!parts.triangles.count)
        br_fail(arena, BRUNT_ERROR_ARGUMENT,
                "The model has no node named \"%.100s\" to anchor. Its first is \"%.100s\", and * stands for any text.",
                name, source->part_count ? source->parts[0]->name : "");
    br_bvh bvh = br_triangle_bvh(parts.arena, &parts);
    br_bounds reach = br_point_bounds(parts.points.at, parts.points.count);
    for (brunt_piece *piece = model->pieces; piece < model->pieces + model->shown.piece_count; piece++)
        if (br_bounds_gap(reach, br_bounds_of(piece->bounds)) <= SAME_FACE * parts.grain)
            piece->anchored |= holds_some_of(piece, &parts, &bvh);
    br_arena_close(parts.arena);
}

static void anchor(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    (void)keep;
    const brunt_anchor_def *def = context;
    for (uint32_t i = 0; i < model->shown.piece_count && def->release; i++)
        model->pieces[i].anchored = false;
    if (def->ground || def->ground_height)
        anchor_on_ground(&job->arena, model, def->ground_height);
    for (uint32_t i = 0; i < def->box_count; i++)
        anchor_in_box(&job->arena, model, def->boxes[i]);
    for (uint32_t i = 0; i < def->part_name_count; i++)
        anchor_by_name(&job->arena, model, def->source, def->part_names[i] ? def->part_names[i] : "");
    for (uint32_t i = 0; i < def->piece_count; i++) {
        if (def->pieces[i] >= model->shown.piece_count)
            br_fail(&job->arena, BRUNT_ERROR_ARGUMENT, "There is no piece %u to anchor. The model has %u.",
                    def->pieces[i], model->shown.piece_count);
        model->pieces[def->pieces[i]].anchored = true;
    }
}

brunt_fractured *brunt_anchor(const brunt_fractured *model, const brunt_anchor_def *def, brunt_error *error) {
    brunt_anchor_def own = brunt_anchor_def_default();
    if (!br_read_def(&own, def, "brunt_anchor_def", error) || !br_check_model(model, error))
        return NULL;
    if ((own.box_count && !own.boxes) || (own.piece_count && !own.pieces) ||
        (own.part_name_count && !(own.part_names && own.source))) {
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 own.part_names && !own.source ? "part_names needs `source`, the model that was cut."
                                               : "A list of anchors is NULL, but its count is not 0.");
        return NULL;
    }
    return br_make_fractured(model, &own.allocator, NULL, anchor, &own, error);
}
