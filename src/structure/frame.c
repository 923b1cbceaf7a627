#include "structure/frame.h"

#include "base/map.h"
#include "structure/coarsen.h"

// The blueprint's groups know nothing of damage. They serve down to this many times the nodes, and the rest of the
// merging follows the bonds as they now are, which keeps a new neck out of the inside of a node.
enum { FINER = 3 };

// A joint whose faces look this little the same way wraps round its node, and has no one plane.
#define LEAST_FLATNESS 0.4

// Of the distance between two nodes, for those that lie side by side.
#define LEAST_LENGTH 0.4

typedef struct tie {
    uint32_t ends[2]; // Places in `pieces`. The second is BRUNT_NONE for an anchor.
    uint32_t bond, round;
    bool is_reversed; // The bond's normal points from the second to the first.
} tie;

typedef struct framing {
    br_arena *arena;
    brunt_structure *structure;
    br_indices pieces; // Those that are not anchored.
    BR_ARRAY(tie) ties;
    br_stress_frame frame;
} framing;

static void list_ties(framing *f, uint32_t section) {
    brunt_structure *s = f->structure;
    f->pieces.capacity = s->sections.at[section].shown.piece_count;
    f->pieces.at = BR_NEW(f->arena, uint32_t, f->pieces.capacity);
    size_t edges = 0;
    BR_EACH_PIECE (piece, s, section) {
        s->members[piece].scratch = s->anchored[piece] ? BRUNT_NONE : f->pieces.count;
        edges += s->blueprint->first_edge[piece + 1] - s->blueprint->first_edge[piece];
        if (!s->anchored[piece])
            f->pieces.at[f->pieces.count++] = piece;
    }
    BR_RESERVE(f->arena, f->ties, edges / 2);
    for (uint32_t i = 0; i < f->pieces.count; i++) {
        BR_EACH_EDGE (edge, s->blueprint, f->pieces.at[i]) {
            uint32_t other = s->members[edge->piece].scratch;
            if (!s->health[edge->bond] || other < i)
                continue;
            uint32_t round = other == BRUNT_NONE ? BRUNT_NONE : s->blueprint->faces[edge->bond].round;
            BR_PUSH(f->arena, f->ties, (tie){{i, other}, edge->bond, round, edge->piece < f->pieces.at[i]});
        }
    }
}

static double sound_area(const brunt_structure *s, uint32_t bond) {
    return (double)s->blueprint->faces[bond].area * s->health[bond] / BR_SOUND;
}

// Returns each piece's node.
static uint32_t *group_pieces(framing *f, uint32_t most_nodes) {
    const brunt_blueprint *b = f->structure->blueprint;
    uint32_t count = f->pieces.count, *groups = br_sets_make(f->arena, count);
    if (count > FINER * most_nodes) {
        br_groups order = br_group_by(f->arena, &f->ties.at->round, sizeof(tie), f->ties.count, b->round_count);
        for (uint32_t i = 0; i < order.first[b->round_count] && count > FINER * most_nodes; i++)
            count -= br_sets_join(groups, f->ties.at[order.items[i]].ends[0], f->ties.at[order.items[i]].ends[1]);
    }
    br_coarsening c = br_coarsening_make(f->arena, br_sets_number(groups, f->pieces.count));
    for (uint32_t i = 0; i < f->pieces.count; i++)
        c.volumes[groups[i]] += b->pieces[f->pieces.at[i]].volume;
    for (uint32_t i = 0; i < f->ties.count && count > most_nodes; i++) {
        const tie *t = &f->ties.at[i];
        if (t->ends[1] != BRUNT_NONE && groups[t->ends[0]] != groups[t->ends[1]])
            BR_PUSH(f->arena, c.seams,
                    (br_seam){{groups[t->ends[0]], groups[t->ends[1]]}, sound_area(f->structure, t->bond)});
    }
    while (c.group_count > most_nodes && br_coarsen(&c, most_nodes)) {
    }
    f->frame.node_count = br_sets_number(c.parents, count);
    for (uint32_t i = 0; i < f->pieces.count; i++)
        groups[i] = c.parents[groups[i]];
    return groups;
}

