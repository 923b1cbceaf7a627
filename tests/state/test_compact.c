// The compact states of single objects, and their deltas.
#include "town.h"

#include "base/pose.h"
#include "base/random.h"
#include "playback/scene.h"

#include <stdlib.h>

enum { ROOM = 2048, MOST_PIECES = 64 };

typedef struct packet {
    uint8_t bytes[ROOM];
    size_t size;
} packet;

static packet mask_packet(const brunt_masked_vat *instance, double time) {
    packet p;
    assert_done(p.size = brunt_masked_vat_save_damage(instance, time, p.bytes, ROOM, &last_error));
    return p;
}

static packet wounds_packet(const brunt_wounds *wounds) {
    packet p;
    assert_done(p.size = brunt_wounds_save_damage(wounds, p.bytes, ROOM, &last_error));
    return p;
}

// Returns its size, once it has been seen to give the later state back.
static size_t delta_size(const void *old, size_t old_size, const void *now, size_t now_size) {
    packet delta, again;
    assert_done(delta.size = brunt_delta_make(old, old_size, now, now_size, delta.bytes, ROOM, &last_error));
    assert_int_equal(brunt_delta_apply(old, old_size, delta.bytes, delta.size, NULL, 0, &last_error), now_size);
    assert_done(brunt_delta_apply(old, old_size, delta.bytes, delta.size, again.bytes, ROOM, &last_error));
    assert_memory_equal(again.bytes, now, now_size);
    return delta.size;
}

static double distance_between(brunt_vec3 a, brunt_vec3 b) {
    return br_length(br_sub(br_widen(a), br_widen(b)));
}

static void hit_somewhere(brunt_masked_vat *wall, br_random *random, double time) {
    brunt_vec3 at = {(float)br_random_between(random, -2, 2), (float)br_random_between(random, 0.8, 3), 0};
    assert_done(brunt_masked_vat_eject_sphere(wall, at, 0.25f, time, &last_error));
}

TEST(a_wall_of_1000_pieces_never_takes_300_bytes) {
    const double gaps[] = {10, 0.2, 0.001}; // s between hits
    scene s = scene_wall(1000, 90);
    brunt_masked_vat *wall = brunt_masked_vat_create(s.vat, NULL, NULL),
                     *copy = brunt_masked_vat_create(s.vat, NULL, NULL);
    for (size_t g = 0; g < sizeof gaps / sizeof *gaps; g++) {
        br_random random = br_random_for(1, g);
        brunt_masked_vat_reset(wall);
        for (double time = 5000; brunt_masked_vat_standing_count(wall) > 300; time += gaps[g]) {
            packet before = mask_packet(wall, time);
            hit_somewhere(wall, &random, time);
            packet p = mask_packet(wall, time + 0.1);
            assert_true(p.size < 300);
            assert_true(delta_size(before.bytes, before.size, p.bytes, p.size) < (g ? 300 : p.size));
            assert_done(brunt_masked_vat_load_damage(copy, time + 0.1, p.bytes, p.size, &last_error));
            for (uint32_t i = 0; i < s.vat->piece_count; i++)
                assert_int_equal(brunt_masked_vat_mask(copy)[i] != 0, brunt_masked_vat_mask(wall)[i] != 0);
            for (uint32_t i = 0; g == 0 && i < s.vat->piece_count; i++)
                assert_true(distance_between(brunt_masked_vat_pose(copy, i, time + 1).position,
                                             brunt_masked_vat_pose(wall, i, time + 1).position) < 0.02);
        }
    }
    // What has been loaded loses its support as the first does.
    assert_done(brunt_masked_vat_eject_box(wall, (brunt_pose){{0}, BR_NO_TURN}, (brunt_vec3){1.5f, 0.3f, 1}, 6000,
                                           &last_error));
    assert_done(brunt_masked_vat_eject_box(copy, (brunt_pose){{0}, BR_NO_TURN}, (brunt_vec3){1.5f, 0.3f, 1}, 6000,
                                           &last_error));
    assert_int_equal(brunt_masked_vat_standing_count(copy), brunt_masked_vat_standing_count(wall));
    brunt_masked_vat_destroy(wall);
    brunt_masked_vat_destroy(copy);
    scene_free(&s);
}

