// The standard effects, the rules by which events start them, looks and markers, and failure.
#include "brunt/looks.h"
#include "brunt/pyro.h"
#include "effects/spray.h"
#include "support/hooks.h"

#include <stdlib.h>

// The effect that answers it, or an empty name.
static const char *answer_to(brunt_effects *effects, brunt_event event) {
    run_spray(effects, 1, 12);
    assert_true(brunt_effects_answer(effects, &event, &spray_error));
    run_spray(effects, FRAME, 1);
    for (uint32_t i = 0; i < brunt_effects_batch_count(effects); i++)
        if (brunt_effects_batch(effects, i)->count)
            return brunt_effects_batch(effects, i)->effect;
    return "";
}

TEST(damage_is_answered_by_its_material_with_no_scripting) {
    brunt_effects *effects = brunt_effects_create(NULL, &spray_error);
    const struct {
        brunt_event event;
        const char *effect;
    } cases[] = {{{BRUNT_EVENT_BREAK, .material = BRUNT_MATTER_BRICK}, "rubble"},
                 {{BRUNT_EVENT_BREAK, .material = 1000}, "rubble"},
                 {{BRUNT_EVENT_FADE, .size = 5}, "veil"},
                 {{BRUNT_EVENT_BREAK, .material = BRUNT_MATTER_WOOD}, "splinters"},
                 {{BRUNT_EVENT_IMPACT, .energy = 1e5f}, "dust"},
                 {{BRUNT_EVENT_IMPACT, .energy = 10}, ""},
                 {{BRUNT_EVENT_SCRAPE, .energy = 100}, "sparks"},
                 {{BRUNT_EVENT_SHOT, .material = BRUNT_MATTER_METAL, .substance = BRUNT_SUBSTANCE_TEMPERED}, "glitter"},
                 {{BRUNT_EVENT_SHOT, .substance = BRUNT_SUBSTANCE_METAL}, "ricochet"},
                 {{BRUNT_EVENT_WOUND, .energy = 500}, "blood"},
                 {{BRUNT_EVENT_WOUND}, ""},
                 {{BRUNT_EVENT_BLAST, .size = 5}, "explosion"},
                 {{BRUNT_EVENT_REST}, ""}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_string_equal(answer_to(effects, cases[i].event), cases[i].effect);
    brunt_effects_destroy(effects);
}

TEST(a_rule_for_a_tag_comes_first_and_cues_take_the_materials_tint_and_the_events_size) {
    brunt_emitter e = still_emitter(1);
    e.is_tinted = true;
    brunt_effects *effects = make_spray(&e, NULL);
    brunt_rule rule = brunt_rule_make(BRUNT_EVENT_SHOT, "own");
    rule.tag = 7;
    rule.usual_size = 2;
    brunt_rule silence = brunt_rule_make(BRUNT_EVENT_SHOT, NULL);
    silence.material = 3;
    assert_true(brunt_effects_set_rule(effects, &rule, NULL) && brunt_effects_set_rule(effects, &silence, NULL) &&
                brunt_effects_set_tint(effects, 3, (brunt_vec3){0, 1, 0}, NULL));
    assert_string_equal(answer_to(effects, (brunt_event){BRUNT_EVENT_SHOT, .material = 3, .tag = 8}), "");
    assert_string_equal(answer_to(effects, (brunt_event){BRUNT_EVENT_SHOT, .material = 3, .size = 6, .tag = 7}), "own");
    assert_near(particle_of(effects, 0).tint, 0xff00, 0);
    assert_near(particle_of(effects, 0).radius, 0.3, 1e-6);
    brunt_effects_destroy(effects);
}

TEST(a_flood_of_breaks_leaves_room_for_later_ones) {
    brunt_effects *effects = brunt_effects_create(NULL, &spray_error);
    for (int i = 0; i < 1500; i++)
        assert_true(brunt_effects_answer(effects, &(brunt_event){BRUNT_EVENT_BREAK}, NULL));
    run_spray(effects, FRAME, 1);
    const brunt_batch *dust = brunt_effects_batch(effects, 0);
    assert_in_range(dust->count, dust->emitter->capacity / 2, dust->emitter->capacity - 5);
    brunt_effects_destroy(effects);
}

TEST(every_standard_effect_bears_and_names_only_pictures_that_there_are) {
    brunt_effects *effects = brunt_effects_create(NULL, &spray_error);
    for (uint32_t i = 0; brunt_standard_effect_name(i); i++)
        start_spray(effects, brunt_cue_make(brunt_standard_effect_name(i), (brunt_vec3){0, 1, 0}));
    run_spray(effects, FRAME, 1);
    for (uint32_t i = 0; i < brunt_effects_batch_count(effects); i++) {
        const brunt_emitter *e = brunt_effects_batch(effects, i)->emitter;
        bool is_known = !*e->picture || (e->form == BRUNT_FORM_MESH && brunt_standard_particle_mesh(e->picture));
        for (uint32_t k = 0; brunt_standard_flipbook_name(k); k++)
            is_known |= strcmp(e->picture, brunt_standard_flipbook_name(k)) == 0;
        assert_true(is_known && (brunt_effects_batch(effects, i)->count || e->delay > 0 || e->burst < 1));
    }
    brunt_effects_destroy(effects);
}

TEST(under_text_rain_each_point_belongs_to_just_one_of_two_meshes) {
    brunt_text_rain leaving = brunt_text_rain_default();
    leaving.top = 2;
    for (int step = 0; step <= 20; step++) {
        leaving.progress = (float)step / 20;
        brunt_text_rain arriving = leaving;
        arriving.arrives = true;
        for (int i = 0; i < 50; i++) {
            brunt_vec3 at = {0.13f * (float)i, 0.04f * (float)i, 0};
            float first = brunt_text_rain_cover(&leaving, at), second = brunt_text_rain_cover(&arriving, at);
            assert_true((first < 0) != (second < 0));
            assert_true(step == 0    ? first == 0
                        : step == 20 ? second == 0
                                     : abs(step - 10) > 2 || fmaxf(first, second) == 1);
        }
    }
}

TEST(a_markers_layers_wait_play_hold_and_loop) {
    const brunt_marker_style style = {2,
                                      {{BRUNT_MARKER_RING, 10, 2, 0, 1, .growth = {2, {3, 1}}},
                                       {BRUNT_MARKER_DOT, 4, 0, 1, 2, 1, true, .opacity = {2, {1, 0}}}}};
    const brunt_marker markers[] = {{.age = 0.5f, .scale = 1}, {.age = 3.5f, .scale = 2}, {.age = -1, .scale = 1}};
    brunt_marker_quad quads[6];
    assert_int_equal(brunt_marker_quads(&style, markers, 3, quads), 3);
    assert_true(quads[0].radius == 20 && quads[1].radius == 20 && quads[1].thickness == 4);
    assert_true(quads[2].opacity == 0.75f && quads[2].angle == 2.5f && quads[2].shape == BRUNT_MARKER_DOT);
}

TEST(bad_input_is_named) {
    brunt_effects *effects = brunt_effects_create(NULL, &spray_error);
    brunt_cue cue = brunt_cue_make("sparkz", (brunt_vec3){0});
    assert_false(brunt_effects_start(effects, &cue, NULL, &spray_error));
    assert_contains(spray_error.message, "no effect \"sparkz\"");
    cue = brunt_cue_make("sparks", (brunt_vec3){NAN});
    assert_false(brunt_effects_start(effects, &cue, NULL, &spray_error));
    assert_contains(spray_error.message, "position");
    assert_false(brunt_effects_step(effects, 0, NULL) || brunt_effects_step(effects, NAN, NULL) ||
                 brunt_effects_step(NULL, 1, NULL));
    assert_false(brunt_effects_set_depths(effects, &(brunt_depth_map){0}, &spray_error));
    assert_contains(spray_error.message, "brunt_lens_make");
    brunt_effects_destroy(effects);
}

TEST(each_allocation_can_fail) {
    brunt_emitter pair[2] = {still_emitter(10), still_emitter(3)};
    bool is_done = false;
    for (size_t call = 1; !is_done; call++) {
        test_heap heap = {.fail_at = call};
        brunt_effects_def def = brunt_effects_def_default();
        def.allocator = test_allocator(&heap);
        brunt_effects *effects = brunt_effects_create(&def, &spray_error);
        is_done = effects && brunt_effects_define(effects, "sparks", pair, 2, &spray_error);
        assert_true(is_done || spray_error.code == BRUNT_ERROR_MEMORY);
        if (effects)
            assert_string_equal(answer_to(effects, (brunt_event){BRUNT_EVENT_SCRAPE, .energy = 150}), "sparks");
        brunt_effects_destroy(effects);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_answered_by_its_material_with_no_scripting),
        cmocka_unit_test(a_rule_for_a_tag_comes_first_and_cues_take_the_materials_tint_and_the_events_size),
        cmocka_unit_test(a_flood_of_breaks_leaves_room_for_later_ones),
        cmocka_unit_test(every_standard_effect_bears_and_names_only_pictures_that_there_are),
        cmocka_unit_test(under_text_rain_each_point_belongs_to_just_one_of_two_meshes),
        cmocka_unit_test(a_markers_layers_wait_play_hold_and_loop),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(each_allocation_can_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
