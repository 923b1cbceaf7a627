// Bullet marks and blood on rigid things. They are masks on the rest position, so they move with each piece.
// Needs flat_noise.glsl. Its twin is brunt_decals_cover.
//
// `sheet` is from brunt_decals_gather, as RGBA32F in one row: the corner of a box, its slabs per metre, 32 slabs for
// each axis with 24 bits in each float for the decals that reach them, and then four texels for each decal.
#ifndef BRUNT_DECALS_GLSL
#define BRUNT_DECALS_GLSL

// See brunt_decal_cover in decals.h.
struct brunt_decal_cover {
    float pit, chip, dust, blood, pool, dry, matter;
    vec3 tilt;
};

// `depth` is above 0 inside.
float brunt_decal_edge(float depth, float pixel) {
    return smoothstep(-0.6 * pixel, 0.6 * pixel, depth);
}

// A hole in a ragged crater, in rays of dust. Lengths are in radii, and it returns the slope of the crater.
vec2 brunt_add_pock(inout brunt_decal_cover cover, vec2 at, float seed, float matter, float pixel, float weight) {
    float reach = length(at);
    vec2 way = at / max(reach, 1e-6);
    vec3 ragged = brunt_flat_noise(1.7 * way, seed), rays = brunt_flat_noise(5.0 * way, seed + 1.0);
    vec3 grit = brunt_flat_noise(9.0 * at, seed + 2.0);
    float rim = (matter == 7.0 ? 0.6 : 1.0) * (0.2 + 0.28 * ragged.x + 0.08 * rays.y + 0.1 * grit.x);
    float chip = weight * brunt_decal_edge(rim - reach, pixel);
    float hole = brunt_decal_edge(0.09 + 0.07 * ragged.y + 0.04 * grit.y - reach, pixel);
    cover.pit = max(cover.pit, max(weight * hole, chip * 0.8 * (1.0 - smoothstep(0.2, 0.9, reach / rim))));
    cover.dust = max(cover.dust, weight * (1.0 - smoothstep(0.25, 0.6 + 0.4 * rays.x, reach)) * (0.55 + 0.45 * grit.z));
    cover.chip = max(cover.chip, chip);
    cover.blood *= 1.0 - chip;
    cover.matter = chip > 0.0 ? matter : cover.matter;
    return chip * (1.1 * (grit.xy - 0.5) - 0.6 * way);
}

// One drop to a cell. They are smaller further out, and thicker on the sides where `clump` is high.
float brunt_decal_drops(vec2 at, float cells, float clump, float seed, float pixel) {
    vec2 cell = floor(at * cells);
    vec3 draw = brunt_lattice_draw(vec3(cell, seed));
    float size = 0.3 * clamp(draw.z * (0.5 + 0.8 * clump) - 1.1 * length(cell + 0.5) / cells, 0.0, 1.0) / cells;
    return brunt_decal_edge(size - length(at - (cell + 0.3 + 0.4 * draw.xy) / cells), pixel) * min(2.0 * size / pixel, 1.0);
}

// Runs of uneven length, each of which ends in a bead.
float brunt_decal_runs(vec2 at, vec2 run, float seed, float pixel) {
    const float columns = 15.0, widest = 0.2;
    float longest = max(length(run), 1e-6), down = dot(at, run) / longest, aside = (at.x * run.y - at.y * run.x) / longest;
    float column = floor(aside * columns), middle = (column + 0.5) / (columns * widest);
    vec3 draw = brunt_lattice_draw(vec3(column, 0.0, seed));
    float end = (0.12 + longest * (0.25 + 0.8 * draw.x)) * (1.0 - middle * middle);
    float width = (0.006 + 0.009 * draw.y) * (1.0 + 0.5 * smoothstep(-0.06, -0.02, down - end));
    float depth = min(width - abs(aside - (column + 0.35 + 0.3 * draw.z) / columns), min(end - down, down));
    return brunt_decal_edge(depth, pixel) * min(2.0 * width / pixel, 1.0) * smoothstep(0.02, 0.1, longest);
}

// `at` is stretched, and `plain` is not.
void brunt_add_splat(inout brunt_decal_cover cover, vec2 at, vec2 plain, vec4 flow, float pixel, float weight) {
    float reach = length(at), seed = flow.z;
    vec2 way = at / max(reach, 1e-6);
    vec3 ragged = brunt_flat_noise(1.9 * way, seed), grain = brunt_flat_noise(15.0 * at, seed + 1.0);
    float spine = brunt_flat_noise(8.0 * way, seed + 2.0).x;
    float depth = 0.07 + 0.14 * ragged.x + 0.3 * spine * spine * spine * spine * ragged.z + 0.12 * grain.x - reach;
    float drops = max(brunt_decal_drops(at, 8.0, ragged.y, seed + 3.0, pixel), brunt_decal_drops(at, 21.0, ragged.y, seed + 4.0, pixel));
    float runs = brunt_decal_runs(plain, flow.xy, seed + 5.0, pixel);
    float amount = weight * max(brunt_decal_edge(depth, pixel), max(drops, runs));
    cover.dry = mix(cover.dry, flow.w, amount / max(max(cover.blood, amount), 1e-6));
    cover.pool = max(cover.pool, amount * max(smoothstep(0.0, 0.14, depth) * (0.6 + 0.4 * grain.y), 0.5 * runs));
    cover.blood = max(cover.blood, amount);
}

