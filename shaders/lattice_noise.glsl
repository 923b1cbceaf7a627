// Noise from integers, so that every GPU and the C twins in src/base/lattice_noise.h draw the same pattern.
#ifndef BRUNT_LATTICE_NOISE_GLSL
#define BRUNT_LATTICE_NOISE_GLSL

// Three numbers from 0 to 1 for a point of the lattice.
highp vec3 brunt_lattice_draw(highp vec3 corner) {
    highp uvec3 at = uvec3(ivec3(corner) + 0x40000000);
    highp uint bits = at.x * 0x9e3779b1u + at.y * 0x85ebca77u + at.z * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    bits ^= bits >> 15u;
    return vec3(uvec3(bits, bits >> 10u, bits >> 20u) & 1023u) / 1023.0;
}

// Three noises from -1 to 1, with a crease at each whole number.
highp vec3 brunt_lattice_noise(highp vec3 point) {
    highp vec3 corner = floor(point), share = point - corner, sum = vec3(0.0);
    for (int k = 0; k < 8; k++) {
        highp vec3 side = vec3(ivec3(k & 1, (k >> 1) & 1, k >> 2)), weights = mix(1.0 - share, share, side);
        sum += brunt_lattice_draw(corner + side) * (weights.x * weights.y * weights.z);
    }
    return 2.0 * sum - 1.0;
}

#endif
