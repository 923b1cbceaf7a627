// A dot, a flipbook's frame or a wake, premultiplied.
#include "reference/world.glsl"
#include "sprites.glsl"
#include "pyro.glsl"
#include "sky.glsl"
#include "wake.glsl"

uniform highp sampler2D source, ranges, second, third; // The scene, its depth, the flipbook and the lookup table.
uniform vec4 book_layout;
uniform float softness, lighting;

in vec3 local;
in vec3 depth;
in vec4 color;
flat in vec4 look;
flat in vec4 corners;
#ifdef WAKE
flat in vec3 wake_axis;
#endif

out vec4 pixel;

#ifdef WAKE
vec4 wake() {
    const float bending = 0.4;
    brunt_lens view = world_lens();
    vec2 uv = gl_FragCoord.xy / picture_size;
    vec3 ray = normalize(brunt_lens_unproject(view, vec3(2.0 * uv - 1.0, 1.0)) - view.eye);
    vec4 met = brunt_meet_wake((view.eye - corners.xyz) / corners.w, ray, wake_axis);
    vec2 shift = -vec2(dot(met.xyz, view.right), dot(met.xyz, view.up)) * color.a * bending * corners.w / (depth.x * view.slopes);
    // What is in front of it is not seen through it.
    shift *= step(depth.x, textureLod(ranges, uv + shift, 0.0).r);
    float rim = (1.0 - met.w) * (1.0 - met.w);
    vec3 sheen = brunt_sky_reflection(reflect(ray, met.xyz), 0.2) * rim * 0.55;
    return vec4(brunt_refract_scene(source, uv, shift, color.rgb) * (1.0 - 0.3 * rim) + sheen, 1.0) * smoothstep(0.0, 0.25, met.w) * color.a;
}
#endif

void main() {
    vec3 sky = brunt_sky_light(vec3(0.0, 0.5, 0.0), to_sun), sun = brunt_sun_color * 0.62;
    vec3 light = (sky + 0.6 * sun) * lighting;
#if defined(WAKE)
    pixel = wake();
#elif defined(PYRO)
    vec4 texel = brunt_flipbook_texel(second, book_layout.xy, corners, look.x, local.xy);
    pixel = brunt_shade_pyro(texel, color.rgb, sky, sun, look.z, third, look.y) * color.a;
#elif defined(GREY)
    vec4 texel = brunt_flipbook_texel(second, book_layout.xy, corners, look.x, local.xy);
    pixel = brunt_shade_grey(texel.r * texel.a, color.rgb * brunt_look_up(third, texel.r * texel.a), color.a, look.y, light);
#else
    pixel = brunt_shade_grey(brunt_dot_cover(local), color.rgb, color.a, look.y, light);
#endif
    // It is taken to bulge towards the eye, so that smoke wraps round what stands in it.
    float front = depth.x - 0.5 * softness * depth.y * max(1.0 - dot(local.xy, local.xy), 0.0);
    pixel *= depth.z * brunt_soft_edge(texelFetch(ranges, ivec2(gl_FragCoord.xy), 0).r, front, softness * depth.y);
}
