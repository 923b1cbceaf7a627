// How much of a dome of light reaches each cell. Light enters through five sides, and spreads as it goes, as if
// scattered.
#include "base/angle.h"
#include "effects/pyro/pyro.h"

#define SHADOWING 0.42f // Of the smoke's density. The rest of the light is scattered onwards.
#define ROUNDNESS 0.6   // Of the grid, from its middle, past which nothing shows.
#define BORDER 0.07     // Of the grid, over which the smoke fades out, so that no side of it shows.

enum { ABOVE, LEFT, RIGHT, FRONT, BELOW };

static const struct {
    int axis;
    bool falls;
    float share;
} SIDES[BR_SPARE_VOLUMES] = {[ABOVE] = {1, true, 0.5f},
                             [LEFT] = {0, false, 0.15f},
                             [RIGHT] = {0, true, 0.15f},
                             [FRONT] = {2, true, 0.15f},
                             [BELOW] = {1, false, 0.05f}};

// Cells are visited in the order that they lie in memory, as far as the light's way allows. Along x that rules out
// spreading within a row, so each row takes from the one before it instead.
static void sweep(void *context, uint32_t side, uint32_t worker) {
    const br_pyro *p = context;
    int axis = SIDES[side].axis;
    float *light = p->spare[side], density = SHADOWING * p->recipe.density / (float)p->n;
    ptrdiff_t back = (SIDES[side].falls ? 1 : -1) * (ptrdiff_t)p->strides[axis];
    ptrdiff_t a = (ptrdiff_t)p->strides[axis ? 0 : 2], b = (ptrdiff_t)p->strides[axis == 1 ? 2 : 1];
    ptrdiff_t sign = axis ? -1 : 1;
    (void)worker;
    for (size_t i = 0; i < p->cells; i++)
        light[i] = 1;
    for (uint32_t row = 0, n = p->n; n && row < n * n; row++) {
        uint32_t outer = SIDES[side].falls ? n - row / n : 1 + row / n;
        uint32_t inner = SIDES[side].falls ? n - row % n : 1 + row % n;
        size_t first = axis == 1 ? br_cell_at(p, 1, outer, inner) : br_cell_at(p, 1, inner, outer);
        ptrdiff_t toward = axis ? 1 : SIDES[side].falls ? 1 : -1;
        for (uint32_t x = 0; x < p->n; x++) {
            size_t i = first + (axis == 0 && SIDES[side].falls ? p->n - 1 - x : x);
            const float *from = light + i + back;
            float around = from[toward * a] + from[toward * b] + (sign < 0 ? from[-a] + from[-b] : 2 * *from);
            light[i] = (around + 2 * *from) / (6 + 6 * density * p->gas[i].at[BR_SOOT]);
        }
    }
}

static void gather_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (uint32_t x = 1; x <= p->n; x++) {
            size_t i = br_cell_at(p, x, y, index + 1);
            const float *gas = p->gas[i].at;
            float light = 0, heat = p->recipe.flame > 0 ? gas[BR_HEAT] : 0;
            float density = gas[BR_SOOT] * p->recipe.density + heat * heat * p->recipe.flame;
            p->first[i] = (br_cell){{0}};
            if (density == 0)
                continue;
            br_vec offset = br_sub(br_scale((br_vec){x - 0.5, y - 0.5, index + 0.5}, 1.0 / p->n), br_splat(0.5));
            density *=
                (float)br_ease(0, BORDER, br_min(0.5 - br_largest(br_abs(offset)), ROUNDNESS - br_length(offset)));
            for (int k = 0; k < BR_SPARE_VOLUMES; k++)
                light += SIDES[k].share * p->spare[k][i];
            float side = 0.5f + (p->spare[RIGHT][i] - p->spare[LEFT][i]) / 2;
            p->first[i] = (br_cell){{density * light, density * heat, density * side, density}};
        }
    }
}

void br_light_smoke(br_pyro *p) {
    br_run_tasks(&p->def.tasks, BR_SPARE_VOLUMES, sweep, p);
    br_each_slice(p, gather_slice);
}
