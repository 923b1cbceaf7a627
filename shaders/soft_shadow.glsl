// Sun shadows that are sharp where a thing touches and soften with distance. Needs spiral.glsl.
//
// The pattern is the same at every pixel, so a still shadow has no grain.

// `depths` and `tests` are one orthographic depth texture, read unfiltered and through a filtered comparison.
// `at` is the point in that texture, with its depth. `slope` is the surface's depth per unit of UV.
// `softness` is the penumbra's radius in UV per unit of depth. `wanted` is false to skip the work. Returns 1 for lit.
float brunt_soft_shadow(highp sampler2D depths, highp sampler2DShadow tests, vec3 at, vec2 slope, float softness,
                        bool wanted) {
    const int search_taps = 9, filter_taps = 12;
    float texel = 1.0 / float(textureSize(depths, 0).x);
    float widest = 4.5 * texel;
    // A tap compares with texels up to one away from it.
    float depth = at.z - (abs(slope.x) + abs(slope.y)) * texel;

    // Work is skipped by cutting loops short: a software rasteriser runs both sides of an `if`.
    int taps = wanted && all(lessThan(abs(at.xy - 0.5), vec2(0.5))) ? search_taps : 0;
    float gap = 0.0, blockers = 0.0;
    vec2 direction = vec2(1.0, 0.0);
    for (int i = 0; i < taps; i++) {
        vec2 offset = direction * widest * sqrt(float(i) / float(search_taps - 1));
        float found = textureLod(depths, at.xy + offset, 0.0).r;
        float ahead = depth + dot(offset, slope) - found;
        float blocks = ahead > 0.0 && found < 1.0 ? 1.0 : 0.0;
        gap += ahead * blocks;
        blockers += blocks;
        direction = brunt_spiral_turn(direction);
    }

    taps = blockers > 0.0 && blockers < float(search_taps) ? filter_taps : 0;
    float radius = clamp(gap / max(blockers, 1.0) * softness, texel, widest);
    float lit = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 offset = direction * radius * brunt_spiral_radius(i, filter_taps);
        lit += textureLod(tests, vec3(at.xy + offset, min(depth + dot(offset, slope), 1.0)), 0.0);
        direction = brunt_spiral_turn(direction);
    }
    return blockers > 0.0 ? lit / float(filter_taps) : 1.0;
}
