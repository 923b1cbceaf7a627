// A rigid bonnet is a ramp, and the engine sends a lorry up it. Metal digs in instead, so such a collision between two
// cars is solved again, with its normal laid level.
#include "vehicle/traffic/traffic.h"

#define LEAST_SPEED 2.0  // m/s
#define LEAST_SLOPE 0.15 // The sine of the normal's rise.
#define UPRIGHT 0.8      // A cosine.
#define LEVEL_ENOUGH 0.3 // The sine of the rise of their closing velocity.

static br_vec arm_of(const br_car *car, br_vec point) {
    return br_sub(point, br_transform(car->state.pose, br_center_of(car)));
}

// For an impulse of 1 N s. It is taken at the height of the centre of mass, since all of the face soon bears.
static br_vec spin_from(const brunt_traffic *t, const br_car *car, br_vec point, br_vec way) {
    return br_scale(t->up, br_dot(br_cross(arm_of(car, point), way), t->up) / car->v->inertia.y);
}

void br_dig_in(brunt_traffic *t, br_car *const cars[2], brunt_contact *contact) {
    br_vec point = br_widen(contact->point), closing = {0};
    if (!cars[0] || !cars[1] || contact->speed < LEAST_SPEED ||
        fabs(br_dot(br_widen(contact->normal), t->up)) < LEAST_SLOPE)
        return;
    br_vec normal = br_across(br_widen(contact->normal), t->up);
    double give = 0;
    for (int k = 0; k < 2; k++) {
        const br_car *car = cars[k];
        if (br_dot(br_rotate(car->before.pose.rotation, (br_vec){0, 1, 0}), t->up) < UPRIGHT)
            return;
        br_vec velocity =
            br_add(br_widen(car->before.velocity), br_cross(br_widen(car->before.spin), arm_of(car, point)));
        closing = br_add_scaled(closing, velocity, k ? -1 : 1);
        give += 1 / car->v->def.mass + br_dot(br_cross(spin_from(t, car, point, normal), arm_of(car, point)), normal);
    }
    if (fabs(br_dot(br_unit(closing), t->up)) > LEVEL_ENOUGH || br_dot(closing, normal) < LEAST_SPEED)
        return;
    contact->normal = br_narrow(normal);
    contact->speed = (float)br_dot(closing, normal);
    for (int k = 0; k < 2; k++) {
        br_car *car = cars[k];
        double impulse = contact->speed / give * (k ? 1 : -1);
        br_vec fallen = br_add_scaled(br_widen(car->before.velocity), t->gravity, car->before.awake * t->seconds);
        car->state.velocity = br_narrow(br_add_scaled(fallen, normal, impulse / car->v->def.mass));
        car->state.spin =
            br_narrow(br_add_scaled(br_widen(car->before.spin), spin_from(t, car, point, normal), impulse));
        br_insist(t, brunt_physics_set_state(t->physics, car->status.body, &car->state, &t->error));
    }
}
