// Ray-marches the smoke from the front into a flipbook, with each frame centred and filled.
#include "base/angle.h"
#include "effects/pyro/pyro.h"
#include "physics/checks.h"

#define STRIDE 0.7f      // Cells between samples.
#define FAINTEST 0.02f   // A density that no ray need stop for.
#define OPAQUE 0.004f    // The light left, at which a ray stops.
#define GRAIN 0.42f      // Bumps of detail in a cell, and
#define GRAIN_DEPTH 0.8f // the cells by which they move the smoke.
#define STRAYS 0.002     // The share of the smoke that may lie past each side of a frame's subject.
#define MARGIN 1.22      // A frame over that subject.
#define STEADINESS 0.5   // Of the last frame's framing, that the next keeps.

typedef struct column {
    float near, far; // Cells along z. It is empty unless the first is higher.
    float opacity;
} column;

typedef struct baking {
    br_pyro *p;
    brunt_flipbook *book;
    column *columns;       // For each x and y, with the border.
    brunt_framing framing; // In cells.
    uint32_t side, frame;
    float kept; // Of what the frame already holds.
} baking;

static void survey_row(void *context, uint32_t index, uint32_t worker) {
    const baking *b = context;
    const br_pyro *p = b->p;
    column *row = b->columns + (index + 1) * p->strides[1];
    (void)worker;
    for (uint32_t x = 1; x <= p->n; x++)
        row[x] = (column){0, (float)p->n};
    for (uint32_t z = 1; z <= p->n; z++) {
        for (uint32_t x = 1; x <= p->n; x++) {
            float density = p->first[br_cell_at(p, x, index + 1, z)].at[BR_DENSE];
            if (density > FAINTEST)
                row[x] = (column){(float)z, fminf(row[x].far, (float)z), row[x].opacity + density / (float)p->n};
        }
    }
}

// The cells between which nearly all of the picture lies, along x or y.
static void span_of(const baking *b, int axis, double span[2]) {
    const br_pyro *p = b->p;
    double sums[BRUNT_MAX_PYRO_GRID] = {0}, total = 0, so_far = 0;
    for (uint32_t i = 0; i < p->n * p->n; i++) {
        double opacity = br_min(b->columns[br_cell_at(p, 1 + i % p->n, 1 + i / p->n, 0)].opacity, 1);
        sums[axis ? i / p->n : i % p->n] += opacity;
        total += opacity;
    }
    span[0] = 0.5;
    span[1] = p->n + 0.5;
    for (uint32_t i = 0; i < p->n; so_far += sums[i++]) {
        for (int end = 0; end < 2; end++) {
            double share = (end ? 1 - STRAYS : STRAYS) * total - so_far;
            span[end] = share > 0 && share <= sums[i] ? i + 0.5 + share / sums[i] : span[end];
        }
    }
}

// A frame never shrinks, or thinning smoke would seem to be sucked in. A loop's shows the whole grid.
static void frame_smoke(baking *b) {
    double across[2], up[2], n = b->p->n, kept = b->frame ? STEADINESS : 0;
    span_of(b, 0, across);
    span_of(b, 1, up);
    brunt_framing *f = &b->framing;
    f->x = (float)(kept * f->x + (1 - kept) * (across[0] + across[1]) / 2);
    f->y = (float)(kept * f->y + (1 - kept) * (up[0] + up[1]) / 2);
    f->side = (float)br_max(f->side, 2 + MARGIN * br_max(across[1] - across[0], up[1] - up[0]));
    if (b->p->recipe.is_steady)
        *f = (brunt_framing){(float)(n + 1) / 2, (float)(n + 1) / 2, (float)n};
}

static column column_near(const baking *b, float x, float y) {
    const br_pyro *p = b->p;
    column all = {0, (float)p->n};
    if (!(x > 1 && y > 1 && x < (float)p->n && y < (float)p->n))
        return all;
    for (uint32_t k = 0; k < 16; k++) {
        const column *c = &b->columns[br_cell_at(p, (uint32_t)br_min(x + k % 4 - 1, p->n),
                                                 (uint32_t)br_min(y + (k >> 2) - 1, p->n), 0)];
        all = c->near > 0 ? (column){fmaxf(all.near, c->near), fminf(all.far, c->far)} : all;
    }
    return all;
}

