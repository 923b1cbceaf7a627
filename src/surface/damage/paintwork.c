// The twin of shaders/damage.glsl, which explains it. Its numbers are those of a look, and were set by eye.
#include "brunt/paintwork.h"

#include "base/angle.h"
#include "base/error.h"
#include "surface/flat_noise.h"

typedef struct texel {
    double strain, scratch;
    uint32_t direction, paint;
} texel;

static texel read_map(const brunt_marks *marks, double u, double v) {
    uint32_t side = marks->proxy->map_size, code = UINT8_MAX;
    double x = u * side - 0.5, y = v * side - 0.5, most = 0;
    br_vec sum = {0};
    for (int k = 0; k < 4; k++) {
        double column = floor(x) + (k & 1), row = floor(y) + (k >> 1),
               weight = (1 - fabs(x - column)) * (1 - fabs(y - row));
        const uint8_t *own =
            marks->pixels + 4 * ((size_t)br_clamp(row, 0, side - 1) * side + (size_t)br_clamp(column, 0, side - 1));
        br_vec share = br_scale((br_vec){own[0], own[1], own[2]}, weight / UINT8_MAX);
        sum = br_add(sum, share);
        code = share.z > most ? own[3] : code;
        most = br_max(share.z, most);
    }
    return (texel){BRUNT_FULL_STRAIN * br_max(sum.x, sum.y), sum.z, (UINT8_MAX - code) & 7,
                   (UINT8_MAX - code) >> 3 & 7};
}

static void crease(const brunt_damage_look *look, double strain, br_vec place, double pixel, brunt_paintwork *work) {
    br_vec at = br_scale(place, 1 / (double)look->crease_size);
    double soft = pixel / look->crease_size;
    br_vec broad = br_flat_noise(0.6 * at.x, 0.6 * at.y, 1), grit = br_flat_noise(9 * at.x, 9 * at.y, 2);
    br_flat_cell large = br_flat_cell_at(0.8 * at.x + 1.1 * broad.x, 0.8 * at.y + 1.1 * broad.y, 3, 0.05 + soft);
    br_flat_cell small = br_flat_cell_at(2.6 * at.x + 2 * broad.y + 0.2 * grit.x,
                                         2.6 * at.y + 2 * broad.x + 0.2 * grit.y, 4, 0.12 + 2.6 * soft);
    br_vec tilt = br_add_scaled(br_scale(large.draw, 0.3 * br_smooth_step(0.01, 0.2, strain)), small.draw,
                                0.2 * br_smooth_step(0.06, 0.4, strain) * broad.z);
    double worn = br_clamp((strain - look->cracking) / br_max(look->flaking - look->cracking, 1e-3), 0, 1);
    double loose = 0.2 * worn * br_smooth_step(0.35, 0.9, broad.z + 0.15 * worn);
    double firm = large.distance + 0.25 * small.distance * worn + 0.035 * grit.z;
    work->tilt = br_narrow(br_scale(tilt, look->crease_depth));
    work->primer = (float)br_smooth_step(0, soft, loose - firm);
    work->bare = (float)br_smooth_step(0, soft, 0.75 * loose - firm);
    work->crack = (float)(br_smooth_step(0, 0.4, worn) * br_smooth_step(0.3, 0.7, broad.x) * br_min(0.012 / soft, 1) *
                          (1 - br_smooth_step(0, 0.02 + 1.3 * soft, small.distance)));
}

static void scratch(const brunt_damage_look *look, texel mapped, br_vec place, double pixel, brunt_paintwork *work) {
    double cosine = br_cosine(BR_PI / 8 * mapped.direction), sine = br_sine(BR_PI / 8 * mapped.direction);
    double along = place.x * cosine + place.y * sine, across = place.y * cosine - place.x * sine;
    br_vec broad = br_flat_noise(along / 0.35, across / 0.04, 5), blotch = br_flat_noise(along / 0.3, across / 0.15, 6);
    across += 0.012 * blotch.x;
    br_vec medium =
        br_lerp(br_flat_noise(along / 0.16, across / 0.007, 7), br_splat(0.5), br_smooth_step(0.006, 0.02, pixel));
    br_vec fine =
        br_lerp(br_flat_noise(along / 0.05, across / 0.0018, 8), br_splat(0.5), br_smooth_step(0.0012, 0.004, pixel));
    br_vec streaks = br_add_scaled(br_add_scaled(br_scale(broad, 0.36), medium, 0.38), fine, 0.26);
    double depth = sqrt(mapped.scratch) * (0.7 + 0.4 * blotch.y), soft = 0.03 + br_min(6 * pixel, 0.1);
    double cut = streaks.x + 0.42 * depth * look->scratches,
           shown = br_smooth_step(0, 0.1, mapped.scratch * look->scratches);
    work->dull = (float)(shown * br_smooth_step(0.55, 0.95, cut));
    work->primer = (float)br_max(work->primer, shown * br_smooth_step(-soft, soft, cut - 0.98));
    work->bare = (float)br_max(work->bare, shown * br_smooth_step(-soft, soft, cut - 1.02));
    work->paint_number = mapped.paint;
    if (mapped.paint)
        work->paint = (float)(br_smooth_step(0, 0.1, mapped.scratch * look->transfer) *
                              br_smooth_step(-2 * soft, 2 * soft, streaks.y + 0.42 * depth * look->transfer - 0.96));
}

brunt_paintwork brunt_paintwork_at(const brunt_marks *marks, const brunt_damage_look *look, float u, float v,
                                   float pixel) {
    brunt_damage_look full = brunt_damage_look_default();
    brunt_paintwork work = {{0}};
    if (!marks || !marks->proxy || !marks->pixels || !br_read_def(&full, look, "brunt_damage_look", NULL) ||
        !(full.crease_size > 0 && pixel > 0 && u >= 0 && u <= 1 && v >= 0 && v <= 1))
        return work;
    texel mapped = read_map(marks, u, v);
    br_vec place = br_scale((br_vec){u, v, 0}, (double)marks->proxy->texel * marks->proxy->map_size);
    if (mapped.strain > 0.01)
        crease(&full, mapped.strain, place, pixel, &work);
    if (mapped.scratch > 0)
        scratch(&full, mapped, place, pixel, &work);
    return work;
}

bool brunt_is_dissolved(brunt_vec3 rest, float dissolve) {
    br_vec at = br_is_finite(br_widen(rest)) ? br_widen(rest) : br_splat(0);
    double hold = 0.5 + 0.55 * br_lattice_noise(br_scale(at, 2.5)).x + 0.35 * br_lattice_noise(br_scale(at, 14)).y;
    return dissolve > br_clamp(hold, 0, 0.999);
}
