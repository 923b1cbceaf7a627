// A VAT folder. Every file is made in memory before the first is written, so bad input leaves nothing behind.
#include "export/gltf.h"
#include "export/image_files.h"
#include "export/vat_folder.h"

#include <unistd.h>

// VAT 3.0 rounds its bounds out to tenths of a metre, and hides settings in a further fraction of a tenth.
#define BOUND_STEPS_PER_METRE 10.0
// The flag is a fraction of a half or more. Exactly a half can round below that in a float.
#define HDR_FLAG 0.5
#define SAFE_HDR_FLAG 0.7
#define MARKER_SIZE 0.01f

enum { MARKER_VERTICES = 6 };

typedef struct vat_export {
    brunt_exporter *exporter;
    const brunt_vat *vat;
    const char *folder;
    brunt_vat_encoding encoding;
    brunt_box bounds;
    float *positions, *rotations; // From 0 to 1. NULL in HDR mode.
    double *frame_errors;
    float worst_error;
} vat_export;

static float upper_bound(float x, double fraction) {
    double exact = (ceil(x * BOUND_STEPS_PER_METRE) + fraction) / BOUND_STEPS_PER_METRE;
    float bound = (float)exact;
    // A fraction of 0 must not round to one of 0.999.
    return fraction == 0 && bound < exact ? nextafterf(bound, INFINITY) : bound;
}

// The fractions that are 0 say: no padding, no scaling of pieces, and at most one turn in a frame.
static brunt_box bounds_with_settings(const brunt_vat *vat, bool hdr) {
    uint32_t hundreds = vat->rows_per_frame / 100;
    double mode = (hdr ? (hundreds ? HDR_FLAG : SAFE_HDR_FLAG) : 0) + hundreds / 100.0;
    brunt_vec3 min = vat->bounds.min, max = vat->bounds.max;
    return (brunt_box){
        {-upper_bound(-min.x, 0), -upper_bound(-min.y, vat->rows_per_frame % 100 / 100.0), -upper_bound(-min.z, 0)},
        {upper_bound(max.x, 0), upper_bound(max.y, 0), upper_bound(max.z, mode)}};
}

// Two small triangles in opposite corners, which make the mesh's box equal the bounds.
static void add_markers(br_gltf *g, brunt_box bounds) {
    float positions[MARKER_VERTICES][3], uvs[MARKER_VERTICES][2];
    for (int i = 0; i < MARKER_VERTICES; i++) {
        br_store(positions[i], br_widen(i < 3 ? bounds.max : bounds.min));
        if (i % 3)
            positions[i][i % 3 == 1 ? 0 : 2] += i < 3 ? -MARKER_SIZE : MARKER_SIZE;
        uvs[i][0] = 0;
        uvs[i][1] = 1;
    }
    brunt_mesh markers = {.positions = {positions[0]}, .uvs[1] = {uvs[0]}};
    br_gltf_add_vertices(g, markers, (br_range){0, MARKER_VERTICES}, (brunt_vec3){0, 0, 0});
}

// One material's triangles, whose vertices form a run of their own. The last takes the markers too.
static void add_primitive(br_gltf *g, const vat_export *e, br_range triangles) {
    const brunt_mesh *mesh = &e->vat->mesh;
    uint32_t count = 3 * (triangles.end - triangles.begin);
    uint32_t *indices = BR_NEW(&g->job->arena, uint32_t, (size_t)count + MARKER_VERTICES);
    const uint32_t *source = mesh->indices + 3 * triangles.begin;
    uint32_t vertex_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        indices[i] = source[i] - source[0];
        vertex_count = indices[i] >= vertex_count ? indices[i] + 1 : vertex_count;
    }
    br_gltf_add_vertices(g, *mesh, (br_range){source[0], source[0] + vertex_count}, (brunt_vec3){0, 0, 0});
    if (triangles.end == mesh->triangle_count) {
        add_markers(g, e->bounds);
        for (uint32_t i = 0; i < MARKER_VERTICES; i++)
            indices[count++] = vertex_count++;
    }
    br_gltf_add_primitive(g, br_gltf_close_vertices(g, vertex_count), indices, count / 3,
                          mesh->materials[triangles.begin]);
}

static br_bytes make_mesh(br_job *job, const vat_export *e) {
    const brunt_mesh *mesh = &e->vat->mesh;
    br_gltf g = br_gltf_begin(job, e->exporter, *mesh);
    g.vat_uv_sets = true;
    br_json_print(&g.nodes, "{\"name\":\"vat\",\"mesh\":0}");
    br_json_print(&g.meshes, "{\"name\":\"vat\",\"primitives\":[");
    for (br_range run = {0, 0}; run.begin < mesh->triangle_count; run.begin = run.end) {
        run.end = br_material_run_end(mesh, run.begin);
        add_primitive(&g, e, run);
    }
    br_json_print(&g.meshes, "]}");
    return br_gltf_finish(&g, 1, "vat");
}

