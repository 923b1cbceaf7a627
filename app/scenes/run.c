#include "report.h"
#include "scenes/show.h"
#include "smash_scene.h"

#include <unistd.h>

bool read_show(show *sh, const node *file) {
    session *s = sh->session;
    if (!read_scene(file, &sh->scene, &sh->script, &s->error))
        return false;
    if (was_given(&s->settings, "seed"))
        sh->scene.top.seed = (uint32_t)(s->settings.seed ^ s->settings.seed >> 32);
    put_text(s->report, "scene", file->file);
    put_count(s->report, "seed", sh->scene.top.seed);
    return read_views(sh) && plan_cast(sh) && load_effects(sh);
}

void free_show(show *sh) {
    end_staging(&sh->stage);
    free_effects(sh);
    brunt_decals_destroy(sh->stains.decals);
    free_cast(sh);
    if (sh->has_new_costume)
        pool_adopt(&sh->rack->memory, &sh->script);
    pool_free(&sh->script);
}

bool run_scene(session *s, const node *file) {
    return run_drafts(s, file, NULL);
}

bool run_drafts(session *s, const node *file, const drafts *made) {
    show sh = {s, &(rack){0}, made};
    bool done = read_show(&sh, file) && check_outputs(&sh) && load_cast(&sh) && perform(&sh) && write_outputs(&sh);
    free_show(&sh);
    free_rack(sh.rack);
    return done;
}

static void describe_show(session *s, const scene *sc, const node *file) {
    say(s, "%s: a scene of %g s. Hits: %u. Fields: %u. Keys: %u. Cameras: %u. Takes: %u.", file->file, sc->top.duration,
        sc->hits.count, sc->fields.count, sc->keys.count, sc->cameras.count, sc->takes.count);
    json_object *names = put(s->report, "actors", json_object_new_array());
    EACH (e, sc->actors) {
        json_object_array_add(names, json_text(e->name));
        say(s, "  %s: %s%s%s", e->name, kind_name(e->kind), e->path ? " of " : "", e->path ? e->path : "");
        if (e->path && !is_built_in(e->path) && access(e->path, F_OK) != 0)
            warn(s, "The model of %s is missing. Correct \"model\", which starts from its scene's folder.", e->name);
    }
}

bool describe_scene(session *s, const node *file) {
    show sh = {s, &(rack){0}};
    bool read = read_show(&sh, file);
    if (read)
        describe_show(s, &sh.scene, file);
    free_show(&sh);
    free_rack(sh.rack);
    return read;
}
