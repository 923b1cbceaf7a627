// What every command that writes a VAT folder shares.
#ifndef APP_VAT_OUTPUT_H
#define APP_VAT_OUTPUT_H

#include "session.h"

#include "brunt/export.h"

// In the order of the library's enums.
#define VAT_ENCODING_WORDS "hdr|normalized|8bit|half"
#define VAT_ENGINE_WORDS "gltf|godot|unity|unreal"
#define VAT_LAYOUT_WORDS "3.0|2.1"

// All that such a folder may hold.
#define VAT_FILES                                                                                                      \
    "vat/mesh.glb", "vat/mesh.fbx", "vat/pos.exr", "vat/rot.exr", "vat/pos.png", "vat/rot.png", "vat/import.txt",      \
        "vat/bounds.json", "vat/data.json"

brunt_vat_export_def vat_form(uint32_t encoding, uint32_t engine, uint32_t layout, bool padded);

// Writes the folder, and warns if its error will show. The report keeps the worst.
bool write_vat(session *s, brunt_exporter *exporter, const brunt_vat *vat, const char *folder,
               brunt_vat_export_def form);

// Removes what an earlier run wrote and this one has not, and says so.
void remove_stale(session *s, const char *path);

// Files of another form would be read with this run's data.json, and so must go.
void remove_other_form(session *s, const char *folder, brunt_vat_export_def form);

#endif
