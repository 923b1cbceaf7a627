#include "lists.h"

#include "inputs.h"
#include "text.h"

#include "brunt/pieces.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_WORD = 64, FIRST_CAPACITY = 256 };
static const char BLANKS[] = " \t\r\n", BETWEEN_NUMBERS[] = " \t\r\n,;[]()\"";

static bool no_memory(brunt_error *error) {
    refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.");
    return false;
}

// The text is kept after the pointers, in the same allocation.
bool split_words(const char *text, word_list *list, brunt_error *error) {
    size_t length = text ? strlen(text) : 0, most = length / 2 + 1;
    *list = (word_list){calloc(1, most * sizeof *list->words + length + 1)};
    if (!list->words)
        return no_memory(error);
    char *copy = memcpy(list->words + most, text ? text : "", length), *rest;
    for (char *word = strtok_r(copy, ",", &rest); word; word = strtok_r(NULL, ",", &rest)) {
        word += strspn(word, BLANKS);
        for (size_t end = strlen(word); end && strchr(BLANKS, word[end - 1]); end--)
            word[end - 1] = '\0';
        if (*word)
            list->words[list->count++] = word;
    }
    return true;
}

static bool is_number(const char *word, double *value) {
    char *end;
    *value = strtod(word, &end);
    return end != word && !*end && fabs(*value) <= 1e30;
}

bool read_indices(const char *text, const char *name, uint32_t **indices, uint32_t *count, brunt_error *error) {
    word_list list;
    bool well =
        split_words(text, &list, error) && ((*indices = calloc(list.count + 1, sizeof **indices)) || no_memory(error));
    for (*count = 0; well && *count < list.count; ++*count) {
        double value;
        well = (is_number(list.words[*count], &value) && value >= 0 && value < BRUNT_MAX_PIECES &&
                value == floor(value)) ||
               refuse(error, BRUNT_ERROR_ARGUMENT, "--%s needs piece numbers such as 0,4,17, not \"%s\".", name,
                      list.words[*count]);
        (*indices)[*count] = well ? (uint32_t)value : 0;
    }
    free((void *)list.words);
    return well;
}

bool read_boxes(const char *text, const char *name, brunt_box **boxes, uint32_t *count, brunt_error *error) {
    word_list list;
    bool well =
        split_words(text, &list, error) && ((*boxes = calloc(list.count / 6 + 1, sizeof **boxes)) || no_memory(error));
    for (*count = 0; well && 6 * *count < list.count; ++*count) {
        double v[6] = {0};
        for (uint32_t k = 0; k < 6 && well; k++)
            well = (list.count % 6 == 0 && is_number(list.words[6 * *count + k], &v[k])) ||
                   refuse(error, BRUNT_ERROR_ARGUMENT,
                          "--%s needs six numbers for each box, two opposite corners, not \"%s\".", name, text);
        (*boxes)[*count] =
            (brunt_box){{(float)v[0], (float)v[1], (float)v[2]}, {(float)v[3], (float)v[4], (float)v[5]}};
    }
    free((void *)list.words);
    return well;
}

typedef struct point_file {
    FILE *stream;
    const char *path;
    size_t line;
    size_t row_line, row_start; // The line of the latest number, and the count when that line began.
    bool bracketed;             // As JSON is, whose lines mean nothing.
    float *values;
    size_t count, capacity;
} point_file;

