#include "inputs.h"

#include "staging.h"
#include "text.h"

#include "brunt/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct input {
    struct input *next;
    char path[];
} input;

// Files are read in many places that know of no session, and a process runs one command.
static input *inputs; // In the order of their names.
static bool is_noting, has_lost_one;

void start_noting_inputs(void) {
    is_noting = true;
}

void note_input(const char *path) {
    input **place = &inputs;
    while (*place && strcmp((*place)->path, path) < 0)
        place = &(*place)->next;
    if (!is_noting || (*place && strcmp((*place)->path, path) == 0))
        return;
    size_t size = strlen(path) + 1;
    input *added = malloc(sizeof *added + size);
    has_lost_one |= !added;
    if (!added)
        return;
    memcpy(added->path, path, size);
    added->next = *place;
    *place = added;
}

bool spares_noted(const char *output, brunt_error *error) {
    if (has_lost_one)
        return refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    for (const input *in = output && access(output, F_OK) == 0 ? inputs : NULL; in; in = in->next)
        if (!spares_input(output, in->path, error))
            return false;
    return true;
}

bool remove_output(const char *path) {
    return spares_noted(path, NULL) && unlink(path) == 0;
}

static bool write_name(FILE *out, const char *name, brunt_error *error) {
    for (const char *c = name; *c; c++)
        (void)fprintf(out, "%s%c", *c == '$' ? "$" : strchr(" #:", *c) ? "\\" : "", *c);
    return !strpbrk(name, "\n\r\t") ||
           refuse(error, BRUNT_ERROR_ARGUMENT, "A depfile cannot name \"%s\". Take the tab or line break out of it.",
                  name);
}

bool write_depfile(const char *path, const char *target, brunt_error *error) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = has_lost_one ? NULL : open_memstream(&text, &size);
    if (!out)
        return refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    bool well = spares_input(path, target, error) && spares_noted(path, error) && write_name(out, target, error);
    (void)fputc(':', out);
    for (const input *in = inputs; well && in; in = in->next) {
        (void)fputs(" \\\n  ", out);
        well = write_name(out, in->path, error);
    }
    (void)fputc('\n', out);
    well = (fclose(out) == 0 || refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.")) && well &&
           brunt_make_folder(folder_of(path).text, error) && brunt_write_file(path, text, size, error);
    free(text);
    return well;
}
