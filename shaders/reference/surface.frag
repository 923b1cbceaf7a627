// A glTF material. Without LIT it writes only depth, or else its motion or its pelt.
#include "reference/stage.glsl"

#define VARYING in
#include "reference/varyings.glsl"

uniform vec4 base_color;
uniform float alpha_cutoff;
uniform sampler2D base_color_map;

#if defined(LIT) || defined(CUT_OUT)
vec4 surface_color() {
    vec4 result = base_color * color;
#ifdef BASE_COLOR_MAP
    result *= texture(base_color_map, base_color_uv);
#endif
    return result;
}
#endif

#if defined(HAIRLINES) || defined(STAINED) || defined(AT_REST)
#include "lattice_noise.glsl"
#endif

#ifdef DISSOLVE
#include "dissolve.glsl"
uniform float dissolve;
#endif

#ifdef RAIN
#include "text_rain.glsl"
uniform brunt_text_rain rain;
#endif

#ifdef EROSION
#include "erosion.glsl"
uniform brunt_erosion erosion;
#endif

bool has_gone() {
    bool result = false;
#ifdef DISSOLVE
    result = brunt_is_dissolved(worn_position, dissolve);
#endif
#ifdef RAIN
    result = result || brunt_rain_cover(rain, worn_position) < 0.0;
#endif
#ifdef EROSION
    result = result || brunt_erosion_time(erosion, worn_position) < erosion.time;
#endif
    return result;
}

#if defined(PELT)

out vec2 pelt;

void main() {
    pelt = vec2(unit / gl_FragCoord.w, brunt_erosion_time(erosion, worn_position));
}

#elif defined(MOTION)

uniform highp sampler2D ranges;
out vec4 motion;

void main() {
    if (has_gone() || unit / gl_FragCoord.w > 1.02 * texelFetch(ranges, ivec2(gl_FragCoord.xy), 0).r)
        discard;
    motion = vec4(gl_FragCoord.xy - (earlier.xy / max(earlier.w, 1e-6) + 1.0) * picture_size / 2.0, 0.0, 1.0);
    motion.xy = clamp(motion.xy, -picture_size, picture_size);
}

#elif !defined(LIT)

void main() {
#if defined(DISSOLVE) || defined(RAIN) || defined(EROSION)
    if (has_gone())
        discard;
#endif
#ifdef CUT_OUT
    if (surface_color().a < alpha_cutoff)
        discard;
#endif
}

#else

#include "normal_map.glsl"
#include "reference/lighting.glsl"

uniform vec3 emissive;
uniform float metallic, roughness, normal_scale, occlusion_strength;
uniform sampler2D metallic_roughness_map, normal_map, occlusion_map, emissive_map;

#ifdef MARKED
#include "reference/worn.glsl"
#endif

#ifdef DECALS
#include "reference/decalled.glsl"
#endif

#ifdef STAINED
#include "wounds.glsl"
uniform highp sampler2D vat_positions;
uniform sampler2D vat_rotations, canvas;
uniform float figure_size;
#endif

#ifdef HAIRLINES
#include "hairlines.glsl"
uniform sampler2D mask_map;
uniform brunt_hairlines hairlines;
uniform float hairline_time;
#endif

#ifdef WHEEL_BLUR
#include "wheel_blur.glsl"
uniform vec2 wheel_spin; // Its angle and its blur.
#endif

out vec4 pixel;

vec3 shading_normal(vec3 facet) {
    float side = gl_FrontFacing ? 1.0 : -1.0;
    vec3 result = dot(normal, normal) > 1e-12 ? normalize(normal) : facet * side;
#ifdef NORMAL_MAP
    result = brunt_map_normal(texture(normal_map, normal_uv).rgb, normal_scale, result, tangent, position, normal_uv);
#endif
#ifdef CRUMPLE
    // Crumpled metal is flat between sharp creases.
    result = normalize(mix(result, facet * side, 0.7 * smoothstep(0.02, 0.2, damage.x)));
#endif
    return result * side;
}

