#include "fracture/patterns/lattice.h"

#include "base/map.h"
#include "geometry/rays.h"

// As a share of a step: what is left over at the far side of the box joins the last block if it is less than this.
static const double LEAST_BLOCK = 0.1;
static const double STEEPEST_TILT = 0.3;
enum { SAMPLES_PER_CELL = 6, MOST_SAMPLES = 4 * BRUNT_MAX_PIECES };

br_lattice br_make_lattice(const br_pattern *p, br_vec along, br_vec up) {
    const br_surface *s = &p->solid->surface;
    br_lattice l = {p, {{along, up, br_cross(along, up)}}};
    l.box = br_bounds_in_frame(&l.frame, s->points.at, s->points.count);
    return l;
}

void br_lay_planes(br_lattice *l, int axis, double step, double shift, double tilt, br_random *random) {
    br_vec half = br_scale(br_bounds_size(l->box), 0.5), square = {axis == 0, axis == 1, axis == 2};
    double reach = br_component(half, axis), blocks = br_max(1, ceil(2 * reach / step - LEAST_BLOCK));
    if (blocks >= BR_MOST_BLOCKS)
        br_limit_cells(l->pattern, INFINITY);
    br_free(&l->pattern->job->arena, l->planes[axis]);
    uint32_t count = l->counts[axis] = (uint32_t)blocks;
    br_lattice_plane *planes = l->planes[axis] = BR_NEW(&l->pattern->job->arena, br_lattice_plane, count + 1);
    planes[0] = (br_lattice_plane){square, -reach - l->pattern->margin};
    planes[count] = (br_lattice_plane){square, reach + l->pattern->margin};
    for (uint32_t i = 1; i < count; i++) {
        br_vec draw = br_random_in_cube(random);
        double slopes[3];
        for (int k = 0; k < 3; k++)
            slopes[k] = k == axis
                            ? 1
                            : br_component(draw, k) * br_min(tilt * step / (2 * br_component(half, k)), STEEPEST_TILT);
        double offset = br_min(step * (i + shift * br_component(draw, axis)) - reach, reach);
        planes[i] = (br_lattice_plane){{slopes[0], slopes[1], slopes[2]}, offset};
    }
}

static br_vec corner_at(const br_lattice *l, const uint32_t at[3]) {
    const br_lattice_plane *x = &l->planes[0][at[0]], *y = &l->planes[1][at[1]], *z = &l->planes[2][at[2]];
    br_vec yz = br_cross(y->normal, z->normal), sum = br_scale(yz, x->offset);
    sum = br_add_scaled(sum, br_cross(z->normal, x->normal), y->offset);
    sum = br_add_scaled(sum, br_cross(x->normal, y->normal), z->offset);
    return br_out_of_frame(&l->frame, br_add_scaled(br_bounds_center(l->box), sum, 1 / br_dot(x->normal, yz)));
}

static uint64_t key_of(const br_lattice *l, const uint32_t block[3]) {
    return l->cell_key ? l->cell_key(l->context, block) : br_block_key(block[0], block[1], block[2]);
}

static uint32_t block_along(const br_lattice *l, int axis, br_vec from_center) {
    uint32_t low = 0, high = l->counts[axis];
    while (high - low > 1) {
        const br_lattice_plane *plane = &l->planes[axis][(low + high) / 2];
        *(br_dot(plane->normal, from_center) < plane->offset ? &high : &low) = (low + high) / 2;
    }
    return low;
}

uint32_t br_count_lattice(br_lattice *l) {
    if (!l->samples.count)
        l->samples =
            br_scatter_sites(l->pattern, (uint32_t)br_min(SAMPLES_PER_CELL * l->pattern->def->pieces, MOST_SAMPLES));
    br_map keys = br_map_make(br_arena_open(&l->pattern->job->arena), l->pattern->def->pieces);
    for (uint32_t i = 0; i < l->samples.count; i++) {
        br_vec at = br_sub(br_into_frame(&l->frame, l->samples.at[i]), br_bounds_center(l->box));
        br_map_claim(&keys,
                     key_of(l, (uint32_t[]){block_along(l, 0, at), block_along(l, 1, at), block_along(l, 2, at)}), 0);
    }
    br_arena_close(keys.arena);
    return (uint32_t)keys.count;
}

