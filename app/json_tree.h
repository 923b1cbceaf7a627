// JSON as people write it, read into a tree in which every value knows its file and line. json-c keeps neither.
#ifndef APP_JSON_TREE_H
#define APP_JSON_TREE_H

#include "text.h"

// Memory that is freed all at once. Start from all zero.
typedef struct pool {
    struct pool_block *blocks;
} pool;

// Zeroed. NULL, with an error, if memory runs out.
void *pool_alloc(pool *p, size_t count, size_t size, brunt_error *error);
char *pool_text(pool *p, const char *text, brunt_error *error);
// `from` is left empty.
void pool_adopt(pool *p, pool *from);
void pool_free(pool *p);

typedef enum node_kind { NODE_NULL, NODE_WORD, NODE_TEXT, NODE_LIST, NODE_OBJECT } node_kind;

typedef struct node {
    node_kind kind;
    const char *text; // Of a string, or of a word: a number, true or false. Otherwise what it is, such as "a list".
    const char *key;  // Within an object.
    const struct node *first, *next;
    uint32_t count;
    const char *file;
    uint32_t line;
    uint32_t begin, end; // Of the value, in bytes of what read_text_file gives.
} node;

typedef struct blob {
    uint8_t *bytes;
    size_t size;
} blob;

// Its bytes are NULL on failure.
blob read_blob(const char *path, pool *memory, brunt_error *error);

// As UTF-8. NULL on failure.
const char *read_text_file(const char *path, pool *memory, brunt_error *error);

// It takes comments, trailing commas, any line ending, and UTF-8 or UTF-16 with a byte order mark. NULL on failure.
const node *read_json(const char *path, pool *memory, brunt_error *error);

// Likewise for text that is in memory, as if it were the file `path`.
const node *parse_json(const char *text, const char *path, pool *memory, brunt_error *error);

// NULL if `object` is NULL or no object, or lacks the key, or has null for it.
const node *member(const node *object, const char *key);

// Fills the error with the value's file and line, and then the message. Returns false.
bool mistake(const node *at, brunt_error *error, const char *format, ...) PRINTF_LIKE(3, 4);

// Checks a file's "format" and "version".
bool check_format(const node *file, const char *format, int version, brunt_error *error);

// A path as its file means it. Built-in names stay as they are. NULL on failure.
const char *locate_path(const node *value, pool *p, brunt_error *error);

#endif
