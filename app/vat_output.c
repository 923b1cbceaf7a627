#include "vat_output.h"

#include "inputs.h"
#include "report.h"
#include "staging.h"

#include <math.h>

// Of the model's diagonal. An encoding that misplaces a vertex by more shows cracks in the standing model.
static const double VISIBLE_ERROR = 5e-4;

brunt_vat_export_def vat_form(uint32_t encoding, uint32_t engine, uint32_t layout, bool padded) {
    brunt_vat_export_def form = brunt_vat_export_def_default();
    form.encoding = (brunt_vat_encoding)encoding;
    form.engine = (brunt_engine)engine;
    form.layout = (brunt_vat_layout)layout;
    form.padded = padded;
    return form;
}

static double diagonal_of(const brunt_vat *vat) {
    brunt_box all = vat->boxes[0];
    for (const brunt_box *box = vat->boxes; box < vat->boxes + vat->piece_count; box++)
        all = (brunt_box){{fminf(all.min.x, box->min.x), fminf(all.min.y, box->min.y), fminf(all.min.z, box->min.z)},
                          {fmaxf(all.max.x, box->max.x), fmaxf(all.max.y, box->max.y), fmaxf(all.max.z, box->max.z)}};
    return hypotf(all.max.x - all.min.x, hypotf(all.max.y - all.min.y, all.max.z - all.min.z));
}

bool write_vat(session *s, brunt_exporter *exporter, const brunt_vat *vat, const char *folder,
               brunt_vat_export_def form) {
    float error = 0;
    if (!brunt_export_vat(exporter, vat, folder, &form, &error, &s->error))
        return false;
    json_object *earlier = json_object_object_get(s->report, "vat_error_mm");
    put_float(s->report, "vat_error_mm", fmaxf(1000 * error, (float)json_object_get_double(earlier)));
    if (error > VISIBLE_ERROR * diagonal_of(vat))
        warn(s, "The VAT's encoding moves vertices by up to %.1f mm, which will show. Use %s.", 1000 * error,
             form.encoding == BRUNT_VAT_HDR ? "--vat 3.0" : "--vat-encoding hdr");
    else if (error > 0)
        say(s, "The VAT's encoding moves vertices by up to %.2g mm.", 1000 * error);
    return true;
}

void remove_stale(session *s, const char *path) {
    if (remove_output(path))
        say(s, "Removed %s, which does not go with this run's files.", path);
}

void remove_other_form(session *s, const char *folder, brunt_vat_export_def form) {
    bool png = form.encoding == BRUNT_VAT_8_BIT;
    remove_stale(s, join_path(folder, png ? "pos.exr" : "pos.png").text);
    remove_stale(s, join_path(folder, png ? "rot.exr" : "rot.png").text);
    if (form.engine != BRUNT_ENGINE_UNITY && form.engine != BRUNT_ENGINE_UNREAL)
        remove_stale(s, join_path(folder, "mesh.fbx").text);
}
