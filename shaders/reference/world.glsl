// For the passes that work in the world's own metres.
#include "reference/stage.glsl"
#include "lens.glsl"

brunt_lens world_lens() {
    mat3 axes = transpose(mat3(to_view));
    return brunt_lens(world_origin + eye * unit, axes[0], axes[1], -axes[2], lens.xy);
}
