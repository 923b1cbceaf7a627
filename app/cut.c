// The cut and bite steps.
#include "cutter.h"
#include "lists.h"
#include "workshop.h"

#include <stdlib.h>
#include <string.h>

static const float PASCALS_PER_MEGAPASCAL = 1e6f;
static const float REAL_TILE = 2, LARGEST_BUILDING = 200; // m

// What a def points to.
typedef struct belongings {
    brunt_vec3 *sites;
    uint32_t *only;
    cutter cutter;
} belongings;

// The library scales the tile to the model. A named material has a real size, which would be lost on a bridge.
static float tile_of(const session *s, const settings *asked) {
    vec3s center, size;
    measure_mesh(&s->model->mesh, &center, &size);
    bool is_building = glms_vec3_max(size) > 2 * REAL_TILE && glms_vec3_max(size) < LARGEST_BUILDING;
    return asked->interior_tile == BRUNT_AUTO && asked->material && is_building ? REAL_TILE : asked->interior_tile;
}

static void set_pattern(brunt_fracture_def *def, const settings *asked) {
    def->pattern = was_given(asked, "pattern") ? (brunt_pattern)asked->pattern : def->pattern;
    def->variability = was_given(asked, "variability") ? asked->variability : def->variability;
    def->pieces = asked->pieces;
    def->seed = asked->seed;
    def->impact = asked->impact.given ? &asked->impact.value : NULL;
    def->axis = asked->axis.value;
    def->rings = asked->rings;
    def->spokes = asked->spokes;
    def->clumps = asked->clumps;
    def->slices[0] = (uint32_t)asked->slices.value.x;
    def->slices[1] = (uint32_t)asked->slices.value.y;
    def->slices[2] = (uint32_t)asked->slices.value.z;
    def->brick_bond = (brunt_brick_bond)asked->bond;
    def->brick_size = asked->brick_size.value;
    def->stretch = asked->stretch;
    def->levels = asked->levels;
}

static brunt_fracture_def def_of(const session *s, const settings *asked, bool hulls) {
    brunt_fracture_def def = brunt_fracture_def_default();
    brunt_apply_preset(&def, (brunt_preset)asked->material, NULL);
    set_pattern(&def, asked);
    def.noise = was_given(asked, "noise") ? asked->noise : def.noise;
    def.noise_detail = was_given(asked, "noise-detail") ? asked->noise_detail : def.noise_detail;
    def.density = was_given(asked, "density") ? asked->density : def.density;
    brunt_vec3 strength = asked->strength.value;
    if (asked->strength.given)
        def.strength = (brunt_strength){PASCALS_PER_MEGAPASCAL * strength.x, PASCALS_PER_MEGAPASCAL * strength.y,
                                        PASCALS_PER_MEGAPASCAL * strength.z};
    def.noise_size = asked->noise_size;
    def.gap = asked->gap == BRUNT_AUTO ? 0 : asked->gap;
    def.crumb_size = asked->crumb_size;
    def.hull_points = hulls ? asked->hull_points : 0;
    def.hulls = asked->hulls;
    def.hull_tolerance = asked->hull_tolerance;
    def.interior_material = s->model->interior_material;
    def.interior_tile = tile_of(s, asked);
    def.repair = &s->repair;
    def.tasks = s->tasks;
    return def;
}

