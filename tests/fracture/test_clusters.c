// Clusters and anchors.
#include "fixtures.h"

#include "brunt/clusters.h"

static brunt_fractured *break_road(uint32_t pieces) {
    shape s = {0};
    shape_road(&s);
    brunt_fracture_def def = def_of(BRUNT_PATTERN_UNIFORM, pieces);
    def.hull_points = 0;
    return break_shape(&s, def);
}

static bool holds(const brunt_cluster *cluster, uint32_t piece) {
    for (uint32_t i = 0; i < cluster->piece_count; i++)
        if (cluster->pieces[i] == piece)
            return true;
    return false;
}

static void assert_connected(const brunt_fractured *model, const brunt_cluster *cluster) {
    bool reached[1024] = {false};
    uint32_t queue[1024] = {cluster->pieces[0]}, count = 1;
    reached[queue[0]] = true;
    for (uint32_t i = 0; i < count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, queue[i]);
        for (uint32_t k = 0; k < 2 * piece->bond_count; k++) {
            uint32_t other = brunt_fractured_bond(model, piece->bonds[k / 2])->pieces[k % 2];
            if (!reached[other] && holds(cluster, other))
                reached[queue[count++] = other] = true;
        }
    }
    assert_int_equal(count, cluster->piece_count);
}

static uint32_t count_at_level(const brunt_fractured *model, uint32_t level) {
    uint32_t count = 0;
    for (uint32_t c = 0; c < model->cluster_count; c++) {
        assert_connected(model, brunt_fractured_cluster(model, c));
        count += brunt_fractured_cluster(model, c)->level == level;
    }
    return count;
}

TEST(clusters_come_by_count_by_width_or_by_themselves) {
    brunt_fractured *wall = break_wall(def_of(BRUNT_PATTERN_UNIFORM, 400));
    const uint32_t expected[] = {20, 7, 12};
    for (int i = 0; i < 3; i++) {
        brunt_cluster_def def = brunt_cluster_def_default();
        def.count = i == 1 ? 7 : 0;
        def.width = i == 2 ? 1.08f : BRUNT_AUTO;
        brunt_fractured *model = made(brunt_make_clusters(wall, &def, &last_error));
        assert_int_equal(count_at_level(model, 0), expected[i]);
        for (uint32_t c = 0; c < model->cluster_count; c++)
            assert_near(brunt_fractured_cluster(model, c)->mass * expected[i] / 7200, 1, 0.6);
        EACH_PIECE (piece, model)
            assert_true(piece->cluster < model->cluster_count);
        brunt_fractured_destroy(model);
    }
    brunt_fractured_destroy(wall);
}

TEST(new_levels_hold_the_old_unless_they_replace_them) {
    brunt_fracture_def cut = def_of(BRUNT_PATTERN_UNIFORM, 400);
    cut.levels = 2;
    brunt_fractured *wall = break_wall(cut);
    brunt_cluster_def def = brunt_cluster_def_default();
    def.count = 3;
    brunt_fractured *over = made(brunt_make_clusters(wall, &def, &last_error));
    assert_true(over->level_count == 3 && count_at_level(over, 0) == 3 &&
                count_at_level(over, 1) == wall->cluster_count);
    def.count = 40;
    brunt_fractured *opened = made(brunt_make_clusters(over, &def, &last_error));
    assert_true(opened->level_count == 2 && count_at_level(opened, 0) == 40);
    brunt_fractured_destroy(opened);
    def.count = 3;
    def.replace = true;
    def.levels = 2;
    brunt_fractured *afresh = made(brunt_make_clusters(over, &def, &last_error));
    assert_true(afresh->level_count == 3 && count_at_level(afresh, 0) == 3);
    assert_in_range(count_at_level(afresh, 1), 30, 36);
    def.elongation = 0;
    assert_refused(brunt_make_clusters(wall, &def, &last_error), BRUNT_ERROR_ARGUMENT, "elongation");
    assert_refused(brunt_make_clusters(NULL, NULL, &last_error), BRUNT_ERROR_ARGUMENT, "no fractured model");
    brunt_fractured_destroy(wall);
    brunt_fractured_destroy(over);
    brunt_fractured_destroy(afresh);
}

// The mean over clusters of their length along the road over their width across it.
static double slenderness(const brunt_fractured *model) {
    double sum = 0;
    for (uint32_t c = 0; c < model->cluster_count; c++) {
        const brunt_cluster *cluster = brunt_fractured_cluster(model, c);
        br_bounds reach = br_bounds_empty();
        for (uint32_t i = 0; i < cluster->piece_count; i++) {
            br_vec at = br_widen(brunt_fractured_piece(model, cluster->pieces[i])->center);
            reach = br_bounds_add(reach, (br_vec){10 * atan2(at.z, at.x), hypot(at.x, at.z), 0});
        }
        sum += br_bounds_size(reach).x / br_bounds_size(reach).y;
    }
    return sum / model->cluster_count;
}

