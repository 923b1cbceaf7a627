// STL: a binary file is checked against its own count, and a text file is restated as a binary one.
#include "import/formats.h"

#include "import/text.h"

#include <string.h>

enum { TITLE_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50 };

typedef struct stl_reader {
    br_importer *importer;
    br_lines lines;
    char *rest; // Of the current line.
    br_buffer out;
    float facet[12]; // The normal, then the corners.
    uint32_t corners, facets;
} stl_reader;

static const char *next_word(stl_reader *reader) {
    while (reader->rest) {
        const char *word = br_next_word(&reader->rest);
        if (word && word[0] != '#')
            return word;
        reader->rest = br_next_line(&reader->lines);
    }
    return NULL;
}

// Writers put "nan" and the like in the normals of slivers, so only positions are `required`.
static void read_vector(stl_reader *reader, float *out, bool required) {
    for (int i = 0; i < 3; i++) {
        const char *word = next_word(reader);
        double value = 0;
        if (!word)
            br_import_damaged(reader->importer, "it is cut short in the middle of a facet");
        if (!br_parse_number(word, &value) && required)
            br_import_damaged(reader->importer, "line %u has \"%.40s\" where a number belongs", reader->lines.number,
                              word);
        out[i] = (float)value;
    }
}

// A loop of more than three corners becomes a fan.
static void read_corner(stl_reader *reader) {
    if (reader->corners >= 3)
        memcpy(reader->facet + 6, reader->facet + 9, 3 * sizeof(float));
    read_vector(reader, reader->facet + 3 + 3 * (reader->corners < 2 ? reader->corners : 2), true);
    if (++reader->corners < 3)
        return;
    uint8_t record[FACET_SIZE] = {0};
    memcpy(record, reader->facet, sizeof reader->facet);
    br_buffer_add(reader->importer->scratch, &reader->out, record, sizeof record);
    reader->facets++;
}

static void end_facet(stl_reader *reader) {
    if (reader->corners == 1 || reader->corners == 2)
        br_import_damaged(reader->importer, "the facet that ends on line %u has fewer than 3 corners",
                          reader->lines.number);
    reader->corners = 0;
    memset(reader->facet, 0, sizeof reader->facet);
}

// The name runs to the end of its line, unless the whole file is on that line.
static void skip_name(stl_reader *reader) {
    char *facet = strstr(reader->rest, "facet normal");
    reader->rest = facet ? facet : reader->rest + strlen(reader->rest);
}

static br_bytes binary_from_text(br_importer *importer, br_bytes text) {
    stl_reader reader = {importer, {(char *)text.at}};
    reader.rest = br_next_line(&reader.lines);
    br_buffer_add(importer->scratch, &reader.out, (uint8_t[HEADER_SIZE]){0}, HEADER_SIZE);
    bool ended = false;
    for (const char *word = next_word(&reader); word; word = next_word(&reader)) {
        if (br_word_is(word, "vertex")) {
            read_corner(&reader);
        } else if (br_word_is(word, "normal")) {
            read_vector(&reader, reader.facet, false);
        } else if (br_word_is(word, "facet") || br_word_is(word, "endloop") || br_word_is(word, "endfacet")) {
            end_facet(&reader);
            ended = false;
        } else if (br_word_is(word, "solid") || br_word_is(word, "endsolid") || br_word_is(word, "color")) {
            end_facet(&reader);
            ended = br_word_is(word, "endsolid") || (br_word_is(word, "solid") && reader.facets);
            skip_name(&reader);
        } else if (!ended && !br_word_is(word, "outer") && !br_word_is(word, "loop") && !br_word_is(word, "end")) {
            br_import_damaged(importer, "line %u has \"%.40s\", which is not STL", reader.lines.number, word);
        }
    }
    if (!ended)
        br_import_damaged(importer, "it is cut short, with no \"endsolid\"");
    memcpy(reader.out.at + TITLE_SIZE, &reader.facets, sizeof reader.facets);
    return (br_bytes){(uint8_t *)reader.out.at, reader.out.count};
}

static uint32_t facet_count(br_bytes file) {
    uint32_t count = 0;
    if (file.size >= HEADER_SIZE)
        memcpy(&count, file.at + TITLE_SIZE, sizeof count);
    return count;
}

static uint64_t binary_size(br_bytes file) {
    return HEADER_SIZE + (uint64_t)facet_count(file) * FACET_SIZE;
}

br_source br_stl_source(br_importer *importer, br_bytes file) {
    // The title of a binary file may start with "solid" too, so only the size tells. Text read as a count is enormous.
    if (binary_size(file) > file.size) {
        br_bytes text = br_plain_text(importer->scratch, file);
        if (!br_is_text(text) || !text.size)
            br_import_damaged(importer, "it is cut short, with %zu of its %llu bytes", file.size,
                              (unsigned long long)binary_size(file));
        file = binary_from_text(importer, text);
    }
    if (!facet_count(file))
        br_fail_no_triangles(importer);
    // Programs disagree on what a facet's spare bytes mean, so they are not taken as colours.
    return (br_source){file.at, (size_t)binary_size(file), "stl", .no_colors = true, .facet_normals = true};
}
