#include "fracture/fracture_def.h"

#include "geometry/solid.h"

static bool check_share(float value, const char *name, brunt_error *error) {
    return (value >= 0 && value <= 1) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "A %s of %g cannot be used. Give 0 to 1.", name, value);
}

static bool check_count(uint32_t value, uint32_t least, uint32_t most, const char *name, brunt_error *error) {
    return (value >= least && value <= most) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "%s is %u. Give %u to %u.", name, value, least, most);
}

static bool is_positive(float value) {
    return value > 0 && isfinite(value);
}

static bool check_length_or_auto(float value, const char *name, brunt_error *error) {
    return value == BRUNT_AUTO || is_positive(value) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "%s is %g, which cannot be used. Give metres above 0, or BRUNT_AUTO.",
                    name, value);
}

static bool check_cells(const brunt_fracture_def *def, brunt_error *error) {
    uint32_t cells = def->site_count ? def->site_count : def->pieces;
    if (cells < 1 || cells > BRUNT_MAX_PIECES)
        return br_error(error, cells ? BRUNT_ERROR_LIMIT : BRUNT_ERROR_ARGUMENT,
                        "Cannot make %u pieces. Ask for 1 to %u.", cells, BRUNT_MAX_PIECES);
    if (def->site_count && !def->sites)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "sites is NULL, but site_count is not 0.");
    if (def->only_count && !def->only)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "only is NULL, but only_count is not 0.");
    return check_count(def->levels, 1, BRUNT_MAX_LEVELS, "levels", error) &&
           check_share(def->crumb_size, "crumb_size", error);
}

static bool check_pattern(const brunt_fracture_def *def, brunt_error *error) {
    const brunt_status bad = BRUNT_ERROR_ARGUMENT;
    brunt_vec3 brick = def->brick_size;
    if ((unsigned)def->pattern >= BRUNT_PATTERNS || (unsigned)def->brick_bond > BRUNT_BRICK_FLEMISH)
        return br_error(error, bad, "pattern or brick_bond is not one of its enum's values.");
    if (!br_is_finite(br_widen(def->axis)) || (def->impact && !br_is_finite(br_widen(*def->impact))))
        return br_error(error, bad, "impact and axis must be finite numbers.");
    if ((brick.x != 0 || brick.y != 0 || brick.z != 0) &&
        !(is_positive(brick.x) && is_positive(brick.y) && is_positive(brick.z)))
        return br_error(error, bad, "A brick of %g x %g x %g m cannot be used. Give three lengths above 0, or all 0.",
                        brick.x, brick.y, brick.z);
    if (!(def->stretch >= 1 && def->stretch <= BRUNT_MAX_STRETCH))
        return br_error(error, bad, "A stretch of %g cannot be used. Give 1 to %g.", def->stretch, BRUNT_MAX_STRETCH);
    return (def->variability == BRUNT_AUTO || check_share(def->variability, "variability", error)) &&
           check_count(def->rings, 0, BRUNT_MAX_RINGS, "rings", error) &&
           check_count(def->clumps, 0, BRUNT_MAX_RINGS, "clumps", error) &&
           (!def->spokes || check_count(def->spokes, 3, BRUNT_MAX_RINGS, "spokes", error));
}

static bool check_faces(const brunt_fracture_def *def, brunt_error *error) {
    if (!(def->gap >= 0 && isfinite(def->gap)))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A gap of %g cannot be used. Give metres from 0.", def->gap);
    if (def->interior_material != BRUNT_NONE && def->interior_material > BRUNT_MAX_MATERIALS)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "interior_material is %u. Give 0 to %u, or BRUNT_NONE.",
                        def->interior_material, BRUNT_MAX_MATERIALS);
    return check_share(def->noise, "noise", error) && check_length_or_auto(def->noise_size, "noise_size", error) &&
           check_count(def->noise_detail, 1, BRUNT_MAX_NOISE_DETAIL, "noise_detail", error) &&
           check_length_or_auto(def->interior_tile, "interior_tile", error);
}

static bool check_physics(const brunt_fracture_def *def, brunt_error *error) {
    if (!is_positive(def->density))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A density of %g cannot be used. Give kg/m3 above 0.",
                        def->density);
    if (!is_positive(def->strength.tension) || !is_positive(def->strength.compression) ||
        !is_positive(def->strength.shear))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The strength cannot be used. Give all three in Pa above 0.");
    if (def->hull_points && (def->hull_points < 4 || def->hull_points > BRUNT_MAX_HULL_POINTS))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A hull cannot have %u points. Give 4 to %u, or 0 for no hulls.",
                        def->hull_points, BRUNT_MAX_HULL_POINTS);
    return check_count(def->hulls, 1, BRUNT_MAX_HULLS, "hulls", error) &&
           check_share(def->hull_tolerance, "hull_tolerance", error);
}

bool br_read_fracture_def(brunt_fracture_def *def, brunt_repair_def *repair, const brunt_fracture_def *given,
                          brunt_error *error) {
    *def = brunt_fracture_def_default();
    if (!br_read_def(def, given, "brunt_fracture_def", error) || !check_cells(def, error) ||
        !check_pattern(def, error) || !check_faces(def, error) || !check_physics(def, error) ||
        !br_read_repair_def(repair, def->repair, error))
        return false;
    def->repair = repair;
    def->pieces = def->site_count ? def->site_count : def->pieces;
    return true;
}
