#include "brunt/weapon.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>

static bool is_one_structure(const brunt_fractured *pieces) {
    bool *reached = calloc(pieces->piece_count, sizeof *reached);
    uint32_t count = 1;
    assert_non_null(reached);
    reached[0] = true;
    for (uint32_t before = 0; before < count;) {
        before = count;
        for (uint32_t i = 0; i < pieces->bond_count; i++) {
            const uint32_t *pair = brunt_fractured_bond(pieces, i)->pieces;
            if (reached[pair[0]] != reached[pair[1]]) {
                reached[pair[0]] = reached[pair[1]] = true;
                count++;
            }
        }
    }
    free(reached);
    return count == pieces->piece_count;
}

static const char *const CARS[] = {"builtin:sedan", "builtin:hatchback", "builtin:van", "builtin:pickup"};

static bool is_car(const char *path) {
    bool found = false;
    for (int i = 0; i < 4; i++)
        found |= strcmp(path, CARS[i]) == 0;
    return found;
}

static bool has_part(const brunt_model *model, const char *name) {
    bool found = false;
    for (uint32_t i = 0; i < model->part_count; i++)
        found |= strcmp(model->parts[i]->name, name) == 0;
    return found;
}

TEST(each_car_stands_on_the_ground_with_its_parts_separate_and_an_interior) {
    static const char *const PARTS[] = {"wheel_rear_left", "door_front_right", "bonnet", "bumper_front",
                                        "mirror_left",     "lamp_rear_left",   "grille", "interior"};
    for (int i = 0; i < 4; i++) {
        brunt_model *car = load(CARS[i]);
        assert_near(bounds_of(&car->mesh).min.y, 0, 1e-6);
        assert_near(br_bounds_size(bounds_of(&car->mesh)).z, 4.7, 0.8);
        for (int k = 0; k < 8; k++)
            if (!has_part(car, PARTS[k]))
                fail_msg("%s has no %s", CARS[i], PARTS[k]);
        brunt_model_destroy(car);
    }
}

// Cars and the helicopter are sheets, which are crumpled and never cut. Nor is the mannequin.
TEST(all_else_stands_on_the_ground_as_one_solid_that_needs_no_repair) {
    uint32_t count = 0;
    for (const char *path; (path = brunt_builtin_model(count)); count++) {
        if (is_car(path) || strcmp(path, "builtin:mannequin") == 0 || strcmp(path, "builtin:helicopter") == 0)
            continue;
        brunt_model *model = load(path);
        // A weapon is held by its grip.
        assert_true((bounds_of(&model->mesh).min.y == 0) != !!brunt_standard_weapon(path + strlen("builtin:")));
        assert_true(is_closed(&model->mesh));
        brunt_fracture_def def = brunt_fracture_def_default();
        def.interior_material = model->interior_material;
        brunt_fractured *pieces = break_mesh(&model->mesh, &def);
        for (int kind = 0; kind < BRUNT_REPAIR_KINDS; kind++)
            if (kind != BRUNT_REPAIR_OVERLAPS_MERGED && kind != BRUNT_REPAIR_BURIED_TRIANGLES &&
                kind != BRUNT_REPAIR_CAVITIES_KEPT && pieces->report.repairs[kind])
                fail_msg("%s needs %s", path, brunt_repair_name((brunt_repair)kind));
        assert_true(is_one_structure(pieces) != (strcmp(path, "builtin:overpass") == 0));
        // Rounding leaves slivers whose width and length both go with the model's size: 1 cm2 in all up to 25 m.
        br_vec size = br_bounds_size(bounds_of(&model->mesh));
        double sizes = br_max(1, br_max(size.x, size.z) / 25);
        assert_near(backward_area(pieces), 0, 1e-4 * sizes * sizes);
        brunt_fractured_destroy(pieces);
        brunt_model_destroy(model);
    }
    assert_int_equal(count, 26);
}

TEST(the_wall_is_one_box) {
    brunt_model *wall = load("builtin:wall");
    assert_int_equal(wall->mesh.triangle_count, 12);
    assert_vec(br_bounds_size(bounds_of(&wall->mesh)), 4, 3, 0.3);
    assert_non_null(wall->materials[0]->normal_map.image);
    brunt_model_destroy(wall);
}

TEST(the_house_has_rooms_and_floors_and_a_porch_in_front) {
    brunt_model *house = load("builtin:house");
    const double rooms[] = {1.5, 4.5, 7}, floors[] = {0.2, 3.4, 6.1};
    for (int i = 0; i < 3; i++) {
        assert_near(winding_number(&house->mesh, (br_vec){0.1, rooms[i], 0.1}), 0, 1e-6);
        assert_near(winding_number(&house->mesh, (br_vec){0.1, floors[i], 0.1}), 1, 1e-6);
    }
    br_bounds bounds = bounds_of(&house->mesh);
    assert_true(bounds.max.z > 1 - bounds.min.z);
    brunt_model_destroy(house);
}

