#include "bridge.h"

#include "brunt/wounds.h"

#include <stdio.h>
#include <stdlib.h>

// Every bone is bound at the origin, so that its world pose is the whole of its skinning transform.
typedef struct body {
    brunt_model model;
    brunt_skin skin;
    brunt_figure *figure;
    brunt_wounds *wounds;
    brunt_bone bones[];
} body;

EXPORT(void, destroy_body, body *b) {
    brunt_wounds_destroy(b->wounds);
    brunt_figure_destroy(b->figure);
    free(b);
}

// The arrays must outlive it.
EXPORT(body *, create_body, uint32_t vertex_count, uint32_t triangle_count, const float *positions,
       const uint32_t *indices, const brunt_influence *influences, uint32_t bone_count) {
    const brunt_pose origin = {{0, 0, 0}, {0, 0, 0, 1}};
    body *b = calloc(1, sizeof *b + bone_count * sizeof *b->bones);
    if (!b) {
        (void)snprintf(web_error.message, sizeof web_error.message, "Out of memory.");
        return NULL;
    }
    for (uint32_t i = 0; i < bone_count; i++)
        b->bones[i] = (brunt_bone){"", BRUNT_NONE, origin, origin};
    b->skin = (brunt_skin){bone_count, 0, b->bones, influences};
    b->model = (brunt_model){{vertex_count, triangle_count, {positions}, .indices = indices}, .skin = &b->skin};
    if ((b->figure = brunt_figure_create(&b->model, NULL, &web_error)) &&
        (b->wounds = brunt_wounds_create(b->figure, NULL, &web_error)))
        return b;
    web_destroy_body(b);
    return NULL;
}

// `ray` is its start and its travel. It answers whether it hit, and where; or NULL.
EXPORT(const double *, shoot, body *b, const brunt_pose *poses, const brunt_vec3 *ray, brunt_stain stain, float radius,
       float healing, double time) {
    brunt_trace trace;
    if (!brunt_figure_trace(b->figure, poses, ray[0], ray[1], &trace, &web_error))
        return NULL;
    if (trace.entry.bone == BRUNT_NONE)
        return ANSWER(0);
    brunt_wound_def def = brunt_wound_def_default();
    brunt_wound_aim(&def, &trace.entry, def.down);
    def.stain = stain;
    def.radius = radius;
    def.healing = healing;
    def.dent = stain == BRUNT_STAIN_BLOOD ? def.dent : 0;
    bool added = brunt_wounds_add(b->wounds, &def, time, &web_error) != BRUNT_NONE;
    return added ? ANSWER(1, trace.point.x, trace.point.y, trace.point.z) : NULL;
}

EXPORT(void, clear_wounds, body *b) {
    brunt_wounds_clear(b->wounds);
}

EXPORT(const double *, update_wounds, body *b, double time) {
    brunt_wounds_update(b->wounds, time);
    return ANSWER(b->wounds->count, ADDRESS(b->wounds->texels), ADDRESS(b->wounds->masks), b->figure->size);
}
