// Meshes, pieces, VATs, cars, shards, figures and particles, in every pass.

uniform mat4 to_clip;
uniform vec3 mesh_center; // Taken off first, while a position far from the origin is still exact.
uniform mat3x2 map_transforms[6];

#ifdef COPIES
uniform highp sampler2D vat_rotations; // A row for each copy: its matrix, and then its paint.
uniform int copies[64], part_count;
uniform float repaints;
#else
uniform mat4 to_stage;
#endif

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec4 in_tangent;
layout(location = 3) in vec4 in_color;
// One UV for each map, from whichever set that map names.
layout(location = 4) in vec2 in_base_color_uv;
layout(location = 5) in vec2 in_metallic_roughness_uv;
layout(location = 6) in vec2 in_normal_uv;
layout(location = 7) in vec2 in_occlusion_uv;
layout(location = 8) in vec2 in_emissive_uv;
layout(location = 9) in vec2 in_mask_uv;

#ifdef VAT
#include "masked_vat.glsl"
layout(location = 10) in vec2 in_vat_uv1;
layout(location = 11) in vec2 in_vat_uv2;
layout(location = 12) in vec2 in_vat_uv3;
uniform highp sampler2D vat_positions, vat_rotations, vat_mask;
uniform float vat_clock, vat_frame_rate;
#endif

#ifdef PIECES
#include "pieces.glsl"
layout(location = 10) in float in_piece;
uniform highp sampler2D vat_mask;
#endif

#ifdef BONES
#include "crumple.glsl"
layout(location = 10) in float in_part;
uniform highp sampler2D vat_mask, vat_positions;
uniform brunt_lattice lattice;
#endif

#ifdef WORN
layout(location = 11) in vec2 in_damage_uv;
layout(location = 12) in float in_coat;
uniform highp uvec2 panes_gone;
#endif

#ifdef SHARDS
layout(location = 12) in float in_edge;
#endif

#ifdef SKIN
#include "skin.glsl"
layout(location = 10) in vec4 in_bones;
layout(location = 11) in vec4 in_weights;
layout(location = 12) in vec2 in_canvas_uv;
uniform vec3 tint;
uniform highp sampler2D vat_mask, vat_positions;
#endif

#ifdef WOUNDS
#include "lattice_noise.glsl"
#include "wounds.glsl"
#endif

#ifdef INSTANCED
#include "lens.glsl"
#include "pieces.glsl"
#include "sprites.glsl"
uniform highp sampler2D vat_mask;
#endif

#ifdef MOTION
uniform mat4 earlier_to_clip;
uniform highp sampler2D second; // The poses or the bones, as they were.
#endif

#define VARYING out
#include "reference/varyings.glsl"

// The lit pass draws only where its depth equals the depth pass's.
invariant gl_Position;

