// Reads a weapon, over the one that it is based on.
#include "armoury/armoury.h"

#include <string.h>

static bool read_standard(reader *r, const node *reference, const char *name) {
    session *s = r->armoury->session;
    char model[BRUNT_NAME_SIZE];
    if (!brunt_standard_weapon(name))
        return mistake(reference, &s->error,
                       "there is no weapon \"%s\". Use handgun, smg, shotgun, rifle, grenade, blade or a .json file.",
                       name);
    r->edition->weapon = *brunt_standard_weapon(name);
    format_text(model, sizeof model, "builtin:%s", name);
    const char *kept = pool_text(&s->memory, model, &s->error);
    return kept && (r->edition->model = load_artwork(
                        r, &(node){NODE_TEXT, kept, .file = reference->file, .line = reference->line}, true));
}

static bool read_squibs(reader *r, const node *squibs) {
    const key matter = {"squibs", .kind = KEY_CHOICE, .words = MATTER_WORDS};
    session *s = r->armoury->session;
    for (const node *n = squibs ? squibs->first : NULL; n; n = n->next) {
        uint32_t index = 0;
        if (!read_key_value(&(node){NODE_TEXT, n->key, .file = n->file, .line = n->line}, &matter, &index, &s->memory,
                            &s->error) ||
            (n->kind != NODE_NULL && !read_effect(r, n, r->edition->weapon.squibs[index])))
            return false;
    }
    return true;
}

static bool read_parts(reader *r, const node *object) {
    brunt_weapon_def *def = &r->edition->weapon;
    const struct {
        const char *key;
        char *name;
    } effects[] = {
        {"flash", def->flash}, {"shell", def->shell}, {"tracer", def->tracer}, {"explosion", def->explosion}};
    for (size_t i = 0; i < sizeof effects / sizeof *effects; i++)
        if (member(object, effects[i].key) && !read_effect(r, member(object, effects[i].key), effects[i].name))
            return false;
    const node *model = member(object, "model");
    if (model && strcmp(model->text, "none") == 0)
        r->edition->model = NULL;
    else if (model && !(r->edition->model = load_artwork(r, model, true)))
        return false;
    return read_squibs(r, member(object, "squibs"));
}

bool read_weapon(reader *r, const node *reference) {
    if (reference->kind == NODE_TEXT && is_built_in(reference->text))
        return read_standard(r, reference, strchr(reference->text, ':') + 1);
    if (is_standard_name(reference))
        return read_standard(r, reference, reference->text);
    const node *object = open_asset(r, reference, WEAPON_FORMAT), *base = member(object, "base");
    if (!object)
        return false;
    r->depth++;
    bool well = (base ? read_weapon(r, base) : read_standard(r, object, "handgun")) &&
                read_fields(&ASSET_KEYS, r->armoury->session, object, OF_WEAPON, &r->edition->weapon) &&
                read_parts(r, object);
    r->depth--;
    return well;
}
