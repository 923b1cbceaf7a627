// The inside of a brunt_surface. Sites here number triangles in the proxy's own order.
#ifndef BR_DAMAGE_H
#define BR_DAMAGE_H

#include "base/archive.h"
#include "base/pose.h"
#include "brunt/damage.h"
#include "surface/proxy/proxy.h"

enum { BR_COMPRESSION, BR_STRETCH, BR_SCRATCH, BR_SCRATCH_CODE, BR_MAP_CHANNELS };

typedef struct br_placed_part {
    brunt_pose pose, last_pose; // Within the mesh's space.
    bool is_fixed, is_hidden;
} br_placed_part;

typedef struct br_texel_span {
    uint32_t low[2], high[2]; // The second is just past it. All zero is empty.
} br_texel_span;

typedef enum br_block_state { BR_MAPPED, BR_MOVED, BR_WAITING } br_block_state;

// What it has only once it has deformed.
typedef struct br_bent {
    br_point4 *points;
    br_shingle_disc *discs;
    uint8_t *moved_points;
    uint8_t *blocks; // A br_block_state for each.
    uint32_t cursor; // The last that was mapped.
} br_bent;

typedef struct br_damage {
    brunt_surface shown;
    brunt_vec3 paint;
    uint32_t budget;
    br_arena arena;
    br_arena *harm; // Holds all that a reset gives back. NULL until then.
    const br_proxy *p;

    brunt_pose pose, last_pose;
    br_placed_part *parts;
    brunt_box *reaches;       // Of each part as it is posed, in the mesh's space.
    br_bvh_node *reach_lanes; // The same, four at a time.
    br_bounds whole;          // Of them all.
    br_bounds core;           // Of those that have not left the rest bounds.
    bool has_moved;           // In the last brunt_surface_place.
    uint32_t shape;           // It changes whenever a point does.

    // The proxy's, until it deforms.
    br_net net;
    br_forest shingle_trees, block_trees;
    br_bent bent;

    // The rig that last deformed it, and that rig's counts as they were then.
    const void *followed;
    uint64_t followed_updates, evaluations[BR_VIEWS];

    uint8_t *pixels;
    br_texel_span dirty[BR_VIEWS];
    brunt_hole *holes;
    uint32_t holes_made;
    uint8_t loading_steps; // Of its wear, in which a bend is still that of the compact state which was loaded.
} br_damage;

// From a part's space to the world's.
static inline brunt_pose br_part_in_world(const br_damage *d, uint32_t part) {
    return d->parts[part].is_fixed ? d->pose : br_pose_mul(d->pose, d->parts[part].pose);
}

static inline brunt_pose br_part_a_step_ago(const br_damage *d, uint32_t part) {
    return br_pose_mul(d->last_pose, d->parts[part].last_pose);
}

static inline bool br_is_gone(const br_damage *d, uint32_t triangle) {
    uint8_t coat = d->p->coats[triangle];
    return coat >= BRUNT_COAT_PANE && d->shown.marks.gone >> (coat - BRUNT_COAT_PANE) & 1;
}

static inline bool br_has_lost_all_panes(const br_damage *d) {
    return !d->p->shown.pane_count || d->shown.marks.gone == UINT64_MAX >> (BRUNT_MAX_PANES - d->p->shown.pane_count);
}

// Nothing is left of it to meet.
static inline bool br_is_bare(const br_damage *d) {
    return d->p->is_all_glass && br_has_lost_all_panes(d);
}

// damage.c. These allocate, and so need the trap of br_try on `d->arena`.
br_arena *br_harm_arena(br_damage *d);
void br_need_map(br_damage *d);
void br_need_holes(void *damage);

void br_soil_block(br_damage *d, const br_sensor_block *block);
void br_clear_map(uint8_t *pixels, uint32_t side);
void br_measure_reach(br_damage *d);
// Forgets its last move, as if it had been placed where it is again.
void br_hold_still(br_damage *d);
bool br_check_paint(brunt_vec3 paint, brunt_error *error);

// saving.c
uint64_t br_print_proxy(const void *asset);
const brunt_proxy *br_kept_proxy(br_archive *a, const brunt_proxy *proxy);
// It loads into one that is new.
void br_keep_surface(br_archive *a, br_damage *d);

// tension.c
// Gives it points and trees of its own, under a trap.
void br_need_own_shape(void *damage);

// Fills the deformed places of some of a part's points.
typedef void br_bend_fn(const void *context, uint32_t part, uint32_t first, uint32_t end, br_point4 *out);

// Only what rests within one of the boxes can have moved. With none, anything can.
bool br_deform(br_damage *d, const brunt_box *boxes, uint32_t box_count, br_bend_fn *bend, const void *context,
               brunt_error *error);

// contact.c

// As brunt_surface_touch, as if the last move had been made so many times.
bool br_rub_together(br_damage *d, const br_damage *other, double reach, uint32_t steps, brunt_touch *touch,
                     brunt_error *error);

// bullets.c

typedef struct br_strike_site {
    brunt_site site;
    double fraction;
    br_vec normal; // In the mesh's space, against the ray.
} br_strike_site;

// In the mesh's space. It passes through the panes that have a bit in `ignored`.
bool br_cast_within(br_damage *d, br_vec from, br_vec travel, uint64_t ignored, br_strike_site *found);
// The same in the world, although the normal is not.
bool br_cast_at(br_damage *d, br_vec from, br_vec travel, uint64_t ignored, br_strike_site *found);
brunt_impact br_impact_at(const br_damage *d, brunt_site site);
brunt_impact br_impact_of(const br_damage *d, const br_strike_site *found);

// sites.c

// From the mesh's numbering to the proxy's.
bool br_read_site(const br_damage *d, brunt_site *site, brunt_error *error);

#endif
