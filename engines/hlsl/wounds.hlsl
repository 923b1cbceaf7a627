// shaders/wounds.glsl in HLSL, for Shader Model 4 and later. Its twins are brunt_wounds_cover, _embers and _dent.
//
// `wounds` is brunt_wounds.texels, as four floats a texel, 6 wide and 64 high. `mask` is brunt_wounds.masks for the vertex's
// heaviest bone, low half first; pass it on with nointerpolation. `rest` is the position before skinning, in the space of the
// mesh that brunt_figure_create was given.
#ifndef BRUNT_WOUNDS_HLSL
#define BRUNT_WOUNDS_HLSL

struct brunt_cover {
    float blood, wet, mud, burn, ash, dry, core, embers;
};

struct brunt_wound {
    float4 a, b, c, d, run, sink; // Their w is the radius, shape, stain, strength, dryness and core.
};

// A picture and a sampler that filters it.
struct brunt_stamps {
    Texture2D<float4> picture;
    SamplerState smoothly;
};

static const float brunt_ragged = 0.45;

// Three numbers from 0 to 1 for a point of the lattice.
float3 brunt_lattice_draw(float3 corner) {
    uint3 at = uint3(int3(corner) + 0x40000000);
    uint bits = at.x * 0x9e3779b1u + at.y * 0x85ebca77u + at.z * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12)) * 0x297a2d39u;
    bits ^= bits >> 15;
    return float3(uint3(bits, bits >> 10, bits >> 20) & 1023u) / 1023.0;
}

// Three noises from -1 to 1, with a crease at each whole number.
float3 brunt_lattice_noise(float3 spot) {
    float3 corner = floor(spot), share = spot - corner, sum = 0.0;
    for (int k = 0; k < 8; k++) {
        float3 side = float3(int3(k & 1, (k >> 1) & 1, k >> 2)), weights = lerp(1.0 - share, share, side);
        sum += brunt_lattice_draw(corner + side) * (weights.x * weights.y * weights.z);
    }
    return 2.0 * sum - 1.0;
}

brunt_wound brunt_read_wound(Texture2D<float4> wounds, int place) {
    brunt_wound w;
    w.a = wounds.Load(int3(0, place, 0));
    w.b = wounds.Load(int3(1, place, 0));
    w.c = wounds.Load(int3(2, place, 0));
    w.d = wounds.Load(int3(3, place, 0));
    w.run = wounds.Load(int3(4, place, 0));
    w.sink = wounds.Load(int3(5, place, 0));
    return w;
}

// Takes the lowest bit out of a mask, and returns its place.
int brunt_next_wound(inout uint2 mask) {
    int high = int(mask.x == 0u);
    uint bits = high == 0 ? mask.x : mask.y, lowest = bits & (~bits + 1u);
    mask ^= high == 0 ? uint2(lowest, 0u) : uint2(0u, lowest);
    return 32 * high + int(asuint(float(lowest)) >> 23) - 127;
}

// A smoothstep whose edges fall is undefined.
float brunt_fall(float high, float low, float x) {
    return 1.0 - smoothstep(low, high, x);
}

float3 brunt_nearest_on_line(float3 p, float3 a, float3 b) {
    return a + (b - a) * clamp(dot(p - a, b - a) / max(dot(b - a, b - a), 1e-12), 0.0, 1.0);
}

float3 brunt_shorter(float3 a, float3 b) {
    return dot(a, a) < dot(b, b) ? a : b;
}

float3 brunt_offset_from_face(float3 p, float3 a, float3 b, float3 c) {
    float3 n = cross(b - a, c - a);
    if (dot(n, n) > 1e-16 && dot(cross(b - a, p - a), n) >= 0.0 && dot(cross(c - b, p - b), n) >= 0.0 &&
        dot(cross(a - c, p - c), n) >= 0.0)
        return n * dot(p - a, n) / dot(n, n);
    return brunt_shorter(p - brunt_nearest_on_line(p, a, b),
                         brunt_shorter(p - brunt_nearest_on_line(p, b, c), p - brunt_nearest_on_line(p, c, a)));
}

