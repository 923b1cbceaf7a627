// Blurs each object along its own motion, over what is behind it too.
#ifndef BRUNT_MOTION_BLUR_GLSL
#define BRUNT_MOTION_BLUR_GLSL

// The longest of the motions in a square of texels. It makes tiles, and then spreads each over its neighbours.
vec2 brunt_longest_motion(highp sampler2D motions, ivec2 first, int side) {
    vec2 longest = vec2(0.0);
    ivec2 last = textureSize(motions, 0) - 1;
    for (int i = 0; i < side * side; i++) {
        vec2 own = texelFetch(motions, clamp(first + ivec2(i % side, i / side), ivec2(0), last), 0).xy;
        longest = dot(own, own) > dot(longest, longest) ? own : longest;
    }
    return longest;
}

// `motions` are the pixels that each moved while the shutter was open, and `longest` is the longest of them nearby.
// A tap counts if it is in front and reaches this pixel, or if this pixel moves far enough to uncover it.
vec3 brunt_motion_blur(sampler2D scene, highp sampler2D motions, highp sampler2D ranges, ivec2 pixel, vec2 longest) {
    vec3 own = texelFetch(scene, pixel, 0).rgb, sum = vec3(0.0);
    int taps = length(longest) < 1.0 ? 0 : int(clamp(length(longest), 4.0, 16.0));
    float reach = length(texelFetch(motions, pixel, 0).xy) / 2.0, jitter = float((pixel.x + 2 * pixel.y) & 3) / 4.0 + 0.125;
    highp float range = texelFetch(ranges, pixel, 0).r;
    ivec2 last = textureSize(scene, 0) - 1;
    for (int i = 0; i < taps; i++) {
        vec2 offset = longest * ((float(i) + jitter) / float(taps) - 0.5);
        ivec2 at = clamp(pixel + ivec2(round(offset)), ivec2(0), last);
        float needed = texelFetch(ranges, at, 0).r < range ? length(texelFetch(motions, at, 0).xy) / 2.0 : reach;
        sum += mix(own, texelFetch(scene, at, 0).rgb, clamp(needed - length(offset) + 0.5, 0.0, 1.0));
    }
    return taps > 0 ? sum / float(taps) : own;
}

#endif
