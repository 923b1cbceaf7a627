// Everything that the command line or a scene can say, and the one table that describes it to both.
#ifndef APP_SETTINGS_H
#define APP_SETTINGS_H

#include "brunt/base.h"

enum {
    COMMAND_SMASH = 1,
    COMMAND_FRACTURE = 2,
    COMMAND_RUN = 4,
    COMMAND_INFO = 8,
    COMMAND_CRASH = 16,
    COMMAND_SHOOT = 32,
    COMMAND_PYRO = 64,
    COMMAND_PLAY = 128
};

// Three numbers that may be left out.
typedef struct triple {
    bool given;
    brunt_vec3 value;
} triple;

// The steps of a recipe.
enum { STEP_CUT = 1, STEP_ANCHOR = 2, STEP_CLUSTER = 4, STEP_SURFACE = 8, STEP_EMBED = 16 };

enum { MOST_OPTIONS = 160 };

// The fields are in the order of OPTIONS, which explains each, but for the flags, which pack better at the end.
typedef struct settings {
    bool given[MOST_OPTIONS]; // By place in OPTIONS
    const char *input, *output, *recipe, *nodes;

    float scale, thickness;
    uint32_t up, open_shells;

    uint32_t material, pieces, pattern, rings, spokes, clumps, bond, levels;
    const char *sites, *only;
    triple impact, axis, slices, brick_size;
    float variability, stretch, crumb_size;

    const char *cutter;
    triple cutter_at, cutter_turn;
    float cutter_size;

    float noise, noise_size, gap, interior_tile;
    uint32_t noise_detail, interior;
    triple interior_color;

    float density, hull_tolerance;
    triple strength;
    uint32_t hulls, hull_points;

    float ground_height;
    const char *anchor_box, *anchor_nodes, *anchor_pieces;

    uint32_t clusters, cluster_levels;
    float cluster_size, elongation;
    triple cluster_axis;

    uint32_t atlas, atlas_size;
    const char *layers, *layers_under;
    float depth_range, edge_range;

    uint32_t embed;
    const char *embed_model;
    float embed_spacing, embed_length, embed_diameter, embed_cover;
    triple embed_axis;

    float force, friction, life_size, frame_rate, duration;
    uint32_t vat_encoding, engine, vat_layout;

    float speed;
    uint32_t into, forward, hits;
    const char *clip, *at;

    uint32_t grid, frames, side;
    float fuel, buoyancy, vorticity, cooling, soot;

    const char *picture, *video;
    uint32_t show;
    float explode;
    triple view;

    const char *cache;

    uint32_t role, quality;
    const char *window, *weapon, *shaders;

    uint64_t seed;
    uint32_t threads, physics;
    const char *depfile, *restore;
    float save_at; // s

    bool anchor_ground, anchor_release, recluster, hairlines, embed_all, no_pile, pad, html, limp;
    bool no_preview, no_cache, real_time, paused, asset, schema, json, quiet, help;
} settings;

settings default_settings(void);

typedef enum option_kind {
    OPTION_FLAG,    // bool
    OPTION_HEADING, // Starts a group in the help, and has no field.
    OPTION_PATH,    // const char *
    OPTION_TEXT,    // const char *. In JSON it may be an array, whose items get commas between them.
    OPTION_SEED,    // uint64_t
    OPTION_COUNT,   // uint32_t
    OPTION_AMOUNT,  // uint32_t, which may be typed as "auto" for 0.
    OPTION_CHOICE,  // uint32_t, the place of a word in `value_name`
    OPTION_NUMBER,  // float
    OPTION_SHARE,   // float, which may be typed as "auto".
    OPTION_LENGTH,  // float, in metres. It may be typed with a unit, or as "auto".
    OPTION_SPEED,   // float, in m/s. It is typed with a unit, or in km/h.
    OPTION_POINT,   // triple
    OPTION_COLOR    // triple, from 0 to 1
} option_kind;

// When scene.json records an option. It must, if the option changes the result.
typedef enum recording { NEVER, ALWAYS, IF_GIVEN } recording;

typedef struct option {
    const char *name;       // On the command line after "--". A scene's key has "_" for "-".
    const char *value_name; // For a choice, its words with "|" between them.
    const char *help;
    size_t offset;
    double least, most;
    option_kind kind;
    unsigned commands;
    recording in_scene;
    unsigned steps; // The steps of a recipe that take it.
} option;

// Ends with an entry that has no name.
extern const option OPTIONS[];

// Takes "-" and "_" as the same. `length` is the name's. NULL if there is none.
const option *find_option(const char *name, size_t length);

// Whether the user set the option, as against its having its default.
bool was_given(const settings *s, const char *name);

// Whether the user set any option that only this kind of step takes.
bool asks_for_step(const settings *s, unsigned step);

// A length above 0, such as "0.02" or "20mm".
bool read_metres(const char *text, float *metres);

// Parses `text` into the option's field. The error says what would be right, and leaves naming the option to the
// caller.
bool set_option(settings *s, const option *o, const char *text, brunt_error *error);

enum { OPTION_TEXT_SIZE = 80 };

// The field as text that set_option reads back exactly. It is empty for a triple that was not given, a path or a text.
void format_option(const settings *s, const option *o, char text[OPTION_TEXT_SIZE]);

#endif
