/// Reads models from glTF, GLB, FBX, OBJ, STL and PLY files, and makes the built-in ones. Link brunt::io.
///
/// Load on one thread at a time. A model is immutable, so any number may read it.
#ifndef BRUNT_IMPORT_H
#define BRUNT_IMPORT_H

#include "model.h"

/// docs/limits.md has the rest.
#define BRUNT_MAX_TEXTURE_SIZE 16384u ///< Pixels a side. A larger texture is left out, with a warning.
#define BRUNT_MAX_FACE_CORNERS 32767u ///< Of one polygon in an OBJ or a PLY file.
#define BRUNT_MAX_NODE_DEPTH 500u     ///< Of nodes within nodes in a glTF file.

/// The axis that points up in a file. Import turns the model so that it becomes +Y.
typedef enum brunt_up {
    BRUNT_UP_AUTO = 0, ///< What an FBX file declares, and +Y for the other formats.
    BRUNT_UP_Y = 1,
    BRUNT_UP_Z = 2, ///< (x, y, z) becomes (x, z, -y).
    BRUNT_UP_X = 3  ///< (x, y, z) becomes (-y, x, z).
} brunt_up;

typedef struct brunt_import_def {
    uint32_t size;
    float scale; ///< Multiplies every position, after an FBX file's own unit has become metres. Above 0.
    brunt_up up;

    /// Linear RGB from 0 to 1: the mean colour of cut faces. It has no effect on a file that brings its own material
    /// named "interior".
    float interior_color[3];

    /// Keeps only the nodes with these names, where they are. `*` stands for any text, and a name that matches nothing
    /// is an error. A count of 0 keeps all.
    const char *const *part_names;
    uint32_t part_name_count;

    /// For the model and for Brunt's own temporaries. The decoding libraries use malloc.
    brunt_allocator allocator;

    /// Keeps the skeleton and the clips, and leaves the mesh in its bind pose. A rigid mesh on a bone is skinned to it.
    /// A model with no skeleton is then an error.
    bool skinned;
} brunt_import_def;

static inline brunt_import_def brunt_import_def_default(void) {
    brunt_import_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.scale = 1.0f;
    def.interior_color[0] = 0.50f;
    def.interior_color[1] = 0.46f;
    def.interior_color[2] = 0.40f;
    return def;
}

/// Loads the file at `path` (UTF-8), or makes a built-in model such as "builtin:house". Node transforms and the default
/// pose of skins are baked into one mesh. The model is immutable, so any number of threads may read it; call
/// brunt_model_read itself from one thread at a time. `def` may be NULL. Returns NULL on failure.
///
/// Damaged FBX, Draco or image data can crash or hang the libraries that decode it: see docs/import.md.
BRUNT_API brunt_model *brunt_model_read(const char *path, const brunt_import_def *def, brunt_error *error);

/// Frees a model from brunt_model_read or brunt_dress, with its materials and images. NULL is allowed.
BRUNT_API void brunt_model_destroy(brunt_model *model);

/// The files that a model was read from, its own first, counting from 0. NULL past the last.
BRUNT_API const char *brunt_model_file(const brunt_model *model, uint32_t index);

/// The path of a built-in model, such as "builtin:house", counting from 0. NULL past the last.
BRUNT_API const char *brunt_builtin_model(uint32_t index);

#endif
