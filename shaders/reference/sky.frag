#include "reference/stage.glsl"
#include "sky.glsl"
#include "tone_map.glsl"

in vec2 screen;
out vec4 pixel;

void main() {
    vec3 direction = normalize(vec3(screen * lens.xy, -1.0) * mat3(to_view));
    pixel = vec4(brunt_tone_map(brunt_sky(direction) * exposure), 1.0);
}
