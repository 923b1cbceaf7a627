// Panes, and how each kind breaks.
#include "surface/sheet.h"

static const brunt_pose UPRIGHT = {{0, 1.5f, 0}, {0, 0, 0, 1}};

static sheet make_pane(brunt_substance kind) {
    shape s = {0};
    shape_box(&s, (br_vec){-0.5, -0.5, -0.003}, (br_vec){0.5, 0.5, 0.003});
    return make_sheet(s, kind, 32);
}

static br_vec shard_corner(const brunt_shards *s, uint32_t corner) {
    uint32_t vertex = s->mesh.indices[corner];
    const brunt_shard_pose *pose = &s->poses[(uint32_t)*brunt_stream_at(s->numbers, 1, vertex)];
    return br_transform((brunt_pose){pose->position, pose->rotation},
                        br_load(brunt_stream_at(s->mesh.positions, 3, vertex)));
}

// Each shard is closed, so they can be measured together.
static double volume_of(const brunt_shards *s) {
    double volume = 0;
    for (uint32_t t = 0; t < s->mesh.triangle_count; t++) {
        br_vec c[3];
        for (uint32_t k = 0; k < 3; k++)
            c[k] = br_load(brunt_stream_at(s->mesh.positions, 3, s->mesh.indices[3 * t + k]));
        volume += br_dot(c[0], br_cross(c[1], c[2])) / 6;
    }
    return volume;
}

TEST(both_faces_of_a_pane_are_one_and_a_glass_tube_is_several) {
    shape s = make_grid(flat_form, 3, 3, 0), inner = make_grid(flat_form, 2, 2, 0);
    for (const shape_vertex *v = inner.vertices; v < inner.vertices + 3 * (size_t)inner.count; v += 3)
        shape_triangle(&s, br_load(v[2].position), br_load(v[1].position), br_load(v[0].position));
    shape_move(&s, 18, (brunt_pose){{0, 0, -0.008f}, BR_NO_TURN});
    shape_box(&s, (br_vec){1, 0, -2}, (br_vec){1.005, 0.5, -1.5});
    sheet two = make_sheet(s, BRUNT_SUBSTANCE_PLATE, 32),
          tube = make_sheet(make_grid(tube_form, 24, 2, 0), BRUNT_SUBSTANCE_PLATE, 32);
    assert_int_equal(two.proxy->pane_count, 2);
    const brunt_pane *panes = two.proxy->panes;
    assert_near(panes[0].area, 1, 1e-5);
    assert_near(panes[0].thickness, 0.008, 1e-5);
    assert_near(panes[0].normal.z, 1, 1e-5);
    assert_near(panes[1].area, 0.25, 1e-5);
    assert_near(panes[1].normal.x, 1, 1e-3);
    assert_int_equal(tube.proxy->pane_count, 4);
    shape_free(&inner);
    free_sheet(&two);
    free_sheet(&tube);
}

TEST(tempered_glass_crumbles_into_its_own_volume_and_only_when_it_breaks) {
    sheet s = make_pane(BRUNT_SUBSTANCE_TEMPERED);
    gallery g = make_gallery(NULL);
    brunt_actor_id id = hang(&g, &s, UPRIGHT, true);
    shoot(&g, (br_vec){0.6, 1.5, 3}, (br_vec){0.6, 1.5, -3});
    run_gallery(&g, 0.1);
    assert_int_equal(brunt_wear_shards_count(g.wear), 0);
    shoot(&g, (br_vec){0.2, 1.6, 3}, (br_vec){0.2, 1.6, -3});
    const brunt_shards *shards = brunt_wear_shards(g.wear, 0);
    assert_in_range(shards->count, 1500, 1800);
    assert_true(shards->radius < 0.04f && brunt_wear_surface(g.wear, id)->marks.gone == 1);
    assert_near(volume_of(shards), 0.006, 1e-5);
    step_gallery(&g);
    const brunt_event *shot = &g.last[BRUNT_EVENT_SHOT];
    assert_true(g.events[BRUNT_EVENT_SHOT] == 1 && shot->substance == BRUNT_SUBSTANCE_TEMPERED && shot->material == 7);
    assert_true(shot->actor.index == id.index && shot->normal.z == 1);
    assert_near(br_length(br_sub(br_widen(shot->position), (br_vec){0.2, 1.6, 0.003})), 0, 1e-5);
    assert_near(g.last[BRUNT_EVENT_SHATTER].mass, 15, 0.01);
    assert_int_equal(trace(brunt_wear_surface(g.wear, id), (br_vec){0, 1.5, 1}, (br_vec){0, 1.5, -1}).site.triangle,
                     BRUNT_NONE);
    free_gallery(&g);
    free_sheet(&s);
}

