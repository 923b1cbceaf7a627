// brunt fracture
#include "command_line.h"
#include "inputs.h"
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
    brunt_hairlines hairlines = brunt_hairlines_make(s->fractured);
    hairlines.origin = asked->impact.given ? asked->impact.value : hairlines.origin;
    br_picture_def def = {
        s->dressed,    s->fractured,     (br_show)asked->show, asked->explode, s->hairlines ? &hairlines : NULL,
        HAIRLINE_TIME, asked->view.value};
    return show_progress(s, "Drawing", 0) && br_draw_picture(&def, png, &s->error);
}

static const char *name_of(const char *path) {
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

static bool stage_pieces(session *s, const staging *stage, const char *masks) {
    const char *path = s->settings.output;
    brunt_exporter *exporter = brunt_exporter_create(s->dressed, NULL, &s->tasks, &s->error);
    bool well = exporter &&
                (!masks || brunt_export_masks(exporter, s->fractured,
                                              join_path(stage->folder.text, name_of(masks)).text, &s->error)) &&
                (ends_with(path, ".brunt") ? brunt_export_asset : brunt_export_pieces)(
                    exporter, s->fractured, join_path(stage->folder.text, name_of(path)).text, &s->error);
    brunt_exporter_destroy(exporter);
    return well;
}

// The picture may lie on another disk, so it is not staged, but written once the rest has been. The model goes last, so
// that its presence means that the rest is there.
static bool write_files(session *s, const char *masks, const br_output *png) {
    const char *path = s->settings.output, *picture = s->settings.picture;
    const char *const outputs[] = {path, masks, picture, s->settings.depfile}, *const names[] = {masks ? name_of(masks)
                                                                                                       : NULL,
                                                                                                 name_of(path), NULL};
    for (size_t i = 0; i < sizeof outputs / sizeof *outputs; i++)
        if (!spares_noted(outputs[i], &s->error))
            return false;
    file_path folder = folder_of(path);
    staging stage = {0};
    bool written = show_progress(s, "Writing", 0) && begin_staging(&stage, folder.text, &s->error) &&
                   stage_pieces(s, &stage, masks) && show_progress(s, "Finishing", 1) &&
                   (!picture || (brunt_make_folder(folder_of(picture).text, &s->error) &&
                                 brunt_write_file(picture, png->bytes, png->size, &s->error))) &&
                   publish(&stage, names + !masks, &s->error);
    end_staging(&stage);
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
