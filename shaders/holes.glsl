// Bullet holes in metal, and webs of cracks in glass. They are masks on the rest position, so they stay put however
// the panel bends. Needs flat_noise.glsl. Its twin is brunt_piercing_at.
//
// The texture is RGBA32F and 3 wide, with a row for each brunt_hole.
#ifndef BRUNT_HOLES_GLSL
#define BRUNT_HOLES_GLSL

// All but the last are from 0 to 1.
struct brunt_piercing {
    float bore;   // There is nothing here.
    float primer; // On metal, the paint has gone...
    float bare;   // ...and so has the primer.
    float crack;  // On glass, it is cracked or crushed white.
    float depth;  // m, that metal is dented.
};

// How much of a pixel a line covers.
float brunt_crack_line(float distance, float width, float pixel) {
    return min(width / pixel, 1.0) * (1.0 - smoothstep(0.0, max(width, pixel), distance));
}

// Spokes of uneven length, with straight cracks across the sectors between them that thin out with distance.
float brunt_crack_web(vec2 at, float radius, float seed, float pixel) {
    const float turn = 6.2831853, spokes = 19.0, width = 0.0014;
    float reach = length(at), share = reach / radius;
    float around = (atan(at.y, at.x) / turn + 1.0) * spokes + 0.5 * brunt_flat_noise(at / (0.22 * radius), seed).x;
    float sector = floor(around), across = around - sector, crack = 0.0;
    for (int k = 0; k < 2; k++) {
        vec3 draw = brunt_lattice_draw(vec3(mod(sector + float(k), spokes), 0.0, seed));
        float end = 0.3 + 0.7 * draw.x * draw.x, aside = abs(across - float(k) - 0.7 * (draw.y - 0.5)) * turn * reach / spokes;
        crack = max(crack, brunt_crack_line(aside, width * (1.6 - share), pixel) * (1.0 - smoothstep(0.7 * end, end, share)));
    }
    vec3 own = brunt_lattice_draw(vec3(mod(sector, spokes), 1.0, seed));
    float ring = 3.4 * log(share + 0.02) + own.x + (own.y - 0.5) * across, whole = floor(ring);
    float is_there = step(2.0 * share, brunt_lattice_draw(vec3(mod(sector, spokes), whole, seed + 1.0)).x + 0.15);
    return max(crack, is_there * brunt_crack_line(abs(ring - whole - 0.5) * (reach + 0.02 * radius) / 3.4, width, pixel));
}

void brunt_pierce(vec2 at, float radius, float bore, float seed, bool is_glass, float pixel, inout brunt_piercing sum) {
    float reach = length(at), core = is_glass ? bore + 0.06 * radius : bore;
    vec3 ragged = brunt_flat_noise(2.2 * at / max(reach, 1e-6), seed), grit = brunt_flat_noise(3.0 * at / max(core, 1e-4), seed);
    sum.bore = max(sum.bore, step(1e-6, bore) * smoothstep(0.0, pixel, bore * (0.85 + 0.3 * ragged.x) - reach));
    if (is_glass) {
        float crushed = (0.45 + 0.55 * grit.x) * (1.0 - smoothstep(0.4, 1.0 + ragged.y, reach / core));
        sum.crack = max(sum.crack, max(crushed, brunt_crack_web(at, radius, seed, pixel)));
        return;
    }
    float flake = radius * (0.3 + 0.36 * ragged.y + 0.08 * grit.x), dent = 1.0 - reach / radius;
    sum.primer = max(sum.primer, smoothstep(0.0, pixel, flake - reach));
    sum.bare = max(sum.bare, smoothstep(0.0, pixel, flake * (0.7 + 0.25 * ragged.z) - reach));
    sum.depth += 0.26 * radius * dent * dent * dent;
}

// `coat` is the vertex's, from brunt_laid_mesh. `pixel` is the metres that a pixel covers.
brunt_piercing brunt_piercing_at(highp sampler2D holes, int count, float coat, highp vec3 rest, float pixel) {
    brunt_piercing sum = brunt_piercing(0.0, 0.0, 0.0, 0.0, 0.0);
    for (int i = 0; i < count; i++) {
        highp vec4 ball = texelFetch(holes, ivec2(0, i), 0);
        vec3 offset = rest - ball.xyz;
        if (dot(offset, offset) >= ball.w * ball.w)
            continue;
        vec4 facing = texelFetch(holes, ivec2(1, i), 0), kind = texelFetch(holes, ivec2(2, i), 0);
        vec3 first = normalize(cross(abs(facing.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), facing.xyz));
        if (facing.w == coat)
            brunt_pierce(vec2(dot(offset, first), dot(offset, cross(facing.xyz, first))), ball.w, kind.x, kind.y, coat > 1.5, pixel, sum);
    }
    return sum;
}

#endif
