// The patterns are drawings: their numbers were chosen by eye, and are in shares of a tile unless a comment says.
#include "builtin/finishes.h"

#include "builtin/builtin.h"
#include "builtin/paint.h"
#include "import/srgb.h"

// A place on one block of a wall whose courses overlap by half.
typedef struct block {
    uint32_t column, row;
    double x, y;   // From 0 to 1 across the block and down it.
    double margin; // To its nearest edge.
} block;

static block block_at(double u, double v, uint32_t columns, uint32_t rows) {
    block b = {.row = (uint32_t)(v * rows)};
    double along = u * columns + 0.5 * (b.row % 2);
    b.column = (uint32_t)along % columns;
    b.x = along - (uint32_t)along;
    b.y = v * rows - b.row;
    b.margin = br_min(br_min(b.x, 1 - b.x) / columns, br_min(b.y, 1 - b.y) / rows);
    return b;
}

static double block_draw(block b, uint32_t seed) {
    return br_scatter(b.column, b.row, seed);
}

static br_texel brick(double u, double v) {
    static const br_vec RED = {0.57, 0.29, 0.23}, ORANGE = {0.68, 0.42, 0.30}, BURNT = {0.41, 0.25, 0.23};
    static const br_vec MORTAR = {0.68, 0.64, 0.58};
    block b = block_at(u, v, 8, 22);
    double mottle = br_clouds(u, v, 32, 1), grain = br_noise(u, v, 256, 256, 2);
    br_vec clay = br_lerp(RED, ORANGE, block_draw(b, 3) * block_draw(b, 4));
    clay = br_lerp(clay, BURNT, 0.8 * br_ramp(0.72, 1, block_draw(b, 5)));
    clay = br_scale(clay, 0.95 + 0.1 * block_draw(b, 6) + 0.09 * mottle + 0.035 * grain);
    double margin = b.margin + 0.0009 * mottle, face = br_ramp(0.0014, 0.0036, margin);
    br_vec color = br_lerp(br_scale(MORTAR, 0.95 + 0.06 * grain), clay, face);
    double relief = br_ramp(0.001, 0.006, margin) * (0.0020 + 0.0008 * block_draw(b, 7) + 0.0005 * mottle);
    return (br_texel){color, relief + 0.00012 * grain};
}

static br_texel stone(double u, double v) {
    double stain = br_clouds(u, v, 4, 11), tooling = br_clouds(u, v, 32, 12);
    br_vec color = br_lerp((br_vec){0.80, 0.76, 0.68}, (br_vec){0.86, 0.83, 0.77}, 0.5 + 0.7 * stain);
    return (br_texel){br_scale(color, 1 + 0.04 * tooling), 0.004 * stain + 0.0014 * tooling};
}

static br_texel ashlar(double u, double v) {
    block b = block_at(u, v, 4, 8);
    double face_relief = br_clouds(u, v, 16, 21), grain = br_noise(u, v, 128, 128, 22);
    br_vec color = br_lerp((br_vec){0.52, 0.52, 0.51}, (br_vec){0.63, 0.59, 0.53}, block_draw(b, 23));
    color = br_scale(color, 0.92 + 0.16 * block_draw(b, 24) + 0.1 * face_relief + 0.03 * grain);
    double margin = b.margin + 0.003 * face_relief;
    color = br_lerp((br_vec){0.38, 0.36, 0.33}, color, br_ramp(0.002, 0.007, margin));
    return (br_texel){color, br_ramp(0.001, 0.016, margin) * (0.007 + 0.005 * face_relief) + 0.0003 * grain};
}

// Round-nosed slates. Past a nose, the course below shows, in the shadow of the one above.
static br_texel slate(double u, double v) {
    enum { COLUMNS = 8, ROWS = 10 };
    block b = block_at(u, v, COLUMNS, ROWS);
    double across = 2 * b.x - 1, nose = 1 - 0.3 * across * across * across * across, down = b.y;
    double lit = br_ramp(-0.05, 0.3, down);
    if (down > nose) {
        lit = 0.3 * br_ramp(0, 0.3, down - nose);
        down -= 1;
        b = block_at(u, (b.row + 1) % ROWS / (double)ROWS + 0.5 / ROWS, COLUMNS, ROWS);
    }
    double gap = br_ramp(0.01, 0.05, br_min(b.x, 1 - b.x)), weather = br_clouds(u, v, 16, 31);
    br_vec color = br_lerp((br_vec){0.30, 0.35, 0.42}, (br_vec){0.40, 0.42, 0.46}, block_draw(b, 32));
    color = br_scale(color, (0.9 + 0.2 * block_draw(b, 33) + 0.08 * weather) * (0.55 + 0.45 * lit * gap));
    double tilt = 0.002 * (block_draw(b, 34) - 0.5) * (2 * b.x - 1);
    return (br_texel){color, 0.007 * down + 0.002 * gap + tilt + 0.0008 * weather};
}

