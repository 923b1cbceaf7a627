// The sprites of an erosion, by transform feedback: a mote for each texel of the pelt, and then the lengths of its bolts.
//
// The pelt is the whole mesh, drawn alone into a box of the screen. It has the range and the second of erosion at each
// texel, and no range where the mesh is not.
#include "reference/world.glsl"
#include "lattice_noise.glsl"
#include "erosion.glsl"

uniform highp sampler2D second;
uniform brunt_erosion erosion;
uniform vec4 box; // Its low corner and its size.

out vec4 texel0, texel1, texel2, texel3, texel4;

const int bolt_lengths = 14;

vec3 place_of(ivec2 texel, vec2 within, float range) {
    return brunt_lens_unproject(world_lens(), vec3(box.xy + box.zw * (vec2(texel) + within) / vec2(textureSize(second, 0)), range));
}

void mote(ivec2 texel) {
    const float exposure_time = 0.035;
    vec2 found = texelFetch(second, texel, 0).xy;
    vec3 draw = brunt_lattice_draw(vec3(texel, 0.0)), more = brunt_lattice_draw(vec3(texel, 1.0));
    float age = erosion.time - found.y, share = age / (erosion.mote_life * (0.15 + 0.85 * more.z * more.z));
    if (found.x == 0.0 || share <= 0.0 || share >= 1.0)
        return;
    vec3 start = place_of(texel, more.xy, found.x), flight = brunt_mote_flight(erosion, start, draw, age);
    float radius = 0.7 * distance(start, place_of(texel + 1, more.xy, found.x)) * (1.0 - 0.6 * share);
    // Most are ash, and some keep burning.
    float glow = draw.z > 0.7 ? 1.0 - share : smoothstep(0.2, 0.0, share);
    texel0 = vec4(start + flight, radius);
    texel1 = vec4(brunt_mote_flight(erosion, start, draw, max(age - exposure_time, 0.0)) - flight, radius);
    texel2 = vec4(erosion.color, 0.8 * (1.0 - share));
    texel3 = vec4(0.0, 0.0, 0.55 * glow, 0.0);
}

// Along a random line of the pelt, the place that is nearest to going now. Its last is how near, as a share.
vec4 edge_along(vec3 draw) {
    ivec2 size = textureSize(second, 0), best = ivec2(0);
    vec2 nearest = vec2(0.0, 1e9);
    for (int i = 0; i < 64; i++) {
        float t = (float(i) + 0.5) / 64.0;
        ivec2 texel = ivec2(vec2(mix(0.25 + 0.5 * draw.x, 0.25 + 0.5 * draw.y, t), t) * vec2(size));
        vec2 found = texelFetch(second, texel, 0).xy;
        bool is_better = found.x > 0.0 && abs(found.y - erosion.time) < nearest.y;
        best = is_better ? texel : best;
        nearest = is_better ? vec2(found.x, abs(found.y - erosion.time)) : nearest;
    }
    return vec4(place_of(best, vec2(0.5), nearest.x), nearest.y / erosion.duration);
}

void bolt(int number, int part) {
    const float flickers = 14.0;
    float seed = floor(erosion.time * flickers) * 32.0 + float(number);
    vec4 from = edge_along(brunt_lattice_draw(vec3(seed, 0.0, 2.0)));
    if (from.w > 0.05 || erosion.time <= 0.0)
        return;
    vec3 way = normalize(2.0 * brunt_lattice_draw(vec3(seed, 1.0, 2.0)) - 1.0 - 0.5 * world_lens().forward);
    vec3 to = from.xyz + way * erosion.reach * (0.15 + 0.3 * brunt_lattice_draw(vec3(seed, 2.0, 2.0)).x);
    vec2 shares = vec2(part, part + 1) / float(bolt_lengths), radii = 0.005 * erosion.reach * (1.0 - 0.75 * shares);
    texel0 = vec4(brunt_bolt_point(from.xyz, to, seed, shares.x), radii.x);
    texel1 = vec4(brunt_bolt_point(from.xyz, to, seed, shares.y) - texel0.xyz, radii.y);
    texel2 = vec4(erosion.color, 0.0);
    texel3 = vec4(0.0, 0.0, 2.5, 0.0);
}

void main() {
    ivec2 size = textureSize(second, 0);
    int past = gl_VertexID - size.x * size.y;
    texel0 = texel1 = texel2 = texel3 = texel4 = vec4(0.0);
    if (past < 0)
        mote(ivec2(gl_VertexID % size.x, gl_VertexID / size.x));
    else
        bolt(past / bolt_lengths, past % bolt_lengths);
}
