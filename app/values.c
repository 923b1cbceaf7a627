// An option's value, from text and back. The program never sets a locale, so numbers always have a decimal point.
#include "settings.h"

#include "scenes/units.h"
#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    double metres;
} UNITS[] = {{"", 1}, {"m", 1}, {"cm", 0.01}, {"mm", 0.001}};

static const double KM_H = 3.6; // For one m/s.

static const char *skip_spaces(const char *text) {
    return text + strspn(text, " \t");
}

static bool in_range(const option *o, double value) {
    return fabs(value) <= 1e30 && (float)value >= (float)o->least && (float)value <= (float)o->most;
}

static bool read_number(const char **text, double *value) {
    char *end;
    *value = strtod(*text, &end);
    bool read = end != *text;
    *text = skip_spaces(end);
    return read;
}

static bool read_whole(const char *text, uint64_t *value) {
    char *end;
    errno = 0;
    *value = strtoull(text, &end, 10);
    if (*end == '.') // Scripts write 5 as 5.0.
        end += 1 + strspn(end + 1, "0");
    return isdigit((unsigned char)*text) && !errno && !*skip_spaces(end);
}

static bool read_length(const option *o, const char *text, float *field) {
    double value;
    if (strcasecmp(text, "auto") == 0) {
        *field = BRUNT_AUTO;
        return true;
    }
    if (!read_number(&text, &value))
        return false;
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        if (strcmp(text, UNITS[i].name) == 0 && in_range(o, value * UNITS[i].metres)) {
            *field = (float)(value * UNITS[i].metres);
            return true;
        }
    }
    return false;
}

// A bare number is in km/h, as on a speedometer.
static bool read_speed(const option *o, const char *text, float *field) {
    double value, bare;
    if (!read_quantity(text, SPEED, &value))
        return false;
    value = read_quantity(text, PLAIN, &bare) ? bare / KM_H : value;
    *field = in_range(o, value) ? (float)value : *field;
    return in_range(o, value);
}

bool read_metres(const char *text, float *metres) {
    return read_length(&(option){.least = 1e-7, .most = 1e6}, text, metres) && *metres > 0;
}

// Moves past a unit, if there is one.
static double read_unit(const char **text) {
    size_t length = strspn(*text, "cm");
    for (size_t i = 0; i < sizeof UNITS / sizeof *UNITS; i++) {
        if (strlen(UNITS[i].name) == length && strncmp(*text, UNITS[i].name, length) == 0) {
            *text = skip_spaces(*text + length);
            return UNITS[i].metres;
        }
    }
    return 1;
}

static bool read_triple(const option *o, const char *text, triple *field) {
    double v[3];
    for (int i = 0; i < 3; i++)
        if (!read_number(&text, &v[i]) || !in_range(o, v[i] *= o->kind == OPTION_POINT ? read_unit(&text) : 1) ||
            *text++ != (i < 2 ? ',' : '\0'))
            return false;
    *field = (triple){true, {(float)v[0], (float)v[1], (float)v[2]}};
    return true;
}

static float linear_from_srgb(unsigned long byte) {
    double c = (double)(byte & 0xff) / 255;
    return (float)(c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4));
}

static bool read_hex_color(const char *text, triple *field) {
    text += *text == '#';
    if (strlen(text) != 6 || strspn(text, "0123456789abcdefABCDEF") != 6)
        return false;
    unsigned long rgb = strtoul(text, NULL, 16);
    *field = (triple){true, {linear_from_srgb(rgb >> 16), linear_from_srgb(rgb >> 8), linear_from_srgb(rgb)}};
    return true;
}

// Returns the word's length, which is 0 past the last.
static size_t choice_at(const option *o, uint32_t index, const char **word) {
    for (*word = o->value_name; index > 0 && **word; index--) {
        *word += strcspn(*word, "|");
        *word += **word == '|';
    }
    return strcspn(*word, "|");
}

static bool read_choice(const option *o, const char *text, uint32_t *field) {
    const char *word;
    size_t length;
    for (uint32_t i = 0; (length = choice_at(o, i, &word)) > 0; i++) {
        if (strlen(text) == length && strncasecmp(text, word, length) == 0) {
            *field = i;
            return true;
        }
    }
    return false;
}

