// Averages the 4 by 4 tile of occlusion.frag, leaving out other surfaces.

uniform highp sampler2D screen_occlusion;

out vec2 result;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy), last = textureSize(screen_occlusion, 0) - 1;
    float range = texelFetch(screen_occlusion, pixel, 0).g;
    float sum = 0.0, weights = 0.0;
    for (int i = 0; i < 16; i++) {
        vec2 other = texelFetch(screen_occlusion, clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), last), 0).rg;
        float weight = clamp(2.0 - abs(other.g - range) / (0.025 * range), 0.0, 1.0);
        sum += other.r * weight;
        weights += weight;
    }
    result = vec2(sum / weights, range);
}
