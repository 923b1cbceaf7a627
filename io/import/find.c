#include "import/find.h"

#include "import/text.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>

const char *br_folder_of(br_arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return br_format(arena, "%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

const char *br_file_name_of(const char *path) {
    const char *name = path;
    for (const char *c = path; *c; c++)
        if (*c == '/' || *c == '\\')
            name = c + 1;
    return name;
}

const char *br_stem_of(br_arena *arena, const char *path) {
    const char *dot = strrchr(br_file_name_of(path), '.');
    return dot ? br_format(arena, "%.*s", (int)(dot - path), path) : path;
}

// Respells `name`, the last part of `path`, as its folder does. Of several spellings the lowest wins, so that the
// order of the listing does not matter.
static bool match_case(br_arena *arena, const char *path, char *name) {
    DIR *folder = opendir(name == path ? "." : br_folder_of(arena, path));
    if (!folder)
        return false;
    bool found = false;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (br_word_is(entry->d_name, name) && (!found || strcmp(entry->d_name, name) < 0)) {
            memcpy(name, entry->d_name, strlen(name) + 1);
            found = true;
        }
    }
    closedir(folder);
    return found;
}

static const char *existing(br_arena *arena, const char *folder, const char *name) {
    char *path = br_format(arena, "%s%s", folder, name);
    struct stat about;
    for (char *part = path + strlen(folder); *part;) {
        char *end = part + strcspn(part, "/\\");
        bool last = !*end;
        *end = '\0';
        if (end > part && stat(path, &about) != 0 && !match_case(arena, path, part))
            return NULL;
        if (last)
            break;
        *end = '/';
        part = end + 1;
    }
    return stat(path, &about) == 0 && S_ISREG(about.st_mode) ? path : NULL;
}

static const char *search(br_importer *importer, const char *folder, const char *name) {
    br_arena *arena = importer->scratch;
    const char *found = existing(arena, name[0] == '/' ? "" : folder, name);
    if (!found)
        found = existing(arena, importer->folder, name);
    const char *unpacked = br_format(arena, "%s.fbm/", br_file_name_of(br_stem_of(arena, importer->path)));
    const char *places[] = {"", "textures/", unpacked, "../textures/"};
    for (size_t i = 0; i < 4 && !found; i++)
        found = existing(arena, folder, br_format(arena, "%s%s", places[i], br_file_name_of(name)));
    return found;
}

// Windows programs write names in Latin-1, while the disk has them in UTF-8.
const char *br_find_file(br_importer *importer, const char *folder, const char *name) {
    const char *found = search(importer, folder, name), *valid = br_valid_name(importer->scratch, name);
    return found || strcmp(valid, name) == 0 ? found : search(importer, folder, valid);
}
