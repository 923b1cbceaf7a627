// Target markers, from brunt_marker_quads. All lengths are in pixels, so they keep their size at any distance.
#ifndef BRUNT_MARKERS_GLSL
#define BRUNT_MARKERS_GLSL

// How far from a quad's middle its corners must be. `shaping` is its third texel: shape, angle and thickness.
float brunt_marker_reach(float radius, vec4 shaping) {
    return (shaping.x == 2.0 ? 1.42 : 1.0) * radius + shaping.z + 1.5;
}

// How much of a pixel it covers, at an offset from its middle.
float brunt_marker_cover(vec2 offset, float radius, vec4 shaping) {
    vec2 at = mat2(cos(shaping.y), -sin(shaping.y), sin(shaping.y), cos(shaping.y)) * offset, folded = abs(at);
    float away = length(at), far = max(folded.x, folded.y), near = min(folded.x, folded.y), pen = shaping.z / 2.0;
    float gap = (abs(fract(atan(at.y, at.x + 1e-9) * (3.0 / 6.2831853)) - 0.5) - 0.36) * away * (6.2831853 / 3.0);
    int shape = int(shaping.x);
    float outside = shape == 0   ? abs(away - radius) - pen
                    : shape == 1 ? max(abs(away - radius) - pen, gap)
                    : shape == 2 ? max(abs(far - radius) - pen, 0.55 * radius - near)
                    : shape == 3 ? max(near - pen, abs(far - 0.8 * radius) - 0.2 * radius)
                    : shape == 4 ? abs(far + near - radius) * 0.7071 - pen
                                 : away - radius;
    return clamp(0.5 - outside, 0.0, 1.0);
}

#endif
