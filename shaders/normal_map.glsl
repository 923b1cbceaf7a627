// Tangent-space normal maps as glTF has them: red is right in the image, and green is up. Fragment shaders only.

// A tangent of zero is worked out from how the position and the UV change across the screen.
vec3 brunt_map_normal(vec3 texel, float scale, vec3 normal, vec4 tangent, vec3 position, vec2 uv) {
    vec3 across = dFdx(position), upward = dFdy(position);
    vec2 uv_across = dFdx(uv), uv_upward = dFdy(uv);
    float winding = sign(uv_across.x * uv_upward.y - uv_across.y * uv_upward.x);
    vec3 along_u = winding * (across * uv_upward.y - upward * uv_across.y);
    vec3 along_v = winding * (upward * uv_across.x - across * uv_upward.x);

    bool given = dot(tangent.xyz, tangent.xyz) > 0.01;
    vec3 right = given ? tangent.xyz : along_u;
    right -= normal * dot(normal, right);
    float right_length = length(right);
    if (!(right_length > 0.0))
        return normal;
    right /= right_length;
    vec3 up = cross(normal, right);
    // V runs down the image.
    up *= (given ? tangent.w : -dot(up, along_v)) < 0.0 ? -1.0 : 1.0;

    vec3 bend = texel * 2.0 - 1.0;
    return normalize((right * bend.x + up * bend.y) * scale + normal * max(bend.z, 1e-3));
}
