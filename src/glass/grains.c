#include "glass/grains.h"

#include <string.h>

enum { MOST_PAIRS = 8 }; // That one grain starts.

#define FRICTION 0.4
#define SLACK 1.1 // Of two radii, within which grains are paired.

// Of a push, more than half goes to the upper grain. That lets a heap stand on so few iterations.
#define UPPER_BIAS 0.4

static uint32_t bucket_of(const int32_t cell[3], uint32_t mask) {
    return ((uint32_t)cell[0] + (uint32_t)cell[1] * 0x9e3779b1u + (uint32_t)cell[2] * 0x85ebca77u) & mask;
}

// A cell is twice as wide as grains reach, so those that one can touch are in the eight cells around the nearest
// corner.
static void pair_grain(brunt_wear *w, uint32_t index, double per_cell) {
    const br_grain *grain = &w->grains.at[index];
    const double offset = 1 << 28;
    br_ball *balls = w->balls.at,
            own = {{(float)grain->at.x, (float)grain->at.y, (float)grain->at.z}, (float)(SLACK * grain->radius)};
    int32_t corner[3], home[3];
    for (int k = 0; k < 3; k++) {
        double place = br_clamp(own.at[k] * per_cell, -offset, offset) + offset;
        home[k] = (int32_t)place;
        corner[k] = (int32_t)(place - 0.5);
    }
    uint32_t mask = w->buckets.count - 1, *pairs = w->pairs.at + w->pairs.count, count = 0;
    for (int k = 0; k < 8; k++) {
        uint32_t other =
            w->buckets
                .at[bucket_of((int32_t[]){corner[0] + (k & 1), corner[1] + (k >> 1 & 1), corner[2] + (k >> 2)}, mask)];
        for (; other != BRUNT_NONE && count < 2 * MOST_PAIRS; other = balls[other].next) {
            const br_ball *b = &balls[other];
            float x = own.at[0] - b->at[0], y = own.at[1] - b->at[1], z = own.at[2] - b->at[2],
                  reach = own.radius + b->radius;
            pairs[count] = index;
            pairs[count + 1] = other;
            count += 2 * (uint32_t)(x * x + y * y + z * z < reach * reach);
        }
    }
    w->pairs.count += count;
    own.next = w->buckets.at[bucket_of(home, mask)];
    balls[index] = own;
    w->buckets.at[bucket_of(home, mask)] = index;
}

void br_pair_grains(brunt_wear *w) {
    double largest = 0;
    for (uint32_t i = 0; i < w->grains.count; i++)
        largest = br_max(largest, w->grains.at[i].radius);
    uint32_t count = w->grains.count, buckets = 1;
    while (buckets < 2 * count)
        buckets *= 2;
    BR_RESIZE(&w->arena, w->buckets, buckets);
    BR_RESIZE(&w->arena, w->balls, count);
    memset(w->buckets.at, 0xff, buckets * sizeof *w->buckets.at);
    w->pairs.count = 0;
    BR_RESERVE(&w->arena, w->pairs, 2 * (size_t)MOST_PAIRS * count);
    for (uint32_t i = 0; i < count; i++)
        pair_grain(w, i, 1 / (4 * SLACK * largest));
}

void br_part_grains(brunt_wear *w, br_vec up) {
    for (const uint32_t *pair = w->pairs.at; pair < w->pairs.at + w->pairs.count; pair += 2) {
        br_grain *a = &w->grains.at[pair[0]], *b = &w->grains.at[pair[1]];
        br_vec apart = br_sub(a->at, b->at);
        double square = br_dot(apart, apart), reach = a->radius + b->radius;
        if (square >= reach * reach)
            continue;
        double distance = sqrt(square), depth = reach - distance;
        br_vec normal = distance > 0 ? br_scale(apart, 1 / distance) : up;
        br_vec slide = br_sub(br_sub(a->at, a->from), br_sub(b->at, b->from));
        slide = br_add_scaled(slide, normal, -br_dot(slide, normal));
        br_vec push = br_add_scaled(br_scale(normal, depth), slide, -br_held_share(slide, FRICTION * depth));
        double share = 0.5 + UPPER_BIAS * br_dot(normal, up);
        a->at = br_add_scaled(a->at, push, share);
        b->at = br_add_scaled(b->at, push, share - 1);
        a->bearing = br_add_scaled(a->bearing, normal, depth * share);
        b->bearing = br_add_scaled(b->bearing, normal, depth * (share - 1));
    }
}
