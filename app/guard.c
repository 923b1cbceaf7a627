#include "guard.h"

#include "text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif

#define PATIENCE_NAME "BRUNT_PATIENCE"

// Processor time, so that a busy machine or a slow disk counts for nothing. There is as much again for each megabyte
// that the file has shown itself to hold, which is about a hundred times what a sound one takes.
static const double USUAL_PATIENCE = 10; // s
enum { TICKS_PER_SECOND = 50, KILO = 1024, FREE_KILOBYTES = 512 * KILO, MOST_GROWTH = 1000 };

enum { STATUS_BAD_INPUT = 1, STACK_SIZE = 64 * KILO };

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGVTALRM};
enum { SIGNAL_COUNT = sizeof SIGNALS / sizeof *SIGNALS };

typedef enum breakdown { CRASHED, SPUN, SWELLED, BREAKDOWNS } breakdown;

// A signal handler has no other way to reach these, and can format nothing.
static struct {
    guard_mode mode;
    const char *folder;
    int report_to;
    const char *line_start;
    brunt_error lines[BREAKDOWNS];
    double patience;
    long first_kilobytes;
    size_t held;
    volatile sig_atomic_t ticks, most_held_kilobytes;
} watch;

typedef struct handlers {
    struct sigaction actions[SIGNAL_COUNT];
    stack_t stack;
} handlers;

void set_guard(guard_mode mode) {
    watch.mode = mode;
}

void tidy_on_breakdown(const char *folder) {
    watch.folder = folder;
}

static void count_held(size_t bytes) {
    watch.held += bytes;
    if (watch.held / KILO > (size_t)watch.most_held_kilobytes && watch.held / KILO < SIG_ATOMIC_MAX)
        watch.most_held_kilobytes = (sig_atomic_t)(watch.held / KILO);
}

static void *allocate(void *user, size_t bytes) {
    (void)user;
    void *memory = malloc(bytes);
    count_held(memory ? bytes : 0);
    return memory;
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    watch.held -= bytes < watch.held ? bytes : watch.held;
    free(memory);
}

static const brunt_allocator COUNTING = {allocate, release};

static long peak_kilobytes(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return usage.ru_maxrss / KILO;
#else
    return usage.ru_maxrss;
#endif
}

static bool say_raw(const char *text) {
    return write(watch.report_to, text, strlen(text)) >= 0;
}

static _Noreturn void break_down(breakdown kind) {
    (void)(say_raw(watch.line_start) && say_raw(watch.lines[kind].message) && say_raw("\n"));
    if (watch.folder)
        rmdir(watch.folder);
    _exit(STATUS_BAD_INPUT);
}

static void on_signal(int number) {
    if (number != SIGVTALRM)
        break_down(CRASHED);
    double earned = watch.most_held_kilobytes;
    if (++watch.ticks > TICKS_PER_SECOND * watch.patience * (1 + earned / KILO))
        break_down(SPUN);
    if ((double)(peak_kilobytes() - watch.first_kilobytes) > FREE_KILOBYTES + MOST_GROWTH * earned)
        break_down(SWELLED);
}

static void write_lines(const char *path) {
    static const char *const DEEDS[BREAKDOWNS] = {"crashed on it", "never finished with it",
                                                  "took far more memory than it could need"};
    for (int kind = 0; kind < BREAKDOWNS; kind++)
        refuse(&watch.lines[kind], BRUNT_ERROR_FORMAT,
               "Cannot load \"%.300s\": a decoder %s, so it or a file that it names is damaged. Export it again%s.",
               path, DEEDS[kind], kind == CRASHED ? "" : ", or if it is sound, set " PATIENCE_NAME "=0");
}

