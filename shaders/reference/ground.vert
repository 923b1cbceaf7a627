// A square under the camera that reaches to where the haze is complete. Drawn as a strip of four vertices.
#include "reference/stage.glsl"

uniform mat4 to_clip;
out vec3 position;
invariant gl_Position;

void main() {
    vec2 corner = (vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0) * ground_radius;
    position = vec3(eye.x + corner.x, ground_height, eye.z + corner.y);
    gl_Position = to_clip * vec4(position, 1.0);
}
