// PLY: every value is checked, and the vertices and faces are restated as little-endian floats and integers.
#include "import/formats.h"

#include "import/text.h"

#include <float.h>
#include <string.h>

// The vertex properties that Brunt uses.
enum { X, Y, Z, NX, NY, NZ, S, T, RED, GREEN, BLUE, ALPHA, SLOTS, CORNERS, CORNER_UVS, UNUSED };

static const char *const SLOT_NAMES[SLOTS][4] = {
    {"x"},
    {"y"},
    {"z"},
    {"nx", "normal_x"},
    {"ny", "normal_y"},
    {"nz", "normal_z"},
    {"s", "u", "texture_u", "texture_s"},
    {"t", "v", "texture_v", "texture_t"},
    {"red", "r", "diffuse_red"},
    {"green", "g", "diffuse_green"},
    {"blue", "b", "diffuse_blue"},
    {"alpha", "a", "diffuse_alpha"},
};

typedef struct ply_type {
    const char *name, *other_name;
    size_t size;
    bool is_signed, is_float;
    double full_color;
} ply_type;

static const ply_type TYPES[] = {
    {"char", "int8", 1, true, false, 127},     {"uchar", "uint8", 1, false, false, 255},
    {"short", "int16", 2, true, false, 32767}, {"ushort", "uint16", 2, false, false, 65535},
    {"int", "int32", 4, true, false, 255},     {"uint", "uint32", 4, false, false, 255},
    {"float", "float32", 4, true, true, 1},    {"double", "float64", 8, true, true, 1},
};

typedef struct ply_property {
    const ply_type *type, *length_type; // A list has both.
    int slot;
} ply_property;

typedef struct ply_element {
    const char *name;
    uint32_t count;
    BR_ARRAY(ply_property) properties;
} ply_element;

typedef struct ply_vertex {
    float slots[SLOTS];
} ply_vertex;

typedef struct ply_reader {
    br_importer *importer;
    br_arena *arena;
    bool binary, big_endian;
    br_lines lines;
    char *rest;              // Of the current line, in a text file.
    const uint8_t *at, *end; // In a binary file.
    const char *texture;
    bool has[SLOTS];
    BR_ARRAY(ply_element) elements;
    BR_ARRAY(ply_vertex) vertices;
    br_indices face_sizes, corners;
    BR_ARRAY(float) corner_uvs;
} ply_reader;

static _Noreturn void bad_header(ply_reader *reader) {
    br_import_damaged(reader->importer, "line %u of its header is not PLY", reader->lines.number);
}

static const ply_type *type_named(ply_reader *reader, const char *word) {
    for (size_t i = 0; i < BR_COUNT_OF(TYPES); i++)
        if (br_word_is(word, TYPES[i].name) || br_word_is(word, TYPES[i].other_name))
            return &TYPES[i];
    bad_header(reader);
}

static int slot_named(const char *element, const char *name, bool list) {
    if (list && br_word_is(element, "face"))
        return br_word_is(name, "vertex_indices") || br_word_is(name, "vertex_index") ? CORNERS
               : br_word_is(name, "texcoord")                                         ? CORNER_UVS
                                                                                      : UNUSED;
    for (int slot = 0; slot < SLOTS && !list && br_word_is(element, "vertex"); slot++)
        for (int i = 0; i < 4 && SLOT_NAMES[slot][i]; i++)
            if (br_word_is(name, SLOT_NAMES[slot][i]))
                return slot;
    return UNUSED;
}

static void read_property(ply_reader *reader, char *rest) {
    if (!reader->elements.count)
        bad_header(reader);
    ply_element *element = &reader->elements.at[reader->elements.count - 1];
    ply_property property = {0};
    const char *word = br_next_word(&rest);
    if (br_word_is(word, "list")) {
        property.length_type = type_named(reader, br_next_word(&rest));
        word = br_next_word(&rest);
    }
    property.type = type_named(reader, word);
    property.slot = slot_named(element->name, br_next_word(&rest), property.length_type != NULL);
    if (property.slot < SLOTS)
        reader->has[property.slot] = true;
    BR_PUSH(reader->arena, element->properties, property);
}

static bool is_index(double value) {
    return value >= 0 && value < UINT32_MAX && value == floor(value);
}

static void read_header_line(ply_reader *reader, const char *keyword, char *rest) {
    if (br_word_is(keyword, "format")) {
        const char *format = br_next_word(&rest);
        reader->big_endian = br_word_is(format, "binary_big_endian");
        reader->binary = reader->big_endian || br_word_is(format, "binary_little_endian");
        if (!reader->binary && !br_word_is(format, "ascii"))
            bad_header(reader);
    } else if (br_word_is(keyword, "element")) {
        const char *name = br_next_word(&rest);
        double count;
        if (!br_parse_number(br_next_word(&rest), &count) || !is_index(count))
            bad_header(reader);
        BR_PUSH(reader->arena, reader->elements, (ply_element){name, (uint32_t)count});
    } else if (br_word_is(keyword, "property")) {
        read_property(reader, rest);
    } else if (br_word_is(keyword, "comment") && br_word_is(br_next_word(&rest), "TextureFile")) {
        if (reader->texture)
            br_import_warn(reader->importer, "Only the first texture of a PLY file is used. Export glTF or OBJ.");
        else
            reader->texture = br_trim(rest);
    }
}

