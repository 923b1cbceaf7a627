#include "stage.h"

#define DEFAULT_FOV 0.62f
#define DEFAULT_FILL 0.92f
#define DEFAULT_FROM ((brunt_vec3){0.55f, 0.28f, 0.83f})

// In stage units.
#define NEAR_PLANE 0.02f
#define GROUND_RADIUS 40.0f
#define FURTHEST_HAZE 400.0f
#define GROUND_GAP 2e-4f // Keeps a face that lies on the ground from flickering with it.
#define GRID_CELL 0.025  // The least; a cell is a round number of metres.

typedef struct point {
    double x, y, z;
} point;

// In doubles: far from the origin, the large terms must cancel before anything is rounded.
static point apply_pose(brunt_pose pose, brunt_vec3 v) {
    double x = pose.rotation.x, y = pose.rotation.y, z = pose.rotation.z, w = pose.rotation.w;
    double twice = 2 / (x * x + y * y + z * z + w * w);
    point t = {twice * (y * v.z - z * v.y), twice * (z * v.x - x * v.z), twice * (x * v.y - y * v.x)};
    return (point){v.x + w * t.x + y * t.z - z * t.y + pose.position.x,
                   v.y + w * t.y + z * t.x - x * t.z + pose.position.y,
                   v.z + w * t.z + x * t.y - y * t.x + pose.position.z};
}

static vec3s to_stage(const br_stage *stage, point p) {
    return (vec3s){{(float)((p.x - stage->origin.x) / stage->unit), (float)((p.y - stage->origin.y) / stage->unit),
                    (float)((p.z - stage->origin.z) / stage->unit)}};
}

static point widened(brunt_vec3 v) {
    return (point){v.x, v.y, v.z};
}

vec3s br_stage_point(const br_stage *stage, brunt_vec3 at) {
    return to_stage(stage, widened(at));
}

mat4s br_stage_place(const br_stage *stage, const br_draw *draw) {
    brunt_quat q = draw->pose.rotation;
    mat4s result = glms_quat_mat4(glms_quat_normalize((versors){{q.x, q.y, q.z, q.w}}));
    result = glms_scale_uni(result, (float)(1 / stage->unit));
    result.col[3] = glms_vec4(to_stage(stage, apply_pose(draw->pose, draw->drawable->center)), 1);
    return result;
}

static mat4s place_pose(const br_stage *stage, const br_draw *draw, brunt_pose pose) {
    return br_stage_place(stage, &(br_draw){draw->drawable, pose});
}

mat4s br_stage_place_before(const br_stage *stage, const br_draw *draw) {
    mat4s back =
        glms_mat4_mul(place_pose(stage, draw, *draw->before), glms_mat4_inv(place_pose(stage, draw, draw->leader)));
    return glms_mat4_mul(back, br_stage_place(stage, draw));
}

static brunt_vec3 corner_of_piece(const br_draw *draw, uint32_t piece, int corner) {
    const br_drawn_piece *own = &draw->drawable->pieces[piece];
    brunt_vec3 at = br_render_box_corner(own->bounds, corner);
    point p =
        apply_pose(draw->poses[piece], (brunt_vec3){at.x - own->center.x, at.y - own->center.y, at.z - own->center.z});
    return (brunt_vec3){(float)p.x, (float)p.y, (float)p.z};
}

static void grow_to_hold(brunt_box *bounds, const br_draw *draw, bool at_rest) {
    for (uint32_t piece = 0; draw->poses && piece < draw->drawable->piece_count; piece++)
        for (int corner = 0; corner < 8; corner++)
            br_render_grow_box(bounds, corner_of_piece(draw, piece, corner));
    brunt_box box = at_rest || !draw->instance ? draw->drawable->bounds : draw->drawable->reach;
    for (int corner = 0; !draw->poses && corner < 8; corner++) {
        point p = apply_pose(draw->pose, br_render_box_corner(box, corner));
        br_render_grow_box(bounds, (brunt_vec3){(float)p.x, (float)p.y, (float)p.z});
    }
}

