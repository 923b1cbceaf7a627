#include "import/mtl.h"

#include "import/find.h"
#include "import/images.h"
#include "import/text.h"

#include <string.h>

#define MAX_SHININESS 1000.0

// The format has about a dozen. Each costs time and memory with the length of its line.
enum { MOST_MAP_OPTIONS = 32 };

// One material while its lines are read.
typedef struct mtl_reader {
    br_importer *importer;
    const br_mtl_entry *entry;
    brunt_material material;
    br_loose_maps maps;
    bool has_color, has_roughness, has_dissolve;
} mtl_reader;

// FNV-1a. At 64 bits, two names of one model do not collide by chance.
static uint64_t hash_of(const char *text, bool any_case) {
    const uint64_t basis = 0xcbf29ce484222325u, prime = 0x100000001b3u;
    uint64_t hash = (basis ^ any_case) * prime;
    for (; *text; text++)
        hash = (hash ^ (uint8_t)(any_case && *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text)) * prime;
    return hash;
}

// The two files may differ in case or in encoding.
static uint64_t loose_hash_of(br_arena *arena, const char *name) {
    char *valid = br_valid_name(arena, name);
    uint64_t hash = hash_of(valid, true);
    br_free(arena, valid);
    return hash;
}

static uint32_t add_entry(br_mtl *mtl, const char *name, const char *folder) {
    br_arena *arena = mtl->importer->scratch;
    br_map_claim(&mtl->numbers, hash_of(name, false), mtl->entries.count);
    br_map_claim(&mtl->numbers, loose_hash_of(arena, name), mtl->entries.count);
    BR_PUSH(arena, mtl->entries, (br_mtl_entry){name, folder});
    return mtl->entries.count - 1;
}

static bool add_library(br_mtl *mtl, const char *name) {
    br_arena *arena = mtl->importer->scratch;
    const char *path = br_find_file(mtl->importer, mtl->importer->folder, name);
    // Some exporters name the library again for every object.
    if (path && br_map_find(&mtl->libraries, hash_of(path, false)) != BRUNT_NONE)
        return true;
    br_bytes file;
    if (!path || !br_import_read(mtl->importer, path, &file, NULL))
        return false;
    br_map_claim(&mtl->libraries, hash_of(path, false), 0);
    const char *folder = br_folder_of(arena, path);
    br_lines lines = {(char *)br_plain_text(arena, file).at};
    uint32_t first = mtl->entries.count;
    for (char *line = br_next_line(&lines); line; line = br_next_line(&lines)) {
        char *rest = br_format(arena, "%s", line);
        if (br_word_is(br_next_word(&rest), "newmtl"))
            add_entry(mtl, br_trim(rest), folder);
        else if (mtl->entries.count > first)
            BR_PUSH(arena, mtl->entries.at[mtl->entries.count - 1].lines, line);
    }
    return true;
}

void br_mtl_add_libraries(br_mtl *mtl, char *names) {
    br_importer *importer = mtl->importer;
    // The format lists several names with spaces between, but exporters write one name with spaces in it.
    const char *whole = br_format(importer->scratch, "%s", br_trim(br_format(importer->scratch, "%s", names)));
    if (add_library(mtl, whole))
        return;
    bool found = false;
    for (char *name = br_next_word(&names); name; name = br_next_word(&names))
        found |= add_library(mtl, br_trim(name));
    // A model that was renamed along with its library still names the old one.
    const char *stem = br_file_name_of(br_stem_of(importer->scratch, importer->path));
    if (found || add_library(mtl, br_format(importer->scratch, "%s.mtl", stem)))
        return;
    mtl->library_missing = true;
    br_import_warn(importer, "The material library \"%s\" is missing. Put it beside the model.", whole);
}

uint32_t br_mtl_number(br_mtl *mtl, const char *name) {
    uint32_t number = br_map_find(&mtl->numbers, hash_of(name, false));
    if (number == BRUNT_NONE)
        number = br_map_find(&mtl->numbers, loose_hash_of(mtl->importer->scratch, name));
    if (number != BRUNT_NONE)
        return number;
    // Blender writes these two for faces with no material.
    if (!mtl->library_missing && strcmp(name, "None") != 0 && strcmp(name, "(null)") != 0)
        br_import_warn(mtl->importer, "The material \"%s\" is in no material library, and is left plain.", name);
    return add_entry(mtl, name, NULL);
}

// Takes up to `most` numbers from the front of `rest`, and returns how many there were.
static int take_numbers(br_arena *arena, char **rest, float *out, int most) {
    for (int count = 0; count < most; count++) {
        char *copy = br_format(arena, "%s", *rest), *after = copy;
        double value;
        bool is_number = br_parse_number(br_next_word(&after), &value);
        ptrdiff_t length = after - copy;
        br_free(arena, copy);
        if (!is_number)
            return count;
        out[count] = (float)value;
        *rest += length;
    }
    return most;
}

