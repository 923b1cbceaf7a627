#include "character/puppet.h"

#include "character/stage.h"

static void add_box(puppet *p, uint32_t bone, br_vec origin, br_vec tip, double radius) {
    static const uint32_t FACES[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    brunt_mesh *mesh = &p->model.mesh;
    br_vec along = br_unit(br_sub(tip, origin)),
           x = br_across((br_vec){fabs(along.x) < 0.9, fabs(along.x) >= 0.9, 0}, along);
    br_vec y = br_cross(along, x);
    for (uint32_t i = 0; i < BOX_CORNERS; i++) {
        br_store(p->positions[mesh->vertex_count + i],
                 br_add_scaled(br_add_scaled(i & 4 ? tip : origin, x, i & 1 ? radius : -radius), y,
                               i & 2 ? radius : -radius));
        p->influences[mesh->vertex_count + i] = (brunt_influence){{(uint16_t)bone}, {1}};
    }
    for (uint32_t i = 0; i < 3 * BOX_TRIANGLES; i++)
        p->indices[3 * mesh->triangle_count + i] = mesh->vertex_count + FACES[i / 6][(int[]){0, 1, 2, 0, 2, 3}[i % 6]];
    mesh->vertex_count += BOX_CORNERS;
    mesh->triangle_count += BOX_TRIANGLES;
}

uint32_t puppet_bone(puppet *p, uint32_t parent, br_vec origin, br_vec tip, double radius) {
    uint32_t bone = p->skin.bone_count++;
    assert_true(bone < MOST_PUPPET_BONES);
    p->bones[bone] = (brunt_bone){"", parent, {br_narrow(origin), BR_NO_TURN}};
    if (radius > 0)
        add_box(p, bone, origin, tip, radius);
    return bone;
}

void puppet_place(puppet *p, brunt_quat turn, double scale) {
    for (uint32_t i = 0; i < p->model.mesh.vertex_count; i++)
        br_store(p->positions[i], br_scale(br_rotate(turn, br_load(p->positions[i])), scale));
    for (uint32_t i = 0; i < p->skin.bone_count; i++)
        p->bones[i].bind =
            (brunt_pose){br_narrow(br_scale(br_rotate(turn, br_widen(p->bones[i].bind.position)), scale)), turn};
}

brunt_figure *puppet_figure(puppet *p) {
    for (brunt_bone *b = p->bones; b < p->bones + p->skin.bone_count; b++)
        b->rest = b->parent == BRUNT_NONE ? b->bind : br_pose_mul(br_pose_inverse(p->bones[b->parent].bind), b->bind);
    p->skin.bones = p->bones;
    p->skin.influences = p->influences;
    p->model.skin = &p->skin;
    p->model.mesh.positions.data = *p->positions;
    p->model.mesh.indices = p->indices;
    brunt_figure *figure = brunt_figure_create(&p->model, NULL, &stage_error);
    assert_went_well(figure);
    return figure;
}
