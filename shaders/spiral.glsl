// Points that cover a disc evenly, by steps of the golden angle. They need no table and no noise.

vec2 brunt_spiral_turn(vec2 direction) {
    return mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * direction;
}

// 0 to 1.
float brunt_spiral_radius(int index, int count) {
    return sqrt((float(index) + 0.5) / float(count));
}
