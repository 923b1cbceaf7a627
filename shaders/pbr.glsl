// The glTF metallic-roughness surface, under one distant light and under a sky.

struct brunt_surface {
    vec3 diffuse;
    vec3 specular; // Reflectance when seen head on.
    float roughness;
    vec3 normal;
};

brunt_surface brunt_make_surface(vec3 color, float metallic, float roughness, vec3 normal) {
    // A smoother surface would have a highlight smaller than a pixel, which sparkles.
    const float smoothest = 0.08;
    return brunt_surface(color * (1.0 - metallic), mix(vec3(0.04), color, metallic), clamp(roughness, smoothest, 1.0),
                         normal);
}

float brunt_grazing(float cosine) {
    float away = 1.0 - clamp(cosine, 0.0, 1.0);
    return away * away * away * away * away;
}

// GGX with Smith's masking, over Lambert. A light of strength 1 makes a matt white surface that faces it 1.
vec3 brunt_direct_light(brunt_surface surface, vec3 to_eye, vec3 to_light) {
    vec3 halfway = normalize(to_eye + to_light);
    float lit = max(dot(surface.normal, to_light), 0.0);
    float seen = max(dot(surface.normal, to_eye), 1e-3);
    float aligned = max(dot(surface.normal, halfway), 0.0);
    float alpha = surface.roughness * surface.roughness;
    float spread = alpha / (aligned * aligned * (alpha * alpha - 1.0) + 1.0);
    float unmasked = 0.5 / mix(2.0 * lit * seen, lit + seen, alpha);
    vec3 fresnel = mix(surface.specular, vec3(1.0), brunt_grazing(dot(halfway, to_eye)));
    return ((1.0 - fresnel) * surface.diffuse + fresnel * spread * spread * unmasked) * lit;
}

// `around` is the mean light on the normal's side; `mirrored` is the light along the reflected ray.
vec3 brunt_ambient_light(brunt_surface surface, vec3 to_eye, vec3 around, vec3 mirrored) {
    float gloss = 1.0 - surface.roughness;
    vec3 edge = max(surface.specular, vec3(gloss * gloss));
    vec3 fresnel = mix(surface.specular, edge, brunt_grazing(dot(surface.normal, to_eye)));
    return (1.0 - fresnel) * surface.diffuse * around + fresnel * mix(around, mirrored, gloss);
}
