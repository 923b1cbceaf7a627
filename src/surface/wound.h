// One wound, as the shader has it.
#ifndef BR_WOUND_H
#define BR_WOUND_H

#include "base/archive.h"
#include "brunt/wounds.h"
#include "surface/figure.h"

// Of its radius: how far the noise can push a wound's edge out.
#define BR_RAGGED 0.45

// Six texels. A stamp's `b`, `c` and `d` are its axes, each over its half size.
typedef struct br_wound_texels {
    brunt_vec3 a;
    float radius; // 0 hides it.
    brunt_vec3 b;
    float shape;
    brunt_vec3 c;
    float stain;
    brunt_vec3 d;
    float strength;
    brunt_vec3 run;
    float dry;
    brunt_vec3 sink; // m, at its middle
    float core;      // m, the radius of the opening; or a stamp's number
} br_wound_texels;

bool br_read_wound(const br_figure *f, brunt_wound_def *def, const brunt_wound_def *given, brunt_error *error);
br_wound_texels br_wound_at(const brunt_wound_def *def, double age);
// Holds all that it will ever cover.
br_bounds br_wound_bounds(const brunt_wound_def *def);

// Lists the bones whose skin it can reach, without crossing the air, and returns how many.
uint32_t br_wound_bones(const br_figure *f, const brunt_wound_def *def, uint16_t bones[BRUNT_MAX_BONES]);

typedef struct br_wound_list {
    brunt_wounds shown;
    br_arena arena;
    uint64_t live, *masks;
    double times[BRUNT_MAX_WOUNDS];
    float areas[BRUNT_MAX_WOUNDS]; // m², roughly, once each has spread
    brunt_wound_def defs[BRUNT_MAX_WOUNDS];
    br_wound_texels texels[BRUNT_MAX_WOUNDS];
} br_wound_list;

// wounds.c: puts a def that has been checked into a place that is empty.
void br_settle_wound(br_wound_list *list, uint32_t place, const brunt_wound_def *def, double time);

// saving_wounds.c
uint64_t br_print_figure(const brunt_figure *figure);
// It loads into a list that is empty.
void br_keep_wounds(br_archive *a, br_wound_list *list);

// cover.c
double br_skin_height(br_vec rest, double figure_size);
void br_add_cover(brunt_cover *cover, const br_wound_texels *w, br_vec rest, double height, const brunt_image *stamps);

#endif
