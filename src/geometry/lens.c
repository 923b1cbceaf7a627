#include "geometry/lens.h"

#include "base/angle.h"

brunt_lens brunt_lens_make(brunt_vec3 eye, brunt_vec3 target, float fov, float aspect) {
    br_vec forward = br_unit(br_sub(br_widen(target), br_widen(eye)));
    br_vec right = forward.x == 0 && forward.z == 0 ? (br_vec){1, 0, 0} : br_unit((br_vec){-forward.z, 0, forward.x});
    double slope = br_sine(fov / 2.0) / br_cosine(fov / 2.0);
    return (brunt_lens){
        eye,         br_narrow(right), br_narrow(br_cross(right, forward)), br_narrow(forward), (float)(slope * aspect),
        (float)slope};
}

brunt_vec3 brunt_lens_project(const brunt_lens *lens, brunt_vec3 point) {
    if (!lens)
        return (brunt_vec3){0};
    br_vec offset = br_sub(br_widen(point), br_widen(lens->eye));
    double range = br_dot(offset, br_widen(lens->forward)), ahead = br_max(range, 1e-9);
    return br_narrow((br_vec){br_dot(offset, br_widen(lens->right)) / (ahead * lens->slope_x),
                              br_dot(offset, br_widen(lens->up)) / (ahead * lens->slope_y), range});
}

brunt_vec3 brunt_lens_unproject(const brunt_lens *lens, brunt_vec3 seen) {
    if (!lens)
        return (brunt_vec3){0};
    br_vec way = br_add_scaled(br_widen(lens->forward), br_widen(lens->right), (double)seen.x * lens->slope_x);
    way = br_add_scaled(way, br_widen(lens->up), (double)seen.y * lens->slope_y);
    return br_narrow(br_add_scaled(br_widen(lens->eye), way, seen.z));
}

bool br_check_lens(const brunt_lens *lens, brunt_error *error) {
    const double slack = 0.01, steepest = 1e3;
    br_vec right = br_widen(lens->right), up = br_widen(lens->up), forward = br_widen(lens->forward);
    double fault = fabs(br_length(right) - 1) + fabs(br_length(up) - 1) + fabs(br_length(forward) - 1) +
                   fabs(br_dot(right, up)) + fabs(br_dot(up, forward)) + fabs(br_dot(forward, right));
    return (br_is_finite(br_widen(lens->eye)) && fault < slack && lens->slope_x > 0 && lens->slope_y > 0 &&
            lens->slope_x + lens->slope_y < steepest) ||
           br_error(
               error, BRUNT_ERROR_ARGUMENT,
               "The lens needs a finite eye, square axes of unit length, and slopes above 0. Use brunt_lens_make.");
}