static void weigh_nodes(framing *f, const uint32_t *node_of) {
    const brunt_piece *pieces = f->structure->blueprint->pieces;
    br_node *nodes = f->frame.nodes = BR_ZEROED(f->arena, br_node, f->frame.node_count);
    for (uint32_t i = 0; i < f->pieces.count; i++) {
        const brunt_piece *piece = &pieces[f->pieces.at[i]];
        br_node *node = &nodes[node_of[i]];
        double mass = br_max(piece->mass, 1e-30), share = mass / (node->mass + mass);
        br_vec offset = br_sub(br_widen(piece->center), node->center);
        node->moments = br_tensor_add_scaled(node->moments, br_outer(offset), node->mass * share);
        node->moments = br_tensor_add_scaled(node->moments, br_moments_of(br_tensor_of(piece->inertia)), 1);
        node->center = br_add_scaled(node->center, offset, share);
        node->mass += mass;
        f->structure->members[f->pieces.at[i]].scratch = node_of[i];
    }
}

// Until finish_joint, `normal` and `reinforcement` are sums over the area.
static void add_bond(const brunt_structure *s, br_joint *joint, uint32_t bond, bool is_reversed) {
    const brunt_blueprint *b = s->blueprint;
    const br_face *face = &b->faces[bond];
    const br_spot *spot = &b->spots[face->spot];
    const float *m = face->spread;
    double area = sound_area(s, bond), share = area / (joint->area + area);
    br_vec offset = br_sub(br_widen(spot->center), joint->center);
    joint->moments = br_tensor_add_scaled(joint->moments, br_outer(offset), joint->area * share);
    joint->moments = br_tensor_add_scaled(joint->moments, (br_tensor){m[0], m[1], m[2], m[3], m[4], m[5]}, area);
    joint->center = br_add_scaled(joint->center, offset, share);
    joint->normal = br_add_scaled(joint->normal, br_widen(face->normal), is_reversed ? -area : area);
    joint->reinforcement += area * br_max(b->reinforcement[spot->pieces[0]], b->reinforcement[spot->pieces[1]]);
    joint->area += area;
}

// A jagged joint bears only what its outline would.
static void finish_joint(const br_node *nodes, br_joint *joint) {
    br_vec far = joint->nodes[1] == BRUNT_NONE ? joint->center : nodes[joint->nodes[1]].center;
    br_vec way = br_sub(far, nodes[joint->nodes[0]].center);
    double flatness = br_length(joint->normal) / joint->area, kept = br_max(flatness, LEAST_FLATNESS);
    joint->normal = flatness > 0 ? br_unit(joint->normal) : (br_vec){0, 1, 0};
    joint->reinforcement /= joint->area;
    joint->area *= kept;
    joint->moments =
        br_tensor_scale(flatness < kept ? joint->moments : br_flatten(joint->moments, joint->normal), kept);
    joint->length = br_max(fabs(br_dot(way, joint->normal)), LEAST_LENGTH * br_length(way));
    joint->length = br_max(joint->length, 1e-3 * sqrt(joint->area));
}

static void join_nodes(framing *f, const uint32_t *node_of) {
    br_stress_frame *frame = &f->frame;
    br_map places = br_map_make(f->arena, 6 * (size_t)frame->node_count);
    for (uint32_t i = 0; i < f->ties.count; i++) {
        const tie *t = &f->ties.at[i];
        uint32_t a = node_of[t->ends[0]], b = t->ends[1] == BRUNT_NONE ? BRUNT_NONE : node_of[t->ends[1]];
        if (a == b)
            continue;
        uint32_t place = br_map_claim(&places, br_pair_key(a, b), frame->joints.count);
        if (place == frame->joints.count)
            BR_PUSH(f->arena, frame->joints, (br_joint){{a, b}});
        add_bond(f->structure, &frame->joints.at[place], t->bond,
                 t->is_reversed != (frame->joints.at[place].nodes[0] != a));
        BR_PUSH(f->arena, frame->bonds, (br_joint_bond){place, t->bond});
    }
    for (uint32_t i = 0; i < frame->joints.count; i++)
        finish_joint(frame->nodes, &frame->joints.at[i]);
}

br_stress_frame br_frame_section(br_arena *arena, brunt_structure *s, uint32_t section, uint32_t most_nodes) {
    framing f = {arena, s, .frame.is_anchored = s->sections.at[section].shown.anchor_count > 0};
    list_ties(&f, section);
    if (!f.ties.count)
        return f.frame;
    const uint32_t *node_of = group_pieces(&f, most_nodes);
    weigh_nodes(&f, node_of);
    join_nodes(&f, node_of);
    return f.frame;
}
