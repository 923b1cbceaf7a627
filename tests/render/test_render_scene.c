// Light, ground, anti-aliasing, the camera, and VATs in pictures.
#include "collapse.h"
#include "studio.h"

static void draw_box(br_vec min, br_vec max, const brunt_pose *pose) {
    shape box = {0};
    shape_box(&box, min, max);
    brunt_mesh mesh = shape_mesh(&box);
    brunt_material red = brunt_material_default();
    red.base_color[GREEN] = red.base_color[BLUE] = 0.05f;
    studio_draw(&mesh, &red, pose);
    shape_free(&box);
}

static bool is_red(const uint8_t *pixel) {
    return pixel[RED] > pixel[GREEN] + 40;
}

// Straight down on the ground from -2 to 2, with +X to the right and the sun on the left at 45 degrees.
static brunt_view_def view_from_above(void) {
    static const float ground = 0;
    brunt_view_def view = brunt_view_def_default();
    view.camera = (brunt_camera){.eye = {0, 8, 0}, .fov = 2 * atanf(0.25f)};
    view.sun = (brunt_vec3){-1, 1, 0};
    view.ground_height = &ground;
    return view;
}

TEST(a_shadow_falls_away_from_the_sun_and_lit_faces_have_no_acne) {
    brunt_view_def view = view_from_above();
    view.occlusion = false;
    draw_box((br_vec){-1, 0, -0.5}, (br_vec){0, 1, 0.5}, NULL);
    photo shadowed = studio_shoot(&view);
    view.shadows = false;
    draw_box((br_vec){-1, 0, -0.5}, (br_vec){0, 1, 0.5}, NULL);
    photo plain = studio_shoot(&view);
    assert_true(photo_light(&shadowed, 0.25, 0.05) < photo_light(&plain, 0.25, 0.05) - 30);
    // The shadow is 1 m square, 24 pixels a side, and nothing else has changed.
    assert_in_range(photo_differences(&shadowed, &plain, 3), 24 * 24, 29 * 29);
}

// How many pixels of a column are neither in the sun nor in full shadow.
static int penumbra(const photo *lit, const photo *shadowed, int column) {
    int deepest = 0, count = 0;
    for (int y = 0; y < PHOTO_SIZE; y++)
        deepest = (int)fmax(deepest, lit->pixels[y][column][RED] - shadowed->pixels[y][column][RED]);
    for (int y = 0; y < PHOTO_SIZE; y++) {
        int darker = lit->pixels[y][column][RED] - shadowed->pixels[y][column][RED];
        count += darker > deepest / 8 && darker < deepest * 7 / 8;
    }
    return count;
}

TEST(a_shadow_softens_with_distance_from_its_caster) {
    brunt_view_def view = view_from_above();
    view.occlusion = false;
    view.bounds = (brunt_box){{-4, 0, -4}, {4, 4, 4}};
    photo lit = studio_shoot(&view);
    draw_box((br_vec){-2.2, 0, -0.5}, (br_vec){-2, 4.5, 0.5}, NULL);
    photo shadowed = studio_shoot(&view);
    assert_true(penumbra(&lit, &shadowed, PHOTO_SIZE - 8) >= penumbra(&lit, &shadowed, 8) + 3);
}

TEST(corners_and_sheltered_ground_get_less_sky) {
    brunt_view_def view = view_from_above();
    view.shadows = false;
    photo pictures[2];
    for (int on = 0; on < 2; on++) {
        view.occlusion = on;
        // A kerb too low to shelter much, and a roof that is above the camera.
        draw_box((br_vec){-2, 0, 1}, (br_vec){-1, 0.15, 2}, NULL);
        draw_box((br_vec){0.5, 9, -3}, (br_vec){3, 9.1, 3}, NULL);
        pictures[on] = studio_shoot(&view);
    }
    assert_true(photo_light(&pictures[1], -0.48, -0.8) < photo_light(&pictures[0], -0.48, -0.8) - 8);
    assert_true(photo_light(&pictures[1], 0.7, 0) < photo_light(&pictures[0], 0.7, 0) - 15);
    assert_near(photo_light(&pictures[1], -0.6, 0.6), photo_light(&pictures[0], -0.6, 0.6), 1);
}

