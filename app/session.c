#include "session.h"

#include "loading.h"
#include "report.h"

#include "brunt/import.h"

#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { REPORT_VERSION = 1, BAR_WIDTH = 30, LONGEST_MESSAGE = 2 * PATH_MAX };
static const double BAR_INTERVAL_MS = 50;

static volatile sig_atomic_t interruption;

double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void note_interruption(int number) {
    interruption = number;
}

void catch_interruptions(void) {
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESETHAND | SA_RESTART}, before;
    sigemptyset(&action.sa_mask);
    // A signal that the shell has us ignore, as under nohup, stays ignored.
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (sigaction(numbers[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN)
            sigaction(numbers[i], &action, NULL);
}

static void clear_bar(session *s) {
    if (s->bar_showing)
        (void)fputs("\r\033[K", stderr);
    s->bar_showing = false;
}

bool show_progress(session *s, const char *stage, double done) {
    if (interruption)
        return refuse(&s->error, BRUNT_ERROR_CANCELLED, "Interrupted. Nothing was written.");
    bool due = done == 0 || now_ms() - s->bar_time > BAR_INTERVAL_MS;
    if (due && !s->settings.quiet && isatty(STDERR_FILENO)) {
        char bar[BAR_WIDTH + 1] = {0};
        for (int i = 0; i < BAR_WIDTH; i++)
            bar[i] = i < done * BAR_WIDTH ? '#' : '.';
        (void)fprintf(stderr, "\r\033[K%-11s [%s] %3.0f%%", stage, bar, 100 * done);
        s->bar_showing = true;
        s->bar_time = now_ms();
    }
    return true;
}

void say(session *s, const char *format, ...) {
    if (s->settings.quiet || s->settings.json)
        return;
    char line[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    clear_bar(s);
    print_line(stdout, "%s", line);
    (void)fflush(stdout);
}

void warn(session *s, const char *format, ...) {
    char line[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    json_object_array_add(s->warnings, json_text(line));
    clear_bar(s);
    if (!s->settings.quiet)
        print_line(stderr, "brunt: warning: %s", line);
}

brunt_model *load_beside(session *s, const char *path) {
    brunt_import_def def = brunt_import_def_default();
    if (!is_built_in(path)) {
        def.scale = s->settings.scale;
        def.up = (brunt_up)s->settings.up;
    }
    return load_noted_model(path, &def, &s->error);
}

bool open_session(session *s) {
    s->report = json_object_new_object();
    s->warnings = json_object_new_array();
    if (!s->report || !s->warnings)
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    put_text(s->report, "format", "brunt-report");
    put_count(s->report, "version", REPORT_VERSION);
    put(s->report, "warnings", json_object_get(s->warnings));
    s->pool = brunt_thread_pool_create(s->settings.threads, &s->error);
    s->tasks = brunt_thread_pool_tasks(s->pool);
    return s->pool;
}

void clear_session(session *s) {
    free(s->recipe);
    brunt_model_destroy(s->dressed);
    brunt_fractured_destroy(s->fractured);
    brunt_model_destroy(s->model);
    free(s->sheer_materials);
    pool_free(&s->memory);
}

void close_session(session *s, bool succeeded) {
    clear_bar(s);
    if (!succeeded)
        print_line(stderr, "brunt: %s", s->error.message);
    else if (s->settings.json)
        puts(json_as_text(s->report));
    json_object_put(s->report);
    json_object_put(s->warnings);
    clear_session(s);
    brunt_thread_pool_destroy(s->pool);
    // Ending by the signal tells a calling script to stop too.
    if (interruption && !succeeded)
        (void)raise(interruption);
}
