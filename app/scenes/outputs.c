// Writes what a scene asks for.
#include "editable.h"
#include "inputs.h"
#include "preview.h"
#include "report.h"
#include "scenes/show.h"
#include "vat_output.h"
#include "workshop.h"

#include "brunt/export.h"
#include "brunt/files.h"

#include <string.h>
#include <unistd.h>

// Frames per second that tell which embedded geometry ever shows.
static const float EXPOSURE_RATE = 5;

static const char *const ACTOR_FILES[] = {"pieces.brunt", "pieces.glb",
                                          "masks.png",    "animation.glb",
                                          VAT_FILES,      "intact.glb",
                                          "wreck.glb",    "vehicle.previous.json",
                                          "vehicle.json", "ragdoll.previous.json",
                                          "ragdoll.json", WOUNDS_FILE,
                                          REST_MAP_FILE,  "damage.png",
                                          BODY_DAMAGE,    MARKS_DAMAGE};
enum { ACTOR_FILE_COUNT = sizeof ACTOR_FILES / sizeof *ACTOR_FILES, OTHER_FILES = 8 };

file_path take_file(const entry *take) {
    file_path path;
    format_text(path.text, sizeof path.text, "takes/%s.take", take->name);
    return path;
}

file_path actor_file(const show *sh, const player *p, const char *name) {
    file_path path;
    format_text(path.text, sizeof path.text, "%s", name);
    return is_subject(sh, p) ? path : join_path(join_path("actors", p->entry->name).text, name);
}

static bool is_written(const show *sh, const player *p) {
    return p->entry->about && p->entry->is_visible && (!sh->scene.outputs.about || is_subject(sh, p));
}

// Every file that the run may write. The report goes last, so that its presence means that the rest is there.
static const char **list_outputs(show *sh) {
    const scene *sc = &sh->scene;
    pool *memory = &sh->session->memory;
    brunt_error *error = &sh->session->error;
    const char **names = pool_alloc(memory, sc->takes.count + (size_t)sc->actors.count * ACTOR_FILE_COUNT + OTHER_FILES,
                                    sizeof *names, error),
               **next = names;
    bool well = names;
    for (const entry *take = sc->takes.first; well && take && sc->outputs.takes; take = take->next)
        well = (*next++ = pool_text(memory, take_file(take).text, error));
    for (size_t i = 0; well && i < (size_t)sc->actors.count * ACTOR_FILE_COUNT; i++)
        if (is_written(sh, &sh->players[i / ACTOR_FILE_COUNT]))
            well =
                (*next++ = pool_text(
                     memory, actor_file(sh, &sh->players[i / ACTOR_FILE_COUNT], ACTOR_FILES[i % ACTOR_FILE_COUNT]).text,
                     error));
    if (!well)
        return NULL;
    if (sh->drafts) {
        *next++ = "scene.previous.json";
        *next++ = "scene.json";
    }
    if (was_given(&sh->session->settings, "save-at"))
        *next++ = STATE_FILE;
    const char *others[] = {sc->outputs.video, "preview.gif", "sheet.png", "report.json"};
    for (size_t i = !sc->outputs.video; i < sizeof others / sizeof *others; i++)
        *next++ = others[i];
    return names;
}

static bool spares_all(show *sh, const char *output) {
    brunt_error *error = &sh->session->error;
    if (access(output, F_OK) != 0)
        return true;
    EACH (file, sh->scene.files) {
        if (!sh->drafts && !spares_input(output, file->path, error))
            return false;
    }
    for (const asset *own = sh->crew.armoury.assets; own; own = own->next)
        for (const watched_file *file = own->files; file; file = file->next)
            if (!spares_input(output, file->path, error))
                return false;
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        session *w = &p->costume->workshop;
        if (p->owns_costume && !spares_inputs(w, output))
            return refuse(error, w->error.code, "%s", w->error.message);
        if (!spares_input(output, p->play.path, error))
            return false;
    }
    return true;
}

static bool wants_video(const show *sh) {
    return sh->session->settings.video || (sh->scene.outputs.video && !sh->session->settings.no_preview);
}

bool wants_film(const show *sh) {
    return !sh->session->settings.no_preview || sh->session->settings.video;
}

bool check_outputs(show *sh) {
    session *s = sh->session;
    const char **names = list_outputs(sh);
    bool well = names;
    for (; well && *names; names++)
        well = spares_all(sh, join_path(s->settings.output, *names).text);
    if (well && (!s->settings.no_preview || wants_video(sh)) && !br_preview_check(wants_video(sh), &s->error))
        return s->error.code == BRUNT_ERROR_GRAPHICS &&
               refuse(&s->error, s->error.code, "%s Or pass --no-preview.", s->error.message);
    well = well && begin_staging(&sh->stage, s->settings.output, &s->error);
    end_staging(&sh->stage);
    return well;
}

file_path staged(const show *sh, const char *name) {
    return join_path(sh->stage.folder.text, name);
}

