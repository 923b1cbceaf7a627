// A square under the camera that reaches to where the haze is complete. Drawn as a strip of four vertices.
#include "reference/stage.glsl"

uniform mat4 to_clip;

void main() {
    vec2 corner = (vec2(gl_VertexID >> 1, gl_VertexID & 1) * 2.0 - 1.0) * ground_radius;
    gl_Position = to_clip * vec4(eye.x + corner.x, ground_height, eye.z + corner.y, 1.0);
}
