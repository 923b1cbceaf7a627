// The inside of a world. All that may fail does so through the world's arena, under the trap of br_world_try.
#ifndef BR_WORLD_H
#define BR_WORLD_H

#include "base/random.h"
#include "brunt/fields.h"
#include "physics/world.h"
#include "structure/structure.h"
#include "world/kit.h"
#include "world/tumble.h"

// The first three each have a list of their movers.
typedef enum br_phase {
    BR_RIGID,   // A dynamic body.
    BR_DEBRIS,  // No body. tumble.c moves it.
    BR_FROZEN,  // Still, with a static body unless it is tiny.
    BR_PENDING, // Just broken off, or woken. The budget has yet to place it.
    BR_DISABLED,
    BR_UNUSED
} br_phase;

enum { BR_LISTED_PHASES = BR_PENDING };

typedef struct br_velocity {
    brunt_vec3 linear, spin;
} br_velocity;

typedef struct br_stay {
    brunt_pose pose;
    float seconds;
} br_stay;

// A section that no anchor holds.
typedef struct br_mover {
    uint32_t actor, section;
    br_phase phase;
    uint32_t place; // In its phase's list.

    brunt_pose pose; // Of the centre of mass.
    br_velocity velocity;
    br_velocity before; // As the step began.

    // In the model's space.
    brunt_vec3 center;
    brunt_box bounds;
    br_tensor inertia;
    double mass;
    float radius;

    brunt_body_id body;
    br_shape shape;
    bool is_stale;   // It has lost pieces since its shape was made.
    bool is_pushed;  // Its body does not have its velocity yet.
    bool is_asleep;  // The engine has stopped it on something that may move.
    bool is_queued;  // For the budget.
    bool is_rubble;  // It has been refused a body, and is debris from now on.
    bool is_crushed; // Under something far heavier, which the engine cannot hold up on it.
    bool is_held;    // By an anchor field.
    bool has_left;   // Whatever lay on it where it was frozen has been woken.
    uint32_t queued_step;
    float leaving; // s for which it may still pass through its neighbours, whose snug fit would jam it.

    // For coming to rest.
    br_stay still, caught; // Within a hair of one pose, and within a hand of one.
    brunt_pose frozen_pose;
    brunt_box frozen_bounds;

    // For stress.
    float safe_load; // m/s² from its contacts that it was last found to bear.
    uint32_t solved_step;

    br_tumbler tumbler;
    uint32_t probe_in; // Steps.
    float grounded;    // s on the floor since it last flew.
    bool is_on_static, has_just_probed;
} br_mover;

typedef struct br_section_record {
    uint32_t mover; // BRUNT_NONE while it stands.
    bool is_due;    // For a stress solve.
    float borne;    // N that lay on it at the last solve.
    float bearing;  // N in this step.
} br_section_record;

typedef struct br_tile {
    brunt_body_id body;
    br_shape shape;
    bool is_dirty;
} br_tile;

typedef struct br_puppet_piece {
    brunt_body_id body;
    br_shape shape;
    brunt_pose target; // As the host gave it.
    bool is_moving;
} br_puppet_piece;

typedef struct br_actor {
    uint32_t generation; // Odd while it lives.
    br_arena *arena;
    brunt_structure_def def;
    br_kit *kit;
    brunt_box bounds; // Of the model at the def's pose.

    brunt_structure *structure; // NULL for a puppet.
    BR_ARRAY(br_section_record) sections;
    br_tile whole;  // Until a piece leaves.
    br_tile *tiles; // From then on.
    bool has_field_anchors;

    br_puppet_piece *puppet;
} br_actor;

typedef enum br_owner_kind { BR_FOREIGN, BR_OWNER_TILE, BR_OWNER_MOVER } br_owner_kind;

enum { BR_TOUCHES_STATIC = 1, BR_TOUCHES_RESTLESS = 2, BR_TOUCHES_FOREIGN = 4 };

// What the world knows of any body.
typedef struct br_owner {
    br_owner_kind kind;
    uint32_t actor, index; // A mover's or a tile's; BRUNT_NONE for the whole.
    br_velocity before;    // Of a foreign body.
    uint32_t touches, contact_count;
} br_owner;

// Wakes what is frozen in a box.
typedef struct br_disturbance {
    brunt_box box;
    bool is_vacated; // Something has left it, so only what was higher up is woken.
} br_disturbance;

// One side of a contact.
typedef struct br_party {
    brunt_body_id body;
    uint32_t actor, piece; // BRUNT_NONE for a foreign body.
} br_party;

typedef struct br_touch {
    const brunt_contact *contact;
    br_party parties[2];
} br_touch;

// A section, or a tile.
typedef struct br_place {
    uint32_t actor, index;
} br_place;

typedef struct br_field {
    uint32_t generation; // Odd while it lives.
    brunt_field_def def;
    bool has_acted, is_active;
} br_field;

typedef struct br_worn_car {
    brunt_actor_id car, surface;
    brunt_rig *rig;
    bool is_asleep;
    bool has_waited; // Its surface lacks the last step's crumpling.
} br_worn_car;

