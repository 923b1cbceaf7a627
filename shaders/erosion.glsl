// A mesh that burns away from a point, with the motes and the lightning of its edge. The twin of its timing is
// brunt_erosion_share. Needs lattice_noise.glsl.
#ifndef BRUNT_EROSION_GLSL
#define BRUNT_EROSION_GLSL

// A brunt_erosion.
struct brunt_erosion {
    highp float time, duration, reach, scatter, mote_life;
    highp vec3 origin;
    vec3 color, velocity;
};

// The second at which a point of the mesh's own space goes. Discard it in every pass from then on.
highp float brunt_erosion_time(brunt_erosion e, highp vec3 rest) {
    highp vec3 at = (rest - e.origin) / e.reach;
    return e.duration * clamp(0.05 + 0.9 * length(at) + 0.1 * brunt_lattice_noise(7.0 * at).x + 0.04 * brunt_lattice_noise(26.0 * at).y, 0.001, 0.999);
}

// The edge's light, and in alpha how far the surface before it has charred.
vec4 brunt_erosion_edge(brunt_erosion e, highp float goes_at) {
    float left = (goes_at - e.time) / e.duration, begun = smoothstep(0.0, 0.03, e.time / e.duration);
    return begun * vec4(e.color * smoothstep(0.022, 0.0, left), smoothstep(0.1, 0.015, left));
}

// How far a mote has flown from where it left the surface. `draw` is three random numbers of its own.
highp vec3 brunt_mote_flight(brunt_erosion e, highp vec3 start, vec3 draw, float age) {
    vec3 eddy = brunt_lattice_noise(start * (5.0 / e.reach) + vec3(0.0, -1.5 * age, 0.0));
    return age * (e.velocity * (0.3 + age) + e.scatter * (0.5 * (2.0 * draw - 1.0) + 2.5 * age * eddy));
}

// A point on a bolt, from 0 at one end to 1 at the other. `seed` is a whole number.
highp vec3 brunt_bolt_point(highp vec3 from, highp vec3 to, float seed, float share) {
    vec3 kinks = 0.3 * brunt_lattice_noise(vec3(3.0 * share, seed, 0.0)) + 0.1 * brunt_lattice_noise(vec3(14.0 * share, seed, 1.0));
    return mix(from, to, share) + kinks * distance(from, to) * sqrt(max(4.0 * share * (1.0 - share), 0.0));
}

#endif
