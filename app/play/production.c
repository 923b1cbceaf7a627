// Builds the set, steps it, and feeds it the player's deeds.
#include "drafts.h"
#include "play/sandbox.h"

#include <stdarg.h>

enum { FIRST_DEEDS = 256, STEPS_BETWEEN_CAMERAS = 6 };

static const double BUSY_INTERVAL = 100; // ms

// Of a step, after its start. No rounding of its time can then move a deed to another step.
static const double DEED_DELAY = 0.25;

void close_production(production *p) {
    if (!p)
        return;
    if (p->footage.show)
        close_footage(&p->footage);
    close_performance(&p->run);
    free_show(&p->show);
    json_object_put(p->session.report);
    json_object_put(p->session.warnings);
    pool_free(&p->session.memory);
    free(p);
}

static bool feed(production *p, const char *text, const char *file) {
    const node *cue = parse_json(text, file, &p->session.memory, &p->session.error);
    return cue && add_cue(&p->show.scene, cue, &p->session.memory, &p->session.error);
}

static bool open_production(sandbox *b, production *p, uint32_t deed_count) {
    session *s = &p->session;
    show *sh = &p->show;
    *s = (session){b->session->settings, .tasks = b->session->tasks, .report = json_object_new_object(),
                   .warnings = json_object_new_array()};
    s->settings.quiet = true;
    *sh = (show){s, &b->rack, .viewing = VIEWING_LIVE};
    const node *file = read_json(b->set.text, &sh->script, &s->error);
    if (!file || !read_show(sh, file))
        return false;
    sh->scene.top.duration = fmaxf(sh->scene.top.duration, LONGEST_PLAY);
    sh->scene.effects.uses_gpu = false;
    p->stamp = stamp_production(p);
    bool well = load_cast(sh);
    for (uint32_t i = 0; well && i < deed_count; i++)
        well = !b->deeds[i].text || feed(p, b->deeds[i].text, b->set.text);
    if (!well || !open_performance(&p->run, sh))
        return false;
    keep_present(sh);
    p->footage = (footage){sh, b->renderer, .times_rigs = true};
    return frame_footage(&p->footage) && open_footage(&p->footage, &s->error);
}

static bool step_on(production *p) {
    restore_present(&p->show);
    bool well = take_step(&p->run);
    keep_present(&p->show);
    return well;
}

static bool build(sandbox *b, uint32_t steps, uint32_t deed_count) {
    production *made = calloc(1, sizeof *made);
    if (!made)
        return refuse(&b->session->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    show_busy(b, "Building the scene", 0);
    bool well = open_production(b, made, deed_count);
    for (double shown = now_ms(); well && made->run.step < steps && made->run.step < made->run.step_count;) {
        well = step_on(made);
        if (now_ms() < shown + BUSY_INTERVAL)
            continue;
        show_busy(b, "Playing it again", (double)made->run.step / steps);
        shown = now_ms();
    }
    if (!well)
        relay(b->session, &made->session);
    close_production(well ? b->now : made);
    if (!well)
        return false;
    b->now = made;
    b->deed_count = deed_count;
    b->clock = fmin(b->clock, present_of(b));
    b->driven =
        b->driven < made->show.scene.actors.count && is_car(&made->show.players[b->driven]) ? b->driven : BRUNT_NONE;
    fill_panel(b);
    return true;
}

bool rebuild(sandbox *b, uint32_t steps) {
    return build(b, steps, b->deed_count);
}

bool reset(sandbox *b) {
    if (!build(b, 0, 0))
        return false;
    pool_free(&b->deed_memory);
    b->driven = BRUNT_NONE;
    b->hand.is_down = b->hand.is_firing = b->hand.holds = false;
    b->hand.thrown = 0;
    return true;
}

bool step_production(sandbox *b) {
    bool well = hold_tool(b) && steer_car(b) && (step_on(b->now) || relay(b->session, &b->now->session));
    gauge_step(b);
    return well;
}

static bool add_deed(sandbox *b, deed made) {
    if (b->deed_count == b->deed_capacity) {
        uint32_t capacity = b->deed_capacity ? 2 * b->deed_capacity : FIRST_DEEDS;
        deed *more = realloc(b->deeds, capacity * sizeof *more);
        if (!more)
            return refuse(&b->session->error, BRUNT_ERROR_MEMORY, "Out of memory.");
        b->deeds = more;
        b->deed_capacity = capacity;
    }
    b->deeds[b->deed_count++] = made;
    return true;
}

// A trigger or a body that was being held at that moment is let go.
bool take_over(sandbox *b) {
    uint32_t step = (uint32_t)lround(b->clock / step_length(b)), kept = 0;
    if (!is_in_past(b))
        return true;
    while (kept < b->deed_count && b->deeds[kept].step < step)
        kept++;
    bool well = build(b, step, kept) && do_deed(b, "\"drag\": {}");
    b->clock = well ? present_of(b) : b->clock;
    for (tool i = 0; well && i < TOOL_THROW; i++)
        if (player_weapon(b, i) && show_of(b)->crew.gunners[player_weapon(b, i)->index].weapon->wanted)
            well = do_deed(b, "\"fire\": { \"of\": \"%s\", \"rounds\": 0 }", player_weapon(b, i)->name);
    return well;
}

bool do_deed(sandbox *b, const char *format, ...) {
    char members[LONGEST_LINE], text[2 * LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(members, sizeof members, format, arguments);
    va_end(arguments);
    format_text(text, sizeof text, "{ \"at\": %.5f, %s }", (b->now->run.step + DEED_DELAY) * step_length(b), members);
    deed made = {b->now->run.step, pool_text(&b->deed_memory, text, &b->session->error)};
    return made.text && (feed(b->now, text, b->set.text) || relay(b->session, &b->now->session)) && add_deed(b, made);
}

bool note_camera(sandbox *b) {
    uint32_t last = b->deed_count;
    while (last && b->deeds[last - 1].text)
        last--;
    bool is_due = !last || b->deeds[last - 1].step + STEPS_BETWEEN_CAMERAS <= b->now->run.step;
    return !is_due || is_in_past(b) || add_deed(b, (deed){b->now->run.step, NULL, b->now->footage.view.camera});
}
