// The debug views of structures, and of the fields that act on them.
#include "playback/vat.h"
#include "world/debug/pen.h"

#define COLDEST_STRESS 1e-3 // Of the limit.
#define TREE_DEPTHS 6.0f    // Over which its colour goes from hot to cold.
#define PLANE_REACH 20.0    // m

// NOLINTBEGIN(bugprone-macro-parentheses): a name.
#define EACH_STRUCTURE(index, world)                                                                                   \
    for (uint32_t index = 0; index < (world)->actors.count; index++)                                                   \
        if ((world)->actors.at[index].generation & 1 && (world)->actors.at[index].structure)
// NOLINTEND(bugprone-macro-parentheses)

// The pen's frame becomes the model's space, as that piece has carried it.
static bool enter_piece(br_pen *pen, uint32_t actor, uint32_t piece) {
    const br_actor *own = &pen->world->actors.at[actor];
    const br_mover *mover = br_mover_of(pen->world, actor, piece);
    const br_collider *collider = &own->kit->colliders[piece];
    return br_pen_enter(pen, mover ? br_model_pose(mover) : own->def.pose, collider->center, collider->radius);
}

// Most of a sound structure bears a small share of its limit, which a linear scale would not tell apart.
static float heat_of_stress(double overload) {
    return (float)(1 - log(br_max(overload, COLDEST_STRESS)) / log(COLDEST_STRESS));
}

static void draw_bonds_of(br_pen *pen, uint32_t actor) {
    const br_actor *own = &pen->world->actors.at[actor];
    const brunt_blueprint *b = own->def.blueprint;
    br_arena *scratch = br_arena_open(pen->scratch);
    const float *overloads =
        br_survey_stress(scratch, own->structure, br_unrotate(own->def.pose.rotation, pen->world->gravity));
    for (uint32_t bond = 0; bond < b->bond_count; bond++) {
        const br_spot *spot = br_spot_of(b, bond);
        if (!own->structure->health[bond] || !enter_piece(pen, actor, spot->pieces[0]))
            continue;
        pen->color = brunt_heat_color(heat_of_stress(overloads[bond]));
        br_pen_line(pen, br_widen(b->pieces[spot->pieces[0]].center), br_widen(b->pieces[spot->pieces[1]].center));
    }
    br_arena_close(scratch);
}

void br_draw_bonds(br_pen *pen) {
    EACH_STRUCTURE (actor, pen->world) {
        draw_bonds_of(pen, actor);
    }
}

static void draw_hulls_of(br_pen *pen, uint32_t actor, uint32_t piece) {
    const brunt_piece *own = &pen->world->actors.at[actor].def.blueprint->pieces[piece];
    for (uint32_t i = 0; i < own->hull_count && enter_piece(pen, actor, piece); i++)
        br_pen_hull(pen, &own->hulls[i]);
}

void br_draw_anchors(br_pen *pen) {
    pen->color = BR_INK_MAGENTA;
    EACH_STRUCTURE (actor, pen->world) {
        const brunt_structure *s = pen->world->actors.at[actor].structure;
        for (uint32_t piece = 0; piece < s->blueprint->piece_count; piece++)
            if (s->anchored[piece])
                draw_hulls_of(pen, actor, piece);
    }
}

void br_draw_piece_hulls(br_pen *pen) {
    EACH_STRUCTURE (actor, pen->world) {
        for (uint32_t piece = 0; piece < pen->world->actors.at[actor].def.blueprint->piece_count; piece++) {
            const br_mover *mover = br_mover_of(pen->world, actor, piece);
            pen->color = !mover                      ? BR_INK_CYAN
                         : mover->phase == BR_RIGID  ? BR_INK_GREEN
                         : mover->phase == BR_DEBRIS ? BR_INK_YELLOW
                                                     : BR_INK_GREY;
            draw_hulls_of(pen, actor, piece);
        }
    }
}

static void draw_branch(br_pen *pen, const br_bvh *tree, uint32_t node, uint32_t depth) {
    for (uint32_t lane = 0; lane < 4; lane++) {
        br_bounds box = br_bounds_of(br_bvh_child_box(&tree->nodes[node], lane));
        uint32_t child = tree->nodes[node].children[lane];
        if (!(tree->nodes[node].lanes >> lane & 1) ||
            !br_pen_enter(pen, pen->frame, br_bounds_center(box), br_length(br_bounds_size(box)) / 2))
            continue;
        // The larger boxes go last, so that the smaller do not hide them.
        if (!(child & BR_BVH_ITEM))
            draw_branch(pen, tree, child, depth + 1);
        pen->color = brunt_heat_color(1 - (float)depth / TREE_DEPTHS);
        if (!(child & BR_BVH_ITEM) || !depth)
            br_pen_box(pen, box);
    }
}

void br_draw_vat_trees(br_pen *pen) {
    for (uint32_t i = 0; i < pen->world->exhibits.count; i++) {
        const br_exhibit *e = &pen->world->exhibits.at[i];
        const br_bvh *tree = &br_vat_of(brunt_masked_vat_asset(e->instance))->tree;
        pen->frame = e->pose;
        if (tree->node_count)
            draw_branch(pen, tree, 0, 0);
    }
}

// The tree is in the model's space, and so is shown where the first section is.
void br_draw_bond_trees(br_pen *pen) {
    EACH_STRUCTURE (actor, pen->world) {
        const brunt_structure *s = pen->world->actors.at[actor].structure;
        enter_piece(pen, actor, s->sections.at[0].shown.first_piece);
        if (s->blueprint->runs.node_count)
            draw_branch(pen, &s->blueprint->runs, 0, 0);
    }
}

static void draw_field(br_pen *pen, const brunt_field_def *def) {
    br_vec half = def->shape == BRUNT_FIELD_BOX ? br_widen(def->half_size) : (br_vec){PLANE_REACH, 0, PLANE_REACH};
    double reach = def->shape == BRUNT_FIELD_SPHERE ? def->radius : br_length(half);
    if (!br_pen_enter(pen, def->pose, br_splat(0), reach))
        return;
    if (def->shape == BRUNT_FIELD_SPHERE)
        br_pen_capsule(pen, 0, def->radius);
    else
        br_pen_box(pen, br_bounds_about(br_splat(0), half));
    br_pen_line(pen, br_splat(0), br_scale(br_unit(br_unrotate(def->pose.rotation, br_widen(def->direction))), reach));
}

void br_draw_fields(br_pen *pen) {
    static const uint32_t INKS[] = {BR_INK_RED, BR_INK_YELLOW, BR_INK_GREEN, BR_INK_MAGENTA, BR_INK_BLUE, BR_INK_CYAN};
    const brunt_world *world = pen->world;
    for (uint32_t i = 0; i < world->fields.count; i++) {
        const br_field *field = &world->fields.at[i];
        pen->color = field->is_active ? INKS[field->def.kind] : BR_INK_GREY;
        if (field->generation & 1 && (field->is_active || !field->has_acted))
            draw_field(pen, &field->def);
    }
}
