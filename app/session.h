// One run of a command: its settings, what it has made so far, and what it tells the user.
#ifndef APP_SESSION_H
#define APP_SESSION_H

#include "json_tree.h"
#include "settings.h"
#include "text.h"

#include "brunt/interior.h"
#include "brunt/threads.h"

#include <json.h>
#include <limits.h>

typedef struct session {
    settings settings;
    brunt_error error;
    const char *scene_path; // NULL unless the settings came from a scene.
    pool memory;            // Keeps what is read from JSON files.
    struct recipe *recipe;

    brunt_thread_pool *pool;
    brunt_tasks tasks;
    brunt_model *model;
    brunt_fractured *fractured;
    brunt_repair_def repair;
    uint32_t *sheer_materials;

    // What the steps leave for later.
    double cut_ms;
    brunt_interior_def interior;
    brunt_layer layers[BRUNT_MAX_LAYERS];
    bool hairlines, keep_embedded;
    bool is_skinned;      // The model is a character.
    bool simulates;       // The command is a smash.
    brunt_model *dressed; // The model, with the materials that the pieces are shown in.

    json_object *report, *warnings;
    bool bar_showing;
    double bar_time;
} session;

bool open_session(session *s);

// Prints the error or, if asked, the report, and frees everything. After an interruption it does not return.
void close_session(session *s, bool succeeded);

// Frees the model, its pieces, its recipe and its memory.
void clear_session(session *s);

// Another model, in the units and axes of the main one unless it is built in. NULL on failure.
brunt_model *load_beside(session *s, const char *path);

// A line of the summary, on standard output, unless --quiet or --json.
void say(session *s, const char *format, ...) PRINTF_LIKE(2, 3);

// Goes in the report, and to standard error unless --quiet.
void warn(session *s, const char *format, ...) PRINTF_LIKE(2, 3);

// Moves the bar, if there is a terminal. Returns false, with the error set, once the user has interrupted.
bool show_progress(session *s, const char *stage, double done);

// From here on Ctrl-C makes show_progress fail, so that the command can tidy up. A second one ends the program.
void catch_interruptions(void);

double now_ms(void);

#endif
