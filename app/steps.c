#include "steps.h"

#include "lists.h"
#include "loading.h"
#include "report.h"

#include "brunt/import.h"

#include <math.h>
#include <stdlib.h>

// m. Outside this range, the file's numbers are more likely in some other unit.
static const double SMALLEST_PLAUSIBLE = 0.05, LARGEST_PLAUSIBLE = 200;

// What is wrong, and what Brunt does about it.
static const char *const REPAIRS[BRUNT_REPAIR_KINDS][3] = {
    [BRUNT_REPAIR_DEGENERATE_TRIANGLES] = {"collapsed triangle", "collapsed triangles", "dropped"},
    [BRUNT_REPAIR_DUPLICATE_TRIANGLES] = {"duplicate triangle", "duplicate triangles", "dropped"},
    [BRUNT_REPAIR_WELDED_VERTICES] = {"vertex on a hairline crack", "vertices on hairline cracks", "welded"},
    [BRUNT_REPAIR_T_JUNCTIONS] = {"T-junction", "T-junctions", "stitched"},
    [BRUNT_REPAIR_FLIPPED_TRIANGLES] = {"triangle facing the wrong way", "triangles facing the wrong way", "flipped"},
    [BRUNT_REPAIR_NON_MANIFOLD_EDGES] = {"non-manifold edge", "non-manifold edges", "sorted into shells"},
    [BRUNT_REPAIR_HOLES_CLOSED] = {"hole", "holes", "closed (see --open-shells)"},
    [BRUNT_REPAIR_SHEETS_THICKENED] = {"sheet with no thickness", "sheets with no thickness",
                                       "thickened (see --thickness)"},
    [BRUNT_REPAIR_SHELLS_TURNED] = {"inside-out shell", "inside-out shells", "turned"},
    [BRUNT_REPAIR_CAVITIES_KEPT] = {"cavity", "cavities", "kept hollow"},
    [BRUNT_REPAIR_OVERLAPS_MERGED] = {"pair of triangles that cross or touch", "pairs of triangles that cross or touch",
                                      "merged into one solid"},
    [BRUNT_REPAIR_BURIED_TRIANGLES] = {"triangle inside the solid", "triangles inside the solid", "dropped"},
    [BRUNT_REPAIR_OVERLAPS_LEFT] = {"overlap that could not be merged", "overlaps that could not be merged",
                                    "left, and counted twice in mass"},
    [BRUNT_REPAIR_NORMALS_GENERATED] = {"triangle with no normals", "triangles with no normals", "generated"},
    [BRUNT_REPAIR_UVS_GENERATED] = {"triangle with no UVs", "triangles with no UVs", "box-projected"},
};

static bool list_sheer_materials(session *s) {
    s->sheer_materials = calloc(s->model->material_count + 1, sizeof *s->sheer_materials);
    if (!s->sheer_materials)
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    s->repair.sheer_materials = s->sheer_materials;
    for (uint32_t i = 0; i < s->model->material_count; i++)
        if (s->model->materials[i]->alpha != BRUNT_ALPHA_OPAQUE)
            s->sheer_materials[s->repair.sheer_material_count++] = i;
    return true;
}

bool load_model(session *s) {
    const settings *asked = &s->settings;
    brunt_import_def def = brunt_import_def_default();
    def.scale = asked->scale;
    def.up = (brunt_up)asked->up;
    def.skinned = s->is_skinned;
    if (asked->interior_color.given) {
        def.interior_color[0] = asked->interior_color.value.x;
        def.interior_color[1] = asked->interior_color.value.y;
        def.interior_color[2] = asked->interior_color.value.z;
    }
    word_list names;
    bool listed = split_words(asked->nodes, &names, &s->error) && show_progress(s, "Reading", 0);
    def.part_names = names.words;
    def.part_name_count = names.count;
    s->model = listed ? load_noted_model(asked->input, &def, &s->error) : NULL;
    free((void *)names.words);
    if (!s->model)
        return false;
    for (uint32_t i = 0; i < s->model->warning_count; i++)
        warn(s, "%s", s->model->warnings[i]);
    put_text(s->report, "model", asked->input);
    put_count(s->report, "triangles", s->model->mesh.triangle_count);
    s->repair = brunt_repair_def_default();
    s->repair.thickness = asked->thickness;
    s->repair.open_shells = (brunt_open_shells)asked->open_shells;
    return list_sheer_materials(s);
}

