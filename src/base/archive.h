// Saving and loading by one description. Each br_keep call writes a value, or reads it, so the two cannot drift apart.
//
// Numbers are little-endian, with no padding. What does not pass a check abandons the work, in either direction: a
// state that was saved can be loaded. A layout is a released format, so a change needs a new `version` to branch on.
#ifndef BR_ARCHIVE_H
#define BR_ARCHIVE_H

#include "base/array.h"
#include "base/vec.h"
#include "brunt/hit.h"
#include "brunt/physics.h"

typedef struct br_archive {
    br_arena *arena; // A root under a trap, which also serves as scratch.
    bool is_loading;
    // Loading, for objects of the host's: read and check all, but store nothing.
    bool is_rehearsal;
    uint32_t version;
    const uint8_t *in;
    uint8_t *out; // Writing goes on past its `size`, to measure.
    size_t size, at;
    BR_ARRAY(void *) owners; // The arenas of what the load has made.
    br_reserve *reserve;     // That each of those is given.

    // For the layers above.
    const struct brunt_state_def *def;
    brunt_physics *physics;
    const char *stand_in; // The noun for something of the host's that a load has taken, though it is set up otherwise.
    uint8_t *claims;      // For each body and then each joint, whether something owns it.
} br_archive;

// `what` is a noun, for the message.
_Noreturn void br_archive_fail(br_archive *a, const char *what);
static inline void br_expect(br_archive *a, bool holds, const char *what) {
    if (!holds)
        br_archive_fail(a, what);
}

// Takes the result of a check, or of a call that makes something. It passes a lack of memory on as that.
void br_expect_success(br_archive *a, bool succeeded, const brunt_error *error);

// For an object that a load has just made, and that lives in a root arena of its own. Allocations in that now fail as
// the archive does, and br_end_archive frees it if the load has failed.
void br_archive_own(br_archive *a, br_arena *root);
void br_end_archive(br_archive *a, bool succeeded);

void br_keep_bytes(br_archive *a, void *bytes, size_t size);
// Bytes that stay where they are. Returns where those are in the input, or `bytes` when saving.
const void *br_keep_span(br_archive *a, const void *bytes, size_t *size);

// A number below a limit; and one that may be BRUNT_NONE too.
uint32_t br_kept_below(br_archive *a, uint32_t value, uint64_t limit, const char *what);
uint32_t br_kept_or_none(br_archive *a, uint32_t value, uint32_t limit, const char *what);
// A count of items that each take at least so many bytes, which keeps a damaged one from asking for much memory.
uint32_t br_kept_count(br_archive *a, uint32_t count, size_t least_bytes);
bool br_kept_flag(br_archive *a, bool flag);

#define BR_KEEP_BELOW(a, field, limit) ((field) = br_kept_below(a, (uint32_t)(field), limit, "index or kind"))

// Loading, it leaves so many zeroed items.
#define BR_KEEP_COUNT(a, arena, array, least_bytes)                                                                    \
    do {                                                                                                               \
        uint32_t kept_count = br_kept_count(a, (array).count, least_bytes);                                            \
        if ((a)->is_loading) {                                                                                         \
            (array).at = br_alloc_filled(arena, kept_count, sizeof *(array).at, 0);                                    \
            (array).count = (array).capacity = kept_count;                                                             \
        }                                                                                                              \
    } while (0)

void br_keep_indices(br_archive *a, br_arena *arena, br_indices *list, uint32_t limit);

// No float may be NaN. Only these two may be infinite.
void br_keep_endless_float(br_archive *a, float *value);
void br_keep_endless_double(br_archive *a, double *value);

// Anything that is made of floats alone.
void br_keep_floats(br_archive *a, void *floats, size_t bytes);
#define BR_KEEP_FLOATS(a, thing) br_keep_floats(a, &(thing), sizeof(thing))

// Four-byte words that are mostly as in `usual`, or zero if that is NULL, as they must all be before a load.
void br_keep_changes(br_archive *a, void *words, const void *usual, size_t bytes, bool are_floats);

void br_keep_flag(br_archive *a, bool *value);
void br_keep_byte(br_archive *a, uint8_t *value);
void br_keep_word(br_archive *a, uint32_t *value);
void br_keep_long(br_archive *a, uint64_t *value);
void br_keep_float(br_archive *a, float *value);
void br_keep_double(br_archive *a, double *value);
void br_keep_vec3(br_archive *a, brunt_vec3 *value);
void br_keep_vec(br_archive *a, br_vec *value);
// Of unit length, or else all zero, as one that has never been set is.
void br_keep_quat(br_archive *a, brunt_quat *value);
void br_keep_pose(br_archive *a, brunt_pose *value);
// It may be empty.
void br_keep_box(br_archive *a, brunt_box *value);
void br_keep_body_state(br_archive *a, brunt_body_state *value);
// These ids may be stale.
void br_keep_actor_id(br_archive *a, brunt_actor_id *value);
void br_keep_body_id(br_archive *a, brunt_body_id *value);
void br_keep_shape_id(br_archive *a, brunt_shape_id *value);

// clang-format off
#define BR_KEEP_1(a, field) _Generic(&(field),                                                                         \
    bool *: br_keep_flag, uint8_t *: br_keep_byte, uint32_t *: br_keep_word, uint64_t *: br_keep_long,                 \
    float *: br_keep_float, double *: br_keep_double, brunt_vec3 *: br_keep_vec3, br_vec *: br_keep_vec,               \
    brunt_quat *: br_keep_quat, brunt_pose *: br_keep_pose, brunt_box *: br_keep_box,                                  \
    brunt_body_state *: br_keep_body_state, brunt_actor_id *: br_keep_actor_id, brunt_body_id *: br_keep_body_id,      \
    brunt_shape_id *: br_keep_shape_id)(a, &(field))
// clang-format on
#define BR_KEEP_2(a, b, c) BR_KEEP_1(a, b), BR_KEEP_1(a, c)
#define BR_KEEP_3(a, b, c, d) BR_KEEP_2(a, b, c), BR_KEEP_1(a, d)
#define BR_KEEP_4(a, b, c, d, e) BR_KEEP_3(a, b, c, d), BR_KEEP_1(a, e)
#define BR_KEEP_5(a, b, c, d, e, f) BR_KEEP_4(a, b, c, d, e), BR_KEEP_1(a, f)
#define BR_KEEP_6(a, b, c, d, e, f, g) BR_KEEP_5(a, b, c, d, e, f), BR_KEEP_1(a, g)
#define BR_SEVENTH(a, b, c, d, e, f, g, ...) g

// Up to six fields, each by its type.
#define BR_KEEP(a, ...)                                                                                                \
    (BR_SEVENTH(__VA_ARGS__, BR_KEEP_6, BR_KEEP_5, BR_KEEP_4, BR_KEEP_3, BR_KEEP_2, BR_KEEP_1, 0)(a, __VA_ARGS__))

// One of the host's assets, from an array of pointers. `print` is a hash of its form, which must be the same at a load.
// `tuning` is one of the numbers that only change how it behaves, so a state outlives a game's rebalancing.
typedef struct br_asset_list {
    const void *pointers;
    uint32_t count;
    uint64_t (*print)(const void *asset);
    uint64_t (*tuning)(const void *asset);
    const char *noun;
} br_asset_list;
const void *br_kept_asset(br_archive *a, const void *asset, br_asset_list list);

#endif
