// A car's pose and its rig in an archive.
#include "base/random.h"
#include "brunt/state.h"
#include "vehicle/rig.h"

uint64_t br_print_vehicle(const void *asset) {
    const brunt_vehicle *vehicle = asset;
    uint64_t hash = brunt_car_track(vehicle, NULL).hash + vehicle->def->part_count;
    return br_mix_words(hash, &vehicle->bounds, sizeof vehicle->bounds);
}

uint64_t br_print_vehicle_tuning(const void *asset) {
    const brunt_vehicle_def *def = ((const brunt_vehicle *)asset)->def;
    uint64_t hash = BR_MIX_FIELDS(def->seed + def->protect_cabin, def, mass, cabin);
    hash = BR_MIX_FIELDS(hash + def->handling.assists, &def->handling, torque, drift_spin);
    for (uint32_t i = 0; i < def->wheel_count; i++)
        hash = BR_MIX_FIELDS(hash, &def->wheels[i], part, handbrake);
    for (uint32_t i = 0; i < def->part_count; i++)
        hash = BR_MIX_FIELDS(hash, &def->parts[i], kind, spin);
    for (uint32_t i = 0; i < def->sensor_count; i++)
        hash = BR_MIX_FIELDS(hash, &def->sensors[i], face, slider);
    for (uint32_t i = 0; i < def->link_count; i++)
        hash = BR_MIX_FIELDS(hash, &def->links[i], sensor, gain);
    for (const brunt_trigger *t = def->triggers; t < def->triggers + def->trigger_count; t++)
        hash = br_mix_words(BR_MIX_FIELDS(hash, t, action, part_count), t->parts, t->part_count * sizeof *t->parts);
    return hash;
}

const br_vehicle *br_kept_vehicle(br_archive *a, const br_vehicle *v) {
    return br_kept_asset(
        a, v,
        (br_asset_list){a->def->vehicles, a->def->vehicle_count, br_print_vehicle, br_print_vehicle_tuning, "vehicle"});
}

void br_keep_dents(br_archive *a, const br_vehicle *v, brunt_dent *dents) {
    for (brunt_dent *d = dents; d < dents + v->def.sensor_count; d++) {
        BR_KEEP_FLOATS(a, *d);
        br_expect(a,
                  d->depth >= 0 && d->depth <= BRUNT_PHYSICS_RANGE && d->from >= -1 && d->from <= d->to && d->to <= 1,
                  "dent");
    }
}

void br_keep_wheel_fit(br_archive *a, br_wheel_fit *fit) {
    BR_KEEP(a, fit->center, fit->toe, fit->camber, fit->jam);
    br_expect(a, fabs(fit->toe) + fabs(fit->camber) + fabs(fit->jam) <= BRUNT_PHYSICS_RANGE, "wheel");
}

void br_keep_car_pose(br_archive *a, const br_vehicle *v, brunt_car_pose *pose) {
    brunt_error error;
    BR_KEEP(a, pose->body, pose->hazards);
    br_keep_dents(a, v, pose->dents);
    br_keep_floats(a, pose->wheels, v->def.wheel_count * sizeof *pose->wheels);
    for (brunt_part_pose *part = pose->parts; part < pose->parts + v->def.part_count; part++) {
        BR_KEEP_BELOW(a, part->phase, BRUNT_PHASE_GONE + 1);
        br_keep_changes(a, &part->pose, NULL, sizeof part->pose, true);
        BR_KEEP(a, part->swing);
    }
    br_expect_success(a, br_check_car_pose(v, pose, &error), &error);
}

// Its lattice is a sum of every change so far, and has their roundings.
void br_keep_rig(br_archive *a, br_rig *r) {
    const brunt_vehicle_def *def = &r->v->def;
    BR_KEEP(a, r->shown.body, r->shown.lattice_version, r->shown.updates, r->shown.lazy_updates);
    for (int face = 0; face < BRUNT_FACES; face++) {
        BR_KEEP(a, r->shown.sections[face].evaluations, r->shown.sections[face].cache_hits);
        br_keep_dents(a, r->v, r->sections[face].dents);
    }
    for (uint32_t i = 0; i < def->wheel_count; i++)
        br_keep_wheel_fit(a, &r->fits[i]);
    br_keep_floats(a, r->bones, def->part_count * sizeof *r->bones);
    br_keep_floats(a, r->shells, def->wheel_count * sizeof *r->shells);
    if (!br_kept_flag(a, r->shown.lattice))
        return;
    if (a->is_loading)
        br_allocate_lattice(r);
    r->shown.lattice = r->lattice;
    br_keep_changes(a, r->lattice, NULL, r->float_count * sizeof *r->lattice, true);
    for (size_t i = 0; i < r->float_count; i++)
        br_expect(a, fabsf(r->lattice[i]) <= BRUNT_PHYSICS_RANGE, "dent");
}
