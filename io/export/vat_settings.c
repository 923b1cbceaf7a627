// data.json, as each version of the VAT has it, and Brunt's own bounds.json.
#include "export/json_write.h"
#include "export/vat_export.h"

// VAT 3.0 rounds its bounds out to tenths of a metre, and hides settings in a further fraction of a tenth.
#define BOUND_STEPS_PER_METRE 10.0
// The flag is a fraction of a half or more. Exactly a half can round below that in a float.
#define HDR_FLAG 0.5
#define SAFE_HDR_FLAG 0.7

typedef struct setting {
    const char *key;
    double value;
} setting;

static float upper_bound(float x, double fraction) {
    double exact = (ceil(x * BOUND_STEPS_PER_METRE) + fraction) / BOUND_STEPS_PER_METRE;
    float bound = (float)exact;
    // A fraction of 0 must not round to one of 0.999.
    return fraction == 0 && bound < exact ? nextafterf(bound, INFINITY) : bound;
}

// The fractions that are 0 say: no scaling of pieces, and at most one turn in a frame.
static brunt_box bounds_with_settings(const brunt_vat *vat, const br_vat_format *format) {
    uint32_t hundreds = vat->rows_per_frame / 100;
    double mode = (br_is_mapped(format) ? 0 : hundreds ? HDR_FLAG : SAFE_HDR_FLAG) + hundreds / 100.0;
    brunt_vec3 min = vat->bounds.min, max = vat->bounds.max;
    return (brunt_box){{-upper_bound(-min.x, 1 - (double)vat->height / format->height),
                        -upper_bound(-min.y, vat->rows_per_frame % 100 / 100.0),
                        -upper_bound(-min.z, 1 - (double)vat->width / format->width)},
                       {upper_bound(max.x, 0), upper_bound(max.y, 0), upper_bound(max.z, mode)}};
}

// VAT 2.1 has one range for all three axes.
static br_bounds cube_around(br_bounds box) {
    return (br_bounds){br_splat((float)-br_largest(br_scale(box.min, -1))), br_splat((float)br_largest(box.max))};
}

void br_choose_ranges(br_vat_export *e) {
    e->bounds = bounds_with_settings(e->vat, &e->format);
    e->format.range = br_bounds_of(br_box_of(br_bounds_to_engine(e->format.engine, br_bounds_of(e->bounds))));
    if (e->format.layout != BRUNT_VAT_2_1)
        return;
    e->format.range = cube_around(e->format.range);
    br_bounds pivots = br_bounds_empty();
    for (uint32_t i = 0; i < e->vat->piece_count; i++)
        pivots = br_bounds_add(pivots, br_to_engine(e->format.engine, br_widen(e->vat->pivots[i])));
    e->pivot_min = cube_around(pivots).min.x;
    e->pivot_max = cube_around(pivots).max.x;
}

static void put_settings(br_buffer *out, const setting *settings, size_t count) {
    for (size_t i = 0; i < count; i++) {
        br_json_print(out, "\n  ");
        br_json_put_float(out, settings[i].key, (float)settings[i].value);
    }
}

static void put_3_0(br_buffer *out, const br_vat_export *e) {
    br_vec min = e->format.range.min, max = e->format.range.max;
    const setting settings[] = {{"Bound Max X", max.x},
                                {"Bound Max Y", max.y},
                                {"Bound Max Z", max.z},
                                {"Bound Min X", min.x},
                                {"Bound Min Y", min.y},
                                {"Bound Min Z", min.z},
                                {"Houdini FPS", e->vat->frame_rate}};
    br_json_print(out, "[{\n  \"Name\":\"VAT\",\n  \"VAT Type\":\"Rigidbody\",\n  \"Axis System\":\"%s\"",
                  BR_AXIS_SYSTEMS[e->format.engine]);
    put_settings(out, settings, BR_COUNT_OF(settings));
    br_json_print(out, "\n  \"Frame Count\":%u", e->vat->frame_count);
    br_json_print(out, "\n  \"Use HDR Textures\":%d", !br_is_mapped(&e->format));
    br_json_print(out, "\n  \"Two Position Textures\":0,\n  \"Spare Color Texture\":0\n}]\n");
}

// Unity's has an underscore before each key, and each number as text.
static void put_as_text(br_buffer *out, setting s) {
    const size_t key_length = strlen("\"\":");
    br_buffer number = {out->arena};
    br_json_put_float(&number, "", (float)s.value);
    br_json_print(out, "\n  \"_%s\":\"%.*s\"", s.key, (int)(number.bytes.count - key_length),
                  (const char *)number.bytes.at + key_length);
}

