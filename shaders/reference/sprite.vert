// Six vertices for each sprite of a texture.
#include "reference/world.glsl"
#include "sprites.glsl"
#include "pyro.glsl"

uniform highp sampler2D sprites;
uniform vec4 book_layout;
uniform float plays_once;

out vec3 local;
out vec3 depth; // Its range, its radius and its weight.
out vec4 color;
flat out vec4 look; // Its frames' blend, its glow, and the sun's side.
flat out vec4 corners;
#ifdef WAKE
flat out vec3 wake_axis;
#endif

void main() {
    int place = gl_VertexID % 6;
    vec2 corner = vec2(place == 1 || place == 2 || place == 4 ? 1.0 : -1.0, place == 2 || place > 3 ? 1.0 : -1.0);
    brunt_sprite s = brunt_read_sprite(sprites, gl_VertexID / 6);
    brunt_lens view = world_lens();
    color = s.color;
    look = vec4(0.0, s.look.z, 0.0, 0.0);
    corners = vec4(0.0);
#if defined(STREAK)
    brunt_corner c = brunt_streak_corner(view, picture_size, s, corner, false);
#elif defined(RIBBON)
    brunt_corner c = brunt_streak_corner(view, picture_size, s, corner, true);
    color.a = corner.y > 0.0 ? s.rotation.w : color.a;
#elif defined(WAKE)
    corners = s.head;
    wake_axis = s.tail.xyz / max(s.head.w, 1e-9);
    s.head.w *= 1.4; // Perspective draws it out towards the picture's corners.
    brunt_corner c = brunt_sprite_corner(view, picture_size, s, corner);
#else
    brunt_corner c = brunt_sprite_corner(view, picture_size, s, corner);
    float mirror = s.look.w > 0.5 ? -1.0 : 1.0;
    float frame = plays_once > 0.0 ? s.look.x * (book_layout.z - 1.0 + book_layout.w) : s.look.x + book_layout.w * 2.0 * s.look.w * book_layout.z;
    c.local.x *= mirror;
    corners = brunt_flipbook_corners(book_layout, frame, look.x);
    look.z = mirror * dot(to_sun, view.right * cos(s.look.y) + view.up * sin(s.look.y));
#endif
    local = c.local;
    depth = vec3(c.seen.z, s.head.w, c.weight);
    gl_Position = s.head.w + s.tail.w > 0.0 && c.seen.z > 0.0 ? vec4(c.seen.xy, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
