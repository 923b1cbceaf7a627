// HDR bloom: what is brighter than white is shrunk a few times, grown back, and added. Every texture is filtered.
#ifndef BRUNT_BLOOM_GLSL
#define BRUNT_BLOOM_GLSL

// The part that blooms. Its limit keeps one very bright pixel from flashing.
vec3 brunt_bloom_excess(vec3 light) {
    const float threshold = 1.4, limit = 12.0;
    float peak = max(max(light.r, light.g), max(light.b, 1e-4));
    return light * clamp(peak - threshold, 0.0, limit) / peak;
}

// Four taps, `reach` texels from the middle along both axes: 1 to shrink by half, and less to grow.
vec3 brunt_bloom_blur(sampler2D source, vec2 uv, float reach) {
    vec2 step = reach / vec2(textureSize(source, 0));
    return 0.25 * (textureLod(source, uv + step, 0.0).rgb + textureLod(source, uv - step, 0.0).rgb +
                   textureLod(source, uv + vec2(step.x, -step.y), 0.0).rgb + textureLod(source, uv + vec2(-step.x, step.y), 0.0).rgb);
}

// A kernel that is one texel wide and falls off upwards and downwards. Run it twice, with the second `stride` longer.
vec3 brunt_bloom_streak(sampler2D source, vec2 uv, float stride) {
    vec3 sum = vec3(0.0);
    float weights = 0.0;
    for (int i = -4; i <= 4; i++) {
        float weight = exp2(-0.7 * abs(float(i)));
        sum += weight * textureLod(source, uv + vec2(0.0, float(i) * stride), 0.0).rgb;
        weights += weight;
    }
    return sum / weights;
}

#endif
