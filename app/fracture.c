// brunt fracture
#include "command_line.h"
#include "picture.h"
#include "preview.h"
#include "staging.h"
#include "steps.h"
#include "workshop.h"

#include "brunt/export.h"
#include "brunt/files.h"

#include <stdlib.h>
#include <string.h>

// s. By then the cracks have crossed about half of the model.
static const float HAIRLINE_TIME = 0.6f;

static bool draw(session *s, br_output *png) {
    const settings *asked = &s->settings;
    brunt_hairlines hairlines = brunt_hairlines_for(s->fractured);
    hairlines.origin = asked->impact.given ? asked->impact.value : hairlines.origin;
    br_picture_def def = {
        s->dressed,    s->fractured,     (br_show)asked->show, asked->explode, s->hairlines ? &hairlines : NULL,
        HAIRLINE_TIME, asked->view.value};
    return show_progress(s, "Drawing", 0) && br_draw_picture(&def, png, &s->error);
}

static bool make_room(session *s, const char *path) {
    return brunt_make_folder(folder_of(path).text, &s->error);
}

// The model goes last, so that its presence means that the rest is there.
static bool write_files(session *s, const char *masks, const br_output *png) {
    const char *path = s->settings.output, *picture = s->settings.picture;
    brunt_exporter *exporter = brunt_exporter_create(s->dressed, NULL, &s->tasks, &s->error);
    bool written =
        exporter && show_progress(s, "Writing", 0) && make_room(s, path) &&
        (!picture || (make_room(s, picture) && brunt_write_file(picture, png->bytes, png->size, &s->error))) &&
        (!masks || brunt_export_masks(exporter, s->fractured, masks, &s->error)) &&
        (ends_with(path, ".brunt") ? brunt_export_asset : brunt_export_pieces)(exporter, s->fractured, path, &s->error);
    brunt_exporter_destroy(exporter);
    if (written)
        say(s, "Wrote %s%s%s%s%s", path, masks ? ", " : "", masks ? masks : "", picture ? ", " : "",
            picture ? picture : "");
    return written;
}

bool run_fracture(session *s) {
    const settings *asked = &s->settings;
    bool asset = ends_with(asked->output, ".brunt");
    file_path masks;
    format_text(masks.text, sizeof masks.text, "%.*s.masks.png", (int)(strrchr(asked->output, '.') - asked->output),
                asked->output);
    if (!plan_steps(s, NULL, (const char *[]){asked->output, masks.text, asked->picture, NULL}) ||
        (asked->picture && !br_preview_check(false, &s->error)) || !load_model(s) ||
        !run_steps(s, asset || (asked->picture && asked->show == BR_SHOW_HULLS)) || !keep_exposed(s, NULL) || !dress(s))
        return false;
    br_output png = {0};
    bool done = !asked->picture || draw(s, &png);
    catch_interruptions();
    done = done && write_files(s, s->fractured->atlas.masks && !asset ? masks.text : NULL, &png);
    free(png.bytes);
    return done;
}
