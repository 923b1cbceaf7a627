// Opening a glTF or GLB file: its container, its JSON and its URIs.
#include "import/gltf.h"

#include "import/find.h"

#include <limits.h>
#include <string.h>

enum { GLB_HEADER_SIZE = 12, CHUNK_HEADER_SIZE = 8, MAX_JSON_DEPTH = 128 };

json_object *br_json_get(json_object *object, const char *key) {
    json_object *value = NULL;
    return json_object_object_get_ex(object, key, &value) ? value : NULL;
}

uint32_t br_json_length(json_object *array) {
    return json_object_is_type(array, json_type_array) ? (uint32_t)json_object_array_length(array) : 0;
}

json_object *br_json_at(json_object *array, size_t index) {
    return index < br_json_length(array) ? json_object_array_get_idx(array, index) : NULL;
}

json_object *br_json_extension(json_object *object, const char *name) {
    return br_json_get(br_json_get(object, "extensions"), name);
}

const char *br_json_text(json_object *object, const char *key, const char *fallback) {
    json_object *value = br_json_get(object, key);
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : fallback;
}

double br_json_number(json_object *value, double fallback) {
    double number = fallback;
    if (json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double))
        return json_object_get_double(value);
    // Hand-written exporters quote their numbers.
    if (json_object_is_type(value, json_type_string))
        br_parse_number(json_object_get_string(value), &number);
    return number;
}

uint32_t br_json_index(json_object *value) {
    double number = br_json_number(value, -1);
    return number >= 0 && number < BRUNT_NONE && number == floor(number) ? (uint32_t)number : BRUNT_NONE;
}

json_object *br_gltf_item(br_gltf *gltf, const char *list, json_object *reference) {
    json_object *item = br_json_at(br_json_get(gltf->root, list), br_json_index(reference));
    if (!json_object_is_type(item, json_type_object))
        br_import_damaged(gltf->importer, "it refers to %s[%.20s], which does not exist", list,
                          json_object_to_json_string(reference));
    return item;
}

// The position of `c` among `digits`, or -1.
static int digit_value(const char *digits, char c) {
    const char *found = c ? strchr(digits, c) : NULL;
    return found ? (int)(found - digits) : -1;
}

static int hex_value(char c) {
    return digit_value("0123456789abcdef", (char)(c >= 'A' && c <= 'F' ? c - 'A' + 'a' : c));
}

static br_bytes percent_decoded(br_arena *arena, const char *text) {
    br_bytes out = {BR_NEW(arena, uint8_t, strlen(text) + 1), 0};
    for (; *text; text++) {
        bool escape = text[0] == '%' && hex_value(text[1]) >= 0 && hex_value(text[2]) >= 0;
        out.at[out.size++] = (uint8_t)(escape ? 16 * hex_value(text[1]) + hex_value(text[2]) : text[0]);
        text += escape ? 2 : 0;
    }
    out.at[out.size] = 0;
    return out;
}

// In place. Both alphabets are taken, and padding and line breaks are skipped.
static br_bytes base64_decoded(br_bytes text) {
    int values[256];
    for (int c = 0; c < 256; c++)
        values[c] = digit_value("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/", (char)c);
    values['-'] = values['+'];
    values['_'] = values['/'];
    br_bytes out = {text.at, 0};
    uint32_t bits = 0, held = 0;
    for (size_t i = 0; i < text.size; i++) {
        if (values[text.at[i]] < 0)
            continue;
        bits = bits << 6 | (uint32_t)values[text.at[i]];
        held += 6;
        if (held >= 8) {
            held -= 8;
            out.at[out.size++] = (uint8_t)(bits >> held);
        }
    }
    return out;
}

bool br_gltf_data_uri(br_gltf *gltf, const char *uri, br_bytes *bytes) {
    static const char BASE64[] = ";base64";
    const size_t marker = sizeof BASE64 - 1;
    if (strncmp(uri, "data:", 5) != 0)
        return false;
    size_t comma = strcspn(uri, ",");
    *bytes = percent_decoded(gltf->arena, uri + comma + (uri[comma] != '\0'));
    if (comma >= marker && strncmp(uri + comma - marker, BASE64, marker) == 0)
        *bytes = base64_decoded(*bytes);
    return true;
}

const char *br_gltf_uri_path(br_gltf *gltf, const char *uri) {
    const char *path = (const char *)percent_decoded(gltf->arena, strncmp(uri, "file://", 7) ? uri : uri + 7).at;
    br_importer *importer = gltf->importer;
    return !br_find_file(importer, importer->folder, path) && br_find_file(importer, importer->folder, uri) ? uri
                                                                                                            : path;
}

