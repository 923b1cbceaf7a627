// Sky light at half the finished picture's size, with a different pattern at each pixel of a 4 by 4 tile.
#include "reference/stage.glsl"
#include "spiral.glsl"
#include "occlusion.glsl"

uniform highp sampler2D camera_depths, overhead_depths;

out vec2 result; // Light, and distance from the camera.

// Towards whichever neighbour is more likely to be on the same surface.
vec3 surface_step(ivec2 pixel, ivec2 stride, vec3 position) {
    vec3 after = brunt_view_position(camera_depths, pixel + stride, lens) - position;
    vec3 before = position - brunt_view_position(camera_depths, pixel - stride, lens);
    // At the picture's border the neighbour is the pixel itself.
    bool use_after = before == vec3(0.0) || (after != vec3(0.0) && abs(after.z) < abs(before.z));
    return use_after ? after : before;
}

void main() {
    const float contact_radius = 0.03, overhead_radius = 0.05, deepest_shelter = 0.72, darkest = 0.1;
    ivec2 pixel = ivec2(gl_FragCoord.xy) * 2 * int(supersampling), tile = ivec2(gl_FragCoord.xy) & 3;
    float turn = float(tile.x * 4 + tile.y) * (6.2831853 / 16.0);
    vec2 direction = vec2(cos(turn), sin(turn));
    float jitter = (float((tile.y * 4 + tile.x * 7) & 15) + 0.5) / 16.0;

    vec3 position = brunt_view_position(camera_depths, pixel, lens);
    vec3 normal = cross(surface_step(pixel, ivec2(1, 0), position), surface_step(pixel, ivec2(0, 1), position));
    normal = dot(normal, normal) > 0.0 ? normalize(normal) : vec3(0.0, 0.0, 1.0);
    float contact = brunt_contact_light(camera_depths, lens, pixel, position, normal, contact_radius, direction, jitter);

    // Looked for in front of the surface, or a wall would shelter itself.
    vec3 outside = eye + (position + normal * (0.5 * overhead_radius)) * mat3(to_view);
    vec3 at = (to_overhead_map * vec4(outside, 1.0)).xyz;
    float radius = overhead_radius * length(to_overhead_map[0].xyz);
    float overhead = brunt_overhead_light(overhead_depths, at, radius, radius, direction, jitter);

    result = vec2(mix(darkest, 1.0, contact * mix(1.0, overhead, deepest_shelter)), -position.z);
}