// Options come first, each starting with a dash. The rest of the line is the path, which may hold spaces.
static void read_map(mtl_reader *reader, char *rest, brunt_texture *texture, float *strength) {
    br_arena *arena = reader->importer->scratch;
    float scale[3] = {1, 1, 1}, offset[3] = {0}, unused[3];
    *texture = brunt_material_default().base_color_map;
    rest = br_trim(rest);
    for (int i = 0; i < MOST_MAP_OPTIONS && rest[0] == '-' && strpbrk(rest, " \t"); i++, rest = br_trim(rest)) {
        const char *option = br_next_word(&rest);
        float *values = br_word_is(option, "-s") ? scale : br_word_is(option, "-o") ? offset : unused;
        if (br_word_is(option, "-bm") && strength)
            take_numbers(arena, &rest, strength, 1);
        else if (!take_numbers(arena, &rest, values, 3) && br_word_is(br_next_word(&rest), "on") &&
                 br_word_is(option, "-clamp"))
            texture->wrap[0] = texture->wrap[1] = BRUNT_WRAP_CLAMP;
    }
    br_set_v_up_transform(texture, scale, offset);
    if (*rest)
        texture->image = br_image_load(reader->importer, reader->entry->folder, rest);
}

static bool read_map_line(mtl_reader *reader, const char *keyword, char *rest) {
    brunt_material *material = &reader->material;
    const struct {
        const char *keyword;
        brunt_texture *texture;
        float *strength;
    } slots[] = {
        {"map_Kd", &material->base_color_map},
        {"map_Ke", &material->emissive_map},
        {"map_d", &reader->maps.opacity},
        {"map_Pr", &reader->maps.roughness},
        {"map_Pm", &reader->maps.metallic},
        {"norm", &material->normal_map, &material->normal_scale},
        {"map_Kn", &material->normal_map, &material->normal_scale},
        {"bump", &reader->maps.bump, &material->normal_scale},
        {"map_Bump", &reader->maps.bump, &material->normal_scale},
    };
    for (size_t i = 0; i < BR_COUNT_OF(slots); i++) {
        if (br_word_is(keyword, slots[i].keyword)) {
            read_map(reader, rest, slots[i].texture, slots[i].strength);
            return true;
        }
    }
    return false;
}

static void read_factor_line(mtl_reader *reader, const char *keyword, char *rest) {
    brunt_material *material = &reader->material;
    float values[3];
    rest[strcspn(rest, "#")] = '\0';
    int count = take_numbers(reader->importer->scratch, &rest, values, 3);
    bool is_color = br_word_is(keyword, "Kd") || br_word_is(keyword, "Ke");
    if (is_color && count != 3 && (count != 1 || br_next_word(&rest))) {
        br_import_warn(reader->importer, "The %s of the material \"%s\" is not three numbers, and is left out.",
                       keyword, material->name);
        return;
    }
    if (!count)
        return;
    if (is_color) {
        br_store(br_word_is(keyword, "Kd") ? material->base_color : material->emissive,
                 count == 3 ? br_load(values) : br_splat(values[0]));
        reader->has_color |= br_word_is(keyword, "Kd");
    } else if (br_word_is(keyword, "d")) {
        material->base_color[3] = values[0];
        reader->has_dissolve = true;
    } else if (br_word_is(keyword, "Tr") && !reader->has_dissolve) {
        material->base_color[3] = 1 - values[0];
    } else if (br_word_is(keyword, "Pm")) {
        material->metallic = values[0];
    } else if (br_word_is(keyword, "Pr")) {
        material->roughness = values[0];
        reader->has_roughness = true;
    } else if (br_word_is(keyword, "Ns") && !reader->has_roughness) {
        // The inverse of what Blender writes.
        material->roughness = (float)(1 - sqrt(br_clamp(values[0] / MAX_SHININESS, 0, 1)));
    }
}

static void settle_colors(mtl_reader *reader) {
    brunt_material *material = &reader->material;
    // Exporters that mean a map to replace its colour write black for the colour.
    if (material->base_color_map.image && br_largest(br_load(material->base_color)) <= 0)
        br_store(material->base_color, br_splat(1));
    if (material->emissive_map.image && br_largest(br_load(material->emissive)) <= 0)
        br_store(material->emissive, br_splat(1));
    if (!material->base_color_map.image && !reader->has_color)
        br_store(material->base_color, br_load(br_plain_material(reader->importer->mesh.colors != NULL).base_color));
    // Exporters disagree on which way Tr runs, and nobody means a surface that cannot be seen at all.
    if (material->base_color[3] <= 0)
        material->base_color[3] = 1;
    if (material->base_color[3] < 1)
        material->alpha = BRUNT_ALPHA_BLEND;
}

brunt_material br_mtl_material(void *context, uint32_t number) {
    br_mtl *mtl = context;
    mtl_reader reader = {mtl->importer, &mtl->entries.at[number], br_plain_material(true)};
    reader.material.name = reader.entry->name;
    for (uint32_t i = 0; i < reader.entry->lines.count; i++) {
        char *rest = br_format(mtl->importer->scratch, "%s", reader.entry->lines.at[i]);
        const char *keyword = br_next_word(&rest);
        if (keyword && !read_map_line(&reader, keyword, rest))
            read_factor_line(&reader, keyword, rest);
    }
    settle_colors(&reader);
    br_pack_maps(mtl->importer, &reader.maps, &reader.material);
    return reader.material;
}
