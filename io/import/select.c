// Keeps only the named parts of a model.
#include "base/match.h"
#include "import/importer.h"
#include "import/text.h"

#include <string.h>

enum { MOST_LISTED = 8 };

static void check_name(br_importer *importer, const char *name) {
    br_buffer known = {0};
    for (uint32_t i = 0; i < importer->parts.count; i++) {
        if (name && br_matches(name, importer->parts.at[i]->name))
            return;
        if (i <= MOST_LISTED)
            br_buffer_print(importer->scratch, &known, "%s%.30s", i ? ", " : "",
                            i < MOST_LISTED ? importer->parts.at[i]->name : "and more");
    }
    br_fail(importer->kept, BRUNT_ERROR_ARGUMENT, "\"%s\" has no node \"%.60s\". Its nodes are %s.", importer->path,
            name ? name : "", known.at ? known.at : "");
}

static bool is_wanted(const brunt_import_def *def, const brunt_part *part) {
    for (uint32_t i = 0; i < def->part_name_count; i++)
        if (br_matches(def->part_names[i], part->name))
            return true;
    return false;
}

static void move_vertex(br_import_mesh *mesh, size_t from, size_t to) {
    enum { OTHERS = 4 };
    float *others[OTHERS] = {mesh->positions, mesh->normals, mesh->tangents, mesh->colors};
    for (int i = 0; i < OTHERS + BRUNT_MAX_UV_SETS; i++) {
        float *stream = i < OTHERS ? others[i] : mesh->uvs[i - OTHERS];
        size_t width = i >= OTHERS ? 2 : i < 2 ? 3 : 4;
        if (stream)
            memmove(stream + width * to, stream + width * from, width * sizeof *stream);
    }
    if (mesh->influences)
        mesh->influences[to] = mesh->influences[from];
}

static void drop_unused_vertices(br_importer *importer) {
    br_import_mesh *mesh = &importer->mesh;
    uint32_t *places = BR_NONES(importer->scratch, mesh->vertex_count), kept = 0;
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        places[mesh->indices[i]] = 0;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        if (places[v] != BRUNT_NONE)
            move_vertex(mesh, v, places[v] = kept++);
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
        mesh->indices[i] = places[mesh->indices[i]];
    mesh->vertex_count = kept;
}

void br_select_parts(br_importer *importer) {
    br_import_mesh *mesh = &importer->mesh;
    uint32_t count = importer->parts.count;
    if (!importer->def.part_name_count)
        return;
    for (uint32_t i = 0; i < importer->def.part_name_count; i++)
        check_name(importer, importer->def.part_names ? importer->def.part_names[i] : NULL);
    importer->parts.count = mesh->triangle_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        brunt_part part = *importer->parts.at[i];
        if (!is_wanted(&importer->def, &part))
            continue;
        size_t from = part.first_triangle, to = mesh->triangle_count, bytes = part.triangle_count * sizeof(uint32_t);
        memmove(mesh->indices + 3 * to, mesh->indices + 3 * from, 3 * bytes);
        memmove(mesh->materials + to, mesh->materials + from, bytes);
        br_import_add_part(importer, part.name, mesh->triangle_count, part.triangle_count);
        mesh->triangle_count += part.triangle_count;
    }
    drop_unused_vertices(importer);
}
