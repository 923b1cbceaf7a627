// Puts decals on a surface or on the ground.
#include "decals.glsl"

uniform highp sampler2D decals;

// Axes that lie in a surface, from how a position on it changes across the picture. The last one faces the camera.
mat3 axes_on(vec3 right, vec3 up) {
    vec3 first = normalize(right), facet = normalize(cross(first, normalize(up)));
    return mat3(first, cross(facet, first), facet);
}

// `rest` and `staged` are the same point, in the mesh's space and in the stage's. `upright` is -1 in a picture
// that is drawn upside down.
void lay_decals(vec3 rest, vec3 staged, float upright, inout vec3 paint, inout vec2 finish, inout vec3 facing) {
    vec3 right = dFdx(rest), up = upright * dFdy(rest);
    mat3 at_rest = axes_on(right, up), on_stage = axes_on(dFdx(staged), upright * dFdy(staged));
    // Far from the origin, neighbouring pixels can have one position.
    bool is_flat = !(length(cross(right, up)) > 1e-15);
    brunt_decal_cover cover = brunt_decals_cover(decals, rest, at_rest[2], sqrt(length(right) * length(up)));
    if (is_flat || !(cover.dust + cover.chip + cover.blood > 0.0))
        return;
    brunt_decal_look(cover, paint, finish);
    facing = normalize(facing + on_stage * (cover.tilt * at_rest));
}
