// Runs a recipe's steps. Each replaces s->fractured.
#ifndef APP_WORKSHOP_H
#define APP_WORKSHOP_H

#include "recipe.h"

#include "brunt/motion.h"

// Reads the recipe into the session, and checks that none of `outputs`, which ends with NULL, is a file that is read.
bool plan_steps(session *s, const char *folder, const char *const *outputs);

// An error if the output is one of the files that the steps read.
bool spares_inputs(session *s, const char *output);

// Fills s->fractured. Pieces get hulls if they are `needed`, or if an option speaks of them. If
// s->fractured is there already, as from a cache, the steps only say how it is shown.
bool run_steps(session *s, bool hulls_needed);

// Drops the embedded geometry that the motion, or with NULL any break, never shows.
bool keep_exposed(session *s, const brunt_motion *motion);

// Fills s->dressed.
bool dress(session *s);

// Takes over `made`, which is NULL if its step failed.
bool replace_pieces(session *s, brunt_fractured *made);

bool run_cut(session *s, const settings *asked, bool hulls);

#endif
