// The patterns are drawings: their numbers were chosen by eye, and are in shares of a tile. Each has a mean shade of
// about 1, for a tint to colour.
#include "interior/looks.h"

#include "builtin/paint.h"
#include "import/srgb.h"

enum { SIDE = 256 };

// Angular stones, each split along its own plane, in a rough and pitted cement.
static br_texel concrete(double u, double v) {
    double lumps = br_clouds(u, v, 8, 61), sand = br_noise(u, v, 128, 128, 62), grit = br_noise(u + 0.3, v, 64, 64, 63);
    br_cell cell = br_cell_at(u + 0.002 * grit, v + 0.008 * lumps, 32, 64);
    uint32_t id = (uint32_t)(cell.choice * 256);
    double inset = 0.08 + 0.45 * br_scatter(id, 0, 65), in_stone = br_ramp(inset - 0.05, inset + 0.05, cell.margin);
    double pit = br_ramp(0.72, 0.95, -grit) * (1 - in_stone);
    br_vec cement = br_splat(1.02 + 0.05 * lumps + 0.045 * sand + 0.02 * grit - 0.16 * pit);
    double tone = 0.76 + 0.36 * cell.choice + 0.03 * sand, warmth = 0.08 * (br_scatter(id, 1, 65) - 0.55);
    br_vec rock = {tone * (1 + warmth), tone, tone * (1 - warmth)};
    double split = (br_scatter(id, 2, 65) - 0.5) * cell.offset[0] + (br_scatter(id, 3, 65) - 0.5) * cell.offset[1];
    double rough = 0.0006 * sand + 0.0009 * grit - 0.001 * pit;
    double height = 0.022 * lumps + rough * (1 - 0.7 * in_stone) + in_stone * (0.0012 + 0.012 * split);
    return (br_texel){br_lerp(cement, rock, in_stone), height};
}

// Fired clay with grog in it, and smears of the mortar that it lay in.
static br_texel brick(double u, double v) {
    double firing = br_clouds(u, v, 8, 101), sand = br_noise(u, v, 128, 128, 102),
           grog = br_ramp(0.75, 0.95, br_noise(u, v, 64, 64, 103));
    double mortar = br_ramp(0.05, 0.3, br_clouds(u, v, 16, 104) + 0.2 * sand);
    br_vec clay =
        br_scale((br_vec){1, 1 + 0.08 * firing, 1 + 0.05 * firing}, 0.98 + 0.08 * firing + 0.05 * sand + 0.2 * grog);
    return (br_texel){br_lerp(clay, br_scale((br_vec){1.02, 1.42, 1.7}, 1 + 0.05 * sand), 0.75 * mortar),
                      0.008 * firing + 0.0008 * sand + 0.002 * mortar};
}

// Torn fibres, along U.
static br_texel wood(double u, double v) {
    double wander = v + 0.01 * br_noise(u, v, 4, 8, 111), fibres = br_noise(u, wander, 8, 128, 112),
           bundles = br_noise(u, wander, 4, 32, 113);
    double late = br_ramp(0.2, 0.9, br_noise(u, wander, 2, 64, 114));
    return (br_texel){
        br_scale((br_vec){1, 1 - 0.06 * late, 1 - 0.14 * late}, 1.02 + 0.07 * fibres + 0.05 * bundles - 0.1 * late),
        0.0025 * fibres + 0.007 * bundles};
}

// The shell-like ripples of a fast crack.
static br_texel glass(double u, double v) {
    double ripple = br_noise(u + 0.04 * br_noise(u, v, 4, 8, 121), v, 64, 4, 122);
    return (br_texel){br_splat(1 + 0.03 * ripple), 0.0012 * ripple + 0.008 * br_clouds(u, v, 4, 123)};
}

// Interlocking crystals, each cleaved flat, a few of them dark.
static br_texel stone(double u, double v) {
    br_cell crystal = br_cell_at(u, v, 64, 131), facet = br_cell_at(u, v, 8, 132);
    double vein = br_clouds(u, v, 4, 133), shade = crystal.choice < 0.1 ? 0.7 : 0.93 + 0.16 * crystal.choice;
    return (br_texel){br_scale((br_vec){1 + 0.02 * vein, 1, 1 - 0.03 * vein}, shade + 0.05 * vein),
                      0.02 * facet.margin * (0.4 + facet.choice) + 0.004 * (crystal.choice - 0.5) * crystal.offset[0] +
                          0.008 * vein};
}

