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

static bool find_kind(json_object *object, step *out, brunt_error *error) {
    const char *name = json_object_is_type(object, json_type_object)
                           ? json_object_get_string(json_object_object_get(object, "step"))
                           : NULL;
    for (int i = 0; name && i < KIND_COUNT; i++) {
        if (strcmp(name, KINDS[i].name) == 0) {
            out->kind = KINDS[i].kind;
            out->name = KINDS[i].name;
            return true;
        }
    }
    return refuse(
        error, BRUNT_ERROR_FORMAT,
        "\"step\" must be cut, bite, anchor, cluster, surface or embed, as in {\"step\": \"cut\", \"pieces\": 50}.");
}

static bool read_step(json_object *object, json_scope scope, recipe *r, brunt_error *error) {
    step *own = &r->steps[r->count];
    if (!find_kind(object, own, error))
        return false;
    // A cutter from the command line would find nothing left to bite a second time.
    if (r->count > 0 && strcmp(own->name, "bite") != 0)
        own->settings.cutter = NULL;
    char name[OPTION_TEXT_SIZE];
    format_text(name, sizeof name, "\"%s\"", own->name);
    scope.name = name;
    scope.step = own->kind;
    if (!read_json_options(object, &scope, &own->settings, error))
        return false;
    if (r->count == 0 && own->kind != STEP_CUT)
        return refuse(error, BRUNT_ERROR_FORMAT, "there are no pieces yet. Start with a cut or a bite.");
    if (strcmp(own->name, "bite") != 0)
        return true;
    own->settings.pieces = 1;
    if (json_object_object_get(object, "pieces"))
        return refuse(error, BRUNT_ERROR_FORMAT, "a bite makes no further pieces. Put \"pieces\" in a cut after it.");
    return own->settings.cutter ||
           refuse(error, BRUNT_ERROR_FORMAT, "a bite needs a \"cutter\", such as \"builtin:sphere\".");
}

static bool read_steps(json_object *file, const json_scope *scope, const settings *base, recipe *r,
                       brunt_error *error) {
    if (!check_json_frame(file, "brunt-recipe", RECIPE_VERSION, "steps", json_type_array, error))
        return false;
    json_object *steps = json_object_object_get(file, "steps");
    size_t count = json_object_array_length(steps), most = MOST_STEPS - KIND_COUNT;
    if (count < 1 || count > most)
        return refuse(error, BRUNT_ERROR_FORMAT, "there are %zu steps. Give 1 to %zu.", count, most);
    for (; r->count < count; r->count++) {
        r->steps[r->count].settings = *base;
        if (!read_step(json_object_array_get_idx(steps, r->count), *scope, r, error))
            return refuse(error, error->code, "step %u: %s", r->count + 1, error->message);
    }
    return true;
}

bool read_recipe(const char *path, const settings *base, json_object *texts, recipe *r, brunt_error *error) {
    r->count = 0;
    if (path) {
        json_object *file = read_json(path, error);
        if (!file)
            return false;
        bool read = read_steps(file, &(json_scope){path, .own_key = "step", .texts = texts}, base, r, error);
        json_object_put(file);
        if (!read)
            return refuse(error, error->code, "In \"%s\", %s", path, error->message);
    } else {
        r->steps[r->count++] = (step){STEP_CUT, KINDS[0].name, *base};
    }
    unsigned planned = 0;
    for (uint32_t i = 0; i < r->count; i++)
        planned |= r->steps[i].kind;
    for (int i = FIRST_AFTER_CUT; i < KIND_COUNT; i++)
        if (asks_for_step(base, KINDS[i].kind) && !(planned & KINDS[i].kind))
            r->steps[r->count++] = (step){KINDS[i].kind, KINDS[i].name, *base};
    return true;
}
