#include "drafts.h"

#include "guard.h"
#include "report.h"
#include "staging.h"

#include <stdarg.h>
#include <stdlib.h>

void open_manuscript(manuscript *m) {
    *m = (manuscript){0};
    m->out = open_memstream(&m->text, &m->length);
}

void write_line(const manuscript *m, const char *format, ...) {
    if (!m->out)
        return;
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(m->out, format, arguments);
    va_end(arguments);
    (void)fputc('\n', m->out);
}

const char *close_manuscript(manuscript *m, session *s) {
    const char *kept = m->out && fclose(m->out) == 0 ? pool_text(&s->memory, m->text, &s->error) : NULL;
    free(m->text);
    if (!kept)
        refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    return kept;
}

bool draft_rig(session *s, json_object *description, const char *name, drafts *made) {
    const char *text = json_as_lines(description, &s->memory, &s->error);
    json_object_put(description);
    made->source = ends_with(s->settings.input, ".json") ? s->settings.input : NULL;
    return text && (made->rig = parse_json(text, join_path(s->settings.output, name).text, &s->memory, &s->error));
}

bool relay(session *s, const session *workshop) {
    return refuse(&s->error, workshop->error.code, "%s", workshop->error.message);
}

bool draft_and_run(session *s, draft_fn *draft) {
    session workshop = {s->settings, .report = json_object_new_object(), .warnings = json_object_new_array()};
    staging folder = {0}; // Paths can be made relative only to a folder that is there.
    drafts made = {0};
    workshop.settings.quiet = true;
    bool has_own_frame = was_given(&s->settings, "scale") || s->settings.up || s->settings.forward || s->settings.nodes;
    bool well =
        (!has_own_frame || !ends_with(s->settings.input, ".json") ||
         refuse(&s->error, BRUNT_ERROR_ARGUMENT,
                "A rig's file has its own scale, axes and nodes. Leave those options out, or give the model.")) &&
        begin_staging(&folder, s->settings.output, &s->error);
    // Until there are outputs to stage, Ctrl-C simply ends the program, and must find nothing to leave behind.
    drop_staged(&folder);
    tidy_on_breakdown(folder.made_destination ? folder.destination : NULL);
    well = well && draft(s, &workshop, &made);
    clear_session(&workshop);
    json_object_put(workshop.report);
    json_object_put(workshop.warnings);
    const node *scene =
        well ? parse_json(made.scene_text, join_path(s->settings.output, "scene.json").text, &s->memory, &s->error)
             : NULL;
    well = scene && run_drafts(s, scene, &made);
    end_staging(&folder);
    return well;
}
