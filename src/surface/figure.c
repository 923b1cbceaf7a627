// Checks a skinned model, and plays its clips.
#include "surface/figure.h"

#include "physics/checks.h"

static bool check_poses(const brunt_pose *poses, size_t count, const char *name, brunt_error *error) {
    for (size_t i = 0; i < count; i++)
        if (!br_check_pose(&(brunt_pose){poses[i].position, poses[i].rotation}, name, error))
            return false;
    return true;
}

static bool check_skin(const brunt_skin *skin, brunt_error *error) {
    bool well = br_check_range(skin->bone_count, 1, BRUNT_MAX_BONES, "number of bones", error) &&
                br_check_given(skin->bones, "list of bones", error) &&
                br_check_given(skin->influences, "list of influences", error) &&
                (!skin->clip_count || br_check_given(skin->clips, "list of clips", error));
    for (uint32_t i = 0; well && i < skin->bone_count; i++) {
        const brunt_bone *bone = &skin->bones[i];
        well = br_check_given(bone->name, "bone's name", error) &&
               check_poses((brunt_pose[]){bone->bind, bone->rest}, 2, "bone's pose", error) &&
               (bone->parent == BRUNT_NONE || bone->parent < i ||
                br_error(error, BRUNT_ERROR_ARGUMENT, "Bone %u comes before its parent. List parents first.", i));
    }
    for (uint32_t i = 0; well && i < skin->clip_count; i++) {
        const brunt_clip *clip = &skin->clips[i];
        well = br_check_range(clip->frame_count, 1, UINT32_MAX / BRUNT_MAX_BONES, "clip's frame_count", error) &&
               br_check_range(clip->duration, 0, BRUNT_PHYSICS_RANGE, "clip's duration", error) &&
               br_check_given(clip->name, "clip's name", error) && br_check_given(clip->poses, "clip's poses", error) &&
               check_poses(clip->poses, (size_t)clip->frame_count * skin->bone_count, "clip's pose", error);
    }
    return well;
}

static bool check_model(const brunt_model *model, brunt_error *error) {
    if (!br_check_given(model, "model", error))
        return false;
    if (!model->skin)
        return br_error(error, BRUNT_ERROR_MESH, "The model has no skin. Load one that has bones, with `skinned` set.");
    const brunt_mesh *mesh = &model->mesh;
    bool well = br_check_range(mesh->triangle_count, 1, BRUNT_MAX_TRIANGLES, "number of triangles", error) &&
                br_check_given(mesh->positions.data, "mesh's positions", error) &&
                br_check_given(mesh->indices, "mesh's indices", error) && check_skin(model->skin, error);
    for (size_t i = 0; well && i < 3 * (size_t)mesh->triangle_count; i++)
        well = br_check_range(mesh->indices[i], 0, mesh->vertex_count - 1.0, "index of a vertex", error);
    for (uint32_t v = 0; well && v < mesh->vertex_count; v++) {
        const brunt_influence *in = &model->skin->influences[v];
        well = br_check_vector(br_narrow(br_load(brunt_stream_at(mesh->positions, 3, v))), "vertex", error);
        for (int k = 0; well && k < 4; k++)
            well = br_check_range(in->weights[k], 0, BRUNT_PHYSICS_RANGE, "vertex's weight", error) &&
                   (in->weights[k] == 0 ||
                    br_check_range(in->bones[k], 0, model->skin->bone_count - 1, "vertex's bone", error));
    }
    return well;
}

// A vertex with no weight follows the first bone.
static brunt_influence tidied(brunt_influence in) {
    double sum = (double)in.weights[0] + in.weights[1] + in.weights[2] + in.weights[3];
    for (int i = 0; i < 4; i++) {
        in.bones[i] = in.weights[i] > 0 ? in.bones[i] : 0;
        in.weights[i] = sum > 0 ? (float)(in.weights[i] / sum) : (float)(i == 0);
        for (int k = i; k > 0 && in.weights[k] > in.weights[k - 1]; k--) {
            BR_SWAP(float, in.weights[k], in.weights[k - 1]);
            BR_SWAP(uint16_t, in.bones[k], in.bones[k - 1]);
        }
    }
    return in;
}

