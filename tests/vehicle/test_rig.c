// The rig, the meshes that it moves, and takes that play through it.
#include "vehicle/road.h"

#include <stdlib.h>

static brunt_car_pose dented(const char *prefix, float depth) {
    brunt_car_pose pose = {.body.rotation.w = 1};
    for (uint32_t i = 0; i < sedan->def->sensor_count; i++)
        if (strncmp(sedan->def->sensors[i].name, prefix, strlen(prefix)) == 0)
            pose.dents[i] = (brunt_dent){depth, -1, 1};
    return pose;
}

// Of the sedan's mesh: its positions, and then its normals.
static brunt_vec3 *vertices_in(const brunt_car_pose *pose) {
    uint32_t count = sedan_mesh->mesh.vertex_count;
    brunt_vec3 *out = calloc(2 * (size_t)count, sizeof *out);
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    assert_done(out && brunt_rig_update(rig, pose, &last_error) &&
                brunt_rig_vertices(rig, sedan_mesh, true, out, out + count, &last_error));
    brunt_rig_destroy(rig);
    return out;
}

static br_vec rest_of(uint32_t vertex) {
    return br_load(brunt_stream_at(sedan_mesh->mesh.positions, 3, vertex));
}

static uint32_t part_of(uint32_t vertex) {
    return (uint32_t)*brunt_stream_at(sedan_mesh->bones, 1, vertex);
}

TEST(a_bonnet_tents_and_wings_bulge_while_the_tail_stays) {
    brunt_car_pose pose = dented("front", 0.55f);
    brunt_vec3 *moved = vertices_in(&pose);
    const uint32_t bonnet = part_named(sedan->def, "bonnet");
    double tent = 0, bulge = 0;
    for (uint32_t i = 0; i < sedan_mesh->mesh.vertex_count; i++) {
        br_vec rest = rest_of(i), move = br_sub(br_widen(moved[i]), rest);
        tent = fmax(tent, part_of(i) == bonnet ? move.y : 0);
        bulge = fmax(bulge, part_of(i) == 0 && rest.x > 0.8 ? move.x : 0);
        if (rest.z < -1.9)
            assert_near(br_length(move), 0, 1e-3);
    }
    assert_true(tent > 0.15 && bulge > 0.04);
    free(moved);
}

TEST(normals_follow_the_folds) {
    brunt_car_pose pose = dented("front", 0.55f);
    const brunt_mesh *mesh = &sedan_mesh->mesh;
    brunt_vec3 *moved = vertices_in(&pose), *normals = moved + mesh->vertex_count;
    const uint32_t bonnet = part_named(sedan->def, "bonnet");
    double area = 0, following = 0, left_alone = 0;
    for (const uint32_t *t = mesh->indices; t < mesh->indices + 3 * (size_t)mesh->triangle_count; t += 3) {
        if (part_of(*t) != bonnet)
            continue;
        br_vec facing = br_area_vector(br_widen(moved[t[0]]), br_widen(moved[t[1]]), br_widen(moved[t[2]]));
        area += br_length(facing);
        following += br_dot(facing, br_widen(normals[*t]));
        left_alone += br_dot(facing, br_load(brunt_stream_at(mesh->normals, 3, *t)));
    }
    assert_true(following / area > 0.92 && left_alone / area < 0.8);
    free(moved);
}

