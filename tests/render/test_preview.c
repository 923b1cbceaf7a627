// The preview's choice of camera and hits, its palette, and its files.
#include "collapse.h"
#include "preview.h"
#include "preview/canvas.h"
#include "preview/film.h"
#include "preview/palette.h"
#include "support/test.h"

#include <stb_image.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDTH = 96, HEIGHT = 60 };

static const brunt_vec3 block = {2, 2, 2};
static const brunt_model no_materials;
static brunt_error error;

TEST(three_hits_face_the_camera_lie_apart_and_leave_most_standing) {
    const brunt_vec3 sizes[] = {{2, 2, 2}, {6, 2, 0.2f}, {0.2f, 2, 6}, {0.3f, 6, 0.3f}, {400, 300, 400}};
    for (int i = 0; i < 5; i++) {
        collapse c = collapse_make(sizes[i], 100, -INFINITY);
        br_script script;
        assert_true(br_script_write(&script, c.vat, &error));
        assert_int_equal(script.hit_count, 3);
        brunt_masked_vat *instance = brunt_masked_vat_create(c.vat, NULL, NULL);
        for (uint32_t hit = 0; hit < 3; hit++) {
            vec3s center = br_glm(script.hits[hit].center),
                  sight = glms_vec3_sub(center, br_glm(script.shot.camera.eye));
            brunt_piece_hit seen =
                brunt_masked_vat_cast_ray(instance, script.shot.camera.eye, br_plain(sight), INFINITY);
            assert_near(seen.distance, glms_vec3_norm(sight), 1e-3 * script.survey.size);
            assert_true(glms_vec3_distance(center, br_glm(script.hits[(hit + 1) % 3].center)) >
                        0.1 * script.survey.size);
            assert_true(br_script_act(&script, hit, instance, &error));
            assert_true(brunt_masked_vat_ejected(instance).count > 0);
        }
        assert_true(brunt_masked_vat_standing_count(instance) > c.vat->piece_count / 2);
        assert_true(br_script_act(&script, 3, instance, &error));
        assert_int_equal(brunt_masked_vat_standing_count(instance), 0);
        brunt_masked_vat_destroy(instance);
        br_script_free(&script);
        collapse_free(&c);
    }
}

TEST(hits_avoid_pieces_that_would_hang_in_the_air) {
    collapse c = collapse_make((brunt_vec3){8, 2, 0.2f}, 100, -1);
    br_script script;
    assert_true(br_script_write(&script, c.vat, &error));
    assert_int_equal(script.hit_count, 3);
    for (uint32_t hit = 0; hit < 3; hit++)
        assert_true(script.hits[hit].center.x > -1);
    br_script_free(&script);
    collapse_free(&c);
}

TEST(a_wall_is_seen_by_its_face_whole_and_large_with_most_of_its_debris) {
    const brunt_vec3 sizes[] = {{6, 2, 0.2f}, {0.2f, 2, 6}};
    for (int i = 0; i < 2; i++) {
        collapse c = collapse_make(sizes[i], 50, -INFINITY);
        br_script script;
        assert_true(br_script_write(&script, c.vat, &error));
        assert_true((i ? script.shot.forward.x : script.shot.forward.z) < -0.75f);
        float left = 1, right = -1;
        for (uint32_t vertex = 0; vertex < c.vat->mesh.vertex_count; vertex++) {
            vec2s at = br_shot_project(&script.shot, br_vat_vertex(c.vat, vertex));
            assert_true(fabsf(at.x) < 1 && fabsf(at.y) < 1);
            left = fminf(left, at.x);
            right = fmaxf(right, at.x);
        }
        assert_true(right - left > 1.1f);
        uint32_t in_view = 0;
        for (uint32_t piece = 0; piece < c.vat->piece_count; piece++) {
            vec2s at = br_shot_project(&script.shot, script.survey.flights[piece].rest);
            in_view += fabsf(at.x) < 1 && fabsf(at.y) < 1;
        }
        assert_true(in_view > c.vat->piece_count * 8 / 10);
        br_script_free(&script);
        collapse_free(&c);
    }
}

TEST(a_model_of_very_few_pieces_keeps_one_for_the_collapse) {
    for (uint32_t pieces = 1; pieces <= 3; pieces++) {
        collapse c = collapse_make(block, pieces, -INFINITY);
        br_script script;
        assert_true(br_script_write(&script, c.vat, &error));
        assert_true(script.hit_count < c.vat->piece_count);
        for (int i = 1; i < BR_STILLS; i++)
            assert_true(script.stills[i].time > script.stills[i - 1].time && script.stills[i].caption[0]);
        br_script_free(&script);
        collapse_free(&c);
    }
}

