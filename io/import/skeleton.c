// Finds the bones, and the one reference pose that all of a scene's skins and rigid parts share.
#include "import/skeleton.h"

#include "import/text.h"

#include <string.h>

static br_affine inverse_of(const br_affine *m) {
    double per_volume = 1 / br_dot(m->x, br_cross(m->y, m->z));
    br_vec a = br_scale(br_cross(m->y, m->z), per_volume), b = br_scale(br_cross(m->z, m->x), per_volume),
           c = br_scale(br_cross(m->x, m->y), per_volume);
    br_affine inverse = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    inverse.origin = br_scale(br_affine_vector(&inverse, m->origin), -1);
    return inverse;
}

static bool is_sound(const br_affine *m) {
    return br_is_finite(m->x) && br_is_finite(m->y) && br_is_finite(m->z) && br_is_finite(m->origin);
}

static brunt_pose rigid_part(const br_affine *m) {
    br_vec x = br_length(m->x) > 0 ? br_unit(m->x) : (br_vec){1, 0, 0}, y = br_across(m->y, x);
    return (brunt_pose){br_narrow(m->origin), br_quat_of_axes(x, y, br_cross(x, y))};
}

// A skin is hung from its top joint as that stands by default, which may be in the middle of a jump. This squares it up
// again about `pivot`.
static br_affine squared_up(br_affine m, br_vec pivot) {
    br_affine square = m;
    br_vec *axes[] = {&square.x, &square.y, &square.z};
    uint32_t taken = 0;
    for (int i = 0; i < 3; i++) {
        int axis = br_dominant_axis(*axes[i]);
        taken |= 1u << axis;
        *axes[i] = br_scale((br_vec){axis == 0, axis == 1, axis == 2},
                            copysign(br_length(*axes[i]), br_component(*axes[i], axis)));
    }
    square.origin = br_sub(br_affine_point(&m, pivot), br_affine_vector(&square, pivot));
    return taken == 7 ? square : m;
}

typedef struct binding {
    const struct aiScene *scene;
    br_affine *placings; // For each mesh, from its bind space to the model's.
    bool *is_placed, has_begun;
} binding;

// Returns whether the node is a joint.
static bool bind_node(binding *b, br_scene_node *n) {
    bool is_joint = false;
    for (int placing = 0; placing < 2; placing++) {
        for (unsigned m = 0; m < b->scene->mNumMeshes; m++) {
            for (unsigned k = 0; b->is_placed[m] != placing && k < b->scene->mMeshes[m]->mNumBones; k++) {
                const struct aiBone *bone = b->scene->mMeshes[m]->mBones[k];
                br_affine unbind = br_affine_of(&bone->mOffsetMatrix), bind;
                if (strcmp(bone->mName.data, n->node->mName.data) != 0 ||
                    (bind = inverse_of(&unbind), !is_sound(&bind)))
                    continue;
                if (placing) {
                    b->placings[m] = br_affine_join(&n->world, unbind);
                    b->placings[m] = b->has_begun ? b->placings[m] : squared_up(b->placings[m], bind.origin);
                    b->is_placed[m] = b->has_begun = true;
                }
                n->world = is_joint ? n->world : br_affine_join(&b->placings[m], bind);
                is_joint = true;
            }
        }
    }
    return is_joint;
}

static uint32_t add_bone(br_importer *importer, const char *name, uint32_t parent, const br_affine *world) {
    if (importer->bones.count == BRUNT_MAX_BONES)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT, "\"%s\" has over %u bones. Export it with fewer.", importer->path,
                BRUNT_MAX_BONES);
    if (!is_sound(world))
        br_import_damaged(importer, "a node's transform is infinite or not a number");
    char *kept = br_clone(importer->kept, name, strlen(name) + 1, 1);
    br_replace_invalid_utf8(kept);
    BR_PUSH(importer->kept, importer->bones, (brunt_bone){kept, parent, rigid_part(world)});
    return importer->bones.count - 1;
}

// What only holds a mesh still is no bone, and nor are the helpers that Assimp adds for FBX pivots. One of those that
// moves is made up for by the bone below it.
void br_bind_skeleton(br_importer *importer, const br_source *source, br_scene_nodes *nodes) {
    binding b = {importer->scene, BR_NEW(importer->scratch, br_affine, importer->scene->mNumMeshes),
                 BR_ZEROED(importer->scratch, bool, importer->scene->mNumMeshes)};
    br_affine *defaults = BR_NEW(importer->scratch, br_affine, nodes->count);
    for (uint32_t i = 0; i < nodes->count; i++) {
        br_scene_node *n = &nodes->at[i];
        const br_scene_node *parent = i ? &nodes->at[n->parent] : NULL;
        defaults[i] = n->world;
        n->world = parent ? br_affine_join(&parent->world, n->local) : n->world;
        bool is_joint = bind_node(&b, n),
             is_helper = (!i && !n->is_animated) || strstr(n->node->mName.data, "$AssimpFbx$");
        n->is_bone = is_joint || (!is_helper && (n->node->mNumChildren || !n->node->mNumMeshes || n->is_animated));
        n->bone = parent ? parent->bone : BRUNT_NONE;
        if (n->is_bone)
            n->bone = add_bone(importer, br_scene_node_name(importer, source, n->node), n->bone, &n->world);
    }
    if (importer->bones.count < 2)
        br_fail(importer->kept, BRUNT_ERROR_MESH,
                "\"%s\" has no skeleton. Export it as glTF or FBX, with its armature and skin.", importer->path);
    brunt_pose *rest = BR_NEW(importer->scratch, brunt_pose, importer->bones.count);
    br_local_poses(importer, nodes, defaults, rest);
    for (uint32_t i = 0; i < importer->bones.count; i++)
        importer->bones.at[i].rest = rest[i];
}

void br_local_poses(const br_importer *importer, const br_scene_nodes *nodes, const br_affine *worlds,
                    brunt_pose *local) {
    for (uint32_t i = 0; i < nodes->count; i++)
        if (nodes->at[i].is_bone)
            local[nodes->at[i].bone] = rigid_part(&worlds[i]);
    for (uint32_t i = importer->bones.count; i-- > 0;)
        if (importer->bones.at[i].parent != BRUNT_NONE)
            local[i] = br_pose_mul(br_pose_inverse(local[importer->bones.at[i].parent]), local[i]);
}

static brunt_pose placed(const brunt_import_def *def, brunt_pose pose, bool is_root) {
    br_vec turn =
        def->up == BRUNT_UP_Z ? (br_vec){-BR_PI / 2, 0, 0} : (br_vec){0, 0, (def->up == BRUNT_UP_X) * BR_PI / 2};
    pose.position = br_narrow(br_scale(br_widen(pose.position), def->scale));
    return is_root ? br_pose_mul((brunt_pose){.rotation = br_quat_of_turn(turn)}, pose) : pose;
}

void br_place_skin(br_importer *importer) {
    uint32_t count = importer->bones.count;
    for (uint32_t i = 0; i < count; i++) {
        brunt_bone *bone = &importer->bones.at[i];
        bone->bind = placed(&importer->def, bone->bind, true);
        bone->rest = placed(&importer->def, bone->rest, bone->parent == BRUNT_NONE);
        for (uint32_t c = 0; c < importer->clips.count; c++) {
            brunt_pose *poses = (brunt_pose *)importer->clips.at[c].poses + i;
            for (size_t frame = 0; frame < importer->clips.at[c].frame_count; frame++)
                poses[frame * count] = placed(&importer->def, poses[frame * count], bone->parent == BRUNT_NONE);
        }
    }
}
