// A vertex for each texel of a texture, over the finished picture, which is upside down.
#include "reference/stage.glsl"

uniform highp sampler2D sprites;
uniform mat4 to_clip;

flat out vec3 color;

void main() {
    int width = textureSize(sprites, 0).x;
    vec4 end = texelFetch(sprites, ivec2(gl_VertexID % width, gl_VertexID / width), 0);
    color = vec3((ivec3(end.w) >> ivec3(16, 8, 0)) & 255) / 255.0;
    gl_Position = to_clip * vec4((end.xyz - world_origin) / unit, 1.0) * vec4(1.0, -1.0, 1.0, 1.0);
}
