// Every number of every def is made NaN, infinite, zero and negative in turn, in a world in the middle of a crash.
// The call may refuse it or take it, but the world must go on stepping, with no NaN in it.
#include "town.h"

#include "base/pose.h"
#include "brunt/control.h"

#include <stdlib.h>

enum { MID_CRASH = 22, LARGEST_DEF = 8192, MOST_BONES = 64 };
static const float BAD[] = {NAN, INFINITY, -INFINITY, 0, -1};

static town t;
static brunt_traffic *traffic;
static brunt_crowd *crowd;
static brunt_wear *wear;

typedef bool call_fn(const void *def);

static bool keeps_stepping(void) {
    brunt_state_def def = town_state_def(&t);
    return brunt_world_step(t.world, STEP, &last_error) && brunt_world_save(t.world, &def, NULL, 0, &last_error);
}

// It spoils the words from `first` up to `end`, which hold no pointer, and no count of an array or flag.
static void spoil(const char *name, call_fn *call, const void *def, size_t size, size_t first, size_t end) {
    static _Alignas(max_align_t) uint8_t copy[LARGEST_DEF];
    uint32_t refusals = 0;
    assert_true(size <= sizeof copy);
    assert_done(call(def));
    for (size_t at = first; at + sizeof(float) <= end; at += sizeof(float)) {
        bool has_taken_one = false;
        for (size_t k = 0; k < sizeof BAD / sizeof *BAD; k++) {
            memcpy(copy, def, size);
            memcpy(copy + at, &BAD[k], sizeof(float));
            bool is_taken = call(copy);
            assert_true(is_taken || (last_error.code == BRUNT_ERROR_ARGUMENT && last_error.message[0]));
            refusals += !is_taken;
            has_taken_one |= is_taken;
            if (is_taken && k < 3 && !keeps_stepping())
                fail_msg("%s, with %g at byte %zu: %s", name, BAD[k], at, last_error.message);
        }
        if (has_taken_one && !keeps_stepping())
            fail_msg("%s, with 0 or -1 at byte %zu: %s", name, at, last_error.message);
    }
    assert_true(refusals > 0);
}

