// The small flipbooks of the standard effects. The grey ones are drawn from noise, as stand-ins for filmed elements.
#include "base/angle.h"
#include "base/lattice_noise.h"
#include "effects/pyro/pyro.h"

#include <string.h>

enum { GREY_COLUMNS = 3, GREY_SIDE = 96, BURST_RAYS = 26 };

// `at` is within 1 of the middle, and `time` is from 0 to 1.
typedef double grey_fn(br_vec at, double time);

static double bumps(br_vec at, double density, double seed) {
    return br_lattice_noise((br_vec){at.x * density, at.y * density, seed}).x;
}

// Petals of uneven length about a white core.
static double flash(br_vec at, double time) {
    double distance = br_length(at), petal = fabs(br_sine(2.5 * br_angle_of(at.y, at.x) + 0.5 * bumps(at, 3, 1)));
    double reach =
        0.38 + 0.5 * petal * petal * petal * (0.8 + 0.5 * bumps(br_unit(at), 2, 2)) + 0.12 * bumps(at, 9, 3 + 2 * time);
    double body = br_ease(reach, 0, distance);
    return (body + 0.3 * body * bumps(at, 14, 4)) * (1 - 0.6 * time);
}

// Fine rays that fly out, leaving a glow that fades.
static double burst(br_vec at, double time) {
    double value = 0.9 * br_ease(0.35 * (1 - time) + 0.01, 0, br_length(at));
    for (int i = 0; i < BURST_RAYS; i++) {
        br_vec draw = br_lattice_draw((br_vec){i, 7, 0}), way = br_on_circle(draw.x);
        double head = (0.35 + 0.6 * draw.y) * sqrt(0.2 + 0.8 * time), along = br_dot(at, way),
               aside = fabs(br_cross(at, way).z);
        double ray =
            br_ease(0.028, 0.004, aside) * br_ease(head * 0.8 * time, head, along) * br_ease(head + 0.03, head, along);
        value = br_max(value, ray * (0.5 + 0.5 * draw.z) * (1 - 0.6 * time));
    }
    return value;
}

// A blob that spreads, and tears into strings and drops.
static double splash(br_vec at, double time) {
    br_vec spread = br_scale(at, 1 / (0.35 + 0.65 * sqrt(time)));
    double tear = 0.3 * bumps(spread, 5, 8) + 0.28 * bumps(spread, 12, 9) + 0.25 * bumps(br_unit(at), 5, 10);
    double body = br_ease(0, 0.12, 0.55 - 0.42 * time - 0.72 * br_length(spread) + tear);
    return br_max(body * (0.85 + 0.3 * tear), 0.3 * br_ease(0.8, 0, br_length(spread)) * (1 - time));
}

static const struct {
    const char *name;
    grey_fn *draw;
    uint32_t grid, frames, side;
} BOOKS[] = {[BRUNT_PYRO_EXPLOSION] = {"explosion", NULL, 64, 49, 1120},
             [BRUNT_PYRO_FIRE] = {"fire", NULL, 48, 36, 672},
             [BRUNT_PYRO_SMOKE] = {"smoke", NULL, 40, 16, 384},
             [BRUNT_PYRO_DUST] = {"dust", NULL, 40, 16, 384},
             {"flash", flash},
             {"burst", burst},
             {"splash", splash}};

const char *brunt_standard_flipbook_name(uint32_t index) {
    return index < BR_COUNT_OF(BOOKS) ? BOOKS[index].name : NULL;
}

static brunt_flipbook *draw_grey(grey_fn *draw, const brunt_allocator *allocator, brunt_error *error) {
    const uint32_t side = GREY_COLUMNS * GREY_SIDE, frames = GREY_COLUMNS * GREY_COLUMNS;
    brunt_flipbook *book =
        br_blank_flipbook((brunt_flipbook){0, BRUNT_PACKING_GREY, side, side, GREY_COLUMNS, GREY_COLUMNS, frames},
                          false, allocator, error);
    for (uint32_t i = 0; book && i < side * side; i++) {
        uint32_t x = i % side, y = i / side, frame = y / GREY_SIDE * GREY_COLUMNS + x / GREY_SIDE;
        br_vec at = {(2 * (x % GREY_SIDE) + 1.0) / GREY_SIDE - 1, (2 * (y % GREY_SIDE) + 1.0) / GREY_SIDE - 1, 0};
        double value = br_clamp(draw(at, frame / (frames - 1.0)), 0, 1) * br_ease(0.98, 0.85, br_length(at));
        uint8_t *pixel = (uint8_t *)book->pixels + 4 * (size_t)i;
        memset(pixel, (int)(UINT8_MAX * value + 0.5), 3);
        pixel[3] = UINT8_MAX;
    }
    return book;
}

brunt_flipbook *brunt_standard_flipbook(const char *name, const brunt_allocator *allocator, const brunt_tasks *tasks,
                                        brunt_error *error) {
    size_t index = 0;
    while (index < BR_COUNT_OF(BOOKS) && (!name || strcmp(name, BOOKS[index].name) != 0))
        index++;
    if (index == BR_COUNT_OF(BOOKS)) {
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 "There is no flipbook \"%.60s\". Use explosion, fire, smoke, dust, flash, burst or splash.",
                 name ? name : "");
        return NULL;
    }
    if (BOOKS[index].draw)
        return draw_grey(BOOKS[index].draw, allocator, error);
    brunt_pyro_def def = brunt_pyro_def_default();
    def.preset = (brunt_pyro_preset)index;
    def.grid = BOOKS[index].grid;
    def.frames = BOOKS[index].frames;
    def.side = BOOKS[index].side;
    def.allocator = allocator ? *allocator : def.allocator;
    def.tasks = tasks ? *tasks : def.tasks;
    brunt_pyro *pyro = brunt_pyro_create(&def, error);
    brunt_flipbook *book = pyro ? brunt_pyro_bake(pyro, error) : NULL;
    brunt_pyro_destroy(pyro);
    return book;
}