// Just after a #. Such a cell, as #N/A or #REF!, would otherwise hide its row as a comment.
static bool is_spreadsheet_error(const point_file *f) {
    char rest[LONGEST_WORD] = "";
    long place = ftell(f->stream);
    if (place < 0 || fread(rest, 1, sizeof rest - 1, f->stream) > sizeof rest || fseek(f->stream, place, SEEK_SET) != 0)
        return false;
    size_t length = strspn(rest, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0");
    return strncmp(rest, "N/A", strlen("N/A")) == 0 || (length && (rest[length] == '!' || rest[length] == '?'));
}

// Returns false at the end of the file. A byte order mark counts as a space, and # starts a comment.
static bool next_word(point_file *f, char word[LONGEST_WORD]) {
    size_t length = 0;
    for (int c, comment = false, before = 0; (c = getc(f->stream)) != EOF;) {
        bool ends_line = c == '\n' || c == '\r',
             mark = f->line == 1 && !f->count && !length && (c == 0xef || c == 0xbb || c == 0xbf);
        bool opens = c == '#' && !is_spreadsheet_error(f);
        bool between = comment || mark || opens || (c && strchr(BETWEEN_NUMBERS, c));
        // One number in round brackets is a spreadsheet's negative, and must not pass for a positive.
        between &= !(c == ')' && length && before == '(');
        before = between ? c : before;
        if (between && length) {
            (void)ungetc(c, f->stream);
            break;
        }
        comment = (comment || opens) && !ends_line;
        f->line += c == '\n' || (c == '\r' && ungetc(getc(f->stream), f->stream) != '\n');
        f->bracketed |= c == '[' && !comment;
        if (!between && length + 1 < LONGEST_WORD)
            word[length++] = isprint(c) ? (char)c : '?';
    }
    word[length] = '\0';
    return length > 0;
}

// A decimal comma, or a column of ids, would otherwise shift every point after it.
static bool end_row(point_file *f, brunt_error *error) {
    size_t count = f->count - f->row_start;
    if (count && count != 3 && !f->bracketed)
        return refuse(error, BRUNT_ERROR_FORMAT,
                      "\"%s\", line %zu has %zu numbers. Give only x, y and z on each line, with decimal points.",
                      f->path, f->row_line, count);
    f->row_line = f->line;
    f->row_start = f->count;
    return true;
}

static bool read_values(point_file *f, brunt_error *error) {
    char word[LONGEST_WORD];
    while (next_word(f, word)) {
        double value;
        if (!f->count && !word[1] && strchr("xyzXYZ", *word))
            continue; // A CSV's heading.
        if (!is_number(word, &value))
            return refuse(error, BRUNT_ERROR_FORMAT,
                          "\"%s\", line %zu: \"%s\" is not a number. Give x, y and z for each point, in UTF-8.",
                          f->path, f->line, word);
        if (f->line != f->row_line && !end_row(f, error))
            return false;
        if (f->count == 3 * (size_t)BRUNT_MAX_PIECES)
            return refuse(error, BRUNT_ERROR_LIMIT, "\"%s\" has over %u points. Use fewer.", f->path, BRUNT_MAX_PIECES);
        if (f->count == f->capacity) {
            float *grown = realloc(f->values, (f->capacity = 2 * f->capacity + FIRST_CAPACITY) * sizeof *grown);
            if (!grown)
                return no_memory(error);
            f->values = grown;
        }
        f->values[f->count++] = (float)value;
    }
    if (ferror(f->stream))
        return refuse(error, BRUNT_ERROR_FILE, "Cannot read \"%s\": %s. Check the path.", f->path, strerror(errno));
    if (!end_row(f, error))
        return false;
    return (f->count && f->count % 3 == 0) ||
           refuse(error, BRUNT_ERROR_FORMAT, "\"%s\" has %zu numbers. Give three for each point.", f->path, f->count);
}

bool read_points(const char *path, brunt_vec3 **points, uint32_t *count, brunt_error *error) {
    note_input(path);
    point_file f = {fopen(path, "rb"), path, 1};
    if (!f.stream)
        return refuse(error, BRUNT_ERROR_FILE, "Cannot read \"%s\": %s. Check the path.", path, strerror(errno));
    bool read = read_values(&f, error);
    (void)fclose(f.stream);
    *points = (brunt_vec3 *)(void *)f.values;
    *count = (uint32_t)(f.count / 3);
    return read;
}
