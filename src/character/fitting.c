// Gives each body a capsule from its skin, a mass, and a joint that bends the right way.
#include "character/anatomy.h"

#define DEGREE (BR_PI / 180)
#define DENSITY 800.0        // kg/m³ of the capsules, which overlap
#define BODY_MASS_INDEX 23.0 // kg/m²
#define THINNEST 0.012       // Of its size.
#define CLEAR_BEND 0.1       // A sine.
#define FULL_BEND 145        // degrees

// The shares are de Leva's (1996), for men. The trunk's bodies divide theirs by volume.
static const struct {
    double share;
    br_vec range; // Degrees each way: twist, pitch and sideways.
} ROLES[] = {[BRUNT_ROLE_PELVIS] = {43.46},
             [BRUNT_ROLE_SPINE] = {43.46, {20, 30, 20}},
             [BRUNT_ROLE_CHEST] = {43.46, {25, 28, 20}},
             [BRUNT_ROLE_NECK] = {1.5, {25, 35, 30}},
             [BRUNT_ROLE_HEAD] = {6.94, {55, 42, 30}},
             [BRUNT_ROLE_TAIL] = {1, {10, 40, 40}},
             [BRUNT_ROLE_UPPER_ARM] = {2.71, {60, 80, 80}},
             [BRUNT_ROLE_FOREARM] = {1.62, {0, 12, 3}},
             [BRUNT_ROLE_HAND] = {0.61, {35, 40, 40}},
             [BRUNT_ROLE_THIGH] = {14.16, {30, 62, 35}},
             [BRUNT_ROLE_SHANK] = {4.33, {0, 6, 3}},
             [BRUNT_ROLE_FOOT] = {1.37, {15, 35, 15}}};

// Of the same limb, or BRUNT_NONE.
static uint32_t next_in_limb(const brunt_ragdoll_def *def, uint32_t body) {
    return def->bodies[body].role >= BRUNT_ROLE_TAIL && body + 1 < def->body_count &&
                   def->bodies[body + 1].parent == body
               ? body + 1
               : BRUNT_NONE;
}

static br_vec joint_of(const br_anatomy *a, uint32_t body) {
    return br_bone_origin(a, a->def->bodies[body].bone);
}

static br_vec longest_way(br_tensor spread) {
    br_vec way = {0.5, 0.7, 0.6};
    for (int i = 0; i < 32; i++)
        way = br_unit(br_apply(spread, way));
    return br_length(way) > 0 ? way : (br_vec){0, 1, 0};
}

// `owners` is by bone.
static void fit_capsule(br_anatomy *a, const uint32_t *owners, uint32_t index) {
    uint32_t next = next_in_limb(a->def, index), count = a->f->mesh->vertex_count;
    br_flesh flesh = {0};
    for (uint32_t i = 0; i < a->count; i++)
        flesh = owners[i] == index ? (br_flesh){flesh.area + a->own[i].area, br_add(flesh.sum, a->own[i].sum)} : flesh;
    br_vec center = flesh.area > 0 ? br_flesh_center(flesh)
                                   : br_lerp(joint_of(a, index), joint_of(a, next == BRUNT_NONE ? index : next), 0.5);
    br_tensor spread = {0};
    for (uint32_t v = 0; v < count; v++)
        if (owners[a->f->shown.influences[v].bones[0]] == index && a->areas[v] > 0)
            spread = br_tensor_add_scaled(spread, br_outer(br_sub(br_rest_point(a->f, v), center)),
                                          a->areas[v] / flesh.area);
    br_vec along = next == BRUNT_NONE ? longest_way(spread) : br_unit(br_sub(joint_of(a, next), joint_of(a, index)));
    double low = 0, high = 0, lengthwise = br_dot(along, br_apply(spread, along));
    for (uint32_t v = 0; v < count; v++) {
        double place = owners[a->f->shown.influences[v].bones[0]] == index && a->areas[v] > 0
                           ? br_dot(br_sub(br_rest_point(a->f, v), center), along)
                           : 0;
        low = br_min(low, place);
        high = br_max(high, place);
    }
    // On a ball, the mean square distance from an axis is two thirds of the radius's square. On a tube it is all of it.
    double square = br_max(br_diagonal_sum(spread) - lengthwise, 0),
           roundness = br_min(square / (2 * lengthwise + 1e-12), 1);
    double radius = br_max(sqrt(square * (1 + (next == BRUNT_NONE) * 0.3 * roundness)), THINNEST * a->size),
           inset = br_min(radius, (high - low) / 2);
    brunt_ragdoll_body *body = &a->def->bodies[index];
    body->from = br_narrow(br_add_scaled(center, along, low + inset));
    body->to = br_narrow(br_add_scaled(center, along, high - inset));
    body->radius = (float)radius;
}

