// The numbers and names of glTF 2.0 that the writer and the reader share.
#ifndef BR_GLB_H
#define BR_GLB_H

#include "brunt/mesh.h"

enum { BR_GLB_MAGIC = 0x46546c67, BR_GLB_VERSION = 2, BR_GLB_JSON = 0x4e4f534a, BR_GLB_BINARY = 0x004e4942 };
enum { BR_GLB_HEADER_SIZE = 12, BR_GLB_CHUNK_HEADER_SIZE = 8 };
enum { BR_GLTF_BYTE = 5121, BR_GLTF_SHORT = 5123, BR_GLTF_INT = 5125, BR_GLTF_FLOAT = 5126 };

enum { BR_POSITION, BR_NORMAL, BR_TANGENT, BR_COLOR, BR_FIRST_UV, BR_ATTRIBUTES = BR_FIRST_UV + BRUNT_MAX_UV_SETS };

static inline const char *br_attribute_name(uint32_t attribute) {
    static const char *const NAMES[BR_ATTRIBUTES] = {"POSITION",   "NORMAL",     "TANGENT",    "COLOR_0",
                                                     "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3",
                                                     "TEXCOORD_4", "TEXCOORD_5", "TEXCOORD_6", "TEXCOORD_7"};
    return NAMES[attribute];
}

static inline uint32_t br_attribute_width(uint32_t attribute) {
    return attribute >= BR_FIRST_UV ? 2 : attribute >= BR_TANGENT ? 4 : 3;
}

static inline brunt_stream *br_attribute_stream(brunt_mesh *mesh, uint32_t attribute) {
    brunt_stream *named[BR_FIRST_UV] = {&mesh->positions, &mesh->normals, &mesh->tangents, &mesh->colors};
    return attribute < BR_FIRST_UV ? named[attribute] : &mesh->uvs[attribute - BR_FIRST_UV];
}

static inline const char *br_accessor_type(uint32_t width) {
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    return width == 16 ? "MAT4" : TYPES[width - 1];
}

#endif
