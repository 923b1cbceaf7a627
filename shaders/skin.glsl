// Linear blend skinning. Its twin is brunt_figure_skin.
//
// `bones` is RGBA32F, 3 wide, with a row for each bone: the quaternion and the position that take the reference pose to
// the posed one, and then the bone's mask of wounds, 16 bits to a channel and lowest first.
#ifndef BRUNT_SKIN_GLSL
#define BRUNT_SKIN_GLSL

// `is_point` is 1 for a position, and 0 for a normal or a tangent.
vec3 brunt_skin(highp sampler2D bones, ivec4 places, vec4 weights, vec3 v, float is_point) {
    vec3 sum = vec3(0.0);
    for (int k = 0; k < 4; k++) {
        vec4 q = texelFetch(bones, ivec2(0, places[k]), 0);
        vec3 turned = v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
        sum += weights[k] * (turned + is_point * texelFetch(bones, ivec2(1, places[k]), 0).xyz);
    }
    return sum;
}

highp uvec2 brunt_wound_mask(highp sampler2D bones, int bone) {
    highp uvec4 parts = uvec4(texelFetch(bones, ivec2(2, bone), 0));
    return parts.xz | parts.yw << 16;
}

#endif
