// Noise in a plane, for patterns that lie in a damage map. Needs lattice_noise.glsl. Its twin is in
// src/surface/flat_noise.h.
#ifndef BRUNT_FLAT_NOISE_GLSL
#define BRUNT_FLAT_NOISE_GLSL

// Three smooth noises from 0 to 1. `seed` is a whole number.
vec3 brunt_flat_noise(highp vec2 point, float seed) {
    highp vec2 corner = floor(point);
    vec2 t = smoothstep(0.0, 1.0, point - corner);
    return mix(mix(brunt_lattice_draw(vec3(corner, seed)), brunt_lattice_draw(vec3(corner + vec2(1, 0), seed)), t.x),
               mix(brunt_lattice_draw(vec3(corner + vec2(0, 1), seed)), brunt_lattice_draw(vec3(corner + 1.0, seed)), t.x),
               t.y);
}

// The Voronoi cell that a point is in: three numbers from -1 to 1 that blend into its neighbour's within `soft` of
// their border, and then about how far away that border is.
vec4 brunt_flat_cell(highp vec2 point, float seed, float soft) {
    highp vec2 corner = floor(point);
    vec4 first = vec4(9.0), second = vec4(9.0);
    for (int k = 0; k < 9; k++) {
        vec2 side = vec2(k % 3 - 1, k / 3 - 1);
        vec3 draw = brunt_lattice_draw(vec3(corner + side, seed));
        vec4 own = vec4(fract(draw.zxy * 7.3), length(side + draw.xy - (point - corner)));
        second = own.w < first.w ? first : own.w < second.w ? own : second;
        first = own.w < first.w ? own : first;
    }
    float border = 0.5 * (second.w - first.w);
    return vec4(2.0 * mix(second.xyz, first.xyz, smoothstep(-soft, soft, border)) - 1.0, border);
}

#endif