// The three shades, each weighted by what is seen of it, and then the opacity.
static br_f4 march(const baking *b, float x, float y) {
    const br_pyro *p = b->p;
    column c = column_near(b, x, y);
    // The detail belongs to the frame, so that it grows with the smoke and does not swim through it.
    br_f4 middle = br_f4_load(
        (float[]){b->framing.x, b->framing.y + (p->recipe.is_steady ? (float)p->shown.steps : 0), (float)p->n / 2, 0});
    br_f4 grain = br_f4_splat(GRAIN * (float)p->n / b->framing.side),
          depth = br_f4_splat(GRAIN_DEPTH * b->framing.side / (float)p->n);
    br_f4 sum = br_f4_splat(0);
    float light = 1, stride = STRIDE * b->framing.side / (float)p->n;
    int count = c.near > 0 ? (int)((c.near - c.far + 2) / stride) : 0;
    for (int i = 0; i < count && light > OPAQUE; i++) {
        br_f4 place = br_f4_load((float[]){x, y, c.near + 1 - (float)i * stride, 0});
        place = br_f4_add_product(place, br_pyro_noise(p, br_f4_mul(br_f4_sub(place, middle), grain)), depth);
        br_f4 sample = br_sample_cells(p, p->first, place);
        float lanes[4];
        br_f4_store(lanes, sample);
        float thickness = stride / (float)p->n, share = light * thickness / (1 + lanes[BR_DENSE] * thickness);
        sum = br_f4_add_product(sum, sample, br_f4_splat(share));
        light -= share * lanes[BR_DENSE];
    }
    return sum;
}

static uint8_t level_of(double value) {
    return (uint8_t)(UINT8_MAX * br_clamp(value, 0, 1) + 0.5);
}

// A loop's last frames are laid over its first.
static uint32_t place_of_frame(const baking *b) {
    return b->frame < b->book->frame_count ? b->frame : b->frame - b->book->frame_count;
}

// Clear pixels get the shades of thin smoke, so that filtering leaves no dark fringe.
static void draw_row(void *context, uint32_t row, uint32_t worker) {
    const float thin[3] = {0.9f, 0, 0.5f}, faint = 2e-3f, rim = 0.05f;
    const baking *b = context;
    const brunt_flipbook *book = b->book;
    uint32_t frame = place_of_frame(b);
    uint8_t *out = (uint8_t *)book->pixels + 4 * ((size_t)(frame / book->columns * b->side + row) * book->width +
                                                  (size_t)(frame % book->columns) * b->side);
    float v = 0.5f - ((float)row + 0.5f) / (float)b->side;
    (void)worker;
    for (uint32_t i = 0; i < b->side; i++, out += 4) {
        float u = ((float)i + 0.5f) / (float)b->side - 0.5f, sum[4], held = b->kept * (float)out[3] / UINT8_MAX;
        double fade =
            (1 - b->kept) * br_ease(0.5 - 1.0 / b->side, 0.5 - 1.0 / b->side - rim, fmaxf(fabsf(u), fabsf(v)));
        br_f4_store(sum, br_f4_mul(march(b, b->framing.x + u * b->framing.side, b->framing.y + v * b->framing.side),
                                   br_f4_splat((float)fade)));
        for (int k = 0; k < 3; k++)
            out[k] = level_of((sum[k] + held * (float)out[k] / UINT8_MAX + faint * thin[k]) / (sum[3] + held + faint));
        out[3] = level_of(sum[3] + held);
    }
}

static void draw_frame(baking *b) {
    br_pyro *p = b->p;
    uint32_t count = b->book->frame_count, overlap = count / 4;
    br_light_smoke(p);
    br_run_tasks(&p->def.tasks, p->n, survey_row, b);
    frame_smoke(b);
    b->kept = b->frame < count ? 0 : (float)(b->frame - count + 1) / (float)(overlap + 1);
    br_run_tasks(&p->def.tasks, b->side, draw_row, b);
    ((brunt_framing *)b->book->framings)[place_of_frame(b)] =
        (brunt_framing){(b->framing.x - 0.5f) / (float)p->n - 0.5f, (b->framing.y - 0.5f) / (float)p->n + p->risen,
                        b->framing.side / (float)p->n};
    b->frame++;
}

static void make_columns(void *context) {
    baking *b = context;
    b->columns = BR_ZEROED(&b->p->arena, column, b->p->strides[2]);
}

brunt_flipbook *brunt_pyro_bake(brunt_pyro *pyro, brunt_error *error) {
    br_pyro *p = (br_pyro *)pyro;
    baking b = {p};
    if (!br_check_given(pyro, "pyro", error) ||
        (pyro->steps && !br_error(error, BRUNT_ERROR_ARGUMENT, "The pyro has been stepped already. Bake a new one.")) ||
        !br_try(&p->arena, make_columns, &b, error))
        return NULL;
    uint32_t columns = (uint32_t)ceil(sqrt(p->def.frames)), rows = (p->def.frames + columns - 1) / columns;
    b.side = p->def.side / columns;
    b.book = br_blank_flipbook((brunt_flipbook){sizeof *b.book, BRUNT_PACKING_PYRO, columns * b.side, rows * b.side,
                                                columns, rows, p->def.frames, p->recipe.is_steady},
                               true, &p->def.allocator, error);
    while (b.book && pyro->steps < pyro->step_count) {
        if (p->def.progress && !p->def.progress(p->def.progress_user, (float)pyro->steps / (float)pyro->step_count)) {
            br_error(error, BRUNT_ERROR_CANCELLED, "The bake was cancelled.");
            brunt_flipbook_destroy(b.book);
            return NULL;
        }
        brunt_pyro_step(pyro);
        if (pyro->steps > p->first_step && (pyro->steps - p->first_step) % p->steps_per_frame == 0)
            draw_frame(&b);
    }
    return b.book;
}
