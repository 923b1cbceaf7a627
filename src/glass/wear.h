// The inside of a wear. All that may fail does so through its arena.
#ifndef BR_WEAR_H
#define BR_WEAR_H

#include "base/random.h"
#include "brunt/wear.h"
#include "physics/world.h"
#include "surface/damage/damage.h"

// In the index of a surface's id, so that it is never another actor's.
#define BR_SURFACE_ID 0x10000000u

typedef struct br_worn {
    brunt_worn_def def;
    brunt_actor_id id;
    br_damage *d;  // NULL while its place is free.
    brunt_box box; // In the world, of the parts that it still has.

    double pressed_until; // s. The physics has had it against another surface lately.
    uint32_t shape;       // The damage's, as of the last step.
    bool has_bent;        // In this step.
    bool has_untested_frames;
    float bends[BRUNT_MAX_PANES]; // m for each pane, at which it last gave way
    uint64_t gone;                // As of the last step.
    uint64_t passed;              // The panes that the bullet in flight has gone through.

    // For the shards that it carries.
    br_vec velocity, felt, felt_at_rest; // The last two are gravity less its acceleration, in its own axes.
    double calm;                         // s, since anything disturbed them
} br_worn;

typedef enum br_shard_phase {
    BR_HELD,
    BR_FLYING,
    BR_PILED,
    BR_RIDING,
    BR_LANDED,
    BR_RESTING,
    BR_SHARD_PHASES
} br_shard_phase;

enum { BR_FLOOR, BR_AHEAD, BR_WORLD_PLANES, BR_SUPPORTS = 3 };

// Four shards, in the world. A plane is a normal and a distance.
typedef struct br_shard_lanes {
    float position[3][4], velocity[3][4], turn[4][4], spin[3][4];
    float planes[BR_WORLD_PLANES][4][4];
    float pace[4];  // 1 while it flies, and otherwise 0.
    float reach[4]; // m, from its pivot
} br_shard_lanes;

// A triangle of its carrier that a shard lies against.
typedef struct br_support {
    uint32_t triangle;
    brunt_vec3 normal;
    float offset;    // m, of its plane along that
    float clearance; // m, that the shard reaches towards it
} br_support;

typedef struct br_shard {
    uint8_t phase, support_count;
    bool is_grounded; // It has met the world's floor, and no surface will carry it off.
    bool is_borne;    // By its carrier or by its pile.
    bool is_flat;
    bool knows_frame; // It is held, and has its anchor.
    uint32_t carrier;
    brunt_vec3 half;  // m. Its X is its length, and its Z is its thickness.
    brunt_vec3 lean;  // Added to the normal that it comes to lie along, so that no two glint alike.
    float release;    // s until it leaves its frame. Its velocity is meanwhile the kick that it will get.
    brunt_pose local; // In its part while it is held, and otherwise in its carrier.

    // In its carrier: the last place that is known to be clear of that. While it is held, where its frame was.
    brunt_vec3 anchor;
    brunt_vec3 heading; // Of the path that it last checked.
    br_support supports[BR_SUPPORTS];
} br_shard;

typedef struct br_shard_vertex {
    float position[3], normal[3], uv[2], color[4], number, edge;
} br_shard_vertex;

// The shards of one pane.
typedef struct br_spray {
    brunt_shards shown;
    br_arena *arena;
    br_shard *shards;
    br_shard_lanes *lanes;
    brunt_shard_pose *poses;
    uint32_t counts[BR_SHARD_PHASES];
    uint32_t part;
    brunt_box swarm;   // Of those that flew in this step.
    uint32_t lookers;  // How many want to look at the world.
    uint32_t cursor;   // The next to look at the world.
    uint32_t due;      // How many that are held will be released.
    uint64_t carriers; // br_carrier_bit of each that holds or carries one, or once did.
    double stirred;    // s, when one last took flight
} br_spray;

typedef struct br_grain br_grain;
typedef struct br_ball br_ball;
typedef void *br_spray_ref; // A br_spray *. The linter takes the size of a typed one for a slip.

struct brunt_wear {
    br_arena arena;
    brunt_wear_def def;
    brunt_physics *physics;
    br_vec gravity, up, viewer;
    double time, seconds;
    uint32_t steps;
    brunt_error error, failure;
    brunt_wear_stats stats;

    BR_ARRAY(br_worn) surfaces;
    br_indices by_body; // The surface of each, or BRUNT_NONE.
    BR_ARRAY(br_spray_ref) sprays;
    uint32_t sprays_made;
    BR_ARRAY(brunt_event) events;
    uint32_t published; // Those after these are from hits, and wait for the next step.

    // For pile.c.
    BR_ARRAY(br_grain) grains;
    BR_ARRAY(br_ball) balls;
    br_indices buckets, pairs;
};

