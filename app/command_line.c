#include "command_line.h"

#include "brunt/import.h"

#include <string.h>

const command COMMANDS[] = {
    {"smash", "MODEL", "DIR", "Break a model, blast it apart, and export pieces, animation and Masked VAT",
     "brunt smash builtin:house -o out/house --pieces 300", run_smash, COMMAND_SMASH},
    {"crash", "CAR", "DIR", "Rig a car from its model or its vehicle.json, crash it, and export the wreck",
     "brunt crash builtin:sedan -o out/sedan --speed 56km/h --into pole", run_crash, COMMAND_CRASH},
    {"shoot", "CHARACTER", "DIR", "Make a ragdoll of a skinned model or its ragdoll.json, and shoot it as it walks",
     "brunt shoot builtin:mannequin -o out/shot --at head --hits 3", run_shoot, COMMAND_SHOOT},
    {"fracture", "MODEL", "FILE.glb|FILE.brunt", "Break a model into closed pieces",
     "brunt fracture statue.obj -o statue.glb --pieces 50 --material stone --picture statue.png", run_fracture,
     COMMAND_FRACTURE},
    {"run", "SCENE.json|FOLDER", "DIR", "Simulate a scene and record its takes, or repeat a smash, a crash or a shot",
     "brunt run scenes/tower.json -o out/tower", run_smash, COMMAND_RUN},
    {"play", "[SCENE.json|MODEL]", NULL, "Open the sandbox: shoot, throw, drive, tune and record, live",
     "brunt play builtin:house", run_play, COMMAND_PLAY},
    {"pyro", "PRESET", "DIR", "Simulate an explosion, fire, smoke or dust, and bake it into a flipbook",
     "brunt pyro explosion -o out/explosion --size 4096", run_pyro, COMMAND_PYRO},
    {"info", "FILE", NULL, "Tell what is in a model, a Brunt file or an output folder, and what is wrong with it",
     "brunt info barn.fbx", run_info, COMMAND_INFO},
    {0},
};

static const char *long_form(const char *argument) {
    return strcmp(argument, "-o") == 0   ? "--output"
           : strcmp(argument, "-q") == 0 ? "--quiet"
           : strcmp(argument, "-h") == 0 ? "--help"
                                         : argument;
}

static bool unknown_option(const command *c, const char *argument, brunt_error *error) {
    const char *name = argument + strspn(argument, "-");
    suggestion meant = {name, strcspn(name, "=")};
    for (const option *o = OPTIONS; o->name; o++)
        if (o->commands & c->bit)
            offer(&meant, o->name);
    if (meant.best)
        return refuse(error, BRUNT_ERROR_ARGUMENT, "%s has no option %s. Did you mean --%s?", c->name, argument,
                      meant.best);
    return refuse(error, BRUNT_ERROR_ARGUMENT, "%s has no option %s.", c->name, argument);
}

// Moves *at past a value that is an argument of its own.
static bool read_option(const command *c, char *const **at, bool *seen, settings *s, brunt_error *error) {
    const char *argument = long_form(**at), *equals = strchr(argument, '=');
    const option *o = argument[1] == '-' ? find_option(argument + 2, strcspn(argument + 2, "=")) : NULL;
    if (!o || !(o->commands & c->bit))
        return unknown_option(c, **at, error);
    // The last of two numbers wins, as is usual. Two of these look as if they would add up.
    if (seen[o - OPTIONS] &&
        (o->kind == OPTION_TEXT || strcmp(o->name, "cutter") == 0 || strcmp(o->name, "embed") == 0))
        return refuse(error, BRUNT_ERROR_ARGUMENT, "--%s is given twice. %s", o->name,
                      o->kind == OPTION_TEXT ? "Give one list, with commas." : "For several, use a --recipe.");
    seen[o - OPTIONS] = true;
    const char *value = equals ? equals + 1 : o->kind == OPTION_FLAG ? "true" : *++*at;
    if (!value || (!equals && strncmp(value, "--", 2) == 0))
        return refuse(error, BRUNT_ERROR_ARGUMENT, "--%s needs a value: %s.", o->name, o->value_name);
    return set_option(s, o, value, error) || refuse(error, error->code, "--%s %s", o->name, error->message);
}

