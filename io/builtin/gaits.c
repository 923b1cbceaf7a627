// The mannequin's clips. Each foot follows a path, at a steady speed while it is down, and its leg bends to suit.
#include "builtin/mannequin.h"

enum { FRAMES = 61 };

typedef struct gait {
    const char *name;
    double duration;     // s, of two steps
    double stride, lift; // m, that a foot slides back while it is down; and rises
    double down;         // The share of the time that it is.
    double sink, bounce; // m, of the pelvis. A walk is highest over a foot, and a run lowest.
    double lean, twist;  // rad
    double swing, elbow; // rad, of the arms
    bool aims;           // Its hands meet in front of it.
} gait;

static const gait GAITS[] = {{"idle", 3.2, 0, 0, 0.5, 0.012, 0.003, 0.01, 0.015, 0.02, 0.2},
                             {"walk", 1.1, 0.74, 0.075, 0.6, 0.032, 0.02, 0.04, 0.1, 0.36, 0.32},
                             {"run", 0.72, 0.8, 0.36, 0.32, 0.06, -0.03, 0.17, 0.17, 0.72, 1.45},
                             {"aim", 3.2, 0, 0, 0.5, 0.04, 0.003, 0.08, 0.01, 0, 0.35, true}};

static brunt_quat turned(double x, double y, double z) {
    return br_quat_mul(br_quat_of_turn((br_vec){0, y, 0}),
                       br_quat_mul(br_quat_of_turn((br_vec){x, 0, 0}), br_quat_of_turn((br_vec){0, 0, z})));
}

// The ankle's place from where it stands, with the foot's pitch in x. The heel strikes at a phase of 0.
static br_vec step_at(const gait *g, double phase) {
    const double strike = -0.25, push = 0.75, toe = 0.13, heel = 0.06, set_back = 0.07;
    double t = (phase - g->down) / (1 - g->down), stance = phase / g->down, slide = g->stride * (1 - g->down) / g->down;
    double pitch = t < 0 ? strike * br_ease(0.2, 0, stance) + push * br_ease(0.55, 1.25, stance)
                         : strike * br_ease(0.4, 1, t) + push * br_ease(0.55, 1.25, 1 + t) * br_ease(0.7, 0.1, t);
    pitch *= g->stride > 0;
    double z = t < 0 ? g->stride * (0.5 - stance)
                     : g->stride * (br_ease(0, 1, t) - 0.5) - 0.6 * slide * t * (1 - t) * (1 - 2 * t);
    double y = t < 0 ? 0 : g->lift * br_sine(BR_PI * t) * br_sine(BR_PI * t) * (1.4 - t);
    return (br_vec){pitch, y + br_sine(fabs(pitch)) * (pitch > 0 ? toe : heel / 2),
                    z - set_back * g->stride + toe * (1 - br_cosine(pitch))};
}

static void pose_leg(const brunt_bone *bones, const gait *g, double phase, uint32_t side, brunt_pose *pose) {
    const brunt_bone *leg = bones + side;
    br_vec step = step_at(g, phase - floor(phase)),
           ankle = br_add(br_widen(leg[BR_FOOT].bind.position), (br_vec){0, step.y, step.z});
    ankle.x *= 1 - 0.4 * g->stride;
    br_vec reach = br_sub(br_untransform(pose[BR_PELVIS], ankle), br_widen(leg[BR_THIGH].rest.position));
    br_vec thigh = br_widen(leg[BR_SHIN].rest.position), shin = br_widen(leg[BR_FOOT].rest.position);
    double a = br_length(thigh), b = br_length(shin);
    double cosine = br_min((br_dot(reach, reach) - a * a - b * b) / (2 * a * b), 0.997);
    brunt_quat knee = turned(br_angle_of(sqrt(1 - cosine * cosine), cosine) - br_angle_of(-shin.z, -shin.y), 0, 0);
    brunt_quat hip = br_quat_between(br_unit(br_add(thigh, br_rotate(knee, shin))), br_unit(reach));
    pose[side + BR_THIGH].rotation = hip;
    pose[side + BR_SHIN].rotation = knee;
    pose[side + BR_FOOT].rotation = br_quat_mul(
        br_quat_inverse(br_quat_mul(pose[BR_PELVIS].rotation, br_quat_mul(hip, knee))), turned(step.x, 0, 0));
    pose[side + BR_TOES].rotation = turned(-br_max(step.x, 0) * br_ease(0.16, 0.08, step.y), 0, 0);
}

static void pose_arm(const gait *g, double phase, uint32_t side, brunt_pose *pose) {
    const double held_out = 0.15, raised = -1.3, inward = 0.3;
    double sign = side ? -1 : 1, back = br_cosine(2 * BR_PI * (phase + 0.03));
    br_vec hinge = {-br_cosine(BR_ARM_SPREAD), -sign * br_sine(BR_ARM_SPREAD), 0};
    pose[side + BR_CLAVICLE].rotation = turned(0, sign * 0.1 * g->swing * back, -sign * 0.04);
    pose[side + BR_UPPER_ARM].rotation =
        turned(g->swing * back + 0.18 * g->elbow, 0, sign * (held_out + 0.04 - BR_ARM_SPREAD));
    if (g->aims)
        pose[side + BR_UPPER_ARM].rotation = turned(raised, -sign * inward, -sign * BR_ARM_SPREAD);
    pose[side + BR_FOREARM].rotation =
        br_quat_of_turn(br_scale(hinge, g->elbow - 0.4 * g->swing * br_cosine(2 * BR_PI * (phase - 0.05))));
}

static void pose_frame(const brunt_bone *bones, const gait *g, double phase, brunt_pose *pose) {
    double stride = br_cosine(2 * BR_PI * phase), over_foot = 2 * BR_PI * (phase - g->down / 2),
           sway = br_cosine(over_foot);
    for (uint32_t i = 0; i < BR_MANNEQUIN_BONES; i++)
        pose[i] = bones[i].rest;
    pose[BR_PELVIS].position.x = (float)(0.014 * sway);
    pose[BR_PELVIS].position.y += (float)(g->bounce * br_cosine(2 * over_foot) - g->sink);
    pose[BR_PELVIS].rotation = turned(g->lean / 2, -g->twist * stride, 0.4 * g->twist * sway);
    pose[BR_SPINE].rotation = turned(g->lean / 2, g->twist * stride, -0.3 * g->twist * sway);
    pose[BR_CHEST].rotation = turned(0.012 * br_sine(2 * BR_PI * phase), g->twist * stride, -0.2 * g->twist * sway);
    pose[BR_HEAD].rotation = turned(-0.7 * g->lean, -g->twist * stride, 0);
    for (uint32_t right = 0; right < 2; right++) {
        pose_leg(bones, g, phase + right / 2.0, right * BR_SIDE_BONES, pose);
        pose_arm(g, phase + right / 2.0, right * BR_SIDE_BONES, pose);
    }
}

void br_add_gaits(br_importer *importer) {
    for (const gait *g = GAITS; g < GAITS + BR_COUNT_OF(GAITS); g++) {
        brunt_pose *poses = BR_NEW(importer->kept, brunt_pose, FRAMES * BR_MANNEQUIN_BONES);
        for (size_t frame = 0; frame < FRAMES; frame++)
            pose_frame(importer->bones.at, g, (double)frame / (FRAMES - 1), poses + frame * BR_MANNEQUIN_BONES);
        BR_PUSH(importer->kept, importer->clips, (brunt_clip){g->name, FRAMES, (float)g->duration, poses});
    }
}