// A Masked VAT.
typedef struct br_exhibit {
    brunt_actor_id id;
    brunt_masked_vat *instance;
    brunt_pose pose;
    uint32_t material;
} br_exhibit;

struct brunt_world {
    br_arena arena;
    brunt_world_def def;
    brunt_physics *physics;
    br_vec gravity, up;
    float seconds; // Of the step that has begun, or 0.
    brunt_error error, failure;
    brunt_world_stats stats;
    double charged_at;      // s, when time was last put down to a system
    brunt_traffic *traffic; // NULL until it is asked for.
    brunt_crowd *crowd;     // Likewise.
    brunt_wear *wear;       // Likewise.
    BR_ARRAY(br_worn_car) worn_cars;
    BR_ARRAY(br_exhibit) exhibits;
    uint32_t exhibits_made;

    BR_ARRAY(br_kit *) kits;
    BR_ARRAY(br_actor) actors;
    br_indices free_actors, puppets;
    BR_ARRAY(br_mover) movers;
    br_indices free_movers, lists[BR_LISTED_PHASES], queue;
    BR_ARRAY(br_owner) owners; // By a body's index.
    BR_ARRAY(br_field) fields;
    bool anchors_changed;

    BR_ARRAY(brunt_hit) hits;
    BR_ARRAY(br_place) dirty_tiles, due_sections;
    BR_ARRAY(br_disturbance) disturbances;
    BR_ARRAY(br_touch) touches;
    BR_ARRAY(brunt_event) events, next_events;
    uint32_t bodies_made; // In this step.
    double solve_credit;

    // Each is used within one function.
    br_indices pieces, found;
    BR_ARRAY(brunt_shape_child) children;
    BR_ARRAY(brunt_load) loads;
    BR_ARRAY(br_ranked) ranking;
};

// world.c

// Runs `work` under a trap. A failure leaves the world unfit to step.
bool br_world_try(brunt_world *world, void (*work)(void *context), void *context, brunt_error *error);
// Fails for no world, one that has failed, or one in the middle of a step.
bool br_world_enter(const brunt_world *world, brunt_error *error);
// Passes on the error of a call that was given `&world->error`.
void br_require(brunt_world *world, bool succeeded);
br_owner *br_owner_of(brunt_world *world, uint32_t body_index);
// No id if the engine is full.
brunt_body_id br_add_body(brunt_world *world, const brunt_body_def *def, brunt_body_state state, br_owner owner);
// It may be no id, and becomes none.
void br_remove_body(brunt_world *world, brunt_body_id *body);
brunt_body_def br_body_def(const brunt_world *world, const br_actor *actor, brunt_body_kind kind);
void br_add_event(brunt_world *world, brunt_event event);
void br_emit(brunt_world *world, brunt_event_kind kind, br_place piece, br_vec position, double energy, double mass);

// actors.c
bool br_check_structure_def(brunt_structure_def *def, brunt_error *error);
br_actor *br_find_actor(const brunt_world *world, brunt_actor_id id, brunt_error *error);
// Checks the def, and has `fill` complete a new actor.
brunt_actor_id br_add_actor(brunt_world *world, const brunt_structure_def *def,
                            void (*fill)(brunt_world *world, uint32_t actor), brunt_error *error);
void br_clear_actor(brunt_world *world, uint32_t index);

// puppets.c
void br_steer_puppets(brunt_world *world);

// tiles.c
void br_stand_whole(brunt_world *world, uint32_t actor);
void br_dirty_tile(brunt_world *world, uint32_t actor, uint32_t piece);
void br_rebuild_tiles(brunt_world *world);
void br_clear_tiles(brunt_world *world, br_actor *actor);

// movers.c

// Makes the mover of a section that has so far moved as one with `from`.
uint32_t br_add_mover(brunt_world *world, br_place section, const br_mover *from);
void br_remove_mover(brunt_world *world, uint32_t index);
// After it has lost pieces.
void br_measure_mover(brunt_world *world, br_mover *mover);
void br_set_phase(brunt_world *world, br_mover *mover, br_phase phase);
// Hands it to the budget.
void br_enqueue(brunt_world *world, br_mover *mover);
// Gives it a body of this kind, or changes the one it has. False if the engine is full.
bool br_embody(brunt_world *world, br_mover *mover, brunt_body_kind kind);
void br_disembody(brunt_world *world, br_mover *mover);
// Returns false if it is disabled, held, or too firmly frozen for so little.
bool br_push_mover(brunt_world *world, br_mover *mover, br_vec linear, br_vec spin);
// Lets one that has just broken off, and been thrown at this speed, pass through its neighbours until it is clear.
void br_let_leave(br_mover *mover, double speed);
void br_read_bodies(brunt_world *world);

// budget.c: places the queue, and brings every body up to date.
void br_spend_budget(brunt_world *world);

// breaks.c

