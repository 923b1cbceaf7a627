// Checks a ragdoll's def, and works out what all its characters share.
#include "character/ragdoll.h"

#include "physics/checks.h"

#include <string.h>

// A thin capsule on a joint shakes in an iterative solver, so its inertia is padded by this share of its largest.
#define PADDING 0.6
#define MOST_TURN 3.0f // rad

static bool check_body(const brunt_figure *figure, const brunt_ragdoll_def *def, uint32_t index, brunt_error *error) {
    const brunt_ragdoll_body *b = &def->bodies[index];
    bool well =
        (memchr(b->name, 0, sizeof b->name) ||
         br_error(error, BRUNT_ERROR_ARGUMENT, "A body's name is too long. Shorten it.")) &&
        br_check_range(b->role, BRUNT_ROLE_PELVIS, BRUNT_ROLE_FOOT, "body's role", error) &&
        br_check_range(b->bone, 0, figure->bone_count - 1, "body's bone", error) &&
        ((index ? b->parent < index : b->parent == BRUNT_NONE) ||
         br_error(error, BRUNT_ERROR_ARGUMENT,
                  "The body \"%s\" needs an earlier one as its parent, unless it is the first.", b->name)) &&
        br_check_vector(b->from, "body's from", error) && br_check_vector(b->to, "body's to", error) &&
        br_check_range(b->radius, 1e-5, 1e4, "body's radius", error) &&
        br_check_range(b->mass, 1e-6, 1e9, "body's mass", error) && br_check_vector(b->axis, "joint's axis", error) &&
        br_check_vector(b->across, "joint's across", error) && br_check_vector(b->middle, "joint's middle", error) &&
        (!index || br_length(br_widen(b->axis)) > 0 ||
         br_error(error, BRUNT_ERROR_ARGUMENT, "The body \"%s\" has no axis. Give it one.", b->name));
    for (int k = 0; well && k < 3; k++)
        well =
            br_check_range(br_component(br_widen(b->lower), k), -MOST_TURN, MOST_TURN, "joint's lower limit", error) &&
            br_check_range(br_component(br_widen(b->upper), k), br_component(br_widen(b->lower), k), MOST_TURN,
                           "joint's upper limit", error);
    for (uint32_t k = 0; well && k < index; k++)
        well = def->bodies[k].bone != b->bone ||
               br_error(error, BRUNT_ERROR_ARGUMENT, "The bodies \"%s\" and \"%s\" have one bone. Give each its own.",
                        def->bodies[k].name, b->name);
    return well;
}

static bool check_def(const brunt_figure *figure, const brunt_ragdoll_def *def, brunt_error *error) {
    bool well =
        br_check_range(def->body_count, 1, BRUNT_MAX_RAGDOLL_BODIES, "number of bodies", error) &&
        br_check_range(def->set_count, 0, BRUNT_MAX_SETS, "number of sets", error) &&
        br_check_range(br_length(br_widen(def->forward)), 1e-6, 1e6, "length of the ragdoll's forward", error) &&
        br_check_range(def->friction, 0, 10, "ragdoll's friction", error);
    for (uint32_t i = 0; well && i < def->body_count; i++)
        well = check_body(figure, def, i, error);
    for (const brunt_body_set *s = def->sets; well && s < def->sets + def->set_count; s++)
        well = (memchr(s->name, 0, sizeof s->name) && s->bodies && !((uint64_t)s->bodies >> def->body_count)) ||
               br_error(error, BRUNT_ERROR_ARGUMENT, "A set needs a name, and one or more of the ragdoll's bodies.");
    return well;
}

static brunt_pose capsule_pose(const brunt_ragdoll_body *b) {
    br_vec span = br_sub(br_widen(b->to), br_widen(b->from));
    return (brunt_pose){br_narrow(br_add_scaled(br_widen(b->from), span, 0.5)),
                        br_length(span) > 0 ? br_quat_between((br_vec){0, 1, 0}, br_unit(span)) : BR_NO_TURN};
}