static void put_2_1(br_buffer *out, const br_vat_export *e) {
    const brunt_vat *vat = e->vat;
    const setting settings[] = {{"numOfFrames", vat->frame_count},
                                {"speed", (double)vat->frame_rate / vat->frame_count},
                                {"posMin", e->format.range.min.x},
                                {"posMax", e->format.range.max.x},
                                {"pivMin", e->pivot_min},
                                {"pivMax", e->pivot_max},
                                {"scaleMin", 1},
                                {"scaleMax", 1},
                                {"packNorm", 0},
                                {"packPscale", 0},
                                {"doubleTex", 0},
                                {"normData", 1},
                                {"paddedX", (double)vat->width / e->format.width},
                                {"paddedY", (double)vat->height / e->format.height},
                                {"width", 1},
                                {"height", 1}};
    bool is_unity = e->format.engine == BRUNT_ENGINE_UNITY;
    br_json_print(out, "%s", is_unity ? "{\"vat\":[{" : "[{\n  \"Name\":\"Rigid\"");
    for (size_t i = 0; is_unity && i < BR_COUNT_OF(settings); i++)
        put_as_text(out, settings[i]);
    put_settings(out, settings, is_unity ? 0 : BR_COUNT_OF(settings));
    br_json_print(out, "\n}]%s\n", is_unity ? "}" : "");
}

br_bytes br_make_vat_data(br_arena *arena, const br_vat_export *e) {
    br_buffer out = {arena};
    (e->format.layout == BRUNT_VAT_2_1 ? put_2_1 : put_3_0)(&out, e);
    return (br_bytes){out.bytes.at, out.bytes.count};
}

static void put_format(br_buffer *out, const br_vat_export *e) {
    const br_vat_format *f = &e->format;
    bool is_plain = f->encoding != BRUNT_VAT_HALF && !br_needs_fbx(f->engine) && f->layout == BRUNT_VAT_3_0 &&
                    f->width == e->vat->width && f->height == e->vat->height;
    br_json_print(out, "{\n\"version\":%d,\n\"encoding\":\"%s\",\"engine\":\"%s\",\"layout\":\"%s\"",
                  is_plain ? 1 : BR_VAT_VERSION, BR_ENCODING_NAMES[f->encoding], BR_ENGINE_NAMES[f->engine],
                  BR_LAYOUT_NAMES[f->layout]);
    br_json_print(out, "\"texture_width\":%u,\"texture_height\":%u", f->width, f->height);
    br_json_put_vec3(out, "range_min", br_narrow(f->range.min));
    br_json_put_vec3(out, "range_max", br_narrow(f->range.max));
    br_json_print(out, "\n\"piece_count\":%u,\"frame_count\":%u", e->vat->piece_count, e->vat->frame_count);
    br_json_put_float(out, "fps", e->vat->frame_rate);
    br_json_put_float(out, "ground", (float)(e->vat->ground * br_units_per_metre(f->engine)));
}

br_bytes br_make_vat_bounds(br_arena *arena, const br_vat_export *e) {
    const brunt_vat *vat = e->vat;
    br_buffer out = {arena};
    put_format(&out, e);
    br_json_print(&out, "\n\"pieces\":[");
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        br_bounds box = br_bounds_to_engine(e->format.engine, br_bounds_of(vat->boxes[i]));
        br_json_print(&out, "\n  {\"index\":%u", i);
        br_json_put_vec3(&out, "min", br_narrow(box.min));
        br_json_put_vec3(&out, "max", br_narrow(box.max));
        br_json_put_vec3(&out, "pivot", br_narrow(br_to_engine(e->format.engine, br_widen(vat->pivots[i]))));
        br_json_print(&out, "\"anchor\":%s,\"lead_in\":%u,\"neighbors\":[", vat->anchors[i] ? "true" : "false",
                      vat->lead_ins[i]);
        for (uint32_t at = vat->neighbor_starts[i]; at < vat->neighbor_starts[i + 1]; at++)
            br_json_print(&out, "%u", vat->neighbors[at]);
        br_json_print(&out, "]}");
    }
    br_json_print(&out, "\n]}\n");
    return (br_bytes){out.bytes.at, out.bytes.count};
}

json_object *br_data_object(const br_json_file *file) {
    json_object *data = file->root;
    if (json_object_is_type(data, json_type_array) && json_object_array_length(data) == 1)
        data = json_object_array_get_idx(data, 0);
    if (!json_object_is_type(data, json_type_object))
        br_json_reject(file, "the content", data, "a list of one object");
    return data;
}

br_bounds br_read_data_bounds(const br_json_file *file, json_object *data) {
    const char *const keys[] = {"Bound Min X", "Bound Min Y", "Bound Min Z",
                                "Bound Max X", "Bound Max Y", "Bound Max Z"};
    float values[BR_COUNT_OF(keys)];
    for (size_t i = 0; i < BR_COUNT_OF(keys); i++)
        values[i] = br_json_float(file, data, keys[i]);
    return (br_bounds){br_load(values), br_load(values + 3)};
}
