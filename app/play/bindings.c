// Every key, in one table that both acts on it and lists it on screen.
#include "play/sandbox.h"

static const float SLOWEST = 1.0f / 32, FASTEST = 2;
enum { STRIDE = 10 }; // Times as far, with Shift.

static int stride(const sandbox *b, int way) {
    return b->with_shift ? STRIDE * way : way;
}

static bool choose_tool(sandbox *b, int which) {
    bool well = release_tool(b);
    b->hand.tool = (tool)which;
    if (b->panel.topic == TOPIC_WEAPON)
        select_topic(b, TOPIC_WEAPON, 0);
    return well;
}

static bool step_clock(sandbox *b, int way) {
    return release_tool(b) && nudge_clock(b, stride(b, way));
}

static bool change_speed(sandbox *b, int way) {
    b->speed = glm_clamp(way > 0 ? 2 * b->speed : b->speed / 2, SLOWEST, FASTEST);
    return true;
}

static bool jump(sandbox *b, int to_end) {
    b->clock = to_end ? present_of(b) : 0;
    return release_tool(b);
}

static bool move_row(sandbox *b, int way) {
    panel *p = &b->panel;
    p->row = p->row_count ? (p->row + p->row_count + (uint32_t)way) % p->row_count : 0;
    return true;
}

static bool edit_row(sandbox *b, int way) {
    return change_row(b, stride(b, way));
}

static bool toggle_view(sandbox *b, int view) {
    b->views ^= 1u << view;
    tell(b, "%s %s.", b->views >> view & 1 ? "Showing" : "Hiding", brunt_debug_view_name((brunt_debug_view)view));
    return true;
}

// The argument is the flag's place in the sandbox.
static bool toggle(sandbox *b, int offset) {
    bool *flag = (bool *)((char *)b + offset);
    *flag = !*flag;
    return true;
}

static bool paste(sandbox *b) {
    const char *scheme = "file://";
    char *text = SDL_GetClipboardText();
    text[strcspn(text, "\r\n")] = '\0';
    bool well = *text ? drop_file(b, text + (strncmp(text, scheme, strlen(scheme)) == 0 ? strlen(scheme) : 0),
                                  pick_at_hand(b).point)
                      : refuse(&b->session->error, BRUNT_ERROR_ARGUMENT,
                               "The clipboard is empty. Copy the path of a model first.");
    SDL_free(text);
    return well;
}

enum { DRIVE, RESET, NEXT, CLOSE, RECAST, SAVE, PASTE, RECORD, EXPORT, QUALITY };

static bool command(sandbox *b, int which) {
    switch (which) {
    case DRIVE:
        return change_seats(b);
    case RESET:
        apply_edits(b);
        return reset(b) && (tell(b, "Started again."), true);
    case NEXT:
        return select_next(b, b->with_shift ? -1 : 1), true;
    case CLOSE:
        return select_topic(b, TOPIC_NONE, 0), true;
    case RECAST:
        return recast(b);
    case SAVE:
        return save_edits(b);
    case PASTE:
        return paste(b);
    case QUALITY:
        b->chooses_quality = false;
        b->quality = b->quality % QUALITY_HIGH + 1;
        return true;
    default:
        return record_play(b, which == EXPORT);
    }
}

#define FLAG(name) .act = toggle, .argument = offsetof(sandbox, name)
#define TOOL(digit, which)                                                                                             \
    { .key = (digit), .act = choose_tool, .argument = (which) }
#define VIEW(view)                                                                                                     \
    { .key = SDLK_F2 + (view), .act = toggle_view, .argument = (view) }

// clang-format off
const binding BINDINGS[] = {
    {"1 to 0", "Choose a tool"},
    TOOL(SDLK_1, 0), TOOL(SDLK_2, 1), TOOL(SDLK_3, 2), TOOL(SDLK_4, 3), TOOL(SDLK_5, 4), TOOL(SDLK_6, 5),
    TOOL(SDLK_7, TOOL_CANNON), TOOL(SDLK_8, TOOL_THROW), TOOL(SDLK_9, TOOL_DRAG), TOOL(SDLK_0, TOOL_SELECT),
    {"Left button", "Use it"},
    {"Right, middle", "Turn and pan; the wheel zooms"},
    {"W A S D Q E", "Move or drive; Space handbrakes"},
    {"F", "Fly, or orbit", SDLK_f, FLAG(eye.flies)},
    {"C", "The scene's own cameras", SDLK_c, FLAG(eye.is_directed)},
    {"Enter", "Get into a car, or out", SDLK_RETURN, .act = command, .argument = DRIVE},
    {"P", "Pause", SDLK_p, FLAG(is_paused)},
    {",  .", "Step back, and on; Shift for ten", SDLK_COMMA, .repeats = true, .act = step_clock, .argument = -1},
    {.key = SDLK_PERIOD, .repeats = true, .act = step_clock, .argument = 1},
    {"-  =", "Slower, faster", SDLK_MINUS, .act = change_speed, .argument = -1},
    {.key = SDLK_EQUALS, .act = change_speed, .argument = 1},
    {"Home, End", "Or drag the bar, to scrub", SDLK_HOME, .act = jump},
    {.key = SDLK_END, .act = jump, .argument = 1},
    {"Backspace", "Start again", SDLK_BACKSPACE, .act = command, .argument = RESET},
    {"Tab, arrows", "Select, and edit; Esc closes", SDLK_TAB, .repeats = true, .act = command, .argument = NEXT},
    {.key = SDLK_ESCAPE, .act = command, .argument = CLOSE},
    {.key = SDLK_UP, .repeats = true, .act = move_row, .argument = -1},
    {.key = SDLK_DOWN, .repeats = true, .act = move_row, .argument = 1},
    {.key = SDLK_LEFT, .repeats = true, .act = edit_row, .argument = -1},
    {.key = SDLK_RIGHT, .repeats = true, .act = edit_row, .argument = 1},
    {"Ctrl+S", "Save the edits", SDLK_s, true, .act = command, .argument = SAVE},
    {"Drop, Ctrl+V", "Add a model; K recasts it", SDLK_v, true, .act = command, .argument = PASTE},
    {.key = SDLK_k, .act = command, .argument = RECAST},
    {"R, X", "Record; record and export", SDLK_r, .act = command, .argument = RECORD},
    {.key = SDLK_x, .act = command, .argument = EXPORT},
    {"F2 to F12", "Debug views, and times", SDLK_F12, FLAG(shows_times)},
    VIEW(0), VIEW(1), VIEW(2), VIEW(3), VIEW(4), VIEW(5), VIEW(6), VIEW(7), VIEW(8), VIEW(9),
    {"G", "Picture quality", SDLK_g, .act = command, .argument = QUALITY},
    {"F1, Ctrl+Q", "Hide this; quit", SDLK_F1, FLAG(shows_help)},
    {.key = SDLK_q, .with_control = true, FLAG(is_over)},
    {0},
};
// clang-format on
