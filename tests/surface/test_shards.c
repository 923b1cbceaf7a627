// Shards in flight, at rest, and in piles.
#include "support/hooks.h"
#include "surface/sheet.h"

static br_vec level_form(double u, double v) {
    return (br_vec){u - 0.5, 0, 0.5 - v};
}

static br_vec wide_form(double u, double v) {
    return br_scale(level_form(u, v), 3);
}

// A level pane of 1 m², which is nudged from above so that it drops.
static const brunt_shards *drop_pane(gallery *g, const sheet *pane, brunt_vec3 at) {
    brunt_hit blast = {sizeof blast, BRUNT_HIT_BLAST, {at.x, at.y + 9, at.z}, .radius = 20, .speed = 1.6f};
    blast.target = hang(g, pane, (brunt_pose){at, BR_NO_TURN}, true);
    assert_done(brunt_wear_hit(g->wear, &blast, &last_error));
    return brunt_wear_shards(g->wear, brunt_wear_shards_count(g->wear) - 1);
}

static sheet make_level_pane(void) {
    return make_sheet(make_grid(level_form, 1, 1, 0), BRUNT_SUBSTANCE_TEMPERED, 32);
}

TEST(they_settle_flat_on_the_ground_and_on_a_table_and_then_cost_nothing) {
    test_heap heap = {0};
    brunt_wear_def def = brunt_wear_def_default();
    def.allocator = test_allocator(&heap);
    sheet pane = make_level_pane();
    gallery g = make_gallery(&def);
    const brunt_wear_stats *stats = brunt_wear_get_stats(g.wear);
    road_block(&g.road, (brunt_vec3){2, 0.35f, 0}, (brunt_vec3){2, 0.35f, 3});
    const brunt_shards *s = drop_pane(&g, &pane, (brunt_vec3){0, 1.5f, 0});
    for (int step = 0; step < 300; step++) {
        step_gallery(&g);
        assert_true(stats->casts <= def.casts);
    }
    assert_int_equal(stats->resting, s->count);
    uint32_t on_table = 0, strays = 0;
    for (const brunt_shard_pose *p = s->poses; p < s->poses + s->count; p++) {
        double height = p->position.y - (p->position.x > 0 ? 0.7 : 0);
        on_table += p->position.x > 0;
        strays += height < 0 || height > 0.015;
        assert_true(p->position.y > 0 && fabs(br_rotate(p->rotation, (br_vec){0, 0, 1}).y) > 0.7);
    }
    assert_true(on_table > s->count / 3 && on_table < 2 * s->count / 3 && strays <= s->count / 100);
    size_t calls = heap.calls;
    uint32_t version = s->version;
    run_gallery(&g, 0.5);
    assert_true(stats->casts == 0 && s->version == version && heap.calls == calls);
    free_gallery(&g);
    free_sheet(&pane);
}

TEST(a_wall_stops_them) {
    sheet pane = make_sheet(make_grid(flat_form, 1, 1, 0), BRUNT_SUBSTANCE_TEMPERED, 32);
    gallery g = make_gallery(NULL);
    road_block(&g.road, (brunt_vec3){0, 5, -2.5f}, (brunt_vec3){30, 5, 0.02f});
    hang(&g, &pane, (brunt_pose){{0, 2, 0}, BR_NO_TURN}, true);
    assert_done(brunt_wear_hit(
        g.wear, &(brunt_hit){sizeof(brunt_hit), BRUNT_HIT_BLAST, {0, 2, 2}, .radius = 9, .speed = 9}, &last_error));
    run_gallery(&g, 4);
    const brunt_shards *s = brunt_wear_shards(g.wear, 0);
    uint32_t near = 0, through = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        near += s->poses[i].position.z < -1.5f;
        through += s->poses[i].position.z < -2.5f;
    }
    assert_true(near > s->count / 2 && through <= s->count / 100);
    free_gallery(&g);
    free_sheet(&pane);
}

static br_vec sag(br_vec rest, double depth) {
    return (br_vec){rest.x, -depth * br_max(1 - br_dot(rest, rest) / 2.25, 0), rest.z};
}

static void assert_all_lie_on(brunt_surface *surface, const brunt_shards *s, double highest) {
    for (uint32_t i = 0; i < s->count; i++) {
        br_vec at = br_widen(s->poses[i].position);
        assert_int_not_equal(trace(surface, at, (br_vec){at.x, at.y - highest, at.z}).site.triangle, BRUNT_NONE);
    }
}

