// One picture's camera, sun and ground, in stage space: the world moved to the camera's target and divided by the
// camera's distance from it.
#ifndef BR_STAGE_H
#define BR_STAGE_H

#include "camera.h"
#include "renderer.h"

// The uniform block of shaders/reference/stage.glsl, in the std140 layout.
typedef struct br_stage_uniforms {
    mat4s to_view, to_sun_map, to_overhead_map;
    vec4s lens;
    vec3s eye;
    float exposure;
    vec3s to_sun;
    float sun_map_texel;
    float grid_offset[2];
    float grid_density, ground_height, ground_radius, supersampling, shadows, occlusion, ground, unit, picture_size[2];
    brunt_vec3 world_origin;
    float padding;
} br_stage_uniforms;

typedef struct br_stage {
    br_stage_uniforms uniforms;
    mat4s camera_to_clip, sun_to_clip, overhead_to_clip;
    mat4s earlier_to_clip; // Through the camera as it was when the shutter opened.
    bool camera_moves;
    brunt_lens lens;
    float bloom, bloom_streak;
    brunt_vec3 origin;
    double unit; // m
    const brunt_hairlines *hairlines;
    float hairline_time;
    brunt_damage_look damage_look;
} br_stage;

// Checks the view, and fills in what it leaves open from the renderer's draws.
bool br_stage_make(br_stage *stage, const brunt_renderer *renderer, const brunt_view_def *given, brunt_error *error);

// From a drawable's space, less its centre, to the stage.
mat4s br_stage_place(const br_stage *stage, const br_draw *draw);

// Likewise as it was when the shutter opened, for one that is rigid.
mat4s br_stage_place_before(const br_stage *stage, const br_draw *draw);

// In the world, as it is posed.
brunt_box br_draw_bounds(const br_draw *draw);

#endif
