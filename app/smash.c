// brunt smash, and brunt run on a smash's scene, which differs only in where its settings come from.
#include "command_line.h"
#include "editable.h"
#include "inputs.h"
#include "loading.h"
#include "physics.h"
#include "preview.h"
#include "report.h"
#include "smash_scene.h"
#include "staging.h"
#include "steps.h"
#include "vat_output.h"
#include "workshop.h"

#include "brunt/export.h"
#include "brunt/files.h"
#include "brunt/smash.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// The report goes last, so that its presence means that the rest is there.
static const char *const OUTPUTS[] = {"pieces.glb",  "masks.png", "animation.glb",       VAT_FILES,    "smash.html",
                                      "preview.gif", "sheet.png", "scene.previous.json", "scene.json", "report.json",
                                      NULL};

typedef struct smash {
    session *session;
    staging stage;
    brunt_smashed *smashed;
    brunt_vat *vat;
    brunt_exporter *exporter;
    bool is_baked; // The input is a VAT's folder, which needs only converting.
    double step_began, total_step_ms, longest_step_ms;
} smash;

static file_path staged(const smash *m, const char *name) {
    return join_path(m->stage.folder.text, name);
}

static void warn_of_idle_options(session *s) {
    const char *const used[] = {"engine", "vat", "vat-encoding", "pad", "html"};
    const settings defaults = default_settings();
    for (const option *o = OPTIONS; o->name; o++) {
        char asked[OPTION_TEXT_SIZE], usual[OPTION_TEXT_SIZE];
        bool is_idle = o->in_scene != NEVER && s->settings.given[o - OPTIONS];
        for (size_t i = 0; i < sizeof used / sizeof *used; i++)
            is_idle &= strcmp(o->name, used[i]) != 0;
        if (!is_idle)
            continue;
        format_option(&s->settings, o, asked);
        format_option(&defaults, o, usual);
        if (o->in_scene == IF_GIVEN || strcmp(asked, usual) != 0)
            warn(s, "--%s does nothing to a VAT that is baked already.", o->name);
    }
}

// The folder may be a VAT's, or that of the smash that made one.
static bool read_baked(smash *m) {
    session *s = m->session;
    file_path inner = join_path(s->settings.input, "vat");
    const char *folder = access(inner.text, F_OK) == 0 ? inner.text : s->settings.input;
    if (!spares_input(join_path(s->settings.output, "vat").text, folder, &s->error) ||
        !(m->vat = load_noted_vat(folder, &s->error)) || !(s->dressed = load_noted_vat_model(folder, &s->error)))
        return false;
    warn_of_idle_options(s);
    put_text(s->report, "model", folder);
    put_count(s->report, "pieces", m->vat->piece_count);
    put_count(s->report, "frames", m->vat->frame_count);
    put_float(s->report, "fps", m->vat->frame_rate);
    say(s, "%s is a VAT of %u pieces in %u frames. It is converted, and not cut or simulated.", folder,
        m->vat->piece_count, m->vat->frame_count);
    return true;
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
    bool writable = (m->is_baked ? read_baked(m) : load_model(s)) && begin_staging(&m->stage, asked->output, &s->error);
    end_staging(&m->stage);
    return writable;
}