TEST(they_lie_on_a_deformed_mesh_and_go_with_it_as_it_moves_and_bends) {
    sheet pane = make_level_pane(), bowl = make_sheet(make_grid(wide_form, 24, 24, 0.2), BRUNT_SUBSTANCE_METAL, 32);
    gallery g = make_gallery(NULL);
    brunt_actor_id id = hang(&g, &bowl, (brunt_pose){{0, 1, 0}, BR_NO_TURN}, false);
    brunt_surface *surface = brunt_wear_surface(g.wear, id);
    const brunt_wear_stats *stats = brunt_wear_get_stats(g.wear);
    bend_sheet(&bowl, surface, sag, 0.4);
    const brunt_shards *s = drop_pane(&g, &pane, (brunt_vec3){0, 1.2f, 0});
    run_gallery(&g, 4);
    assert_int_equal(stats->riding, s->count);
    assert_all_lie_on(surface, s, 0.06);
    for (int step = 1; step <= 120; step++) {
        double time = step * STEP;
        bend_sheet(&bowl, surface, sag, 0.4 - 0.1 * time);
        assert_done(brunt_surface_place(surface, (brunt_pose){{(float)(0.5 * time * time), 1, 0}, BR_NO_TURN}, NULL,
                                        &last_error));
        step_gallery(&g);
    }
    assert_all_lie_on(surface, s, 0.06);
    assert_done(brunt_wear_remove_surface(g.wear, id, &last_error));
    run_gallery(&g, 3);
    assert_int_equal(stats->resting, s->count);
    free_gallery(&g);
    free_sheet(&pane);
    free_sheet(&bowl);
}

static br_vec mean_within(const brunt_shards *s, brunt_pose tray, double *highest) {
    br_vec mean = {0};
    *highest = 0;
    for (uint32_t i = 0; i < s->count; i++) {
        br_vec at = br_untransform(tray, br_widen(s->poses[i].position));
        assert_true(fabs(at.x) < 0.6 && fabs(at.z) < 0.6 && at.y > 0);
        mean = br_add_scaled(mean, at, 1.0 / s->count);
        *highest = br_max(*highest, at.y);
    }
    return mean;
}

// Returns the hash of how it ends.
static uint64_t corner_with_a_tray(void) {
    shape box = {0};
    shape_box(&box, (br_vec){-0.6, 0, -0.6}, (br_vec){0.6, 0.5, 0.6});
    sheet pane = make_level_pane(), tray = make_sheet(box, BRUNT_SUBSTANCE_PLAIN, 32);
    gallery g = make_gallery(NULL);
    brunt_pose pose = {{0, 1, 0}, BR_NO_TURN};
    brunt_surface *surface = brunt_wear_surface(g.wear, hang(&g, &tray, pose, false));
    const brunt_shards *s = drop_pane(&g, &pane, (brunt_vec3){0, 1.1f, 0});
    run_gallery(&g, 1.5);
    // A gentle start, a hard bend to the left, and one to the right.
    const double turning[] = {0, 0.8, -0.8};
    double heading = 0, highest;
    for (int stage = 0; stage < 3; stage++) {
        for (int step = 0; step < (stage ? 90 : 300); step++) {
            heading += turning[stage] * STEP;
            pose.rotation = br_quat_of_turn((br_vec){0, heading, 0});
            pose.position = br_narrow(br_transform(pose, (br_vec){0, 0, STEP * (stage ? 8 : 8 * step / 300.0)}));
            assert_done(brunt_surface_place(surface, pose, NULL, &last_error));
            step_gallery(&g);
        }
        br_vec mean = mean_within(s, pose, &highest);
        assert_true(stage == 0 ? fabs(mean.x) + fabs(mean.z) < 0.06 : stage == 1 ? mean.x < -0.35 : mean.x > 0.25);
        assert_true(stage != 1 || highest > 0.03);
    }
    uint64_t hash = brunt_wear_hash(g.wear);
    free_gallery(&g);
    free_sheet(&pane);
    free_sheet(&tray);
    return hash;
}

TEST(a_pile_holds_in_a_gentle_start_and_slides_and_heaps_in_corners_the_same_each_time) {
    uint64_t first = corner_with_a_tray();
    assert_true(corner_with_a_tray() == first);
}

TEST(past_the_limit_the_oldest_go) {
    brunt_wear_def def = brunt_wear_def_default();
    def.grain = 0.1f;
    def.max_shards = 300;
    sheet pane = make_level_pane();
    gallery g = make_gallery(&def);
    for (int i = 0; i < 5; i++)
        drop_pane(&g, &pane, (brunt_vec3){3 * (float)i, 1, 0});
    assert_true(brunt_wear_shards_count(g.wear) == 2 && brunt_wear_shards(g.wear, 0)->serial == 3);
    free_gallery(&g);
    free_sheet(&pane);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_settle_flat_on_the_ground_and_on_a_table_and_then_cost_nothing),
        cmocka_unit_test(a_wall_stops_them),
        cmocka_unit_test(they_lie_on_a_deformed_mesh_and_go_with_it_as_it_moves_and_bends),
        cmocka_unit_test(a_pile_holds_in_a_gentle_start_and_slides_and_heaps_in_corners_the_same_each_time),
        cmocka_unit_test(past_the_limit_the_oldest_go),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
