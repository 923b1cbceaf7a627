// A simulation's life, its presets, and the order of its step.
#include "effects/pyro/pyro.h"

#include "base/random.h"
#include "physics/checks.h"

#define MOST_FACTOR 4

// Of the grid: the height at which the smoke is kept, once it has risen that far.
#define KEPT_HEIGHT 0.55

enum { LEAST_GRID = 16, LEAST_FRAME_SIDE = 4 };

// clang-format off
static const br_recipe RECIPES[BRUNT_PYRO_PRESETS] = {
    [BRUNT_PYRO_EXPLOSION] = {.radius = 0.075f, .height = 0.45f, .feeding = 0.02f, .fuel = 1, .heat = 1, .soot = 0.1f,
                              .burning = 20, .burn_heat = 1, .burn_soot = 1.8f, .burn_swell = 2.7f, .cooling = 5.2f,
                              .fading = 1.2f, .buoyancy = 3, .vorticity = 17, .turbulence = 36, .density = 90, .flame = 20},
    [BRUNT_PYRO_FIRE] = {.radius = 0.2f, .height = 0.09f, .feeding = 100, .fuel = 1, .heat = 0.5f, .burning = 13,
                         .burn_heat = 1.1f, .burn_soot = 0.12f, .cooling = 7, .fading = 9, .buoyancy = 36, .vorticity = 26,
                         .turbulence = 60, .warm_up = 0.4f, .density = 12, .flame = 22, .is_steady = true},
    [BRUNT_PYRO_SMOKE] = {.radius = 0.14f, .height = 0.45f, .feeding = 0.08f, .heat = 0.25f, .soot = 1, .swell = 10, .cooling = 1,
                          .fading = 1, .buoyancy = 2.4f, .vorticity = 12, .turbulence = 14, .warm_up = 0.2f, .density = 34},
    [BRUNT_PYRO_DUST] = {.radius = 0.11f, .height = 0.5f, .feeding = 0.1f, .soot = 1, .swell = 22, .fading = 1.3f,
                         .vorticity = 10, .turbulence = 20, .warm_up = 0.12f, .density = 26}};
// clang-format on

