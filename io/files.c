#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool cannot(const char *verb, const char *path, int cause, brunt_error *error) {
    return br_error(error, BRUNT_ERROR_FILE, "Cannot %s \"%s\": %s. Check the path%s.", verb, path, strerror(cause),
                    cause == ENOSPC || cause == EFBIG ? " and free some disk space" : " and its permissions");
}

bool br_read_file(br_arena *arena, const char *path, br_bytes *bytes, brunt_error *error) {
    struct stat about;
    if (stat(path, &about) != 0)
        return cannot("read", path, errno, error);
    if (!S_ISREG(about.st_mode))
        return br_error(error, BRUNT_ERROR_FILE, "\"%s\" is %s. Name a file.", path,
                        S_ISDIR(about.st_mode) ? "a folder" : "not a plain file");
    // Allocated before the file is open, so that a jump leaks nothing.
    uint8_t *data = BR_NEW(arena, uint8_t, (size_t)about.st_size + 1);
    FILE *file = fopen(path, "rb");
    if (!file)
        return cannot("read", path, errno, error);
    size_t size = fread(data, 1, (size_t)about.st_size, file);
    int cause = ferror(file) ? errno : 0;
    (void)fclose(file);
    if (cause)
        return cannot("read", path, cause, error);
    data[size] = 0;
    *bytes = (br_bytes){data, size};
    return br_succeed(error);
}

char *br_format(br_arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = (size_t)(length > 0 ? length : 0) + 1;
    char *text = BR_ZEROED(arena, char, size);
    va_start(arguments, format);
    (void)vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

// Returns 0 or an errno, and closes the file either way.
static int write_and_close(int file, const uint8_t *bytes, size_t size) {
    int cause = 0;
    while (size && !cause) {
        ssize_t written = write(file, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            cause = errno;
        }
    }
    return close(file) != 0 && !cause ? errno : cause;
}

bool brunt_write_file(const char *path, const void *bytes, size_t size, brunt_error *error) {
    if (!path || (size && !bytes))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "brunt_write_file needs a path and bytes.");
    // Renaming over a device or a pipe would replace it.
    struct stat about;
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode))
        return br_error(error, BRUNT_ERROR_FILE, "\"%s\" exists and is not a plain file. Choose another name.", path);
    char partial[PATH_MAX];
    if (snprintf(partial, sizeof partial, "%s.%ld.part", path, (long)getpid()) >= (int)sizeof partial)
        return cannot("write", path, ENAMETOOLONG, error);
    int file = open(partial, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return cannot("write", path, errno, error);
    int cause = write_and_close(file, bytes, size);
    if (!cause && rename(partial, path) != 0)
        cause = errno;
    if (!cause)
        return br_succeed(error);
    unlink(partial);
    return cannot("write", path, cause, error);
}

bool brunt_make_folder(const char *path, brunt_error *error) {
    char prefix[PATH_MAX];
    size_t length = path ? strlen(path) : 0;
    if (length == 0 || length >= sizeof prefix)
        return br_error(error, BRUNT_ERROR_FILE, "The folder's name is empty or too long. Choose another.");
    for (size_t end = 1; end <= length; end++) {
        if (end < length && path[end] != '/')
            continue;
        memcpy(prefix, path, end);
        prefix[end] = '\0';
        if (mkdir(prefix, 0777) != 0 && errno != EEXIST)
            return cannot("make the folder", prefix, errno, error);
    }
    struct stat about;
    if (stat(path, &about) != 0 || !S_ISDIR(about.st_mode))
        return br_error(error, BRUNT_ERROR_FILE, "\"%s\" exists and is not a folder. Choose another name.", path);
    return br_succeed(error);
}