TEST(the_ground_fades_into_a_sky_that_is_bluer_above) {
    const float ground = -1;
    brunt_view_def view = studio_front_view();
    view.camera.fov = 1;
    view.ground = true;
    view.ground_height = &ground;
    photo p = studio_shoot(&view);
    assert_true(photo_at(&p, 0, 0.95)[BLUE] > photo_at(&p, 0, 0.95)[RED] + 50);
    assert_near(photo_light(&p, 0, 0.01), photo_light(&p, 0, -0.01), 6);
    assert_true(photo_light(&p, 0.1, -0.9) < photo_light(&p, 0, 0.01) - 60);
}

TEST(bright_light_rolls_off_instead_of_clipping) {
    brunt_view_def view = studio_front_view();
    int before = 0;
    for (int stop = -2; stop <= 3; stop++) {
        view.exposure = ldexpf(1, stop);
        photo p = studio_shoot(&view);
        assert_in_range(photo_at(&p, 0, -0.5)[BLUE], before + 1, 254);
        before = photo_at(&p, 0, -0.5)[BLUE];
    }
}

static int pixels_between_box_and_sky(void) {
    brunt_view_def view = studio_front_view();
    view.occlusion = view.shadows = false;
    draw_box((br_vec){-0.5, -0.5, -0.01}, (br_vec){0.5, 0.5, 0}, &(brunt_pose){.rotation = {0, 0, 0.28f, 0.96f}});
    photo p = studio_shoot(&view);
    int box = photo_at(&p, 0, 0)[BLUE], sky = photo_at(&p, 0, -0.95)[BLUE], count = 0;
    for (int y = 0; y < PHOTO_SIZE; y++)
        for (int x = 0; x < PHOTO_SIZE; x++)
            count += p.pixels[y][x][BLUE] > box + 20 && p.pixels[y][x][BLUE] < sky - 20;
    return count;
}

TEST(supersampling_smooths_edges) {
    assert_true(pixels_between_box_and_sky() > 80);
    brunt_renderer *shared = studio;
    studio = studio_renderer(1);
    int jagged = pixels_between_box_and_sky();
    brunt_renderer_destroy(studio);
    studio = shared;
    assert_int_equal(jagged, 0);
}

TEST(the_default_camera_holds_the_whole_subject_large) {
    const br_vec sizes[] = {{1, 1, 1}, {9, 1, 0.3}, {0.5, 9, 0.5}};
    for (int i = 0; i < 3; i++) {
        draw_box((br_vec){0, 0, 0}, sizes[i], NULL);
        photo p = studio_shoot(NULL);
        int first = PHOTO_SIZE, last = 0;
        for (int at = 0; at < PHOTO_SIZE * PHOTO_SIZE; at++) {
            int x = at % PHOTO_SIZE, y = at / PHOTO_SIZE;
            first = is_red(p.pixels[y][x]) ? (int)fmin(first, fmin(x, y)) : first;
            last = is_red(p.pixels[y][x]) ? (int)fmax(last, fmax(x, y)) : last;
        }
        assert_in_range(first, 2, 8);
        assert_in_range(last, PHOTO_SIZE - 9, PHOTO_SIZE - 3);
    }
}

TEST(framing_is_exact_for_a_square_and_copes_with_a_point) {
    const brunt_vec3 corners[] = {{4, 1, 7}, {8, 1, 7}, {4, 3, 7}, {8, 3, 7}}, from = {0, 0, 5};
    brunt_camera camera;
    assert_true(brunt_frame_points(corners, 4, from, (float)M_PI / 2, 1, 0.5f, &camera, NULL));
    assert_near(camera.eye.x, 6, 1e-5);
    assert_near(camera.eye.y, 2, 1e-5);
    assert_near(camera.eye.z, 11, 1e-5);
    assert_near(camera.target.z, 7, 1e-5);
    assert_true(brunt_frame_points(corners, 1, (brunt_vec3){0, 1, 0}, 1, 1, 1, &camera, NULL));
    assert_true(camera.eye.y > camera.target.y);
}

static photo shoot_table(double unit, br_vec at, const brunt_pose *pose) {
    draw_box(at, (br_vec){at.x + unit, at.y + 2 * unit, at.z + unit}, pose);
    draw_box((br_vec){at.x - unit, at.y + 2 * unit, at.z - unit},
             (br_vec){at.x + 2 * unit, at.y + 2.25 * unit, at.z + 2 * unit}, pose);
    return studio_shoot(NULL);
}

