// A VAT's mesh as a file: GLB for every engine, and FBX for those that would lose its UV sets from that.
#include "export/fbx.h"
#include "export/gltf.h"
#include "export/vat_export.h"

#define MARKER_SIZE 0.01f

// Two small triangles in opposite corners, which make the mesh's box equal the bounds. Only VAT 3.0 has them.
typedef struct markers {
    float positions[BR_MARKER_VERTICES][3], uvs[BR_MARKER_VERTICES][2];
    uint32_t count;
} markers;

static markers markers_of(const br_vat_export *e) {
    markers m = {.count = e->format.layout == BRUNT_VAT_3_0 ? BR_MARKER_VERTICES : 0};
    for (int i = 0; i < BR_MARKER_VERTICES; i++) {
        br_store(m.positions[i], br_widen(i < 3 ? e->bounds.max : e->bounds.min));
        if (i % 3)
            m.positions[i][i % 3 == 1 ? 0 : 2] += i < 3 ? -MARKER_SIZE : MARKER_SIZE;
        m.uvs[i][1] = 1;
    }
    return m;
}

static brunt_mesh mesh_of_markers(const markers *m) {
    return (brunt_mesh){m->count, m->count / 3, {m->positions[0]}, .uvs[1] = {m->uvs[0]}};
}

static br_vec pivot_of(const brunt_mesh *mesh, uint32_t vertex) {
    const float *first = brunt_stream_at(mesh->uvs[2], 2, vertex), *second = brunt_stream_at(mesh->uvs[3], 2, vertex);
    return (br_vec){first[0], second[0], second[1]};
}

// VAT 2.1 has the pivots in the colours, in place of the model's own.
static brunt_mesh mesh_of(br_arena *arena, const br_vat_export *e) {
    brunt_mesh mesh = e->vat->mesh;
    if (e->format.layout != BRUNT_VAT_2_1)
        return mesh;
    float *colors = BR_NEW(arena, float, 4 * (size_t)mesh.vertex_count);
    double span = e->pivot_max - e->pivot_min;
    for (uint32_t v = 0; v < mesh.vertex_count; v++) {
        br_vec offset = br_sub(br_to_engine(e->format.engine, pivot_of(&mesh, v)), br_splat(e->pivot_min));
        br_store(colors + 4 * (size_t)v, br_scale(offset, span > 0 ? 1 / span : 0));
        colors[4 * (size_t)v + 3] = 1;
    }
    mesh.colors = (brunt_stream){colors};
    return mesh;
}

// One material's triangles, whose vertices form a run of their own. The last takes the markers too.
static void add_primitive(br_gltf *g, const brunt_mesh *mesh, const markers *m, br_range triangles) {
    uint32_t count = 3 * (triangles.end - triangles.begin);
    uint32_t *indices = BR_NEW(&g->job->arena, uint32_t, (size_t)count + BR_MARKER_VERTICES);
    const uint32_t *source = mesh->indices + 3 * triangles.begin;
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = source[i] - source[0];
        vertex_count = indices[i] >= vertex_count ? indices[i] + 1 : vertex_count;
    }
    br_gltf_add_vertices(g, *mesh, (br_range){source[0], source[0] + vertex_count}, (brunt_vec3){0, 0, 0});
    if (triangles.end == mesh->triangle_count) {
        br_gltf_add_vertices(g, mesh_of_markers(m), (br_range){0, m->count}, (brunt_vec3){0, 0, 0});
        for (uint32_t i = 0; i < m->count; i++)
            indices[count++] = vertex_count++;
    }
    br_gltf_add_primitive(g, br_gltf_close_vertices(g, vertex_count), indices, count / 3,
                          mesh->materials[triangles.begin]);
}

br_bytes br_make_vat_glb(br_job *job, const br_vat_export *e) {
    const brunt_mesh mesh = mesh_of(&job->arena, e);
    const markers m = markers_of(e);
    br_gltf g = br_gltf_begin(job, e->exporter, mesh);
    g.vat_uv_sets = true;
    br_json_print(&g.nodes, "{\"name\":\"vat\",\"mesh\":0}");
    br_json_print(&g.meshes, "{\"name\":\"vat\",\"primitives\":[");
    for (br_range run = {0, 0}; run.begin < mesh.triangle_count; run.begin = run.end) {
        run.end = br_material_run_end(&mesh, run.begin);
        add_primitive(&g, &mesh, &m, run);
    }
    br_json_print(&g.meshes, "]}");
    return br_gltf_finish(&g, 1, "vat");
}

// The pivots in the UVs keep Brunt's axes, and take the engine's unit.
br_bytes br_make_vat_fbx(br_job *job, const br_vat_export *e) {
    const markers m = markers_of(e);
    brunt_mesh meshes[] = {mesh_of(&job->arena, e), mesh_of_markers(&m)};
    for (int set = 2; set <= 3; set++) {
        float *scaled = BR_NEW(&job->arena, float, 2 * (size_t)meshes[0].vertex_count);
        for (size_t i = 0; i < 2 * (size_t)meshes[0].vertex_count; i++)
            scaled[i] = (float)(brunt_stream_at(meshes[0].uvs[set], 2, (uint32_t)(i / 2))[i % 2] *
                                br_units_per_metre(e->format.engine));
        meshes[0].uvs[set] = (brunt_stream){scaled};
    }
    return br_make_fbx(job, e->exporter, "vat", meshes, BR_COUNT_OF(meshes));
}

bool br_check_vat_mesh(const brunt_vat *vat, brunt_error *error) {
    return (vat && vat->mesh.triangle_count) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The VAT is missing or has no mesh. Bake it, or create it with one.");
}
