#include "command_line.h"
#include "guard.h"
#include "inputs.h"
#include "manual.h"
#include "scenes/run.h"
#include "smash_scene.h"
#include "staging.h"

#include <signal.h>
#include <string.h>

enum { STATUS_OK = 0, STATUS_BAD_INPUT = 1, STATUS_BAD_USAGE = 2 };

static const command *find_command(const char *name) {
    suggestion meant = {name, strlen(name)};
    for (const command *c = COMMANDS; c->name; c++) {
        if (strcmp(c->name, name) == 0)
            return c;
        offer(&meant, c->name);
    }
    if (meant.best)
        print_line(stderr, "brunt: there is no command \"%s\". Did you mean %s?", name, meant.best);
    else
        print_line(stderr, "brunt: there is no command \"%s\". See brunt --help.", name);
    return NULL;
}

// A smash's arguments are read again over its scene's settings, so that they overrule it.
static bool run_either_scene(const command *c, char *const *arguments, session *s) {
    s->scene_path = s->settings.input = scene_in(s->settings.input, &s->memory, &s->error);
    const node *file = s->scene_path ? read_json(s->scene_path, &s->memory, &s->error) : NULL;
    if (!file || !member(file, "smash"))
        return file && run_scene(s, file);
    if (s->settings.restore || was_given(&s->settings, "save-at"))
        return refuse(&s->error, BRUNT_ERROR_ARGUMENT,
                      "\"%s\" is a smash, which is baked whole and has no state. Leave out --save-at and --restore.",
                      s->scene_path);
    if (!read_smash_scene(file, &s->settings, &s->memory, &s->error))
        return false;
    const char *model = s->settings.input;
    bool read = read_arguments(c, arguments, &s->settings, &s->error);
    s->settings.input = model;
    return read && c->run(s);
}

// The rule is for the file that the command writes last.
static bool list_inputs(const command *c, session *s) {
    file_path last = join_path(s->settings.output, c->bit == COMMAND_PYRO ? "flipbook.json" : "report.json");
    return write_depfile(s->settings.depfile, c->bit == COMMAND_FRACTURE ? s->settings.output : last.text, &s->error);
}

static int run_command(const command *c, char *const *arguments) {
    session s = {.settings = default_settings()};
    if (!read_arguments(c, arguments, &s.settings, &s.error)) {
        print_line(stderr, "brunt: %s", s.error.message);
        print_line(stderr, "See brunt %s --help.", c->name);
        return STATUS_BAD_USAGE;
    }
    if (s.settings.help) {
        print_help(c);
        return STATUS_OK;
    }
    if (s.settings.schema) {
        print_schema();
        return STATUS_OK;
    }
    bool done = open_session(&s) && (c->bit == COMMAND_RUN ? run_either_scene(c, arguments, &s) : c->run(&s));
    done = done && (!s.settings.depfile || list_inputs(c, &s));
    close_session(&s, done);
    return done ? STATUS_OK : STATUS_BAD_INPUT;
}

static int dispatch(int count, char **arguments) {
    if (count < 2) {
        print_overview(stderr);
        return STATUS_BAD_USAGE;
    }
    const char *first = arguments[1];
    if (strcmp(first, "--version") == 0) {
        printf("brunt %s\n", brunt_version());
        return STATUS_OK;
    }
    if (print_manual(first))
        return STATUS_OK;
    bool help = strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0;
    if (help && count == 2) {
        print_overview(stdout);
        return STATUS_OK;
    }
    const command *c = find_command(help ? arguments[2] : first);
    if (c && help)
        print_help(c);
    return !c ? STATUS_BAD_USAGE : help ? STATUS_OK : run_command(c, arguments + 2);
}

int main(int count, char **arguments) {
    // Past a limit on file size, a write then fails as on a full disk.
    (void)signal(SIGXFSZ, SIG_IGN);
    set_guard(GUARD_ENDS);
    start_noting_inputs();
    int status = dispatch(count, arguments);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    print_line(stderr, "brunt: cannot write to standard output. Check where it is redirected.");
    return STATUS_BAD_INPUT;
}
