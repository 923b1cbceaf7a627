// brunt smash, and brunt run on a smash's scene, which differs only in where its settings come from.
#include "command_line.h"
#include "engines.h"
#include "preview.h"
#include "report.h"
#include "smash_scene.h"
#include "staging.h"
#include "steps.h"
#include "workshop.h"

#include "brunt/export.h"
#include "brunt/files.h"
#include "brunt/smash.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

// The report goes last, so that its presence means that the rest is there.
static const char *const OUTPUTS[] = {"pieces.glb",  "masks.png",   "animation.glb", "vat/mesh.glb",  "vat/pos.exr",
                                      "vat/rot.exr", "vat/pos.png", "vat/rot.png",   "vat/data.json", "vat/bounds.json",
                                      "preview.gif", "sheet.png",   "scene.json",    "report.json",   NULL};

// Of the model's diagonal. A VAT encoding that misplaces a vertex by more shows cracks in the standing model.
static const double VISIBLE_ERROR = 5e-4;

typedef struct smash {
    session *session;
    staging stage;
    brunt_smashed *smashed;
    brunt_vat *vat;
    brunt_exporter *exporter;
    double step_began, total_step_ms, longest_step_ms;
} smash;

static file_path staged(const smash *m, const char *name) {
    return join_path(m->stage.folder.text, name);
}

// Whatever can fail at once does so before the long work.
static bool prepare(smash *m) {
    session *s = m->session;
    const settings *asked = &s->settings;
    if (!plan_steps(s, asked->output, OUTPUTS))
        return false;
    if ((!asked->no_preview || asked->video) && !br_preview_check(asked->video != NULL, &s->error))
        return s->error.code == BRUNT_ERROR_GRAPHICS &&
               refuse(&s->error, s->error.code, "%s Or pass --no-preview.", s->error.message);
    bool writable = load_model(s) && begin_staging(&m->stage, asked->output, &s->error);
    end_staging(&m->stage);
    return writable;
}

// Not before the cut, which cannot be cancelled: until there is something to tidy, Ctrl-C simply ends the program.
static bool open_outputs(smash *m) {
    session *s = m->session;
    const settings *asked = &s->settings;
    catch_interruptions();
    return begin_staging(&m->stage, asked->output, &s->error) &&
           (!asked->video || brunt_make_folder(folder_of(asked->video).text, &s->error));
}

static bool time_step(void *user, const brunt_smash_progress *progress) {
    smash *m = user;
    double elapsed = progress->steps ? now_ms() - m->step_began : 0;
    m->total_step_ms += elapsed;
    m->longest_step_ms = fmax(m->longest_step_ms, elapsed);
    bool go_on = show_progress(m->session, "Simulating", progress->done);
    m->step_began = now_ms();
    return go_on;
}

static void report_simulation(const smash *m) {
    session *s = m->session;
    const brunt_smashed *result = m->smashed;
    float seconds = (float)(result->motion.frame_count - 1) / result->motion.frame_rate;
    report_steps(s->report, result->state_hash, result->steps, m->total_step_ms, m->longest_step_ms);
    json_object *events = put(s->report, "events", json_object_new_object());
    for (int kind = 0; kind <= BRUNT_EVENT_REST; kind++)
        put_count(events, brunt_event_name((brunt_event_kind)kind), result->events[kind]);
    put(s->report, "impact", json_point(result->impact));
    put(s->report, "at_rest", json_object_new_boolean(result->at_rest));
    put_count(s->report, "frames", result->motion.frame_count);
    put_float(s->report, "fps", result->motion.frame_rate);
    say(s, "Simulated %.1f s%s, in %u frames.", seconds, result->at_rest ? " to rest" : "", result->motion.frame_count);
    if (!result->at_rest)
        warn(s, "Pieces were still moving after %.1f s. Raise --max-duration, or lower --force.", seconds);
}

static bool simulate(smash *m) {
    session *s = m->session;
    brunt_smash_def def = brunt_smash_def_default();
    def.force = s->settings.force;
    for (const step *own = s->recipe->steps; own < s->recipe->steps + s->recipe->count; own++)
        def.impact = own->kind == STEP_CUT && own->settings.impact.given ? &own->settings.impact.value : def.impact;
    def.impact = s->settings.impact.given ? &s->settings.impact.value : def.impact;
    def.seed = s->settings.seed;
    def.frame_rate = s->settings.frame_rate;
    def.max_duration = s->settings.duration;
    def.friction = s->settings.friction;
    def.life_size = s->settings.life_size;
    def.pieces_collide = !s->settings.no_pile;
    def.progress = time_step;
    def.progress_user = m;
    def.tasks = s->tasks;
    const brunt_physics_backend *backend = choose_physics(s, PHYSICS_AUTO);
    if (!backend || !(m->smashed = brunt_smash(s->fractured, backend, &def, &s->error)))
        return false;
    report_simulation(m);
    return true;
}

static void report_playback(session *s, const brunt_vat *vat) {
    uint32_t still = 0;
    for (uint32_t i = 0; i < vat->piece_count; i++)
        still += vat->lead_ins[i] + 1 == vat->frame_count && !brunt_fractured_piece(s->fractured, i)->anchored;
    put_count(s->report, "links_added", vat->link_count);
    put_count(s->report, "still_pieces", still);
    if (still)
        warn(s, "%u of the pieces never move, so ejecting them shows nothing. Raise --force to move them.", still);
}

