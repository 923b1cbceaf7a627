// A matt floor with a faint grid, which fades into the horizon. Without LIT it writes only depth.
#include "reference/stage.glsl"

in vec3 position;

#ifndef LIT

void main() {
}

#else

#include "reference/lighting.glsl"

out vec4 pixel;

// Lines about a pixel wide, which fade before they crowd together.
float grid_lines(vec2 at) {
    vec2 per_pixel = max(fwidth(at), 1e-9);
    vec2 line = clamp(1.0 - abs(fract(at + 0.5) - 0.5) / per_pixel, 0.0, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.02, 0.3, max(per_pixel.x, per_pixel.y)));
}

void main() {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 paint = brunt_ground_color * (1.0 - 0.2 * grid_lines(position.xz * grid_density + grid_offset));
    vec3 sun = brunt_sun_color * max(to_sun.y, 0.0) * sun_visibility(position, up, to_sun.y > 0.0);
    // A little occlusion on the sun too, so that small things seem to touch the ground.
    float open_sky = sky_visibility(position);
    vec3 light = paint * (sun * mix(0.6, 1.0, open_sky) + brunt_sky_light(up, to_sun) * open_sky);

    float far = min(distance(position.xz, eye.xz) / ground_radius, 1.0);
    float haze = far * far / (far * far + 0.03) * 1.03;
    pixel = vec4(brunt_tone_map(mix(light, brunt_horizon_color, haze) * exposure), 1.0);
}

#endif
