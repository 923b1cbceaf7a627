// How much of the sky reaches a point, from two depth textures. Needs spiral.glsl.
//
// Both searches return 1 in the open. They start from the unit vector `direction`, and `jitter` is from 0 to 1: vary
// the two over a small tile of pixels, then average that tile.

// A camera's `lens` holds the tangents of half its horizontal and vertical angles, then its near and far distances.
vec3 brunt_view_position(highp sampler2D depths, ivec2 pixel, vec4 lens) {
    ivec2 size = textureSize(depths, 0);
    pixel = clamp(pixel, ivec2(0), size - 1);
    float range = lens.z * lens.w / (lens.w - texelFetch(depths, pixel, 0).r * (lens.w - lens.z));
    return vec3(((vec2(pixel) + 0.5) / vec2(size) * 2.0 - 1.0) * lens.xy, -1.0) * range;
}

// Corners and contacts, from what the camera sees within `radius`. `position` and `normal` are in view space.
float brunt_contact_light(highp sampler2D depths, vec4 lens, ivec2 pixel, vec3 position, vec3 normal, float radius,
                          vec2 direction, float jitter) {
    const int taps = 8;
    float reach = radius / (-position.z * lens.y) * 0.5 * float(textureSize(depths, 0).y);
    float hidden = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 offset = direction * (1.5 + reach * (float(i) + jitter) / float(taps));
        vec3 to_other = brunt_view_position(depths, pixel + ivec2(round(offset)), lens) - position;
        float range = max(length(to_other), 1e-9);
        float rise = max(dot(to_other, normal) / range - 0.15, 0.0);
        hidden += rise * clamp(2.0 - range / radius, 0.0, 1.0);
        direction = brunt_spiral_turn(direction);
    }
    return max(1.0 - 2.0 * hidden / float(taps), 0.0);
}

// Roofs and piles, from an orthographic view straight down. `at` is the point in that texture, with its depth, and
// `radius` is in UV. `rise` is the depth by which a thing must be higher to count in full.
float brunt_overhead_light(highp sampler2D depths, vec3 at, float radius, float rise, vec2 direction, float jitter) {
    const int taps = 4;
    float hidden = 0.0;
    for (int i = 0; i < taps; i++) {
        vec2 uv = at.xy + direction * radius * (float(i) + jitter) / float(taps);
        float found = textureLod(depths, uv, 0.0).r;
        bool mapped = found < 1.0 && all(lessThan(abs(uv - 0.5), vec2(0.5)));
        hidden += mapped ? clamp((at.z - found) / rise, 0.0, 1.0) : 0.0;
        direction = brunt_spiral_turn(direction);
    }
    return 1.0 - hidden / float(taps);
}

// Reads occlusion that was stored at half size, with the distance from the camera in green. Texels at another
// distance belong to another surface, and count for little.
float brunt_read_occlusion(highp sampler2D occlusion, vec2 pixel, float range) {
    vec2 at = pixel * 0.5 - 0.25;
    ivec2 first = ivec2(at), last = textureSize(occlusion, 0) - 1;
    vec2 past = fract(at);
    float sum = 0.0, weights = 0.0;
    for (int i = 0; i < 4; i++) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec2 stored = texelFetch(occlusion, min(first + corner, last), 0).rg;
        vec2 nearness = mix(1.0 - past, past, vec2(corner)) + 0.01;
        float step_away = (stored.g - range) / (0.004 * range);
        float weight = nearness.x * nearness.y / (1.0 + step_away * step_away);
        sum += stored.r * weight;
        weights += weight;
    }
    return sum / weights;
}