void main() {
    int first_bone = 0;
#ifdef COPIES
    int copy = copies[gl_InstanceID];
    mat4 to_stage;
    for (int column = 0; column < 4; column++)
        to_stage[column] = texelFetch(vat_rotations, ivec2(column, copy), 0);
    first_bone = copy * part_count;
#endif
    vec3 local = in_position - mesh_center, local_normal = in_normal, local_tangent = in_tangent.xyz;
#ifdef VAT
    vec3 pivot = brunt_vat_pivot(in_vat_uv2, in_vat_uv3);
    brunt_vat_pose pose =
        brunt_masked_vat_pose(vat_positions, vat_rotations, vat_mask, in_vat_uv1, pivot, vat_clock, vat_frame_rate);
    pose.position -= mesh_center;
    local = brunt_vat_point(pose, pivot - mesh_center, local);
    local_normal = brunt_vat_direction(pose, local_normal);
    local_tangent = brunt_vat_direction(pose, local_tangent);
#endif
#ifdef PIECES
    brunt_piece_pose pose = brunt_read_piece_pose(vat_mask, int(in_piece));
    local = brunt_piece_point(pose, local);
    local_normal = brunt_piece_direction(pose, local_normal);
    local_tangent = brunt_piece_direction(pose, local_tangent);
#endif
#ifdef INSTANCED
    brunt_sprite sprite = brunt_read_sprite(vat_mask, gl_InstanceID);
    brunt_piece_pose pose = brunt_piece_pose(sprite.rotation, sprite.head.xyz - mesh_center);
    local = brunt_piece_point(pose, in_position * sprite.head.w);
    local_normal = brunt_piece_direction(pose, local_normal);
    local_tangent = brunt_piece_direction(pose, local_tangent);
#endif
#ifdef BONES
    brunt_bone bone = brunt_read_bone(vat_mask, first_bone + int(in_part));
    vec4 move = vec4(0.0);
#ifdef CRUMPLE
    move = brunt_crumple_move(vat_positions, lattice, in_position) * bone.softness;
#ifdef LIT
    if (bone.softness > 0.0)
        local_normal = brunt_crumple_normal(vat_positions, lattice, in_position, normalize(in_normal));
#endif
#endif
    local = brunt_bone_point(bone, in_position + move.xyz) - mesh_center;
    local_normal = brunt_bone_direction(bone, local_normal);
    local_tangent = brunt_bone_direction(bone, local_tangent);
#ifdef LIT
    damage = vec2(move.w, bone.glow);
#endif
#endif
#ifdef SKIN
    local = in_position;
#ifdef WOUNDS
    highp uvec2 wounds_here = brunt_wound_mask(vat_mask, int(in_bones.x));
    local += brunt_wounds_dent(vat_positions, wounds_here, in_position);
#endif
    local = brunt_skin(vat_mask, ivec4(in_bones), in_weights, local, 1.0) - mesh_center;
#ifdef LIT
    local_normal = brunt_skin(vat_mask, ivec4(in_bones), in_weights, local_normal, 0.0);
    local_tangent = brunt_skin(vat_mask, ivec4(in_bones), in_weights, local_tangent, 0.0);
#endif
#endif
#ifdef STAINED
    skin_position = in_position;
    canvas_uv = in_canvas_uv;
#ifdef WOUNDS
    wound_mask = wounds_here;
#else
    wound_mask = uvec2(0u);
#endif
#endif
    vec4 staged = to_stage * vec4(local, 1.0);
    gl_Position = to_clip * staged;
#ifdef MOTION
#if defined(PIECES)
    local = brunt_piece_point(brunt_read_piece_pose(second, int(in_piece)), in_position - mesh_center);
#elif defined(SKIN)
    local = brunt_skin(second, ivec4(in_bones), in_weights, in_position, 1.0) - mesh_center;
#endif
    earlier = earlier_to_clip * vec4(local, 1.0);
#endif
#ifdef WORN
    int pane = int(in_coat) - 2;
    if (pane >= 0 && (panes_gone[pane / 32] >> uint(pane % 32) & 1u) != 0u)
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
#endif
#ifdef MARKED
    damage_uv = in_damage_uv;
    coat = in_coat;
#endif
#ifdef AT_REST
    worn_position = in_position;
#endif
#if defined(SHARDS) && defined(LIT)
    broken_edge = in_edge;
#endif

#if defined(LIT) || defined(CUT_OUT)
    color = in_color;
#ifdef INSTANCED
    color.rgb *= sprite.color.rgb;
#endif
#ifdef COPIES
    color.rgb *= mix(vec3(1.0), texelFetch(vat_rotations, ivec2(4, copy), 0).rgb, repaints);
#endif
#ifdef SKIN
    color.rgb *= tint;
#endif
#endif
#ifdef LIT
    mat3 turn = mat3(to_stage) / length(to_stage[0].xyz);
    position = staged.xyz;
    normal = turn * local_normal;
#endif
#ifdef BASE_COLOR_MAP
    base_color_uv = map_transforms[0] * vec3(in_base_color_uv, 1.0);
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    metallic_roughness_uv = map_transforms[1] * vec3(in_metallic_roughness_uv, 1.0);
#endif
#ifdef NORMAL_MAP
    normal_uv = map_transforms[2] * vec3(in_normal_uv, 1.0);
    tangent = vec4(turn * local_tangent, in_tangent.w);
#endif
#ifdef OCCLUSION_MAP
    occlusion_uv = map_transforms[3] * vec3(in_occlusion_uv, 1.0);
#endif
#ifdef EMISSIVE_MAP
    emissive_uv = map_transforms[4] * vec3(in_emissive_uv, 1.0);
#endif
#ifdef HAIRLINES
    mask_uv = map_transforms[5] * vec3(in_mask_uv, 1.0);
    rest_position = in_position;
#endif
}
