// All that is written over the sandbox's picture.
#include "desk.h"
#include "play/sandbox.h"

enum { BACKING = 0x101418, BACKING_OPACITY = 185, PADDING = 5, KEYS_WIDTH = 92, HELP_WIDTH = 296, PANEL_WIDTH = 250 };

static const double NEWS_TIME = 5000, BAD_NEWS_TIME = 15000; // ms

void draw_backing(const sandbox *b, rect r) {
    tint_rect(b->window.picture, (rect){r.x - PADDING, r.y - PADDING / 2, r.width + 2 * PADDING, r.height + PADDING},
              BACKING, BACKING_OPACITY);
}

static int write_at(sandbox *b, int x, int y, uint32_t ink, const char *text) {
    return write_text(&b->lettering, b->window.picture, x, y, b->window.picture.width, ink, text);
}

static void draw_status(sandbox *b) {
    static const char *const QUALITIES[] = {"", "low", "medium", "high"};
    char text[LONGEST_LINE];
    int x = HUD_MARGIN, width = b->window.picture.width;
    tint_rect(b->window.picture, (rect){0, 0, width, LINE_HEIGHT + PADDING}, BACKING, BACKING_OPACITY);
    for (tool i = 0; i < TOOLS; i++) {
        format_text(text, sizeof text, "%u %s", (i + 1) % TOOLS, tool_name(b, i));
        x = write_at(b, x, PADDING / 2, i == b->hand.tool ? INK_ACCENT : INK_DIM, text) + HUD_MARGIN;
    }
    format_text(text, sizeof text, "step %.1f ms  draw %.0f ms, %s  %u draws", b->gauges.step_ms, b->gauges.draw_ms,
                QUALITIES[b->quality], brunt_renderer_get_stats(b->renderer)->draws);
    write_at(b, SDL_max(x, width - measure_text(&b->lettering, text) - HUD_MARGIN), PADDING / 2, INK_TEXT, text);
}

static void draw_help(sandbox *b) {
    rect r = {2 * HUD_MARGIN, 2 * LINE_HEIGHT, HELP_WIDTH, 0};
    for (const binding *own = BINDINGS; own->help || own->act; own++)
        r.height += own->help ? LINE_HEIGHT : 0;
    draw_backing(b, r);
    for (const binding *own = BINDINGS; own->help || own->act; own++) {
        if (!own->help)
            continue;
        write_at(b, r.x, r.y, INK_ACCENT, own->keys);
        write_at(b, r.x + KEYS_WIDTH, r.y, INK_TEXT, own->help);
        r.y += LINE_HEIGHT;
    }
}

// Returns how many lines it takes. With no ink it only counts them.
static int write_wrapped(sandbox *b, rect r, uint32_t ink, const char *text) {
    const float size = 12.5f; // pixels, which allows for the rounding of each letter
    int lines = 0;
    for (size_t length; *text; text += length, lines++) {
        char line[LONGEST_LINE];
        length = br_text_line(text, size, (float)r.width);
        format_text(line, sizeof line, "%.*s", (int)length, text);
        if (ink)
            write_at(b, r.x, r.y + lines * LINE_HEIGHT, ink, line);
    }
    return lines;
}

static void draw_row(sandbox *b, uint32_t index, rect r) {
    char name[LONGEST_LINE], value[LONGEST_LINE], shown[LONGEST_LINE];
    bool is_chosen = index == b->panel.row;
    format_row(&b->panel.rows[index], name, value, sizeof name);
    format_text(shown, sizeof shown, is_chosen ? "< %s >" : "%s", value);
    write_text(&b->lettering, b->window.picture, r.x, r.y, r.x + r.width / 2, is_chosen ? INK_ACCENT : INK_DIM, name);
    write_at(b, r.x + 3 * r.width / 4 - measure_text(&b->lettering, shown) / 2, r.y, is_chosen ? INK_ACCENT : INK_TEXT,
             shown);
}

