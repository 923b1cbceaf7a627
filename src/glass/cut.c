// Cuts a pane's own triangles by a pattern's cells, as the pane is bent now. Each shard is its share of the outer face,
// a copy of that one thickness behind, and a wall along every edge that broke.
#include "base/angle.h"
#include "glass/cells.h"
#include "glass/wear.h"

enum { MOST_CRUMBS = 6000, MOST_CORNERS = BR_MOST_CELL_CORNERS + 4 };

#define LEAST_AREA 1e-7 // m²
#define LEAST_GRIP 0.45 // Of half its length, that it must have along the rim to be held there.
#define MOST_LEAN 0.3
#define LEANING_SIZE 0.015 // m. A longer shard lies flatter.

typedef struct corner {
    br_vec weights, flat;
    bool starts_wall;
} corner;

typedef struct scrap {
    const br_pane_face *face;
    corner corners[MOST_CORNERS];
    uint32_t count;
} scrap;

typedef br_shard_vertex vertex;

typedef struct cutting {
    br_arena *arena, *scratch;
    const br_damage *d;
    const br_pane_sheet *sheet;
    double thickness;
    br_random random;

    br_indices near;
    BR_ARRAY(scrap) scraps; // Of one cell.
    br_vec pivot;
    br_frame axes;

    BR_ARRAY(vertex) vertices;
    br_indices indices;
    BR_ARRAY(br_shard) shards;
    BR_ARRAY(bool) on_rim;
} cutting;

static void clip_scrap(scrap *s, br_vec from, br_vec to) {
    corner kept[MOST_CORNERS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->count && count + 2 <= MOST_CORNERS; i++) {
        corner a = s->corners[i], b = s->corners[(i + 1) % s->count];
        double first = br_area_vector(from, to, a.flat).z, second = br_area_vector(from, to, b.flat).z;
        if (first >= 0)
            kept[count++] = a;
        if ((first >= 0) == (second >= 0))
            continue;
        double t = first / (first - second);
        kept[count++] =
            (corner){br_lerp(a.weights, b.weights, t), br_lerp(a.flat, b.flat, t), first >= 0 || a.starts_wall};
    }
    for (s->count = 0; s->count < count; s->count++)
        s->corners[s->count] = kept[s->count];
}

// m
static double length_on_rim(const scrap *s) {
    double length = 0;
    for (uint32_t i = 0; i < 3 * s->count; i++) {
        const corner *from = &s->corners[i / 3], *to = &s->corners[(i / 3 + 1) % s->count];
        int opposite = (int)(i + 2) % 3;
        if (s->face->is_rim[i % 3] && br_component(from->weights, opposite) == 0 &&
            br_component(to->weights, opposite) == 0)
            length += br_length(br_sub(to->flat, from->flat));
    }
    return length;
}

static void gather_scraps(cutting *c, const br_glass_cell *cell) {
    c->near.count = c->scraps.count = 0;
    br_bvh_query(&c->sheet->bvh, br_box_of(br_point_bounds(cell->corners, cell->count)), c->scratch, &c->near);
    BR_RESERVE(c->scratch, c->scraps, c->near.count);
    for (uint32_t i = 0; i < c->near.count; i++) {
        scrap *s = &c->scraps.at[c->scraps.count];
        s->face = &c->sheet->faces[c->near.at[i]];
        for (s->count = 0; s->count < 3; s->count++)
            s->corners[s->count] = (corner){{s->count == 0, s->count == 1, s->count == 2},
                                            s->face->corners[s->count].flat,
                                            s->face->is_rim[s->count]};
        for (uint32_t k = 0; k < cell->count && s->count >= 3; k++)
            clip_scrap(s, cell->corners[k], cell->corners[(k + 1) % cell->count]);
        c->scraps.count += s->count >= 3;
    }
}

static br_vec point_of(const cutting *c, const scrap *s, uint32_t k) {
    return br_site_point(
        &c->d->net, (brunt_site){s->face->triangle, {(float)s->corners[k].weights.y, (float)s->corners[k].weights.z}});
}

