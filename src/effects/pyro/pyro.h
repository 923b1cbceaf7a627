// What stands behind brunt_pyro.
#ifndef BR_PYRO_H
#define BR_PYRO_H

#include "base/array.h"
#include "base/job.h"
#include "base/simd.h"
#include "base/vec.h"
#include "brunt/pyro.h"

enum { BR_FUEL, BR_HEAT, BR_SOOT, BR_SWELL };
enum { BR_NOISE_SIDE = 32, BR_SPARE_VOLUMES = 5 };

typedef struct br_cell {
    float at[4];
} br_cell;

// A preset. Rates are for each unit of time, and lengths are shares of the grid.
typedef struct br_recipe {
    float radius, height; // Of the source.
    float feeding;        // How long that lasts.
    float fuel, heat, soot, swell;
    float burning, burn_heat, burn_soot, burn_swell;
    float cooling, fading;
    float buoyancy, vorticity, turbulence;
    float warm_up;  // Before the first frame.
    float density;  // Of soot, to light.
    float flame;    // Likewise of heat.
    bool is_steady; // The grid stays with the source, and the flipbook loops. Otherwise it follows the smoke.
} br_recipe;

typedef struct br_pyro {
    brunt_pyro shown;
    br_arena arena;
    brunt_pyro_def def;
    br_recipe recipe;
    uint32_t n;
    size_t strides[3], cells;
    uint32_t steps_per_frame, first_step; // The second is the one before the first frame.
    float dt;
    float drift, risen; // The grid's own speed upwards, and how far it has gone.

    float *flow[3];
    br_cell *gas;
    br_cell *noise; // Random vectors, which repeat.

    // No step needs what the last left in these.
    br_cell *centers, *first, *second;
    float *spare[BR_SPARE_VOLUMES];
    br_vec *sums; // One for each slice.

    float *sines, *waves; // For the pressure: the transform, and what each of its rows adds to the Laplacian.
} br_pyro;

static inline size_t br_cell_at(const br_pyro *p, uint32_t x, uint32_t y, uint32_t z) {
    return x + y * p->strides[1] + z * p->strides[2];
}

static inline br_f4 br_f4_lerp(br_f4 a, br_f4 b, br_f4 share) {
    return br_f4_add_product(a, br_f4_sub(b, a), share);
}

// Between the eight cells from `c`.
static inline br_f4 br_blend_cells(const br_cell *c, size_t row, size_t slice, const float shares[3]) {
    br_f4 x = br_f4_splat(shares[0]), y = br_f4_splat(shares[1]), layers[2];
    for (int k = 0; k < 2; k++, c += k < 2 ? slice : 0)
        layers[k] = br_f4_lerp(br_f4_lerp(br_f4_load(c->at), br_f4_load(c[1].at), x),
                               br_f4_lerp(br_f4_load(c[row].at), br_f4_load(c[row + 1].at), x), y);
    return br_f4_lerp(layers[0], layers[1], br_f4_splat(shares[2]));
}

// The cell at or below a place in cells, kept inside the grid. It fills how far the place is towards the next.
static inline size_t br_locate(const br_pyro *p, br_f4 place, float shares[4]) {
    br_f4_store(shares, br_f4_min(br_f4_max(place, br_f4_splat(0)), br_f4_splat((float)p->n + 0.999f)));
    int32_t whole[3] = {(int32_t)shares[0], (int32_t)shares[1], (int32_t)shares[2]};
    for (int k = 0; k < 3; k++)
        shares[k] -= (float)whole[k];
    return br_cell_at(p, (uint32_t)whole[0], (uint32_t)whole[1], (uint32_t)whole[2]);
}

static inline br_f4 br_sample_cells(const br_pyro *p, const br_cell *cells, br_f4 place) {
    float shares[4];
    size_t at = br_locate(p, place, shares);
    return br_blend_cells(cells + at, p->strides[1], p->strides[2], shares);
}

// Four smooth noises from -1 to 1, with a bump for each whole number. No coordinate is below -1000.
static inline br_f4 br_pyro_noise(const br_pyro *p, br_f4 place) {
    const size_t row = BR_NOISE_SIDE + 1;
    float shares[4];
    size_t at = 0;
    br_f4_store(shares, br_f4_add(place, br_f4_splat(32 * BR_NOISE_SIDE)));
    for (int k = 2; k >= 0; k--) {
        int32_t whole = (int32_t)shares[k];
        float t = shares[k] - (float)whole;
        shares[k] = t * t * (3 - 2 * t);
        at = at * row + (uint32_t)whole % BR_NOISE_SIDE;
    }
    return br_blend_cells(p->noise + at, row, row * row, shares);
}

// Runs a task for each slice of constant z within the border, which it finds as its index plus 1.
static inline void br_each_slice(br_pyro *p, brunt_task_fn *task) {
    br_run_tasks(&p->def.tasks, p->n, task, p);
}

// advect.c
void br_center_flow(br_pyro *p);
void br_carry_gas(br_pyro *p);
// And adds the forces in `second`.
void br_carry_flow(br_pyro *p);

// forces.c
void br_burn(br_pyro *p);
// Into `second`.
void br_find_forces(br_pyro *p);

// pressure.c
void br_prepare_pressure(br_pyro *p);
void br_project(br_pyro *p);

// lighting.c: fills `first` with each cell's density, and that times its ambient light, its heat and its side light.
enum { BR_LIT, BR_HOT, BR_SIDE, BR_DENSE };
void br_light_smoke(br_pyro *p);

// flipbook.c: its pixels are zero, and it has framings if they are asked for. NULL on failure.
brunt_flipbook *br_blank_flipbook(brunt_flipbook shape, bool has_framings, const brunt_allocator *allocator,
                                  brunt_error *error);

#endif
