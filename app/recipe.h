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
} recipe;

// `base` holds the defaults of every step. With NULL for `path`, it alone says what to do. `texts` is as in json_scope.
bool read_recipe(const char *path, const settings *base, json_object *texts, recipe *out, brunt_error *error);

#endif