static void shape_segment(br_ragdoll *r, uint32_t index) {
    const brunt_ragdoll_body *b = &r->def.bodies[index];
    br_segment *s = &r->segments[index];
    brunt_pose own = capsule_pose(b), bind = r->shown.figure->model->skin->bones[b->bone].bind;
    s->offset = br_pose_mul(br_pose_inverse(bind), own);
    s->unoffset = br_pose_inverse(s->offset);
    s->anchor = br_widen(s->unoffset.position);
    s->half_length = br_length(br_sub(br_widen(b->to), br_widen(b->from))) / 2;
    double reach = s->half_length + 0.7 * b->radius, along = b->mass * b->radius * b->radius / 2,
           across = along / 2 + b->mass * reach * reach / 3;
    s->inertia = br_add((br_vec){across, along, across}, br_splat(PADDING * across));
    for (uint32_t above = index; above != BRUNT_NONE; above = r->def.bodies[above].parent) {
        br_vec joint = br_widen(r->shown.figure->model->skin->bones[r->def.bodies[above].bone].bind.position);
        r->segments[above].limb |= 1u << index;
        r->segments[above].limb_inertia += s->inertia.x + b->mass * br_distance_squared(joint, br_widen(own.position));
    }
    r->shown.mass += b->mass;
    if (!index)
        return;
    br_vec axis = br_unit(br_widen(b->axis)), second = br_across(br_widen(b->across), axis);
    brunt_quat frame = br_quat_of_axes(axis, second, br_cross(axis, second));
    brunt_quat to_middle =
        br_length(br_widen(b->middle)) > 0 ? br_quat_between(axis, br_unit(br_widen(b->middle))) : BR_NO_TURN;
    s->frames[0] =
        br_quat_mul(br_quat_inverse(capsule_pose(&r->def.bodies[b->parent]).rotation), br_quat_mul(to_middle, frame));
    s->frames[1] = br_quat_mul(br_quat_inverse(own.rotation), frame);
}

static uint32_t body_of_bone(const br_ragdoll *r, uint32_t bone) {
    for (uint32_t i = 0; i < r->def.body_count; i++)
        if (r->def.bodies[i].bone == bone)
            return i;
    return BRUNT_NONE;
}

static uint32_t nearest_body(const br_ragdoll *r, br_vec point) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        double square = br_distance_squared(point, br_nearest_in(r, i, capsule_pose(&r->def.bodies[i]), point));
        nearest = square < least ? i : nearest;
        least = br_min(square, least);
    }
    return nearest;
}

// Bones above the pelvis go with it. Others with no body above them, such as IK targets, go with the nearest.
static uint8_t *find_owners(br_arena *arena, const br_ragdoll *r) {
    const brunt_skin *skin = r->shown.figure->model->skin;
    uint8_t *owners = BR_NEW(arena, uint8_t, skin->bone_count);
    bool is_above[BRUNT_MAX_BONES] = {false};
    for (uint32_t bone = skin->bones[r->def.bodies->bone].parent; bone != BRUNT_NONE; bone = skin->bones[bone].parent)
        is_above[bone] = true;
    for (uint32_t i = 0; i < skin->bone_count; i++) {
        uint32_t parent = skin->bones[i].parent;
        owners[i] = (uint8_t)(body_of_bone(r, i) != BRUNT_NONE ? body_of_bone(r, i)
                              : is_above[i]                    ? 0
                              : parent != BRUNT_NONE && (!is_above[parent] || body_of_bone(r, parent) != BRUNT_NONE)
                                  ? owners[parent]
                                  : nearest_body(r, br_widen(skin->bones[i].bind.position)));
    }
    return owners;
}

uint32_t br_with_roles(const br_ragdoll *r, brunt_role first, brunt_role last) {
    uint32_t bodies = 0;
    for (uint32_t i = 0; i < r->def.body_count; i++)
        bodies |= (uint32_t)(r->def.bodies[i].role >= first && r->def.bodies[i].role <= last) << i;
    return bodies;
}

