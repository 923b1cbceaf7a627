// A Custom Function node for Shader Graph, in the vertex stage. Its name is BruntMaskedVat, and it needs masked_vat.hlsl beside it.
#ifndef BRUNT_MASKED_VAT_NODE
#define BRUNT_MASKED_VAT_NODE

#define BRUNT_UNITY
#include "masked_vat.hlsl"

void BruntMaskedVat_float(UnityTexture2D Positions, UnityTexture2D Rotations, UnityTexture2D Mask, float2 UV1, float2 UV2,
                          float2 UV3, float Clock, float3 Clip, float3 Position, float3 Normal, float3 Tangent,
                          out float3 NewPosition, out float3 NewNormal, out float3 NewTangent) {
    float3 pivot = brunt_vat_pivot(UV2, UV3);
    brunt_vat_pose pose = brunt_masked_vat_pose(Positions.tex, Rotations.tex, Mask.tex, UV1, pivot, Clock, Clip);
    NewPosition = brunt_vat_point(pose, pivot, Position);
    NewNormal = brunt_vat_direction(pose, Normal);
    NewTangent = brunt_vat_direction(pose, Tangent);
}

#endif
