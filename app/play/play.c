// The sandbox's life, and the order of a frame.
#include "command_line.h"
#include "desk.h"
#include "guard.h"
#include "play/sandbox.h"
#include "report.h"

#include <stdarg.h>

static const double SHORTEST_FRAME = 1000.0 / 120, PAUSED_FRAME = 1000.0 / 30, LONGEST_FRAME = 100; // ms

void tell(sandbox *b, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(b->notice, sizeof b->notice, format, arguments);
    va_end(arguments);
    b->is_bad_news = false;
    b->noticed_at = now_ms();
    say(b->session, "%s", b->notice);
}

bool or_complain(sandbox *b, bool well) {
    if (well)
        return true;
    format_text(b->notice, sizeof b->notice, "%s", b->session->error.message);
    b->is_bad_news = true;
    b->noticed_at = now_ms();
    warn(b->session, "%s", b->notice);
    return false;
}

static bool open_sandbox(sandbox *b) {
    session *s = b->session;
    brunt_renderer_def def = brunt_renderer_def_default();
    def.width = def.height = def.supersampling = 1; // Each picture sets its own.
    def.simplifies = true;
    b->speed = 1;
    b->driven = BRUNT_NONE;
    b->shows_help = true;
    b->is_paused = s->settings.paused;
    b->chooses_quality = s->settings.quality == QUALITY_AUTO;
    b->quality = b->chooses_quality ? QUALITY_LOW : (quality)s->settings.quality;
    s->settings.output = s->settings.output ? s->settings.output : "out/play";
    return open_window(&b->window, s->settings.window, &s->error) &&
           (b->renderer = brunt_renderer_create(&def, &s->error)) &&
           start_set(b, s->settings.input ? s->settings.input : "builtin:house");
}

static void close_sandbox(sandbox *b) {
    close_production(b->now);
    brunt_renderer_destroy(b->renderer);
    free_rack(&b->rack);
    close_window(&b->window);
    pool_free(&b->deed_memory);
    free(b->deeds);
    free(b->panel.undo_path);
    free(b->panel.undo_text);
    while (path_on_desk(0))
        put_on_desk(path_on_desk(0), NULL, NULL);
    free(b);
}

static void name_window(const sandbox *b) {
    char title[LONGEST_LINE];
    format_text(title, sizeof title, "Brunt: %.2f s%s", b->clock, b->is_paused ? ", paused" : "");
    SDL_SetWindowTitle(b->window.own, title);
}

// A step that fails stops the clock, and leaves the player free to go back or to mend a file.
static bool run_frame(sandbox *b, double seconds) {
    read_input(b);
    watch_files(b);
    watch_export(b, false);
    b->is_paused |= !or_complain(b, run_clock(b, seconds));
    if (!view_clock(b))
        return false;
    move_viewpoint(b, (float)seconds);
    if (!fit_window(&b->window, &b->session->error) || !draw_picture(b) || !note_camera(b))
        return false;
    draw_hud(b);
    show_window(&b->window);
    name_window(b);
    return true;
}

static void report_play(sandbox *b) {
    session *s = b->session;
    const performance *run = &b->now->run;
    report_steps(s->report, hash_performance(run), run->step, run->total_ms, run->longest_ms);
    put_count(s->report, "frames", b->frames);
    put_milliseconds(s->report, "frame_ms", b->frames_ms / fmax((double)b->frames, 1));
    report_draws(s->report, brunt_renderer_get_stats(b->renderer));
    for (uint32_t i = 0; path_on_desk(i); i++)
        if (strcmp(path_on_desk(i), b->set.text) != 0)
            warn(s, "The panel's changes to %s were not saved.", path_on_desk(i));
}

bool run_play(session *s) {
    sandbox *b = calloc(1, sizeof *b);
    if (!b)
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    b->session = s;
    bool well = open_sandbox(b);
    set_guard(GUARD_TRIES_FIRST);
    for (double began = now_ms(), length = 0; well && !b->is_over; began += length) {
        well = run_frame(b, fmin(length, LONGEST_FRAME) / 1000);
        double work = now_ms() - began;
        b->frames++;
        b->frames_ms += work;
        SDL_Delay((uint32_t)fmax((b->is_paused ? PAUSED_FRAME : SHORTEST_FRAME) - work, 0));
        length = now_ms() - began;
    }
    watch_export(b, true);
    if (well)
        report_play(b);
    close_sandbox(b);
    return well;
}