// Gives what `damage` has cut off this actor a mover each, and tells of it. `damage` is NULL after a failure.
void br_follow_damage(brunt_world *world, uint32_t index, const brunt_damage *damage);
// If it stands with no anchor.
void br_let_fall(brunt_world *world, br_place section);
// The region is in world space.
void br_strike_all(brunt_world *world, br_strike strike, brunt_actor_id target);

// wearing.c
void br_step_wear(brunt_world *world);
void br_end_wear(brunt_world *world);

// bullets.c: lands one on all that it meets. `end` is where it stopped.
bool br_fly_bullet(brunt_world *world, const brunt_hit *hit, brunt_vec3 *end, brunt_error *error);

// exhibits.c
// NULL if it is none.
br_exhibit *br_find_exhibit(const brunt_world *world, brunt_actor_id id);
// In world space.
brunt_piece_hit br_cast_at_exhibit(const br_exhibit *e, br_vec from, br_vec to);
void br_strike_exhibits(brunt_world *world, const brunt_hit *hit);

// hits.c
// For all but surfaces.
bool br_queue_everywhere(brunt_world *world, const brunt_hit *hit, brunt_error *error);
// Between steps.
bool br_tell_next_step(brunt_world *world, brunt_event event, brunt_error *error);
void br_land_hits(brunt_world *world);
// Returns the velocity that a piece is given, where a region has this weight.
typedef br_vec br_kick_fn(const void *context, br_vec position, double weight);
// Adds up what the kick gives each of its pieces, and pushes it. Returns whether that changed anything.
bool br_kick_mover(brunt_world *world, br_mover *mover, const br_region *region, br_kick_fn *kick, const void *context);

// fields.c
bool br_check_field(brunt_field_def *def, brunt_error *error);
void br_apply_fields(brunt_world *world);

// contacts.c
void br_watch_foreign_bodies(brunt_world *world);
void br_read_contacts(brunt_world *world);

// collisions.c
void br_resolve_collisions(brunt_world *world);

// loads.c
void br_make_due(brunt_world *world, br_place section);
void br_solve_stresses(brunt_world *world);
// Whether it may freeze without a look at how it lies.
bool br_is_vetted(const brunt_world *world, const br_mover *mover);

// debris.c
void br_make_debris(brunt_world *world, br_mover *mover);
void br_move_debris(brunt_world *world);

// rest.c
// m, the furthest that any point of it is from where it was at a pose.
double br_mover_movement(const br_mover *mover, brunt_pose from);
void br_freeze(brunt_world *world, br_mover *mover);
// Stops it for good.
void br_disable(brunt_world *world, br_mover *mover);
void br_thaw(brunt_world *world, br_mover *mover);
void br_disturb(brunt_world *world, br_bounds box, bool is_vacated);
// Wakes what lay on it where it was frozen, unless that has been done.
void br_vacate(brunt_world *world, br_mover *mover);
void br_wake_disturbed(brunt_world *world);
void br_settle(brunt_world *world);
bool br_is_restless(const br_mover *mover);

static inline bool br_is_target(brunt_actor_id target, uint32_t actor) {
    return !BR_IS_ID(target) || target.index == actor;
}

static inline bool br_is_live(const br_mover *mover) {
    return mover->phase <= BR_PENDING;
}

// NULL while the piece stands.
static inline br_mover *br_mover_of(const brunt_world *world, uint32_t actor, uint32_t piece) {
    const br_actor *own = &world->actors.at[actor];
    uint32_t mover = own->sections.at[own->structure->members[piece].section].mover;
    return mover == BRUNT_NONE ? NULL : &world->movers.at[mover];
}

static inline const brunt_section *br_section_of(const brunt_world *world, const br_mover *mover) {
    return &world->actors.at[mover->actor].structure->sections.at[mover->section].shown;
}

// From the model's space to the world's.
static inline br_vec br_carry(const br_mover *mover, brunt_vec3 point) {
    return br_transform(mover->pose, br_sub(br_widen(point), br_widen(mover->center)));
}

static inline brunt_pose br_model_pose(const br_mover *mover) {
    return (brunt_pose){br_narrow(br_carry(mover, (brunt_vec3){0})), mover->pose.rotation};
}

static inline br_vec br_velocity_at(br_velocity velocity, brunt_vec3 center, br_vec point) {
    return br_add(br_widen(velocity.linear), br_cross(br_widen(velocity.spin), br_sub(point, br_widen(center))));
}

// The spin that an angular impulse gives, both in world axes.
static inline br_vec br_spin_from(const br_mover *mover, br_vec impulse) {
    return br_rotate(mover->pose.rotation, br_solve(mover->inertia, br_unrotate(mover->pose.rotation, impulse)));
}

static inline br_bounds br_mover_bounds(const br_mover *mover) {
    return br_bounds_posed(br_model_pose(mover), br_bounds_of(mover->bounds));
}

// Its own numbers for this step, whatever else has happened in the world.
static inline br_random br_random_of(const brunt_world *world, const br_mover *mover) {
    return br_random_for(world->def.seed + world->stats.steps, (uint64_t)mover->actor << 32 | mover->section);
}

#endif
