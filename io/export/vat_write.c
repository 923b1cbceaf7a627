// A VAT folder. Every file is made in memory before the first is written, so bad input leaves nothing behind.
#include "export/image_files.h"
#include "export/vat_export.h"

#include <string.h>
#include <unistd.h>

#define LARGEST_HALF 65504.0

typedef struct folder_writer {
    br_vat_export shared;
    const char *folder;
    float *textures[2];
    double *frame_errors;
} folder_writer;

static double texel_error(const br_vat_export *e, uint32_t piece, uint32_t frame, const float *stored_position,
                          const float *stored_rotation) {
    float position[BR_TEXEL], rotation[BR_TEXEL];
    memcpy(position, stored_position, sizeof position);
    memcpy(rotation, stored_rotation, sizeof rotation);
    br_unpack_texels(&e->format, position, rotation);
    br_bounds box = br_box_about_pivot(e->vat, piece);
    double gap = br_pose_gap(br_decode_pose(position, rotation), br_vat_pose(e->vat, piece, frame), box);
    if (e->format.layout == BRUNT_VAT_2_1)
        return gap;
    // Stock shaders read what is left of alpha as a shrinking of the piece, so rounding it up costs something too.
    double shrink = 4 * ((double)position[3] - e->vat->positions[br_texel_at(e->vat, piece, frame) + 3]);
    br_vec furthest = br_bounds_join(box, (br_bounds){br_scale(box.max, -1), br_scale(box.min, -1)}).max;
    return gap + shrink * br_length(furthest);
}

// Mirroring loses nothing.
static bool is_exact(const br_vat_format *format) {
    return format->encoding == BRUNT_VAT_HDR && !br_is_mapped(format) && br_units_per_metre(format->engine) == 1;
}

static void pack_frame(void *context, uint32_t frame, br_worker *worker) {
    (void)worker;
    const folder_writer *w = context;
    const brunt_vat *vat = w->shared.vat;
    double worst = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        size_t row = (size_t)frame * vat->rows_per_frame + i / vat->width, from = br_texel_at(vat, i, frame);
        size_t to = (row * w->shared.format.width + i % vat->width) * BR_TEXEL;
        float *position = memcpy(w->textures[0] + to, vat->positions + from, sizeof(float[BR_TEXEL]));
        float *rotation = memcpy(w->textures[1] + to, vat->rotations + from, sizeof(float[BR_TEXEL]));
        br_pack_texels(&w->shared.format, position, rotation);
        if (!is_exact(&w->shared.format))
            worst = br_max(worst, texel_error(&w->shared, i, frame, position, rotation));
    }
    w->frame_errors[frame] = worst;
}

// Unity and Unreal keep vertex colours in 8 bits, and so may move a pivot by half a step on each axis.
static double pivot_error(const br_vat_export *e) {
    double step = (e->pivot_max - e->pivot_min) / BR_BYTE_MAX / br_units_per_metre(e->format.engine);
    return br_needs_fbx(e->format.engine) ? br_length(br_splat(step / 2)) : 0;
}

static void pack_textures(br_job *job, folder_writer *w) {
    br_vat_export *e = &w->shared;
    br_bounds range = e->format.range;
    if (e->format.encoding == BRUNT_VAT_HALF && !br_is_mapped(&e->format) &&
        br_max(br_largest(br_abs(range.min)), br_largest(br_abs(range.max))) > LARGEST_HALF)
        br_fail(&job->arena, BRUNT_ERROR_LIMIT, "The motion goes further than a half float can say. Use full floats.");
    for (int k = 0; k < 2; k++)
        w->textures[k] = BR_ZEROED(&job->arena, float, (size_t)e->format.width * e->format.height * BR_TEXEL);
    w->frame_errors = BR_NEW(&job->arena, double, e->vat->frame_count);
    br_parallel(job, e->vat->frame_count, pack_frame, w);
    for (uint32_t frame = 0; frame < e->vat->frame_count; frame++)
        e->worst_error = (float)br_max(e->worst_error, w->frame_errors[frame] + pivot_error(e));
}

