// One particle for each vertex, by transform feedback. A #define chooses whether it is born, moved or made ready to draw.
#include "reference/world.glsl"
#include "lattice_noise.glsl"
#include "sprites.glsl"
#include "particles.glsl"

uniform highp sampler2D ranges, second, third; // The depth, each shard's first turn, and the emitter.
uniform brunt_birth birth;
uniform vec4 gravity_and_ground, wind_and_phase, laying_flat;
uniform float seconds, sees_depths;

layout(location = 0) in vec4 in_position;
layout(location = 1) in vec4 in_velocity;
layout(location = 2) in vec4 in_traits;

out vec4 texel0, texel1, texel2, texel3, texel4;

vec4 then(vec4 a, vec4 b) {
    return vec4(b.w * a.xyz + a.w * b.xyz + cross(b.xyz, a.xyz), a.w * b.w - dot(a.xyz, b.xyz));
}

void main() {
    brunt_particle p = brunt_particle(in_position, in_velocity, in_traits);
#if defined(BEAR)
    p = brunt_bear_particle(third, birth, gl_VertexID);
#elif defined(MOVE)
    if (p.position.w > 0.0) {
        brunt_move_particle(third, p, gravity_and_ground.xyz, wind_and_phase.xyz, wind_and_phase.w, seconds);
        brunt_collide_particle(third, p, vec4(0.0, 1.0, 0.0, gravity_and_ground.w));
        if (sees_depths > 0.0)
            brunt_collide_particle(third, p, brunt_plane_in_depths(world_lens(), ranges, p, seconds));
    }
#endif
    texel0 = p.position, texel1 = p.velocity, texel2 = p.traits;
#if defined(SPRITE) || defined(SHARD)
    brunt_sprite s = brunt_particle_sprite(third, p, seconds);
    texel0 = s.head, texel1 = s.tail, texel2 = s.color, texel3 = s.look, texel4 = s.rotation;
#endif
#ifdef SHARD
    int width = textureSize(second, 0).x;
    vec4 first = texelFetch(second, ivec2(gl_VertexID % width, gl_VertexID / width), 0);
    texel0 = then(brunt_blend_turns(first, laying_flat, brunt_particle_rest(p, p.velocity.w - p.position.w)), s.rotation);
    texel1 = s.head;
#endif
}
