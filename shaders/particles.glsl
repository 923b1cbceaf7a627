// Bears, moves and collides particles, for transform feedback or a compute shader. Its twins are in src/effects.
// Needs lattice_noise.glsl. Needs lens.glsl. Needs sprites.glsl.
#ifndef BRUNT_PARTICLES_GLSL
#define BRUNT_PARTICLES_GLSL

// A brunt_particle.
struct brunt_particle {
    highp vec4 position; // With the seconds left.
    highp vec4 velocity; // With its life.
    highp vec4 traits;   // Radius, seed, tint and rested.
};

// A brunt_birth.
struct brunt_birth {
    highp vec4 from, to; // With the ages there.
    vec3 direction, velocity;
    highp vec2 numbers; // Count and seed.
    highp vec3 scaling; // Scale, reach and tint.
};

// `emitter` is the texture of brunt_emitter_texels. These are the texels of its first row.
const int brunt_life_and_speed = 0, brunt_cone_and_radius = 1, brunt_scatter_inherit_tilt_spin = 2, brunt_gravity_drag_swirl_size = 3,
          brunt_collision_bounce_friction_form = 4, brunt_frame_rate_and_stretch = 5, brunt_key_counts = 6;

highp vec4 brunt_emitter_numbers(highp sampler2D emitter, int which) {
    return texelFetch(emitter, ivec2(which, 0), 0);
}

highp vec3 brunt_particle_draw(highp float seed, int purpose) {
    return brunt_lattice_draw(vec3(seed, float(purpose), 0.0));
}