static bool check_def(const brunt_pyro_def *d, brunt_error *error) {
    double columns = ceil(sqrt(d->frames));
    return br_check_range(d->preset, 0, BRUNT_PYRO_PRESETS - 1, "pyro's preset", error) &&
           br_check_range(d->grid, LEAST_GRID, BRUNT_MAX_PYRO_GRID, "grid", error) &&
           (d->grid % 8 == 0 ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The grid is %u. Use a multiple of 8.", d->grid)) &&
           br_check_range(d->frames, 2, BRUNT_MAX_FLIPBOOK_FRAMES, "number of frames", error) &&
           br_check_range(d->side, LEAST_FRAME_SIDE * columns, BRUNT_MAX_FLIPBOOK_SIZE, "flipbook's size", error) &&
           br_check_range(d->fuel, 0, MOST_FACTOR, "fuel", error) &&
           br_check_range(d->buoyancy, 0, MOST_FACTOR, "buoyancy", error) &&
           br_check_range(d->vorticity, 0, MOST_FACTOR, "vorticity", error) &&
           br_check_range(d->cooling, 0, MOST_FACTOR, "cooling", error) &&
           br_check_range(d->soot, 0, MOST_FACTOR, "soot", error);
}

static void make_noise(br_pyro *p) {
    const size_t row = BR_NOISE_SIDE + 1;
    p->noise = BR_NEW(&p->arena, br_cell, row * row * row);
    for (size_t i = 0; i < row * row * row; i++) {
        size_t x = i % row % BR_NOISE_SIDE, y = i / row % row % BR_NOISE_SIDE, z = i / (row * row) % BR_NOISE_SIDE;
        br_random random = br_random_for(p->def.seed, x + row * (y + row * z));
        for (int k = 0; k < 4; k++)
            p->noise[i].at[k] = (float)br_random_between(&random, -1, 1);
    }
}

static void allocate(void *context) {
    br_pyro *p = context;
    for (int k = 0; k < 3; k++)
        p->shown.velocities[k] = p->flow[k] = BR_ZEROED(&p->arena, float, p->cells);
    for (int k = 0; k < BR_SPARE_VOLUMES; k++)
        p->spare[k] = BR_ZEROED(&p->arena, float, p->cells);
    p->gas = BR_ZEROED(&p->arena, br_cell, p->cells);
    p->centers = BR_ZEROED(&p->arena, br_cell, p->cells);
    p->first = BR_ZEROED(&p->arena, br_cell, p->cells);
    p->second = BR_ZEROED(&p->arena, br_cell, p->cells);
    p->sums = BR_ZEROED(&p->arena, br_vec, p->n);
    p->shown.gas = p->gas->at;
    make_noise(p);
    br_prepare_pressure(p);
}

// Flames cross more cells than smoke does. A loop runs on for a quarter more, to fade into its start.
static void plan_steps(br_pyro *p) {
    uint32_t frames = p->def.frames;
    p->steps_per_frame = (uint32_t)ceil((p->recipe.is_steady ? 1.3 : 1.0) * br_max(0.66 * p->n, 48) / frames);
    p->dt = 1.0f / (float)(frames * p->steps_per_frame);
    p->first_step = (uint32_t)(p->recipe.warm_up / p->dt);
    p->shown.step_count = p->first_step + (frames + (p->recipe.is_steady ? frames / 4 : 0)) * p->steps_per_frame;
}

brunt_pyro *brunt_pyro_create(const brunt_pyro_def *def, brunt_error *error) {
    brunt_pyro_def full = brunt_pyro_def_default();
    br_pyro *p = NULL;
    if (!br_read_def(&full, def, "brunt_pyro_def", error) || !check_def(&full, error) ||
        !(p = BR_NEW_OWNER(br_pyro, &full.allocator, error)))
        return NULL;
    p->def = full;
    p->recipe = RECIPES[full.preset];
    p->recipe.fuel *= full.fuel;
    p->recipe.buoyancy *= full.buoyancy;
    p->recipe.vorticity *= full.vorticity;
    p->recipe.cooling *= full.cooling;
    p->recipe.density *= full.soot;
    p->shown.grid = p->n = full.grid;
    p->strides[0] = 1;
    p->strides[1] = p->n + 2;
    p->strides[2] = p->strides[1] * p->strides[1];
    p->cells = p->strides[2] * p->strides[1];
    plan_steps(p);
    if (br_try(&p->arena, allocate, p, error))
        return &p->shown;
    brunt_pyro_destroy(&p->shown);
    return NULL;
}

void brunt_pyro_destroy(brunt_pyro *pyro) {
    if (pyro)
        br_close_owner(&((br_pyro *)pyro)->arena);
}

// The grid rises with the smoke, so that all its cells go to the part that is seen. `sums` has each slice's soot, and
// that times its height and its speed upwards.
static void follow_smoke(br_pyro *p) {
    const double catching_up = 4;
    br_vec total = {0};
    for (uint32_t z = 0; z < p->n; z++)
        total = br_add(total, p->sums[z]);
    p->risen += p->drift * p->dt;
    if (!p->recipe.is_steady && total.x > 0)
        p->drift = (float)br_max(total.z / total.x + catching_up * (total.y / total.x / p->n - KEPT_HEIGHT), 0);
}

void brunt_pyro_step(brunt_pyro *pyro) {
    br_pyro *p = (br_pyro *)pyro;
    if (!p)
        return;
    br_center_flow(p);
    br_carry_gas(p);
    br_burn(p);
    br_find_forces(p);
    br_carry_flow(p);
    follow_smoke(p);
    br_project(p);
    pyro->gas = p->gas->at;
    for (int k = 0; k < 3; k++)
        pyro->velocities[k] = p->flow[k];
    pyro->steps++;
}
