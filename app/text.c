#include "text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_LINE = 8192, LONGEST_WORD = 32, FLOAT_DIGITS = 9 };

bool format_text(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length >= 0 && (size_t)length < size;
}

static void blank_controls(char *text) {
    for (char *c = text; *c; c++)
        if (iscntrl((unsigned char)*c))
            *c = ' ';
}

bool refuse(brunt_error *error, brunt_status code, const char *format, ...) {
    // Through a copy, since a message often quotes the one before it.
    brunt_error made = {.code = code};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    blank_controls(made.message);
    if (error)
        *error = made;
    return false;
}

void print_line(FILE *stream, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    blank_controls(line);
    (void)fprintf(stream, "%s\n", line);
}

number_text shortest(float value) {
    number_text number;
    for (int digits = 6; digits <= FLOAT_DIGITS; digits++)
        if (format_text(number.text, sizeof number.text, "%.*g", digits, value) &&
            (float)strtod(number.text, NULL) == value)
            break;
    return number;
}

static size_t least_of(size_t a, size_t b) {
    return a < b ? a : b;
}

// Levenshtein's distance, one row at a time.
void offer(suggestion *s, const char *candidate) {
    size_t length = strlen(candidate), row[LONGEST_WORD + 1];
    if (length > LONGEST_WORD)
        return;
    for (size_t j = 0; j <= length; j++)
        row[j] = j;
    for (size_t i = 0; i < s->length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= length; j++) {
            size_t replaced = diagonal + (tolower((unsigned char)s->typed[i]) != candidate[j - 1]);
            diagonal = row[j];
            row[j] = least_of(replaced, least_of(row[j], row[j - 1]) + 1);
        }
    }
    bool close = row[length] <= 1 + length / 4 || (s->length > 2 && strncmp(candidate, s->typed, s->length) == 0);
    if (close && (!s->best || row[length] < s->distance)) {
        s->best = candidate;
        s->distance = row[length];
    }
}

bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && strcasecmp(text + strlen(text) - strlen(ending), ending) == 0;
}

bool is_built_in(const char *model) {
    return strncmp(model, "builtin:", strlen("builtin:")) == 0;
}