#define SPOIL(call, type, def, first, end)                                                                             \
    spoil(#call, call, &(def), sizeof(def), offsetof(type, first), offsetof(type, end))
#define SPOIL_REST(call, type, def, first) spoil(#call, call, &(def), sizeof(def), offsetof(type, first), sizeof(def))

static int open_town(void **state) {
    (void)state;
    t = town_make();
    town_run(&t, MID_CRASH);
    traffic = brunt_world_traffic(t.world, NULL, NULL);
    crowd = brunt_world_crowd(t.world, NULL, NULL);
    wear = brunt_world_wear(t.world, NULL, NULL);
    return 0;
}

static int close_town(void **state) {
    (void)state;
    town_free(&t);
    return 0;
}

// What is added gets a step, and is then taken out again.
static bool stepped(void) {
    assert_done(brunt_world_step(t.world, STEP, &last_error));
    return true;
}

static bool add_structure(const void *def) {
    brunt_actor_id id = brunt_world_add_structure(t.world, def, &last_error);
    return id.generation && stepped() && brunt_world_remove_actor(t.world, id, &last_error);
}

static bool hit_world(const void *def) {
    return brunt_world_hit(t.world, def, &last_error);
}

static bool change_field(const void *def) {
    return brunt_world_change_field(t.world, t.ids.field, def, &last_error);
}

static bool set_budget(const void *def) {
    return brunt_world_set_budget(t.world, def, &last_error);
}

TEST(of_structures_hits_and_fields) {
    brunt_structure_def structure = brunt_structure_def_default();
    brunt_field_def field = brunt_field_def_default();
    brunt_budget budget = brunt_world_def_default().budget;
    structure.blueprint = assets_of_town()->blueprint;
    structure.pose.position.z = -20;
    SPOIL(add_structure, brunt_structure_def, structure, pose, stress);
    SPOIL_REST(set_budget, brunt_budget, budget, bodies);
    for (brunt_hit_kind kind = BRUNT_HIT_POINT; kind <= BRUNT_HIT_BULLET; kind++) {
        brunt_hit hit = bullet_between((brunt_vec3){-10, 1, 0.5f}, (brunt_vec3){10, 1, 0});
        hit.kind = kind;
        SPOIL_REST(hit_world, brunt_hit, hit, size);
    }
    field.kind = BRUNT_FIELD_FORCE;
    field.pose.position.x = -10;
    field.strength = field.radius = 3;
    SPOIL_REST(change_field, brunt_field_def, field, size);
}

static bool add_car(const void *def) {
    brunt_actor_id id = brunt_traffic_add_car(traffic, def, &last_error);
    return id.generation && stepped() && brunt_traffic_remove_car(traffic, id, &last_error);
}

static bool set_controls(const void *def) {
    return brunt_car_set_controls(traffic, t.ids.car, def, &last_error);
}

static bool set_driver(const void *def) {
    return brunt_car_set_driver(traffic, t.ids.car, def, &last_error);
}

static bool set_slider(const void *def) {
    return brunt_car_set_slider(traffic, t.ids.car, 0, def, &last_error);
}

static bool add_surface(const void *def) {
    brunt_actor_id id = brunt_wear_add_surface(wear, def, &last_error);
    return id.generation && keeps_stepping() && brunt_wear_remove_surface(wear, id, &last_error);
}

TEST(of_cars_and_surfaces) {
    brunt_car_def car = brunt_car_def_default();
    brunt_controls controls = brunt_controls_default();
    brunt_driver_def driver = brunt_driver_def_default();
    brunt_plasticity slider = assets_of_town()->vehicle->def->sensors->slider;
    brunt_worn_def worn = brunt_worn_def_default();
    car.vehicle = assets_of_town()->vehicle;
    car.pose.position.z = -20;
    worn.proxy = assets_of_town()->proxies[1];
    worn.paint = (brunt_vec3){1, 1, 1};
    SPOIL(add_car, brunt_car_def, car, pose, puppet);
    SPOIL_REST(set_controls, brunt_controls, controls, size);
    SPOIL(set_driver, brunt_driver_def, driver, speed, loop);
    SPOIL_REST(set_driver, brunt_driver_def, driver, headway);
    SPOIL_REST(set_slider, brunt_plasticity, slider, mode);
    SPOIL(add_surface, brunt_worn_def, worn, pose, has_open_panes);
}

static bool animate(const void *def) {
    return brunt_character_animate(crowd, t.ids.character, def, false, &last_error);
}

static bool play(const void *def) {
    return brunt_character_play(crowd, t.ids.character, def, &last_error);
}

static bool set_drive(const void *def) {
    return brunt_character_set_drive(crowd, t.ids.character, NULL, BRUNT_SPACE_WORLD, def, &last_error);
}

static bool set_modifier(const void *def) {
    return brunt_character_set_modifier(crowd, t.ids.character, NULL, def, &last_error);
}

static bool add_wound(const void *def) {
    brunt_wounds *wounds = brunt_character_get_status(crowd, t.ids.character)->wounds;
    return brunt_wounds_add(wounds, def, 0, &last_error) != BRUNT_NONE;
}

TEST(of_characters) {
    const brunt_character_status *status = brunt_character_get_status(crowd, t.ids.character);
    brunt_pose pose[MOST_BONES];
    brunt_play_def stagger = brunt_play_def_make(BRUNT_PLAY_STAGGER);
    brunt_drive drive = brunt_drive_make(3, 3);
    brunt_modifier modifier = brunt_modifier_default();
    brunt_wound_def wound = brunt_wound_def_default();
    modifier.has_target = true;
    modifier.target.position = (brunt_vec3){10, 1, 0};
    memcpy(pose, status->pose, assets_of_town()->ragdoll->figure->bone_count * sizeof *pose);
    spoil("animate", animate, pose, sizeof pose, 0, 2 * sizeof *pose);
    SPOIL_REST(play, brunt_play_def, stagger, impulse);
    SPOIL_REST(set_drive, brunt_drive, drive, kind);
    SPOIL(set_modifier, brunt_modifier, modifier, movement, collides);
    SPOIL_REST(set_modifier, brunt_modifier, modifier, target);
    assert_done(set_modifier(&(brunt_modifier){.target.position.x = NAN}) && keeps_stepping());
    SPOIL_REST(add_wound, brunt_wound_def, wound, size);
}

static bool add_shape(const void *def) {
    brunt_shape_id id = brunt_physics_add_shape(t.physics, def, &last_error);
    return id.generation && keeps_stepping() && brunt_physics_remove_shape(t.physics, id, &last_error);
}

static bool change_body(const void *def) {
    return brunt_physics_change_body(t.physics, t.ids.ball, def, &last_error);
}

static bool set_state(const void *def) {
    return brunt_physics_set_state(t.physics, t.ids.ball, def, &last_error);
}

static bool change_joint(const void *def) {
    return brunt_physics_change_joint(t.physics, t.ids.joint, def, &last_error);
}

static bool set_yield(const void *def) {
    return brunt_physics_set_yield(t.physics, t.ids.joint, def, &last_error);
}

static bool add_control(const void *def) {
    brunt_control_id id = brunt_physics_add_control(t.physics, def, &last_error);
    return id.generation && keeps_stepping() && brunt_physics_remove_control(t.physics, id, &last_error);
}

static bool cast(const void *def) {
    return brunt_physics_cast(t.physics, def, &(brunt_cast_hit){0}, &last_error);
}

TEST(of_the_physics) {
    brunt_shape_def form = brunt_shape_def_default();
    brunt_body_def body = brunt_body_def_default();
    brunt_body_state where = {{{21, 3, 0}, BR_NO_TURN}};
    brunt_joint_def joint = *brunt_physics_get_joint_state(t.physics, t.ids.joint, NULL)->def;
    brunt_yield_def yield = *brunt_physics_get_joint_state(t.physics, t.ids.joint, NULL)->yield;
    brunt_control_def control = brunt_control_def_default();
    brunt_cast_def ray = brunt_cast_def_default();
    control.body = t.ids.ball;
    for (form.kind = BRUNT_SHAPE_SPHERE; form.kind <= BRUNT_SHAPE_CAPSULE; form.kind++)
        SPOIL(add_shape, brunt_shape_def, form, size, points);
    SPOIL(change_body, brunt_body_def, body, size, continuous);
    SPOIL(set_state, brunt_body_state, where, pose, awake);
    SPOIL_REST(change_joint, brunt_joint_def, joint, size);
    SPOIL_REST(set_yield, brunt_yield_def, yield, size);
    SPOIL_REST(add_control, brunt_control_def, control, size);
    SPOIL_REST(cast, brunt_cast_def, ray, size);
}

static bool redefine(const void *def) {
    if (!brunt_weapon_redefine(t.weapon, def, &last_error))
        return false;
    brunt_weapon_pull(t.weapon, BRUNT_NONE);
    assert_done(brunt_world_fire(t.world, t.weapon, 0.2f, &last_error));
    return true;
}

TEST(of_weapons) {
    brunt_weapon_def gun = *brunt_standard_weapon("smg");
    SPOIL(redefine, brunt_weapon_def, gun, size, flash);
}

TEST(of_the_step) {
    const float lengths[] = {NAN, INFINITY, -INFINITY, 0, -1, 1e-20f, 1.01f, 1e30f};
    uint64_t hash = town_hash(&t);
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++)
        assert_false(brunt_world_step(t.world, lengths[i], NULL) || brunt_physics_step(t.physics, lengths[i], NULL) ||
                     brunt_traffic_step(traffic, lengths[i], NULL) || brunt_crowd_step(crowd, lengths[i], NULL) ||
                     brunt_wear_step(wear, lengths[i], NULL) || brunt_world_fire(t.world, t.weapon, lengths[i], NULL));
    assert_int_equal(town_hash(&t), hash);
    for (int i = 0; i < 12; i++)
        assert_done(brunt_world_step(t.world, i % 3 ? 1e-6f : 1, &last_error));
    assert_done(keeps_stepping());
}

