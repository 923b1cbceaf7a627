// What surface.vert hands to surface.frag. Centroid sampling keeps a sliver's edge pixels from reading beyond it.

#if defined(LIT) || defined(CUT_OUT)
centroid VARYING vec4 color;
#endif
#ifdef LIT
VARYING vec3 position;
centroid VARYING vec3 normal;
#endif
#ifdef BASE_COLOR_MAP
VARYING vec2 base_color_uv;
#endif
#ifdef METALLIC_ROUGHNESS_MAP
VARYING vec2 metallic_roughness_uv;
#endif
#ifdef NORMAL_MAP
VARYING vec2 normal_uv;
VARYING vec4 tangent;
#endif
#ifdef OCCLUSION_MAP
VARYING vec2 occlusion_uv;
#endif
#ifdef EMISSIVE_MAP
VARYING vec2 emissive_uv;
#endif
