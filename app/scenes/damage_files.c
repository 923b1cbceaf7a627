// Each actor's compact states: those that it starts with, and those that it ends with.
#include "report.h"
#include "scenes/performance.h"

#include "brunt/compact.h"

#include <unistd.h>

#define LONG_AGO (-1000.0) // s, for the wounds that a character starts with

// No id if nothing but its surface can be damaged.
static brunt_actor_id body_of(const player *p) {
    bool is_live = is_car(p) || is_character(p) || p->baked || (p->blueprint && !p->played);
    return is_live && !p->is_removed ? p->actor : (brunt_actor_id){0};
}

static bool load_file(performance *run, const player *p, const char *name, brunt_actor_id id, bool *is_found) {
    file_path path = join_path(p->entry->damage_folder, name);
    if (!id.generation || access(path.text, F_OK) != 0)
        return true;
    blob state = read_blob(path.text, &run->show->session->memory, run->error);
    *is_found = true;
    return (state.bytes && brunt_world_load_damage(run->world, id, state.bytes, state.size, run->error)) ||
           mistake(source_of(p->entry, "damage"), run->error, "%s cannot be used. %s", name, run->error->message);
}

bool load_damage(performance *run, player *p) {
    bool is_found = false;
    if (!p->entry->damage_folder)
        return true;
    if (access(p->entry->damage_folder, F_OK) != 0)
        return mistake(source_of(p->entry, "damage"), run->error,
                       "There is no folder \"%s\". The path starts from its scene's folder.", p->entry->damage_folder);
    if (!load_file(run, p, BODY_DAMAGE, body_of(p), &is_found) ||
        !load_file(run, p, MARKS_DAMAGE, p->wear.id, &is_found))
        return false;
    const brunt_wounds *wounds = is_character(p) ? brunt_character_get_status(run->crowd, p->actor)->wounds : NULL;
    for (uint32_t i = 0; brunt_wounds_get(wounds, i); i++)
        if (!add_scar(run, p, brunt_wounds_get(wounds, i), LONG_AGO, false))
            return false;
    return is_found || mistake(source_of(p->entry, "damage"), run->error,
                               "\"%s\" has no damage for this actor. Name a folder that the output \"damage\" wrote.",
                               p->entry->damage_folder);
}

static bool save_one(performance *run, brunt_actor_id id, blob *state) {
    return !id.generation || ((state->size = brunt_world_save_damage(run->world, id, NULL, 0, run->error)) &&
                              (state->bytes = pool_alloc(&run->show->session->memory, state->size, 1, run->error)) &&
                              brunt_world_save_damage(run->world, id, state->bytes, state->size, run->error));
}

bool save_damage(performance *run) {
    show *sh = run->show;
    for (player *p = sh->players; sh->scene.outputs.saves_damage && p < sh->players + sh->scene.actors.count; p++) {
        if (!save_one(run, body_of(p), &p->body_damage) ||
            !save_one(run, p->wear.is_culled ? (brunt_actor_id){0} : p->wear.id, &p->marks_damage))
            return false;
        json_object *own = report_for(sh, "damage_bytes", p);
        put_count(own, "body", p->body_damage.size);
        put_count(own, "marks", p->marks_damage.size);
    }
    return true;
}
