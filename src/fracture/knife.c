#include "fracture/knife.h"

#include "fracture/pieces.h"
#include "geometry/divide.h"
#include "geometry/rays.h"
#include "geometry/voronoi_blade.h"

// In model sizes. The cut's grid has to cover its whole pattern, so a part that is far out costs the model precision.
static const double FURTHEST = 32;
// Noise sizes to a cell's width, and to a cutter's.
static const double BUMPS_PER_CELL = 1, BUMPS_PER_CUTTER = 1.6;
// As a share of the model's size: the least room between it and a blade's outer faces.
static const double LEAST_MARGIN = 1e-3;
// In grains. A gap or a bump that is smaller would be lost in rounding.
static const double FINEST_GAP = 8, FINEST_EDGE = 64;

// A cut face strays from its plane by as much as the solid was drawn in. A later blade may lie in that plane, as bricks
// do in a square bite, and must find no film there.
static const double DRAW_IN_AGAIN = 3;

static bool is_within_reach(const br_pattern *p, br_bounds box) {
    br_bounds reach = br_bounds_pad(p->bounds, FURTHEST * br_largest(br_bounds_size(p->solid->surface.bounds)));
    return br_is_finite(box.min) && br_largest(br_sub(reach.min, box.min)) <= 0 &&
           br_largest(br_sub(box.max, reach.max)) <= 0;
}

static br_points read_sites(const br_pattern *p) {
    br_points sites = {0};
    for (uint32_t i = 0; i < p->def->site_count; i++) {
        BR_PUSH(&p->job->arena, sites, br_widen(p->def->sites[i]));
        if (!is_within_reach(p, (br_bounds){sites.at[i], sites.at[i]}))
            br_fail(&p->job->arena, BRUNT_ERROR_ARGUMENT,
                    "Site %u is not a finite point within %g m of the mesh. Move or remove it.", i,
                    FURTHEST * br_largest(br_bounds_size(p->solid->surface.bounds)));
    }
    return sites;
}

static br_stretch grain_of(const br_pattern *p) {
    br_vec axis = br_unit(br_widen(p->def->axis));
    if (p->def->pattern != BRUNT_PATTERN_SPLINTER || p->def->site_count || p->def->cutter)
        return (br_stretch){{0, 0, 1}, 1};
    return (br_stretch){br_dot(axis, axis) > 0 ? axis : br_fit_frame(&p->solid->surface, axis).axes[0],
                        p->def->stretch};
}

// m, in squashed space.
static double usual_width(const br_pattern *p, br_stretch stretch) {
    const brunt_fracture_def *def = p->def;
    const uint32_t *slices = def->slices;
    bool web = def->pattern == BRUNT_PATTERN_RADIAL || def->pattern == BRUNT_PATTERN_GLASS;
    double count = web && def->rings && def->spokes ? (double)def->rings * def->spokes : def->pieces;
    if (def->pattern == BRUNT_PATTERN_SLICE && (slices[0] || slices[1] || slices[2]))
        count = br_max(slices[0], 1) * br_max(slices[1], 1) * br_max(slices[2], 1);
    if (def->pattern == BRUNT_PATTERN_BRICK && def->brick_size.x > 0 && !def->site_count)
        return sqrt((double)def->brick_size.x * def->brick_size.y);
    return br_pattern_width(p, (def->site_count ? def->site_count : count) * stretch.factor);
}

// `width` is that of a cell, and `bumps` how many the noise has across it unless the def says otherwise.
static br_roughness roughness_of(const br_pattern *p, br_stretch stretch, double width, double bumps) {
    const brunt_fracture_def *def = p->def;
    const brunt_mesh_report *solid = &p->solid->report;
    double size =
        def->noise_size == BRUNT_AUTO ? width / bumps : br_min(def->noise_size, br_largest(br_bounds_size(p->bounds)));
    double grain = p->solid->surface.grain;
    br_roughness r = {br_make_warp(def->seed, def->noise, size, def->noise_detail,
                                   br_squashed(stretch, p->solid->surface.bounds.min)),
                      stretch, def->gap > 0 ? br_max(def->gap, FINEST_GAP * grain) : 0};
    // A rough count of the triangles: those of the walls within the solid, and those where the walls come out.
    double edge = br_rough_edge(&r),
           triangles = (24 * solid->volume / edge + 8 * solid->area) / (width * edge * stretch.factor);
    if (triangles > BRUNT_MAX_TRIANGLES || edge < FINEST_EDGE * grain)
        br_fail(&p->job->arena, BRUNT_ERROR_LIMIT,
                "Noise this fine needs about %.3g triangles. Use a larger noise size, less detail, or fewer pieces.",
                triangles);
    if (def->gap > width / 2)
        br_fail(&p->job->arena, BRUNT_ERROR_ARGUMENT,
                "A gap of %g m would leave little of pieces that are %.3g m across. Use a smaller gap.", def->gap,
                width);
    return r;
}

