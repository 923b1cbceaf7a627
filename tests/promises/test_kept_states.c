// States that earlier releases wrote must open whole. With KEEP_STATES in the environment it first writes those of this
// version, where they are missing. One that is there is never written again.
#include "state/town.h"

#include "brunt/files.h"

#include <stdio.h>
#include <stdlib.h>

enum { MID_CRASH = 22, LATER = 60, PATH_SIZE = 1024, LARGEST = 1 << 20, ACTORS = 5 };
static const char *const ACTOR_NAMES[ACTORS] = {"structure", "masked-vat", "car", "surface", "wounds"};

static brunt_actor_id actor_at(const town *t, int index) {
    const brunt_actor_id all[ACTORS] = {t->ids.wall, t->ids.exhibit, t->ids.car, t->ids.car_surface, t->ids.character};
    return all[index];
}

static const char *path_of(const char *name, uint32_t version, const char *extension) {
    static char path[PATH_SIZE];
    (void)snprintf(path, sizeof path, SOURCE_DIR "/tests/promises/files/%s-%u.%s", name, version, extension);
    return path;
}

// It lasts until the next call.
static saved read_kept(const char *path) {
    static uint8_t bytes[LARGEST];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    saved s = {bytes, fread(bytes, 1, sizeof bytes, file)};
    (void)fclose(file);
    return s;
}

static void keep(const char *path, saved s) {
    FILE *old = fopen(path, "rb");
    assert_done(old ? fclose(old) == 0 : brunt_write_file(path, s.bytes, s.size, &last_error));
    free(s.bytes);
}

static void keep_this_version(void) {
    town t = town_make();
    saved intact = damage_of(&t, t.ids.car), delta = {malloc(PATH_SIZE)};
    town_run(&t, MID_CRASH);
    keep(path_of("world", BRUNT_STATE_VERSION, "state"), town_save(&t));
    town_run(&t, LATER);
    saved wreck = damage_of(&t, t.ids.car);
    delta.size = brunt_delta_make(intact.bytes, intact.size, wreck.bytes, wreck.size, delta.bytes, PATH_SIZE, NULL);
    keep(path_of("car", BRUNT_COMPACT_VERSION, "delta"), delta);
    keep(path_of("intact-car", BRUNT_COMPACT_VERSION, "damage"), intact);
    for (int i = 0; i < ACTORS; i++)
        keep(path_of(ACTOR_NAMES[i], BRUNT_COMPACT_VERSION, "damage"), damage_of(&t, actor_at(&t, i)));
    free(wreck.bytes);
    town_free(&t);
}

static void assert_all_are_harmed(const town *t) {
    const brunt_car_status *car = brunt_car_get_status(brunt_world_traffic(t->world, NULL, NULL), t->ids.car);
    float deepest = 0;
    for (uint32_t i = 0; i < BRUNT_MAX_SENSORS; i++)
        deepest = fmaxf(deepest, car->pose->dents[i].depth);
    assert_true(deepest > 0.2f && deepest < 1.2f);
    assert_true(brunt_structure_section_count(brunt_world_structure(t->world, t->ids.wall)) > 5);
    assert_true(brunt_masked_vat_standing_count(t->baked) < assets_of_town()->vat->piece_count);
    assert_true(brunt_wear_surface(brunt_world_wear(t->world, NULL, NULL), t->ids.car)->marks.hole_count > 0);
    const brunt_wounds *wounds =
        brunt_character_get_status(brunt_world_crowd(t->world, NULL, NULL), t->ids.character)->wounds;
    assert_true(wounds->count > 0);
    assert_near(brunt_wounds_get(wounds, 0)->spot.position.y, 1.3, 0.1);
}

TEST(a_world_of_each_version_opens_whole_and_goes_on) {
    for (uint32_t version = 1; version <= BRUNT_STATE_VERSION; version++) {
        saved s = read_kept(path_of("world", version, "state"));
        brunt_state_info info;
        town t = town_plan();
        town_open(&t);
        assert_done(brunt_state_describe(s.bytes, s.size, &info, &last_error) &&
                    town_restore(&t, s.bytes, s.size, false));
        assert_true(info.version == version && info.steps == MID_CRASH);
        assert_int_equal(brunt_world_hash(t.world), info.hash);
        assert_all_are_harmed(&t);
        town_run(&t, TOWN_STEPS);
        assert_true(brunt_world_get_stats(t.world)->frozen > 0);
        town_free(&t);
    }
}

TEST(the_compact_states_and_the_delta_of_each_version_load) {
    for (uint32_t version = 1; version <= BRUNT_COMPACT_VERSION; version++) {
        town t = town_make();
        for (int i = 0; i < ACTORS; i++) {
            saved s = read_kept(path_of(ACTOR_NAMES[i], version, "damage"));
            assert_done(brunt_world_load_damage(t.world, actor_at(&t, i), s.bytes, s.size, &last_error));
        }
        assert_all_are_harmed(&t);
        town_free(&t);
        uint8_t old[PATH_SIZE], now[PATH_SIZE];
        saved s = read_kept(path_of("intact-car", version, "damage"));
        size_t size = s.size;
        memcpy(old, s.bytes, size);
        s = read_kept(path_of("car", version, "delta"));
        size = brunt_delta_apply(old, size, s.bytes, s.size, now, sizeof now, &last_error);
        s = read_kept(path_of("car", version, "damage"));
        assert_int_equal(size, s.size);
        assert_memory_equal(now, s.bytes, size);
    }
}

int main(void) {
    if (getenv("KEEP_STATES"))
        keep_this_version();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_of_each_version_opens_whole_and_goes_on),
        cmocka_unit_test(the_compact_states_and_the_delta_of_each_version_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
