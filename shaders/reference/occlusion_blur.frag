// Averages the 4 by 4 tile of occlusion.frag, leaving out what is off the pixel's own plane.

uniform highp sampler2D screen_occlusion;

out vec2 result;

// Light, and one over the distance, which is linear across a plane.
vec2 stored_at(ivec2 pixel) {
    vec2 stored = texelFetch(screen_occlusion, clamp(pixel, ivec2(0), textureSize(screen_occlusion, 0) - 1), 0).rg;
    return vec2(stored.r, 1.0 / stored.g);
}

// The gentler side's, since the other may be over an edge.
float slope_along(ivec2 pixel, ivec2 stride, float nearness) {
    float after = stored_at(pixel + stride).g - nearness, before = nearness - stored_at(pixel - stride).g;
    return abs(after) < abs(before) ? after : before;
}

void main() {
    const float tolerance = 0.008;
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    float nearness = stored_at(pixel).g;
    vec2 slope = vec2(slope_along(pixel, ivec2(1, 0), nearness), slope_along(pixel, ivec2(0, 1), nearness));
    float sum = 0.0, weights = 0.0;
    for (int i = 0; i < 16; i++) {
        ivec2 offset = ivec2(i & 3, i >> 2) - 2;
        vec2 other = stored_at(pixel + offset);
        float off_plane = abs(other.g - nearness - dot(slope, vec2(offset))) / (tolerance * nearness);
        float weight = clamp(2.0 - off_plane, 0.0, 1.0);
        sum += other.r * weight;
        weights += weight;
    }
    result = vec2(sum / weights, 1.0 / nearness);
}
