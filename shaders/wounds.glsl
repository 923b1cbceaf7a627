// Wounds as masks on the unskinned position. Its twins are brunt_wounds_cover, _embers and _dent.
// Needs lattice_noise.glsl.
//
// `wounds` is brunt_wounds.texels, as RGBA32F, 6 wide and 64 high. `mask` is brunt_wounds.masks for the vertex's
// heaviest bone, low half first; pass it on flat. With a mask of 0 nothing is read.
#ifndef BRUNT_WOUNDS_GLSL
#define BRUNT_WOUNDS_GLSL

struct brunt_cover {
    float blood, wet, mud, burn, ash, dry, core, embers;
};

struct brunt_wound {
    vec4 a, b, c, d, run, sink; // Their w is the radius, shape, stain, strength, dryness and core.
};

const float brunt_ragged = 0.45;

brunt_wound brunt_read_wound(highp sampler2D wounds, int place) {
    return brunt_wound(texelFetch(wounds, ivec2(0, place), 0), texelFetch(wounds, ivec2(1, place), 0),
                       texelFetch(wounds, ivec2(2, place), 0), texelFetch(wounds, ivec2(3, place), 0),
                       texelFetch(wounds, ivec2(4, place), 0), texelFetch(wounds, ivec2(5, place), 0));
}

// Takes the lowest bit out of a mask, and returns its place.
int brunt_next_wound(inout highp uvec2 mask) {
    int high = int(mask.x == 0u);
    highp uint lowest = mask[high] & (~mask[high] + 1u);
    mask ^= high == 0 ? uvec2(lowest, 0u) : uvec2(0u, lowest);
    return 32 * high + int(floatBitsToUint(float(lowest)) >> 23u) - 127;
}

// GLSL leaves a smoothstep undefined whose edges fall.
float brunt_fall(float high, float low, float x) {
    return 1.0 - smoothstep(low, high, x);
}

vec3 brunt_nearest_on_line(vec3 p, vec3 a, vec3 b) {
    return a + (b - a) * clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-12), 0.0, 1.0);
}

vec3 brunt_shorter(vec3 a, vec3 b) {
    return dot(a, a) < dot(b, b) ? a : b;
}

vec3 brunt_offset_from_face(vec3 p, vec3 a, vec3 b, vec3 c) {
    vec3 n = cross(b - a, c - a);
    if (dot(n, n) > 1e-16 && dot(cross(b - a, p - a), n) >= 0.0 && dot(cross(c - b, p - b), n) >= 0.0 &&
        dot(cross(a - c, p - c), n) >= 0.0)
        return n * dot(p - a, n) / dot(n, n);
    return brunt_shorter(p - brunt_nearest_on_line(p, a, b),
                         brunt_shorter(p - brunt_nearest_on_line(p, b, c), p - brunt_nearest_on_line(p, c, a)));
}

vec3 brunt_offset_from(brunt_wound w, vec3 p) {
    if (w.b.w != 2.0)
        return p - brunt_nearest_on_line(p, w.a.xyz, w.b.xyz);
    return brunt_shorter(brunt_offset_from_face(p, w.a.xyz, w.b.xyz, w.c.xyz),
                         brunt_offset_from_face(p, w.a.xyz, w.c.xyz, w.d.xyz));
}

// From -1 to 1. Edges creep further where it is high. Use your material's own height map instead, if it has one.
float brunt_skin_height(vec3 rest, float figure_size) {
    vec3 p = rest * (75.0 / figure_size);
    return 0.65 * brunt_lattice_noise(p * 0.45).x + 0.35 * brunt_lattice_noise(p * 1.4).y;
}

float brunt_streak(brunt_wound w, vec3 rest, vec3 offset) {
    float square = max(dot(w.run.xyz, w.run.xyz), 1e-12), along = dot(offset, w.run.xyz) / square;
    if (along <= 0.0 || along >= 1.0)
        return -1.0;
    vec3 aside = rest - w.run.xyz * dot(rest, w.run.xyz) / square;
    float reach = 0.45 + 0.75 * brunt_lattice_noise(aside * (2.6 / w.a.w)).z;
    float off = length(brunt_offset_from(w, rest - w.run.xyz * along)) / w.a.w;
    return min(reach * (1.15 - off * off) - along, 1.0 - off);
}

float brunt_stamp(brunt_wound w, vec3 rest, sampler2D stamps) {
    vec3 at = (rest - w.a.xyz) * mat3(w.b.xyz, w.c.xyz, w.d.xyz);
    vec2 size = vec2(textureSize(stamps, 0)), texel = clamp((at.xy + 1.0) / 2.0 * size.y, 0.5, size.y - 0.5);
    if (any(greaterThanEqual(abs(at), vec3(1.0))) || (w.sink.w + 1.0) * size.y > size.x)
        return 0.0;
    return textureLod(stamps, (texel + vec2(w.sink.w * size.y, 0.0)) / size, 0.0).r * brunt_fall(1.0, 0.6, abs(at.z));
}

