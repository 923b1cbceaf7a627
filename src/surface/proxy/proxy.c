// A proxy's life, and the stages of its making.
#include "surface/proxy/proxy.h"

#include "brunt/physics.h"
#include "geometry/glazing.h"
#include "geometry/load.h"
#include "physics/checks.h"

enum { LEAST_MAP_SIZE = 32 };

uint32_t brunt_guess_substances(const brunt_model *model, brunt_substance glass, uint8_t *substances) {
    uint32_t count = 0, last = BRUNT_NONE;
    bool is_glass = false;
    for (uint32_t t = 0; model && substances && t < model->mesh.triangle_count; t++) {
        uint32_t material = model->mesh.materials ? model->mesh.materials[t] : 0;
        if (material != last)
            is_glass = material < model->material_count && br_is_glass_material(model->materials[material]);
        last = material;
        substances[t] = (uint8_t)(is_glass ? glass : BRUNT_SUBSTANCE_METAL);
        count += is_glass;
    }
    return count;
}

uint8_t br_read_part(br_arena *arena, const brunt_panels *panels, uint32_t vertex) {
    if (panels->parts.stride % sizeof(float))
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "The parts have a stride of %u bytes. Use a multiple of 4.",
                panels->parts.stride);
    float part = panels->parts.data ? *brunt_stream_at(panels->parts, 1, vertex) : 0;
    if (!(part >= 0 && part < BRUNT_MAX_PROXY_PARTS))
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "Vertex %u is in part %g. Number parts from 0 to %u.", vertex, part,
                BRUNT_MAX_PROXY_PARTS - 1);
    return (uint8_t)part;
}

uint8_t br_read_substance(br_arena *arena, const brunt_panels *panels, uint32_t triangle) {
    uint8_t substance = panels->substances ? panels->substances[triangle] : BRUNT_SUBSTANCE_AUTO;
    if (substance > BRUNT_SUBSTANCE_PLATE)
        br_fail(arena, BRUNT_ERROR_ARGUMENT, "Triangle %u has substance %u. Use a brunt_substance.", triangle,
                substance);
    return substance ? substance : BRUNT_SUBSTANCE_METAL;
}

typedef struct making {
    br_proxy *p;
    const brunt_panels *panels;
    uint32_t sensors;
} making;

static void read_panels(void *context) {
    const making *m = context;
    const brunt_mesh *mesh = &m->panels->mesh;
    br_proxy *p = m->p;
    br_proxy_draft *d = &p->draft;
    brunt_mesh_report report = {0};
    d->arena = br_arena_open(&p->arena);
    d->s = br_load_surface(d->arena, mesh, &(br_load_options){brunt_repair_def_default(), BRUNT_NONE, BRUNT_AUTO},
                           &report);
    uint32_t count = p->triangle_count = d->s.triangles.count;
    if (br_largest(br_abs(d->s.bounds.min)) > BRUNT_PHYSICS_RANGE || br_largest(d->s.bounds.max) > BRUNT_PHYSICS_RANGE)
        br_fail(d->arena, BRUNT_ERROR_MESH, "The mesh reaches past %g m from its origin. Scale it down.",
                BRUNT_PHYSICS_RANGE);
    d->parts = BR_NEW(d->arena, uint8_t, count);
    d->substances = BR_NEW(d->arena, uint8_t, count);
    d->vertices = BR_NEW(d->arena, uint32_t, 3 * (size_t)count);
    for (size_t t = 0; t < count; t++) {
        uint32_t original = d->s.triangles.at[t].reverse;
        for (uint32_t k = 0; k < 3; k++)
            d->vertices[3 * t + k] = mesh->indices ? mesh->indices[3 * original + k] : 3 * original + k;
        d->parts[t] = br_read_part(d->arena, m->panels, d->vertices[3 * t]);
        d->substances[t] = br_read_substance(d->arena, m->panels, original);
        p->shown.part_count = d->parts[t] < p->shown.part_count ? p->shown.part_count : d->parts[t] + 1u;
    }
    if (p->def.probe > br_largest(br_bounds_size(d->s.bounds)) / 2)
        br_fail(d->arena, BRUNT_ERROR_ARGUMENT, "The probe of %g m is over half the mesh's size. Use a shorter one.",
                p->def.probe);
    p->given_count = mesh->triangle_count;
    p->shown.vertex_count = mesh->vertex_count;
    p->shown.bounds = report.bounds;
}

static void place_in_grid(br_proxy *p) {
    p->grid_places = p->vehicle ? BR_NEW(&p->arena, br_grid_place, p->point_count) : NULL;
    for (uint32_t i = 0; p->grid_places && i < p->point_count; i++)
        p->grid_places[i] = br_place_in_grid(&p->grid, br_load(p->net.points[i].at));
}

