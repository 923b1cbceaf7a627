// Reads how far a part has come off, and puts another car's in the same way.
#include "vehicle/traffic/traffic.h"

static brunt_pose pose_above(const br_car *car, uint32_t part) {
    do
        part = car->v->def.parts[part].parent;
    while (part && car->pose.parts[part].phase == BRUNT_PHASE_FIXED);
    return part ? car->pose.parts[part].pose : car->pose.body;
}

br_part_harm br_harm_of_part(const br_car *car, uint32_t part) {
    const brunt_car_part *own = &car->v->def.parts[part];
    const brunt_part_pose *now = &car->pose.parts[part];
    if (now->phase != BRUNT_PHASE_HINGED) {
        bool is_opened = now->phase == BRUNT_PHASE_FIXED && own->kind != BRUNT_PART_ROTOR && now->swing > 0;
        return (br_part_harm){now->phase >= BRUNT_PHASE_LOOSE, is_opened, 0, is_opened ? now->swing : 0};
    }
    brunt_quat turn = br_quat_mul(br_quat_inverse(pose_above(car, part).rotation), now->pose.rotation);
    double swing = br_dot(br_turn_between(BR_NO_TURN, turn), br_unit(br_widen(own->axis)));
    br_part_harm harm = {false, true, 0, (float)swing + now->swing};
    for (uint32_t k = 0; k < BR_PINS && own->kind == BRUNT_PART_BUMPER && !car->def.puppet; k++)
        harm.lost_pins |= (uint32_t)!BR_IS_ID(car->joints[BR_PINS * part + k]) << k;
    return harm;
}

// What has come off here too may stay where it lies, with all that hangs on it.
static bool is_lost_already(const br_car *car, uint32_t part) {
    while (part && car->pose.parts[part].phase != BRUNT_PHASE_LOOSE)
        part = car->v->def.parts[part].parent;
    return part;
}

static void take_away(brunt_traffic *t, br_car *car, uint32_t part) {
    brunt_body_id *body = &car->parts[part].body;
    for (uint32_t i = part; i < car->v->def.part_count; i++)
        for (uint32_t k = 0; k < BR_PINS && (i == part || br_holder_of(car, i) == part); k++)
            br_unpin(t, &car->joints[BR_PINS * i + k]);
    if (BR_IS_ID(*body)) {
        br_insist(t, brunt_physics_remove_body(t->physics, *body, &t->error));
        t->owners.at[body->index] = NULL;
        car->part_bodies--;
    }
    *body = (brunt_body_id){0};
    car->pose.parts[part] = (brunt_part_pose){BRUNT_PHASE_GONE};
    car->status.deformed = true;
}

static void open_to(brunt_traffic *t, br_car *car, uint32_t part, br_part_harm harm) {
    const brunt_car_part *own = &car->v->def.parts[part];
    br_free_part(t, car, part, BRUNT_ACTION_ENABLE);
    if (car->pose.parts[part].phase != BRUNT_PHASE_HINGED)
        return;
    for (uint32_t k = 0; k < BR_PINS; k++)
        if (harm.lost_pins >> k & 1)
            br_unpin(t, &car->joints[BR_PINS * part + k]);
    if (own->kind == BRUNT_PART_BUMPER)
        return;
    br_vec hinge =
        br_add_scaled(br_widen(own->hinge), br_crumple_at(car->v, car->dents, br_widen(own->hinge)), !br_is_rigid(own));
    brunt_pose pose =
        br_pose_mul(pose_above(car, part),
                    br_pose_about(hinge, br_quat_of_turn(br_scale(br_unit(br_widen(own->axis)), harm.swing))));
    br_vec velocity = br_point_velocity(car, br_transform(pose, br_part_center(car->v, part)));
    car->pose.parts[part].pose = pose;
    br_insist(t, brunt_physics_set_state(t->physics, car->parts[part].body,
                                         &(brunt_body_state){pose, br_narrow(velocity), car->state.spin, true},
                                         &t->error));
}

void br_harm_part(brunt_traffic *t, br_car *car, uint32_t part, br_part_harm harm) {
    if (is_lost_already(car, part) || car->pose.parts[part].phase == BRUNT_PHASE_GONE)
        return;
    if (harm.is_gone)
        take_away(t, car, part);
    else if (harm.is_hinged && car->def.puppet)
        car->pose.parts[part] = (brunt_part_pose){BRUNT_PHASE_FIXED, .swing = harm.swing};
    else if (harm.is_hinged)
        open_to(t, car, part, harm);
}
