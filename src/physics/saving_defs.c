// The public structs that several layers keep in an archive.
#include "physics/drive.h"
#include "physics/region.h"
#include "physics/saving.h"

void br_keep_body_def(br_archive *a, brunt_body_def *def) {
    def->size = sizeof *def;
    BR_KEEP_BELOW(a, def->kind, BRUNT_BODY_DYNAMIC + 1);
    BR_KEEP_FLOATS(a, def->inertia);
    BR_KEEP(a, def->mass, def->center, def->layers, def->mask, def->friction, def->restitution);
    BR_KEEP(a, def->linear_damping, def->angular_damping, def->gravity_scale, def->continuous, def->can_sleep);
}

// Brunt's own drives may be stiffer than a host's, so this checks less than brunt_physics_add_joint does.
static void keep_axis(br_archive *a, brunt_joint_axis *axis) {
    BR_KEEP_FLOATS(a, *axis);
    br_expect(a, axis->lower <= axis->upper && axis->max_force >= 0 && axis->stiffness >= 0 && axis->damping >= 0,
              "joint");
}

void br_keep_joint_def(br_archive *a, brunt_joint_def *def) {
    def->size = sizeof *def;
    BR_KEEP(a, def->frames[0], def->frames[1], def->target);
    BR_KEEP_BELOW(a, def->iterations, BRUNT_MAX_ITERATIONS + 1);
    for (int i = 0; i < 3; i++) {
        keep_axis(a, &def->slide[i]);
        keep_axis(a, &def->turn[i]);
    }
}

void br_keep_drive(br_archive *a, brunt_drive *drive) {
    brunt_error error;
    BR_KEEP_BELOW(a, drive->kind, BRUNT_DRIVE_VELOCITY + 1);
    BR_KEEP_BELOW(a, drive->turn_mode, BRUNT_TURN_SWING_TWIST + 1);
    BR_KEEP_FLOATS(a, drive->linear);
    BR_KEEP_FLOATS(a, drive->angular);
    BR_KEEP(a, drive->support);
    br_expect_success(a, br_check_drive(drive, &error), &error);
}

void br_keep_plasticity(br_archive *a, brunt_plasticity *plasticity) {
    brunt_error error;
    BR_KEEP_BELOW(a, plasticity->mode, BRUNT_PLASTIC_GROW + 1);
    BR_KEEP(a, plasticity->yield, plasticity->hardening, plasticity->travel);
    br_expect_success(a, br_check_plasticity(plasticity, &error), &error);
}

void br_keep_hit(br_archive *a, brunt_hit *hit) {
    brunt_error error;
    hit->size = sizeof *hit;
    BR_KEEP_BELOW(a, hit->kind, BRUNT_HIT_BULLET + 1);
    BR_KEEP_BELOW(a, hit->falloff, BRUNT_FALLOFF_SQUARE + 1);
    BR_KEEP_BELOW(a, hit->weapon, BRUNT_WEAPON_MACHINE_GUN + 1);
    BR_KEEP(a, hit->position, hit->end, hit->radius, hit->stress, hit->speed);
    BR_KEEP_FLOATS(a, hit->impulse);
    BR_KEEP(a, hit->target, hit->penetration, hit->tag);
    br_expect_success(a, br_read_whole_hit(&(brunt_hit){0}, hit, &error), &error);
}

void br_keep_event(br_archive *a, brunt_event *event) {
    BR_KEEP_BELOW(a, event->kind, BRUNT_EVENT_KINDS);
    BR_KEEP_BELOW(a, event->substance, BRUNT_SUBSTANCE_PLATE + 1);
    BR_KEEP(a, event->actor, event->piece, event->material, event->position, event->energy, event->mass);
    BR_KEEP(a, event->normal, event->velocity, event->size, event->tag);
}
