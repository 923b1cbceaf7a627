// One of everything in one world, and a script in which a wall falls, a car crashes and a character is shot at once.
#ifndef TEST_TOWN_H
#define TEST_TOWN_H

#include "brunt/compact.h"
#include "brunt/fields.h"
#include "brunt/joints.h"
#include "brunt/state.h"
#include "structure/models.h"
#include "support/engine.h"

#define STEP (1.0f / 60)
enum { TOWN_STEPS = 150, TOWN_PROXIES = 2 };

// They are made at the first call, and last as long as the program.
typedef struct town_assets {
    const brunt_blueprint *blueprint;
    const brunt_vehicle *vehicle;
    const brunt_ragdoll *ragdoll;
    const brunt_proxy *proxies[TOWN_PROXIES]; // The car's, and a pane's.
    const brunt_vat *vat;
    uint32_t piece_count;
} town_assets;

const town_assets *assets_of_town(void);

// All that the host remembers, which goes into a state as its `extra`.
typedef struct town_ids {
    brunt_actor_id wall, puppet, exhibit, car, car_surface, character, pane;
    brunt_body_id ground, post, ball;
    brunt_joint_id joint;
    brunt_field_id field;
} town_ids;

typedef struct town {
    brunt_physics_def physics_def;
    const brunt_physics_backend *engine;
    brunt_physics *physics;
    brunt_world *world;
    brunt_masked_vat *baked;
    brunt_weapon *weapon;
    town_ids ids;
    uint32_t max_shards;
    uint32_t refusals; // Calls that failed for lack of memory, and were made again.
} town;

// With the default physics, on the engine of the test, and nothing made yet.
town town_plan(void);
// The physics, the Masked VAT and the weapon.
void town_open(town *t);
// Then the world, with only its ground.
void town_found(town *t);
// Then all the rest.
void town_settle(town *t);
town town_make(void);
void town_free(town *t);

brunt_actor_id town_add_wall(town *t, brunt_vec3 at);
brunt_actor_id town_add_car(town *t, brunt_vec3 at, float speed);
brunt_actor_id town_add_character(town *t, brunt_vec3 at);
void town_hit(town *t, brunt_hit hit);
brunt_hit bullet_between(brunt_vec3 from, brunt_vec3 to);

// One step of the script, by the world's own count.
void town_step(town *t);
void town_run(town *t, uint32_t until);
// Of the world, and of what its hash leaves out: the host's bodies, the Masked VAT, the weapon and the wounds.
uint64_t town_hash(const town *t);

typedef struct saved {
    uint8_t *bytes; // From malloc.
    size_t size;
} saved;

brunt_state_def town_state_def(town *t);
saved town_save(town *t);
// Into one that is open and has no world. It may fail, with `last_error`.
bool town_restore(town *t, const void *bytes, size_t size, bool exact);
saved damage_of(const town *t, brunt_actor_id actor);

#endif
