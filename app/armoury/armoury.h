// Weapons, effects and marker styles as JSON assets, which may hold or name one another. docs/assets.md has
// the formats.
#ifndef APP_ARMOURY_H
#define APP_ARMOURY_H

#include "key_table.h"

#include "brunt/render_effects.h"
#include "brunt/weapon.h"

#define WEAPON_FORMAT "brunt-weapon"
#define EFFECT_FORMAT "brunt-effect"
#define MARKER_FORMAT "brunt-marker"
#define MATTER_WORDS "unknown|concrete|brick|wood|glass|stone|ceramic|metal|flesh"

enum { ASSET_VERSION = 1 };

// The kinds of object in ASSET_KEYS.
enum { OF_WEAPON = 1, OF_EFFECT = 2, OF_EMITTER = 4, OF_MARKER = 8, OF_MARKER_LAYER = 16 };

extern const key_table ASSET_KEYS;

// A flipbook or a model that an asset names.
typedef struct artwork {
    char name[BRUNT_NAME_SIZE]; // It differs for each file, and for each edit of it.
    brunt_flipbook *book;
    brunt_model *model;
    const brunt_drawable *drawable; // While the film is open.
    struct artwork *next;
} artwork;

typedef struct own_effect {
    char name[BRUNT_NAME_SIZE]; // It stays the same when its file is edited.
    brunt_emitter emitters[BRUNT_MAX_EMITTERS];
    uint32_t count;
    struct own_effect *next;
} own_effect;

typedef struct watched_file {
    const char *path;
    uint64_t stamp;
    struct watched_file *next;
} watched_file;

// One reading of an asset, with all that it holds.
typedef struct edition {
    brunt_weapon_def weapon;
    artwork *model;
    char effect[BRUNT_NAME_SIZE];
    brunt_marker_style marker;
    own_effect *effects;
} edition;

typedef struct asset {
    unsigned kind;
    const node *reference;  // A standard name, a path, or the object itself.
    const edition *edition; // The last good one.
    watched_file *files;    // That the last attempt read, or tried to.
    uint32_t reloads, faults;
    struct asset *next;
} asset;

// Start from all zero but the session.
typedef struct armoury {
    session *session;
    asset *assets;
    artwork *artworks;
} armoury;

// assets.c
// NULL on failure.
asset *load_asset(armoury *a, unsigned kind, const node *reference);
// If any of its files has changed. A broken edit is a warning, and returns false.
bool reload_asset(armoury *a, asset *own);
bool define_effects(const edition *e, brunt_effects *effects, brunt_error *error);
void clear_armoury(armoury *a);

// One attempt at reading an asset.
typedef struct reader {
    armoury *armoury;
    edition *edition;
    watched_file *files;
    uint32_t depth;
} reader;

// The object that a reference holds or leads to. NULL on failure.
const node *open_asset(reader *r, const node *reference, const char *format);
bool is_standard_name(const node *reference);
// Returns the file's path, or NULL.
const char *watch_file(reader *r, const node *reference);
artwork *load_artwork(reader *r, const node *reference, bool is_model);

// effect_file.c: fills the effect's name, which is empty for "none".
bool read_effect(reader *r, const node *reference, char name[BRUNT_NAME_SIZE]);
bool read_marker_style(reader *r, const node *reference, brunt_marker_style *style);

// weapon_file.c
bool read_weapon(reader *r, const node *reference);

// listing.c
// A standard asset, as a file to edit.
bool print_asset(session *s);
// 0 if the file is none.
unsigned kind_of_asset(const node *file);
bool describe_asset_file(session *s, const node *file);

#endif
