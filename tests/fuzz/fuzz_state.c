// Whole worlds, compact states and deltas. Whatever loads is stepped, struck, saved again and destroyed.
#include "base/checksum.h"
#include "base/random.h"
#include "fuzz/fuzz.h"
#include "state/town.h"

#include <stdlib.h>

enum { CHECKSUM_AT = 12, BODY_AT = 16, PACKET_HEAD = 3, DELTA_KIND = 15, STEPS = 3, ROOM = 4096, ACTORS = 6 };

static saved base;
static saved old_damage; // For deltas.

// A small state is quicker to fuzz, and each of its bytes is likelier to be chosen.
static void add_seed(town *t) {
    saved s = town_save(t);
    fuzz_add_seed((fuzz_input){s.bytes, s.size});
}

static void run_for(town *t, int steps) {
    while (steps--)
        fuzz_require(brunt_world_step(t->world, STEP, NULL));
}

static void seed_with_one(int kind) {
    const brunt_vec3 near = {1, 0, 6.5f};
    town t = town_plan();
    town_open(&t);
    town_found(&t);
    if (kind == 0)
        t.ids.wall = town_add_wall(&t, (brunt_vec3){0});
    if (kind == 1)
        t.ids.car = town_add_car(&t, (brunt_vec3){0, 0, 4}, 20);
    if (kind == 2)
        t.ids.character = town_add_character(&t, near);
    town_hit(&t, kind ? bullet_between((brunt_vec3){1, 1.3f, 7.5f}, (brunt_vec3){1, 1.3f, 0})
                      : hit_at((br_vec){1, 0.6, 0}, 1.6, 60e6));
    run_for(&t, 15);
    add_seed(&t);
    town_free(&t);
}

static void list_actors(const town_ids *ids, brunt_actor_id actors[ACTORS]) {
    const brunt_actor_id all[ACTORS] = {ids->wall, ids->exhibit, ids->car, ids->car_surface, ids->character, ids->pane};
    memcpy(actors, all, sizeof all);
}

static void free_bases(void) {
    free(base.bytes);
    free(old_damage.bytes);
}

void fuzz_prepare(void) {
    for (int kind = 0; kind < 3; kind++)
        seed_with_one(kind);
    town t = town_make();
    base = town_save(&t);
    old_damage = damage_of(&t, t.ids.wall);
    town_run(&t, 22);
    add_seed(&t);
    town_run(&t, 60);
    brunt_actor_id actors[ACTORS];
    list_actors(&t.ids, actors);
    for (int i = 0; i < ACTORS; i++) {
        saved s = damage_of(&t, actors[i]);
        fuzz_add_seed((fuzz_input){s.bytes, s.size});
    }
    uint8_t delta[ROOM];
    saved now = damage_of(&t, t.ids.wall);
    fuzz_add_seed(
        fuzz_copy(delta, brunt_delta_make(old_damage.bytes, old_damage.size, now.bytes, now.size, delta, ROOM, NULL)));
    free(now.bytes);
    town_free(&t);
    fuzz_require(atexit(free_bases) == 0);
}

// A world that is absurd may refuse to step, but it must say so.
static void use(town *t) {
    brunt_hit blast = hit_at((br_vec){0, 1, 3}, 30, 30e6),
              bullet = bullet_between((brunt_vec3){-30, 0.8f, 6}, (brunt_vec3){30, 0.8f, 6});
    brunt_state_def def = town_state_def(t);
    brunt_actor_id actors[ACTORS];
    blast.kind = BRUNT_HIT_BLAST;
    for (int i = 0; i < STEPS; i++) {
        brunt_world_fire(t->world, t->weapon, STEP, NULL);
        fuzz_check_outcome(brunt_world_step(t->world, STEP, &last_error), &last_error);
        if (i == 1 && brunt_world_hit(t->world, &bullet, NULL))
            brunt_world_hit(t->world, &blast, NULL);
    }
    brunt_world_save(t->world, &def, NULL, 0, NULL);
    list_actors(&t->ids, actors);
    for (int i = 0; i < ACTORS; i++)
        brunt_world_save_damage(t->world, actors[i], NULL, 0, NULL);
    brunt_world_remove_actor(t->world, t->ids.wall, NULL);
}

static bool load_compact(town *t, fuzz_input input) {
    uint8_t whole[ROOM];
    if (input.size > PACKET_HEAD && input.bytes[0] % (DELTA_KIND + 1) == DELTA_KIND) {
        size_t size =
            brunt_delta_apply(old_damage.bytes, old_damage.size, input.bytes, input.size, whole, ROOM, &last_error);
        return fuzz_check_outcome(size, &last_error);
    }
    if (input.size <= PACKET_HEAD)
        return fuzz_check_outcome(brunt_masked_vat_load_damage(t->baked, 0, input.bytes, input.size, &last_error),
                                  &last_error);
    uint32_t sum = br_checksum(input.bytes + PACKET_HEAD, input.size - PACKET_HEAD) ^ input.bytes[0];
    input.bytes[1] = (uint8_t)sum;
    input.bytes[2] = (uint8_t)(sum >> 8);
    fuzz_require(town_restore(t, base.bytes, base.size, true));
    brunt_actor_id actors[ACTORS];
    list_actors(&t->ids, actors);
    bool loaded = false;
    for (int i = 0; i < ACTORS; i++)
        loaded |= fuzz_check_outcome(brunt_world_load_damage(t->world, actors[i], input.bytes, input.size, &last_error),
                                     &last_error);
    return loaded;
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_input copy = fuzz_copy(input, size);
    town t = town_plan();
    t.physics_def.allocator = *fuzz_allocator();
    t.physics_def.reserve = 0;
    town_open(&t);
    bool is_world = size && input[0] == 'B';
    if (is_world)
        fuzz_repair_checksum(copy, CHECKSUM_AT, BODY_AT);
    bool loaded =
        is_world ? fuzz_check_outcome(town_restore(&t, copy.bytes, size, false), &last_error) : load_compact(&t, copy);
    if (loaded && t.world)
        use(&t);
    town_free(&t);
    free(copy.bytes);
    return loaded;
}

#ifdef FUZZ_OWN_MUTATOR
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

// Nearly any change of length is refused at once, so most changes are made in place, to a byte or to a whole float.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
    static const float FLOATS[] = {0, -1, 1, 1e-30f, 1e-6f, 1e3f, -1e5f, 3e8f, 1e14f, 1e30f, -1e30f};
    br_random random = br_random_for(seed, 0);
    uint64_t choice = br_random_bits(&random) % 8;
    if (size <= BODY_AT + sizeof(float) || bytes[0] != 'B' || choice == 0)
        return LLVMFuzzerMutate(bytes, size, most);
    for (uint64_t changes = 1 + br_random_bits(&random) % 3; changes; changes--) {
        uint8_t *at = bytes + BODY_AT + br_random_bits(&random) % (size - BODY_AT - sizeof(float));
        if (choice < 4)
            memcpy(at, &FLOATS[br_random_bits(&random) % (sizeof FLOATS / sizeof *FLOATS)], sizeof(float));
        else
            *at = (uint8_t)(choice < 6 ? *at ^ 1u << br_random_bits(&random) % 8 : br_random_bits(&random) % 128);
    }
    return size;
}
#endif
