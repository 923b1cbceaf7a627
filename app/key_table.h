// Files whose keys are the fields of the library's own structs, read and written from one table.
#ifndef APP_KEY_TABLE_H
#define APP_KEY_TABLE_H

#include "scenes/keys.h"
#include "session.h"

#define FIELD_NUMBER(type, name, quantity, least, most)                                                                \
    KEY_NUMBER, offsetof(type, name), quantity, 0, least, most, NULL, ""
#define FIELD_VECTOR(type, name, quantity, most) KEY_VECTOR, offsetof(type, name), quantity, 0, -(most), most, NULL, ""
#define FIELD_COUNT(type, name, most) KEY_COUNT, offsetof(type, name), PLAIN, 0, 0, most, NULL, ""
#define FIELD_CHOICE(type, name, words) KEY_CHOICE, offsetof(type, name), PLAIN, 0, 0, 0, words, ""
#define FIELD_FLAG(type, name) KEY_FLAG, offsetof(type, name), PLAIN, 0, 0, 1, NULL, ""
#define BY_HAND(kind) kind, 0, PLAIN, 0, 0, 0, NULL, ""

// A kind of object is a bit, and the first is the file's own.
typedef struct key_table {
    const key *keys;
    const char *const *kind_names;
    const char *manual;
    unsigned sparse_kinds; // Whose zeros are not written.
} key_table;

// Errors and memory are the session's.
bool read_fields(const key_table *table, session *s, const node *object, unsigned kind, void *target);
// `names` are the keys that it cannot do without, with NULL after them.
bool needs_fields(const key_table *table, session *s, const node *object, unsigned kind, const char *const *names);
bool read_own_name(session *s, const node *object, char name[BRUNT_NAME_SIZE], bool is_taken);

// Rounded, for people to edit. Returns `object`.
json_object *put_fields(const key_table *table, json_object *object, unsigned kind, const void *source);
float rounded_field(const key *k, float value);

// Checks the format, and takes the "model" and "nodes" for the session's settings.
bool read_source(const node *file, const char *format, int version, session *s);
void put_source(const session *s, const char *folder, json_object *file);

// As "guesses", and as lines unless `s` is NULL. A file keeps the notes of the guess that first made it.
void report_notes(session *s, const node *file, const char *const *notes, uint32_t count, json_object *report);

// Among names that lie `stride` bytes apart; or BRUNT_NONE with an error, which may be NULL.
uint32_t find_name(const char *first, size_t stride, uint32_t count, const node *name, const char *what,
                   brunt_error *error);

#endif
