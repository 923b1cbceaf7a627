// Everything that vehicle.json can say, in one table for its reader and its writer. vehicle.h explains each.
#include "cars/garage.h"

#define FAR 100 // m
#define NUMBER(type, name, quantity, least, most) KEY_NUMBER, offsetof(type, name), quantity, 0, least, most, NULL, ""
#define VECTOR(type, name, quantity, most) KEY_VECTOR, offsetof(type, name), quantity, 0, -(most), most, NULL, ""
#define COUNT(type, name, most) KEY_COUNT, offsetof(type, name), PLAIN, 0, 0, most, NULL, ""
#define CHOICE(type, name, words) KEY_CHOICE, offsetof(type, name), PLAIN, 0, 0, 0, words, ""
#define FLAG(type, name) KEY_FLAG, offsetof(type, name), PLAIN, 0, 0, 1, NULL, ""
#define BY_HAND(kind) kind, 0, PLAIN, 0, 0, 0, NULL, ""

// clang-format off
const key VEHICLE_KEYS[] = {
    {"format", OF_VEHICLE, BY_HAND(KEY_OTHER)},
    {"version", OF_VEHICLE, BY_HAND(KEY_OTHER)},
    {"model", OF_VEHICLE | OF_PART, BY_HAND(KEY_OTHER)},
    {"nodes", OF_VEHICLE | OF_PART, BY_HAND(KEY_LIST)},
    {"triangle_count", OF_VEHICLE, BY_HAND(KEY_OTHER)},
    {"guesses", OF_VEHICLE, BY_HAND(KEY_LIST)},
    {"scale", OF_VEHICLE, NUMBER(brunt_vehicle_def, scale, PLAIN, 1e-9, 1e9)},
    {"forward", OF_VEHICLE, VECTOR(brunt_vehicle_def, forward, PLAIN, 1e6)},
    {"up", OF_VEHICLE, VECTOR(brunt_vehicle_def, up, PLAIN, 1e6)},
    {"origin", OF_VEHICLE, VECTOR(brunt_vehicle_def, origin, PLAIN, 1e7)},
    {"mass", OF_VEHICLE, NUMBER(brunt_vehicle_def, mass, MASS, 0.01, 1e6)},
    {"center", OF_VEHICLE, VECTOR(brunt_vehicle_def, center, LENGTH, FAR)},
    {"friction", OF_VEHICLE, NUMBER(brunt_vehicle_def, friction, PLAIN, 0, 10)},
    {"protect_cabin", OF_VEHICLE, FLAG(brunt_vehicle_def, protect_cabin)},
    {"cabin_min", OF_VEHICLE, VECTOR(brunt_vehicle_def, cabin.min, LENGTH, FAR)},
    {"cabin_max", OF_VEHICLE, VECTOR(brunt_vehicle_def, cabin.max, LENGTH, FAR)},
    {"seed", OF_VEHICLE, COUNT(brunt_vehicle_def, seed, UINT32_MAX)},
    {"paint", OF_VEHICLE, COUNT(brunt_vehicle_def, paint, BRUNT_MAX_MATERIALS)},
    {"exterior_medium", OF_VEHICLE, NUMBER(brunt_vehicle_def, exterior_levels[0], LENGTH, 0, 1e6)},
    {"exterior_coarse", OF_VEHICLE, NUMBER(brunt_vehicle_def, exterior_levels[1], LENGTH, 0, 1e6)},
    {"interior_medium", OF_VEHICLE, NUMBER(brunt_vehicle_def, interior_levels[0], LENGTH, 0, 1e6)},
    {"interior_coarse", OF_VEHICLE, NUMBER(brunt_vehicle_def, interior_levels[1], LENGTH, 0, 1e6)},
    {"handling", OF_VEHICLE, BY_HAND(KEY_OBJECT)},
    {"wheels", OF_VEHICLE, BY_HAND(KEY_LIST)},
    {"parts", OF_VEHICLE | OF_TRIGGER, BY_HAND(KEY_LIST)},
    {"sensors", OF_VEHICLE, BY_HAND(KEY_LIST)},
    {"map", OF_VEHICLE, BY_HAND(KEY_LIST)},
    {"events", OF_VEHICLE, BY_HAND(KEY_LIST)},

    {"torque", OF_HANDLING, NUMBER(brunt_handling, torque, TORQUE, 0, 1e6)},
    {"idle", OF_HANDLING, NUMBER(brunt_handling, idle, REVS, 0, 1e4)},
    {"redline", OF_HANDLING, NUMBER(brunt_handling, redline, REVS, 1, 1e5)},
    {"gears", OF_HANDLING, BY_HAND(KEY_LIST)},
    {"shift_time", OF_HANDLING, NUMBER(brunt_handling, shift_time, TIME, 0, 10)},
    {"braking", OF_HANDLING, NUMBER(brunt_handling, braking, ACCELERATION, 0, 1000)},
    {"grip", OF_HANDLING, NUMBER(brunt_handling, grip, PLAIN, 0, 10)},
    {"cornering", OF_HANDLING, NUMBER(brunt_handling, cornering, PLAIN, 0.1, 1000)},
    {"load_sensitivity", OF_HANDLING, NUMBER(brunt_handling, load_sensitivity, PLAIN, 0, 0.5)},
    {"travel", OF_HANDLING, NUMBER(brunt_handling, travel, LENGTH, 1e-4, 5)},
    {"frequency", OF_HANDLING, NUMBER(brunt_handling, frequency, PLAIN, 0.1, 5)},
    {"damping", OF_HANDLING, NUMBER(brunt_handling, damping, PLAIN, 0, 10)},
    {"anti_roll", OF_HANDLING, NUMBER(brunt_handling, anti_roll, PLAIN, 0, 5)},
    {"drag", OF_HANDLING, NUMBER(brunt_handling, drag, PLAIN, 0, 1000)},
    {"drift_spin", OF_HANDLING, NUMBER(brunt_handling, drift_spin, REVS, 0.1, 1e6)},
    {"assists", OF_HANDLING, FLAG(brunt_handling, assists)},

    {"part", OF_WHEEL, BY_HAND(KEY_OTHER)},
    {"center", OF_WHEEL, VECTOR(brunt_wheel, center, LENGTH, FAR)},
    {"radius", OF_WHEEL, NUMBER(brunt_wheel, radius, LENGTH, 1e-3, 10)},
    {"width", OF_WHEEL, NUMBER(brunt_wheel, width, LENGTH, 0, 10)},
    {"modelled_turn", OF_WHEEL, NUMBER(brunt_wheel, modelled_turn, ANGLE, -1.5, 1.5)},
    {"steer", OF_WHEEL, NUMBER(brunt_wheel, steer, ANGLE, -1.4, 1.4)},
    {"drive", OF_WHEEL, NUMBER(brunt_wheel, drive, PLAIN, 0, 1000)},
    {"brake", OF_WHEEL, NUMBER(brunt_wheel, brake, PLAIN, 0, 1000)},
    {"handbrake", OF_WHEEL, NUMBER(brunt_wheel, handbrake, PLAIN, 0, 10)},

    {"name", OF_PART | OF_SENSOR, BY_HAND(KEY_OTHER)},
    {"kind", OF_PART, CHOICE(brunt_car_part, kind,
                             "body|interior|ignored|wheel|door|bonnet|boot|bumper|mirror|lamp|glass|grille|prop")},
    {"parent", OF_PART, BY_HAND(KEY_OTHER)},
    {"hinge", OF_PART, VECTOR(brunt_car_part, hinge, LENGTH, FAR)},
    {"axis", OF_PART, VECTOR(brunt_car_part, axis, PLAIN, 1e6)},
    {"swing", OF_PART, NUMBER(brunt_car_part, swing, ANGLE, 0, 3)},
    {"mass", OF_PART, NUMBER(brunt_car_part, mass, MASS, 0, 1e6)},
    {"strength", OF_PART, NUMBER(brunt_car_part, strength, FORCE, 0, 1e15)},
    {"weakening", OF_PART, NUMBER(brunt_car_part, weakening, LENGTH, 0, 1e6)},
    {"shards", OF_PART, COUNT(brunt_car_part, shards, BRUNT_MAX_CAR_PARTS)},
    {"materials", OF_PART, BY_HAND(KEY_LIST)},
    {"triangles", OF_PART, BY_HAND(KEY_OTHER)},
    {"within", OF_PART, BY_HAND(KEY_LIST)},
    {"position", OF_PART, BY_HAND(KEY_LIST)},

    {"face", OF_SENSOR, CHOICE(brunt_sensor, face, FACE_WORDS)},
    {"min", OF_SENSOR, VECTOR(brunt_sensor, patch.min, LENGTH, FAR)},
    {"max", OF_SENSOR, VECTOR(brunt_sensor, patch.max, LENGTH, FAR)},
    {"yield", OF_SENSOR, NUMBER(brunt_sensor, slider.yield, FORCE, 0, 1e15)},
    {"hardening", OF_SENSOR, NUMBER(brunt_sensor, slider.hardening, STIFFNESS, 0, 1e15)},
    {"travel", OF_SENSOR, NUMBER(brunt_sensor, slider.travel, LENGTH, 0, FAR)},

    {"action", OF_TRIGGER, CHOICE(brunt_trigger, action, ACTION_WORDS)},
    {"sensor", OF_LINK | OF_TRIGGER, BY_HAND(KEY_OTHER)},
    {"face", OF_LINK, CHOICE(brunt_link, face, FACE_WORDS)},
    {"min", OF_LINK, VECTOR(brunt_link, patch.min, LENGTH, FAR)},
    {"max", OF_LINK, VECTOR(brunt_link, patch.max, LENGTH, FAR)},
    {"gain", OF_LINK, NUMBER(brunt_link, gain, PLAIN, 0, 10)},

    {"distance", OF_TRIGGER, NUMBER(brunt_trigger, distance, LENGTH, 0, FAR)},
    {"rotation", OF_TRIGGER, NUMBER(brunt_trigger, rotation, ANGLE, 0, 3.1415927)},
    {"shots", OF_TRIGGER, COUNT(brunt_trigger, shots, 1e9)},
    {"chance", OF_TRIGGER, NUMBER(brunt_trigger, chance, PLAIN, 0, 1)},
    {0},
};
// clang-format on

const char *vehicle_kind_name(unsigned kind) {
    static const char *const NAMES[] = {"a vehicle", "\"handling\"",      "a wheel", "a part",
                                        "a sensor",  "a line of the map", "an event"};
    size_t bit = 0;
    while (!(kind >> bit & 1))
        bit++;
    return NAMES[bit];
}
