// From the window's events to what they do.
#include "play/sandbox.h"

static const float TURN = 0.006f; // rad for each pixel

static bool press_key(sandbox *b, SDL_Keycode code, bool with_control, bool is_repeat) {
    for (const binding *own = BINDINGS; own->help || own->act; own++)
        if (own->act && own->key == code && own->with_control == with_control && (own->repeats || !is_repeat))
            return own->act(b, own->argument);
    return true;
}

// The digits are where they are, whatever a layout prints on them.
static SDL_Keycode code_of(const SDL_Keysym *pressed) {
    bool is_digit = pressed->scancode >= SDL_SCANCODE_1 && pressed->scancode <= SDL_SCANCODE_0;
    return is_digit ? "1234567890"[pressed->scancode - SDL_SCANCODE_1] : pressed->sym;
}

static void scrub(sandbox *b) {
    b->clock = fmin(fmax(timeline_span(b) * b->hand.x / timeline_area(b).width, 0), present_of(b));
}

// A click on a row chooses it, and one on its value's left or right half changes that.
static bool click_panel(sandbox *b) {
    panel *p = &b->panel;
    int quarter = 4 * (b->hand.x - p->area.x) / p->area.width;
    p->row = SDL_min(p->first_shown + (uint32_t)((b->hand.y - p->area.y) / LINE_HEIGHT), p->row_count - 1);
    return quarter < 2 || change_row(b, quarter == 2 ? -1 : 1);
}

static bool is_on_panel(const sandbox *b) {
    return b->panel.row_count && is_within(b->panel.area, b->hand.x, b->hand.y);
}

static bool click(sandbox *b, const SDL_MouseButtonEvent *e) {
    bool is_down = e->state == SDL_PRESSED;
    b->with_shift = SDL_GetModState() & KMOD_SHIFT;
    b->hand.x = e->x;
    b->hand.y = e->y;
    b->is_turning = e->button == SDL_BUTTON_RIGHT ? is_down : b->is_turning;
    b->is_panning = e->button == SDL_BUTTON_MIDDLE ? is_down : b->is_panning;
    if (e->button != SDL_BUTTON_LEFT)
        return true;
    b->is_scrubbing = is_down && is_within(timeline_area(b), e->x, e->y);
    if (!b->is_scrubbing)
        return !is_down ? release_tool(b) : is_on_panel(b) ? click_panel(b) : press_tool(b);
    b->is_paused = true;
    scrub(b);
    return true;
}

static void move_pointer(sandbox *b, const SDL_MouseMotionEvent *e) {
    float height = (float)b->window.picture.height;
    b->hand.x = e->x;
    b->hand.y = e->y;
    if (b->is_scrubbing)
        scrub(b);
    if (b->is_turning)
        turn_viewpoint(&b->eye, TURN * (float)e->xrel, TURN * (float)e->yrel);
    if (b->is_panning)
        pan_viewpoint(&b->eye, (float)-e->xrel / height, (float)e->yrel / height);
}

static bool roll_wheel(sandbox *b, int notches) {
    if (is_on_panel(b))
        return press_key(b, notches > 0 ? SDLK_UP : SDLK_DOWN, false, false);
    if (b->hand.holds)
        b->hand.reach *= powf(1.1f, (float)notches);
    else
        zoom_viewpoint(&b->eye, (float)notches);
    return true;
}

static bool press_pad(sandbox *b, uint8_t button) {
    return press_key(b,
                     button == SDL_CONTROLLER_BUTTON_Y       ? SDLK_RETURN
                     : button == SDL_CONTROLLER_BUTTON_START ? SDLK_p
                     : button == SDL_CONTROLLER_BUTTON_BACK  ? SDLK_BACKSPACE
                                                             : SDLK_UNKNOWN,
                     false, false);
}

static bool take_drop(sandbox *b, char *path) {
    int x = 0, y = 0, left = 0, top = 0;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(b->window.own, &left, &top);
    b->hand.x = SDL_clamp(x - left, 0, b->window.picture.width);
    b->hand.y = SDL_clamp(y - top, 0, b->window.picture.height);
    bool well = drop_file(b, path, pick_at_hand(b).point);
    SDL_free(path);
    return well;
}

static bool take_event(sandbox *b, const SDL_Event *e) {
    switch (e->type) {
    case SDL_QUIT:
        return b->is_over = true;
    case SDL_KEYDOWN:
        b->with_shift = e->key.keysym.mod & KMOD_SHIFT;
        return press_key(b, code_of(&e->key.keysym), e->key.keysym.mod & KMOD_CTRL, e->key.repeat);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return click(b, &e->button);
    case SDL_MOUSEMOTION:
        return move_pointer(b, &e->motion), true;
    case SDL_MOUSEWHEEL:
        return !e->wheel.y || roll_wheel(b, e->wheel.y);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        return find_gamepad(&b->window), true;
    case SDL_CONTROLLERBUTTONDOWN:
        return press_pad(b, e->cbutton.button);
    case SDL_DROPFILE:
        return take_drop(b, e->drop.file);
    case SDL_DROPTEXT:
        return SDL_free(e->drop.file), true;
    default:
        return true;
    }
}

void read_input(sandbox *b) {
    for (SDL_Event e; SDL_PollEvent(&e);)
        or_complain(b, take_event(b, &e));
}