static bool check_complete(const command *c, const settings *s, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    if (!s->input && c->bit != COMMAND_PLAY)
        return refuse(error, bad, "%s needs a %s, as in: %s", c->name, c->input_name, c->example);
    if (c->output_name && !s->output)
        return refuse(error, bad, "%s needs -o %s, as in: %s", c->name, c->output_name, c->example);
    if (c->bit == COMMAND_FRACTURE && !(s->output && (ends_with(s->output, ".glb") || ends_with(s->output, ".brunt"))))
        return refuse(error, bad,
                      "fracture writes binary glTF or an asset. End the name after -o with .glb or .brunt.");
    if (s->picture && !ends_with(s->picture, ".png"))
        return refuse(error, bad, "--picture writes PNG. End its name with .png.");
    if (!s->picture && (was_given(s, "show") || was_given(s, "explode") || s->view.given))
        return refuse(error, bad, "--show, --explode and --view change only the picture. Add --picture FILE.png.");
    if (s->video && !ends_with(s->video, ".mp4"))
        return refuse(error, bad, "--video writes MP4. End its name with .mp4.");
    return true;
}

bool read_arguments(const command *c, char *const *arguments, settings *s, brunt_error *error) {
    bool options_ended = false, seen[MOST_OPTIONS] = {false};
    s->input = NULL;
    for (char *const *at = arguments; *at; at++) {
        if (!options_ended && strcmp(*at, "--") == 0) {
            options_ended = true;
        } else if (!options_ended && **at == '-') {
            if (!read_option(c, &at, seen, s, error))
                return false;
        } else if (s->input) {
            return refuse(error, BRUNT_ERROR_ARGUMENT,
                          "%s takes one %s, but got \"%s\" and \"%s\". Quote a path that has spaces.", c->name,
                          c->input_name, s->input, *at);
        } else {
            s->input = *at;
        }
    }
    return s->help || s->schema || check_complete(c, s, error);
}

static void print_models(FILE *stream) {
    (void)fprintf(stream, "\nA model is a glTF, GLB, FBX, OBJ, STL or PLY file, or one of:\n ");
    for (uint32_t i = 0; brunt_builtin_model(i); i++)
        (void)fprintf(stream, " %s", brunt_builtin_model(i));
    (void)fprintf(stream, "\n");
}

void print_overview(FILE *stream) {
    (void)fprintf(stream, "Brunt %s: damage and destruction for games\n\nUsage: brunt COMMAND [OPTIONS]\n\n",
                  brunt_version());
    for (const command *c = COMMANDS; c->name; c++)
        (void)fprintf(stream, "  %-9s %s\n", c->name, c->summary);
    print_models(stream);
    (void)fprintf(stream, "\nExample:\n  %s\n\n\"brunt COMMAND --help\" lists a command's options.\n",
                  COMMANDS[0].example);
}

default_text shown_default(const option *o) {
    const settings defaults = default_settings();
    default_text value = {""};
    // A step that is off unless it is asked for has no default to show.
    bool starts_step = o[-1].kind == OPTION_HEADING && o->steps > STEP_CUT && o->in_scene == IF_GIVEN;
    if (o->kind != OPTION_FLAG && !starts_step && strcmp(o->name, "ground-height") != 0)
        format_option(&defaults, o, value.text);
    return value;
}

static void print_option(const command *c, const option *o) {
    enum { COLUMN = 32 };
    char usage[2 * OPTION_TEXT_SIZE];
    format_text(usage, sizeof usage, "--%s %s", o->name, o->value_name ? o->value_name : "");
    printf("  %s%s%*s %s", usage, strlen(usage) > COLUMN ? "\n" : "",
           strlen(usage) > COLUMN ? COLUMN + 2 : COLUMN - (int)strlen(usage), "", o->help);
    default_text value = shown_default(o);
    if (*value.text && !(o->in_scene && c->bit == COMMAND_RUN))
        printf(" [%s]", value.text);
    printf("\n");
}

void print_help(const command *c) {
    printf("Usage: brunt %s %s%s%s [OPTIONS]\n\n%s.\n", c->name, c->input_name, c->output_name ? " -o " : "",
           c->output_name ? c->output_name : "", c->summary);
    const char *heading = NULL;
    for (const option *o = OPTIONS; o->name; o++) {
        heading = o->kind == OPTION_HEADING ? o->help : heading;
        if (!(o->commands & c->bit))
            continue;
        if (heading)
            printf("\n%s:\n", heading);
        heading = NULL;
        print_option(c, o);
    }
    if (!(c->bit & (COMMAND_RUN | COMMAND_PYRO)))
        print_models(stdout);
    printf("\nExample:\n  %s\n", c->example);
}
