// The .brunt format, and what holds for every step: no leak when memory runs out, and the same bits on any threads.
#include "fixtures.h"
#include "support/hooks.h"
#include "workshop.h"

#include "base/random.h"
#include "brunt/asset.h"

#include <stdio.h>
#include <stdlib.h>

static brunt_fractured *sample(void) {
    return made(run_workshop(BRUNT_PATTERN_RADIAL, (brunt_allocator){0}, (brunt_tasks){0}, &last_error));
}

// Bit by bit, so that it shares nothing with the library's.
static void seal(uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 8 * 16; i < 8 * size; i++)
        sum = sum >> 1 ^ ((sum ^ bytes[i / 8] >> i % 8) & 1 ? 0xedb88320u : 0);
    for (int i = 0; i < 4; i++)
        bytes[12 + i] = (uint8_t)(~sum >> 8 * i);
}

static void assert_saves_as(const brunt_fractured *model, const uint8_t *expected, size_t expected_size) {
    size_t size;
    uint8_t *bytes = save_asset(model, &size);
    assert_int_equal(size, expected_size);
    assert_memory_equal(bytes, expected, size);
    free(bytes);
}

TEST(a_model_comes_back_whole_from_unaligned_bytes) {
    brunt_fractured *model = sample();
    size_t size;
    uint8_t *bytes = save_asset(model, &size);
    memmove(bytes + 1, bytes, size);
    brunt_fractured *loaded = made(brunt_fractured_load(bytes + 1, size, NULL, &last_error));
    seal(bytes + 1, size);
    assert_saves_as(loaded, bytes + 1, size);
    assert_true(hash_of(loaded) == hash_of(model));
    assert_true(loaded->cluster_count == model->cluster_count && loaded->level_count == 2 &&
                loaded->embedded_count > 0);
    assert_memory_equal(loaded->atlas.masks, model->atlas.masks, 4 * 48 * 48);
    assert_memory_equal(brunt_fractured_embedded(loaded, 0), brunt_fractured_embedded(model, 0),
                        sizeof(brunt_embedded));
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *a = brunt_fractured_piece(loaded, i), *b = brunt_fractured_piece(model, i);
        assert_true(a->anchored == b->anchored && a->cluster == b->cluster && a->hull_count == b->hull_count);
        assert_memory_equal(&a->bounds, &b->bounds, sizeof a->bounds);
        assert_memory_equal(a->is_cut, b->is_cut, a->mesh.triangle_count);
    }
    assert_bonds_listed(loaded);
    brunt_fractured_destroy(made(brunt_fracture_piece(loaded, 0, NULL, &last_error)));
    brunt_fractured_destroy(model);
    brunt_fractured_destroy(loaded);
    free(bytes);
}

TEST(materials_keep_their_names_and_a_short_buffer_is_left_alone) {
    brunt_fractured *model = sample();
    brunt_material stone = brunt_material_default();
    stone.name = "grès \"rose\"\n";
    brunt_model source = {.materials = (const brunt_material *[]){&stone}, .material_count = 1};
    size_t size = brunt_fractured_save(model, &source, NULL, 0, NULL);
    uint8_t *bytes = calloc(size, 1);
    assert_non_null(bytes);
    assert_int_equal(brunt_fractured_save(model, &source, bytes, size - 1, NULL), size);
    assert_int_equal(bytes[0], 0);
    brunt_fractured_save(model, &source, bytes, size, NULL);
    brunt_fractured *loaded = made(brunt_fractured_load(bytes, size, NULL, &last_error));
    assert_string_equal(loaded->material_names[0], stone.name);
    assert_saves_as(loaded, bytes, size);
    assert_int_equal(brunt_fractured_save(NULL, NULL, NULL, 0, NULL), 0);
    brunt_fractured_destroy(model);
    brunt_fractured_destroy(loaded);
    free(bytes);
}

