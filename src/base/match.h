// Names with wildcards.
#ifndef BR_MATCH_H
#define BR_MATCH_H

#include <stdbool.h>
#include <stddef.h>

// `*` stands for any text. Only the latest one need ever take more of it.
static inline bool br_matches(const char *pattern, const char *text) {
    const char *star = NULL, *retry = text;
    while (*text) {
        if (*pattern == '*') {
            star = ++pattern;
            retry = text;
        } else if (*pattern == *text) {
            pattern++;
            text++;
        } else if (star) {
            pattern = star;
            text = ++retry;
        } else {
            return false;
        }
    }
    while (*pattern == '*')
        pattern++;
    return !*pattern;
}

#endif
