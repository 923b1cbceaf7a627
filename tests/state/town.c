#include "town.h"

#include "base/pose.h"
#include "base/random.h"

#include <stdlib.h>

enum { MOST_BONES = 64, MOST_PIECES = 64, WALK = 1 };
static const brunt_vec3 WALL_AT = {-10, 0, 0}, VAT_AT = {-20, 0, 0}, CHARACTER_AT = {10, 0, 0}, PANE_AT = {15, 0.5f, 0};

// A call that fails for lack of memory must have changed nothing, so it is simply made again.
#define INSIST(t, outcome)                                                                                             \
    while (!(outcome)) {                                                                                               \
        assert_done(last_error.code == BRUNT_ERROR_MEMORY && (t)->refusals++ < 2);                                     \
    }

town town_plan(void) {
    town t = {brunt_physics_def_default(), test_engine(), .max_shards = brunt_wear_def_default().max_shards};
    t.physics_def.max_bodies = 512;
    t.physics_def.max_contacts = 2048;
    return t;
}

void town_open(town *t) {
    const brunt_allocator *allocator = &t->physics_def.allocator;
    INSIST(t, t->physics = brunt_physics_create(t->engine, &t->physics_def, &last_error));
    INSIST(t, t->baked = brunt_masked_vat_create(assets_of_town()->vat, allocator, &last_error));
    INSIST(t, t->weapon = brunt_weapon_create(brunt_standard_weapon("grenade"), 1, allocator, &last_error));
}

// Its shape is removed at once, as a host may do.
static brunt_body_id add_body(town *t, brunt_shape_def form, brunt_body_kind kind, float mass, brunt_vec3 at) {
    brunt_body_def def = brunt_body_def_default();
    brunt_body_id id;
    def.kind = kind;
    def.mass = mass;
    INSIST(t, (def.shape = brunt_physics_add_shape(t->physics, &form, &last_error)).generation);
    INSIST(t, (id = brunt_physics_add_body(t->physics, &def, &(brunt_body_state){{at, BR_NO_TURN}, .awake = true},
                                           &last_error))
                  .generation);
    assert_done(brunt_physics_remove_shape(t->physics, def.shape, &last_error));
    return id;
}

void town_found(town *t) {
    brunt_world_def def = brunt_world_def_default();
    brunt_wear_def wear = brunt_wear_def_default();
    wear.allocator = def.allocator = t->physics_def.allocator;
    wear.grain = 0.2f;
    wear.max_shards = t->max_shards;
    def.budget.bodies = 5;
    def.budget.new_bodies = 4;
    INSIST(t, t->world = brunt_world_create(t->physics, &def, &last_error));
    INSIST(t, brunt_world_wear(t->world, &wear, &last_error));
    shape ground = {0};
    shape_quad(&ground, (br_vec){-40, 0, -40}, (br_vec){-40, 0, 40}, (br_vec){40, 0, 40}, (br_vec){40, 0, -40});
    brunt_mesh mesh = shape_mesh(&ground);
    t->ids.ground = add_body(t, (brunt_shape_def){sizeof(brunt_shape_def), BRUNT_SHAPE_MESH, .mesh = &mesh},
                             BRUNT_BODY_STATIC, 1, (brunt_vec3){0});
    shape_free(&ground);
    brunt_shape_def box = {sizeof box, BRUNT_SHAPE_BOX, .half_size = {1, 1, 1}};
    t->ids.post = add_body(t, box, BRUNT_BODY_STATIC, 1, (brunt_vec3){1.1f, 1, 9});
}

static brunt_structure_def wall_def(brunt_vec3 at) {
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = assets_of_town()->blueprint;
    def.pose.position = at;
    return def;
}

brunt_actor_id town_add_wall(town *t, brunt_vec3 at) {
    brunt_structure_def def = wall_def(at);
    brunt_actor_id id;
    INSIST(t, (id = brunt_world_add_structure(t->world, &def, &last_error)).generation);
    return id;
}

brunt_actor_id town_add_car(town *t, brunt_vec3 at, float speed) {
    brunt_car_def def = brunt_car_def_default();
    brunt_traffic *traffic;
    brunt_actor_id id;
    def.vehicle = assets_of_town()->vehicle;
    def.pose.position = at;
    def.velocity.z = speed;
    INSIST(t, traffic = brunt_world_traffic(t->world, NULL, &last_error));
    INSIST(t, (id = brunt_traffic_add_car(traffic, &def, &last_error)).generation);
    return id;
}

static void walk(brunt_vec3 at, double time, brunt_pose *pose) {
    const brunt_figure *figure = assets_of_town()->ragdoll->figure;
    assert_true(figure->bone_count <= MOST_BONES);
    assert_done(brunt_figure_sample(figure, WALK, time, true, pose, &last_error));
    brunt_figure_resolve(figure, (brunt_pose){at, BR_NO_TURN}, pose, pose);
}