TEST(a_long_settling_is_hurried_and_still_ends_at_rest) {
    br_script script = {.cues = {1}, .at_rest = 30};
    assert_true(br_script_length(&script) < 7);
    assert_near(br_script_time(&script, 2), 2, 0);
    assert_near(br_script_time(&script, br_script_length(&script) - 1), 30, 1e-9);
}

TEST(the_film_draws_nothing_while_nothing_moves) {
    collapse c = collapse_make(block, 30, -INFINITY);
    br_script script;
    br_film film;
    assert_true(br_script_write(&script, c.vat, &error));
    assert_true(br_film_open(&film, &script, &no_materials, WIDTH, HEIGHT, &error));
    const double times[] = {0, script.cues[0] - 0.01, script.cues[0] + 0.1, 100, 200, 0};
    const bool expected[] = {true, false, true, true, false, true};
    for (int i = 0; i < 6; i++) {
        bool changed;
        assert_true(br_film_show(&film, times[i], &changed, &error));
        assert_int_equal(changed, expected[i]);
    }
    br_film_close(&film);
    br_script_free(&script);
    collapse_free(&c);
}

TEST(the_dither_keeps_gradients_free_of_bands) {
    br_picture picture;
    assert_true(br_picture_make(&picture, 256, 256, &error));
    for (int at = 0; at < 256 * 256; at++)
        memcpy(picture.pixels + at * 4, (uint8_t[]){at % 256, at / 256, 128, 255}, 4);
    br_palette palette;
    assert_true(br_palette_make(&palette, &picture, 1, &error));
    assert_int_equal(palette.count, BR_PALETTE_SIZE);
    // Undithered, 255 colours over this square are off by 4 on average.
    double total = 0;
    for (int red = 16; red < 240; red++) {
        int sum = 0;
        for (int at = 0; at < 16; at++)
            sum += palette.colors[br_palette_index(&palette, (uint8_t[]){red, red, 128}, at % 4, at / 4)][0];
        total += fabs(sum / 16.0 - red);
    }
    assert_true(total / 224 < 2.5);
    free(palette.mixes);
    free(picture.pixels);
}

TEST(text_wraps_at_spaces_and_survives_bad_utf8) {
    const char *text = "\xc2\xa9 2024 Zo\xc3\xab Example";
    assert_int_equal(br_text_line(text, 16, br_text_width(text, 15, 16)), 13);
    assert_int_equal(br_text_line("\xc2\xa9\xc2\xa9", 16, 0), 2);
    const char broken[] = "\xff\x80\x1b[2J\n\xf4\xbf\xbf\xbf\xe2\x82";
    assert_int_equal(br_text_line(broken, 16, 1000), sizeof broken - 1);
    br_picture picture;
    assert_true(br_picture_make(&picture, 8, 8, &error));
    br_draw_text(picture, broken, sizeof broken - 1, 16, -3, 10, BR_WHITE);
    assert_non_null(memchr(picture.pixels, 255, br_picture_bytes(picture)));
    free(picture.pixels);
}

// Reads a file and removes it.
static br_output take_file(const char *path) {
    br_output content = {0};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    uint8_t part[BUFSIZ];
    for (size_t size; (size = fread(part, 1, sizeof part, file)) > 0;)
        br_output_append(&content, part, size);
    assert_int_equal(fclose(file) | remove(path), 0);
    assert_non_null(content.bytes);
    return content;
}

static void check_gif(br_output gif) {
    int *delays, width, height, frames, total = 0;
    uint8_t *pixels = stbi_load_gif_from_memory(gif.bytes, (int)gif.size, &delays, &width, &height, &frames, NULL, 4);
    assert_non_null(pixels);
    assert_true(width == WIDTH && height == HEIGHT && frames > 40);
    for (int i = 0; i < frames; i++)
        total += delays[i];
    // Milliseconds. It opens and closes on one long frame.
    assert_in_range(total, 5000, 7000);
    assert_true(delays[0] >= 500 && delays[frames - 1] >= 1000);
    const size_t frame_size = (size_t)WIDTH * HEIGHT * 4;
    assert_memory_not_equal(pixels, pixels + (frames - 1) * frame_size, frame_size);
    stbi_image_free(pixels);
    stbi_image_free(delays);
}

static int height_of_sheet(br_output png) {
    int width, height;
    uint8_t *pixels = stbi_load_from_memory(png.bytes, (int)png.size, &width, &height, NULL, 4);
    assert_non_null(pixels);
    assert_true(width > 3 * WIDTH && height > 2 * HEIGHT);
    stbi_image_free(pixels);
    return height;
}

static bool note_progress(void *user, float done) {
    float *last = user;
    assert_true(done > *last && done <= 1);
    *last = done;
    return true;
}