TEST(the_deck_names_its_parts_and_its_road_is_not_level) {
    static const char *const NAMES[] = {"deck", "parapet_back", "parapet_front", "pier_0", "pier_1", "pier_2"};
    brunt_model *deck = load("builtin:deck");
    assert_int_equal(deck->part_count, 6);
    for (uint32_t i = 0; i < deck->part_count; i++)
        assert_string_equal(deck->parts[i]->name, NAMES[i]);
    br_bounds road = br_bounds_empty();
    for (uint32_t i = 0; i < 3 * deck->mesh.triangle_count; i++)
        if (strcmp(deck->materials[deck->mesh.materials[i / 3]]->name, "asphalt") == 0)
            road = br_bounds_add(road, br_load(brunt_stream_at(deck->mesh.positions, 3, deck->mesh.indices[i])));
    assert_true(br_bounds_size(road).y > 0.5 && br_bounds_size(road).z > 9);
    brunt_model_destroy(deck);
}

// The mean change in red from one line of pixels to the next, down the columns or along the rows.
static double step_after(const brunt_image *image, uint32_t line, bool rows) {
    size_t side = image->width, across = rows ? side : 1, along = rows ? 1 : side;
    double total = 0;
    for (size_t i = 0; i < side; i++)
        total += abs(image->pixels[4 * (line * across + i * along)] -
                     image->pixels[4 * ((line + 1) % side * across + i * along)]);
    return total / side;
}

static void assert_tiles(const brunt_image *image) {
    for (int rows = 0; image && rows < 2; rows++) {
        double largest = 0;
        for (uint32_t line = 0; line + 1 < image->width; line++)
            largest = fmax(largest, step_after(image, line, rows));
        // The edge may fall on a joint in the pattern, so it can be among the larger steps.
        if (step_after(image, image->width - 1, rows) > 1.5 * largest)
            fail_msg("%s has a seam", image->name);
    }
}

TEST(textures_tile_and_are_the_same_every_time) {
    brunt_model *house = load("builtin:house"), *again = load("builtin:house");
    for (uint32_t i = 0; i < house->material_count; i++) {
        const brunt_image *color = house->materials[i]->base_color_map.image;
        assert_tiles(color);
        assert_tiles(house->materials[i]->normal_map.image);
        if (color)
            assert_memory_equal(color->pixels, again->materials[i]->base_color_map.image->pixels,
                                4 * color->width * color->height);
    }
    brunt_model_destroy(house);
    brunt_model_destroy(again);
}

TEST(the_interior_has_the_colour_that_was_asked_for) {
    brunt_import_def def = brunt_import_def_default();
    br_store(def.interior_color, (br_vec){0.6, 0.3, 0.1});
    brunt_model *model = brunt_model_read("builtin:cube", &def, NULL);
    assert_non_null(model);
    const brunt_image *image = model->materials[model->interior_material]->base_color_map.image;
    size_t count = (size_t)image->width * image->height;
    for (int channel = 0; channel < 3; channel++) {
        double total = 0;
        for (size_t i = 0; i < count; i++)
            total += pow((image->pixels[4 * i + channel] / 255.0 + 0.055) / 1.055, 2.4);
        assert_near(total / count / def.interior_color[channel], 1, 0.05);
    }
    brunt_model_destroy(model);
}

TEST(each_span_of_the_overpass_is_one_solid_that_can_be_loaded_alone) {
    static const char *const SPANS[] = {"west", "middle", "east", "low*"};
    brunt_model *whole = load("builtin:overpass");
    assert_int_equal(whole->part_count, 5);
    assert_near(br_bounds_size(bounds_of(&whole->mesh)).x, 100, 2);
    brunt_import_def def = brunt_import_def_default();
    def.part_name_count = 1;
    for (def.part_names = SPANS; def.part_names < SPANS + 4; def.part_names++) {
        brunt_model *span = brunt_model_read("builtin:overpass", &def, NULL);
        assert_true(span && span->part_count == 1 && span->mesh.vertex_count < whole->mesh.vertex_count / 3);
        brunt_fracture_def cut = brunt_fracture_def_default();
        cut.interior_material = span->interior_material;
        brunt_fractured *pieces = break_mesh(&span->mesh, &cut);
        assert_true(is_closed(&span->mesh) && is_one_structure(pieces));
        brunt_fractured_destroy(pieces);
        brunt_model_destroy(span);
    }
    brunt_model_destroy(whole);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_car_stands_on_the_ground_with_its_parts_separate_and_an_interior),
        cmocka_unit_test(all_else_stands_on_the_ground_as_one_solid_that_needs_no_repair),
        cmocka_unit_test(the_wall_is_one_box),
        cmocka_unit_test(the_house_has_rooms_and_floors_and_a_porch_in_front),
        cmocka_unit_test(the_deck_names_its_parts_and_its_road_is_not_level),
        cmocka_unit_test(textures_tile_and_are_the_same_every_time),
        cmocka_unit_test(the_interior_has_the_colour_that_was_asked_for),
        cmocka_unit_test(each_span_of_the_overpass_is_one_solid_that_can_be_loaded_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
