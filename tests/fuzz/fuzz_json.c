// The tool's JSON files, as a bundle whose first file goes to brunt info. A scene that is cheap is then simulated for a
// few steps. The seeds are in seeds/json, and may name the files in parts/.
#include "fuzz/fuzz.h"

#include "armoury/armoury.h"
#include "command_line.h"
#include "scenes/performance.h"

// After the tool's headers, whose parameters its type `bytes` would shadow.
#include "import/samples.h"

#include "brunt/files.h"

#include <stdlib.h>

enum { MOST_ACTORS = 6, MOST_PIECES = 4, REHEARSED_STEPS = 4 };

static void add_box(bytes *obj, const char *name, br_vec center, br_vec half) {
    add_text(obj, "o %s\n", name);
    for (int i = 0; i < 8; i++)
        add_text(obj, "v %g %g %g\n", center.x + (i & 1 ? half.x : -half.x), center.y + (i & 2 ? half.y : -half.y),
                 center.z + (i & 4 ? half.z : -half.z));
    add_text(obj, "f -8 -4 -2 -6\nf -7 -5 -1 -3\nf -8 -7 -3 -4\nf -6 -2 -1 -5\nf -8 -6 -5 -7\nf -4 -3 -1 -2\n");
}

static void write_part(const char *name, const bytes *file) {
    fuzz_require(brunt_write_file(fuzz_path(name), file->at, file->size, NULL));
}

static void add_keys(void) {
    const key *tables[] = {KEYS, VEHICLE_TABLE.keys, ASSET_KEYS.keys};
    for (size_t i = 0; i < sizeof tables / sizeof(void *); i++)
        for (const key *k = tables[i]; k->name; k++)
            fuzz_add_key(k->name, k->words);
    for (const option *o = OPTIONS; o->name; o++)
        fuzz_add_key(o->name, o->kind == OPTION_CHOICE ? o->value_name : NULL);
}

// The built-in car would take most of the time.
void fuzz_prepare(void) {
    add_keys();
    bytes box = {0}, car = {0}, png = png_of(RED_THEN_CLEAR_BLUE, 2), sites = {0};
    add_box(&box, "box", (br_vec){0, 0.5, 0}, br_splat(0.5));
    add_box(&car, "body", (br_vec){0, 0.8, 0}, (br_vec){0.8, 0.5, 2});
    add_box(&car, "bonnet", (br_vec){0, 1.35, 1.4}, (br_vec){0.7, 0.05, 0.5});
    for (int i = 0; i < 4; i++)
        add_box(&car, "wheel", (br_vec){i & 1 ? 0.9 : -0.9, 0.3, i & 2 ? 1.3 : -1.3}, (br_vec){0.1, 0.3, 0.3});
    add_text(&sites, "0 0.2 0\n0 0.8 0\n");
    fuzz_require(brunt_make_folder(fuzz_path("parts"), NULL));
    write_part("parts/box.obj", &box);
    write_part("parts/car.obj", &car);
    write_part("parts/a.png", &png);
    write_part("parts/sites.txt", &sites);
}

// Others are slow for honest reasons, such as a million pieces.
static bool is_cheap(const entry *e) {
    const node *fracture = member(e->source, "fracture"), *pieces = member(fracture, "pieces");
    if (e->kind == IN_BODY)
        return !e->path && !e->droplets;
    return e->kind == IN_STRUCTURE && !is_built_in(e->path) && !e->is_baked && !has_key(e, "hairlines") && pieces &&
           fracture->count == 1 && strtod(pieces->text, NULL) <= MOST_PIECES;
}

static void rehearse(session *s, const node *file) {
    show sh = {s, &(rack){0}};
    bool is_worth_it = read_show(&sh, file) && sh.scene.actors.count <= MOST_ACTORS;
    for (const entry *e = sh.scene.actors.first; is_worth_it && e; e = e->next)
        is_worth_it = is_cheap(e);
    if (is_worth_it && fuzz_check_outcome(load_cast(&sh), &s->error)) {
        performance run;
        bool well = open_performance(&run, &sh);
        while (well && run.step < run.step_count && run.step < REHEARSED_STEPS)
            well = take_step(&run);
        fuzz_check_outcome(well && finish_takes(&sh), &s->error);
        close_performance(&run);
    }
    free_show(&sh);
    free_rack(sh.rack);
}

bool fuzz_one(const uint8_t *input, size_t size) {
    fuzz_bundle bundle = fuzz_split(input, size);
    if (!bundle.count || fuzz_has_fbx(&bundle) || !ends_with(bundle.files[0].name, ".json"))
        return false;
    fuzz_unpack(&bundle);
    session s = {default_settings(), .report = json_object_new_object(), .warnings = json_object_new_array()};
    const char *path = s.settings.input = pool_text(&s.memory, fuzz_path(bundle.files[0].name), &s.error);
    s.settings.quiet = s.settings.no_cache = true;
    bool is_read = fuzz_check_outcome(run_info(&s), &s.error);
    if (is_read && json_object_object_get(s.report, "actors"))
        rehearse(&s, read_json(path, &s.memory, &s.error));
    json_object_put(s.report);
    json_object_put(s.warnings);
    clear_session(&s);
    return is_read;
}
