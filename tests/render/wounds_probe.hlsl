// Gives back what wounds.hlsl makes of each vertex, as the GLSL in test_skin_shaders.c does.
#include "wounds.hlsl"

Texture2D<float4> bones : register(t1);
Texture2D<float4> wounds : register(t2);
Texture2D<float4> picture : register(t3);
SamplerState smoothly : register(s4);
cbuffer constants : register(b0) {
    float size, shows_cover;
};

float4 main(float3 rest : A0, float3 weights : A1, float2 first : A2, out float3 moved : B0, out float3 turned : B1) : SV_Position {
    uint4 parts = uint4(bones.Load(int3(2, first.x, 0)));
    uint2 own = parts.xz + parts.yw * 65536u;
    brunt_stamps stamps;
    stamps.picture = picture;
    stamps.smoothly = smoothly;
    brunt_cover c = brunt_wounds_cover(wounds, own, rest, brunt_skin_height(rest, size), stamps);
    moved = shows_cover > 0.0 ? float3(c.blood, c.wet, c.mud) : rest;
    turned = shows_cover > 0.0 ? float3(c.burn + 2.0 * c.ash, c.dry * c.blood, c.core + 2.0 * c.embers) : brunt_wounds_dent(wounds, own, rest);
    return 0.0;
}