static void normalize_texels(const vat_export *e, size_t at) {
    br_bounds bounds = br_bounds_of(e->bounds);
    float *position = e->positions + at, *rotation = e->rotations + at;
    for (int axis = 0; axis < 3; axis++) {
        double size = br_component(br_bounds_size(bounds), axis);
        double offset = e->vat->positions[at + axis] - br_component(bounds.min, axis);
        position[axis] = size > 0 ? (float)br_clamp(offset / size, 0, 1) : 0;
    }
    position[3] = e->vat->positions[at + 3];
    for (int i = 0; i < BR_TEXEL; i++)
        rotation[i] = (float)br_clamp((e->vat->rotations[at + i] + 1.0) / 2, 0, 1);
    for (int i = 0; e->encoding == BRUNT_VAT_8_BIT && i < BR_TEXEL; i++) {
        // Alpha is read back by rounding down, so to nearest would name the wrong quaternion component.
        double level = (double)position[i] * BR_BYTE_MAX;
        position[i] = (float)(i == 3 ? br_min(ceil(level), BR_BYTE_MAX - 1) : br_round(level)) / BR_BYTE_MAX;
        rotation[i] = (float)br_round((double)rotation[i] * BR_BYTE_MAX) / BR_BYTE_MAX;
    }
}

static double texel_error(const vat_export *e, uint32_t piece, uint32_t frame) {
    size_t at = br_texel_at(e->vat, piece, frame);
    float position[BR_TEXEL], rotation[BR_TEXEL];
    memcpy(position, e->positions + at, sizeof position);
    memcpy(rotation, e->rotations + at, sizeof rotation);
    br_expand_texels(position, rotation, br_bounds_of(e->bounds));
    br_bounds box = br_box_about_pivot(e->vat, piece);
    // Stock shaders read what is left of alpha as a shrinking of the piece, so rounding it up costs something too.
    double shrink = 4 * ((double)position[3] - e->vat->positions[at + 3]);
    br_vec furthest = br_bounds_join(box, (br_bounds){br_scale(box.max, -1), br_scale(box.min, -1)}).max;
    return br_pose_gap(br_decode_pose(position, rotation), br_vat_pose(e->vat, piece, frame), box) +
           shrink * br_length(furthest);
}

static void normalize_frame(void *context, uint32_t frame, br_worker *worker) {
    (void)worker;
    const vat_export *e = context;
    double worst = 0;
    for (uint32_t i = 0; i < e->vat->piece_count; i++) {
        normalize_texels(e, br_texel_at(e->vat, i, frame));
        worst = br_max(worst, texel_error(e, i, frame));
    }
    e->frame_errors[frame] = worst;
}

static void normalize_textures(br_job *job, vat_export *e) {
    size_t floats = br_texel_at(e->vat, 0, e->vat->frame_count);
    e->positions = BR_ZEROED(&job->arena, float, floats);
    e->rotations = BR_ZEROED(&job->arena, float, floats);
    e->frame_errors = BR_NEW(&job->arena, double, e->vat->frame_count);
    br_parallel(job, e->vat->frame_count, normalize_frame, e);
    for (uint32_t frame = 0; frame < e->vat->frame_count; frame++)
        e->worst_error = (float)br_max(e->worst_error, e->frame_errors[frame]);
}

