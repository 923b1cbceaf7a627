// Decides which sections to evaluate, and then poses the bones, which it does on every update.
#include "vehicle/rig.h"
#include "base/clock.h"
#include "physics/checks.h"
#include "vehicle/sections.h"

#include <string.h>

void br_allocate_lattice(void *rig) {
    br_rig *r = rig;
    const uint32_t *size = r->v->shown.lattice_size;
    size_t offsets[BRUNT_FACES], count = 4 * (size_t)size[0] * size[1] * size[2];
    for (int face = 0; face < BRUNT_FACES; face++) {
        offsets[face] = count;
        count += 4 * (size_t)r->v->zones[face].size[0] * r->v->zones[face].size[2];
    }
    r->lattice = BR_ZEROED(&r->arena, float, count);
    r->float_count = count;
    for (int face = 0; face < BRUNT_FACES; face++)
        r->sections[face].columns = r->lattice + offsets[face];
}

// A dent that has gone always counts, so that nothing is left of it.
static uint32_t stale_sections(const br_rig *r, const brunt_dent *dents) {
    const brunt_vehicle_def *def = &r->v->def;
    uint32_t stale = 0;
    for (const brunt_link *link = def->links; link < def->links + def->link_count; link++) {
        brunt_dent now = dents[link->sensor], then = r->sections[link->face].dents[link->sensor];
        float shift = (fabsf(now.from - then.from) + fabsf(now.to - then.to)) * now.depth;
        bool has_changed = (fabsf(now.depth - then.depth) + shift) * link->gain > r->def.threshold ||
                           (now.depth == 0 && then.depth != 0);
        stale |= (uint32_t)has_changed << link->face;
    }
    return stale;
}

static bool is_bent(const br_rig *r) {
    const brunt_vehicle_def *def = &r->v->def;
    bool bent = false;
    for (const brunt_link *link = def->links; link < def->links + def->link_count; link++)
        bent |= r->sections[link->face].dents[link->sensor].depth > 0;
    return bent;
}

static void evaluate(br_rig *r, uint32_t stale, const brunt_dent *dents) {
    for (brunt_face face = 0; face < BRUNT_FACES; face++) {
        if (!(stale >> face & 1))
            continue;
        double began = r->def.timed ? br_seconds_now() : 0;
        br_evaluate_section(r->v, face, dents, r->sections[face].columns, r->lattice);
        memcpy(r->sections[face].dents, dents, sizeof r->sections[face].dents);
        r->shown.sections[face].evaluations++;
        r->shown.sections[face].seconds += r->def.timed ? br_max(br_seconds_now() - began, 0) : 0;
    }
    r->shown.lattice = is_bent(r) ? r->lattice : NULL;
    r->shown.lattice_version++;
    if (!r->shown.lattice)
        memset(r->lattice, 0, r->float_count * sizeof *r->lattice);
    br_fit_wheels(r->v, dents, r->fits);
}

static brunt_pose pose_of(const brunt_car_bone *bone) {
    return (brunt_pose){bone->position, bone->rotation};
}

static void pose_wheel(br_rig *r, uint32_t index, brunt_wheel_pose pose) {
    const brunt_wheel *w = &r->v->def.wheels[index];
    const br_wheel_fit *fit = &r->fits[index];
    brunt_quat mount = br_quat_mul(br_quat_of_turn((br_vec){0, pose.steer + fit->toe, 0}),
                                   br_quat_of_turn((br_vec){0, 0, fit->camber}));
    br_vec hub = br_add(fit->center, (br_vec){0, pose.lift, 0});
    r->shells[index] = (brunt_wheel_shell){{br_narrow(hub), mount}, pose.angle, pose.blur};
    if (w->part == BRUNT_NONE)
        return;
    brunt_quat turn = br_quat_mul(br_quat_mul(mount, br_quat_of_turn((br_vec){pose.angle, 0, 0})),
                                  br_quat_of_turn((br_vec){0, -w->modelled_turn, 0}));
    r->bones[w->part] = (brunt_car_bone){turn, br_narrow(br_sub(hub, br_rotate(turn, br_widen(w->center)))), 1};
}

// Of a part, or of any above it.
typedef enum loss { KEPT, LOOSE, GONE } loss;

