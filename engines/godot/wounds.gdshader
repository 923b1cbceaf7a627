// Wounds for Godot 4. The includes are copies of shaders/lattice_noise.glsl and shaders/wounds.glsl.
//
// Godot skins a mesh before its shader sees it, so put each vertex's unskinned position and heaviest bone in CUSTOM0, as floats.
// `wounds` is brunt_wounds.texels. `masks` has a texel for each bone: brunt_wounds.masks as four floats of 16 bits each, low first.
shader_type spatial;

#include "lattice_noise.gdshaderinc"
#include "wounds.gdshaderinc"

uniform highp sampler2D wounds : filter_nearest;
uniform highp sampler2D masks : filter_nearest;
uniform sampler2D stamps : hint_default_black, filter_linear;
uniform float figure_size = 1.8;
uniform sampler2D albedo_map : source_color, hint_default_white;
uniform vec4 albedo : source_color = vec4(1.0);
uniform float roughness = 1.0;
uniform float metallic = 0.0;

varying vec3 unskinned;
varying flat vec4 mask_parts;

void vertex() {
    unskinned = CUSTOM0.xyz;
    mask_parts = texelFetch(masks, ivec2(int(CUSTOM0.w), 0), 0);
}

void fragment() {
    uvec4 parts = uvec4(mask_parts);
    float height = brunt_skin_height(unskinned, figure_size);
    brunt_cover cover = brunt_wounds_cover(wounds, parts.xz + parts.yw * 65536u, unskinned, height, stamps);
    vec3 color = albedo.rgb * texture(albedo_map, UV).rgb;
    vec2 finish = vec2(metallic, roughness);
    brunt_stain(cover, height, color, finish);
    ALBEDO = color;
    EMISSION = brunt_ember_glow(cover, height);
    METALLIC = finish.x;
    ROUGHNESS = finish.y;
}
