// Takes a new shape, and maps the strain of the sensors whose probes it moved.
//
// A sensor's three probes make a small triangle. What has become of that gives the stretch along the surface's two
// principal directions, whatever the mesh's own triangles are like and however it has turned.
#include "physics/checks.h"
#include "surface/damage/damage.h"

#include <string.h>

enum { CACHE_LINE = 64 };

typedef struct bending {
    br_damage *d;
    const brunt_box *boxes;
    uint32_t box_count;
    br_bend_fn *bend;
    const void *context;
} bending;

// Nothing is changed until all has been allocated.
void br_need_own_shape(void *damage) {
    br_damage *d = damage;
    const br_proxy *p = d->p;
    br_arena *arena = br_harm_arena(d);
    br_need_map(d);
    br_bent bent = {br_clone(arena, p->net.points, p->point_count, sizeof(br_point4)),
                    br_clone(arena, p->discs, p->shingle_trees.item_count, sizeof *p->discs),
                    BR_ZEROED(arena, uint8_t, p->point_count), BR_ZEROED(arena, uint8_t, p->block_count)};
    br_forest shingles = br_copy_forest(arena, &p->shingle_trees), blocks = br_copy_forest(arena, &p->block_trees);
    d->bent = bent;
    d->net.points = bent.points;
    d->shingle_trees = shingles;
    d->block_trees = blocks;
}

static bool may_move(const bending *b, brunt_box rest) {
    for (uint32_t i = 0; i < b->box_count; i++)
        if (br_boxes_meet(b->boxes[i], rest))
            return true;
    return !b->box_count;
}

// Its other points belong to earlier shingles, and have been moved already.
static bool move_shingle(const bending *b, uint32_t part, const br_shingle *s) {
    const uint32_t all_lanes = 15;
    br_bent *bent = &b->d->bent;
    br_point4 places[3 * BR_SHINGLE_TRIANGLES];
    b->bend(b->context, part, s->first_point, s->end_point, places);
    uint8_t has_moved = 0, *moved = bent->moved_points + s->first_point;
    br_point4 *points = bent->points + s->first_point;
    for (uint32_t i = 0, count = s->end_point - s->first_point; i < count; i++) {
        br_f4 now = br_f4_load(places[i].at), before = br_f4_load(points[i].at);
        br_f4_store(points[i].at, now);
        has_moved |= moved[i] = br_f4_at_most(br_f4_max(now, before), br_f4_min(now, before)) != all_lanes;
    }
    for (uint32_t i = s->first_loan; i < s->end_loan && !has_moved; i++)
        has_moved = bent->moved_points[b->d->p->loans[i]];
    return has_moved;
}

static bool move_part(const bending *b, uint32_t part) {
    br_damage *d = b->d;
    const br_proxy *p = d->p;
    const br_tree *tree = &p->shingle_trees.trees[part];
    bool has_moved = false;
    for (uint32_t i = tree->first_item; i < tree->first_item + tree->item_count; i++) {
        if (!may_move(b, p->shingle_trees.boxes[i]) || !move_shingle(b, part, &p->shingles[i]))
            continue;
        d->shingle_trees.boxes[i] = br_shingle_box(p, d->net.points, &p->shingles[i]);
        d->bent.discs[i].radius = BR_STALE_DISC;
        for (uint32_t k = p->watchers.first[i]; k < p->watchers.first[i + 1]; k++)
            d->bent.blocks[p->watchers.items[k]] = BR_MOVED;
        has_moved = true;
    }
    return has_moved;
}

// Map levels, of compression and then of stretch. It grows `box` to hold the probes.
static void read_strains(const br_point4 *points, const br_probes *probes, br_f4 box[2], float levels[2][4]) {
    br_f4 first[4], second[4], x[3], y[3];
    for (int lane = 0; lane < 4; lane++) {
        br_f4 a = br_f4_on_triangle(points, probes->corners[lane][0], probes->weights[lane][0]),
              b = br_f4_on_triangle(points, probes->corners[lane][1], probes->weights[lane][1]),
              c = br_f4_on_triangle(points, probes->corners[lane][2], probes->weights[lane][2]);
        box[0] = br_f4_min(br_f4_min(box[0], a), br_f4_min(b, c));
        box[1] = br_f4_max(br_f4_max(box[1], a), br_f4_max(b, c));
        first[lane] = br_f4_sub(b, a);
        second[lane] = br_f4_sub(c, a);
    }
    br_f4_transpose(first);
    br_f4_transpose(second);
    for (int k = 0; k < 3; k++) {
        x[k] = br_f4_mul(first[k], br_f4_load(probes->basis[0]));
        y[k] = br_f4_add_product(br_f4_mul(first[k], br_f4_load(probes->basis[1])), second[k],
                                 br_f4_load(probes->basis[2]));
    }
    const br_f4 zero = br_f4_splat(0), half = br_f4_splat(0.5f), one = br_f4_splat(1), gain = br_f4_load(probes->gain);
    br_f4 xx = br_f4_dot(x, x), yy = br_f4_dot(y, y), xy = br_f4_dot(x, y);
    br_f4 mean = br_f4_mul(br_f4_add(xx, yy), half), apart = br_f4_mul(br_f4_sub(xx, yy), half);
    br_f4 spread = br_f4_sqrt(br_f4_add_product(br_f4_mul(apart, apart), xy, xy));
    const br_f4 strains[2] = {br_f4_sub(one, br_f4_sqrt(br_f4_max(br_f4_sub(mean, spread), zero))),
                              br_f4_sub(br_f4_sqrt(br_f4_add(mean, spread)), one)};
    for (int k = 0; k < 2; k++)
        br_f4_store(levels[k],
                    br_f4_min(br_f4_max(br_f4_add_product(half, strains[k], gain), zero), br_f4_splat(UINT8_MAX)));
}

