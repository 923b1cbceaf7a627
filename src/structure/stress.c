// Loads a frame, judges its joints, and breaks the worst.
#include "physics/checks.h"
#include "structure/frame.h"

// Pressing a joint shut adds this share of the pressure to its strength in shear, as Coulomb found.
#define INNER_FRICTION 0.8

// Joints within this share of the worst overload break with it. The rest wait to see where the load goes then. A loose
// section's load is a blow that is gone by then, so all that is well past its limit breaks at once.
#define BREAK_TOGETHER 0.8
#define HOPELESS_OVERLOAD 1.5

// A falling section is solved more coarsely, as there are many and their loads are estimates.
enum { LOOSE_NODE_DIVISOR = 3, FEWEST_NODES = 2 };

// Of a model's height: with no anchors, it is reinforced to stand on the pieces that reach this low.
#define FOOTING 0.02

#define MOST_FORCE 1e20 // N

typedef struct loading {
    brunt_structure *structure;
    uint32_t section;
    br_vec gravity;
    const brunt_load *loads;
    uint32_t load_count;
    br_arena *scratch;
} loading;

static void apply_loads(const loading *l, br_stress_frame *frame) {
    for (uint32_t i = 0; i < frame->node_count && frame->is_anchored; i++)
        frame->nodes[i].force = br_scale(l->gravity, frame->nodes[i].mass);
    for (const brunt_load *load = l->loads; load < l->loads + l->load_count; load++) {
        const br_member *member = &l->structure->members[load->piece];
        if (member->section != l->section || member->scratch == BRUNT_NONE)
            continue;
        br_node *node = &frame->nodes[member->scratch];
        node->force = br_add(node->force, br_widen(load->force));
        node->torque =
            br_add(node->torque, br_cross(br_sub(br_widen(load->position), node->center), br_widen(load->force)));
    }
}

// Takes off each node what it needs to keep up with the whole, which leaves loads that balance.
static void relieve_by_inertia(br_stress_frame *frame) {
    br_node whole = {0}, *end = frame->nodes + frame->node_count;
    for (const br_node *node = frame->nodes; node < end; node++) {
        whole.mass += node->mass;
        whole.center = br_lerp(whole.center, node->center, node->mass / whole.mass);
    }
    for (const br_node *node = frame->nodes; node < end; node++) {
        br_vec arm = br_sub(node->center, whole.center);
        whole.moments =
            br_tensor_add_scaled(br_tensor_add_scaled(whole.moments, node->moments, 1), br_outer(arm), node->mass);
        whole.force = br_add(whole.force, node->force);
        whole.torque = br_add(whole.torque, br_add(node->torque, br_cross(arm, node->force)));
    }
    br_vec linear = br_scale(whole.force, 1 / whole.mass),
           angular = br_solve(br_inertia_of(whole.moments), whole.torque);
    for (br_node *node = frame->nodes; node < end; node++) {
        br_vec own = br_add(linear, br_cross(angular, br_sub(node->center, whole.center)));
        node->force = br_add_scaled(node->force, own, -node->mass);
        node->torque = br_sub(node->torque, br_apply(br_inertia_of(node->moments), angular));
    }
}

static br_vec movement_at(const br_node *node, br_vec point) {
    return br_add(node->shift, br_cross(node->turn, br_sub(point, node->center)));
}

// The outermost fibre is taken to be as far out as a rectangle's.
static void judge(const br_node *nodes, br_joint *joint, brunt_strength limit) {
    const br_node ground = {0}, *a = &nodes[joint->nodes[0]];
    const br_node *b = joint->nodes[1] == BRUNT_NONE ? &ground : &nodes[joint->nodes[1]];
    br_vec traction = br_scale(br_sub(movement_at(b, joint->center), movement_at(a, joint->center)), 1 / joint->length);
    br_vec curvature = br_scale(br_sub(b->turn, a->turn), 1 / joint->length),
           slope = br_cross(joint->normal, curvature);
    double pull = br_dot(traction, joint->normal);
    double bending = sqrt(br_max(0, 3 * br_dot(slope, br_apply(joint->moments, slope)) / joint->area));
    double twist =
        fabs(br_dot(curvature, joint->normal)) * sqrt(br_max(0, 1.5 * br_diagonal_sum(joint->moments) / joint->area));
    double slide = br_length(br_add_scaled(traction, joint->normal, -pull)) + twist;
    double tension = (bending + pull) / limit.tension, compression = (bending - pull) / limit.compression;
    double shear = (slide - INNER_FRICTION * br_max(0, -pull)) / limit.shear;
    joint->overload = br_max(compression, br_max(tension, shear)) / joint->reinforcement;
    joint->is_crushed = compression > br_max(tension, shear);
}

