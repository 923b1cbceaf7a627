// Which of a picture's views each draw can show in.
#include "passes.h"

// Of a car's size, how far its metal may bulge as it crumples.
#define BULGE 0.1f

static void grow_by_ball(brunt_box *box, vec3s center, float radius) {
    br_render_grow_box(box, (brunt_vec3){center.x - radius, center.y - radius, center.z - radius});
    br_render_grow_box(box, (brunt_vec3){center.x + radius, center.y + radius, center.z + radius});
}

static vec3s moved(brunt_quat q, brunt_vec3 by, vec3s point) {
    return glms_vec3_add(glms_quat_rotatev((versors){{q.x, q.y, q.z, q.w}}, point), br_to_glm(by));
}

// A part that has come off may be anywhere.
static brunt_box bounds_of_car(const brunt_rig *rig) {
    const brunt_vehicle *v = rig->vehicle;
    float bulge = rig->lattice ? BULGE * glms_vec3_distance(br_to_glm(v->bounds.min), br_to_glm(v->bounds.max)) : 0;
    brunt_box box = br_render_empty_box();
    for (uint32_t i = 0; i < v->def->part_count; i++) {
        vec3s low = br_to_glm(v->part_bounds[i].min), high = br_to_glm(v->part_bounds[i].max);
        vec3s center = moved(rig->bones[i].rotation, rig->bones[i].position, glms_vec3_center(low, high));
        grow_by_ball(&box, moved(rig->body.rotation, rig->body.position, center),
                     glms_vec3_distance(low, high) / 2 + bulge);
    }
    return box;
}

static brunt_box bounds_of_shards(const br_draw *draw) {
    brunt_box own = draw->drawable->bounds, box = br_render_empty_box();
    float radius = glms_vec3_norm(glms_vec3_maxv(glms_vec3_abs(br_to_glm(own.min)), glms_vec3_abs(br_to_glm(own.max))));
    for (uint32_t i = 0; i < draw->drawable->shard_count; i++)
        grow_by_ball(&box, br_to_glm(draw->shards[i].position), radius);
    return box;
}

// A skin may reach well past its joints, as a cape or a weapon does.
static brunt_box bounds_of(const br_draw *draw) {
    brunt_box box = draw->rig ? bounds_of_car(draw->rig) : draw->shards ? bounds_of_shards(draw) : br_draw_bounds(draw);
    for (int corner = 0; draw->bones && corner < 2; corner++)
        grow_by_ball(&box, br_to_glm(corner ? box.max : box.min), draw->drawable->figure->size / 2);
    return box;
}

// Only the four sides count: a shadow may be cast from any distance, and those sides meet at a camera's eye.
static bool is_within(const mat4s *to_clip, const vec3s corners[8]) {
    unsigned outside = ~0u;
    for (int corner = 0; corner < 8; corner++) {
        vec4s at = glms_mat4_mulv(*to_clip, glms_vec4(corners[corner], 1));
        outside &= (unsigned)(at.x < -at.w) | (at.x > at.w) << 1 | (at.y < -at.w) << 2 | (at.y > at.w) << 3;
    }
    return !outside;
}

void br_cull(const br_stage *stage, br_draw *draw) {
    vec3s corners[8];
    if (br_is_particles(draw) || draw->sheds_motes || draw->dodge.ghosts) {
        draw->views = BR_ALL_VIEWS;
        return;
    }
    brunt_box box = bounds_of(draw);
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = br_stage_point(stage, br_render_box_corner(box, corner));
    draw->views = 0;
    for (br_view view = 0; view < BR_VIEWS; view++)
        draw->views |= (uint32_t)(stage->views >> view & 1 && is_within(&stage->to_clip[view], corners)) << view;
}
