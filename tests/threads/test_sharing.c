// What the headers allow on several threads at once. `make sanitize-threads` runs it under ThreadSanitizer.
#include "state/town.h"

#include "brunt/threads.h"

enum { WORLDS = 3, STEPS = 40 };

typedef struct lone_world {
    town t;
    uint64_t hash;
    size_t state_size;
} lone_world;

// It keeps clear of the town's own error, which is shared.
static void live(void *context, uint32_t index, uint32_t worker) {
    lone_world *own = (lone_world *)context + index;
    brunt_state_def def = town_state_def(&own->t);
    brunt_hit hits[] = {
        hit_at((br_vec){-10, 1, 0}, 2, 60e6), bullet_between((brunt_vec3){10, 1.3f, 5}, (brunt_vec3){10, 1.3f, -5}),
        bullet_between((brunt_vec3){15, 0.8f, 5}, (brunt_vec3){15, 0.8f, -5}), hit_at((br_vec){-20, 1, 0}, 1, 60e6)};
    bool well = true;
    (void)worker;
    for (size_t i = 0; i < sizeof hits / sizeof *hits; i++)
        well = well && brunt_world_hit(own->t.world, &hits[i], NULL);
    for (int step = 0; step < STEPS; step++)
        well = well && brunt_world_step(own->t.world, STEP, NULL);
    own->hash = well ? brunt_world_hash(own->t.world) : 0;
    own->state_size = brunt_world_save(own->t.world, &def, NULL, 0, NULL);
}

TEST(worlds_on_their_own_threads_share_their_assets) {
    lone_world worlds[WORLDS];
    for (int i = 0; i < WORLDS; i++)
        worlds[i] = (lone_world){town_make()};
    brunt_thread_pool *pool = brunt_thread_pool_create(WORLDS, &last_error);
    brunt_tasks tasks = brunt_thread_pool_tasks(pool);
    tasks.run(tasks.user, WORLDS, live, worlds);
    brunt_thread_pool_destroy(pool);
    for (int i = 0; i < WORLDS; i++) {
        assert_true(worlds[i].hash && worlds[i].hash == worlds[0].hash && worlds[i].state_size);
        town_free(&worlds[i].t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(worlds_on_their_own_threads_share_their_assets)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
