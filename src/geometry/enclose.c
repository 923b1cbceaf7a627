// Lids or a thickness? The aim is the repair that changes the model's look least, and then the more solid one.
#include "geometry/enclose.h"

#include "geometry/lids.h"
#include "geometry/rays.h"
#include "geometry/thicken.h"

// Lid area, as a share of the shell's own:
static const double PINHOLES = 0.005;       // too little to be worth a test;
static const double MOSTLY_LID = 0.7;       // so much that the shell is a bent sheet;
static const double TURNABLE_LIDS = 0.25;   // little enough that an inward shell is inside out, and not a recess.
static const double MOSTLY_UNBACKED = 0.15; // The share of a shell that may have no solid behind it once it has lids.
static const double HIDES_TOO_MUCH = 0.3;   // The share of the view through a hole that its lid may hide.
static const double OPEN_TO_VIEW = 0.6;     // The share of that view that must be clear for the hole to be a window.
static const double FLAT = 16;              // Mean thickness, in grains, below which a shell encloses nothing.
static const double STEP_IN = 16;           // In grains: clear of a surface, yet within the thinnest solid.
static const double FOLD_COSINE = -0.99;
enum { LID_SAMPLES = 48, MOST_BACKING_TESTS = 2048 };

typedef struct closer {
    br_surface *surface;
    br_arena *scratch;
    const br_shells *shells;
    br_bvh bvh; // Over the shells and their lids. Built when first needed.
    br_random random;
    br_triangles sheets;
} closer;

// An open shell, with the lids that it would get.
typedef struct candidate {
    const closer *closer;
    uint32_t shell;
    const br_lid *lids;
    uint32_t lid_count;
    double lid_area, volume;
    int winding;
} candidate;

static bool is_flat(const br_surface *s, double volume, double area) {
    return 2 * fabs(volume) <= FLAT * s->grain * area;
}

static void unshare_points(br_surface *s, br_arena *scratch, const br_shells *shells) {
    uint32_t *owners = BR_NONES(scratch, s->points.count), *copies = BR_NEW(scratch, uint32_t, s->points.count);
    for (uint32_t i = 0; i < s->triangles.count; i++) {
        uint32_t triangle = shells->triangles.items[i], shell = shells->of_triangle[triangle];
        for (int k = 0; k < 3; k++) {
            uint32_t *point = &s->triangles.at[triangle].points[k];
            if (owners[*point] != shell)
                copies[*point] = owners[*point] == BRUNT_NONE ? *point : br_add_point(s, s->points.at[*point]);
            owners[*point] = shell;
            *point = copies[*point];
        }
    }
}

static uint32_t lids_end(const candidate *c) {
    return c->lids[c->lid_count - 1].first + c->lids[c->lid_count - 1].count;
}

static candidate make_candidate(const closer *c, const br_lid *lids, uint32_t available) {
    const br_surface *s = c->surface;
    const br_shell *shell = &c->shells->at[lids->shell];
    candidate made = {.closer = c, .shell = lids->shell, .lids = lids, .volume = shell->volume};
    for (; made.lid_count < available && lids[made.lid_count].shell == made.shell; made.lid_count++)
        made.lid_area += lids[made.lid_count].area;
    for (uint32_t i = lids->first; i < lids_end(&made); i++) {
        const br_triangle *t = &s->triangles.at[i];
        made.volume += br_cone_volume(shell->origin, br_corner(s, t, 0), br_corner(s, t, 1), br_corner(s, t, 2));
    }
    return made;
}

static double count_own_crossing(void *context, br_hit hit, double reach) {
    candidate *c = context;
    bool own = c->closer->surface->triangles.at[hit.triangle].flags & BR_ADDED
                   ? hit.triangle >= c->lids->first && hit.triangle < lids_end(c)
                   : c->closer->shells->of_triangle[hit.triangle] == c->shell;
    c->winding += own ? hit.crossing : 0;
    return reach;
}

