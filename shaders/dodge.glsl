// The ghosts of a figure that dodges. Each of its triangles is one particle in each ghost. Needs lattice_noise.glsl.
#ifndef BRUNT_DODGE_GLSL
#define BRUNT_DODGE_GLSL

// A brunt_dodge, with where the figure stands: the ground under it, and its height.
struct brunt_dodge {
    highp float time, strength, ghosts, lean, rate, smear, opacity;
    highp vec3 base;
    float height;
};

// The way that a ghost leans, on the ground, with the angle as its length. They keep apart, and swing from pose to pose.
vec2 brunt_ghost_lean(brunt_dodge d, float ghost, highp float time) {
    highp float beat = time * d.rate + ghost * 0.37;
    vec3 draw = mix(brunt_lattice_draw(vec3(floor(beat), ghost, 0.0)), brunt_lattice_draw(vec3(floor(beat) + 1.0, ghost, 0.0)),
                    mix(fract(beat), smoothstep(0.0, 1.0, fract(beat)), 0.5));
    float heading = 6.2831853 * (ghost + 1.6 * draw.x) / d.ghosts;
    return vec2(cos(heading), sin(heading)) * d.lean * d.strength * (0.45 + 0.55 * draw.y);
}

// Bends a figure over along an arc, from its knees.
highp vec3 brunt_bend(brunt_dodge d, vec2 lean, highp vec3 point) {
    float knees = 0.22 * d.height, angle = max(length(lean), 1e-4), radius = (d.height - knees) / angle;
    vec3 way = vec3(lean.x, 0.0, lean.y) / angle;
    highp vec3 offset = point - d.base;
    float turn = max(offset.y - knees, 0.0) / radius, out_by = dot(offset, way), half_sine = sin(turn / 2.0);
    return point + way * (radius - out_by) * 2.0 * half_sine * half_sine + vec3(0.0, (radius - out_by) * sin(turn) - radius * turn, 0.0);
}

// For a particle that stands for a triangle of some area, so that together they are as opaque as a ghost should be.
float brunt_ghost_opacity(brunt_dodge d, float area, float radius, float smear) {
    float overlap = max((1.05 * radius + 0.65 * smear) * radius / area, 1.0);
    return d.strength * (1.0 - pow(1.0 - min(d.opacity, 0.99), 1.0 / overlap));
}

#endif
