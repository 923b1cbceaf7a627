// The solver, its flipbooks, and their files.
#include "base/vec.h"
#include "brunt/export.h"
#include "support/hooks.h"
#include "support/test.h"

#include <stdio.h>

enum { FUEL, HEAT, SOOT, SWELL };
enum { LIGHT, TEMPERATURE, SIDE, OPACITY };

// Of the fastest flow, across one cell. docs/pyro.md states it.
static const double TOLERANCE = 1e-4;

static brunt_error error;

static brunt_pyro_def small_def(brunt_pyro_preset preset) {
    brunt_pyro_def def = brunt_pyro_def_default();
    def.preset = preset;
    def.grid = 24;
    def.frames = 16;
    def.side = 128;
    return def;
}

static brunt_flipbook *bake(brunt_pyro_def def) {
    brunt_pyro *pyro = brunt_pyro_create(&def, &error);
    brunt_flipbook *book = pyro ? brunt_pyro_bake(pyro, &error) : NULL;
    brunt_pyro_destroy(pyro);
    return book;
}

typedef struct survey {
    double divergence, unasked, fastest, rising, gas[3];
} survey;

static survey survey_of(const brunt_pyro *pyro) {
    size_t n = pyro->grid, strides[3] = {1, n + 2, (n + 2) * (n + 2)};
    survey s = {0};
    for (size_t cell = 0; cell < n * n * n; cell++) {
        size_t i = 1 + cell % n + (1 + cell / n % n) * strides[1] + (1 + cell / n / n) * strides[2];
        double outflow = 0;
        for (size_t k = 0; k < 3; k++) {
            outflow += pyro->velocities[k][i + strides[k]] - pyro->velocities[k][i];
            s.fastest = fmax(s.fastest, fabsf(pyro->velocities[k][i]));
            s.gas[k] += pyro->gas[4 * i + k];
        }
        s.divergence = fmax(s.divergence, fabs(outflow));
        s.unasked = fmax(s.unasked, fabs(outflow - pyro->gas[4 * i + SWELL] / (double)n));
        s.rising += pyro->velocities[1][i] * pyro->gas[4 * i + SOOT];
    }
    return s;
}

TEST(the_flow_has_no_divergence_but_what_burning_asks_for) {
    for (brunt_pyro_preset preset = 0; preset < BRUNT_PYRO_PRESETS; preset++) {
        brunt_pyro_def def = small_def(preset);
        brunt_pyro *pyro = brunt_pyro_create(&def, &error);
        assert_non_null(pyro);
        for (int i = 0; i < 45; i++) {
            brunt_pyro_step(pyro);
            survey s = survey_of(pyro);
            assert_true(s.fastest > 0.05 && s.unasked < TOLERANCE * s.fastest);
            assert_true(preset == BRUNT_PYRO_FIRE || i > 0 || s.divergence > 0.1 * s.fastest);
            assert_true(i < 44 || s.divergence < TOLERANCE * s.fastest);
        }
        assert_true(pyro->worst_divergence > 0 && pyro->worst_divergence < TOLERANCE);
        brunt_pyro_destroy(pyro);
    }
}

static survey explode(brunt_pyro_def def, int steps) {
    brunt_pyro *pyro = brunt_pyro_create(&def, &error);
    assert_non_null(pyro);
    for (int i = 0; i < steps; i++)
        brunt_pyro_step(pyro);
    survey s = survey_of(pyro);
    brunt_pyro_destroy(pyro);
    return s;
}

TEST(fuel_becomes_heat_and_soot_which_rises_and_curls) {
    brunt_pyro_def def = small_def(BRUNT_PYRO_EXPLOSION);
    survey early = explode(def, 2), late = explode(def, 30);
    assert_true(late.gas[FUEL] < early.gas[FUEL] / 50 && late.gas[SOOT] > 3 * early.gas[SOOT]);
    assert_true(late.gas[HEAT] / late.gas[SOOT] < early.gas[HEAT] / early.gas[SOOT] / 3);
    def.buoyancy = 0;
    survey weightless = explode(def, 30);
    // Without lift, what rose with the first swell rolls back down.
    assert_true(late.rising > fabs(weightless.rising) && weightless.rising <= 0);
    def.vorticity = 4;
    assert_true(explode(def, 30).fastest > 1.5 * weightless.fastest);
}

