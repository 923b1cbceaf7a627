// A pane's outer face in a plane of its own, which is what it is later cut in.
#include "surface/proxy/proxy.h"

#include <string.h>

// The least cosine between a face's normal and the pane's. A triangle with less is on its edge.
#define FACING 0.2

// m. A pane with one face is given the usual.
#define THINNEST 0.002
#define USUAL_THICKNESS 0.004
#define THICKEST 0.03

typedef struct face_sum {
    double area, shadow; // m², and the same as it is seen along the axis
    br_vec center;
} face_sum;

static bool faces(const br_net *net, uint32_t triangle, br_vec axis) {
    return br_dot(br_unit(br_net_vector(net, triangle)), axis) > FACING;
}

static face_sum sum_face(const br_net *net, const uint32_t *triangles, uint32_t count, br_vec axis) {
    face_sum sum = {0};
    for (uint32_t i = 0; i < count; i++) {
        if (!faces(net, triangles[i], axis))
            continue;
        br_vec vector = br_scale(br_net_vector(net, triangles[i]), 0.5);
        sum.area += br_length(vector);
        sum.shadow += br_dot(vector, axis);
        sum.center = br_add_scaled(sum.center, br_site_point(net, (brunt_site){triangles[i], {1 / 3.0f, 1 / 3.0f}}),
                                   br_dot(vector, axis));
    }
    sum.center = br_scale(sum.center, sum.shadow > 0 ? 1 / sum.shadow : 0);
    return sum;
}

static br_pane_face flatten_face(const br_proxy *p, const br_frame *frame, uint32_t triangle) {
    const br_surface *s = &p->draft.s;
    const br_triangle *own = &s->triangles.at[p->draft.order[triangle]];
    br_pane_face face = {triangle};
    for (int k = 0; k < 3; k++) {
        const float *row = br_row(s, own->rows[k]);
        uint32_t twin = p->net.twins[3 * (size_t)triangle + k];
        br_pane_corner *corner = &face.corners[k];
        *corner = (br_pane_corner){br_into_frame(frame, br_corner(s, own, k)), .color = {1, 1, 1, 1}};
        corner->flat.z = 0;
        memcpy(corner->normal, row, sizeof corner->normal);
        memcpy(corner->uv, row + BR_ROW_UV, sizeof corner->uv);
        if (s->layout.color)
            memcpy(corner->color, row + s->layout.color, sizeof corner->color);
        face.is_rim[k] =
            twin == BRUNT_NONE || p->coats[twin / 3] != p->coats[triangle] || !faces(&p->net, twin / 3, frame->axes[2]);
    }
    return face;
}

static bool covers(const br_pane_face *face, br_vec point) {
    const br_pane_corner *c = face->corners;
    return br_area_vector(c[0].flat, c[1].flat, point).z >= 0 && br_area_vector(c[1].flat, c[2].flat, point).z >= 0 &&
           br_area_vector(c[2].flat, c[0].flat, point).z >= 0;
}

// An open edge with more glass just beyond it is only a crack in the mesh.
static void close_seams(br_arena *arena, br_pane_sheet *sheet) {
    const double beyond = 0.002; // m
    br_indices near = {0};
    for (uint32_t half = 0; half < 3 * sheet->face_count; half++) {
        br_pane_face *face = &sheet->faces[half / 3];
        br_vec from = face->corners[half % 3].flat, to = face->corners[br_next(half) % 3].flat;
        br_vec point =
            br_add_scaled(br_lerp(from, to, 0.5), br_unit(br_cross(br_sub(to, from), (br_vec){0, 0, 1})), beyond);
        near.count = 0;
        if (face->is_rim[half % 3])
            br_bvh_query(&sheet->bvh, br_box_of((br_bounds){point, point}), arena, &near);
        for (uint32_t i = 0; i < near.count; i++)
            face->is_rim[half % 3] &= !covers(&sheet->faces[near.at[i]], point);
    }
    br_free(arena, near.at);
}

// Directions are taken as if the sheet were square, which spreads the pins along a slim one too.
static void find_pins(const br_proxy *p, br_pane_sheet *sheet) {
    br_vec middle = br_bounds_center(sheet->bounds), size = br_bounds_size(sheet->bounds);
    for (int pin = 0; pin < BR_PANE_PINS; pin++) {
        br_vec way = br_on_circle((double)pin / BR_PANE_PINS);
        double best = -INFINITY;
        for (uint32_t i = 0; i < 3 * sheet->face_count; i++) {
            const br_pane_face *face = &sheet->faces[i / 3];
            br_vec arm = br_sub(face->corners[i % 3].flat, middle);
            double score = br_dot(br_unit((br_vec){arm.x * size.y, arm.y * size.x, 0}), way) + 2 * face->is_rim[i % 3];
            sheet->pins[pin] = score > best ? p->net.corners[3 * face->triangle + i % 3] : sheet->pins[pin];
            best = br_max(score, best);
        }
    }
}

static void make_sheet(br_proxy *p, br_pane_sheet *sheet, const uint32_t *triangles, uint32_t count, br_vec axis) {
    *sheet = (br_pane_sheet){br_frame_about(axis), BR_NEW(&p->arena, br_pane_face, count), .bounds = br_bounds_empty()};
    brunt_box *boxes = BR_NEW(&p->arena, brunt_box, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!faces(&p->net, triangles[i], axis))
            continue;
        br_pane_face face = flatten_face(p, &sheet->frame, triangles[i]);
        br_bounds box =
            br_point_bounds((br_vec[]){face.corners[0].flat, face.corners[1].flat, face.corners[2].flat}, 3);
        sheet->bounds = br_bounds_join(sheet->bounds, box);
        boxes[sheet->face_count] = br_box_of(br_bounds_pad(box, BR_BOX_MARGIN));
        sheet->faces[sheet->face_count++] = face;
    }
    sheet->bvh = br_bvh_build(&p->arena, boxes, sheet->face_count);
    br_free(&p->arena, boxes);
    close_seams(&p->arena, sheet);
    find_pins(p, sheet);
}

// Of two faces, the outer is the one that looks away from the middle of the model.
void br_flatten_pane(br_proxy *p, uint32_t pane, const uint32_t *triangles, uint32_t count, br_vec axis) {
    face_sum front = sum_face(&p->net, triangles, count, axis),
             back = sum_face(&p->net, triangles, count, br_scale(axis, -1));
    bool has_both = 2 * br_min(front.area, back.area) > br_max(front.area, back.area);
    if (has_both ? br_dot(axis, br_sub(front.center, br_bounds_center(br_bounds_of(p->shown.bounds)))) < 0
                 : back.area > front.area) {
        BR_SWAP(face_sum, front, back);
        axis = br_scale(axis, -1);
    }
    double thickness =
        has_both ? br_clamp(br_dot(axis, br_sub(front.center, back.center)), THINNEST, THICKEST) : USUAL_THICKNESS;
    p->panes[pane] = (brunt_pane){(brunt_substance)p->draft.substances[p->draft.order[*triangles]],
                                  p->parts[*triangles],
                                  p->materials[*triangles],
                                  br_narrow(front.center),
                                  br_narrow(axis),
                                  (float)front.area,
                                  (float)thickness};
    make_sheet(p, &p->sheets[pane], triangles, count, axis);
}