// A coarse mesh may give a bone a single ring of vertices, or none. A limb still reaches from joint to joint, and a
// waist is not much thinner than its neighbours.
static void fill_out(br_anatomy *a, uint32_t index) {
    const double slenderest = 0.13, least_span = 0.7, thinnest_waist = 0.7;
    brunt_ragdoll_body *body = &a->def->bodies[index];
    bool is_waist = body->role == BRUNT_ROLE_SPINE && index + 1 < a->def->body_count;
    if (!is_waist && next_in_limb(a->def, index) == BRUNT_NONE)
        return;
    br_vec start = joint_of(a, index), end = joint_of(a, index + 1);
    double length = br_length(br_sub(end, start));
    double radius = is_waist ? thinnest_waist * br_min(body[-1].radius, body[1].radius) : slenderest * length;
    double span = br_length(br_sub(br_widen(body->to), br_widen(body->from))) + 2 * body->radius;
    if (is_waist ? body->radius >= radius : span >= least_span * length)
        return;
    body->radius = (float)br_max(body->radius, radius);
    double inset = br_min(body->radius / br_max(length, 1e-9), 1) / 2;
    body->from = br_narrow(br_lerp(start, end, inset));
    body->to = br_narrow(br_lerp(end, start, inset));
}

static double volume_of(const brunt_ragdoll_body *b) {
    return BR_PI * b->radius * b->radius *
           (br_length(br_sub(br_widen(b->to), br_widen(b->from))) + 4.0 / 3 * b->radius);
}

static void weigh_bodies(br_anatomy *a) {
    brunt_ragdoll_def *def = a->def;
    double trunk = 0, volume = 0, total = 0, shares[BRUNT_MAX_RAGDOLL_BODIES];
    for (const brunt_ragdoll_body *b = def->bodies; b < def->bodies + def->body_count; b++) {
        trunk += b->role <= BRUNT_ROLE_CHEST ? sqrt(volume_of(b)) : 0;
        volume += volume_of(b);
    }
    for (uint32_t i = 0; i < def->body_count; i++) {
        const brunt_ragdoll_body *b = &def->bodies[i];
        // The solver is poor with a very light body on a heavy one.
        total += shares[i] =
            a->legs != 2 ? volume_of(b) + volume / 60
                         : ROLES[b->role].share * (b->role <= BRUNT_ROLE_CHEST ? sqrt(volume_of(b)) / trunk : 1);
    }
    double mass = a->legs == 2 ? BODY_MASS_INDEX * a->size * a->size : DENSITY * volume;
    for (uint32_t i = 0; i < def->body_count; i++)
        def->bodies[i].mass = (float)(mass * shares[i] / total);
}

// Towards the next joint, or else through its own middle.
static br_vec heading_of(const br_anatomy *a, uint32_t index) {
    const brunt_ragdoll_body *body = &a->def->bodies[index];
    uint32_t next = next_in_limb(a->def, index);
    br_vec end = next != BRUNT_NONE             ? joint_of(a, next)
                 : body->role < BRUNT_ROLE_HEAD ? br_flesh_center(a->whole[body->bone])
                                                : br_lerp(br_widen(body->from), br_widen(body->to), 0.5);
    br_vec way = br_sub(end, joint_of(a, index));
    return br_length(way) > 1e-4 * a->size ? br_unit(way) : (br_vec){0, 1, 0};
}

static brunt_quat turn_in_frame(const br_anatomy *a, const brunt_pose *local, uint32_t bone) {
    brunt_quat turn = a->f->unbinds[bone].rotation;
    for (; bone != BRUNT_NONE; bone = a->f->skin->bones[bone].parent)
        turn = br_quat_mul(local[bone].rotation, turn);
    return turn;
}

