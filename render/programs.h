// The embedded shaders, and the programs that are compiled from them as they are first needed.
#ifndef BR_PROGRAMS_H
#define BR_PROGRAMS_H

#include "context.h"

typedef struct br_shader_file {
    const char *name; // Relative to shaders/.
    const char *text;
} br_shader_file;

// Ends with a NULL name.
extern const br_shader_file br_shader_files[];

// A material's maps. Each is also its texture unit, and its bit among the features.
enum {
    BR_MAP_BASE_COLOR,
    BR_MAP_METALLIC_ROUGHNESS,
    BR_MAP_NORMAL,
    BR_MAP_OCCLUSION,
    BR_MAP_EMISSIVE,
    BR_MAP_MASKS,
    BR_MAP_COUNT
};

enum {
    BR_UNIT_SUN_DEPTHS = BR_MAP_COUNT,
    BR_UNIT_SUN_TESTS,
    BR_UNIT_CAMERA_DEPTHS,
    BR_UNIT_OVERHEAD_DEPTHS,
    BR_UNIT_OCCLUSION,
    BR_UNIT_VAT_POSITIONS,
    BR_UNIT_VAT_ROTATIONS,
    BR_UNIT_VAT_MASK,
    BR_UNIT_SCENE,
    BR_UNIT_CANVAS,
    BR_UNIT_FAR_TESTS,
    BR_UNIT_DECALS,
    BR_UNIT_COUNT
};

// The passes that have no material use its units.
enum { BR_UNIT_SOURCE = 1, BR_UNIT_RANGES, BR_UNIT_SECOND, BR_UNIT_THIRD, BR_UNIT_SPRITES };

// Each feature is a #define. A program has no code for the others, since a software rasteriser would run it anyway.
enum {
    BR_FEATURE_LIT = 1 << BR_MAP_COUNT,
    BR_FEATURE_CUT_OUT = BR_FEATURE_LIT << 1,
    BR_FEATURE_BLEND = BR_FEATURE_LIT << 2,
    BR_FEATURE_VAT = BR_FEATURE_LIT << 3,
    BR_FEATURE_PIECES = BR_FEATURE_LIT << 4,
    BR_FEATURE_BONES = BR_FEATURE_LIT << 5,
    BR_FEATURE_CRUMPLE = BR_FEATURE_LIT << 6,
    BR_FEATURE_WHEEL_BLUR = BR_FEATURE_LIT << 7,
    BR_FEATURE_SKIN = BR_FEATURE_LIT << 8,
    BR_FEATURE_WOUNDS = BR_FEATURE_LIT << 9,
    BR_FEATURE_CANVAS = BR_FEATURE_LIT << 10,
    BR_FEATURE_WORN = BR_FEATURE_LIT << 11,
    BR_FEATURE_DAMAGE_MAP = BR_FEATURE_LIT << 12,
    BR_FEATURE_HOLES = BR_FEATURE_LIT << 13,
    BR_FEATURE_DISSOLVE = BR_FEATURE_LIT << 14,
    BR_FEATURE_SHARDS = BR_FEATURE_LIT << 15,
    BR_FEATURE_INSTANCED = BR_FEATURE_LIT << 16,
    BR_FEATURE_RAIN = BR_FEATURE_LIT << 17,
    BR_FEATURE_EROSION = BR_FEATURE_LIT << 18,
    BR_FEATURE_MOTION = BR_FEATURE_LIT << 19,
    BR_FEATURE_PELT = BR_FEATURE_LIT << 20,
    BR_FEATURE_COPIES = BR_FEATURE_LIT << 21,
    BR_FEATURE_DRAFT = BR_FEATURE_LIT << 22,
    BR_FEATURE_FAR_SHADOWS = BR_FEATURE_LIT << 23,
    BR_FEATURE_POLISH = BR_FEATURE_LIT << 24
};
// The last bit, which an enum cannot hold.
#define BR_FEATURE_DECALS ((uint32_t)BR_FEATURE_POLISH << 1)

typedef enum br_program_kind {
    BR_PROGRAM_SURFACE,
    BR_PROGRAM_GROUND,
    BR_PROGRAM_OCCLUSION,
    BR_PROGRAM_OCCLUSION_BLUR,
    BR_PROGRAM_FINISH,
    BR_PROGRAM_RESOLVE,
    BR_PROGRAM_RANGES,
    BR_PROGRAM_CAMERA_MOTION,
    BR_PROGRAM_TILES,
    BR_PROGRAM_NEIGHBORS,
    BR_PROGRAM_MOTION_BLUR,
    BR_PROGRAM_EXCESS,
    BR_PROGRAM_BLUR,
    BR_PROGRAM_STREAK_BLOOM,
    BR_PROGRAM_DEVELOP,
    BR_PROGRAM_DOT,
    BR_PROGRAM_GREY,
    BR_PROGRAM_PYRO,
    BR_PROGRAM_STREAK,
    BR_PROGRAM_RIBBON,
    BR_PROGRAM_WAKE,
    BR_PROGRAM_MARKERS,
    BR_PROGRAM_BEAR,
    BR_PROGRAM_MOVE,
    BR_PROGRAM_PARTICLE_SPRITES,
    BR_PROGRAM_SHARD_POSES,
    BR_PROGRAM_MOTES,
    BR_PROGRAM_GHOSTS,
    BR_PROGRAM_LINES,
    BR_PROGRAM_KINDS
} br_program_kind;

enum { BR_KEPT_PROGRAMS = 509, BR_MOST_SHADERS = 128 };

// Start from all zero. It is a hash table, in which a program that finds its places taken replaces another.
typedef struct br_programs {
    struct br_linked {
        uint64_t key;
        GLuint program;
    } linked[BR_KEPT_PROGRAMS];
    char *edits[BR_MOST_SHADERS]; // By place in br_shader_files.
} br_programs;

// sources.c. `programs` may be NULL, for the embedded text. NULL if there is no such file.
const char *br_shader_text(const br_programs *programs, const char *name, size_t length);

// From their present text. After a failure they are all as they were.
bool br_relink_programs(br_programs *programs, brunt_error *error);

// Makes the program current and returns it, or returns 0.
GLuint br_use_program(br_programs *programs, br_program_kind kind, uint32_t features, brunt_error *error);

typedef struct br_float {
    const char *name;
    float value;
} br_float;

// Sets uniforms of the current program. The list ends with one that has no name.
void br_set_floats(GLuint program, const br_float *floats);

// The vertex or the fragment text of a kind of program.
const char *br_program_text(br_program_kind kind, GLenum stage);

// Compiles `text`, in which a line `#include "name"` stands for an embedded file. Returns 0 on failure.
GLuint br_compile_shader(GLenum stage, const char *version, uint32_t features, const char *text, brunt_error *error);

#endif
