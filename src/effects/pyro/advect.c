// Carries the gas and the flow along the flow, by looking back to where each cell's content came from.
#include "effects/pyro/pyro.h"

#include <string.h>

#define TRACE 1e-4f // Less gas than this is none, which keeps the empty part of the grid cheap.

static void center_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++)
        for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n; i < end; i++)
            for (int k = 0; k < 3; k++)
                p->centers[i].at[k] = (p->flow[k][i] + p->flow[k][i + p->strides[k]]) / 2;
}

void br_center_flow(br_pyro *p) {
    br_each_slice(p, center_slice);
}

// In cells, how far something moves through the grid in a step.
static br_f4 move_of(const br_pyro *p, br_f4 velocity) {
    return br_f4_mul(br_f4_sub(velocity, br_f4_load((float[]){0, p->drift, 0, 0})), br_f4_splat(p->dt * (float)p->n));
}

static void look_back(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    const br_f4 next = br_f4_load((float[]){1, 0, 0, 0});
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        br_f4 place = br_f4_load((float[]){1, (float)y, (float)index + 1, 0});
        for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n; i < end; i++, place = br_f4_add(place, next))
            br_f4_store(p->first[i].at,
                        br_sample_cells(p, p->gas, br_f4_sub(place, move_of(p, br_f4_load(p->centers[i].at)))));
    }
}

// MacCormack's scheme: going back and then forward again shows what the first look blurred. The result stays within
// the cells that it came from, so that it cannot ring.
static br_f4 corrected(const br_pyro *p, size_t i, br_f4 place) {
    br_f4 move = move_of(p, br_f4_load(p->centers[i].at));
    br_f4 fault = br_f4_sub(br_f4_load(p->gas[i].at), br_sample_cells(p, p->first, br_f4_add(place, move)));
    float shares[4];
    const br_cell *from = p->gas + br_locate(p, br_f4_sub(place, move), shares);
    br_f4 least = br_f4_load(from->at), most = least;
    for (size_t k = 1; k < 8; k++) {
        br_f4 corner = br_f4_load(from[(k & 1) + (k >> 1 & 1) * p->strides[1] + (k >> 2) * p->strides[2]].at);
        least = br_f4_min(least, corner);
        most = br_f4_max(most, corner);
    }
    return br_f4_min(br_f4_max(br_f4_add_product(br_f4_load(p->first[i].at), fault, br_f4_splat(0.5f)), least), most);
}

static void correct(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    const uint32_t all_lanes = 15;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (uint32_t x = 1; x <= p->n; x++) {
            size_t i = br_cell_at(p, x, y, index + 1);
            bool is_empty = br_f4_at_most(br_f4_load(p->first[i].at), br_f4_splat(TRACE)) == all_lanes;
            br_f4_store(p->second[i].at,
                        is_empty ? br_f4_splat(0)
                                 : corrected(p, i, br_f4_load((float[]){(float)x, (float)y, (float)index + 1, 0})));
        }
    }
}

void br_carry_gas(br_pyro *p) {
    br_each_slice(p, look_back);
    br_each_slice(p, correct);
    BR_SWAP(br_cell *, p->gas, p->second);
}

static float sample_faces(const br_pyro *p, const float *faces, br_f4 place) {
    float t[4], layers[2];
    const float *c = faces + br_locate(p, place, t);
    for (size_t k = 0, row = p->strides[1]; k < 2; k++) {
        const float *own = c + k * p->strides[2];
        float low = own[0] + (own[1] - own[0]) * t[0], high = own[row] + (own[row + 1] - own[row]) * t[0];
        layers[k] = low + (high - low) * t[1];
    }
    return layers[0] + (layers[1] - layers[0]) * t[2];
}

// It has one more slice than the grid has, for the faces on its far side.
static void carry_faces(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    const br_f4 next = br_f4_load((float[]){1, 0, 0, 0}), half = br_f4_splat(0.5f);
    (void)worker;
    for (uint32_t y = 1; y <= p->n + 1; y++) {
        for (int k = 0; k < 3; k++) {
            if ((y > p->n && k != 1) || (index == p->n && k != 2))
                continue;
            br_f4 place = br_f4_load((float[]){1, (float)y, (float)index + 1, 0});
            for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n + (k == 0); i < end;
                 i++, place = br_f4_add(place, next)) {
                size_t below = i - p->strides[k];
                br_f4 velocity =
                    br_f4_mul(br_f4_add(br_f4_load(p->centers[i].at), br_f4_load(p->centers[below].at)), half);
                p->spare[k][i] = sample_faces(p, p->flow[k], br_f4_sub(place, move_of(p, velocity))) +
                                 (p->second[i].at[k] + p->second[below].at[k]) * (p->dt / 2);
            }
        }
    }
}

void br_carry_flow(br_pyro *p) {
    for (int k = 0; k < 3; k++)
        memset(p->spare[k], 0, p->cells * sizeof(float));
    br_run_tasks(&p->def.tasks, p->n + 1, carry_faces, p);
    for (int k = 0; k < 3; k++)
        BR_SWAP(float *, p->flow[k], p->spare[k]);
}
