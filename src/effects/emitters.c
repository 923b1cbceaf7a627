// Checks emitters, and reads their curves.
#include "effects/effects.h"

#include <string.h>

#define LONGEST 3600.0 // s
#define FAR 1e5
#define BRIGHTEST 1e4

// The first of the two keys that a share lies between, and how far it is towards the second.
static uint32_t key_at(uint32_t count, float share, float *rest) {
    float place = (share > 0 ? fminf(share, 1) : 0) * (float)(count - 1);
    uint32_t key = (uint32_t)place < count - 1 ? (uint32_t)place : count - 2;
    *rest = place - (float)key;
    return key;
}

float brunt_curve_at(const brunt_curve *curve, float share) {
    if (!curve || curve->count < 2 || curve->count > BRUNT_CURVE_KEYS)
        return curve && curve->count ? curve->keys[0] : 1;
    float rest;
    const float *key = &curve->keys[key_at(curve->count, share, &rest)];
    return key[0] + (key[1] - key[0]) * rest;
}

brunt_vec3 brunt_gradient_at(const brunt_gradient *gradient, float share) {
    if (!gradient || gradient->count < 2 || gradient->count > BRUNT_CURVE_KEYS)
        return gradient && gradient->count ? gradient->keys[0] : (brunt_vec3){1, 1, 1};
    float rest;
    const brunt_vec3 *key = &gradient->keys[key_at(gradient->count, share, &rest)];
    return br_narrow(br_lerp(br_widen(key[0]), br_widen(key[1]), rest));
}

bool br_check_name(const char *name, const char *what, brunt_error *error) {
    return memchr(name, 0, BRUNT_NAME_SIZE) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The %s has no end. Use up to %u bytes.", what, BRUNT_NAME_SIZE - 1);
}

void br_copy_name(char name[BRUNT_NAME_SIZE], const char *given) {
    memset(name, 0, BRUNT_NAME_SIZE);
    if (given && strlen(given) < BRUNT_NAME_SIZE)
        memcpy(name, given, strlen(given) + 1);
}

static bool check_span(brunt_span span, double least, double most, const char *name, brunt_error *error) {
    return br_check_range(span.low, least, most, name, error) && br_check_range(span.high, span.low, most, name, error);
}

static bool check_curve(const brunt_curve *curve, double most, const char *name, brunt_error *error) {
    bool well = br_check_range(curve->count, 0, BRUNT_CURVE_KEYS, "number of keys in a curve", error);
    for (uint32_t i = 0; well && i < curve->count; i++)
        well = br_check_range(curve->keys[i], 0, most, name, error);
    return well;
}

static bool check_gradient(const brunt_gradient *gradient, const char *name, brunt_error *error) {
    bool well = br_check_range(gradient->count, 0, BRUNT_CURVE_KEYS, "number of keys in a gradient", error);
    for (uint32_t i = 0; well && i < 3 * gradient->count; i++)
        well = br_check_range(br_component(br_widen(gradient->keys[i / 3]), (int)(i % 3)), 0, BRIGHTEST, name, error);
    return well;
}

