// Masked VAT playback in HLSL, for Shader Model 4 and later. It reads a rigid VAT 3.0 of full or half floats, padded or not.
// Define BRUNT_UNITY or BRUNT_UNREAL first for an export to that engine. Everything is then in the engine's object space.
//
//     float3 pivot = brunt_vat_pivot(uv2, uv3);
//     brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, mask, uv1, pivot, clock, clip);
//     float3 moved = brunt_vat_point(pose, pivot, position);
//     float3 turned = brunt_vat_direction(pose, normal);
//
// `clip` is piece_count, frame_count and fps from bounds.json. The C twin is brunt_masked_vat_pose.
#ifndef BRUNT_MASKED_VAT_HLSL
#define BRUNT_MASKED_VAT_HLSL

static const int brunt_vat_widest = 1024;

struct brunt_vat_pose {
    float3 position; // Where the pivot is.
    float4 rotation; // A unit quaternion: the turn about the pivot since rest.
};

// The UVs keep glTF's axes, and Unity's V runs up.
float3 brunt_vat_pivot(float2 uv2, float2 uv3) {
#if defined(BRUNT_UNITY)
    return float3(-uv2.x, uv3.x, 1.0 - uv3.y);
#elif defined(BRUNT_UNREAL)
    return float3(uv2.x, uv3.y, uv3.x);
#else
    return float3(uv2.x, uv3);
#endif
}

// The texel leaves out the quaternion's largest component. Position alpha says which, by its name in glTF's axes.
brunt_vat_pose brunt_vat_fetch(Texture2D<float4> positions, Texture2D<float4> rotations, int2 texel) {
#if defined(BRUNT_UNITY)
    uint width, height;
    positions.GetDimensions(width, height);
    texel.y = int(height) - 1 - texel.y;
#endif
    float4 place = positions.Load(int3(texel, 0));
    float3 kept = rotations.Load(int3(texel, 0)).xyz;
    float4 q = float4(kept, sqrt(max(0.0, 1.0 - dot(kept, kept))));
    int dropped = int(place.w * 4.0);
    brunt_vat_pose pose;
    pose.position = place.xyz;
#if defined(BRUNT_UNITY)
    pose.rotation = dropped == 0 ? q : dropped == 1 ? q.wyzx
                  : dropped == 2 ? float4(q.x, -q.w, q.z, -q.y) : float4(q.xy, -q.wz);
#elif defined(BRUNT_UNREAL)
    pose.rotation = dropped == 0 ? q : dropped == 1 ? float4(-q.w, q.yz, -q.x)
                  : dropped == 2 ? float4(q.xy, -q.wz) : float4(q.x, -q.w, q.z, -q.y);
#else
    pose.rotation = dropped == 0 ? q : dropped == 1 ? q.wyzx : dropped == 2 ? q.xwzy : q.xywz;
#endif
    return pose;
}

// `mask` has a float for each piece, in rows of up to 1,024: 0 while it stands, and then the clock's reading at its frame 0.
brunt_vat_pose brunt_masked_vat_pose(Texture2D<float4> positions, Texture2D<float4> rotations, Texture2D<float4> mask,
                                     float2 uv1, float3 pivot, float clock, float3 clip) {
    int pieces = int(clip.x), last = int(clip.y) - 1, rows = (pieces + brunt_vat_widest - 1) / brunt_vat_widest;
#if defined(BRUNT_UNITY)
    uv1.y = 1.0 - uv1.y;
#endif
    int2 texel = int2(uv1 * float2(min(pieces, brunt_vat_widest), rows * (last + 1)));
    float start = texel.y < rows ? mask.Load(int3(texel, 0)).x : 0.0;
    brunt_vat_pose pose;
    // The marker triangles lie past the mask. They are sent so far away that their corners round to one point.
    pose.position = texel.y < rows ? pivot : float3(1e15, 1e15, 1e15);
    pose.rotation = float4(0.0, 0.0, 0.0, 1.0);
    if (start != 0.0) {
        float frame = clamp((clock - start) * clip.z, 0.0, float(last));
        brunt_vat_pose a = brunt_vat_fetch(positions, rotations, texel + int2(0, int(frame) * rows));
        brunt_vat_pose b = brunt_vat_fetch(positions, rotations, texel + int2(0, min(int(frame) + 1, last) * rows));
        pose.position = lerp(a.position, b.position, frac(frame));
        pose.rotation = normalize(lerp(a.rotation, dot(a.rotation, b.rotation) < 0.0 ? -b.rotation : b.rotation, frac(frame)));
    }
    return pose;
}

float3 brunt_vat_swing(float4 q, float3 v) {
    return 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

// For normals and tangents.
float3 brunt_vat_direction(brunt_vat_pose pose, float3 direction) {
    return direction + brunt_vat_swing(pose.rotation, direction);
}

// Written as an offset, which is exactly zero for a standing piece, so that no crack opens between neighbours.
float3 brunt_vat_point(brunt_vat_pose pose, float3 pivot, float3 place) {
    return place + (brunt_vat_swing(pose.rotation, place - pivot) + (pose.position - pivot));
}

#endif
