#include "export/engine_files.h"

#include "support/test.h"

#include <tinyexr.h>

double export_form(const brunt_vat *vat, const char *folder, brunt_vat_export_def form) {
    brunt_exporter *exporter = brunt_exporter_create(plain_model(), NULL, NULL, NULL);
    float worst = -1;
    form.size = sizeof form;
    assert_true(brunt_export_vat(exporter, vat, folder, &form, &worst, NULL));
    brunt_exporter_destroy(exporter);
    return worst;
}

texture load_texture(const char *path) {
    texture t = {0};
    assert_int_equal(LoadEXR(&t.texels, &t.width, &t.height, path, NULL), TINYEXR_SUCCESS);
    return t;
}
