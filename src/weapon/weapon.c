// A weapon's life, its data and its trigger.
#include "weapon/weapon.h"

#include "effects/effects.h"
#include "geometry/lens.h"

#define FAR 1e4 // m

static bool check_numbers(const brunt_weapon_def *d, brunt_error *error) {
    const struct {
        double value, least, most;
        const char *name;
    } numbers[] = {{d->kind, 0, BRUNT_KIND_BLADE, "weapon's kind"},
                   {d->weapon_class, 0, BRUNT_WEAPON_MACHINE_GUN, "weapon's class"},
                   {d->rate, 1e-3, 1000, "weapon's rate"},
                   {d->reload, 0, 3600, "weapon's reload"},
                   {d->pellets, 1, BRUNT_MAX_PELLETS, "weapon's number of pellets"},
                   {d->spread, 0, 3.1416, "weapon's spread"},
                   {d->range, 1e-3, FAR, "weapon's range"},
                   {d->damage, 0, 1e15, "weapon's damage"},
                   {d->radius, 1e-4, FAR, "weapon's radius"},
                   {d->impulse, 0, 1e9, "weapon's impulse"},
                   {d->penetration, 0, FAR, "weapon's penetration"},
                   {d->speed, 0, FAR, "weapon's speed"},
                   {d->fuse, 0, 60, "weapon's fuse"},
                   {d->blast, 0, FAR, "weapon's blast"},
                   {d->arc, 0, FAR, "weapon's arc"},
                   {br_length(br_widen(d->muzzle)), 0, FAR, "distance to the weapon's muzzle"},
                   {br_length(br_widen(d->port)), 0, FAR, "distance to the weapon's port"},
                   {br_length(br_widen(d->port_direction)), 0, FAR, "length of the weapon's port_direction"}};
    for (size_t i = 0; i < BR_COUNT_OF(numbers); i++)
        if (!br_check_range(numbers[i].value, numbers[i].least, numbers[i].most, numbers[i].name, error))
            return false;
    return true;
}

static bool read_def(brunt_weapon_def *d, const brunt_weapon_def *given, brunt_error *error) {
    *d = *brunt_standard_weapon("handgun");
    bool well = br_check_given(given, "weapon's def", error) && br_read_def(d, given, "brunt_weapon_def", error) &&
                check_numbers(d, error) && br_check_name(d->flash, "weapon's flash", error) &&
                br_check_name(d->shell, "weapon's shell", error) &&
                br_check_name(d->tracer, "weapon's tracer", error) &&
                br_check_name(d->explosion, "weapon's explosion", error);
    for (int i = 0; well && i < BRUNT_MATTERS; i++)
        well = br_check_name(d->squibs[i], "weapon's squib", error);
    return well;
}

brunt_weapon *brunt_weapon_create(const brunt_weapon_def *def, uint32_t tag, const brunt_allocator *allocator,
                                  brunt_error *error) {
    brunt_weapon_def full;
    br_weapon *w = NULL;
    if (!read_def(&full, def, error) || !br_check_range(tag, 1, UINT32_MAX, "weapon's tag", error) ||
        !(w = BR_NEW_OWNER(br_weapon, allocator, error)))
        return NULL;
    w->def = full;
    w->shown = (brunt_weapon){&w->def, tag, {.rotation = BR_NO_TURN}};
    return &w->shown;
}

void brunt_weapon_destroy(brunt_weapon *weapon) {
    if (weapon)
        br_close_owner(&((br_weapon *)weapon)->arena);
}

// The wait since the last round counts at the new rate.
bool brunt_weapon_redefine(brunt_weapon *weapon, const brunt_weapon_def *def, brunt_error *error) {
    br_weapon *w = (br_weapon *)weapon;
    brunt_weapon_def full;
    if (!br_check_given(weapon, "weapon", error) || !read_def(&full, def, error))
        return false;
    if (w->since && full.rate != w->def.rate) {
        w->anchor += (double)(w->since - 1) / w->def.rate;
        w->since = 1;
    }
    w->def = full;
    return br_succeed(error);
}

// An empty name must also undo what an earlier definition taught.
static bool teach(brunt_effects *effects, brunt_rule rule, const char *name, brunt_error *error) {
    br_copy_name(rule.effect, name);
    if (*name)
        return brunt_effects_set_rule(effects, &rule, error);
    br_forget_rule(effects, &rule);
    return br_succeed(error);
}

bool brunt_weapon_teach(const brunt_weapon *weapon, brunt_effects *effects, brunt_error *error) {
    if (!br_check_given(weapon, "weapon", error) || !br_check_given(effects, "set of effects", error))
        return false;
    brunt_rule blast = brunt_rule_make(BRUNT_EVENT_BLAST, NULL), shot = brunt_rule_make(BRUNT_EVENT_SHOT, NULL);
    blast.tag = shot.tag = weapon->tag;
    blast.usual_size = BR_USUAL_BLAST;
    bool well = teach(effects, blast, weapon->def->explosion, error);
    for (shot.material = 0; well && shot.material < BRUNT_MATTERS; shot.material++)
        well = teach(effects, shot, weapon->def->squibs[shot.material], error);
    return well;
}

