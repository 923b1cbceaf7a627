// Runs a vertex shader on a real context, and reads back its outputs `moved` and `turned`.
#ifndef TEST_FEEDBACK_H
#define TEST_FEEDBACK_H

#include "brunt/mesh.h"
#include "programs.h"
#include "support/test.h"
#include "targets.h"

#define ES_VERSION "#version 300 es\nprecision highp float;\nprecision highp int;\n"

typedef struct fed_back {
    float moved[3], turned[3];
} fed_back;

extern br_context context;
extern brunt_error error;

// For cmocka's group set-up and tear-down.
int open_context(void **state);
int close_context(void **state);

// Its samplers `positions`, `rotations` and `mask` are on units 1 to 3.
GLuint make_program(const char *version, const char *shader);

// The same for HLSL that the build has compiled, and turned into GLSL. Its cbuffer holds four floats.
GLuint make_hlsl_program(const char *path);
void set_constants(float a, float b, float c, float d);

// The positions, the normals and UV sets 1 to 3 go to locations 0 to 4. They must be interleaved.
void upload_mesh(const brunt_mesh *mesh);

void feed_back(uint32_t count, fed_back *outputs);

#endif
