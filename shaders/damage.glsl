// Turns a damage map into creases, cracked paint, scratches and bare metal.
// Needs flat_noise.glsl. Its twin is brunt_paintwork_at.
//
// The map is brunt_marks' pixels as RGBA8, with no sRGB. It is fetched and not filtered, since its alpha is a code.
#ifndef BRUNT_DAMAGE_GLSL
#define BRUNT_DAMAGE_GLSL

struct brunt_damage_look {
    float crease_size, crease_depth, cracking, flaking, scratches, transfer;
    vec3 primer, metal;
};

struct brunt_damage {
    float compression, stretch, scratch;
    int direction, paint;
};

// All but the tilt are from 0 to 1.
struct brunt_paintwork {
    vec3 tilt;    // To add to the normal, less its part along that.
    float crack;  // A hairline.
    float dull;   // The gloss is scuffed.
    float primer; // The paint has gone...
    float bare;   // ...and so has the primer.
    float paint;  // Another's lies on top.
};

// The code is that of the texel that gives most of the scratch.
brunt_damage brunt_read_damage(sampler2D map, highp vec2 uv) {
    ivec2 last = textureSize(map, 0) - 1;
    highp vec2 place = uv * vec2(last + 1) - 0.5, corner = floor(place);
    vec3 sum = vec3(0.0);
    float most = 0.0, code = 1.0;
    for (int k = 0; k < 4; k++) {
        ivec2 side = ivec2(k & 1, k >> 1);
        vec2 weights = mix(1.0 - (place - corner), place - corner, vec2(side));
        vec4 texel = texelFetch(map, clamp(ivec2(corner) + side, ivec2(0), last), 0);
        vec3 share = texel.rgb * weights.x * weights.y;
        sum += share;
        code = share.b > most ? texel.a : code;
        most = max(share.b, most);
    }
    int bits = 255 - int(code * 255.0 + 0.5);
    return brunt_damage(0.5 * sum.r, 0.5 * sum.g, sum.b, bits & 7, (bits >> 3) & 7);
}

// Facets of two sizes. Paint lets go along the creases between the larger, in patches.
void brunt_crease(brunt_damage_look look, float strain, highp vec2 place, float pixel, inout brunt_paintwork work) {
    highp vec2 at = place / look.crease_size;
    float soft = pixel / look.crease_size;
    vec3 broad = brunt_flat_noise(0.6 * at, 1.0), grit = brunt_flat_noise(9.0 * at, 2.0);
    vec4 large = brunt_flat_cell(0.8 * at + 1.1 * broad.xy, 3.0, 0.05 + soft);
    vec4 small = brunt_flat_cell(2.6 * at + 2.0 * broad.yx + 0.2 * grit.xy, 4.0, 0.12 + 2.6 * soft);
    work.tilt = look.crease_depth * (0.3 * smoothstep(0.01, 0.2, strain) * large.xyz +
                                     0.2 * smoothstep(0.06, 0.4, strain) * broad.z * small.xyz);
    float worn = clamp((strain - look.cracking) / max(look.flaking - look.cracking, 1e-3), 0.0, 1.0);
    float loose = 0.2 * worn * smoothstep(0.35, 0.9, broad.z + 0.15 * worn);
    float firm = large.w + 0.25 * small.w * worn + 0.035 * grit.z;
    work.primer = smoothstep(0.0, soft, loose - firm);
    work.bare = smoothstep(0.0, soft, 0.75 * loose - firm);
    work.crack = smoothstep(0.0, 0.4, worn) * smoothstep(0.3, 0.7, broad.x) * min(0.012 / soft, 1.0) *
                 (1.0 - smoothstep(0.0, 0.02 + 1.3 * soft, small.w));
}

// Streaks of three widths. Those that are finer than a pixel fade to their mean.
void brunt_scratch(brunt_damage_look look, brunt_damage damage, highp vec2 place, float pixel, inout brunt_paintwork work) {
    float angle = 0.3926991 * float(damage.direction);
    highp float along = dot(place, vec2(cos(angle), sin(angle))), across = dot(place, vec2(-sin(angle), cos(angle)));
    vec3 broad = brunt_flat_noise(vec2(along / 0.35, across / 0.04), 5.0);
    vec3 blotch = brunt_flat_noise(vec2(along / 0.3, across / 0.15), 6.0);
    across += 0.012 * blotch.x;
    vec3 medium = brunt_flat_noise(vec2(along / 0.16, across / 0.007), 7.0);
    vec3 fine = brunt_flat_noise(vec2(along / 0.05, across / 0.0018), 8.0);
    vec3 streaks = 0.36 * broad + 0.38 * mix(medium, vec3(0.5), smoothstep(0.006, 0.02, pixel)) +
                   0.26 * mix(fine, vec3(0.5), smoothstep(0.0012, 0.004, pixel));
    float depth = sqrt(damage.scratch) * (0.7 + 0.4 * blotch.y), soft = 0.03 + min(6.0 * pixel, 0.1), cut = streaks.x + 0.42 * depth * look.scratches;
    float shown = smoothstep(0.0, 0.1, damage.scratch * look.scratches);
    work.dull = shown * smoothstep(0.55, 0.95, cut);
    work.primer = max(work.primer, shown * smoothstep(-soft, soft, cut - 0.98));
    work.bare = max(work.bare, shown * smoothstep(-soft, soft, cut - 1.02));
    work.paint = damage.paint == 0 ? 0.0
                                   : smoothstep(0.0, 0.1, damage.scratch * look.transfer) *
                                         smoothstep(-2.0 * soft, 2.0 * soft, streaks.y + 0.42 * depth * look.transfer - 0.96);
}

// `place` is the UV times the map's width in metres, and `pixel` is the metres that a pixel covers there.
brunt_paintwork brunt_paintwork_at(brunt_damage_look look, brunt_damage damage, highp vec2 place, float pixel) {
    brunt_paintwork work = brunt_paintwork(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    float strain = max(damage.compression, damage.stretch);
    if (strain > 0.01)
        brunt_crease(look, strain, place, pixel, work);
    if (damage.scratch > 0.0)
        brunt_scratch(look, damage, place, pixel, work);
    return work;
}

// `finish` is metallic and roughness. `other` is the colour of the damage's paint.
void brunt_wear_paint(brunt_damage_look look, brunt_paintwork work, vec3 other, inout vec3 color, inout vec2 finish) {
    color = mix(color, vec3(0.35), 0.22 * work.dull) * (1.0 - 0.6 * work.crack);
    finish.y = mix(finish.y, 0.65, max(work.dull, work.crack));
    color = mix(mix(mix(color, look.primer, work.primer), look.metal, work.bare), other, 0.9 * work.paint);
    finish = mix(mix(mix(finish, vec2(0.0, 0.8), work.primer), vec2(0.9, 0.38), work.bare), vec2(0.0, 0.6), work.paint);
}

#endif