TEST(the_gif_and_sheet_decode_repeat_exactly_and_carry_the_credit) {
    collapse c = collapse_make(block, 30, -INFINITY);
    brunt_model model = {0};
    br_output gifs[2], sheets[2];
    for (int run = 0; run < 2; run++) {
        float done = 0;
        br_preview_def def = {&model, c.vat, "block", "preview.gif", "sheet.png", NULL, WIDTH, note_progress, &done};
        assert_true(br_preview(&def, &error));
        assert_true(done == 1);
        gifs[run] = take_file("preview.gif");
        sheets[run] = take_file("sheet.png");
        model.copyright = "\xc2\xa9 Someone";
    }
    check_gif(gifs[0]);
    assert_int_equal(gifs[0].size, gifs[1].size);
    assert_memory_equal(gifs[0].bytes, gifs[1].bytes, gifs[0].size);
    assert_true(height_of_sheet(sheets[1]) > height_of_sheet(sheets[0]));
    for (int run = 0; run < 2; run++) {
        free(gifs[run].bytes);
        free(sheets[run].bytes);
    }
    collapse_free(&c);
}

static bool cancel_early(void *user __attribute__((unused)), float done) {
    return done < 0.2f;
}

static void assert_fails_and_writes_nothing(br_preview_def def, brunt_status code, const char *words) {
    collapse c = collapse_make(block, 10, -INFINITY);
    def.model = &no_materials;
    def.vat = c.vat;
    def.gif_path = "unwanted.gif";
    def.width = def.width ? def.width : WIDTH;
    assert_false(br_preview(&def, &error));
    assert_int_equal(error.code, code);
    assert_contains(error.message, words);
    assert_int_equal(access("unwanted.gif", F_OK) & access("unwanted.mp4", F_OK), -1);
    collapse_free(&c);
}

TEST(cancelling_and_bad_options_write_nothing) {
    assert_fails_and_writes_nothing((br_preview_def){.progress = cancel_early}, BRUNT_ERROR_CANCELLED, "cancelled");
    assert_fails_and_writes_nothing((br_preview_def){.width = 3}, BRUNT_ERROR_ARGUMENT, "width");
    assert_false(br_preview(&(br_preview_def){0}, &error));
    assert_contains(error.message, "needs a model");
}

TEST(a_missing_or_failing_ffmpeg_is_a_clear_error) {
    const char *path = getenv("PATH");
    char *saved = strdup(path ? path : "");
    const br_preview_def def = {.video_path = "unwanted.mp4"};
    setenv("PATH", "mock-bin", 1);
    (void)remove("mock-bin/ffmpeg");
    assert_fails_and_writes_nothing(def, BRUNT_ERROR_FILE, "not on the PATH");
    assert_false(br_preview_check(true, &error));
    assert_true(br_preview_check(false, &error));

    (void)mkdir("mock-bin", 0777);
    FILE *mock = fopen("mock-bin/ffmpeg", "w");
    assert_non_null(mock);
    assert_true(fputs("#!/bin/sh\necho half a film\necho Unknown encoder >&2\nexit 1\n", mock) >= 0);
    assert_int_equal(fclose(mock) | chmod("mock-bin/ffmpeg", 0755), 0);
    assert_fails_and_writes_nothing(def, BRUNT_ERROR_FILE, "Unknown encoder");
    setenv("PATH", saved, 1);
    free(saved);
}

TEST(a_video_is_an_mp4_under_any_name) {
    if (!br_preview_check(true, &error) && strstr(error.message, "not on the PATH"))
        skip();
    const char *name = "-y pipe:1 $(film) %d.mp4";
    collapse c = collapse_make(block, 10, -INFINITY);
    assert_true(
        br_preview(&(br_preview_def){.model = &no_materials, .vat = c.vat, .video_path = name, .width = 33}, &error));
    br_output mp4 = take_file(name);
    assert_true(mp4.size > 4000);
    assert_memory_equal(mp4.bytes + 4, "ftyp", 4);
    free(mp4.bytes);
    collapse_free(&c);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_hits_face_the_camera_lie_apart_and_leave_most_standing),
        cmocka_unit_test(hits_avoid_pieces_that_would_hang_in_the_air),
        cmocka_unit_test(a_wall_is_seen_by_its_face_whole_and_large_with_most_of_its_debris),
        cmocka_unit_test(a_model_of_very_few_pieces_keeps_one_for_the_collapse),
        cmocka_unit_test(a_long_settling_is_hurried_and_still_ends_at_rest),
        cmocka_unit_test(the_film_draws_nothing_while_nothing_moves),
        cmocka_unit_test(the_dither_keeps_gradients_free_of_bands),
        cmocka_unit_test(text_wraps_at_spaces_and_survives_bad_utf8),
        cmocka_unit_test(the_gif_and_sheet_decode_repeat_exactly_and_carry_the_credit),
        cmocka_unit_test(cancelling_and_bad_options_write_nothing),
        cmocka_unit_test(a_missing_or_failing_ffmpeg_is_a_clear_error),
        cmocka_unit_test(a_video_is_an_mp4_under_any_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
