// masked_vat.hlsl, on each engine's export as that engine would load it, against the C twin.
#include "base/pose.h"
#include "export/engine_files.h"
#include "feedback.h"

#include <stdlib.h>

// Unity has the bottom row first.
static void upload_texture(GLuint unit, const char *path, bool flips) {
    texture t = load_texture(path);
    size_t pitch = 4 * (size_t)t.width;
    for (size_t i = 0; flips && i < pitch * (size_t)(t.height / 2); i++) {
        float *other = &t.texels[((size_t)t.height - 1 - i / pitch) * pitch + i % pitch], kept = *other;
        *other = t.texels[i];
        t.texels[i] = kept;
    }
    br_bind_texture(unit, br_data_texture(GL_RGBA32F, GL_RGBA, t.width, t.height, t.texels));
    free(t.texels);
}

// An importer mirrors the mesh and leaves its UVs, whose V runs up in Unity.
static void upload_imported(const brunt_mesh *mesh, brunt_engine engine) {
    float(*inputs)[12] = calloc(mesh->vertex_count, sizeof *inputs);
    assert_non_null(inputs);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        br_store(inputs[v], in_engine(engine, br_load(brunt_stream_at(mesh->positions, 3, v))));
        br_store(inputs[v] + 3, in_engine(engine, br_load(brunt_stream_at(mesh->normals, 3, v))));
        for (int k = 0; k < 6; k++) {
            float x = brunt_stream_at(mesh->uvs[1 + k / 2], 2, v)[k % 2] * (k < 2 ? 1 : (float)unit_of(engine));
            inputs[v][6 + k] = engine == BRUNT_ENGINE_UNITY && k % 2 ? 1 - x : x;
        }
    }
    upload_mesh(&(brunt_mesh){
        mesh->vertex_count,
        0,
        {*inputs, sizeof *inputs},
        {*inputs + 3, sizeof *inputs},
        .uvs = {{0}, {*inputs + 6, sizeof *inputs}, {*inputs + 8, sizeof *inputs}, {*inputs + 10, sizeof *inputs}}});
    free(inputs);
}

static void assert_agrees(const brunt_masked_vat *wall, brunt_engine engine, double time) {
    const brunt_vat *vat = brunt_masked_vat_asset(wall);
    fed_back *outputs = calloc(vat->mesh.vertex_count, sizeof *outputs);
    assert_non_null(outputs);
    set_constants((float)vat->piece_count, (float)vat->frame_count, vat->frame_rate,
                  brunt_masked_vat_clock(wall, time));
    feed_back(vat->mesh.vertex_count, outputs);
    for (uint32_t v = 0; v < vat->mesh.vertex_count; v++) {
        uint32_t piece = piece_of_vertex(vat, v);
        brunt_pose pose = brunt_masked_vat_pose(wall, piece, time);
        br_vec moved = br_transform(
            pose, br_sub(br_load(brunt_stream_at(vat->mesh.positions, 3, v)), br_widen(vat->pivots[piece])));
        br_vec turned = br_rotate(pose.rotation, br_load(brunt_stream_at(vat->mesh.normals, 3, v)));
        assert_near(br_length(br_sub(br_load(outputs[v].moved), in_engine(engine, moved))) / unit_of(engine), 0, 1e-4);
        assert_near(br_length(br_sub(br_load(outputs[v].turned), in_engine(engine, turned))) / unit_of(engine), 0,
                    1e-4);
    }
    free(outputs);
}

TEST(the_hlsl_agrees_with_its_twin_for_each_engine) {
    const char *const programs[] = {"vat_gltf.vert", NULL, "vat_unity.vert", "vat_unreal.vert"};
    scene s = scene_wall(1100, 19);
    brunt_masked_vat *wall = brunt_masked_vat_create(s.vat, NULL, &error);
    br_targets targets;
    assert_true(wall && br_targets_create(&targets, 1, 1, 1, &error) &&
                brunt_masked_vat_eject_sphere(wall, (brunt_vec3){1, 2.5f, 0}, 1.2f, 5, &error));
    glEnable(GL_RASTERIZER_DISCARD);
    for (int i = 0; i < 8; i++) {
        brunt_engine engine = i / 2;
        if (!programs[engine])
            continue;
        export_form(s.vat, "hlsl", (brunt_vat_export_def){.engine = engine, .padded = i % 2});
        upload_texture(1, "hlsl/pos.exr", engine == BRUNT_ENGINE_UNITY);
        upload_texture(2, "hlsl/rot.exr", engine == BRUNT_ENGINE_UNITY);
        br_bind_texture(3, br_data_texture(GL_R32F, GL_RED, (GLsizei)s.vat->width, 2, brunt_masked_vat_mask(wall)));
        upload_imported(&s.vat->mesh, engine);
        make_hlsl_program(programs[engine]);
        for (int k = 0; k < 4; k++)
            assert_agrees(wall, engine, 5 + 0.117 * k * k);
    }
    brunt_masked_vat_destroy(wall);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_hlsl_agrees_with_its_twin_for_each_engine)};
    return cmocka_run_group_tests(tests, open_context, close_context);
}
