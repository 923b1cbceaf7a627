// Solves a frame directly, by eliminating the node with the fewest neighbours next. An iterative solver needs a pass
// for every node along a beam, and many more to get its bending right.
#include "structure/frame.h"

#include <string.h>

enum { FREEDOMS = 6 };

// Of a node's own stiffness. It keeps rounding from making a pivot negative.
#define STEADYING 1e-13

typedef struct block {
    double at[FREEDOMS][FREEDOMS];
} block;

// The block in a node's row that belongs to another node.
typedef struct entry {
    uint32_t node;
    uint32_t block; // Shared by both rows, and stored for the row of the lower node.
} entry;

typedef struct row {
    block own;
    double x[FREEDOMS]; // The load, and in the end the movement.
    BR_ARRAY(entry) entries;
    bool is_eliminated;
} row;

typedef struct equations {
    br_arena *arena;
    row *rows;
    BR_ARRAY(block) blocks;
    BR_ARRAY(block) pivot_row;
    uint32_t *block_of; // By node, for the row that is being changed. Otherwise BRUNT_NONE.
} equations;

// out -= aᵀ b
static void subtract_product(block *restrict out, const block *restrict a, const block *restrict b) {
    for (int i = 0; i < FREEDOMS; i++) {
        double sum[FREEDOMS];
        memcpy(sum, out->at[i], sizeof sum);
        for (int k = 0; k < FREEDOMS; k++)
            for (int j = 0; j < FREEDOMS; j++)
                sum[j] -= a->at[k][i] * b->at[k][j];
        memcpy(out->at[i], sum, sizeof sum);
    }
}

static block transposed(const block *b) {
    block out;
    for (int i = 0; i < FREEDOMS; i++)
        for (int j = 0; j < FREEDOMS; j++)
            out.at[i][j] = b->at[j][i];
    return out;
}

static uint32_t add_block(equations *e, uint32_t a, uint32_t b) {
    BR_PUSH(e->arena, e->rows[a].entries, (entry){b, e->blocks.count});
    BR_PUSH(e->arena, e->rows[b].entries, (entry){a, e->blocks.count});
    BR_PUSH(e->arena, e->blocks, (block){{{0}}});
    return e->blocks.count - 1;
}

// Turns a node's shift and turn into those of a point at `arm` from it.
static block lever(br_vec arm) {
    return (block){{{1, 0, 0, 0, arm.z, -arm.y},
                    {0, 1, 0, -arm.z, 0, arm.x},
                    {0, 0, 1, arm.y, -arm.x, 0},
                    {0, 0, 0, 1, 0, 0},
                    {0, 0, 0, 0, 1, 0},
                    {0, 0, 0, 0, 0, 1}}};
}

static block spring(const br_joint *joint) {
    double k = joint->area / joint->length;
    br_tensor t = br_tensor_scale(br_inertia_of(joint->moments), 1 / joint->length);
    return (block){{{k},
                    {0, k},
                    {0, 0, k},
                    {0, 0, 0, t.xx, t.xy, t.xz},
                    {0, 0, 0, t.xy, t.yy, t.yz},
                    {0, 0, 0, t.xz, t.yz, t.zz}}};
}

static void add_joint(equations *e, const br_node *nodes, const br_joint *joint) {
    uint32_t a = joint->nodes[joint->nodes[0] > joint->nodes[1]], b = joint->nodes[joint->nodes[0] < joint->nodes[1]];
    block stiffness = spring(joint), first = lever(br_sub(joint->center, nodes[a].center)), pull = {{{0}}};
    subtract_product(&pull, &stiffness, &first);
    subtract_product(&e->rows[a].own, &first, &pull);
    if (b == BRUNT_NONE)
        return;
    block second = lever(br_sub(joint->center, nodes[b].center));
    pull = (block){{{0}}};
    subtract_product(&pull, &stiffness, &second);
    subtract_product(&e->rows[b].own, &second, &pull);
    uint32_t index = add_block(e, a, b);
    block *between = &e->blocks.at[index];
    subtract_product(between, &first, &pull);
    for (int i = 0; i < FREEDOMS * FREEDOMS; i++)
        between->at[i / FREEDOMS][i % FREEDOMS] *= -1;
}

// Makes `own` upper triangular, with ownᵀ own as it was, and applies the inverse of ownᵀ to the rest of its row.
static void factor(row *r, block *others, uint32_t count) {
    double(*u)[FREEDOMS] = r->own.at, floors[FREEDOMS];
    for (int k = 0; k < FREEDOMS; k++)
        floors[k] = br_max(STEADYING * u[k][k], 1e-200);
    for (int k = 0; k < FREEDOMS; k++) {
        u[k][k] = sqrt(br_max(u[k][k], floors[k]));
        double scale = 1 / u[k][k];
        r->x[k] *= scale;
        for (int j = k + 1; j < FREEDOMS; j++)
            u[k][j] *= scale;
        for (int i = k + 1; i < FREEDOMS; i++) {
            r->x[i] -= u[k][i] * r->x[k];
            for (int j = i; j < FREEDOMS; j++)
                u[i][j] -= u[k][i] * u[k][j];
        }
        for (block *b = others; b < others + count; b++) {
            for (int j = 0; j < FREEDOMS; j++)
                b->at[k][j] *= scale;
            for (int i = k + 1; i < FREEDOMS; i++)
                for (int j = 0; j < FREEDOMS; j++)
                    b->at[i][j] -= u[k][i] * b->at[k][j];
        }
    }
}

