#include "staging.h"

#include "inputs.h"
#include "text.h"

#include "brunt/files.h"

#include <errno.h>
#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 4 };

file_path join_path(const char *folder, const char *name) {
    file_path path;
    bool has_slash = *folder && folder[strlen(folder) - 1] == '/';
    if (!format_text(path.text, sizeof path.text, "%s%s%s", folder, has_slash ? "" : "/", name))
        path.text[0] = '\0';
    return path;
}

file_path folder_of(const char *path) {
    file_path folder = {"."};
    const char *slash = strrchr(path, '/');
    if (slash)
        format_text(folder.text, sizeof folder.text, "%.*s", (int)(slash - path) + (slash == path), path);
    return folder;
}

bool spares_input(const char *output, const char *input, brunt_error *error) {
    struct stat written, read;
    if (input && stat(output, &written) == 0 && stat(input, &read) == 0 && written.st_dev == read.st_dev &&
        written.st_ino == read.st_ino)
        return refuse(error, BRUNT_ERROR_FILE, "Writing \"%s\" would replace the input. Choose another output.",
                      output);
    return true;
}

bool begin_staging(staging *stage, const char *destination, brunt_error *error) {
    *stage = (staging){.destination = destination, .made_destination = access(destination, F_OK) != 0};
    if (!brunt_make_folder(destination, error))
        return false;
    file_path folder = join_path(destination, ".brunt-XXXXXX");
    if (!mkdtemp(folder.text))
        return refuse(error, BRUNT_ERROR_FILE, "Cannot write in \"%s\": %s. Choose another folder.", destination,
                      strerror(errno));
    stage->folder = folder;
    return true;
}

static bool is_staged(const staging *stage, const char *name) {
    return access(join_path(stage->folder.text, name).text, F_OK) == 0;
}

// All that could stop a rename is tried for every file before the first one moves.
static bool make_way(const char *path, brunt_error *error) {
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return refuse(error, BRUNT_ERROR_FILE,
                      "\"%s\" is in the way, and is not a plain file. Move it, or choose another folder.", path);
    file_path folder = folder_of(path);
    return spares_noted(path, error) && brunt_make_folder(folder.text, error) &&
           (access(folder.text, W_OK) == 0 ||
            refuse(error, BRUNT_ERROR_FILE, "Cannot write in \"%s\". Check its permissions.", folder.text));
}

bool publish(staging *stage, const char *const *names, brunt_error *error) {
    for (const char *const *name = names; *name; name++)
        if (is_staged(stage, *name) && !make_way(join_path(stage->destination, *name).text, error))
            return false;
    for (const char *const *name = names; *name; name++) {
        file_path to = join_path(stage->destination, *name);
        if (is_staged(stage, *name) && rename(join_path(stage->folder.text, *name).text, to.text) != 0)
            return refuse(error, BRUNT_ERROR_FILE, "Cannot write \"%s\": %s. Check the folder.", to.text,
                          strerror(errno));
    }
    return true;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

void drop_staged(staging *stage) {
    if (stage->folder.text[0])
        nftw(stage->folder.text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    stage->folder.text[0] = '\0';
}

void end_staging(staging *stage) {
    drop_staged(stage);
    if (stage->made_destination)
        rmdir(stage->destination);
    *stage = (staging){0};
}
