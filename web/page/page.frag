#include "normal_map.glsl"
#include "pbr.glsl"
#include "sky.glsl"
#include "tone_map.glsl"

in vec3 place, facing, shadow_place;
in vec4 tint;
in vec2 uvs[4];

uniform sampler2D maps[4]; // Colour, metal and roughness, normal, and glow.
uniform highp sampler2DShadow shadows;
uniform vec4 base_color;
uniform vec3 eye, to_sun, foot, glow;
uniform float metallic, roughness, normal_scale, cutoff, size;
uniform bool is_ground, is_blended, casts_only;

out vec4 pixel;

float sunlight() {
    float sum = 0.0, texel = 1.0 / float(textureSize(shadows, 0).x);
    for (int i = 0; i < 9; i++)
        sum += textureLod(shadows, shadow_place + vec3(i % 3 - 1, i / 3 - 1, 0.0) * texel, 0.0);
    return all(lessThan(abs(shadow_place - 0.5), vec3(0.499))) ? sum / 9.0 : 1.0;
}

void main() {
    vec4 paint = is_ground ? vec4(brunt_ground_color, 1.0) : base_color * tint * texture(maps[0], uvs[0]);
    vec3 normal = normalize(gl_FrontFacing || is_ground ? facing : -facing), to_eye = normalize(eye - place);
    vec3 bump = texture(maps[2], uvs[2]).rgb;
    vec2 finish = is_ground ? vec2(0.0, 1.0) : vec2(metallic, roughness) * texture(maps[1], uvs[1]).bg;
    normal = brunt_map_normal(bump, is_ground ? 0.0 : normal_scale, normal, vec4(0.0), place, uvs[2]);
    if (paint.a < (casts_only && is_blended ? 0.5 : cutoff))
        discard;
    pixel = vec4(1.0);
    if (casts_only)
        return;
    brunt_surface surface = brunt_make_surface(paint.rgb, finish.x, finish.y, normal);
    vec3 light = brunt_direct_light(surface, to_eye, to_sun) * brunt_sun_color * sunlight() +
                 brunt_ambient_light(surface, to_eye, brunt_sky_light(normal, to_sun),
                                     brunt_sky_reflection(reflect(-to_eye, normal), surface.roughness));
    if (is_ground)
        light = mix(light, brunt_horizon_color, smoothstep(2.0, 25.0, distance(place, foot) / size));
    else
        light += glow * texture(maps[3], uvs[3]).rgb;
    pixel = vec4(brunt_tone_map(light), paint.a);
}
