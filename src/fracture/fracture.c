#include "brunt/fracture.h"

#include "fracture/hulls.h"
#include "fracture/pieces.h"
#include "fracture/sites.h"

// The cut's grid has to cover the sites, so one that is far out costs the model its precision.
static const double FURTHEST_SITE = 32;

typedef struct fracture_call {
    const brunt_mesh *mesh;
    brunt_fracture_def def;
    br_load_options options;
} fracture_call;

static bool check_def(const brunt_fracture_def *def, brunt_error *error) {
    uint32_t cells = def->site_count ? def->site_count : def->pieces;
    if (cells < 1 || cells > BRUNT_MAX_PIECES)
        return br_error(error, cells ? BRUNT_ERROR_LIMIT : BRUNT_ERROR_ARGUMENT,
                        "Cannot make %u pieces. Ask for 1 to %u.", cells, BRUNT_MAX_PIECES);
    if (def->site_count && !def->sites)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "sites is NULL, but site_count is not 0.");
    if (!(def->density > 0 && isfinite(def->density)))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A density of %g cannot be used. Give kg/m3 above 0.",
                        def->density);
    if (!(def->crumb_size >= 0 && def->crumb_size <= 1))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A crumb_size of %g cannot be used. Give 0 to 1.",
                        def->crumb_size);
    if (def->hull_points && (def->hull_points < 4 || def->hull_points > BRUNT_MAX_HULL_POINTS))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A hull cannot have %u points. Give 4 to %u, or 0 for no hulls.",
                        def->hull_points, BRUNT_MAX_HULL_POINTS);
    if (def->interior_material != BRUNT_NONE && def->interior_material > BRUNT_MAX_MATERIALS)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "interior_material is %u. Give 0 to %u, or BRUNT_NONE.",
                        def->interior_material, BRUNT_MAX_MATERIALS);
    if (def->interior_tile != BRUNT_AUTO && !(def->interior_tile > 0 && isfinite(def->interior_tile)))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "An interior_tile of %g cannot be used. Give metres above 0, or BRUNT_AUTO.",
                        def->interior_tile);
    return true;
}

static br_vec *read_sites(br_arena *arena, const brunt_fracture_def *def, br_bounds bounds) {
    br_vec *sites = BR_NEW(arena, br_vec, def->site_count);
    double reach = FURTHEST_SITE * br_largest(br_bounds_size(bounds));
    for (uint32_t i = 0; i < def->site_count; i++) {
        sites[i] = br_widen(def->sites[i]);
        if (!br_is_finite(sites[i]) || br_bounds_gap(bounds, (br_bounds){sites[i], sites[i]}) > reach)
            br_fail(arena, BRUNT_ERROR_ARGUMENT,
                    "Site %u is not a finite point within %g m of the mesh. Move or remove it.", i, reach);
    }
    return sites;
}

static br_voronoi make_cells(br_job *job, br_solid *solid, const brunt_fracture_def *def) {
    const br_surface *s = &solid->surface;
    br_bounds bounds = br_bounds_empty();
    for (uint32_t p = 0; p < s->points.count; p++)
        bounds = br_bounds_add(bounds, s->points.at[p]);
    const br_vec *sites =
        def->site_count ? read_sites(&job->arena, def, bounds) : br_scatter_sites(job, solid, def->pieces, def->seed);
    br_free(&job->arena, solid->bvh.nodes);
    solid->bvh = (br_bvh){0};
    return br_make_voronoi(&job->arena, sites, def->site_count ? def->site_count : def->pieces, bounds);
}

static const brunt_vec3 *write_sites(br_arena *keep, const br_voronoi *voronoi) {
    brunt_vec3 *sites = BR_NEW(keep, brunt_vec3, voronoi->site_count);
    for (uint32_t i = 0; i < voronoi->site_count; i++)
        sites[i] = br_narrow(br_from_grid(voronoi, voronoi->sites[i]));
    return sites;
}

static void fracture(br_job *job, br_arena *keep, br_fractured *model, void *context) {
    fracture_call *call = context;
    const brunt_fracture_def *def = &call->def;
    br_solid solid;
    br_make_solid(job, call->mesh, &call->options, &solid);
    br_voronoi voronoi = make_cells(job, &solid, def);
    br_vec *moves = solid.moves ? solid.moves : br_outward_moves(&job->arena, &solid.surface, 1);
    br_cut cut = br_divide_surface(job, &solid.surface, &voronoi, moves);
    br_cap_walls(job, &cut);
    br_fragments fragments = br_find_fragments(job, &cut);
    br_grouping grouping =
        br_merge_crumbs(&job->arena, &cut, &fragments, def->crumb_size, def->site_count ? 0 : def->pieces);
    if (!grouping.piece_count)
        br_fail(&job->arena, BRUNT_ERROR_MESH,
                "The mesh is too thin to give pieces with a volume. Give it a greater thickness.");

    brunt_fractured *shown = &model->shown;
    shown->piece_count = grouping.piece_count;
    shown->interior_material = solid.surface.interior;
    shown->interior_tile = (float)solid.surface.tile;
    shown->density = def->density;
    shown->strength = def->strength;
    shown->crumbs_merged = grouping.crumbs_merged;
    shown->sites = write_sites(keep, &voronoi);
    shown->site_count = voronoi.site_count;
    shown->report = solid.report;
    model->pieces = br_build_pieces(job, keep, &cut, &fragments, &grouping, def);
    model->bonds = br_build_bonds(keep, &cut, &fragments, &grouping, model->pieces, &shown->bond_count);
    br_list_bonds(keep, model);
    br_fit_hulls(job, keep, model, def);
}

brunt_fractured *brunt_fracture(const brunt_mesh *mesh, const brunt_fracture_def *def, brunt_error *error) {
    fracture_call call = {.mesh = mesh, .def = brunt_fracture_def_default()};
    if (!br_read_def(&call.def, def, "brunt_fracture_def", error) || !check_def(&call.def, error) ||
        !br_read_repair_def(&call.options.repair, call.def.repair, error))
        return NULL;
    call.options.interior_material = call.def.interior_material;
    call.options.tile = call.def.interior_tile;
    return br_make_fractured(NULL, &call.def.allocator, &call.def.tasks, fracture, &call, error);
}
