#include "base/error.h"

#include <stdio.h>
#include <string.h>

const char *brunt_version(void) {
    return BRUNT_VERSION;
}

bool br_error_list(brunt_error *error, brunt_status code, const char *format, va_list arguments) {
    if (!error)
        return false;
    error->code = code;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    // Messages quote names from users' files, which must not break the line or drive a terminal.
    for (char *c = error->message; *c; c++)
        if ((unsigned char)*c < ' ' || *c == '\x7f')
            *c = ' ';
    return false;
}

bool br_error(brunt_error *error, brunt_status code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    br_error_list(error, code, format, arguments);
    va_end(arguments);
    return false;
}

bool br_succeed(brunt_error *error) {
    if (error) {
        error->code = BRUNT_OK;
        error->message[0] = '\0';
    }
    return true;
}

bool br_read_def(void *def, const void *given, const char *type_name, brunt_error *error) {
    if (!given)
        return true;
    uint32_t known_size, given_size;
    memcpy(&known_size, def, sizeof known_size);
    memcpy(&given_size, given, sizeof given_size);
    if (given_size <= sizeof given_size || given_size > known_size || given_size % sizeof given_size)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The %s has a size of %u. Start from %s_default(), with headers no newer than the library.",
                        type_name, given_size, type_name);
    memcpy(def, given, given_size);
    return true;
}
