// A smooth union of tapered limbs, meshed as a surface net. Each vertex is weighted by how near each limb is.
#include "builtin/mannequin.h"

#include <string.h>

#define CELL 0.0175 // m
#define WEIGHT_REACH 0.045
enum { ACROSS = 42, HIGH = 106, DEEP = 26 }; // Cells. Those across are for one side.

static const br_vec GRID_ORIGIN = {(0.5 - ACROSS) * CELL, -0.5 * CELL, -0.2};

// clang-format off
static const struct {
    const char *names[2];
    uint32_t parent;
    br_vec at;
} BONES[BR_TOES + 1] = {
    {{"pelvis"}, BRUNT_NONE, {0, 0.98, 0}}, {{"spine"}, BR_PELVIS, {0, 1.1, -0.01}}, {{"chest"}, BR_SPINE, {0, 1.26, -0.01}},
    {{"neck"}, BR_CHEST, {0, 1.49, -0.025}}, {{"head"}, BR_NECK, {0, 1.59, -0.01}},
    {{"clavicle_left", "clavicle_right"}, BR_CHEST, {0.03, 1.45, -0.01}},
    {{"upper_arm_left", "upper_arm_right"}, BR_CLAVICLE, {0.185, 1.44, -0.02}},
    {{"forearm_left", "forearm_right"}, BR_UPPER_ARM, {0.372, 1.218, -0.02}},
    {{"hand_left", "hand_right"}, BR_FOREARM, {0.539, 1.019, -0.02}},
    {{"thigh_left", "thigh_right"}, BR_PELVIS, {0.095, 0.93, 0}}, {{"shin_left", "shin_right"}, BR_THIGH, {0.11, 0.51, 0}},
    {{"foot_left", "foot_right"}, BR_SHIN, {0.12, 0.085, -0.02}}, {{"toes_left", "toes_right"}, BR_FOOT, {0.125, 0.03, 0.11}}};

// Those off the middle are mirrored. `blend` is how far each melts into what came before.
static const struct {
    uint32_t bone;
    br_vec from, to;
    double radii[2], blend;
} LIMBS[] = {
    {BR_PELVIS, {0.055, 1.01, 0}, {0.066, 0.93, -0.018}, {0.088, 0.097}, 0.03},
    {BR_SPINE, {0.035, 1.08, 0.005}, {0.045, 1.2, 0.005}, {0.085, 0.092}, 0.04},
    {BR_CHEST, {0.05, 1.27, 0}, {0.07, 1.38, -0.015}, {0.097, 0.092}, 0.04},
    {BR_CHEST, {0.045, 1.35, 0.05}, {0.1, 1.37, 0.035}, {0.058, 0.052}, 0.025},
    {BR_CLAVICLE, {0.02, 1.47, -0.04}, {0.15, 1.44, -0.025}, {0.05, 0.042}, 0.04},
    {BR_NECK, {0, 1.48, -0.025}, {0, 1.6, -0.005}, {0.052, 0.046}, 0.025},
    {BR_HEAD, {0, 1.7, -0.012}, {0, 1.708, 0.018}, {0.08, 0.077}, 0.015},
    {BR_HEAD, {0, 1.675, 0.02}, {0, 1.622, 0.042}, {0.073, 0.052}, 0.02},
    {BR_UPPER_ARM, {0.19, 1.435, -0.02}, {0.245, 1.375, -0.02}, {0.059, 0.051}, 0.02},
    {BR_UPPER_ARM, {0.27, 1.335, -0.017}, {0.372, 1.218, -0.02}, {0.048, 0.037}, 0.015},
    {BR_FOREARM, {0.405, 1.178, -0.02}, {0.539, 1.019, -0.02}, {0.042, 0.025}, 0.015},
    {BR_HAND, {0.565, 0.988, -0.036}, {0.635, 0.888, -0.04}, {0.022, 0.016}, 0.015},
    {BR_HAND, {0.565, 0.988, -0.006}, {0.642, 0.878, 0}, {0.022, 0.017}, 0.02},
    {BR_HAND, {0.552, 0.995, 0.005}, {0.57, 0.935, 0.05}, {0.018, 0.014}, 0.008},
    {BR_THIGH, {0.09, 0.85, 0.005}, {0.11, 0.52, 0.003}, {0.081, 0.052}, 0.02},
    {BR_SHIN, {0.11, 0.5, 0.002}, {0.114, 0.37, -0.022}, {0.05, 0.057}, 0.012},
    {BR_SHIN, {0.114, 0.37, -0.022}, {0.12, 0.1, -0.02}, {0.055, 0.031}, 0.005},
    {BR_FOOT, {0.12, 0.035, -0.04}, {0.125, 0.022, 0.1}, {0.04, 0.04}, 0.02},
    {BR_FOOT, {0.12, 0.08, -0.015}, {0.124, 0.03, 0.08}, {0.034, 0.03}, 0.015},
    {BR_TOES, {0.125, 0.016, 0.125}, {0.122, 0.01, 0.16}, {0.038, 0.03}, 0.012}};
