// Changes a value of any JSON in an input, or adds a member, and leaves the syntax whole. Changes to bytes alone seldom
// get past a parser.
#include "fuzz/fuzz.h"

#include "base/array.h"
#include "base/random.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WORDS = 2048, LONGEST_PIECE = 512, LONGEST_KEY = 64 };

static const char *const VALUES[] = {"0",
                                     "1",
                                     "2",
                                     "3",
                                     "-1",
                                     "0.5",
                                     "0.001",
                                     "99",
                                     "1000",
                                     "65536",
                                     "1e6",
                                     "2147483648",
                                     "4294967295",
                                     "1e-30",
                                     "1e30",
                                     "-1e30",
                                     "true",
                                     "false",
                                     "null",
                                     "\"\"",
                                     "\"auto\"",
                                     "\"none\"",
                                     "[]",
                                     "{}",
                                     "[{}]",
                                     "[0]",
                                     "[0,1]",
                                     "[0,0,0]",
                                     "[0,1,0]",
                                     "[1e5,-1e5,1e-9]",
                                     "[[0,0,0],[0,0,0]]"};

typedef struct word {
    const char *text;
    size_t size;
} word;

typedef struct word_list {
    word at[MOST_WORDS];
    size_t count;
} word_list;

static word_list keys, choices;

static void add_word(word_list *list, const char *text, size_t size) {
    fuzz_require(list->count < MOST_WORDS);
    list->at[list->count++] = (word){text, size};
}

void fuzz_add_key(const char *name, const char *words) {
    add_word(&keys, name, strlen(name));
    for (; words && *words; words += strcspn(words, "|"), words += *words == '|')
        add_word(&choices, words, strcspn(words, "|"));
}

static size_t below(br_random *random, size_t limit) {
    return (size_t)(br_random_bits(random) % limit);
}

// The value of a member that is picked by chance. Its text is NULL if there is none.
static word pick_value(br_random *random, const char *text, size_t size) {
    size_t start = 0, seen = 0;
    for (size_t i = 2; i < size; i++)
        start = text[i - 2] == '"' && text[i - 1] == ':' && below(random, ++seen) == 0 ? i : start;
    size_t end = start;
    for (int depth = 0, quoted = false; seen && end < size && (depth || quoted || !strchr(",]}", text[end])); end++) {
        quoted ^= text[end] == '"';
        depth += quoted ? 0 : (text[end] == '[' || text[end] == '{') - (text[end] == ']' || text[end] == '}');
    }
    return (word){seen ? text + start : NULL, end - start};
}

static word key_before(word value, const char *text) {
    const char *end = value.text - strlen("\":"), *start = end;
    while (start > text && start[-1] != '"' && end - start < LONGEST_KEY)
        start--;
    return (word){start, (size_t)(end - start)};
}

// Returns its size.
static size_t make_piece(br_random *random, const char *text, size_t size, bool is_member, char piece[LONGEST_PIECE]) {
    word other = pick_value(random, text, size), value = other;
    word key = keys.count && below(random, 4) ? keys.at[below(random, keys.count)] : key_before(other, text);
    size_t source = below(random, 4);
    bool is_choice = source == 0 && choices.count;
    if (is_choice) {
        value = choices.at[below(random, choices.count)];
    } else if (source > 1) {
        value.text = VALUES[below(random, BR_COUNT_OF(VALUES))];
        value.size = strlen(value.text);
    }
    const char *quote = is_choice ? "\"" : "";
    int length =
        snprintf(piece, LONGEST_PIECE, "%s%.*s%s%s%.*s%s", is_member ? ",\"" : "", is_member ? (int)key.size : 0,
                 key.text, is_member ? "\":" : "", quote, (int)value.size, value.text, quote);
    return length < LONGEST_PIECE ? (size_t)length : 0;
}

size_t fuzz_mutate_json(uint8_t *bytes, size_t size, size_t capacity, uint32_t seed) {
    br_random random = br_random_for(seed, 0);
    char *text = (char *)bytes, piece[LONGEST_PIECE];
    word old = pick_value(&random, text, size);
    if (!old.text)
        return 0;
    bool is_member = below(&random, 2);
    size_t added = make_piece(&random, text, size, is_member, piece), removed = is_member ? 0 : old.size;
    size_t end = (size_t)(old.text - text) + old.size;
    if (!added || size - removed + added > capacity)
        return 0;
    memmove(text + end - removed + added, text + end, size - end);
    memcpy(text + end - removed, piece, added);
    return size - removed + added;
}