static void pose_part(br_rig *r, uint32_t index, const brunt_car_pose *pose, loss *losses) {
    const brunt_car_part *part = &r->v->def.parts[index];
    const brunt_part_pose *own = &pose->parts[index];
    bool is_fixed = !br_has_own_pose(own), is_gone = own->phase == BRUNT_PHASE_GONE || losses[part->parent] == GONE;
    brunt_pose placed =
        is_fixed ? pose_of(&r->bones[part->parent]) : br_pose_mul(br_pose_inverse(pose->body), own->pose);
    if (own->swing != 0) {
        br_vec hinge = br_add_scaled(br_widen(part->hinge), br_crumple_at(r->v, pose->dents, br_widen(part->hinge)),
                                     !br_is_rigid(part));
        placed = br_pose_mul(
            placed, br_pose_about(hinge, br_quat_of_turn(br_scale(br_unit(br_widen(part->axis)), own->swing))));
    }
    losses[index] = is_gone ? GONE : own->phase == BRUNT_PHASE_LOOSE ? LOOSE : losses[part->parent];
    r->bones[index] = (brunt_car_bone){placed.rotation, placed.position,
                                       !is_gone && (part->kind != BRUNT_PART_PROP || !is_fixed), !br_is_rigid(part),
                                       part->kind == BRUNT_PART_LAMP && losses[index] == KEPT ? pose->hazards : 0};
}

static void pose_bones(br_rig *r, const brunt_car_pose *pose) {
    const brunt_vehicle_def *def = &r->v->def;
    loss losses[BRUNT_MAX_CAR_PARTS] = {KEPT};
    bool is_posed[BRUNT_MAX_CAR_PARTS] = {false};
    r->shown.body = pose->body;
    r->bones[0] = (brunt_car_bone){BR_NO_TURN, .size = 1, .softness = 1};
    for (uint32_t i = 0; i < def->wheel_count; i++) {
        pose_wheel(r, i, pose->wheels[i]);
        if (def->wheels[i].part != BRUNT_NONE)
            is_posed[def->wheels[i].part] = true;
    }
    for (uint32_t i = 1; i < def->part_count; i++)
        if (!is_posed[i])
            pose_part(r, i, pose, losses);
}

bool brunt_rig_update(brunt_rig *rig, const brunt_car_pose *pose, brunt_error *error) {
    br_rig *r = (br_rig *)rig;
    if (!br_check_given(rig, "rig", error) || !br_check_car_pose(r->v, pose, error))
        return false;
    uint32_t stale = stale_sections(r, pose->dents);
    if (stale && !r->lattice && !br_try(&r->arena, br_allocate_lattice, r, error))
        return false;
    rig->updates++;
    rig->lazy_updates += !stale;
    for (int face = 0; face < BRUNT_FACES; face++)
        rig->sections[face].cache_hits += !(stale >> face & 1);
    if (stale)
        evaluate(r, stale, pose->dents);
    pose_bones(r, pose);
    return br_succeed(error);
}

brunt_rig *brunt_rig_create(const brunt_vehicle *vehicle, const brunt_rig_def *def, brunt_error *error) {
    brunt_rig_def full = brunt_rig_def_default();
    if (!br_check_given(vehicle, "vehicle", error) || !br_read_def(&full, def, "brunt_rig_def", error) ||
        !br_check_range(full.threshold, 0, BRUNT_PHYSICS_RANGE, "rig's threshold", error))
        return NULL;
    br_rig *r = BR_NEW_OWNER(br_rig, &full.allocator, error);
    if (!r)
        return NULL;
    r->shown = (brunt_rig){vehicle, .bones = r->bones, .shells = r->shells};
    r->def = full;
    r->v = br_vehicle_of(vehicle);
    for (uint32_t i = 0; i < vehicle->def->wheel_count; i++)
        r->fits[i].center = br_widen(vehicle->def->wheels[i].center);
    pose_bones(r, &(brunt_car_pose){.body.rotation.w = 1});
    return &r->shown;
}

void brunt_rig_destroy(brunt_rig *rig) {
    if (rig)
        br_close_owner(&((br_rig *)rig)->arena);
}
