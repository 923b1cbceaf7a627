// Puts the damage map and the holes on a surface, for surface.frag.
#include "flat_noise.glsl"
#include "damage.glsl"
#include "holes.glsl"

uniform sampler2D canvas;             // The damage map.
uniform highp sampler2D vat_rotations; // The holes.
uniform brunt_damage_look damage_look;
uniform vec3 paints[8];
uniform float map_width; // m
uniform int hole_count;

// Tilts a normal by the slope of a depth, which is in the same units as the position.
vec3 dented(vec3 facing, float depth) {
    vec3 right = dFdx(position), up = dFdy(position), across = cross(up, facing), along = cross(facing, right);
    float area = dot(right, across);
    return abs(area) > 0.0 ? normalize(facing + (dFdx(depth) * across + dFdy(depth) * along) / area) : facing;
}

void wear(inout vec4 paint, inout vec2 finish, inout vec3 facing) {
    float pixel_size = max(0.5 * (length(dFdx(worn_position)) + length(dFdy(worn_position))), 1e-6);
    float to_stage = 0.5 * (length(dFdx(position)) + length(dFdy(position))) / pixel_size;
    brunt_damage mapped = brunt_damage(0.0, 0.0, 0.0, 0, 0);
    brunt_paintwork work = brunt_paintwork(vec3(0.0), 0.0, 0.0, 0.0, 0.0, 0.0);
    brunt_piercing hole = brunt_piercing(0.0, 0.0, 0.0, 0.0, 0.0);
#ifdef DAMAGE_MAP
    mapped = brunt_read_damage(canvas, damage_uv);
    work = brunt_paintwork_at(damage_look, mapped, damage_uv * map_width, pixel_size);
#endif
#ifdef HOLES
    hole = brunt_piercing_at(vat_rotations, hole_count, coat, worn_position, pixel_size);
    facing = dented(facing, hole.depth * to_stage);
#endif
    facing = normalize(facing + work.tilt - facing * dot(work.tilt, facing));
    if (coat > 1.5) {
        float white = max(hole.crack, max(work.crack, 0.35 * work.dull));
        paint = mix(paint, vec4(0.78, 0.86, 0.84, 1.0), 0.9 * white);
        finish = mix(finish, vec2(0.0, 0.6), white);
#ifdef BLEND
        paint.a *= 1.0 - hole.bore;
#endif
    } else {
        work.primer = max(work.primer, hole.primer);
        work.bare = max(work.bare, hole.bare);
        vec3 worn = paint.rgb;
        brunt_wear_paint(damage_look, work, paints[mapped.paint], worn, finish);
        paint.rgb = worn;
    }
    // Black metal reflects nothing at all.
    paint.rgb *= 1.0 - hole.bore;
    finish = mix(finish, vec2(1.0), hole.bore);
}