brunt_box br_draw_bounds(const br_draw *draw) {
    brunt_box bounds = br_render_empty_box();
    const brunt_figure *figure = draw->bones ? draw->drawable->figure : NULL;
    if (!figure)
        grow_to_hold(&bounds, draw, false);
    for (uint32_t i = 0; figure && i < 2 * figure->bone_count; i++) {
        brunt_vec3 at = draw->bones[i / 2].position;
        float flesh = (i % 2 ? BR_FLESH : -BR_FLESH) * figure->size;
        br_render_grow_box(&bounds, (brunt_vec3){at.x + flesh, at.y + flesh, at.z + flesh});
    }
    return bounds;
}

static brunt_box drawn_bounds(const brunt_renderer *renderer, bool at_rest) {
    brunt_box bounds = br_render_empty_box();
    for (uint32_t i = 0; i < renderer->draw_count; i++)
        if (!renderer->draws[i].shards && !br_is_particles(&renderer->draws[i]))
            grow_to_hold(&bounds, &renderer->draws[i], at_rest);
    return bounds.min.x <= bounds.max.x ? bounds : (brunt_box){{-1, 0, -1}, {1, 1, 1}};
}

static bool is_box(brunt_box box) {
    return br_render_finite(box.min) && br_render_finite(box.max) && box.min.x <= box.max.x && box.min.y <= box.max.y &&
           box.min.z <= box.max.z;
}

static bool complete_view(brunt_view_def *view, const brunt_renderer *renderer, float aspect, brunt_error *error) {
    brunt_box *box = &view->bounds;
    if (br_is_zero(box->min) && br_is_zero(box->max))
        *box = drawn_bounds(renderer, false);
    if (!(view->visibility >= 0))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The view's visibility must be 0, or a distance.");
    if (!is_box(*box) || !is_box(view->far_bounds))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The view's bounds must be finite, with min up to max.");
    if (!br_render_finite(view->sun) || !(view->exposure > 0 && isfinite(view->exposure)) ||
        (view->ground_height && !isfinite(*view->ground_height)))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "The view's sun, ground height and exposure must be finite, and the exposure above 0.");
    brunt_camera *camera = &view->camera;
    if (br_is_zero(camera->eye) && br_is_zero(camera->target) && camera->fov == 0) {
        brunt_vec3 corners[8];
        brunt_box drawn = drawn_bounds(renderer, true);
        for (int corner = 0; corner < 8; corner++)
            corners[corner] = br_render_box_corner(drawn, corner);
        if (!brunt_frame_points(corners, 8, DEFAULT_FROM, DEFAULT_FOV, aspect, DEFAULT_FILL, camera, error))
            return false;
    }
    if (!br_render_finite(camera->eye) || !br_render_finite(camera->target) ||
        glms_vec3_eqv(br_to_glm(camera->eye), br_to_glm(camera->target)))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The camera's eye and target must be finite, and apart.");
    return br_check_fov(camera->fov, error);
}

static mat4s look_from(br_axes axes, vec3s eye) {
    return glms_look(eye, glms_vec3_negate(axes.back), axes.up);
}

static void place_camera(br_stage *stage, const brunt_view_def *view, const vec3s corners[8], float aspect) {
    br_stage_uniforms *u = &stage->uniforms;
    u->eye = to_stage(stage, widened(view->camera.eye));
    float farthest = 0;
    for (int corner = 0; corner < 8; corner++)
        farthest = fmaxf(farthest, glms_vec3_distance(u->eye, corners[corner]));
    u->ground_radius =
        fmaxf(fmaxf(GROUND_RADIUS, 4 * farthest), fminf(view->visibility / (float)stage->unit, FURTHEST_HAZE));
    float far_plane = 2 * u->ground_radius, slope = tanf(view->camera.fov / 2);
    u->lens = (vec4s){{slope * aspect, slope, NEAR_PLANE, far_plane}};
    u->to_view = look_from(br_axes_from(u->eye), u->eye);
    stage->to_clip[BR_CAMERA] =
        glms_mat4_mul(glms_perspective(view->camera.fov, aspect, NEAR_PLANE, far_plane), u->to_view);
}