TEST(the_shards_of_a_curved_pane_start_as_that_pane) {
    const double radius = 2 / BR_PI;
    for (brunt_substance kind = BRUNT_SUBSTANCE_TEMPERED; kind <= BRUNT_SUBSTANCE_PLATE; kind += 2) {
        sheet s = make_sheet(make_grid(bowed_form, 24, 3, 0), kind, 32);
        gallery g = make_gallery(NULL);
        hang(&g, &s, UPRIGHT, true);
        shoot(&g, (br_vec){0.1, 1.6, 3}, (br_vec){0.1, 1.6, -3});
        const brunt_shards *shards = brunt_wear_shards(g.wear, 0);
        double area = 0;
        for (uint32_t corner = 0; corner < 3 * shards->mesh.triangle_count; corner++) {
            br_vec at = shard_corner(shards, corner);
            assert_near(hypot(at.x, at.z + radius), radius - 0.002, 0.0025);
            if (corner % 3 == 0 && *brunt_stream_at(shards->edges, 1, shards->mesh.indices[corner]) == 0)
                area +=
                    br_length(br_area_vector(at, shard_corner(shards, corner + 1), shard_corner(shards, corner + 2))) /
                    2;
        }
        assert_near(area, 2, 0.005);
        free_gallery(&g);
        free_sheet(&s);
    }
}

TEST(laminated_glass_cracks_and_holds_and_the_bullet_goes_on) {
    sheet glass = make_pane(BRUNT_SUBSTANCE_LAMINATED), steel = make_pane(BRUNT_SUBSTANCE_METAL);
    gallery g = make_gallery(NULL);
    const brunt_marks
        *front = &brunt_wear_surface(g.wear, hang(&g, &glass, UPRIGHT, false))->marks,
        *middle = &brunt_wear_surface(g.wear, hang(&g, &steel, (brunt_pose){{0, 1.5f, -1}, BR_NO_TURN}, false))->marks,
        *back = &brunt_wear_surface(g.wear, hang(&g, &steel, (brunt_pose){{0, 1.5f, -2}, BR_NO_TURN}, false))->marks;
    road_block(&g.road, (brunt_vec3){-0.3f, 1.5f, 1}, (brunt_vec3){0.1f, 1, 0.1f});
    shoot(&g, (br_vec){-0.3, 1.5, 3}, (br_vec){-0.3, 1.5, -3});
    step_gallery(&g);
    assert_true(g.last[BRUNT_EVENT_SHOT].actor.generation == 0 && front->hole_count == 0);
    assert_near(g.last[BRUNT_EVENT_SHOT].position.z, 1.1, 1e-3);
    shoot(&g, (br_vec){0, 1.5, 3}, (br_vec){0, 1.5, -3});
    step_gallery(&g);
    assert_true(front->hole_count == 1 && middle->hole_count == 1 && back->hole_count == 0);
    assert_true(!front->gone && !brunt_wear_shards_count(g.wear) && g.events[BRUNT_EVENT_CRACK] == 1);
    double near = 0, far = 0;
    for (int i = 0; i < 1000; i++) {
        near +=
            brunt_piercing_at(front, BRUNT_COAT_PANE, br_narrow(br_scale(br_on_circle(i / 1e3), 0.05)), 1e-3f).crack;
        far += brunt_piercing_at(front, BRUNT_COAT_PANE, br_narrow(br_scale(br_on_circle(i / 1e3), 0.3)), 1e-3f).crack;
    }
    assert_true(near > 30 && near < 500 && far == 0);
    free_gallery(&g);
    free_sheet(&glass);
    free_sheet(&steel);
}

// The mean over the corners of large shards, of how far along the way from the impact each lies from its pivot, over
// how far across.
static double slenderness(const brunt_shards *s, br_vec impact) {
    double along = 0, across = 0;
    for (uint32_t corner = 0; corner < 3 * s->mesh.triangle_count; corner++) {
        br_vec pivot = br_widen(s->poses[(uint32_t)*brunt_stream_at(s->numbers, 1, s->mesh.indices[corner])].position);
        br_vec out = br_unit(br_sub(pivot, impact)), arm = br_sub(shard_corner(s, corner), pivot);
        along += fabs(br_dot(arm, out));
        across += br_length(br_cross(arm, out));
    }
    return along / across;
}

