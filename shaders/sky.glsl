// A clear day with Y up, in linear light.

const vec3 brunt_sun_color = vec3(1.6, 1.42, 1.15);
const vec3 brunt_horizon_color = vec3(0.58, 0.68, 0.8);
const vec3 brunt_zenith_color = vec3(0.13, 0.28, 0.66);
const vec3 brunt_ground_color = vec3(0.17, 0.172, 0.172);

// Below the horizon it is the haze that the ground fades into.
vec3 brunt_sky(vec3 direction) {
    float height = max(direction.y, 0.0);
    return mix(brunt_horizon_color, brunt_zenith_color, height / (height + 0.22) * 1.22);
}

// The mean light on a surface: the sky from above, and the sunlit ground from below.
vec3 brunt_sky_light(vec3 normal, vec3 to_sun) {
    const vec3 from_above = vec3(0.42, 0.5, 0.65), from_below = vec3(0.3, 0.27, 0.23);
    // Brighter on the sun's side, so that two walls in shade still differ.
    return mix(from_below, from_above, normal.y * 0.5 + 0.5) * (1.0 + 0.2 * dot(normal, to_sun));
}

// What a mirror shows. Roughness widens the horizon.
vec3 brunt_sky_reflection(vec3 direction, float roughness) {
    float blur = 0.02 + roughness * roughness;
    return mix(brunt_ground_color * 1.3, brunt_sky(direction) * 1.2, smoothstep(-blur, blur, direction.y));
}