TEST(long_clusters_follow_a_road_round_its_bend) {
    brunt_fractured *road = break_road(1000);
    brunt_cluster_def def = brunt_cluster_def_default();
    def.count = 24;
    brunt_fractured *round = made(brunt_make_clusters(road, &def, &last_error));
    def.elongation = 6;
    brunt_fractured *spans = made(brunt_make_clusters(road, &def, &last_error));
    assert_int_equal(count_at_level(spans, 0), 24);
    assert_true(slenderness(round) < 1.6 && slenderness(spans) > 2 * slenderness(round));
    brunt_fractured_destroy(road);
    brunt_fractured_destroy(round);
    brunt_fractured_destroy(spans);
}

TEST(anchors_come_by_ground_box_and_number_and_stay_out_of_clusters) {
    brunt_fractured *wall = break_wall(def_of(BRUNT_PATTERN_UNIFORM, 100));
    brunt_anchor_def def = brunt_anchor_def_default();
    def.ground = true;
    brunt_fractured *standing = made(brunt_anchor(wall, &def, &last_error));
    EACH_PIECE (piece, standing)
        assert_true(piece->anchored ? piece->bounds.min.y < 0.016 : piece->bounds.min.y > 0);
    brunt_fractured *grouped = made(brunt_make_clusters(standing, NULL, &last_error));
    EACH_PIECE (piece, grouped)
        assert_true(piece->anchored == (piece->cluster == BRUNT_NONE));
    // The box is wholly inside piece 7, and meets none of its faces.
    br_vec center = br_widen(brunt_fractured_piece(wall, 7)->center);
    brunt_box box = br_box_of(br_bounds_about(center, br_splat(0.001)));
    def = (brunt_anchor_def){
        sizeof def, .release = true, .boxes = &box, .box_count = 1, .pieces = (uint32_t[]){50}, .piece_count = 1};
    brunt_fractured *pinned = made(brunt_anchor(standing, &def, &last_error));
    for (uint32_t i = 0; i < pinned->piece_count; i++)
        assert_true(brunt_fractured_piece(pinned, i)->anchored == (i == 7 || i == 50));
    box = br_box_of(br_bounds_about(br_splat(9), br_splat(1)));
    assert_refused(brunt_anchor(wall, &def, &last_error), BRUNT_ERROR_ARGUMENT, "No piece is in the anchor box");
    brunt_fractured_destroy(wall);
    brunt_fractured_destroy(standing);
    brunt_fractured_destroy(grouped);
    brunt_fractured_destroy(pinned);
}

TEST(anchors_come_by_the_names_of_parts) {
    shape s = {0};
    shape_box(&s, (br_vec){0, 2, 0}, (br_vec){6, 2.5, 1});
    shape_box(&s, (br_vec){0, 0, 0}, (br_vec){1, 2, 1});
    shape_box(&s, (br_vec){5, 0, 0}, (br_vec){6, 2, 1});
    const brunt_part *parts[] = {&(brunt_part){"deck", 0, 12}, &(brunt_part){"pier.left", 12, 12},
                                 &(brunt_part){"pier.right", 24, 12}};
    brunt_model source = {shape_mesh(&s), .parts = parts, .part_count = 3};
    brunt_fractured *bridge = break_into(&s, 300);
    brunt_anchor_def def = {sizeof def, .part_names = (const char *[]){"p*.*t"}, .part_name_count = 1,
                            .source = &source};
    brunt_fractured *model = made(brunt_anchor(bridge, &def, &last_error));
    EACH_PIECE (piece, model)
        assert_true(piece->center.y < 2 ? piece->anchored : piece->bounds.min.y < 2 || !piece->anchored);
    def.part_names = (const char *[]){"pier"};
    assert_refused(brunt_anchor(bridge, &def, &last_error), BRUNT_ERROR_ARGUMENT, "no node named \"pier\"");
    brunt_fractured_destroy(bridge);
    brunt_fractured_destroy(model);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clusters_come_by_count_by_width_or_by_themselves),
        cmocka_unit_test(new_levels_hold_the_old_unless_they_replace_them),
        cmocka_unit_test(long_clusters_follow_a_road_round_its_bend),
        cmocka_unit_test(anchors_come_by_ground_box_and_number_and_stay_out_of_clusters),
        cmocka_unit_test(anchors_come_by_the_names_of_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
