// Reads effects and marker styles.
#include "armoury/armoury.h"

#include "hash.h"
#include "loading.h"

#include <inttypes.h>
#include <math.h>
#include <stb_image.h>
#include <string.h>

static bool is_standard_flipbook(const char *name) {
    for (uint32_t i = 0; brunt_standard_flipbook_name(i); i++)
        if (strcmp(name, brunt_standard_flipbook_name(i)) == 0)
            return true;
    return false;
}

static bool read_picture(reader *r, const node *reference, brunt_emitter *e) {
    brunt_error *error = &r->armoury->session->error;
    bool is_mesh = e->form == BRUNT_FORM_MESH;
    if (!is_mesh && e->form != BRUNT_FORM_SPRITE)
        return mistake(reference, error, "\"picture\" is only for a sprite or a mesh. Remove it, or change \"form\".");
    if (!is_standard_name(reference) || is_built_in(reference->text)) {
        if (!is_mesh && !ends_with(reference->text, ".json"))
            return mistake(reference, error,
                           "\"picture\" needs a flipbook's JSON file, which names the image. See docs/pyro.md.");
        const artwork *own = load_artwork(r, reference, is_mesh);
        return own && format_text(e->picture, sizeof e->picture, "%s", own->name);
    }
    if (is_mesh ? !brunt_standard_particle_mesh(reference->text) : !is_standard_flipbook(reference->text))
        return mistake(reference, error, "there is no picture \"%s\". Give a path, or one of %s.", reference->text,
                       is_mesh ? "chip, splinter and shell" : "explosion, fire, smoke, dust, flash, burst and splash");
    return format_text(e->picture, sizeof e->picture, "%s", reference->text);
}

static float linear_of(uint8_t level) {
    float value = (float)level / UINT8_MAX;
    return value <= 0.04045f ? value / 12.92f : powf((value + 0.055f) / 1.055f, 2.4f);
}

// Along its middle row, from left to right.
static bool read_palette_image(reader *r, const node *reference, brunt_gradient *palette) {
    const char *path = watch_file(r, reference);
    int width = 0, height = 0;
    brunt_error *error = &r->armoury->session->error;
    uint8_t *pixels = path ? load_noted_image(path, 3, &width, &height, error) : NULL;
    if (!pixels)
        return path && mistake(reference, error, "%s", error->message);
    for (palette->count = 0; palette->count < BRUNT_CURVE_KEYS; palette->count++) {
        const uint8_t *at = pixels + 3 * ((size_t)(height / 2) * (size_t)width +
                                          (size_t)(width - 1) * palette->count / (BRUNT_CURVE_KEYS - 1));
        palette->keys[palette->count] = (brunt_vec3){linear_of(at[0]), linear_of(at[1]), linear_of(at[2])};
    }
    stbi_image_free(pixels);
    return true;
}

static bool read_emitter(reader *r, const node *object, brunt_emitter *e) {
    session *s = r->armoury->session;
    const node *picture = member(object, "picture"), *image = member(object, "palette_image");
    *e = brunt_emitter_default();
    e->duration = member(object, "rate") ? 1 : 0;
    return read_fields(&ASSET_KEYS, s, object, OF_EMITTER, e) && (!picture || read_picture(r, picture, e)) &&
           (!image || read_palette_image(r, image, &e->palette)) &&
           (e->burst > 0 || e->rate > 0 ||
            mistake(object, &s->error, "an emitter needs a \"burst\" or a \"rate\" above 0.")) &&
           (brunt_emitter_check(e, NULL, &s->error) || mistake(object, &s->error, "%s", s->error.message));
}

static bool unknown_effect(const node *reference, brunt_error *error) {
    suggestion meant = {reference->text, strlen(reference->text)};
    for (uint32_t i = 0; brunt_standard_effect_name(i); i++)
        offer(&meant, brunt_standard_effect_name(i));
    return mistake(reference, error, "there is no effect \"%s\". %s%s%s", reference->text,
                   meant.best ? "Did you mean \"" : "Give a .json file, or a name from docs/effects.md.",
                   meant.best ? meant.best : "", meant.best ? "\"?" : "");
}

