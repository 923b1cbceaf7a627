// The material libraries of an OBJ file.
#ifndef BR_IMPORT_MTL_H
#define BR_IMPORT_MTL_H

#include "base/map.h"
#include "import/importer.h"

typedef struct br_mtl_entry {
    const char *name;
    const char *folder;
    BR_ARRAY(char *) lines;
} br_mtl_entry;

typedef struct br_mtl {
    br_importer *importer;
    br_map numbers;   // By the hash of a name, as it is spelled and in its plainest form.
    br_map libraries; // By the hash of a path: those that have been read.
    BR_ARRAY(br_mtl_entry) entries;
    bool library_missing;
} br_mtl;

// Adds the libraries that an mtllib line names. One that is missing is a warning.
void br_mtl_add_libraries(br_mtl *mtl, char *names);

// The number of the material that a usemtl line names. One that no library has is a warning, and is added, plain.
uint32_t br_mtl_number(br_mtl *mtl, const char *name);

// For br_source: `context` is a br_mtl.
brunt_material br_mtl_material(void *context, uint32_t number);

#endif
