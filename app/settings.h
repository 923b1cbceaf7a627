// Everything that the command line or a scene can say, and the one table that describes it to both.
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "brunt/base.h"

enum { COMMAND_SMASH = 1, COMMAND_FRACTURE = 2, COMMAND_RUN = 4, COMMAND_INFO = 8 };

// Three numbers that may be left out.
typedef struct triple {
    bool given;
    brunt_vec3 value;
} triple;

typedef struct settings {
    const char *input, *output, *video;
    uint64_t seed;
    uint32_t threads;
    bool json, quiet, help, no_preview;

    float scale;
    uint32_t up;
    triple interior_color;

    float thickness;
    uint32_t open_shells;

    uint32_t pieces, pattern, hull_points;
    float density, crumb_size;

    triple impact;
    float force, frame_rate, duration, friction, life_size;
    bool no_pile;
    uint32_t vat_encoding;
} settings;

settings default_settings(void);

typedef enum option_kind {
    OPTION_FLAG,   // bool
    OPTION_PATH,   // const char *
    OPTION_SEED,   // uint64_t
    OPTION_COUNT,  // uint32_t
    OPTION_CHOICE, // uint32_t, the place of a word in `value_name`
    OPTION_NUMBER, // float
    OPTION_LENGTH, // float, in metres. It may be typed with a unit, or as "auto".
    OPTION_POINT,  // triple
    OPTION_COLOR   // triple, from 0 to 1
} option_kind;

typedef struct option {
    const char *name;       // On the command line after "--". A scene's key has "_" for "-".
    const char *value_name; // For a choice, its words with "|" between them.
    const char *help;
    size_t offset;
    double least, most;
    option_kind kind;
    unsigned commands;
    bool in_scene; // It changes the result, so scene.json records it.
} option;

// Ends with an entry that has no name.
extern const option OPTIONS[];

// Takes "-" and "_" as the same. `length` is the name's. NULL if there is none.
const option *find_option(const char *name, size_t length);

// Parses `text` into the option's field. The error says what would be right, and leaves naming the option to the
// caller.
bool set_option(settings *s, const option *o, const char *text, brunt_error *error);

enum { OPTION_TEXT_SIZE = 80 };

// The field as text that set_option reads back exactly. It is empty for a triple or a path that was not given.
void format_option(const settings *s, const option *o, char text[OPTION_TEXT_SIZE]);

#endif
