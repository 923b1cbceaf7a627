// Lays one mesh's decals out for its shader.
#include "base/angle.h"
#include "surface/decals/decals.h"

#include <string.h>

#define SPREADING 0.1  // s
#define FIRST_SIZE 0.6 // Of its radius, as it lands.
#define RUNNING 1.2    // s, in which blood runs half of its way

static br_decal_texels texels_at(const brunt_decals *d, const br_decal *decal, double time) {
    br_decal_texels t = decal->texels;
    double age = time - decal->time, ran = t.look == BR_BLOOD_LOOK ? age / (age + RUNNING) : 0;
    t.run[0] *= (float)ran;
    t.run[1] *= (float)ran;
    if (t.look != BR_BLOOD_LOOK)
        return t;
    t.radius *= (float)(FIRST_SIZE + (1 - FIRST_SIZE) * br_min(age / SPREADING, 1));
    t.dry = age < d->def.drying ? (float)br_ease(0.1, 1, age / d->def.drying) : 1;
    return t;
}

static br_bounds bounds_of(const br_decal_texels *t) {
    br_vec n = br_abs(br_widen(t->normal));
    br_vec rim = {sqrt(br_max(1 - n.x * n.x, 0)), sqrt(br_max(1 - n.y * n.y, 0)), sqrt(br_max(1 - n.z * n.z, 0))};
    return br_bounds_about(br_widen(t->position),
                           br_add_scaled(br_scale(rim, t->radius), n, br_decal_depth(t->radius)));
}

static int slab_of(const br_decal_sheet *sheet, br_vec point, int axis) {
    return (int)br_clamp((br_component(point, axis) - sheet->low[axis]) * sheet->slabs_per_metre[axis], 0,
                         BR_DECAL_SLABS - 1);
}

static void fill_slabs(br_decal_sheet *sheet, uint32_t count) {
    br_bounds all = br_bounds_empty();
    for (uint32_t i = 0; i < count; i++)
        all = br_bounds_join(all, bounds_of(&sheet->decals[i]));
    br_store(sheet->low, all.min);
    for (int axis = 0; axis < 3; axis++) {
        sheet->slabs_per_metre[axis] = (float)(BR_DECAL_SLABS / br_component(br_bounds_size(all), axis));
        for (uint32_t i = 0; i < count; i++) {
            br_bounds own = bounds_of(&sheet->decals[i]);
            for (int slab = slab_of(sheet, own.min, axis); slab <= slab_of(sheet, own.max, axis); slab++)
                sheet->slabs[axis][slab][i / BR_DECALS_IN_FLOAT] += (float)(1u << i % BR_DECALS_IN_FLOAT);
        }
    }
}

static bool is_on(const br_decal *decal, brunt_actor_id actor, brunt_body_id body) {
    return decal->actor.generation == actor.generation &&
           (actor.generation ? decal->actor.index == actor.index
                             : decal->body.index == body.index && decal->body.generation == body.generation);
}

uint32_t brunt_decals_gather(const brunt_decals *decals, brunt_actor_id actor, brunt_body_id body, double time,
                             float *texels) {
    const br_decal *latest[BRUNT_MAX_SHOWN_DECALS];
    uint32_t count = 0, held = decals && texels && isfinite(time) ? br_decals_held(decals) : 0;
    for (uint32_t i = 0; i < held && count < BRUNT_MAX_SHOWN_DECALS; i++) {
        const br_decal *decal = &decals->ring[(decals->made - 1 - i) % decals->def.capacity];
        if (decal->time <= time && is_on(decal, actor, body))
            latest[count++] = decal;
    }
    if (!count)
        return 0;
    br_decal_sheet sheet = {0};
    for (uint32_t i = 0; i < count; i++)
        sheet.decals[i] = texels_at(decals, latest[count - 1 - i], time);
    fill_slabs(&sheet, count);
    memcpy(texels, &sheet, sizeof sheet);
    return count;
}