typedef struct block {
    uint32_t at[3], cell;
} block;

typedef struct survey {
    const br_lattice *lattice;
    br_arena *arena;
    BR_ARRAY(block) blocks;
    br_map cells_by_block, cells_by_key;
} survey;

typedef struct span {
    uint32_t ends[2][3];
} span;

static bool is_near_solid(const br_lattice *l, span s) {
    br_bounds box = br_bounds_empty();
    for (int k = 0; k < 8; k++)
        box =
            br_bounds_add(box, corner_at(l, (uint32_t[]){s.ends[k & 1][0], s.ends[k >> 1 & 1][1], s.ends[k >> 2][2]}));
    const br_solid *solid = l->pattern->solid;
    return br_box_meets_solid(&solid->surface, &solid->bvh, br_bounds_pad(box, l->pattern->margin));
}

static void find_blocks(survey *all, span s) {
    const br_lattice *l = all->lattice;
    if (!is_near_solid(l, s))
        return;
    const uint32_t *low = s.ends[0], *high = s.ends[1];
    int axis = br_dominant_axis((br_vec){high[0] - low[0], high[1] - low[1], high[2] - low[2]});
    if (high[axis] - low[axis] > 1) {
        span first = s, second = s;
        first.ends[1][axis] = second.ends[0][axis] = (low[axis] + high[axis]) / 2;
        find_blocks(all, first);
        find_blocks(all, second);
        return;
    }
    uint32_t cell = br_map_claim(&all->cells_by_key, key_of(l, low), (uint32_t)all->cells_by_key.count);
    br_limit_cells(l->pattern, (double)all->cells_by_key.count);
    br_map_claim(&all->cells_by_block, br_block_key(low[0], low[1], low[2]), cell);
    BR_PUSH(all->arena, all->blocks, (block){{low[0], low[1], low[2]}, cell});
}

// The face at the low end of block `at`.
static void add_face(const br_lattice *l, br_blade *blade, block b, int axis, uint32_t behind, uint32_t in_front) {
    br_vec quad[4];
    for (uint32_t k = 0; k < 4; k++) {
        block corner = b;
        corner.at[(axis + 1) % 3] += k == 1 || k == 2;
        corner.at[(axis + 2) % 3] += k >= 2;
        quad[k] = corner_at(l, corner.at);
    }
    br_begin_wall(blade, behind, in_front, br_out_of_frame(&l->frame, l->planes[axis][b.at[axis]].normal));
    br_add_polygon(blade, quad, 4);
}

static uint32_t cell_of(const survey *all, block b) {
    return br_map_find(&all->cells_by_block, br_block_key(b.at[0], b.at[1], b.at[2]));
}

void br_lattice_blade(const br_lattice *l, br_blade *blade) {
    br_arena *scratch = br_arena_open(&l->pattern->job->arena);
    survey all = {l, scratch, .cells_by_block = br_map_make(scratch, 0), .cells_by_key = br_map_make(scratch, 0)};
    find_blocks(&all, (span){{{0, 0, 0}, {l->counts[0], l->counts[1], l->counts[2]}}});
    for (uint32_t i = 0; i < all.blocks.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            block own = all.blocks.at[i], lower = own, higher = own;
            higher.at[axis]++;
            if (lower.at[axis]-- == 0 || cell_of(&all, lower) == BRUNT_NONE)
                add_face(l, blade, own, axis, BRUNT_NONE, own.cell);
            if (cell_of(&all, higher) != own.cell)
                add_face(l, blade, higher, axis, own.cell, cell_of(&all, higher));
        }
    }
    blade->cell_count = (uint32_t)all.cells_by_key.count;
    br_arena_close(scratch);
}
