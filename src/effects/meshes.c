// The meshes that particles can be without a model of the user's.
#include "brunt/emitter.h"

#include <string.h>

// Each is six corners, which are joined as an octahedron's are.
static const float CHIP[] = {1,     0.1f,   0.2f, -0.8f, -0.05f, -0.3f, 0.15f, 0.5f, -0.1f,
                             -0.1f, -0.35f, 0.1f, -0.3f, 0,      0.85f, 0.25f, 0.1f, -0.7f};
static const float SPLINTER[] = {0.22f, 0,     0.3f,  -0.18f, 0, -0.2f, 0,      0.12f, 0.1f,
                                 0,     -0.1f, -0.1f, 0.05f,  0, 1.2f,  -0.04f, 0,     -1};
static const uint32_t OCTAHEDRON[] = {0, 2, 4, 4, 2, 1, 1, 2, 5, 5, 2, 0, 4, 3, 0, 1, 3, 4, 5, 3, 1, 0, 3, 5};

// A prism of six sides along Z.
#define RIM(z) 0.34f, 0, z, 0.17f, 0.3f, z, -0.17f, 0.3f, z, -0.34f, 0, z, -0.17f, -0.3f, z, 0.17f, -0.3f, z
#define SIDE(a, b) a, b, (b) + 6, a, (b) + 6, (a) + 6
static const float SHELL[] = {RIM(-1), RIM(1)};
static const uint32_t PRISM[] = {SIDE(0, 1), SIDE(1, 2), SIDE(2, 3), SIDE(3, 4), SIDE(4, 5), SIDE(5, 0), 0,  2, 1,  0,
                                 3,          2,          0,          4,          3,          0,          5,  4, 6,  7,
                                 8,          6,          8,          9,          6,          9,          10, 6, 10, 11};

static const struct {
    const char *name;
    brunt_mesh mesh;
} MESHES[] = {{"chip", {6, 8, {CHIP}, .indices = OCTAHEDRON}},
              {"splinter", {6, 8, {SPLINTER}, .indices = OCTAHEDRON}},
              {"shell", {12, 20, {SHELL}, .indices = PRISM}}};

const brunt_mesh *brunt_standard_particle_mesh(const char *name) {
    for (size_t i = 0; name && i < sizeof MESHES / sizeof *MESHES; i++)
        if (strcmp(MESHES[i].name, name) == 0)
            return &MESHES[i].mesh;
    return NULL;
}
