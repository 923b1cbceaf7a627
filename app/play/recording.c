// Writes what was played as a scene and as takes, and has brunt run export that scene in the background.
#include "desk.h"
#include "drafts.h"
#include "play/json_edit.h"
#include "play/sandbox.h"

#include "brunt/files.h"

#include <errno.h>
#include <inttypes.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only some systems declare it.

static void write_camera(FILE *out, brunt_camera c) {
    (void)fprintf(out, "\"position\": [%.3f, %.3f, %.3f], \"look_at\": [%.3f, %.3f, %.3f], \"fov\": %.2f", c.eye.x,
                  c.eye.y, c.eye.z, c.target.x, c.target.y, c.target.z, glm_deg(c.fov));
}

static bool has_moved(brunt_camera a, brunt_camera b) {
    const float least = 1e-3f;
    return glms_vec3_distance(to_glm(a.eye), to_glm(b.eye)) + glms_vec3_distance(to_glm(a.target), to_glm(b.target)) +
               fabsf(a.fov - b.fov) >
           least;
}

static const char *write_timeline(sandbox *b) {
    const deed *seen = NULL;
    const char *comma = "";
    manuscript m;
    open_manuscript(&m);
    for (const deed *d = b->deeds; m.out && d < b->deeds + b->deed_count; d++) {
        bool moves = !d->text && seen && has_moved(seen->camera, d->camera);
        if (d->text || moves)
            (void)fprintf(m.out, "%s\n    %s", *comma ? comma : "[", d->text ? d->text : "");
        if (moves) {
            (void)fprintf(m.out,
                          "{ \"at\": %.4f, \"key\": { \"of\": \"%s camera\", \"over\": %.4f, \"ease\": \"linear\", ",
                          seen->step * step_length(b), b->player, (d->step - seen->step) * step_length(b));
            write_camera(m.out, d->camera);
            (void)fputs(" } }", m.out);
        }
        comma = d->text || moves ? "," : comma;
        seen = d->text ? seen : d;
    }
    if (m.out)
        (void)fputs(*comma ? "\n  ]" : "[]", m.out);
    return close_manuscript(&m, b->session);
}

static const char *write_cameras(sandbox *b) {
    const deed *first = b->deeds;
    while (first < b->deeds + b->deed_count && first->text)
        first++;
    manuscript m;
    open_manuscript(&m);
    if (m.out) {
        (void)fprintf(m.out, "[{ \"name\": \"%s camera\", ", b->player);
        write_camera(m.out, first < b->deeds + b->deed_count ? first->camera : camera_of(&b->eye));
        (void)fputs(" }]", m.out);
    }
    return close_manuscript(&m, b->session);
}

// The set may have been given lists of its own, which then keep their items.
static const char *lay_over(const char *text, const char *name, const char *value, pool *p, brunt_error *error) {
    const node *root = text && value ? parse_json(text, "scene.json", p, error) : NULL, *list = member(root, name);
    if (!root || !list || list->kind != NODE_LIST)
        return root ? set_member(text, root, name, value, p, error) : NULL;
    char *items = pool_text(p, value + 1, error);
    if (!items)
        return NULL;
    items[strlen(items) - 1] = '\0';
    return *items ? set_member(text, list, NULL, items, p, error) : text;
}

// The base's own edit of its film would not fit what was played.
static const char *write_scene(sandbox *b, pool *p) {
    brunt_error *error = &b->session->error;
    char duration[BRUNT_NAME_SIZE], outputs[LONGEST_LINE];
    format_text(duration, sizeof duration, "%.5f", present_of(b));
    format_text(outputs, sizeof outputs,
                "{ \"camera\": \"%s camera\", \"animation\": true, \"assets\": true, \"takes\": true, \"gif\": false, "
                "\"subject\": null, \"shots\": null, \"stills\": null, \"length\": %s, \"video\": null }",
                b->player, duration);
    const char *text = lay_over(read_text_file(b->set.text, p, error), "duration", duration, p, error);
    text = lay_over(lay_over(text, "cameras", write_cameras(b), p, error), "timeline", write_timeline(b), p, error);
    return lay_over(text, "outputs", outputs, p, error);
}