static void warn_of_idle_options(session *s, const settings *asked, const brunt_fracture_def *def) {
    enum {
        WEBS = 1 << BRUNT_PATTERN_RADIAL | 1 << BRUNT_PATTERN_GLASS,
        LATTICES = 1 << BRUNT_PATTERN_SLICE | 1 << BRUNT_PATTERN_BRICK
    };
    static const struct {
        const char *name;
        unsigned patterns;
    } USES[] = {{"rings", WEBS},
                {"spokes", WEBS},
                {"clumps", 1 << BRUNT_PATTERN_CLUSTERED},
                {"slices", 1 << BRUNT_PATTERN_SLICE},
                {"bond", 1 << BRUNT_PATTERN_BRICK},
                {"brick-size", 1 << BRUNT_PATTERN_BRICK},
                {"stretch", 1 << BRUNT_PATTERN_SPLINTER},
                {"variability", WEBS | LATTICES | 1 << BRUNT_PATTERN_CLUSTERED},
                {"axis", WEBS | LATTICES | 1 << BRUNT_PATTERN_SPLINTER}};
    for (size_t i = 0; i < sizeof USES / sizeof *USES; i++)
        if (was_given(asked, USES[i].name) && !(USES[i].patterns >> def->pattern & 1))
            warn(s, "--%s changed nothing, as the pattern is %s.", USES[i].name, brunt_pattern_name(def->pattern));
    bool aims = (WEBS | 1 << BRUNT_PATTERN_CLUSTERED) >> def->pattern & 1 || asked->cutter || asked->only ||
                asked->hairlines || s->recipe->is_written;
    if (def->impact && !aims && !s->simulates)
        warn(s, "--impact changed nothing, as the pattern is %s. Use radial, clustered or glass.",
             brunt_pattern_name(def->pattern));
    if (def->noise == 0 && (was_given(asked, "noise-size") || was_given(asked, "noise-detail")))
        warn(s, "There is no noise to size. Add --noise 0.7, or a --material.");
    if (!asked->cutter && !s->recipe->is_written &&
        (asked->cutter_at.given || asked->cutter_turn.given || asked->cutter_size != BRUNT_AUTO))
        warn(s, "There is no cutter to place. Add one, such as --cutter builtin:sphere.");
    if (s->fractured && was_given(asked, "density") && def->density != s->fractured->density)
        warn(s, "Only the first cut sets the density, so it stays at %g.", s->fractured->density);
}

static uint32_t piece_nearest(const brunt_fractured *model, brunt_vec3 point) {
    uint32_t best = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        vec3s at = {{point.x, point.y, point.z}},
              low = {{piece->bounds.min.x, piece->bounds.min.y, piece->bounds.min.z}};
        vec3s high = {{piece->bounds.max.x, piece->bounds.max.y, piece->bounds.max.z}},
              center = {{piece->center.x, piece->center.y, piece->center.z}};
        // Boxes overlap, so the centre decides between those that hold the point.
        float distance = 100 * glms_vec3_distance(at, glms_vec3_minv(glms_vec3_maxv(at, low), high)) +
                         glms_vec3_distance(at, center);
        best = distance < least ? i : best;
        least = fminf(distance, least);
    }
    return best;
}

static bool choose_pieces(session *s, const settings *asked, brunt_fracture_def *def, belongings *b) {
    bool at_impact = strcmp(asked->only, "impact") == 0;
    if (!s->fractured || (at_impact && !def->impact))
        return refuse(
            &s->error, BRUNT_ERROR_ARGUMENT,
            "\"only\" picks among the pieces of an earlier step, by number or as \"impact\" with an impact given.");
    if (!read_indices(at_impact ? "0" : asked->only, "only", &b->only, &def->only_count, &s->error))
        return false;
    if (at_impact)
        b->only[0] = piece_nearest(s->fractured, *def->impact);
    def->only = b->only;
    return true;
}

bool run_cut(session *s, const settings *asked, bool hulls) {
    brunt_fracture_def def = def_of(s, asked, hulls);
    belongings b = {0};
    warn_of_idle_options(s, asked, &def);
    uint32_t before = s->fractured ? s->fractured->piece_count : 1;
    bool well = (!asked->sites || read_points(asked->sites, &b.sites, &def.site_count, &s->error)) &&
                (!asked->cutter || load_cutter(s, asked, &b.cutter)) &&
                (!asked->only || choose_pieces(s, asked, &def, &b));
    def.sites = b.sites;
    def.cutter = asked->cutter ? &b.cutter.mesh : NULL;
    double start = now_ms();
    well = well && replace_pieces(s, s->fractured ? brunt_refracture(s->fractured, &def, &s->error)
                                                  : brunt_fracture(&s->model->mesh, &def, &s->error));
    if (!well && b.cutter.points && strstr(s->error.message, "The cutter"))
        tell_where_cutter_is(s, &b.cutter);
    if (well && s->fractured->piece_count <= before && (def.pieces > 1 || def.site_count > 1) && !def.cutter)
        warn(s, "A cut divided nothing. Check its sizes and sites, which are in metres, and that \"pieces\" is more "
                "than there are already.");
    s->cut_ms += now_ms() - start;
    free_cutter(&b.cutter);
    free(b.sites);
    free(b.only);
    return well;
}
