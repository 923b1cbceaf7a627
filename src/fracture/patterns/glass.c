// Cracks run out from the impact, a station at a time. They fork as they go, and short cracks cross between them. The
// drawing is then pushed straight through the solid.
#include "fracture/patterns/pattern.h"

#include "geometry/rays.h"

enum { STATIONS_PER_RING = 3 };
static const double RINGS_PER_SPOKE = 0.45, USUAL_VARIABILITY = 0.7;
// The outermost station's radius over the innermost's, for each ring that there is.
static const double SPREAD_PER_RING = 6;
// How often a sector forks on its way out, on average, and the share of a first sector below which it never does.
static const double FORKS = 1.5, NARROWEST = 0.4;
// The share of the way to its own heading that a young crack turns at each station.
static const double STEERING = 0.45;
// At a variability of 1: in sectors, in turns, in sectors, and in stations.
static const double HEADING_JITTER = 0.35, MOST_HEADING_JITTER = 0.03, WANDER = 0.06, RADIUS_JITTER = 0.35;

// A crack, and the sector on its left. Angles are in turns, and rise along the list.
typedef struct spoke {
    double angle, heading;
    br_vec tip;
    uint32_t cell;
    uint32_t due; // The station at which the sector is next crossed.
} spoke;

typedef struct crack {
    br_vec from, to;
    uint32_t left, right;
} crack;

typedef BR_ARRAY(spoke) spokes;

typedef struct drawing {
    const br_pattern *pattern;
    br_arena *arena;
    br_aim aim;
    double variability;
    br_random random;
    spokes spokes, spare;
    BR_ARRAY(crack) cracks;
    br_points hubs; // A corner of each cell.
    uint32_t solid_cells;
} drawing;

static br_vec place(const drawing *d, br_vec flat, double height) {
    return br_add(d->aim.point, br_out_of_frame(&d->aim.frame, (br_vec){flat.x, flat.y, height}));
}

static double jitter(drawing *d, double size) {
    return d->variability * br_random_between(&d->random, -size, size);
}

static uint32_t add_cell(drawing *d, br_vec corner) {
    const br_solid *solid = d->pattern->solid;
    br_vec below = place(d, corner, d->aim.bounds.min.z - d->pattern->margin);
    d->solid_cells += br_first_hit(&solid->surface, &solid->bvh, below, d->aim.frame.axes[2], 0).triangle != BRUNT_NONE;
    BR_PUSH(d->arena, d->hubs, corner);
    br_limit_cells(d->pattern, d->hubs.count);
    return d->hubs.count - 1;
}

static uint32_t next_crossing(drawing *d, uint32_t station) {
    return station + (uint32_t)br_max(1, br_round(STATIONS_PER_RING + jitter(d, STATIONS_PER_RING)));
}

static spoke *after(const drawing *d, uint32_t i) {
    return &d->spokes.at[(i + 1) % d->spokes.count];
}

static spoke *before(const drawing *d, uint32_t i) {
    return &d->spokes.at[(i ? i : d->spokes.count) - 1];
}

static double sector_width(const drawing *d, uint32_t i) {
    return after(d, i)->heading - d->spokes.at[i].heading + (i + 1 == d->spokes.count);
}

static void advance(drawing *d, double radius, double growth) {
    for (uint32_t i = 0; i < d->spokes.count; i++) {
        spoke *s = &d->spokes.at[i];
        double room = br_min(sector_width(d, i), sector_width(d, (i ? i : d->spokes.count) - 1));
        s->angle += STEERING * (s->heading - s->angle);
        br_vec tip = br_on_circle(s->angle + jitter(d, WANDER * br_min(room, (growth - 1) / 4)));
        tip = br_scale(tip, radius * (1 + jitter(d, RADIUS_JITTER * (growth - 1) / growth)));
        BR_PUSH(d->arena, d->cracks, (crack){s->tip, tip, s->cell, before(d, i)->cell});
        s->tip = tip;
    }
}

static void cross_sectors(drawing *d, uint32_t station, bool last) {
    for (uint32_t i = 0; i < d->spokes.count; i++) {
        spoke *s = &d->spokes.at[i];
        if (s->due > station && !last)
            continue;
        uint32_t outer = last ? BRUNT_NONE : add_cell(d, s->tip);
        BR_PUSH(d->arena, d->cracks, (crack){s->tip, after(d, i)->tip, s->cell, outer});
        s->cell = outer;
        s->due = next_crossing(d, station);
    }
}

