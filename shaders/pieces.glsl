// Moves each piece of a fractured model by a pose from a texture, so that thousands are one draw call.
//
// The texture is RGBA32F and of even width, with two texels for each piece: a quaternion, and then a translation. They
// take a vertex from where it lies at rest: the translation is the pose's position, less the turned centre of mass.
#ifndef BRUNT_PIECES_GLSL
#define BRUNT_PIECES_GLSL

struct brunt_piece_pose {
    vec4 rotation;
    vec3 translation;
};

brunt_piece_pose brunt_read_piece_pose(highp sampler2D poses, int piece) {
    // In floats, since a software rasteriser divides integers one at a time.
    int width = textureSize(poses, 0).x, row = int((float(2 * piece) + 1.0) / float(width));
    ivec2 at = ivec2(2 * piece - row * width, row);
    return brunt_piece_pose(texelFetch(poses, at, 0), texelFetch(poses, at + ivec2(1, 0), 0).xyz);
}

vec3 brunt_piece_direction(brunt_piece_pose pose, vec3 v) {
    return v + 2.0 * cross(pose.rotation.xyz, cross(pose.rotation.xyz, v) + pose.rotation.w * v);
}

vec3 brunt_piece_point(brunt_piece_pose pose, vec3 rest) {
    return brunt_piece_direction(pose, rest) + pose.translation;
}

#endif
