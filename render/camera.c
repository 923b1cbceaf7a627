#include "camera.h"

#include "brunt/render.h"
#include "support.h"

// The tightest pair of planes, at a given slope, that has every point between them.
typedef struct wedge {
    double slope, high, low;
} wedge;

br_axes br_axes_from(vec3s back) {
    // Scaled first, so that the square of a very large or small length stays in range.
    back = glms_vec3_normalize(glms_vec3_divs(back, glms_vec3_max(glms_vec3_abs(back))));
    bool vertical = fabsf(back.x) + fabsf(back.z) < 1e-5f;
    vec3s right = vertical ? (vec3s){{1, 0, 0}} : glms_vec3_normalize((vec3s){{back.z, 0, -back.x}});
    return (br_axes){right, glms_vec3_cross(back, right), back};
}

bool br_check_fov(float fov, brunt_error *error) {
    const float narrowest = 0.001f, widest = 3.0f;
    return (fov >= narrowest && fov <= widest) ||
           br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The camera's fov is %g. Give radians, from %g to %g.", fov,
                          narrowest, widest);
}

static double along(vec3s axis, brunt_vec3 point, brunt_vec3 origin) {
    return axis.x * ((double)point.x - origin.x) + axis.y * ((double)point.y - origin.y) +
           axis.z * ((double)point.z - origin.z);
}

static void widen(wedge *w, double side, double back) {
    w->high = fmax(w->high, side + w->slope * back);
    w->low = fmin(w->low, side - w->slope * back);
}

// How far back the two planes meet.
static double apex(wedge w) {
    return (w.high - w.low) / (2 * w.slope);
}

static brunt_vec3 place(br_axes axes, brunt_vec3 origin, double right, double up, double back) {
    return (brunt_vec3){(float)(origin.x + axes.right.x * right + axes.up.x * up + axes.back.x * back),
                        (float)(origin.y + axes.right.y * right + axes.up.y * up + axes.back.y * back),
                        (float)(origin.z + axes.right.z * right + axes.up.z * up + axes.back.z * back)};
}

bool brunt_frame_points(const brunt_vec3 *points, uint32_t count, brunt_vec3 from, float fov, float aspect, float fill,
                        brunt_camera *camera, brunt_error *error) {
    if (!points || !count || !camera || !br_render_finite(from) || br_is_zero(from) ||
        !(aspect > 0 && isfinite(aspect)) || !(fill > 0 && fill <= 1))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_frame_points needs points, a direction, an aspect above 0, a fill above 0 and up "
                              "to 1, and a camera to fill in.");
    if (!br_check_fov(fov, error))
        return false;
    br_axes axes = br_axes_from(br_to_glm(from));
    double slope = tan(fov / 2.0) * fill, nearest = 0, farthest = 0;
    wedge across = {slope * aspect, 0, 0}, upward = {slope, 0, 0};
    for (uint32_t i = 0; i < count; i++) {
        if (!br_render_finite(points[i]))
            return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "Point %u is not finite.", i);
        double back = along(axes.back, points[i], points[0]);
        widen(&across, along(axes.right, points[i], points[0]), back);
        widen(&upward, along(axes.up, points[i], points[0]), back);
        nearest = fmax(nearest, back);
        farthest = fmin(farthest, back);
    }
    // A needle seen end on would otherwise touch the lens, and a lone point has no size to go by.
    const double clearance = 0.25, lone_point_distance = 1.0;
    double middle = (nearest + farthest) / 2;
    double back = fmax(fmax(apex(across), apex(upward)), nearest + clearance * (nearest - farthest));
    back = back > middle ? back : lone_point_distance;
    double right = (across.high + across.low) / 2, up = (upward.high + upward.low) / 2;
    *camera = (brunt_camera){place(axes, points[0], right, up, back), place(axes, points[0], right, up, middle), fov};
    return br_render_succeed(error);
}