static br_texel plaster(double u, double v) {
    double trowel = br_clouds(u, v, 8, 41);
    return (br_texel){br_splat(0.97 + 0.025 * trowel), 0.003 * trowel};
}

// Upright planks, in greys for a tint to colour.
static br_texel boards(double u, double v) {
    enum { PLANKS = 8 };
    uint32_t plank = (uint32_t)(u * PLANKS);
    double across = u * PLANKS - plank, along = v + br_scatter(plank, 0, 51);
    double wander = u + 0.012 * br_noise(u, along, 8, 4, 52);
    double grain = 0.6 * br_noise(wander, along, 64, 2, 53) + 0.4 * br_noise(wander, along, 128, 8, 54);
    double face = br_ramp(0.01, 0.08, br_min(across, 1 - across));
    double shade = (0.86 + 0.12 * br_scatter(plank, 1, 55) + 0.07 * grain) * (0.6 + 0.4 * face);
    return (br_texel){br_splat(shade), 0.005 * face + 0.0005 * grain};
}

// Planed softwood, sawn along the trunk so that its rings show as long flames.
static br_texel timber(double u, double v) {
    double rings = 40 * v + 2.2 * br_noise(u, v, 2, 8, 56) + 0.25 * br_noise(u, v, 8, 32, 57) + 4;
    double year = rings - floor(rings), late = br_ramp(0.45, 0.9, year) * (1 - br_ramp(0.9, 1, year));
    double fibre = br_noise(u, v, 16, 256, 58);
    br_vec color = br_lerp((br_vec){0.74, 0.57, 0.37}, (br_vec){0.56, 0.37, 0.20}, 0.75 * late);
    return (br_texel){br_scale(color, 1 + 0.04 * fibre + 0.04 * br_noise(u, v, 4, 16, 59)), 0.0002 * (fibre + late)};
}

// Two lanes that run along V, with worn lines, and polished where the wheels go.
static br_texel road(double u, double v) {
    double grit = br_noise(u, v, 256, 256, 71), wear = br_clouds(u, v, 16, 72), from_middle = fabs(u - 0.5);
    double track = 1 - br_ramp(0.01, 0.07, fabs(fabs(from_middle - 0.21) - 0.095));
    double shade = 0.31 + 0.035 * grit + 0.02 * wear - 0.025 * track + 0.015 * br_noise(u, v, 64, 2, 73);
    double line = 1 - br_ramp(0.006, 0.008, fabs(from_middle - 0.405));
    line += (1 - br_ramp(0.006, 0.008, from_middle)) * (1 - br_ramp(0.2, 0.202, fabs(v - 0.5)));
    line *= 0.7 + 0.3 * br_ramp(-0.7, 0, wear + 0.5 * grit);
    br_vec color = br_lerp((br_vec){shade, shade, shade * 1.04}, (br_vec){0.88, 0.87, 0.82}, line);
    return (br_texel){color, 0.00025 * grit};
}

// Four lanes of 3.9 m, with dashes between them and a solid line at each edge.
static br_texel motorway(double u, double v) {
    const double lane = 4 / 17.2;
    double grit = br_noise(u, v, 512, 512, 71), wear = br_clouds(u, v, 16, 72), lanes = fabs(u - 0.5) / lane;
    double from_line = fabs(lanes - br_round(lanes)), track = 1 - br_ramp(0.02, 0.15, fabs(from_line - 0.3));
    double shade = 0.31 + 0.03 * grit + 0.02 * wear - 0.03 * track + 0.015 * br_noise(u, v, 128, 2, 73);
    double line = lanes > 1.5 ? 1 - br_ramp(0.018, 0.028, fabs(lanes - 1.9))
                              : (1 - br_ramp(0.014, 0.024, from_line)) * (1 - br_ramp(0.13, 0.132, fabs(v - 0.5)));
    line *= 0.7 + 0.3 * br_ramp(-0.7, 0, wear + 0.5 * grit);
    return (br_texel){br_lerp((br_vec){shade, shade, shade * 1.04}, (br_vec){0.88, 0.87, 0.82}, line), 0.0001 * grit};
}

