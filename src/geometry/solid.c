#include "geometry/solid.h"

#include "geometry/enclose.h"
#include "geometry/mend.h"
#include "geometry/rays.h"
#include "geometry/unite.h"

// Far above any use, but it keeps a slab's corners within the range that floats can measure.
static const double THICKEST_FOR_MODEL = 100;

// In the union, faces that a repair added swell less than the source's, and so give way to them.
static const double ADDED_SWELL = 0.3;

const char *brunt_repair_name(brunt_repair kind) {
    static const char *const NAMES[BRUNT_REPAIR_KINDS] = {
        "degenerate_triangles", "duplicate_triangles", "welded_vertices",  "t_junctions",       "flipped_triangles",
        "non_manifold_edges",   "holes_closed",        "sheets_thickened", "shells_turned",     "cavities_kept",
        "overlaps_merged",      "buried_triangles",    "overlaps_left",    "normals_generated", "uvs_generated"};
    return (unsigned)kind < BRUNT_REPAIR_KINDS ? NAMES[kind] : NULL;
}

bool br_read_repair_def(brunt_repair_def *def, const brunt_repair_def *given, brunt_error *error) {
    *def = brunt_repair_def_default();
    if (!br_read_def(def, given, "brunt_repair_def", error))
        return false;
    if (def->thickness != BRUNT_AUTO && !(def->thickness > 0 && isfinite(def->thickness)))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "A thickness of %g cannot be used. Give metres above 0, or BRUNT_AUTO.", def->thickness);
    if ((unsigned)def->open_shells > BRUNT_OPEN_THICKEN)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "open_shells is not one of the brunt_open_shells values.");
    if (def->sheer_material_count && !def->sheer_materials)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "sheer_materials is NULL, but its count is not 0.");
    return true;
}

static void close_and_orient(br_surface *s, br_links *links, const brunt_repair_def *def, brunt_mesh_report *report) {
    br_arena *scratch = br_arena_open(s->arena);
    br_shells shells = br_find_shells(scratch, s, links);
    report->shells = shells.count;
    if (br_close_shells(s, links, &shells, def, report)) {
        br_link(s, links);
        shells = br_find_shells(scratch, s, links);
    }
    if (br_orient_shells(s, &shells, report))
        br_link(s, links);
    br_arena_close(scratch);
}

static void measure(const br_surface *s, brunt_mesh_report *report) {
    br_vec center = br_bounds_center(s->bounds);
    double area = 0, volume = 0;
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        br_vec vector = br_triangle_vector(s, &s->triangles.at[i]);
        area += br_length(vector) / 2;
        volume += br_dot(br_sub(br_corner(s, &s->triangles.at[i], 0), center), vector) / 6;
    }
    if (!(volume > s->grain * area))
        br_fail(s->arena, BRUNT_ERROR_MESH,
                "The mesh encloses nothing, even with its sheets thickened: its triangles have no area, or it is too "
                "small for its distance from the origin. Check the model, or move it to the origin.");
    report->area = (float)area;
    report->volume = (float)volume;
}

void br_make_solid(br_job *job, const brunt_mesh *mesh, const br_load_options *options, br_solid *solid) {
    brunt_mesh_report *report = &solid->report;
    *solid = (br_solid){0};
    solid->surface = br_load_surface(&job->arena, mesh, options, report);
    br_surface *s = &solid->surface;
    if (options->repair.thickness > THICKEST_FOR_MODEL * br_largest(br_bounds_size(s->bounds)))
        br_fail(s->arena, BRUNT_ERROR_ARGUMENT, "A thickness of %g m dwarfs a model of %g m. Use a smaller one.",
                options->repair.thickness, br_largest(br_bounds_size(s->bounds)));
    br_links links = {0};
    br_link(s, &links);
    report->open_edges = links.open_edges;
    if (!br_is_watertight(&links))
        br_mend(s, &links, report);
    close_and_orient(s, &links, &options->repair, report);
    br_make_manifold(s, &links);
    solid->bvh = br_triangle_bvh(s->arena, s);
    solid->moves = br_outward_moves(s->arena, s, ADDED_SWELL);
    if (br_unite(job, s, &links, &solid->bvh, solid->moves, report)) {
        br_free(s->arena, solid->moves);
        solid->moves = NULL;
        br_free(s->arena, solid->bvh.nodes);
        solid->bvh = (br_bvh){0};
    }
    br_free(s->arena, links.twins);
    measure(s, report);
}

typedef struct inspection {
    const brunt_mesh *mesh;
    br_load_options options;
    brunt_mesh_report *report;
} inspection;

static void inspect(br_job *job, void *context) {
    inspection *call = context;
    br_solid solid;
    br_make_solid(job, call->mesh, &call->options, &solid);
    *call->report = solid.report;
}

bool brunt_mesh_inspect(const brunt_mesh *mesh, const brunt_repair_def *def, const brunt_allocator *allocator,
                        const brunt_tasks *tasks, brunt_mesh_report *report, brunt_error *error) {
    if (!report)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_mesh_inspect needs a report to fill.");
    inspection call = {mesh, {.interior_material = BRUNT_NONE, .tile = BRUNT_AUTO}, report};
    return br_read_repair_def(&call.options.repair, def, error) && br_run_job(allocator, tasks, inspect, &call, error);
}