static void map_block(br_damage *d, uint32_t index) {
    const br_sensor_block *block = &d->p->blocks[index];
    br_f4 box[2] = {br_f4_splat(INFINITY), br_f4_splat(-INFINITY)};
    uint8_t *pixels = d->pixels;
    uint32_t changes = 0;
    for (uint32_t i = 0; i < block->count; i += 4) {
        const br_probes *probes = &d->p->probes[(block->first + i) / 4];
        float levels[2][4];
        for (size_t at = 0; at < sizeof *probes; at += CACHE_LINE)
            br_prefetch((const char *)(probes + BR_PROBES_AHEAD) + at);
        read_strains(d->net.points, probes, box, levels);
        for (int lane = 0; lane < 4; lane++) {
            uint8_t *texel = pixels + BR_MAP_CHANNELS * (size_t)probes->texels[lane];
            uint8_t compression = (uint8_t)levels[0][lane], stretch = (uint8_t)levels[1][lane];
            changes |= (uint32_t)(texel[BR_COMPRESSION] ^ compression) | (uint32_t)(texel[BR_STRETCH] ^ stretch);
            texel[BR_COMPRESSION] = compression;
            texel[BR_STRETCH] = stretch;
        }
    }
    d->block_trees.boxes[index] = br_box_between(box[0], box[1]);
    d->shown.sensor_visits += block->count;
    if (changes)
        br_soil_block(d, block);
}

// Until its turn comes, a block's box goes along with its first sensor, so that contacts still find it.
static void carry_box(br_damage *d, uint32_t index) {
    brunt_site site = d->p->sensors[d->p->blocks[index].first].site;
    br_vec move = br_sub(br_site_point(&d->net, site), br_site_point(&d->p->net, site));
    br_bounds rest = br_bounds_of(d->p->block_trees.boxes[index]);
    d->block_trees.boxes[index] = br_box_of((br_bounds){br_add(rest.min, move), br_add(rest.max, move)});
}

// It goes round from where it left off, so that no region waits for long.
static void map_blocks(br_damage *d) {
    const br_proxy *p = d->p;
    bool is_stale[BRUNT_MAX_PROXY_PARTS] = {false};
    uint32_t left = d->budget, index = d->bent.cursor;
    d->shown.pending = 0;
    for (uint32_t i = 0; i < p->block_count; i++, index = index + 1 < p->block_count ? index + 1 : 0) {
        uint8_t *state = &d->bent.blocks[index];
        if (*state == BR_MAPPED)
            continue;
        is_stale[p->blocks[index].part] |= left || *state == BR_MOVED;
        if (left) {
            map_block(d, index);
            left -= left < p->blocks[index].count ? left : p->blocks[index].count;
            d->bent.cursor = index;
            *state = BR_MAPPED;
            continue;
        }
        if (*state == BR_MOVED)
            carry_box(d, index);
        d->shown.pending += p->blocks[index].count;
        *state = BR_WAITING;
    }
    for (uint32_t part = 0; part < p->shown.part_count; part++)
        if (is_stale[part])
            br_refit_tree(&d->block_trees, part);
}

void brunt_surface_catch_up(brunt_surface *surface) {
    if (surface && surface->pending)
        map_blocks((br_damage *)surface);
}

bool br_deform(br_damage *d, const brunt_box *boxes, uint32_t box_count, br_bend_fn *bend, const void *context,
               brunt_error *error) {
    if (!d->bent.points && !br_try(&d->arena, br_need_own_shape, d, error))
        return false;
    bending b = {d, boxes, box_count, bend, context};
    bool has_moved = false;
    memset(d->bent.moved_points, 0, d->p->point_count);
    for (uint32_t part = 0; part < d->p->shown.part_count; part++) {
        if (!may_move(&b, d->p->shingle_trees.tops[part]) || !move_part(&b, part))
            continue;
        br_refit_tree(&d->shingle_trees, part);
        has_moved = true;
    }
    if (has_moved) {
        d->shape++;
        map_blocks(d);
        br_measure_reach(d);
    }
    return br_succeed(error);
}

typedef struct given_shape {
    const br_proxy *p;
    brunt_stream positions;
} given_shape;

static void copy_given(const void *context, uint32_t part, uint32_t first, uint32_t end, br_point4 *out) {
    const given_shape *given = context;
    (void)part;
    for (uint32_t i = first; i < end; i++) {
        const float *at = brunt_stream_at(given->positions, 3, given->p->sources[i]);
        out[i - first] = (br_point4){{at[0], at[1], at[2], 0}};
    }
}

bool brunt_surface_deform(brunt_surface *surface, brunt_stream positions, brunt_error *error) {
    br_damage *d = (br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_check_given(positions.data, "array of positions", error))
        return false;
    if (positions.stride % sizeof(float) || (positions.stride && positions.stride < sizeof(brunt_vec3)))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The positions have a stride of %u bytes. Use 0, or a multiple of 4 from 12.",
                        positions.stride);
    for (uint32_t i = 0; i < d->p->point_count; i++) {
        const float *at = brunt_stream_at(positions, 3, d->p->sources[i]);
        if (!br_check_vector((brunt_vec3){at[0], at[1], at[2]}, "deformed position", error))
            return false;
    }
    return br_deform(d, NULL, 0, copy_given, &(given_shape){d->p, positions}, error);
}