// As it leaves the formwork: panel joints, blowholes and rain streaks.
static br_texel cast_concrete(double u, double v) {
    block b = block_at(u, v, 2, 4);
    double stain = br_clouds(u, v, 4, 81), streak = br_noise(u, v, 64, 2, 82), sand = br_noise(u, v, 256, 256, 83);
    double joint = 1 - br_ramp(0.0005, 0.003, b.margin), hole = br_ramp(0.86, 0.98, br_noise(u, v, 128, 128, 84));
    double shade = 0.98 + 0.04 * block_draw(b, 85) + 0.05 * stain + 0.015 * streak + 0.02 * sand;
    return (br_texel){br_splat(shade - 0.07 * joint - 0.1 * hole), 0.0001 * sand - 0.0005 * (joint + hole)};
}

static br_texel grass(double u, double v) {
    double dry = br_ramp(-0.4, 0.9, br_clouds(u, v, 4, 91)), blades = br_noise(u, v, 256, 256, 92);
    br_vec color = br_lerp((br_vec){0.33, 0.41, 0.21}, (br_vec){0.50, 0.49, 0.29}, dry);
    return (br_texel){br_scale(color, 1 + 0.08 * blades + 0.08 * br_clouds(u, v, 32, 93)), 0.0006 * blades};
}

static br_texel leaves(double u, double v) {
    br_cell clump = br_cell_at(u, v, 16, 94);
    double lit = br_ramp(0, 0.35, clump.margin) * (0.5 + 0.5 * clump.choice) + 0.2 * br_noise(u, v, 64, 64, 95);
    return (br_texel){br_lerp((br_vec){0.12, 0.2, 0.1}, (br_vec){0.34, 0.47, 0.2}, lit), 0.02 * lit};
}

// Windows that are set back in a wall. `glazed` is their share of each bay, across and up. Some have blinds down.
static br_texel facade(double u, double v, uint32_t bays, const double glazed[2], br_vec wall, br_vec glass) {
    enum { STOREYS = 4 };
    uint32_t bay = (uint32_t)(u * bays), storey = (uint32_t)(v * STOREYS);
    double x = u * bays - bay, y = v * STOREYS - storey, chance = br_scatter(bay, storey, 96);
    double window = br_ramp(0, 0.03, br_min(glazed[0] / 2 - fabs(x - 0.5), glazed[1] / 2 - fabs(y - 0.5)));
    bool is_blind = y < 0.5 + glazed[1] * (3 * br_scatter(bay, storey, 97) - 2.8);
    br_vec pane = is_blind ? (br_vec){0.6, 0.6, 0.56} : br_scale(glass, 0.75 + 0.3 * chance + 0.25 * y);
    return (br_texel){br_lerp(br_scale(wall, 1 + 0.04 * br_clouds(u, v, 8, 98)), pane, window), -0.004 * window};
}

static br_texel offices(double u, double v) {
    return facade(u, v, 8, (double[]){0.9, 0.5}, (br_vec){0.74, 0.72, 0.67}, (br_vec){0.2, 0.27, 0.33});
}

static br_texel flats(double u, double v) {
    return facade(u, v, 4, (double[]){0.48, 0.52}, (br_vec){0.58, 0.39, 0.31}, (br_vec){0.19, 0.23, 0.28});
}

static br_texel curtain_wall(double u, double v) {
    return facade(u, v, 8, (double[]){0.94, 0.84}, (br_vec){0.25, 0.28, 0.31}, (br_vec){0.36, 0.49, 0.58});
}

