#include "markers.glsl"

in vec2 offset;
flat in vec4 color, shaping;

out vec4 pixel;

void main() {
    pixel = vec4(pow(clamp(color.rgb, 0.0, 1.0), vec3(1.0 / 2.2)), 1.0) * color.a * brunt_marker_cover(offset, shaping.w, shaping);
}
