// Lists that arrive as text: in an option, with commas between the items, or in a file of points.
#ifndef APP_LISTS_H
#define APP_LISTS_H

#include "brunt/base.h"

// Free each list afterwards, even after a failure. NULL text is an empty list.
typedef struct word_list {
    const char **words; // With no spaces at their ends.
    uint32_t count;
} word_list;

bool split_words(const char *text, word_list *list, brunt_error *error);

// `name` is the option's, for messages. The result is to be freed.
bool read_indices(const char *text, const char *name, uint32_t **indices, uint32_t *count, brunt_error *error);
bool read_boxes(const char *text, const char *name, brunt_box **boxes, uint32_t *count, brunt_error *error);

// Three numbers to a point, with anything that JSON, CSV or plain columns put between them.
bool read_points(const char *path, brunt_vec3 **points, uint32_t *count, brunt_error *error);

#endif