static void read_header(ply_reader *reader, br_bytes file) {
    // Found before the lines are cut up, because binary data may start with bytes that look like line ends.
    const char *last = strstr((const char *)file.at, "\nend_header");
    const char *last_end = last ? last + 1 + strcspn(last + 1, "\r\n") : NULL;
    bool two_byte_ends = last && last > (const char *)file.at && last[-1] == '\r' && last_end[0] == '\r';
    reader->end = file.at + file.size;
    reader->at = last && *last_end ? (const uint8_t *)last_end + 1 + (two_byte_ends && last_end[1]) : reader->end;
    reader->lines.next = (char *)file.at;
    bool started = false;
    for (char *rest = br_next_line(&reader->lines); rest; rest = br_next_line(&reader->lines)) {
        const char *keyword = br_next_word(&rest);
        if (keyword && !started && !br_word_is(keyword, "ply"))
            br_import_damaged(reader->importer, "it does not start with \"ply\"");
        started |= keyword != NULL;
        if (br_word_is(keyword, "end_header"))
            return;
        read_header_line(reader, keyword, rest);
    }
    br_import_damaged(reader->importer, "it is cut short, with no \"end_header\"");
}

static _Noreturn void cut_short(ply_reader *reader) {
    br_import_damaged(reader->importer, "it is cut short, with less data than its header promises");
}

static double read_binary(ply_reader *reader, const ply_type *type) {
    if ((size_t)(reader->end - reader->at) < type->size)
        cut_short(reader);
    uint64_t bits = 0;
    for (size_t i = 0; i < type->size; i++)
        bits = bits << 8 | reader->at[reader->big_endian ? i : type->size - 1 - i];
    reader->at += type->size;
    if (!type->is_float) {
        double range = ldexp(1, 8 * (int)type->size), value = (double)bits;
        return type->is_signed && 2 * value >= range ? value - range : value;
    }
    float narrow;
    double wide;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return type->size == sizeof narrow ? narrow : wide;
}

// Only a value that is `required` has to be a number. Others become 0.
static double read_value(ply_reader *reader, const ply_type *type, bool required) {
    double value = 0;
    if (reader->binary) {
        value = read_binary(reader, type);
        if (!(fabs(value) <= FLT_MAX) && required)
            br_import_damaged(reader->importer, "a vertex is infinite or not a number");
        return fabs(value) <= FLT_MAX ? value : 0;
    }
    const char *word = br_next_word(&reader->rest);
    if (!word)
        br_import_damaged(reader->importer, "line %u has fewer values than the header lists", reader->lines.number);
    if (!br_parse_number(word, &value) && required)
        br_import_damaged(reader->importer, "line %u has \"%.40s\" where a number belongs", reader->lines.number, word);
    return value;
}

static uint32_t read_index(ply_reader *reader, const ply_type *type) {
    double value = read_value(reader, type, true);
    if (!is_index(value))
        br_import_damaged(reader->importer, "it has %g where a count or an index belongs", value);
    return (uint32_t)value;
}

static void read_list(ply_reader *reader, const ply_property *property) {
    uint32_t length = read_index(reader, property->length_type);
    if (property->slot == CORNERS)
        BR_PUSH(reader->arena, reader->face_sizes, length);
    for (uint32_t i = 0; i < length; i++) {
        if (property->slot == CORNERS) {
            uint32_t corner = read_index(reader, property->type);
            BR_PUSH(reader->arena, reader->corners, corner);
            continue;
        }
        float value = (float)read_value(reader, property->type, false);
        if (property->slot == CORNER_UVS)
            BR_PUSH(reader->arena, reader->corner_uvs, value);
    }
}

// Moves to the next line that holds data, and says whether there is one.
static bool next_record_line(ply_reader *reader) {
    do {
        reader->rest = br_next_line(&reader->lines);
        if (reader->rest)
            reader->rest = br_trim(reader->rest);
    } while (reader->rest && (!*reader->rest || *reader->rest == '#' || strncmp(reader->rest, "comment", 7) == 0));
    return reader->rest != NULL;
}