static bool has_room(const own_effect *effect, uint32_t more, const node *at, brunt_error *error) {
    return effect->count + more <= BRUNT_MAX_EMITTERS ||
           mistake(at, error, "the effect has over %u emitters. Use fewer.", BRUNT_MAX_EMITTERS);
}

// Among an effect's emitters, a name or a path stands for all of that effect's.
static bool add_emitters(reader *r, const node *reference, own_effect *effect) {
    session *s = r->armoury->session;
    if (is_standard_name(reference)) {
        brunt_emitter standard[BRUNT_MAX_EMITTERS];
        uint32_t count = brunt_standard_effect(reference->text, standard);
        if (!count || !has_room(effect, count, reference, &s->error))
            return !count && unknown_effect(reference, &s->error);
        memcpy(effect->emitters + effect->count, standard, count * sizeof *standard);
        effect->count += count;
        return true;
    }
    const node *object = open_asset(r, reference, EFFECT_FORMAT), *list = member(object, "emitters");
    bool well =
        object && read_fields(&ASSET_KEYS, s, object, OF_EFFECT, effect) &&
        ((list && list->first) || mistake(object, &s->error, "an effect needs \"emitters\", with one or more."));
    r->depth++;
    for (const node *n = well && list ? list->first : NULL; well && n; n = n->next)
        well = n->kind == NODE_OBJECT
                   ? has_room(effect, 1, n, &s->error) && read_emitter(r, n, &effect->emitters[effect->count++])
                   : add_emitters(r, n, effect);
    r->depth--;
    return well;
}

// One that is written in place is known by its key, unless several in that file could share it.
static uint64_t identity_of(const node *reference) {
    const char *own = reference->kind != NODE_OBJECT ? reference->text : reference->key ? reference->key : "";
    uint64_t hash = mix_hash(mix_hash(FIRST_HASH, reference->file, strlen(reference->file) + 1), own, strlen(own));
    return mix_hash(hash, &(const node *){reference},
                    reference->kind == NODE_OBJECT && strcmp(own, "effect") == 0 ? sizeof(void *) : 0);
}

bool read_effect(reader *r, const node *reference, char name[BRUNT_NAME_SIZE]) {
    session *s = r->armoury->session;
    bool is_none = reference->kind == NODE_TEXT && (!*reference->text || strcmp(reference->text, "none") == 0);
    own_effect *effect = is_none ? NULL : pool_alloc(&s->memory, 1, sizeof *effect, &s->error);
    *name = '\0';
    if (!effect || !add_emitters(r, reference, effect))
        return is_none;
    if (is_standard_name(reference))
        return format_text(name, BRUNT_NAME_SIZE, "%s", reference->text);
    format_text(effect->name, sizeof effect->name, "@%016" PRIx64, identity_of(reference));
    effect->next = r->edition->effects;
    r->edition->effects = effect;
    return format_text(name, BRUNT_NAME_SIZE, "%s", effect->name);
}

bool read_marker_style(reader *r, const node *reference, brunt_marker_style *style) {
    const brunt_marker_layer plain = {BRUNT_MARKER_RING, 16, 2, 0, 1};
    session *s = r->armoury->session;
    if (is_standard_name(reference) && !brunt_standard_marker(reference->text))
        return mistake(reference, &s->error, "there is no style \"%s\". Use target, waypoint or a .json file.",
                       reference->text);
    if (is_standard_name(reference)) {
        *style = *brunt_standard_marker(reference->text);
        return true;
    }
    const node *object = open_asset(r, reference, MARKER_FORMAT), *list = member(object, "layers");
    if (!object || !read_fields(&ASSET_KEYS, s, object, OF_MARKER, style))
        return false;
    if (!list || !list->count || list->count > BRUNT_MAX_MARKER_LAYERS)
        return mistake(object, &s->error, "a marker style needs from 1 to %u \"layers\".", BRUNT_MAX_MARKER_LAYERS);
    for (const node *n = list->first; n; n = n->next) {
        style->layers[style->layer_count] = plain;
        if (!read_fields(&ASSET_KEYS, s, n, OF_MARKER_LAYER, &style->layers[style->layer_count++]))
            return false;
    }
    return true;
}
