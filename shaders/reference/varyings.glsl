// What surface.vert hands to surface.frag.

#if defined(LIT) || defined(CUT_OUT)
VARYING vec4 color;
#endif
#ifdef LIT
VARYING vec3 position;
VARYING vec3 normal;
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
#ifdef HAIRLINES
VARYING vec2 mask_uv;
VARYING vec3 rest_position;
#endif
#if defined(BONES) && defined(LIT)
VARYING vec2 damage; // How crumpled it is, and whether it flashes.
#endif
#if defined(DAMAGE_MAP) || defined(HOLES)
#define MARKED
VARYING vec2 damage_uv;
flat VARYING float coat;
#endif
#ifdef MOTION
VARYING vec4 earlier;
#endif
#if defined(MARKED) || defined(DISSOLVE) || defined(RAIN) || defined(EROSION) || defined(DECALS)
#define AT_REST
VARYING vec3 worn_position;
#endif
#if defined(SHARDS) && defined(LIT)
VARYING float broken_edge;
#endif
#if (defined(WOUNDS) || defined(CANVAS)) && defined(LIT)
#define STAINED
VARYING vec3 skin_position;
VARYING vec2 canvas_uv;
flat VARYING highp uvec2 wound_mask;
#endif
