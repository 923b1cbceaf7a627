// A live structure's compact state: two bits for each bond, and then each section's place.
#include "base/packet.h"
#include "world/state/saving.h"

#define REACH 512.0   // m from the structure's origin, in steps of 4 mm
#define IN_PLACE 0.01 // m. A section that has settled this near is left alone.
enum { HEALTH_BITS = 2, THIRDS = 3, PLACE_BITS = 18, TURN_BITS = 11 };
typedef enum whereabouts { STANDING, MOVING, SETTLED, DISABLED, WHEREABOUTS } whereabouts;

typedef struct keeping {
    brunt_world *world;
    uint32_t actor;
    const void *bytes;
    size_t size;
} keeping;

static void deal_wounds(void *context) {
    br_deal_wounds(context);
}

static void reserve_wounds(void *context) {
    brunt_structure *s = context;
    s->wounds.count = 0;
    BR_RESERVE(&s->arena, s->wounds, s->blueprint->bond_count);
}

// A bond is broken, sound, or has about one or two thirds of its health.
static void keep_bonds(br_packet *p, const keeping *k) {
    brunt_world *world = k->world;
    brunt_structure *s = world->actors.at[k->actor].structure;
    if (p->stores)
        br_require(world, br_try(&s->arena, reserve_wounds, s, &world->error));
    for (uint32_t bond = 0; bond < s->blueprint->bond_count; bond++) {
        uint32_t health = s->health[bond], own = (health > 0) + (health > BR_SOUND / 2) + (health == BR_SOUND);
        uint32_t thirds = THIRDS - br_pack_bits(p, THIRDS - own, HEALTH_BITS);
        if (p->stores && thirds < own)
            s->wounds.at[s->wounds.count++] =
                (br_wound){s->blueprint->faces[bond].spot, health - thirds * (BR_SOUND / THIRDS)};
    }
    if (p->stores)
        br_follow_damage(world, k->actor, br_try(&s->arena, deal_wounds, s, &world->error) ? &s->damage : NULL);
}

// `pose` takes the model's space to the world's.
static void put_mover(brunt_world *world, br_mover *mover, brunt_pose pose, whereabouts where) {
    brunt_pose at = {br_narrow(br_transform(pose, br_widen(mover->center))), pose.rotation};
    if (!br_is_live(mover) || mover->is_held ||
        (where == SETTLED && mover->phase == BR_FROZEN && br_mover_movement(mover, at) < IN_PLACE))
        return;
    br_disembody(world, mover);
    mover->pose = at;
    br_enqueue(world, mover);
    if (where == SETTLED)
        br_freeze(world, mover);
    if (where == DISABLED)
        br_disable(world, mover);
}

static whereabouts whereabouts_of(const br_mover *mover) {
    return !mover ? STANDING : !br_is_live(mover) ? DISABLED : mover->phase == BR_FROZEN ? SETTLED : MOVING;
}

// It is named by one of its pieces, whose place is given.
static void keep_section(br_packet *p, const keeping *k, uint32_t piece) {
    const br_actor *actor = &k->world->actors.at[k->actor];
    piece = br_pack_below(p, piece, actor->def.blueprint->piece_count);
    br_mover *mover = br_mover_of(k->world, k->actor, piece);
    brunt_vec3 center = actor->def.blueprint->pieces[piece].center;
    brunt_pose pose = mover ? br_pose_mul(br_pose_inverse(actor->def.pose),
                                          (brunt_pose){br_narrow(br_carry(mover, center)), mover->pose.rotation})
                            : (brunt_pose){center, BR_NO_TURN};
    whereabouts where = br_pack_below(p, whereabouts_of(mover), WHEREABOUTS);
    br_bounds range = br_bounds_about(br_bounds_center(actor->def.blueprint->bounds), br_splat(REACH));
    pose.position = br_pack_within(p, pose.position, range, PLACE_BITS);
    pose.rotation = br_pack_rotation(p, pose.rotation, TURN_BITS);
    brunt_pose to_center = {br_narrow(br_scale(br_widen(center), -1)), BR_NO_TURN};
    if (p->stores && mover && where != STANDING)
        put_mover(k->world, mover, br_pose_mul(br_pose_mul(actor->def.pose, pose), to_center), where);
}

static void keep(br_packet *p, void *context) {
    const keeping *k = context;
    const brunt_structure *s = k->world->actors.at[k->actor].structure;
    keep_bonds(p, k);
    for (uint32_t i = 0; br_pack_item(p, i < s->sections.count); i++) {
        p->is_damaged |= i == s->blueprint->piece_count;
        keep_section(p, k, p->in ? 0 : s->sections.at[i].shown.first_piece);
    }
}

static br_packing packing_of(keeping *k) {
    return (br_packing){BR_PACKET_STRUCTURE, br_print_blueprint(k->world->actors.at[k->actor].def.blueprint), keep, k};
}

// Nothing has happened here that could make a sound, or wake what has just been laid to rest.
static void load_quietly(void *context) {
    keeping *k = context;
    brunt_world *world = k->world;
    uint32_t events = world->events.count, disturbances = world->disturbances.count;
    br_require(world, br_load_packet(packing_of(k), k->bytes, k->size, &world->error));
    while (world->events.count > events)
        world->stats.events[world->events.at[--world->events.count].kind]--;
    world->disturbances.count = disturbances;
}

static bool is_structure(const brunt_world *world, brunt_actor_id id, brunt_error *error) {
    const br_actor *actor = br_find_actor(world, id, error);
    return actor && (actor->structure ||
                     br_error(error, BRUNT_ERROR_ARGUMENT, "A puppet takes no damage. Name a live structure."));
}

size_t br_save_ruin(const brunt_world *world, brunt_actor_id actor, void *bytes, size_t capacity, brunt_error *error) {
    keeping k = {(brunt_world *)world, actor.index};
    return is_structure(world, actor, error) ? br_save_packet(packing_of(&k), bytes, capacity, error) : 0;
}

bool br_load_ruin(brunt_world *world, brunt_actor_id actor, const void *bytes, size_t size, brunt_error *error) {
    keeping k = {world, actor.index, bytes, size};
    return is_structure(world, actor, error) && br_check_packet(packing_of(&k), bytes, size, error) &&
           br_world_try(world, load_quietly, &k, error);
}