void main() {
    vec4 paint = surface_color();
#ifdef WHEEL_BLUR
    paint = brunt_wheel_blur(base_color_map, base_color_uv, wheel_spin.x, wheel_spin.y);
#endif
    vec3 facet = cross(dFdx(position), dFdy(position));
    facet = dot(facet, facet) > 0.0 ? normalize(facet) : normalize(eye - position);
    vec2 finish = vec2(metallic, roughness);
    vec3 glow = emissive;
    float open_sky = sky_visibility(position, gl_FragCoord.xy / supersampling);
#ifdef BLEND
    // The depth that occlusion was found for is that of whatever lies behind.
    open_sky = mix(1.0, open_sky, paint.a * paint.a);
#else
    paint.a = 1.0;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
    finish *= texture(metallic_roughness_map, metallic_roughness_uv).bg;
#endif
#ifdef OCCLUSION_MAP
    open_sky *= mix(1.0, texture(occlusion_map, occlusion_uv).r, occlusion_strength);
#endif
#ifdef EMISSIVE_MAP
    glow *= texture(emissive_map, emissive_uv).rgb;
#endif
#ifdef BONES
    const vec3 amber = vec3(1.6, 0.42, 0.0);
    glow = mix(glow, amber, damage.y);
    paint.rgb *= 1.0 - damage.y;
#endif
#ifdef HAIRLINES
    vec4 mask = texture(mask_map, mask_uv);
    float crack = brunt_hairline(hairlines, mask.b, mask.a, rest_position, hairline_time);
    // Cracks that are much thinner than a pixel would only sparkle.
    crack *= smoothstep(0.1, 0.8, hairlines.width / max(length(fwidth(rest_position)), 1e-9));
    paint.rgb *= 1.0 - 0.9 * crack;
    finish.y = mix(finish.y, 1.0, crack);
#endif
#ifdef STAINED
    float height = brunt_skin_height(skin_position, figure_size);
    brunt_cover cover = brunt_wounds_cover(vat_positions, wound_mask, skin_position, height, vat_rotations);
#ifdef CANVAS
    brunt_add_canvas(cover, texture(canvas, canvas_uv));
#endif
    vec3 stained = paint.rgb;
    brunt_stain(cover, height, stained, finish);
    paint.rgb = stained;
    glow += brunt_ember_glow(cover, height);
#endif
    vec3 facing = shading_normal(facet);
#ifdef MARKED
    wear(paint, finish, facing);
#endif
#ifdef DECALS
    vec3 decalled = paint.rgb;
    lay_decals(worn_position, position, 1.0, decalled, finish, facing);
    paint.rgb = decalled;
#endif
#ifdef SHARDS
    // A broken edge scatters the light that the glass carries, and a face is a mirror from the side.
    float sheen = 0.2 + 0.6 * brunt_grazing(abs(dot(facing, normalize(eye - position))));
    paint = mix(paint, vec4(0.56, 0.76, 0.72, 1.0), mix(sheen, 0.85, broken_edge));
    finish.y = mix(finish.y, 0.35, broken_edge);
#endif
#ifdef RAIN
    vec3 rest_across = dFdx(worn_position), rest_up = dFdy(worn_position);
    vec3 glyphs = brunt_rain_light(rain, worn_position, cross(rest_across, rest_up), max(length(rest_across), length(rest_up)));
    float covered = max(brunt_rain_cover(rain, worn_position), 0.0);
    paint.rgb *= 1.0 - covered;
    finish = mix(finish, vec2(1.0), covered);
    glow = mix(glow, glyphs, covered);
#endif
#ifdef EROSION
    vec4 edge = brunt_erosion_edge(erosion, brunt_erosion_time(erosion, worn_position));
    paint.rgb *= gl_FrontFacing ? 1.0 - 0.9 * edge.a : 0.05;
    glow += edge.rgb;
#endif
#if defined(DISSOLVE) || defined(RAIN) || defined(EROSION)
    if (has_gone())
        discard;
#endif
    brunt_surface surface = brunt_make_surface(paint.rgb, finish.x, finish.y, facing);
    pixel = polish(vec4(shade(surface, position, facet, open_sky), paint.a), surface, position, open_sky);
    pixel.rgb = min(through_haze(pixel.rgb + glow, position), 1e4);
}

#endif
