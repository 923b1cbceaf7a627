// Where an actor is at a time: in its take, or while a show is live, between its last two steps.
#include "scenes/show.h"

#include <string.h>

double take_clock(const show *sh, const entry *take, double time) {
    return !take || sh->viewing != VIEWING_FILM
               ? time
               : brunt_take_time(sh->recordings[take->index].take, &take->playback, time);
}

double time_in_take(const show *sh, const player *p, double time) {
    return take_clock(sh, p->entry->about, time);
}

float share_of_step(const show *sh, double time) {
    return glm_clamp_zo((float)(time * sh->scene.physics.step_rate - sh->crew.steps + 1));
}

brunt_pose between_poses(brunt_pose a, brunt_pose b, float share) {
    versors q = glms_quat_nlerp((versors){{a.rotation.x, a.rotation.y, a.rotation.z, a.rotation.w}},
                                (versors){{b.rotation.x, b.rotation.y, b.rotation.z, b.rotation.w}}, share);
    return (brunt_pose){from_glm(glms_vec3_lerp(to_glm(a.position), to_glm(b.position), share)), {q.x, q.y, q.z, q.w}};
}

bool sample_poses(const show *sh, const player *p, double time, brunt_pose *poses, brunt_error *error) {
    if (sh->viewing != VIEWING_LIVE)
        return brunt_take_pose(sh->recordings[p->entry->about->index].take, p->track, time, poses, error);
    float share = share_of_step(sh, time);
    for (uint32_t i = 0; i < p->pose_count; i++)
        poses[i] = share < 1 ? between_poses(p->last_steps[i], p->last_steps[p->pose_count + i], share)
                             : p->last_steps[p->pose_count + i];
    return true;
}

void keep_present(show *sh) {
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        size_t bytes = p->pose_count * sizeof *p->poses;
        memcpy(p->last_steps, sh->crew.steps ? p->last_steps + p->pose_count : p->poses, bytes);
        memcpy(p->last_steps + p->pose_count, p->poses, bytes);
    }
}

void restore_present(show *sh) {
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        memcpy(p->poses, p->last_steps + p->pose_count, p->pose_count * sizeof *p->poses);
        if (p->wear.shown != p->wear.last)
            marks_at(p, INFINITY);
    }
}
