// Text to tree. Each refusal names what people most likely did: most come from an editor or a word processor.
#include "json_tree.h"

#include "desk.h"
#include "inputs.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { LARGEST_FILE = 8 << 20, DEEPEST = 32, MOST_KEYS = 500, QUOTED_LENGTH = 24 };

static const char BOM[] = "\xef\xbb\xbf", HARD_SPACE[] = "\xc2\xa0", WORD_ENDS[] = " \t\r\n,:[]{}\"/";

typedef struct parser {
    const char *at;
    node here; // The file and the line.
    pool *pool;
    brunt_error *error;
    const char *start;
} parser;

static bool starts(const parser *p, const char *text) {
    return strncmp(p->at, text, strlen(text)) == 0;
}

static void step_over(parser *p) {
    p->here.line += *p->at == '\n' || (*p->at == '\r' && p->at[1] != '\n');
    p->at++;
}

static void skip_blanks(parser *p) {
    for (const char *end = p->at; *p->at; step_over(p)) {
        if (p->at < end)
            continue;
        if (starts(p, "//"))
            end = p->at + strcspn(p->at, "\r\n");
        else if (starts(p, "/*") && strstr(p->at + 2, "*/"))
            end = strstr(p->at + 2, "*/") + 2;
        else if (starts(p, HARD_SPACE) || starts(p, BOM))
            end = p->at + strlen(starts(p, BOM) ? BOM : HARD_SPACE);
        else if (!strchr(" \t\r\n", *p->at))
            return;
    }
}

static bool unexpected(const parser *p, const char *wanted) {
    int length = (int)strcspn(p->at, "\r\n");
    const char *cause =
        !*p->at                 ? "The file ends early: check that every bracket is closed."
        : starts(p, "\xe2\x80") ? "Use plain quotes and dashes, not a word processor's."
        : starts(p, "'")        ? "Use double quotes."
        : starts(p, "```")      ? "Remove the Markdown fence."
        : starts(p, "/*")       ? "The comment is never closed."
        : starts(p, "#")
            ? "Start a comment with //."
            : "Check the commas and brackets. Keys, words and numbers with units need quotes, and decimals a point.";
    return mistake(&p->here, p->error, "this is not valid JSON: expected %s, but found %s%.*s. %s", wanted,
                   length ? "" : "nothing", length < QUOTED_LENGTH ? length : QUOTED_LENGTH, p->at, cause);
}

static char *put_utf8(char *out, uint32_t code) {
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(more ? 0xff80u >> more | code >> 6 * more : code);
    while (more--)
        *out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
    return out;
}

static bool is_surrogate(uint32_t unit, uint32_t half) {
    return (unit & 0xfc00) == half;
}

static uint32_t join_surrogates(uint32_t high, uint32_t low) {
    return 0x10000 + ((high & 0x3ff) << 10 | (low & 0x3ff));
}

