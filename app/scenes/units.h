// Numbers with units, such as "56 km/h".
#ifndef APP_UNITS_H
#define APP_UNITS_H

#include "text.h"

typedef enum quantity {
    PLAIN,
    LENGTH,
    TIME,
    SPEED,
    ANGLE,
    SPIN,
    ACCELERATION,
    SPIN_UP,
    MASS,
    STRESS,
    IMPULSE,
    FORCE,
    TORQUE,
    STIFFNESS,
    REVS
} quantity;

// The result is in SI units and radians. A bare number is too, except that angles are in degrees, revs in rpm and
// stress in MPa.
bool read_quantity(const char *text, quantity q, double *value);

// Such as "m/s, km/h, kph, mph or ft/s". The first is that of a bare number. Empty for PLAIN.
typedef struct unit_list {
    char text[96];
    const char *bare;
    double bare_size;
} unit_list;

unit_list units_of(quantity q);

#endif
