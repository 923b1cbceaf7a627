// A vehicle's meshes. A deformable one is sliced along the lattice's planes, where its folds lie. That adds triangles
// in proportion to area, however thin the model's are, and layers that lie on one another bend alike.
#include "base/map.h"
#include "base/sort.h"
#include "physics/checks.h"
#include "vehicle/vehicle.h"

#include <string.h>

// A vertex is its position, its part, and then a row of the surface.
enum { BONE_AT = 3, ROW_AT = 4, WIDEST = ROW_AT + BR_WIDEST_ROW, MOST_CORNERS = 24 };

// Of the distance between planes: a cut that is this near a vertex goes through it. So a fine mesh is left alone.
#define SNAP 0.3

static const struct {
    uint32_t stride;         // Planes
    uint32_t most_triangles; // With more than this, vertices are merged...
    double grain;            // ...that share a cube of so many planes.
} LEVELS[BRUNT_CAR_LEVELS] = {{1, UINT32_MAX, 0}, {2, 2000, 0.45}, {4, 1000, 1.3}};

typedef struct polygon {
    uint32_t corners[MOST_CORNERS], count;
} polygon;

typedef struct owned_mesh {
    brunt_car_mesh shown;
    br_arena arena;
} owned_mesh;

typedef struct meshing {
    br_arena arena, *scratch;
    const br_vehicle *v;
    brunt_car_layer layer;
    uint32_t level, width, material;
    bool deformable;
    double grain;
    BR_ARRAY(float) floats;
    br_indices indices, materials;
    BR_ARRAY(uint8_t) substances;
    br_map vertices, cuts, clusters; // For one part.
    owned_mesh *made;
} meshing;

static br_vec position_of(const meshing *m, uint32_t vertex) {
    return br_load(m->floats.at + (size_t)vertex * m->width);
}

static uint32_t add_vertex(meshing *m, const float *values) {
    BR_RESERVE(&m->arena, m->floats, m->width);
    memcpy(m->floats.at + m->floats.count, values, m->width * sizeof *values);
    m->floats.count += m->width;
    return m->floats.count / m->width - 1;
}

static uint32_t point_of(meshing *m, uint32_t point) {
    const double offset = 1 << 19;
    if (m->grain == 0)
        return point;
    br_vec cube = br_add(br_round_vec(br_scale(m->v->s.points.at[point], 1 / m->grain)), br_splat(offset));
    return br_map_claim(&m->clusters, (uint64_t)cube.x << 40 | (uint64_t)cube.y << 20 | (uint64_t)cube.z, point);
}

static uint32_t vertex_of(meshing *m, uint32_t point, uint32_t row, uint32_t part) {
    uint32_t next = m->floats.count / m->width, vertex = br_map_claim(&m->vertices, br_key(point, row), next);
    if (vertex != next)
        return vertex;
    float values[WIDEST];
    br_store(values, m->v->s.points.at[point]);
    values[BONE_AT] = (float)part;
    memcpy(values + ROW_AT, br_row(&m->v->s, row), m->v->s.layout.width * sizeof *values);
    return add_vertex(m, values);
}

// It depends on the edge's ends alone, so the triangles on both sides agree, even across a seam.
static uint32_t cut_edge(meshing *m, uint32_t low, uint32_t high, int axis, double plane) {
    br_vec a = position_of(m, low), b = position_of(m, high);
    double t = (plane - br_component(a, axis)) / (br_component(b, axis) - br_component(a, axis));
    br_vec at = br_lerp(a, b, t);
    bool is_protected = m->v->def.protect_cabin &&
                        br_bounds_gap(br_bounds_pad(br_bounds_of(m->v->def.cabin), -m->v->shown.lattice_spacing),
                                      (br_bounds){at, at}) == 0;
    if (is_protected ||
        br_min(t, 1 - t) * br_length(br_sub(a, b)) < SNAP * m->v->shown.lattice_spacing * LEVELS[m->level].stride)
        return t < 0.5 ? low : high;
    uint32_t next = m->floats.count / m->width, vertex = br_map_claim(&m->cuts, br_key(low, high), next);
    if (vertex != next)
        return vertex;
    float values[WIDEST] = {0};
    const float *from = m->floats.at + (size_t)low * m->width, *to = m->floats.at + (size_t)high * m->width;
    for (uint32_t i = 0; i < m->width; i++)
        values[i] = (float)(from[i] + (to[i] - from[i]) * t);
    values[axis] = (float)plane;
    return add_vertex(m, values);
}