// It was written by the first release, and must never be made again.
TEST(a_file_of_version_1_opens) {
    static uint8_t bytes[1 << 17];
    FILE *file = fopen(SOURCE_DIR "/tests/fracture/version-1.brunt", "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    assert_int_equal(fclose(file), 0);
    brunt_fractured *model = made(brunt_fractured_load(bytes, size, NULL, &last_error));
    assert_whole(model);
    assert_near(total_volume(model), 1, 1e-5);
    assert_true(model->piece_count == 5 && model->cluster_count == 1 && model->embedded_count > 0 &&
                model->atlas.width == 32 && model->atlas.masks);
    assert_near(model->density, 1234, 0);
    assert_string_equal(model->material_names[model->interior_material], "interior");
    brunt_fractured_destroy(model);
}

TEST(damage_of_every_kind_is_named) {
    brunt_fractured *model = sample();
    size_t size;
    uint8_t *bytes = save_asset(model, &size);
    for (size_t length = 0; length < size; length += 1 + length / 16)
        assert_refused(brunt_fractured_load(bytes, length, NULL, &last_error), BRUNT_ERROR_FORMAT,
                       length < 24 ? "not a .brunt" : "should have");
    for (size_t at = 0; at < size; at += 1 + at / 16) {
        bytes[at] ^= 0x10;
        assert_refused(brunt_fractured_load(bytes, size, NULL, &last_error), BRUNT_ERROR_FORMAT,
                       at < 8                ? "not a .brunt"
                       : at < 12             ? "Update Brunt"
                       : at >= 16 && at < 24 ? "should have"
                                             : "checksum");
        bytes[at] ^= 0x10;
    }
    brunt_fractured_destroy(model);
    free(bytes);
}

// Small whole numbers are mostly counts and indices, so they are what is changed.
TEST(a_forged_checksum_gets_an_error_or_a_model_that_is_safe_to_use) {
    const uint32_t forgeries[] = {0, 1, 2, 200, 70000, 0x7fc00000, 0x7f000000, UINT32_MAX};
    brunt_fractured *model = sample();
    size_t size, refused = 0;
    uint8_t *bytes = save_asset(model, &size);
    br_random random = {1};
    brunt_fracture_def cut = def_of(BRUNT_PATTERN_UNIFORM, 3);
    for (int round = 0; round < 400; round++) {
        uint32_t word = UINT32_MAX;
        size_t at = 24 + 4 * (size_t)round;
        for (int tries = 0; round >= 70 && word > 1000 && tries < round % 20 + 1; tries++)
            memcpy(&word, bytes + (at = 24 + br_random_bits(&random) % (size - 24) / 4 * 4), 4);
        memcpy(&word, bytes + at, 4);
        memcpy(bytes + at, &forgeries[br_random_bits(&random) % 8], 4);
        seal(bytes, size);
        test_heap heap = {0};
        brunt_allocator allocator = test_allocator(&heap);
        brunt_fractured *loaded = brunt_fractured_load(bytes, size, &allocator, &last_error);
        assert_true(loaded ? heap.live_bytes < 4 * size : last_error.code == BRUNT_ERROR_FORMAT);
        for (uint32_t i = 0; loaded && i < loaded->piece_count; i++)
            brunt_fractured_destroy(brunt_fracture_piece(loaded, i, &cut, NULL));
        refused += !loaded;
        brunt_fractured_destroy(loaded);
        assert_int_equal(heap.live_bytes, 0);
        memcpy(bytes + at, &word, 4);
    }
    assert_true(refused > 40);
    brunt_fractured_destroy(model);
    free(bytes);
}

TEST(no_step_depends_on_the_order_of_its_tasks) {
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        brunt_fractured *alone = made(run_workshop(pattern, (brunt_allocator){0}, (brunt_tasks){0}, &last_error));
        brunt_fractured *shared = made(run_workshop(pattern, (brunt_allocator){0}, test_backward_tasks(), &last_error));
        size_t size;
        uint8_t *bytes = save_asset(alone, &size);
        assert_saves_as(shared, bytes, size);
        brunt_fractured_destroy(alone);
        brunt_fractured_destroy(shared);
        free(bytes);
    }
}

// Each pattern takes its own share of the allocations, since most of them are common to all.
TEST(every_step_can_run_out_of_memory) {
    enum { STRIDE = 3 * BRUNT_PATTERNS };
    for (brunt_pattern pattern = 0; pattern < BRUNT_PATTERNS; pattern++) {
        size_t failures = 0;
        for (bool finished = false; !finished; failures++) {
            test_heap heap = {.fail_at = 1 + 3 * pattern + STRIDE * failures};
            brunt_fractured *model = run_workshop(pattern, test_allocator(&heap), test_backward_tasks(), &last_error);
            finished = model;
            assert_int_equal(last_error.code, model ? BRUNT_OK : BRUNT_ERROR_MEMORY);
            brunt_fractured_destroy(model);
            assert_int_equal(heap.live_bytes, 0);
        }
        assert_true(failures > 50);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_model_comes_back_whole_from_unaligned_bytes),
        cmocka_unit_test(materials_keep_their_names_and_a_short_buffer_is_left_alone),
        cmocka_unit_test(a_file_of_version_1_opens),
        cmocka_unit_test(damage_of_every_kind_is_named),
        cmocka_unit_test(a_forged_checksum_gets_an_error_or_a_model_that_is_safe_to_use),
        cmocka_unit_test(no_step_depends_on_the_order_of_its_tasks),
        cmocka_unit_test(every_step_can_run_out_of_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
