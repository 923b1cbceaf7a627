// The passes over a whole picture that come after lighting. A #define chooses one.
#include "reference/stage.glsl"
#include "bloom.glsl"
#include "motion_blur.glsl"
#include "tone_map.glsl"

uniform highp sampler2D source, ranges, second, third;
uniform mat4 earlier_to_clip;
uniform vec2 amount;

in vec2 screen;
out vec4 pixel;

void main() {
    vec2 uv = screen * 0.5 + 0.5;
    ivec2 at = ivec2(gl_FragCoord.xy);
    pixel = vec4(0.0, 0.0, 0.0, 1.0);
#if defined(CAMERA_MOTION)
    vec3 staged = eye + vec3(screen * lens.xy, -1.0) * (texelFetch(ranges, at, 0).r / unit) * mat3(to_view);
    vec4 earlier = earlier_to_clip * vec4(staged, 1.0);
    pixel.xy = earlier.w > 0.0 ? (screen - earlier.xy / earlier.w) * picture_size / 2.0 : vec2(0.0);
#elif defined(TILES)
    pixel.xy = brunt_longest_motion(source, at * int(amount.x), int(amount.x));
#elif defined(NEIGHBORS)
    pixel.xy = brunt_longest_motion(source, at - int(amount.x), 2 * int(amount.x) + 1);
    pixel.xy *= min(amount.y / max(length(pixel.xy), 1e-6), 1.0);
#elif defined(MOTION_BLUR)
    pixel.rgb = brunt_motion_blur(source, second, ranges, at, texelFetch(third, at / int(amount.x), 0).xy);
#elif defined(EXCESS)
    ivec2 last = textureSize(source, 0) - 1;
    for (int i = 0; i < 4; i++)
        pixel.rgb += brunt_bloom_excess(texelFetch(source, min(2 * at + ivec2(i & 1, i >> 1), last), 0).rgb * exposure) / 4.0;
#elif defined(BLUR)
    pixel = vec4(brunt_bloom_blur(source, uv, amount.x), 0.0);
#elif defined(STREAK)
    pixel.rgb = brunt_bloom_streak(source, uv, amount.x);
#else
    // Upside down, so that the picture is read back top row first.
    uv.y = 1.0 - uv.y;
    vec3 light = texelFetch(source, ivec2(at.x, int(picture_size.y) - 1 - at.y), 0).rgb * exposure;
    pixel.rgb = brunt_tone_map(light + amount.x * textureLod(second, uv, 0.0).rgb + amount.y * textureLod(third, uv, 0.0).rgb);
#endif
}
