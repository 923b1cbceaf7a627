// One call of brunt_export_vat, and the files that it is made of.
#ifndef BR_VAT_EXPORT_H
#define BR_VAT_EXPORT_H

#include "export/exporter.h"
#include "export/vat_folder.h"

enum { BR_MARKER_VERTICES = 6 };

typedef struct br_vat_export {
    brunt_exporter *exporter;
    const brunt_vat *vat;
    br_vat_format format;
    brunt_box bounds;            // In Brunt's space, with VAT 3.0's settings hidden in them.
    double pivot_min, pivot_max; // VAT 2.1: what a vertex colour of 0 and of 1 stands for.
    float worst_error;
} br_vat_export;

// vat_settings.c
void br_choose_ranges(br_vat_export *e);
br_bytes br_make_vat_data(br_arena *arena, const br_vat_export *e);
br_bytes br_make_vat_bounds(br_arena *arena, const br_vat_export *e);

// vat_note.c
br_bytes br_make_vat_note(br_arena *arena, const br_vat_export *e);

// vat_meshes.c
br_bytes br_make_vat_glb(br_job *job, const br_vat_export *e);
br_bytes br_make_vat_fbx(br_job *job, const br_vat_export *e);

// Whether a VAT can be exported at all.
bool br_check_vat_mesh(const brunt_vat *vat, brunt_error *error);

#endif