// The mean axis, and the sine, of the bend that the clips give a joint.
static br_vec bend_in_clips(const br_anatomy *a, const brunt_ragdoll_body *body, br_vec upper, br_vec lower) {
    enum { SAMPLES = 12, MOST_CLIPS = 200 };
    const brunt_skin *skin = a->f->skin;
    uint32_t clips = skin->clip_count < MOST_CLIPS ? skin->clip_count : MOST_CLIPS;
    br_vec sum = {0};
    for (uint32_t i = 0; i < clips * SAMPLES; i++) {
        const brunt_clip *clip = &skin->clips[i / SAMPLES];
        const brunt_pose *local = clip->poses + (size_t)clip->frame_count * (i % SAMPLES) / SAMPLES * skin->bone_count;
        br_vec bent = br_unrotate(turn_in_frame(a, local, a->def->bodies[body->parent].bone),
                                  br_rotate(turn_in_frame(a, local, body->bone), lower));
        sum = br_add_scaled(sum, br_cross(upper, bent), 1.0 / (clips * SAMPLES));
    }
    return sum;
}

// With nothing else to go by, a knee bends backwards and an elbow forwards.
static void fit_hinge(br_anatomy *a, uint32_t index) {
    brunt_ragdoll_body *body = &a->def->bodies[index];
    br_vec upper = heading_of(a, body->parent), lower = heading_of(a, index),
           axis = bend_in_clips(a, body, upper, lower);
    a->hinges_by_clips += br_length(axis) > CLEAR_BEND;
    axis = br_length(axis) > CLEAR_BEND ? axis : br_cross(upper, lower);
    axis = br_length(axis) > CLEAR_BEND
               ? axis
               : br_cross(lower, br_scale(br_widen(a->def->forward), body->role == BRUNT_ROLE_SHANK ? -1 : 1));
    axis = br_across(axis, lower);
    double bend = br_angle_of(br_dot(br_cross(upper, lower), axis), br_dot(upper, lower));
    body->axis = body->middle = br_narrow(axis);
    body->across = br_narrow(lower);
    body->lower.x = (float)br_min(-bend, 0);
    body->upper.x = (float)br_clamp(FULL_BEND * DEGREE - bend, 0, 3);
}

static void fit_joint(br_anatomy *a, uint32_t index) {
    const br_vec on_all_fours = {15, 55, 22};
    brunt_ragdoll_body *body = &a->def->bodies[index];
    bool is_biped = a->legs <= 2, is_hip = body->role == BRUNT_ROLE_THIGH,
         is_shoulder = body->role == BRUNT_ROLE_UPPER_ARM;
    br_vec range = br_scale(!is_biped && (is_hip || is_shoulder) ? on_all_fours : ROLES[body->role].range, DEGREE);
    br_vec axis = heading_of(a, index), forward = br_widen(a->def->forward), middle = axis;
    br_vec out = br_scale(a->side, br_aside(a, joint_of(a, index)) > 0 ? 1 : -1);
    if (is_biped && (is_hip || is_shoulder))
        middle = br_unit(
            br_add_scaled(br_add_scaled((br_vec){0, -1, 0}, out, is_hip ? 0.2 : 0.95), forward, is_hip ? 0.8 : 0.5));
    body->axis = br_narrow(axis);
    body->across = br_narrow(br_across(fabs(br_dot(axis, a->side)) < 0.9 ? a->side : forward, axis));
    body->middle = br_narrow(middle);
    body->lower = br_narrow(br_scale(range, -1));
    body->upper = br_narrow(range);
    if (body->role == BRUNT_ROLE_SHANK || body->role == BRUNT_ROLE_FOREARM)
        fit_hinge(a, index);
}

void br_fit_bodies(br_anatomy *a) {
    uint32_t *owners = BR_NEW(a->arena, uint32_t, a->count);
    for (uint32_t i = 0; i < a->count; i++)
        owners[i] = br_body_over(a, i);
    for (uint32_t i = 0; i < a->def->body_count; i++)
        fit_capsule(a, owners, i);
    for (uint32_t i = 1; i < a->def->body_count; i++)
        fill_out(a, i);
    weigh_bodies(a);
    for (uint32_t i = 1; i < a->def->body_count; i++)
        fit_joint(a, i);
}