static void update_neighbour(equations *e, uint32_t pivot, uint32_t place) {
    const row *p = &e->rows[pivot];
    uint32_t node = p->entries.at[place].node, kept = 0;
    row *r = &e->rows[node];
    const block *own = &e->pivot_row.at[place];
    for (uint32_t i = 0; i < r->entries.count; i++) {
        e->block_of[r->entries.at[i].node] = r->entries.at[i].block;
        if (r->entries.at[i].node != pivot)
            r->entries.at[kept++] = r->entries.at[i];
    }
    r->entries.count = kept;
    subtract_product(&r->own, own, own);
    for (int i = 0; i < FREEDOMS * FREEDOMS; i++)
        r->x[i % FREEDOMS] -= own->at[i / FREEDOMS][i % FREEDOMS] * p->x[i / FREEDOMS];
    for (uint32_t i = 0; i < p->entries.count; i++) {
        uint32_t other = p->entries.at[i].node;
        if (other <= node)
            continue;
        uint32_t index = e->block_of[other] == BRUNT_NONE ? add_block(e, node, other) : e->block_of[other];
        subtract_product(&e->blocks.at[index], own, &e->pivot_row.at[i]);
    }
    for (uint32_t i = 0; i < kept; i++)
        e->block_of[r->entries.at[i].node] = BRUNT_NONE;
}

// Afterwards the pivot's blocks are stored for its own row.
static void eliminate(equations *e, uint32_t pivot) {
    row *p = &e->rows[pivot];
    p->is_eliminated = true;
    BR_RESIZE(e->arena, e->pivot_row, p->entries.count);
    for (uint32_t i = 0; i < p->entries.count; i++) {
        const block *stored = &e->blocks.at[p->entries.at[i].block];
        e->pivot_row.at[i] = pivot < p->entries.at[i].node ? *stored : transposed(stored);
    }
    factor(p, e->pivot_row.at, p->entries.count);
    for (uint32_t i = 0; i < p->entries.count; i++) {
        update_neighbour(e, pivot, i);
        e->blocks.at[p->entries.at[i].block] = e->pivot_row.at[i];
    }
}

static void substitute(const equations *e, row *r) {
    for (uint32_t n = 0; n < r->entries.count; n++) {
        const block *b = &e->blocks.at[r->entries.at[n].block];
        for (int i = 0; i < FREEDOMS * FREEDOMS; i++)
            r->x[i / FREEDOMS] -= b->at[i / FREEDOMS][i % FREEDOMS] * e->rows[r->entries.at[n].node].x[i % FREEDOMS];
    }
    for (int i = FREEDOMS - 1; i >= 0; i--) {
        for (int j = i + 1; j < FREEDOMS; j++)
            r->x[i] -= r->own.at[i][j] * r->x[j];
        r->x[i] /= r->own.at[i][i];
    }
}

static uint32_t loneliest(const equations *e, uint32_t count) {
    uint32_t best = BRUNT_NONE, fewest = BRUNT_NONE;
    for (uint32_t i = 0; i < count && fewest; i++) {
        if (!e->rows[i].is_eliminated && e->rows[i].entries.count < fewest) {
            best = i;
            fewest = e->rows[i].entries.count;
        }
    }
    return best;
}

void br_solve_frame(br_arena *arena, br_stress_frame *frame) {
    uint32_t count = frame->node_count, *order = BR_NEW(arena, uint32_t, count);
    equations e = {arena, BR_ZEROED(arena, row, count), .block_of = BR_NONES(arena, count)};
    BR_RESERVE(arena, e.pivot_row, 1);
    BR_RESERVE(arena, e.blocks, 3 * (size_t)frame->joints.count);
    for (uint32_t i = 0; i < count; i++) {
        br_vec f = frame->nodes[i].force, t = frame->nodes[i].torque;
        memcpy(e.rows[i].x, (double[]){f.x, f.y, f.z, t.x, t.y, t.z}, sizeof e.rows[i].x);
    }
    for (uint32_t i = 0; i < frame->joints.count; i++)
        add_joint(&e, frame->nodes, &frame->joints.at[i]);
    // Loads that balance put no force on a spring to the ground, which then only keeps the frame from drifting.
    for (int i = 0; i < FREEDOMS && !frame->is_anchored; i++)
        e.rows[0].own.at[i][i] *= 2;
    for (uint32_t i = 0; i < count; i++) {
        order[i] = loneliest(&e, count);
        eliminate(&e, order[i]);
    }
    for (uint32_t i = count; i-- > 0;) {
        row *r = &e.rows[order[i]];
        substitute(&e, r);
        frame->nodes[order[i]].shift = (br_vec){r->x[0], r->x[1], r->x[2]};
        frame->nodes[order[i]].turn = (br_vec){r->x[3], r->x[4], r->x[5]};
    }
}
