#include "scenes/units.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DEGREE (3.14159265358979323846 / 180)

enum { LONGEST_TEXT = 64 };

// A quantity's first unit is that of a bare number. Those marked as other spellings are left out of messages.
static const struct {
    const char *name;
    double size;
    quantity quantity;
    bool is_other_spelling;
} UNITS[] = {
    {"m", 1, LENGTH},
    {"cm", 0.01, LENGTH},
    {"mm", 0.001, LENGTH},
    {"km", 1000, LENGTH},
    {"ft", 0.3048, LENGTH},
    {"in", 0.0254, LENGTH},
    {"s", 1, TIME},
    {"ms", 0.001, TIME},
    {"min", 60, TIME},
    {"sec", 1, TIME, true},
    {"seconds", 1, TIME, true},
    {"m/s", 1, SPEED},
    {"km/h", 1 / 3.6, SPEED},
    {"mph", 0.44704, SPEED},
    {"ft/s", 0.3048, SPEED},
    {"kph", 1 / 3.6, SPEED, true},
    {"deg", DEGREE, ANGLE},
    {"rad", 1, ANGLE},
    {"°", DEGREE, ANGLE, true},
    {"degrees", DEGREE, ANGLE, true},
    {"deg/s", DEGREE, SPIN},
    {"rad/s", 1, SPIN},
    {"rpm", 6 * DEGREE, SPIN},
    {"°/s", DEGREE, SPIN, true},
    {"m/s2", 1, ACCELERATION},
    {"g", 9.81, ACCELERATION},
    {"m/s²", 1, ACCELERATION, true},
    {"m/s^2", 1, ACCELERATION, true},
    {"deg/s2", DEGREE, SPIN_UP},
    {"rad/s2", 1, SPIN_UP},
    {"deg/s²", DEGREE, SPIN_UP, true},
    {"rad/s²", 1, SPIN_UP, true},
    {"kg", 1, MASS},
    {"g", 0.001, MASS},
    {"t", 1000, MASS},
    {"lb", 0.45359237, MASS},
    {"MPa", 1e6, STRESS},
    {"kPa", 1e3, STRESS},
    {"Pa", 1, STRESS},
    {"GPa", 1e9, STRESS},
    {"Ns", 1, IMPULSE},
    {"kNs", 1000, IMPULSE},
    {"N", 1, FORCE},
    {"kN", 1000, FORCE},
    {"Nm", 1, TORQUE},
    {"kNm", 1000, TORQUE},
    {"N/m", 1, STIFFNESS},
    {"kN/m", 1000, STIFFNESS},
    {"rpm", 6 * DEGREE, REVS},
    {"rad/s", 1, REVS},
};
enum { UNIT_COUNT = sizeof UNITS / sizeof *UNITS };

unit_list units_of(quantity q) {
    unit_list list = {.bare = "", .bare_size = 1};
    for (size_t i = 0, length = 0; i < UNIT_COUNT; i++, length = strlen(list.text)) {
        if (UNITS[i].quantity != q || UNITS[i].is_other_spelling)
            continue;
        format_text(list.text + length, sizeof list.text - length, "%s%s", length ? ", " : "", UNITS[i].name);
        list.bare = length ? list.bare : UNITS[i].name;
        list.bare_size = length ? list.bare_size : UNITS[i].size;
    }
    return list;
}

// Drops spaces of any kind, and makes a typographer's minus plain. Digits that a space parts, as in "1 000", stay so.
static bool squeeze(const char *text, char out[LONGEST_TEXT]) {
    static const char *const SPACES[] = {" ", "\t", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89"},
                             MINUS[] = "\xe2\x88\x92";
    size_t length = 0;
    while (*text && length + 1 < LONGEST_TEXT) {
        size_t space = 0;
        for (size_t i = 0; i < sizeof SPACES / sizeof *SPACES; i++)
            space = strncmp(text, SPACES[i], strlen(SPACES[i])) == 0 ? strlen(SPACES[i]) : space;
        bool is_minus = strncmp(text, MINUS, strlen(MINUS)) == 0;
        if (!space || (length && strspn(text + space, "0123456789.")))
            out[length++] = (char)(space ? ' ' : is_minus ? '-' : *text);
        text += space ? space : is_minus ? strlen(MINUS) : 1;
    }
    out[length] = '\0';
    return !*text;
}

bool read_quantity(const char *text, quantity q, double *value) {
    char plain[LONGEST_TEXT], *unit;
    if (!squeeze(text, plain))
        return false;
    *value = strtod(plain, &unit);
    double size = *unit ? NAN : units_of(q).bare_size;
    for (size_t i = 0; i < UNIT_COUNT; i++)
        size = UNITS[i].quantity == q && strcasecmp(unit, UNITS[i].name) == 0 ? UNITS[i].size : size;
    *value *= size;
    return unit != plain && isfinite(*value);
}
