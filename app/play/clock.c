// The time that is shown. It plays through the record while it is in the past, and steps the scene when it is not.
#include "drafts.h"
#include "play/sandbox.h"

static const double LONGEST_STEPPING = 40; // ms in a frame. Past this the scene slows down, and the window does not.
static const double SLACK = 1e-3;          // Of a step.
static const double SHORTEST_SPAN = 10;    // s
enum { TIMELINE_HEIGHT = 14 };

bool is_in_past(const sandbox *b) {
    return b->clock < present_of(b) - (1 - SLACK) * step_length(b);
}

static bool catch_up(sandbox *b) {
    bool well = true;
    for (double began = now_ms();
         well && present_of(b) < b->clock - SLACK * step_length(b) && now_ms() < began + LONGEST_STEPPING;)
        well = b->now->run.step < b->now->run.step_count
                   ? step_production(b)
                   : refuse(&b->session->error, BRUNT_ERROR_LIMIT,
                            "That is %g s, the most that is kept. Record it, or start again with Backspace.",
                            present_of(b));
    b->clock = fmin(b->clock, present_of(b));
    return well;
}

bool run_clock(sandbox *b, double seconds) {
    if (b->is_paused || b->is_scrubbing)
        return true;
    b->clock += seconds * b->speed;
    return catch_up(b);
}

bool nudge_clock(sandbox *b, int steps) {
    bool well = true;
    b->is_paused = true;
    b->clock = ceil(b->clock / step_length(b) - SLACK) * step_length(b);
    for (int i = 0; well && i < abs(steps); i++) {
        b->clock = fmax(b->clock + copysign(step_length(b), steps), 0);
        well = catch_up(b);
    }
    return well;
}

rect timeline_area(const sandbox *b) {
    return (rect){0, b->window.picture.height - TIMELINE_HEIGHT, b->window.picture.width, TIMELINE_HEIGHT};
}

double timeline_span(const sandbox *b) {
    return fmax(present_of(b), SHORTEST_SPAN);
}

bool view_clock(sandbox *b) {
    show *sh = show_of(b);
    sh->viewing = is_in_past(b) ? VIEWING_RECORD : VIEWING_LIVE;
    return sh->viewing == VIEWING_LIVE || finish_takes(sh) || relay(b->session, sh->session);
}