brunt_actor_id town_add_character(town *t, brunt_vec3 at) {
    brunt_pose pose[MOST_BONES];
    brunt_character_def def = brunt_character_def_default();
    brunt_crowd *crowd;
    brunt_actor_id id;
    walk(at, 0, pose);
    def.ragdoll = assets_of_town()->ragdoll;
    def.pose = pose;
    INSIST(t, crowd = brunt_world_crowd(t->world, NULL, &last_error));
    INSIST(t, (id = brunt_crowd_add_character(crowd, &def, &last_error)).generation);
    return id;
}

// A weight on an arm that sags for good, and is drawn aside by a control.
static void add_machinery(town *t) {
    brunt_joint_def joint = brunt_joint_def_default();
    brunt_yield_def yield = brunt_yield_def_default();
    brunt_control_def control = brunt_control_def_default();
    control.body = joint.bodies[1] = t->ids.ball =
        add_body(t, brunt_shape_def_default(), BRUNT_BODY_DYNAMIC, 20, (brunt_vec3){21, 3, 0});
    joint.frames[0].position = (brunt_vec3){20, 3, 0};
    joint.frames[1].position.x = -1;
    yield.turn[2] = (brunt_plasticity){BRUNT_PLASTIC_FREE, 100, 50, 1};
    control.target.position = (brunt_vec3){21, 3, 1};
    control.drive = brunt_drive_make(0.2f, 0);
    INSIST(t, (t->ids.joint = brunt_physics_add_joint(t->physics, &joint, &last_error)).generation);
    INSIST(t, brunt_physics_set_yield(t->physics, t->ids.joint, &yield, &last_error));
    INSIST(t, brunt_physics_add_control(t->physics, &control, &last_error).generation);
}

static void add_traffic(town *t) {
    static const brunt_vec3 PATH[] = {{0, 0, 0}, {0, 0, 15}, {5, 0, 30}};
    brunt_driver_def driver = brunt_driver_def_default();
    driver.path = PATH;
    driver.point_count = 3;
    driver.speed = 20;
    t->ids.car = town_add_car(t, (brunt_vec3){0}, driver.speed);
    INSIST(t, brunt_car_set_driver(brunt_world_traffic(t->world, NULL, NULL), t->ids.car, &driver, &last_error));
    INSIST(t, (t->ids.car_surface = brunt_world_add_car_surface(t->world, t->ids.car, assets_of_town()->proxies[0],
                                                                (brunt_vec3){1, 0, 0}, &last_error))
                  .generation);
}

void town_settle(town *t) {
    town_ids *ids = &t->ids;
    brunt_structure_def puppet = wall_def((brunt_vec3){-10, 0, 20});
    brunt_worn_def pane = brunt_worn_def_default();
    brunt_field_def wind = brunt_field_def_default();
    pane.proxy = assets_of_town()->proxies[1];
    pane.pose.position = PANE_AT;
    wind.kind = BRUNT_FIELD_FORCE;
    wind.shape = BRUNT_FIELD_BOX;
    wind.pose.position = WALL_AT;
    wind.half_size = (brunt_vec3){3, 3, 3};
    wind.strength = wind.direction.x = wind.duration = 1;
    assert_done(brunt_world_remove_actor(t->world, town_add_wall(t, WALL_AT), &last_error));
    ids->wall = town_add_wall(t, WALL_AT);
    ids->character = town_add_character(t, CHARACTER_AT);
    add_traffic(t);
    add_machinery(t);
    INSIST(t, (ids->puppet = brunt_world_add_puppet(t->world, &puppet, &last_error)).generation);
    INSIST(t, (ids->exhibit =
                   brunt_world_add_masked_vat(t->world, t->baked, (brunt_pose){VAT_AT, BR_NO_TURN}, 0, &last_error))
                  .generation);
    INSIST(t,
           (ids->pane = brunt_wear_add_surface(brunt_world_wear(t->world, NULL, NULL), &pane, &last_error)).generation);
    INSIST(t, (ids->field = brunt_world_add_field(t->world, &wind, &last_error)).generation);
}

town town_make(void) {
    town t = town_plan();
    town_open(&t);
    town_found(&t);
    town_settle(&t);
    return t;
}

void town_free(town *t) {
    brunt_world_destroy(t->world);
    brunt_physics_destroy(t->physics);
    brunt_masked_vat_destroy(t->baked);
    brunt_weapon_destroy(t->weapon);
}

void town_hit(town *t, brunt_hit hit) {
    INSIST(t, brunt_world_hit(t->world, &hit, &last_error));
}

brunt_hit bullet_between(brunt_vec3 from, brunt_vec3 to) {
    brunt_hit hit = hit_at(br_widen(from), 0.1, 20e6);
    hit.kind = BRUNT_HIT_BULLET;
    hit.end = to;
    hit.impulse = br_narrow(br_scale(br_unit(br_sub(br_widen(to), br_widen(from))), 70));
    return hit;
}

