// The sandbox's window, which shows pictures that are in memory.
#ifndef APP_WINDOW_H
#define APP_WINDOW_H

#include "preview/common.h"

// SDL's header would otherwise bring in every x86 intrinsic, which doubles the time that each file takes to compile.
#define SDL_DISABLE_IMMINTRIN_H
#include <SDL.h>

typedef struct window {
    SDL_Window *own;
    SDL_GameController *pad; // NULL unless one is plugged in.
    br_picture picture;      // Of the window's size.
} window;

// `size` is such as "960x540", or NULL. Close it even after a failure.
bool open_window(window *w, const char *size, brunt_error *error);
void close_window(window *w);

// Gives the picture the size that the window has now.
bool fit_window(window *w, brunt_error *error);
void show_window(const window *w);

// Takes the first gamepad that there is, unless it has one.
void find_gamepad(window *w);
// From -1 to 1, and 0 near the middle or with no gamepad.
float gamepad_axis(const window *w, SDL_GameControllerAxis axis);

static inline float key_held(SDL_Scancode place) {
    return SDL_GetModState() & KMOD_CTRL ? 0.0f : (float)SDL_GetKeyboardState(NULL)[place];
}

#endif
