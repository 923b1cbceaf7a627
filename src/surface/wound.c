// How one wound grows, dries and heals, and how far it can reach.
#include "surface/wound.h"

#include "physics/checks.h"

#define FIRST_SIZE 0.55  // Of its radius, as it lands.
#define CORE 0.38        // Likewise.
#define HEALING_FROM 0.5 // Of its life.

void brunt_wound_aim(brunt_wound_def *def, const brunt_spot *spot, brunt_vec3 down) {
    if (!def || !spot)
        return;
    def->spot = *spot;
    def->down = br_narrow(br_unrotate(spot->turn, br_widen(down)));
}

bool br_read_wound(const br_figure *f, brunt_wound_def *def, const brunt_wound_def *given, brunt_error *error) {
    const double most = 1e3;
    *def = brunt_wound_def_default();
    bool well = br_check_given(given, "wound", error) && br_read_def(def, given, "brunt_wound_def", error) &&
                br_check_range(def->spot.bone, 0, f->shown.bone_count - 1, "wound's bone", error) &&
                br_check_range(def->shape, BRUNT_WOUND_SPHERE, BRUNT_WOUND_STAMP, "wound's shape", error) &&
                br_check_range(def->stain, 0, BRUNT_STAINS - 1, "wound's stain", error) &&
                br_check_vector(def->spot.position, "wound's position", error) &&
                br_check_vector(def->spot.normal, "wound's normal", error) &&
                br_check_vector(def->down, "wound's down", error) &&
                br_check_range(def->stamp, 0, most, "wound's stamp", error) &&
                br_check_range(def->radius, 1e-6, most, "wound's radius", error) &&
                br_check_range(def->damage, 1e-6, most, "wound's damage", error) &&
                br_check_range(def->spread, 1, most, "wound's spread", error) &&
                br_check_range(def->run, 0, most, "wound's run", error) &&
                br_check_range(def->dent, 0, most, "wound's dent", error) &&
                br_check_range(def->flow, 0, BRUNT_FOR_EVER, "wound's flow", error) &&
                br_check_range(def->drying, 0, BRUNT_FOR_EVER, "wound's drying", error) &&
                br_check_range(def->healing, 0, BRUNT_FOR_EVER, "wound's healing", error);
    for (int i = 0; well && i < 3; i++)
        well = br_check_vector(def->corners[i], "wound's corner", error);
    return well;
}

static double radius_of(const brunt_wound_def *def) {
    return def->radius * sqrt((double)def->damage);
}

// From 0 to 1, quickly at first.
static double progress(double age, double duration) {
    double left = age < duration ? 1 - age / duration : 0;
    return 1 - left * left;
}

static void lay_stamp(const brunt_wound_def *def, br_wound_texels *w) {
    br_vec out = br_length(br_widen(def->spot.normal)) > 0 ? br_unit(br_widen(def->spot.normal)) : (br_vec){0, 0, 1};
    br_vec down = br_across(br_widen(def->down), out);
    double per_size = 1 / radius_of(def);
    w->b = br_narrow(br_scale(br_cross(out, down), per_size));
    w->c = br_narrow(br_scale(down, per_size));
    w->d = br_narrow(br_scale(out, per_size));
    w->core = (float)def->stamp;
}

br_wound_texels br_wound_at(const brunt_wound_def *def, double age) {
    double radius = radius_of(def), flowed = progress(age, def->flow), ran = progress(age, 1.5 * def->flow);
    double left = age < def->healing ? br_ease(1, HEALING_FROM, age / def->healing) : 0;
    bool is_quad = def->shape == BRUNT_WOUND_QUAD;
    br_wound_texels w = {def->spot.position,
                         age < 0 ? 0 : (float)(radius * (FIRST_SIZE + (def->spread - FIRST_SIZE) * flowed)),
                         def->shape == BRUNT_WOUND_SPHERE ? def->spot.position : def->corners[0],
                         (float)def->shape,
                         is_quad ? def->corners[1] : (brunt_vec3){0},
                         (float)def->stain,
                         is_quad ? def->corners[2] : (brunt_vec3){0},
                         (float)left,
                         br_narrow(br_scale(br_unit(br_widen(def->down)), def->run * radius * ran)),
                         age < def->drying ? (float)br_ease(0.1, 1, age / def->drying) : 1,
                         br_narrow(br_scale(br_unit(br_widen(def->spot.normal)), -def->dent * radius * left)),
                         def->dent > 0 ? (float)(CORE * radius * left) : 0};
    if (def->shape == BRUNT_WOUND_STAMP)
        lay_stamp(def, &w);
    return w;
}

br_bounds br_wound_bounds(const brunt_wound_def *def) {
    const double stamp_corner = 1.74;
    br_bounds box = br_bounds_about(br_widen(def->spot.position), br_splat(0));
    for (int i = 0; i < (def->shape == BRUNT_WOUND_QUAD ? 3 : def->shape == BRUNT_WOUND_CAPSULE); i++)
        box = br_bounds_add(box, br_widen(def->corners[i]));
    if (def->shape == BRUNT_WOUND_STAMP)
        return br_bounds_pad(box, stamp_corner * radius_of(def));
    br_vec run = br_scale(br_unit(br_widen(def->down)), def->run * radius_of(def));
    box = br_bounds_join(box, (br_bounds){br_add(box.min, run), br_add(box.max, run)});
    return br_bounds_pad(box, (1 + BR_RAGGED) * def->spread * radius_of(def));
}

static bool meets(const brunt_box *a, const brunt_box *b) {
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

uint32_t br_wound_bones(const br_figure *f, const brunt_wound_def *def, uint16_t bones[BRUNT_MAX_BONES]) {
    uint64_t seen[BRUNT_MAX_BONES / 64] = {0};
    brunt_box box = br_box_of(br_wound_bounds(def));
    uint32_t count = 0;
    bones[count++] = (uint16_t)def->spot.bone;
    seen[*bones / 64] = (uint64_t)1 << *bones % 64;
    for (uint32_t next = 0; next < count; next++) {
        for (uint32_t i = 0; i < br_group_size(f->seams_of, bones[next]); i++) {
            const br_seam *seam = &f->seams.at[br_group_items(f->seams_of, bones[next])[i]];
            uint32_t other = seam->bones[1];
            if (seen[other / 64] >> other % 64 & 1 || !meets(&seam->box, &box))
                continue;
            seen[other / 64] |= (uint64_t)1 << other % 64;
            bones[count++] = (uint16_t)other;
        }
    }
    return count;
}
