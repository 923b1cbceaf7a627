// Bad arguments, odd meshes, and memory that runs out.
#include "support/hooks.h"
#include "surface/sheet.h"

#define assert_refused(outcome, words)                                                                                 \
    do {                                                                                                               \
        assert_false(outcome);                                                                                         \
        assert_contains(last_error.message, words);                                                                    \
    } while (0)

TEST(a_bad_mesh_or_def_makes_no_proxy) {
    sheet s = make_sheet(make_grid(flat_form, 1, 1, 0), BRUNT_SUBSTANCE_METAL, 32);
    brunt_panels panels = s.panels;
    assert_refused(
        brunt_proxy_create(&panels, &(brunt_proxy_def){sizeof(brunt_proxy_def), 50, BRUNT_AUTO}, &last_error),
        "multiple of 4");
    assert_refused(brunt_proxy_create(&panels, &(brunt_proxy_def){sizeof(brunt_proxy_def), 64, NAN}, &last_error),
                   "probe");
    panels.parts.data = (float[6]){300};
    assert_refused(brunt_proxy_create(&panels, NULL, &last_error), "part 300");
    panels = (brunt_panels){s.panels.mesh, .substances = (uint8_t[]){1, 9}};
    assert_refused(brunt_proxy_create(&panels, NULL, &last_error), "substance 9");
    panels = s.panels;
    panels.mesh.indices = (uint32_t[]){0, 1, 2, 3, 4, 6};
    assert_refused(brunt_proxy_create(&panels, NULL, &last_error), "vertex 6");
    assert_refused(brunt_proxy_lay_out(s.proxy, &panels, NULL, &last_error), "vertex 6");
    panels.mesh.indices = (uint32_t[]){0, 0, 0, 1, 1, 2};
    assert_refused(brunt_proxy_create(&panels, NULL, &last_error), "collapsed");
    free_sheet(&s);
}

TEST(bad_calls_are_refused_and_change_nothing) {
    sheet s = make_sheet(make_grid(flat_form, 1, 1, 0), BRUNT_SUBSTANCE_METAL, 32);
    brunt_impact impact;
    assert_refused(brunt_surface_deform(s.surface, (brunt_stream){(float[18]){9, 9, 9, 0, NAN}}, &last_error),
                   "deformed position");
    assert_refused(brunt_surface_place(s.surface, HERE, &(brunt_pose){.rotation.w = 3}, &last_error), "part's pose");
    assert_refused(brunt_surface_trace(s.surface, (brunt_vec3){INFINITY}, (brunt_vec3){1}, &impact, &last_error),
                   "ray's start");
    assert_refused(brunt_surface_pierce(s.surface, (brunt_site){2}, 0.01f, 0.02f, &last_error), "triangle");
    assert_refused(brunt_surface_pierce(s.surface, (brunt_site){0, {0.7f, 0.7f}}, 0.01f, 0.02f, &last_error),
                   "weights");
    assert_refused(brunt_surface_touch(s.surface, s.surface, 0.01f, NULL, &last_error), "itself");
    assert_refused(brunt_surface_drip(s.surface, &(brunt_droplet){{0}, -1}, 1, (brunt_vec3){0}, (brunt_vec3){0}, STEP,
                                      &last_error),
                   "radius");
    assert_true(s.surface->version == 0 &&
                trace(s.surface, (br_vec){0.1, 0, 1}, (br_vec){0.1, 0, -1}).fraction == 0.5f);
    gallery g = make_gallery(NULL);
    brunt_hit hit = bullet(br_splat(1), br_splat(-1));
    hit.target = hang(&g, &s, HERE, false);
    assert_done(brunt_wear_remove_surface(g.wear, hit.target, &last_error));
    hang(&g, &s, HERE, false);
    assert_refused(brunt_wear_hit(g.wear, &hit, &last_error), "stale");
    assert_refused(brunt_wear_step(g.wear, 0, &last_error), "step");
    assert_refused(brunt_wear_create(g.road.physics, &(brunt_wear_def){sizeof(brunt_wear_def)}, &last_error), "grain");
    free_gallery(&g);
    free_sheet(&s);
}

static br_vec scramble(br_vec rest, double seed) {
    br_random random = br_random_for((uint64_t)seed, (uint64_t)(1e3 * (rest.x + 2 * rest.y + 4 * rest.z + 20)));
    return seed < 1 ? br_splat(0) : br_random_in_cube(&random);
}

