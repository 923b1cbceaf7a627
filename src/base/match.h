// Names with wildcards.
#ifndef BR_MATCH_H
#define BR_MATCH_H

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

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

static inline bool br_starts_with(const char *text, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if ((text[i] >= 'A' && text[i] <= 'Z' ? text[i] - 'A' + 'a' : text[i]) != word[i])
            return false;
    return true;
}

// Whether a name holds any of some lower-case words, with "|" between them. It ignores case.
static inline bool br_mentions(const char *name, const char *words) {
    for (size_t length; (length = strcspn(words, "|")); words += length + (words[length] == '|'))
        for (const char *at = name; *at; at++)
            if (br_starts_with(at, words, length))
                return true;
    return false;
}

#endif
