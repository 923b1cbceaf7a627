// A weapon in an archive. It is the host's, so a rehearsal only makes room in it.
#include "weapon/weapon.h"

#define LATEST 1e9 // s. Later than this, its clock could not tell one round from the next.

typedef struct growing {
    br_weapon *w;
    uint32_t count;
} growing;

static void make_room(void *context) {
    const growing *g = context;
    BR_RESERVE(&g->w->arena, g->w->projectiles, g->count);
    g->w->shown.projectiles = g->w->projectiles.at;
}

void br_keep_weapon(br_archive *a, brunt_weapon *weapon) {
    br_weapon *w = (br_weapon *)weapon;
    brunt_error error;
    uint32_t count = br_kept_count(a, w->projectiles.count, sizeof(brunt_pose));
    br_expect_success(a, !a->is_rehearsal || br_try(&w->arena, make_room, &(growing){w, count}, &error), &error);
    bool stores = a->is_loading && !a->is_rehearsal;
    for (uint32_t i = 0; i < count; i++) {
        brunt_projectile p = a->is_loading ? (brunt_projectile){0} : w->projectiles.at[i];
        BR_KEEP(a, p.pose, p.velocity, p.fuse, p.serial);
        if (stores)
            w->projectiles.at[i] = p;
    }
    uint32_t tag = w->shown.tag; // It seeds the spread.
    BR_KEEP(a, tag);
    a->stand_in = tag != w->shown.tag ? "weapon" : a->stand_in;
    br_weapon kept = *w;
    BR_KEEP(a, kept.shown.pose, kept.shown.time, kept.shown.fired, kept.shown.spent, kept.shown.wanted);
    BR_KEEP(a, kept.velocity, kept.thrown, kept.anchor, kept.since);
    br_expect(a,
              kept.shown.time >= 0 && kept.shown.time <= LATEST && kept.anchor >= 0 && kept.since <= kept.shown.fired,
              "weapon's clock");
    kept.shown.projectile_count = kept.projectiles.count = count;
    kept.rounds.count = kept.cues.count = 0;
    if (stores)
        *w = kept;
}
