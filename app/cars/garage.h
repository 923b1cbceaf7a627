// A car's model and its vehicle, from a guess and whatever a vehicle.json lays over it. docs/vehicle-file.md has the
// format.
#ifndef APP_GARAGE_H
#define APP_GARAGE_H

#include "key_table.h"

#include "brunt/rig.h"

#include <cglm/struct.h>

#define VEHICLE_FORMAT "brunt-vehicle"
enum { VEHICLE_VERSION = 1, MOST_PROPS = 16 };

typedef struct prop {
    const char *path;
    brunt_vec3 position;
    brunt_model *model;
    uint32_t part;
} prop;

typedef struct garage {
    session *workshop; // Has the car's own model, and takes errors and memory.
    const node *file;  // NULL for a guess alone.
    brunt_vehicle_guess *guess;
    brunt_vehicle_def def;
    uint8_t *parts; // The def's `triangle_parts`.
    prop props[MOST_PROPS];
    uint32_t prop_count;
    brunt_model model; // With the props.
    brunt_vehicle *vehicle;
} garage;

// garage.c

// The model that a file names, for `workshop->settings`.
bool name_model(const node *file, session *workshop);
// Loads the model and makes the def. With no file, it takes `scale`, `up` and `forward` from the settings as hints.
bool rig_car(garage *g);
// A helicopter needs none.
bool lacks_wheels(const brunt_vehicle_guess *guess);
bool build_vehicle(garage *g);
void clear_garage(garage *g);
// The guess's notes, as lines and as "guesses".
void report_guess(session *s, const garage *g, json_object *report);
// By name, or BRUNT_NONE with an error, which may be NULL.
uint32_t find_part(const brunt_vehicle_def *def, const node *name, brunt_error *error);
uint32_t find_sensor(const brunt_vehicle_def *def, const node *name, brunt_error *error);

// vehicle_keys.c
enum { OF_VEHICLE = 1, OF_HANDLING = 2, OF_WHEEL = 4, OF_PART = 8, OF_SENSOR = 16, OF_LINK = 32, OF_TRIGGER = 64 };
extern const key_table VEHICLE_TABLE;

// vehicle_read.c
bool read_vehicle(garage *g);

// vehicle_write.c. Paths in it start from `folder`.
json_object *describe_vehicle(const garage *g, const char *folder);

// selection.c: which triangles a part has.
bool read_selection(garage *g, const node *object, uint32_t part);
void describe_selection(const garage *g, uint32_t part, json_object *object);
// From the car's frame to the model's space, without its scale and origin.
mat3s axes_of(const brunt_vehicle_def *def);

// props.c
bool add_props(garage *g);

#endif
