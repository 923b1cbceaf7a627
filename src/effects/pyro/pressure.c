// Takes from the flow all divergence but what burning asks for. Every side of the grid is open, with no pressure
// beyond.
//
// A sine transform along x and y leaves one tridiagonal system along z for each pair of waves. That is exact, needs no
// iterations, and is nearly all products of small matrices.
#include "base/angle.h"
#include "effects/pyro/pyro.h"

// Among the spare volumes. They hold n³ floats with no border.
enum { PRESSURE = 3, SCRATCH = 4 };

void br_prepare_pressure(br_pyro *p) {
    size_t n = p->n;
    p->sines = BR_NEW(&p->arena, float, n *n);
    p->waves = BR_NEW(&p->arena, float, n);
    double step = BR_PI / (p->n + 1), scale = sqrt(2.0 / (p->n + 1));
    for (size_t i = 0; i < n; i++) {
        p->waves[i] = (float)(2 - 2 * br_cosine(step * (double)(i + 1)));
        for (size_t k = 0; k < n; k++)
            p->sines[i * n + k] = (float)(scale * br_sine(step * (double)((i + 1) * (k + 1))));
    }
}

// Four rows and eight columns at a time, which fills the registers.
static void multiply(const float *a, const float *b, float *product, size_t n) {
    for (size_t tile = 0; tile < n * n / 32; tile++) {
        size_t row = tile / (n / 8) * 4, column = tile % (n / 8) * 8;
        br_f4 sums[4][2];
        for (size_t r = 0; r < 4; r++)
            sums[r][0] = sums[r][1] = br_f4_splat(0);
        for (size_t k = 0; k < n; k++) {
            br_f4 low = br_f4_load(b + k * n + column), high = br_f4_load(b + k * n + column + 4);
            for (size_t r = 0; r < 4; r++) {
                br_f4 factor = br_f4_splat(a[(row + r) * n + k]);
                sums[r][0] = br_f4_add_product(sums[r][0], factor, low);
                sums[r][1] = br_f4_add_product(sums[r][1], factor, high);
            }
        }
        for (size_t r = 0; r < 8; r++)
            br_f4_store(product + (row + r / 2) * n + column + r % 2 * 4, sums[r / 2][r % 2]);
    }
}

// The transform is its own inverse.
static void transform_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    size_t n = p->n;
    float *slice = p->spare[PRESSURE] + index * n * n, *scratch = p->spare[SCRATCH] + index * n * n;
    (void)worker;
    multiply(slice, p->sines, scratch, n);
    multiply(p->sines, scratch, slice, n);
}

// The flow into a cell, and what it is to swell by.
static float shortfall_at(const br_pyro *p, size_t i) {
    float sum = p->gas[i].at[BR_SWELL] / (float)p->n;
    for (int k = 0; k < 3; k++)
        sum += p->flow[k][i] - p->flow[k][i + p->strides[k]];
    return sum;
}

static void begin_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    float *out = p->spare[PRESSURE] + (size_t)index * p->n * p->n;
    for (uint32_t y = 1; y <= p->n; y++)
        for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n; i < end; i++)
            *out++ = shortfall_at(p, i);
    transform_slice(context, index, worker);
}

// Thomas's algorithm, for all the waves of one row at once.
static void solve_row(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    size_t n = p->n, slice = n * n;
    float *values = p->spare[PRESSURE] + index * n, *factors = p->spare[SCRATCH] + index * n;
    const br_f4 zero = br_f4_splat(0), one = br_f4_splat(1), own = br_f4_splat(2 + p->waves[index]);
    (void)worker;
    for (size_t z = 0; z < n; z++) {
        for (size_t x = 0, i = z * slice; x < n; x += 4, i += 4) {
            br_f4 diagonal = br_f4_add(own, br_f4_load(p->waves + x));
            br_f4 factor = br_f4_div(one, br_f4_sub(diagonal, z ? br_f4_load(factors + i - slice) : zero));
            br_f4_store(factors + i, factor);
            br_f4_store(
                values + i,
                br_f4_mul(br_f4_add(br_f4_load(values + i), z ? br_f4_load(values + i - slice) : zero), factor));
        }
    }
    for (size_t z = n - 1; z-- > 0;)
        for (size_t i = z * slice; i < z * slice + n; i += 4)
            br_f4_store(values + i, br_f4_add_product(br_f4_load(values + i), br_f4_load(factors + i),
                                                      br_f4_load(values + i + slice)));
}

// Each slice has its own lower faces, and the last has the far ones too.
static void push_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    size_t n = p->n;
    (void)worker;
    for (uint32_t y = 0; y < n; y++) {
        const float *own = p->spare[PRESSURE] + (index * n + y) * n;
        for (size_t x = 0, i = br_cell_at(p, 1, y + 1, index + 1); x < n; x++, i++) {
            p->flow[0][i] -= own[x];
            p->flow[0][i + 1] += own[x];
            p->flow[1][i] -= own[x];
            p->flow[1][i + p->strides[1]] += own[x];
            p->flow[2][i] -= own[x] - (index ? *(own + x - n * n) : 0);
            if (index + 1 == n)
                p->flow[2][i + p->strides[2]] += own[x];
        }
    }
}

static void measure_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    float worst = 0, fastest = 0;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n; i < end; i++) {
            float fault = fabsf(shortfall_at(p, i));
            worst = fault > worst ? fault : worst;
            for (int k = 0; k < 3; k++)
                fastest = fabsf(p->flow[k][i]) > fastest ? fabsf(p->flow[k][i]) : fastest;
        }
    }
    p->sums[index] = (br_vec){worst, fastest, 0};
}

void br_project(br_pyro *p) {
    br_each_slice(p, begin_slice);
    br_each_slice(p, solve_row);
    br_each_slice(p, transform_slice);
    br_each_slice(p, push_slice);
    br_each_slice(p, measure_slice);
    double worst = 0, fastest = 0;
    for (uint32_t z = 0; z < p->n; z++) {
        worst = br_max(worst, p->sums[z].x);
        fastest = br_max(fastest, p->sums[z].y);
    }
    p->shown.worst_divergence = (float)br_max(p->shown.worst_divergence, fastest > 0 ? worst / fastest : 0);
}
