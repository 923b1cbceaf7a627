// Gathers the sprites that glow into a few lights, so that a fire lights what is around it.
#include "stage.h"

#define GATHERING 2.5f // Radii, within which a sprite joins a light.
#define FAINTEST 0.01f // m², times its glow

// The share of a flipbook that is flame: all the time if it loops, or else at its start.
#define FLAME 0.22f
#define FIREBALL 0.9f

static const vec3s FLAME_COLOR = {{1, 0.42f, 0.1f}};

typedef struct light {
    vec3s place, color; // The second is times its power.
    float radius, power;
} light;

static light light_of(const br_style *style, const brunt_sprite *sprite) {
    float left = 1 - glm_clamp_zo(sprite->frame);
    bool is_pyro = style->picture && style->picture->book.packing == BRUNT_PACKING_PYRO;
    float share =
        !is_pyro ? FLAME : sprite->opacity * (style->plays_once ? FIREBALL * left * left * left * left : FLAME);
    float power = share * sprite->glow * sprite->radius * sprite->radius;
    vec3s color = style->picture ? FLAME_COLOR : br_to_glm(sprite->color);
    return (light){br_to_glm(sprite->position), glms_vec3_scale(color, power), sprite->radius, power};
}

// With no light near it, it takes the place of the weakest.
static void gather(light lights[BR_MOST_LIGHTS], light more) {
    light *weakest = lights;
    for (light *own = lights; own < lights + BR_MOST_LIGHTS; own++) {
        weakest = own->power < weakest->power ? own : weakest;
        if (own->power == 0 || glms_vec3_distance(own->place, more.place) > GATHERING * fmaxf(own->radius, more.radius))
            continue;
        float share = more.power / (own->power + more.power);
        *own = (light){glms_vec3_lerp(own->place, more.place, share), glms_vec3_add(own->color, more.color),
                       glm_lerp(own->radius, more.radius, share), own->power + more.power};
        return;
    }
    *weakest = more.power > weakest->power ? more : *weakest;
}

void br_find_glows(br_stage *stage, const br_effects *effects) {
    light lights[BR_MOST_LIGHTS] = {0};
    const brunt_sprite *sprites = effects->sprites.items;
    for (uint32_t i = 0; i < effects->styles.count; i++) {
        const br_style *style = (const br_style *)effects->styles.items + i;
        for (uint32_t k = 0; style->form == BRUNT_FORM_SPRITE && k < style->count; k++) {
            light more = light_of(style, &sprites[style->first + k]);
            if (more.power > FAINTEST && isfinite(more.power))
                gather(lights, more);
        }
    }
    br_stage_uniforms *u = &stage->uniforms;
    for (const light *own = lights; own < lights + BR_MOST_LIGHTS; own++) {
        if (own->power == 0)
            continue;
        vec3s place = br_stage_point(stage, (brunt_vec3){own->place.x, own->place.y, own->place.z});
        u->light_places[(int)u->light_count] = glms_vec4(place, own->radius / u->unit);
        u->light_colors[(int)u->light_count++] = glms_vec4(glms_vec3_divs(own->color, u->unit * u->unit), 0);
    }
}