static br_stress_frame analyse(const loading *l, uint32_t most_nodes) {
    br_stress_frame frame = br_frame_section(l->scratch, l->structure, l->section, most_nodes);
    if (!frame.joints.count)
        return frame;
    apply_loads(l, &frame);
    if (!frame.is_anchored)
        relieve_by_inertia(&frame);
    br_solve_frame(l->scratch, &frame);
    for (uint32_t i = 0; i < frame.joints.count; i++)
        judge(frame.nodes, &frame.joints.at[i], l->structure->blueprint->def.strength);
    return frame;
}

static void plan_break(brunt_structure *s, uint32_t bond) {
    BR_PUSH(&s->arena, s->wounds, (br_wound){s->blueprint->faces[bond].spot, BR_SOUND});
}

// A mere crack would go on bearing the load, so what is crushed crumbles.
static void plan_crumbling(brunt_structure *s, uint32_t piece) {
    BR_EACH_EDGE (edge, s->blueprint, piece) {
        if (s->health[edge->bond] && !s->anchored[piece])
            plan_break(s, edge->bond);
    }
}

static void stress_now(void *context) {
    loading *l = context;
    brunt_structure *s = l->structure;
    uint32_t nodes = s->blueprint->def.stress_nodes;
    if (!s->sections.at[l->section].shown.anchor_count)
        nodes = nodes / LOOSE_NODE_DIVISOR + FEWEST_NODES;
    l->scratch = br_arena_open(&s->arena);
    br_stress_frame frame = analyse(l, nodes);
    double worst = 0;
    for (uint32_t i = 0; i < frame.joints.count; i++)
        worst = br_max(frame.joints.at[i].overload, worst);
    double fatal = br_clamp(BREAK_TOGETHER * worst, 1, frame.is_anchored ? INFINITY : HOPELESS_OVERLOAD);
    s->wounds.count = 0;
    for (uint32_t i = 0; i < frame.bonds.count; i++) {
        const br_joint *joint = &frame.joints.at[frame.bonds.at[i].joint];
        if (!(joint->overload > fatal))
            continue;
        plan_break(s, frame.bonds.at[i].bond);
        for (int end = 0; end < 2 && joint->is_crushed; end++)
            plan_crumbling(s, br_spot_of(s->blueprint, frame.bonds.at[i].bond)->pieces[end]);
    }
    br_deal_wounds(s);
    s->damage.overload = (float)br_min(worst, MOST_FORCE);
    s->stress_nodes_used = frame.node_count;
}

static bool check_loads(const brunt_structure *s, const brunt_load *loads, uint32_t count, brunt_error *error) {
    if (count && !br_check_given(loads, "array of loads", error))
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!br_check_range(loads[i].piece, 0, s->blueprint->piece_count - 1, "load's piece", error) ||
            !br_check_vector(loads[i].position, "load's position", error) ||
            !br_check_range(br_length(br_widen(loads[i].force)), 0, MOST_FORCE, "size of the load's force", error))
            return false;
    return true;
}

const brunt_damage *brunt_structure_stress(brunt_structure *structure, uint32_t section, brunt_vec3 gravity,
                                           const brunt_load *loads, uint32_t load_count, brunt_error *error) {
    if (!br_check_given(structure, "structure", error) || !br_check_section(structure, section, error) ||
        !br_check_vector(gravity, "gravity", error) || !check_loads(structure, loads, load_count, error))
        return NULL;
    const brunt_load none = {0};
    loading l = {structure, section, br_widen(gravity), load_count ? loads : &none, load_count};
    bool solved = br_try(&structure->arena, stress_now, &l, error);
    if (l.scratch)
        br_arena_close(l.scratch);
    return solved ? &structure->damage : NULL;
}

