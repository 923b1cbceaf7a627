// Names of patterns, and what each preset sets. Strengths are typical handbook values for the weakest direction.
#include "brunt/fracture.h"

#include "base/error.h"

typedef struct settings {
    const char *name;
    brunt_pattern pattern;
    float variability, noise;
    uint32_t noise_detail;
    float density;
    brunt_strength strength;
} settings;

static const settings PRESETS[BRUNT_PRESETS] = {
    {"none", BRUNT_PATTERN_UNIFORM, BRUNT_AUTO, 0, 2, 2000, {2e6f, 20e6f, 3e6f}},
    {"concrete", BRUNT_PATTERN_UNIFORM, BRUNT_AUTO, 0.85f, 2, 2400, {3e6f, 30e6f, 4e6f}},
    {"brick", BRUNT_PATTERN_BRICK, BRUNT_AUTO, 0.15f, 1, 1900, {0.3e6f, 10e6f, 0.5e6f}},
    {"wood", BRUNT_PATTERN_SPLINTER, BRUNT_AUTO, 0.75f, 2, 550, {3e6f, 35e6f, 7e6f}},
    {"glass", BRUNT_PATTERN_GLASS, BRUNT_AUTO, 0, 2, 2500, {40e6f, 900e6f, 30e6f}},
    {"stone", BRUNT_PATTERN_CLUSTERED, BRUNT_AUTO, 0.6f, 2, 2650, {8e6f, 130e6f, 20e6f}},
    {"ceramic", BRUNT_PATTERN_RADIAL, 0.9f, 0.25f, 1, 2300, {25e6f, 350e6f, 30e6f}},
};

const char *brunt_pattern_name(brunt_pattern pattern) {
    static const char *const NAMES[BRUNT_PATTERNS] = {"uniform", "clustered", "radial", "slice",
                                                      "brick",   "splinter",  "glass"};
    return (unsigned)pattern < BRUNT_PATTERNS ? NAMES[pattern] : NULL;
}

const char *brunt_preset_name(brunt_preset preset) {
    return (unsigned)preset < BRUNT_PRESETS ? PRESETS[preset].name : NULL;
}

bool brunt_apply_preset(brunt_fracture_def *def, brunt_preset preset, brunt_error *error) {
    brunt_fracture_def checked = brunt_fracture_def_default();
    if (!def || (unsigned)preset >= BRUNT_PRESETS)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_apply_preset needs a def and a brunt_preset value.");
    if (!br_read_def(&checked, def, "brunt_fracture_def", error))
        return false;
    const settings *p = &PRESETS[preset];
    def->pattern = p->pattern;
    def->variability = p->variability;
    def->noise = p->noise;
    def->noise_detail = p->noise_detail;
    def->density = p->density;
    def->strength = p->strength;
    return br_succeed(error);
}
