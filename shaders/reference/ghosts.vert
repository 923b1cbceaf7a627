// The sprites of a dodge, by transform feedback: one for each triangle in each ghost, coloured from where that triangle
// is in the lit scene.
#include "reference/world.glsl"
#include "lattice_noise.glsl"
#include "dodge.glsl"
#include "skin.glsl"

uniform highp sampler2D source, ranges, vat_mask;
uniform brunt_dodge dodge;
uniform mat4 to_stage;
uniform vec3 mesh_center;

layout(location = 0) in vec4 in_middle; // With the area.
layout(location = 1) in vec4 in_normal;
layout(location = 2) in vec4 in_bones;
layout(location = 3) in vec4 in_weights;

out vec4 texel0, texel1, texel2, texel3, texel4;

void main() {
    brunt_lens view = world_lens();
    vec3 local = brunt_skin(vat_mask, ivec4(in_bones), in_weights, in_middle.xyz, 1.0) - mesh_center;
    vec3 at = world_origin + unit * (to_stage * vec4(local, 1.0)).xyz;
    vec3 normal = normalize(mat3(to_stage) * brunt_skin(vat_mask, ivec4(in_bones), in_weights, in_normal.xyz, 0.0));
    float radius = min(1.6 * sqrt(in_middle.w), dodge.height / 20.0), area = max(min(in_middle.w, radius * radius), 1e-12);

    // From a little inside, so that the outline does not pick up what is behind the figure.
    vec3 seen = brunt_lens_project(view, at - normal * dodge.height / 120.0);
    vec2 uv = seen.xy * 0.5 + 0.5;
    bool is_drawn = abs(textureLod(ranges, uv, 0.0).r - seen.z) < dodge.height / 3.0 && max(abs(seen.x), abs(seen.y)) < 1.0;

    vec2 lean = brunt_ghost_lean(dodge, float(gl_InstanceID), dodge.time);
    vec3 head = brunt_bend(dodge, lean, at);
    vec3 tail = brunt_bend(dodge, brunt_ghost_lean(dodge, float(gl_InstanceID), dodge.time - dodge.smear), at) - head;
    bool faces_eye = dot(brunt_bend(dodge, lean, at + normal * 0.01) - head, view.eye - head) > 0.0;
    float opacity = brunt_ghost_opacity(dodge, area, radius, length(tail));
    radius = is_drawn && faces_eye ? radius : 0.0;
    texel0 = vec4(head, radius);
    texel1 = vec4(tail, radius);
    texel2 = vec4(textureLod(source, uv, 0.0).rgb, opacity);
    texel3 = vec4(0.0, 0.0, opacity, 0.0);
    texel4 = vec4(0.0);
}
