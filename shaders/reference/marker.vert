// One instance for each quad of a texture, over the finished picture, which is upside down.
#include "reference/world.glsl"
#include "markers.glsl"

uniform highp sampler2D sprites;

out vec2 offset;
flat out vec4 color, shaping;

void main() {
    int in_row = textureSize(sprites, 0).x / 3;
    ivec2 at = ivec2(gl_InstanceID % in_row * 3, gl_InstanceID / in_row);
    vec4 place = texelFetch(sprites, at, 0);
    vec3 seen = brunt_lens_project(world_lens(), place.xyz);
    color = texelFetch(sprites, at + ivec2(1, 0), 0);
    shaping = vec4(texelFetch(sprites, at + ivec2(2, 0), 0).xyz, place.w);
    offset = (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0) * brunt_marker_reach(place.w, shaping);
    gl_Position = seen.z > 0.0 ? vec4((seen.xy + offset * 2.0 / picture_size) * vec2(1.0, -1.0), 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