bool export_rig(show *sh, const player *p, const char *name,
                json_object *(*describe)(const player *p, const char *folder)) {
    session *s = sh->session;
    file_path own = actor_file(sh, p, name), final = join_path(s->settings.output, own.text);
    if (!spares_input(final.text, sh->drafts ? sh->drafts->source : p->entry->rig, NULL))
        return true;
    json_object *description =
        brunt_make_folder(folder_of(final.text).text, &s->error) ? describe(p, folder_of(final.text).text) : NULL;
    const char *text = description ? json_as_lines(description, &s->memory, &s->error) : NULL;
    json_object_put(description);
    return text && stage_editable(s, &sh->stage, own.text, text);
}

json_object *report_for(show *sh, const char *group, const player *p) {
    json_object *all = json_object_object_get(sh->session->report, group);
    return put(all ? all : put(sh->session->report, group, json_object_new_object()), p->entry->name,
               json_object_new_object());
}

void raise_report(show *sh, const player *p, json_object *own) {
    json_object_object_foreach(own, name, value) {
        if (is_subject(sh, p))
            put(sh->session->report, name, json_object_get(value));
    }
}

static brunt_motion *motion_of(show *sh, const player *p, float frame_rate) {
    return brunt_take_motion(sh->recordings[p->entry->about->index].take, p->track, pieces_of(p), &p->placement,
                             frame_rate, NULL, &sh->session->error);
}

bool dress_player(show *sh, player *p) {
    session *s = sh->session, *w = &p->costume->workshop;
    bool is_alone =
        sh->viewing == VIEWING_FILM && p->costume->wearers == 1 && p->entry->about && pieces_of(p)->embedded_count;
    const entry *asked = &sh->scene.outputs;
    bool is_seen = wants_film(sh) || asked->assets || asked->animation || asked->vat;
    brunt_motion *motion = is_alone ? motion_of(sh, p, EXPOSURE_RATE) : NULL;
    bool well = (motion || !is_alone) && ((keep_exposed(w, motion) && (!is_seen || dress(w))) ||
                                          refuse(&s->error, w->error.code, "%s", w->error.message));
    brunt_motion_destroy(motion);
    return well;
}

static brunt_vat_export_def form_of(const show *sh) {
    const entry *asked = &sh->scene.outputs;
    return vat_form(asked->vat_encoding, asked->engine, asked->vat_layout, asked->is_padded);
}

static bool export_motion(show *sh, const player *p, brunt_exporter *exporter) {
    brunt_error *error = &sh->session->error;
    const entry *asked = &sh->scene.outputs;
    brunt_motion *motion = motion_of(sh, p, asked->frame_rate);
    brunt_vat *vat = motion && asked->vat ? brunt_vat_bake(pieces_of(p), motion, NULL, error) : NULL;
    bool well =
        motion &&
        (!asked->vat ||
         (vat && write_vat(sh->session, exporter, vat, staged(sh, actor_file(sh, p, "vat").text).text, form_of(sh)))) &&
        (!asked->animation || brunt_export_animation(exporter, pieces_of(p), motion,
                                                     staged(sh, actor_file(sh, p, "animation.glb").text).text, error));
    brunt_vat_destroy(vat);
    brunt_motion_destroy(motion);
    return well;
}

static bool export_player(show *sh, const player *p) {
    session *s = sh->session;
    const entry *asked = &sh->scene.outputs;
    const brunt_fractured *pieces = pieces_of(p);
    bool assets = asked->assets && (p->owns_costume || is_subject(sh, p)), moves = asked->animation || asked->vat;
    if (!is_written(sh, p) || !(assets || moves))
        return true;
    brunt_exporter *exporter = brunt_exporter_create(p->costume->workshop.dressed, NULL, &s->tasks, &s->error);
    bool well =
        exporter && brunt_make_folder(staged(sh, actor_file(sh, p, "").text).text, &s->error) &&
        (!assets ||
         (brunt_export_asset(exporter, pieces, staged(sh, actor_file(sh, p, "pieces.brunt").text).text, &s->error) &&
          brunt_export_pieces(exporter, pieces, staged(sh, actor_file(sh, p, "pieces.glb").text).text, &s->error))) &&
        (!pieces->atlas.masks ||
         brunt_export_masks(exporter, pieces, staged(sh, actor_file(sh, p, "masks.png").text).text, &s->error)) &&
        (!moves || export_motion(sh, p, exporter));
    brunt_exporter_destroy(exporter);
    return well;
}

static bool export_marks(show *sh, player *p) {
    session *s = sh->session;
    report_marks(sh, p);
    if (!is_written(sh, p) || !sh->scene.outputs.assets)
        return true;
    brunt_exporter *exporter = brunt_exporter_create(p->costume->workshop.model, NULL, &s->tasks, &s->error);
    bool well = exporter && brunt_make_folder(staged(sh, actor_file(sh, p, "").text).text, &s->error) &&
                brunt_export_damage_map(exporter, marks_at(p, INFINITY),
                                        staged(sh, actor_file(sh, p, "damage.png").text).text, &s->error);
    brunt_exporter_destroy(exporter);
    return well;
}