static brunt_wound_def some_wound(br_random *random, const brunt_figure *figure, brunt_wound_shape form) {
    brunt_wound_def def = brunt_wound_def_default();
    def.shape = form;
    def.stain = (brunt_stain)(br_random_bits(random) % BRUNT_STAINS);
    def.spot.bone = (uint32_t)(br_random_bits(random) % figure->bone_count);
    def.spot.position = br_narrow(br_add_scaled((br_vec){0, 1.2, 0}, br_random_in_cube(random), 0.1));
    def.spot.normal = br_narrow(br_unit(br_random_in_cube(random)));
    def.damage = (float)br_random_between(random, 0.1, 4);
    for (int i = 0; i < 3; i++)
        def.corners[i] = br_narrow(br_add_scaled(br_widen(def.spot.position), br_random_in_cube(random), 0.2));
    return def;
}

TEST(a_wound_of_any_shape_takes_under_24_bytes) {
    const brunt_figure *figure = assets_of_town()->ragdoll->figure;
    brunt_wounds *wounds = brunt_wounds_create(figure, NULL, NULL), *copy = brunt_wounds_create(figure, NULL, NULL);
    br_random random = br_random_for(2, 0);
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        brunt_wound_def def = some_wound(&random, figure, (brunt_wound_shape)(i % 4));
        packet before = wounds_packet(wounds);
        assert_int_equal(brunt_wounds_add(wounds, &def, 9000 + i, &last_error), i);
        packet p = wounds_packet(wounds);
        assert_true(p.size - before.size < 24 && (i || p.size < 24));
        assert_true(delta_size(before.bytes, before.size, p.bytes, p.size) < (def.shape == BRUNT_WOUND_QUAD ? 30 : 24));
        assert_done(brunt_wounds_load_damage(copy, 9000 + i, p.bytes, p.size, &last_error));
        const brunt_wound_def *back = brunt_wounds_get(copy, i);
        assert_true(back->shape == def.shape && back->stain == def.stain && back->spot.bone == def.spot.bone);
        assert_true(distance_between(back->spot.position, def.spot.position) < 0.001);
        assert_true(distance_between(back->spot.normal, def.spot.normal) < 0.08);
        assert_true(def.shape != BRUNT_WOUND_QUAD || distance_between(back->corners[2], def.corners[2]) < 0.004);
        assert_near(back->damage / def.damage, 1, 0.035);
    }
    brunt_wounds_update(wounds, 9064);
    brunt_wounds_update(copy, 9064);
    const float *own = wounds->texels, *other = copy->texels;
    const size_t dryness = 4 * 4 + 3, each = (size_t)4 * BRUNT_WOUND_TEXELS;
    for (size_t i = 0; i < BRUNT_MAX_WOUNDS; i++)
        assert_near(other[each * i + dryness], own[each * i + dryness], 0.01);
    brunt_wounds_destroy(wounds);
    brunt_wounds_destroy(copy);
}

static const brunt_car_status *status_of(const town *t, brunt_actor_id car) {
    return brunt_car_get_status(brunt_world_traffic(t->world, NULL, NULL), car);
}

// m, between the corners of two cars' parts, in their own frames. The first's loose parts must be hidden on the second.
static double worst_part(const brunt_car_pose *wreck, const brunt_car_pose *copy) {
    const brunt_vehicle *vehicle = assets_of_town()->vehicle;
    brunt_rig *rigs[2] = {brunt_rig_create(vehicle, NULL, NULL), brunt_rig_create(vehicle, NULL, NULL)};
    assert_done(brunt_rig_update(rigs[0], wreck, &last_error) && brunt_rig_update(rigs[1], copy, &last_error));
    double worst = 0;
    for (uint32_t i = 0; i < vehicle->def->part_count; i++) {
        const brunt_car_part *part = &vehicle->def->parts[i];
        const brunt_car_bone *a = &rigs[0]->bones[i], *b = &rigs[1]->bones[i];
        br_vec point = br_add(br_widen(part->hinge), br_splat(0.3));
        assert_true(wreck->parts[i].phase != BRUNT_PHASE_LOOSE || b->size == 0);
        if (b->size > 0 && part->kind != BRUNT_PART_WHEEL && part->kind != BRUNT_PART_BUMPER)
            worst = br_max(worst, br_length(br_sub(br_transform((brunt_pose){a->position, a->rotation}, point),
                                                   br_transform((brunt_pose){b->position, b->rotation}, point))));
    }
    brunt_rig_destroy(rigs[0]);
    brunt_rig_destroy(rigs[1]);
    return worst;
}

