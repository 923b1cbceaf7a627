// A brunt_lens, and a depth buffer in metres that was drawn through it.
#ifndef BRUNT_LENS_GLSL
#define BRUNT_LENS_GLSL

struct brunt_lens {
    highp vec3 eye, right, up, forward;
    highp vec2 slopes;
};

// x and y from -1 to 1, and z in metres ahead.
highp vec3 brunt_lens_project(brunt_lens lens, highp vec3 point) {
    highp vec3 offset = point - lens.eye;
    highp float range = dot(offset, lens.forward);
    return vec3(vec2(dot(offset, lens.right), dot(offset, lens.up)) / (max(range, 1e-9) * lens.slopes), range);
}

highp vec3 brunt_lens_unproject(brunt_lens lens, highp vec3 seen) {
    return lens.eye + (lens.forward + lens.right * (seen.x * lens.slopes.x) + lens.up * (seen.y * lens.slopes.y)) * seen.z;
}

highp vec3 brunt_seen_at(brunt_lens lens, highp sampler2D ranges, ivec2 pixel) {
    ivec2 size = textureSize(ranges, 0);
    pixel = clamp(pixel, ivec2(0), size - 1);
    return brunt_lens_unproject(lens, vec3((2.0 * vec2(pixel) + 1.0) / vec2(size) - 1.0, texelFetch(ranges, pixel, 0).r));
}

#endif
