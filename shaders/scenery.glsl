// Clouds for the sky, and a skyline for mirrors, which give paint and glass their shape.
// Needs sky.glsl. Needs flat_noise.glsl.

// From 0 to 1, and how thick it is there. Work is skipped by asking for no octaves.
vec2 brunt_cloud_cover(vec3 direction, int octaves) {
    vec2 at = 1.7 * direction.xz / (max(direction.y, 0.0) + 0.16) + vec2(0.0, 2.0);
    float sum = 0.0, weight = 1.0;
    for (int i = 0; i < octaves; i++) {
        sum += weight * (brunt_flat_noise(at, float(i)).x - 0.5);
        at = mat2(1.7, 1.3, -1.3, 1.7) * at + 5.0;
        weight *= 0.52;
    }
    return vec2(smoothstep(0.06, 0.42, sum) * smoothstep(0.01, 0.14, direction.y), smoothstep(0.3, 0.8, sum));
}

vec3 brunt_cloudy_sky(vec3 direction, int octaves) {
    vec2 cloud = brunt_cloud_cover(direction, octaves);
    return mix(brunt_sky(direction), mix(vec3(0.95, 0.94, 0.92), vec3(0.62, 0.66, 0.74), cloud.y), 0.85 * cloud.x);
}

// As a polished surface shows it: brighter than the picture's own sky, which has been rolled off to fit.
vec3 brunt_mirrored_scenery(vec3 direction, int octaves) {
    const float blur = 0.03, brightness = 1.7;
    float around = direction.x / (abs(direction.z) + abs(direction.x) + 1e-6) * (direction.z > 0.0 ? 5.0 : 7.0);
    float skyline = 0.08 + 0.035 * sin(0.9 * around) + 0.015 * sin(2.3 * around);
    vec3 land = mix(brunt_ground_color * 1.2, vec3(0.07, 0.09, 0.09), smoothstep(-0.25, 0.0, direction.y));
    return mix(land, brightness * brunt_cloudy_sky(direction, octaves), smoothstep(-blur, blur, direction.y - skyline));
}