// Under its rows are the chosen one's meaning and its file.
static void draw_panel(sandbox *b) {
    enum { FOOT_LINES = 4, OTHER_LINES = 10 };
    panel *p = &b->panel;
    int room = b->window.picture.height / LINE_HEIGHT - OTHER_LINES - (b->shows_times ? GAUGES + 2 : 0);
    uint32_t shown = SDL_min(p->row_count, (uint32_t)SDL_max(room, 1));
    p->first_shown = SDL_clamp(p->first_shown, p->row + 1 > shown ? p->row + 1 - shown : 0, p->row);
    p->area = (rect){b->window.picture.width - PANEL_WIDTH - 2 * HUD_MARGIN, 3 * LINE_HEIGHT, PANEL_WIDTH,
                     (int)shown * LINE_HEIGHT};
    rect r = p->area;
    draw_backing(b, (rect){r.x, r.y - LINE_HEIGHT, r.width, r.height + (1 + FOOT_LINES) * LINE_HEIGHT});
    write_text(&b->lettering, b->window.picture, r.x, r.y - LINE_HEIGHT, r.x + r.width, INK_TEXT, p->title);
    for (uint32_t i = 0; i < shown && p->first_shown + i < p->row_count; i++)
        draw_row(b, p->first_shown + i, (rect){r.x, r.y + (int)i * LINE_HEIGHT, r.width, LINE_HEIGHT});
    const row *chosen = &p->rows[p->row];
    const char *slash = strrchr(chosen->file, '/');
    char file[LONGEST_LINE];
    format_text(file, sizeof file, "%s%s", slash ? slash + 1 : chosen->file,
                text_on_desk(chosen->file) ? ", not saved" : "");
    write_wrapped(b, (rect){r.x, r.y + r.height + PADDING, r.width}, INK_DIM, chosen->key.help);
    write_text(&b->lettering, b->window.picture, r.x, r.y + r.height + (FOOT_LINES - 1) * LINE_HEIGHT, r.x + r.width,
               INK_TEXT, file);
}

static void draw_timeline(sandbox *b) {
    rect r = timeline_area(b);
    double scale = r.width / timeline_span(b);
    char text[LONGEST_LINE], views[LONGEST_LINE] = "";
    tint_rect(b->window.picture, (rect){0, r.y - LINE_HEIGHT, r.width, r.height + LINE_HEIGHT}, BACKING,
              BACKING_OPACITY);
    tint_rect(b->window.picture, (rect){0, r.y + r.height / 3, (int)(scale * present_of(b)), r.height / 3}, INK_DIM,
              UINT8_MAX);
    tint_rect(b->window.picture, (rect){SDL_min((int)(scale * b->clock), r.width - 3), r.y, 3, r.height}, INK_ACCENT,
              UINT8_MAX);
    for (int view = 0; view < BRUNT_DEBUG_VIEWS; view++)
        if (b->views >> view & 1)
            format_text(views + strlen(views), sizeof views - strlen(views), "   F%d %s", view + 2,
                        brunt_debug_view_name((brunt_debug_view)view));
    format_text(text, sizeof text, "%.2f s   x%g%s   %s%s%s", b->clock, b->speed, b->is_paused ? "   paused" : "",
                b->driven != BRUNT_NONE ? "driving"
                : b->eye.is_directed    ? "the scene's cameras"
                : b->eye.flies          ? "flying"
                                        : "orbiting",
                is_in_past(b) ? "   The past: act, and it goes on from here" : views,
                b->shows_help ? "" : "   F1 keys");
    write_at(b, HUD_MARGIN, r.y - LINE_HEIGHT, INK_TEXT, text);
}

static void draw_notice(sandbox *b) {
    int width = b->window.picture.width;
    rect r = {width / 6, 0, SDL_min(2 * width / 3, measure_text(&b->lettering, b->notice) + 4 * HUD_MARGIN)};
    r.x = (width - r.width) / 2;
    r.height = LINE_HEIGHT * write_wrapped(b, r, 0, b->notice);
    r.y = timeline_area(b).y - 2 * LINE_HEIGHT - r.height;
    draw_backing(b, r);
    write_wrapped(b, r, b->is_bad_news ? INK_BAD : INK_TEXT, b->notice);
}

void draw_hud(sandbox *b) {
    draw_status(b);
    draw_timeline(b);
    if (b->shows_help)
        draw_help(b);
    if (b->views >> BRUNT_DEBUG_DAMAGE & 1)
        draw_damage_map(b);
    if (b->shows_times)
        draw_times(b);
    if (b->panel.row_count)
        draw_panel(b);
    if (now_ms() < b->noticed_at + (b->is_bad_news ? BAD_NEWS_TIME : NEWS_TIME))
        draw_notice(b);
}

void show_busy(sandbox *b, const char *text, double done) {
    br_picture picture = b->window.picture;
    rect r = {picture.width / 2 - PANEL_WIDTH / 2, picture.height / 2 - LINE_HEIGHT, PANEL_WIDTH, 2 * LINE_HEIGHT};
    tint_rect(picture, r, BACKING, UINT8_MAX);
    tint_rect(picture, (rect){r.x, r.y + r.height - PADDING / 2, (int)(done * r.width), PADDING / 2}, INK_ACCENT,
              UINT8_MAX);
    write_at(b, r.x + (r.width - measure_text(&b->lettering, text)) / 2, r.y + LINE_HEIGHT / 2, INK_TEXT, text);
    SDL_PumpEvents();
    show_window(&b->window);
}
