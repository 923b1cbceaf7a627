// Puts the techniques together, for surfaces and for the ground.
#include "pbr.glsl"
#include "sky.glsl"
#include "lattice_noise.glsl"
#include "flat_noise.glsl"
#include "scenery.glsl"
#include "spiral.glsl"
#include "occlusion.glsl"
#include "soft_shadow.glsl"
#include "tone_map.glsl"

uniform highp sampler2D sun_depths;
uniform highp sampler2DShadow sun_tests, far_tests;
uniform highp sampler2D screen_occlusion;

// One filtered test.
float hard_shadow(highp sampler2DShadow tests, mat4 to_map, float texel, vec3 position, vec3 facet, bool wanted) {
    vec3 at = (to_map * vec4(position + (facet * 1.5 + to_sun) * texel, 1.0)).xyz;
    float lit = textureLod(tests, vec3(at.xy, min(at.z, 1.0)), 0.0);
    return wanted && all(lessThan(abs(at.xy - 0.5), vec2(0.5))) ? lit : 1.0;
}

// `facet` is the triangle's own normal, on the side that is seen.
float sun_visibility(vec3 position, vec3 facet, bool faces_sun) {
    const float sun_radius = 0.03, steepest = 4.0, depth_steps = 16384.0;
    vec3 at = (to_sun_map * vec4(position + facet * (0.6 * sun_map_texel), 1.0)).xyz;
    at.z -= 1.0 / depth_steps;
    // The map has one scale on all three axes, so normals go through it unchanged.
    vec3 tilt = normalize(mat3(to_sun_map) * facet);
    vec2 slope = clamp(tilt.xy / max(-tilt.z, 1e-3), -steepest, steepest);
    bool wanted = shadows > 0.0 && faces_sun;
#ifdef DRAFT
    float near = hard_shadow(sun_tests, to_sun_map, sun_map_texel, position, facet, wanted);
#else
    float near = brunt_soft_shadow(sun_depths, sun_tests, at, slope, sun_radius, wanted);
#endif
#ifdef FAR_SHADOWS
    float beyond = smoothstep(0.44, 0.49, max(abs(at.x - 0.5), abs(at.y - 0.5)));
    near = mix(near, hard_shadow(far_tests, to_far_map, far_map_texel, position, facet, wanted), beyond);
#endif
    return near;
}

// `place` is in the finished picture's pixels, from the bottom left.
float sky_visibility(vec3 position, vec2 place) {
#ifdef DRAFT
    return 1.0;
#else
    float range = -(to_view * vec4(position, 1.0)).z;
    return occlusion > 0.0 ? brunt_read_occlusion(screen_occlusion, place, range) : 1.0;
#endif
}

// A fire is large and soft, so its light wraps a little way round, and casts no shadow.
vec3 fire_light(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < 4; i++) {
        vec3 to_light = light_places[i].xyz - position;
        float square = dot(to_light, to_light) + light_places[i].w * light_places[i].w + 1e-9;
        sum += light_colors[i].rgb * max(0.8 * dot(normal, to_light) * inversesqrt(square) + 0.2, 0.0) / square;
    }
    return sum;
}

vec3 through_haze(vec3 light, vec3 position) {
    return mix(brunt_horizon_color, light, exp(-haze * length(position - eye)));
}

// What is smooth enough is taken to have a clear coat, as car paint has. It makes glass show where it mirrors.
vec4 polish(vec4 under, brunt_surface surface, vec3 position, float open_sky) {
#ifdef POLISH
    // Head on, the surface under it has already mirrored half of what a coat would.
    const float head_on = 0.02, steepest = 0.55;
    float coat = 1.0 - smoothstep(0.3, 0.38, surface.roughness);
    vec3 ray = normalize(position - eye);
    float share = coat * mix(head_on, steepest, brunt_grazing(-dot(surface.normal, ray)));
    vec3 mirrored = brunt_mirrored_scenery(reflect(ray, surface.normal), 2) * open_sky * open_sky;
    float alpha = mix(under.a, 1.0, share);
    under = vec4(mix(under.rgb * under.a, mirrored, share) / max(alpha, 1e-6), alpha);
#endif
    return under;
}

vec3 shade(brunt_surface surface, vec3 position, vec3 facet, float open_sky) {
    vec3 to_eye = normalize(eye - position);
    float sun = sun_visibility(position, facet, dot(surface.normal, to_sun) > 0.0);
    vec3 around = brunt_sky_light(surface.normal, to_sun);
    vec3 mirrored = brunt_sky_reflection(reflect(-to_eye, surface.normal), surface.roughness);
    return brunt_direct_light(surface, to_eye, to_sun) * brunt_sun_color * sun +
           brunt_ambient_light(surface, to_eye, around, mirrored) * open_sky +
           surface.diffuse * fire_light(position, surface.normal);
}
