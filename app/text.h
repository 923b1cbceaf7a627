// Small helpers for messages.
#ifndef APP_TEXT_H
#define APP_TEXT_H

#include "brunt/base.h"

#include <stdio.h>

#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

// snprintf that returns whether the text fitted.
bool format_text(char *text, size_t size, const char *format, ...) PRINTF_LIKE(3, 4);

// Fills the error, which may be NULL, with one line. Returns false.
bool refuse(brunt_error *error, brunt_status code, const char *format, ...) PRINTF_LIKE(3, 4);

// Prints one line. Control characters become spaces, so that a name from a file cannot drive the terminal.
void print_line(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);

// Ignores case.
bool ends_with(const char *text, const char *ending);

bool is_built_in(const char *model);

typedef struct number_text {
    char text[24];
} number_text;

// The fewest digits that read back as the same float.
number_text shortest(float value);

// Finds what a mistyped word was meant to be. Start from {typed, length}, and offer each candidate.
typedef struct suggestion {
    const char *typed;
    size_t length;
    const char *best; // NULL while nothing is close.
    size_t distance;
} suggestion;

void offer(suggestion *s, const char *candidate);

#endif