// Triangles between the points of a coarse lattice: collinear, doubled, crossing, and many to an edge.
TEST(a_soup_of_glass_and_metal_can_be_bent_flat_shot_and_dropped) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        br_random random = {seed};
        shape soup = {0};
        shape_triangle(&soup, (br_vec){0, 0, 0}, (br_vec){1, 0, 0}, (br_vec){0, 1, 0});
        for (int i = 0; i < 30; i++) {
            br_vec c[3];
            for (int k = 0; k < 3; k++)
                c[k] = br_round_vec(br_random_in_cube(&random));
            shape_triangle(&soup, c[0], c[1], c[2]);
        }
        sheet s = make_sheet(soup, (brunt_substance)(1 + seed % BRUNT_SUBSTANCE_PLATE), 32);
        brunt_wear_def def = brunt_wear_def_default();
        def.grain = 0.3f;
        gallery g = make_gallery(&def);
        brunt_surface *surface = brunt_wear_surface(g.wear, hang(&g, &s, (brunt_pose){{0, 2, 0}, BR_NO_TURN}, false));
        for (int round = 0; round < 3; round++) {
            shoot(&g, br_add((br_vec){0, 2, 3}, br_random_in_cube(&random)), (br_vec){0.1, 2.1, -3});
            bend_sheet(&s, surface, scramble, (double)((seed + round) % 3));
            run_gallery(&g, 0.1);
        }
        for (uint32_t k = 0; k < brunt_wear_shards_count(g.wear); k++)
            for (const brunt_shard_pose *p = brunt_wear_shards(g.wear, k)->poses,
                                        *end = p + brunt_wear_shards(g.wear, k)->count;
                 p < end; p++)
                assert_true(br_length(br_widen(p->position)) < 20 &&
                            fabs(br_quat_dot(p->rotation, p->rotation) - 1) < 1e-3);
        free_gallery(&g);
        free_sheet(&s);
    }
}

static bool wear_out(brunt_wear *wear, const brunt_proxy *proxy, const brunt_panels *panels) {
    brunt_worn_def def = brunt_worn_def_default();
    def.proxy = proxy;
    def.pose.position.y = 1;
    brunt_surface *surface = brunt_wear_surface(wear, brunt_wear_add_surface(wear, &def, &last_error));
    brunt_hit hit = bullet((br_vec){0.1, 1, 3}, (br_vec){0.1, 1, -3});
    bool done = surface && brunt_wear_hit(wear, &hit, &last_error) &&
                brunt_surface_deform(surface, panels->mesh.positions, &last_error);
    for (int i = 0; done && i < 20; i++)
        done = brunt_wear_step(wear, STEP, &last_error);
    return done;
}

static bool live_a_life(brunt_allocator allocator, const brunt_panels *panels, brunt_physics *physics) {
    brunt_wear_def def = brunt_wear_def_default();
    def.allocator = allocator;
    def.grain = 0.2f;
    brunt_proxy *proxy = brunt_proxy_create(
        panels, &(brunt_proxy_def){sizeof(brunt_proxy_def), 32, BRUNT_AUTO, false, allocator}, &last_error);
    brunt_laid_mesh *laid = proxy ? brunt_proxy_lay_out(proxy, panels, &allocator, &last_error) : NULL;
    brunt_wear *wear = laid ? brunt_wear_create(physics, &def, &last_error) : NULL;
    bool done = wear && wear_out(wear, proxy, panels);
    brunt_wear_destroy(wear);
    brunt_laid_mesh_destroy(laid);
    brunt_proxy_destroy(proxy);
    return done;
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    shape s = make_grid(flat_form, 1, 1, 0);
    shape_box(&s, (br_vec){-1, -0.6, -1}, (br_vec){1, 0.6, -0.5});
    uint8_t substances[14] = {BRUNT_SUBSTANCE_TEMPERED, BRUNT_SUBSTANCE_TEMPERED};
    brunt_panels panels = {shape_mesh(&s), .substances = substances};
    road r = plain_road();
    test_heap whole = {0};
    assert_done(live_a_life(test_allocator(&whole), &panels, r.physics));
    assert_true(whole.calls > 50 && whole.live_bytes == 0);
    for (size_t call = 1; call <= whole.calls; call++) {
        test_heap heap = {.fail_at = call};
        assert_false(live_a_life(test_allocator(&heap), &panels, r.physics));
        assert_true(last_error.code == BRUNT_ERROR_MEMORY && heap.live_bytes == 0);
    }
    road_free(&r);
    shape_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_mesh_or_def_makes_no_proxy),
        cmocka_unit_test(bad_calls_are_refused_and_change_nothing),
        cmocka_unit_test(a_soup_of_glass_and_metal_can_be_bent_flat_shot_and_dropped),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
