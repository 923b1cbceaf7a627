// Gives a proxy's layout to a mesh that is drawn.
#include "base/map.h"
#include "geometry/load.h"
#include "geometry/rays.h"
#include "physics/checks.h"
#include "surface/proxy/proxy.h"

#include <string.h>

#define LEAST_FACING 0.3 // A cosine, between a triangle and a view that it may take.
#define DEEPEST 3.0      // Texels behind what is outermost, for it to count as seen.
#define PANE_REACH 0.2   // m, from a triangle of glass to the proxy's

enum { NO_VIEW = BR_VIEWS };

typedef struct owned_mesh {
    brunt_laid_mesh shown;
    br_arena arena;
} owned_mesh;

typedef struct laying {
    const br_proxy *p;
    const brunt_panels *given;
    owned_mesh *made;
    br_indices sources, keys; // For each new vertex. A key is its coat and its view.
} laying;

typedef struct pane_search {
    const br_proxy *p;
    br_vec point;
    uint32_t first_shingle, coat;
} pane_search;

static double try_shingle(void *context, uint32_t item, double reach) {
    pane_search *s = context;
    const br_shingle *shingle = &s->p->shingles[s->first_shingle + item];
    for (uint32_t t = shingle->first; t < shingle->end; t++) {
        if (s->p->coats[t] < BRUNT_COAT_PANE)
            continue;
        br_vec c[3];
        br_net_corners(&s->p->net, t, c);
        double distance = br_length(br_sub(br_nearest_on_triangle(s->point, c[0], c[1], c[2]), s->point));
        s->coat = distance < reach ? s->p->coats[t] : s->coat;
        reach = br_min(distance, reach);
    }
    return reach;
}

static uint32_t coat_of(const br_proxy *p, uint8_t substance, uint32_t part, const br_vec c[3]) {
    if (!br_is_glass(substance) || part >= p->shown.part_count)
        return substance == BRUNT_SUBSTANCE_METAL ? BRUNT_COAT_METAL : BRUNT_COAT_PLAIN;
    pane_search search = {p, br_scale(br_add(br_add(c[0], c[1]), c[2]), 1 / 3.0),
                          p->shingle_trees.trees[part].first_item, BRUNT_COAT_PLAIN};
    br_bvh bvh = br_tree_of(&p->shingle_trees, part);
    br_bvh_visit_near(&bvh, search.point, PANE_REACH, try_shingle, &search);
    return search.coat;
}

// One that faces away from a view is seen only where the proxy's own triangles do too.
static bool is_seen(const br_proxy *p, uint32_t view, const br_vec c[3], bool faces_in) {
    br_vec middle = br_scale(br_add(br_add(c[0], c[1]), c[2]), 1 / 3.0);
    for (int k = 0; k < 4; k++) {
        br_vec at = br_view_place(p, view, k < 3 ? br_lerp(middle, c[k], 0.7) : middle);
        uint32_t last = p->shown.map_size - 1,
                 texel = (uint32_t)br_clamp(at.y, 0, last) * (last + 1) + (uint32_t)br_clamp(at.x, 0, last);
        uint32_t sensor = p->texel_sensors[texel];
        if (sensor != BRUNT_NONE && at.z >= p->depths[texel] - DEEPEST * p->shown.texel &&
            (!faces_in || p->sensors[sensor].faces_in))
            return true;
    }
    return false;
}

static uint32_t view_of(const br_proxy *p, const br_vec c[3]) {
    br_vec normal = br_unit(br_area_vector(c[0], c[1], c[2]));
    uint32_t best = NO_VIEW;
    double best_score = 0;
    for (uint32_t view = 0; view < BR_VIEWS; view++) {
        double facing = br_dot(normal, p->views[view].out), score = fabs(facing) + (facing > 0);
        if (p->views[view].is_used && fabs(facing) > LEAST_FACING && score > best_score &&
            is_seen(p, view, c, facing < 0)) {
            best = view;
            best_score = score;
        }
    }
    return best;
}

