// Shelves of charts, tallest first, at the finest scale that a bisection finds room for.
#include "geometry/charts.h"

#include "base/sort.h"

enum { BISECTIONS = 24 };

static bool try_scale(br_charts charts, const br_ranked *order, uint32_t side, uint32_t padding, double texel) {
    double x = 0, y = 1, shelf = 0;
    for (uint32_t i = 0; i < charts.count; i++) {
        br_chart *chart = &charts.at[order[i].item];
        double width = floor(chart->size[0] / texel) + 1 + 2 * padding,
               height = floor(chart->size[1] / texel) + 1 + 2 * padding;
        if (x + width > side) {
            y += shelf;
            x = shelf = 0;
        }
        if (width > side || y + height > side)
            return false;
        chart->place[0] = (uint32_t)x;
        chart->place[1] = (uint32_t)y;
        x += width;
        shelf = br_max(shelf, height);
    }
    return true;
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
