// The effects that Brunt ships. Each is sized for a piece of 1 m, a bullet, or a blast that is 7 m across.
#include "effects/effects.h"

#include <string.h>

#define ALL_WAYS 3.14159f

// clang-format off
#define CURVE(...) {sizeof((float[]){__VA_ARGS__}) / sizeof(float), {__VA_ARGS__}}
#define COLORS(...) {sizeof((brunt_vec3[]){__VA_ARGS__}) / sizeof(brunt_vec3), {__VA_ARGS__}}

#define PUFF(name) .picture = "" name, .tilt = 0.5f, .spin = 0.25f, .softness = 0.7f, .is_tinted = true
#define CHIPS(name) .form = BRUNT_FORM_MESH, .picture = "" name, .tilt = 3, .spin = 30, .gravity = 1, .drag = 0.2f, \
    .collision = BRUNT_COLLIDE_BOUNCE, .bounce = 0.3f, .friction = 0.35f, .growth = CURVE(1, 1, 1, 1, 1, 1, 1, 0), \
    .is_cosmetic = true
#define SPARKS .form = BRUNT_FORM_STREAK, .stretch = 0.022f, .gravity = 1, .drag = 1.6f, \
    .collision = BRUNT_COLLIDE_BOUNCE, .bounce = 0.4f, .friction = 0.15f, .opacity = CURVE(0), \
    .glow = CURVE(10, 6, 3, 0), .color = COLORS({1, 0.74f, 0.24f}, {1, 0.52f, 0.04f}, {1, 0.26f, 0}), .is_cosmetic = true
#define HOT COLORS({1, 0.25f, 0}, {1, 0.55f, 0.04f}, {1, 0.75f, 0.2f}, {1, 0.92f, 0.6f})
#define THINNING(most) CURVE(most, most, 0.85f * (most), 0.65f * (most), 0.42f * (most), 0.18f * (most), 0)

