// The twins of shaders/text_rain.glsl and shaders/erosion.glsl, for hosts that must know what has gone.
#include "brunt/looks.h"

#include "base/lattice_noise.h"

#define COLUMN_LAG 0.45 // Of a sweep, by which one column may trail another.

// Whether a sweep that has gone this share of its way has passed a place.
static double passed(double share, double place) {
    return br_clamp(share, 0, 1) > place;
}

float brunt_text_rain_cover(const brunt_text_rain *rain, brunt_vec3 point) {
    if (!rain || !(rain->glyph_size > 0) || !br_is_finite(br_widen(point)))
        return 0;
    br_vec cell = br_floor_vec(br_scale(br_widen(point), 1.0 / rain->glyph_size));
    double drop =
        br_clamp((rain->top - (cell.y + 0.5) * rain->glyph_size) / br_max(rain->top - rain->bottom, 1e-6), 0, 1);
    double place = 0.999 * (drop * (1 - COLUMN_LAG) + COLUMN_LAG * br_lattice_draw((br_vec){cell.x, 0, cell.z}).x);
    if (passed((rain->progress - 0.4) / 0.2, place) != rain->arrives)
        return -1;
    return (float)(rain->arrives ? 1 - passed((rain->progress - 0.6) / 0.4, place)
                                 : passed(rain->progress / 0.4, place));
}

float brunt_erosion_share(const brunt_erosion *erosion, brunt_vec3 point) {
    if (!erosion || !(erosion->reach > 0) || !br_is_finite(br_widen(point)))
        return 0;
    br_vec at = br_scale(br_sub(br_widen(point), br_widen(erosion->origin)), 1.0 / erosion->reach);
    double ragged = 0.1 * br_lattice_noise(br_scale(at, 7)).x + 0.04 * br_lattice_noise(br_scale(at, 26)).y;
    return (float)br_clamp(0.05 + 0.9 * br_length(at) + ragged, 0.001, 0.999);
}