static uint32_t *split_vertices(laying *l, br_arena *scratch) {
    const brunt_mesh *mesh = &l->given->mesh;
    uint32_t *indices = BR_NEW(&l->made->arena, uint32_t, 3 * (size_t)mesh->triangle_count);
    br_map copies = br_map_make(scratch, mesh->vertex_count);
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t *own = indices + 3 * (size_t)t;
        br_vec c[3];
        for (uint32_t k = 0; k < 3; k++)
            c[k] = br_checked_corner(scratch, mesh, t, k, &own[k]);
        uint32_t coat =
            coat_of(l->p, br_read_substance(scratch, l->given, t), br_read_part(scratch, l->given, own[0]), c);
        uint32_t key = coat * (NO_VIEW + 1) + (coat == BRUNT_COAT_PLAIN ? NO_VIEW : view_of(l->p, c));
        for (int k = 0; k < 3; k++) {
            uint32_t source = own[k];
            if ((own[k] = br_map_claim(&copies, br_key(source, key), l->sources.count)) < l->sources.count)
                continue;
            BR_PUSH(&l->made->arena, l->sources, source);
            BR_PUSH(scratch, l->keys, key);
        }
    }
    return indices;
}

// What has no view reads the map's first texel, which is always blank.
static void store_uv(const br_proxy *p, uint32_t view, br_vec point, float *uv) {
    br_vec at = view == NO_VIEW ? br_splat(0.5) : br_view_place(p, view, point);
    uv[0] = (float)(at.x / p->shown.map_size);
    uv[1] = (float)(at.y / p->shown.map_size);
}

static brunt_stream copy_stream(laying *l, brunt_stream stream, uint32_t width) {
    float *copy = stream.data ? BR_NEW(&l->made->arena, float, (size_t)l->sources.count *width) : NULL;
    for (size_t i = 0; copy && i < l->sources.count; i++)
        memcpy(copy + i * width, brunt_stream_at(stream, width, l->sources.at[i]), width * sizeof *copy);
    return (brunt_stream){copy};
}

static void lay_out(void *context) {
    laying *l = context;
    const brunt_mesh *given = &l->given->mesh;
    br_arena *arena = &l->made->arena, *scratch = br_arena_open(arena);
    br_check_mesh(arena, given);
    brunt_laid_mesh *out = &l->made->shown;
    brunt_mesh *mesh = &out->panels.mesh;
    *mesh = (brunt_mesh){.triangle_count = given->triangle_count, .indices = split_vertices(l, scratch)};
    mesh->vertex_count = l->sources.count;
    mesh->positions = copy_stream(l, given->positions, 3);
    mesh->normals = copy_stream(l, given->normals, 3);
    mesh->tangents = copy_stream(l, given->tangents, 4);
    mesh->colors = copy_stream(l, given->colors, 4);
    mesh->materials =
        given->materials ? br_clone(arena, given->materials, given->triangle_count, sizeof(uint32_t)) : NULL;
    for (; out->uv_set < BRUNT_MAX_UV_SETS && given->uvs[out->uv_set].data; out->uv_set++)
        mesh->uvs[out->uv_set] = copy_stream(l, given->uvs[out->uv_set], 2);
    float *uvs = BR_NEW(arena, float, 2 * (size_t)mesh->vertex_count),
          *coats = BR_NEW(arena, float, mesh->vertex_count);
    for (uint32_t i = 0; i < l->keys.count; i++) {
        uint32_t coat = l->keys.at[i] / (NO_VIEW + 1);
        store_uv(l->p, l->keys.at[i] % (NO_VIEW + 1), br_mesh_point(mesh, i), uvs + 2 * (size_t)i);
        coats[i] = (float)coat;
    }
    out->panels.parts = copy_stream(l, l->given->parts, 1);
    out->panels.substances =
        l->given->substances ? br_clone(arena, l->given->substances, given->triangle_count, 1) : NULL;
    out->uvs = (brunt_stream){uvs};
    out->coats = (brunt_stream){coats};
    out->sources = l->sources.at;
    if (out->uv_set < BRUNT_MAX_UV_SETS)
        mesh->uvs[out->uv_set] = out->uvs;
    else
        out->uv_set = BRUNT_NONE;
    br_arena_close(scratch);
}

brunt_laid_mesh *brunt_proxy_lay_out(const brunt_proxy *proxy, const brunt_panels *panels,
                                     const brunt_allocator *allocator, brunt_error *error) {
    laying l = {br_proxy_of(proxy), panels};
    if (!br_check_proxy(proxy, error) || !br_check_given(panels, "mesh of panels", error) ||
        !(l.made = BR_NEW_OWNER(owned_mesh, allocator, error)))
        return NULL;
    if (br_try(&l.made->arena, lay_out, &l, error))
        return &l.made->shown;
    br_close_owner(&l.made->arena);
    return NULL;
}

void brunt_laid_mesh_destroy(brunt_laid_mesh *mesh) {
    if (mesh)
        br_close_owner(&((owned_mesh *)mesh)->arena);
}
