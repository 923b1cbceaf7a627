// brunt fracture
#include "command_line.h"
#include "staging.h"
#include "steps.h"

#include "brunt/export.h"
#include "brunt/files.h"

bool run_fracture(session *s) {
    const char *path = s->settings.output;
    if (!spares_input(path, s->settings.input, &s->error) || !load_model(s) || !cut_model(s, 0))
        return false;
    catch_interruptions();
    brunt_exporter *exporter = brunt_exporter_create(s->model, NULL, &s->tasks, &s->error);
    bool written = exporter && show_progress(s, "Writing", 0) && brunt_make_folder(folder_of(path).text, &s->error) &&
                   brunt_export_pieces(exporter, s->fractured, path, &s->error);
    brunt_exporter_destroy(exporter);
    if (written)
        say(s, "Wrote %s", path);
    return written;
}