static bool read_patience(brunt_error *error) {
    const char *text = getenv(PATIENCE_NAME);
    char *end = "";
    watch.patience = text && *text ? strtod(text, &end) : USUAL_PATIENCE;
    return (!*end && watch.patience >= 0) ||
           refuse(error, BRUNT_ERROR_ARGUMENT,
                  PATIENCE_NAME " is \"%.40s\". Give seconds, such as 2.5, or 0 for no limit.", text);
}

static void set_timer(bool runs) {
    const struct timeval tick = {0, runs ? 1000000 / TICKS_PER_SECOND : 0};
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){tick, tick}, NULL);
}

// On a stack of its own, since the usual crash is of a recursion that never ends.
static void start_watching(const char *path, handlers *before) {
    static char stack[STACK_SIZE];
    struct stat about;
    watch.held = 0;
    watch.ticks = watch.most_held_kilobytes = 0;
    count_held(stat(path, &about) == 0 ? (size_t)about.st_size : 0);
    watch.first_kilobytes = peak_kilobytes();
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, &before->stack);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigfillset(&action.sa_mask);
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(SIGNALS[i], &action, &before->actions[i]);
    set_timer(watch.patience > 0);
}

static void stop_watching(const handlers *before) {
    set_timer(false);
    (void)signal(SIGVTALRM, SIG_IGN); // Drops a last tick that is still on its way.
    for (int i = 0; i < SIGNAL_COUNT; i++)
        sigaction(SIGNALS[i], &before->actions[i], NULL);
    sigaltstack(&before->stack, NULL);
}

static void send_sanitizer_to(int file) {
#ifdef __SANITIZE_ADDRESS__
    __sanitizer_set_report_fd((void *)(intptr_t)file);
#else
    (void)file;
#endif
}

// An assertion or glibc would print lines of its own first. Returns the real standard error.
static int hush(void) {
    int real = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1),
        nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (real >= 0 && nowhere >= 0 && dup2(nowhere, STDERR_FILENO) >= 0)
        send_sanitizer_to(real);
    if (nowhere >= 0)
        close(nowhere);
    return real;
}

static void unhush(int real) {
    if (real < 0)
        return;
    dup2(real, STDERR_FILENO);
    send_sanitizer_to(STDERR_FILENO);
    close(real);
}

// With no pipe `to_parent`, a breakdown is told on standard error, over any progress bar.
static void *decode_watched(decoder *decode, const char *path, const void *options, int to_parent, brunt_error *error) {
    handlers before;
    watch.line_start = to_parent >= 0 ? "" : isatty(STDERR_FILENO) ? "\r\033[Kbrunt: " : "brunt: ";
    int real = hush();
    watch.report_to = to_parent >= 0 ? to_parent : real;
    start_watching(path, &before);
    void *result = decode(path, options, &COUNTING, error);
    stop_watching(&before);
    unhush(real);
    return result;
}

// Where no child can be had, the file is taken on trust.
static bool survives_in_child(decoder *decode, const char *path, const void *options, brunt_error *error) {
    int ends[2], status = 0;
    if (pipe(ends) != 0)
        return true;
    pid_t child = fork();
    if (child == 0) {
        watch.folder = NULL;
        decode_watched(decode, path, options, ends[1], NULL);
        _exit(0);
    }
    close(ends[1]);
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    char line[sizeof error->message] = "";
    bool has_line = read(ends[0], line, sizeof line - 1) > 0;
    close(ends[0]);
    line[strcspn(line, "\n")] = '\0';
    return !status || refuse(error, BRUNT_ERROR_FORMAT, "%s", has_line ? line : watch.lines[CRASHED].message);
}

void *decode_guarded(decoder *decode, const char *path, const void *options, brunt_error *error) {
    if (watch.mode == GUARD_OFF || is_built_in(path))
        return decode(path, options, &(brunt_allocator){0}, error);
    write_lines(path);
    bool may_go_on =
        read_patience(error) && (watch.mode == GUARD_ENDS || survives_in_child(decode, path, options, error));
    return may_go_on ? decode_watched(decode, path, options, -1, error) : NULL;
}
