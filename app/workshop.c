#include "workshop.h"

#include "lists.h"
#include "report.h"
#include "staging.h"
#include "steps.h"

#include "brunt/clusters.h"
#include "brunt/embed.h"
#include "brunt/surfaces.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The depth mask spans this many times the layers, which leaves room for their ragged undersides.
static const float DEPTH_OF_LAYERS = 1.6f;

bool replace_pieces(session *s, brunt_fractured *made) {
    if (made) {
        brunt_fractured_destroy(s->fractured);
        s->fractured = made;
    }
    return made;
}

static bool run_anchor(session *s, const settings *asked) {
    brunt_anchor_def def = brunt_anchor_def_default();
    word_list names = {0};
    brunt_box *boxes = NULL;
    uint32_t *pieces = NULL;
    bool well = split_words(asked->anchor_nodes, &names, &s->error) &&
                read_boxes(asked->anchor_box, "anchor-box", &boxes, &def.box_count, &s->error) &&
                read_indices(asked->anchor_pieces, "anchor-pieces", &pieces, &def.piece_count, &s->error);
    def.release = asked->anchor_release;
    def.ground = asked->anchor_ground || !asks_for_step(asked, STEP_ANCHOR);
    def.ground_height = was_given(asked, "ground-height") ? &asked->ground_height : NULL;
    def.boxes = boxes;
    def.pieces = pieces;
    def.part_names = names.words;
    def.part_name_count = names.count;
    def.source = s->model;
    well = well && replace_pieces(s, brunt_anchor(s->fractured, &def, &s->error));
    free((void *)names.words);
    free(boxes);
    free(pieces);
    return well;
}

static bool run_cluster(session *s, const settings *asked) {
    brunt_cluster_def def = brunt_cluster_def_default();
    def.count = asked->clusters;
    def.width = asked->cluster_size;
    def.levels = asked->cluster_levels;
    def.elongation = asked->elongation;
    def.axis = asked->cluster_axis.value;
    def.replace = asked->recluster;
    def.seed = asked->seed;
    if (def.count && def.width != BRUNT_AUTO)
        warn(s, "--cluster-size changed nothing, as --clusters gives a count.");
    if (asked->cluster_axis.given && def.elongation == 1)
        warn(s, "--cluster-axis changed nothing. Add an --elongation above 1.");
    bool well = replace_pieces(s, brunt_make_clusters(s->fractured, &def, &s->error));
    if (well && !s->fractured->cluster_count)
        warn(s, "No cluster was made, as none would hold two bonded pieces. Ask for fewer or wider ones.");
    return well;
}

// "LOOK:LENGTH", or for the core, which comes last, "LOOK".
static bool read_layer(session *s, const char *word, bool last) {
    size_t length = strcspn(word, ":");
    uint32_t look = 0;
    while (look < BRUNT_LOOKS &&
           (strlen(brunt_look_name(look)) != length || strncasecmp(word, brunt_look_name(look), length) != 0))
        look++;
    brunt_layer layer = {look};
    bool is_core = last && !word[length];
    if (look == BRUNT_LOOKS || !(is_core || (word[length] && read_metres(word + length + 1, &layer.thickness))))
        return refuse(&s->error, BRUNT_ERROR_ARGUMENT,
                      "--layers needs a list such as asphalt:8cm,rubble:15cm,concrete, not \"%s\". The looks are %s.",
                      word, find_option("interior", strlen("interior"))->value_name);
    if (!is_core && s->interior.layer_count == BRUNT_MAX_LAYERS)
        return refuse(&s->error, BRUNT_ERROR_ARGUMENT, "--layers takes at most %u layers and a core. Remove one.",
                      BRUNT_MAX_LAYERS);
    if (is_core)
        s->interior.core = layer.look;
    else
        s->layers[s->interior.layer_count++] = layer;
    return true;
}

static bool read_layers(session *s, const char *text) {
    word_list list;
    bool well = split_words(text, &list, &s->error);
    s->interior.layers = s->layers;
    s->interior.layer_count = 0;
    for (uint32_t i = 0; well && i < list.count; i++)
        well = read_layer(s, list.words[i], i + 1 == list.count);
    free((void *)list.words);
    return well;
}

