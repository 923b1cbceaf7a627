// brunt play. All that the player does to the world is written as an entry of a timeline, and fed to the scene as it
// runs. So a recording is an ordinary scene, and going back or changing a file is playing the same entries again.
#ifndef APP_SANDBOX_H
#define APP_SANDBOX_H

#include "play/lettering.h"
#include "play/window.h"
#include "scenes/footage.h"
#include "scenes/performance.h"

enum { LONGEST_LINE = 600, LONGEST_PLAY = 600 }; // bytes, and seconds

// The first seven are the set's weapons, in order.
typedef enum tool { TOOL_RIFLE = 3, TOOL_CANNON = 6, TOOL_THROW, TOOL_DRAG, TOOL_SELECT, TOOLS } tool;
enum { PROPS = 9 };

// The words of --as and of --quality.
typedef enum role { ROLE_AUTO, ROLE_STRUCTURE, ROLE_BODY, ROLE_CAR, ROLE_CHARACTER, ROLES } role;
typedef enum quality { QUALITY_AUTO, QUALITY_LOW, QUALITY_MEDIUM, QUALITY_HIGH } quality;

// One building and running of the set.
typedef struct production {
    session session;
    show show;
    performance run;
    footage footage;
    uint64_t stamp;        // Of all the files that it was read from.
    size_t warnings_seen;  // Of its session's.
    uint32_t shadow_age;   // In frames.
    uint32_t reloads_seen; // Of its assets.
} production;

// What the player did before one step: the JSON of a timeline entry, or else where the camera was.
typedef struct deed {
    uint32_t step;
    const char *text;
    brunt_camera camera;
} deed;

typedef struct viewpoint {
    vec3s target;
    float yaw, pitch, distance, fov;
    bool flies, is_directed; // The second follows the scene's own cuts.
} viewpoint;

typedef struct hand {
    tool tool;
    int x, y; // pixels
    bool is_down, is_firing, holds;
    double pressed_at; // s on the scene's clock
    float reach;       // m, to what it drags
    vec3s from, to;    // As last told.
    uint32_t thrown;
} hand;

typedef enum topic { TOPIC_NONE, TOPIC_SCENE, TOPIC_WEAPON, TOPIC_ACTOR } topic;

// One value of the panel, and where in which file it is kept.
typedef struct row {
    key key;
    int axis; // Of a vector.
    double values[3];
    const char *file, *inner;
    uint32_t begin;
} row;

enum { MOST_ROWS = 96 };

typedef struct panel {
    topic topic;
    uint32_t actor, row, row_count, first_shown;
    row rows[MOST_ROWS];
    char title[LONGEST_LINE];
    rect area;                   // Of the rows, as they were last drawn.
    char *undo_path, *undo_text; // The file as it last built, while an edit waits. No text is as on disk.
} panel;

enum { GAUGES = BRUNT_SYSTEMS + BRUNT_FACES, GAUGE_COLUMNS = 140 };

typedef struct gauges {
    float history[GAUGES][GAUGE_COLUMNS]; // ms, in a ring
    uint32_t column;                      // That is being filled.
    bool has_stepped;
    double section_totals[BRUNT_FACES]; // s, of all the rigs
    double step_ms, draw_ms;
} gauges;

typedef struct sandbox {
    session *session;
    window window;
    lettering lettering;
    brunt_renderer *renderer;
    rack rack;
    production *now;
    file_path set;                // The scene that is played. It is on the desk until it is saved.
    char player[BRUNT_NAME_SIZE]; // What the names of the set's weapons and props begin with.

    deed *deeds;
    uint32_t deed_count, deed_capacity;
    pool deed_memory;

    double clock; // s, that is shown
    float speed;
    bool is_paused, is_scrubbing, is_over;

    viewpoint eye;
    hand hand;
    bool with_shift; // As the key that is being acted on was pressed.
    uint32_t driven; // An actor's index, or BRUNT_NONE.
    float steer;
    panel panel;

    quality quality;
    bool chooses_quality, shows_help, shows_times, is_turning, is_panning;
    uint32_t views; // A bit for each brunt_debug_view.
    uint32_t drawn_size[3];
    gauges gauges;
    uint64_t frames;
    double frames_ms;

    double watched_at, edited_at; // ms
    uint64_t *shader_stamps;
    int exporter; // A child process, or 0.
    file_path exporting;

    char notice[LONGEST_LINE];
    bool is_bad_news;
    double noticed_at; // ms
} sandbox;

static inline show *show_of(const sandbox *b) {
    return &b->now->show;
}

static inline double step_length(const sandbox *b) {
    return 1.0 / show_of(b)->scene.physics.step_rate;
}

