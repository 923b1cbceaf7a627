// A vehicle as a deforming surface.
#include "physics/checks.h"
#include "surface/damage/damage.h"
#include "vehicle/rig.h"

brunt_proxy *brunt_vehicle_proxy(const brunt_vehicle *vehicle, const brunt_proxy_def *def, brunt_error *error) {
    brunt_proxy_def full = brunt_proxy_def_default();
    brunt_car_mesh *mesh = br_read_def(&full, def, "brunt_proxy_def", error)
                               ? brunt_car_mesh_create(vehicle, BRUNT_LAYER_BOTH, 0, true, &full.allocator, error)
                               : NULL;
    br_proxy *p =
        mesh ? br_begin_proxy(&(brunt_panels){mesh->mesh, mesh->bones, mesh->substances}, &full, error) : NULL;
    brunt_car_mesh_destroy(mesh);
    if (!p)
        return NULL;
    p->vehicle = vehicle;
    p->vehicle_tuning = br_print_vehicle_tuning(vehicle);
    p->grid = br_grid_of(vehicle);
    return br_finish_proxy(p, error);
}

typedef struct following {
    const brunt_rig *rig;
    const br_proxy *p;
} following;

static void crumple_points(const void *context, uint32_t part, uint32_t first, uint32_t end, br_point4 *out) {
    static const float WITHOUT_W[4] = {1, 1, 1, 0};
    const following *f = context;
    const float *lattice = f->rig->bones[part].softness > 0 ? f->rig->lattice : NULL;
    const br_node_grid grid = f->p->grid;
    const br_grid_place *places = f->p->grid_places;
    const br_point4 *rest = f->p->net.points;
    for (uint32_t i = first; i < end; i++) {
        br_f4 at = br_f4_load(rest[i].at);
        br_f4_store(out[i - first].at,
                    lattice ? br_f4_add_product(at, br_blend_nodes(&grid, lattice, &places[i]), br_f4_load(WITHOUT_W))
                            : at);
    }
}

// A node moves what lies within one spacing of it.
static brunt_box box_of_zone(const br_vehicle *v, brunt_face face) {
    const br_zone *zone = &v->zones[face];
    br_bounds box = {{0}};
    for (int axis = 0; axis < 3; axis++) {
        box.min = br_add(box.min, br_axis(axis, br_node_at(v, axis, zone->first[axis] - 1.0)));
        box.max = br_add(box.max, br_axis(axis, br_node_at(v, axis, zone->first[axis] + zone->size[axis])));
    }
    return br_box_of(box);
}

// Only the sections that have been evaluated since it last followed this rig can have moved anything.
static bool follow_lattice(br_damage *d, const brunt_rig *rig, brunt_error *error) {
    brunt_box boxes[BRUNT_FACES];
    uint32_t count = 0;
    bool is_same = d->followed == rig && d->followed_updates <= rig->updates;
    for (brunt_face face = 0; face < BRUNT_FACES; face++)
        if (d->evaluations[face] != rig->sections[face].evaluations)
            boxes[count++] = box_of_zone(br_vehicle_of(rig->vehicle), face);
    if ((rig->lattice || d->bent.points) && (count || !is_same) &&
        !br_deform(d, boxes, is_same && rig->lattice ? count : 0, crumple_points, &(following){rig, d->p}, error))
        return false;
    d->followed = rig;
    d->followed_updates = rig->updates;
    for (int face = 0; face < BRUNT_FACES; face++)
        d->evaluations[face] = rig->sections[face].evaluations;
    return true;
}

bool brunt_surface_follow_rig(brunt_surface *surface, const brunt_rig *rig, brunt_error *error) {
    br_damage *d = (br_damage *)surface;
    if (!br_check_given(surface, "surface", error) || !br_check_given(rig, "rig", error))
        return false;
    if (d->p->vehicle != rig->vehicle)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The surface is not of the rig's vehicle. Make it from that brunt_vehicle_proxy.");
    brunt_pose parts[BRUNT_MAX_CAR_PARTS];
    for (uint32_t i = 0; i < d->p->shown.part_count; i++)
        parts[i] =
            rig->bones[i].size > 0 ? (brunt_pose){rig->bones[i].position, rig->bones[i].rotation} : (brunt_pose){{0}};
    return follow_lattice(d, rig, error) && brunt_surface_place(surface, rig->body, parts, error);
}
