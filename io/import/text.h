// Text as people and exporters save it: any line ending, UTF-8, UTF-16 or Latin-1, and numbers in any locale.
#ifndef BR_IMPORT_TEXT_H
#define BR_IMPORT_TEXT_H

#include "base/array.h"
#include "files.h"

typedef BR_ARRAY(char) br_buffer;

void br_buffer_add(br_arena *arena, br_buffer *buffer, const void *bytes, size_t size);
void br_buffer_print(br_arena *arena, br_buffer *buffer, const char *format, ...) BR_PRINTF(3, 4);
// With more digits than a float holds, and a point before the decimals whatever the locale.
void br_buffer_number(br_arena *arena, br_buffer *buffer, double value);

// One line of valid UTF-8. Bytes that are not UTF-8 are taken as Latin-1, and control characters become spaces.
char *br_valid_name(br_arena *arena, const char *name);

// In place, with question marks: for messages, which quote from files and may be cut in the middle of a character.
void br_replace_invalid_utf8(char *text);

// The file without its byte order mark or trailing padding, and converted if it is UTF-16.
br_bytes br_plain_text(br_arena *arena, br_bytes file);

// Whether plain text is free of zero bytes, so that it can be read as one string.
bool br_is_text(br_bytes text);

typedef struct br_lines {
    char *next;
    uint32_t number; // Of the line last returned, from 1.
} br_lines;

// These cut the text up in place, and return NULL at its end.
char *br_next_line(br_lines *lines);
char *br_next_word(char **rest);

// What is left of a line, without the blanks and quotes round it. Names and paths may hold spaces.
char *br_trim(char *rest);

// Compares without regard to ASCII case. `word` may be NULL.
bool br_word_is(const char *word, const char *keyword);

// Reads a whole word as a finite number, with a point or a comma for decimals, whatever the locale. `word` may be NULL.
bool br_parse_number(const char *word, double *value);

#endif
