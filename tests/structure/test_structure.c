// Damage and splitting, with no physics.
#include "base/random.h"
#include "base/sets.h"
#include "structure/models.h"
#include "support/hooks.h"

#include <stdlib.h>

typedef struct subject {
    brunt_fractured *model;
    brunt_blueprint *blueprint;
    brunt_structure *structure;
} subject;

static subject subject_of(brunt_fractured *model) {
    subject s = {model, brunt_blueprint_create(model, NULL, &last_error)};
    assert_done(s.blueprint && (s.structure = brunt_structure_create(s.blueprint, NULL, &last_error)));
    return s;
}

static void subject_free(subject *s) {
    brunt_structure_destroy(s->structure);
    brunt_blueprint_destroy(s->blueprint);
    brunt_fractured_destroy(s->model);
}

static const brunt_damage *strike(const subject *s, brunt_hit hit) {
    const brunt_damage *damage = brunt_structure_hit(s->structure, BRUNT_NONE, &hit, &last_error);
    assert_done(damage);
    return damage;
}

// Against a flood over all the bonds.
static void assert_sections_are_islands(const subject *s) {
    uint32_t count = s->model->piece_count, *sets = malloc(count * sizeof *sets), listed = 0;
    assert_non_null(sets);
    for (uint32_t i = 0; i < count; i++)
        sets[i] = i;
    for (uint32_t i = 0; i < s->model->bond_count; i++)
        if (brunt_structure_health(s->structure, i) > 0)
            br_sets_join(sets, brunt_fractured_bond(s->model, i)->pieces[0],
                         brunt_fractured_bond(s->model, i)->pieces[1]);
    assert_int_equal(br_sets_number(sets, count), brunt_structure_section_count(s->structure));
    for (uint32_t i = 0; i < brunt_structure_section_count(s->structure); i++) {
        const brunt_section *section = brunt_structure_section(s->structure, i);
        uint32_t pieces = 0, anchors = 0;
        for (uint32_t p = section->first_piece; p != BRUNT_NONE;
             p = brunt_structure_next_piece(s->structure, p), pieces++) {
            assert_int_equal(sets[p], sets[section->first_piece]);
            assert_int_equal(brunt_structure_section_of(s->structure, p), i);
            anchors += brunt_fractured_piece(s->model, p)->anchored;
        }
        assert_int_equal(pieces, section->piece_count);
        assert_int_equal(anchors, section->anchor_count);
        listed += pieces;
    }
    assert_int_equal(listed, count);
    free(sets);
}

TEST(sections_are_what_the_bonds_hold_together_after_any_hits) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        subject s = subject_of(standing_wall(400));
        br_random random = br_random_for(seed, 0);
        for (int i = 0; i < 40; i++) {
            br_vec at = br_random_in_cube(&random), end = br_random_in_cube(&random);
            brunt_hit hit = hit_at((br_vec){2 * at.x, 1.5 + 1.5 * at.y, 0}, br_random_between(&random, 0.1, 0.5), 6e6);
            hit.kind = i % 3 ? BRUNT_HIT_POINT : BRUNT_HIT_CAPSULE;
            hit.end = (brunt_vec3){(float)(2 * end.x), (float)(1.5 + 1.5 * end.y), 0};
            strike(&s, hit);
            assert_sections_are_islands(&s);
        }
        assert_true(brunt_structure_section_count(s.structure) > 50);
        subject_free(&s);
    }
}

TEST(damage_falls_off_and_adds_up) {
    static const double SHARES[] = {1, 0.5, 0.25};
    for (brunt_falloff falloff = BRUNT_FALLOFF_NONE; falloff <= BRUNT_FALLOFF_SQUARE; falloff++) {
        subject s = subject_of(standing_wall(60));
        brunt_hit hit = hit_at(br_add(br_widen(brunt_fractured_bond(s.model, 7)->center), (br_vec){0, 0, 1}), 2,
                               0.3 * s.model->strength.tension);
        hit.falloff = falloff;
        for (int i = 1; i <= 3; i++) {
            assert_int_equal(strike(&s, hit)->bond_count, 0);
            assert_near(brunt_structure_health(s.structure, 7), 1 - 0.3 * i * SHARES[falloff], 1e-3);
        }
        assert_int_equal(strike(&s, hit)->bond_count > 0, falloff == BRUNT_FALLOFF_NONE);
        subject_free(&s);
    }
}

TEST(a_blade_cuts_the_top_off_a_wall) {
    subject s = subject_of(standing_wall(300));
    brunt_hit blade = hit_at((br_vec){-3, 1.5, 0}, 0.3, 1e9);
    blade.kind = BRUNT_HIT_CAPSULE;
    blade.end = (brunt_vec3){3, 1.5f, 0};
    assert_true(strike(&s, blade)->energy > 0);
    const brunt_section *top = brunt_structure_section(
        s.structure, brunt_structure_section_of(s.structure, piece_near(s.model, (br_vec){0, 2.8, 0})));
    const brunt_section *foot = brunt_structure_section(
        s.structure, brunt_structure_section_of(s.structure, piece_near(s.model, (br_vec){0, 0.6, 0})));
    assert_true(top->anchor_count == 0 && top->piece_count > 90);
    assert_true(foot->anchor_count > 0 && foot->piece_count > 90);
    subject_free(&s);
}

