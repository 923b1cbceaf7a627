// Averages the supersampled scene, and lays it over the ground and the sky. Those have no edges, so they are shaded
// once a pixel. With HDR it leaves linear light for later passes. Otherwise it draws the picture itself, upside
// down, so that it is read back top row first.
#include "reference/stage.glsl"
#include "reference/lighting.glsl"

uniform sampler2D scene; // Premultiplied.

#ifdef DECALS
#include "reference/decalled.glsl"
uniform vec3 ground_middle; // m, where the stage's origin is in the ground's own space
#endif

#ifdef HDR
const float upright = 1.0;
#else
const float upright = -1.0;
#endif

#ifdef DRAFT
const bool is_draft = true;
#else
const bool is_draft = false;
#endif

const int cloud_octaves = 5;

in vec2 screen;
out vec4 pixel;

// Lines about a pixel wide, which fade before they crowd together.
float grid_lines(vec2 at) {
    vec2 per_pixel = max(fwidth(at), 1e-9);
    vec2 line = clamp(1.0 - abs(fract(at + 0.5) - 0.5) / per_pixel, 0.0, 1.0);
    return max(line.x, line.y) * (1.0 - smoothstep(0.02, 0.3, max(per_pixel.x, per_pixel.y)));
}

vec3 ground_light(vec3 position, vec2 place, bool wanted) {
    const vec3 up = vec3(0.0, 1.0, 0.0);
    vec3 paint = brunt_ground_color * (1.0 - 0.18 * grid_lines(position.xz * grid_density + grid_offset));
    vec3 facing = up;
#ifdef DECALS
    vec2 finish = vec2(0.0);
    lay_decals(position * unit + ground_middle, position, upright, paint, finish, facing);
#endif
    vec3 sun = brunt_sun_color * max(dot(to_sun, facing), 0.0) * sun_visibility(position, up, wanted && to_sun.y > 0.0);
    // A little occlusion on the sun too, so that small things seem to touch the ground.
    float open_sky = sky_visibility(position, place);
    vec3 light = sun * mix(0.6, 1.0, open_sky) + brunt_sky_light(up, to_sun) * open_sky + fire_light(position, up);
    return through_haze(paint * light, position);
}

vec3 backdrop(vec2 place, bool wanted) {
    vec3 direction = normalize(vec3(screen.x * lens.x, upright * screen.y * lens.y, -1.0) * mat3(to_view));
    float drop = eye.y - ground_height;
    bool meets_ground = ground > 0.0 && drop > 0.0 && direction.y < 0.0;
    float range = meets_ground ? min(drop / max(-direction.y, 1e-6), ground_radius) : ground_radius;
    float far = range / ground_radius;
    float faded = far * far / (far * far + 0.03) * 1.03;
    vec3 near = ground_light(eye + direction * range, place, wanted && meets_ground);
    return mix(near, brunt_cloudy_sky(direction, !is_draft && wanted && direction.y > 0.0 ? cloud_octaves : 0), faded);
}

// Samples are averaged as the eye would see them, or an edge against a bright sky would stay jagged. The curve of HDR
// is only like the tone map's, since it has to be undone.
#ifdef HDR
const float knee = 0.6, headroom = 1.0 - knee;

vec3 as_seen(vec3 light) {
    vec3 excess = max(light - knee, 0.0);
    return sqrt(min(light, knee) + headroom * excess / (excess + headroom));
}

vec3 as_stored(vec3 seen) {
    vec3 rolled = seen * seen, excess = max(rolled - knee, 0.0);
    return (min(rolled, knee) + headroom * excess / max(headroom - excess, 1e-5)) / exposure;
}
#else
vec3 as_seen(vec3 light) { return brunt_tone_map(light); }
vec3 as_stored(vec3 seen) { return seen; }
#endif

void main() {
    int side = int(supersampling), samples = is_draft ? 1 : side;
    vec2 place = vec2(gl_FragCoord.x, upright > 0.0 ? gl_FragCoord.y : picture_size.y - gl_FragCoord.y);
    bool shows_through = false;
    for (int y = 0; y < samples; y++)
        for (int x = 0; x < samples; x++)
            shows_through = shows_through || texelFetch(scene, ivec2(place) * side + ivec2(x, y), 0).a < 1.0;
    vec3 behind = backdrop(place, shows_through), sum = vec3(0.0);
    for (int y = 0; y < samples; y++) {
        for (int x = 0; x < samples; x++) {
            vec4 own = texelFetch(scene, ivec2(place) * side + ivec2(x, y), 0);
            vec3 light = own.rgb + behind * (1.0 - own.a);
            sum += all(greaterThanEqual(light, vec3(0.0))) ? as_seen(light * exposure) : vec3(0.0);
        }
    }
    pixel = vec4(as_stored(sum / float(samples * samples)), 1.0);
}
