// Anchors, links, and the pieces that fall because nothing holds them.
#include "base/random.h"
#include "playback/scene.h"
#include "support/test.h"

enum { MOST_PIECES = 1024 };

// The plain way: flood from the anchors through all that is not gone, and take the rest for gone too.
static void flood(const brunt_vat *vat, bool *gone) {
    bool held[MOST_PIECES] = {false};
    uint32_t queue[MOST_PIECES], count = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        if (vat->anchors[i] && !gone[i])
            held[queue[count++] = i] = true;
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t at = vat->neighbor_starts[queue[next]]; at < vat->neighbor_starts[queue[next] + 1]; at++)
            if (!gone[vat->neighbors[at]] && !held[vat->neighbors[at]])
                held[queue[count++] = vat->neighbors[at]] = true;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        gone[i] = !held[i];
}

// Styles 0 to 2 are slashes of growing length. Style 3 is buckshot, which leaves a long and ragged rim.
static void hit_at_random(const brunt_vat *vat, brunt_masked_vat *instance, br_random *random, uint32_t style) {
    uint32_t pellets[MOST_PIECES / 8];
    for (size_t i = 0; i < sizeof pellets / sizeof *pellets; i++)
        pellets[i] = (uint32_t)(br_random_bits(random) % vat->piece_count);
    brunt_vec3 from = vat->pivots[pellets[0]];
    brunt_vec3 to = br_narrow(br_add_scaled(br_widen(from), br_random_in_cube(random), style));
    assert_true(style == 3 ? brunt_masked_vat_eject_pieces(instance, pellets, MOST_PIECES / 8, 0, NULL)
                           : brunt_masked_vat_eject_capsule(instance, from, to, 0.02f, 0, NULL));
}

// Hits until nothing stands, and returns how many pieces fell.
static uint32_t demolish(const brunt_vat *vat, uint64_t seed) {
    brunt_masked_vat *instance = brunt_masked_vat_create(vat, NULL, NULL);
    br_random random = {seed};
    bool gone[MOST_PIECES] = {false};
    uint32_t fallen = 0, ejected_total = 0;
    assert_true(vat->piece_count <= MOST_PIECES);
    while (brunt_masked_vat_standing_count(instance)) {
        hit_at_random(vat, instance, &random, (uint32_t)(seed % 4));
        brunt_ejected ejected = brunt_masked_vat_ejected(instance);
        for (uint32_t i = 0; i < ejected.struck_count; i++)
            gone[ejected.pieces[i]] = true;
        flood(vat, gone);
        for (uint32_t i = 0; i < vat->piece_count; i++)
            assert_true(gone[i] == (brunt_masked_vat_mask(instance)[i] != 0));
        fallen += ejected.count - ejected.struck_count;
        ejected_total += ejected.count;
    }
    assert_int_equal(ejected_total, vat->piece_count);
    brunt_masked_vat_destroy(instance);
    return fallen;
}

TEST(the_local_search_agrees_with_a_full_flood_fill) {
    // A gate with a lamp hanging from its beam, so that some paths lead up before they lead down.
    shape gate = {0};
    shape_box(&gate, (br_vec){-2, 0, 0}, (br_vec){-1.6, 3, 0.3});
    shape_box(&gate, (br_vec){1.6, 0, 0}, (br_vec){2, 3, 0.3});
    shape_box(&gate, (br_vec){-2.5, 2.7, -0.1}, (br_vec){2.5, 3.1, 0.4});
    shape_box(&gate, (br_vec){-0.2, 0.5, 0}, (br_vec){0.2, 2.8, 0.3});
    scene scenes[] = {scene_wall(600, 8), scene_of_shape(&gate, 300, 8, br_splat(1))};
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        uint32_t fallen = 0;
        for (uint64_t seed = 0; seed < 24; seed++)
            fallen += demolish(scenes[i].vat, seed);
        assert_true(fallen > 1000);
        scene_free(&scenes[i]);
    }
}

TEST(anchors_are_the_pieces_on_the_lowest_plane) {
    scene s = scene_wall(300, 8);
    for (uint32_t i = 0; i < s.vat->piece_count; i++) {
        assert_true(s.vat->boxes[i].min.y > 0 || s.vat->anchors[i]);
        assert_true(s.vat->boxes[i].min.y < 0.031f || !s.vat->anchors[i]);
    }
    assert_int_equal(s.vat->link_count, 0);
    assert_int_equal(s.vat->neighbor_starts[s.vat->piece_count], 2 * s.fractured->bond_count);
    scene_free(&s);
}