// Lists the triangles that the lids leave with no solid behind them, such as fins and flanges, as sheets.
// Returns their share of the shell.
static double list_unbacked(closer *c, candidate *shell) {
    const br_surface *s = c->surface;
    uint32_t count = br_group_size(c->shells->triangles, shell->shell), step = 1 + count / MOST_BACKING_TESTS;
    double tested = 0, unbacked = 0, step_in = STEP_IN * s->grain;
    for (uint32_t i = 0; i < count; i += step) {
        const br_triangle *t = &s->triangles.at[br_group_items(c->shells->triangles, shell->shell)[i]];
        double area = br_triangle_area(s, t);
        br_vec inward = br_scale(br_unit(br_triangle_vector(s, t)), -1);
        br_vec behind = br_add_scaled(br_blend_points(s, t, br_splat(1.0 / 3)), inward, step_in);
        // The middle of a sliver is too near its neighbours to tell.
        if (area <= 8 * step_in * br_length(br_sub(br_corner(s, t, 0), behind)))
            continue;
        shell->winding = 0;
        br_trace(s, &c->bvh, behind, br_random_facing(&c->random, inward), count_own_crossing, shell);
        tested += area;
        if (shell->winding < 1) {
            unbacked += area;
            BR_PUSH(c->scratch, c->sheets, *t);
        }
    }
    return tested > 0 ? unbacked / tested : 0;
}

// Of the lines of sight through a hole from outside, the shares that meet the front of something, such as a pane set
// back in a wall, and that go on into the empty shell.
typedef struct view {
    double fronts, emptiness;
} view;

static view look_through(closer *c, const br_lid *lid) {
    const br_surface *s = c->surface;
    uint32_t *triangles = BR_NEW(c->scratch, uint32_t, lid->count);
    for (uint32_t i = 0; i < lid->count; i++)
        triangles[i] = lid->first + i;
    br_sample samples[LID_SAMPLES];
    uint32_t count = br_scatter(s, triangles, lid->count, &c->random, samples, LID_SAMPLES);
    br_free(c->scratch, triangles);
    double step = STEP_IN * s->grain, ground = s->bounds.min.y + 0.01 * br_bounds_size(s->bounds).y;
    view shares = {0};
    for (uint32_t i = 0; i < count; i++) {
        br_vec normal = samples[i].normal, eye = br_add_scaled(samples[i].point, normal, step),
               out = br_random_facing(&c->random, normal);
        bool underground = eye.y <= ground && normal.y < -0.9;
        if (underground || br_first_hit(s, &c->bvh, eye, out, BR_ADDED).triangle != BRUNT_NONE)
            continue;
        br_hit seen = br_first_hit(s, &c->bvh, eye, br_scale(out, -1), BR_ADDED);
        if (seen.triangle == BRUNT_NONE || seen.crossing > 0)
            shares.emptiness += 1.0 / count;
        else if (seen.distance * br_dot(out, normal) > 2 * step)
            shares.fronts += 1.0 / count;
    }
    return shares;
}

// One gap in a flat wall may be a lost face, but several are doors and windows.
static bool lids_would_show(closer *c, const candidate *shell) {
    uint32_t windows = 0;
    for (const br_lid *lid = shell->lids; lid < shell->lids + shell->lid_count; lid++) {
        if (lid->area <= PINHOLES * c->shells->at[shell->shell].area / 4)
            continue;
        view shares = look_through(c, lid);
        windows += lid->in_wall && shares.fronts + shares.emptiness > OPEN_TO_VIEW;
        if (shares.fronts > HIDES_TOO_MUCH || windows > 1)
            return true;
    }
    return false;
}

static bool is_mostly_sheet_material(const closer *c, uint32_t shell) {
    double area = 0;
    for (uint32_t i = 0; i < br_group_size(c->shells->triangles, shell); i++) {
        const br_triangle *t = &c->surface->triangles.at[br_group_items(c->shells->triangles, shell)[i]];
        if (t->flags & (BR_SHEER | BR_TWO_SIDED))
            area += br_triangle_area(c->surface, t);
    }
    return 2 * area > c->shells->at[shell].area;
}