static const struct {
    const char *name;
    br_pattern *pattern; // NULL for a flat colour.
    double tile;         // m
    br_vec tint;         // sRGB
    float roughness;
    uint32_t side; // pixels
    float clearness, metallic, glow;
} FINISHES[BR_FINISHES] = {
    [BR_BRICK] = {"brick", brick, 2.2, {1, 1, 1}, 0.9f, 512},
    [BR_ASHLAR] = {"ashlar", ashlar, 2.0, {1, 1, 1}, 0.9f, 256},
    [BR_STONE] = {"stone", stone, 1.6, {1, 1, 1}, 0.8f, 256},
    [BR_SLATE] = {"slate", slate, 2.8, {1, 1, 1}, 0.65f, 512},
    [BR_PLASTER] = {"plaster", plaster, 2.0, {0.93, 0.87, 0.74}, 0.9f, 128},
    [BR_FLOORBOARDS] = {"floorboards", boards, 1.6, {0.72, 0.50, 0.30}, 0.6f, 256},
    [BR_PAINTED_BOARDS] = {"painted_boards", boards, 1.1, {0.20, 0.45, 0.42}, 0.55f, 128},
    [BR_WHITE_PAINT] = {"white_paint", NULL, 1, {0.93, 0.92, 0.88}, 0.5f, 0},
    [BR_CLAY] = {"clay", NULL, 1, {0.60, 0.36, 0.26}, 0.75f, 0},
    // Opaque, as in most games: it hides the empty rooms, and needs no sorting.
    [BR_GLASS] = {"glass", NULL, 1, {0.17, 0.24, 0.31}, 0.12f, 0},
    [BR_CLEAR_GLASS] = {"clear_glass", NULL, 1, {0.55, 0.72, 0.72}, 0.05f, 0, 0.6f},
    [BR_ROAD] = {"asphalt", road, 8.0, {1, 1, 1}, 0.85f, 512},
    [BR_MOTORWAY] = {"asphalt", motorway, 17.2, {1, 1, 1}, 0.85f, 1024},
    [BR_CAST_CONCRETE] = {"concrete", cast_concrete, 4.0, {0.66, 0.65, 0.62}, 0.85f, 512},
    [BR_TIMBER] = {"wood", timber, 0.8, {1, 1, 1}, 0.65f, 512},
    [BR_AMBER_PAINT] = {"paint", NULL, 1, {0.85, 0.5, 0.07}, 0.25f, .metallic = 0.25f},
    [BR_BLUE_PAINT] = {"paint", NULL, 1, {0.13, 0.38, 0.70}, 0.25f, .metallic = 0.25f},
    [BR_PALE_PAINT] = {"paint", NULL, 1, {0.86, 0.86, 0.84}, 0.3f, .metallic = 0.1f},
    [BR_GREEN_PAINT] = {"paint", NULL, 1, {0.20, 0.42, 0.32}, 0.28f, .metallic = 0.25f},
    [BR_TINTED_GLASS] = {"window", NULL, 1, {0.10, 0.14, 0.17}, 0.06f, 0, 0.32f, 0.3f},
    [BR_BLACK_PLASTIC] = {"plastic", NULL, 1, {0.12, 0.12, 0.13}, 0.55f},
    [BR_UNDERSEAL] = {"underseal", NULL, 1, {0.13, 0.13, 0.13}, 0.9f},
    [BR_RUBBER] = {"rubber", NULL, 1, {0.15, 0.15, 0.15}, 0.8f},
    [BR_ALLOY] = {"alloy", NULL, 1, {0.82, 0.83, 0.84}, 0.35f, .metallic = 0.7f},
    [BR_CLOTH] = {"cloth", NULL, 1, {0.52, 0.46, 0.39}, 0.9f},
    [BR_HEADLIGHT] = {"headlight", NULL, 1, {0.88, 0.92, 0.96}, 0.15f, .metallic = 0.4f, .glow = 0.35f},
    [BR_TAIL_LIGHT] = {"tail_light", NULL, 1, {0.62, 0.03, 0.04}, 0.15f, .glow = 0.5f},
    [BR_GUNMETAL] = {"gunmetal", NULL, 1, {0.26, 0.27, 0.29}, 0.4f, .metallic = 0.6f},
    [BR_GRASS] = {"grass", grass, 14, {1, 1, 1}, 0.95f, 512},
    [BR_LEAVES] = {"leaves", leaves, 3, {1, 1, 1}, 0.9f, 256},
    [BR_OFFICES] = {"offices", offices, 14, {1, 1, 1}, 0.6f, 256},
    [BR_FLATS] = {"flats", flats, 14, {1, 1, 1}, 0.8f, 256},
    [BR_CURTAIN_WALL] = {"curtain_wall", curtain_wall, 14, {1, 1, 1}, 0.25f, 256, .metallic = 0.4f},
};

double br_finish_tile(br_finish finish) {
    return FINISHES[finish].tile;
}

brunt_material br_finish_material(br_arena *arena, br_finish finish) {
    brunt_material material = brunt_material_default();
    material.name = FINISHES[finish].name;
    material.roughness = FINISHES[finish].roughness;
    material.base_color[3] = 1 - FINISHES[finish].clearness;
    material.alpha = FINISHES[finish].clearness > 0 ? BRUNT_ALPHA_BLEND : BRUNT_ALPHA_OPAQUE;
    if (FINISHES[finish].pattern)
        br_paint(arena, FINISHES[finish].pattern, FINISHES[finish].side, FINISHES[finish].tint, &material);
    else
        for (int i = 0; i < 3; i++)
            material.base_color[i] = (float)br_srgb_to_linear(br_component(FINISHES[finish].tint, i));
    material.metallic = FINISHES[finish].metallic;
    for (int i = 0; i < 3; i++)
        material.emissive[i] = FINISHES[finish].glow * material.base_color[i];
    return material;
}
