// Decides from what a model holds whether it is a structure, a car or a character, and writes it as an actor.
#include "drafts.h"
#include "loading.h"
#include "play/json_edit.h"
#include "play/sandbox.h"
#include "workshop.h"

#include "brunt/import.h"

// m. A structure outside these is taken to be in some other unit, and is brought to a size that can be played with.
static const float SMALLEST = 0.1f, LARGEST = 600, PLAYABLE = 3;

// m. What is larger than this is built into the ground, and breaks into more pieces.
static const float BUILDING = 2.5f;
enum { BUILDING_PIECES = 400, PROP_PIECES = 80 };

// Four feet alone could be a table's, so a car has wheels that turn. Any round things can pass for those, but then most
// of the model lies away from them, and is taken for scenery.
static bool is_vehicle(const brunt_model *model) {
    const uint32_t most_scenery = 4; // One part in so many.
    brunt_vehicle_guess *guess = brunt_guess_vehicle(model, NULL, NULL);
    uint32_t moving = 0, ignored = 0;
    for (uint32_t t = 0; guess && t < model->mesh.triangle_count; t++) {
        brunt_part_kind kind = guess->def->parts[guess->def->triangle_parts[t]].kind;
        moving += kind == BRUNT_PART_WHEEL || kind == BRUNT_PART_ROTOR;
        ignored += kind == BRUNT_PART_IGNORED;
    }
    brunt_vehicle_guess_destroy(guess);
    return moving && ignored < model->mesh.triangle_count / most_scenery;
}

static brunt_model *load_as_asked(const settings *asked, bool skinned, brunt_error *error) {
    brunt_import_def def = brunt_import_def_default();
    def.scale = asked->scale;
    def.up = (brunt_up)asked->up;
    def.skinned = skinned;
    return load_noted_model(asked->input, &def, error);
}

// Any tree of nodes loads as bones. A creature's also moves, and has limbs: parts that hang from parts that hang.
static bool is_creature(const brunt_model *model) {
    enum { LIMB_LENGTH = 3, FEWEST_LIMB_BONES = 4 };
    const brunt_skin *skin = model->skin;
    uint32_t *lengths = calloc(skin->bone_count, sizeof *lengths), limb_bones = 0;
    bool moves = skin->clip_count;
    for (uint32_t v = 0; lengths && v < model->mesh.vertex_count; v++) {
        const brunt_influence *on = &skin->influences[v];
        lengths[on->bones[0]] = 1;
        moves |= on->weights[1] > 0;
    }
    for (uint32_t i = 0; lengths && i < skin->bone_count; i++) {
        bool has_part = lengths[i];
        lengths[i] += skin->bones[i].parent == BRUNT_NONE ? 0 : lengths[skin->bones[i].parent];
        limb_bones += has_part && lengths[i] >= LIMB_LENGTH;
    }
    free(lengths);
    return moves && limb_bones >= FEWEST_LIMB_BONES;
}

static role guess_role(const settings *asked, const brunt_model *model) {
    brunt_model *skinned = load_as_asked(asked, true, NULL);
    bool is_character = skinned && skinned->skin && is_creature(skinned);
    brunt_model_destroy(skinned);
    return is_character ? ROLE_CHARACTER : is_vehicle(model) ? ROLE_CAR : ROLE_STRUCTURE;
}

static brunt_box bounds_of(const brunt_mesh *mesh) {
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_broadcast(-INFINITY);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        const float *at = brunt_stream_at(mesh->positions, 3, v);
        low = glms_vec3_minv(low, (vec3s){{at[0], at[1], at[2]}});
        high = glms_vec3_maxv(high, (vec3s){{at[0], at[1], at[2]}});
    }
    return (brunt_box){from_glm(low), from_glm(high)};
}

// Cars and characters find their own size and their own feet. It moves `at` to the model's origin.
static void write_solid(sandbox *b, FILE *out, const settings *asked, role chosen, const brunt_model *model,
                        vec3s *at) {
    brunt_box box = bounds_of(&model->mesh);
    float size = glms_vec3_max(glms_vec3_sub(to_glm(box.max), to_glm(box.min)));
    float resize =
        was_given(asked, "scale") || (size >= SMALLEST && size <= LARGEST) || !(size > 0) ? 1 : PLAYABLE / size;
    bool is_building = size * resize > BUILDING;
    if (resize != 1) {
        (void)fprintf(out, ", \"scale\": %.4g", resize * asked->scale);
        warn(b->session, "The model is %.3g m across, so it was scaled by %.4g. Pass --scale to overrule that.", size,
             resize);
    }
    *at = glms_vec3_sub(
        *at, glms_vec3_scale((vec3s){{(box.min.x + box.max.x) / 2, box.min.y, (box.min.z + box.max.z) / 2}}, resize));
    if (chosen == ROLE_STRUCTURE)
        (void)fprintf(out, ", \"fracture\": { \"pieces\": %d, \"anchor_ground\": %s }",
                      is_building ? BUILDING_PIECES : PROP_PIECES, is_building ? "true" : "false");
}

static bool write_actor(sandbox *b, FILE *out, const char *name, const settings *asked, const brunt_model *model,
                        vec3s at, pool *p) {
    static const char *const TYPES[ROLES] = {"", "structure", "body", "car", "character"}, *const UPS[] = {"auto", "y",
                                                                                                           "z", "x"};
    brunt_error *error = &b->session->error;
    role chosen = asked->role ? (role)asked->role : guess_role(asked, model);
    const char *own = quoted(name, p, error), *path = quoted(asked->input, p, error),
               *nodes = quoted(asked->nodes ? asked->nodes : "", p, error);
    if (!own || !path || !nodes)
        return false;
    (void)fprintf(out, "{ \"name\": %s, \"type\": \"%s\", \"model\": %s", own, TYPES[chosen], path);
    if (asked->nodes)
        (void)fprintf(out, ", \"nodes\": %s", nodes);
    if (asked->up)
        (void)fprintf(out, ", \"up\": \"%s\"", UPS[asked->up]);
    if (was_given(asked, "scale"))
        (void)fprintf(out, ", \"scale\": %s", shortest(asked->scale).text);
    if (chosen <= ROLE_BODY)
        write_solid(b, out, asked, chosen, model, &at);
    (void)fprintf(out, "%s, \"position\": [%.4f, %.4f, %.4f] }",
                  chosen == ROLE_CAR         ? ", \"handbrake\": 1"
                  : chosen == ROLE_CHARACTER ? ", \"speed\": 0"
                                             : "",
                  at.x, at.y, at.z);
    if (!asked->role)
        say(b->session, "%s is taken to be a %s. --as overrules that.", name, TYPES[chosen]);
    return true;
}

const char *cast_model(sandbox *b, const char *name, const settings *asked, vec3s at, pool *p) {
    session *s = b->session;
    brunt_model *model = load_as_asked(asked, false, &s->error);
    manuscript m;
    open_manuscript(&m);
    bool well = model && m.out && write_actor(b, m.out, name, asked, model, at, p);
    const char *text = close_manuscript(&m, s);
    brunt_model_destroy(model);
    return well ? text : NULL;
}