// A bond within a node is given the mean of that node's joints.
static void survey_section(const loading *l, float *overloads) {
    const brunt_structure *s = l->structure;
    br_stress_frame frame = analyse(l, s->blueprint->def.stress_nodes);
    double *sums = BR_ZEROED(l->scratch, double, frame.node_count),
           *areas = BR_ZEROED(l->scratch, double, frame.node_count);
    for (uint32_t i = 0; i < 2 * frame.joints.count; i++) {
        const br_joint *joint = &frame.joints.at[i / 2];
        if (joint->nodes[i % 2] == BRUNT_NONE)
            continue;
        sums[joint->nodes[i % 2]] += joint->area * joint->overload;
        areas[joint->nodes[i % 2]] += joint->area;
    }
    BR_EACH_PIECE (piece, s, l->section) {
        uint32_t node = s->members[piece].scratch;
        BR_EACH_EDGE (edge, s->blueprint, piece) {
            if (node < frame.node_count && areas[node] > 0)
                overloads[edge->bond] = (float)br_min(sums[node] / areas[node], MOST_FORCE);
        }
    }
    for (uint32_t i = 0; i < frame.bonds.count; i++)
        overloads[frame.bonds.at[i].bond] =
            (float)br_min(frame.joints.at[frame.bonds.at[i].joint].overload, MOST_FORCE);
}

const float *br_survey_stress(br_arena *arena, brunt_structure *s, br_vec gravity) {
    float *overloads = BR_ZEROED(arena, float, s->blueprint->bond_count);
    for (uint32_t i = 0; i < s->sections.count; i++)
        if (s->sections.at[i].shown.anchor_count)
            survey_section(&(loading){s, i, gravity, &(brunt_load){0}, .scratch = arena}, overloads);
    return overloads;
}

static double depth_of(brunt_box box, br_vec down) {
    br_bounds bounds = br_bounds_of(box);
    return br_dot(br_bounds_center(bounds), down) + br_dot(br_bounds_size(bounds), br_abs(down)) / 2;
}

static void anchor_footing(brunt_structure *s, br_vec gravity) {
    const brunt_blueprint *b = s->blueprint;
    br_vec down = br_unit(gravity);
    double height = br_dot(br_bounds_size(b->bounds), br_abs(down)), lowest = -INFINITY;
    for (uint32_t i = 0; i < b->piece_count; i++)
        lowest = br_max(lowest, depth_of(b->pieces[i].bounds, down));
    for (uint32_t i = 0; i < b->piece_count; i++)
        if (depth_of(b->pieces[i].bounds, down) >= lowest - FOOTING * height)
            brunt_structure_anchor(s, i, true, NULL);
}

// A node needs as much as its worst joint or its neighbours' worst, since damage will move the joints.
static void note_needs(const loading *l, uint32_t most_nodes, float *needs) {
    br_stress_frame frame = analyse(l, most_nodes);
    double *own = BR_ZEROED(l->scratch, double, frame.node_count),
           *near = BR_ZEROED(l->scratch, double, frame.node_count);
    for (uint32_t i = 0; i < 2 * frame.joints.count; i++) {
        const br_joint *joint = &frame.joints.at[i / 2];
        uint32_t node = joint->nodes[i % 2];
        if (node != BRUNT_NONE)
            near[node] = own[node] = br_max(joint->overload, own[node]);
    }
    for (uint32_t i = 0; i < 2 * frame.joints.count; i++) {
        uint32_t node = frame.joints.at[i / 2].nodes[i % 2], other = frame.joints.at[i / 2].nodes[1 - i % 2];
        if (node != BRUNT_NONE && other != BRUNT_NONE)
            near[node] = br_max(near[node], own[other]);
    }
    for (uint32_t i = 0; i < l->structure->blueprint->piece_count && frame.joints.count; i++)
        if (l->structure->members[i].scratch != BRUNT_NONE)
            needs[i] = (float)br_max(needs[i], br_min(near[l->structure->members[i].scratch], MOST_FORCE));
}

void br_reinforce(br_arena *scratch, brunt_blueprint *blueprint) {
    for (uint32_t i = 0; i < blueprint->piece_count; i++)
        blueprint->reinforcement[i] = 1;
    brunt_structure whole = {0};
    loading l = {&whole, 0, br_widen(blueprint->def.gravity), &(brunt_load){0}, .scratch = scratch};
    if (blueprint->def.safety == 0 || br_length(l.gravity) == 0)
        return;
    br_structure_start(scratch, &whole, blueprint);
    if (!blueprint->anchor_count)
        anchor_footing(&whole, l.gravity);
    float *needs = BR_ZEROED(scratch, float, blueprint->piece_count);
    note_needs(&l, blueprint->def.stress_nodes, needs);
    note_needs(&l, blueprint->def.stress_nodes * 3 / 2, needs);
    for (uint32_t i = 0; i < blueprint->piece_count; i++)
        blueprint->reinforcement[i] = (float)br_max(1, (double)blueprint->def.safety * needs[i]);
}
