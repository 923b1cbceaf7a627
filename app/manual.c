#include "manual.h"

#include "command_line.h"

#include "brunt/import.h"

#include <string.h>

static void print_roff(const char *text) {
    (void)fputs("\\&", stdout);
    for (; *text; text++)
        printf(*text == '-' ? "\\%c" : *text == '\\' ? "%ce" : "%c", *text);
    putchar('\n');
}

static void print_takers(const option *o) {
    const char *comma = "For: ";
    for (const command *c = COMMANDS; c->name; c++)
        if (o->commands & c->bit) {
            printf("%s%s", comma, c->name);
            comma = ", ";
        }
    puts(".");
}

static void print_man_page(void) {
    printf(".TH BRUNT 1 \"\" \"Brunt %s\"\n.SH NAME\nbrunt \\- damage and destruction for games\n", brunt_version());
    puts(".SH SYNOPSIS\n.B brunt\n.I COMMAND\n.RI [ OPTIONS ]\n.SH COMMANDS");
    for (const command *c = COMMANDS; c->name; c++) {
        printf(".TP\n\\fB%s\\fR %s%s%s\n", c->name, c->input_name, c->output_name ? " \\-o " : "",
               c->output_name ? c->output_name : "");
        print_roff(c->summary);
        puts(".br");
        print_roff(c->example);
    }
    puts(".SH OPTIONS");
    for (const option *o = OPTIONS; o->name; o++) {
        char usage[2 * OPTION_TEXT_SIZE];
        format_text(usage, sizeof usage, "--%s %s", o->name, o->value_name ? o->value_name : "");
        if (o->kind == OPTION_HEADING) {
            printf(".SS %s\n", o->help);
            continue;
        }
        puts(".TP\n.B");
        print_roff(usage);
        print_roff(o->help);
        puts(".br");
        print_takers(o);
        if (*shown_default(o).text)
            printf("Default: %s.\n", shown_default(o).text);
    }
    puts(".SH MODELS\nA glTF, GLB, FBX, OBJ, STL or PLY file, or one of:");
    for (uint32_t i = 0; brunt_builtin_model(i); i++)
        puts(brunt_builtin_model(i));
    puts(".SH EXIT STATUS\n0 for success, 1 for bad input, and 2 for bad usage.");
}

// With spaces between them.
static void print_choices(const option *o) {
    for (const char *c = o->value_name; *c; c++)
        putchar(*c == '|' ? ' ' : *c);
}

static void print_command_names(void) {
    for (const command *c = COMMANDS; c->name; c++)
        printf("%s ", c->name);
}

static void print_bash(void) {
    printf("_brunt() {\n    local words='' now=${COMP_WORDS[COMP_CWORD]}\n    case "
           "$COMP_CWORD:${COMP_WORDS[COMP_CWORD-1]} in\n");
    printf("    1:*) words='");
    print_command_names();
    puts("' ;;");
    for (const option *o = OPTIONS; o->name; o++)
        if (o->kind == OPTION_CHOICE) {
            printf("    *:--%s) words='", o->name);
            print_choices(o);
            puts("' ;;");
        }
    puts("    *) case ${COMP_WORDS[1]}:$now in");
    for (const command *c = COMMANDS; c->name; c++) {
        printf("        %s:-*) words='", c->name);
        for (const option *o = OPTIONS; o->name; o++)
            if (o->commands & c->bit)
                printf("--%s ", o->name);
        puts("' ;;");
    }
    puts("        esac ;;\n    esac\n    COMPREPLY=($(compgen -W \"$words\" -- \"$now\"))\n}\ncomplete -o default -F "
         "_brunt brunt");
}

static void print_zsh(void) {
    printf("#compdef brunt\nif ((CURRENT == 2)); then\n    compadd ");
    print_command_names();
    puts("\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const command *c = COMMANDS; c->name; c++) {
        printf("%s) _arguments '-o:path:_files' '*:file:_files'", c->name);
        for (const option *o = OPTIONS; o->name; o++) {
            if (!(o->commands & c->bit))
                continue;
            printf(" '--%s%s", o->name,
                   o->kind == OPTION_FLAG   ? ""
                   : o->kind == OPTION_PATH ? ":path:_files"
                                            : ":value:(");
            if (o->kind == OPTION_CHOICE)
                print_choices(o);
            (void)fputs(o->kind == OPTION_FLAG || o->kind == OPTION_PATH ? "'" : ")'", stdout);
        }
        puts(" ;;");
    }
    puts("esac");
}

static void print_fish(void) {
    for (const command *c = COMMANDS; c->name; c++) {
        printf("complete -c brunt -f -n __fish_use_subcommand -a %s -d \"%s\"\n", c->name, c->summary);
        for (const option *o = OPTIONS; o->name; o++) {
            if (!(o->commands & c->bit))
                continue;
            printf("complete -c brunt -n '__fish_seen_subcommand_from %s' -l %s -d \"%s\"%s", c->name, o->name, o->help,
                   o->kind == OPTION_FLAG     ? ""
                   : o->kind == OPTION_PATH   ? " -r"
                   : o->kind == OPTION_CHOICE ? " -xa '"
                                              : " -x");
            if (o->kind == OPTION_CHOICE)
                print_choices(o);
            puts(o->kind == OPTION_CHOICE ? "'" : "");
        }
    }
}

bool print_manual(const char *flag) {
    void (*print)(void) = strcmp(flag, "--man") == 0    ? print_man_page
                          : strcmp(flag, "--bash") == 0 ? print_bash
                          : strcmp(flag, "--zsh") == 0  ? print_zsh
                          : strcmp(flag, "--fish") == 0 ? print_fish
                                                        : NULL;
    if (print)
        print();
    return print;
}