// A piece that is cut again gets the whole model's grid. A finer one would see the rounding of earlier cuts as solid.
static br_bounds grid_bounds(const br_pattern *p) {
    return br_bounds_join(p->bounds, p->solid->surface.bounds);
}

static void finish_blade(const br_pattern *p, const br_roughness *roughness, br_blade *blade) {
    br_weld_blade(blade, grid_bounds(p));
    if (!roughness->warp.octave_count && roughness->gap == 0)
        return;
    br_roughen_blade(p->job, blade, roughness, &p->solid->surface, &p->solid->bvh);
    br_weld_blade(blade, grid_bounds(p));
}

static void make_bite(const br_pattern *p, br_knife *knife) {
    double width = br_min(br_cube_root(br_cutter_blade(p, &knife->blade)), br_largest(br_bounds_size(p->bounds)));
    if (!is_within_reach(p, br_point_bounds(knife->blade.points.at, knife->blade.points.count)))
        br_fail(&p->job->arena, BRUNT_ERROR_ARGUMENT,
                "The cutter reaches over %g model sizes from the model. Move it nearer, or make it smaller.", FURTHEST);
    // A bite's rim is long and always in view, so it has one more octave, of larger bumps.
    brunt_fracture_def def = *p->def;
    br_pattern coarser = *p;
    coarser.def = &def;
    def.noise_detail += def.noise_size == BRUNT_AUTO && def.noise_detail < BRUNT_MAX_NOISE_DETAIL;
    br_roughness roughness = roughness_of(&coarser, grain_of(p), width, BUMPS_PER_CUTTER);
    finish_blade(p, &roughness, &knife->blade);
    knife->bite = true;
}

static void make_cells(const br_pattern *p, const br_roughness *roughness, br_knife *knife) {
    const brunt_fracture_def *def = p->def;
    const br_surface *s = &p->solid->surface;
    bool radial = def->pattern == BRUNT_PATTERN_RADIAL && def->pieces > 1,
         clustered = def->pattern == BRUNT_PATTERN_CLUSTERED;
    knife->sites = def->site_count ? read_sites(p)
                   : radial        ? br_radial_sites(p)
                   : clustered     ? br_clustered_sites(p)
                                   : br_scatter_sites(p, def->pieces);
    knife->fewest = def->site_count || (radial && def->rings && def->spokes) ? 0 : def->pieces;
    knife->graded = def->site_count || radial || clustered;
    br_stretch stretch = roughness->stretch;
    if (knife->sites.count == 1 || (stretch.factor == 1 && !roughness->warp.octave_count && roughness->gap == 0)) {
        knife->voronoi = br_make_voronoi(&p->job->arena, knife->sites.at, knife->sites.count, grid_bounds(p));
        knife->sites.count = knife->voronoi.site_count;
        for (uint32_t i = 0; i < knife->sites.count; i++)
            knife->sites.at[i] = br_from_grid(knife->voronoi.grid, knife->voronoi.sites[i]);
        return;
    }
    br_frame frame = br_frame_about(stretch.axis);
    br_bounds box = br_bounds_in_frame(&frame, s->points.at, s->points.count);
    box.min.z /= stretch.factor;
    box.max.z /= stretch.factor;
    br_voronoi_blade(p->job, knife->sites, stretch, &frame, br_bounds_pad(box, p->margin), &knife->blade);
    finish_blade(p, roughness, &knife->blade);
}

static void need_bvh(br_solid *solid) {
    if (!solid->bvh.nodes)
        solid->bvh = br_triangle_bvh(solid->surface.arena, &solid->surface);
}