void brunt_add_decal(inout brunt_decal_cover cover, highp sampler2D sheet, int place, highp vec3 rest, vec3 normal, float pixel) {
    int first = 98 + 4 * place;
    highp vec4 disc = texelFetch(sheet, ivec2(first, 0), 0), flow = texelFetch(sheet, ivec2(first + 3, 0), 0);
    vec4 facing = texelFetch(sheet, ivec2(first + 1, 0), 0), along = texelFetch(sheet, ivec2(first + 2, 0), 0);
    vec3 offset = rest - disc.xyz, across = cross(facing.xyz, along.xyz);
    vec2 plain = vec2(dot(offset, along.xyz), dot(offset, across)) / disc.w, at = plain * vec2(1.0, along.w);
    // It fades where the surface turns away, or it would be smeared along the side of a thing.
    float weight = (1.0 - smoothstep(0.9, 1.0, length(plain))) * smoothstep(0.25, 0.5, dot(normal, facing.xyz)) *
                   (1.0 - smoothstep(0.7, 1.0, abs(dot(offset, facing.xyz)) / max(0.4 * disc.w, 0.1)));
    if (weight <= 0.0)
        return;
    if (facing.w < 0.0) {
        brunt_add_splat(cover, at, plain, flow, pixel / disc.w, weight);
    } else {
        vec2 slope = brunt_add_pock(cover, at, flow.z, facing.w, pixel / disc.w, weight);
        cover.tilt += slope.x * along.xyz + slope.y * across;
    }
}

// `normal` is the surface's at rest, of unit length. `pixel` is the metres that a pixel covers.
brunt_decal_cover brunt_decals_cover(highp sampler2D sheet, highp vec3 rest, vec3 normal, float pixel) {
    brunt_decal_cover cover = brunt_decal_cover(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, vec3(0.0));
    highp vec3 slab = (rest - texelFetch(sheet, ivec2(0, 0), 0).xyz) * texelFetch(sheet, ivec2(1, 0), 0).xyz;
    ivec3 at = ivec3(clamp(slab, 0.0, 31.0)) + ivec3(2, 34, 66);
    highp uvec4 near = uvec4(texelFetch(sheet, ivec2(at.x, 0), 0)) & uvec4(texelFetch(sheet, ivec2(at.y, 0), 0)) &
                       uvec4(texelFetch(sheet, ivec2(at.z, 0), 0));
    near = all(lessThan(abs(slab - 16.0), vec3(16.0))) ? near : uvec4(0u);
    while (near != uvec4(0u)) {
        int word = near.x != 0u ? 0 : near.y != 0u ? 1 : near.z != 0u ? 2 : 3;
        highp uint lowest = near[word] & (~near[word] + 1u);
        near ^= uvec4(equal(ivec4(word), ivec4(0, 1, 2, 3))) * lowest;
        brunt_add_decal(cover, sheet, 24 * word + int(floatBitsToUint(float(lowest)) >> 23u) - 127, rest, normal, pixel);
    }
    return cover;
}

// One look for them. `finish` is metallic and roughness, and the colour is linear.
void brunt_decal_look(brunt_decal_cover cover, inout vec3 color, inout vec2 finish) {
    bool is_metal = cover.matter == 7.0;
    vec3 fresh = cover.matter == 2.0   ? vec3(0.55, 0.24, 0.13)
                 : cover.matter == 3.0 ? vec3(0.66, 0.47, 0.25)
                 : is_metal            ? vec3(0.55)
                 : cover.matter == 4.0 || cover.matter == 6.0 ? vec3(0.8)
                                                              : 0.9 * color + vec3(0.15, 0.145, 0.135);
    vec3 blood = mix(vec3(0.16, 0.004, 0.004), vec3(0.075, 0.016, 0.01), cover.dry) * (1.0 - 0.62 * cover.pool);
    color = mix(color * (1.0 - 0.72 * cover.dust), fresh, cover.chip);
    color = mix(color, blood, cover.blood) * (1.0 - 0.96 * cover.pit);
    finish = mix(finish, is_metal ? vec2(1.0, 0.45) : vec2(0.0, 0.95), cover.chip);
    finish = mix(finish, vec2(0.0, mix(0.42, 0.85, cover.dry)), cover.blood);
    finish.y = mix(finish.y, 1.0, cover.pit);
}

#endif