static br_bytes make_texture(br_job *job, const br_vat_format *format, const float *texels) {
    if (format->encoding != BRUNT_VAT_8_BIT)
        return br_encode_exr(job, texels, format->width, format->height, format->encoding == BRUNT_VAT_HALF);
    size_t count = (size_t)format->width * format->height * BR_TEXEL;
    uint8_t *levels = BR_NEW(&job->arena, uint8_t, count);
    for (size_t i = 0; i < count; i++)
        levels[i] = (uint8_t)br_round((double)texels[i] * BR_BYTE_MAX);
    return br_encode_png(&job->arena, levels, format->width, format->height);
}

static void write_folder(br_job *job, void *context) {
    folder_writer *w = context;
    br_vat_export *e = &w->shared;
    br_arena *arena = &job->arena;
    br_choose_ranges(e);
    pack_textures(job, w);
    bool png = e->format.encoding == BRUNT_VAT_8_BIT;
    const br_bytes none = {0}, positions = make_texture(job, &e->format, w->textures[0]),
                   rotations = make_texture(job, &e->format, w->textures[1]);
    const struct {
        const char *name;
        br_bytes bytes;
    } files[] = {{"mesh.glb", br_make_vat_glb(job, e)},
                 {"mesh.fbx", br_needs_fbx(e->format.engine) ? br_make_vat_fbx(job, e) : none},
                 {"pos.exr", png ? none : positions},
                 {"rot.exr", png ? none : rotations},
                 {"pos.png", png ? positions : none},
                 {"rot.png", png ? rotations : none},
                 {"import.txt", br_make_vat_note(arena, e)},
                 {"bounds.json", br_make_vat_bounds(arena, e)},
                 {"data.json", br_make_vat_data(arena, e)}};
    const char *paths[BR_COUNT_OF(files)];
    for (size_t i = 0; i < BR_COUNT_OF(files); i++)
        paths[i] = br_format(arena, "%s/%s", w->folder, files[i].name);
    brunt_error error;
    if (!brunt_make_folder(w->folder, &error))
        br_fail(arena, error.code, "%s", error.message);
    // data.json goes first and comes back last, so that a write that fails cannot leave a mix of two exports to be
    // read.
    (void)unlink(paths[BR_COUNT_OF(paths) - 1]);
    for (size_t i = 0; i < BR_COUNT_OF(files); i++)
        if (files[i].bytes.at)
            br_save(arena, paths[i], files[i].bytes);
        else
            (void)unlink(paths[i]);
}

static uint32_t side_of(uint32_t texels, bool padded) {
    uint32_t side = 1;
    while (side < texels)
        side *= 2;
    return padded ? side : texels;
}

bool brunt_export_vat(brunt_exporter *exporter, const brunt_vat *vat, const char *folder,
                      const brunt_vat_export_def *def, float *worst_error, brunt_error *error) {
    brunt_vat_export_def full = brunt_vat_export_def_default();
    if (!br_read_def(&full, def, "brunt_vat_export_def", error))
        return false;
    if ((unsigned)full.encoding >= BR_VAT_ENCODINGS || (unsigned)full.engine >= BR_ENGINES ||
        (unsigned)full.layout >= BR_VAT_LAYOUTS)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "There is no encoding %d for engine %d in layout %d. Use the values of their enums.",
                        (int)full.encoding, (int)full.engine, (int)full.layout);
    if (!br_check_vat_mesh(vat, error))
        return false;
    br_vat_format format = {full.encoding, full.engine, full.layout, side_of(vat->width, full.padded),
                            side_of(vat->height, full.padded)};
    folder_writer w = {{exporter, vat, format}, folder};
    if (!br_export(exporter, folder, write_folder, &w, error))
        return false;
    if (worst_error)
        *worst_error = w.shared.worst_error;
    return true;
}