// No two points that were near come apart, whichever parts they are of.
TEST(parts_stay_joined_and_wheels_stay_round_on_bent_axles) {
    brunt_car_pose pose = dented("", 0.3f);
    brunt_vec3 *moved = vertices_in(&pose);
    const brunt_wheel *wheel = sedan->def->wheels;
    brunt_rig *rig = brunt_rig_create(sedan, NULL, &last_error);
    assert_done(brunt_rig_update(rig, &pose, &last_error));
    uint32_t count = sedan_mesh->mesh.vertex_count, seams = 0;
    for (uint32_t i = 0; i < count; i++)
        if (part_of(i) == wheel->part)
            assert_near(br_distance_squared(br_widen(moved[i]), br_widen(rig->shells->pose.position)),
                        br_distance_squared(rest_of(i), br_widen(wheel->center)), 1e-5);
    assert_true(rig->shells->pose.position.z < wheel->center.z - 0.01 && rig->shells->pose.rotation.w < 0.999);
    const uint32_t door = part_named(sedan->def, "door front left");
    for (uint32_t i = 0; i < count; i += 7) {
        for (uint32_t k = 0; part_of(i) == door && part_of(k) == 0; k++) {
            bool is_near = br_distance_squared(rest_of(i), rest_of(k)) < 0.015 * 0.015;
            seams += is_near;
            assert_true(!is_near || br_distance_squared(br_widen(moved[i]), br_widen(moved[k])) < 0.035 * 0.035);
        }
    }
    assert_true(seams > 10);
    brunt_rig_destroy(rig);
    free(moved);
}

TEST(the_map_decides_what_a_sensor_crumples) {
    brunt_vehicle_def def = *sedan_guess->def;
    def.link_count = 1;
    def.links[0] = (brunt_link){sensor_named(&def, "front left"), BRUNT_FACE_REAR, sedan->bounds, 0.5f};
    brunt_vehicle *odd = brunt_vehicle_create(sedan_model, &def, &last_error);
    brunt_rig *rig = brunt_rig_create(odd, NULL, &last_error);
    brunt_car_pose pose = dented("front left", 0.4f);
    assert_done(rig && brunt_rig_update(rig, &pose, &last_error));
    assert_near(brunt_rig_crush(rig, sedan_mesh, BRUNT_FACE_REAR), 0.2, 0.04);
    assert_near(brunt_rig_crush(rig, sedan_mesh, BRUNT_FACE_FRONT), 0, 0);
    brunt_rig_destroy(rig);
    brunt_vehicle_destroy(odd);
}

TEST(the_rig_is_lazy_and_caches_each_section_while_wheels_and_doors_still_move) {
    brunt_rig_def def = brunt_rig_def_default();
    def.timed = true;
    brunt_rig *rig = brunt_rig_create(sedan, &def, &last_error);
    brunt_car_pose pose = dented("rear", 0.0005f);
    const brunt_rig_section *rear = &rig->sections[BRUNT_FACE_REAR], *left = &rig->sections[BRUNT_FACE_LEFT];
    assert_done(brunt_rig_update(rig, &pose, &last_error));
    assert_true(!rig->lattice && rig->lazy_updates == 1);
    pose = dented("rear", 0.3f);
    assert_done(brunt_rig_update(rig, &pose, &last_error));
    assert_true(rig->lattice && rear->evaluations == 1 && left->evaluations == 0 && left->cache_hits == 2);
    const uint32_t version = rig->lattice_version, door = part_named(sedan->def, "door rear left");
    pose = dented("rear", 0.301f);
    pose.wheels[0].lift = 0.1f;
    pose.parts[door].swing = 1;
    assert_done(brunt_rig_update(rig, &pose, &last_error));
    assert_true(rig->lattice_version == version && rig->lazy_updates == 2 && rear->cache_hits == 2);
    assert_near(rig->shells[0].pose.position.y, sedan->def->wheels[0].center.y + 0.1, 1e-6);
    assert_near(rig->bones[door].rotation.w, cos(0.5), 1e-5);
    assert_near(rig->bones[part_named(sedan->def, "glass door rear left")].rotation.w, cos(0.5), 1e-5);
    pose = dented("rear", 0);
    assert_done(brunt_rig_update(rig, &pose, &last_error));
    assert_null(rig->lattice);
    brunt_rig_destroy(rig);
}