// An effect's emitters follow one another. Its first is the one whose budget thins out its answers to events.
static const struct {
    const char *effect;
    brunt_emitter emitter;
} EMITTERS[] = {
    {"rubble", {.capacity = 320, .burst = 0.9f, PUFF("dust"), .life = {2.6f, 4.4f}, .speed = {0.3f, 2}, .cone = {0, ALL_WAYS},
                .radius = {1.2f, 2}, .scatter = 0.4f, .inherit = 0.5f, .gravity = 0.03f, .drag = 1.4f, .swirl = 1, .swirl_size = 6,
                .growth = CURVE(0.3f, 0.7f, 0.9f, 1.05f, 1.2f, 1.3f), .opacity = THINNING(0.42f)}},
    {"rubble", {.capacity = 3000, .burst = 7, CHIPS("chip"), .life = {1.8f, 3}, .speed = {1, 6}, .cone = {0, ALL_WAYS},
                .radius = {0.015f, 0.06f}, .scatter = 0.4f, .inherit = 0.8f, .is_tinted = true}},
    {"dust", {.capacity = 280, .burst = 1.2f, PUFF("dust"), .life = {3.5f, 6}, .speed = {1.5f, 4.5f}, .cone = {1.1f, 1.55f},
              .radius = {1.6f, 2.7f}, .scatter = 0.3f, .gravity = -0.02f, .drag = 1.1f, .swirl = 1, .swirl_size = 6,
              .growth = CURVE(0.3f, 0.7f, 0.95f, 1.15f, 1.3f, 1.45f), .opacity = THINNING(0.45f)}},
    {"splinters", {.capacity = 2000, .burst = 12, CHIPS("splinter"), .life = {1.5f, 2.5f}, .speed = {1.5f, 5}, .cone = {0, 1.2f},
                   .radius = {0.015f, 0.05f}, .scatter = 0.04f, .is_tinted = true}},
    {"splinters", {.capacity = 100, .burst = 1, PUFF("dust"), .life = {0.6f, 1}, .speed = {0.5f, 1.5f}, .cone = {0, 0.6f},
                   .radius = {0.2f, 0.3f}, .drag = 3, .growth = CURVE(0.3f, 0.8f, 1, 1.2f), .opacity = THINNING(0.5f)}},
    {"glitter", {.capacity = 2000, .burst = 36, .life = {0.4f, 1}, .speed = {0.4f, 2.6f}, .cone = {0, ALL_WAYS},
                 .radius = {0.002f, 0.004f}, .scatter = 0.06f, .gravity = 0.8f, .drag = 1.5f, .collision = BRUNT_COLLIDE_DIE,
                 .opacity = CURVE(0), .glow = CURVE(5, 1, 6, 0.5f, 4, 0.5f, 3, 0), .color = COLORS({0.85f, 0.95f, 1}), .is_cosmetic = true}},
    {"sparks", {.capacity = 4000, .burst = 16, SPARKS, .life = {0.15f, 0.7f}, .speed = {1, 6}, .cone = {0, ALL_WAYS},
                .radius = {0.004f, 0.008f}, .scatter = 0.12f, .inherit = 0.5f}},
    {"crunch", {.capacity = 1500, .burst = 220, SPARKS, .life = {0.15f, 0.7f}, .speed = {3, 11}, .cone = {0.3f, 2},
                .radius = {0.004f, 0.008f}, .scatter = 0.35f, .inherit = 0.25f}},
    {"crunch", {.capacity = 800, .burst = 40, CHIPS("chip"), .life = {2, 4}, .speed = {1.5f, 6}, .cone = {0, 1.6f},
                .radius = {0.006f, 0.022f}, .scatter = 0.4f, .inherit = 0.2f, .color = COLORS({0.04f, 0.04f, 0.045f})}},
    {"crunch", {.capacity = 60, .burst = 4, PUFF("dust"), .life = {1, 1.8f}, .speed = {1, 3}, .cone = {0.5f, 1.6f},
                .radius = {0.6f, 0.9f}, .scatter = 0.4f, .drag = 2.2f, .growth = CURVE(0.3f, 0.8f, 1, 1.2f),
                .opacity = THINNING(0.3f), .color = COLORS({1.6f, 1.55f, 1.5f})}},
    {"veil", {.capacity = 240, .burst = 14, PUFF("smoke"), .life = {1.4f, 2.2f}, .speed = {0.2f, 0.8f}, .cone = {0, ALL_WAYS},
              .radius = {1.3f, 1.9f}, .scatter = 1.4f, .inherit = 0.8f, .gravity = -0.03f, .drag = 1, .swirl = 0.5f, .swirl_size = 4,
              .growth = CURVE(0.6f, 0.95f, 1.1f, 1.25f), .opacity = THINNING(0.8f)}},
    {"skid", {.capacity = 260, .burst = 1, PUFF("smoke"), .life = {1, 1.7f}, .speed = {0.3f, 1}, .cone = {0, 1.2f}, .radius = {0.6f, 0.9f},
              .scatter = 0.2f, .offset = 0.15f, .inherit = 0.45f, .gravity = -0.04f, .drag = 2.5f, .growth = CURVE(0.3f, 0.75f, 1, 1.2f, 1.35f),
              .opacity = THINNING(0.2f), .color = COLORS({2.1f, 2.15f, 2.25f})}},
    {"squib", {.capacity = 200, .burst = 3, PUFF("dust"), .life = {0.5f, 1.1f}, .speed = {0.5f, 4}, .cone = {0, 0.35f},
               .radius = {0.18f, 0.3f}, .offset = 0.05f, .gravity = 0.03f, .drag = 6, .growth = CURVE(0.25f, 0.75f, 0.95f, 1.1f, 1.2f),
               .opacity = THINNING(0.75f), .color = COLORS({1.25f, 1.25f, 1.25f})}},
    {"squib", {.capacity = 1500, .burst = 12, CHIPS("chip"), .life = {1, 2}, .speed = {1.5f, 6}, .cone = {0, 0.9f},
               .radius = {0.005f, 0.016f}, .offset = 0.03f, .is_tinted = true}},
    {"ricochet", {.capacity = 1500, .burst = 22, SPARKS, .life = {0.08f, 0.4f}, .speed = {2, 9}, .cone = {0.2f, 1.4f},
                  .radius = {0.003f, 0.005f}, .offset = 0.02f}},
    {"ricochet", {.capacity = 60, .burst = 1, .picture = "burst", .life = {0.1f, 0.14f}, .radius = {0.16f, 0.24f}, .offset = 0.08f,
                  .tilt = 3, .softness = 0.1f, .opacity = CURVE(0), .glow = CURVE(8, 4), .palette = HOT}},
    {"ricochet", {.capacity = 60, .burst = 1, PUFF("smoke"), .life = {0.4f, 0.7f}, .speed = {0.5f, 1}, .radius = {0.1f, 0.16f},
                  .offset = 0.05f, .drag = 4, .growth = CURVE(0.3f, 0.9f, 1.2f), .opacity = THINNING(0.35f)}},
    {"blood", {.capacity = 2500, .burst = 60, .form = BRUNT_FORM_STREAK, .stretch = 0.012f, .life = {0.4f, 0.9f}, .speed = {0.4f, 3},
               .cone = {0, 0.65f}, .radius = {0.002f, 0.006f}, .scatter = 0.015f, .offset = 0.02f, .inherit = 1, .gravity = 1, .drag = 0.8f,
               .collision = BRUNT_COLLIDE_DIE, .color = COLORS({0.2f, 0.004f, 0.004f}), .is_cosmetic = true}},
    {"blood", {.capacity = 100, .burst = 3, .picture = "splash", .life = {0.25f, 0.45f}, .speed = {0.3f, 1.8f}, .cone = {0, 0.3f},
               .radius = {0.11f, 0.18f}, .offset = 0.05f, .inherit = 1, .tilt = 3, .gravity = 0.3f, .drag = 4, .softness = 0.15f,
               .opacity = CURVE(1, 0.9f, 0.4f), .palette = COLORS({0.32f, 0.012f, 0.01f}, {0.16f, 0.003f, 0.003f})}},
    {"explosion", {.capacity = 90, .burst = 5, .picture = "explosion", .life = {2.6f, 3.6f}, .speed = {3, 8}, .cone = {0, 1.7f},
                   .radius = {2.3f, 3.1f}, .scatter = 0.5f, .offset = 0.7f, .tilt = 0.45f, .spin = 0.12f, .gravity = -0.5f, .drag = 3,
                   .softness = 0.5f, .growth = CURVE(0.32f, 0.78f, 0.88f, 0.95f, 1, 1.04f, 1.08f, 1.12f, 1.15f, 1.18f, 1.21f, 1.24f, 1.26f, 1.28f, 1.3f, 1.32f),
                   .opacity = CURVE(1, 1, 1, 1, 0.95f, 0.8f, 0.45f, 0), .glow = CURVE(5),
                   .color = COLORS({0.05f, 0.045f, 0.04f}, {0.09f, 0.085f, 0.08f}, {0.2f, 0.195f, 0.19f})}},
    {"explosion", {.capacity = 150, .burst = 12, PUFF("dust"), .life = {1.4f, 2.4f}, .speed = {9, 15}, .cone = {1.42f, 1.57f},
                   .radius = {1.1f, 1.6f}, .drag = 3.2f, .growth = CURVE(0.3f, 0.85f, 1.05f, 1.2f, 1.3f), .opacity = THINNING(0.5f)}},
    {"explosion", {.capacity = 1500, .burst = 130, SPARKS, .life = {0.5f, 1.8f}, .speed = {8, 28}, .cone = {0, 1.7f},
                   .radius = {0.012f, 0.025f}, .scatter = 0.5f, .swirl = 12, .swirl_size = 4}},
    {"explosion", {.capacity = 20, .burst = 1, .life = {0.12f, 0.12f}, .radius = {4, 4}, .offset = 0.7f, .softness = 0.6f,
                   .opacity = CURVE(0), .glow = CURVE(5, 1.5f, 0), .color = COLORS({1, 0.7f, 0.35f})}},
    {"fire", {.capacity = 200, .rate = 5, .duration = 5, .picture = "fire", .frame_rate = 24, .life = {0.9f, 1.3f},
              .speed = {0, 0.15f}, .radius = {0.7f, 1}, .scatter = 0.25f, .offset = 0.7f, .tilt = 0.06f, .softness = 0.25f,
              .opacity = CURVE(0, 0.8f, 0.8f, 0.8f, 0), .glow = CURVE(4), .color = COLORS({0.04f, 0.04f, 0.04f})}},
    {"fire", {.capacity = 300, .delay = 0.2f, .rate = 7, .duration = 5, .picture = "smoke", .life = {2.2f, 3.2f}, .speed = {1, 1.6f},
              .cone = {0, 0.2f}, .radius = {0.6f, 0.9f}, .scatter = 0.2f, .offset = 1.2f, .tilt = 0.6f, .spin = 0.3f, .gravity = -0.13f,
              .drag = 0.9f, .swirl = 0.9f, .swirl_size = 3, .softness = 0.7f, .growth = CURVE(0.45f, 0.85f, 1.2f, 1.5f),
              .opacity = CURVE(0, 0.7f, 0.65f, 0.5f, 0.35f, 0.17f, 0), .color = COLORS({0.04f, 0.038f, 0.036f}, {0.13f, 0.128f, 0.125f})}},
    {"fire", {.capacity = 600, .rate = 24, .duration = 5, .form = BRUNT_FORM_STREAK, .stretch = 0.03f, .life = {0.6f, 1.8f},
              .speed = {1, 3}, .cone = {0, 0.5f}, .radius = {0.004f, 0.008f}, .scatter = 0.4f, .offset = 0.5f, .gravity = -0.25f, .drag = 1.5f,
              .swirl = 9, .swirl_size = 1.5f, .opacity = CURVE(0), .glow = CURVE(6, 4, 0), .color = COLORS({1, 0.6f, 0.06f}, {1, 0.28f, 0}),
              .is_cosmetic = true}},
    {"smoke", {.capacity = 300, .rate = 8, .duration = 5, .picture = "smoke", .life = {2.6f, 3.8f}, .speed = {1, 1.6f}, .cone = {0, 0.2f},
               .radius = {0.6f, 0.9f}, .scatter = 0.1f, .tilt = 0.6f, .spin = 0.3f, .gravity = -0.11f, .drag = 0.9f, .swirl = 0.9f,
               .swirl_size = 3, .softness = 0.7f, .is_tinted = true, .growth = CURVE(0.25f, 0.75f, 1.15f, 1.5f),
               .opacity = THINNING(0.75f), .color = COLORS({0.55f, 0.55f, 0.55f})}},
    {"flash", {.capacity = 100, .burst = 1, .picture = "flash", .life = {0.045f, 0.045f}, .radius = {0.11f, 0.16f}, .offset = 0.07f,
               .inherit = 1, .tilt = 3, .opacity = CURVE(0), .glow = CURVE(7, 4), .palette = HOT}},
    {"flash", {.capacity = 300, .burst = 3, .form = BRUNT_FORM_STREAK, .stretch = 0.04f, .life = {0.04f, 0.05f}, .speed = {5, 10},
               .cone = {0, 0.12f}, .radius = {0.02f, 0.035f}, .offset = 0.04f, .inherit = 1, .opacity = CURVE(0), .glow = CURVE(6, 2),
               .color = COLORS({1, 0.7f, 0.16f})}},
    {"flash", {.capacity = 200, .burst = 1, .picture = "smoke", .life = {0.4f, 0.8f}, .speed = {1, 3}, .cone = {0, 0.2f},
               .radius = {0.1f, 0.16f}, .tilt = 1, .gravity = -0.06f, .drag = 6, .growth = CURVE(0.3f, 0.9f, 1.3f),
               .opacity = THINNING(0.22f), .color = COLORS({0.65f, 0.65f, 0.65f})}},
    {"shell", {.capacity = 400, .burst = 1, CHIPS("shell"), .life = {5, 6}, .speed = {1.6f, 2.6f}, .cone = {0, 0.25f},
               .radius = {0.02f, 0.02f}, .inherit = 1, .color = COLORS({0.85f, 0.58f, 0.18f})}},
    {"tracer", {.capacity = 400, .burst = 1, .form = BRUNT_FORM_STREAK, .stretch = 0.016f, .life = {1, 1}, .speed = {120, 120},
                .radius = {0.008f, 0.008f}, .opacity = CURVE(0), .glow = CURVE(9), .color = COLORS({1, 0.68f, 0.15f})}},
    {"wake", {.capacity = 1500, .rate = 120, .duration = 2, .travel = 14, .form = BRUNT_FORM_WAKE, .stretch = 0.45f, .life = {0.55f, 0.6f},
              .speed = {0.1f, 0.1f}, .radius = {0.11f, 0.15f}, .growth = CURVE(0.15f, 0.55f, 0.8f, 0.95f, 1.1f),
              .opacity = CURVE(1, 1, 0.8f, 0.45f, 0), .color = COLORS({0.82f, 1, 0.88f})}},
    {"wake", {.capacity = 100, .burst = 1, .form = BRUNT_FORM_STREAK, .stretch = 0.003f, .life = {2, 2}, .speed = {14, 14},
              .radius = {0.008f, 0.008f}, .glow = CURVE(1), .color = COLORS({0.8f, 0.45f, 0.2f})}},
    {"trail", {.capacity = 1500, .rate = 50, .duration = 2, .form = BRUNT_FORM_RIBBON, .life = {1, 1}, .radius = {0.07f, 0.07f},
               .gravity = -0.03f, .drag = 1, .swirl = 0.8f, .swirl_size = 1.5f, .growth = CURVE(0.2f, 0.7f, 1),
               .opacity = CURVE(0.6f, 0.3f, 0), .color = COLORS({0.75f, 0.75f, 0.75f})}},
    {"swipe", {.capacity = 300, .rate = 400, .duration = 0.3f, .travel = 12, .form = BRUNT_FORM_RIBBON, .life = {0.2f, 0.2f},
               .radius = {0.03f, 0.03f}, .growth = CURVE(0.3f, 1, 0.6f, 0), .opacity = CURVE(0.2f, 0), .glow = CURVE(1.2f, 0),
               .color = COLORS({0.8f, 0.9f, 1})}}};
// clang-format on

const char *brunt_standard_effect_name(uint32_t index) {
    for (size_t i = 0; i < BR_COUNT_OF(EMITTERS); i++)
        if ((i == 0 || strcmp(EMITTERS[i].effect, EMITTERS[i - 1].effect) != 0) && index-- == 0)
            return EMITTERS[i].effect;
    return NULL;
}

uint32_t brunt_standard_effect(const char *name, brunt_emitter emitters[BRUNT_MAX_EMITTERS]) {
    uint32_t count = 0;
    for (size_t i = 0; name && emitters && i < BR_COUNT_OF(EMITTERS); i++) {
        if (strcmp(EMITTERS[i].effect, name) != 0)
            continue;
        brunt_emitter *e = &emitters[count++];
        *e = EMITTERS[i].emitter;
        e->size = sizeof *e;
        e->swirl_size = e->swirl_size > 0 ? e->swirl_size : brunt_emitter_default().swirl_size;
    }
    return count;
}
