#include "editable.h"

#include "text.h"

#include "brunt/files.h"

#include <string.h>
#include <sys/stat.h>

bool stage_editable(session *s, const staging *stage, const char *name, const char *text) {
    struct stat about = {0};
    FILE *file = fopen(join_path(stage->destination, name).text, "rb");
    char *old = NULL;
    if (file && fstat(fileno(file), &about) == 0)
        old = pool_alloc(&s->memory, (size_t)about.st_size + 1, 1, &s->error);
    size_t size = old ? fread(old, 1, (size_t)about.st_size, file) : 0;
    if (file)
        (void)fclose(file);
    file_path kept;
    format_text(kept.text, sizeof kept.text, "%.*s.previous.json", (int)(strlen(name) - strlen(".json")), name);
    bool differs = size && (size != strlen(text) || memcmp(old, text, size) != 0);
    if (differs)
        say(s, "The earlier %s was different, and is kept as %s.", name, kept.text);
    return (old || !file) &&
           (!differs || brunt_write_file(join_path(stage->folder.text, kept.text).text, old, size, &s->error)) &&
           brunt_write_file(join_path(stage->folder.text, name).text, text, strlen(text), &s->error);
}