static uint32_t fallen_after_knocking_out_a_ring(const scene *s, const uint8_t *anchors) {
    static const brunt_vec3 CORNERS[] = {{-1.2f, 0.7f, 0}, {1.2f, 0.7f, 0}, {1.2f, 2.3f, 0}, {-1.2f, 2.3f, 0}};
    brunt_vat_bake_def def = brunt_vat_bake_def_default();
    def.anchors = anchors;
    brunt_vat *vat = brunt_vat_bake(s->fractured, &s->motion, &def, NULL);
    brunt_masked_vat *instance = brunt_masked_vat_create(vat, NULL, NULL);
    for (int i = 0; i < 4; i++)
        assert_true(brunt_masked_vat_eject_capsule(instance, CORNERS[i], CORNERS[(i + 1) % 4], 0.16f, i, NULL));
    brunt_ejected last = brunt_masked_vat_ejected(instance);
    for (uint32_t i = last.struck_count; i < last.count; i++)
        assert_true(fabsf(vat->pivots[last.pieces[i]].x) < 1.2f);
    brunt_masked_vat_destroy(instance);
    brunt_vat_destroy(vat);
    return last.count - last.struck_count;
}

TEST(the_centre_of_a_ring_falls_unless_there_are_no_anchors) {
    scene s = scene_wall(800, 8);
    uint8_t anchors[MOST_PIECES] = {0};
    assert_int_equal(fallen_after_knocking_out_a_ring(&s, anchors), 0);
    for (uint32_t i = 0; i < s.vat->piece_count; i++)
        anchors[i] = s.vat->boxes[i].max.y > 2.99f || s.vat->boxes[i].min.y < 0.01f;
    assert_true(fallen_after_knocking_out_a_ring(&s, anchors) > 30);
    scene_free(&s);
}

static uint32_t standing_in_front(const scene *s, const brunt_masked_vat *instance) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < s->vat->piece_count; i++)
        count += s->vat->pivots[i].z > 0.15f && brunt_masked_vat_mask(instance)[i] == 0;
    return count;
}

TEST(floating_shells_stand_until_the_wall_behind_them_goes) {
    shape model = {0};
    shape_box(&model, (br_vec){-2, 0, -0.15}, (br_vec){2, 3, 0.15});
    shape_box(&model, (br_vec){1, 2, 0.153}, (br_vec){1.5, 2.5, 0.25});
    shape_box(&model, (br_vec){1.1, 2.1, 0.8}, (br_vec){1.3, 2.3, 1});
    shape_box(&model, (br_vec){1.1, 2.1, 1.05}, (br_vec){1.3, 2.3, 1.2});
    scene s = scene_of_shape(&model, 300, 8, br_splat(1));
    brunt_masked_vat *instance = brunt_masked_vat_create(s.vat, NULL, NULL);
    uint32_t floating = standing_in_front(&s, instance);
    assert_true(floating >= 3);
    assert_int_equal(s.vat->neighbor_starts[s.vat->piece_count], 2 * (s.fractured->bond_count + s.vat->link_count));
    assert_true(brunt_masked_vat_eject_sphere(instance, (brunt_vec3){-1, 2, 0}, 0.5f, 0, NULL));
    assert_int_equal(standing_in_front(&s, instance), floating);
    brunt_pose behind = {{1.25f, 2.25f, 0}, {0, 0, 0, 1}};
    assert_true(brunt_masked_vat_eject_box(instance, behind, (brunt_vec3){0.4f, 0.4f, 0.15f}, 0, NULL));
    assert_int_equal(standing_in_front(&s, instance), 0);
    assert_true(demolish(s.vat, 1) > 0);
    brunt_masked_vat_destroy(instance);
    scene_free(&s);
}

TEST(a_link_goes_to_the_nearest_surface_and_not_the_nearest_box) {
    // The small cube is inside the box of the L, but nearer to the post.
    shape model = {0};
    shape_box(&model, (br_vec){0, 0, 0}, (br_vec){3, 0.2, 1});
    shape_box(&model, (br_vec){0, 0, 0}, (br_vec){0.2, 3, 1});
    shape_box(&model, (br_vec){3.1, 0, 0}, (br_vec){3.5, 3, 1});
    shape_box(&model, (br_vec){2.4, 2.2, 0.2}, (br_vec){3, 2.8, 0.8});
    scene s = scene_of_shape(&model, 1, 8, br_splat(1));
    assert_int_equal(s.vat->piece_count, 3);
    assert_int_equal(s.vat->link_count, 1);
    for (uint32_t i = 0; i < 3; i++)
        assert_int_equal(s.vat->neighbor_starts[i + 1] - s.vat->neighbor_starts[i], s.vat->pivots[i].x > 2);
    scene_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_local_search_agrees_with_a_full_flood_fill),
        cmocka_unit_test(anchors_are_the_pieces_on_the_lowest_plane),
        cmocka_unit_test(the_centre_of_a_ring_falls_unless_there_are_no_anchors),
        cmocka_unit_test(floating_shells_stand_until_the_wall_behind_them_goes),
        cmocka_unit_test(a_link_goes_to_the_nearest_surface_and_not_the_nearest_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