static bool place_earlier_camera(br_stage *stage, const brunt_view_def *view, float aspect, brunt_error *error) {
    const brunt_camera *camera = &view->camera_before;
    stage->earlier_to_clip = stage->to_clip[BR_CAMERA];
    if (br_is_zero(camera->eye) && br_is_zero(camera->target) && camera->fov == 0)
        return true;
    vec3s eye = to_stage(stage, widened(camera->eye)),
          back = glms_vec3_sub(eye, to_stage(stage, widened(camera->target)));
    if (!br_render_finite(camera->eye) || !br_render_finite(camera->target) || glms_vec3_norm(back) == 0)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "The eye and target of camera_before must be finite, and apart.");
    stage->earlier_to_clip = glms_mat4_mul(glms_perspective(camera->fov, aspect, NEAR_PLANE, stage->uniforms.lens.w),
                                           look_from(br_axes_from(back), eye));
    stage->camera_moves = true;
    return br_check_fov(camera->fov, error);
}

static bool read_effects(br_stage *stage, const brunt_renderer *renderer, const brunt_view_def *view,
                         brunt_error *error) {
    br_stage_uniforms *u = &stage->uniforms;
    u->unit = (float)stage->unit;
    u->world_origin = stage->origin;
    u->picture_size[0] = (float)renderer->def.width;
    u->picture_size[1] = (float)renderer->def.height;
    float aspect = u->picture_size[0] / u->picture_size[1];
    stage->lens = brunt_lens_make(view->camera.eye, view->camera.target, view->camera.fov, aspect);
    br_find_glows(stage, &renderer->effects);
    stage->bloom = view->bloom;
    stage->bloom_streak = view->bloom_streak;
    if (!(view->bloom >= 0 && isfinite(view->bloom) && view->bloom_streak >= 0 && view->bloom_streak <= 1))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "The view's bloom must be 0 or more, and its bloom_streak from 0 to 1.");
    return place_earlier_camera(stage, view, aspect, error);
}

// An orthographic view of a cube around a box. Returns the side of a texel. It moves by whole texels, so that shadows
// keep still under a box that travels with the camera.
static float place_map(br_stage *stage, br_view view, vec3s from, brunt_box box, const br_target *target,
                       mat4s *to_map) {
    const float margin = 1.05f, least_side = 1e-3f;
    mat4s turn = look_from(br_axes_from(from), glms_vec3_zero());
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_broadcast(-INFINITY);
    for (int corner = 0; corner < 8; corner++) {
        vec3s turned = glms_mat4_mulv3(turn, br_stage_point(stage, br_render_box_corner(box, corner)), 1);
        low = glms_vec3_minv(low, turned);
        high = glms_vec3_maxv(high, turned);
    }
    float side = fmaxf(glms_vec3_max(glms_vec3_sub(high, low)) * margin, least_side),
          texel = side / (float)target->width;
    vec3s middle = glms_vec3_center(low, high), zero = glms_mat4_mulv3(turn, br_stage_point(stage, (brunt_vec3){0}), 1);
    for (int k = 0; k < 2 && stage->has_far_shadows; k++)
        middle.raw[k] -= remainderf(middle.raw[k] - zero.raw[k], texel);
    mat4s fit = glms_translate(glms_scale_make((vec3s){{2 / side, 2 / side, -2 / side}}), glms_vec3_negate(middle));
    stage->to_clip[view] = glms_mat4_mul(fit, turn);
    *to_map = glms_mat4_mul(glms_scale_uni(glms_translate_make(glms_vec3_broadcast(0.5f)), 0.5f), stage->to_clip[view]);
    return texel;
}

static void place_maps(br_stage *stage, const br_targets *targets, const brunt_view_def *view) {
    br_stage_uniforms *u = &stage->uniforms;
    bool has_far = stage->has_far_shadows =
        view->shadows && !(br_is_zero(view->far_bounds.min) && br_is_zero(view->far_bounds.max));
    stage->views = 1u << BR_CAMERA | (uint32_t)view->shadows << BR_SUN | (uint32_t)has_far << BR_FAR_SUN |
                   (uint32_t)view->occlusion << BR_OVERHEAD;
    u->sun_map_texel = place_map(stage, BR_SUN, u->to_sun, view->bounds, &targets->sun, &u->to_sun_map);
    place_map(stage, BR_OVERHEAD, (vec3s){{0, 1, 0}}, view->bounds, &targets->overhead, &u->to_overhead_map);
    stage->views &= view->keeps_shadows ? ~(1u << BR_SUN | 1u << BR_FAR_SUN) : ~0u;
    if (has_far)
        u->far_map_texel = place_map(stage, BR_FAR_SUN, u->to_sun, view->far_bounds, &targets->far_sun, &u->to_far_map);
}

