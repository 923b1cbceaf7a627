#include "info_outputs.h"

#include "report.h"
#include "staging.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_LISTED = 40 };

// The files that the commands write, and what each is for.
static const struct {
    const char *name, *use;
} KNOWN[] = {{"actors", "each actor's exports"},
             {"animation.glb", "the motion, for any glTF viewer"},
             {"damage.png", "the damage map"},
             {"flipbook.json", "its layout"},
             {"flipbook.png", "the frames"},
             {"intact.glb", "the car before the crash"},
             {"pieces.glb", "the pieces at rest"},
             {"preview.gif", "a preview"},
             {"ragdoll.json", "the ragdoll, to edit and give to brunt shoot"},
             {"report.json", "all the figures"},
             {"scene.json", "the scene, which brunt run repeats"},
             {"sheet.png", "a contact sheet"},
             {"takes", "the recorded motion"},
             {"vehicle.json", "the rig, to edit and give to brunt crash"},
             {"wreck.glb", "the car after the crash"}};

// Repeats a key in our own report, and returns its text, or "?".
static const char *repeat(session *s, const node *report, const char *name) {
    const node *value = member(report, name);
    if (!value || (value->kind != NODE_TEXT && value->kind != NODE_WORD))
        return "?";
    put(s->report, name, value->kind == NODE_TEXT ? json_text(value->text) : json_tokener_parse(value->text));
    return value->text;
}

static void describe_simulation(session *s, const char *path, const node *report) {
    const char *source = repeat(s, report, member(report, "model") ? "model" : "scene");
    const char *pieces = repeat(s, report, "pieces"), *hash = repeat(s, report, "state_hash");
    if (member(report, "crush_m")) {
        const char *crush = repeat(s, report, "crush_m");
        say(s, "%s: the report of a crash, which crushed the car by %.2f m, with state hash %s", path,
            strtod(crush, NULL), hash);
    } else if (member(report, "wounds")) {
        const char *bodies = repeat(s, report, "bodies");
        say(s, "%s: the report of a shot at a ragdoll of %s bodies, with state hash %s. Wounds: %s.", path, bodies,
            hash, repeat(s, report, "wounds"));
    } else {
        say(s, "%s: the report of a %s of %s into %s pieces, with state hash %s", path,
            member(report, "model") ? "smash" : "run", source, pieces, hash);
    }
}

bool describe_report(session *s, const char *path) {
    const node *report = read_json(path, &s->memory, &s->error);
    if (member(report, "state_hash") && member(report, "pieces") &&
        (member(report, "model") || member(report, "scene"))) {
        describe_simulation(s, path, report);
    } else if (member(report, "frames") && (member(report, "preset") || member(report, "model"))) {
        const char *source = repeat(s, report, member(report, "preset") ? "preset" : "model");
        say(s, "%s: the report of a %s of %s, in %s frames", path, member(report, "preset") ? "flipbook" : "conversion",
            source, repeat(s, report, "frames"));
    } else {
        return report &&
               mistake(report, &s->error, "it is not the report of a simulation. Run that again to remake it.");
    }
    return true;
}

static int is_shown(const struct dirent *item) {
    return item->d_name[0] != '.';
}

static void describe_file(session *s, const char *name) {
    const char *use = NULL;
    for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++)
        use = strcmp(name, KNOWN[i].name) == 0 ? KNOWN[i].use : use;
    say(s, "  %s%s%s", name, use ? ": " : "", use ? use : "");
}

bool describe_outputs(session *s, const char *folder) {
    file_path report = join_path(folder, "report.json");
    if (access(report.text, F_OK) == 0 && !describe_report(s, report.text))
        return false;
    struct dirent **items = NULL;
    int count = scandir(folder, &items, is_shown, alphasort);
    if (count < 0)
        return refuse(&s->error, BRUNT_ERROR_FILE, "Cannot list \"%s\": %s. Check its permissions.", folder,
                      strerror(errno));
    json_object *names = put(s->report, "files", json_object_new_array());
    say(s, "%s holds:", folder);
    for (int i = 0; i < count; i++) {
        json_object_array_add(names, json_text(items[i]->d_name));
        if (i < MOST_LISTED)
            describe_file(s, items[i]->d_name);
        free(items[i]);
    }
    free(items);
    if (count > MOST_LISTED)
        say(s, "  and %d more", count - MOST_LISTED);
    say(s, "Give brunt info one of its models or JSON files to learn more.");
    return true;
}
