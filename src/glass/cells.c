#include "glass/cells.h"

#include "base/map.h"

// Of the grain. With this much, a crumb's neighbours are all within two rows of it.
#define JITTER 0.42
enum { NEIGHBOURHOOD = 2 };

enum { FEWEST_SPOKES = 11, MOST_SPOKES = 17, DEEPEST_FORK = 3 };
#define FIRST_RING 0.025 // m
#define WIDEST 0.13      // m, before a shard forks

// What lies behind the line through `point` that faces along `normal`.
static br_glass_cell keep_behind(const br_glass_cell *cell, br_vec point, br_vec normal) {
    br_glass_cell kept;
    kept.count = 0;
    for (uint32_t i = 0; i < cell->count && kept.count + 2 <= BR_MOST_CELL_CORNERS; i++) {
        br_vec a = cell->corners[i], b = cell->corners[i + 1 < cell->count ? i + 1 : 0];
        double from = br_dot(br_sub(a, point), normal), to = br_dot(br_sub(b, point), normal);
        if (from <= 0)
            kept.corners[kept.count++] = a;
        if (from * to < 0)
            kept.corners[kept.count++] = br_lerp(a, b, from / (from - to));
    }
    return kept;
}

static br_vec crumb_site(uint64_t seed, int x, int y) {
    br_random random = br_random_for(seed, br_key((uint32_t)x, (uint32_t)y));
    double across = br_random_between(&random, -JITTER, JITTER);
    return (br_vec){x + across, y + br_random_between(&random, -JITTER, JITTER), 0};
}

static double furthest_square(const br_glass_cell *cell, br_vec site) {
    double square = 0;
    for (uint32_t i = 0; i < cell->count; i++)
        square = br_max(square, br_distance_squared(cell->corners[i], site));
    return square;
}

// In grains. The nearer neighbours come first, after which most of the others are too far away to cut it.
static br_glass_cell crumb_at(uint64_t seed, int x, int y) {
    const double half = 1.5;
    br_vec site = crumb_site(seed, x, y);
    br_glass_cell cell = {
        {{x - half, y - half, 0}, {x + half, y - half, 0}, {x + half, y + half, 0}, {x - half, y + half, 0}}, 4};
    for (int ring = 1; ring <= NEIGHBOURHOOD; ring++) {
        double reach = 4 * furthest_square(&cell, site);
        for (int row = -ring; row <= ring; row++) {
            for (int column = -ring; column <= ring; column += row == ring || row == -ring ? 1 : 2 * ring) {
                double across = br_max(fabs(x + column - site.x) - JITTER, 0),
                       up = br_max(fabs(y + row - site.y) - JITTER, 0);
                br_vec other =
                    across * across + up * up < reach ? crumb_site(seed, x + column, y + row) : br_splat(INFINITY);
                if (br_distance_squared(other, site) < reach)
                    cell = keep_behind(&cell, br_lerp(site, other, 0.5), br_sub(other, site));
            }
        }
    }
    return cell;
}

void br_crumble(br_bounds box, double grain, uint64_t seed, br_cell_fn *visit, void *context) {
    br_vec size = br_scale(br_bounds_size(box), 1 / grain);
    for (int y = -1; y < size.y + 1; y++) {
        for (int x = -1; x < size.x + 1; x++) {
            br_glass_cell cell = crumb_at(seed, x, y);
            for (uint32_t i = 0; i < cell.count; i++)
                cell.corners[i] = br_add_scaled(box.min, cell.corners[i], grain);
            visit(context, &cell);
        }
    }
}

typedef struct splintering {
    br_vec impact;
    br_random random;
    br_cell_fn *visit;
    void *context;
} splintering;

// A crack runs outwards from the inner corner of a wide shard, which leaves two with points.
static void fork_shard(splintering *s, const br_glass_cell *cell, int depth) {
    const double skew = 0.16;
    br_vec middle = {0}, inmost = br_splat(INFINITY);
    for (uint32_t i = 0; i < cell->count; i++) {
        br_vec own = cell->corners[i];
        middle = br_add_scaled(middle, own, 1.0 / cell->count);
        inmost = br_distance_squared(own, s->impact) < br_distance_squared(inmost, s->impact) ? own : inmost;
    }
    br_vec out = br_unit(br_sub(middle, s->impact)), across = {-out.y, out.x, 0};
    double width = 0;
    for (uint32_t i = 0; i < cell->count; i++)
        width = br_max(width, 2 * fabs(br_dot(br_sub(cell->corners[i], middle), across)));
    if (width < WIDEST * br_random_between(&s->random, 1, 2) || depth == DEEPEST_FORK) {
        if (cell->count >= 3)
            s->visit(s->context, cell);
        return;
    }
    middle = br_add_scaled(middle, across, width * br_random_between(&s->random, -skew, skew));
    br_vec normal = br_cross(br_sub(middle, inmost), (br_vec){0, 0, 1});
    for (int side = -1; side <= 1; side += 2) {
        br_glass_cell half = keep_behind(cell, middle, br_scale(normal, side));
        fork_shard(s, &half, depth + 1);
    }
}

static void break_sector(splintering *s, br_bounds box, double from, double to) {
    const double skew = 0.15, least_growth = 2.2, most_growth = 4.5; // In turns, and from ring to ring.
    br_glass_cell rest = {{box.min, {box.max.x, box.min.y, 0}, box.max, {box.min.x, box.max.y, 0}}, 4};
    rest = keep_behind(&rest, s->impact, br_on_circle(from - 0.25));
    rest = keep_behind(&rest, s->impact, br_on_circle(to + 0.25));
    double radius = FIRST_RING * br_random_between(&s->random, 0.6, 1.6);
    while (rest.count >= 3) {
        br_vec at = br_add_scaled(s->impact, br_on_circle((from + to) / 2), radius),
               normal = br_on_circle((from + to) / 2 + br_random_between(&s->random, -skew, skew));
        br_glass_cell inner = keep_behind(&rest, at, normal);
        fork_shard(s, &inner, 0);
        rest = keep_behind(&rest, at, br_scale(normal, -1));
        radius *= br_random_between(&s->random, least_growth, most_growth);
    }
}

void br_splinter(br_bounds box, br_vec impact, uint64_t seed, br_cell_fn *visit, void *context) {
    const double unevenness = 0.35;
    splintering s = {impact, br_random_for(seed, 0), visit, context};
    int spokes = (int)br_random_between(&s.random, FEWEST_SPOKES, MOST_SPOKES + 1);
    double first = br_random_unit(&s.random), from = first;
    for (int i = 1; i <= spokes; i++) {
        double to = first + (i + (i < spokes ? br_random_between(&s.random, -unevenness, unevenness) : 0)) / spokes;
        break_sector(&s, box, from, to);
        from = to;
    }
}
