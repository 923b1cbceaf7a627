// The player's camera, which orbits a point, flies, follows the car that is driven, or takes the scene's own cuts.
#include "play/sandbox.h"

static const float STEEPEST = 1.5f;                  // rad
static const float NEAREST = 0.2f, FURTHEST = 3000;  // m
static const float ZOOM = 0.88f;                     // For each notch of the wheel.
static const float PACE = 0.8f, SPRINT = 4;          // Distances from the target in a second, and times that.
static const float STICK_TURN = 2.5f, FOLLOWING = 4; // rad/s, and 1/s

// Behind a car: its distance in lengths of that, and its pitch and its field in radians.
static const float CHASE_DISTANCE = 1.7f, CHASE_PITCH = 0.24f, CHASE_FOV = 0.9f;

static vec3s back_of(const viewpoint *v) {
    return (vec3s){{sinf(v->yaw) * cosf(v->pitch), sinf(v->pitch), cosf(v->yaw) * cosf(v->pitch)}};
}

static vec3s right_of(const viewpoint *v) {
    return (vec3s){{cosf(v->yaw), 0, -sinf(v->yaw)}};
}

brunt_camera camera_of(const viewpoint *v) {
    return (brunt_camera){from_glm(glms_vec3_add(v->target, glms_vec3_scale(back_of(v), v->distance))),
                          from_glm(v->target), v->fov};
}

void look_through(viewpoint *v, brunt_camera camera) {
    vec3s back = glms_vec3_sub(to_glm(camera.eye), to_glm(camera.target));
    v->target = to_glm(camera.target);
    v->distance = fmaxf(glms_vec3_norm(back), NEAREST);
    v->yaw = atan2f(back.x, back.z);
    v->pitch = glm_clamp(atan2f(back.y, hypotf(back.x, back.z)), -STEEPEST, STEEPEST);
    v->fov = camera.fov;
}

void turn_viewpoint(viewpoint *v, float right, float down) {
    vec3s eye = to_glm(camera_of(v).eye);
    v->is_directed = false;
    v->yaw -= right;
    v->pitch = glm_clamp(v->pitch + down, -STEEPEST, STEEPEST);
    v->target = v->flies ? glms_vec3_sub(eye, glms_vec3_scale(back_of(v), v->distance)) : v->target;
}

void pan_viewpoint(viewpoint *v, float right, float up) {
    float height = 2 * v->distance * tanf(v->fov / 2);
    v->is_directed = false;
    v->target =
        glms_vec3_add(v->target, glms_vec3_add(glms_vec3_scale(right_of(v), right * height),
                                               glms_vec3_scale(glms_vec3_cross(back_of(v), right_of(v)), up * height)));
}

void zoom_viewpoint(viewpoint *v, float notches) {
    float distance = glm_clamp(v->distance * powf(ZOOM, notches), NEAREST, FURTHEST);
    v->is_directed = false;
    if (v->flies)
        v->target = glms_vec3_add(v->target, glms_vec3_scale(back_of(v), distance - v->distance));
    else
        v->distance = distance;
}

// An orbit's centre slides over the ground. In flight it goes where it looks.
static void walk(viewpoint *v, float seconds) {
    vec3s back = v->flies ? back_of(v) : (vec3s){{sinf(v->yaw), 0, cosf(v->yaw)}};
    vec3s way = glms_vec3_add(glms_vec3_scale(back, key_held(SDL_SCANCODE_S) - key_held(SDL_SCANCODE_W)),
                              glms_vec3_scale(right_of(v), key_held(SDL_SCANCODE_D) - key_held(SDL_SCANCODE_A)));
    way.y += key_held(SDL_SCANCODE_E) - key_held(SDL_SCANCODE_Q);
    v->is_directed &= glms_vec3_norm(way) == 0;
    v->target = glms_vec3_add(
        v->target, glms_vec3_scale(way, seconds * v->distance * PACE * (SDL_GetModState() & KMOD_SHIFT ? SPRINT : 1)));
}

static void follow_car(sandbox *b, float seconds) {
    viewpoint *v = &b->eye;
    show *sh = show_of(b);
    player *p = &sh->players[b->driven];
    if (!p->entry->about || !sample_poses(sh, p, b->clock, p->poses, NULL))
        return;
    brunt_box box = vehicle_of(p)->bounds;
    brunt_vec3 ahead = combine((brunt_pose){.rotation = p->poses->rotation}, (brunt_pose){{0, 0, 1}}).position;
    float share = b->is_turning || b->is_paused ? 0 : 1 - expf(-FOLLOWING * seconds);
    v->flies = v->is_directed = false;
    v->target = glms_vec3_add(to_glm(p->poses->position), (vec3s){{0, box.max.y, 0}});
    v->yaw += share * remainderf(atan2f(-ahead.x, -ahead.z) - v->yaw, 2 * GLM_PIf);
    v->pitch = glm_lerp(v->pitch, CHASE_PITCH, share);
    v->distance = glm_lerp(v->distance, CHASE_DISTANCE * (box.max.z - box.min.z), share);
    v->fov = glm_lerp(v->fov, CHASE_FOV, share);
}

void move_viewpoint(sandbox *b, float seconds) {
    float right = gamepad_axis(&b->window, SDL_CONTROLLER_AXIS_RIGHTX),
          down = gamepad_axis(&b->window, SDL_CONTROLLER_AXIS_RIGHTY);
    if (right != 0 || down != 0)
        turn_viewpoint(&b->eye, STICK_TURN * seconds * right, STICK_TURN * seconds * down);
    if (b->driven != BRUNT_NONE)
        follow_car(b, seconds);
    else
        walk(&b->eye, seconds);
}
