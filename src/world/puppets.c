// A puppet is a kinematic body for each piece that is large enough to matter. The rest of the world takes them for the
// host's.
#include "world/world.h"

static brunt_pose body_pose(const br_actor *actor, uint32_t piece) {
    brunt_pose to_center = {br_narrow(br_scale(actor->kit->colliders[piece].center, -1)), BR_NO_TURN};
    return br_pose_mul(actor->puppet[piece].target, to_center);
}

static void fill_puppet(brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    const brunt_blueprint *blueprint = actor->def.blueprint;
    actor->puppet = BR_ZEROED(actor->arena, br_puppet_piece, blueprint->piece_count);
    BR_PUSH(&world->arena, world->puppets, index);
    for (uint32_t i = 0; i < blueprint->piece_count; i++) {
        br_puppet_piece *own = &actor->puppet[i];
        own->target = br_pose_mul(actor->def.pose, (brunt_pose){blueprint->pieces[i].center, BR_NO_TURN});
        if (2 * actor->kit->colliders[i].radius < world->def.budget.debris_size)
            continue;
        own->shape = br_shape_of(world, actor->kit, &i, 1);
        brunt_body_def def = br_body_def(world, actor, BRUNT_BODY_KINEMATIC);
        def.shape = own->shape.id;
        def.center = blueprint->pieces[i].center;
        own->body = br_add_body(world, &def, (brunt_body_state){actor->def.pose}, (br_owner){BR_FOREIGN});
        br_require(world, BR_IS_ID(own->body));
    }
}

brunt_actor_id brunt_world_add_puppet(brunt_world *world, const brunt_structure_def *def, brunt_error *error) {
    return br_add_actor(world, def, fill_puppet, error);
}

static bool is_same_pose(brunt_pose a, brunt_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.position.z == b.position.z &&
           a.rotation.x == b.rotation.x && a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z;
}

bool brunt_world_pose_puppet(brunt_world *world, brunt_actor_id id, const brunt_pose *poses, bool jump,
                             brunt_error *error) {
    br_actor *actor = br_world_enter(world, error) ? br_find_actor(world, id, error) : NULL;
    if (!actor || !br_check_given(poses, "array of poses", error))
        return false;
    if (!actor->puppet)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The actor is live. Only one from brunt_world_add_puppet is posed.");
    for (uint32_t i = 0; i < actor->def.blueprint->piece_count; i++)
        if (!br_check_pose(&(brunt_pose){poses[i].position, poses[i].rotation}, "puppet's pose", error))
            return false;
    for (uint32_t i = 0; i < actor->def.blueprint->piece_count; i++) {
        br_puppet_piece *own = &actor->puppet[i];
        if (is_same_pose(own->target, poses[i]))
            continue;
        own->target = poses[i];
        own->is_moving = BR_IS_ID(own->body);
        if (jump && own->is_moving &&
            !brunt_physics_set_state(world->physics, own->body, &(brunt_body_state){body_pose(actor, i)}, error))
            return false;
    }
    return true;
}

void br_steer_puppets(brunt_world *world) {
    for (uint32_t p = 0; p < world->puppets.count; p++) {
        const br_actor *actor = &world->actors.at[world->puppets.at[p]];
        for (uint32_t i = 0; i < actor->def.blueprint->piece_count; i++) {
            br_puppet_piece *own = &actor->puppet[i];
            brunt_body_state state;
            if (!own->is_moving)
                continue;
            br_require(world, brunt_physics_steer(world->physics, own->body, body_pose(actor, i), world->seconds,
                                                  &world->error) &&
                                  brunt_physics_get_state(world->physics, own->body, &state, &world->error));
            own->is_moving = br_length(br_widen(state.velocity)) + br_length(br_widen(state.spin)) > 0;
        }
    }
}