float3 brunt_offset_from(brunt_wound w, float3 p) {
    if (w.b.w != 2.0)
        return p - brunt_nearest_on_line(p, w.a.xyz, w.b.xyz);
    return brunt_shorter(brunt_offset_from_face(p, w.a.xyz, w.b.xyz, w.c.xyz),
                         brunt_offset_from_face(p, w.a.xyz, w.c.xyz, w.d.xyz));
}

// From -1 to 1. Edges creep further where it is high. Use your material's own height map instead, if it has one.
float brunt_skin_height(float3 rest, float figure_size) {
    float3 p = rest * (75.0 / figure_size);
    return 0.65 * brunt_lattice_noise(p * 0.45).x + 0.35 * brunt_lattice_noise(p * 1.4).y;
}

float brunt_streak(brunt_wound w, float3 rest, float3 offset) {
    float square = max(dot(w.run.xyz, w.run.xyz), 1e-12), along = dot(offset, w.run.xyz) / square;
    if (along <= 0.0 || along >= 1.0)
        return -1.0;
    float3 aside = rest - w.run.xyz * dot(rest, w.run.xyz) / square;
    float reach = 0.45 + 0.75 * brunt_lattice_noise(aside * (2.6 / w.a.w)).z;
    float off = length(brunt_offset_from(w, rest - w.run.xyz * along)) / w.a.w;
    return min(reach * (1.15 - off * off) - along, 1.0 - off);
}

float brunt_stamp(brunt_wound w, float3 rest, brunt_stamps stamps) {
    float3 at = mul(float3x3(w.b.xyz, w.c.xyz, w.d.xyz), rest - w.a.xyz);
    uint across, down;
    stamps.picture.GetDimensions(across, down);
    float2 size = float2(across, down), texel = clamp((at.xy + 1.0) / 2.0 * size.y, 0.5, size.y - 0.5);
    if (any(abs(at) >= 1.0) || (w.sink.w + 1.0) * size.y > size.x)
        return 0.0;
    return stamps.picture.SampleLevel(stamps.smoothly, (texel + float2(w.sink.w * size.y, 0.0)) / size, 0.0).r *
           brunt_fall(1.0, 0.6, abs(at.z));
}

void brunt_add_cover(inout brunt_cover cover, brunt_wound w, float3 rest, float height, brunt_stamps stamps) {
    float depth;
    if (w.b.w == 3.0) {
        depth = brunt_stamp(w, rest, stamps) * (1.0 + brunt_ragged * height) - 0.4;
    } else {
        float3 offset = brunt_offset_from(w, rest);
        depth = max(1.0 - length(offset) / w.a.w + brunt_ragged * height, brunt_streak(w, rest, offset));
        if (w.sink.w > 0.0)
            cover.core = max(cover.core, brunt_fall(1.0, 0.6, length(offset) / w.sink.w - brunt_ragged * height));
    }
    float amount = smoothstep(0.0, 0.14, depth - 0.7 * (1.0 - w.d.w)) * smoothstep(0.0, 0.3, w.d.w);
    float stain = w.c.w, soft = amount * smoothstep(-0.3, 0.6, depth);
    if (stain == 0.0 || stain == 2.0)
        cover.dry = lerp(cover.dry, w.run.w, amount / max(max(stain == 0.0 ? cover.blood : cover.mud, amount), 1e-6));
    cover.blood = max(cover.blood, stain == 0.0 ? amount : 0.0);
    cover.wet = max(cover.wet, stain == 1.0 ? amount * (1.0 - w.run.w) : 0.0);
    cover.mud = max(cover.mud, stain == 2.0 ? amount : 0.0);
    cover.burn = max(cover.burn, stain == 3.0 ? soft : 0.0);
    cover.embers = max(cover.embers, stain == 3.0 ? soft * brunt_fall(0.05, 0.0, w.run.w) : 0.0);
    cover.ash = max(cover.ash, stain == 4.0 ? soft : 0.0);
}

