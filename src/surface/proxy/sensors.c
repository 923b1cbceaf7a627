// Groups the sensors into blocks, and walks their probes out.
#include "base/map.h"
#include "brunt/damage.h"
#include "surface/proxy/proxy.h"

#include <string.h>

// A probe stops at an edge that is sharper than this cosine, or it would measure a panel's thickness.
#define SHARPEST 0.5

// Of the probes' distance: the least height of their triangle that is trusted, and that is used at all.
#define SOUND_HEIGHT 0.3
#define LEAST_HEIGHT 0.02

#define DEPTH_STEP 5.0 // texels

enum { KEY_BITS_BELOW_PART = 21, VIEW_BITS = 3 };

static uint32_t block_key(const br_proxy *p, const br_sensor *sensor, uint32_t view) {
    uint32_t side = p->shown.map_size, x = sensor->texel % side / BR_BLOCK_SIDE,
             y = sensor->texel / side / BR_BLOCK_SIDE;
    return (uint32_t)p->parts[sensor->site.triangle] << KEY_BITS_BELOW_PART |
           (y * (side / BR_BLOCK_SIDE) + x) << VIEW_BITS | view;
}

typedef struct gathering {
    br_proxy *p;
    br_arena *scratch;
    const br_sensor *texels;
    BR_ARRAY(br_sensor) sensors;
    BR_ARRAY(br_sensor_block) blocks;
} gathering;

// A step in depth starts another block, whose box would otherwise span the gap.
static void add_square(gathering *g, const uint64_t *members, uint32_t count, uint8_t view) {
    br_proxy *p = g->p;
    br_ranked by_depth[BR_BLOCK_SENSORS];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t texel = (uint32_t)members[i];
        by_depth[i] = (br_ranked){br_dot(br_site_point(&p->net, g->texels[texel].site), p->views[view].out), texel};
    }
    br_sort_ranked(g->scratch, by_depth, count);
    for (uint32_t i = 0; i < count;) {
        uint32_t side = p->shown.map_size, texel = by_depth[i].item;
        br_sensor_block block = {g->sensors.count,
                                 (uint16_t)(texel % side / BR_BLOCK_SIDE * BR_BLOCK_SIDE),
                                 (uint16_t)(texel / side / BR_BLOCK_SIDE * BR_BLOCK_SIDE),
                                 0,
                                 view,
                                 p->parts[g->texels[texel].site.triangle]};
        do {
            p->texel_sensors[texel = by_depth[i++].item] = g->sensors.count;
            BR_PUSH(g->scratch, g->sensors, g->texels[texel]);
            block.count++;
        } while (i < count && by_depth[i].rank - by_depth[i - 1].rank < DEPTH_STEP * p->shown.texel);
        while (g->sensors.count % 4)
            BR_PUSH(g->scratch, g->sensors, g->texels[texel]);
        BR_PUSH(g->scratch, g->blocks, block);
    }
}

void br_gather_sensors(br_proxy *p, const br_sensor *texels, const uint8_t *views) {
    uint32_t side = p->shown.map_size, count = 0;
    gathering g = {p, br_arena_open(&p->arena), texels};
    uint64_t *order = BR_NEW(g.scratch, uint64_t, (size_t)side * side);
    for (uint32_t i = 0; i < side * side; i++)
        if (texels[i].site.triangle != BRUNT_NONE)
            order[count++] = br_key(block_key(p, &texels[i], views[i]), i);
    br_sort_by_high_word(g.scratch, order, count);
    p->texel_sensors = BR_NONES(&p->arena, (size_t)side * side);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end] >> 32 == order[first] >> 32)
            end++;
        add_square(&g, order + first, end - first, views[(uint32_t)order[first]]);
    }
    p->sensors = br_clone(&p->arena, g.sensors.at, g.sensors.count, sizeof *g.sensors.at);
    p->probes = BR_NEW(&p->arena, br_probes, g.sensors.count / 4 + BR_PROBES_AHEAD);
    p->blocks = br_clone(&p->arena, g.blocks.at, g.blocks.count, sizeof *g.blocks.at);
    p->block_boxes = BR_NEW(&p->arena, brunt_box, g.blocks.count);
    p->block_count = g.blocks.count;
    p->shown.sensor_count = count;
    br_arena_close(g.scratch);
}

static double least_height(const br_net *net, const brunt_site sites[3], br_vec points[3]) {
    double longest = 0;
    for (int k = 0; k < 3; k++)
        points[k] = br_site_point(net, sites[k]);
    for (int k = 0; k < 3; k++)
        longest = br_max(longest, br_distance_squared(points[k], points[(k + 1) % 3]));
    return longest > 0 ? br_length(br_area_vector(points[0], points[1], points[2])) / sqrt(longest) : 0;
}

