// Where a scene's cameras are, with those that follow an actor.
#include "scenes/show.h"

// A camera follows the mean of where its actor is over this long, so that it does not jerk at a blow.
static const double STEADYING = 0.5; // s
enum { SAMPLES = 9 };

const entry *camera_at(const scene *sc, double time) {
    const entry *camera = sc->cameras.first;
    for (const entry *cut = sc->cuts.first; cut && cut->at <= time; cut = cut->next)
        camera = cut->about;
    return camera;
}

// A car's place is the ground under its centre of mass when it is upright. A character's is the ground under its
// pelvis, and another actor's is its first piece.
static void add_place(const player *p, brunt_pose pose, vec3s *place, vec3s *heading) {
    if (is_character(p)) {
        pose = frame_of_player(p);
        pose.position.y = fminf(pose.position.y, p->placement.position.y);
    }
    brunt_vec3 center = {0, is_car(p) ? vehicle_of(p)->def->center.y : 0, 0};
    *place = glms_vec3_add(*place, glms_vec3_sub(to_glm(combine(pose, (brunt_pose){center}).position), to_glm(center)));
    *heading = glms_vec3_add(
        *heading, to_glm(combine((brunt_pose){.rotation = pose.rotation}, (brunt_pose){{0, 0, 1}}).position));
}

static bool track_actor(const show *sh, const player *p, double time, vec3s *place, vec3s *heading,
                        brunt_error *error) {
    brunt_car_pose car;
    double own = time_in_take(sh, p, time);
    if (is_car(p) ? !car_pose_at(sh, p, own, &car, error) : !sample_poses(sh, p, own, p->poses, error))
        return false;
    add_place(p, is_car(p) ? car.body : p->poses[0], place, heading);
    return true;
}

static brunt_camera carried(const entry *e, const keyable *values, vec3s place, vec3s heading) {
    float turn = e->rides ? atan2f(heading.x, heading.z) : 0;
    brunt_pose frame = {from_glm(place), {0, sinf(turn / 2), 0, cosf(turn / 2)}};
    return (brunt_camera){combine(frame, (brunt_pose){values->position}).position,
                          combine(frame, (brunt_pose){values->look_at}).position, values->fov};
}

brunt_camera live_camera(const show *sh, double time) {
    const entry *e = camera_at(&sh->scene, time);
    keyable values = values_at(e, time);
    vec3s place = {{0}}, heading = {{0}};
    if (!e->about)
        return (brunt_camera){point_of(e, values.position), point_of(e, values.look_at), values.fov};
    add_place(&sh->players[e->about->index], sh->players[e->about->index].poses[0], &place, &heading);
    return carried(e, &values, place, heading);
}

bool place_camera(const show *sh, const entry *e, double time, brunt_camera *camera, brunt_error *error) {
    keyable values = values_at(e, time);
    *camera = (brunt_camera){point_of(e, values.position), point_of(e, values.look_at), values.fov};
    if (!e->about)
        return true;
    vec3s place = {{0}}, heading = {{0}};
    // A window that ran past either end of the film would fall behind an actor that is still moving.
    double window =
        sh->viewing == VIEWING_LIVE ? 0 : fmin(STEADYING, 2 * fmin(time, fabs(sh->scene.top.duration - time)));
    for (int i = 0; i < SAMPLES; i++)
        if (!track_actor(sh, &sh->players[e->about->index], time + window * (i / (SAMPLES - 1.0) - 0.5), &place,
                         &heading, error))
            return false;
    *camera = carried(e, &values, glms_vec3_divs(place, SAMPLES), heading);
    return true;
}
