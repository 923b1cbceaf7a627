// Puts the techniques together, for surfaces and for the ground.
#include "pbr.glsl"
#include "sky.glsl"
#include "spiral.glsl"
#include "occlusion.glsl"
#include "soft_shadow.glsl"
#include "tone_map.glsl"

uniform highp sampler2D sun_depths;
uniform highp sampler2DShadow sun_tests;
uniform highp sampler2D screen_occlusion;

// `facet` is the triangle's own normal, on the side that is seen.
float sun_visibility(vec3 position, vec3 facet, bool faces_sun) {
    const float sun_radius = 0.03, steepest = 4.0, depth_steps = 16384.0;
    vec3 at = (to_sun_map * vec4(position + facet * (0.6 * sun_map_texel), 1.0)).xyz;
    at.z -= 1.0 / depth_steps;
    // The map has one scale on all three axes, so normals go through it unchanged.
    vec3 tilt = normalize(mat3(to_sun_map) * facet);
    vec2 slope = clamp(tilt.xy / max(-tilt.z, 1e-3), -steepest, steepest);
    return brunt_soft_shadow(sun_depths, sun_tests, at, slope, sun_radius, shadows > 0.0 && faces_sun);
}

// `place` is in the finished picture's pixels, from the bottom left.
float sky_visibility(vec3 position, vec2 place) {
    float range = -(to_view * vec4(position, 1.0)).z;
    return occlusion > 0.0 ? brunt_read_occlusion(screen_occlusion, place, range) : 1.0;
}

vec3 shade(brunt_surface surface, vec3 position, vec3 facet, float open_sky) {
    vec3 to_eye = normalize(eye - position);
    float sun = sun_visibility(position, facet, dot(surface.normal, to_sun) > 0.0);
    vec3 around = brunt_sky_light(surface.normal, to_sun);
    vec3 mirrored = brunt_sky_reflection(reflect(-to_eye, surface.normal), surface.roughness);
    return brunt_direct_light(surface, to_eye, to_sun) * brunt_sun_color * sun +
           brunt_ambient_light(surface, to_eye, around, mirrored) * open_sky;
}
