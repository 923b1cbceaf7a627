// The built-in pictures for projected wounds, from distances to a few strokes.
#include "base/random.h"
#include "brunt/wounds.h"

// Above 0 within a stroke that narrows from one radius to another. X is to the right and Y down, from -1 to 1.
static double stroke(br_vec p, br_vec from, br_vec to, double first, double last) {
    br_vec span = br_sub(to, from);
    double t = br_clamp(br_dot(br_sub(p, from), span) / br_max(br_dot(span, span), 1e-9), 0, 1);
    return first + (last - first) * t - br_length(br_sub(p, br_add_scaled(from, span, t)));
}

static double splatter(br_vec p) {
    br_random random = br_random_for(3, 0);
    double depth = 0.27 - br_length(p);
    for (int i = 0; i < 26; i++) {
        br_vec way = br_on_circle(br_random_unit(&random));
        double reach = br_random_between(&random, 0.35, 0.88), size = br_random_between(&random, 0.02, 0.065);
        depth = br_max(depth, stroke(p, br_scale(way, i % 2 ? reach - 0.08 : 0), br_scale(way, reach),
                                     i % 2 ? 0.01 : 0.07, i % 2 ? size : 0.01));
    }
    return depth;
}

static double claws(br_vec p) {
    double depth = -1;
    for (int i = -1; i <= 1; i++) {
        br_vec middle = {0.34 * i + 0.05, 0.1 * i};
        depth = br_max(depth, br_max(stroke(p, middle, br_add(middle, (br_vec){0.25, -0.7}), 0.075, 0),
                                     stroke(p, middle, br_add(middle, (br_vec){-0.45, 0.72}), 0.075, 0)));
    }
    return depth;
}

static double hand(br_vec p) {
    static const double FINGERS[][4] = {{-0.3, 0.45, -0.72, 0.08},
                                        {-0.22, 0, -0.38, -0.66},
                                        {0, -0.05, -0.02, -0.82},
                                        {0.19, 0, 0.3, -0.7},
                                        {0.33, 0.14, 0.58, -0.38}};
    double depth = stroke(p, (br_vec){0.04, 0.28}, (br_vec){0.02, 0.52}, 0.33, 0.3);
    for (int i = 0; i < 5; i++)
        depth = br_max(depth, stroke(p, (br_vec){FINGERS[i][0], FINGERS[i][1]}, (br_vec){FINGERS[i][2], FINGERS[i][3]},
                                     0.085, 0.075));
    return depth;
}

static double bite(br_vec p) {
    double depth = -1;
    for (int i = -3; i <= 3; i++) {
        br_vec way = br_on_circle(0.25 + i * 0.058), mirrored = {p.x, fabs(p.y) - 0.08};
        depth = br_max(
            depth, stroke(mirrored, br_scale(way, 0.68), br_scale(way, i == 2 || i == -2 ? 0.4 : 0.56), 0.095, 0.04));
    }
    return depth;
}

void brunt_standard_stamps(uint32_t size, uint8_t *pixels) {
    static double (*const STAMPS[BRUNT_STAMPS])(br_vec) = {splatter, claws, hand, bite};
    const double edge = 0.06;
    for (size_t y = 0; pixels && y < size; y++) {
        for (size_t x = 0; x < (size_t)BRUNT_STAMPS * size; x++, pixels += 4) {
            br_vec p = {(2.0 * (double)(x % size) + 1) / size - 1, (2.0 * (double)y + 1) / size - 1};
            pixels[0] = pixels[1] = pixels[2] = (uint8_t)(255 * br_clamp(0.5 + STAMPS[x / size](p) / edge, 0, 1));
            pixels[3] = UINT8_MAX;
        }
    }
}