static bool export_any(show *sh, player *p) {
    if (is_character(p))
        report_character(sh, p);
    return is_character(p) ? !is_written(sh, p) || export_character(sh, p)
           : is_car(p)     ? !p->entry->about || (report_car(sh, p) && (!is_written(sh, p) || export_car(sh, p)))
                           : (!p->owns_costume || dress_player(sh, p)) && export_player(sh, p);
}

static bool stage_blob(show *sh, const char *name, blob own) {
    file_path path = staged(sh, name);
    return !own.size || (brunt_make_folder(folder_of(path.text).text, &sh->session->error) &&
                         brunt_write_file(path.text, own.bytes, own.size, &sh->session->error));
}

static bool export_damage(show *sh, const player *p) {
    return !is_written(sh, p) || (stage_blob(sh, actor_file(sh, p, BODY_DAMAGE).text, p->body_damage) &&
                                  stage_blob(sh, actor_file(sh, p, MARKS_DAMAGE).text, p->marks_damage));
}

static bool export_all(show *sh) {
    session *s = sh->session;
    uint64_t embedded = 0;
    bool well = stage_blob(sh, STATE_FILE, sh->state);
    for (uint32_t i = 0; well && i < sh->scene.actors.count; i++) {
        player *p = &sh->players[i];
        well = show_progress(s, "Exporting", (double)i / sh->scene.actors.count) && export_any(sh, p) &&
               export_damage(sh, p) && (!is_worn(sh, p) || export_marks(sh, p));
        embedded += has_pieces(p) ? pieces_of(p)->embedded_count : 0;
    }
    put_count(s->report, "embedded", embedded);
    if (well && embedded)
        say(s, "%llu embedded instances come to show.", (unsigned long long)embedded);
    for (const entry *e = sh->scene.takes.first; well && e && sh->scene.outputs.takes; e = e->next) {
        const brunt_take *take = sh->recordings[e->index].take;
        well = brunt_make_folder(staged(sh, "takes").text, &s->error) &&
               brunt_write_file(staged(sh, take_file(e).text).text, take->bytes, take->byte_count, &s->error);
    }
    return well;
}

static bool draw(show *sh) {
    session *s = sh->session;
    const settings *asked = &s->settings;
    file_path gif = staged(sh, "preview.gif"), sheet = staged(sh, "sheet.png"),
              video = staged(sh, sh->scene.outputs.video ? sh->scene.outputs.video : "");
    if (!wants_film(sh))
        return true;
    return (!asked->video || brunt_make_folder(folder_of(asked->video).text, &s->error)) &&
           film_show(sh, asked->no_preview || !sh->scene.outputs.gif ? NULL : gif.text,
                     asked->no_preview ? NULL : sheet.text,
                     asked->video      ? asked->video
                     : wants_video(sh) ? video.text
                                       : NULL);
}

static void remove_other_forms(const show *sh) {
    for (const player *p = sh->players; sh->scene.outputs.vat && p < sh->players + sh->scene.actors.count; p++)
        if (is_written(sh, p))
            remove_other_form(sh->session, join_path(sh->stage.destination, actor_file(sh, p, "vat").text).text,
                              form_of(sh));
}

bool write_outputs(show *sh) {
    session *s = sh->session;
    const settings *asked = &s->settings;
    const char **names = list_outputs(sh);
    if (!spares_noted(asked->video, &s->error) || !spares_noted(asked->depfile, &s->error))
        return false;
    catch_interruptions();
    if (!names || !begin_staging(&sh->stage, asked->output, &s->error) || !export_all(sh) ||
        (sh->drafts && !stage_editable(s, &sh->stage, "scene.json", sh->drafts->scene_text)) || !draw(sh))
        return false;
    if ((asked->no_preview || !sh->scene.outputs.gif) &&
        access(join_path(asked->output, "preview.gif").text, F_OK) == 0)
        warn(s, "The GIF in %s is from an earlier run.", asked->output);
    if (!write_json(s->report, staged(sh, "report.json").text, &s->error) || !show_progress(s, "Finishing", 1) ||
        !publish(&sh->stage, names, &s->error))
        return false;
    remove_other_forms(sh);
    say(s, "Wrote %s in %s", sh->drafts ? sh->drafts->summary : "report.json and the scene's outputs", asked->output);
    if (sh->state.size)
        say(s, "The world at %g s: %s", asked->save_at, join_path(asked->output, STATE_FILE).text);
    if (wants_video(sh))
        say(s, "Film: %s", asked->video ? asked->video : join_path(asked->output, sh->scene.outputs.video).text);
    if (!asked->no_preview)
        say(s, "Preview: %s%s", join_path(asked->output, "sheet.png").text,
            sh->scene.outputs.gif ? ", and preview.gif beside it" : "");
    return true;
}
