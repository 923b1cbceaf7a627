// From linear light to sRGB. Shadows deepen a little, mid tones keep their colour, and highlights roll off to white.

vec3 brunt_tone_map(vec3 light) {
    const float knee = 0.6, headroom = 1.0 - knee, toe = 0.018;
    // Takes off the veil that reflected sky lays over every dark colour.
    float least = max(min(min(light.r, light.g), light.b), 0.0);
    light -= toe * least / (least + 1.5 * toe);
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float excess = max(peak - knee, 0.0);
    float rolled = peak - excess + headroom * excess / (excess + headroom);
    float lost = peak - rolled;
    vec3 color = clamp(mix(light * (rolled / peak), vec3(rolled), lost / (lost + 5.0)), 0.0, 1.0);
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}