// A new crack leaves one side of a sector, and heads for its middle.
static void fork_sectors(drawing *d, uint32_t station, double chance, double narrowest) {
    d->spare.count = 0;
    for (uint32_t i = 0; i < d->spokes.count; i++) {
        spoke own = d->spokes.at[i], young = own;
        double width = sector_width(d, i), wrap = i + 1 == d->spokes.count;
        bool settled = fabs(own.heading - own.angle) + fabs(after(d, i)->heading - after(d, i)->angle) < width / 4;
        bool forks = br_random_unit(&d->random) < chance && width > narrowest && settled;
        if (forks) {
            young.heading += width * (0.5 + jitter(d, 0.2));
            spoke *wedge = br_random_bits(&d->random) & 1 ? &young : &own;
            young.angle = wedge == &young ? after(d, i)->angle + wrap : own.angle;
            young.tip = wedge == &young ? after(d, i)->tip : own.tip;
            wedge->cell = add_cell(d, young.tip);
            wedge->due = next_crossing(d, station + 1);
        }
        BR_PUSH(d->arena, d->spare, own);
        if (forks)
            BR_PUSH(d->arena, d->spare, young);
    }
    BR_SWAP(spokes, d->spokes, d->spare);
}

// Far enough out that the cracks across the ends of even the widest sector clear the solid.
static void close_drawing(drawing *d, double radius) {
    double widest = 0;
    for (uint32_t i = 0; i < d->spokes.count; i++)
        widest = br_max(widest, after(d, i)->angle - d->spokes.at[i].angle + (i + 1 == d->spokes.count));
    for (uint32_t i = 0; i < d->spokes.count; i++)
        d->spokes.at[i].heading = d->spokes.at[i].angle;
    advance(d, (radius + d->pattern->margin) / br_on_circle(widest / 2).x, 1);
    cross_sectors(d, 0, true);
}

static uint32_t draw_web(void *context, br_web web) {
    drawing *d = context;
    d->random = br_random_for(d->pattern->def->seed, 0);
    d->spokes.count = d->cracks.count = d->hubs.count = d->solid_cells = 0;
    for (uint32_t i = 0; i < web.spokes; i++) {
        double heading = (i + 0.3) / web.spokes + jitter(d, br_min(HEADING_JITTER / web.spokes, MOST_HEADING_JITTER));
        uint32_t cell = add_cell(d, br_splat(0)), due = next_crossing(d, 0) - 1;
        BR_PUSH(d->arena, d->spokes, (spoke){heading, heading, br_splat(0), cell, due});
    }
    br_vec low = br_abs(d->aim.bounds.min), high = br_abs(d->aim.bounds.max);
    double furthest = br_length((br_vec){br_max(low.x, high.x), br_max(low.y, high.y), 0});
    uint32_t stations = STATIONS_PER_RING * web.rings;
    double spread = SPREAD_PER_RING * web.rings, growth = br_root(spread, stations), radius = furthest / spread;
    for (uint32_t station = 0; station < stations; station++) {
        advance(d, radius, growth);
        cross_sectors(d, station, false);
        fork_sectors(d, station, FORKS / stations, NARROWEST / web.spokes);
        radius *= growth;
    }
    close_drawing(d, furthest);
    return d->solid_cells;
}

// The top and bottom of a cell are fans from its hub, which close whatever its shape.
static void add_lids(const drawing *d, br_blade *blade, uint32_t cell, br_vec from, br_vec to,
                     const double heights[2]) {
    for (int top = 0; top < 2 && cell != BRUNT_NONE; top++) {
        double z = heights[top];
        br_begin_wall(blade, top ? cell : BRUNT_NONE, top ? BRUNT_NONE : cell, d->aim.frame.axes[2]);
        br_add_polygon(blade, (br_vec[]){place(d, d->hubs.at[cell], z), place(d, from, z), place(d, to, z)}, 3);
    }
}

void br_glass_blade(const br_pattern *p, br_blade *blade) {
    drawing d = {p, br_arena_open(&p->job->arena), br_take_aim(p), br_variability(p, USUAL_VARIABILITY)};
    br_fit_web(p, RINGS_PER_SPOKE, draw_web, &d);
    const double heights[2] = {d.aim.bounds.min.z - p->margin, d.aim.bounds.max.z + p->margin};
    for (const crack *c = d.cracks.at; c < d.cracks.at + d.cracks.count; c++) {
        br_vec quad[4] = {place(&d, c->from, heights[0]), place(&d, c->from, heights[1]), place(&d, c->to, heights[1]),
                          place(&d, c->to, heights[0])};
        br_begin_wall(blade, c->right, c->left, br_area_vector(quad[0], quad[1], quad[2]));
        br_add_polygon(blade, quad, 4);
        add_lids(&d, blade, c->left, c->from, c->to, heights);
        add_lids(&d, blade, c->right, c->to, c->from, heights);
    }
    blade->cell_count = d.hubs.count;
    br_arena_close(d.arena);
}
