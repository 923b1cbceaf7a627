#include "base/archive.h"

#include "base/checksum.h"

#include <string.h>

// Far past anything that a simulation reaches, and small enough that products of a few do not overflow a float.
#define FARTHEST 1e9
#define UNIT_DRIFT 0.05
enum { DIGIT_BITS = 7, MORE = 1 << DIGIT_BITS, WORD = sizeof(uint32_t) };

void br_archive_fail(br_archive *a, const char *what) {
    if (a->is_loading)
        br_fail(a->arena, BRUNT_ERROR_FORMAT, "The state is damaged: it has a bad %s. Use another copy of it.", what);
    br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
            "The world cannot be saved, as it has a bad %s. Remove what has run away, and no body that is Brunt's.",
            what);
}

void br_expect_success(br_archive *a, bool succeeded, const brunt_error *error) {
    if (succeeded)
        return;
    if (error->code == BRUNT_ERROR_MEMORY || !a->is_loading)
        br_fail(a->arena, error->code, "%s", error->message);
    br_fail(a->arena, BRUNT_ERROR_FORMAT, "The state is damaged. Use another copy of it. %.400s", error->message);
}

// There is always room for one more, so that nothing is made and then forgotten.
void br_archive_own(br_archive *a, br_arena *root) {
    a->owners.at[a->owners.count++] = root;
    root->trap = a->arena->trap;
    root->reserve = a->reserve;
    BR_RESERVE(a->arena, a->owners, 1);
}

void br_end_archive(br_archive *a, bool succeeded) {
    for (uint32_t i = 0; i < a->owners.count; i++) {
        br_arena *root = a->owners.at[i];
        root->trap = NULL;
        if (!succeeded)
            br_close_owner(root);
    }
    br_arena_close(a->arena);
}

static const uint8_t *take(br_archive *a, size_t size) {
    br_expect(a, size <= a->size - a->at, "length");
    return a->in + (a->at += size) - size;
}

static void put(br_archive *a, const void *bytes, size_t size) {
    if (size && a->at + size <= a->size)
        memcpy(a->out + a->at, bytes, size);
    a->at += size;
}

void br_keep_bytes(br_archive *a, void *bytes, size_t size) {
    if (!a->is_loading)
        put(a, bytes, size);
    else if (size)
        memcpy(bytes, take(a, size), size);
}

const void *br_keep_span(br_archive *a, const void *bytes, size_t *size) {
    uint64_t length = *size;
    br_keep_long(a, &length);
    if (!a->is_loading) {
        put(a, bytes, *size);
        return bytes;
    }
    br_expect(a, length <= a->size, "length");
    return take(a, *size = (size_t)length);
}

// Seven bits to a byte, lowest first.
void br_keep_long(br_archive *a, uint64_t *value) {
    uint64_t rest = *value, sum = 0;
    for (uint32_t shift = 0;; shift += DIGIT_BITS, rest >>= DIGIT_BITS) {
        uint8_t digit = (uint8_t)(rest % MORE + (rest >= MORE ? MORE : 0));
        br_expect(a, shift < 8 * sizeof sum, "number");
        br_keep_byte(a, &digit);
        sum |= (uint64_t)(digit % MORE) << shift;
        if (digit < MORE)
            break;
    }
    *value = sum;
}

void br_keep_byte(br_archive *a, uint8_t *value) {
    br_keep_bytes(a, value, 1);
}

uint32_t br_kept_below(br_archive *a, uint32_t value, uint64_t limit, const char *what) {
    uint64_t wide = value;
    br_keep_long(a, &wide);
    br_expect(a, wide < limit, what);
    return (uint32_t)wide;
}

uint32_t br_kept_or_none(br_archive *a, uint32_t value, uint32_t limit, const char *what) {
    return br_kept_below(a, value + 1, limit + (uint64_t)1, what) - 1;
}

uint32_t br_kept_count(br_archive *a, uint32_t count, size_t least_bytes) {
    br_keep_word(a, &count);
    br_expect(a, !a->is_loading || count <= (a->size - a->at) / least_bytes, "count");
    return count;
}

void br_keep_word(br_archive *a, uint32_t *value) {
    *value = br_kept_below(a, *value, UINT32_MAX + (uint64_t)1, "number");
}

bool br_kept_flag(br_archive *a, bool flag) {
    return br_kept_below(a, flag, 2, "flag");
}

void br_keep_flag(br_archive *a, bool *value) {
    *value = br_kept_flag(a, !a->is_loading && *value);
}

void br_keep_indices(br_archive *a, br_arena *arena, br_indices *list, uint32_t limit) {
    BR_KEEP_COUNT(a, arena, *list, 1);
    for (uint32_t i = 0; i < list->count; i++)
        BR_KEEP_BELOW(a, list->at[i], limit);
}

static void keep_bits(br_archive *a, void *word) {
    uint32_t bits;
    if (a->is_loading) {
        bits = br_read_word(take(a, WORD));
        memcpy(word, &bits, WORD);
        return;
    }
    uint8_t bytes[WORD];
    memcpy(&bits, word, WORD);
    br_write_word(bytes, bits);
    put(a, bytes, WORD);
}

