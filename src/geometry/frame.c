// Tries frames that are flush with the surface's own faces, which is exact for buildings and near enough for logs.
#include "geometry/frame.h"

#include "geometry/rays.h"

enum { NORMALS = 24, MOST_POINTS = 512 };
// A box must be under this share of the best so far to replace it.
static const double CLEARLY_SMALLER = 0.85, SMALLER = 0.999;
// The cosine above which two normals are too alike to fix a frame.
static const double TOO_ALIKE = 0.9;

br_bounds br_bounds_in_frame(const br_frame *frame, const br_vec *points, uint32_t count) {
    br_bounds bounds = br_bounds_empty();
    for (uint32_t p = 0; p < count; p++)
        bounds = br_bounds_add(bounds, br_into_frame(frame, points[p]));
    return bounds;
}

static double box_area(const br_frame *frame, const br_vec *points, uint32_t count) {
    br_vec size = br_bounds_size(br_bounds_in_frame(frame, points, count));
    return size.x * size.y + size.y * size.z + size.z * size.x;
}

static br_frame frame_from(br_vec first, br_vec second) {
    second = br_across(second, first);
    return (br_frame){{first, second, br_cross(first, second)}};
}

static br_frame put_in_order(br_frame frame, const br_surface *s) {
    br_vec size = br_bounds_size(br_bounds_in_frame(&frame, s->points.at, s->points.count));
    double lengths[3] = {size.x, size.y, size.z};
    for (int pass = 0; pass < 3; pass++) {
        int k = pass % 2;
        if (lengths[k] < SMALLER * lengths[k + 1]) {
            BR_SWAP(double, lengths[k], lengths[k + 1]);
            BR_SWAP(br_vec, frame.axes[k], frame.axes[k + 1]);
        }
    }
    for (int k = 0; k < 3; k++)
        if (br_component(frame.axes[k], br_dominant_axis(frame.axes[k])) < 0)
            frame.axes[k] = br_scale(frame.axes[k], -1);
    return frame;
}

br_frame br_fit_frame(const br_surface *s, br_vec fixed) {
    br_vec points[MOST_POINTS];
    uint32_t corners = 3 * s->triangles.count, count = corners < MOST_POINTS ? corners : MOST_POINTS;
    for (uint32_t i = 0; i < count; i++)
        points[i] = s->points.at[br_from(s, (uint32_t)((uint64_t)i * corners / count))];
    br_sample samples[NORMALS];
    br_random random = br_random_for(0, 0);
    uint32_t sampled = br_scatter(s, NULL, s->triangles.count, &random, samples, NORMALS);
    bool free = br_dot(fixed, fixed) == 0;
    br_frame best = frame_from(free ? (br_vec){1, 0, 0} : fixed, free ? (br_vec){0, 1, 0} : br_perpendicular(fixed));
    double least = CLEARLY_SMALLER * box_area(&best, points, count);
    for (uint32_t i = 0; i < sampled; i++) {
        br_vec first = free ? samples[i].normal : fixed;
        uint32_t other = i;
        while (other < i + sampled && fabs(br_dot(samples[other % sampled].normal, first)) > TOO_ALIKE)
            other++;
        br_frame frame = frame_from(first, samples[other % sampled].normal);
        double area = box_area(&frame, points, count);
        if (area < least) {
            least = SMALLER * area;
            best = frame;
        }
    }
    return put_in_order(best, s);
}