// The grid is in round metres, so these sizes and places keep it the same.
TEST(a_picture_does_not_depend_on_size_or_on_distance_from_the_origin) {
    const br_vec origin = {0, 0, 0};
    photo home = shoot_table(1, origin, NULL), again = shoot_table(1, origin, NULL);
    assert_memory_equal(&home, &again, sizeof home);
    photo others[] = {shoot_table(0.001, origin, NULL), shoot_table(10000, origin, NULL),
                      shoot_table(1, (br_vec){20000, 500, -20000}, NULL),
                      shoot_table(1, origin, &(brunt_pose){{20000, 500, -20000}, {0, 0, 0, 1}})};
    for (int i = 0; i < 4; i++)
        assert_in_range(photo_differences(&home, &others[i], 8), 0, PHOTO_SIZE * PHOTO_SIZE / 100);
}

// The outside is green only through the model's second UV set, which a VAT keeps elsewhere.
static const brunt_material_set *upload_box_materials(void) {
    const brunt_image halves = {"halves", 2, 1, (const uint8_t[]){0, 255, 0, 255, 255, 0, 0, 255}};
    brunt_material outside = brunt_material_default(), inside = outside;
    outside.base_color_map.image = &halves;
    outside.base_color_map.uv_set = 1;
    const brunt_material *const materials[] = {&outside, &inside};
    return brunt_upload_materials(studio, &(brunt_model){.materials = materials, .material_count = 2}, NULL);
}

static void draw_pieces(const collapse *c, const brunt_masked_vat *instance, double time,
                        const brunt_material_set *materials) {
    for (uint32_t i = 0; i < c->vat->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(c->fractured, i);
        brunt_pose pose = brunt_masked_vat_pose(instance, i, time);
        br_vec turned = br_rotate(pose.rotation, (br_vec){piece->center.x, piece->center.y, piece->center.z});
        pose.position =
            (brunt_vec3){pose.position.x - turned.x, pose.position.y - turned.y, pose.position.z - turned.z};
        assert_true(brunt_draw(studio, brunt_upload_mesh(studio, &piece->mesh, materials, NULL), &pose, NULL));
    }
}

TEST(a_masked_vat_and_its_shadow_look_like_its_pieces_posed_one_by_one) {
    const double start = 9 * 86400.0;
    collapse c = collapse_make((brunt_vec3){1, 2, 1}, 20, -1);
    const brunt_material_set *materials = upload_box_materials();
    const brunt_drawable *drawable = brunt_upload_vat(studio, c.vat, materials, NULL);
    brunt_masked_vat *instance = brunt_masked_vat_create(c.vat, NULL, NULL);
    brunt_view_def view = view_from_above();
    view.camera = (brunt_camera){{3, 3, 5}, {0, 1, 0}, 0.7f};
    view.bounds = c.vat->bounds;

    assert_true(brunt_draw(studio, drawable, NULL, NULL));
    photo whole = studio_shoot(&view);
    assert_true(brunt_draw_masked_vat(studio, drawable, NULL, instance, start, NULL));
    photo standing = studio_shoot(&view);
    assert_int_equal(photo_differences(&whole, &standing, 0), 0);

    assert_true(brunt_masked_vat_eject_sphere(instance, (brunt_vec3){0.5f, 2, 0.5f}, 0.6f, start, NULL));
    assert_true(brunt_draw_masked_vat(studio, drawable, NULL, instance, start + 0.42, NULL));
    photo played = studio_shoot(&view);
    draw_pieces(&c, instance, start + 0.42, materials);
    photo posed = studio_shoot(&view);
    assert_true(photo_differences(&played, &whole, 8) > 500);
    assert_in_range(photo_differences(&played, &posed, 8), 0, 20);
    assert_true(brunt_masked_vat_take_changes(instance).count > 0);
    brunt_masked_vat_destroy(instance);
    collapse_free(&c);
}

