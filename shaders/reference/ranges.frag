// The scene's depth in metres, once a pixel. At an edge it is that of the nearer side.
#include "reference/stage.glsl"

uniform highp sampler2D camera_depths;

out float range;

void main() {
    int side = int(supersampling);
    float nearest = 0.0, sum = 0.0;
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            float depth = texelFetch(camera_depths, ivec2(gl_FragCoord.xy) * side + ivec2(x, y), 0).r;
            float nearness = (1.0 - depth) / lens.z + depth / lens.w;
            nearest = max(nearest, nearness);
            sum += nearness / float(side * side);
        }
    }
    range = unit / (sum > 0.98 * nearest ? sum : nearest);
}
