// Each engine's axes, and each layout's texels. docs/engines.md has the tables.
#include "export/image_files.h"
#include "export/vat_folder.h"

#include <string.h>

const char *const BR_ENCODING_NAMES[BR_VAT_ENCODINGS] = {"hdr", "normalized", "8-bit", "half"};
const char *const BR_ENGINE_NAMES[BR_ENGINES] = {"gltf", "godot", "unity", "unreal"};
const char *const BR_LAYOUT_NAMES[BR_VAT_LAYOUTS] = {"3.0", "2.1"};
const char *const BR_AXIS_SYSTEMS[BR_ENGINES] = {"Right-Handed Y-Up", "Right-Handed Y-Up", "Left-Handed Y-Up",
                                                 "Left-Handed Z-Up"};

// Each of these is its own inverse.
static br_vec mirrored(brunt_engine engine, br_vec v) {
    return engine == BRUNT_ENGINE_UNITY    ? (br_vec){-v.x, v.y, v.z}
           : engine == BRUNT_ENGINE_UNREAL ? (br_vec){v.x, v.z, v.y}
                                           : v;
}

// An axis of rotation is mirrored, and then turns the other way.
static void mirror_rotation(brunt_engine engine, float *rotation) {
    if (br_needs_fbx(engine))
        br_store(rotation, br_scale(mirrored(engine, br_load(rotation)), -1));
}

br_vec br_to_engine(brunt_engine engine, br_vec point) {
    return br_scale(mirrored(engine, point), br_units_per_metre(engine));
}

br_vec br_from_engine(brunt_engine engine, br_vec point) {
    return br_scale(mirrored(engine, point), 1 / br_units_per_metre(engine));
}

// An inside-out box stays so, for a reader to refuse.
static br_bounds with_corners(brunt_engine engine, br_vec min, br_vec max) {
    return engine == BRUNT_ENGINE_UNITY ? (br_bounds){{max.x, min.y, min.z}, {min.x, max.y, max.z}}
                                        : (br_bounds){min, max};
}

br_bounds br_bounds_to_engine(brunt_engine engine, br_bounds bounds) {
    return with_corners(engine, br_to_engine(engine, bounds.min), br_to_engine(engine, bounds.max));
}

br_bounds br_bounds_from_engine(brunt_engine engine, br_bounds bounds) {
    return with_corners(engine, br_from_engine(engine, bounds.min), br_from_engine(engine, bounds.max));
}

static void round_texels(brunt_vat_encoding encoding, float *position, float *rotation) {
    for (int i = 0; encoding == BRUNT_VAT_HALF && i < BR_TEXEL; i++) {
        position[i] = br_round_to_half(position[i]);
        rotation[i] = br_round_to_half(rotation[i]);
    }
    for (int i = 0; encoding == BRUNT_VAT_8_BIT && i < BR_TEXEL; i++) {
        // Alpha is read back by rounding down, so to nearest would name the wrong quaternion component.
        double level = (double)position[i] * BR_BYTE_MAX;
        position[i] = (float)(i == 3 ? br_min(ceil(level), BR_BYTE_MAX - 1) : br_round(level)) / BR_BYTE_MAX;
        rotation[i] = (float)br_round((double)rotation[i] * BR_BYTE_MAX) / BR_BYTE_MAX;
    }
}

void br_pack_texels(const br_vat_format *format, float *position, float *rotation) {
    if (format->layout == BRUNT_VAT_2_1) {
        brunt_quat whole = br_decode_pose(position, rotation).rotation;
        memcpy(rotation, &whole, sizeof whole);
        position[3] = 1;
    }
    mirror_rotation(format->engine, rotation);
    br_vec place = br_to_engine(format->engine, br_load(position));
    br_store(position, place);
    for (int axis = 0; br_is_mapped(format) && axis < 3; axis++) {
        double size = br_component(br_bounds_size(format->range), axis);
        position[axis] =
            size > 0 ? (float)br_clamp(br_component(br_sub(place, format->range.min), axis) / size, 0, 1) : 0;
    }
    for (int i = 0; br_is_mapped(format) && i < BR_TEXEL; i++)
        rotation[i] = (float)br_clamp((rotation[i] + 1.0) / 2, 0, 1);
    round_texels(format->encoding, position, rotation);
}

void br_unpack_texels(const br_vat_format *format, float *position, float *rotation) {
    br_vec place = br_load(position), size = br_bounds_size(format->range);
    if (br_is_mapped(format))
        place = br_add(format->range.min, (br_vec){place.x * size.x, place.y * size.y, place.z * size.z});
    for (int i = 0; br_is_mapped(format) && i < BR_TEXEL; i++)
        rotation[i] = (float)(2.0 * rotation[i] - 1);
    br_store(position, br_from_engine(format->engine, place));
    mirror_rotation(format->engine, rotation);
    brunt_pose pose = {br_narrow(br_load(position)), {rotation[0], rotation[1], rotation[2], rotation[3]}};
    if (format->layout == BRUNT_VAT_2_1 && br_pose_is_usable(pose))
        br_encode_pose(pose, position, rotation);
}