static br_bytes make_texture(br_job *job, const vat_export *e, const float *texels) {
    if (e->encoding != BRUNT_VAT_8_BIT)
        return br_encode_exr(job, texels, e->vat->width, e->vat->height);
    size_t count = br_texel_at(e->vat, 0, e->vat->frame_count);
    uint8_t *levels = BR_NEW(&job->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        levels[i] = (uint8_t)br_round((double)texels[i] * BR_BYTE_MAX);
    return br_encode_png(&job->arena, levels, e->vat->width, e->vat->height);
}

static br_bytes make_data(br_arena *arena, const vat_export *e) {
    const struct {
        const char *key;
        float value;
    } numbers[] = {{"Bound Max X", e->bounds.max.x},   {"Bound Max Y", e->bounds.max.y},
                   {"Bound Max Z", e->bounds.max.z},   {"Bound Min X", e->bounds.min.x},
                   {"Bound Min Y", e->bounds.min.y},   {"Bound Min Z", e->bounds.min.z},
                   {"Houdini FPS", e->vat->frame_rate}};
    br_buffer out = {arena};
    br_json_print(&out,
                  "[{\n  \"Name\":\"VAT\",\n  \"VAT Type\":\"Rigidbody\",\n  \"Axis System\":\"Right-Handed Y-Up\"");
    for (size_t i = 0; i < BR_COUNT_OF(numbers); i++) {
        br_json_print(&out, "\n  ");
        br_json_put_float(&out, numbers[i].key, numbers[i].value);
    }
    br_json_print(&out, "\n  \"Frame Count\":%u", e->vat->frame_count);
    br_json_print(&out, "\n  \"Use HDR Textures\":%d", e->encoding == BRUNT_VAT_HDR);
    br_json_print(&out, "\n  \"Two Position Textures\":0,\n  \"Spare Color Texture\":0\n}]\n");
    return (br_bytes){out.bytes.at, out.bytes.count};
}

static br_bytes make_bounds(br_arena *arena, const vat_export *e) {
    const brunt_vat *vat = e->vat;
    br_buffer out = {arena};
    br_json_print(&out, "{\n\"version\":%d,\n\"encoding\":\"%s\",\n\"piece_count\":%u,\n\"pieces\":[",
                  BR_FORMAT_VERSION, br_encoding_name(e->encoding), vat->piece_count);
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        br_json_print(&out, "\n  {\"index\":%u", i);
        br_json_put_vec3(&out, "min", vat->boxes[i].min);
        br_json_put_vec3(&out, "max", vat->boxes[i].max);
        br_json_put_vec3(&out, "pivot", vat->pivots[i]);
        br_json_print(&out, "\"anchor\":%s,\"lead_in\":%u,\"neighbors\":[", vat->anchors[i] ? "true" : "false",
                      vat->lead_ins[i]);
        for (uint32_t at = vat->neighbor_starts[i]; at < vat->neighbor_starts[i + 1]; at++)
            br_json_print(&out, "%u", vat->neighbors[at]);
        br_json_print(&out, "]}");
    }
    br_json_print(&out, "\n]}\n");
    return (br_bytes){out.bytes.at, out.bytes.count};
}

static void write_folder(br_job *job, void *context) {
    vat_export *e = context;
    br_arena *arena = &job->arena;
    bool hdr = e->encoding == BRUNT_VAT_HDR;
    e->bounds = bounds_with_settings(e->vat, hdr);
    if (!hdr)
        normalize_textures(job, e);
    const char *extension = br_texture_extension(e->encoding);
    const char *other = br_texture_extension(e->encoding == BRUNT_VAT_8_BIT ? BRUNT_VAT_HDR : BRUNT_VAT_8_BIT);
    const char *stale[] = {br_format(arena, "%s/pos.%s", e->folder, other),
                           br_format(arena, "%s/rot.%s", e->folder, other)};
    const char *paths[] = {br_format(arena, "%s/mesh.glb", e->folder),
                           br_format(arena, "%s/pos.%s", e->folder, extension),
                           br_format(arena, "%s/rot.%s", e->folder, extension),
                           br_format(arena, "%s/bounds.json", e->folder), br_format(arena, "%s/data.json", e->folder)};
    br_bytes files[] = {make_mesh(job, e), make_texture(job, e, hdr ? e->vat->positions : e->positions),
                        make_texture(job, e, hdr ? e->vat->rotations : e->rotations), make_bounds(arena, e),
                        make_data(arena, e)};
    brunt_error error;
    if (!brunt_make_folder(e->folder, &error))
        br_fail(arena, error.code, "%s", error.message);
    // data.json goes first and comes back last, so that a write that fails cannot leave a mix of two exports to be
    // read.
    (void)unlink(paths[BR_COUNT_OF(paths) - 1]);
    for (size_t i = 0; i < BR_COUNT_OF(stale); i++)
        (void)unlink(stale[i]);
    for (size_t i = 0; i < BR_COUNT_OF(paths); i++)
        br_save(arena, paths[i], files[i]);
}

bool brunt_export_vat(brunt_exporter *exporter, const brunt_vat *vat, const char *folder,
                      const brunt_vat_export_def *def, float *worst_error, brunt_error *error) {
    brunt_vat_export_def full = brunt_vat_export_def_default();
    if (!br_read_def(&full, def, "brunt_vat_export_def", error))
        return false;
    if ((unsigned)full.encoding >= BR_VAT_ENCODINGS)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no encoding %d. Use a brunt_vat_encoding.",
                        (int)full.encoding);
    if (!vat || vat->mesh.triangle_count == 0)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The VAT is missing or has no mesh. Bake it, or create it with one.");
    vat_export e = {.exporter = exporter, .vat = vat, .folder = folder, .encoding = full.encoding};
    if (!br_export(exporter, folder, write_folder, &e, error))
        return false;
    if (worst_error)
        *worst_error = e.worst_error;
    return true;
}
