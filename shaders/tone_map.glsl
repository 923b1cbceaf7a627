// From linear light to sRGB. Mid tones keep their colour; highlights roll off and fade towards white.

vec3 brunt_tone_map(vec3 light) {
    const float knee = 0.6, headroom = 1.0 - knee;
    float peak = max(max(light.r, light.g), max(light.b, 1e-6));
    float excess = max(peak - knee, 0.0);
    float rolled = peak - excess + headroom * excess / (excess + headroom);
    float lost = peak - rolled;
    vec3 color = clamp(mix(light * (rolled / peak), vec3(rolled), lost / (lost + 5.0)), 0.0, 1.0);
    return mix(12.92 * color, 1.055 * pow(color, vec3(1.0 / 2.4)) - 0.055, greaterThan(color, vec3(0.0031308)));
}