// `materials` has room for all the model's.
static bool choose_layer_faces(session *s, const char *under, brunt_atlas_def *def, uint32_t *materials) {
    bool is_road = !s->interior.layer_count || s->layers[0].look == BRUNT_LOOK_ASPHALT;
    under = under ? under : is_road ? "top" : "all";
    if (strcmp(under, "top") == 0)
        return true;
    def->layer_up = (brunt_vec3){0};
    def->layer_materials = materials;
    for (uint32_t i = 0; i < s->model->material_count; i++)
        if (strcmp(s->model->materials[i]->name, under) == 0)
            materials[def->layer_material_count++] = i;
    return def->layer_material_count || strcmp(under, "all") == 0 ||
           refuse(&s->error, BRUNT_ERROR_ARGUMENT,
                  "--layers-under needs top, all or a material's name, not \"%s\". brunt info lists the materials.",
                  under);
}

static bool run_surface(session *s, const settings *asked) {
    brunt_atlas_def def = brunt_atlas_def_default();
    float depth = 0;
    for (uint32_t i = 0; i < s->interior.layer_count; i++)
        depth += s->layers[i].thickness;
    uint32_t *materials = calloc(s->model->material_count, sizeof *materials);
    bool well = materials ? choose_layer_faces(s, asked->layers_under, &def, materials)
                          : refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    def.resolution = asked->atlas_size;
    def.outside = asked->atlas || asked->hairlines;
    def.depth_range = asked->depth_range == BRUNT_AUTO && depth > 0 ? DEPTH_OF_LAYERS * depth : asked->depth_range;
    def.edge_range = asked->edge_range;
    def.tasks = s->tasks;
    well = well && replace_pieces(s, brunt_make_atlas(s->fractured, &def, &s->error));
    free(materials);
    brunt_box box = s->fractured->report.bounds;
    if (well && depth > fmaxf(box.max.x - box.min.x, fmaxf(box.max.y - box.min.y, box.max.z - box.min.z)) / 2)
        warn(
            s,
            "The layers are %g m deep, which leaves no core. A thickness is in metres unless it has a unit, as in 8cm.",
            depth);
    for (uint32_t i = 0; well && i < s->interior.layer_count; i++)
        if (s->layers[i].thickness < s->fractured->atlas.texel)
            warn(s, "The %s layer is thinner than a texel of %.2g m, so it will blur. Raise --atlas-size.",
                 brunt_look_name(s->layers[i].look), s->fractured->atlas.texel);
    return well;
}

static bool run_embed(session *s, const settings *asked) {
    brunt_embed_def def = brunt_embed_def_default();
    brunt_model *own = asked->embed_model ? load_beside(s, asked->embed_model) : NULL;
    brunt_mesh exemplar = own ? own->mesh : (brunt_mesh){0};
    exemplar.materials = NULL;
    def.kind = (brunt_embed_kind)asked->embed;
    def.exemplars = &exemplar;
    def.exemplar_count = own != NULL;
    def.material = s->model->material_count;
    def.spacing = asked->embed_spacing;
    def.length = asked->embed_length;
    def.diameter = asked->embed_diameter;
    def.cover = asked->embed_cover;
    def.axis = asked->embed_axis.value;
    def.seed = asked->seed;
    def.tasks = s->tasks;
    uint32_t before = s->fractured->embedded_count;
    bool well = (own || !asked->embed_model) && replace_pieces(s, brunt_embed(s->fractured, &def, &s->error));
    brunt_model_destroy(own);
    if (well && s->fractured->embedded_count == before)
        warn(s, "Nothing was embedded, as no instance fits inside the model. Lower --embed-length, --embed-diameter or "
                "--embed-cover.");
    return well;
}

bool spares_inputs(session *s, const char *output) {
    const char *files[] = {s->settings.input, s->settings.recipe};
    bool spared = spares_input(output, files[0], &s->error) && spares_input(output, files[1], &s->error);
    for (const step *own = s->recipe->steps; spared && own < s->recipe->steps + s->recipe->count; own++)
        spared = spares_input(output, own->settings.cutter, &s->error) &&
                 spares_input(output, own->settings.sites, &s->error) &&
                 spares_input(output, own->settings.embed_model, &s->error);
    return spared;
}