TEST(a_cached_lattice_is_the_one_that_a_new_rig_would_make) {
    static const char *const FACES[] = {"front", "left", "roof", "rear m", "", "right d"};
    brunt_rig *used = brunt_rig_create(sedan, NULL, &last_error);
    for (int i = 0; i < 60; i++) {
        brunt_car_pose pose = dented(FACES[i % 6], 0.05f * (float)(1 + i % 7));
        brunt_rig *fresh = brunt_rig_create(sedan, NULL, &last_error);
        assert_done(brunt_rig_update(used, &pose, &last_error) && brunt_rig_update(fresh, &pose, &last_error));
        for (uint32_t k = 0; k < 4 * sedan->lattice_size[0] * sedan->lattice_size[1] * sedan->lattice_size[2]; k++)
            assert_near(used->lattice[k], fresh->lattice[k], 1e-5);
        brunt_rig_destroy(fresh);
    }
    brunt_rig_destroy(used);
}

static uint32_t triangles_in(brunt_car_layer layer, uint32_t level, bool deformable) {
    brunt_car_mesh *mesh = brunt_car_mesh_create(sedan, layer, level, deformable, NULL, &last_error);
    assert_done(mesh);
    uint32_t count = mesh->mesh.triangle_count;
    brunt_car_mesh_destroy(mesh);
    return count;
}

TEST(the_outside_and_the_inside_have_their_own_levels) {
    for (brunt_car_layer layer = BRUNT_LAYER_EXTERIOR; layer <= BRUNT_LAYER_INTERIOR; layer++) {
        assert_true(triangles_in(layer, 0, true) > triangles_in(layer, 0, false));
        for (uint32_t level = 1; level < BRUNT_CAR_LEVELS; level++)
            assert_true(triangles_in(layer, level, false) < triangles_in(layer, level - 1, false) * 2 / 3);
    }
    assert_true(triangles_in(BRUNT_LAYER_EXTERIOR, 2, false) > 100);
}

enum { FRAMES = 90 };

static brunt_take *record_crash(brunt_car_pose *live) {
    road r = plain_road();
    road_pole(&r, 0.5f, 6);
    const brunt_car_status *car = status_of(&r, road_add(&r, car_at(sedan, 0, 0, 0, 70 * KM_H)));
    brunt_track_def track = brunt_car_track(sedan, "car");
    brunt_recorder_def def = brunt_recorder_def_default();
    def.tracks = &track;
    def.track_count = 1;
    brunt_recorder *recorder = brunt_recorder_create(&def, &last_error);
    brunt_pose poses[BRUNT_MAX_CAR_PARTS * 3];
    assert_true(track.pose_count <= BRUNT_MAX_CAR_PARTS * 3);
    for (int frame = 0; frame < FRAMES; frame++) {
        live[frame] = *car->pose;
        assert_done(brunt_car_pack(sedan, car->pose, poses, &last_error) &&
                    brunt_recorder_add_frame(recorder, &(const brunt_pose *){poses}, &last_error));
        road_run(&r, r.step);
    }
    brunt_take *take = brunt_recorder_finish(recorder, &last_error);
    assert_done(take && r.events[BRUNT_EVENT_LOOSEN]);
    brunt_recorder_destroy(recorder);
    road_free(&r);
    return take;
}

static brunt_car_pose played(const brunt_take *take, int frame) {
    brunt_pose poses[BRUNT_MAX_CAR_PARTS * 3];
    brunt_car_pose pose;
    assert_done(brunt_take_pose(take, 0, frame / 60.0, poses, &last_error) &&
                brunt_car_unpack(sedan, poses, &pose, &last_error));
    return pose;
}