// s, that the simulation has come to.
static inline double present_of(const sandbox *b) {
    return b->now->run.step * step_length(b);
}

// play.c. Each shows on screen and on the terminal.
void tell(sandbox *b, const char *format, ...) PRINTF_LIKE(2, 3);
// Passes `well` on. If it is false, it tells of the session's error.
bool or_complain(sandbox *b, bool well);

// set.c
bool start_set(sandbox *b, const char *path);
// A scene replaces the set. A model, a vehicle or a ragdoll is added at a point, and a weapon goes in the hand.
bool drop_file(sandbox *b, const char *path, vec3s at);
// The selected actor becomes the next kind that it can be.
bool recast(sandbox *b);

// casting.c: the JSON of an actor that stands at a point. NULL on failure.
const char *cast_model(sandbox *b, const char *name, const settings *asked, vec3s at, pool *p);

// production.c
// Reads the set again, and plays the deeds up to a step. After a failure all is as it was.
bool rebuild(sandbox *b, uint32_t steps);
void close_production(production *p);
bool step_production(sandbox *b);
// Readies the scene for a deed. If the past is showing, what came after it is dropped.
bool take_over(sandbox *b);
// The format gives the members of the entry, but for its time.
bool do_deed(sandbox *b, const char *format, ...) PRINTF_LIKE(2, 3);
bool note_camera(sandbox *b);
// Starts again with nothing done.
bool reset(sandbox *b);

// clock.c
bool run_clock(sandbox *b, double seconds);
// Pauses, and moves so many steps either way.
bool nudge_clock(sandbox *b, int steps);
// Has the show draw from its takes or from the simulation, as the clock needs.
bool view_clock(sandbox *b);
bool is_in_past(const sandbox *b);
// Where the timeline is on screen, and the seconds that it spans.
rect timeline_area(const sandbox *b);
double timeline_span(const sandbox *b);

// watch.c
uint64_t stamp_production(const production *p);
void watch_files(sandbox *b);

// viewpoint.c
brunt_camera camera_of(const viewpoint *v);
void look_through(viewpoint *v, brunt_camera camera);
void turn_viewpoint(viewpoint *v, float right, float down); // rad
void pan_viewpoint(viewpoint *v, float right, float up);    // Shares of the picture's height.
void zoom_viewpoint(viewpoint *v, float notches);
void move_viewpoint(sandbox *b, float seconds);

// picking.c
typedef struct pick {
    vec3s eye, way, point;
    uint32_t actor; // BRUNT_NONE for none.
} pick;
// What lies under the pointer.
pick pick_at_hand(const sandbox *b);

// tools.c
const char *tool_name(const sandbox *b, tool which);
const entry *player_weapon(const sandbox *b, tool which);
bool press_tool(sandbox *b);
bool hold_tool(sandbox *b);
bool release_tool(sandbox *b);

// steering.c
// Gets into the selected car or the one nearest to the pointer, or gets out.
bool change_seats(sandbox *b);
bool steer_car(sandbox *b);

// panel.c
void select_topic(sandbox *b, topic which, uint32_t actor);
void select_next(sandbox *b, int way);
void fill_panel(sandbox *b);
void format_row(const row *r, char *name, char *value, size_t size);
bool change_row(sandbox *b, int notches);
// Builds with the edits that wait, or undoes them if that fails.
void apply_edits(sandbox *b);
bool save_edits(sandbox *b);

// recording.c
bool record_play(sandbox *b, bool exports);
// With `waits`, until it has ended.
void watch_export(sandbox *b, bool waits);

// bindings.c
typedef struct binding {
    const char *keys, *help; // For the screen. NULL if an earlier line covers it.
    SDL_Keycode key;
    bool with_control, repeats;
    bool (*act)(sandbox *b, int argument);
    int argument;
} binding;
// Ends with one that has neither help nor an act.
extern const binding BINDINGS[];

// input.c
void read_input(sandbox *b);

// picture.c
bool draw_picture(sandbox *b);

// gauges.c
void gauge_step(sandbox *b);
void gauge_frame(sandbox *b, double draw_ms);
void draw_times(sandbox *b);
void draw_damage_map(sandbox *b);

// hud.c
enum { INK_TEXT = 0xf0f2f4, INK_DIM = 0xa8b0b8, INK_ACCENT = 0xffc848, INK_BAD = 0xff8070, HUD_MARGIN = 8 };
void draw_backing(const sandbox *b, rect r);
void draw_hud(sandbox *b);
// At once, over the last picture, for work that takes a while.
void show_busy(sandbox *b, const char *text, double done);

#endif
