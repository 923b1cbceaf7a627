// Places and softens the sprites, streaks and ribbons of brunt_batch_sprites. Needs lens.glsl.
#ifndef BRUNT_SPRITES_GLSL
#define BRUNT_SPRITES_GLSL

// A brunt_sprite.
struct brunt_sprite {
    highp vec4 head, tail; // A place and a radius; and the way to the other end, with the radius there.
    vec4 color;            // With the opacity.
    vec4 look;             // Frame, angle, glow and variant.
    vec4 rotation;
};

// The texture is RGBA32F, and a multiple of five wide.
brunt_sprite brunt_read_sprite(highp sampler2D sprites, int index) {
    int in_row = textureSize(sprites, 0).x / 5;
    ivec2 at = ivec2(index % in_row * 5, index / in_row);
    return brunt_sprite(texelFetch(sprites, at, 0), texelFetch(sprites, at + ivec2(1, 0), 0),
                        texelFetch(sprites, at + ivec2(2, 0), 0), texelFetch(sprites, at + ivec2(3, 0), 0),
                        texelFetch(sprites, at + ivec2(4, 0), 0));
}

struct brunt_corner {
    highp vec3 seen; // As brunt_lens_project gives it.
    vec3 local;      // In radii, across and along it; and for a streak, its length.
    float weight;    // Below 1 where it was widened so as not to fall between pixels, and 0 behind the eye.
};

const float brunt_nearest_sprite = 0.05; // m

// `corner` is from -1 to 1, and `size` is the picture's, in pixels.
brunt_corner brunt_sprite_corner(brunt_lens lens, vec2 size, brunt_sprite s, vec2 corner) {
    highp vec3 seen = brunt_lens_project(lens, s.head.xyz);
    float pixels = s.head.w * size.y / (2.0 * max(seen.z, brunt_nearest_sprite) * lens.slopes.y), drawn = max(pixels, 1.2);
    vec2 turned = mat2(cos(s.look.y), sin(s.look.y), -sin(s.look.y), cos(s.look.y)) * corner;
    float near = smoothstep(brunt_nearest_sprite, brunt_nearest_sprite + s.head.w, seen.z);
    return brunt_corner(vec3(seen.xy + turned * drawn * 2.0 / size, seen.z), vec3(corner, 0.0), near * pixels * pixels / (drawn * drawn));
}

vec2 brunt_heading_on_screen(vec2 pixels) {
    return dot(pixels, pixels) > 1e-8 ? normalize(pixels) : vec2(0.0, 1.0);
}

// The corner's y is -1 at the head and 1 at the tail. A ribbon's ends are square to its neighbours, and have no caps.
brunt_corner brunt_streak_corner(brunt_lens lens, vec2 size, brunt_sprite s, vec2 corner, bool is_ribbon) {
    highp vec3 ends[2] = vec3[2](s.head.xyz, s.head.xyz + s.tail.xyz);
    highp vec2 past = vec2(dot(ends[0] - lens.eye, lens.forward), dot(ends[1] - lens.eye, lens.forward)) - brunt_nearest_sprite;
    highp vec3 crossing = past.x != past.y ? mix(ends[0], ends[1], past.x / (past.x - past.y)) : ends[0];
    highp vec3 head = brunt_lens_project(lens, past.x > 0.0 ? ends[0] : crossing);
    highp vec3 tail = brunt_lens_project(lens, past.y > 0.0 ? ends[1] : crossing), own = corner.y < 0.0 ? head : tail;
    vec2 span = (tail.xy - head.xy) * size / 2.0, along = brunt_heading_on_screen(span);
    if (is_ribbon && corner.y > 0.0 && s.rotation.xyz != vec3(0.0))
        along = brunt_heading_on_screen((brunt_lens_project(lens, ends[1] + s.rotation.xyz).xy - tail.xy) * size);
    float pixels = (corner.y < 0.0 ? s.head.w : s.tail.w) * size.y / (2.0 * max(own.z, brunt_nearest_sprite) * lens.slopes.y);
    float drawn = max(pixels, 1.2), radii = length(span) / drawn;
    vec2 offset = (vec2(along.y, -along.x) * corner.x + (is_ribbon ? 0.0 : corner.y) * along) * drawn;
    bool shows = max(past.x, past.y) > 0.0 && (!is_ribbon || s.tail.xyz != vec3(0.0));
    float thinning = pixels / drawn * (is_ribbon ? 1.0 : (radii + pixels / drawn) / (radii + 1.0));
    return brunt_corner(vec3(own.xy + offset * 2.0 / size, own.z),
                        is_ribbon ? vec3(corner.x, 0.0, 0.0) : vec3(corner.x, corner.y < 0.0 ? -1.0 : radii + 1.0, radii),
                        shows ? thinning : 0.0);
}

// How much of a pixel a dot, a streak or a ribbon covers, from its `local`.
float brunt_dot_cover(vec3 local) {
    vec2 off = vec2(local.x, local.y - clamp(local.y, 0.0, local.z));
    float inside = max(1.0 - dot(off, off), 0.0);
    return inside * inside * (1.0 - 0.8 * clamp(local.y / max(local.z, 4.0), 0.0, 1.0));
}

// 0 where the scene hides a sprite, rising to 1 once the scene is `softness` metres behind it.
float brunt_soft_edge(highp float scene_range, highp float range, float softness) {
    return clamp((scene_range - range) / max(softness, 1e-4), 0.0, 1.0);
}

#endif