TEST(instances_of_one_vat_keep_their_own_masks) {
    collapse c = collapse_make((brunt_vec3){0.5f, 1, 0.5f}, 12, -1);
    const brunt_drawable *drawable = brunt_upload_vat(studio, c.vat, upload_box_materials(), NULL);
    brunt_masked_vat *whole = brunt_masked_vat_create(c.vat, NULL, NULL),
                     *fallen = brunt_masked_vat_create(c.vat, NULL, NULL);
    assert_true(brunt_masked_vat_eject_all(fallen, 0, NULL));
    assert_true(
        brunt_draw_masked_vat(studio, drawable, &(brunt_pose){{-0.6f, -0.5f, 0}, {0, 0, 0, 1}}, whole, 5, NULL));
    assert_true(
        brunt_draw_masked_vat(studio, drawable, &(brunt_pose){{0.6f, -0.5f, 0}, {0, 0, 0, 1}}, fallen, 5, NULL));
    brunt_view_def view = studio_front_view();
    photo p = studio_shoot(&view), sky = studio_shoot(&view);
    assert_true(photo_at(&p, -0.6, 0.45)[GREEN] > photo_at(&p, -0.6, 0.45)[BLUE] + 80);
    assert_memory_equal(photo_at(&p, 0.6, 0.45), photo_at(&sky, 0.6, 0.45), 4);
    brunt_masked_vat_destroy(whole);
    brunt_masked_vat_destroy(fallen);
    collapse_free(&c);
}

TEST(posed_pieces_look_like_their_meshes_drawn_one_by_one) {
    enum { PIECES = 700 }; // More than one row of the texture.
    static brunt_pose poses[PIECES];
    shape box = {0};
    shape_box(&box, (br_vec){-0.6, -0.6, -0.1}, (br_vec){0.6, 0.6, 0.1});
    brunt_mesh mesh = shape_mesh(&box);
    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = PIECES;
    brunt_fractured *model = brunt_fracture(&mesh, &def, NULL);
    assert_true(model && model->piece_count <= PIECES);
    brunt_view_def view = studio_front_view();
    view.bounds = (brunt_box){{-1, -1, -1}, {1, 1, 1}};
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        br_vec center = br_widen(piece->center), half = br_on_circle(i / 50.0);
        poses[i] = (brunt_pose){br_narrow(br_scale(center, 1.5)), {0, (float)half.y, 0, (float)half.x}};
        brunt_pose whole = {br_narrow(br_transform(poses[i], br_scale(center, -1))), poses[i].rotation};
        assert_true(brunt_draw(studio, brunt_upload_mesh(studio, &piece->mesh, NULL, NULL), &whole, NULL));
    }
    photo singly = studio_shoot(&view);
    const brunt_drawable *pieces = brunt_upload_pieces(studio, model, NULL, NULL);
    assert_true(brunt_draw_pieces(studio, pieces, poses, NULL, 0, NULL));
    photo together = studio_shoot(&view);
    assert_true(brunt_draw(studio, pieces, NULL, NULL));
    photo at_rest = studio_shoot(&view);
    assert_true(photo_differences(&singly, &together, 12) < 40 && photo_differences(&at_rest, &together, 12) > 2000);
    poses[3].rotation.w = NAN;
    assert_false(brunt_draw_pieces(studio, pieces, poses, NULL, 0, NULL));
    brunt_fractured_destroy(model);
    shape_free(&box);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_away_from_the_sun_and_lit_faces_have_no_acne),
        cmocka_unit_test(a_shadow_softens_with_distance_from_its_caster),
        cmocka_unit_test(corners_and_sheltered_ground_get_less_sky),
        cmocka_unit_test(the_ground_fades_into_a_sky_that_is_bluer_above),
        cmocka_unit_test(bright_light_rolls_off_instead_of_clipping),
        cmocka_unit_test(supersampling_smooths_edges),
        cmocka_unit_test(the_default_camera_holds_the_whole_subject_large),
        cmocka_unit_test(framing_is_exact_for_a_square_and_copes_with_a_point),
        cmocka_unit_test(a_picture_does_not_depend_on_size_or_on_distance_from_the_origin),
        cmocka_unit_test(a_masked_vat_and_its_shadow_look_like_its_pieces_posed_one_by_one),
        cmocka_unit_test(posed_pieces_look_like_their_meshes_drawn_one_by_one),
        cmocka_unit_test(instances_of_one_vat_keep_their_own_masks),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
