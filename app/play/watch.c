// Notices when a file of the scene or a shader changes, and takes the change in. A broken edit leaves all as it was.
#include "desk.h"
#include "play/sandbox.h"

static const double WATCH_INTERVAL = 150, EDIT_PAUSE = 300; // ms

static uint64_t mix_file(uint64_t hash, const char *path) {
    return mix_hash(hash, &(uint64_t){path && !is_built_in(path) ? stamp_of(path) : 0}, sizeof(uint64_t));
}

// Weapons and effects that have files of their own are not among these, since they reload in place.
uint64_t stamp_production(const production *p) {
    const show *sh = &p->show;
    uint64_t hash = FIRST_HASH;
    EACH (file, sh->scene.files) {
        hash = mix_file(hash, file->path);
    }
    for (const player *own = sh->players; own < sh->players + sh->scene.actors.count; own++) {
        hash = mix_file(mix_file(hash, own->play.path), own->entry->stamps);
        hash = own->owns_costume ? mix_costume_files(hash, own->entry, &own->costume->workshop.settings) : hash;
    }
    return hash;
}

static void watch_scene(sandbox *b) {
    uint64_t stamp = stamp_production(b->now);
    if (stamp == b->now->stamp)
        return;
    b->now->stamp = stamp;
    if (or_complain(b, rebuild(b, b->now->run.step)))
        tell(b, "Reloaded the scene.");
}

static uint32_t count_reloads(const show *sh) {
    uint32_t count = 0;
    for (const asset *own = sh->crew.armoury.assets; own; own = own->next)
        count += own->reloads;
    return count;
}

static void watch_armoury(sandbox *b) {
    production *p = b->now;
    p->run.watched_at = 0;
    watch_assets(&p->run);
    if (count_reloads(&p->show) != p->reloads_seen) {
        p->reloads_seen = count_reloads(&p->show);
        fill_panel(b);
        tell(b, "Reloaded a weapon or an effect.");
    }
    while (p->warnings_seen < json_object_array_length(p->session.warnings))
        or_complain(b,
                    refuse(&b->session->error, BRUNT_ERROR_FORMAT, "%s",
                           json_object_get_string(json_object_array_get_idx(p->session.warnings, p->warnings_seen++))));
}

static bool load_shader(sandbox *b, const char *name, const char *path) {
    brunt_error *error = &b->session->error;
    pool memory = {0};
    const char *text = stamp_of(path) ? read_text_file(path, &memory, error) : NULL;
    bool well = (text || !stamp_of(path)) && (brunt_renderer_set_shader(b->renderer, name, text, error) ||
                                              refuse(error, error->code, "%s is not used. %s", path, error->message));
    pool_free(&memory);
    return well;
}

// The usual folder may be some other program's, so its files count only once they change.
static void watch_shaders(sandbox *b) {
    const char *folder = b->session->settings.shaders;
    bool is_first = !b->shader_stamps;
    uint32_t count = 0;
    while (brunt_shader_name(count))
        count++;
    if (is_first && !(b->shader_stamps = pool_alloc(&b->session->memory, count, sizeof *b->shader_stamps, NULL)))
        return;
    for (uint32_t i = 0; i < count; i++) {
        file_path path = join_path(folder ? folder : "shaders", brunt_shader_name(i));
        uint64_t old = b->shader_stamps[i];
        b->shader_stamps[i] = stamp_of(path.text);
        if (old != b->shader_stamps[i] && (folder || !is_first) &&
            or_complain(b, load_shader(b, brunt_shader_name(i), path.text)) && !is_first)
            tell(b, "Reloaded %s.", path.text);
    }
}

// While the panel's arrows are still being pressed, the scene waits.
void watch_files(sandbox *b) {
    if (now_ms() < b->watched_at + WATCH_INTERVAL || now_ms() < b->edited_at + EDIT_PAUSE)
        return;
    apply_edits(b);
    watch_scene(b);
    watch_armoury(b);
    watch_shaders(b);
    b->watched_at = now_ms();
}