static bool check_numbers(const brunt_emitter *e, brunt_error *error) {
    const struct {
        double value, least, most;
        const char *name;
    } numbers[] = {{e->capacity, 1, BRUNT_MAX_PARTICLES, "emitter's capacity"},
                   {e->delay, 0, LONGEST, "emitter's delay"},
                   {e->burst, 0, BRUNT_MAX_PARTICLES, "emitter's burst"},
                   {e->rate, 0, BRUNT_MAX_PARTICLES, "emitter's rate"},
                   {e->duration, 0, BRUNT_UNLIMITED, "emitter's duration"},
                   {e->travel, 0, FAR, "emitter's travel"},
                   {e->scatter, 0, FAR, "emitter's scatter"},
                   {e->offset, -FAR, FAR, "emitter's offset"},
                   {e->inherit, -10, 10, "emitter's inherit"},
                   {e->tilt, 0, 2 * BR_PI, "emitter's tilt"},
                   {e->spin, 0, FAR, "emitter's spin"},
                   {e->gravity, -100, 100, "emitter's gravity"},
                   {e->drag, 0, FAR, "emitter's drag"},
                   {e->swirl, 0, FAR, "emitter's swirl"},
                   {e->swirl_size, 1e-3, FAR, "emitter's swirl_size"},
                   {e->collision, 0, BRUNT_COLLIDE_DIE, "emitter's collision"},
                   {e->bounce, 0, 1, "emitter's bounce"},
                   {e->friction, 0, 1, "emitter's friction"},
                   {e->form, 0, BRUNT_FORM_WAKE, "emitter's form"},
                   {e->frame_rate, 0, 1000, "emitter's frame_rate"},
                   {e->stretch, 0, 100, "emitter's stretch"},
                   {e->softness, 0, 100, "emitter's softness"}};
    for (size_t i = 0; i < BR_COUNT_OF(numbers); i++)
        if (!br_check_range(numbers[i].value, numbers[i].least, numbers[i].most, numbers[i].name, error))
            return false;
    return true;
}

bool brunt_emitter_check(const brunt_emitter *emitter, brunt_emitter *whole, brunt_error *error) {
    const double shortest = 1e-4, half_turn = 3.1416;
    brunt_emitter own, *e = whole ? whole : &own;
    *e = brunt_emitter_default();
    return br_check_given(emitter, "emitter", error) && br_read_def(e, emitter, "brunt_emitter", error) &&
           check_numbers(e, error) && check_span(e->life, shortest, LONGEST, "emitter's life", error) &&
           check_span(e->speed, 0, FAR, "emitter's speed", error) &&
           check_span(e->cone, 0, half_turn, "emitter's cone", error) &&
           check_span(e->radius, 0, FAR, "emitter's radius", error) &&
           br_check_name(e->picture, "emitter's picture", error) &&
           check_curve(&e->growth, FAR, "emitter's growth", error) &&
           check_curve(&e->opacity, 1, "emitter's opacity", error) &&
           check_curve(&e->glow, BRIGHTEST, "emitter's glow", error) &&
           check_gradient(&e->color, "emitter's color", error) &&
           check_gradient(&e->palette, "emitter's palette", error);
}

static float key_of(const brunt_curve *curve, uint32_t key, float with_none) {
    return key < curve->count ? curve->keys[key] : with_none;
}

void brunt_emitter_texels(const brunt_emitter *emitter, float texels[BRUNT_EMITTER_ROWS * BRUNT_CURVE_KEYS * 4]) {
    const brunt_emitter *e = emitter;
    if (!e || !texels)
        return;
    const float numbers[BRUNT_CURVE_KEYS][4] = {{e->life.low, e->life.high, e->speed.low, e->speed.high},
                                                {e->cone.low, e->cone.high, e->radius.low, e->radius.high},
                                                {e->scatter, e->inherit, e->tilt, e->spin},
                                                {e->gravity, e->drag, e->swirl, e->swirl_size},
                                                {(float)e->collision, e->bounce, e->friction, (float)e->form},
                                                {e->frame_rate, e->stretch},
                                                {(float)br_max(e->growth.count, 1), (float)br_max(e->opacity.count, 1),
                                                 (float)br_max(e->glow.count, 1), (float)br_max(e->color.count, 1)}};
    memcpy(texels, numbers, sizeof numbers);
    for (uint32_t key = 0; key < BRUNT_CURVE_KEYS; key++) {
        brunt_vec3 color = key < e->color.count ? e->color.keys[key] : (brunt_vec3){1, 1, 1};
        const float curves[4] = {key_of(&e->growth, key, 1), key_of(&e->opacity, key, 1), key_of(&e->glow, key, 0)};
        memcpy(texels + 4 * (size_t)(BRUNT_CURVE_KEYS + key), curves, sizeof curves);
        memcpy(texels + 4 * (size_t)(2 * BRUNT_CURVE_KEYS + key), (float[]){color.x, color.y, color.z, 1},
               sizeof curves);
    }
}
