// Masked VAT for Godot 4. masked_vat.gd sets its uniforms. The include is a copy of shaders/masked_vat.glsl.
shader_type spatial;

#include "masked_vat.gdshaderinc"

uniform highp sampler2D positions : filter_nearest;
uniform highp sampler2D rotations : filter_nearest;
uniform highp sampler2D starts : filter_nearest;
uniform float clock;
uniform float frame_rate = 30.0;
uniform sampler2D albedo_map : source_color, hint_default_white;
uniform sampler2D normal_map : hint_normal;
uniform vec4 albedo : source_color = vec4(1.0);
uniform float roughness = 1.0;
uniform float metallic = 0.0;

void vertex() {
    vec3 pivot = brunt_vat_pivot(CUSTOM0.xy, CUSTOM0.zw);
    brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, starts, UV2, pivot, clock, frame_rate);
    VERTEX = brunt_vat_point(pose, pivot, VERTEX);
    NORMAL = brunt_vat_direction(pose, NORMAL);
    TANGENT = brunt_vat_direction(pose, TANGENT);
    BINORMAL = brunt_vat_direction(pose, BINORMAL);
}

void fragment() {
    ALBEDO = albedo.rgb * texture(albedo_map, UV).rgb;
    NORMAL_MAP = texture(normal_map, UV).rgb;
    ROUGHNESS = roughness;
    METALLIC = metallic;
}
