#include "characters/wardrobe.h"

#include "report.h"
#include "steps.h"

#include "brunt/import.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool load_figure(wardrobe *w) {
    session *s = w->workshop;
    s->is_skinned = true;
    return load_model(s) &&
           ((w->figure = brunt_figure_create(s->model, NULL, &s->error)) ||
            refuse(&s->error, s->error.code, "Cannot rig \"%s\". %s", s->settings.input, s->error.message));
}

static bool bring_to_life_size(wardrobe *w) {
    session *s = w->workshop;
    float height = w->figure->bounds.max.y - w->figure->bounds.min.y;
    if (was_given(&s->settings, "scale") || member(w->file, "scale") ||
        (s->settings.scale = brunt_figure_life_scale(w->figure)) == 1)
        return true;
    format_text(w->scaling, sizeof w->scaling, "Scale: %.3g, to life size, since it is %.3g tall in the file.",
                s->settings.scale, height);
    brunt_figure_destroy(w->figure);
    brunt_model_destroy(s->model);
    free(s->sheer_materials);
    w->figure = NULL;
    s->model = NULL;
    s->sheer_materials = NULL;
    json_object_array_del_idx(s->warnings, 0, json_object_array_length(s->warnings));
    return load_figure(w);
}

// Places in the file are in metres, so they stay behind when its scale is edited.
static void warn_of_a_misfit(const wardrobe *w) {
    const float loosest = 0.15f; // Of the figure's size.
    uint32_t strays = 0;
    for (const brunt_ragdoll_body *body = w->def.bodies; body < w->def.bodies + w->def.body_count; body++) {
        brunt_vec3 bone = w->figure->model->skin->bones[body->bone].bind.position, end = body->from;
        strays += hypotf(hypotf(bone.x - end.x, bone.y - end.y), bone.z - end.z) > loosest * w->figure->size;
    }
    if (2 * strays > w->def.body_count)
        warn(w->workshop,
             "Most bodies lie far from their bones. If \"scale\" or \"up\" has changed, remove \"bodies\" and "
             "\"sets\" to have them guessed again.");
}

bool dress_character(wardrobe *w) {
    session *s = w->workshop;
    if (!load_figure(w) || !bring_to_life_size(w) || !(w->guess = brunt_guess_ragdoll(w->figure, NULL, &s->error)))
        return false;
    if (!w->guess->legs && !member(w->file, "bodies"))
        warn(s, "No legs were found. If it is lying down, pass --up; otherwise check \"bodies\" in ragdoll.json.");
    w->def = *w->guess->def;
    if (w->file && !read_ragdoll(w))
        return false;
    if (!(w->ragdoll = brunt_ragdoll_create(w->figure, &w->def, &s->error)))
        return refuse(&s->error, s->error.code, "\"%s\": %s", w->file ? w->file->file : s->settings.input,
                      s->error.message);
    if (member(w->file, "bodies"))
        warn_of_a_misfit(w);
    return true;
}

void clear_wardrobe(wardrobe *w) {
    brunt_rest_map_destroy(w->map);
    brunt_ragdoll_destroy(w->ragdoll);
    brunt_ragdoll_guess_destroy(w->guess);
    brunt_figure_destroy(w->figure);
}

void report_ragdoll_guess(session *s, const wardrobe *w, json_object *report) {
    enum { MOST_NOTES = 16 };
    const char *notes[MOST_NOTES] = {w->scaling};
    uint32_t count = *w->scaling != '\0';
    for (uint32_t i = 0; i < w->guess->note_count && count < MOST_NOTES; i++)
        notes[count++] = w->guess->notes[i];
    report_notes(s, w->file, notes, count, report);
}

// The shortest name that holds the words, in any case.
static uint32_t clip_with(const brunt_skin *skin, const char *words) {
    uint32_t best = BRUNT_NONE;
    for (uint32_t i = 0; i < skin->clip_count; i++)
        for (const char *at = skin->clips[i].name; *at; at++)
            if (strncasecmp(at, words, strlen(words)) == 0 &&
                (best == BRUNT_NONE || strlen(skin->clips[i].name) < strlen(skin->clips[best].name)))
                best = i;
    return best;
}

static uint32_t usual_clip(const brunt_skin *skin) {
    static const char *const WANTED[] = {"walking", "walk", "run", "idle"};
    for (size_t i = 0; i < sizeof WANTED / sizeof *WANTED; i++)
        if (clip_with(skin, WANTED[i]) != BRUNT_NONE)
            return clip_with(skin, WANTED[i]);
    return skin->clip_count ? 0 : BRUNT_NONE;
}

bool find_clip(const brunt_figure *figure, const char *name, uint32_t *clip, brunt_error *error) {
    enum { LIST_SIZE = 260 };
    const brunt_skin *skin = figure->model->skin;
    bool is_number = name && *name && strspn(name, "0123456789") == strlen(name);
    *clip = !name                                                ? usual_clip(skin)
            : is_number && strtod(name, NULL) < skin->clip_count ? (uint32_t)strtod(name, NULL)
                                                                 : clip_with(skin, name);
    if (!name || *clip != BRUNT_NONE || strcasecmp(name, "none") == 0)
        return true;
    char list[LIST_SIZE] = "none";
    for (uint32_t i = 0; i < skin->clip_count; i++) {
        size_t length = strlen(list);
        if (*skin->clips[i].name)
            format_text(list + length, sizeof list - length, ", %s", skin->clips[i].name);
        else
            format_text(list + length, sizeof list - length, ", %u", i);
    }
    return refuse(error, BRUNT_ERROR_ARGUMENT,
                  "The model has no clip \"%.60s\". Use one of: %s. brunt info lists them all.", name, list);
}