static void read_record(ply_reader *reader, const ply_element *element) {
    if (!reader->binary && !next_record_line(reader))
        cut_short(reader);
    ply_vertex vertex = {0};
    for (uint32_t i = 0; i < element->properties.count; i++) {
        const ply_property *property = &element->properties.at[i];
        if (property->length_type) {
            read_list(reader, property);
            continue;
        }
        double value = read_value(reader, property->type, property->slot <= Z);
        if (property->slot < SLOTS)
            vertex.slots[property->slot] = (float)(property->slot >= RED ? value / property->type->full_color : value);
    }
    if (!br_word_is(element->name, "vertex"))
        return;
    // A face that is read as a vertex, because the header's count is too high, shows up here.
    const char *extra = reader->binary ? NULL : br_next_word(&reader->rest);
    if (extra && extra[0] != '#' && extra[0] != '{')
        br_import_damaged(reader->importer, "line %u has more values than the header lists", reader->lines.number);
    BR_PUSH(reader->arena, reader->vertices, vertex);
}

static void read_elements(ply_reader *reader) {
    for (uint32_t e = 0; e < reader->elements.count; e++)
        for (uint32_t i = 0; i < reader->elements.at[e].count && reader->elements.at[e].properties.count; i++)
            read_record(reader, &reader->elements.at[e]);
    if (!reader->binary && next_record_line(reader))
        br_import_warn(reader->importer, "The data from line %u on is more than the header lists, and is left out.",
                       reader->lines.number);
    if (!reader->has[X] || !reader->has[Y] || !reader->has[Z])
        br_import_damaged(reader->importer, "its vertices lack x, y or z");
    for (uint32_t i = 0; i < reader->corners.count; i++)
        if (reader->corners.at[i] >= reader->vertices.count)
            br_import_damaged(reader->importer, "a face uses vertex %u, but there are only %u", reader->corners.at[i],
                              reader->vertices.count);
}

// Assimp keeps one UV for each vertex, which would smear every seam.
static void split_vertices_by_corner(ply_reader *reader) {
    const ply_vertex *shared = reader->vertices.at;
    reader->vertices.at = BR_NEW(reader->arena, ply_vertex, reader->corners.count);
    reader->vertices.count = reader->vertices.capacity = reader->corners.count;
    for (uint32_t i = 0; i < reader->corners.count; i++) {
        reader->vertices.at[i] = shared[reader->corners.at[i]];
        memcpy(&reader->vertices.at[i].slots[S], &reader->corner_uvs.at[2 * (size_t)i], 2 * sizeof(float));
        reader->corners.at[i] = i;
    }
    reader->has[S] = reader->has[T] = true;
}

static br_buffer write_faces(ply_reader *reader, uint32_t *count) {
    br_buffer out = {0};
    for (uint32_t f = 0, first = 0; f < reader->face_sizes.count; first += reader->face_sizes.at[f++]) {
        if (reader->face_sizes.at[f] < 3) {
            br_warn_points_and_lines(reader->importer);
            continue;
        }
        br_check_corners(reader->importer, reader->face_sizes.at[f]);
        br_buffer_add(reader->arena, &out, &reader->face_sizes.at[f], sizeof(uint32_t));
        br_buffer_add(reader->arena, &out, reader->corners.at + first, reader->face_sizes.at[f] * sizeof(uint32_t));
        ++*count;
    }
    return out;
}

static br_buffer write_plain(ply_reader *reader) {
    uint32_t face_count = 0;
    br_buffer out = {0}, faces = write_faces(reader, &face_count);
    if (!face_count)
        br_fail_no_triangles(reader->importer);
    // The padding byte is there because Assimp swallows the data's first byte if that looks like a line end.
    br_buffer_print(reader->arena, &out,
                    "ply\nformat binary_little_endian 1.0\nelement vertex %u\nproperty uchar pad\n",
                    reader->vertices.count);
    for (int slot = 0; slot < SLOTS; slot++)
        if (reader->has[slot])
            br_buffer_print(reader->arena, &out, "property float %s\n", SLOT_NAMES[slot][0]);
    br_buffer_print(reader->arena, &out, "element face %u\nproperty list uint uint vertex_indices\nend_header\n",
                    face_count);
    for (uint32_t v = 0; v < reader->vertices.count; v++) {
        br_buffer_add(reader->arena, &out, "P", 1);
        for (int slot = 0; slot < SLOTS; slot++)
            if (reader->has[slot])
                br_buffer_add(reader->arena, &out, &reader->vertices.at[v].slots[slot], sizeof(float));
    }
    br_buffer_add(reader->arena, &out, faces.at, faces.count);
    return out;
}

br_source br_ply_source(br_importer *importer, br_bytes file) {
    ply_reader reader = {importer, importer->scratch};
    // Trimming the padding of a text file would take the last zeros of a binary one.
    if (!strstr((const char *)file.at, "format binary"))
        file = br_plain_text(importer->scratch, file);
    read_header(&reader, file);
    read_elements(&reader);
    if (reader.corners.count && reader.corner_uvs.count == 2 * (uint64_t)reader.corners.count)
        split_vertices_by_corner(&reader);
    br_buffer plain = write_plain(&reader);
    return (br_source){plain.at, plain.count, "ply", .only_texture = reader.texture, .srgb_colors = true};
}