// clang-format on

static double distance_to(size_t limb, br_vec p) {
    br_vec span = br_sub(LIMBS[limb].to, LIMBS[limb].from), offset = br_sub(p, LIMBS[limb].from);
    double t = br_clamp(br_dot(offset, span) / br_dot(span, span), 0, 1);
    return br_length(br_add_scaled(offset, span, -t)) - LIMBS[limb].radii[0] -
           t * (LIMBS[limb].radii[1] - LIMBS[limb].radii[0]);
}

static double smooth_min(double a, double b, double blend) {
    double overlap = br_max(blend - fabs(a - b), 0);
    return br_min(a, b) - overlap * overlap / (4 * blend);
}

// Below 0 inside. The two halves meet in a rounded fold, which is widest on the trunk, and the soles are flat.
static double field_at(br_vec p) {
    const double sole = 0.012, fold = 0.012 + 0.045 * br_ease(0.84, 0.98, p.y);
    br_vec half = {fabs(p.x) < fold ? (p.x * p.x + fold * fold) / (2 * fold) : fabs(p.x), p.y, p.z};
    double distance = 1;
    for (size_t i = 0; i < BR_COUNT_OF(LIMBS); i++)
        distance = smooth_min(distance, distance_to(i, LIMBS[i].from.x == 0 ? p : half), LIMBS[i].blend);
    return -smooth_min(-distance, p.y, sole);
}

static br_vec slope_at(br_vec p) {
    const double step = 0.003;
    return br_unit((br_vec){field_at((br_vec){p.x + step, p.y, p.z}) - field_at((br_vec){p.x - step, p.y, p.z}),
                            field_at((br_vec){p.x, p.y + step, p.z}) - field_at((br_vec){p.x, p.y - step, p.z}),
                            field_at((br_vec){p.x, p.y, p.z + step}) - field_at((br_vec){p.x, p.y, p.z - step})});
}

static brunt_influence influence_at(br_vec p) {
    double distances[BR_TOES + 1], nearest = 1;
    br_vec half = {fabs(p.x), p.y, p.z};
    for (uint32_t bone = 0; bone <= BR_TOES; bone++)
        distances[bone] = 1;
    for (size_t i = 0; i < BR_COUNT_OF(LIMBS); i++)
        nearest = br_min(nearest, distances[LIMBS[i].bone] = br_min(distances[LIMBS[i].bone], distance_to(i, half)));
    brunt_influence in = {0};
    for (uint32_t bone = 0; bone <= BR_TOES; bone++) {
        double weight = br_ease(WEIGHT_REACH, 0, distances[bone] - nearest);
        bool is_sided = bone >= BR_CLAVICLE;
        br_add_influence(&in, bone + (is_sided && p.x < 0 ? BR_SIDE_BONES : 0),
                         weight * weight * (is_sided ? br_ease(-0.005, 0.03, half.x) : 1));
    }
    return in;
}

typedef struct net {
    br_importer *importer;
    float *field;
    uint32_t *vertices; // For each cell.
    BR_ARRAY(br_vec) points;
    br_indices indices;
} net;

static const size_t STEPS[3] = {1, 2 * (size_t)ACROSS, 2 * (size_t)ACROSS *HIGH};

static br_vec node_at(size_t index) {
    size_t row = index / STEPS[1], slab = index / STEPS[2];
    return br_add_scaled(GRID_ORIGIN, (br_vec){(double)(index % STEPS[1]), (double)(row % HIGH), (double)slab}, CELL);
}

static uint32_t vertex_of(net *n, size_t cell) {
    if (n->vertices[cell] != BRUNT_NONE)
        return n->vertices[cell];
    br_vec p = br_add(node_at(cell), br_splat(CELL / 2));
    for (int i = 0; i < 3; i++)
        p = br_add_scaled(p, slope_at(p), -field_at(p));
    BR_PUSH(n->importer->scratch, n->points, (br_vec){p.x, p.y < 1e-3 ? 0 : p.y, p.z});
    return n->vertices[cell] = n->points.count - 1;
}