// Its pivot is the middle of its area, and its X points at its furthest corner. Returns false if it has no area.
static bool find_axes(cutting *c) {
    br_vec normal = {0}, sum = {0}, longest = {0};
    double area = 0;
    for (const scrap *s = c->scraps.at; s && s < c->scraps.at + c->scraps.count; s++) {
        br_vec first = point_of(c, s, 0);
        for (uint32_t k = 2; k < s->count; k++) {
            br_vec second = point_of(c, s, k - 1), third = point_of(c, s, k),
                   vector = br_area_vector(first, second, third);
            normal = br_add(normal, vector);
            sum = br_add_scaled(sum, br_add(first, br_add(second, third)), br_length(vector) / 6);
            area += br_length(vector) / 2;
        }
    }
    if (br_length(normal) / 2 < LEAST_AREA)
        return false;
    normal = br_unit(normal);
    c->pivot = br_add_scaled(br_scale(sum, 1 / area), normal, -c->thickness / 2);
    for (const scrap *s = c->scraps.at; s && s < c->scraps.at + c->scraps.count; s++) {
        for (uint32_t k = 0; k < s->count; k++) {
            br_vec arm = br_sub(point_of(c, s, k), c->pivot);
            longest = br_dot(arm, arm) > br_dot(longest, longest) ? arm : longest;
        }
    }
    longest = br_across(longest, normal);
    c->axes = (br_frame){{longest, br_cross(normal, longest), normal}};
    return true;
}

static vertex vertex_of(const cutting *c, const scrap *s, uint32_t k) {
    vertex v = {.number = (float)c->shards.count};
    br_vec normal = {0};
    for (int i = 0; i < 3; i++) {
        const br_pane_corner *from = &s->face->corners[i];
        float weight = (float)br_component(s->corners[k].weights, i);
        normal = br_add_scaled(normal, br_load(from->normal), weight);
        for (int n = 0; n < 2; n++)
            v.uv[n] += weight * from->uv[n];
        for (int n = 0; n < 4; n++)
            v.color[n] += weight * from->color[n];
    }
    br_store(v.position, br_into_frame(&c->axes, br_sub(point_of(c, s, k), c->pivot)));
    br_store(v.normal, br_unit(br_into_frame(&c->axes, normal)));
    return v;
}

static void add_polygon(cutting *c, const vertex *corners, uint32_t count) {
    for (uint32_t i = 0; i + 6 < 3 * count; i++)
        BR_PUSH(c->arena, c->indices, c->vertices.count + (i % 3 ? i / 3 + i % 3 : 0));
    for (uint32_t i = 0; i < count; i++)
        BR_PUSH(c->arena, c->vertices, corners[i]);
}

static void add_scrap(cutting *c, const scrap *s, br_shard *shard) {
    vertex front[MOST_CORNERS], back[MOST_CORNERS];
    for (uint32_t k = 0; k < s->count; k++) {
        vertex *behind = &back[s->count - 1 - k];
        *behind = front[k] = vertex_of(c, s, k);
        behind->position[2] -= (float)c->thickness;
        br_store(behind->normal, br_scale(br_load(front[k].normal), -1));
        shard->half.x = fmaxf(shard->half.x, fabsf(front[k].position[0]));
        shard->half.y = fmaxf(shard->half.y, fabsf(front[k].position[1]));
        shard->half.z = fmaxf(shard->half.z, fmaxf(front[k].position[2], -behind->position[2]));
    }
    add_polygon(c, front, s->count);
    add_polygon(c, back, s->count);
    for (uint32_t k = 0; k < s->count; k++) {
        uint32_t next = (k + 1) % s->count;
        vertex wall[4] = {front[next], front[k], back[s->count - 1 - k], back[s->count - 1 - next]};
        br_vec out =
            br_unit(br_cross(br_sub(br_load(front[next].position), br_load(front[k].position)), (br_vec){0, 0, 1}));
        for (int i = 0; i < 4; i++) {
            br_store(wall[i].normal, out);
            wall[i].edge = 1;
        }
        if (s->corners[k].starts_wall && br_dot(out, out) > 0)
            add_polygon(c, wall, 4);
    }
}

