// Glyphs that fall over any mesh, and the sweep by which it leaves or arrives under them. The twin of the sweep is
// brunt_text_rain_cover. Needs lattice_noise.glsl.
#ifndef BRUNT_TEXT_RAIN_GLSL
#define BRUNT_TEXT_RAIN_GLSL

// A brunt_text_rain. `arrives` is 0 or 1.
struct brunt_text_rain {
    highp float progress, time, glyph_size, top, bottom;
    vec3 color;
    float arrives;
};

// 0 where a point shows as it is, and 1 where it is glyphs. Discard it in every pass where this is below 0. `rest` is in
// the mesh's own space, so that the glyphs stay on a skin.
float brunt_rain_cover(brunt_text_rain rain, highp vec3 rest) {
    const float column_lag = 0.45;
    highp vec3 cell = floor(rest / rain.glyph_size);
    float drop = clamp((rain.top - (cell.y + 0.5) * rain.glyph_size) / max(rain.top - rain.bottom, 1e-6), 0.0, 1.0);
    float place = 0.999 * mix(drop, brunt_lattice_draw(vec3(cell.x, 0.0, cell.z)).x, column_lag);
    vec3 passed = vec3(greaterThan(clamp((rain.progress - vec3(0.0, 0.4, 0.6)) / vec3(0.4, 0.2, 0.4), 0.0, 1.0), vec3(place)));
    return passed.y != rain.arrives ? -1.0 : rain.arrives > 0.0 ? 1.0 - passed.z : passed.x;
}

float brunt_stroke(vec2 at, vec2 from, vec2 to) {
    vec2 span = to - from;
    return length(at - from - span * clamp(dot(at - from, span) / max(dot(span, span), 1e-4), 0.0, 1.0));
}

// The distance to a glyph's ink, in a cell from 0 to 1. Each is a bar, a stem with a hook, and a tick, between points of
// a small lattice, which makes some thousands that belong to no script.
float brunt_glyph(vec2 at, vec3 first, vec3 second) {
    vec3 xs = 0.2 + 0.3 * floor(first * 2.99), ys = 0.16 + 0.17 * floor(second * 4.99);
    vec2 knee = vec2(xs.x, min(ys.y, 0.5));
    float stem = min(brunt_stroke(at, vec2(xs.x, 0.86), knee), brunt_stroke(at, knee, vec2(xs.y, 0.14)));
    float bar = brunt_stroke(at, vec2(0.2, ys.x), vec2(0.8, ys.x));
    return min(min(stem, bar), brunt_stroke(at, vec2(xs.z, ys.z), vec2(mix(xs.z, 0.5, 0.3), ys.z - 0.14)));
}

// The light that the glyphs give. `normal` is in the same space as `rest`, and `pixel` is a pixel's size there.
vec3 brunt_rain_light(brunt_text_rain rain, highp vec3 rest, vec3 normal, float pixel) {
    vec3 facing = abs(normal);
    highp vec2 at = (facing.y > 2.0 * max(facing.x, facing.z) ? rest.xz : facing.x > facing.z ? rest.zy : rest.xy) / rain.glyph_size;
    highp vec2 cell = floor(at);
    vec3 column = brunt_lattice_draw(vec3(cell.x, 1.0, 0.0));
    highp float turn = floor(rain.time * 3.0 + 9.0 * brunt_lattice_draw(vec3(cell, 2.0)).x);
    float blur = pixel / rain.glyph_size, distance = brunt_glyph(at - cell, brunt_lattice_draw(vec3(cell, turn)), brunt_lattice_draw(vec3(cell, turn + 99.0)));
    float ink = mix(smoothstep(0.06 + blur / 2.0, 0.06 - blur / 2.0, distance), 0.25, smoothstep(0.25, 0.7, blur));
    // Each column has streams with a white head, and a tail that fades upwards.
    float behind = fract(cell.y / (11.0 + 14.0 * column.x) + rain.time * (0.5 + 0.7 * column.y) + column.z);
    float head = step(behind, 0.06), tail = (1.0 - behind) * (1.0 - behind) * (1.0 - behind);
    return ink * (rain.color * (0.06 + tail) + head * (1.5 * rain.color + dot(rain.color, vec3(0.3))));
}

#endif
