#include "structure/models.h"

brunt_error last_error;

brunt_fracture_def cut_into(uint32_t pieces) {
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = pieces;
    def.hull_points = 16;
    return def;
}

brunt_fractured *cut_shape(shape *s, brunt_fracture_def def) {
    brunt_mesh mesh = shape_mesh(s);
    brunt_fractured *model = brunt_fracture(&mesh, &def, &last_error);
    shape_free(s);
    assert_done(model);
    return model;
}

brunt_fractured *cut_box(br_vec min, br_vec max, brunt_fracture_def def) {
    shape s = {0};
    shape_box(&s, min, max);
    return cut_shape(&s, def);
}

brunt_fractured *anchored_in(brunt_fractured *model, const brunt_box *boxes, uint32_t count) {
    brunt_anchor_def def = brunt_anchor_def_default();
    def.ground = count == 0;
    def.boxes = boxes;
    def.box_count = count;
    brunt_fractured *anchored = brunt_anchor(model, &def, &last_error);
    brunt_fractured_destroy(model);
    assert_done(anchored);
    return anchored;
}

brunt_fractured *grounded(brunt_fractured *model) {
    return anchored_in(model, NULL, 0);
}

brunt_fractured *standing_wall(uint32_t pieces) {
    return grounded(cut_box((br_vec){-2, 0, -0.15}, (br_vec){2, 3, 0.15}, cut_into(pieces)));
}

brunt_fractured *roof_on_columns(void) {
    shape s = {0};
    for (int i = -1; i <= 1; i++)
        shape_box(&s, (br_vec){3.5 * i - 0.2, 0, -0.5}, (br_vec){3.5 * i + 0.2, 3.1, 0.5});
    shape_box(&s, (br_vec){-4, 3, -1.5}, (br_vec){4, 3.3, 1.5});
    return grounded(cut_shape(&s, cut_into(200)));
}

brunt_hit hit_at(br_vec position, double radius, double stress) {
    brunt_hit hit = brunt_hit_default();
    hit.position = br_narrow(position);
    hit.radius = (float)radius;
    hit.stress = (float)stress;
    return hit;
}

uint32_t piece_near(const brunt_fractured *model, br_vec point) {
    uint32_t best = 0;
    for (uint32_t i = 1; i < model->piece_count; i++)
        if (br_distance_squared(br_widen(brunt_fractured_piece(model, i)->center), point) <
            br_distance_squared(br_widen(brunt_fractured_piece(model, best)->center), point))
            best = i;
    return best;
}