// 0 unless the text starts with \u and four digits.
static uint32_t unit_at(const char *text) {
    char digits[5] = "";
    if (strncmp(text, "\\u", 2) != 0 || strspn(text + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    return (uint32_t)strtoul(memcpy(digits, text + 2, 4), NULL, 16);
}

// No name or path holds a control character, so \n and its like can only be a Windows path.
static bool read_escape(parser *p, char **out) {
    const size_t length = strlen("\\u0000");
    uint32_t code = unit_at(p->at);
    if (is_surrogate(code, 0xd800) && is_surrogate(unit_at(p->at + length), 0xdc00))
        code = join_surrogates(code, unit_at(p->at += length));
    if (code >= ' ' && (code < 0xd800 || code > 0xdfff)) {
        *out = put_utf8(*out, code);
        p->at += length;
    } else if (p->at[1] && strchr("\"\\/", p->at[1])) {
        *(*out)++ = p->at[1];
        p->at += 2;
    } else {
        return mistake(&p->here, p->error,
                       "a text has a backslash that Brunt cannot read. Write paths with / or \\\\.");
    }
    return true;
}

static size_t character_length(const char *text) {
    unsigned char lead = (unsigned char)*text;
    size_t length = lead < 0x80 ? 1 : lead < 0xc2 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : lead < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((text[i] & 0xc0) != 0x80)
            return 0;
    return length;
}

static bool read_text(parser *p, const char **text) {
    const char *end = ++p->at;
    while (*end && !strchr("\"\r\n", *end))
        end += *end == '\\' && end[1] ? 2 : 1;
    if (*end != '"')
        return mistake(&p->here, p->error, "a text has no closing quote on its line. Add one, and use plain quotes.");
    char *out = pool_alloc(p->pool, (size_t)(end - p->at) + 1, 1, p->error);
    for (*text = out; out && p->at < end;) {
        size_t length = character_length(p->at);
        if (!length)
            return mistake(&p->here, p->error, "a text is not UTF-8. Save the file as UTF-8, not as ANSI or Latin-1.");
        if (*p->at != '\\') {
            out = (char *)memcpy(out, p->at, length) + length;
            p->at += length;
        } else if (!read_escape(p, &out)) {
            return false;
        }
    }
    p->at++;
    return out;
}

static bool read_word(parser *p, node *n) {
    size_t length = strcspn(p->at, WORD_ENDS);
    char *word = pool_alloc(p->pool, length + 1, 1, p->error), *end;
    if (!word)
        return false;
    n->text = memcpy(word, p->at, length);
    n->kind = strcmp(word, "null") == 0 ? NODE_NULL : NODE_WORD;
    (void)strtod(word, &end);
    if (n->kind != NODE_NULL && strcmp(word, "true") != 0 && strcmp(word, "false") != 0 && (!length || *end))
        return unexpected(p, "a value");
    p->at += length;
    return true;
}

static bool read_key(parser *p, const node *object, node *child) {
    if (*p->at != '"')
        return unexpected(p, "a key in quotes");
    if (!read_text(p, &child->key))
        return false;
    for (const node *other = object->first; other; other = other->next)
        if (strcmp(other->key, child->key) == 0)
            return mistake(child, p->error, "\"%s\" is given twice, first on line %u. Remove one.", child->key,
                           other->line);
    if (object->count == MOST_KEYS)
        return mistake(child, p->error, "an object has over %d keys. Check that this is the right file.", MOST_KEYS);
    skip_blanks(p);
    if (*p->at != ':')
        return unexpected(p, "a colon");
    p->at++;
    return true;
}

static bool read_value(parser *p, node *n, int depth);

static bool read_children(parser *p, node *n, int depth) {
    bool is_object = *p->at++ == '{';
    char closer = is_object ? '}' : ']';
    n->kind = is_object ? NODE_OBJECT : NODE_LIST;
    n->text = is_object ? "an object" : "a list";
    if (depth == DEEPEST)
        return mistake(n, p->error, "brackets are nested over %d deep. Check that each is closed.", DEEPEST);
    skip_blanks(p);
    for (const node **link = &n->first; *p->at != closer; n->count++) {
        node *child = pool_alloc(p->pool, 1, sizeof *child, p->error);
        if (!child)
            return false;
        *child = p->here;
        if ((is_object && !read_key(p, n, child)) || !read_value(p, child, depth + 1))
            return false;
        *link = child;
        link = &child->next;
        if (*p->at != ',' && *p->at != closer)
            return unexpected(p, is_object ? "a comma or }" : "a comma or ]");
        p->at += *p->at == ',';
        skip_blanks(p);
    }
    p->at++;
    return true;
}

static bool read_value(parser *p, node *n, int depth) {
    skip_blanks(p);
    n->kind = NODE_TEXT;
    n->begin = (uint32_t)(p->at - p->start);
    bool read = *p->at == '{' || *p->at == '[' ? read_children(p, n, depth)
                : *p->at == '"'                ? read_text(p, &n->text)
                                               : read_word(p, n);
    n->end = (uint32_t)(p->at - p->start);
    if (read)
        skip_blanks(p);
    return read;
}

// As Notepad saves "Unicode". Returns the new size.
static size_t from_utf16(const unsigned char *bytes, size_t size, char *text) {
    int high = bytes[0] == 0xff;
    char *out = text;
    for (size_t i = 2; i + 1 < size; i += 2) {
        uint32_t code = (uint32_t)bytes[i + high] << 8 | bytes[i + !high];
        if (is_surrogate(code, 0xd800) && i + 3 < size) {
            i += 2;
            code = join_surrogates(code, (uint32_t)bytes[i + high] << 8 | bytes[i + !high]);
        }
        out = put_utf8(out, code);
    }
    *out = '\0';
    return (size_t)(out - text);
}

static const char *decode(const char *bytes, size_t size, const char *path, pool *memory, brunt_error *error) {
    bool is_utf16 = strncmp(bytes, "\xff\xfe", 2) == 0 || strncmp(bytes, "\xfe\xff", 2) == 0;
    if (size == LARGEST_FILE) {
        refuse(error, BRUNT_ERROR_LIMIT, "\"%s\" is over 8 MB, so it is not a scene or a recipe. Check the path.",
               path);
        return NULL;
    }
    char *text = pool_alloc(memory, size + 1, is_utf16 ? 2 : 1, error);
    if (!text)
        return NULL;
    if (is_utf16)
        size = from_utf16((const unsigned char *)bytes, size, text);
    else
        memcpy(text, bytes, size);
    if (strlen(text) == size)
        return text;
    refuse(error, BRUNT_ERROR_FORMAT,
           "\"%s\" is binary, or UTF-16 with no byte order mark. Give a JSON file that is saved as UTF-8. brunt info "
           "says what this one is for.",
           path);
    return NULL;
}

// A pipe does not tell its size.
static size_t room_for(FILE *file) {
    struct stat about;
    bool is_known = fstat(fileno(file), &about) == 0 && about.st_size > 0 && about.st_size < LARGEST_FILE;
    return is_known ? (size_t)about.st_size : LARGEST_FILE;
}

const char *read_text_file(const char *path, pool *memory, brunt_error *error) {
    if (text_on_desk(path))
        return pool_text(memory, text_on_desk(path), error);
    note_input(path);
    FILE *file = fopen(path, "rb");
    size_t room = file ? room_for(file) : 0;
    char *bytes = file ? malloc(room + 1) : NULL;
    size_t size = bytes ? fread(bytes, 1, room, file) : 0;
    const char *text = NULL;
    if (bytes && !ferror(file)) {
        bytes[size] = '\0';
        text = decode(bytes, size, path, memory, error);
    } else {
        refuse(error, BRUNT_ERROR_FILE, "Cannot read \"%s\": %s. Check the path.", path, strerror(errno));
    }
    if (file)
        (void)fclose(file);
    free(bytes);
    return text;
}

const node *read_json(const char *path, pool *memory, brunt_error *error) {
    const char *text = read_text_file(path, memory, error);
    return text ? parse_json(text, path, memory, error) : NULL;
}

const node *parse_json(const char *text, const char *path, pool *memory, brunt_error *error) {
    parser p = {text, {.file = pool_text(memory, path, error), .line = 1}, memory, error, text};
    node *root = p.here.file ? pool_alloc(memory, 1, sizeof *root, error) : NULL;
    if (!root)
        return NULL;
    skip_blanks(&p);
    *root = p.here;
    bool read = *p.at ? read_value(&p, root, 0) && (!*p.at || unexpected(&p, "the end of the file"))
                      : mistake(root, error, "the file is empty. Check that it was saved.");
    return read ? root : NULL;
}
