// Every weapon against every kind of target in a world, penetration, and staged fire.
#include "character/stage.h"
#include "playback/scene.h"
#include "surface/sheet.h"

#include "brunt/clusters.h"

typedef enum target { STRUCTURE, MASKED_VAT, CAR, GLASS, CHARACTER, TARGETS } target;

static scene wall;
static brunt_fractured *masonry;
static brunt_blueprint *blueprint;
static brunt_proxy *car_proxy;
static sheet pane;

// Of pieces small enough for a handgun to chip.
static brunt_fractured *make_masonry(void) {
    shape box = {0};
    shape_box(&box, (br_vec){-0.4, 0, -0.15}, (br_vec){0.4, 1.6, 0.15});
    brunt_mesh mesh = shape_mesh(&box);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 800;
    def.hull_points = 16;
    brunt_anchor_def anchors = brunt_anchor_def_default();
    anchors.ground = true;
    brunt_fractured *cut = brunt_fracture(&mesh, &def, &last_error);
    brunt_fractured *anchored = cut ? brunt_anchor(cut, &anchors, &last_error) : NULL;
    brunt_fractured_destroy(cut);
    shape_free(&box);
    return anchored;
}

static int open_all(void **state) {
    shape glass = {0};
    shape_box(&glass, (br_vec){-1, 0.2, -0.003}, (br_vec){1, 2, 0.003});
    pane = make_sheet(glass, BRUNT_SUBSTANCE_PLATE, 32);
    wall = scene_wall(300, 10);
    masonry = make_masonry();
    return sedan_open(state) || mannequin_open(state) ||
           !(blueprint = brunt_blueprint_create(masonry, NULL, &last_error)) ||
           !(car_proxy = brunt_vehicle_proxy(sedan, NULL, &last_error));
}

static int close_all(void **state) {
    brunt_proxy_destroy(car_proxy);
    brunt_blueprint_destroy(blueprint);
    brunt_fractured_destroy(masonry);
    scene_free(&wall);
    free_sheet(&pane);
    return sedan_close(state) || mannequin_close(state);
}

typedef struct range {
    road road;
    brunt_world *world;
    brunt_masked_vat *baked;
    brunt_actor_id car;
    brunt_weapon *weapon;
    brunt_event shots[64];
    uint32_t shot_count;
} range;

static range make_range(const brunt_weapon_def *def, brunt_vec3 grip, brunt_vec3 aim) {
    range r = {plain_road()};
    assert_done((r.world = brunt_world_create(r.road.physics, NULL, &last_error)) &&
                (r.weapon = brunt_weapon_create(def, 9, NULL, &last_error)) &&
                brunt_weapon_place(r.weapon, brunt_weapon_aim(def, grip, aim, (brunt_vec3){0, -9.81f, 0}),
                                   (brunt_vec3){0}, &last_error));
    return r;
}

static void free_range(range *r) {
    brunt_weapon_destroy(r->weapon);
    brunt_world_destroy(r->world);
    brunt_masked_vat_destroy(r->baked);
    road_free(&r->road);
}

// Each has its near side at about this z, facing +Z.
static void add_target(range *r, target kind, float z) {
    brunt_pose pose = {{0, 0, z - 0.15f}, BR_NO_TURN};
    brunt_actor_id id = {0};
    if (kind == STRUCTURE) {
        brunt_structure_def def = brunt_structure_def_default();
        def.blueprint = blueprint;
        def.pose = pose;
        def.material = BRUNT_MATTER_BRICK;
        id = brunt_world_add_structure(r->world, &def, &last_error);
    } else if (kind == MASKED_VAT) {
        r->baked = brunt_masked_vat_create(wall.vat, NULL, &last_error);
        id = brunt_world_add_masked_vat(r->world, r->baked, pose, BRUNT_MATTER_WOOD, &last_error);
    } else if (kind == CAR) {
        brunt_car_def def = car_at(sedan, 0, z - 0.9f, BR_PI / 2, 0);
        r->car = brunt_traffic_add_car(brunt_world_traffic(r->world, NULL, &last_error), &def, &last_error);
        id = brunt_world_add_car_surface(r->world, r->car, car_proxy, sedan->paint, &last_error);
    } else if (kind == GLASS) {
        brunt_worn_def def = brunt_worn_def_default();
        def.proxy = pane.proxy;
        def.pose = pose;
        id = brunt_wear_add_surface(brunt_world_wear(r->world, NULL, &last_error), &def, &last_error);
    } else {
        posed p = pose_in(mannequin, IDLE, 0);
        brunt_character_def def = brunt_character_def_default();
        for (uint32_t i = 0; i < mannequin->bone_count; i++)
            p.bones[i] = br_pose_mul(pose, p.bones[i]);
        def.ragdoll = mannequin_doll;
        def.pose = p.bones;
        id = brunt_crowd_add_character(brunt_world_crowd(r->world, NULL, &last_error), &def, &last_error);
    }
    assert_done(id.generation);
}

