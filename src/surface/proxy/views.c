// The map's layout: the model as it is seen from each side of its box, with a sensor on whatever is outermost.
//
// A place in the map follows from a position and a side alone. That is what lets any level of detail share it, and it
// wastes no texels on the thousands of small shells that a real car has.
#include "surface/proxy/proxy.h"

enum { PADDING = 2 };

#define LEAST_SHARE 0.002 // Of the area, that must face a side for it to have a view.
#define EDGE_ON 0.15      // A cosine. A triangle with less is left to the other views.

// Out, and then right and down in the picture.
static const br_vec AXES[BR_VIEWS][3] = {{{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
                                         {{0, 1, 0}, {0, 0, 1}, {-1, 0, 0}},  {{0, -1, 0}, {0, 0, 1}, {1, 0, 0}},
                                         {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};

typedef struct drawing {
    br_proxy *p;
    br_sensor *texels;
    uint8_t *views; // For each texel.
} drawing;

br_vec br_view_place(const br_proxy *p, uint32_t view, br_vec point) {
    const br_chart *c = &p->views[view].chart;
    return (br_vec){c->place[0] + PADDING + (br_dot(point, c->u) - c->low[0]) / p->shown.texel,
                    c->place[1] + PADDING + (br_dot(point, c->v) - c->low[1]) / p->shown.texel,
                    br_dot(point, p->views[view].out)};
}

static br_bounds choose_views(br_proxy *p) {
    br_bounds box = br_bounds_empty();
    double areas[BR_VIEWS] = {0}, total = 0;
    for (uint32_t t = 0; t < p->triangle_count; t++) {
        if (p->coats[t] == BRUNT_COAT_PLAIN)
            continue;
        br_vec c[3], vector = br_net_vector(&p->net, t);
        int axis = br_dominant_axis(vector);
        br_net_corners(&p->net, t, c);
        box = br_bounds_join(box, br_point_bounds(c, 3));
        areas[2 * axis + (br_component(vector, axis) < 0)] += br_length(vector);
        total += br_length(vector);
    }
    for (int i = 0; i < BR_VIEWS; i++)
        p->views[i] = (br_side_view){.out = AXES[i][0], .is_used = areas[i] > LEAST_SHARE * total};
    return box;
}

// Each goes on the first shelf that has room. They come tallest first, and the map's first row stays empty.
static bool shelve(br_proxy *p, const br_ranked *order, uint32_t count, double texel) {
    double side = p->shown.map_size, tops[BR_VIEWS + 1] = {1}, ends[BR_VIEWS] = {0};
    for (uint32_t i = 0, shelves = 0; i < count; i++) {
        br_chart *c = &p->views[order[i].item].chart;
        double width = floor(c->size[0] / texel) + 1 + 2 * PADDING,
               height = floor(c->size[1] / texel) + 1 + 2 * PADDING;
        uint32_t shelf = 0;
        while (shelf < shelves && ends[shelf] + width > side)
            shelf++;
        if (shelf == shelves)
            tops[++shelves] = tops[shelf] + height;
        if (tops[shelves] > side || width > side)
            return false;
        c->place[0] = (uint32_t)ends[shelf];
        c->place[1] = (uint32_t)tops[shelf];
        ends[shelf] += width;
    }
    return true;
}

static void pack_views(br_proxy *p, br_bounds box) {
    const double growth = 1.005;
    br_ranked order[BR_VIEWS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < BR_VIEWS; i++) {
        if (!p->views[i].is_used)
            continue;
        br_frame frame = {{AXES[i][1], AXES[i][2], AXES[i][0]}};
        br_bounds seen = br_bounds_in_frame(&frame, (br_vec[]){box.min, box.max}, 2);
        p->views[i].chart = (br_chart){
            AXES[i][1], AXES[i][2], {seen.min.x, seen.min.y}, {seen.max.x - seen.min.x, seen.max.y - seen.min.y}};
        order[count++] = (br_ranked){-p->views[i].chart.size[1], i};
    }
    br_sort_ranked(&p->arena, order, count);
    p->shown.texel = count ? (float)(br_largest(br_bounds_size(box)) / p->shown.map_size) : 1;
    while (!shelve(p, order, count, p->shown.texel))
        p->shown.texel = (float)(p->shown.texel * growth);
    p->shown.probe = p->def.probe == BRUNT_AUTO ? p->shown.texel : p->def.probe;
}

static void draw_triangle(const drawing *d, uint32_t view, uint32_t triangle, const br_vec corners[3], bool faces_in) {
    const double slack = -1e-9;
    br_proxy *p = d->p;
    br_vec c[3] = {br_view_place(p, view, corners[0]), br_view_place(p, view, corners[1]),
                   br_view_place(p, view, corners[2])};
    br_bounds box = br_point_bounds(c, 3);
    double area = br_area_vector(c[0], c[1], c[2]).z;
    for (uint32_t y = (uint32_t)(box.min.y + 0.5); y + 0.5 <= box.max.y && area != 0; y++) {
        for (uint32_t x = (uint32_t)(box.min.x + 0.5); x + 0.5 <= box.max.x; x++) {
            br_vec at = {x + 0.5, y + 0.5, 0};
            double second = br_area_vector(c[0], at, c[2]).z / area, third = br_area_vector(c[0], c[1], at).z / area;
            float depth = (float)(c[0].z + second * (c[1].z - c[0].z) + third * (c[2].z - c[0].z));
            uint32_t texel = y * p->shown.map_size + x;
            if (second < slack || third < slack || 1 - second - third < slack || depth <= p->depths[texel])
                continue;
            p->depths[texel] = depth;
            d->texels[texel] = (br_sensor){
                {triangle, {(float)br_max(second, 0), (float)br_max(third, 0)}}, texel, .faces_in = faces_in};
            d->views[texel] = (uint8_t)view;
        }
    }
}

// A sensor is repeated in the empty texels beside it, so that filtering does not fade its marks at an outline.
static void spread_outlines(const drawing *d) {
    uint32_t side = d->p->shown.map_size;
    const uint32_t steps[] = {1, -1u, side, -side, side + 1, side - 1, 1 - side, -1u - side};
    for (uint32_t texel = 2 * side; texel < side * (side - 1) - 1; texel++) {
        for (size_t k = 0; k < BR_COUNT_OF(steps) && d->texels[texel].site.triangle == BRUNT_NONE; k++) {
            uint32_t beside = texel + steps[k];
            if (d->p->depths[beside] == -INFINITY)
                continue;
            d->texels[texel] = d->texels[beside];
            d->texels[texel].texel = texel;
            d->views[texel] = d->views[beside];
        }
    }
}

void br_lay_out_views(br_proxy *p) {
    size_t count = (size_t)p->shown.map_size * p->shown.map_size;
    br_arena *scratch = br_arena_open(&p->arena);
    drawing d = {p, BR_NEW(scratch, br_sensor, count), BR_ZEROED(scratch, uint8_t, count)};
    pack_views(p, choose_views(p));
    p->depths = BR_NEW(&p->arena, float, count);
    for (size_t i = 0; i < count; i++) {
        p->depths[i] = -INFINITY;
        d.texels[i] = (br_sensor){{BRUNT_NONE}};
    }
    for (uint32_t t = 0; t < p->triangle_count; t++) {
        br_vec c[3], normal = br_unit(br_net_vector(&p->net, t));
        br_net_corners(&p->net, t, c);
        for (uint32_t view = 0; view < BR_VIEWS && p->coats[t] != BRUNT_COAT_PLAIN; view++) {
            double facing = br_dot(normal, p->views[view].out);
            if (p->views[view].is_used && fabs(facing) > EDGE_ON)
                draw_triangle(&d, view, t, c, facing < 0);
        }
    }
    spread_outlines(&d);
    br_gather_sensors(p, d.texels, d.views);
    br_arena_close(scratch);
}
