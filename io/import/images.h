// Decoding textures, and fitting the maps of older formats to a metallic-roughness material.
#ifndef BR_IMPORT_IMAGES_H
#define BR_IMPORT_IMAGES_H

#include "import/importer.h"

// These warn and return NULL for an image that cannot be had. An image is decoded once for each `key` or path.
const brunt_image *br_image_decode(br_importer *importer, const char *key, const char *name, br_bytes file);
const brunt_image *br_image_load(br_importer *importer, const char *folder, const char *name);

// image_check.c: for the formats whose decoder would make up what is missing.
bool br_image_is_cut_short(br_bytes file);

// NULL if nothing has been tried under `key`.
const br_known_image *br_image_known(const br_importer *importer, const char *key);

// The maps that OBJ and FBX keep apart, and glTF packs together. Any image may be NULL.
typedef struct br_loose_maps {
    brunt_texture opacity, roughness, metallic;
    brunt_texture bump; // Either heights or normals: exporters use the slot for both.
} br_loose_maps;

void br_pack_maps(br_importer *importer, const br_loose_maps *maps, brunt_material *material);

// Restates a scale and offset that act on UVs with V up, for glTF's V down.
void br_set_v_up_transform(brunt_texture *texture, const float scale[2], const float offset[2]);

#endif
