// Gives back what masked_vat.hlsl makes of each vertex. Unity's goes through its Shader Graph node.
#ifdef THROUGH_NODE
struct UnityTexture2D {
    Texture2D<float4> tex;
};
#include "MaskedVatNode.hlsl"
#else
#include "masked_vat.hlsl"
#endif

Texture2D<float4> positions : register(t1);
Texture2D<float4> rotations : register(t2);
Texture2D<float4> mask : register(t3);
cbuffer constants : register(b0) {
    float3 clip_info;
    float clock;
};

float4 main(float3 place : A0, float3 normal : A1, float2 uv1 : A2, float2 uv2 : A3, float2 uv3 : A4, out float3 moved : B0,
            out float3 turned : B1) : SV_Position {
#ifdef THROUGH_NODE
    UnityTexture2D a, b, c;
    a.tex = positions;
    b.tex = rotations;
    c.tex = mask;
    float3 tangent;
    BruntMaskedVat_float(a, b, c, uv1, uv2, uv3, clock, clip_info, place, normal, normal, moved, turned, tangent);
#else
    float3 pivot = brunt_vat_pivot(uv2, uv3);
    brunt_vat_pose pose = brunt_masked_vat_pose(positions, rotations, mask, uv1, pivot, clock, clip_info);
    moved = brunt_vat_point(pose, pivot, place);
    turned = brunt_vat_direction(pose, normal);
#endif
    return 0.0;
}