static void cut_cell(void *context, const br_glass_cell *cell) {
    cutting *c = context;
    gather_scraps(c, cell);
    if (!find_axes(c))
        return;
    br_shard shard = {
        BR_HELD, .local = {br_narrow(c->pivot), br_quat_of_axes(c->axes.axes[0], c->axes.axes[1], c->axes.axes[2])}};
    double grip = 0;
    for (const scrap *s = c->scraps.at; s && s < c->scraps.at + c->scraps.count; s++) {
        add_scrap(c, s, &shard);
        grip += length_on_rim(s);
    }
    shard.lean = br_narrow(
        br_scale(br_random_in_cube(&c->random), MOST_LEAN * LEANING_SIZE / br_max(shard.half.x, LEANING_SIZE)));
    BR_PUSH(c->arena, c->shards, shard);
    BR_PUSH(c->arena, c->on_rim, grip > LEAST_GRIP * shard.half.x);
}

void br_show_shards(br_spray *spray, const br_shard_vertex *v, uint32_t vertex_count, br_indices indices,
                    uint32_t material) {
    uint32_t triangles = indices.count / 3, *materials = BR_NEW(spray->arena, uint32_t, triangles);
    for (uint32_t t = 0; t < triangles; t++)
        materials[t] = material;
    spray->shown.mesh = (brunt_mesh){vertex_count,
                                     triangles,
                                     {v->position, sizeof *v},
                                     {v->normal, sizeof *v},
                                     .colors = {v->color, sizeof *v},
                                     .uvs = {{v->uv, sizeof *v}},
                                     .indices = indices.at,
                                     .materials = materials};
    spray->shown.numbers = (brunt_stream){&v->number, sizeof *v};
    spray->shown.edges = (brunt_stream){&v->edge, sizeof *v};
}

static void crumble(cutting *c, double grain, double area, uint64_t seed) {
    const double vertices_each = 48, indices_each = 84, spare = 1.15;
    br_vec size = br_bounds_size(c->sheet->bounds);
    grain = br_max(br_max(grain, sqrt(size.x * size.y / MOST_CRUMBS)), br_largest(size) / MOST_CRUMBS);
    double crumbs = spare * br_min(area / (grain * grain), MOST_CRUMBS), scraps = crumbs + c->sheet->face_count;
    BR_RESERVE(c->arena, c->shards, (size_t)crumbs);
    BR_RESERVE(c->arena, c->vertices, (size_t)(vertices_each * scraps));
    BR_RESERVE(c->arena, c->indices, (size_t)(indices_each * scraps));
    br_crumble(c->sheet->bounds, grain, seed, cut_cell, c);
}

br_spray *br_cut_pane(brunt_wear *w, const br_worn *worn, uint32_t pane, brunt_site impact, const bool **on_rim) {
    const br_proxy *p = worn->d->p;
    const br_pane_sheet *sheet = &p->sheets[pane];
    br_arena *arena = br_arena_open(&w->arena);
    cutting c = {arena, br_arena_open(arena),     worn->d,
                 sheet, p->panes[pane].thickness, br_random_for(w->def.seed, w->sprays_made)};
    br_vec flat = br_into_frame(&sheet->frame, br_site_point(&p->net, impact));
    uint64_t seed = br_random_bits(&c.random);
    if (p->panes[pane].substance == BRUNT_SUBSTANCE_PLATE)
        br_splinter(sheet->bounds, (br_vec){flat.x, flat.y, 0}, seed, cut_cell, &c);
    else
        crumble(&c, w->def.grain, p->panes[pane].area, seed);
    if (!c.shards.count) {
        br_arena_close(arena);
        return NULL;
    }
    br_spray *spray = BR_NEW(arena, br_spray, 1);
    *spray = (br_spray){{.count = c.shards.count}, arena, c.shards.at, .part = p->panes[pane].part};
    br_show_shards(spray, c.vertices.at, c.vertices.count, c.indices, p->panes[pane].material);
    spray->shown.surface = worn->id;
    spray->shown.pane = pane;
    *on_rim = c.on_rim.at;
    br_arena_close(c.scratch);
    return spray;
}