// Well to one side, so that the subject has a lit face and a shaded one, and its shadow shows beside it.
static vec3s default_sun(vec3s eye) {
    vec3s right = br_axes_from(eye).right, toward_camera = {{-right.z, 0, right.x}};
    vec3s sun = glms_vec3_add(glms_vec3_scale(right, -0.72f), glms_vec3_scale(toward_camera, 0.3f));
    sun.y = 0.62f;
    return sun;
}

static void place_ground(br_stage *stage, float height) {
    br_stage_uniforms *u = &stage->uniforms;
    u->ground_height = to_stage(stage, (point){0, height, 0}).y - GROUND_GAP;
    // 1, 2 or 5 times a power of ten.
    double least = GRID_CELL * stage->unit, power = pow(10, floor(log10(least)));
    double cell = power * (least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
    u->grid_density = (float)(stage->unit / cell);
    u->grid_offset[0] = (float)fmod(stage->origin.x / cell, 1);
    u->grid_offset[1] = (float)fmod(stage->origin.z / cell, 1);
}

static bool read_damage_look(brunt_damage_look *look, const brunt_damage_look *given, brunt_error *error) {
    *look = brunt_damage_look_default();
    return br_render_read_def(look, given, "brunt_damage_look", error) &&
           ((look->crease_size > 0 && br_render_finite(look->primer) && br_render_finite(look->metal) &&
             isfinite(look->crease_size + look->crease_depth + look->cracking + look->flaking + look->scratches +
                      look->transfer)) ||
            br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The damage look must be finite, with a crease_size above 0."));
}

bool br_stage_make(br_stage *stage, const brunt_renderer *renderer, const brunt_view_def *given, brunt_error *error) {
    brunt_view_def view = brunt_view_def_default();
    float aspect = (float)renderer->def.width / (float)renderer->def.height;
    if (!br_render_read_def(&view, given, "brunt_view_def", error) || !complete_view(&view, renderer, aspect, error))
        return false;
    view.occlusion &= !view.draft;
    point eye = widened(view.camera.eye), target = widened(view.camera.target);
    *stage = (br_stage){.origin = view.camera.target};
    stage->unit = hypot(hypot(eye.x - target.x, eye.y - target.y), eye.z - target.z);
    vec3s corners[8];
    for (int corner = 0; corner < 8; corner++)
        corners[corner] = to_stage(stage, widened(br_render_box_corner(view.bounds, corner)));
    place_camera(stage, &view, corners, aspect);
    place_ground(stage, view.ground_height ? *view.ground_height : drawn_bounds(renderer, true).min.y);

    br_stage_uniforms *u = &stage->uniforms;
    u->to_sun = br_axes_from(br_is_zero(view.sun) ? default_sun(u->eye) : br_to_glm(view.sun)).back;
    place_maps(stage, &renderer->targets, &view);
    u->haze = view.visibility > 0 ? (float)stage->unit / view.visibility : 0;
    stage->is_draft = view.draft;
    stage->lighting = (view.draft ? BR_FEATURE_DRAFT : 0) | (stage->has_far_shadows ? BR_FEATURE_FAR_SHADOWS : 0);
    u->exposure = view.exposure;
    stage->hairlines = view.hairlines;
    stage->hairline_time = view.hairline_time;
    u->supersampling = (float)renderer->def.supersampling;
    u->ground = view.ground;
    u->shadows = view.shadows;
    u->occlusion = view.occlusion;
    return read_damage_look(&stage->damage_look, view.damage_look, error) &&
           read_effects(stage, renderer, &view, error);
}
