// What every pass knows of a picture: br_stage_uniforms, field for field.
//
// Stage space is the world moved to the camera's target and divided by the camera's distance from it, so that no
// shader depends on a model's size or on how far it is from the origin.

layout(std140) uniform stage {
    mat4 to_view;
    mat4 to_sun_map;      // To UV and depth.
    mat4 to_far_map;      // Likewise.
    mat4 to_overhead_map; // Likewise.
    vec4 lens;            // See occlusion.glsl.
    vec3 eye;
    float exposure;
    vec3 to_sun;
    float sun_map_texel; // Its width in stage space.
    vec2 grid_offset;
    float grid_density; // Lines per unit.
    float ground_height;
    float ground_radius;
    float supersampling;
    float shadows, occlusion, ground; // Each 0 or 1.
    float unit;                       // m
    vec2 picture_size;                // pixels
    vec3 world_origin;                // m
    vec4 light_places[4]; // With their radii. Those that are not in use are black.
    vec4 light_colors[4];
    float far_map_texel; // 0 if there is none.
    float haze;          // Per unit.
};
