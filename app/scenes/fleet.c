// A car with a "count" stands for a line of them.
#include "hash.h"
#include "scenes/scene.h"

#include <limits.h>
#include <string.h>

// Of the spacing, by which each may be out of its place.
static const float STRAGGLE = 0.2f;

// From 0 to 1. It goes with the line's name, so that adding another line leaves this one as it is.
static float chance(const entry *line, uint32_t index, uint32_t use) {
    const uint32_t numbers[] = {index, use, index * index}, bits = 1 << 20;
    uint8_t bytes[sizeof numbers];
    memcpy(bytes, numbers, sizeof bytes);
    uint64_t hash = mix_hash(FIRST_HASH, line->name, strlen(line->name));
    for (int round = 0; round < 2; round++)
        hash = mix_hash(hash ^ hash >> 29, bytes, sizeof bytes);
    return (float)(hash >> 32 & (bits - 1)) / (float)bits;
}

// Takes one of the list `plural`, as if it had been given as the key `single`.
static bool pick(entry *car, const char *plural, const char *single, float share, pool *p, brunt_error *error) {
    const node *list = member(car->source, plural);
    const key *k = find_key(IN_CAR, single);
    if (!list)
        return true;
    if (list->kind != NODE_LIST || !list->count)
        return mistake(list, error, "\"%s\" needs a list of one or more, in [ ].", plural);
    const node *item = list->first;
    for (uint32_t i = (uint32_t)(share * (float)list->count); i > 0 && item->next; i--)
        item = item->next;
    car->given[k - KEYS] = true;
    return read_key_value(item, k, (char *)car + k->offset, p, error);
}

bool make_fleet_car(const entry *line, uint32_t index, entry *car, pool *p, brunt_error *error) {
    enum { MODEL, COLOR, PLACE, SPEED_SHARE };
    char name[PATH_MAX];
    *car = *line;
    format_text(name, sizeof name, "%s %u", line->name, index + 1);
    car->along += line->spacing * (index ? STRAGGLE * (2 * chance(line, index, PLACE) - 1) - (float)index : 0);
    car->values.speed *= 1 + line->car.variation * (2 * chance(line, index, SPEED_SHARE) - 1);
    if (car->along < 0)
        return mistake(source_of(line, "count"), error,
                       "\"%s\" would start before its path does. Raise \"along\", or lower \"count\" or \"spacing\".",
                       name);
    return (car->name = pool_text(p, name, error)) &&
           pick(car, "models", "model", chance(line, index, MODEL), p, error) &&
           pick(car, "colors", "color", chance(line, index, COLOR), p, error);
}