TEST(ids_that_are_stale_or_of_another_kind) {
    const brunt_actor_id wall = t.ids.wall, car = t.ids.car, character = t.ids.character, pane = t.ids.pane;
    assert_done(brunt_world_remove_actor(t.world, wall, &last_error) &&
                brunt_traffic_remove_car(traffic, car, &last_error) &&
                brunt_crowd_remove_character(crowd, character, &last_error) &&
                brunt_wear_remove_surface(wear, pane, &last_error));
    town_add_wall(&t, (brunt_vec3){-10, 0, 0});
    town_add_car(&t, (brunt_vec3){0, 0, -10}, 0);
    town_add_character(&t, (brunt_vec3){10, 0, 0});
    assert_done(keeps_stepping());
    const brunt_actor_id ids[] = {wall, car, character, pane, t.ids.car_surface, {BRUNT_NONE, BRUNT_NONE}, {0, 2}};
    brunt_pose poses[MOST_BONES] = {0};
    for (const brunt_actor_id *id = ids; id < ids + sizeof ids / sizeof *ids; id++) {
        brunt_hit hit = brunt_hit_default();
        hit.target = *id;
        assert_false(hit_world(&hit) || brunt_world_get_poses(t.world, *id, poses, NULL) ||
                     brunt_world_remove_actor(t.world, *id, NULL) ||
                     brunt_world_save_damage(t.world, *id, NULL, 0, NULL));
        assert_false(brunt_car_get_status(traffic, *id) || brunt_car_puncture(traffic, *id, 0, NULL) ||
                     brunt_character_get_status(crowd, *id) || brunt_crowd_remove_character(crowd, *id, NULL) ||
                     brunt_wear_surface(wear, *id) || brunt_world_structure(t.world, *id));
    }
    assert_done(keeps_stepping());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(of_structures_hits_and_fields, open_town, close_town),
        cmocka_unit_test_setup_teardown(of_cars_and_surfaces, open_town, close_town),
        cmocka_unit_test_setup_teardown(of_characters, open_town, close_town),
        cmocka_unit_test_setup_teardown(of_the_physics, open_town, close_town),
        cmocka_unit_test_setup_teardown(of_weapons, open_town, close_town),
        cmocka_unit_test_setup_teardown(of_the_step, open_town, close_town),
        cmocka_unit_test_setup_teardown(ids_that_are_stale_or_of_another_kind, open_town, close_town),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