static void walk_probes(const br_proxy *p, brunt_site start, brunt_site sites[3]) {
    static const double TURNS[3][2] = {{1, 0}, {-0.5, 0.8660254037844386}, {-0.5, -0.8660254037844386}};
    br_frame frame = br_frame_about(br_unit(br_net_vector(&p->net, start.triangle)));
    for (int k = 0; k < 3; k++) {
        br_walker walker = br_walker_at(start, br_out_of_frame(&frame, (br_vec){TURNS[k][0], TURNS[k][1], 0}));
        br_walk(&p->net, &walker, p->shown.probe, SHARPEST);
        sites[k] = br_site_of(&walker);
    }
}

// For a sensor whose walks were hemmed in: a small copy of its own triangle.
static void shrink_triangle(const br_proxy *p, brunt_site start, brunt_site sites[3]) {
    br_vec c[3];
    br_net_corners(&p->net, start.triangle, c);
    float share = (float)br_min(4 * p->shown.probe / br_length(br_bounds_size(br_point_bounds(c, 3))), 1);
    for (int k = 0; k < 3; k++)
        sites[k] = (brunt_site){start.triangle,
                                {start.weights[0] + share * ((float)(k == 1) - start.weights[0]),
                                 start.weights[1] + share * ((float)(k == 2) - start.weights[1])}};
}

static br_bounds place_sensor(br_proxy *p, uint32_t index) {
    br_sensor *sensor = &p->sensors[index];
    br_probes *probes = &p->probes[index / 4];
    uint32_t lane = index % 4;
    brunt_site sites[3];
    br_vec points[3];
    walk_probes(p, sensor->site, sites);
    if (least_height(&p->net, sites, points) < SOUND_HEIGHT * p->shown.probe)
        shrink_triangle(p, sensor->site, sites);
    bool is_sound = least_height(&p->net, sites, points) > LEAST_HEIGHT * p->shown.probe;
    for (int k = 0; k < 3; k++) {
        sensor->probed[k] = sites[k].triangle;
        memcpy(probes->corners[lane][k], p->net.corners + 3 * (size_t)sites[k].triangle,
               sizeof probes->corners[lane][k]);
        memcpy(probes->weights[lane][k], sites[k].weights, sizeof sites[k].weights);
    }
    br_vec first = br_sub(points[1], points[0]), second = br_sub(points[2], points[0]);
    double length = is_sound ? br_length(first) : 1, along = br_dot(first, second) / length;
    double height = is_sound ? br_length(br_cross(first, second)) / length : 1;
    probes->basis[0][lane] = (float)(1 / length);
    probes->basis[1][lane] = (float)(-along / (length * height));
    probes->basis[2][lane] = (float)(1 / height);
    probes->gain[lane] = is_sound ? UINT8_MAX / BRUNT_FULL_STRAIN : 0;
    probes->texels[lane] = sensor->texel;
    return br_point_bounds(points, 3);
}

uint32_t br_place_probes(br_proxy *p, uint32_t block) {
    const br_sensor_block *own = &p->blocks[block];
    br_bounds box = br_bounds_empty();
    for (uint32_t i = 0; i < own->count || i % 4; i++)
        box = br_bounds_join(box, place_sensor(p, own->first + i));
    p->block_boxes[block] = br_box_of(br_bounds_pad(box, BR_BOX_MARGIN));
    return own->count;
}

static void list_watchers(br_proxy *p, br_arena *scratch) {
    uint32_t shingle_count = p->shingle_trees.item_count, *shingle_of = BR_NEW(scratch, uint32_t, p->triangle_count);
    uint32_t *last_block = BR_NONES(scratch, shingle_count);
    br_indices shingles = {0}, blocks = {0};
    for (uint32_t i = 0; i < shingle_count; i++)
        for (uint32_t t = p->shingles[i].first; t < p->shingles[i].end; t++)
            shingle_of[t] = i;
    for (uint32_t block = 0; block < p->block_count; block++) {
        for (uint32_t i = 0; i < 3u * p->blocks[block].count; i++) {
            uint32_t shingle = shingle_of[p->sensors[p->blocks[block].first + i / 3].probed[i % 3]];
            if (last_block[shingle] == block)
                continue;
            last_block[shingle] = block;
            BR_PUSH(scratch, shingles, shingle);
            BR_PUSH(scratch, blocks, block);
        }
    }
    p->watchers = br_group(&p->arena, shingles.at, shingles.count, shingle_count);
    for (uint32_t i = 0; i < blocks.count; i++)
        p->watchers.items[i] = blocks.at[p->watchers.items[i]];
}

void br_index_blocks(br_proxy *p) {
    uint32_t counts[BRUNT_MAX_PROXY_PARTS] = {0};
    for (uint32_t i = 0; i < p->block_count; i++)
        counts[p->blocks[i].part]++;
    p->block_trees = br_plant_forest(&p->arena, p->block_boxes, counts, p->shown.part_count);
    br_arena *scratch = br_arena_open(&p->arena);
    list_watchers(p, scratch);
    br_arena_close(scratch);
}
