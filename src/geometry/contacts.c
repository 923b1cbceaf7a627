#include "geometry/contacts.h"

#include "geometry/bvh.h"
#include "geometry/polygon.h"

enum { SEARCH_PARTS = 128 };
// The cosine of the widest angle at which two triangles still face each other across a gap, and with none.
static const double FACING_ACROSS_GAP = -0.8, FACING_FLUSH = -0.99;
// Roughness widens a gap in places, by up to this factor.
static const double WIDEST_GAP = 1.5;
// In grains: how far apart rounding can put faces that touch.
static const double TOUCH = 8;

br_contact_sums br_contact_sums_make(br_arena *arena, uint32_t expected) {
    br_contact_sums sums = {.places = br_map_make(arena, expected)};
    BR_RESERVE(arena, sums.list, expected);
    return sums;
}

void br_add_contact(br_contact_sums *sums, const br_contact *contact) {
    uint32_t a = contact->owners[0], b = contact->owners[1];
    if (a == b || a == BRUNT_NONE || b == BRUNT_NONE)
        return;
    uint32_t place = br_map_claim(&sums->places, br_pair_key(a, b), sums->list.count);
    if (place == sums->list.count)
        BR_PUSH(sums->places.arena, sums->list, (br_contact){.owners = {a < b ? a : b, a < b ? b : a}});
    br_contact *sum = &sums->list.at[place];
    sum->area += contact->area;
    sum->normal = br_add_scaled(sum->normal, contact->normal, a < b ? 1 : -1);
    sum->center = br_add(sum->center, contact->center);
}

typedef struct search {
    const br_owned_triangle *triangles;
    const brunt_vec3 *normals;
    double reach, facing;
    br_bvh bvh;
    br_bvh_pairs parts;
    br_contact_sums *found; // One for each part.
} search;

typedef struct part {
    const search *search;
    br_contact_sums *found;
} part;

// The part of the second triangle that lies over the first.
static void measure_pair(void *context, uint32_t first, uint32_t second) {
    const part *p = context;
    const br_owned_triangle *a = &p->search->triangles[first], *b = &p->search->triangles[second];
    br_vec normal = br_widen(p->search->normals[first]);
    if (a->owner == b->owner || br_dot(normal, br_widen(p->search->normals[second])) > p->search->facing)
        return;
    br_polygon shared;
    for (shared.count = 0; shared.count < 3; shared.count++)
        shared.corners[shared.count] = br_widen(b->corners[2 - shared.count]);
    for (int k = 0; k < 3 && shared.count; k++) {
        br_vec from = br_widen(a->corners[k]);
        br_clip_polygon(&shared, from, br_cross(normal, br_sub(br_widen(a->corners[(k + 1) % 3]), from)));
    }
    br_contact contact = {.owners = {a->owner, b->owner}};
    for (int k = 2; k < shared.count; k++) {
        const br_vec *c = shared.corners;
        double area = br_dot(br_area_vector(c[0], c[k - 1], c[k]), normal) / 2;
        contact.area += area;
        contact.center = br_add_scaled(contact.center, br_add(br_add(c[0], c[k - 1]), c[k]), area / 3);
    }
    if (!(contact.area > 0))
        return;
    double apart = br_dot(br_sub(br_scale(contact.center, 1 / contact.area), br_widen(a->corners[0])), normal);
    contact.normal = br_scale(normal, contact.area);
    contact.center = br_add_scaled(contact.center, contact.normal, -apart / 2);
    if (fabs(apart) <= p->search->reach)
        br_add_contact(p->found, &contact);
}

static void search_part(void *context, uint32_t index, br_worker *worker) {
    const search *all = context;
    all->found[index] = br_contact_sums_make(&worker->arena, 0);
    br_bvh_visit_pairs(&all->bvh, all->parts.at[index], measure_pair, &(part){all, &all->found[index]});
}

br_contacts br_find_contacts(br_job *job, br_owned_triangles triangles, double gap, double grain) {
    br_arena *scratch = br_arena_open(&job->arena);
    brunt_box *boxes = BR_NEW(scratch, brunt_box, triangles.count);
    brunt_vec3 *normals = BR_NEW(scratch, brunt_vec3, triangles.count);
    search all = {triangles.at, normals, WIDEST_GAP * gap + TOUCH * grain, gap > 0 ? FACING_ACROSS_GAP : FACING_FLUSH};
    for (uint32_t i = 0; i < triangles.count; i++) {
        const brunt_vec3 *c = triangles.at[i].corners;
        br_vec a = br_widen(c[0]), b = br_widen(c[1]), d = br_widen(c[2]);
        boxes[i] = br_box_of(br_bounds_pad(br_bounds_add(br_bounds_add((br_bounds){a, a}, b), d), all.reach / 2));
        normals[i] = br_narrow(br_unit(br_area_vector(a, b, d)));
    }
    all.bvh = br_bvh_build(scratch, boxes, triangles.count);
    all.parts = br_bvh_divide_pairs(&all.bvh, scratch, SEARCH_PARTS);
    all.found = BR_NEW(scratch, br_contact_sums, all.parts.count);
    br_parallel(job, all.parts.count, search_part, &all);
    br_job_collect(job, scratch);
    br_contact_sums sums = br_contact_sums_make(&job->arena, 0);
    for (uint32_t i = 0; i < all.parts.count; i++)
        for (uint32_t k = 0; k < all.found[i].list.count; k++)
            br_add_contact(&sums, &all.found[i].list.at[k]);
    br_arena_close(scratch);
    return sums.list;
}