brunt_particle brunt_bear_particle(highp sampler2D emitter, brunt_birth b, int number) {
    highp vec4 spans = brunt_emitter_numbers(emitter, brunt_life_and_speed), sizes = brunt_emitter_numbers(emitter, brunt_cone_and_radius);
    vec4 start = brunt_emitter_numbers(emitter, brunt_scatter_inherit_tilt_spin);
    highp float seed = float((int(b.numbers.y) + number) & 0xffffff);
    highp vec4 born = mix(b.from, b.to, b.numbers.x > 1.0 ? float(number) / (b.numbers.x - 1.0) : 0.0);
    highp vec3 draw = brunt_particle_draw(seed, 0), aim = brunt_particle_draw(seed, 1), cube = 2.0 * brunt_particle_draw(seed, 2) - 1.0;
    float pace = sqrt(b.scaling.x), speed = mix(spans.z, spans.w, draw.x) * pace, life = mix(spans.x, spans.y, draw.y) * pace;
    vec3 across = normalize(cross(b.direction, abs(b.direction.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    float cosine = mix(cos(sizes.x), cos(sizes.y), aim.x), turn = 6.2831853 * aim.y;
    vec3 way = b.direction * cosine + (across * cos(turn) + cross(b.direction, across) * sin(turn)) * sqrt(max(1.0 - cosine * cosine, 0.0));
    highp vec3 velocity = way * speed + b.velocity * start.y;
    life = b.scaling.y > 0.0 && speed > 0.0 ? min(life, b.scaling.y / speed) : life;
    highp vec3 scatter = normalize(cube) * max(max(abs(cube.x), abs(cube.y)), abs(cube.z)) * (start.x * b.scaling.x);
    return brunt_particle(vec4(born.xyz + scatter + velocity * born.w, life - born.w), vec4(velocity, life),
                          vec4(mix(sizes.z, sizes.w, draw.z) * b.scaling.x, seed, b.scaling.z, -1.0));
}

float brunt_wave(highp float turns) {
    float t = turns - floor(turns + 0.5);
    return 16.0 * t * (0.5 - abs(t));
}

// It has no divergence. `phase` is from brunt_effects_stats.
vec3 brunt_curl_noise(highp vec3 p, float phase) {
    return vec3(-0.36, 0.48, 0.5) * brunt_wave(dot(p, vec3(0.8, 0.6, 0.0)) + 2.0 * phase) +
           vec3(0.55, 0.45, 0.35) * brunt_wave(dot(p, vec3(0.0, -0.7, 0.9)) - 3.0 * phase) +
           vec3(0.4, -0.5, -0.45) * brunt_wave(dot(p, vec3(-0.9, 0.0, -0.8)) + phase) +
           vec3(0.24, 0.38, 0.0) * brunt_wave(dot(p, vec3(1.9, -1.2, 0.7)) - 5.0 * phase) +
           vec3(0.0, 0.304, -0.272) * brunt_wave(dot(p, vec3(-0.6, 1.7, 1.9)) + 7.0 * phase) +
           vec3(0.322, 0.0, 0.154) * brunt_wave(dot(p, vec3(1.1, 2.1, -2.3)) + 4.0 * phase);
}

void brunt_move_particle(highp sampler2D emitter, inout brunt_particle p, vec3 gravity, vec3 wind, float phase, float seconds) {
    vec4 forces = brunt_emitter_numbers(emitter, brunt_gravity_drag_swirl_size);
    vec3 pull = gravity * forces.x + wind * forces.y + forces.z * brunt_curl_noise(p.position.xyz / forces.w, phase);
    p.velocity.xyz = (p.velocity.xyz + pull * seconds) / (1.0 + forces.y * seconds);
    p.position += vec4(p.velocity.xyz, -1.0) * seconds;
}

// Against a plane, given as its normal and its offset.
void brunt_collide_particle(highp sampler2D emitter, inout brunt_particle p, highp vec4 plane) {
    const float resting = 0.5, mesh_clearance = 0.3, mesh = 3.0, dies = 2.0;
    vec4 rules = brunt_emitter_numbers(emitter, brunt_collision_bounce_friction_form);
    float depth = (rules.w == mesh ? mesh_clearance * p.traits.x : 0.0) + plane.w - dot(plane.xyz, p.position.xyz);
    float inward = -dot(plane.xyz, p.velocity.xyz);
    if (rules.x == 0.0 || depth <= 0.0 || inward <= 0.0)
        return;
    p.velocity.xyz = (p.velocity.xyz + plane.xyz * inward) * (1.0 - rules.z) + plane.xyz * (inward < resting ? 0.0 : inward * rules.y);
    p.position.xyz += plane.xyz * depth;
    p.traits.w = p.traits.w < 0.0 && length(p.velocity.xyz) < resting ? p.velocity.w - p.position.w : p.traits.w;
    p.position.w = rules.x == dies ? 0.0 : p.position.w;
}

highp vec3 brunt_seen_tangent(brunt_lens lens, highp sampler2D ranges, ivec2 pixel, ivec2 stride, highp vec3 middle) {
    highp vec3 after = brunt_seen_at(lens, ranges, pixel + stride) - middle, before = middle - brunt_seen_at(lens, ranges, pixel - stride);
    return length(before) == 0.0 || (length(after) > 0.0 && length(after) < length(before)) ? after : before;
}

// The plane of the surface that a depth buffer shows at a particle, or zero if that is not near it.
highp vec4 brunt_plane_in_depths(brunt_lens lens, highp sampler2D ranges, brunt_particle p, float seconds) {
    highp vec3 seen = brunt_lens_project(lens, p.position.xyz);
    if (seen.z <= 0.0 || max(abs(seen.x), abs(seen.y)) >= 1.0)
        return vec4(0.0);
    ivec2 pixel = ivec2((seen.xy + 1.0) / 2.0 * vec2(textureSize(ranges, 0)));
    highp vec3 surface = brunt_seen_at(lens, ranges, pixel), gap = surface - p.position.xyz;
    highp vec3 normal = normalize(cross(brunt_seen_tangent(lens, ranges, pixel, ivec2(1, 0), surface),
                                        brunt_seen_tangent(lens, ranges, pixel, ivec2(0, 1), surface)));
    float reach = 0.1 + p.traits.x + length(p.velocity.xyz) * seconds;
    return length(gap) < 4.0 * reach && dot(normal, gap) < reach ? vec4(normal, dot(normal, surface)) : vec4(0.0);
}

// Row 1 has the keys of growth, opacity and glow, and row 2 those of the colour.
vec4 brunt_keys_at(highp sampler2D emitter, int row, float count, float share) {
    float place = clamp(share, 0.0, 1.0) * (count - 1.0);
    int key = int(min(place, max(count - 2.0, 0.0)));
    return mix(texelFetch(emitter, ivec2(key, row), 0), texelFetch(emitter, ivec2(key + 1, row), 0), place - float(key));
}

// From 0 to 1, how far it has lain down.
float brunt_particle_rest(brunt_particle p, float age) {
    return p.traits.w < 0.0 ? 0.0 : clamp((age - p.traits.w) / 0.12, 0.0, 1.0);
}

vec4 brunt_blend_turns(vec4 a, vec4 b, float share) {
    return normalize(a * (dot(a, b) < 0.0 ? share - 1.0 : 1.0 - share) + b * share);
}

// A dead one has no radius.
brunt_sprite brunt_particle_sprite(highp sampler2D emitter, brunt_particle p, float ahead) {
    const float streak = 1.0, wake = 4.0;
    vec4 start = brunt_emitter_numbers(emitter, brunt_scatter_inherit_tilt_spin), counts = brunt_emitter_numbers(emitter, brunt_key_counts);
    vec2 timing = brunt_emitter_numbers(emitter, brunt_frame_rate_and_stretch).xy;
    float form = brunt_emitter_numbers(emitter, brunt_collision_bounce_friction_form).w;
    ahead = min(ahead, p.position.w);
    float age = p.velocity.w - p.position.w + ahead, share = age / max(p.velocity.w, 1e-9);
    float radius = p.position.w > 0.0 ? p.traits.x * brunt_keys_at(emitter, 1, counts.x, share).x : 0.0;
    vec3 draw = brunt_particle_draw(p.traits.y, 3), axis = brunt_particle_draw(p.traits.y, 4);
    vec3 tint = vec3(ivec3(int(p.traits.z)) >> ivec3(0, 8, 16) & 255) / 255.0;
    float angle = start.z * (2.0 * draw.x - 1.0) + start.w * (2.0 * draw.y - 1.0) * (p.traits.w < 0.0 ? age : min(age, p.traits.w));
    vec4 flying = vec4(normalize(axis - 0.5) * sin(angle / 2.0), cos(angle / 2.0));
    vec4 lying = vec4(0.0, sin(3.14159265 * axis.x), 0.0, cos(3.14159265 * axis.x));
    highp vec3 v = p.velocity.xyz;
    highp vec3 tail = form == streak ? -v * min(timing.y, age) : form == wake ? v / max(length(v), 1e-9) * timing.y * radius : vec3(0.0);
    return brunt_sprite(vec4(p.position.xyz + v * ahead, radius), vec4(tail, radius),
                        vec4(brunt_keys_at(emitter, 2, counts.w, share).rgb * tint, brunt_keys_at(emitter, 1, counts.y, share).y),
                        vec4(timing.x > 0.0 ? age * timing.x : share, angle, brunt_keys_at(emitter, 1, counts.z, share).z, draw.z),
                        brunt_blend_turns(flying, lying, brunt_particle_rest(p, age)));
}

#endif
