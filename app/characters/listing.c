// What brunt info says of characters.
#include "characters/wardrobe.h"
#include "loading.h"
#include "report.h"

#include "brunt/import.h"

static void list_bones(session *s, const brunt_skin *skin) {
    enum { DEEPEST = 24 };
    json_object *names = put(s->report, "bones", json_object_new_array());
    say(s, "Bones:");
    for (uint32_t i = 0; i < skin->bone_count; i++) {
        int depth = 0;
        for (uint32_t above = skin->bones[i].parent; above != BRUNT_NONE && depth < DEEPEST;
             above = skin->bones[above].parent)
            depth++;
        say(s, "  %*s%s", depth, "", skin->bones[i].name);
        json_object_array_add(names, json_text(skin->bones[i].name));
    }
}

static void list_clips(session *s, const brunt_skin *skin) {
    json_object *names = put(s->report, "clips", json_object_new_array());
    say(s, "Clips:%s", skin->clip_count ? "" : " none.");
    for (uint32_t i = 0; i < skin->clip_count; i++) {
        say(s, "  %u. %s: %.2f s", i, *skin->clips[i].name ? skin->clips[i].name : "(no name)",
            skin->clips[i].duration);
        json_object_array_add(names, json_text(skin->clips[i].name));
    }
}

void describe_skeleton(session *s) {
    brunt_import_def def = brunt_import_def_default();
    def.skinned = true;
    brunt_model *model = load_noted_model(s->settings.input, &def, NULL);
    if (!model)
        return;
    list_bones(s, model->skin);
    list_clips(s, model->skin);
    brunt_model_destroy(model);
}

bool describe_ragdoll_file(session *s, const node *file) {
    const char *path = s->settings.input;
    wardrobe w = {s, file};
    bool well = name_figure(file, s) && dress_character(&w);
    if (well) {
        say(s, "%s: a ragdoll of %s, %.3g kg. Bodies: %u.", path, s->settings.input, w.ragdoll->mass, w.def.body_count);
        put_count(s->report, "bodies", w.def.body_count);
        report_ragdoll_guess(s, &w, s->report);
        json_object *names = put(s->report, "sets", json_object_new_array());
        for (uint32_t i = 0; i < w.def.set_count; i++) {
            say(s, "  Set: %s", w.def.sets[i].name);
            json_object_array_add(names, json_text(w.def.sets[i].name));
        }
    }
    clear_wardrobe(&w);
    return well;
}
