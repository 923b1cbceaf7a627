// What stands behind brunt_rig.
#ifndef BR_RIG_H
#define BR_RIG_H

#include "base/archive.h"
#include "vehicle/crumple.h"

typedef struct br_cached_section {
    brunt_dent dents[BRUNT_MAX_SENSORS]; // As it was last evaluated.
    float *columns;
} br_cached_section;

typedef struct br_rig {
    brunt_rig shown;
    brunt_rig_def def;
    br_arena arena;
    const br_vehicle *v;
    br_cached_section sections[BRUNT_FACES];
    float *lattice; // With the sections' columns after it.
    size_t float_count;
    br_wheel_fit fits[BRUNT_MAX_WHEELS];
    brunt_car_bone bones[BRUNT_MAX_CAR_PARTS];
    brunt_wheel_shell shells[BRUNT_MAX_WHEELS];
} br_rig;

// Under a trap on the rig's arena.
void br_allocate_lattice(void *rig);

// saving.c
uint64_t br_print_vehicle(const void *asset);
uint64_t br_print_vehicle_tuning(const void *asset);
const br_vehicle *br_kept_vehicle(br_archive *a, const br_vehicle *v);
void br_keep_dents(br_archive *a, const br_vehicle *v, brunt_dent *dents);
void br_keep_wheel_fit(br_archive *a, br_wheel_fit *fit);
void br_keep_car_pose(br_archive *a, const br_vehicle *v, brunt_car_pose *pose);
// It loads into one that is new.
void br_keep_rig(br_archive *a, br_rig *r);

#endif