static void measure_stance(br_ragdoll *r) {
    const double grounded = 0.12; // Of its height.
    br_bounds box = br_bounds_empty();
    for (const brunt_ragdoll_body *b = r->def.bodies; b < r->def.bodies + r->def.body_count; b++)
        box = br_bounds_join(
            box, br_bounds_pad(br_bounds_add((br_bounds){br_widen(b->from), br_widen(b->from)}, br_widen(b->to)),
                               b->radius));
    r->size = br_max(br_bounds_size(box).y, fabs(br_dot(br_bounds_size(box), br_unit(br_widen(r->def.forward)))));
    r->all = r->segments->limb;
    uint32_t low = 0, limbs = br_with_roles(r, BRUNT_ROLE_UPPER_ARM, BRUNT_ROLE_FOOT);
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        r->ends |= (uint32_t)(r->segments[i].limb == 1u << i) << i;
        low |= (uint32_t)(br_lowest_of(r, i, capsule_pose(&r->def.bodies[i]), (br_vec){0, 1, 0}) <
                          box.min.y + grounded * br_bounds_size(box).y)
               << i;
    }
    for (uint32_t i = 0; i < r->def.body_count; i++)
        r->standing |= limbs >> i & 1 && r->segments[i].limb & low ? r->segments[i].limb : 0;
}

static void make_ragdoll(void *owner, const void *given) {
    br_ragdoll *r = owner;
    const brunt_ragdoll *draft = given;
    r->def = *draft->def;
    r->def.forward = br_narrow(br_unit(br_widen(r->def.forward)));
    r->shown = (brunt_ragdoll){draft->figure, &r->def};
    for (uint32_t i = 0; i < r->def.body_count; i++)
        shape_segment(r, i);
    r->shown.owners = find_owners(&r->arena, r);
    measure_stance(r);
}

brunt_ragdoll *brunt_ragdoll_create(const brunt_figure *figure, const brunt_ragdoll_def *def, brunt_error *error) {
    brunt_ragdoll_def full = {sizeof full};
    brunt_ragdoll_guess *guess = def ? NULL : brunt_guess_ragdoll(figure, NULL, error);
    bool well = (def || guess) && br_check_given(figure, "figure", error) &&
                br_read_def(&full, guess ? guess->def : def, "brunt_ragdoll_def", error) &&
                check_def(figure, &full, error);
    brunt_ragdoll_guess_destroy(guess);
    return well ? (brunt_ragdoll *)BR_BUILD_OWNER(br_ragdoll, &full.allocator, make_ragdoll,
                                                  (&(brunt_ragdoll){figure, &full}), error)
                : NULL;
}

void brunt_ragdoll_destroy(brunt_ragdoll *ragdoll) {
    if (!ragdoll)
        return;
    br_close_owner(&br_ragdoll_of(ragdoll)->arena);
}

uint32_t brunt_ragdoll_find(const brunt_ragdoll *ragdoll, const char *name, brunt_error *error) {
    if (!br_check_given(ragdoll, "ragdoll", error) || !br_succeed(error))
        return 0;
    const brunt_ragdoll_def *def = ragdoll->def;
    if (!name || strcmp(name, "all") == 0)
        return br_ragdoll_of(ragdoll)->all;
    for (uint32_t i = 0; i < def->set_count; i++)
        if (strcmp(def->sets[i].name, name) == 0)
            return def->sets[i].bodies;
    for (uint32_t i = 0; i < def->body_count; i++)
        if (strcmp(def->bodies[i].name, name) == 0)
            return 1u << i;
    for (uint32_t i = 0; i < ragdoll->figure->bone_count; i++)
        if (strcmp(ragdoll->figure->model->skin->bones[i].name, name) == 0)
            return 1u << ragdoll->owners[i];
    br_error(error, BRUNT_ERROR_ARGUMENT, "The ragdoll has no set, body or bone \"%.80s\". Use a name that it lists.",
             name);
    return 0;
}

brunt_vec3 brunt_ragdoll_center(const brunt_ragdoll *ragdoll, const brunt_pose *world, uint32_t body) {
    if (!ragdoll || !world || body >= ragdoll->def->body_count)
        return (brunt_vec3){0};
    return br_pose_mul(world[ragdoll->def->bodies[body].bone], br_ragdoll_of(ragdoll)->segments[body].offset).position;
}
