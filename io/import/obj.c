// OBJ: every line is checked, and restated with plain numbers, absolute indices and numbered names.
#include "import/formats.h"

#include "import/mtl.h"
#include "import/text.h"

#include <stdlib.h>
#include <string.h>

enum { POSITION, UV, NORMAL, KINDS, FACE = KINDS, OTHER, MOST_VALUES = 7 };

static const char *const KEYWORDS[] = {"v", "vt", "vn", "f"};

typedef struct obj_line {
    const char *keyword;
    char *rest;
    uint32_t number;
    int kind;
} obj_line;

typedef struct obj_reader {
    br_importer *importer;
    br_arena *arena;
    BR_ARRAY(obj_line) lines;
    uint32_t totals[KINDS], seen[KINDS], face_count;
    bool colored, colors_to_255, has_objects;
    br_buffer vertices, faces;
    br_mtl *mtl;
    br_map used_materials;
    BR_ARRAY(const char *) names;
    // The name and material that the next face takes, and whether Assimp has yet to be told.
    const char *name;
    uint32_t material;
    bool name_is_new, material_is_new, warned;
} obj_reader;

// A backslash at the end of a line continues it. In a comment it is only the end of a Windows path.
static void join_continued_lines(char *text) {
    for (char *slash = strchr(text, '\\'); slash; slash = strchr(slash + 1, '\\')) {
        char *end = slash + 1 + strspn(slash + 1, " \t"), *start = slash;
        if (*end != '\r' && *end != '\n')
            continue;
        while (start > text && !strchr("\r\n#\v", start[-1]))
            start--;
        if (start > text && start[-1] == '#')
            continue;
        size_t size = (size_t)(end - slash) + (end[0] == '\r' && end[1] == '\n' ? 2 : 1);
        memset(slash, '\v', size);
    }
}

// Colours follow a position on its line, from 0 to 1 or to 255.
static void look_for_colors(obj_reader *reader, const char *line) {
    char copy[256] = {0}, *rest = copy;
    strncpy(copy, line, sizeof copy - 1);
    const char *words[6];
    for (int i = 0; i < 6; i++) {
        words[i] = br_next_word(&rest);
        if (!words[i])
            return;
    }
    reader->colored = true;
    double value;
    for (int i = 3; i < 6; i++)
        reader->colors_to_255 |= br_parse_number(words[i], &value) && value >= 2;
}

static void list_lines(obj_reader *reader, char *text) {
    join_continued_lines(text);
    br_lines lines = {text};
    for (char *rest = br_next_line(&lines); rest; rest = br_next_line(&lines)) {
        const char *keyword = br_next_word(&rest);
        if (!keyword || keyword[0] == '#')
            continue;
        int kind = POSITION;
        while (kind < OTHER && !br_word_is(keyword, KEYWORDS[kind]))
            kind++;
        if (kind < OTHER)
            rest[strcspn(rest, "#")] = '\0';
        if (kind < KINDS)
            reader->totals[kind]++;
        if (kind == POSITION)
            look_for_colors(reader, rest);
        reader->has_objects |= br_word_is(keyword, "o");
        if (br_word_is(keyword, "mtllib"))
            br_mtl_add_libraries(reader->mtl, rest);
        else
            BR_PUSH(reader->arena, reader->lines, (obj_line){keyword, rest, lines.number, kind});
    }
}

// Respelled, because Assimp skips ".5" and rounds a number differently as its spelling changes.
static void write_number(obj_reader *reader, double value) {
    br_buffer_add(reader->arena, &reader->vertices, " ", 1);
    br_buffer_number(reader->arena, &reader->vertices, value);
}

static void restate_vertex(obj_reader *reader, obj_line line) {
    double values[MOST_VALUES] = {0};
    int count = 0;
    for (const char *word = br_next_word(&line.rest); word && count < MOST_VALUES; word = br_next_word(&line.rest))
        // Writers put "nan" and the like in the normals and UVs of slivers. Those become 0.
        if (!br_parse_number(word, &values[count++]) && (line.kind == POSITION || !strpbrk(word, "nN#")))
            br_import_damaged(reader->importer, "line %u has \"%.40s\" where a number belongs", line.number, word);
    if (count < (line.kind == UV ? 1 : 3))
        br_import_damaged(reader->importer, "line %u has too few numbers", line.number);
    br_buffer_print(reader->arena, &reader->vertices, "%s", KEYWORDS[line.kind]);
    for (int i = 0; i < (line.kind == UV ? 2 : 3); i++)
        write_number(reader, values[i]);
    for (int i = 3; i < 6 && line.kind == POSITION && reader->colored; i++)
        write_number(reader, count < 6 ? 1 : values[i] / (reader->colors_to_255 ? 255 : 1));
    br_buffer_add(reader->arena, &reader->vertices, "\n", 1);
    reader->seen[line.kind]++;
}

