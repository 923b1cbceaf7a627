// Traces a ray against the deformed surface: its boxes, then a shingle's sphere, then its disc, and then a walk from
// the middle of that to the triangle. Each bound holds all of its triangles, so the answer is exact.
#include "physics/checks.h"
#include "surface/damage/damage.h"

#define SHORT_RAY 0.06 // m

typedef struct tracing {
    br_f4 low, high; // Of a short ray.
    br_damage *d;
    br_vec from, travel; // In the part's space.
    uint64_t ignored;
    uint32_t first_shingle;
    br_strike_site *found;
} tracing;

static const br_shingle_disc *disc_of(br_damage *d, uint32_t shingle) {
    if (!d->bent.discs)
        return &d->p->discs[shingle];
    if (d->bent.discs[shingle].radius == BR_STALE_DISC)
        d->bent.discs[shingle] = br_fit_disc(&d->net, &d->p->shingles[shingle], d->shingle_trees.boxes[shingle]);
    return &d->bent.discs[shingle];
}

static bool meets_disc(const tracing *t, const br_shingle_disc *disc, double reach) {
    br_vec offset = br_sub(t->from, br_widen(disc->center)), normal = br_widen(disc->normal);
    double square = br_dot(t->travel, t->travel), nearest = -br_dot(offset, t->travel) / square;
    double room = nearest * nearest - (br_dot(offset, offset) - (double)disc->radius * disc->radius) / square;
    if (room < 0)
        return false;
    double enters = br_max(nearest - sqrt(room), 0), leaves = br_min(nearest + sqrt(room), reach);
    double height = br_dot(offset, normal), climb = br_dot(t->travel, normal);
    double first = height + enters * climb, last = height + leaves * climb;
    return enters <= leaves && br_min(first, last) <= disc->above && br_max(first, last) >= disc->below;
}

// Returns the corner whose opposite edge the ray's line passes outside, or 3 if that line goes through the triangle.
static uint32_t try_triangle(const tracing *t, uint32_t triangle) {
    br_vec c[3];
    br_net_corners(&t->d->net, triangle, c);
    for (int k = 0; k < 3; k++)
        c[k] = br_sub(c[k], t->from);
    // Neighbours compute opposite values for the edge that they share, so no ray slips between them.
    double w[3] = {br_dot(t->travel, br_cross(c[1], c[2])), br_dot(t->travel, br_cross(c[2], c[0])),
                   br_dot(t->travel, br_cross(c[0], c[1]))};
    double sum = w[0] + w[1] + w[2];
    uint32_t worst = w[0] * sum < w[1] * sum ? 0 : 1;
    worst = w[worst] * sum < w[2] * sum ? worst : 2;
    if (sum == 0 || w[worst] * sum < 0)
        return worst;
    br_vec point = br_add_scaled(br_add_scaled(br_scale(c[0], w[0]), c[1], w[1]), c[2], w[2]);
    double fraction = br_dot(point, t->travel) / (sum * br_dot(t->travel, t->travel));
    uint8_t coat = t->d->p->coats[triangle];
    if (fraction >= 0 && fraction < t->found->fraction &&
        !(coat >= BRUNT_COAT_PANE && t->ignored >> (coat - BRUNT_COAT_PANE) & 1))
        *t->found = (br_strike_site){{triangle, {(float)(w[1] / sum), (float)(w[2] / sum)}},
                                     fraction,
                                     br_scale(br_area_vector(c[0], c[1], c[2]), sum > 0 ? -1 : 1)};
    return 3;
}

// Whether it came to the ray without leaving the shingle.
static bool walk_to_ray(const tracing *t, const br_shingle *s) {
    uint32_t triangle = s->first;
    for (uint32_t steps = s->first; steps < s->end && triangle >= s->first && triangle < s->end; steps++) {
        uint32_t corner = try_triangle(t, triangle);
        if (corner == 3)
            return true;
        triangle = t->d->net.twins[3 * triangle + (corner + 1) % 3] / 3;
    }
    return false;
}

// A shingle that the ray sees folded may be met twice, and one with a notch may lead the walk astray.
static double try_shingle(void *context, uint32_t item, double reach) {
    const tracing *t = context;
    const br_shingle *s = &t->d->p->shingles[t->first_shingle + item];
    const br_shingle_disc *disc = disc_of(t->d, t->first_shingle + item);
    if (!meets_disc(t, disc, reach))
        return reach;
    double climb = br_dot(t->travel, br_widen(disc->normal));
    if (climb * climb <= disc->tilt * br_dot(t->travel, t->travel) || !walk_to_ray(t, s))
        for (uint32_t triangle = s->first; triangle < s->end; triangle++)
            try_triangle(t, triangle);
    return t->found->fraction;
}

// A ray that is shorter than a shingle is best cut down by its own box.
static void try_near_shingle(void *context, uint32_t shingle) {
    const uint32_t xyz = 7;
    const tracing *t = context;
    const br_net *net = &t->d->net;
    for (uint32_t triangle = t->d->p->shingles[shingle].first; triangle < t->d->p->shingles[shingle].end; triangle++) {
        const uint32_t *corners = net->corners + 3 * (size_t)triangle;
        br_f4 a = br_f4_load(net->points[corners[0]].at), b = br_f4_load(net->points[corners[1]].at),
              c = br_f4_load(net->points[corners[2]].at);
        if ((br_f4_at_most(br_f4_min(br_f4_min(a, b), c), t->high) &
             br_f4_at_most(t->low, br_f4_max(br_f4_max(a, b), c)) & xyz) == xyz)
            try_triangle(t, triangle);
    }
}