static void drop_draft(br_proxy *p) {
    br_arena_close(p->draft.arena);
    p->draft = (br_proxy_draft){0};
}

static void prepare(void *context) {
    static void (*const STAGES[])(br_proxy * p) = {br_weave_net, br_find_panes, drop_draft, place_in_grid,
                                                   br_lay_out_views};
    const making *m = context;
    br_proxy *p = m->p;
    if (p->stage < BR_COUNT_OF(STAGES)) {
        STAGES[p->stage++](p);
    } else if (p->probed_blocks < p->block_count) {
        for (uint32_t done = 0; done < m->sensors && p->probed_blocks < p->block_count;)
            done += br_place_probes(p, p->probed_blocks++);
    } else {
        br_index_blocks(p);
        p->shown.ready = true;
    }
}

bool brunt_proxy_prepare(brunt_proxy *proxy, uint32_t sensors, brunt_error *error) {
    br_proxy *p = (br_proxy *)proxy;
    if (!br_check_given(proxy, "proxy", error) || !br_check_range(sensors, 1, UINT32_MAX, "number of sensors", error))
        return false;
    if (!proxy->ready && !p->failure.code)
        br_try(&p->arena, prepare, &(making){p, NULL, sensors}, &p->failure);
    return p->failure.code ? br_error(error, p->failure.code, "%s", p->failure.message) : br_succeed(error);
}

bool br_check_proxy(const brunt_proxy *proxy, brunt_error *error) {
    return br_check_given(proxy, "proxy", error) &&
           (proxy->ready ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The proxy is not ready. Call brunt_proxy_prepare until it is."));
}

static bool check_def(const brunt_proxy_def *def, brunt_error *error) {
    return br_check_range(def->map_size, LEAST_MAP_SIZE, BRUNT_MAX_MAP_SIZE, "proxy's map_size", error) &&
           (def->map_size % BR_BLOCK_SIDE == 0 ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "The map_size is %u. Use a multiple of 4.", def->map_size)) &&
           (def->probe == BRUNT_AUTO || br_check_range(def->probe, 1e-4, 100, "proxy's probe", error));
}

br_proxy *br_begin_proxy(const brunt_panels *panels, const brunt_proxy_def *def, brunt_error *error) {
    brunt_proxy_def full = brunt_proxy_def_default();
    br_proxy *p = NULL;
    if (!br_check_given(panels, "mesh of panels", error) || !br_read_def(&full, def, "brunt_proxy_def", error) ||
        !check_def(&full, error) || !(p = BR_NEW_OWNER(br_proxy, &full.allocator, error)))
        return NULL;
    p->def = full;
    p->shown = (brunt_proxy){.map_size = full.map_size, .panes = p->panes};
    if (br_try(&p->arena, read_panels, &(making){p, panels}, error))
        return p;
    brunt_proxy_destroy(&p->shown);
    return NULL;
}

brunt_proxy *br_finish_proxy(br_proxy *p, brunt_error *error) {
    while (!p->def.deferred && !p->shown.ready) {
        if (!brunt_proxy_prepare(&p->shown, UINT32_MAX, error)) {
            brunt_proxy_destroy(&p->shown);
            return NULL;
        }
    }
    return &p->shown;
}

brunt_proxy *brunt_proxy_create(const brunt_panels *panels, const brunt_proxy_def *def, brunt_error *error) {
    br_proxy *p = br_begin_proxy(panels, def, error);
    return p ? br_finish_proxy(p, error) : NULL;
}

void brunt_proxy_destroy(brunt_proxy *proxy) {
    if (proxy)
        br_close_owner(&((br_proxy *)proxy)->arena);
}

bool brunt_proxy_sensor(const brunt_proxy *proxy, uint32_t x, uint32_t y, brunt_site sites[4]) {
    const br_proxy *p = br_proxy_of(proxy);
    if (!proxy || !proxy->ready || !sites || x >= proxy->map_size || y >= proxy->map_size)
        return false;
    uint32_t index = p->texel_sensors[y * proxy->map_size + x];
    if (index == BRUNT_NONE)
        return false;
    sites[0] = p->sensors[index].site;
    for (int k = 0; k < 3; k++) {
        const float *weights = p->probes[index / 4].weights[index % 4][k];
        sites[1 + k] = (brunt_site){p->sensors[index].probed[k], {weights[0], weights[1]}};
    }
    for (int k = 0; k < 4; k++)
        sites[k].triangle = p->originals[sites[k].triangle];
    return true;
}