// Returns the counts of the events so far.
static const uint64_t *fire(range *r, uint32_t rounds, int steps) {
    brunt_weapon_pull(r->weapon, rounds);
    for (int i = 0; i < steps; i++) {
        assert_done(brunt_world_fire(r->world, r->weapon, STEP, &last_error) &&
                    brunt_world_step(r->world, STEP, &last_error));
        for (uint32_t k = 0; k < brunt_world_event_count(r->world); k++)
            if (brunt_world_event(r->world, k)->kind == BRUNT_EVENT_SHOT && r->shot_count < 64)
                r->shots[r->shot_count++] = *brunt_world_event(r->world, k);
    }
    return brunt_world_get_stats(r->world)->events;
}

// The target stands away from the origin, so that its rest space is not the world's.
TEST(a_shot_names_its_piece_and_its_frame_as_a_harmless_ray_does) {
    const brunt_vec3 from = {0.1f, 1.2f, 3}, travel = {0, 0, -9};
    for (target kind = STRUCTURE; kind <= MASKED_VAT; kind++) {
        range r = make_range(brunt_standard_weapon("handgun"), from, (brunt_vec3){0});
        brunt_decal_site site, floor;
        brunt_hit bullet = {sizeof bullet, BRUNT_HIT_BULLET, from, {0.1f, 1.2f, -6}, .radius = 0.01f};
        add_target(&r, kind, -2);
        add_target(&r, CHARACTER, 0);
        assert_true(brunt_world_find_site(r.world, from, travel, &site) && site.position.z < -1);
        assert_true(brunt_world_find_site(r.world, from, (brunt_vec3){0, -2, 0}, &floor));
        assert_true(floor.body.generation && !floor.actor.generation && floor.normal.y > 0.99f);
        assert_false(brunt_world_find_site(r.world, from, (brunt_vec3){0, 2, 0}, &floor));
        bullet.position.z = -1;
        assert_done(brunt_world_hit(r.world, &bullet, &last_error));
        fire(&r, 0, 1);
        const brunt_event *shot = r.shots;
        assert_true(r.shot_count == 1 && shot->actor.index == site.actor.index && shot->piece > 0);
        assert_true(shot->frame.position.z == site.frame.position.z && !shot->body.generation);
        assert_near(shot->frame.position.z, -2.15, 1e-5);
        if (kind == STRUCTURE)
            assert_near(
                distance_between(brunt_fractured_piece(masonry, shot->piece)->center, (brunt_vec3){0.1f, 1.2f, 0.15f}),
                0, 0.1);
        free_range(&r);
    }
}

TEST(each_weapon_damages_each_kind_of_target) {
    const brunt_event_kind signs[TARGETS] = {BRUNT_EVENT_BREAK, BRUNT_EVENT_BREAK, BRUNT_EVENT_IMPACT,
                                             BRUNT_EVENT_SHATTER, BRUNT_EVENT_WOUND};
    const uint32_t matters[TARGETS] = {BRUNT_MATTER_BRICK, BRUNT_MATTER_WOOD, BRUNT_MATTER_METAL, 0,
                                       BRUNT_MATTER_FLESH};
    for (uint32_t i = 0; brunt_standard_weapon_name(i); i++) {
        brunt_weapon_def def = *brunt_standard_weapon(brunt_standard_weapon_name(i));
        def.fuse = 0.06f;
        for (target kind = 0; kind < TARGETS; kind++) {
            float height = kind == CAR ? 0.6f : 1.25f,
                  distance = def.kind == BRUNT_KIND_BLADE ? def.range - 0.05f : 1.5f;
            range r = make_range(&def, (brunt_vec3){0, height, distance}, (brunt_vec3){0, height, 0});
            add_target(&r, kind, 0);
            const uint64_t *events = fire(&r, 1, 5);
            if (!events[signs[kind]])
                fail_msg("The %s does nothing to target %d.", brunt_standard_weapon_name(i), kind);
            assert_int_equal(events[BRUNT_EVENT_BLAST], def.kind == BRUNT_KIND_THROWN);
            // What goes through lands on the ground, whose events come first.
            const brunt_event *shot = &r.shots[r.shot_count ? r.shot_count - 1 : 0];
            assert_true(def.kind != BRUNT_KIND_GUN || (shot->tag == 9 && shot->normal.z > 0));
            assert_true(def.kind != BRUNT_KIND_GUN || shot->material == matters[kind]);
            assert_true(kind != MASKED_VAT || brunt_masked_vat_standing_count(r.baked) < wall.vat->piece_count);
            free_range(&r);
        }
    }
}

// Of a character behind a shield, and how far the tracer goes.
static bool is_wounded_through(target shield, float penetration, float *reach) {
    brunt_weapon_def def = *brunt_standard_weapon("rifle");
    def.penetration = penetration;
    def.spread = 0;
    range r = make_range(&def, (brunt_vec3){0, 1.25f, 3}, (brunt_vec3){0, 1.25f, 0});
    add_target(&r, shield, 0);
    add_target(&r, CHARACTER, -2);
    fire(&r, 1, 1);
    *reach = brunt_weapon_cue(r.weapon, 2)->reach;
    bool is_wounded = false;
    for (uint32_t i = 0; i < r.shot_count; i++)
        is_wounded |= r.shots[i].material == BRUNT_MATTER_FLESH && r.shots[i].position.z < -1.5f;
    free_range(&r);
    return is_wounded;
}