static brunt_box swept_box(br_vec from, br_vec travel) {
    return br_box_of(br_bounds_pad(br_bounds_add((br_bounds){from, from}, br_add(from, travel)), BR_BOX_MARGIN));
}

static void cast_at_part(tracing t, uint32_t part) {
    const br_placed_part *placed = &t.d->parts[part];
    if (!placed->is_fixed) {
        t.from = br_untransform(placed->pose, t.from);
        t.travel = br_unrotate(placed->pose.rotation, t.travel);
    }
    if (br_dot(t.travel, t.travel) < SHORT_RAY * SHORT_RAY) {
        brunt_box box = swept_box(t.from, t.travel);
        t.low = br_f4_load((float[]){box.min.x, box.min.y, box.min.z, 0});
        t.high = br_f4_load((float[]){box.max.x, box.max.y, box.max.z, 0});
        br_visit_tree(&t.d->shingle_trees, part, box, NULL, try_near_shingle, &t);
        return;
    }
    br_bvh bvh = br_tree_of(&t.d->shingle_trees, part);
    t.first_shingle = t.d->shingle_trees.trees[part].first_item;
    br_bvh_cast_nearest(&bvh, t.from, t.travel, t.found->fraction, try_shingle, &t);
}

// The first parts come last, since a body is one of them: what is met on the parts over it shortens the ray.
bool br_cast_within(br_damage *d, br_vec from, br_vec travel, uint64_t ignored, br_strike_site *found) {
    brunt_box swept = swept_box(from, travel);
    *found = (br_strike_site){{BRUNT_NONE}, 1};
    tracing t = {.d = d, .from = from, .travel = travel, .ignored = ignored | d->shown.marks.gone, .found = found};
    for (uint32_t four = br_dot(travel, travel) > 0 ? (d->p->shown.part_count + 3) / 4 : 0; four-- > 0;)
        for (uint32_t lanes = br_bvh_overlaps(&d->reach_lanes[four], &swept); lanes;)
            cast_at_part(t, 4 * four + br_take_lane(&lanes));
    if (found->site.triangle == BRUNT_NONE)
        return false;
    found->normal = br_unit(br_rotate(d->parts[d->p->parts[found->site.triangle]].pose.rotation, found->normal));
    return true;
}

// The ray is cut down to the box first, which keeps a shot from far away exact in floats.
bool br_cast_at(br_damage *d, br_vec from, br_vec travel, uint64_t ignored, br_strike_site *found) {
    br_bounds box = br_bounds_pad(d->whole, BR_BOX_MARGIN);
    double enters = 0, leaves = 1;
    from = br_untransform(d->pose, from);
    travel = br_unrotate(d->pose.rotation, travel);
    for (int axis = 0; axis < 3; axis++) {
        double rate = br_component(travel, axis), low = br_component(br_sub(box.min, from), axis),
               high = br_component(br_sub(box.max, from), axis);
        if (rate == 0) {
            leaves = low > 0 || high < 0 ? -1 : leaves;
            continue;
        }
        enters = br_max(enters, (rate > 0 ? low : high) / rate);
        leaves = br_min(leaves, (rate > 0 ? high : low) / rate);
    }
    if (!(enters < leaves) ||
        !br_cast_within(d, br_add_scaled(from, travel, enters), br_scale(travel, leaves - enters), ignored, found))
        return false;
    found->fraction = enters + found->fraction * (leaves - enters);
    return true;
}

brunt_impact br_impact_at(const br_damage *d, brunt_site site) {
    const br_proxy *p = d->p;
    uint32_t coat = p->coats[site.triangle], part = p->parts[site.triangle];
    uint32_t pane = coat >= BRUNT_COAT_PANE ? coat - BRUNT_COAT_PANE : BRUNT_NONE;
    brunt_pose pose = br_part_in_world(d, part);
    return (brunt_impact){{p->originals[site.triangle], {site.weights[0], site.weights[1]}},
                          br_narrow(br_transform(pose, br_site_point(&d->net, site))),
                          br_narrow(br_rotate(pose.rotation, br_unit(br_net_vector(&d->net, site.triangle)))),
                          0,
                          pane != BRUNT_NONE         ? p->panes[pane].substance
                          : coat == BRUNT_COAT_METAL ? BRUNT_SUBSTANCE_METAL
                                                     : BRUNT_SUBSTANCE_PLAIN,
                          part,
                          pane,
                          p->materials[site.triangle]};
}

brunt_impact br_impact_of(const br_damage *d, const br_strike_site *found) {
    brunt_impact impact = br_impact_at(d, found->site);
    impact.normal = br_narrow(br_rotate(d->pose.rotation, found->normal));
    impact.fraction = (float)found->fraction;
    return impact;
}

bool brunt_surface_trace(brunt_surface *surface, brunt_vec3 from, brunt_vec3 travel, brunt_impact *impact,
                         brunt_error *error) {
    br_damage *d = (br_damage *)surface;
    br_strike_site found;
    if (!br_check_given(surface, "surface", error) || !br_check_given(impact, "place for the impact", error) ||
        !br_check_vector(from, "ray's start", error) || !br_check_vector(travel, "ray's travel", error))
        return false;
    *impact = br_cast_at(d, br_widen(from), br_widen(travel), 0, &found)
                  ? br_impact_of(d, &found)
                  : (brunt_impact){{BRUNT_NONE}, .fraction = 1, .pane = BRUNT_NONE};
    return br_succeed(error);
}