// Reads "v", "v/vt", "v//vn" or "v/vt/vn". An absent index is 0.
static void read_corner(obj_reader *reader, const char *word, uint32_t line, uint32_t indices[KINDS]) {
    static const char *const NOUNS[] = {"vertex", "UV", "normal"};
    const char *at = word;
    for (int kind = 0; kind < KINDS; kind++) {
        char *end;
        long long given = strtoll(at, &end, 10), index = given < 0 ? given + reader->seen[kind] + 1 : given;
        if (*end && (*end != '/' || kind == NORMAL))
            br_import_damaged(reader->importer, "line %u has \"%.40s\" where a face's corner belongs", line, word);
        // Tools that strip a file's normals or UVs leave the faces' references to them.
        bool absent = kind != POSITION && (given == 0 || !reader->totals[kind]);
        if (!absent && (index < 1 || index > reader->totals[kind]))
            br_import_damaged(reader->importer, "line %u uses %s %lld, but they count from 1 to %u", line, NOUNS[kind],
                              given, reader->totals[kind]);
        indices[kind] = absent ? 0 : (uint32_t)index;
        at = end + (*end == '/');
    }
}

static void announce_name_and_material(obj_reader *reader) {
    if (reader->name_is_new) {
        br_buffer_print(reader->arena, &reader->faces, "o n%u\n", reader->names.count);
        BR_PUSH(reader->arena, reader->names, reader->name);
    }
    if (reader->material_is_new) {
        // Before Assimp, which takes time with the square of their number.
        br_map_claim(&reader->used_materials, reader->material, 0);
        br_check_materials(reader->importer, (uint32_t)reader->used_materials.count);
        br_buffer_print(reader->arena, &reader->faces, "usemtl m%u\n", reader->material);
    }
    reader->name_is_new = reader->material_is_new = false;
}

static void restate_face(obj_reader *reader, obj_line line, bool is_last) {
    announce_name_and_material(reader);
    uint32_t start = reader->faces.count, corners = 0;
    br_buffer_add(reader->arena, &reader->faces, "f", 1);
    for (const char *word = br_next_word(&line.rest); word; word = br_next_word(&line.rest), corners++) {
        uint32_t at[KINDS];
        read_corner(reader, word, line.number, at);
        br_buffer_print(reader->arena, &reader->faces, " %u", at[POSITION]);
        if (at[UV])
            br_buffer_print(reader->arena, &reader->faces, "/%u", at[UV]);
        if (at[NORMAL])
            br_buffer_print(reader->arena, &reader->faces, "%s/%u", at[UV] ? "" : "/", at[NORMAL]);
    }
    br_check_corners(reader->importer, corners);
    br_buffer_add(reader->arena, &reader->faces, "\n", 1);
    if (corners >= 3) {
        reader->face_count++;
        return;
    }
    if (is_last)
        br_import_damaged(reader->importer, "it is cut short in the face on line %u", line.number);
    reader->faces.count = start;
    br_warn_points_and_lines(reader->importer);
}

static void read_other(obj_reader *reader, obj_line line) {
    if (br_word_is(line.keyword, "o") || br_word_is(line.keyword, "g")) {
        // In a file with objects, groups only divide them.
        if (reader->has_objects && br_word_is(line.keyword, "g"))
            return;
        reader->name = br_trim(line.rest);
        reader->name_is_new = true;
    } else if (br_word_is(line.keyword, "usemtl")) {
        reader->material = br_mtl_number(reader->mtl, br_trim(line.rest));
        reader->material_is_new = true;
    } else if (br_word_is(line.keyword, "l") || br_word_is(line.keyword, "p")) {
        br_warn_points_and_lines(reader->importer);
    } else if (!br_word_is(line.keyword, "s") && !reader->warned) {
        br_import_warn(reader->importer, "Line %u starts with \"%.40s\", which is not read. Such lines are left out.",
                       line.number, line.keyword);
        reader->warned = true;
    }
}

br_source br_obj_source(br_importer *importer, br_bytes file) {
    br_arena *arena = importer->scratch;
    br_bytes text = br_plain_text(arena, file);
    if (!br_is_text(text))
        br_import_damaged(importer, "it is not text, as a Wavefront OBJ file is");
    obj_reader reader = {importer, arena, .used_materials = br_map_make(arena, 0), .name = "", .name_is_new = true};
    reader.mtl = br_clone(arena, &(br_mtl){importer, br_map_make(arena, 0), br_map_make(arena, 0)}, 1, sizeof(br_mtl));
    list_lines(&reader, (char *)text.at);
    // Assimp would give faces that come before any material the first one to follow.
    br_buffer_print(arena, &reader.faces, "o start\nusemtl plain\n");
    for (uint32_t i = 0; i < reader.lines.count; i++) {
        obj_line line = reader.lines.at[i];
        if (line.kind < KINDS)
            restate_vertex(&reader, line);
        else if (line.kind == FACE)
            restate_face(&reader, line, i + 1 == reader.lines.count);
        else
            read_other(&reader, line);
    }
    if (!reader.face_count)
        br_fail_no_triangles(importer);
    br_buffer_add(arena, &reader.vertices, reader.faces.at, reader.faces.count);
    return (br_source){reader.vertices.at, reader.vertices.count, "obj", reader.names.at, br_mtl_material,
                       reader.mtl,         .srgb_colors = true};
}
