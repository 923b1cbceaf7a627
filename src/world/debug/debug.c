// Which functions draw each view.
#include "world/debug/pen.h"

enum { MOST_SHARES = 4 };

static const struct {
    const char *name;
    void (*shares[MOST_SHARES])(br_pen *pen);
} VIEWS[BRUNT_DEBUG_VIEWS] = {
    {"centers", {br_draw_centers}},
    {"sensors", {br_draw_sensors}},
    {"joints", {br_draw_joints}},
    {"bonds", {br_draw_bonds}},
    {"anchors", {br_draw_anchors}},
    {"fields", {br_draw_fields}},
    {"hulls", {br_draw_piece_hulls, br_draw_car_hulls, br_draw_character_hulls, br_draw_other_hulls}},
    {"tree", {br_draw_bond_trees, br_draw_vat_trees, br_draw_body_boxes}},
    {"targets", {br_draw_targets}},
    {"damage", {br_draw_damage}},
};

const char *brunt_debug_view_name(brunt_debug_view view) {
    return (unsigned)view < BRUNT_DEBUG_VIEWS ? VIEWS[view].name : NULL;
}

uint32_t brunt_heat_color(float heat) {
    static const br_vec STOPS[] = {{50, 90, 255}, {30, 210, 230}, {60, 225, 70}, {255, 225, 40}, {255, 40, 30}};
    const size_t last = BR_COUNT_OF(STOPS) - 1;
    double place = heat > 0 ? br_min(heat, 1) * (double)last : 0;
    size_t below = place < (double)last ? (size_t)place : last - 1;
    br_vec color = br_lerp(STOPS[below], STOPS[below + 1], place - (double)below);
    return (uint32_t)color.x << 16 | (uint32_t)color.y << 8 | (uint32_t)color.z;
}

static void draw_views(void *context) {
    br_pen *pen = context;
    for (int view = 0; view < BRUNT_DEBUG_VIEWS; view++)
        for (int i = 0; pen->def.views >> view & 1 && i < MOST_SHARES && VIEWS[view].shares[i]; i++)
            VIEWS[view].shares[i](pen);
}

bool brunt_world_debug_draw(brunt_world *world, const brunt_debug_def *def, brunt_error *error) {
    br_pen pen = {world, brunt_debug_def_default()};
    if (!br_world_enter(world, error) || !br_read_def(&pen.def, def, "brunt_debug_def", error) ||
        !br_check_vector(pen.def.center, "debug view's center", error) ||
        !br_check_range(pen.def.reach, 0, BRUNT_UNLIMITED, "debug view's reach", error))
        return false;
    if (!pen.def.draw_line)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The brunt_debug_def has no draw_line. Give it a function.");
    br_arena scratch = br_arena_make(&world->def.allocator);
    pen.scratch = &scratch;
    bool drawn = br_try(&scratch, draw_views, &pen, error);
    br_arena_close(&scratch);
    return drawn;
}