static void make_figure(void *owner, const void *given) {
    br_figure *f = owner;
    const brunt_model *model = given;
    const brunt_skin *skin = model->skin;
    brunt_influence *influences = BR_NEW(&f->arena, brunt_influence, model->mesh.vertex_count);
    f->mesh = &model->mesh;
    f->skin = skin;
    f->unbinds = BR_NEW(&f->arena, brunt_pose, skin->bone_count);
    for (uint32_t i = 0; i < skin->bone_count; i++)
        f->unbinds[i] = br_pose_inverse(skin->bones[i].bind);
    br_bounds bounds = br_bounds_empty();
    for (uint32_t v = 0; v < f->mesh->vertex_count; v++) {
        influences[v] = tidied(skin->influences[v]);
        bounds = br_bounds_add(bounds, br_rest_point(f, v));
    }
    br_vec size = br_bounds_size(bounds);
    if (!(br_max(size.y, size.z) > 0))
        br_fail(&f->arena, BRUNT_ERROR_MESH, "The model has no height. Give one that has a body.");
    f->shown = (brunt_figure){model, skin->bone_count, influences, br_box_of(bounds), (float)br_max(size.y, size.z)};
    br_divide_skin(f, &f->arena);
}

brunt_figure *brunt_figure_create(const brunt_model *model, const brunt_allocator *allocator, brunt_error *error) {
    return check_model(model, error) ? (brunt_figure *)BR_BUILD_OWNER(br_figure, allocator, make_figure, model, error)
                                     : NULL;
}

void brunt_figure_destroy(brunt_figure *figure) {
    if (!figure)
        return;
    br_close_owner(&br_figure_of(figure)->arena);
}

bool brunt_figure_sample(const brunt_figure *figure, uint32_t clip, double time, bool loop, brunt_pose *local,
                         brunt_error *error) {
    const double longest = 1e12; // s
    if (!br_check_given(figure, "figure", error) || !br_check_given(local, "place for the pose", error) ||
        !br_check_range(time, -longest, longest, "time", error))
        return false;
    const brunt_skin *skin = figure->model->skin;
    for (uint32_t i = 0; clip == BRUNT_NONE && i < skin->bone_count; i++)
        local[i] = skin->bones[i].rest;
    if (clip >= skin->clip_count)
        return clip == BRUNT_NONE
                   ? br_succeed(error)
                   : br_error(error, BRUNT_ERROR_ARGUMENT, "The clip is %u, and there are %u to choose from.", clip,
                              skin->clip_count);
    const brunt_clip *c = &skin->clips[clip];
    double share = c->duration > 0 ? time / c->duration : 0;
    double place = br_clamp(loop ? share - floor(share) : share, 0, 1) * (c->frame_count - 1);
    size_t frame = (size_t)place, next = frame + (frame + 1 < c->frame_count);
    for (uint32_t i = 0; i < skin->bone_count; i++)
        local[i] = br_pose_blend(c->poses[frame * skin->bone_count + i], c->poses[next * skin->bone_count + i],
                                 place - (double)frame);
    return br_succeed(error);
}

void brunt_figure_blend(const brunt_figure *figure, brunt_pose *local, const brunt_pose *other, float share) {
    for (uint32_t i = 0; figure && local && other && i < figure->bone_count; i++)
        local[i] = br_pose_blend(local[i], other[i], br_clamp(share, 0, 1));
}

void brunt_figure_resolve(const brunt_figure *figure, brunt_pose placement, const brunt_pose *local,
                          brunt_pose *world) {
    for (uint32_t i = 0; figure && local && world && i < figure->bone_count; i++) {
        uint32_t parent = figure->model->skin->bones[i].parent;
        world[i] = br_pose_mul(parent == BRUNT_NONE ? placement : world[parent], local[i]);
    }
}

float brunt_figure_life_scale(const brunt_figure *figure) {
    static const float UNITS[] = {1, 0.01f, 0.001f, 100};
    const float shortest = 0.25f, tallest = 3.2f, person = 1.8f; // m
    float height = figure ? figure->bounds.max.y - figure->bounds.min.y : person;
    for (size_t i = 0; i < BR_COUNT_OF(UNITS); i++)
        if (height * UNITS[i] >= shortest && height * UNITS[i] <= tallest)
            return UNITS[i];
    return person / fmaxf(height, 1e-9f);
}