// One quad for each edge of the grid that the surface crosses.
static void weave(net *n) {
    for (size_t node = 0; node < STEPS[2] * DEEP; node++)
        n->field[node] = node % STEPS[1] < ACROSS ? (float)field_at(node_at(node))
                                                  : n->field[node - 2 * (node % STEPS[1] - ACROSS) - 1];
    for (size_t node = STEPS[2] + STEPS[1]; node < STEPS[2] * (DEEP - 1); node++) {
        for (int axis = 0; axis < 3; axis++) {
            size_t u = STEPS[(axis + 1) % 3], v = STEPS[(axis + 2) % 3];
            bool is_inside = n->field[node] < 0;
            if (is_inside == (n->field[node + STEPS[axis]] < 0))
                continue;
            const size_t cells[6] = {node, node - u, node - u - v, node, node - u - v, node - v};
            for (int k = 0; k < 6; k++) {
                uint32_t vertex = vertex_of(n, cells[is_inside ? k : 5 - k]);
                BR_PUSH(n->importer->scratch, n->indices, vertex);
            }
        }
    }
}

// Pale, with a dark band at each joint, as a lay figure has.
static br_vec color_at(br_vec p) {
    static const uint32_t BANDED[] = {BR_SPINE, BR_NECK, BR_FOREARM, BR_HAND, BR_SHIN, BR_FOOT};
    double dark = 0;
    for (size_t i = 0; i < BR_COUNT_OF(BANDED); i++) {
        br_vec at = BONES[BANDED[i]].at, along = br_unit(br_sub(at, BONES[BONES[BANDED[i]].parent].at));
        br_vec offset = br_sub((br_vec){fabs(p.x), p.y, p.z}, br_add_scaled(at, along,
                                                                            BANDED[i] == BR_NECK   ? 0.06
                                                                            : BANDED[i] == BR_FOOT ? -0.03
                                                                                                   : 0));
        dark = br_max(dark, br_ease(0.034, 0.016, fabs(br_dot(offset, along))) *
                                (br_length(offset) < (BANDED[i] == BR_SPINE ? 0.18 : 0.08)));
    }
    return br_lerp((br_vec){0.62, 0.6, 0.55}, (br_vec){0.07, 0.13, 0.2}, dark);
}

static void keep_mesh(const net *n) {
    br_arena *arena = n->importer->kept;
    br_import_mesh *mesh = &n->importer->mesh;
    size_t count = n->points.count;
    *mesh = (br_import_mesh){n->points.count,
                             n->indices.count / 3,
                             BR_NEW(arena, float, 3 * count),
                             BR_NEW(arena, float, 3 * count),
                             .colors = BR_NEW(arena, float, 4 * count),
                             .influences = BR_NEW(arena, brunt_influence, count)};
    mesh->indices = br_clone(arena, n->indices.at, n->indices.count, sizeof(uint32_t));
    mesh->materials = BR_ZEROED(arena, uint32_t, mesh->triangle_count);
    for (size_t v = 0; v < count; v++) {
        br_store(mesh->positions + 3 * v, n->points.at[v]);
        br_store(mesh->normals + 3 * v, slope_at(n->points.at[v]));
        br_store(mesh->colors + 4 * v, color_at(n->points.at[v]));
        mesh->colors[4 * v + 3] = 1;
        mesh->influences[v] = influence_at(n->points.at[v]);
    }
}

static void add_bones(br_importer *importer) {
    for (uint32_t i = 0; i < BR_MANNEQUIN_BONES; i++) {
        bool is_right = i > BR_TOES;
        uint32_t own = is_right ? i - BR_SIDE_BONES : i, parent = BONES[own].parent;
        parent += is_right && parent >= BR_CLAVICLE ? BR_SIDE_BONES : 0;
        br_vec at = {is_right ? -BONES[own].at.x : BONES[own].at.x, BONES[own].at.y, BONES[own].at.z};
        br_vec offset = i ? br_sub(at, br_widen(importer->bones.at[parent].bind.position)) : at;
        BR_PUSH(importer->kept, importer->bones,
                (brunt_bone){
                    BONES[own].names[is_right], parent, {br_narrow(at), BR_NO_TURN}, {br_narrow(offset), BR_NO_TURN}});
    }
}

void br_make_mannequin(br_importer *importer) {
    net n = {importer, BR_NEW(importer->scratch, float, STEPS[2] * DEEP), BR_NONES(importer->scratch, STEPS[2] * DEEP)};
    weave(&n);
    keep_mesh(&n);
    brunt_material shell = brunt_material_default();
    shell.name = "shell";
    shell.roughness = 0.45f;
    br_import_add_material(importer, shell);
    br_import_add_part(importer, "mannequin", 0, importer->mesh.triangle_count);
    if (!importer->def.skinned)
        return;
    add_bones(importer);
    br_add_gaits(importer);
}