// Its mean opacity, the means of its other channels by that, and its middle from -1 to 1. Fails if its rim shows.
static br_vec measure(const brunt_flipbook *book, uint32_t frame, double means[4]) {
    uint32_t side = book->width / book->columns;
    br_vec middle = {0};
    memset(means, 0, 4 * sizeof *means);
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t x = i % side, y = i / side;
        const uint8_t *pixel = book->pixels + 4 * ((size_t)(frame / book->columns * side + y) * book->width +
                                                   (size_t)(frame % book->columns) * side + x);
        double opacity = pixel[OPACITY] / 255.0;
        assert_true(opacity == 0 || (x && y && x + 1 < side && y + 1 < side));
        for (int k = 0; k < 4; k++)
            means[k] += opacity * (k == OPACITY ? 1 : pixel[k] / 255.0);
        middle = br_add_scaled(middle, (br_vec){(2 * x + 1.0) / side - 1, (2 * y + 1.0) / side - 1, 0}, opacity);
    }
    middle = br_scale(middle, 1 / means[OPACITY]);
    for (int k = 0; k < 4; k++)
        means[k] /= k == OPACITY ? side * side : means[OPACITY];
    return middle;
}

TEST(an_explosion_stays_centred_and_fills_its_frames_as_it_grows_rises_and_turns_to_smoke) {
    brunt_flipbook *book = bake(small_def(BRUNT_PYRO_EXPLOSION));
    assert_non_null(book);
    assert_true(book->width == 128 && book->columns == 4 && book->frame_count == 16 && !book->loops);
    double temperatures[16];
    for (uint32_t frame = 0; frame < 16; frame++) {
        double means[4];
        assert_near(br_length(measure(book, frame, means)), 0, 0.2);
        assert_true(means[OPACITY] > 0.15 && means[LIGHT] > 0.15 && means[LIGHT] < 0.9);
        temperatures[frame] = means[TEMPERATURE];
    }
    assert_true(temperatures[0] > 0.5 && temperatures[7] < temperatures[0] / 2 && temperatures[15] < 0.1);
    assert_true(book->framings[15].side > 1.5 * book->framings[0].side &&
                book->framings[15].y > book->framings[0].y + 0.1);
    brunt_flipbook_destroy(book);
}

TEST(a_fire_keeps_burning_and_dust_is_cold) {
    brunt_flipbook *fire = bake(small_def(BRUNT_PYRO_FIRE)), *dust = bake(small_def(BRUNT_PYRO_DUST));
    assert_true(fire && dust && fire->loops);
    for (uint32_t frame = 0; frame < 16; frame++) {
        double hot[4], cold[4];
        measure(fire, frame, hot);
        measure(dust, frame, cold);
        assert_true(hot[TEMPERATURE] > 0.2 && cold[TEMPERATURE] == 0);
    }
    brunt_flipbook_destroy(fire);
    brunt_flipbook_destroy(dust);
}

static bool is_same(const brunt_flipbook *a, const brunt_flipbook *b) {
    assert_true(a && b && a->width == b->width && a->height == b->height && a->frame_count == b->frame_count);
    return memcmp(a->pixels, b->pixels, 4 * (size_t)a->width * a->height) == 0 && a->packing == b->packing &&
           a->loops == b->loops;
}