brunt_cover brunt_wounds_cover(Texture2D<float4> wounds, uint2 mask, float3 rest, float height, brunt_stamps stamps) {
    brunt_cover cover = (brunt_cover)0;
    while (any(mask != 0u)) {
        brunt_wound w = brunt_read_wound(wounds, brunt_next_wound(mask));
        if (w.a.w > 0.0)
            brunt_add_cover(cover, w, rest, height, stamps);
    }
    return cover;
}

// Add it to the position before skinning.
float3 brunt_wounds_dent(Texture2D<float4> wounds, uint2 mask, float3 rest) {
    float3 deepest = 0.0;
    while (any(mask != 0u)) {
        brunt_wound w = brunt_read_wound(wounds, brunt_next_wound(mask));
        if (w.b.w == 3.0 || w.a.w <= 0.0 || w.sink.w <= 0.0)
            continue;
        float3 sink = w.sink.xyz * brunt_fall(3.0, 0.0, length(brunt_offset_from(w, rest)) / w.sink.w);
        deepest = dot(sink, sink) > dot(deepest, deepest) ? sink : deepest;
    }
    return deepest;
}

// Lays a texel of a brunt_canvas under the live wounds.
void brunt_add_canvas(inout brunt_cover cover, float4 texel) {
    cover.dry = lerp(0.5, cover.dry, max(cover.blood, cover.mud));
    cover.blood = max(cover.blood, texel.r);
    cover.wet = max(cover.wet, texel.g);
    cover.mud = max(cover.mud, texel.b);
    cover.burn = max(cover.burn, min(2.0 * texel.a, 1.0));
    cover.ash = max(cover.ash, 2.0 * texel.a - 1.0);
}

// One look for the layers. `finish` is metallic and roughness, and the colour is linear.
void brunt_stain(brunt_cover cover, float height, inout float3 color, inout float2 finish) {
    float3 blood = lerp(float3(0.23, 0.004, 0.005), float3(0.06, 0.012, 0.008), cover.dry) * (1.0 + 0.5 * height);
    float3 mud = lerp(float3(0.06, 0.036, 0.018), float3(0.25, 0.18, 0.11), cover.dry) * (1.0 + 0.6 * height);
    color = lerp(color, color * float3(0.45, 0.2, 0.08), smoothstep(0.0, 0.5, cover.burn));
    color = lerp(color, 0.012 * (1.0 + height), smoothstep(0.35, 1.0, cover.burn));
    color = lerp(color, float3(0.36, 0.35, 0.34) * (1.0 + 0.9 * height), cover.ash);
    color = lerp(color * (1.0 - 0.5 * cover.wet), mud, cover.mud);
    color = lerp(lerp(color, blood, cover.blood), float3(0.02, 0.001, 0.001), cover.core);
    finish = lerp(finish, float2(0.0, 0.95), max(cover.burn, cover.ash));
    finish.y = lerp(finish.y, 0.15, cover.wet);
    finish = lerp(finish, float2(0.0, lerp(0.25, 0.85, cover.dry)), max(cover.blood, cover.mud));
}

// Linear light, to add to what is emitted. Embers lie along the edge of the char, and in its cracks.
float3 brunt_ember_glow(brunt_cover cover, float height) {
    float edge = brunt_fall(0.14, 0.0, abs(cover.burn - 0.62)) * smoothstep(-0.25, 0.2, height);
    float cracks = brunt_fall(0.07, 0.0, abs(height + 0.12)) * smoothstep(0.6, 0.9, cover.burn);
    float heat = max(edge, 0.8 * cracks) * cover.embers / max(cover.burn, 1e-6);
    heat *= 1.0 - max(max(cover.wet, cover.ash), max(cover.blood, cover.mud));
    return float3(2.0 * heat, 0.6 * heat * heat, 0.02 * heat * heat * heat) * heat;
}

#endif
