// Driving a car by keyboard or gamepad. Each change of its controls is a key on the timeline.
#include "play/sandbox.h"

static const float NOTCHES = 20;   // In a control's travel. A stick's jitter is less than one.
static const float STEER_RATE = 5; // Locks in a second, for a key.
static const float ROLLING = 1;    // m/s, above which the opposite pedal brakes

// m/s, at which full stick is half the lock. All of it would spin the car.
static const float HALF_LOCK_SPEED = 12;

static bool can_be_driven(const player *p) {
    return is_car(p) && !p->played && !p->is_removed;
}

static uint32_t nearest_car(const show *sh, vec3s point) {
    uint32_t nearest = BRUNT_NONE;
    float least = INFINITY;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        float distance = can_be_driven(p) ? glms_vec3_distance(point, to_glm(p->poses->position)) : INFINITY;
        nearest = distance < least ? p->entry->index : nearest;
        least = fminf(distance, least);
    }
    return nearest;
}

static bool set_controls(sandbox *b, keyable wanted) {
    const entry *car = show_of(b)->players[b->driven].entry;
    keyable now = values_at(car, present_of(b) + step_length(b));
    const float pairs[][2] = {{now.throttle, wanted.throttle},
                              {now.brake, wanted.brake},
                              {now.handbrake, wanted.handbrake},
                              {now.steer, wanted.steer}};
    bool differs = false;
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        differs |= fabsf(pairs[i][0] - pairs[i][1]) > 1 / NOTCHES / 2;
    return !differs ||
           do_deed(
               b,
               "\"key\": { \"of\": \"%s\", \"throttle\": %.2f, \"brake\": %.2f, \"handbrake\": %.2f, \"steer\": %.2f }",
               car->name, wanted.throttle, wanted.brake, wanted.handbrake, wanted.steer);
}

bool change_seats(sandbox *b) {
    if (!take_over(b))
        return false;
    show *sh = show_of(b);
    if (b->driven != BRUNT_NONE) {
        bool well = set_controls(b, (keyable){.brake = 1});
        b->driven = BRUNT_NONE;
        tell(b, "On foot.");
        return well;
    }
    restore_present(sh);
    bool is_chosen = b->panel.topic == TOPIC_ACTOR && can_be_driven(&sh->players[b->panel.actor]);
    b->driven = is_chosen ? b->panel.actor : nearest_car(sh, pick_at_hand(b).point);
    if (b->driven == BRUNT_NONE)
        return refuse(&b->session->error, BRUNT_ERROR_ARGUMENT, "There is no car to drive. Drop one in.");
    tell(b, "Driving %s.", sh->players[b->driven].entry->name);
    return true;
}

bool steer_car(sandbox *b) {
    const window *w = &b->window;
    const player *p = b->driven == BRUNT_NONE ? NULL : &show_of(b)->players[b->driven];
    if (!p || p->is_removed)
        return true;
    float speed = brunt_car_get_status(b->now->run.traffic, p->actor)->speed, turn = STEER_RATE * (float)step_length(b);
    float ahead = fmaxf(key_held(SDL_SCANCODE_W), gamepad_axis(w, SDL_CONTROLLER_AXIS_TRIGGERRIGHT));
    float back = fmaxf(key_held(SDL_SCANCODE_S), gamepad_axis(w, SDL_CONTROLLER_AXIS_TRIGGERLEFT));
    b->steer += glm_clamp(key_held(SDL_SCANCODE_A) - key_held(SDL_SCANCODE_D) - b->steer, -turn, turn);
    keyable wanted = {.throttle = (speed > -ROLLING ? ahead : 0) - (speed < ROLLING ? back : 0),
                      .brake = speed >= ROLLING    ? back
                               : speed <= -ROLLING ? ahead
                                                   : 0,
                      .handbrake = key_held(SDL_SCANCODE_SPACE) > 0 ||
                                   (w->pad && SDL_GameControllerGetButton(w->pad, SDL_CONTROLLER_BUTTON_A)),
                      .steer = glm_clamp(b->steer - gamepad_axis(w, SDL_CONTROLLER_AXIS_LEFTX), -1, 1) /
                               (1 + fabsf(speed) / HALF_LOCK_SPEED)};
    return (!p->has_driver || do_deed(b, "\"act\": { \"of\": \"%s\", \"action\": \"dismiss\" }", p->entry->name)) &&
           set_controls(b, wanted);
}
