#include "import/text.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { CONTROL_Z = 0x1a, MAX_EXPONENT = 1000 };

void br_buffer_add(br_arena *arena, br_buffer *buffer, const void *bytes, size_t size) {
    if (!size)
        return;
    BR_RESERVE(arena, *buffer, size);
    memcpy(buffer->at + buffer->count, bytes, size);
    buffer->count += (uint32_t)size;
}

void br_buffer_print(br_arena *arena, br_buffer *buffer, const char *format, ...) {
    // Most lines fit at the first try.
    for (size_t room = 128;;) {
        BR_RESERVE(arena, *buffer, room);
        va_list arguments;
        va_start(arguments, format);
        int written = vsnprintf(buffer->at + buffer->count, room, format, arguments);
        va_end(arguments);
        size_t length = written > 0 ? (size_t)written : 0;
        if (length < room) {
            buffer->count += (uint32_t)length;
            return;
        }
        room = length + 1;
    }
}

void br_buffer_number(br_arena *arena, br_buffer *buffer, double value) {
    uint32_t start = buffer->count;
    br_buffer_print(arena, buffer, "%.12g", value);
    char *comma = memchr(buffer->at + start, ',', buffer->count - start);
    if (comma)
        *comma = '.';
}

static char *put_utf8(char *out, uint32_t code) {
    static const uint8_t LEADS[] = {0x00, 0xc0, 0xe0, 0xf0};
    int extra = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(LEADS[extra] | code >> (6 * extra));
    while (extra--)
        *out++ = (char)(0x80 | (code >> (6 * extra) & 0x3f));
    return out;
}

static bool is_surrogate(uint32_t code) {
    return code >= 0xd800 && code < 0xe000;
}

// Takes one character: a valid sequence, or else one byte.
static uint32_t take_character(const uint8_t **text) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000};
    const uint8_t *at = (*text)++;
    int extra = at[0] >= 0xf8 ? 0 : (at[0] >= 0xc0) + (at[0] >= 0xe0) + (at[0] >= 0xf0);
    uint32_t code = at[0] & (0x3fu >> extra);
    for (int i = 1; i <= extra; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return at[0];
        code = code << 6 | (at[i] & 0x3f);
    }
    if (!extra || code < LEAST[extra] || code > 0x10ffff || is_surrogate(code))
        return at[0];
    *text += extra;
    return code;
}

char *br_valid_name(br_arena *arena, const char *name) {
    char *valid = BR_NEW(arena, char, 2 * strlen(name) + 1), *out = valid;
    for (const uint8_t *in = (const uint8_t *)name; *in;) {
        uint32_t code = take_character(&in);
        out = put_utf8(out, code < ' ' || (code >= 0x7f && code < 0xa0) ? ' ' : code);
    }
    *out = '\0';
    return valid;
}

void br_replace_invalid_utf8(char *text) {
    while (*text) {
        const uint8_t *next = (const uint8_t *)text;
        uint32_t code = take_character(&next);
        size_t size = (size_t)(next - (const uint8_t *)text);
        if (code >= 0x80 && size == 1)
            *text = '?';
        text += size;
    }
}

static br_bytes from_utf16(br_arena *arena, br_bytes file) {
    size_t high = file.at[0] == 0xff ? 1 : 0;
    char *text = BR_NEW(arena, char, file.size / 2 * 3 + 1), *out = text;
    uint32_t lead = 0;
    for (size_t i = 2; i + 1 < file.size; i += 2) {
        uint32_t unit = (uint32_t)file.at[i + high] << 8 | file.at[i + 1 - high];
        if (!is_surrogate(unit))
            out = put_utf8(out, unit);
        else if (unit >= 0xdc00 && lead)
            out = put_utf8(out, 0x10000 + ((lead - 0xd800) << 10) + (unit - 0xdc00));
        lead = is_surrogate(unit) && unit < 0xdc00 ? unit : 0;
    }
    return (br_bytes){(uint8_t *)text, (size_t)(out - text)};
}