static bool set_scalar(const option *o, const char *text, void *field, brunt_error *error) {
    const char *rest = text;
    uint64_t whole;
    double number;
    if (o->kind == OPTION_SEED)
        return read_whole(text, field) ||
               refuse(error, BRUNT_ERROR_ARGUMENT, "needs a whole number from 0, not \"%s\".", text);
    const char *or_auto = o->kind == OPTION_AMOUNT || o->kind == OPTION_SHARE ? "auto or " : "";
    if (*or_auto && strcasecmp(text, "auto") == 0) {
        if (o->kind == OPTION_AMOUNT)
            *(uint32_t *)field = 0;
        else
            *(float *)field = BRUNT_AUTO;
        return true;
    }
    if (o->kind == OPTION_COUNT || o->kind == OPTION_AMOUNT) {
        if (!read_whole(text, &whole) || (double)whole < o->least || (double)whole > o->most)
            return refuse(error, BRUNT_ERROR_ARGUMENT, "needs %sa whole number from %.0f to %.0f, not \"%s\".", or_auto,
                          o->least, o->most, text);
        *(uint32_t *)field = (uint32_t)whole;
        return true;
    }
    if (!read_number(&rest, &number) || *rest || !in_range(o, number))
        return refuse(error, BRUNT_ERROR_ARGUMENT, "needs %sa number from %g to %g, not \"%s\".%s", or_auto, o->least,
                      o->most, text, *rest == ',' ? " Write decimals with a point." : "");
    *(float *)field = (float)number;
    return true;
}

bool set_option(settings *s, const option *o, const char *text, brunt_error *error) {
    void *field = (char *)s + o->offset;
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    s->given[o - OPTIONS] = true;
    switch (o->kind) {
    case OPTION_FLAG:
        *(bool *)field = strcmp(text, "true") == 0;
        return *(bool *)field || strcmp(text, "false") == 0 ||
               refuse(error, bad, "needs true or false, not \"%s\".", text);
    case OPTION_PATH:
    case OPTION_TEXT:
        *(const char **)field = text;
        return *text || refuse(error, bad, "needs a %s.", o->kind == OPTION_PATH ? "path" : "value");
    case OPTION_CHOICE:
        return read_choice(o, text, field) || refuse(error, bad, "needs one of %s, not \"%s\".", o->value_name, text);
    case OPTION_LENGTH:
        return read_length(o, text, field) ||
               refuse(error, bad, "needs auto, or a length from %g to %g m such as 0.02 or 20mm, not \"%s\".", o->least,
                      o->most, text);
    case OPTION_SPEED:
        return read_speed(o, text, field) ||
               refuse(error, bad, "needs a speed from 0 to %g km/h, such as 56km/h or 35mph, not \"%s\".",
                      KM_H * o->most, text);
    case OPTION_POINT:
        return read_triple(o, text, field) ||
               refuse(error, bad, "needs three numbers %s, not \"%s\".",
                      o->least > 0 ? "above 0, such as 4,2,1" : "such as 0,1.5,-2", text);
    case OPTION_COLOR:
        return read_triple(o, text, field) || read_hex_color(text, field) ||
               refuse(error, bad, "needs three numbers from 0 to 1, or a colour such as '#a08060', not \"%s\".", text);
    default:
        return set_scalar(o, text, field, error);
    }
}

void format_option(const settings *s, const option *o, char text[OPTION_TEXT_SIZE]) {
    const void *field = (const char *)s + o->offset;
    const triple *three = field;
    const char *word = "";
    text[0] = '\0';
    if (o->kind == OPTION_FLAG) {
        format_text(text, OPTION_TEXT_SIZE, "%s", *(const bool *)field ? "true" : "false");
    } else if (o->kind == OPTION_SPEED) {
        format_text(text, OPTION_TEXT_SIZE, "%gkm/h", KM_H * *(const float *)field);
    } else if (o->kind == OPTION_SEED) {
        format_text(text, OPTION_TEXT_SIZE, "%" PRIu64, *(const uint64_t *)field);
    } else if (o->kind == OPTION_AMOUNT && !*(const uint32_t *)field) {
        format_text(text, OPTION_TEXT_SIZE, "auto");
    } else if (o->kind == OPTION_COUNT || o->kind == OPTION_AMOUNT) {
        format_text(text, OPTION_TEXT_SIZE, "%" PRIu32, *(const uint32_t *)field);
    } else if (o->kind == OPTION_CHOICE) {
        int length = (int)choice_at(o, *(const uint32_t *)field, &word);
        format_text(text, OPTION_TEXT_SIZE, "%.*s", length, word);
    } else if (o->kind == OPTION_NUMBER || o->kind == OPTION_LENGTH || o->kind == OPTION_SHARE) {
        float value = *(const float *)field;
        format_text(text, OPTION_TEXT_SIZE, "%s",
                    value == BRUNT_AUTO && o->kind != OPTION_NUMBER ? "auto" : shortest(value).text);
    } else if ((o->kind == OPTION_POINT || o->kind == OPTION_COLOR) && three->given) {
        format_text(text, OPTION_TEXT_SIZE, "%s,%s,%s", shortest(three->value.x).text, shortest(three->value.y).text,
                    shortest(three->value.z).text);
    }
}