// The first that is in use from an index on, or NULL.
static inline br_worn *br_worn_from(const brunt_wear *w, uint32_t index) {
    while (index < w->surfaces.count && !w->surfaces.at[index].d)
        index++;
    return index < w->surfaces.count ? &w->surfaces.at[index] : NULL;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `worn` is a name.
#define BR_EACH_WORN(worn, w)                                                                                          \
    for (br_worn *worn = br_worn_from(w, 0); worn; worn = br_worn_from(w, br_worn_index(worn) + 1))
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t br_worn_index(const br_worn *worn) {
    return worn->id.index ^ BR_SURFACE_ID;
}

static inline uint64_t br_carrier_bit(uint32_t surface) {
    return (uint64_t)1 << surface % 64;
}

static inline br_worn *br_worn_with(const brunt_wear *w, brunt_body_id body) {
    br_worn *worn = body.index < w->by_body.count && w->by_body.at[body.index] != BRUNT_NONE
                        ? &w->surfaces.at[w->by_body.at[body.index]]
                        : NULL;
    return worn && worn->def.body.generation == body.generation ? worn : NULL;
}

// wear.c
bool br_wear_enter(const brunt_wear *w, brunt_error *error);
// A failure is for good.
bool br_wear_try(brunt_wear *w, void (*work)(void *context), void *context, brunt_error *error);
// Passes on the error of a call that was given `&w->error`.
void br_wear_insist(brunt_wear *w, bool succeeded);
// It fills in who it befell. `worn` may be NULL.
void br_announce(brunt_wear *w, const br_worn *worn, brunt_event event);

// surfaces.c
// By its own id or its owner's.
br_worn *br_find_worn(const brunt_wear *w, brunt_actor_id id);
// The same, with an error.
br_worn *br_need_worn(const brunt_wear *w, brunt_actor_id id, brunt_error *error);
void br_survey_surfaces(brunt_wear *w);
void br_cull_surfaces(brunt_wear *w);

// contacts.c
void br_rub_surfaces(brunt_wear *w);

// shots.c
typedef struct br_shot_end {
    bool is_stopped;
    bool tells_of_bodies; // The caller announces a shot that ends on one.
    br_vec position;
    brunt_body_id body; // No id unless it ended on one.
    brunt_vec3 normal;
} br_shot_end;

#define BR_BULLET_ENERGY 500.0f // J

// `more_layers` stop it as well as those of the def's mask.
bool br_shoot(brunt_wear *w, const brunt_hit *hit, uint32_t more_layers, br_shot_end *end, brunt_error *error);

// breaks.c
typedef struct br_blow {
    brunt_site site; // In the proxy's order.
    br_vec push;     // m/s in the world, for the glass there
    double radius;   // m, at which that has halved
    double bore;     // m, or 0 for no bullet
} br_blow;

void br_strike_pane(brunt_wear *w, br_worn *worn, uint32_t pane, const br_blow *blow);
// The site of a pane that is nearest to a point of the world.
brunt_site br_site_in_pane(const br_worn *worn, uint32_t pane, br_vec point);
void br_test_frames(brunt_wear *w, br_worn *worn);

// cut.c: the mesh and the shards, each held where it was. `on_rim` receives a flag for each.
br_spray *br_cut_pane(brunt_wear *w, const br_worn *worn, uint32_t pane, brunt_site impact, const bool **on_rim);

// It keeps both arrays.
void br_show_shards(br_spray *spray, const br_shard_vertex *vertices, uint32_t vertex_count, br_indices indices,
                    uint32_t material);

// saving.c. The def comes first, as a load makes the wear from it.
void br_keep_wear_def(br_archive *a, brunt_wear_def *def);
void br_keep_wear(br_archive *a, brunt_wear *w);

// sprays.c
void br_add_spray(brunt_wear *w, br_spray *spray);
void br_remove_spray(brunt_wear *w, uint32_t index);
void br_set_shard_phase(br_spray *spray, uint32_t index, br_shard_phase phase);
void br_set_shard_pose(br_spray *spray, uint32_t index, brunt_pose pose);
// A held shard leaves at the next step, with this much more velocity.
void br_knock_out(br_spray *spray, uint32_t index, br_vec push);
void br_drop_shards_of(brunt_wear *w, const br_worn *worn);
void br_step_sprays(brunt_wear *w);

// flight.c
void br_fly(brunt_wear *w, br_spray *spray);
// Hands those that have come into a surface's box to its pile.
void br_board_surfaces(brunt_wear *w, br_spray *spray);
// Returns whether it met a floor.
bool br_meet_world(const brunt_wear *w, br_spray *spray, uint32_t index);
// How far a shard reaches along a unit vector.
double br_support_of(const br_shard *shard, brunt_quat turn, br_vec way);
// Turns a shard part of the way to lying on a plane, and notes when it is there.
brunt_quat br_topple(br_shard *shard, brunt_quat turn, br_vec normal, double seconds);

// looks.c
void br_look_at_world(brunt_wear *w);
// Gives every shard the floor under a point, until it looks for itself.
void br_share_floor(brunt_wear *w, br_spray *spray, br_vec point);

// pile.c
// From a place in the world, a step ago.
void br_join_pile(br_spray *spray, uint32_t index, br_worn *carrier, br_vec came_from);
void br_step_pile(brunt_wear *w, br_worn *carrier);

static inline br_vec br_lane_vec(float (*lanes)[4], uint32_t index) {
    return (br_vec){lanes[0][index % 4], lanes[1][index % 4], lanes[2][index % 4]};
}

static inline void br_set_lane_vec(float (*lanes)[4], uint32_t index, br_vec v) {
    lanes[0][index % 4] = (float)v.x;
    lanes[1][index % 4] = (float)v.y;
    lanes[2][index % 4] = (float)v.z;
}

// No shard is ever near it.
static inline void br_clear_plane(float (*plane)[4], uint32_t index) {
    br_set_lane_vec(plane, index, br_splat(0));
    plane[3][index % 4] = -BRUNT_UNLIMITED;
}

static inline brunt_pose br_shard_pose(const br_spray *spray, uint32_t index) {
    return (brunt_pose){spray->poses[index].position, spray->poses[index].rotation};
}

#endif