// Ceramic and plaster.
static br_texel chalk(double u, double v) {
    double grain = br_noise(u, v, 128, 128, 141), swell = br_clouds(u, v, 8, 142),
           pore = br_ramp(0.85, 1, br_noise(u, v, 64, 64, 143));
    return (br_texel){br_splat(1 + 0.02 * grain + 0.02 * swell - 0.1 * pore),
                      0.0003 * grain + 0.005 * swell - 0.001 * pore};
}

// Chippings in tar. Those that have split show grey.
static br_texel asphalt(double u, double v) {
    br_cell chip = br_cell_at(u, v, 32, 151);
    double split = br_ramp(0.08, 0.2, chip.margin) * br_ramp(0.55, 0.9, chip.choice);
    return (br_texel){br_splat(0.88 + 0.12 * br_noise(u, v, 128, 128, 152) + 0.9 * split), 0.012 * chip.margin};
}

// Loose stones, with shadow between them.
static br_texel rubble(double u, double v) {
    br_cell rock = br_cell_at(u + 0.006 * br_noise(u, v, 32, 32, 161), v, 16, 162);
    double warmth = 0.2 * (br_scatter((uint32_t)(rock.choice * 256), 0, 163) - 0.5),
           lit = 0.55 + 0.45 * br_ramp(0, 0.16, rock.margin);
    return (br_texel){br_scale((br_vec){1 + warmth / 2, 1, 1 - warmth},
                               (0.85 + 0.5 * rock.choice + 0.05 * br_noise(u, v, 128, 128, 164)) * lit),
                      0.03 * sqrt(rock.margin)};
}

static const struct {
    const char *name;
    br_pattern *pattern;
    br_vec tint; // sRGB
    float roughness;
} LOOKS[BRUNT_LOOKS] = {
    [BRUNT_LOOK_OWN] = {"own"},
    [BRUNT_LOOK_CONCRETE] = {"concrete", concrete, {0.70, 0.69, 0.66}, 0.95f},
    [BRUNT_LOOK_BRICK] = {"brick", brick, {0.70, 0.44, 0.32}, 0.95f},
    [BRUNT_LOOK_WOOD] = {"wood", wood, {0.86, 0.72, 0.50}, 0.8f},
    [BRUNT_LOOK_GLASS] = {"glass", glass, {0.42, 0.68, 0.60}, 0.1f},
    [BRUNT_LOOK_STONE] = {"stone", stone, {0.72, 0.69, 0.64}, 0.8f},
    [BRUNT_LOOK_CERAMIC] = {"ceramic", chalk, {0.91, 0.88, 0.81}, 0.7f},
    [BRUNT_LOOK_ASPHALT] = {"asphalt", asphalt, {0.19, 0.19, 0.20}, 0.8f},
    [BRUNT_LOOK_RUBBLE] = {"rubble", rubble, {0.55, 0.49, 0.41}, 0.95f},
    [BRUNT_LOOK_PLASTER] = {"plaster", chalk, {0.90, 0.89, 0.86}, 1},
};

const char *brunt_look_name(brunt_look look) {
    return (unsigned)look < BRUNT_LOOKS ? LOOKS[look].name : NULL;
}

brunt_look brunt_preset_look(brunt_preset preset) {
    static const brunt_look OF_PRESET[BRUNT_PRESETS] = {BRUNT_LOOK_OWN,    BRUNT_LOOK_CONCRETE, BRUNT_LOOK_BRICK,
                                                        BRUNT_LOOK_WOOD,   BRUNT_LOOK_GLASS,    BRUNT_LOOK_STONE,
                                                        BRUNT_LOOK_CERAMIC};
    return (unsigned)preset < BRUNT_PRESETS ? OF_PRESET[preset] : BRUNT_LOOK_OWN;
}

brunt_material br_look_material(br_arena *arena, brunt_look look, const float *color) {
    brunt_material material = brunt_material_default();
    material.name = "interior";
    material.roughness = LOOKS[look].roughness;
    br_vec tint = color
                      ? (br_vec){br_linear_to_srgb(color[0]), br_linear_to_srgb(color[1]), br_linear_to_srgb(color[2])}
                      : LOOKS[look].tint;
    br_paint(arena, LOOKS[look].pattern, SIDE, tint, &material);
    return material;
}

brunt_material br_steel_material(void) {
    static const float RUSTY[3] = {0.10f, 0.055f, 0.035f};
    brunt_material material = brunt_material_default();
    material.name = "embedded_steel";
    for (int i = 0; i < 3; i++)
        material.base_color[i] = RUSTY[i];
    material.metallic = 0.4f;
    material.roughness = 0.6f;
    return material;
}