br_knife br_make_knife(br_job *job, br_solid *solid, const brunt_fracture_def *def) {
    static void (*const BLADES[BRUNT_PATTERNS])(const br_pattern *,
                                                br_blade *) = {[BRUNT_PATTERN_SLICE] = br_slice_blade,
                                                               [BRUNT_PATTERN_BRICK] = br_brick_blade,
                                                               [BRUNT_PATTERN_GLASS] = br_glass_blade};
    bool scatters = def->site_count || def->pattern == BRUNT_PATTERN_UNIFORM || def->pattern == BRUNT_PATTERN_CLUSTERED;
    if (!solid->is_star || !scatters || def->cutter || def->noise > 0)
        need_bvh(solid);
    br_pattern p = {job, solid, def, br_point_bounds(solid->surface.points.at, solid->surface.points.count)};
    br_knife knife = {.blade = br_blade_make(&job->arena)};
    if (def->impact && !is_within_reach(&p, br_bounds_about(br_widen(*def->impact), br_splat(0))))
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT, "The impact is over %g model sizes from the model. Move it nearer.",
                FURTHEST);
    if (def->cutter) {
        make_bite(&p, &knife);
        return knife;
    }
    br_stretch stretch = grain_of(&p);
    knife.fibre = stretch.factor > 1 ? stretch.axis : br_splat(0);
    br_roughness roughness = roughness_of(&p, stretch, usual_width(&p, stretch), BUMPS_PER_CELL);
    p.margin = br_rough_reach(&roughness) + LEAST_MARGIN * br_largest(br_bounds_size(p.bounds)) +
               FINEST_EDGE * solid->surface.grain;
    if (def->site_count || def->pieces == 1 || !BLADES[def->pattern]) {
        make_cells(&p, &roughness, &knife);
    } else {
        BLADES[def->pattern](&p, &knife.blade);
        finish_blade(&p, &roughness, &knife.blade);
        knife.graded = def->pattern == BRUNT_PATTERN_GLASS;
    }
    return knife;
}

static void anchor_remainder(const br_fragments *fragments, const br_grouping *grouping, br_arena *arena,
                             brunt_piece *pieces) {
    double *outside = BR_ZEROED(arena, double, grouping->piece_count);
    for (uint32_t i = 0; i < fragments->list.count; i++)
        if (grouping->piece_of_fragment[i] != BRUNT_NONE)
            outside[grouping->piece_of_fragment[i]] +=
                fragments->list.at[i].volume * (fragments->list.at[i].cell ? 1 : -1);
    for (uint32_t i = 0; i < grouping->piece_count; i++)
        pieces[i].anchored = outside[i] > 0;
}

static const uint32_t *cells_of_pieces(br_arena *arena, const br_fragments *fragments, const br_grouping *grouping) {
    uint32_t *cells = BR_NEW(arena, uint32_t, grouping->piece_count);
    for (uint32_t i = 0, seen = 0; i < fragments->list.count; i++) {
        uint32_t piece = grouping->piece_of_fragment[i], cell = fragments->list.at[i].cell;
        if (piece == seen)
            cells[seen++] = cell;
        else if (piece != BRUNT_NONE && cells[piece] != cell)
            cells[piece] = BRUNT_NONE;
    }
    return cells;
}

const uint32_t *br_cut_solid(br_job *job, br_arena *keep, br_solid *solid, const br_knife *knife, double crumb_size,
                             br_fractured *model) {
    br_surface *s = &solid->surface;
    br_vec *moves = solid->moves ? solid->moves : br_outward_moves(&job->arena, s, 1);
    s->fibre = knife->fibre;
    br_cut cut;
    if (knife->voronoi.site_count) {
        br_free(s->arena, solid->bvh.nodes);
        cut = br_cut_by_voronoi(job, s, &knife->voronoi, moves);
    } else {
        need_bvh(solid);
        for (uint32_t p = 0; p < s->points.count && solid->is_piece; p++)
            moves[p] = br_scale(moves[p], DRAW_IN_AGAIN);
        cut = br_cut_by_blade(job, s, &solid->bvh, &knife->blade, moves);
    }
    br_fragments fragments = br_find_fragments(job, &cut);
    br_crumb_rule rule = {knife->bite ? 0 : crumb_size, knife->fewest, knife->graded};
    br_grouping grouping = br_merge_crumbs(&job->arena, &cut, &fragments, rule);
    model->shown.piece_count = grouping.piece_count;
    model->shown.crumbs_merged += grouping.crumbs_merged;
    model->pieces = br_build_pieces(job, keep, &cut, &fragments, &grouping, model->shown.density);
    if (knife->bite)
        anchor_remainder(&fragments, &grouping, &job->arena, model->pieces);
    br_build_bonds(keep, model, fragments.contacts, grouping.piece_of_fragment, cut.grain);
    return knife->voronoi.site_count ? cells_of_pieces(&job->arena, &fragments, &grouping) : NULL;
}

void br_note_knife(br_arena *keep, const br_knife *knife, br_fractured *model) {
    brunt_vec3 *sites = BR_NEW(keep, brunt_vec3, knife->sites.count);
    for (uint32_t i = 0; i < knife->sites.count; i++)
        sites[i] = br_narrow(knife->sites.at[i]);
    model->shown.sites = sites;
    model->shown.site_count = knife->sites.count;
    model->shown.gap = (float)br_max(model->shown.gap, knife->blade.gap);
}
