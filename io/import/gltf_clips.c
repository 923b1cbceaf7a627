// A glTF file's animations. Assimp is not shown them, since it takes every curve for a straight line.
#include "import/gltf.h"

#include <float.h>
#include <string.h>

// Returns false for one that moves no node, as of morph weights.
static bool read_channel(br_gltf *gltf, json_object *animation, json_object *channel, br_channel *out) {
    static const char *const PATHS[] = {"translation", "rotation", "scale"};
    json_object *target = br_json_get(channel, "target");
    json_object *sampler =
        br_json_at(br_json_get(animation, "samplers"), br_json_index(br_json_get(channel, "sampler")));
    br_channel_path path = BR_TRANSLATION;
    while (path <= BR_SCALE && strcmp(br_json_text(target, "path", ""), PATHS[path]) != 0)
        path++;
    if (path > BR_SCALE || !br_json_get(target, "node"))
        return false;
    br_gltf_item(gltf, "nodes", br_json_get(target, "node"));
    const char *curve = br_json_text(sampler, "interpolation", "");
    br_gltf_values times = br_gltf_read(gltf, br_json_get(sampler, "input")),
                   values = br_gltf_read(gltf, br_json_get(sampler, "output"));
    *out = (br_channel){
        br_json_index(br_json_get(target, "node")), path, times.count, times.at, values.at, strcmp(curve, "STEP") == 0,
        strcmp(curve, "CUBICSPLINE") == 0};
    if (times.width != 1 || values.width != (path == BR_ROTATION ? 4 : 3) ||
        values.count / (out->is_cubic ? 3 : 1) < times.count)
        br_import_damaged(gltf->importer, "an animation's keys have the wrong type or count");
    for (size_t i = 0; i < (size_t)values.count * values.width; i++)
        if (!(fabs(values.at[i]) <= FLT_MAX))
            br_import_damaged(gltf->importer, "an animation's key is infinite or not a number");
    return times.count > 0;
}

br_animations br_gltf_animations(br_gltf *gltf) {
    br_animations all = {0};
    json_object *list = br_json_get(gltf->root, "animations");
    for (uint32_t a = 0; a < br_json_length(list); a++) {
        json_object *animation = br_json_at(list, a), *channels = br_json_get(animation, "channels");
        br_animation own = {br_json_text(animation, "name", "")};
        br_channel channel;
        for (uint32_t i = 0; i < br_json_length(channels); i++)
            if (read_channel(gltf, animation, br_json_at(channels, i), &channel))
                BR_PUSH(gltf->arena, own.channels, channel);
        BR_PUSH(gltf->arena, all, own);
    }
    return all;
}
