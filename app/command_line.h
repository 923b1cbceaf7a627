// The commands, and how their arguments are read and explained.
#ifndef APP_COMMAND_LINE_H
#define APP_COMMAND_LINE_H

#include "session.h"

typedef struct command {
    const char *name, *input_name;
    const char *output_name; // NULL if it writes nothing.
    const char *summary, *example;
    bool (*run)(session *s);
    unsigned bit;
} command;

// Ends with an entry that has no name.
extern const command COMMANDS[];

// `arguments` are those after the command's name, and end with NULL.
bool read_arguments(const command *c, char *const *arguments, settings *s, brunt_error *error);

typedef struct default_text {
    char text[OPTION_TEXT_SIZE];
} default_text;

// Empty for an option that has none worth showing.
default_text shown_default(const option *o);

void print_overview(FILE *stream);
void print_help(const command *c);

bool run_smash(session *s);
bool run_crash(session *s);
bool run_shoot(session *s);
bool run_fracture(session *s);
bool run_pyro(session *s);
bool run_play(session *s);
bool run_info(session *s);

#endif