static bool suits_lids(closer *c, candidate *shell, brunt_open_shells policy) {
    double area = c->shells->at[shell->shell].area;
    if (policy == BRUNT_OPEN_THICKEN || is_flat(c->surface, shell->volume, area + shell->lid_area))
        return false;
    if (policy == BRUNT_OPEN_FILL || shell->lid_area < PINHOLES * area)
        return true;
    if (shell->lid_area > MOSTLY_LID * area || is_mostly_sheet_material(c, shell->shell))
        return false;
    uint32_t in_walls = 0;
    for (uint32_t i = 0; i < shell->lid_count; i++)
        in_walls += shell->lids[i].in_wall;
    if (shell->volume < 0)
        return shell->lid_area < TURNABLE_LIDS * area && in_walls < 2;
    if (!c->bvh.nodes)
        c->bvh = br_triangle_bvh(c->scratch, c->surface);
    return !lids_would_show(c, shell) && list_unbacked(c, shell) < MOSTLY_UNBACKED;
}

// Flags the triangles only: the rest of the judging still needs them in place.
static void move_to_sheets(closer *c, uint32_t triangle) {
    BR_PUSH(c->scratch, c->sheets, c->surface->triangles.at[triangle]);
    c->surface->triangles.at[triangle].flags |= BR_DROPPED;
}

static void close_open_shells(closer *c, br_lids lids, brunt_open_shells policy, brunt_mesh_report *report) {
    for (uint32_t at = 0; at < lids.count;) {
        candidate shell = make_candidate(c, lids.at + at, lids.count - at);
        uint32_t sheets_before = c->sheets.count;
        at += shell.lid_count;
        if (suits_lids(c, &shell, policy)) {
            report->repairs[BRUNT_REPAIR_HOLES_CLOSED] += shell.lid_count;
            continue;
        }
        c->sheets.count = sheets_before;
        for (uint32_t i = 0; i < br_group_size(c->shells->triangles, shell.shell); i++)
            move_to_sheets(c, br_group_items(c->shells->triangles, shell.shell)[i]);
        for (uint32_t i = shell.lids->first; i < lids_end(&shell); i++)
            c->surface->triangles.at[i].flags |= BR_DROPPED;
    }
}

// A closed shell with no volume is a sheet drawn from both sides. One side, up to the folds, becomes the sheet.
static void keep_one_side(closer *c, const br_links *links, uint32_t shell) {
    br_surface *s = c->surface;
    const uint32_t *triangles = br_group_items(c->shells->triangles, shell);
    br_indices side = {0};
    BR_PUSH(c->scratch, side, triangles[0]);
    move_to_sheets(c, triangles[0]);
    for (uint32_t i = 0; i < side.count; i++) {
        br_vec normal = br_unit(br_triangle_vector(s, &s->triangles.at[side.at[i]]));
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t next = links->twins[3 * side.at[i] + k] / 3;
            const br_triangle *t = &s->triangles.at[next];
            if (!(t->flags & BR_DROPPED) && br_dot(br_unit(br_triangle_vector(s, t)), normal) > FOLD_COSINE) {
                BR_PUSH(c->scratch, side, next);
                move_to_sheets(c, next);
            }
        }
    }
    for (uint32_t i = 0; i < br_group_size(c->shells->triangles, shell); i++)
        s->triangles.at[triangles[i]].flags |= BR_DROPPED;
}

bool br_close_shells(br_surface *s, const br_links *links, const br_shells *shells, const brunt_repair_def *def,
                     brunt_mesh_report *report) {
    closer c = {.surface = s, .scratch = br_arena_open(s->arena), .shells = shells};
    if (links->unpaired) {
        unshare_points(s, c.scratch, shells);
        close_open_shells(&c, br_add_lids(c.scratch, s, links, shells), def->open_shells, report);
    }
    for (uint32_t i = 0; i < shells->count; i++)
        if (!shells->at[i].open && is_flat(s, shells->at[i].volume, shells->at[i].area))
            keep_one_side(&c, links, i);
    bool changed = links->unpaired || c.sheets.count;
    if (c.sheets.count) {
        br_drop_triangles(s);
        report->repairs[BRUNT_REPAIR_SHEETS_THICKENED] = br_add_slabs(s, c.sheets, def->thickness);
    }
    br_arena_close(c.scratch);
    return changed;
}