TEST(a_wreck_takes_under_200_bytes_and_makes_another_car_the_same_shape) {
    town t = town_make();
    saved intact = damage_of(&t, t.ids.car);
    brunt_traffic *traffic = brunt_world_traffic(t.world, NULL, NULL);
    assert_done(brunt_car_puncture(traffic, t.ids.car, 1, &last_error));
    town_run(&t, TOWN_STEPS);
    saved s = damage_of(&t, t.ids.car);
    assert_true(s.size < 200 && delta_size(intact.bytes, intact.size, s.bytes, s.size) < s.size);
    brunt_car_def puppet = brunt_car_def_default();
    puppet.vehicle = assets_of_town()->vehicle;
    puppet.pose.position.x = 30;
    puppet.puppet = true;
    const brunt_actor_id cars[] = {town_add_car(&t, (brunt_vec3){0, 0, -20}, 0),
                                   brunt_traffic_add_car(traffic, &puppet, NULL)};
    const brunt_car_status *wreck = status_of(&t, t.ids.car);
    for (int k = 0; k < 2; k++) {
        assert_done(brunt_world_load_damage(t.world, cars[k], s.bytes, s.size, &last_error));
        const brunt_car_status *copy = status_of(&t, cars[k]);
        for (uint32_t i = 0; i < BRUNT_MAX_SENSORS; i++)
            assert_near(copy->pose->dents[i].depth, wreck->pose->dents[i].depth, 0.001);
        assert_true(copy->deformed && copy->disabled == wreck->disabled && copy->flat_tyres == 2);
        assert_near(worst_part(wreck->pose, copy->pose), 0, 0.05);
    }
    uint64_t spawned = brunt_world_get_stats(t.world)->events[BRUNT_EVENT_SPAWN];
    assert_true(spawned > 0);
    town_run(&t, TOWN_STEPS + 30);
    assert_int_equal(brunt_world_get_stats(t.world)->events[BRUNT_EVENT_SPAWN], spawned);
    free(town_save(&t).bytes);
    town_free(&t);
    free(s.bytes);
    free(intact.bytes);
}

static town empty_town(void) {
    town t = town_plan();
    town_open(&t);
    town_found(&t);
    return t;
}

static void add_worn_car(town *t, brunt_vec3 at, float speed) {
    t->ids.car = town_add_car(t, at, speed);
    t->ids.car_surface =
        brunt_world_add_car_surface(t->world, t->ids.car, assets_of_town()->proxies[0], (brunt_vec3){0}, &last_error);
}

static void step_plainly(const town *t, int steps) {
    for (int i = 0; i < steps; i++)
        assert_done(brunt_world_step(t->world, STEP, &last_error));
}

// The first steps are where its triggers and its bent window frames would act again.
TEST(a_loaded_wreck_loses_and_cracks_nothing_more) {
    enum { COPIES = 6 };
    town t = empty_town(), late = empty_town();
    add_worn_car(&t, (brunt_vec3){1, 0, 0}, 30);
    saved marks = damage_of(&t, t.ids.car_surface); // With all its glass whole, so that any new crack shows.
    step_plainly(&t, TOWN_STEPS);
    assert_true(brunt_world_get_stats(t.world)->events[BRUNT_EVENT_CRACK] > 0);
    saved body = damage_of(&t, t.ids.car);
    for (int i = 0; i < COPIES; i++) {
        add_worn_car(&late, (brunt_vec3){5.0f * (float)i, 0, -20}, 0);
        assert_done(brunt_world_load_damage(late.world, late.ids.car, body.bytes, body.size, &last_error) &&
                    brunt_world_load_damage(late.world, late.ids.car_surface, marks.bytes, marks.size, &last_error));
    }
    step_plainly(&late, 10);
    const uint64_t *events = brunt_world_get_stats(late.world)->events;
    assert_int_equal(events[BRUNT_EVENT_CRACK] + events[BRUNT_EVENT_SHATTER], 0);
    assert_int_equal(events[BRUNT_EVENT_LOOSEN] + events[BRUNT_EVENT_SPAWN] + events[BRUNT_EVENT_DISABLE], 0);
    town_free(&t);
    town_free(&late);
    free(body.bytes);
    free(marks.bytes);
}

