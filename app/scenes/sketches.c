// Debug views in a film. The world is gone by the time that it is drawn, so their lines are kept for each step.
#include "lists.h"
#include "report.h"
#include "scenes/performance.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_ROOM = 4096, MOST_IN_STEP = 1000000, MOST_IN_ALL = 10000000, LONGEST_LIST = 256 };

static bool unknown_view(const show *sh, const char *word) {
    char all[LONGEST_LIST] = "";
    for (int view = 0; view < BRUNT_DEBUG_VIEWS; view++)
        format_text(all + strlen(all), sizeof all - strlen(all), "%s%s", view ? ", " : "",
                    brunt_debug_view_name((brunt_debug_view)view));
    return mistake(source_of(&sh->scene.outputs, "debug"), &sh->session->error,
                   "there is no debug view \"%s\". Choose from %s.", word, all);
}

bool read_views(show *sh) {
    word_list names;
    bool well = split_words(sh->scene.outputs.nodes, &names, &sh->session->error);
    for (uint32_t i = 0; well && i < names.count; i++) {
        int view = 0;
        while (view < BRUNT_DEBUG_VIEWS && strcmp(names.words[i], brunt_debug_view_name((brunt_debug_view)view)) != 0)
            view++;
        sh->sketchbook.views |= 1u << view;
        well = view < BRUNT_DEBUG_VIEWS || unknown_view(sh, names.words[i]);
    }
    free((void *)names.words);
    return well;
}

typedef struct pad {
    brunt_line *lines;
    uint32_t count, room;
    bool is_full;
} pad;

static void take_line(void *user, const brunt_line *line) {
    pad *p = user;
    if (p->count == p->room && !p->is_full) {
        uint32_t room = p->room ? 2 * p->room : FIRST_ROOM;
        brunt_line *lines = p->count < MOST_IN_STEP ? realloc(p->lines, room * sizeof *lines) : NULL;
        *p = lines ? (pad){lines, p->count, room} : (pad){p->lines, p->count, p->room, true};
    }
    if (!p->is_full)
        p->lines[p->count++] = *line;
}

// A step in which nothing has changed shares the lines of the one before.
static bool keep_lines(performance *run, const pad *p, uint32_t step) {
    show *sh = run->show;
    sketchbook *book = &sh->sketchbook;
    sketch *own = &book->steps[step];
    size_t bytes = p->count * sizeof *p->lines;
    if (!p->count)
        return true;
    if (step && own[-1].count == p->count && memcmp((const void *)own[-1].lines, (const void *)p->lines, bytes) == 0) {
        *own = own[-1];
        return true;
    }
    if (p->is_full || (book->line_count += p->count) > MOST_IN_ALL) {
        book->views = 0;
        warn(sh->session, "The debug views stop at %.2f s, for their many lines. Ask for fewer, or shorten the scene.",
             step * (double)run->seconds);
        return true;
    }
    *own = (sketch){pool_alloc(&sh->session->memory, p->count, sizeof *p->lines, run->error), p->count};
    return own->lines && memcpy(own->lines, p->lines, bytes);
}

bool sketch_step(performance *run) {
    show *sh = run->show;
    sketchbook *book = &sh->sketchbook;
    if (!book->views || sh->viewing != VIEWING_FILM || !wants_film(sh))
        return true;
    book->step_count = run->step_count;
    if (!book->steps &&
        !(book->steps = pool_alloc(&sh->session->memory, run->step_count + (size_t)1, sizeof(sketch), run->error)))
        return false;
    pad p = {0};
    brunt_debug_def def = brunt_debug_def_default();
    def.views = book->views;
    def.draw_line = take_line;
    def.user = &p;
    bool well = brunt_world_debug_draw(run->world, &def, run->error) &&
                keep_lines(run, &p, brunt_world_get_stats(run->world)->steps);
    free(p.lines);
    return well;
}

sketch sketch_at(const show *sh, double time) {
    const sketchbook *book = &sh->sketchbook;
    double step = round(take_clock(sh, sh->scene.takes.first, time) * sh->scene.physics.step_rate);
    return book->steps ? book->steps[(uint32_t)fmin(fmax(step, 0), book->step_count)] : (sketch){0};
}
