// A bullet's wake: a flattened ball of air that bends, blurs, tints and splits the light of the scene behind it.
#ifndef BRUNT_WAKE_GLSL
#define BRUNT_WAKE_GLSL

// Where a ray meets one: the normal, and then how deep the ray goes, from 0 at the rim to 1. `offset` is from its middle
// to the eye, and `axis` from its middle to a face, both in radii.
vec4 brunt_meet_wake(highp vec3 offset, vec3 ray, vec3 axis) {
    float thickness = max(length(axis), 0.05);
    vec3 along = axis == vec3(0.0) ? vec3(0.0) : normalize(axis), stretch = along * (1.0 / thickness - 1.0);
    highp vec3 from = offset + stretch * dot(offset, along), way = normalize(ray + stretch * dot(ray, along));
    highp vec3 nearest = from - way * dot(from, way);
    float depth = sqrt(max(1.0 - dot(nearest, nearest), 0.0));
    vec3 met = nearest - way * depth;
    return vec4(normalize(met + stretch * dot(met, along)), depth);
}

// `shift` is in UV. Red bends least and blue most, and each tap lies a little aside, which blurs.
vec3 brunt_refract_scene(sampler2D scene, vec2 uv, vec2 shift, vec3 tint) {
    const int taps = 6;
    vec3 sum = vec3(0.0), weights = vec3(0.0);
    vec2 aside = 0.05 * vec2(-shift.y, shift.x);
    for (int i = 0; i < taps; i++) {
        float t = float(i) / float(taps - 1);
        vec3 weight = max(1.0 - 2.0 * abs(t - vec3(0.0, 0.5, 1.0)), 0.0);
        sum += weight * textureLod(scene, uv + shift * (0.88 + 0.24 * t) + aside, 0.0).rgb;
        weights += weight;
        aside = -aside;
    }
    return sum / weights * tint;
}

#endif
