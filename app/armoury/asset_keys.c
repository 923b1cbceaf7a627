#include "armoury/armoury.h"

#define FAR 1e4   // m
#define LONG 3600 // s
#define HALF_TURN 3.1416

#define WEAPON(name, ...) #name, OF_WEAPON, FIELD_NUMBER(brunt_weapon_def, name, __VA_ARGS__)
#define EMITTER(name, ...) #name, OF_EMITTER, FIELD_NUMBER(brunt_emitter, name, __VA_ARGS__)
#define LAYER(name, ...) #name, OF_MARKER_LAYER, FIELD_NUMBER(brunt_marker_layer, name, __VA_ARGS__)
#define SPAN(name, quantity, least, most)                                                                              \
#name, OF_EMITTER, KEY_SPAN, offsetof(brunt_emitter, name), quantity, 0, least, most, NULL, ""
#define KEYS_OF(kind, type, name, most) kind, offsetof(type, name), PLAIN, 0, 0, most, NULL, ""

enum { FILES = OF_WEAPON | OF_EFFECT | OF_MARKER };

// clang-format off
static const key KEYS_OF_ASSETS[] = {
    {"format", FILES, BY_HAND(KEY_OTHER)},
    {"version", FILES, BY_HAND(KEY_OTHER)},

    {"base", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"model", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"kind", OF_WEAPON, FIELD_CHOICE(brunt_weapon_def, kind, "gun|thrown|blade")},
    {"class", OF_WEAPON, FIELD_CHOICE(brunt_weapon_def, weapon_class, "none|handgun|machine_gun")},
    {WEAPON(rate, PLAIN, 1e-3, 1000)},
    {"magazine", OF_WEAPON, FIELD_COUNT(brunt_weapon_def, magazine, 1e9)},
    {WEAPON(reload, TIME, 0, LONG)},
    {"pellets", OF_WEAPON, KEY_COUNT, offsetof(brunt_weapon_def, pellets), PLAIN, 0, 1, BRUNT_MAX_PELLETS, NULL, ""},
    {WEAPON(spread, ANGLE, 0, HALF_TURN)},
    {WEAPON(range, LENGTH, 1e-3, FAR)},
    {WEAPON(damage, STRESS, 0, 1e14)},
    {WEAPON(radius, LENGTH, 1e-3, FAR)},
    {WEAPON(impulse, IMPULSE, 0, 1e9)},
    {WEAPON(penetration, LENGTH, 0, FAR)},
    {WEAPON(speed, SPEED, 0, FAR)},
    {WEAPON(fuse, TIME, 0, 60)},
    {WEAPON(blast, SPEED, 0, FAR)},
    {WEAPON(arc, LENGTH, 0, FAR)},
    {"muzzle", OF_WEAPON, FIELD_VECTOR(brunt_weapon_def, muzzle, LENGTH, 100)},
    {"port", OF_WEAPON, FIELD_VECTOR(brunt_weapon_def, port, LENGTH, 100)},
    {"port_direction", OF_WEAPON, FIELD_VECTOR(brunt_weapon_def, port_direction, PLAIN, 100)},
    {"flash", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"shell", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"tracer", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"explosion", OF_WEAPON, BY_HAND(KEY_OTHER)},
    {"squibs", OF_WEAPON, BY_HAND(KEY_OBJECT)},

    {"emitters", OF_EFFECT, BY_HAND(KEY_LIST)},
    {"form", OF_EMITTER, FIELD_CHOICE(brunt_emitter, form, "sprite|streak|ribbon|mesh|wake")},
    {"picture", OF_EMITTER, BY_HAND(KEY_OTHER)},
    {"capacity", OF_EMITTER, KEY_COUNT, offsetof(brunt_emitter, capacity), PLAIN, 0, 1, BRUNT_MAX_PARTICLES, NULL, ""},
    {EMITTER(delay, TIME, 0, LONG)},
    {EMITTER(burst, PLAIN, 0, BRUNT_MAX_PARTICLES)},
    {EMITTER(rate, PLAIN, 0, BRUNT_MAX_PARTICLES)},
    {EMITTER(duration, TIME, 0, LONG)},
    {EMITTER(travel, SPEED, 0, FAR)},
    {SPAN(life, TIME, 1e-3, LONG)},
    {SPAN(speed, SPEED, 0, FAR)},
    {SPAN(cone, ANGLE, 0, HALF_TURN)},
    {SPAN(radius, LENGTH, 0, FAR)},
    {EMITTER(scatter, LENGTH, 0, FAR)},
    {EMITTER(offset, LENGTH, -FAR, FAR)},
    {EMITTER(inherit, PLAIN, -10, 10)},
    {EMITTER(tilt, ANGLE, 0, HALF_TURN)},
    {EMITTER(spin, SPIN, 0, FAR)},
    {EMITTER(gravity, PLAIN, -100, 100)},
    {EMITTER(drag, PLAIN, 0, FAR)},
    {EMITTER(swirl, ACCELERATION, 0, FAR)},
    {EMITTER(swirl_size, LENGTH, 1e-2, FAR)},
    {"collision", OF_EMITTER, FIELD_CHOICE(brunt_emitter, collision, "never|bounce|die")},
    {EMITTER(bounce, PLAIN, 0, 1)},
    {EMITTER(friction, PLAIN, 0, 1)},
    {EMITTER(frame_rate, PLAIN, 0, 1000)},
    {EMITTER(stretch, PLAIN, 0, 100)},
    {EMITTER(softness, PLAIN, 0, 100)},
    {"growth", OF_EMITTER, KEYS_OF(KEY_CURVE, brunt_emitter, growth, FAR)},
    {"opacity", OF_EMITTER, KEYS_OF(KEY_CURVE, brunt_emitter, opacity, 1)},
    {"glow", OF_EMITTER, KEYS_OF(KEY_CURVE, brunt_emitter, glow, FAR)},
    {"color", OF_EMITTER, KEYS_OF(KEY_GRADIENT, brunt_emitter, color, FAR)},
    {"palette", OF_EMITTER, KEYS_OF(KEY_GRADIENT, brunt_emitter, palette, FAR)},
    {"palette_image", OF_EMITTER, BY_HAND(KEY_OTHER)},
    {"tinted", OF_EMITTER, FIELD_FLAG(brunt_emitter, is_tinted)},
    {"cosmetic", OF_EMITTER, FIELD_FLAG(brunt_emitter, is_cosmetic)},

    {"layers", OF_MARKER, BY_HAND(KEY_LIST)},
    {"shape", OF_MARKER_LAYER, FIELD_CHOICE(brunt_marker_layer, shape, "ring|arcs|brackets|cross|diamond|dot")},
    {LAYER(radius, PLAIN, 0, FAR)},
    {LAYER(thickness, PLAIN, 0, FAR)},
    {LAYER(delay, TIME, 0, LONG)},
    {LAYER(period, TIME, 0, LONG)},
    {LAYER(spin, SPIN, -FAR, FAR)},
    {"loop", OF_MARKER_LAYER, FIELD_FLAG(brunt_marker_layer, loops)},
    {"growth", OF_MARKER_LAYER, KEYS_OF(KEY_CURVE, brunt_marker_layer, growth, 100)},
    {"opacity", OF_MARKER_LAYER, KEYS_OF(KEY_CURVE, brunt_marker_layer, opacity, 1)},
    {"color", OF_MARKER_LAYER, KEYS_OF(KEY_GRADIENT, brunt_marker_layer, color, 1)},
    {0},
};
// clang-format on

static const char *const KIND_NAMES[] = {"a weapon", "an effect", "an emitter", "a marker style", "a marker's layer"};

const key_table ASSET_KEYS = {KEYS_OF_ASSETS, KIND_NAMES, "docs/assets.md"};