static void add_corner(polygon *p, uint32_t vertex) {
    if (p->count < MOST_CORNERS && (!p->count || (p->corners[p->count - 1] != vertex && p->corners[0] != vertex)))
        p->corners[p->count++] = vertex;
}

// Leaves what is above the plane in `p`, and returns what is below.
static polygon split(meshing *m, polygon *p, int axis, double plane) {
    polygon below = {.count = 0}, above = {.count = 0};
    for (uint32_t i = 0; i < p->count; i++) {
        uint32_t a = p->corners[i], b = p->corners[(i + 1) % p->count];
        double from = br_component(position_of(m, a), axis) - plane, to = br_component(position_of(m, b), axis) - plane;
        if (from <= 0)
            add_corner(&below, a);
        if (from >= 0)
            add_corner(&above, a);
        if (from * to < 0) {
            uint32_t cut = cut_edge(m, from < 0 ? a : b, from < 0 ? b : a, axis, plane);
            add_corner(&below, cut);
            add_corner(&above, cut);
        }
    }
    *p = above;
    return below;
}

static void slice(meshing *m, polygon p, int axis) {
    if (axis == 3) {
        for (uint32_t i = 0; i + 6 < 3 * p.count; i++)
            BR_PUSH(&m->arena, m->indices, p.corners[i % 3 ? i / 3 + i % 3 : 0]);
        for (uint32_t i = 2; i < p.count; i++)
            BR_PUSH(&m->arena, m->materials, m->material);
        return;
    }
    double low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < p.count; i++) {
        low = br_min(low, br_component(position_of(m, p.corners[i]), axis));
        high = br_max(high, br_component(position_of(m, p.corners[i]), axis));
    }
    for (uint32_t node = 0; node < m->v->shown.lattice_size[axis] && p.count >= 3; node += LEVELS[m->level].stride) {
        double plane = (float)br_node_at(m->v, axis, node);
        if (plane >= high)
            break;
        if (plane > low)
            slice(m, split(m, &p, axis, plane), axis + 1);
    }
    if (p.count >= 3)
        slice(m, p, axis + 1);
}

// A windscreen is laminated, and other windows are tempered.
static brunt_substance substance_of(const br_vehicle *v, uint32_t triangle) {
    const brunt_car_part *part = &v->def.parts[v->parts[triangle]];
    if (part->substance)
        return part->substance;
    br_bounds box = br_bounds_of(v->part_bounds[v->parts[triangle]]);
    if (part->kind == BRUNT_PART_GLASS)
        return box.min.x < 0 && box.max.x > 0 &&
                       br_bounds_center(box).z > br_bounds_center(br_bounds_of(v->def.cabin)).z
                   ? BRUNT_SUBSTANCE_LAMINATED
                   : BRUNT_SUBSTANCE_TEMPERED;
    bool is_panel = part->kind == BRUNT_PART_BODY || (part->kind >= BRUNT_PART_DOOR && part->kind <= BRUNT_PART_BUMPER);
    return is_panel && !(v->s.triangles.at[triangle].flags & BR_INSIDE) ? BRUNT_SUBSTANCE_METAL : BRUNT_SUBSTANCE_PLAIN;
}