// Not before the cut, which cannot be cancelled: until there is something to tidy, Ctrl-C simply ends the program.
static bool open_outputs(smash *m) {
    session *s = m->session;
    const settings *asked = &s->settings;
    catch_interruptions();
    return spares_noted(asked->video, &s->error) && spares_noted(asked->depfile, &s->error) &&
           begin_staging(&m->stage, asked->output, &s->error) &&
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

static brunt_vat_export_def form_of(const settings *asked) {
    return vat_form(asked->vat_encoding, asked->engine, asked->vat_layout, asked->pad);
}

static file_path title_of(const settings *asked) {
    const char *title = asked->input;
    for (const char *c = title; *c; c++)
        title = *c == '/' && c[1] && c[1] != '/' ? c + 1 : title;
    file_path name;
    format_text(name.text, sizeof name.text, "%.*s", (int)strcspn(title, "/"), title);
    return name;
}

static bool export_vat(smash *m) {
    session *s = m->session;
    return write_vat(s, m->exporter, m->vat, staged(m, "vat").text, form_of(&s->settings)) &&
           (!s->settings.html || brunt_export_page(m->exporter, m->vat, title_of(&s->settings).text,
                                                   staged(m, "smash.html").text, &s->error));
}

static bool bake(smash *m) {
    if ((m->vat = brunt_vat_bake(m->session->fractured, &m->smashed->motion, NULL, &m->session->error)))
        report_playback(m->session, m->vat);
    return m->vat;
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
           show_progress(s, "Exporting", 0.7) && bake(m) && export_vat(m);
}

static bool show_drawing(void *user, float done) {
    return show_progress(user, "Drawing", done);
}

static bool draw(smash *m) {
    session *s = m->session;
    if (s->settings.no_preview && !s->settings.video)
        return true;
    file_path title = title_of(&s->settings), gif = staged(m, "preview.gif"), sheet = staged(m, "sheet.png");
    brunt_hairlines hairlines = s->hairlines ? brunt_hairlines_make(s->fractured) : (brunt_hairlines){0};
    br_preview_def def = {.model = s->dressed,
                          .hairlines = s->hairlines ? &hairlines : NULL,
                          .vat = m->vat,
                          .title = title.text,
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
    const char *text = json_as_file(scene, &s->memory, &s->error);
    json_object_put(scene);
    return text && stage_editable(s, &m->stage, "scene.json", text);
}

static void warn_if_left(session *s, const char *name, bool is_written) {
    if (!is_written && access(join_path(s->settings.output, name).text, F_OK) == 0)
        warn(s, "The %s in %s is from an earlier run.", name, s->settings.output);
}

static bool finish(smash *m) {
    session *s = m->session;
    const settings *asked = &s->settings;
    file_path gif = join_path(asked->output, "preview.gif");
    if (asked->no_preview && access(gif.text, F_OK) == 0)
        warn(s, "The pictures in %s are from an earlier run.", asked->output);
    warn_if_left(s, "smash.html", asked->html);
    warn_if_left(s, "pieces.glb", s->fractured);
    warn_if_left(s, "animation.glb", s->fractured);
    if (!write_scene(m) || !write_json(s->report, staged(m, "report.json").text, &s->error) ||
        !show_progress(s, "Finishing", 1) || !publish(&m->stage, OUTPUTS, &s->error))
        return false;
    remove_other_form(s, join_path(asked->output, "vat").text, form_of(asked));
    bool has_masks = s->fractured && s->fractured->atlas.masks;
    if (s->fractured && !has_masks)
        remove_stale(s, join_path(asked->output, "masks.png").text);
    say(s, "Wrote %svat/, %s%sscene.json and report.json in %s", s->fractured ? "pieces.glb, animation.glb, " : "",
        has_masks ? "masks.png, " : "", asked->html ? "smash.html, " : "", asked->output);
    if (asked->video)
        say(s, "Film: %s", asked->video);
    if (!asked->no_preview)
        say(s, "Preview: %s and %s", gif.text, join_path(asked->output, "sheet.png").text);
    return true;
}

static bool break_and_export(smash *m) {
    session *s = m->session;
    return run_steps(s, true) && open_outputs(m) && simulate(m) && keep_exposed(s, &m->smashed->motion) && dress(s) &&
           export_all(m);
}

static bool convert(smash *m) {
    session *s = m->session;
    return open_outputs(m) && (m->exporter = brunt_exporter_create(s->dressed, NULL, &s->tasks, &s->error)) &&
           export_vat(m);
}

bool run_smash(session *s) {
    struct stat about;
    smash m = {.session = s, .is_baked = stat(s->settings.input, &about) == 0 && S_ISDIR(about.st_mode)};
    s->simulates = true;
    bool done = prepare(&m) && (m.is_baked ? convert : break_and_export)(&m) && draw(&m) && finish(&m);
    end_staging(&m.stage);
    brunt_exporter_destroy(m.exporter);
    brunt_vat_destroy(m.vat);
    brunt_smashed_destroy(m.smashed);
    return done;
}
