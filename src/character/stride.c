// How fast a clip that walks on the spot means to go: as fast as its lowest foot slides back.
#include "character/ragdoll.h"

enum { SAMPLES = 40 };

static brunt_pose body_at(const br_ragdoll *r, const brunt_clip *clip, double share, uint32_t body) {
    const brunt_skin *skin = r->shown.figure->model->skin;
    double place = share * (clip->frame_count - 1);
    size_t frame = (size_t)place, next = frame + (frame + 1 < clip->frame_count);
    brunt_pose pose = r->segments[body].offset;
    for (uint32_t bone = r->def.bodies[body].bone; bone != BRUNT_NONE; bone = skin->bones[bone].parent)
        pose = br_pose_mul(br_pose_blend(clip->poses[frame * skin->bone_count + bone],
                                         clip->poses[next * skin->bone_count + bone], place - (double)frame),
                           pose);
    return pose;
}

static double slide_at(const br_ragdoll *r, const brunt_clip *clip, double share) {
    double lowest = INFINITY, slide = 0;
    for (uint32_t i = 0; i < r->def.body_count; i++) {
        if (!((r->standing & r->ends) >> i & 1))
            continue;
        brunt_pose now = body_at(r, clip, share, i), then = body_at(r, clip, share + 1.0 / SAMPLES, i);
        double height = br_lowest_of(r, i, now, (br_vec){0, 1, 0});
        slide = height < lowest
                    ? br_dot(br_sub(br_widen(now.position), br_widen(then.position)), br_widen(r->def.forward))
                    : slide;
        lowest = br_min(height, lowest);
    }
    return slide * SAMPLES / clip->duration;
}

brunt_stride brunt_ragdoll_stride(const brunt_ragdoll *ragdoll, uint32_t clip) {
    const double standing_still = 0.04; // Of its size: each second, and in all.
    const br_ragdoll *r = br_ragdoll_of(ragdoll);
    if (!r || clip >= ragdoll->figure->model->skin->clip_count ||
        !(ragdoll->figure->model->skin->clips[clip].duration > 0))
        return (brunt_stride){0};
    const brunt_clip *c = &ragdoll->figure->model->skin->clips[clip];
    double slides[SAMPLES];
    for (int i = 0; i < SAMPLES; i++) {
        slides[i] = slide_at(r, c, br_min((double)i / SAMPLES, 1 - 1.001 / SAMPLES));
        for (int k = i; k > 0 && slides[k] < slides[k - 1]; k--)
            BR_SWAP(double, slides[k], slides[k - 1]);
    }
    // In a run, the lower foot is in the air for much of the time.
    double speed = slides[SAMPLES * (slides[SAMPLES / 2] > 0 ? 2 : 1) / 3];
    br_vec travel = br_sub(br_widen(body_at(r, c, 1, 0).position), br_widen(body_at(r, c, 0, 0).position));
    bool travels = br_length((br_vec){travel.x, 0, travel.z}) > 4 * standing_still * r->size;
    return (brunt_stride){!travels && fabs(slides[SAMPLES / 2]) > standing_still * r->size ? (float)speed : 0,
                          br_narrow(br_scale((br_vec){travel.x, 0, travel.z}, travels))};
}