void br_keep_endless_float(br_archive *a, float *value) {
    keep_bits(a, value);
    br_expect(a, !isnan(*value), "number");
}

void br_keep_endless_double(br_archive *a, double *value) {
    uint64_t bits;
    memcpy(&bits, value, sizeof bits);
    uint32_t low = (uint32_t)bits, high = (uint32_t)(bits >> 32);
    keep_bits(a, &low);
    keep_bits(a, &high);
    bits = (uint64_t)high << 32 | low;
    memcpy(value, &bits, sizeof bits);
    br_expect(a, !isnan(*value), "number");
}

void br_keep_float(br_archive *a, float *value) {
    keep_bits(a, value);
    br_expect(a, fabsf(*value) <= BRUNT_UNLIMITED, "number");
}

void br_keep_double(br_archive *a, double *value) {
    br_keep_endless_double(a, value);
    br_expect(a, fabs(*value) <= BRUNT_UNLIMITED, "number");
}

void br_keep_floats(br_archive *a, void *floats, size_t bytes) {
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        br_keep_float(a, (float *)floats + i);
}

static bool is_usual(const uint8_t *words, const uint8_t *usual, size_t index) {
    static const uint8_t ZERO[WORD];
    return memcmp(words + WORD * index, usual ? usual + WORD * index : ZERO, WORD) == 0;
}

// Runs of those that are usual and of those that are not, by turns.
void br_keep_changes(br_archive *a, void *words, const void *usual, size_t bytes, bool are_floats) {
    bool differs = false;
    for (size_t at = 0, count = bytes / WORD; at < count; differs = !differs) {
        uint32_t run = 0;
        while (!a->is_loading && at + run < count && is_usual(words, usual, at + run) != differs)
            run++;
        run = br_kept_below(a, run, count - at + 1, "run");
        if (differs && are_floats)
            br_keep_floats(a, (uint8_t *)words + WORD * at, (size_t)WORD * run);
        else if (differs)
            br_keep_bytes(a, (uint8_t *)words + WORD * at, (size_t)WORD * run);
        at += run;
    }
}

static void expect_near(br_archive *a, br_vec v) {
    br_expect(a, fabs(v.x) + fabs(v.y) + fabs(v.z) <= FARTHEST, "position or velocity");
}

void br_keep_vec3(br_archive *a, brunt_vec3 *value) {
    BR_KEEP(a, value->x, value->y, value->z);
    expect_near(a, br_widen(*value));
}

void br_keep_vec(br_archive *a, br_vec *value) {
    BR_KEEP(a, value->x, value->y, value->z);
    expect_near(a, *value);
}

void br_keep_quat(br_archive *a, brunt_quat *value) {
    BR_KEEP(a, value->x, value->y, value->z, value->w);
    double square = br_quat_dot(*value, *value);
    br_expect(a, square == 0 || fabs(square - 1) < UNIT_DRIFT, "rotation");
}

void br_keep_pose(br_archive *a, brunt_pose *value) {
    BR_KEEP(a, value->position, value->rotation);
}

void br_keep_box(br_archive *a, brunt_box *value) {
    if (!br_kept_flag(a, value->min.x == INFINITY))
        BR_KEEP(a, value->min, value->max);
    else
        *value = br_box_of(br_bounds_empty());
}

void br_keep_body_state(br_archive *a, brunt_body_state *value) {
    BR_KEEP(a, value->pose, value->velocity, value->spin, value->awake);
}

void br_keep_actor_id(br_archive *a, brunt_actor_id *value) {
    BR_KEEP(a, value->index, value->generation);
}

void br_keep_body_id(br_archive *a, brunt_body_id *value) {
    BR_KEEP(a, value->index, value->generation);
}

void br_keep_shape_id(br_archive *a, brunt_shape_id *value) {
    BR_KEEP(a, value->index, value->generation);
}

static const void *asset_at(br_asset_list list, uint32_t index) {
    const void *asset = NULL;
    if (index < list.count)
        memcpy((void *)&asset, (const char *)list.pointers + index * sizeof asset, sizeof asset);
    return asset;
}

// Its old place is tried first, so that two of the same content are not mistaken for each other.
const void *br_kept_asset(br_archive *a, const void *asset, br_asset_list list) {
    uint32_t place = 0;
    while (!a->is_loading && place < list.count && asset_at(list, place) != asset)
        place++;
    if (!a->is_loading && place == list.count)
        br_fail(a->arena, BRUNT_ERROR_ARGUMENT, "The world uses a %s that the brunt_state_def lacks. List it there.",
                list.noun);
    uint64_t print = a->is_loading ? 0 : list.print(asset), tuning = a->is_loading ? 0 : list.tuning(asset);
    BR_KEEP(a, place, print, tuning);
    const void *retuned = NULL;
    for (uint64_t i = 0; i < list.count; i++) {
        const void *found = asset_at(list, (uint32_t)((place + i) % list.count));
        if (!found || list.print(found) != print)
            continue;
        if (list.tuning(found) == tuning)
            return found;
        retuned = retuned ? retuned : found;
    }
    a->stand_in = list.noun;
    if (retuned)
        return retuned;
    br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
            "The state needs a %s that is not given. Use the assets that it was saved with.", list.noun);
}
