// A ray against the posed skin. Only the patches that it comes near are skinned.
#include "physics/checks.h"
#include "surface/figure.h"

enum { MOST_EXITS = 24 };

#define THICKEST 0.25 // Of its size: the furthest that an exit may be from the entry.
#define EDGE_SLACK 1e-6

typedef struct crossing {
    uint32_t triangle;
    double distance;
    br_vec shares; // Of its corners.
} crossing;

// The ray starts at the origin.
typedef struct tracing {
    const br_figure *f;
    const br_bone_matrix *matrices;
    br_vec way; // Of unit length.
    crossing entry, exits[MOST_EXITS];
    uint32_t exit_count;
} tracing;

static br_vec center_by(const tracing *t, const br_patch_of_skin *patch, uint32_t place) {
    const br_bone_matrix *m = &t->matrices[t->f->patch_bones.at[patch->first_bone + place]];
    return br_lanes(br_f4_add(br_turn_by(m, &patch->center.x), m->origin));
}

// Weights add up to 1, so a vertex lies among the places where its bones alone would put it.
static bool is_near(const tracing *t, const br_patch_of_skin *patch) {
    br_vec center = center_by(t, patch, 0);
    double stray = 0;
    for (uint32_t i = 1; i < patch->bone_count; i++)
        stray = br_max(stray, br_distance_squared(center, center_by(t, patch, i)));
    double along = br_dot(center, t->way), reach = 1.001 * (patch->radius + sqrt(stray));
    return br_dot(center, center) - along * along <= reach * reach && along > -reach &&
           along - reach < t->entry.distance + THICKEST * t->f->shown.size;
}

static br_vec posed_corner(const tracing *t, uint32_t triangle, int corner) {
    uint32_t vertex = t->f->mesh->indices[3 * (size_t)triangle + corner];
    return br_lanes(br_skin_vector(t->matrices, &t->f->shown.influences[vertex],
                                   brunt_stream_at(t->f->mesh->positions, 3, vertex), true));
}

static void try_triangle(tracing *t, uint32_t triangle) {
    br_vec a = posed_corner(t, triangle, 0), b = posed_corner(t, triangle, 1), c = posed_corner(t, triangle, 2);
    br_vec shares = {br_dot(t->way, br_cross(b, c)), br_dot(t->way, br_cross(c, a)), br_dot(t->way, br_cross(a, b))};
    double facing = shares.x + shares.y + shares.z;
    if (facing == 0)
        return;
    shares = br_scale(shares, 1 / facing);
    if (br_min(shares.x, br_min(shares.y, shares.z)) < -EDGE_SLACK)
        return;
    crossing found = {triangle, br_dot(shares, (br_vec){br_dot(a, t->way), br_dot(b, t->way), br_dot(c, t->way)}),
                      shares};
    if (facing < 0 && found.distance >= 0 && found.distance < t->entry.distance)
        t->entry = found;
    if (facing > 0 && found.distance >= 0 && t->exit_count < MOST_EXITS)
        t->exits[t->exit_count++] = found;
}

static void try_patches(tracing *t, uint32_t first, uint32_t end) {
    for (const br_patch_of_skin *patch = t->f->patches.at + first; patch < t->f->patches.at + end; patch++)
        for (uint32_t i = is_near(t, patch) ? patch->triangle_count : 0; i-- > 0;)
            try_triangle(t, t->f->triangles[patch->first_triangle + i]);
}

static brunt_spot spot_of(const br_figure *f, const brunt_pose *world, crossing c) {
    if (c.triangle == BRUNT_NONE)
        return (brunt_spot){BRUNT_NONE, BRUNT_NONE, .turn = BR_NO_TURN};
    br_vec corners[3], at = {0};
    for (int k = 0; k < 3; k++)
        at = br_add_scaled(at, corners[k] = br_rest_corner(f, c.triangle, k), br_component(c.shares, k));
    uint32_t bone = br_corner_bone(f, c.triangle, br_dominant_axis(c.shares));
    return (brunt_spot){bone, c.triangle, br_narrow(at),
                        br_narrow(br_unit(br_area_vector(corners[0], corners[1], corners[2]))),
                        br_quat_mul(world[bone].rotation, f->unbinds[bone].rotation)};
}

// The last way out of the same part. Skin that is near in the world but not at rest is another limb's.
static crossing find_exit(const tracing *t) {
    crossing last = {BRUNT_NONE, t->entry.distance};
    for (const crossing *c = t->exits; t->entry.triangle != BRUNT_NONE && c < t->exits + t->exit_count; c++) {
        double depth = c->distance - t->entry.distance;
        double apart =
            br_length(br_sub(br_rest_corner(t->f, c->triangle, 0), br_rest_corner(t->f, t->entry.triangle, 0)));
        bool is_same_part = br_corner_bone(t->f, c->triangle, 0) == br_corner_bone(t->f, t->entry.triangle, 0);
        bool is_first = depth > 0 && (last.triangle == BRUNT_NONE || (!is_same_part && c->distance < last.distance));
        if (depth < THICKEST * t->f->shown.size && apart < 2 * THICKEST * t->f->shown.size &&
            (is_first || (is_same_part && c->distance > last.distance)))
            last = *c;
    }
    return last;
}

bool brunt_figure_trace(const brunt_figure *figure, const brunt_pose *world, brunt_vec3 start, brunt_vec3 travel,
                        brunt_trace *trace, brunt_error *error) {
    const br_figure *f = br_figure_of(figure);
    br_bone_matrix matrices[BRUNT_MAX_BONES];
    if (!br_check_world_pose(f, world, error) || !br_check_given(trace, "place for the trace", error) ||
        !br_check_vector(start, "ray's start", error) || !br_check_vector(travel, "ray's travel", error))
        return false;
    double length = br_length(br_widen(travel));
    tracing t = {f, matrices, br_unit(br_widen(travel)), {BRUNT_NONE, length}};
    br_bone_matrices(f, world, br_widen(start), matrices);
    for (uint32_t region = 0; length > 0 && region < f->regions.count; region++)
        if (is_near(&t, &f->regions.at[region]))
            try_patches(&t, region ? f->region_ends.at[region - 1] : 0, f->region_ends.at[region]);
    *trace = (brunt_trace){spot_of(f, world, t.entry), spot_of(f, world, find_exit(&t)),
                           br_narrow(br_add_scaled(br_widen(start), t.way, t.entry.distance)),
                           length > 0 ? (float)(t.entry.distance / length) : 1};
    return true;
}