static void add_triangle(meshing *m, uint32_t index) {
    const br_triangle *t = &m->v->s.triangles.at[index];
    uint32_t part = m->v->parts[index], points[3];
    for (int k = 0; k < 3; k++)
        points[k] = point_of(m, t->points[k]);
    if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0])
        return;
    polygon p = {.count = 3};
    for (int k = 0; k < 3; k++)
        p.corners[k] = vertex_of(m, points[k], t->rows[k], part);
    m->material = t->material;
    slice(m, p, m->deformable && !br_is_rigid(&m->v->def.parts[part]) ? 0 : 3);
    for (uint8_t substance = (uint8_t)substance_of(m->v, index); m->substances.count < m->materials.count;)
        BR_PUSH(&m->arena, m->substances, substance);
}

static brunt_car_mesh view_of(const meshing *m) {
    const br_layout *layout = &m->v->s.layout;
    const float *first = m->floats.at, *row = first + ROW_AT;
    uint32_t stride = m->width * (uint32_t)sizeof(float);
    brunt_car_mesh view = {{m->floats.count / m->width,
                            m->materials.count,
                            {first, stride},
                            {row, stride},
                            {layout->tangent ? row + layout->tangent : NULL, stride},
                            {layout->color ? row + layout->color : NULL, stride},
                            .indices = m->indices.at,
                            .materials = m->materials.at},
                           {first + BONE_AT, stride},
                           m->substances.at};
    for (uint32_t set = 0; set < layout->uv_sets; set++)
        view.mesh.uvs[set] = (brunt_stream){row + BR_ROW_UV + 2 * set, stride};
    return view;
}

static void make_mesh(void *context) {
    meshing *m = context;
    const br_vehicle *v = m->v;
    m->scratch = br_arena_open(&m->arena);
    m->width = ROW_AT + v->s.layout.width;
    BR_RESERVE(&m->arena, m->floats, m->width);
    uint64_t *order = BR_NEW(m->scratch, uint64_t, v->s.triangles.count);
    uint32_t count = 0;
    for (uint32_t t = 0; t < v->s.triangles.count; t++) {
        const br_triangle *own = &v->s.triangles.at[t];
        if (v->def.parts[v->parts[t]].kind != BRUNT_PART_IGNORED &&
            m->layer & (own->flags & BR_INSIDE ? BRUNT_LAYER_INTERIOR : BRUNT_LAYER_EXTERIOR))
            order[count++] = br_key((uint32_t)v->parts[t] << 16 | own->material, t);
    }
    br_sort_by_high_word(m->scratch, order, count);
    m->grain = count > LEVELS[m->level].most_triangles ? LEVELS[m->level].grain * v->shown.lattice_spacing : 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || v->parts[(uint32_t)order[i]] != v->parts[(uint32_t)order[i - 1]]) {
            m->vertices = br_map_make(m->scratch, 0);
            m->cuts = br_map_make(m->scratch, 0);
            m->clusters = br_map_make(m->scratch, 0);
        }
        add_triangle(m, (uint32_t)order[i]);
    }
    br_arena_close(m->scratch);
    m->made = BR_NEW(&m->arena, owned_mesh, 1);
    m->made->shown = view_of(m);
}

brunt_car_mesh *brunt_car_mesh_create(const brunt_vehicle *vehicle, brunt_car_layer layer, uint32_t level,
                                      bool deformable, const brunt_allocator *allocator, brunt_error *error) {
    meshing m = {br_arena_make(allocator), .v = br_vehicle_of(vehicle), .layer = layer, .level = level,
                 .deformable = deformable};
    if (!br_check_given(vehicle, "vehicle", error) ||
        !br_check_range(layer, BRUNT_LAYER_EXTERIOR, BRUNT_LAYER_BOTH, "layer", error) ||
        !br_check_range(level, 0, BRUNT_CAR_LEVELS - 1, "level of detail", error) ||
        !br_try(&m.arena, make_mesh, &m, error)) {
        br_arena_close(&m.arena);
        return NULL;
    }
    m.made->arena = m.arena;
    return &m.made->shown;
}

void brunt_car_mesh_destroy(brunt_car_mesh *mesh) {
    if (!mesh)
        return;
    br_close_owner(&((owned_mesh *)mesh)->arena);
}
