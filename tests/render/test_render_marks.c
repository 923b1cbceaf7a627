// Marks and shards on screen.
#include "studio.h"
#include "surface/sheet.h"

static br_vec screen_form(double u, double v) {
    return br_scale(flat_form(u, v), 1.6);
}

static const brunt_material_set *red_paint(void) {
    brunt_material red = brunt_material_default();
    red.base_color[1] = red.base_color[2] = 0;
    return brunt_upload_materials(
        studio, &(brunt_model){.materials = (const brunt_material *[]){&red}, .material_count = 1}, &last_error);
}

static const brunt_drawable *upload(const sheet *s) {
    brunt_laid_mesh *mesh = brunt_proxy_lay_out(s->proxy, &s->panels, NULL, &last_error);
    const brunt_drawable *drawable = brunt_upload_laid_mesh(studio, mesh, red_paint(), &last_error);
    brunt_laid_mesh_destroy(mesh);
    assert_done(drawable);
    return drawable;
}

static photo picture(const brunt_drawable *drawable, const brunt_marks *marks, const brunt_damage_look *look) {
    brunt_view_def view = studio_front_view();
    view.damage_look = look;
    assert_done(!drawable || brunt_draw_marked(studio, drawable, NULL, marks, &last_error));
    return studio_shoot(&view);
}

static br_vec crush_the_right(br_vec rest, double strain) {
    return (br_vec){rest.x - strain * br_max(rest.x, 0), rest.y, 0};
}

TEST(strain_scratches_and_holes_show_where_they_are_and_the_look_tunes_them) {
    sheet s = make_sheet(make_grid(screen_form, 8, 8, 0), BRUNT_SUBSTANCE_METAL, 64);
    const brunt_drawable *drawable = upload(&s);
    const brunt_marks *marks = &s.surface->marks;
    photo clean = picture(drawable, marks, NULL);
    bend_sheet(&s, s.surface, crush_the_right, 0.45);
    brunt_damage_look look = brunt_damage_look_default();
    look.crease_size = 0.3f;
    photo creased = picture(drawable, marks, &look);
    assert_true(photo_differences(&clean, &creased, 8) > 300);
    for (int i = 0; i < 20; i++)
        assert_memory_equal(photo_at(&creased, -0.1 - 0.03 * i, 0.2), photo_at(&clean, -0.1 - 0.03 * i, 0.2), 3);
    look.crease_depth = 0;
    look.cracking = 1;
    photo plain = picture(drawable, marks, &look);
    assert_int_equal(photo_differences(&clean, &plain, 2), 0);
    brunt_scrape scrape = {sizeof scrape, {-0.5f, 0.4f, 0}, {0, 0, -1}, 0.2f, 0.02f, {0.3f, 0, 0}, {0, 0, 1}};
    assert_done(brunt_surface_scrape(s.surface, &scrape, NULL, &last_error) &&
                brunt_surface_pierce(s.surface,
                                     trace(s.surface, (br_vec){-0.4, -0.4, 1}, (br_vec){-0.4, -0.4, -1}).site, 0.08f,
                                     0.3f, &last_error));
    look.transfer = 3;
    photo marked = picture(drawable, marks, &look);
    assert_true(photo_at(&marked, -0.5, 0.4)[BLUE] > photo_at(&marked, -0.5, 0.4)[RED]);
    assert_true(photo_light(&marked, -0.4, -0.4) < 30);
    look.crease_size = 0;
    brunt_view_def view = studio_front_view();
    view.damage_look = &look;
    assert_false(brunt_render(studio, &view, **marked.pixels, &last_error));
    assert_contains(last_error.message, "crease_size");
    free_sheet(&s);
}

TEST(a_broken_pane_is_gone_and_its_shards_take_its_place_and_a_dissolve_eats_it) {
    brunt_wear_def def = brunt_wear_def_default();
    def.grain = 0.2f;
    def.mask = 0;
    sheet s = make_sheet(make_grid(screen_form, 2, 2, 0), BRUNT_SUBSTANCE_TEMPERED, 32);
    gallery g = make_gallery(&def);
    const brunt_drawable *drawable = upload(&s);
    const brunt_marks *marks = &brunt_wear_surface(g.wear, hang(&g, &s, HERE, true))->marks;
    photo empty = picture(NULL, NULL, NULL), whole = picture(drawable, marks, NULL);
    photo fading = picture(drawable, &(brunt_marks){s.proxy, .dissolve = 0.5f}, NULL);
    int covered = photo_differences(&empty, &whole, 8);
    assert_in_range(photo_differences(&empty, &fading, 8), covered / 4, 3 * covered / 4);
    shoot(&g, (br_vec){0.1, 0.1, 1}, (br_vec){0.1, 0.1, -1});
    photo gone = picture(drawable, marks, NULL);
    assert_int_equal(photo_differences(&empty, &gone, 2), 0);
    const brunt_shards *shards = brunt_wear_shards(g.wear, 0);
    const brunt_drawable *heap = brunt_upload_shards(studio, shards, red_paint(), &last_error);
    for (int i = 0; i < 2; i++, run_gallery(&g, 1.5)) {
        assert_done(brunt_draw_shards(studio, heap, shards->poses, &last_error));
        photo broken = picture(NULL, NULL, NULL);
        assert_near(photo_differences(&empty, &broken, 8), i ? 0 : covered, 0.02 * covered);
    }
    free_gallery(&g);
    free_sheet(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strain_scratches_and_holes_show_where_they_are_and_the_look_tunes_them),
        cmocka_unit_test(a_broken_pane_is_gone_and_its_shards_take_its_place_and_a_dissolve_eats_it),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
