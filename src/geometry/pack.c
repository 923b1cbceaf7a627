// Shelves of charts, tallest first, at the finest scale that a bisection finds room for.
#include "geometry/charts.h"

#include "base/sort.h"

enum { BISECTIONS = 24 };

typedef struct packing {
    br_charts charts;
    const br_ranked *order;
    uint32_t next, padding;
    double texel;
} packing;

static double next_size(const packing *p, int axis) {
    return floor(p->charts.at[p->order[p->next].item].size[axis] / p->texel) + 1 + 2 * p->padding;
}

// Once the charts are half as tall as their shelf, the rest of it is filled with shelves of its own.
static void fill(packing *p, double left, double top, double right, double bottom) {
    while (p->next < p->charts.count && top + next_size(p, 1) <= bottom && left + next_size(p, 0) <= right) {
        double x = left, shelf = next_size(p, 1);
        for (; p->next < p->charts.count && x + next_size(p, 0) <= right && 2 * next_size(p, 1) > shelf; p->next++) {
            br_chart *chart = &p->charts.at[p->order[p->next].item];
            chart->place[0] = (uint32_t)x;
            chart->place[1] = (uint32_t)top;
            x += next_size(p, 0);
        }
        fill(p, x, top, right, top + shelf);
        top += shelf;
    }
}

static bool try_scale(br_charts charts, const br_ranked *order, uint32_t side, uint32_t padding, double texel) {
    packing p = {charts, order, 0, padding, texel};
    fill(&p, 0, 1, side, side);
    return p.next == charts.count;
}

double br_pack_charts(br_arena *arena, br_charts charts, uint32_t side, uint32_t padding) {
    br_ranked *order = BR_NEW(arena, br_ranked, charts.count);
    double longest = 0;
    for (uint32_t i = 0; i < charts.count; i++) {
        order[i] = (br_ranked){-charts.at[i].size[1], i};
        longest = br_max(longest, charts.at[i].size[0]);
    }
    br_sort_ranked(arena, order, charts.count);
    double coarse = longest > 0 ? 2 * longest : 1, fine = coarse / (2 * side);
    for (int step = 0; step < BISECTIONS; step++) {
        double texel = sqrt(coarse * fine);
        *(try_scale(charts, order, side, padding, texel) ? &coarse : &fine) = texel;
    }
    bool fits = try_scale(charts, order, side, padding, coarse);
    br_free(arena, order);
    return fits ? coarse : 0;
}
