// Crumples a car by its rig's lattice, and moves its parts by their bones. Its twin is brunt_rig_vertices.
//
// Both textures are RGBA32F, and are uploaded as brunt_rig has them. The lattice is lattice_size[1] texels wide and
// lattice_size[0] * lattice_size[2] high. The bones are 3 wide, with a row for each part.
#ifndef BRUNT_CRUMPLE_GLSL
#define BRUNT_CRUMPLE_GLSL

struct brunt_lattice {
    vec3 origin;
    float spacing;
    ivec3 size;
};

// How far a point has moved, and in w how crumpled the metal is there.
vec4 brunt_crumple_move(highp sampler2D nodes, brunt_lattice lattice, vec3 rest) {
    vec3 place = clamp((rest - lattice.origin) / lattice.spacing, vec3(0.0), vec3(lattice.size - 1));
    ivec3 cell = min(ivec3(place), lattice.size - 2);
    vec3 t = place - vec3(cell);
    vec4 columns[4];
    for (int k = 0; k < 4; k++) {
        ivec2 at = ivec2(cell.y, (cell.z + k / 2) * lattice.size.x + cell.x + k % 2);
        columns[k] = mix(texelFetch(nodes, at, 0), texelFetch(nodes, at + ivec2(1, 0), 0), t.y);
    }
    return mix(mix(columns[0], columns[1], t.x), mix(columns[2], columns[3], t.x), t.z);
}

// What becomes of a short line through the point. It serves for a tangent.
vec3 brunt_crumple_stretch(highp sampler2D nodes, brunt_lattice lattice, vec3 rest, vec3 way) {
    vec3 reach = way * (0.35 * lattice.spacing);
    return 2.0 * reach +
           (brunt_crumple_move(nodes, lattice, rest + reach) - brunt_crumple_move(nodes, lattice, rest - reach)).xyz;
}

vec3 brunt_crumple_normal(highp sampler2D nodes, brunt_lattice lattice, vec3 rest, vec3 normal) {
    normal = normalize(normal);
    vec3 first = normalize(cross(abs(normal.y) < 0.7 ? vec3(0.0, 1.0, 0.0) : vec3(0.0, 0.0, 1.0), normal));
    vec3 turned = cross(brunt_crumple_stretch(nodes, lattice, rest, first),
                        brunt_crumple_stretch(nodes, lattice, rest, cross(normal, first)));
    return dot(turned, turned) > 0.0 ? normalize(turned) : normal;
}

struct brunt_bone {
    vec4 rotation;
    vec3 position;
    float size, softness, glow;
};

brunt_bone brunt_read_bone(highp sampler2D bones, int part) {
    vec4 place = texelFetch(bones, ivec2(1, part), 0), look = texelFetch(bones, ivec2(2, part), 0);
    return brunt_bone(texelFetch(bones, ivec2(0, part), 0), place.xyz, place.w, look.x, look.y);
}

vec3 brunt_bone_direction(brunt_bone bone, vec3 v) {
    return v + 2.0 * cross(bone.rotation.xyz, cross(bone.rotation.xyz, v) + bone.rotation.w * v);
}

vec3 brunt_bone_point(brunt_bone bone, vec3 crumpled) {
    return brunt_bone_direction(bone, crumpled * bone.size) + bone.position;
}

#endif
