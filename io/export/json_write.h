// JSON written straight into a buffer. A glTF of 10,000 pieces has half a million values: building them as a json-c
// tree first would cost more than all the rest of the export, and could not use the host's allocator.
//
// Each call puts a comma in front of what it writes, where one is due.
#ifndef BR_JSON_WRITE_H
#define BR_JSON_WRITE_H

#include "export/buffer.h"

// For punctuation, keys and integers, up to 255 bytes. Floats and users' text go through the calls below.
void br_json_print(br_buffer *out, const char *format, ...) BR_PRINTF(2, 3);

// `key` is written as it is. Floats are written so that they read back exactly, and as 0 when they are not finite.
void br_json_put_float(br_buffer *out, const char *key, float value);
void br_json_put_floats(br_buffer *out, const char *key, const float *values, uint32_t count);
void br_json_put_vec3(br_buffer *out, const char *key, brunt_vec3 v);

// Bytes that are not UTF-8 become U+FFFD.
void br_json_put_text(br_buffer *out, const char *key, const char *text);

// Wraps items that were written to another buffer in an array. It writes nothing if there are none.
void br_json_put_list(br_buffer *out, const char *key, const br_buffer *items);

#endif