br_bytes br_plain_text(br_arena *arena, br_bytes file) {
    if (file.size >= 2 && (memcmp(file.at, "\xff\xfe", 2) == 0 || memcmp(file.at, "\xfe\xff", 2) == 0))
        file = from_utf16(arena, file);
    else if (file.size >= 3 && memcmp(file.at, "\xef\xbb\xbf", 3) == 0)
        file = (br_bytes){file.at + 3, file.size - 3};
    while (file.size && (file.at[file.size - 1] == 0 || file.at[file.size - 1] == CONTROL_Z))
        file.size--;
    file.at[file.size] = 0;
    return file;
}

bool br_is_text(br_bytes text) {
    return !memchr(text.at, 0, text.size);
}

char *br_next_line(br_lines *lines) {
    char *line = lines->next;
    if (!*line)
        return NULL;
    char *end = line + strcspn(line, "\r\n");
    // A CRLF file that went through a text-mode writer again ends its lines in CR CR LF.
    size_t returns = strspn(end, "\r");
    lines->next = end + (end[returns] == '\n' ? returns + 1 : *end != '\0');
    lines->number++;
    *end = '\0';
    return line;
}

// How many bytes the blank at `text` takes, or 0. No-break spaces arrive with text pasted from the web.
static size_t blank_size(const char *text) {
    if (text[0] == '\xc2' && text[1] == '\xa0')
        return 2;
    return text[0] == ' ' || (text[0] >= '\t' && text[0] <= '\r');
}

static char *skip_blanks(char *text) {
    while (blank_size(text))
        text += blank_size(text);
    return text;
}

char *br_next_word(char **rest) {
    char *word = skip_blanks(*rest), *end = word;
    while (*end && !blank_size(end))
        end++;
    *rest = end + blank_size(end);
    *end = '\0';
    return *word ? word : NULL;
}

char *br_trim(char *rest) {
    char *start = skip_blanks(rest), *end = start;
    for (char *c = start; *c; c = skip_blanks(c + 1))
        end = c + 1;
    if (end - start >= 2 && *start == '"' && end[-1] == '"' && !memchr(start + 1, '"', (size_t)(end - start - 2))) {
        start++;
        end--;
    }
    *end = '\0';
    return start;
}

static int lower_case(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool br_word_is(const char *word, const char *keyword) {
    if (!word)
        return false;
    while (*word && lower_case(*word) == lower_case(*keyword)) {
        word++;
        keyword++;
    }
    return !*word && !*keyword;
}

static double take_sign(const char **text) {
    double sign = **text == '-' ? -1 : 1;
    *text += **text == '-' || **text == '+';
    return sign;
}

// Appends the digits at `text` to `value`, and returns how many there were.
static int take_digits(const char **text, double *value) {
    int count = 0;
    for (; **text >= '0' && **text <= '9' && count < MAX_EXPONENT; ++*text, count++)
        *value = *value * 10 + (**text - '0');
    return count;
}

bool br_parse_number(const char *word, double *value) {
    if (!word)
        return false;
    double sign = take_sign(&word), digits = 0, exponent = 0, power = 1;
    int whole = take_digits(&word, &digits), decimals = 0;
    if (*word == '.' || *word == ',') {
        word++;
        decimals = take_digits(&word, &digits);
    }
    if (lower_case(*word) == 'e') {
        word++;
        double exponent_sign = take_sign(&word);
        if (!take_digits(&word, &exponent))
            return false;
        exponent = exponent_sign * fmin(exponent, MAX_EXPONENT);
    }
    int shift = (int)exponent - decimals;
    for (int i = shift < 0 ? -shift : shift; i > 0; i--)
        power *= 10;
    double size = shift < 0 ? digits / power : digits * power;
    if (*word || whole + decimals == 0 || !(size <= FLT_MAX))
        return false;
    *value = sign * size;
    return true;
}
