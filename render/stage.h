// One picture's camera, sun and ground, in stage space: the world moved to the camera's target and divided by the
// camera's distance from it.
#ifndef BR_STAGE_H
#define BR_STAGE_H

#include "camera.h"
#include "renderer.h"

enum { BR_MOST_LIGHTS = 4 }; // As in stage.glsl.

typedef enum br_view { BR_CAMERA, BR_SUN, BR_FAR_SUN, BR_OVERHEAD, BR_VIEWS } br_view;
enum { BR_ALL_VIEWS = (1 << BR_VIEWS) - 1 };

// The uniform block of shaders/reference/stage.glsl, in the std140 layout.
typedef struct br_stage_uniforms {
    mat4s to_view, to_sun_map, to_far_map, to_overhead_map;
    vec4s lens;
    vec3s eye;
    float exposure;
    vec3s to_sun;
    float sun_map_texel;
    float grid_offset[2];
    float grid_density, ground_height, ground_radius, supersampling, shadows, occlusion, ground, unit, picture_size[2];
    brunt_vec3 world_origin;
    float light_count;
    vec4s light_places[BR_MOST_LIGHTS], light_colors[BR_MOST_LIGHTS];
    float far_map_texel, haze, padding[2];
} br_stage_uniforms;

typedef struct br_stage {
    br_stage_uniforms uniforms;
    mat4s to_clip[BR_VIEWS];
    uint32_t views; // A bit for each that the picture needs.
    bool is_draft, has_far_shadows;
    uint32_t lighting;     // The features that all that is lit has.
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

// glows.c
void br_find_glows(br_stage *stage, const br_effects *effects);

// decals.c
void br_bind_ground_decals(const brunt_renderer *renderer, const br_stage *stage, GLuint program);

vec3s br_stage_point(const br_stage *stage, brunt_vec3 at);

// From a drawable's space, less its centre, to the stage.
mat4s br_stage_place(const br_stage *stage, const br_draw *draw);

// Likewise as it was when the shutter opened, for one that is rigid.
mat4s br_stage_place_before(const br_stage *stage, const br_draw *draw);

// In the world, as it is posed.
brunt_box br_draw_bounds(const br_draw *draw);

#endif
