// brunt pyro
#include "command_line.h"
#include "preview.h"
#include "preview/flipbook.h"
#include "report.h"
#include "staging.h"

#include "brunt/export.h"

#include <string.h>

static bool show_baking(void *user, float done) {
    return show_progress(user, "Burning", done);
}

static bool read_def(session *s, brunt_pyro_def *def) {
    const settings *asked = &s->settings;
    *def = (brunt_pyro_def){sizeof *def,
                            0,
                            asked->grid,
                            asked->frames,
                            asked->side,
                            asked->fuel,
                            asked->buoyancy,
                            asked->vorticity,
                            asked->cooling,
                            asked->soot,
                            asked->seed,
                            show_baking,
                            s,
                            .tasks = s->tasks};
    while (def->preset < BRUNT_PYRO_PRESETS && strcmp(asked->input, brunt_standard_flipbook_name(def->preset)) != 0)
        def->preset++;
    return def->preset < BRUNT_PYRO_PRESETS ||
           refuse(&s->error, BRUNT_ERROR_ARGUMENT, "There is no preset \"%.60s\". Use explosion, fire, smoke or dust.",
                  asked->input);
}

static void report_bake(session *s, const brunt_pyro *pyro, const brunt_flipbook *book, double ms) {
    put_text(s->report, "preset", s->settings.input);
    put_count(s->report, "grid", pyro->grid);
    put_count(s->report, "steps", pyro->steps);
    put_count(s->report, "frames", book->frame_count);
    put_count(s->report, "width", book->width);
    put_count(s->report, "height", book->height);
    put_float(s->report, "divergence", pyro->worst_divergence);
    put_milliseconds(s->report, "bake_ms", ms);
    say(s, "Baked %u frames of %u pixels from %u steps of a grid of %u, in %.1f s.", book->frame_count,
        book->width / book->columns, pyro->steps, pyro->grid, ms / 1000);
}

static bool write_files(session *s, const brunt_flipbook *book, staging *stage) {
    static const char *const NAMES[] = {"flipbook.png", "flipbook.json", "preview.gif",
                                        "sheet.png",    "report.json",   NULL};
    const settings *asked = &s->settings;
    const char *folder = stage->folder.text;
    bool well = show_progress(s, "Writing", 0) && brunt_export_flipbook(book, folder, NULL, &s->error) &&
                (asked->no_preview || br_film_flipbook(book, asked->input, join_path(folder, "preview.gif").text,
                                                       join_path(folder, "sheet.png").text, &s->error)) &&
                write_json(s->report, join_path(folder, "report.json").text, &s->error) &&
                show_progress(s, "Finishing", 1) && publish(stage, NAMES, &s->error);
    if (well)
        say(s, "Wrote flipbook.png, flipbook.json and report.json in %s", asked->output);
    if (well && !asked->no_preview)
        say(s, "Preview: %s, and preview.gif beside it", join_path(asked->output, "sheet.png").text);
    return well;
}

bool run_pyro(session *s) {
    brunt_pyro_def def;
    staging stage = {0};
    if (!read_def(s, &def))
        return false;
    if (!s->settings.no_preview && !br_preview_check(false, &s->error))
        return refuse(&s->error, s->error.code, "%s Or pass --no-preview.", s->error.message);
    catch_interruptions();
    double began = now_ms();
    brunt_pyro *pyro = begin_staging(&stage, s->settings.output, &s->error) ? brunt_pyro_create(&def, &s->error) : NULL;
    brunt_flipbook *book = pyro ? brunt_pyro_bake(pyro, &s->error) : NULL;
    if (book)
        report_bake(s, pyro, book, now_ms() - began);
    brunt_pyro_destroy(pyro);
    bool well = book && write_files(s, book, &stage);
    brunt_flipbook_destroy(book);
    end_staging(&stage);
    return well;
}
