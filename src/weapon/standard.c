// The weapons that Brunt ships. Their muzzles and ports fit the built-in models.
#include "weapon/weapon.h"

#include <string.h>

// clang-format off
#define GUN(class) sizeof(brunt_weapon_def), BRUNT_KIND_GUN, class, .flash = "flash", .shell = "shell", .port_direction = {-1, 0.9f, -0.2f}, \
    .squibs = {"squib", "squib", "squib", "splinters", "glitter", "squib", "squib", "ricochet"}

static const struct {
    const char *name;
    brunt_weapon_def def;
} WEAPONS[] = {
    {"handgun", {GUN(BRUNT_WEAPON_HANDGUN), .rate = 4, .magazine = 15, .reload = 1.5f, .pellets = 1, .spread = 0.012f, .range = 100,
                 .damage = 12e6f, .radius = 0.1f, .impulse = 14, .muzzle = {0, 0.06f, 0.17f}, .port = {-0.015f, 0.07f, 0.05f}, .tracer = "tracer"}},
    {"smg", {GUN(BRUNT_WEAPON_MACHINE_GUN), .rate = 13, .magazine = 30, .reload = 2, .pellets = 1, .spread = 0.035f, .range = 100,
             .damage = 12e6f, .radius = 0.1f, .impulse = 11, .muzzle = {0, 0.07f, 0.34f}, .port = {-0.025f, 0.08f, 0.08f}, .tracer = "tracer"}},
    {"shotgun", {GUN(BRUNT_WEAPON_MACHINE_GUN), .rate = 1.2f, .magazine = 6, .reload = 3, .pellets = 9, .spread = 0.06f, .range = 40,
                 .damage = 10e6f, .radius = 0.14f, .impulse = 24, .muzzle = {0, 0.07f, 0.68f}, .port = {-0.025f, 0.06f, 0.12f}}},
    {"rifle", {GUN(BRUNT_WEAPON_MACHINE_GUN), .rate = 10, .magazine = 30, .reload = 2.2f, .pellets = 1, .spread = 0.008f, .range = 500,
               .damage = 30e6f, .radius = 0.16f, .impulse = 28, .penetration = 0.2f, .muzzle = {0, 0.075f, 0.64f},
               .port = {-0.025f, 0.08f, 0.1f}, .tracer = "tracer"}},
    {"grenade", {sizeof(brunt_weapon_def), BRUNT_KIND_THROWN, .rate = 0.5f, .pellets = 1, .spread = 0.01f, .range = 100, .damage = 40e6f,
                 .radius = 3, .speed = 12, .fuse = 1.6f, .blast = 12, .tracer = "trail", .explosion = "explosion"}},
    {"blade", {sizeof(brunt_weapon_def), BRUNT_KIND_BLADE, .rate = 1.6f, .pellets = 1, .range = 0.75f, .damage = 25e6f, .radius = 0.2f,
               .impulse = 30, .arc = 1.1f, .tracer = "swipe"}}};
// clang-format on

const char *brunt_standard_weapon_name(uint32_t index) {
    return index < BR_COUNT_OF(WEAPONS) ? WEAPONS[index].name : NULL;
}

const brunt_weapon_def *brunt_standard_weapon(const char *name) {
    for (size_t i = 0; name && i < BR_COUNT_OF(WEAPONS); i++)
        if (strcmp(WEAPONS[i].name, name) == 0)
            return &WEAPONS[i].def;
    return NULL;
}