TEST(plate_glass_breaks_into_long_shards_and_leaves_some_in_its_frame) {
    sheet s = make_pane(BRUNT_SUBSTANCE_PLATE);
    gallery g = make_gallery(NULL);
    const br_vec impact = {0.1, 1.4, 0};
    hang(&g, &s, UPRIGHT, false);
    shoot(&g, (br_vec){impact.x, impact.y, 3}, (br_vec){impact.x, impact.y, -3});
    const brunt_shards *shards = brunt_wear_shards(g.wear, 0);
    assert_in_range(shards->count, 30, 200);
    assert_near(volume_of(shards), 0.006, 1e-5);
    assert_true(slenderness(shards, impact) > 2.2 && shards->radius > 0.2f);
    run_gallery(&g, 3);
    uint32_t held = brunt_wear_get_stats(g.wear)->held;
    assert_in_range(held, 3, shards->count / 3);
    br_vec last = {0};
    for (uint32_t i = 0; i < shards->count; i++) {
        br_vec at = br_widen(shards->poses[i].position);
        assert_true(at.y < 0.05 || br_length(br_sub(at, impact)) > 0.25);
        last = at.y > 0.05 ? at : last;
    }
    shoot(&g, (br_vec){last.x, last.y, 3}, (br_vec){last.x, last.y, -3});
    run_gallery(&g, 0.1);
    assert_in_range(brunt_wear_get_stats(g.wear)->held, 1, held - 1);
    free_gallery(&g);
    free_sheet(&s);
}

static br_vec twist(br_vec rest, double lift) {
    return (br_vec){rest.x, rest.y, rest.z + 4 * lift * rest.x * rest.y};
}

static br_vec turn_over(br_vec rest, double angle) {
    return br_rotate(br_quat_of_turn((br_vec){angle, angle, 0}), rest);
}

TEST(a_pane_gives_way_when_its_frame_bends_and_not_when_it_only_moves) {
    for (brunt_substance kind = BRUNT_SUBSTANCE_TEMPERED; kind <= BRUNT_SUBSTANCE_PLATE; kind++) {
        sheet s = make_pane(kind);
        gallery g = make_gallery(NULL);
        brunt_surface *surface = brunt_wear_surface(g.wear, hang(&g, &s, UPRIGHT, false));
        bend_sheet(&s, surface, turn_over, 1);
        step_gallery(&g);
        bend_sheet(&s, surface, twist, 0.003);
        step_gallery(&g);
        assert_int_equal(g.events[BRUNT_EVENT_SHATTER] + g.events[BRUNT_EVENT_CRACK], 0);
        bend_sheet(&s, surface, twist, 0.03);
        run_gallery(&g, 0.1);
        assert_int_equal(g.events[BRUNT_EVENT_CRACK], kind == BRUNT_SUBSTANCE_LAMINATED);
        assert_int_equal(g.events[BRUNT_EVENT_SHATTER], kind != BRUNT_SUBSTANCE_LAMINATED);
        free_gallery(&g);
        free_sheet(&s);
    }
}

TEST(a_ball_or_a_blast_breaks_a_pane_and_throws_it_onwards) {
    sheet s = make_pane(BRUNT_SUBSTANCE_PLATE);
    gallery g = make_gallery(NULL);
    hang(&g, &s, UPRIGHT, true);
    hang(&g, &s, (brunt_pose){{10, 1.5f, 0}, BR_NO_TURN}, true);
    brunt_shape_def ball = brunt_shape_def_default();
    ball.kind = BRUNT_SHAPE_SPHERE;
    ball.radius = 0.1f;
    brunt_body_def body = brunt_body_def_default();
    body.shape = brunt_physics_add_shape(g.road.physics, &ball, &last_error);
    assert_done(brunt_physics_add_body(g.road.physics, &body,
                                       &(brunt_body_state){{{0, 1.6f, -2}, BR_NO_TURN}, {0, 0, 15}, .awake = true},
                                       &last_error)
                    .generation);
    run_gallery(&g, 0.3);
    assert_int_equal(g.events[BRUNT_EVENT_SHATTER], 1);
    assert_done(brunt_wear_hit(
        g.wear, &(brunt_hit){sizeof(brunt_hit), BRUNT_HIT_BLAST, {10, 1.5f, 1}, .radius = 3, .speed = 8}, &last_error));
    run_gallery(&g, 2);
    for (uint32_t k = 0; k < 2; k++) {
        const brunt_shards *shards = brunt_wear_shards(g.wear, k);
        double onwards = 0;
        for (uint32_t i = 0; i < shards->count; i++)
            onwards += shards->poses[i].position.z / (double)shards->count;
        assert_true(k ? onwards < -1 : onwards > 1);
    }
    free_gallery(&g);
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_faces_of_a_pane_are_one_and_a_glass_tube_is_several),
        cmocka_unit_test(tempered_glass_crumbles_into_its_own_volume_and_only_when_it_breaks),
        cmocka_unit_test(the_shards_of_a_curved_pane_start_as_that_pane),
        cmocka_unit_test(laminated_glass_cracks_and_holds_and_the_bullet_goes_on),
        cmocka_unit_test(plate_glass_breaks_into_long_shards_and_leaves_some_in_its_frame),
        cmocka_unit_test(a_pane_gives_way_when_its_frame_bends_and_not_when_it_only_moves),
        cmocka_unit_test(a_ball_or_a_blast_breaks_a_pane_and_throws_it_onwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