static uint32_t word_at(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

// Returns the JSON chunk.
static br_bytes split_glb(br_gltf *gltf, br_bytes file) {
    if (file.size < GLB_HEADER_SIZE + CHUNK_HEADER_SIZE || word_at(file.at + 8) > file.size)
        br_import_damaged(gltf->importer, "it is cut short, at %zu bytes", file.size);
    if (word_at(file.at + 4) != 2)
        br_import_damaged(gltf->importer, "it is GLB version %u, and only 2 is read", word_at(file.at + 4));
    br_bytes json = {0};
    for (size_t at = GLB_HEADER_SIZE; at + CHUNK_HEADER_SIZE <= word_at(file.at + 8);) {
        br_bytes chunk = {file.at + at + CHUNK_HEADER_SIZE, word_at(file.at + at)};
        if (chunk.size > file.size - at - CHUNK_HEADER_SIZE)
            br_import_damaged(gltf->importer, "a chunk runs past the end of the file");
        if (memcmp(file.at + at + 4, "JSON", 4) == 0 && !json.at)
            json = chunk;
        if (memcmp(file.at + at + 4, "BIN", 4) == 0 && !gltf->chunk.at)
            gltf->chunk = chunk;
        at += CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!json.at)
        br_import_damaged(gltf->importer, "it has no JSON chunk");
    // A copy, with room for the zero that ends text.
    return (br_bytes){memcpy(BR_ZEROED(gltf->arena, uint8_t, json.size + 1), json.at, json.size), json.size};
}

static void parse_json(br_gltf *gltf, br_bytes text) {
    if (text.size >= INT_MAX)
        br_fail(gltf->arena, BRUNT_ERROR_LIMIT, "\"%s\" has over 2 GB of JSON. Export a GLB.", gltf->importer->path);
    json_tokener *parser = json_tokener_new_ex(MAX_JSON_DEPTH);
    if (!parser)
        br_fail(gltf->arena, BRUNT_ERROR_MEMORY, "Out of memory while reading \"%s\".", gltf->importer->path);
    gltf->root = gltf->importer->json = json_tokener_parse_ex(parser, (const char *)text.at, (int)text.size + 1);
    enum json_tokener_error status = json_tokener_get_error(parser);
    size_t end = json_tokener_get_parse_end(parser);
    json_tokener_free(parser);
    if (status == json_tokener_success)
        return;
    uint32_t line = 1;
    for (size_t i = 0; i < end && i < text.size; i++)
        line += text.at[i] == '\n';
    br_import_damaged(gltf->importer, "its JSON is broken on line %u (%s)", line, json_tokener_error_desc(status));
}

static bool has_prefix(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

// An unknown extension that is required may change what the geometry means. One for looks alone cannot.
static void check_required_extensions(br_gltf *gltf) {
    static const char *const HARMLESS[] = {"KHR_draco_mesh_compression",
                                           "EXT_meshopt_compression",
                                           "KHR_meshopt_compression",
                                           "KHR_mesh_quantization",
                                           "EXT_mesh_gpu_instancing",
                                           "KHR_materials_",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "MSFT_texture_",
                                           "KHR_lights_",
                                           "KHR_animation_"};
    json_object *required = br_json_get(gltf->root, "extensionsRequired");
    for (uint32_t i = 0; i < br_json_length(required); i++) {
        const char *name = json_object_get_string(br_json_at(required, i));
        bool harmless = !name;
        for (size_t k = 0; k < sizeof HARMLESS / sizeof *HARMLESS && !harmless; k++)
            harmless = has_prefix(name, HARMLESS[k]);
        if (!harmless)
            br_import_damaged(gltf->importer, "it requires the extension %.60s, which is not read", name);
    }
}

static void read_credit(br_gltf *gltf, json_object *asset) {
    const char *credit = br_json_text(asset, "copyright", NULL);
    // Sketchfab's downloads keep theirs in the extras.
    json_object *extras = br_json_get(asset, "extras");
    const char *author = br_json_text(extras, "author", NULL), *licence = br_json_text(extras, "license", NULL);
    if (!credit && author)
        credit = licence ? br_format(gltf->arena, "%s, %s", author, licence) : author;
    if (credit && *credit)
        gltf->importer->copyright = br_valid_name(gltf->importer->kept, credit);
}

br_gltf *br_gltf_open(br_importer *importer, br_bytes file) {
    br_gltf *gltf = br_clone(importer->scratch, &(br_gltf){importer, importer->scratch}, 1, sizeof *gltf);
    bool binary = has_prefix((const char *)file.at, "glTF");
    parse_json(gltf, br_plain_text(gltf->arena, binary ? split_glb(gltf, file) : file));
    json_object *asset = br_json_get(gltf->root, "asset");
    const char *version = json_object_get_string(br_json_get(asset, "version"));
    if (!version)
        br_import_damaged(importer, "it has no asset.version, so it is not glTF");
    if (version[0] != '2')
        br_import_damaged(importer, "it is glTF %.20s, and only 2 is read", version);
    check_required_extensions(gltf);
    read_credit(gltf, asset);
    gltf->buffers = BR_ZEROED(gltf->arena, br_bytes, br_json_length(br_json_get(gltf->root, "buffers")));
    gltf->views = BR_ZEROED(gltf->arena, br_bytes, br_json_length(br_json_get(gltf->root, "bufferViews")));
    return gltf;
}
