// Eats a surface away in patches. Needs lattice_noise.glsl. Its twin is brunt_is_dissolved.
#ifndef BRUNT_DISSOLVE_GLSL
#define BRUNT_DISSOLVE_GLSL

// Discard the fragment where this is true, in every pass. `rest` is in metres, and `dissolve` is from brunt_marks.
bool brunt_is_dissolved(highp vec3 rest, float dissolve) {
    float hold = 0.5 + 0.55 * brunt_lattice_noise(2.5 * rest).x + 0.35 * brunt_lattice_noise(14.0 * rest).y;
    return dissolve > clamp(hold, 0.0, 0.999);
}

#endif