static file_path fresh_folder(const sandbox *b) {
    for (int number = 1;; number++) {
        char name[BRUNT_NAME_SIZE];
        format_text(name, sizeof name, "recording-%d", number);
        file_path path = join_path(b->session->settings.output, name);
        if (access(path.text, F_OK) != 0)
            return path;
    }
}

static bool write_recording(sandbox *b, const char *folder, pool *p) {
    brunt_error *error = &b->session->error;
    show *sh = show_of(b);
    staging stage = {0};
    const char *text = write_scene(b, p), **names = pool_alloc(p, sh->scene.takes.count + 2, sizeof *names, error);
    bool well = text && names && (finish_takes(sh) || relay(b->session, sh->session)) &&
                begin_staging(&stage, folder, error) &&
                brunt_make_folder(join_path(stage.folder.text, "takes").text, error);
    for (const entry *e = sh->scene.takes.first; well && e; e = e->next) {
        const brunt_take *take = sh->recordings[e->index].take;
        well =
            (names[e->index] = pool_text(p, take_file(e).text, error)) &&
            brunt_write_file(join_path(stage.folder.text, names[e->index]).text, take->bytes, take->byte_count, error);
    }
    well = well &&
           brunt_write_file(join_path(stage.folder.text, names[sh->scene.takes.count] = "scene.json").text, text,
                            strlen(text), error) &&
           publish(&stage, names, error);
    end_staging(&stage);
    return well;
}

static bool start_export(sandbox *b, const char *folder) {
    const settings *asked = &b->session->settings;
    file_path own = join_path(folder, "scene.json"), program = {""};
    b->exporting = join_path(folder, "export");
    char *words[] = {"brunt",
                     "run",
                     "--quiet",
                     "-o",
                     b->exporting.text,
                     own.text,
                     asked->no_cache ? "--no-cache"
                     : asked->cache  ? "--cache"
                                     : NULL,
                     asked->no_cache ? NULL : (char *)asked->cache,
                     NULL};
    pid_t child = 0;
    int cause = readlink("/proc/self/exe", program.text, sizeof program.text - 1) > 0
                    ? posix_spawn(&child, program.text, NULL, NULL, words, environ)
                    : errno;
    b->exporter = cause ? 0 : child;
    return !cause || refuse(&b->session->error, BRUNT_ERROR_FILE, "Cannot start the export: %s. Give %s to brunt run.",
                            strerror(cause), own.text);
}

static bool can_record(sandbox *b, bool exports) {
    brunt_error *error = &b->session->error;
    for (uint32_t i = 0; path_on_desk(i); i++)
        if (strcmp(path_on_desk(i), b->set.text) != 0)
            return refuse(error, BRUNT_ERROR_ARGUMENT,
                          "A recording needs the changes to %s. Save them first, with Ctrl+S.", path_on_desk(i));
    if (exports && b->exporter)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "The last export is still running. Wait for it.");
    return present_of(b) >= find_key(IN_SCENE, "duration")->least ||
           refuse(error, BRUNT_ERROR_ARGUMENT, "Nothing has been played yet. Start the clock with P.");
}

bool record_play(sandbox *b, bool exports) {
    pool memory = {0};
    file_path folder = fresh_folder(b);
    apply_edits(b);
    bool well = can_record(b, exports) && write_recording(b, folder.text, &memory);
    pool_free(&memory);
    if (well)
        tell(b, "Recorded %.2f s in %s: scene.json and takes/. Its state hash is %016" PRIx64 ".", present_of(b),
             folder.text, hash_performance(&b->now->run));
    if (well && b->now->reloads_seen)
        warn(b->session, "A weapon or an effect was edited on the way. The takes are as played, and the scene uses the "
                         "latest edit throughout.");
    return well && (!exports || start_export(b, folder.text));
}

void watch_export(sandbox *b, bool waits) {
    int status = 0;
    if (waits && b->exporter)
        show_busy(b, "Waiting for the export", 0);
    if (!b->exporter || waitpid(b->exporter, &status, waits ? 0 : WNOHANG) == 0)
        return;
    b->exporter = 0;
    if (or_complain(b, (WIFEXITED(status) && WEXITSTATUS(status) == 0) ||
                           refuse(&b->session->error, BRUNT_ERROR_FILE, "The export failed. The terminal tells why.")))
        tell(b, "Exported to %s.", b->exporting.text);
}