TEST(the_bits_depend_on_the_seed_and_not_on_the_threads_and_come_back_from_the_files) {
    brunt_pyro_def def = small_def(BRUNT_PYRO_SMOKE);
    def.grid = 16;
    brunt_flipbook *books[4] = {bake(def)};
    def.tasks = test_backward_tasks();
    books[1] = bake(def);
    def.seed = 2;
    books[2] = bake(def);
    assert_true(brunt_export_flipbook(books[0], "smoke", NULL, &error));
    books[3] = brunt_flipbook_read("smoke/flipbook.json", NULL, &error);
    assert_true(is_same(books[0], books[1]) && !is_same(books[0], books[2]) && is_same(books[0], books[3]));
    assert_memory_equal(books[0]->framings, books[3]->framings, 16 * sizeof(brunt_framing));
    for (int i = 0; i < 4; i++)
        brunt_flipbook_destroy(books[i]);
}

TEST(a_standard_flipbook_is_taken_from_the_cache) {
    brunt_flipbook *grey = brunt_flipbook_recall("flash", NULL, NULL, NULL, &error);
    char folder[64];
    (void)snprintf(folder, sizeof folder, "cache/dust-%s", brunt_version());
    assert_true(brunt_export_flipbook(grey, folder, NULL, &error));
    brunt_flipbook *planted = brunt_flipbook_recall("dust", "cache", NULL, NULL, &error);
    assert_true(is_same(grey, planted));
    assert_null(brunt_flipbook_recall("../dust", "cache", NULL, NULL, &error));
    brunt_flipbook_destroy(grey);
    brunt_flipbook_destroy(planted);
}

static bool cancel(void *user, float done) {
    (void)user;
    return done < 0.1f;
}

TEST(it_refuses_bad_settings_can_be_cancelled_and_survives_lack_of_memory) {
    brunt_pyro_def def = small_def(BRUNT_PYRO_DUST);
    def.grid = 20;
    assert_null(bake(def));
    assert_contains(error.message, "multiple of 8");
    def.grid = 16;
    def.progress = cancel;
    for (size_t call = 1; error.code != BRUNT_ERROR_CANCELLED; call++) {
        test_heap heap = {.fail_at = call};
        def.allocator = test_allocator(&heap);
        assert_null(bake(def));
        assert_true(heap.live_bytes == 0 && (error.code == BRUNT_ERROR_MEMORY || call > 10));
    }
}

TEST(a_hosts_own_flipbook_is_checked_and_copied_whole) {
    uint8_t pixels[4 * 2 * 4] = {[31] = 7};
    brunt_framing framings[2] = {{0, 0, 1}, {0, 0.5f, 2}};
    brunt_flipbook own = brunt_flipbook_default();
    own.width = 4;
    own.height = own.columns = own.frame_count = 2;
    own.pixels = pixels;
    own.framings = framings;
    brunt_flipbook *copy = brunt_flipbook_copy(&own, NULL, &error);
    assert_non_null(copy);
    assert_true(copy->pixels != pixels && copy->framings != framings && copy->frame_count == 2);
    assert_memory_equal(copy->pixels, pixels, sizeof pixels);
    assert_near(copy->framings[1].side, 2, 0);
    brunt_flipbook_destroy(copy);
    own.frame_count = 3;
    assert_null(brunt_flipbook_copy(&own, NULL, &error));
    assert_int_equal(error.code, BRUNT_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_flow_has_no_divergence_but_what_burning_asks_for),
        cmocka_unit_test(fuel_becomes_heat_and_soot_which_rises_and_curls),
        cmocka_unit_test(an_explosion_stays_centred_and_fills_its_frames_as_it_grows_rises_and_turns_to_smoke),
        cmocka_unit_test(a_fire_keeps_burning_and_dust_is_cold),
        cmocka_unit_test(the_bits_depend_on_the_seed_and_not_on_the_threads_and_come_back_from_the_files),
        cmocka_unit_test(a_standard_flipbook_is_taken_from_the_cache),
        cmocka_unit_test(a_hosts_own_flipbook_is_checked_and_copied_whole),
        cmocka_unit_test(it_refuses_bad_settings_can_be_cancelled_and_survives_lack_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