TEST(a_bullet_goes_through_as_much_as_its_penetration_and_its_tracer_stops_with_it) {
    const target shields[] = {STRUCTURE, MASKED_VAT, CHARACTER};
    for (int i = 0; i < 3; i++) {
        float thickness = shields[i] == CHARACTER ? 0.15f : 0.3f, reach = 0;
        assert_false(is_wounded_through(shields[i], thickness - 0.03f, &reach));
        assert_near(reach, 2.36, 0.08);
        assert_true(is_wounded_through(shields[i], thickness + 0.03f, &reach));
        assert_near(reach, 4.36, 0.08);
    }
}

TEST(a_grenade_bounces_off_a_wall_and_goes_off_on_the_ground) {
    brunt_weapon_def def = *brunt_standard_weapon("grenade");
    def.fuse = 2;
    range r = make_range(&def, (brunt_vec3){0, 1, 3}, (brunt_vec3){0, 1, 0});
    road_block(&r.road, (brunt_vec3){0, 1, -0.05f}, (brunt_vec3){2, 1, 0.05f});
    assert_int_equal(fire(&r, 1, 119)[BRUNT_EVENT_BLAST], 0);
    assert_true(r.weapon->projectiles->pose.position.z > 0.3f);
    assert_near(r.weapon->projectiles->pose.position.y, 0.04, 0.01);
    assert_int_equal(fire(&r, 0, 3)[BRUNT_EVENT_BLAST], 1);
    free_range(&r);
}

TEST(an_explosive_round_bursts_where_it_stops_and_not_in_the_air) {
    brunt_weapon_def def = *brunt_standard_weapon("rifle");
    def.blast = 10;
    for (int misses = 0; misses < 2; misses++) {
        range r = make_range(&def, (brunt_vec3){0, 1, 3}, (brunt_vec3){0, misses ? 9 : 1, 0});
        road_block(&r.road, (brunt_vec3){0, 1, -0.5f}, (brunt_vec3){2, 1, 0.5f});
        assert_int_equal(fire(&r, 1, 3)[BRUNT_EVENT_BLAST], !misses);
        free_range(&r);
    }
}

TEST(staged_impacts_land_inside_the_view_while_the_tracers_leave_the_gun) {
    brunt_weapon_def def = *brunt_standard_weapon("smg");
    def.rate = 60;
    br_random random = br_random_for(1, 0);
    for (int view = 0; view < 12; view++) {
        const brunt_vec3 grip = {40, 2, 40};
        range r = make_range(&def, grip, (brunt_vec3){40, 50, 0});
        brunt_staging staging = brunt_staging_default();
        br_vec eye = br_add((br_vec){0, 2.2, 0}, br_random_in_cube(&random)), way = br_on_circle(view / 12.0);
        staging.lens = brunt_lens_make(br_narrow(eye), br_narrow((br_vec){5 * way.x, 0, 5 * way.y}),
                                       (float)br_random_between(&random, 0.5, 1.2), 1.6f);
        road_block(&r.road, br_narrow((br_vec){4 * way.x, 0.3, 4 * way.y}), (brunt_vec3){0.5f, 0.3f, 0.5f});
        assert_done(brunt_weapon_stage(r.weapon, &staging, &last_error));
        fire(&r, BRUNT_NONE, 30);
        assert_int_equal(r.shot_count, 30);
        for (uint32_t i = 0; i < r.shot_count; i++) {
            brunt_vec3 seen = brunt_lens_project(&staging.lens, r.shots[i].position);
            assert_true(seen.z > 0 && fmaxf(fabsf(seen.x), fabsf(seen.y)) < staging.fill + 1e-3f);
            assert_true(br_dot(br_widen(r.shots[i].normal), br_sub(eye, br_widen(r.shots[i].position))) > 0);
        }
        const brunt_cue *tracer = brunt_weapon_cue(r.weapon, 2);
        assert_true(distance_between(tracer->position, grip) < 0.5 && tracer->direction.y > 0.7f);
        free_range(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_names_its_piece_and_its_frame_as_a_harmless_ray_does),
        cmocka_unit_test(each_weapon_damages_each_kind_of_target),
        cmocka_unit_test(a_bullet_goes_through_as_much_as_its_penetration_and_its_tracer_stops_with_it),
        cmocka_unit_test(a_grenade_bounces_off_a_wall_and_goes_off_on_the_ground),
        cmocka_unit_test(an_explosive_round_bursts_where_it_stops_and_not_in_the_air),
        cmocka_unit_test(staged_impacts_land_inside_the_view_while_the_tracers_leave_the_gun),
    };
    return cmocka_run_group_tests(tests, open_all, close_all);
}
