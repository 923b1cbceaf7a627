#include "export/json_write.h"

#include <math.h>
#include <stdio.h>

static void add_string(br_buffer *out, const char *text) {
    br_buffer_add(out, text, strlen(text));
}

static void separate(br_buffer *out) {
    if (out->bytes.count && !strchr("[{:\n ", out->bytes.at[out->bytes.count - 1]))
        br_buffer_add(out, ",", 1);
}

static void add_key(br_buffer *out, const char *key) {
    separate(out);
    add_string(out, "\"");
    add_string(out, key);
    add_string(out, "\":");
}

void br_json_print(br_buffer *out, const char *format, ...) {
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    char first = text[strspn(text, "\n ")];
    if (first != ']' && first != '}')
        separate(out);
    add_string(out, text);
}

static void add_float(br_buffer *out, float value) {
    char text[32];
    (void)snprintf(text, sizeof text, "%.9g", isfinite(value) ? value + 0.0 : 0.0);
    // The host's locale may spell the decimal point in another way.
    size_t whole = strspn(text, "+-0123456789e");
    br_buffer_add(out, text, whole);
    if (text[whole]) {
        add_string(out, ".");
        add_string(out, text + whole + strcspn(text + whole, "0123456789"));
    }
}

void br_json_put_float(br_buffer *out, const char *key, float value) {
    add_key(out, key);
    add_float(out, value);
}

void br_json_put_floats(br_buffer *out, const char *key, const float *values, uint32_t count) {
    add_key(out, key);
    add_string(out, "[");
    for (uint32_t i = 0; i < count; i++) {
        separate(out);
        add_float(out, values[i]);
    }
    add_string(out, "]");
}

void br_json_put_vec3(br_buffer *out, const char *key, brunt_vec3 v) {
    br_json_put_floats(out, key, (const float[]){v.x, v.y, v.z}, 3);
}

// The length of the well-formed sequence of two bytes or more that starts here, or 0.
static size_t utf8_length(const uint8_t *at) {
    static const uint32_t LOWEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (at[0] < 0xc0 || at[0] > 0xf4)
        return 0;
    size_t length = at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : 4;
    uint32_t code = at[0] & (0x7fu >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3fu);
    }
    bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= LOWEST[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void br_json_put_text(br_buffer *out, const char *key, const char *text) {
    add_key(out, key);
    add_string(out, "\"");
    for (const uint8_t *at = (const uint8_t *)text; *at;) {
        size_t length = *at < 0x80 ? 1 : utf8_length(at);
        if (length == 0 || *at < ' ' || *at == '"' || *at == '\\') {
            char escape[8];
            (void)snprintf(escape, sizeof escape, "\\u%04x", length ? *at : 0xfffd);
            add_string(out, escape);
            at++;
        } else {
            br_buffer_add(out, at, length);
            at += length;
        }
    }
    add_string(out, "\"");
}

void br_json_put_list(br_buffer *out, const char *key, const br_buffer *items) {
    if (items->bytes.count == 0)
        return;
    add_key(out, key);
    add_string(out, "[");
    br_buffer_add(out, items->bytes.at, items->bytes.count);
    add_string(out, "]");
}
