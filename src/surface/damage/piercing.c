// The twin of shaders/holes.glsl, which explains it. Its numbers are those of a look, and were set by eye.
#include "base/angle.h"
#include "brunt/paintwork.h"
#include "surface/flat_noise.h"

#define SPOKES 19.0
#define CRACK_WIDTH 0.0014 // m

static double crack_line(double distance, double width, double pixel) {
    return br_min(width / pixel, 1) * (1 - br_smooth_step(0, br_max(width, pixel), distance));
}

static double crack_web(br_vec at, double radius, double seed, double pixel) {
    double reach = br_length(at), share = reach / radius, crack = 0;
    double around = (br_angle_of(at.y, at.x) / (2 * BR_PI) + 1) * SPOKES +
                    0.5 * br_flat_noise(at.x / (0.22 * radius), at.y / (0.22 * radius), seed).x;
    double sector = floor(around), across = around - sector;
    for (int k = 0; k < 2; k++) {
        br_vec draw = br_lattice_draw((br_vec){fmod(sector + k, SPOKES), 0, seed});
        double end = 0.3 + 0.7 * draw.x * draw.x,
               aside = fabs(across - k - 0.7 * (draw.y - 0.5)) * 2 * BR_PI * reach / SPOKES;
        crack = br_max(crack, crack_line(aside, CRACK_WIDTH * (1.6 - share), pixel) *
                                  (1 - br_smooth_step(0.7 * end, end, share)));
    }
    br_vec own = br_lattice_draw((br_vec){fmod(sector, SPOKES), 1, seed});
    double ring = 3.4 * log(share + 0.02) + own.x + (own.y - 0.5) * across, whole = floor(ring);
    bool is_there = 2 * share <= br_lattice_draw((br_vec){fmod(sector, SPOKES), whole, seed + 1}).x + 0.15;
    return br_max(crack,
                  is_there * crack_line(fabs(ring - whole - 0.5) * (reach + 0.02 * radius) / 3.4, CRACK_WIDTH, pixel));
}

static void pierce(br_vec at, const brunt_hole *h, double pixel, brunt_piercing *sum) {
    bool is_glass = h->coat >= BRUNT_COAT_PANE;
    double reach = br_length(at), core = is_glass ? h->bore + 0.06 * h->radius : h->bore;
    br_vec round = br_scale(at, 2.2 / br_max(reach, 1e-6)), fine = br_scale(at, 3 / br_max(core, 1e-4));
    br_vec ragged = br_flat_noise(round.x, round.y, h->seed), grit = br_flat_noise(fine.x, fine.y, h->seed);
    sum->bore = (float)br_max(sum->bore,
                              (h->bore >= 1e-6) * br_smooth_step(0, pixel, h->bore * (0.85 + 0.3 * ragged.x) - reach));
    if (is_glass) {
        double crushed = (0.45 + 0.55 * grit.x) * (1 - br_smooth_step(0.4, 1 + ragged.y, reach / core));
        sum->crack = (float)br_max(sum->crack, br_max(crushed, crack_web(at, h->radius, h->seed, pixel)));
        return;
    }
    double flake = h->radius * (0.3 + 0.36 * ragged.y + 0.08 * grit.x), dent = 1 - reach / h->radius;
    sum->primer = (float)br_max(sum->primer, br_smooth_step(0, pixel, flake - reach));
    sum->bare = (float)br_max(sum->bare, br_smooth_step(0, pixel, flake * (0.7 + 0.25 * ragged.z) - reach));
    sum->depth += (float)(0.26 * h->radius * dent * dent * dent);
}

brunt_piercing brunt_piercing_at(const brunt_marks *marks, uint32_t coat, brunt_vec3 rest, float pixel) {
    brunt_piercing sum = {0};
    for (uint32_t i = 0; marks && marks->holes && pixel > 0 && i < marks->hole_count; i++) {
        const brunt_hole *h = &marks->holes[i];
        br_vec offset = br_sub(br_widen(rest), br_widen(h->position)), normal = br_widen(h->normal);
        br_vec first = br_unit(br_cross(fabs(normal.y) < 0.7 ? (br_vec){0, 1, 0} : (br_vec){0, 0, 1}, normal));
        if (h->coat == (float)coat && br_length(offset) < h->radius)
            pierce((br_vec){br_dot(offset, first), br_dot(offset, br_cross(normal, first)), 0}, h, pixel, &sum);
    }
    return sum;
}