TEST(clusters_let_go_level_by_level) {
    brunt_fractured *plain = cut_box((br_vec){0, 0, 0}, (br_vec){4, 3, 0.3}, cut_into(256));
    brunt_cluster_def def = brunt_cluster_def_default();
    def.count = 4;
    def.levels = 2;
    subject s = subject_of(brunt_make_clusters(plain, &def, &last_error));
    uint32_t expected[] = {4, s.model->cluster_count - 4, s.model->piece_count};
    for (uint32_t i = 0; i < s.model->piece_count; i++)
        expected[1] += brunt_fractured_cluster(s.model, brunt_fractured_piece(s.model, i)->cluster)->level == 0;
    brunt_hit all = hit_at((br_vec){2, 1.5, 0}, 10, 1.01 * s.model->strength.tension);
    all.falloff = BRUNT_FALLOFF_NONE;
    for (int level = 0; level < 3; level++, all.stress *= 3) {
        strike(&s, all);
        assert_int_equal(brunt_structure_section_count(s.structure), expected[level]);
    }
    brunt_fractured_destroy(plain);
    subject_free(&s);
}

TEST(a_hit_on_one_section_spares_the_others) {
    subject s = subject_of(standing_wall(300));
    brunt_hit hit = hit_at((br_vec){-3, 1.5, 0}, 0.3, 1e9);
    hit.kind = BRUNT_HIT_CAPSULE;
    hit.end = (brunt_vec3){3, 1.5f, 0};
    strike(&s, hit);
    uint32_t top = piece_near(s.model, (br_vec){0, 2.8, 0}),
             foot = brunt_structure_section_of(s.structure, piece_near(s.model, (br_vec){0, 0.6, 0}));
    uint32_t before = brunt_structure_section(s.structure, foot)->piece_count;
    hit.radius = 10;
    assert_done(brunt_structure_hit(s.structure, brunt_structure_section_of(s.structure, top), &hit, &last_error));
    assert_int_equal(brunt_structure_section(s.structure, brunt_structure_section_of(s.structure, top))->piece_count,
                     1);
    assert_int_equal(brunt_structure_section(s.structure, foot)->piece_count, before);
    subject_free(&s);
}

TEST(a_part_that_only_nearly_touches_falls_with_its_neighbour) {
    shape parts = {0};
    shape_box(&parts, (br_vec){0, 0, 0}, (br_vec){0.5, 4, 0.5});
    shape_box(&parts, (br_vec){0.55, 3.5, 0}, (br_vec){0.9, 3.9, 0.4});
    subject s = subject_of(grounded(cut_shape(&parts, cut_into(30))));
    strike(&s, hit_at((br_vec){0.25, 1.5, 0.25}, 0.6, 1e9));
    uint32_t lamp = brunt_structure_section_of(s.structure, piece_near(s.model, (br_vec){0.75, 3.7, 0.2}));
    assert_int_equal(lamp, brunt_structure_section_of(s.structure, piece_near(s.model, (br_vec){0.1, 3, 0.2})));
    assert_int_equal(brunt_structure_section(s.structure, lamp)->anchor_count, 0);
    subject_free(&s);
}

TEST(an_instance_is_small_and_a_hit_that_fails_changes_nothing) {
    subject s = subject_of(standing_wall(500));
    brunt_hit hit = hit_at((br_vec){0, 1.5, 0}, 0.5, 1e8);
    bool done = false;
    for (size_t failing = 1; !done; failing++) {
        test_heap heap = {.fail_at = failing};
        brunt_allocator allocator = test_allocator(&heap);
        brunt_structure *own = brunt_structure_create(s.blueprint, &allocator, &last_error);
        assert_true(heap.live_bytes < 40 * (size_t)s.model->piece_count);
        done = own && brunt_structure_hit(own, BRUNT_NONE, &hit, &last_error);
        assert_int_equal(last_error.code, done ? BRUNT_OK : BRUNT_ERROR_MEMORY);
        for (uint32_t i = 0; own && !done && i < s.model->bond_count; i++)
            assert_true(brunt_structure_health(own, i) == 1);
        brunt_structure_destroy(own);
        assert_int_equal(heap.live_bytes, 0);
    }
    subject_free(&s);
}

TEST(bad_arguments_are_named) {
    subject s = subject_of(standing_wall(20));
    brunt_hit hit = hit_at((br_vec){NAN, 0, 0}, 1, 1);
    assert_null(brunt_structure_hit(s.structure, 0, &hit, &last_error));
    assert_contains(last_error.message, "hit's position");
    hit = hit_at((br_vec){0, 0, 0}, 1, 1);
    assert_null(brunt_structure_hit(s.structure, 3, &hit, &last_error));
    assert_contains(last_error.message, "no section 3");
    assert_null(brunt_structure_stress(s.structure, 0, (brunt_vec3){0}, &(brunt_load){999}, 1, &last_error));
    assert_contains(last_error.message, "load's piece");
    brunt_blueprint_def def = brunt_blueprint_def_default();
    def.stress_nodes = 1;
    assert_null(brunt_blueprint_create(s.model, &def, &last_error));
    assert_contains(last_error.message, "stress_nodes");
    assert_null(brunt_structure_create(NULL, NULL, &last_error));
    assert_false(brunt_structure_anchor(s.structure, 999, true, &last_error));
    subject_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sections_are_what_the_bonds_hold_together_after_any_hits),
        cmocka_unit_test(damage_falls_off_and_adds_up),
        cmocka_unit_test(a_blade_cuts_the_top_off_a_wall),
        cmocka_unit_test(clusters_let_go_level_by_level),
        cmocka_unit_test(a_hit_on_one_section_spares_the_others),
        cmocka_unit_test(a_part_that_only_nearly_touches_falls_with_its_neighbour),
        cmocka_unit_test(an_instance_is_small_and_a_hit_that_fails_changes_nothing),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
