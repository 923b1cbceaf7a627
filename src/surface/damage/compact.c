// A surface's compact state: a bit for each pane, and then its holes, oldest first.
#include "brunt/compact.h"
#include "base/packet.h"
#include "physics/checks.h"
#include "surface/damage/damage.h"

#define WIDEST_HOLE 1e3f // m
enum { PLACE_BITS = 13, NORMAL_BITS = 6, SEED_ORDER = 8 };
enum { LOADING_STEPS = 2 }; // A car's surface may wait for one before it follows its dents.

static brunt_hole pack_hole(br_packet *p, const br_proxy *proxy, brunt_hole hole) {
    hole.position = br_pack_within(p, hole.position, br_bounds_of(proxy->shown.bounds), PLACE_BITS);
    hole.normal = br_pack_direction(p, hole.normal, NORMAL_BITS);
    hole.radius = br_pack_amount(p, hole.radius);
    hole.bore = br_pack_amount(p, hole.bore);
    hole.coat = (float)br_pack_below(p, (uint32_t)hole.coat, BRUNT_COAT_PANE + proxy->shown.pane_count);
    hole.seed = (float)br_pack_number(p, (uint32_t)hole.seed, SEED_ORDER);
    p->is_damaged |= hole.radius == 0 || hole.radius > WIDEST_HOLE || hole.bore > WIDEST_HOLE || hole.seed > UINT16_MAX;
    return hole;
}

static void keep(br_packet *p, void *context) {
    br_damage *d = context;
    brunt_marks *marks = &d->shown.marks;
    uint64_t gone = 0;
    for (uint32_t i = 0; i < d->p->shown.pane_count; i++)
        gone |= (uint64_t)br_pack_bits(p, marks->gone >> i & 1, 1) << i;
    uint32_t count = 0;
    for (; br_pack_item(p, count < marks->hole_count); count++) {
        uint32_t place = (d->holes_made - marks->hole_count + count) % BRUNT_MAX_HOLES;
        brunt_hole hole = pack_hole(p, d->p, p->in ? (brunt_hole){0} : d->holes[place]);
        p->is_damaged |= count == BRUNT_MAX_HOLES;
        if (p->stores)
            d->holes[count] = hole;
    }
    if (!p->stores)
        return;
    d->shown.version += gone || count || marks->hole_count;
    d->loading_steps = LOADING_STEPS;
    marks->gone |= gone;
    marks->holes = d->holes;
    marks->hole_count = d->holes_made = count;
}

static br_packing packing_of(const brunt_surface *surface) {
    return (br_packing){BR_PACKET_SURFACE, br_print_proxy(surface->marks.proxy), keep, (void *)surface};
}

size_t brunt_surface_save_damage(const brunt_surface *surface, void *bytes, size_t capacity, brunt_error *error) {
    return br_check_given(surface, "surface", error) ? br_save_packet(packing_of(surface), bytes, capacity, error) : 0;
}

bool brunt_surface_load_damage(brunt_surface *surface, const void *bytes, size_t size, brunt_error *error) {
    return br_check_given(surface, "surface", error) &&
           br_try(&((br_damage *)surface)->arena, br_need_holes, surface, error) &&
           br_load_packet(packing_of(surface), bytes, size, error);
}