TEST(a_part_that_has_gone_stays_so_through_a_take) {
    const brunt_vehicle *vehicle = assets_of_town()->vehicle;
    brunt_car_pose pose = {.body.rotation.w = 1}, back;
    brunt_pose packed[2 * BRUNT_MAX_CAR_PARTS + BRUNT_MAX_SENSORS];
    uint32_t door = 0;
    while (vehicle->def->parts[door].kind != BRUNT_PART_DOOR)
        door++;
    pose.parts[door].phase = BRUNT_PHASE_GONE;
    assert_done(brunt_car_pack(vehicle, &pose, packed, &last_error) &&
                brunt_car_unpack(vehicle, packed, &back, &last_error));
    assert_int_equal(back.parts[door].phase, BRUNT_PHASE_GONE);
}

static void hand_over(const town *from, town *to, brunt_actor_id actor) {
    saved s = damage_of(from, actor);
    assert_done(brunt_world_load_damage(to->world, actor, s.bytes, s.size, &last_error));
    free(s.bytes);
}

static double worst_piece(const town *a, const town *b) {
    brunt_pose own[MOST_PIECES], other[MOST_PIECES];
    assert_done(brunt_world_get_poses(a->world, a->ids.wall, own, &last_error) &&
                brunt_world_get_poses(b->world, b->ids.wall, other, &last_error));
    double worst = 0;
    for (uint32_t i = 0; i < assets_of_town()->piece_count; i++)
        worst = br_max(worst, distance_between(own[i].position, other[i].position));
    return worst;
}

TEST(a_late_player_finds_the_ruin_as_it_lies) {
    town t = town_make(), late = town_make();
    town_run(&t, 30);
    hand_over(&t, &late, t.ids.wall);
    assert_near(worst_piece(&t, &late), 0, 0.01);
    town_run(&t, 4 * TOWN_STEPS);
    const town_ids *ids = &t.ids;
    const brunt_actor_id actors[] = {ids->wall, ids->exhibit, ids->car, ids->car_surface, ids->character, ids->pane};
    for (size_t i = 0; i < sizeof actors / sizeof *actors; i++)
        hand_over(&t, &late, actors[i]);
    assert_int_equal(brunt_world_get_stats(late.world)->events[BRUNT_EVENT_BREAK], 0);
    assert_int_equal(brunt_masked_vat_standing_count(late.baked), brunt_masked_vat_standing_count(t.baked));
    assert_true(brunt_character_get_status(brunt_world_crowd(late.world, NULL, NULL), ids->character)->wounds->count >
                0);
    const brunt_marks *own = &brunt_wear_surface(brunt_world_wear(t.world, NULL, NULL), ids->car)->marks,
                      *copy = &brunt_wear_surface(brunt_world_wear(late.world, NULL, NULL), ids->car)->marks;
    assert_true(own->hole_count && copy->hole_count == own->hole_count && copy->gone == own->gone);
    assert_true(distance_between(copy->holes->position, own->holes->position) < 0.001);
    assert_int_equal(brunt_wear_surface(brunt_world_wear(late.world, NULL, NULL), ids->pane)->marks.gone, 1);
    step_plainly(&late, 10);
    assert_near(worst_piece(&t, &late), 0, 0.01);
    town_free(&t);
    town_free(&late);
}

