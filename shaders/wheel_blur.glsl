// Radial blur for a shell that lies over a wheel's face and does not spin. Its twin is brunt_wheel_blur_tap.
//
// The picture is from brunt_wheel_picture, and `angle` and `blur` are from brunt_wheel_shell.
#ifndef BRUNT_WHEEL_BLUR_GLSL
#define BRUNT_WHEEL_BLUR_GLSL

const int brunt_blur_taps = 12;

vec2 brunt_wheel_blur_tap(vec2 uv, float angle, float blur, int tap) {
    const float full_arc = 1.3;
    float turn = angle + full_arc * blur * ((float(tap) + 0.5) / float(brunt_blur_taps) - 0.5);
    return 0.5 + mat2(cos(turn), -sin(turn), sin(turn), cos(turn)) * (uv - 0.5);
}

// Its alpha fades the shell in as the blur starts, and out towards the tyre.
vec4 brunt_wheel_blur(sampler2D picture, vec2 uv, float angle, float blur) {
    vec3 sum = vec3(0.0);
    for (int tap = 0; tap < brunt_blur_taps; tap++)
        sum += textureLod(picture, brunt_wheel_blur_tap(uv, angle, blur, tap), 0.0).rgb;
    float alpha = smoothstep(0.0, 0.2, blur) * (1.0 - smoothstep(0.38, 0.44, length(uv - 0.5)));
    return vec4(sum / float(brunt_blur_taps), alpha);
}

#endif
