#include "recipe.h"

#include "json_options.h"

#include <string.h>

enum { RECIPE_VERSION = 1 };

// After a cut they run in this order, unless a recipe has its own.
static const struct {
    const char *name;
    unsigned kind;
} KINDS[] = {{"cut", STEP_CUT},         {"bite", STEP_CUT},        {"anchor", STEP_ANCHOR},
             {"cluster", STEP_CLUSTER}, {"surface", STEP_SURFACE}, {"embed", STEP_EMBED}};
enum { KIND_COUNT = sizeof KINDS / sizeof *KINDS, FIRST_AFTER_CUT = 2 };

const char *step_name(uint32_t index, unsigned *kind) {
    *kind = index < KIND_COUNT ? KINDS[index].kind : 0;
    return index < KIND_COUNT ? KINDS[index].name : NULL;
}

static bool find_kind(const node *object, const char *where, step *out, brunt_error *error) {
    const node *name = member(object, "step");
    for (uint32_t i = 0; name && (out->name = step_name(i, &out->kind)); i++)
        if (strcmp(name->text, out->name) == 0)
            return true;
    mistake(
        name ? name : object, error,
        "%s\"step\" must be cut, bite, anchor, cluster, surface or embed, as in {\"step\": \"cut\", \"pieces\": 50}.",
        where);
    return false;
}

static bool read_step(const node *object, pool *p, recipe *r, brunt_error *error) {
    step *own = &r->steps[r->count];
    char where[OPTION_TEXT_SIZE], name[OPTION_TEXT_SIZE];
    format_text(where, sizeof where, "step %u: ", r->count + 1);
    if (!find_kind(object, where, own, error))
        return false;
    // A cutter from the command line would find nothing left to bite a second time.
    if (r->count > 0 && strcmp(own->name, "bite") != 0)
        own->settings.cutter = NULL;
    format_text(name, sizeof name, "\"%s\"", own->name);
    if (!read_json_options(object, &(json_scope){where, name, "step", own->kind, .pool = p}, &own->settings, error))
        return false;
    if (r->count == 0 && own->kind != STEP_CUT)
        return mistake(object, error, "%sthere are no pieces yet. Start with a cut or a bite.", where);
    if (strcmp(own->name, "bite") != 0)
        return true;
    own->settings.pieces = 1;
    if (member(object, "pieces"))
        return mistake(object, error, "%sa bite makes no further pieces. Put \"pieces\" in a cut after it.", where);
    return own->settings.cutter ||
           mistake(object, error, "%sa bite needs a \"cutter\", such as \"builtin:sphere\".", where);
}

static bool read_steps(const node *steps, const settings *base, pool *p, recipe *r, brunt_error *error) {
    uint32_t most = MOST_STEPS - KIND_COUNT;
    if (steps->kind != NODE_LIST || steps->count < 1 || steps->count > most)
        return mistake(steps, error, "there are %u steps. Give a list of 1 to %u.",
                       steps->kind == NODE_LIST ? steps->count : 0, most);
    for (const node *object = steps->first; object; object = object->next, r->count++) {
        r->steps[r->count].settings = *base;
        if (!read_step(object, p, r, error))
            return false;
    }
    return true;
}

bool read_recipe(const node *steps, const settings *base, pool *p, recipe *r, brunt_error *error) {
    r->count = 0;
    if (base->recipe && steps)
        return mistake(steps, error, "there are both \"steps\" and a \"recipe\". Remove one.");
    if (base->recipe) {
        const node *file = read_json(base->recipe, p, error);
        if (!file || !(steps = body_of(file, "brunt-recipe", RECIPE_VERSION, "steps", NODE_LIST, error)))
            return false;
    }
    if (!steps)
        r->steps[r->count++] = (step){STEP_CUT, KINDS[0].name, *base};
    else if (!read_steps(steps, base, p, r, error))
        return false;
    r->is_written = steps;
    unsigned planned = 0;
    for (uint32_t i = 0; i < r->count; i++)
        planned |= r->steps[i].kind;
    for (int i = FIRST_AFTER_CUT; i < KIND_COUNT; i++)
        if (asks_for_step(base, KINDS[i].kind) && !(planned & KINDS[i].kind))
            r->steps[r->count++] = (step){KINDS[i].kind, KINDS[i].name, *base};
    return true;
}
