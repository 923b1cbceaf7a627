// brunt info, for assets.
#include "armoury/armoury.h"

#include "report.h"

#include <string.h>

// Without the keys that would change nothing.
static json_object *put_changes(json_object *object, unsigned kind, const void *own, const void *plain) {
    json_object *usual = put_fields(&ASSET_KEYS, json_object_new_object(), kind, plain);
    put_fields(&ASSET_KEYS, object, kind, own);
    json_object_object_foreach(usual, name, value) {
        if (json_object_equal(value, json_object_object_get(object, name)))
            json_object_object_del(object, name);
    }
    json_object_put(usual);
    return object;
}

static void put_weapon(json_object *file, const char *name, const brunt_weapon_def *def) {
    const char *const keys[] = {"flash", "shell", "tracer", "explosion"}, *const effects[] = {def->flash, def->shell,
                                                                                              def->tracer,
                                                                                              def->explosion};
    char model[BRUNT_NAME_SIZE];
    format_text(model, sizeof model, "builtin:%s", name);
    put_text(file, "model", model);
    put_fields(&ASSET_KEYS, file, OF_WEAPON, def);
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++)
        put_text(file, keys[i], *effects[i] ? effects[i] : "none");
    json_object *squibs = put(file, "squibs", json_object_new_object());
    for (uint32_t i = 0; i < BRUNT_MATTERS; i++) {
        json_object *matter = json_word(MATTER_WORDS, i);
        if (*def->squibs[i])
            put_text(squibs, json_object_get_string(matter), def->squibs[i]);
        json_object_put(matter);
    }
}

static void put_emitters(json_object *file, const brunt_emitter *emitters, uint32_t count) {
    const brunt_emitter plain = brunt_emitter_default();
    json_object *list = put(file, "emitters", json_object_new_array());
    for (uint32_t i = 0; i < count; i++) {
        json_object *own = json_object_new_object();
        if (*emitters[i].picture)
            put_text(own, "picture", emitters[i].picture);
        json_object_array_add(list, put_changes(own, OF_EMITTER, &emitters[i], &plain));
    }
}

static void put_layers(json_object *file, const brunt_marker_style *style) {
    json_object *list = put(file, "layers", json_object_new_array());
    for (uint32_t i = 0; i < style->layer_count; i++)
        json_object_array_add(list,
                              put_fields(&ASSET_KEYS, json_object_new_object(), OF_MARKER_LAYER, &style->layers[i]));
}

static bool refuse_name(session *s) {
    char list[sizeof s->error.message / 2] = "target, waypoint";
    for (uint32_t i = 0; brunt_standard_weapon_name(i); i++)
        format_text(list + strlen(list), sizeof list - strlen(list), ", %s", brunt_standard_weapon_name(i));
    for (uint32_t i = 0; brunt_standard_effect_name(i); i++)
        format_text(list + strlen(list), sizeof list - strlen(list), ", %s", brunt_standard_effect_name(i));
    return refuse(&s->error, BRUNT_ERROR_ARGUMENT, "There is no asset \"%.60s\". Use one of: %s.", s->settings.input,
                  list);
}

bool print_asset(session *s) {
    const char *name = s->settings.input;
    const brunt_weapon_def *weapon = brunt_standard_weapon(name);
    const brunt_marker_style *style = brunt_standard_marker(name);
    brunt_emitter emitters[BRUNT_MAX_EMITTERS];
    uint32_t count = brunt_standard_effect(name, emitters);
    if (!weapon && !style && !count)
        return refuse_name(s);
    json_object *file = json_object_new_object();
    put_text(file, "format", weapon ? WEAPON_FORMAT : style ? MARKER_FORMAT : EFFECT_FORMAT);
    put_count(file, "version", ASSET_VERSION);
    if (weapon)
        put_weapon(file, name, weapon);
    else if (style)
        put_layers(file, style);
    else
        put_emitters(file, emitters, count);
    const char *text = json_as_lines(file, &s->memory, &s->error);
    json_object_put(file);
    s->settings.json = false;
    return text && fputs(text, stdout) >= 0;
}

unsigned kind_of_asset(const node *file) {
    const char *format = member(file, "format") ? member(file, "format")->text : "";
    return strcmp(format, WEAPON_FORMAT) == 0   ? OF_WEAPON
           : strcmp(format, EFFECT_FORMAT) == 0 ? OF_EFFECT
           : strcmp(format, MARKER_FORMAT) == 0 ? OF_MARKER
                                                : 0;
}

bool describe_asset_file(session *s, const node *file) {
    armoury a = {s};
    unsigned kind = kind_of_asset(file);
    const asset *own =
        check_format(file, member(file, "format")->text, ASSET_VERSION, &s->error) ? load_asset(&a, kind, file) : NULL;
    const edition *e = own ? own->edition : NULL;
    if (e && kind == OF_WEAPON) {
        put_fields(&ASSET_KEYS, s->report, OF_WEAPON, &e->weapon);
        say(s, "%s: a weapon of %g rounds a second, each of %u x %g MPa", file->file, e->weapon.rate, e->weapon.pellets,
            e->weapon.damage / 1e6);
    } else if (e && kind == OF_EFFECT && e->effects) {
        put_emitters(s->report, e->effects->emitters, e->effects->count);
        say(s, "%s: an effect. Emitters: %u.", file->file, e->effects->count);
    } else if (e) {
        put_layers(s->report, &e->marker);
        say(s, "%s: a marker style. Layers: %u.", file->file, e->marker.layer_count);
    }
    clear_armoury(&a);
    return own;
}