TEST(what_a_field_has_disabled_gets_no_body_for_a_late_player) {
    town t = town_make(), late = town_make();
    brunt_field_def field = brunt_field_def_default();
    field.kind = BRUNT_FIELD_DISABLE;
    field.radius = field.strength = 100;
    town_run(&t, 30);
    assert_done(brunt_world_add_field(t.world, &field, &last_error).generation);
    town_run(&t, 40);
    hand_over(&t, &late, t.ids.wall);
    step_plainly(&late, 1);
    const brunt_world_stats *own = brunt_world_get_stats(t.world), *copy = brunt_world_get_stats(late.world);
    assert_true(own->events[BRUNT_EVENT_BREAK] > 0 && own->bodies + own->debris == 0);
    assert_true(copy->frozen == own->frozen && copy->engine_bodies == own->engine_bodies);
    assert_near(worst_piece(&t, &late), 0, 0.01);
    town_free(&t);
    town_free(&late);
}

TEST(bytes_that_are_cut_altered_or_anothers_are_refused_and_change_nothing) {
    town t = town_make(), other = town_make();
    town_run(&t, 50);
    const brunt_actor_id actors[] = {t.ids.wall, t.ids.exhibit, t.ids.car, t.ids.car_surface, t.ids.character};
    uint64_t hash = town_hash(&other);
    for (size_t i = 0; i < sizeof actors / sizeof *actors; i++) {
        saved s = damage_of(&t, actors[i]);
        for (size_t at = 0; at < s.size; at++) {
            assert_false(brunt_world_load_damage(other.world, actors[i], s.bytes, at, &last_error));
            s.bytes[at] ^= 4;
            assert_false(brunt_world_load_damage(other.world, actors[i], s.bytes, s.size, &last_error));
            s.bytes[at] ^= 4;
        }
        assert_false(brunt_world_load_damage(other.world, actors[i ? 0 : 1], s.bytes, s.size, &last_error));
        assert_contains(last_error.message, "its own object");
        free(s.bytes);
    }
    assert_int_equal(town_hash(&other), hash);
    assert_false(brunt_world_save_damage(t.world, t.ids.puppet, NULL, 0, &last_error));
    town_free(&t);
    town_free(&other);
}

TEST(a_delta_fits_only_the_state_that_it_was_made_from) {
    town t = town_make();
    saved states[3];
    for (int i = 0; i < 3; i++) {
        town_run(&t, 40 * (uint32_t)i);
        states[i] = damage_of(&t, t.ids.wall);
    }
    packet delta, out;
    assert_true(delta_size(states[2].bytes, states[2].size, states[2].bytes, states[2].size) <= 4);
    delta_size(states[2].bytes, states[2].size, states[0].bytes, states[0].size);
    delta.size =
        brunt_delta_make(states[1].bytes, states[1].size, states[2].bytes, states[2].size, delta.bytes, ROOM, NULL);
    assert_false(
        brunt_delta_apply(states[0].bytes, states[0].size, delta.bytes, delta.size, out.bytes, ROOM, &last_error));
    assert_contains(last_error.message, "another state");
    for (size_t size = 0; size < delta.size; size++)
        assert_false(brunt_delta_apply(states[1].bytes, states[1].size, delta.bytes, size, out.bytes, ROOM, NULL));
    assert_false(brunt_world_load_damage(t.world, t.ids.wall, delta.bytes, delta.size, &last_error));
    assert_contains(last_error.message, "Apply it");
    for (int i = 0; i < 3; i++)
        free(states[i].bytes);
    town_free(&t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_of_1000_pieces_never_takes_300_bytes),
        cmocka_unit_test(a_wound_of_any_shape_takes_under_24_bytes),
        cmocka_unit_test(a_wreck_takes_under_200_bytes_and_makes_another_car_the_same_shape),
        cmocka_unit_test(a_loaded_wreck_loses_and_cracks_nothing_more),
        cmocka_unit_test(a_part_that_has_gone_stays_so_through_a_take),
        cmocka_unit_test(a_late_player_finds_the_ruin_as_it_lies),
        cmocka_unit_test(what_a_field_has_disabled_gets_no_body_for_a_late_player),
        cmocka_unit_test(bytes_that_are_cut_altered_or_anothers_are_refused_and_change_nothing),
        cmocka_unit_test(a_delta_fits_only_the_state_that_it_was_made_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
