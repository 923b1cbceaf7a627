// Ear clipping that always finishes. Slivers go first, where they can do no harm; then sound ears; and if rounding has
// left none, whichever corner covers least.
#include "geometry/outline.h"

typedef br_outline_node node;

typedef struct ring {
    br_filler *filler;
    node *nodes;
    uint32_t at, count;
} ring;

// A corner with a side too short to have a direction, or whose sides double back along each other.
static bool is_sliver(const ring *r, uint32_t index) {
    const node *b = &r->nodes[index], *a = &r->nodes[b->previous], *c = &r->nodes[b->next];
    double limit = r->filler->tolerance * r->filler->tolerance, in = br_gap_squared(a, b), out = br_gap_squared(b, c);
    if (in <= limit || out <= limit)
        return true;
    double turn = br_turn(a, b, c);
    return turn * turn <= limit * br_max(in, out) && (a->x - b->x) * (c->x - b->x) + (a->y - b->y) * (c->y - b->y) > 0;
}

static bool is_convex(const node *a, const node *b, const node *c, double tolerance) {
    double turn = br_turn(a, b, c);
    return turn > 0 && turn * turn > tolerance * tolerance * br_gap_squared(a, c);
}

static void clip(ring *r, uint32_t index) {
    node *b = &r->nodes[index], *a = &r->nodes[b->previous], *c = &r->nodes[b->next];
    // A triangle that names a point twice has no border, so it can be left out.
    if (a->point != b->point && b->point != c->point && c->point != a->point) {
        br_indices *out = &r->filler->triangles;
        out->at[out->count++] = a->point;
        out->at[out->count++] = b->point;
        out->at[out->count++] = c->point;
    }
    a->next = b->next;
    c->previous = b->previous;
    b->ring = BRUNT_NONE;
    r->at = b->next;
    r->count--;
}

// Clips a corner, then any slivers that this makes of its neighbours.
static void clip_and_tidy(ring *r, uint32_t index) {
    clip(r, index);
    while (r->count > 3) {
        if (is_sliver(r, r->at))
            clip(r, r->at);
        else if (is_sliver(r, r->nodes[r->at].previous))
            clip(r, r->nodes[r->at].previous);
        else
            break;
    }
}

typedef struct ear {
    const node *corners[3];
    double margins[3]; // The tolerance, in br_turn's units, for the side that starts at each corner.
} ear;

static double depth(const ear *e, int side, const node *n) {
    return br_turn(e->corners[side], e->corners[side == 2 ? 0 : side + 1], n);
}

// A node that only touches one of the ear's two real sides blocks it only if one of its own edges leads inside.
static bool blocks(const ring *r, const ear *e, const node *n) {
    bool touches[3];
    for (int side = 3; side-- > 0;) {
        double d = depth(e, side, n);
        if (d < -e->margins[side])
            return false;
        touches[side] = d <= e->margins[side];
    }
    if (!touches[0] && !touches[1])
        return true;
    const node *neighbours[2] = {&r->nodes[n->previous], &r->nodes[n->next]};
    for (int i = 0; i < 2; i++) {
        bool enters = true;
        for (int side = 0; side < 3; side++)
            enters &= !touches[side] || depth(e, side, neighbours[i]) > e->margins[side];
        if (enters)
            return true;
    }
    return false;
}

static uint32_t first_blocker_from(const br_filler *f, double x) {
    uint32_t low = 0, high = f->blockers.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (f->blockers.at[middle].rank < x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_ear(const ring *r, uint32_t index, double tolerance) {
    const br_filler *f = r->filler;
    const node *b = &r->nodes[index], *a = &r->nodes[b->previous], *c = &r->nodes[b->next];
    if (!is_convex(a, b, c, tolerance))
        return false;
    if (!f->blockers.count)
        return true;
    ear e = {{a, b, c},
             {tolerance * sqrt(br_gap_squared(a, b)), tolerance * sqrt(br_gap_squared(b, c)),
              tolerance * sqrt(br_gap_squared(c, a))}};
    double left = br_min(a->x, br_min(b->x, c->x)) - tolerance, right = br_max(a->x, br_max(b->x, c->x)) + tolerance;
    double bottom = br_min(a->y, br_min(b->y, c->y)) - tolerance, top = br_max(a->y, br_max(b->y, c->y)) + tolerance;
    for (uint32_t i = first_blocker_from(f, left); i < f->blockers.count && f->blockers.at[i].rank <= right; i++) {
        const node *n = &r->nodes[f->blockers.at[i].item];
        if (n->ring != BRUNT_NONE && n->y >= bottom && n->y <= top && n != a && n != c && n != b && blocks(r, &e, n))
            return false;
    }
    return true;
}

// Only a corner that is not convex can be the first to stand inside an ear. They are kept sorted by x.
static void list_blockers(ring *r) {
    br_filler *f = r->filler;
    f->blockers.count = 0;
    for (uint32_t i = 0, at = r->at; i < r->count; i++, at = r->nodes[at].next) {
        const node *n = &r->nodes[at];
        if (!is_convex(&r->nodes[n->previous], n, &r->nodes[n->next], f->tolerance))
            BR_PUSH(f->arena, f->blockers, (br_ranked){n->x, at});
    }
    br_sort_ranked(f->arena, f->blockers.at, f->blockers.count);
}

// Clips ears until a whole lap finds none. Skipping a corner after each keeps triangles from fanning out of one point.
static void clip_sound_ears(ring *r, double tolerance) {
    list_blockers(r);
    for (uint32_t misses = 0; r->count > 3 && misses < r->count; r->at = r->nodes[r->at].next) {
        misses++;
        if (is_ear(r, r->at, tolerance)) {
            clip_and_tidy(r, r->at);
            misses = 0;
        }
    }
}

static uint32_t smallest_corner(const ring *r) {
    uint32_t smallest = r->at;
    double least = INFINITY;
    for (uint32_t i = 0, at = r->at; i < r->count; i++, at = r->nodes[at].next) {
        const node *n = &r->nodes[at];
        double size = fabs(br_turn(&r->nodes[n->previous], n, &r->nodes[n->next]));
        if (size < least) {
            least = size;
            smallest = at;
        }
    }
    return smallest;
}

void br_clip_ears(br_filler *filler, uint32_t start) {
    ring r = {filler, filler->nodes.at, start, 0};
    do {
        r.nodes[r.at].ring = start;
        r.at = r.nodes[r.at].next;
        r.count++;
    } while (r.at != start);
    BR_RESERVE(filler->arena, filler->triangles, 3 * (size_t)r.count);

    for (uint32_t left = r.count; left > 0 && r.count > 3; left--) {
        if (is_sliver(&r, r.at))
            clip_and_tidy(&r, r.at);
        r.at = r.nodes[r.at].next;
    }
    if (r.count > 3)
        clip_sound_ears(&r, filler->tolerance);
    while (r.count > 3) {
        clip_and_tidy(&r, smallest_corner(&r));
        clip_sound_ears(&r, filler->tolerance);
    }
    if (r.count == 3)
        clip(&r, r.at);
}
