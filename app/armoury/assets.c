// Loads assets, follows the files that they lead to, and reads them again when one changes.
#include "armoury/armoury.h"

#include "desk.h"
#include "guard.h"
#include "hash.h"
#include "json_options.h"
#include "loading.h"

#include "brunt/export.h"
#include "brunt/import.h"

#include <inttypes.h>
#include <string.h>

enum { DEEPEST = 8 };

bool is_standard_name(const node *reference) {
    return reference->kind == NODE_TEXT && !strchr(reference->text, '.');
}

const char *watch_file(reader *r, const node *reference) {
    session *s = r->armoury->session;
    if (reference->kind != NODE_TEXT || !*reference->text) {
        mistake(reference, &s->error, "this needs a name or a path, in quotes.");
        return NULL;
    }
    const char *path = locate_path(reference, &s->memory, &s->error);
    if (!path || is_built_in(path))
        return path;
    watched_file *file = pool_alloc(&s->memory, 1, sizeof *file, &s->error);
    if (!file)
        return NULL;
    *file = (watched_file){path, stamp_of(path), r->files};
    r->files = file;
    return path;
}

const node *open_asset(reader *r, const node *reference, const char *format) {
    session *s = r->armoury->session;
    if (r->depth > DEEPEST) {
        mistake(reference, &s->error, "assets are nested over %d deep. Check that none comes to hold itself.", DEEPEST);
        return NULL;
    }
    if (reference->kind == NODE_OBJECT)
        return reference;
    const char *path = watch_file(r, reference);
    const node *file = path ? read_json(path, &s->memory, &s->error) : NULL;
    if (!file && s->error.code == BRUNT_ERROR_FILE)
        mistake(reference, &s->error, "%s", s->error.message);
    return file && check_format(file, format, ASSET_VERSION, &s->error) ? file : NULL;
}

artwork *load_artwork(reader *r, const node *reference, bool is_model) {
    session *s = r->armoury->session;
    const char *path = watch_file(r, reference);
    artwork made = {.next = r->armoury->artworks}, *kept = r->armoury->artworks;
    if (!path)
        return NULL;
    format_text(made.name, sizeof made.name, "@%016" PRIx64, mix_hash(stamp_of(path) + is_model, path, strlen(path)));
    while (kept && strcmp(kept->name, made.name) != 0)
        kept = kept->next;
    if (kept || !(kept = pool_alloc(&s->memory, 1, sizeof *kept, &s->error)))
        return kept;
    made.model = is_model ? load_noted_model(path, NULL, &s->error) : NULL;
    made.book = is_model ? NULL : load_noted_flipbook(path, &s->error);
    if (!made.model && !made.book) {
        mistake(reference, &s->error, "%s", s->error.message);
        return NULL;
    }
    *kept = made;
    return r->armoury->artworks = kept;
}

static bool read_edition(armoury *a, asset *own) {
    session *s = a->session;
    reader r = {a, pool_alloc(&s->memory, 1, sizeof *r.edition, &s->error)};
    bool well = r.edition && (own->kind == OF_WEAPON   ? read_weapon(&r, own->reference)
                              : own->kind == OF_EFFECT ? read_effect(&r, own->reference, r.edition->effect)
                                                       : read_marker_style(&r, own->reference, &r.edition->marker));
    own->files = r.files;
    own->edition = well ? r.edition : own->edition;
    return well;
}

asset *load_asset(armoury *a, unsigned kind, const node *reference) {
    for (asset *own = a->assets; own && reference->kind == NODE_TEXT; own = own->next)
        if (own->kind == kind && own->reference->kind == NODE_TEXT &&
            strcmp(own->reference->text, reference->text) == 0 && strcmp(own->reference->file, reference->file) == 0)
            return own;
    asset *own = pool_alloc(&a->session->memory, 1, sizeof *own, &a->session->error);
    if (!own)
        return NULL;
    *own = (asset){kind, reference, .next = a->assets};
    return read_edition(a, own) ? a->assets = own : NULL;
}

bool reload_asset(armoury *a, asset *own) {
    const watched_file *file = own->files;
    while (file && stamp_of(file->path) == file->stamp)
        file = file->next;
    if (!file)
        return false;
    set_guard(GUARD_TRIES_FIRST);
    bool well = read_edition(a, own);
    own->reloads += well;
    own->faults += !well;
    if (well)
        say(a->session, "Reloaded %s.", file->path);
    else
        warn(a->session, "%s The last good version stays.", a->session->error.message);
    return well;
}

bool define_effects(const edition *e, brunt_effects *effects, brunt_error *error) {
    for (const own_effect *own = e->effects; own; own = own->next)
        if (!brunt_effects_define(effects, own->name, own->emitters, own->count, error))
            return false;
    return true;
}

void clear_armoury(armoury *a) {
    for (artwork *own = a->artworks; own; own = own->next) {
        brunt_flipbook_destroy(own->book);
        brunt_model_destroy(own->model);
    }
    a->artworks = NULL;
}
