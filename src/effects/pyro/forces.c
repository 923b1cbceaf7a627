// What happens within each cell: the source, burning and cooling, and the forces on the flow.
#include "base/angle.h"
#include "effects/pyro/pyro.h"

#define LUMPS 13       // Bumps of the source across the grid.
#define EDDIES 17      // Likewise of the turbulence, at its coarser scale.
#define WARMTH 0.16f   // What soot keeps of the heat that made it, once that no longer glows.
#define BED_DEPTH 0.3f // Of a steady source, over its width.

static float clock_of(const br_pyro *p) {
    return (float)p->shown.steps * p->dt;
}

// It returns the swelling that the source adds. A steady one is a flat bed, whose lumps keep changing.
static float feed(const br_pyro *p, br_cell *cell, br_vec at) {
    const br_recipe *r = &p->recipe;
    br_vec offset = {at.x - 0.5, (at.y - r->height) / (r->is_steady ? BED_DEPTH : 1), at.z - 0.5};
    double distance = br_length(offset) / r->radius;
    if (distance > 2)
        return 0;
    float lumps[4], roll = r->is_steady ? 9 * clock_of(p) : 0;
    br_f4_store(lumps, br_pyro_noise(p, br_f4_load((float[]){(float)at.x * LUMPS, (float)at.y * LUMPS - roll,
                                                             (float)at.z * LUMPS, 0})));
    float share = (float)br_ease(1.1, 0.9, distance + 0.6 * lumps[0]),
          patchy = share * (float)br_ease(-0.8, 0.5, lumps[1]);
    cell->at[BR_FUEL] = fmaxf(cell->at[BR_FUEL], r->fuel * (r->is_steady ? patchy : (share + patchy) / 1.6f));
    cell->at[BR_HEAT] = fmaxf(cell->at[BR_HEAT], r->heat * share);
    cell->at[BR_SOOT] = fmaxf(cell->at[BR_SOOT], r->soot * share);
    return r->swell * 1.5f * patchy;
}

static void react(const br_recipe *r, br_cell *cell, float dt, float draught) {
    float burnt = cell->at[BR_FUEL] * (1 - 1 / (1 + r->burning * dt));
    cell->at[BR_FUEL] -= burnt;
    cell->at[BR_SOOT] = (cell->at[BR_SOOT] + burnt * r->burn_soot) / (1 + r->fading * dt);
    // Thin smoke radiates freely, so a fireball darkens from its skin inwards.
    float exposure = draught * (0.5f + 1.5f / (1 + 4 * cell->at[BR_SOOT]));
    cell->at[BR_HEAT] = (cell->at[BR_HEAT] + burnt * r->burn_heat) / (1 + r->cooling * exposure * dt);
    cell->at[BR_SWELL] = burnt * r->burn_swell / dt;
}

// Multiplies the cooling. It is uneven, so that soot and flame lie side by side.
static float draught_at(const br_pyro *p, uint32_t x, uint32_t y, uint32_t z) {
    float lumps[4];
    br_f4 place = br_f4_mul(br_f4_load((float[]){(float)x, (float)y, (float)z, 0}), br_f4_splat(LUMPS / (float)p->n));
    br_f4_store(lumps, br_pyro_noise(p, place));
    return p->recipe.is_steady ? 1 : 0.3f + 2.2f * (float)br_ease(-0.2, 0.5, lumps[2]);
}

static void burn_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    bool is_fed = clock_of(p) < p->recipe.feeding;
    br_vec sums = {0};
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (uint32_t x = 1; x <= p->n; x++) {
            size_t i = br_cell_at(p, x, y, index + 1);
            br_cell *cell = &p->gas[i];
            float swell = is_fed ? feed(p, cell, br_scale((br_vec){x - 0.5, y - 0.5, index + 0.5}, 1.0 / p->n)) : 0;
            cell->at[BR_SWELL] = 0;
            if (cell->at[BR_FUEL] + cell->at[BR_HEAT] + cell->at[BR_SOOT] == 0)
                continue;
            react(&p->recipe, cell, p->dt, draught_at(p, x, y, index));
            cell->at[BR_SWELL] += swell;
            sums = br_add_scaled(sums, (br_vec){1, y, p->centers[i].at[1]}, cell->at[BR_SOOT]);
        }
    }
    p->sums[index] = sums;
}

void br_burn(br_pyro *p) {
    br_each_slice(p, burn_slice);
}

// With its length as the fourth lane, and in units of one cell.
static void curl_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (size_t i = br_cell_at(p, 1, y, index + 1), end = i + p->n; i < end; i++) {
            float slopes[3][4], *curl = p->first[i].at;
            for (int k = 0; k < 3; k++)
                br_f4_store(slopes[k], br_f4_sub(br_f4_load(p->centers[i + p->strides[k]].at),
                                                 br_f4_load(p->centers[i - p->strides[k]].at)));
            float x = (slopes[1][2] - slopes[2][1]) / 2, up = (slopes[2][0] - slopes[0][2]) / 2,
                  z = (slopes[0][1] - slopes[1][0]) / 2;
            br_f4_store(curl, br_f4_load((float[]){x, up, z, sqrtf(x * x + up * up + z * z)}));
        }
    }
}

// Vorticity confinement gives back the small eddies that a coarse grid loses. Turbulence seeds them, where the smoke
// has an edge to show them.
static br_f4 force_at(const br_pyro *p, size_t i, br_f4 place) {
    const br_recipe *r = &p->recipe;
    const float *gas = p->gas[i].at;
    br_vec rise = {p->first[i + 1].at[3] - p->first[i - 1].at[3],
                   p->first[i + p->strides[1]].at[3] - p->first[i - p->strides[1]].at[3],
                   p->first[i + p->strides[2]].at[3] - p->first[i - p->strides[2]].at[3]};
    float presence = fminf(12 * (gas[BR_SOOT] + gas[BR_HEAT]), 1), force[4] = {0};
    br_store(force, br_scale(br_cross(br_unit(rise), br_load(p->first[i].at)), r->vorticity * presence));
    force[1] += r->buoyancy * (gas[BR_HEAT] + WARMTH * r->burn_soot * gas[BR_SOOT]);
    br_f4 at = br_f4_add_product(br_f4_splat(11 * clock_of(p)), place, br_f4_splat((float)EDDIES / (float)p->n));
    br_f4 gust = br_f4_add(br_pyro_noise(p, at), br_pyro_noise(p, br_f4_mul(at, br_f4_splat(1.9f))));
    float calm = r->is_steady ? 1 : 1 + 9 * clock_of(p);
    return br_f4_add_product(br_f4_load(force), gust, br_f4_splat(r->turbulence * presence / calm));
}

static void force_slice(void *context, uint32_t index, uint32_t worker) {
    const br_pyro *p = context;
    (void)worker;
    for (uint32_t y = 1; y <= p->n; y++) {
        for (uint32_t x = 1; x <= p->n; x++) {
            size_t i = br_cell_at(p, x, y, index + 1);
            bool is_clear = p->gas[i].at[BR_SOOT] + p->gas[i].at[BR_HEAT] == 0;
            br_f4_store(p->second[i].at,
                        is_clear ? br_f4_splat(0)
                                 : force_at(p, i, br_f4_load((float[]){(float)x, (float)y, (float)index, 0})));
        }
    }
}

void br_find_forces(br_pyro *p) {
    br_each_slice(p, curl_slice);
    br_each_slice(p, force_slice);
}
