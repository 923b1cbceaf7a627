#include "inputs.h"

#include "staging.h"
#include "text.h"

#include "brunt/files.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>

enum { OPEN_FOLDERS = 8 };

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

static int note_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    if (kind == FTW_F && walk->level <= 2)
        note_input(path);
    return 0;
}

void note_input_folder(const char *folder) {
    if (is_noting)
        nftw(folder, note_entry, OPEN_FOLDERS, 0);
}

brunt_model *load_noted_model(const char *path, const brunt_import_def *def, brunt_error *error) {
    brunt_model *model = brunt_model_load(path, def, error);
    for (uint32_t i = 0; brunt_model_file(model, i); i++)
        note_input(brunt_model_file(model, i));
    return model;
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
    bool well = spares_input(path, target, error) && write_name(out, target, error);
    (void)fputc(':', out);
    for (const input *in = inputs; well && in; in = in->next) {
        (void)fputs(" \\\n  ", out);
        well = spares_input(path, in->path, error) && write_name(out, in->path, error);
    }
    (void)fputc('\n', out);
    well = (fclose(out) == 0 || refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.")) && well &&
           brunt_make_folder(folder_of(path).text, error) && brunt_write_file(path, text, size, error);
    free(text);
    return well;
}
