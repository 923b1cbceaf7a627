#include "play/window.h"

#include "brunt/render.h"

enum {
    USUAL_WIDTH = 960,
    USUAL_HEIGHT = 540,
    LEAST_WIDTH = 320,
    LEAST_HEIGHT = 180,
    LONGEST_SIDE = BRUNT_MAX_PICTURE_SIZE / 2
};

static bool read_size(const char *text, int *width, int *height, brunt_error *error) {
    char *end = NULL;
    long across = strtol(text, &end, 10), down = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    *width = (int)across;
    *height = (int)down;
    return (!*end && across >= LEAST_WIDTH && down >= LEAST_HEIGHT && across <= LONGEST_SIDE && down <= LONGEST_SIDE) ||
           refuse(error, BRUNT_ERROR_ARGUMENT, "--window needs a size from %dx%d to %dx%d, not \"%s\".", LEAST_WIDTH,
                  LEAST_HEIGHT, LONGEST_SIDE, LONGEST_SIDE, text);
}

// With no display, SDL falls back on a driver whose windows nobody can see.
static bool is_seen(const char *driver) {
    return driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0;
}

static bool start_video(brunt_error *error) {
    bool has_display = false;
    for (int i = 0; i < 3; i++) {
        const char *value = getenv((const char *[]){"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"}[i]);
        has_display |= value && *value;
    }
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!has_display || SDL_Init(SDL_INIT_VIDEO) != 0 || !is_seen(SDL_GetCurrentVideoDriver()))
        return refuse(error, BRUNT_ERROR_GRAPHICS,
                      "There is no display to open the sandbox on. Use brunt run, which films a scene with no window.");
    // A GLX context of SDL's own could not share the thread with the renderer's.
    if (strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // It can do without.
    return true;
}

bool open_window(window *w, const char *size, brunt_error *error) {
    int width = USUAL_WIDTH, height = USUAL_HEIGHT;
    if ((size && !read_size(size, &width, &height, error)) || !start_video(error))
        return false;
    w->own =
        SDL_CreateWindow("Brunt", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, SDL_WINDOW_RESIZABLE);
    if (!w->own)
        return refuse(error, BRUNT_ERROR_GRAPHICS, "Cannot open a window: %s. brunt run needs none.", SDL_GetError());
    SDL_SetWindowMinimumSize(w->own, LEAST_WIDTH, LEAST_HEIGHT);
    SDL_StopTextInput();
    return fit_window(w, error);
}

void close_window(window *w) {
    free(w->picture.pixels);
    if (w->own)
        SDL_DestroyWindow(w->own);
    SDL_Quit();
}

bool fit_window(window *w, brunt_error *error) {
    int width = 0, height = 0;
    SDL_GetWindowSize(w->own, &width, &height);
    width = SDL_clamp(width, LEAST_WIDTH, LONGEST_SIDE);
    height = SDL_clamp(height, LEAST_HEIGHT, LONGEST_SIDE);
    if (width == w->picture.width && height == w->picture.height)
        return true;
    free(w->picture.pixels);
    w->picture.pixels = NULL;
    if (!br_picture_make(&w->picture, width, height, error))
        return false;
    memset(w->picture.pixels, 0, br_picture_bytes(w->picture));
    return true;
}

void show_window(const window *w) {
    SDL_Surface *surface = SDL_GetWindowSurface(w->own);
    if (!surface)
        return;
    SDL_ConvertPixels(SDL_min(w->picture.width, surface->w), SDL_min(w->picture.height, surface->h),
                      SDL_PIXELFORMAT_RGBA32, w->picture.pixels, w->picture.width * BR_CHANNELS,
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(w->own);
}

void find_gamepad(window *w) {
    if (w->pad && !SDL_GameControllerGetAttached(w->pad)) {
        SDL_GameControllerClose(w->pad);
        w->pad = NULL;
    }
    for (int i = 0; !w->pad && i < SDL_NumJoysticks(); i++)
        w->pad = SDL_IsGameController(i) ? SDL_GameControllerOpen(i) : NULL;
}

float gamepad_axis(const window *w, SDL_GameControllerAxis axis) {
    const float dead = 0.12f;
    float value = w->pad ? (float)SDL_GameControllerGetAxis(w->pad, axis) / SDL_JOYSTICK_AXIS_MAX : 0;
    return copysignf(fminf(fmaxf(fabsf(value) - dead, 0) / (1 - dead), 1), value);
}
