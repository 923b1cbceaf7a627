// Masked VAT playback for a vertex shader, in GLSL 3.30 and GLSL ES 3.00. It reads rigid VAT 3.0 textures in HDR mode.
//
//     vec3 pivot = brunt_vat_pivot(uv2, uv3);
//     brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, mask, uv1, pivot, clock, frame_rate);
//     vec3 moved = brunt_vat_point(pose, pivot, position);
//     vec3 turned = brunt_vat_direction(pose, normal);
//
// Declare the three samplers highp. The C twins are brunt_vat_sample and brunt_masked_vat_pose: change them together.

struct brunt_vat_pose {
    vec3 position; // Where the pivot is.
    vec4 rotation; // A unit quaternion: the turn about the pivot since rest.
};

vec3 brunt_vat_pivot(vec2 uv2, vec2 uv3) {
    return vec3(uv2.x, uv3);
}

// The rotation texel leaves out the quaternion's largest component, and has w in its place. Position alpha says which.
brunt_vat_pose brunt_vat_fetch(highp sampler2D positions, highp sampler2D rotations, ivec2 texel) {
    vec4 position = texelFetch(positions, texel, 0);
    vec3 kept = texelFetch(rotations, texel, 0).xyz;
    vec4 q = vec4(kept, sqrt(max(0.0, 1.0 - dot(kept, kept))));
    int dropped = int(position.w * 4.0);
    // Godot needs the brackets.
    return brunt_vat_pose(position.xyz, dropped == 0 ? q : (dropped == 1 ? q.wyzx : (dropped == 2 ? q.xwzy : q.xywz)));
}

// Plain VAT playback, blended between frames and held at both ends. `texel` is the piece's in frame 0.
brunt_vat_pose brunt_vat_sample(highp sampler2D positions, highp sampler2D rotations, ivec2 texel, int rows_per_frame,
                                float frame) {
    int last = textureSize(positions, 0).y / rows_per_frame - 1;
    float held = clamp(frame, 0.0, float(last));
    int whole = int(held);
    float share = held - float(whole);
    brunt_vat_pose a = brunt_vat_fetch(positions, rotations, texel + ivec2(0, whole * rows_per_frame));
    brunt_vat_pose b = brunt_vat_fetch(positions, rotations, texel + ivec2(0, min(whole + 1, last) * rows_per_frame));
    vec4 nearer = dot(a.rotation, b.rotation) < 0.0 ? -b.rotation : b.rotation;
    return brunt_vat_pose(a.position + (b.position - a.position) * share,
                          normalize(a.rotation + (nearer - a.rotation) * share));
}

// `clock` comes from brunt_masked_vat_clock, and `mask` from brunt_masked_vat_mask.
brunt_vat_pose brunt_masked_vat_pose(highp sampler2D positions, highp sampler2D rotations, highp sampler2D mask,
                                     vec2 uv1, vec3 pivot, float clock, float frame_rate) {
    ivec2 texel = ivec2(uv1 * vec2(textureSize(positions, 0)));
    int rows_per_frame = textureSize(mask, 0).y;
    // The marker triangles of an exported mesh lie past the mask. They are hidden by being sent so far away
    // that their corners round to one point.
    if (texel.y >= rows_per_frame)
        return brunt_vat_pose(vec3(1e15), vec4(0.0, 0.0, 0.0, 1.0));
    float start = texelFetch(mask, texel, 0).x;
    if (start == 0.0)
        return brunt_vat_pose(pivot, vec4(0.0, 0.0, 0.0, 1.0));
    return brunt_vat_sample(positions, rotations, texel, rows_per_frame, (clock - start) * frame_rate);
}

// How far a rotation moves the tip of a vector.
vec3 brunt_vat_swing(vec4 q, vec3 v) {
    return 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// For normals and tangents.
vec3 brunt_vat_direction(brunt_vat_pose pose, vec3 direction) {
    return direction + brunt_vat_swing(pose.rotation, direction);
}

// Written as an offset, which is exactly zero for a standing piece, so that no crack opens between neighbours.
vec3 brunt_vat_point(brunt_vat_pose pose, vec3 pivot, vec3 point) {
    return point + (brunt_vat_swing(pose.rotation, point - pivot) + (pose.position - pivot));
}