TEST(a_take_replays_a_crash_through_the_rig_in_any_order) {
    static brunt_car_pose live[FRAMES];
    brunt_take *take = record_crash(live);
    assert_true(take->byte_count < 40000);
    for (int frame = FRAMES - 1; frame >= 0; frame -= 7) {
        brunt_car_pose pose = played(take, frame);
        brunt_vec3 *original = vertices_in(&live[frame]), *replayed = vertices_in(&pose);
        for (uint32_t i = 0; i < sedan_mesh->mesh.vertex_count; i++)
            assert_near(br_length(br_sub(br_transform(pose.body, br_widen(replayed[i])),
                                         br_transform(live[frame].body, br_widen(original[i])))),
                        0, 0.01);
        free(original);
        free(replayed);
    }
    brunt_take_destroy(take);
}

TEST(a_puppet_follows_its_take_and_knocks_a_live_car_aside) {
    static brunt_car_pose live[FRAMES];
    brunt_take *take = record_crash(live);
    road r = plain_road();
    brunt_car_def def = car_at(sedan, 0, 0, 0, 0);
    def.puppet = true;
    brunt_actor_id puppet = road_add(&r, def), victim = road_add(&r, car_at(sedan, 0, 5.5f, 0, 0));
    for (int frame = 1; frame < 30; frame++) {
        brunt_car_pose pose = played(take, frame);
        assert_done(brunt_car_set_pose(r.traffic, puppet, &pose, false, &last_error));
        road_run(&r, r.step);
    }
    assert_near(status_of(&r, puppet)->pose->body.position.z, live[29].body.position.z, 0.01);
    assert_true(status_of(&r, victim)->speed > 10 && crush_of(status_of(&r, victim)->pose, BRUNT_FACE_REAR) > 0.2);
    assert_false(brunt_car_set_pose(r.traffic, victim, live, false, &last_error));
    road_free(&r);
    brunt_take_destroy(take);
}

TEST(a_layer_of_keys_adds_to_a_pose) {
    const uint32_t roof = sensor_named(sedan->def, "roof front"), boot = part_named(sedan->def, "boot");
    const brunt_car_key keys[] = {{1, BRUNT_CHANNEL_DENT, roof, 0},
                                  {1, BRUNT_CHANNEL_MOVE, 1, 2},
                                  {1, BRUNT_CHANNEL_TURN, 1, 1},
                                  {3, BRUNT_CHANNEL_DENT, roof, 0.2f},
                                  {3, BRUNT_CHANNEL_SWING, boot, 1}};
    for (int time = 0; time < 5; time += 2) {
        brunt_car_pose pose = dented("roof", 0.05f);
        assert_done(brunt_car_add_keys(sedan, &pose, keys, 5, time, &last_error));
        assert_near(pose.dents[roof].depth, 0.05 + 0.05 * time, 1e-6);
        assert_near(pose.body.position.y, time ? 2 : 0, 0);
        assert_near(pose.body.rotation.y, time ? sin(0.5) : 0, 1e-6);
        assert_near(pose.parts[boot].swing, time == 4, 0);
    }
    brunt_car_pose pose = dented("", 0);
    assert_false(brunt_car_add_keys(sedan, &pose, &(brunt_car_key){0, BRUNT_CHANNEL_DENT, 99, 1}, 1, 0, &last_error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bonnet_tents_and_wings_bulge_while_the_tail_stays),
        cmocka_unit_test(normals_follow_the_folds),
        cmocka_unit_test(parts_stay_joined_and_wheels_stay_round_on_bent_axles),
        cmocka_unit_test(the_map_decides_what_a_sensor_crumples),
        cmocka_unit_test(the_rig_is_lazy_and_caches_each_section_while_wheels_and_doors_still_move),
        cmocka_unit_test(a_cached_lattice_is_the_one_that_a_new_rig_would_make),
        cmocka_unit_test(the_outside_and_the_inside_have_their_own_levels),
        cmocka_unit_test(a_take_replays_a_crash_through_the_rig_in_any_order),
        cmocka_unit_test(a_puppet_follows_its_take_and_knocks_a_live_car_aside),
        cmocka_unit_test(a_layer_of_keys_adds_to_a_pose),
    };
    return cmocka_run_group_tests(tests, sedan_open, sedan_close);
}