// The usual mistakes are centimetres and millimetres taken for metres, or the reverse.
static void suggest_scale(session *s, double longest) {
    if ((longest >= SMALLEST_PLAUSIBLE && longest <= LARGEST_PLAUSIBLE) || is_built_in(s->settings.input))
        return;
    double factor = longest > LARGEST_PLAUSIBLE ? 0.01 : 100;
    while (longest * factor > LARGEST_PLAUSIBLE)
        factor /= 10;
    while (longest * factor < SMALLEST_PLAUSIBLE)
        factor *= 10;
    warn(s, "The model is %.4g m across, so its units may not be metres. --scale %g would make it %.4g m.", longest,
         factor * s->settings.scale, longest * factor);
}

void describe_solid(session *s, const brunt_mesh_report *report, const char *heading) {
    brunt_box box = report->bounds;
    brunt_vec3 size = {box.max.x - box.min.x, box.max.y - box.min.y, box.max.z - box.min.z};
    say(s, "%s: %u triangles, %.4g x %.4g x %.4g m, %.4g m3", s->settings.input, s->model->mesh.triangle_count, size.x,
        size.y, size.z, report->volume);
    say(s, "It lies from %.4g,%.4g,%.4g to %.4g,%.4g,%.4g.", box.min.x, box.min.y, box.min.z, box.max.x, box.max.y,
        box.max.z);
    suggest_scale(s, fmaxf(size.x, fmaxf(size.y, size.z)));
    if (s->settings.thickness != BRUNT_AUTO && !report->repairs[BRUNT_REPAIR_SHEETS_THICKENED])
        warn(s, "--thickness changed nothing, as no shell is a sheet.%s",
             report->repairs[BRUNT_REPAIR_HOLES_CLOSED] ? " Add --open-shells thicken to keep open shells hollow."
                                                        : "");
    put(s->report, "size_m", json_point(size));
    put(s->report, "min_m", json_point(box.min));
    put_float(s->report, "volume_m3", report->volume);
    put_count(s->report, "shells", report->shells);
    put_count(s->report, "open_edges", report->open_edges);
    json_object *repairs = put(s->report, "repairs", json_object_new_object());
    for (int kind = 0; kind < BRUNT_REPAIR_KINDS; kind++) {
        uint32_t count = report->repairs[kind];
        if (!count)
            continue;
        if (json_object_object_length(repairs) == 0)
            say(s, "%s", heading);
        put_count(repairs, brunt_repair_name((brunt_repair)kind), count);
        say(s, "  %u %s: %s", count, REPAIRS[kind][count != 1], REPAIRS[kind][2]);
    }
    if (json_object_object_length(repairs) == 0)
        say(s, "The mesh is closed and clean.");
}

void describe_fractured(session *s, const brunt_fractured *model) {
    uint32_t anchored = 0, hulls = 0, triangles = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        anchored += piece->anchored;
        hulls += piece->hull_count;
        triangles += piece->mesh.triangle_count;
    }
    put_count(s->report, "pieces", model->piece_count);
    put_count(s->report, "piece_triangles", triangles);
    put_count(s->report, "bonds", model->bond_count);
    put_count(s->report, "crumbs_merged", model->crumbs_merged);
    put_count(s->report, "hulls", hulls);
    put_count(s->report, "anchored", anchored);
    put_count(s->report, "clusters", model->cluster_count);
    put_count(s->report, "levels", model->level_count);
    put_count(s->report, "embedded", model->embedded_count);
    say(s, "Triangles: %u. Bonds: %u. Hulls: %u. Anchored: %u. Clusters: %u. Levels: %u. Embedded: %u.", triangles,
        model->bond_count, hulls, anchored, model->cluster_count, model->level_count, model->embedded_count);
    const brunt_atlas *atlas = &model->atlas;
    if (atlas->uv_set == BRUNT_NONE)
        return;
    json_object *about = put(s->report, "atlas", json_object_new_object());
    put_count(about, "uv_set", atlas->uv_set);
    put_count(about, "size", atlas->width);
    put_float(about, "texel_m", atlas->texel);
    put_float(about, "depth_range_m", atlas->depth_range);
    put_float(about, "edge_range_m", atlas->edge_range);
    say(s, "Atlas: UV set %u, %u x %u texels of %.3g mm.", atlas->uv_set, atlas->width, atlas->height,
        1000 * atlas->texel);
}
