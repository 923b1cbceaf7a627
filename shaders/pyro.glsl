// Plays and shades flipbooks. Every result is premultiplied, and in linear light.
#ifndef BRUNT_PYRO_GLSL
#define BRUNT_PYRO_GLSL

// The corners of the two frames that a sprite's `frame` lies between, in the first four; and how far it is towards the
// second. `layout_of` holds the columns, the rows, the frames, and 1 if it loops. `frame` is a number, and not a share.
vec4 brunt_flipbook_corners(vec4 layout_of, float frame, out float blend) {
    frame = layout_of.w > 0.0 ? mod(frame, layout_of.z) : clamp(frame, 0.0, layout_of.z - 1.0);
    blend = fract(frame);
    vec2 both = floor(frame) + vec2(0.0, 1.0);
    both.y = both.y < layout_of.z ? both.y : layout_of.w > 0.0 ? 0.0 : both.x;
    vec2 rows = floor((both + 0.5) / layout_of.x), columns = both - rows * layout_of.x;
    return vec4(columns.x, rows.x, columns.y, rows.y) / layout_of.xyxy;
}

// `local` is from -1 to 1 over the sprite, with y upwards.
vec4 brunt_flipbook_texel(sampler2D book, vec2 grid, vec4 corners, float blend, vec2 local) {
    vec2 within = (vec2(0.495, -0.495) * local + 0.5) / grid;
    return mix(texture(book, corners.xy + within), texture(book, corners.zw + within), blend);
}

// The lookup table is one row, which is read from the middle of its first texel to the middle of its last.
vec3 brunt_look_up(sampler2D table, float value) {
    float width = float(textureSize(table, 0).x);
    return textureLod(table, vec2((value * (width - 1.0) + 0.5) / width, 0.5), 0.0).rgb;
}

// Smoke is lit as a diffuse surface, by the sky and by a sun that is `sun_side` towards its right, from -1 to 1.
// Temperature picks the fire's colour, and is its emission.
vec4 brunt_shade_pyro(vec4 texel, vec3 albedo, vec3 sky, vec3 sun, float sun_side, sampler2D table, float glow) {
    float sunlit = max(texel.r * texel.r + 0.9 * sun_side * (texel.b - 0.5), 0.0);
    return vec4(albedo * (sky * (0.25 + 0.9 * texel.r) + sun * sunlit) + brunt_look_up(table, texel.g) * glow, 1.0) * texel.a;
}

// For a grey flipbook's value, or a dot's cover. `light` is what falls on it.
vec4 brunt_shade_grey(float value, vec3 color, float opacity, float glow, vec3 light) {
    return vec4(color * (light * opacity + glow), opacity) * value;
}

#endif