// They are asked for after a step, so that a save finds them waiting.
static void land_hits(town *t, uint32_t step) {
    brunt_hit blast = hit_at((br_vec){WALL_AT.x + (step > 50 ? -1 : 1), 0.6, 0}, 1.6, 60e6);
    blast.kind = BRUNT_HIT_BLAST;
    blast.speed = 4;
    if (step == 5 || step == 70)
        town_hit(t, blast);
    if (step == 10 || step == 60)
        town_hit(t, bullet_between((brunt_vec3){CHARACTER_AT.x, 1.3f, 5}, (brunt_vec3){CHARACTER_AT.x, 1.3f, -5}));
    if (step == 12)
        town_hit(t, bullet_between((brunt_vec3){PANE_AT.x, 0.8f, 5}, (brunt_vec3){PANE_AT.x, 0.8f, -5}));
    if (step == 3 || step == 40)
        town_hit(t,
                 bullet_between((brunt_vec3){-5, 0.7f, step == 3 ? 1 : 6}, (brunt_vec3){5, 0.7f, step == 3 ? 1 : 6}));
    if (step == 15 || step == 45)
        town_hit(t, hit_at((br_vec){VAT_AT.x + step / 30.0, 2, 0}, 0.4, 20e6));
    if (step == 2)
        brunt_weapon_pull(t->weapon, 1);
}

static void direct(town *t, uint32_t step) {
    brunt_pose pose[MOST_BONES], pieces[MOST_PIECES];
    walk(CHARACTER_AT, (step + 1) * STEP, pose);
    assert_done(
        brunt_character_animate(brunt_world_crowd(t->world, NULL, NULL), t->ids.character, pose, false, &last_error));
    assert_done(brunt_world_get_poses(t->world, t->ids.puppet, pieces, &last_error));
    pieces[0].position.z += 0.01f;
    assert_done(brunt_world_pose_puppet(t->world, t->ids.puppet, pieces, false, &last_error));
    assert_done(brunt_weapon_place(t->weapon, (brunt_pose){{-10, 1, -15}, BR_NO_TURN}, (brunt_vec3){0}, &last_error));
    INSIST(t, brunt_world_fire(t->world, t->weapon, STEP, &last_error));
}

void town_step(town *t) {
    uint32_t step = brunt_world_get_stats(t->world)->steps;
    direct(t, step);
    assert_done(brunt_world_step(t->world, STEP, &last_error));
    land_hits(t, step + 1);
}

void town_run(town *t, uint32_t until) {
    while (brunt_world_get_stats(t->world)->steps < until)
        town_step(t);
}

uint64_t town_hash(const town *t) {
    brunt_body_state ball;
    assert_done(brunt_physics_get_state(t->physics, t->ids.ball, &ball, &last_error));
    const brunt_wounds *wounds =
        brunt_character_get_status(brunt_world_crowd(t->world, NULL, NULL), t->ids.character)->wounds;
    uint64_t hash = br_mix_words(brunt_world_hash(t->world), &ball.pose, sizeof ball.pose);
    hash = br_mix_words(hash, brunt_world_get_stats(t->world)->events, sizeof(uint64_t) * BRUNT_EVENT_KINDS);
    hash = br_mix_words(hash, brunt_masked_vat_mask(t->baked), assets_of_town()->vat->piece_count * sizeof(float));
    hash = br_mix_words(hash, t->weapon->projectiles, t->weapon->projectile_count * sizeof(brunt_projectile));
    return br_mix_words(hash, wounds->texels, (size_t)wounds->count * BRUNT_WOUND_TEXELS * sizeof(float[4]));
}

brunt_state_def town_state_def(town *t) {
    const town_assets *a = assets_of_town();
    return (brunt_state_def){sizeof(brunt_state_def),
                             1,
                             1,
                             1,
                             TOWN_PROXIES,
                             &a->blueprint,
                             &a->vehicle,
                             &a->ragdoll,
                             a->proxies,
                             1,
                             1,
                             &t->baked,
                             &t->weapon,
                             &t->ids,
                             sizeof t->ids,
                             t->physics_def.allocator};
}

saved town_save(town *t) {
    brunt_state_def def = town_state_def(t);
    saved s = {0};
    INSIST(t, s.size = brunt_world_save(t->world, &def, NULL, 0, &last_error));
    s.bytes = malloc(s.size);
    INSIST(t, brunt_world_save(t->world, &def, s.bytes, s.size, &last_error) == s.size);
    return s;
}

bool town_restore(town *t, const void *bytes, size_t size, bool exact) {
    brunt_state_def def = town_state_def(t);
    brunt_state_info info;
    def.exact = exact;
    t->world = brunt_world_restore(t->physics, bytes, size, &def, &last_error);
    if (t->world && brunt_state_describe(bytes, size, &info, &last_error) && info.extra_size == sizeof t->ids)
        memcpy(&t->ids, info.extra, sizeof t->ids);
    return t->world;
}

saved damage_of(const town *t, brunt_actor_id actor) {
    saved s = {NULL, brunt_world_save_damage(t->world, actor, NULL, 0, &last_error)};
    assert_done(s.size);
    s.bytes = malloc(s.size);
    assert_int_equal(brunt_world_save_damage(t->world, actor, s.bytes, s.size, &last_error), s.size);
    return s;
}
