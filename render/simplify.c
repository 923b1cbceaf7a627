// A coarser copy of a fractured model's triangles, for drafts. Cutting leaves flat faces in many more parts than they
// need, and a software rasteriser pays for each vertex.
#include "camera.h"
#include "renderer.h"

#include <meshoptimizer.h>

// Of the model's size: how far an outline may move, and how far apart faces and pieces are set for the work.
#define TOLERANCE 2e-3f
#define PARTING 1e-4f

// The simplifier joins whatever shares a position, and then locks it. Set apart, each flat face is a sheet of its own.
brunt_vec3 *br_part_faces(const brunt_allocator *allocator, const brunt_mesh *mesh, brunt_stream pieces,
                          brunt_error *error) {
    const float golden = 0.618034f;
    brunt_vec3 *points = br_render_alloc(allocator, mesh->vertex_count, sizeof *points, error);
    brunt_box box = br_render_empty_box();
    for (uint32_t v = 0; points && v < mesh->vertex_count; v++) {
        const float *at = brunt_stream_at(mesh->positions, 3, v);
        br_render_grow_box(&box, points[v] = (brunt_vec3){at[0], at[1], at[2]});
    }
    float gap = PARTING * glms_vec3_distance(br_to_glm(box.min), br_to_glm(box.max));
    for (uint32_t v = 0; points && v < mesh->vertex_count; v++) {
        const float *normal = brunt_stream_at(mesh->normals, 3, v);
        float own = gap * (1 + fmodf(golden * *brunt_stream_at(pieces, 1, v), 1));
        points[v] =
            (brunt_vec3){points[v].x - own * normal[0], points[v].y - own * normal[1], points[v].z - own * normal[2]};
    }
    return points;
}

uint32_t br_simplify(const brunt_vec3 *points, uint32_t point_count, const uint32_t *indices, uint32_t triangle_count,
                     uint32_t *coarse) {
    return (uint32_t)(meshopt_simplify(coarse, indices, 3 * (size_t)triangle_count, &points->x, point_count,
                                       sizeof *points, 0, TOLERANCE, 0, NULL) /
                      3);
}
