// Hairline cracks: fine near the breaks, coarse across faces, and spreading with time. Needs lattice_noise.glsl.
//
//     vec4 mask = texture(masks, atlas_uv);
//     color *= 1.0 - 0.8 * brunt_hairline(hairlines, mask.b, mask.a, rest_position, seconds_since_the_hit);

struct brunt_hairlines {
    highp vec3 origin; // m
    highp float speed; // m/s
    highp float fine, coarse, width; // m
};

// Roughly how far a point is from the nearest wall of a jagged Voronoi pattern, in cells.
highp float brunt_crack_distance(highp vec3 point) {
    point += 0.09 * brunt_lattice_noise(3.1 * point) + 0.03 * brunt_lattice_noise(9.7 * point);
    highp vec3 corner = floor(point), within = point - corner;
    highp float nearest = 8.0, second = 8.0;
    for (int k = 0; k < 27; k++) {
        highp vec3 side = vec3(k % 3, k / 3 % 3, k / 9) - 1.0;
        highp vec3 offset = side + 0.1 + 0.8 * brunt_lattice_draw(corner + side) - within;
        highp float square = dot(offset, offset);
        second = min(second, max(square, nearest));
        nearest = min(nearest, square);
    }
    return 0.5 * (sqrt(second) - sqrt(nearest));
}

highp float brunt_crack_line(highp vec3 position, highp float spacing, highp float width) {
    return width > 0.0 ? 1.0 - smoothstep(0.0, 1.0, brunt_crack_distance(position / spacing) * spacing / width) : 0.0;
}

highp float brunt_hairline(brunt_hairlines cracks, highp float edge, highp float curvature, highp vec3 position,
                           highp float time) {
    // Cracks thin out towards the front, so they seem to grow rather than fade in.
    highp float grown = clamp((cracks.speed * time - distance(position, cracks.origin)) / cracks.coarse, 0.0, 1.0);
    highp float near = max(1.0 - edge, 0.7 * abs(2.0 * curvature - 1.0));
    return max(brunt_crack_line(position, cracks.coarse, cracks.width * grown),
               brunt_crack_line(position, cracks.fine, 0.7 * cracks.width * grown * smoothstep(0.05, 0.7, near)));
}