static bool export_vat(smash *m) {
    session *s = m->session;
    brunt_vat_export_def def = brunt_vat_export_def_default();
    def.encoding = (brunt_vat_encoding)s->settings.vat_encoding;
    float error = 0;
    m->vat = brunt_vat_bake(s->fractured, &m->smashed->motion, NULL, &s->error);
    if (!m->vat || !brunt_export_vat(m->exporter, m->vat, staged(m, "vat").text, &def, &error, &s->error))
        return false;
    report_playback(s, m->vat);
    put_float(s->report, "vat_error_mm", 1000 * error);
    brunt_box box = s->fractured->report.bounds;
    double diagonal = hypotf(box.max.x - box.min.x, hypotf(box.max.y - box.min.y, box.max.z - box.min.z));
    if (error > VISIBLE_ERROR * diagonal)
        warn(s, "The VAT's encoding moves vertices by up to %.1f mm, which will show. Use --vat-encoding hdr.",
             1000 * error);
    return true;
}

static bool export_all(smash *m) {
    session *s = m->session;
    m->exporter = brunt_exporter_create(s->dressed, NULL, &s->tasks, &s->error);
    return m->exporter && show_progress(s, "Exporting", 0) &&
           brunt_export_pieces(m->exporter, s->fractured, staged(m, "pieces.glb").text, &s->error) &&
           (!s->fractured->atlas.masks ||
            brunt_export_masks(m->exporter, s->fractured, staged(m, "masks.png").text, &s->error)) &&
           show_progress(s, "Exporting", 0.4) &&
           brunt_export_animation(m->exporter, s->fractured, &m->smashed->motion, staged(m, "animation.glb").text,
                                  &s->error) &&
           show_progress(s, "Exporting", 0.7) && export_vat(m);
}

static bool show_drawing(void *user, float done) {
    return show_progress(user, "Drawing", done);
}

static bool draw(smash *m) {
    session *s = m->session;
    if (s->settings.no_preview && !s->settings.video)
        return true;
    const char *slash = strrchr(s->settings.input, '/');
    file_path gif = staged(m, "preview.gif"), sheet = staged(m, "sheet.png");
    brunt_hairlines hairlines = brunt_hairlines_for(s->fractured);
    br_preview_def def = {.model = s->dressed,
                          .hairlines = s->hairlines ? &hairlines : NULL,
                          .vat = m->vat,
                          .title = slash ? slash + 1 : s->settings.input,
                          .gif_path = s->settings.no_preview ? NULL : gif.text,
                          .sheet_path = s->settings.no_preview ? NULL : sheet.text,
                          .video_path = s->settings.video,
                          .progress = show_drawing,
                          .progress_user = s};
    return br_preview(&def, &s->error);
}

// A scene that is run into its own folder is the user's file, perhaps with comments, and stays as it is.
static bool write_scene(smash *m) {
    session *s = m->session;
    brunt_error unused;
    if (!spares_input(join_path(s->settings.output, "scene.json").text, s->scene_path, &unused))
        return true;
    json_object *scene = make_scene(&s->settings, s->settings.output);
    bool written = write_json(scene, staged(m, "scene.json").text, &s->error);
    json_object_put(scene);
    return written;
}

// Textures of another encoding would be read with this run's data.json, and so must go.
static void remove_other_encoding(const settings *asked) {
    bool png = asked->vat_encoding == BRUNT_VAT_8_BIT;
    unlink(join_path(asked->output, png ? "vat/pos.exr" : "vat/pos.png").text);
    unlink(join_path(asked->output, png ? "vat/rot.exr" : "vat/rot.png").text);
}

static bool finish(smash *m) {
    session *s = m->session;
    const settings *asked = &s->settings;
    file_path gif = join_path(asked->output, "preview.gif");
    if (asked->no_preview && access(gif.text, F_OK) == 0)
        warn(s, "The pictures in %s are from an earlier run.", asked->output);
    if (!write_scene(m) || !write_json(s->report, staged(m, "report.json").text, &s->error) ||
        !show_progress(s, "Finishing", 1) || !publish(&m->stage, OUTPUTS, &s->error))
        return false;
    remove_other_encoding(asked);
    if (!s->fractured->atlas.masks)
        unlink(join_path(asked->output, "masks.png").text);
    say(s, "Wrote pieces.glb, animation.glb, vat/, %sscene.json and report.json in %s",
        s->fractured->atlas.masks ? "masks.png, " : "", asked->output);
    if (asked->video)
        say(s, "Film: %s", asked->video);
    if (!asked->no_preview)
        say(s, "Preview: %s and %s", gif.text, join_path(asked->output, "sheet.png").text);
    return true;
}

bool run_smash(session *s) {
    smash m = {.session = s};
    s->simulates = true;
    bool done = prepare(&m) && run_steps(s, true) && open_outputs(&m) && simulate(&m) &&
                keep_exposed(s, &m.smashed->motion) && dress(s) && export_all(&m) && draw(&m) && finish(&m);
    end_staging(&m.stage);
    brunt_exporter_destroy(m.exporter);
    brunt_vat_destroy(m.vat);
    brunt_smashed_destroy(m.smashed);
    return done;
}
