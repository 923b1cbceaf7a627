// Reads back the mesh.glb of a VAT folder, bit for bit. Model import would weld, reorder and regenerate.
#ifndef BR_GLTF_READ_H
#define BR_GLTF_READ_H

#include "brunt/mesh.h"
#include "export/json_read.h"

// The primitives of the first mesh of `file->path`, joined. The result is in `file->arena`.
brunt_mesh br_read_glb_mesh(br_json_file *file);

#endif