bool brunt_weapon_place(brunt_weapon *weapon, brunt_pose pose, brunt_vec3 velocity, brunt_error *error) {
    if (!br_check_given(weapon, "weapon", error) || !br_check_pose(&pose, "weapon's pose", error) ||
        !br_check_vector(velocity, "weapon's velocity", error))
        return false;
    weapon->pose = pose;
    ((br_weapon *)weapon)->velocity = velocity;
    return br_succeed(error);
}

static brunt_quat facing(br_vec way) {
    br_vec forward = br_length(way) > 0 ? br_unit(way) : (br_vec){0, 0, 1};
    br_vec left = forward.x == 0 && forward.z == 0 ? (br_vec){1, 0, 0} : br_unit((br_vec){forward.z, 0, -forward.x});
    return br_quat_of_axes(left, br_cross(forward, left), forward);
}

// The flatter of the two throws that reach, or the longest if none does.
static br_vec throw_for(br_vec span, br_vec gravity, double speed) {
    double pull = br_dot(gravity, gravity), half = br_dot(span, gravity) + speed * speed;
    double square = pull > 0 ? 2 * (half - sqrt(br_max(half * half - pull * br_dot(span, span), 0))) / pull : 0;
    return br_add_scaled(span, gravity, -br_max(square, 0) / 2);
}

// Turning it moves its muzzle, so the aim is refined a few times.
brunt_pose brunt_weapon_aim(const brunt_weapon_def *def, brunt_vec3 grip, brunt_vec3 target, brunt_vec3 gravity) {
    enum { REFINEMENTS = 4 };
    brunt_pose pose = {grip, facing(br_sub(br_widen(target), br_widen(grip)))};
    for (int i = 0; def && i < REFINEMENTS; i++) {
        br_vec span = br_sub(br_widen(target), br_transform(pose, (br_vec){def->muzzle.x, def->muzzle.y, 0}));
        pose.rotation = facing(def->kind == BRUNT_KIND_THROWN ? throw_for(span, br_widen(gravity), def->speed) : span);
    }
    return pose;
}

void brunt_weapon_pull(brunt_weapon *weapon, uint32_t rounds) {
    if (weapon)
        weapon->wanted = rounds;
}

bool brunt_weapon_stage(brunt_weapon *weapon, const brunt_staging *staging, brunt_error *error) {
    brunt_staging full = brunt_staging_default();
    if (!br_check_given(weapon, "weapon", error) || !br_read_def(&full, staging, "brunt_staging", error) ||
        (staging && !(br_check_lens(&full.lens, error) && br_check_vector(full.lens.eye, "staging's eye", error) &&
                      br_check_range(full.distance, 0.1, FAR, "staging's distance", error) &&
                      br_check_range(full.cone, 0, 3.1416, "staging's cone", error) &&
                      br_check_range(full.fill, 0.01, 1, "staging's fill", error))))
        return false;
    ((br_weapon *)weapon)->staging = staging ? full : (brunt_staging){0};
    return br_succeed(error);
}

static void step(void *context) {
    br_fire_due(context);
    br_fly_projectiles(context);
}

bool brunt_weapon_step(brunt_weapon *weapon, brunt_physics *physics, float seconds, brunt_error *error) {
    br_weapon *w = (br_weapon *)weapon;
    if (!br_check_given(weapon, "weapon", error) || !br_check_range(seconds, 1e-6, 1, "step's length", error))
        return false;
    w->physics = physics;
    w->end = weapon->time + seconds;
    w->rounds.count = w->cues.count = 0;
    bool well = br_try(&w->arena, step, w, error);
    weapon->time = w->end;
    weapon->projectiles = w->projectiles.at;
    weapon->projectile_count = w->projectiles.count;
    return well;
}

uint32_t brunt_weapon_round_count(const brunt_weapon *weapon) {
    return weapon ? ((const br_weapon *)weapon)->rounds.count : 0;
}

const brunt_round *brunt_weapon_round(const brunt_weapon *weapon, uint32_t index) {
    return index < brunt_weapon_round_count(weapon) ? &((const br_weapon *)weapon)->rounds.at[index].shown : NULL;
}

void brunt_weapon_land(brunt_weapon *weapon, uint32_t round, brunt_vec3 point) {
    br_weapon *w = (br_weapon *)weapon;
    if (round >= brunt_weapon_round_count(weapon) || w->rounds.at[round].tracer == BRUNT_NONE)
        return;
    brunt_cue *cue = &w->cues.at[w->rounds.at[round].tracer];
    cue->reach = (float)br_clamp(br_length(br_sub(br_widen(point), br_widen(cue->position))), 1e-3, cue->reach);
}

uint32_t brunt_weapon_cue_count(const brunt_weapon *weapon) {
    return weapon ? ((const br_weapon *)weapon)->cues.count : 0;
}

const brunt_cue *brunt_weapon_cue(const brunt_weapon *weapon, uint32_t index) {
    return index < brunt_weapon_cue_count(weapon) ? &((const br_weapon *)weapon)->cues.at[index] : NULL;
}
