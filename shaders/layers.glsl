// Layers under a surface, such as asphalt over rubble over concrete. Needs lattice_noise.glsl.
//
//     float depth = texture(masks, atlas_uv).g * depth_range;
//     vec4 weights = brunt_layer_weights(layers, depth, rest_position);
//     vec3 color = weights.x * asphalt + weights.y * rubble + weights.z * third + weights.w * concrete;

struct brunt_layers {
    highp vec3 bottoms; // m down to the underside of each
    highp float ragged; // m by which the boundaries wander
};

highp vec4 brunt_layer_weights(brunt_layers layers, highp float depth, highp vec3 position) {
    highp float ragged = max(layers.ragged, 1e-6);
    highp float wander = 0.7 * brunt_lattice_noise(position / (5.0 * ragged)).x +
                         0.5 * brunt_lattice_noise(position / (1.5 * ragged)).y;
    highp vec3 below = smoothstep(-0.25, 0.25, (depth - layers.bottoms) / ragged + wander);
    return vec4(1.0, below) - vec4(below, 0.0);
}
