// A host that has called setlocale, and writes decimals with a comma, reads and writes the same files as any other.
#include "export/engine_files.h"
#include "import/gltf_builder.h"

#include <locale.h>
#include <stdio.h>

static void use_commas(bool commas) {
    char text[8];
    assert_non_null(setlocale(LC_ALL, commas ? "de_DE" : "C"));
    (void)snprintf(text, sizeof text, "%g", 1.5);
    assert_string_equal(text, commas ? "1,5" : "1.5");
}

static void assert_reaches(brunt_model *model, double x) {
    assert_near(bounds_of(&model->mesh).max.x, x, 1e-6);
    brunt_model_destroy(model);
}

TEST(every_format_keeps_its_decimals) {
    use_commas(true);
    save_text("locale/a.mtl", "newmtl a\nKd 0.25 0.5 0.75\n");
    brunt_model *obj = load_text("locale/a.obj", "mtllib a.mtl\nv 0 0 0\nv 1.25 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n");
    assert_vec(br_load(obj->materials[0]->base_color), 0.25, 0.5, 0.75);
    assert_reaches(obj, 1.25);
    assert_reaches(load_text("locale/a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1.25 0 0\n"
                                             "vertex 0 1 0\nendloop\nendfacet\nendsolid\n"),
                   1.25);
    assert_reaches(load_text("locale/a.ply",
                             "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\n"
                             "property float z\nelement face 1\nproperty list uchar int vertex_indices\n"
                             "end_header\n0 0 0\n1.25 0 0\n0 1 0\n3 0 1 2\n"),
                   1.25);
    assert_reaches(load_text("locale/a.fbx",
                             "FBXHeaderExtension: {\nFBXVersion: 7400\n}\nObjects: {\n"
                             "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,12.5,0,0,0,1,0\n}\n"
                             "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\nModel: 2, \"Model::a\", \"Mesh\" {\n}\n}\n"
                             "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n"),
                   0.125);
    gltf_builder b = tetra_builder();
    assert_reaches(load_glb(&b, "locale/a.glb", "'nodes':[{'mesh':0,'translation':[0.25,0,0]}]," TETRA_MESH), 1.25);
}

static void export_all(const scene *s, const char *folder) {
    bytes animation = {0}, page = {0};
    add_text(&animation, "%s/animation.glb", folder);
    add_text(&page, "%s/page.html", folder);
    export_form(s->vat, folder,
                (brunt_vat_export_def){.encoding = BRUNT_VAT_NORMALIZED, .engine = BRUNT_ENGINE_UNITY, .padded = true});
    brunt_exporter *exporter = brunt_exporter_create(plain_model(), NULL, NULL, NULL);
    assert_true(brunt_export_animation(exporter, s->fractured, &s->motion, animation.at, NULL));
    assert_true(brunt_export_page(exporter, s->vat, "wall", page.at, NULL));
    brunt_exporter_destroy(exporter);
}

TEST(exports_have_the_same_bytes_and_read_back) {
    static const char *const NAMES[] = {"bounds.json", "data.json", "import.txt",    "mesh.glb",
                                        "mesh.fbx",    "pos.exr",   "animation.glb", "page.html"};
    scene s = scene_wall(5, 9);
    use_commas(false);
    export_all(&s, "locale/points");
    brunt_vat *expected = brunt_vat_read("locale/points", NULL, NULL);
    use_commas(true);
    export_all(&s, "locale/commas");
    for (size_t i = 0; i < sizeof NAMES / sizeof *NAMES; i++) {
        bytes a = {0}, b = {0};
        add_text(&a, "locale/points/%s", NAMES[i]);
        add_text(&b, "locale/commas/%s", NAMES[i]);
        assert_same_file(a.at, b.at);
    }
    brunt_vat *read = brunt_vat_read("locale/commas", NULL, NULL);
    assert_true(expected && read);
    assert_same_vat(read, expected);
    assert_string_equal(localeconv()->decimal_point, ",");
    brunt_vat_destroy(read);
    brunt_vat_destroy(expected);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_keeps_its_decimals),
                                       cmocka_unit_test(exports_have_the_same_bytes_and_read_back)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
