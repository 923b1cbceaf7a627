// Where the time goes, as a heat map with a column for each moment; and the damage map of an actor.
#include "play/sandbox.h"

#include <string.h>

static const double SMOOTHING = 0.2;
static const double COLDEST = 0.005, HOTTEST = 5; // ms
enum { LABEL_WIDTH = 92, NUMBER_WIDTH = 62, MAP_SIDE = 192 };

// Each column is a frame, and has the worst of its steps.
void gauge_step(sandbox *b) {
    gauges *g = &b->gauges;
    const brunt_world_stats *stats = brunt_world_get_stats(b->now->run.world);
    g->step_ms += SMOOTHING * (b->now->run.last_ms - g->step_ms);
    for (int system = 0; system < BRUNT_SYSTEMS; system++)
        g->history[system][g->column] = fmaxf(g->history[system][g->column], (float)(1e3 * stats->seconds[system]));
    g->has_stepped = true;
}

void gauge_frame(sandbox *b, double draw_ms) {
    gauges *g = &b->gauges;
    const show *sh = show_of(b);
    g->draw_ms += SMOOTHING * (draw_ms - g->draw_ms);
    for (int face = 0; face < BRUNT_FACES; face++) {
        double total = 0;
        for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
            total += p->rig ? p->rig->sections[face].seconds : 0;
        g->history[BRUNT_SYSTEMS + face][g->column] += (float)(1e3 * fmax(total - g->section_totals[face], 0));
        g->section_totals[face] = total;
    }
    if (!g->has_stepped)
        return;
    g->has_stepped = false;
    g->column = (g->column + 1) % GAUGE_COLUMNS;
    for (int i = 0; i < GAUGES; i++)
        g->history[i][g->column] = 0;
}

static void draw_gauge(sandbox *b, int index, rect r) {
    static const char *const SECTIONS[BRUNT_FACES] = {"rig front", "rig rear", "rig left", "rig right", "rig roof"};
    const gauges *g = &b->gauges;
    char number[BRUNT_NAME_SIZE];
    float worst = 0;
    for (uint32_t i = 1; i < GAUGE_COLUMNS; i++) {
        float ms = g->history[index][(g->column + i) % GAUGE_COLUMNS];
        worst = fmaxf(worst, ms);
        if (ms > COLDEST)
            tint_rect(b->window.picture, (rect){r.x + LABEL_WIDTH + (int)i, r.y + 1, 1, LINE_HEIGHT - 2},
                      brunt_heat_color((float)(log(ms / COLDEST) / log(HOTTEST / COLDEST))), UINT8_MAX);
    }
    format_text(number, sizeof number, "%.2f", worst);
    write_text(&b->lettering, b->window.picture, r.x, r.y, r.x + LABEL_WIDTH, INK_TEXT,
               index < BRUNT_SYSTEMS ? brunt_system_name((brunt_system)index) : SECTIONS[index - BRUNT_SYSTEMS]);
    write_text(&b->lettering, b->window.picture, r.x + r.width - measure_text(&b->lettering, number), r.y,
               r.x + r.width, INK_TEXT, number);
}

void draw_times(sandbox *b) {
    rect r = {0, 0, LABEL_WIDTH + GAUGE_COLUMNS + NUMBER_WIDTH, (GAUGES + 1) * LINE_HEIGHT};
    r.x = b->window.picture.width - r.width - 2 * HUD_MARGIN;
    r.y = timeline_area(b).y - r.height - 2 * HUD_MARGIN - LINE_HEIGHT;
    draw_backing(b, r);
    write_text(&b->lettering, b->window.picture, r.x, r.y, r.x + r.width, INK_DIM,
               "Blue is 5 \xc2\xb5s and red 5 ms. The worst, in ms:");
    for (int i = 0; i < GAUGES; i++)
        draw_gauge(b, i, (rect){r.x, r.y + (i + 1) * LINE_HEIGHT, r.width, LINE_HEIGHT});
}

// That of the selected actor, or else of the one that was marked last.
static const player *most_marked(const sandbox *b) {
    const show *sh = show_of(b);
    const player *best = NULL;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        if (!p->wear.marks.pixels || !p->wear.shown)
            continue;
        if (b->panel.topic == TOPIC_ACTOR && b->panel.actor == p->entry->index)
            return p;
        best = !best || p->wear.shown->time > best->wear.shown->time ? p : best;
    }
    return best;
}

// Faint marks are brought up, by a square root.
void draw_damage_map(sandbox *b) {
    const player *p = most_marked(b);
    if (!p)
        return;
    uint32_t size = p->wear.marks.proxy->map_size;
    rect r = {2 * HUD_MARGIN, timeline_area(b).y - MAP_SIDE - 2 * HUD_MARGIN - 2 * LINE_HEIGHT, MAP_SIDE,
              MAP_SIDE + LINE_HEIGHT};
    draw_backing(b, r);
    write_text(&b->lettering, b->window.picture, r.x, r.y, r.x + r.width, INK_DIM, p->entry->name);
    for (uint32_t i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
        uint32_t x = i % MAP_SIDE, y = i / MAP_SIDE, color = 0;
        const uint8_t *texel =
            p->wear.marks.pixels + BR_CHANNELS * ((size_t)(y * size / MAP_SIDE) * size + x * size / MAP_SIDE);
        for (int channel = 0; channel < 3; channel++)
            color = color << 8 | (uint32_t)sqrtf((float)texel[channel] * UINT8_MAX);
        tint_rect(b->window.picture, (rect){r.x + (int)x, r.y + LINE_HEIGHT + (int)y, 1, 1}, color, UINT8_MAX);
    }
}