void brunt_add_cover(inout brunt_cover cover, brunt_wound w, vec3 rest, float height, sampler2D stamps) {
    float depth;
    if (w.b.w == 3.0) {
        depth = brunt_stamp(w, rest, stamps) * (1.0 + brunt_ragged * height) - 0.4;
    } else {
        vec3 offset = brunt_offset_from(w, rest);
        depth = max(1.0 - length(offset) / w.a.w + brunt_ragged * height, brunt_streak(w, rest, offset));
        if (w.sink.w > 0.0)
            cover.core = max(cover.core, brunt_fall(1.0, 0.6, length(offset) / w.sink.w - brunt_ragged * height));
    }
    float amount = smoothstep(0.0, 0.14, depth - 0.7 * (1.0 - w.d.w)) * smoothstep(0.0, 0.3, w.d.w);
    float stain = w.c.w, soft = amount * smoothstep(-0.3, 0.6, depth);
    if (stain == 0.0 || stain == 2.0)
        cover.dry = mix(cover.dry, w.run.w, amount / max(max(stain == 0.0 ? cover.blood : cover.mud, amount), 1e-6));
    cover.blood = max(cover.blood, stain == 0.0 ? amount : 0.0);
    cover.wet = max(cover.wet, stain == 1.0 ? amount * (1.0 - w.run.w) : 0.0);
    cover.mud = max(cover.mud, stain == 2.0 ? amount : 0.0);
    cover.burn = max(cover.burn, stain == 3.0 ? soft : 0.0);
    cover.embers = max(cover.embers, stain == 3.0 ? soft * brunt_fall(0.05, 0.0, w.run.w) : 0.0);
    cover.ash = max(cover.ash, stain == 4.0 ? soft : 0.0);
}

brunt_cover brunt_wounds_cover(highp sampler2D wounds, highp uvec2 mask, vec3 rest, float height, sampler2D stamps) {
    brunt_cover cover = brunt_cover(0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    while (mask != uvec2(0u)) {
        brunt_wound w = brunt_read_wound(wounds, brunt_next_wound(mask));
        if (w.a.w > 0.0)
            brunt_add_cover(cover, w, rest, height, stamps);
    }
    return cover;
}

// Add it to the position before skinning.
vec3 brunt_wounds_dent(highp sampler2D wounds, highp uvec2 mask, vec3 rest) {
    vec3 deepest = vec3(0.0);
    while (mask != uvec2(0u)) {
        brunt_wound w = brunt_read_wound(wounds, brunt_next_wound(mask));
        if (w.b.w == 3.0 || w.a.w <= 0.0 || w.sink.w <= 0.0)
            continue;
        vec3 sink = w.sink.xyz * brunt_fall(3.0, 0.0, length(brunt_offset_from(w, rest)) / w.sink.w);
        deepest = dot(sink, sink) > dot(deepest, deepest) ? sink : deepest;
    }
    return deepest;
}

// Lays a texel of a brunt_canvas under the live wounds.
void brunt_add_canvas(inout brunt_cover cover, vec4 texel) {
    cover.dry = mix(0.5, cover.dry, max(cover.blood, cover.mud));
    cover.blood = max(cover.blood, texel.r);
    cover.wet = max(cover.wet, texel.g);
    cover.mud = max(cover.mud, texel.b);
    cover.burn = max(cover.burn, min(2.0 * texel.a, 1.0));
    cover.ash = max(cover.ash, 2.0 * texel.a - 1.0);
}

// One look for the layers. `finish` is metallic and roughness, and the colour is linear.
void brunt_stain(brunt_cover cover, float height, inout vec3 color, inout vec2 finish) {
    vec3 blood = mix(vec3(0.23, 0.004, 0.005), vec3(0.06, 0.012, 0.008), cover.dry) * (1.0 + 0.5 * height);
    vec3 mud = mix(vec3(0.06, 0.036, 0.018), vec3(0.25, 0.18, 0.11), cover.dry) * (1.0 + 0.6 * height);
    color = mix(color, color * vec3(0.45, 0.2, 0.08), smoothstep(0.0, 0.5, cover.burn));
    color = mix(color, vec3(0.012) * (1.0 + height), smoothstep(0.35, 1.0, cover.burn));
    color = mix(color, vec3(0.36, 0.35, 0.34) * (1.0 + 0.9 * height), cover.ash);
    color = mix(color * (1.0 - 0.5 * cover.wet), mud, cover.mud);
    color = mix(mix(color, blood, cover.blood), vec3(0.02, 0.001, 0.001), cover.core);
    finish = mix(finish, vec2(0.0, 0.95), max(cover.burn, cover.ash));
    finish.y = mix(finish.y, 0.15, cover.wet);
    finish = mix(finish, vec2(0.0, mix(0.25, 0.85, cover.dry)), max(cover.blood, cover.mud));
}

// Linear light, to add to what is emitted. Embers lie along the edge of the char, and in its cracks.
vec3 brunt_ember_glow(brunt_cover cover, float height) {
    float edge = brunt_fall(0.14, 0.0, abs(cover.burn - 0.62)) * smoothstep(-0.25, 0.2, height);
    float cracks = brunt_fall(0.07, 0.0, abs(height + 0.12)) * smoothstep(0.6, 0.9, cover.burn);
    float heat = max(edge, 0.8 * cracks) * cover.embers / max(cover.burn, 1e-6);
    heat *= 1.0 - max(max(cover.wet, cover.ash), max(cover.blood, cover.mud));
    return vec3(2.0 * heat, 0.6 * heat * heat, 0.02 * heat * heat * heat) * heat;
}

#endif
