#include "masked_vat.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 color;
layout(location = 3) in vec2 uv1;
layout(location = 4) in vec2 uv2;
layout(location = 5) in vec2 uv3;
layout(location = 6) in vec2 map_uvs0;
layout(location = 7) in vec2 map_uvs1;
layout(location = 8) in vec2 map_uvs2;
layout(location = 9) in vec2 map_uvs3;

uniform highp sampler2D positions, rotations, mask;
uniform float clock, frame_rate, size;
uniform vec3 foot; // Below the model's middle.
uniform mat4 to_screen, to_shadow;
uniform mat3 transforms[4];
uniform bool is_ground;

out vec3 place, facing, shadow_place;
out vec4 tint;
out vec2 uvs[4];

void main() {
    const float ground_reach = 60.0, shadow_offset = 0.004;
    vec3 pivot = brunt_vat_pivot(uv2, uv3);
    brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, mask, uv1, pivot, clock, frame_rate);
    vec3 corner = vec3(gl_VertexID / 2 * 2 - 1, 0.0, gl_VertexID % 2 * 2 - 1);
    place = is_ground ? foot + corner * ground_reach * size : brunt_vat_point(pose, pivot, position);
    facing = is_ground ? vec3(0.0, 1.0, 0.0) : brunt_vat_direction(pose, normal);
    tint = color;
    vec2 given[4] = vec2[4](map_uvs0, map_uvs1, map_uvs2, map_uvs3);
    for (int i = 0; i < 4; i++)
        uvs[i] = (transforms[i] * vec3(given[i], 1.0)).xy;
    shadow_place = (to_shadow * vec4(place + facing * shadow_offset * size, 1.0)).xyz * 0.5 + 0.5;
    gl_Position = to_screen * vec4(place, 1.0);
}
