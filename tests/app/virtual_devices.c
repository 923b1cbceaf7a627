// Loaded into brunt play to give it the input that an X server cannot inject. Three keys stand for a gamepad's Y
// button, right trigger and left stick, and a fourth drops the file that DROPPED_FILE names on the window.
#include <SDL.h>
#include <dlfcn.h>

static SDL_Joystick *virtual_pad(void) {
    static SDL_Joystick *pad;
    if (!pad) {
        pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                                         SDL_CONTROLLER_BUTTON_MAX, 0));
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MIN);
    }
    return pad;
}

static void translate(SDL_Event *event, SDL_Joystick *pad) {
    SDL_Keycode key = event->key.keysym.sym;
    int is_down = event->type == SDL_KEYDOWN;
    if (key == SDLK_y)
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_Y, (Uint8)is_down);
    else if (key == SDLK_u)
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
    else if (key == SDLK_i)
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    else if (key == SDLK_o && is_down)
        event->drop = (SDL_DropEvent){.type = SDL_DROPFILE, .file = SDL_strdup(SDL_getenv("DROPPED_FILE"))};
    SDL_JoystickUpdate();
}

int SDL_PollEvent(SDL_Event *event) {
    int (*real)(SDL_Event *) = NULL;
    *(void **)&real = dlsym(RTLD_NEXT, "SDL_PollEvent");
    SDL_Joystick *pad = virtual_pad();
    int found = real(event);
    if (found && (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP))
        translate(event, pad);
    return found;
}