bool plan_steps(session *s, const char *folder, const char *const *outputs) {
    if (!(s->recipe = calloc(1, sizeof *s->recipe)))
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    bool well = read_recipe(NULL, &s->settings, &s->memory, s->recipe, &s->error);
    for (; well && *outputs; outputs++)
        well = spares_inputs(s, folder ? join_path(folder, *outputs).text : *outputs);
    return well;
}

// What a step says about how the pieces are shown, as against what they are.
static bool choose_looks(session *s, const step *own) {
    const settings *asked = &own->settings;
    if (own->kind == STEP_CUT && (asked->material || was_given(asked, "interior")))
        s->interior.core = was_given(asked, "interior") ? (brunt_look)asked->interior
                                                        : brunt_preset_look((brunt_preset)asked->material);
    if (own->kind == STEP_CUT && asked->interior_color.given)
        s->interior.color = &asked->interior_color.value.x;
    s->keep_embedded |= own->kind == STEP_EMBED && asked->embed_all;
    s->hairlines = own->kind == STEP_SURFACE ? asked->hairlines : s->hairlines;
    return own->kind != STEP_SURFACE || read_layers(s, asked->layers);
}

static bool run_step(session *s, const step *own, bool hulls) {
    const settings *asked = &own->settings;
    switch (own->kind) {
    case STEP_CUT:
        return show_progress(s, "Cutting", 0) && run_cut(s, asked, hulls);
    case STEP_ANCHOR:
        return run_anchor(s, asked);
    case STEP_CLUSTER:
        return show_progress(s, "Clustering", 0) && run_cluster(s, asked);
    case STEP_SURFACE:
        return show_progress(s, "Baking", 0) && run_surface(s, asked);
    default:
        return show_progress(s, "Embedding", 0) && run_embed(s, asked);
    }
}

bool dress(session *s) {
    brunt_interior_def def = s->interior;
    // A colour alone tints the usual interior.
    def.core = def.color && !def.core && !s->settings.interior_color.given ? BRUNT_LOOK_CONCRETE : def.core;
    brunt_model_destroy(s->dressed);
    s->dressed = brunt_dress(s->model, s->fractured, &def, &s->error);
    return s->dressed;
}

bool run_steps(session *s, bool hulls_needed) {
    const recipe *r = s->recipe;
    for (const step *own = r->steps; own < r->steps + r->count; own++)
        hulls_needed |= was_given(&own->settings, "hulls") || was_given(&own->settings, "hull-points") ||
                        was_given(&own->settings, "hull-tolerance");
    s->interior = brunt_interior_def_default();
    bool is_cut = s->fractured;
    for (uint32_t i = 0; i < r->count; i++) {
        if (choose_looks(s, &r->steps[i]) && (is_cut || run_step(s, &r->steps[i], hulls_needed)))
            continue;
        if (r->is_written)
            refuse(&s->error, s->error.code, "Step %u, %s: %s", i + 1, r->steps[i].name, s->error.message);
        return refuse(&s->error, s->error.code, "Cannot fracture \"%s\". %s", s->settings.input, s->error.message);
    }
    describe_solid(s, &s->fractured->report, "Repaired:");
    say(s, "Cut %u piece%s in %.1f ms.", s->fractured->piece_count, s->fractured->piece_count == 1 ? "" : "s",
        s->cut_ms);
    put_count(s->report, "seed", s->settings.seed);
    put_milliseconds(s->report, "cut_ms", s->cut_ms);
    describe_fractured(s, s->fractured);
    return true;
}

bool keep_exposed(session *s, const brunt_motion *motion) {
    uint32_t placed = s->fractured->embedded_count;
    if (placed && !s->keep_embedded) {
        if (!replace_pieces(s, brunt_keep_exposed(s->fractured, motion, NULL, &s->tasks, &s->error)))
            return false;
        say(s, "Kept the %u embedded instances that %s.", s->fractured->embedded_count,
            motion ? "this smash shows" : "a break can show");
        put_count(s->report, "embedded", s->fractured->embedded_count);
        put_count(s->report, "embedded_hidden", placed - s->fractured->embedded_count);
    }
    return true;
}
