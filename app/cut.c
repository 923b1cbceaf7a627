// The cut and bite steps.
#include "lists.h"
#include "workshop.h"

#include "brunt/import.h"

#include <cglm/struct.h>
#include <stdlib.h>
#include <string.h>

static const float PASCALS_PER_MEGAPASCAL = 1e6f;
// As a share of the model's middle side: the size of a built-in cutter that is given none.
static const float USUAL_BITE = 0.6f;
static const float REAL_TILE = 2, LARGEST_BUILDING = 200; // m

// What a def points to.
typedef struct belongings {
    brunt_vec3 *sites;
    uint32_t *only;
    brunt_model *cutter_model;
    brunt_mesh cutter;
    vec3s *cutter_points;
} belongings;

static vec3s point_of(const brunt_mesh *mesh, uint32_t vertex) {
    const float *p = brunt_stream_at(mesh->positions, 3, vertex);
    return (vec3s){{p[0], p[1], p[2]}};
}

static void measure(const brunt_mesh *mesh, vec3s *center, vec3s *size) {
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_negate(low);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        low = glms_vec3_minv(low, point_of(mesh, v));
        high = glms_vec3_maxv(high, point_of(mesh, v));
    }
    *center = glms_vec3_center(low, high);
    *size = glms_vec3_sub(high, low);
}

// The library scales the tile to the model. A named material has a real size, which would be lost on a bridge.
static float tile_of(const session *s, const settings *asked) {
    vec3s center, size;
    measure(&s->model->mesh, &center, &size);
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

static void warn_of_idle_options(session *s, const settings *asked, brunt_pattern pattern) {
    enum {
        WEBS = 1 << BRUNT_PATTERN_RADIAL | 1 << BRUNT_PATTERN_GLASS,
        SCATTERS = 1 << BRUNT_PATTERN_UNIFORM | 1 << BRUNT_PATTERN_SPLINTER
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
                {"variability", ~(unsigned)SCATTERS}};
    for (size_t i = 0; i < sizeof USES / sizeof *USES; i++)
        if (was_given(asked, USES[i].name) && !(USES[i].patterns >> pattern & 1))
            warn(s, "--%s changed nothing, as the pattern is %s.", USES[i].name, brunt_pattern_name(pattern));
    if (!asked->cutter && (asked->cutter_at.given || asked->cutter_turn.given || asked->cutter_size != BRUNT_AUTO))
        warn(s, "There is no cutter to place. Add one, such as --cutter builtin:sphere.");
}

// A cutter from a file stays where it was modelled. A built-in one has no such place, and goes on the broad side.
static mat4s place_cutter(const session *s, const settings *asked, const brunt_mesh *cutter) {
    vec3s own_center, own_size, center, size;
    measure(cutter, &own_center, &own_size);
    measure(&s->model->mesh, &center, &size);
    bool built_in = is_built_in(asked->cutter);
    int thinnest = size.y < 0.5f * fminf(size.x, size.z) ? 1 : size.x < size.z ? 0 : 2;
    center.raw[thinnest] += size.raw[thinnest] / 2;
    const triple *at = asked->cutter_at.given || !built_in ? &asked->cutter_at : &asked->impact;
    center = at->given ? (vec3s){{at->value.x, at->value.y, at->value.z}} : built_in ? center : own_center;
    float middle = size.x + size.y + size.z - glms_vec3_max(size) - glms_vec3_min(size);
    float length = asked->cutter_size != BRUNT_AUTO ? asked->cutter_size
                   : built_in                       ? USUAL_BITE * middle
                                                    : glms_vec3_max(own_size);
    brunt_vec3 turn = asked->cutter_turn.value;
    mat4s place = glms_mat4_mul(glms_translate_make(center),
                                glms_euler_zyx((vec3s){{glm_rad(turn.x), glm_rad(turn.y), glm_rad(turn.z)}}));
    return glms_translate(glms_scale_uni(place, length / glms_vec3_max(own_size)), glms_vec3_negate(own_center));
}

static bool load_cutter(session *s, const settings *asked, belongings *b) {
    if (!(b->cutter_model = load_beside(s, asked->cutter)))
        return false;
    const brunt_mesh *mesh = &b->cutter_model->mesh;
    if (!(b->cutter_points = calloc(mesh->vertex_count, sizeof *b->cutter_points)))
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    mat4s place = place_cutter(s, asked, mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        b->cutter_points[v] = glms_mat4_mulv3(place, point_of(mesh, v), 1);
    b->cutter = (brunt_mesh){
        mesh->vertex_count, mesh->triangle_count, {b->cutter_points->raw, sizeof(vec3s)}, .indices = mesh->indices};
    return true;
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
    warn_of_idle_options(s, asked, def.pattern);
    bool well = (!asked->sites || read_points(asked->sites, &b.sites, &def.site_count, &s->error)) &&
                (!asked->cutter || load_cutter(s, asked, &b)) && (!asked->only || choose_pieces(s, asked, &def, &b));
    def.sites = b.sites;
    def.cutter = asked->cutter ? &b.cutter : NULL;
    double start = now_ms();
    well = well && replace_pieces(s, s->fractured ? brunt_refracture(s->fractured, &def, &s->error)
                                                  : brunt_fracture(&s->model->mesh, &def, &s->error));
    s->cut_ms += now_ms() - start;
    if (asked->material || was_given(asked, "interior"))
        s->interior.core = was_given(asked, "interior") ? (brunt_look)asked->interior
                                                        : brunt_preset_look((brunt_preset)asked->material);
    if (asked->interior_color.given)
        s->interior.color = &asked->interior_color.value.x;
    brunt_model_destroy(b.cutter_model);
    free(b.cutter_points);
    free(b.sites);
    free(b.only);
    return well;
}
