#include "playback/texels.h"

enum { W = 3, ARCTANGENT_TERMS = 9 };

void br_encode_pose(brunt_pose pose, float *position, float *rotation) {
    brunt_quat unit = br_quat_unit(pose.rotation);
    float q[4] = {unit.x, unit.y, unit.z, unit.w};
    int largest = 0;
    for (int i = 1; i < 4; i++)
        if (fabsf(q[i]) > fabsf(q[largest]))
            largest = i;
    float sign = q[largest] < 0 ? -1.0f : 1.0f;
    q[largest] = q[W];
    for (int i = 0; i < 3; i++)
        rotation[i] = sign * q[i];
    rotation[3] = 0;
    br_store(position, br_widen(pose.position));
    position[3] = largest == W ? 0 : (float)(largest + 1) / 4;
}

brunt_pose br_decode_pose(const float *position, const float *rotation) {
    br_vec kept = br_load(rotation);
    float q[4] = {rotation[0], rotation[1], rotation[2], (float)sqrt(br_max(0, 1 - br_dot(kept, kept)))};
    int dropped = (int)(position[3] * 4) - 1;
    if (dropped >= 0 && dropped < W) {
        q[dropped] = q[W];
        q[W] = rotation[dropped];
    }
    return (brunt_pose){{position[0], position[1], position[2]}, {q[0], q[1], q[2], q[3]}};
}

// For 0 to 1. libm's differs between platforms. Halving the angle once makes the series converge quickly.
static double arctangent(double x) {
    double half = x / (1 + sqrt(1 + x * x)), sum = 0;
    for (int i = ARCTANGENT_TERMS - 1; i >= 0; i--)
        sum = 1.0 / (2 * i + 1) - half * half * sum;
    return 2 * half * sum;
}

float br_turns_between(brunt_quat a, brunt_quat b) {
    double sign = br_quat_dot(a, b) < 0 ? -1 : 1;
    // The chord between the quaternions stays exact for small angles, where their dot product does not.
    br_vec apart = {a.x - sign * b.x, a.y - sign * b.y, a.z - sign * b.z};
    double apart_w = a.w - sign * b.w, chord_squared = br_dot(apart, apart) + apart_w * apart_w;
    if (chord_squared == 0)
        return 0;
    return (float)(sign * 2 * arctangent(sqrt(chord_squared / (4 - chord_squared))) / BR_PI);
}

double br_pose_gap(brunt_pose a, brunt_pose b, br_bounds box) {
    // The gap is linear in the point, so one corner and three edges give all eight corners.
    br_vec size = br_bounds_size(box), edges[3] = {{size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}};
    br_vec corners[8] = {br_sub(br_transform(a, box.min), br_transform(b, box.min))};
    for (int axis = 0; axis < 3; axis++) {
        br_vec step = br_sub(br_rotate(a.rotation, edges[axis]), br_rotate(b.rotation, edges[axis]));
        for (int i = 0; i < 1 << axis; i++)
            corners[i + (1 << axis)] = br_add(corners[i], step);
    }
    double worst = 0;
    for (int i = 0; i < 8; i++)
        worst = br_max(worst, br_dot(corners[i], corners[i]));
    return sqrt(worst);
}

static float blend(float a, float b, float share) {
    return a + (b - a) * share;
}

brunt_pose brunt_vat_sample(const brunt_vat *vat, uint32_t piece, float frame) {
    if (!vat || piece >= vat->piece_count)
        return br_rest_pose((brunt_vec3){0, 0, 0});
    uint32_t last = vat->frame_count - 1;
    float held = (float)br_clamp(frame, 0, last);
    uint32_t whole = (uint32_t)held;
    float share = held - (float)whole;
    brunt_pose a = br_vat_pose(vat, piece, whole), b = br_vat_pose(vat, piece, whole < last ? whole + 1 : last);
    brunt_quat p = a.rotation, q = br_quat_dot(p, b.rotation) < 0 ? br_quat_negated(b.rotation) : b.rotation;
    brunt_vec3 position = {blend(a.position.x, b.position.x, share), blend(a.position.y, b.position.y, share),
                           blend(a.position.z, b.position.z, share)};
    brunt_quat rotation = {blend(p.x, q.x, share), blend(p.y, q.y, share), blend(p.z, q.z, share),
                           blend(p.w, q.w, share)};
    return (brunt_pose){position, br_quat_unit(rotation)};
}
