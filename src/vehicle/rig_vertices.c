// What shaders/crumple.glsl does, on the processor.
#include "physics/checks.h"
#include "vehicle/vehicle.h"

// Of the lattice's spacing: how far apart the samples are that turn a normal.
#define NORMAL_REACH 0.7

enum { STRIPS = 10 };
#define MEASURED_WIDTH 0.9

static br_vec move_at(const brunt_rig *rig, br_vec point) {
    br_node_grid grid = br_grid_of(rig->vehicle);
    br_grid_place place = br_place_in_grid(&grid, point);
    float move[4];
    br_f4_store(move, br_blend_nodes(&grid, rig->lattice, &place));
    return br_load(move);
}

static br_vec stretch_at(const brunt_rig *rig, br_vec point, br_vec way) {
    br_vec half = br_scale(way, NORMAL_REACH * rig->vehicle->lattice_spacing / 2);
    return br_add(br_scale(half, 2), br_sub(move_at(rig, br_add(point, half)), move_at(rig, br_sub(point, half))));
}

static br_vec normal_at(const brunt_rig *rig, br_vec point, br_vec normal) {
    br_vec first = br_unit(br_cross(fabs(normal.y) < 0.7 ? (br_vec){0, 1, 0} : (br_vec){0, 0, 1}, normal));
    br_vec turned = br_cross(stretch_at(rig, point, first), stretch_at(rig, point, br_cross(normal, first)));
    return br_length(turned) > 0 ? br_unit(turned) : normal;
}

static const brunt_car_bone *bone_of(const brunt_rig *rig, const brunt_car_mesh *mesh, uint32_t vertex) {
    return &rig->bones[(uint32_t)br_clamp(*brunt_stream_at(mesh->bones, 1, vertex), 0,
                                          rig->vehicle->def->part_count - 1)];
}

bool brunt_rig_vertices(const brunt_rig *rig, const brunt_car_mesh *mesh, bool with_bones, brunt_vec3 *positions,
                        brunt_vec3 *normals, brunt_error *error) {
    if (!br_check_given(rig, "rig", error) || !br_check_given(mesh, "car's mesh", error) ||
        !br_check_given(positions, "place for the positions", error) ||
        !br_check_given(normals, "place for the normals", error))
        return false;
    for (uint32_t i = 0; i < mesh->mesh.vertex_count; i++) {
        const brunt_car_bone *bone = bone_of(rig, mesh, i);
        br_vec point = br_mesh_point(&mesh->mesh, i),
               normal = br_unit(br_load(brunt_stream_at(mesh->mesh.normals, 3, i)));
        if (rig->lattice && bone->softness > 0) {
            normal = normal_at(rig, point, normal);
            point = br_add(point, move_at(rig, point));
        }
        positions[i] = br_narrow(
            with_bones ? br_transform((brunt_pose){bone->position, bone->rotation}, br_scale(point, bone->size))
                       : point);
        normals[i] = br_narrow(with_bones ? br_rotate(bone->rotation, normal) : normal);
    }
    return br_succeed(error);
}

// A van's side is struck far below its roof, so a wall is measured only as high as its sensors feel.
static double measured_height(const brunt_vehicle_def *def, brunt_face face) {
    double top = 0;
    for (const brunt_sensor *sensor = def->sensors; sensor < def->sensors + def->sensor_count; sensor++)
        top = sensor->face == face ? br_max(top, sensor->patch.max.y) : top;
    return face == BRUNT_FACE_ROOF || top == 0 ? INFINITY : top;
}

float brunt_rig_crush(const brunt_rig *rig, const brunt_car_mesh *mesh, brunt_face face) {
    if (!rig || !mesh || !rig->lattice || (unsigned)face >= BRUNT_FACES)
        return 0;
    br_bounds box = br_bounds_of(rig->vehicle->bounds);
    int axis = br_across_axis(face);
    double width = MEASURED_WIDTH * br_component(br_bounds_size(box), axis), before[STRIPS], after[STRIPS];
    double top = measured_height(rig->vehicle->def, face);
    for (int i = 0; i < STRIPS; i++)
        before[i] = after[i] = -INFINITY;
    for (uint32_t i = 0; i < mesh->mesh.vertex_count; i++) {
        const brunt_car_bone *bone = bone_of(rig, mesh, i);
        br_vec point = br_mesh_point(&mesh->mesh, i);
        double place = STRIPS * (0.5 + br_component(br_sub(point, br_bounds_center(box)), axis) / width);
        if (place < 0 || place >= STRIPS || point.y > top || bone->softness == 0 ||
            rig->vehicle->def->parts[bone - rig->bones].kind == BRUNT_PART_MIRROR)
            continue;
        before[(int)place] = br_max(before[(int)place], br_dot(point, br_face_normal(face)));
        after[(int)place] = br_max(after[(int)place], br_dot(br_add(point, move_at(rig, point)), br_face_normal(face)));
    }
    double sum = 0, count = 0;
    for (int i = 0; i < STRIPS; i++) {
        sum += before[i] > -INFINITY ? br_max(before[i] - after[i], 0) : 0;
        count += before[i] > -INFINITY;
    }
    return (float)(sum / br_max(count, 1));
}
