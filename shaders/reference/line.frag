// A line shows through what is in front of it, and fades the deeper it lies behind that.
#include "reference/stage.glsl"
#include "spiral.glsl"
#include "occlusion.glsl"

uniform highp sampler2D camera_depths;

flat in vec3 color;
out vec4 pixel;

void main() {
    const float faintest = 0.16, fading = 0.07;
    ivec2 at = ivec2(vec2(gl_FragCoord.x, picture_size.y - gl_FragCoord.y) * supersampling);
    float behind = 1.0 / gl_FragCoord.w + brunt_view_position(camera_depths, at, lens).z;
    pixel = vec4(color, 1.0) * mix(1.0, faintest, smoothstep(0.0, fading, behind));
}
