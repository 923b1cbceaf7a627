// Linear blend skinning, four lanes at a time, and the way from the world back to the reference pose.
#include "physics/checks.h"
#include "surface/figure.h"

bool br_check_world_pose(const br_figure *f, const brunt_pose *world, brunt_error *error) {
    const double drift = 0.01;
    if (!br_check_given(f, "figure", error) || !br_check_given(world, "pose", error))
        return false;
    for (uint32_t i = 0; i < f->shown.bone_count; i++)
        if (!(fabs(br_quat_dot(world[i].rotation, world[i].rotation) - 1) < drift) ||
            !(br_length(br_widen(world[i].position)) < BRUNT_PHYSICS_RANGE))
            return br_error(error, BRUNT_ERROR_ARGUMENT, "Bone %u needs a finite position and a unit quaternion.", i);
    return br_succeed(error);
}

static br_f4 column(br_vec v) {
    return br_f4_load((float[]){(float)v.x, (float)v.y, (float)v.z, 0});
}

void br_bone_matrices(const br_figure *f, const brunt_pose *world, br_vec origin, br_bone_matrix *matrices) {
    for (uint32_t i = 0; i < f->shown.bone_count; i++) {
        brunt_quat turn = br_quat_mul(world[i].rotation, f->unbinds[i].rotation);
        br_vec x = br_rotate(turn, (br_vec){1, 0, 0}), y = br_rotate(turn, (br_vec){0, 1, 0});
        matrices[i] =
            (br_bone_matrix){column(x), column(y), column(br_cross(x, y)),
                             column(br_sub(br_transform(world[i], br_widen(f->unbinds[i].position)), origin))};
    }
}

bool brunt_figure_skin(const brunt_figure *figure, const brunt_pose *world, brunt_vec3 *positions, brunt_vec3 *normals,
                       brunt_error *error) {
    const br_figure *f = br_figure_of(figure);
    br_bone_matrix matrices[BRUNT_MAX_BONES];
    if (!br_check_world_pose(f, world, error) || !br_check_given(positions, "place for the positions", error) ||
        (normals && !br_check_given(f->mesh->normals.data, "model's normals", error)))
        return false;
    br_bone_matrices(f, world, br_splat(0), matrices);
    for (uint32_t v = 0; v < f->mesh->vertex_count; v++) {
        const brunt_influence *in = &figure->influences[v];
        positions[v] =
            br_narrow(br_lanes(br_skin_vector(matrices, in, brunt_stream_at(f->mesh->positions, 3, v), true)));
        if (normals)
            normals[v] = br_narrow(
                br_unit(br_lanes(br_skin_vector(matrices, in, brunt_stream_at(f->mesh->normals, 3, v), false))));
    }
    return true;
}

brunt_spot brunt_figure_spot(const brunt_figure *figure, const brunt_pose *world, uint32_t bone, brunt_vec3 point,
                             brunt_vec3 normal) {
    if (!figure || !world || bone >= figure->bone_count)
        return (brunt_spot){BRUNT_NONE, BRUNT_NONE, .turn = BR_NO_TURN};
    brunt_pose move = br_pose_mul(world[bone], br_figure_of(figure)->unbinds[bone]);
    return (brunt_spot){bone, BRUNT_NONE, br_narrow(br_untransform(move, br_widen(point))),
                        br_narrow(br_unit(br_unrotate(move.rotation, br_widen(normal)))), move.rotation};
}

static br_vec moved_by(const br_figure *f, const brunt_pose *world, uint32_t bone, br_vec rest) {
    return br_transform(world[bone], br_transform(f->unbinds[bone], rest));
}

brunt_vec3 brunt_figure_place(const brunt_figure *figure, const brunt_pose *world, const brunt_spot *spot) {
    const br_figure *f = br_figure_of(figure);
    if (!f || !world || !spot || spot->bone >= figure->bone_count)
        return (brunt_vec3){0};
    br_vec at = br_widen(spot->position), sum = {0};
    if (spot->triangle >= f->mesh->triangle_count)
        return br_narrow(moved_by(f, world, spot->bone, at));
    br_vec c[3] = {br_rest_corner(f, spot->triangle, 0), br_rest_corner(f, spot->triangle, 1),
                   br_rest_corner(f, spot->triangle, 2)};
    br_vec facing = br_area_vector(c[0], c[1], c[2]);
    for (int i = 0; i < 3; i++) {
        const brunt_influence *in = &figure->influences[f->mesh->indices[3 * (size_t)spot->triangle + i]];
        double share = br_dot(facing, facing) > 0
                           ? br_dot(br_area_vector(at, c[(i + 1) % 3], c[(i + 2) % 3]), facing) / br_dot(facing, facing)
                           : 1 / 3.0;
        for (int k = 0; k < 4; k++)
            sum = br_add_scaled(sum, moved_by(f, world, in->bones[k], c[i]), share * in->weights[k]);
    }
    return br_narrow(sum);
}
