// The steps that turn a model into its pieces: those that the options ask for, or those of a recipe.
#ifndef APP_RECIPE_H
#define APP_RECIPE_H

#include "session.h"

enum { MOST_STEPS = 64 };

typedef struct step {
    unsigned kind; // A STEP_ bit
    const char *name;
    settings settings;
} step;

typedef struct recipe {
    step steps[MOST_STEPS];
    uint32_t count;
    bool is_written; // As a list, and not only as options.
} recipe;

// `base` holds the defaults of every step. The steps are in a list, or in the file that `base` names, or else `base`
// alone says what to do.
bool read_recipe(const node *steps, const settings *base, pool *p, recipe *out, brunt_error *error);

// NULL past the last.
const char *step_name(uint32_t index, unsigned *kind);

#endif
